"""Paths, colours and places as a PDF's operators."""

import math
from functools import lru_cache

from deckwright.core.lengths import POINT
from deckwright.layout.shapes import (
    Box,
    Colour,
    Figure,
    Frame,
    Oval,
    Point,
)

PT = 1 / POINT  # points in a millimetre
_KAPPA = 0.5523  # a quarter circle's handles


def spaced(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> str:
    return spaced(*colour[:3])


@lru_cache(maxsize=1024)
def _outline_of(frame: Frame, radius_x: float, radius_y: float) -> str:
    left, top, right, bottom = (
        frame.x * PT,
        -frame.y * PT,
        (frame.x + frame.w) * PT,
        -(frame.y + frame.h) * PT,
    )
    if not radius_x:
        return f"{spaced(left, bottom, right - left, top - bottom)} re"
    rx, ry = radius_x * PT, radius_y * PT
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return (
        f"{spaced(left + rx, top)} m {spaced(right - rx, top)} l "
        f"{spaced(right - kx, top, right, top - ky, right, top - ry)} c {spaced(right, bottom + ry)} l "
        f"{spaced(right, bottom + ky, right - kx, bottom, right - rx, bottom)} c "
        f"{spaced(left + rx, bottom)} l "
        f"{spaced(left + kx, bottom, left, bottom + ky, left, bottom + ry)} c {spaced(left, top - ry)} l "
        f"{spaced(left, top - ky, left + kx, top, left + rx, top)} c h"
    )


@lru_cache(maxsize=1024)
def onto_sheet(x: float, y: float, turn: int, width: float, height: float, bleed: float) -> str:
    """Puts the origin at the top left of a face whose centre is there, and clips to its bleed."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    area = Frame(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed)
    return (
        f"{spaced(cos, -sin, sin, cos)} {x * PT:.4f} {-y * PT:.4f} cm "
        f"1 0 0 1 {-width / 2 * PT:.4f} {height / 2 * PT:.4f} cm {_outline_of(area, 0, 0)} W n"
    )


@lru_cache(maxsize=1024)
def joining(points: tuple[Point, ...]) -> str:
    return " ".join([f"{spaced(x * PT, -y * PT)} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)])


def path_of(figure: Figure) -> str:
    if isinstance(figure, Box):
        return _outline_of(figure.frame, figure.radius, figure.radius)
    if isinstance(figure, Oval):
        return _outline_of(figure.frame, figure.frame.w / 2, figure.frame.h / 2)
    return joining(figure.points) + " h" * figure.closed


@lru_cache(maxsize=256)
def stroking(colour: Colour, width: float, dash: float) -> str:
    return f"{rgb(colour)} RG {spaced(width * PT)} w 1 j [{spaced(dash * PT) if dash else ''}] 0 d "
