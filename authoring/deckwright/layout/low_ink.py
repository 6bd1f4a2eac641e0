"""Any face redrawn to save ink: fills become outlines, large type is hollow, and pictures fade."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.layout.colours import lightness, mixed
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Group,
    Icon,
    Oval,
    Paint,
    Path,
    Picture,
    Run,
    Shape,
)

_HAIRLINE = 0.15
_HOLLOW_FROM = 20  # points
_SMALL = 2.0  # mm: a mark no larger than this keeps its fill
_PALE = 0.85


def spare_ink(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    return tuple(map(_spared, shapes))


def _spared(shape: Shape) -> Shape:
    match shape:
        case Group():
            return replace(shape, shapes=spare_ink(shape.shapes))
        case Run():
            return replace(shape, colour=_readable(shape.colour), hollow=shape.size >= _HOLLOW_FROM)
        case Icon():
            return replace(shape, colour=_readable(shape.colour), hollow=shape.frame.w > 2 * _SMALL)
        case Picture():
            return replace(shape, faded=True)
        case Box() | Oval() if max(shape.frame.w, shape.frame.h) <= _SMALL:
            return shape
        case Path() if (
            len(shape.points) == 2
            and abs(shape.points[0][0] - shape.points[1][0]) < 10
            and shape.paint.stroke
        ):
            return replace(
                shape,
                paint=replace(
                    shape.paint, stroke=_readable(shape.paint.stroke), width=min(shape.paint.width, 0.4)
                ),
            )
    return replace(shape, paint=_outlined(shape.paint))


def _outlined(paint: Paint) -> Paint:
    """A fill turns white rather than clear, so that it still covers what it covered."""
    edge = next((c for c in (paint.stroke, paint.fill) if c and lightness(c) < _PALE), None)
    if edge is None and paint.stroke and not paint.fill:  # a pale line on what was a dark ground
        edge = _readable(paint.stroke)
    return Paint(WHITE if paint.fill else None, edge, min(paint.width, _HAIRLINE), paint.dash)


def _readable(colour: Colour) -> Colour:
    """On white paper, and no darker than it need be."""
    light = lightness(colour)
    if light > 0.55:
        return mixed(colour, BLACK, 1 - 0.38 / light)
    return mixed(colour, WHITE, (0.38 - light) / (1 - light)) if light < 0.38 else colour
