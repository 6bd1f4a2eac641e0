"""Any face redrawn to save ink: fills become outlines, type is paler, and pictures fade."""

import math
from collections.abc import Iterable
from dataclasses import replace

from deckwright.layout.colours import lightness, mixed
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Gradient,
    Group,
    Icon,
    Oval,
    Paint,
    Path,
    Picture,
    Run,
    Shape,
    alpha,
    is_opaque,
)

_HAIRLINE = 0.15
_SMALL = 2.0  # mm: a mark no larger than this keeps its fill
_SHORT = 10.0  # mm: a line no longer than this is an underline or a tick, and keeps its weight
_SYMBOL = 12.0  # mm: a picture no larger than this takes little ink, and play may depend on it
_PALE = 0.85
_LARGE_TYPE = 30  # points
_TEXT, _LARGE_TEXT = 0.38, 0.6  # lightness


def spare_ink(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    return tuple(map(_spared, shapes))


def _spared(shape: Shape) -> Shape:
    match shape:
        case Group():
            return replace(shape, shapes=spare_ink(shape.shapes))
        case Run() if shape.stroke:  # an outline still parts the letters from what is under them
            return shape._replace(colour=WHITE)
        case Run():
            lightness = _LARGE_TEXT if shape.size >= _LARGE_TYPE else _TEXT
            return shape._replace(colour=_toned(shape.colour, lightness))
        case Icon() if shape.stroke:
            return replace(shape, colour=WHITE)
        case Icon():
            return replace(shape, colour=_toned(shape.colour, _TEXT), hollow=shape.frame.w > 2 * _SMALL)
        case Picture() if shape.ink:
            return replace(shape, ink=_toned(shape.ink, _TEXT))
        case Picture():
            return replace(shape, faded=max(shape.frame.w, shape.frame.h) > _SYMBOL)
        case Box() | Oval() if max(shape.frame.w, shape.frame.h) <= _SMALL:
            return shape
        case Box() if max(shape.frame.x, shape.frame.y) <= 0 and not (shape.radius or shape.paint.stroke):
            # A ground: its outline would lie on the cut.
            return replace(shape, paint=Paint(_whitened(shape.paint.fill)))
        case Path() if shape.paint.stroke and len(shape.points) == 2 and math.dist(*shape.points) <= _SHORT:
            return replace(shape, paint=replace(shape.paint, stroke=_toned(shape.paint.stroke, _TEXT)))
    return replace(shape, paint=_outlined(shape.paint))


def _outlined(paint: Paint) -> Paint:
    fill = paint.fill
    if isinstance(fill, Gradient):  # one that fades away has no edge
        fill = min((colour for _, colour in fill.stops), key=_paleness) if is_opaque(fill) else WHITE
    edge = next((c for c in (paint.stroke, fill) if c and _paleness(c) < _PALE), None)
    if edge is None and paint.stroke and not fill:  # a pale line on what was a dark ground
        edge = _toned(paint.stroke, _TEXT)
    return Paint(_whitened(paint.fill), edge, min(paint.width, _HAIRLINE), paint.dash)


def _paleness(colour: Colour) -> float:
    """On white paper."""
    return 1 - alpha(colour) * (1 - lightness(colour))


def _whitened(fill: Colour | Gradient | None) -> Colour | Gradient | None:
    """White rather than clear, so that it still covers what it covered."""
    if is_opaque(fill):
        return WHITE
    if isinstance(fill, Gradient):
        return replace(fill, stops=tuple((place, mixed(colour, WHITE, 1)) for place, colour in fill.stops))
    return fill and mixed(fill, WHITE, 1)


def _toned(colour: Colour, wanted: float) -> Colour:
    """The same hue, dark enough to read on white paper and no darker."""
    light = lightness(colour)
    if light > wanted:
        return mixed(colour, BLACK, 1 - wanted / light)
    return mixed(colour, WHITE, (wanted - light) / (1 - light))
