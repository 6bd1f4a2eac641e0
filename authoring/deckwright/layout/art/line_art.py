"""Tell line art, which stands on a plain ground, from a picture that is meant to run off every edge."""

from typing import Any, Literal, NamedTuple

from deckwright.layout.art.art import Art
from deckwright.layout.shapes import Point

Ground = Literal["clear", "plain", "white"]  # white is for ink that reaches the picture's edge

_CLEAR = 32  # alpha, of 255
_SAME_COLOUR = 16  # levels of 255
# Shares of the picture.
_LEAST_CLEAR, _LEAST_WHITE = 0.002, 0.6
_LEAST_PHOTO, _LEAST_SOLID = 0.6, 0.9
_LEAST_FLAT, _FLAT_COLOURS = 0.8, 4  # a drawing is mostly of a few colours


class LineArt(NamedTuple):
    """Where a picture's ink lies, in shares of its width and height."""

    ground: Ground
    outline: list[Point]  # both ends of the ink in each row, from the picture's centre
    area: float  # within that outline


def find_line_art(art: Art) -> LineArt | None:
    """Return where a picture's ink lies, or None if it is a photograph or the like, which may be cropped."""
    if "line art" not in art.cache:
        art.cache["line art"] = _trace_ink(art.render_thumbnail())
    found: LineArt | None = art.cache["line art"]
    return found


def _trace_ink(picture: Any) -> LineArt | None:
    import numpy as np

    ground, ink = _separate_ground(pixels := np.asarray(picture.convert("RGBA"), int))
    if not ground or not ink.any():
        return None
    (height, width), rows = ink.shape, np.flatnonzero(ink.any(axis=1))
    lefts, rights = ink[rows].argmax(axis=1), width - ink[rows, ::-1].argmax(axis=1)
    box = ink[rows[0] : rows[-1] + 1, lefts.min() : rights.max()]
    shades = np.bincount(pixels[ink][:, :3] // _SAME_COLOUR @ (256, 16, 1))
    is_flat = np.sort(shades)[-_FLAT_COLOURS:].sum() > _LEAST_FLAT * shades.sum()
    if box.size > _LEAST_PHOTO * ink.size and box.mean() > _LEAST_SOLID and not is_flat:
        return None  # a photograph with a border or round corners
    outline = [
        (x / width - 0.5, (y + 0.5) / height - 0.5)
        for ends in (lefts, rights)
        for x, y in zip(ends.tolist(), rows.tolist(), strict=True)
    ]
    return LineArt(ground, outline, float((rights - lefts).sum() / ink.size))


def _separate_ground(pixels: Any) -> tuple[Ground | None, Any]:
    """Return what the ground is, if there is one, and which pixels aren't part of it."""
    colours, is_clear = pixels[..., :3], pixels[..., 3] < _CLEAR
    if is_clear.mean() > _LEAST_CLEAR:
        return "clear", ~is_clear
    is_white = colours.min(axis=2) >= 255 - _SAME_COLOUR
    is_on_white = is_white.mean() > _LEAST_WHITE or is_white[[0, 0, -1, -1], [0, -1, 0, -1]].all()
    ink = ~is_white if is_on_white else abs(colours - colours[0, 0]).max(axis=2) > _SAME_COLOUR
    if not (ink[[0, -1]].any() or ink[:, [0, -1]].any()):
        return "plain", ink
    return "white" if is_on_white else None, ink
