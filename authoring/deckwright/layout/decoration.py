"""Tell what a designer drew for effect, such as a shadow or a watermark, from what is there to be read."""

import cmath
import math
from functools import lru_cache

from deckwright.core.lengths import POINT
from deckwright.layout.colours import CLEAR
from deckwright.layout.drawings import Drawing, InkedFace
from deckwright.layout.ink import blend_layers, join_bounds
from deckwright.layout.shapes import BLACK, get_alpha

LARGE_TYPE, _HUGE_TYPE = 18 * POINT, 36 * POINT
UNSEEN, _PALE = 0.02, 0.45  # how far ink moves the ground's red, green or blue, of 1
_SHADOW_OFFSET, _BOLD_OFFSET = 0.4, 0.1  # ems, for a copy in another colour and in the same
_ORNAMENT, _ORNAMENT_SHARE = 18.0, 0.28  # mm, and of the face's shorter side: an icon so large is decoration
_PATTERN = 6  # copies
_MARGIN, _NEAR = 3.0, 0.3  # mm


@lru_cache(maxsize=16)  # each of its neighbours asks
def is_shadow(face: InkedFace, text: Drawing) -> bool:
    """Say whether a text is drawn again on top, in nearly the same place."""
    later = (other for other in face.find_neighbours(text) if other.is_text and face.is_over(other, text))
    return any(_is_twin(text, other) for other in later)


def _is_twin(text: Drawing, other: Drawing) -> bool:
    one, two = text.signs[0], other.signs[0]
    is_same_ink = (one.colour, one.place.fades) == (two.colour, two.place.fades) and not other.outline
    reach = text.size * (_BOLD_OFFSET if is_same_ink else _SHADOW_OFFSET)
    is_near = [abs(a - b) <= reach for a, b in zip(text.bounds, other.bounds, strict=True)]
    if any(map(str.isalnum, text.words)):
        return all(is_near) and text.words == other.words
    # A row of signs need only start alike, as three gold stars do over five grey ones.
    return all(is_near[:2]) and (text.words[:1] or one.name) == (other.words[:1] or two.name)


@lru_cache(maxsize=16)
def is_watermark(face: InkedFace, text: Drawing) -> bool:
    """Say whether a text is pale, and is huge, slanted, repeated, or large and translucent or behind text."""
    sign = text.signs[0]
    is_slanted = round(math.degrees(cmath.phase(sign.place.factor))) % 90 != 0
    is_meant = text.size >= _HUGE_TYPE or is_slanted or len(face.list_copies(text)) >= _PATTERN
    if text.size >= LARGE_TYPE and not is_meant:
        over = (other for other in face.find_neighbours(text) if other.words and face.is_over(other, text))
        is_translucent = bool(sign.place.fades) or get_alpha(sign.colour or BLACK) < 1
        is_meant = is_translucent or any(1.5 * other.size <= text.size for other in over)
    return is_meant and _is_pale(face, text)


def is_ornament(face: InkedFace, icon: Drawing) -> bool:
    """Say whether an icon is in a pattern or, unless the card counts it, is large, pale or cut in half."""
    if _is_pattern(face, face.list_copies(icon)[0]):
        return True
    if icon.source.counted_at or not icon.bounds.meets(face.bounds):
        return False
    side = min(face.area.width, face.area.height)
    is_large = icon.size >= max(_ORNAMENT_SHARE * side, min(_ORNAMENT, 0.75 * side))
    return is_large or abs(face.measure_gap([icon.bounds.middle])) < _NEAR or _is_pale(face, icon)


def is_badge(face: InkedFace, icon: Drawing, text: Drawing) -> bool:
    """Say whether a text is set on an icon, or in a larger one: its middle is there, and it about fits."""
    left, top, right, bottom = text.bounds
    fits = max(right - left, bottom - top) <= 1.3 * icon.size + 0.5 * text.size
    is_on_it = fits and icon.bounds.holds(text.bounds.middle)
    return is_on_it and (face.is_over(text, icon) or icon.size > text.size)


def is_ground(face: InkedFace, other: Drawing, text: Drawing) -> bool:
    """Say whether a text may lie on another text or an icon, as on a watermark or a badge."""
    is_symbol = len(other.signs) == 1 and len(other.words) < 2 and not other.words.isalnum()  # such as ♥
    if not is_symbol:
        return is_watermark(face, other)
    return is_badge(face, other, text) or is_ornament(face, other)


@lru_cache(maxsize=16)
def _is_pale(face: InkedFace, drawing: Drawing) -> bool:
    """Say whether its first sign shows against what is under it, but only as a tint."""
    sign, strength = drawing.signs[0], 0.0
    lower = (other for other in face.find_neighbours(drawing) if face.is_over(drawing, other))
    marks = [mark for other in lower for mark in other.marks]
    start, _, end, _ = sign.bounds.corners
    across = [face.bounds.find_nearest(start + (end - start) * share) for share in (0.5, 0.25, 0.75)]
    for point in across if sign.colour else sign.list_samples()[:20]:
        under = face.list_layers(marks, point)
        inked = blend_layers([*under, (sign.place.fades, sign.colour or sign.find_colour(point) or CLEAR)])
        strength = max(strength, *(abs(a - b) for a, b in zip(blend_layers(under), inked, strict=True)))
    return UNSEEN < strength <= _PALE


@lru_cache(maxsize=16)  # each of the copies asks
def _is_pattern(face: InkedFace, icon: Drawing) -> bool:
    """Say whether a shape's icons cross two edges, or are many and fill an area or make a border."""
    icons = face.list_copies(icon)
    left, top, right, bottom = bounds = join_bounds(each.bounds for each in icons)
    gaps = left, face.area.width - right, top, face.area.height - bottom
    edges_crossed = sum(gap < 0 for gap in gaps)
    if icon.source.counted_at or not bounds.meets(face.bounds):
        return edges_crossed > 2
    is_field = min(right - left, bottom - top) >= 2 * icon.size
    is_edge_to_edge = min(max(gaps[:2]), max(gaps[2:])) < _MARGIN
    is_along_edge = all(face.measure_gap(each.bounds.corners) < 0 for each in icons)
    return edges_crossed > 1 or (len(icons) >= _PATTERN and (is_field or is_edge_to_edge or is_along_edge))
