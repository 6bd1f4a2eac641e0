"""Pieces that are cut flat and folded up: where their panels, cuts and creases lie."""

import math
from typing import NamedTuple

from deckwright.layout.shapes import Frame, Net, Point, frame_corners, sides

# In tenths of a face, round the outside with the seven tabs; the layout paper-die draws the same.
_CUBE_EDGE = (
    *((1, 14), (3, 11.5), (8, 11.5), (11, 14), (11, 4), (13, 1.5), (19, 1.5), (21, 4), (21, 14), (24, 11.5)),
    *((29, 11.5), (31, 14), (41, 14), (43.5, 16), (43.5, 22), (41, 24), (39, 26.5), (33, 26.5), (31, 24)),
    *((29, 26.5), (24, 26.5), (21, 24), (21, 34), (11, 34), (11, 24), (8, 26.5), (3, 26.5), (1, 24)),
)
_CUBE_FACES = ((1, 14), (11, 14), (21, 14), (31, 14), (11, 4), (11, 24))
_ARC_STEPS = 12


def cube(side: float) -> Net:
    def scaled(point: Point) -> Point:
        return point[0] * side / 10, point[1] * side / 10

    cut = {frozenset(ends) for ends in sides(_CUBE_EDGE)}
    edges = (ends for x, y in _CUBE_FACES for ends in sides(frame_corners(Frame(x, y, 10, 10))))
    folds = {frozenset(ends): ends for ends in edges if frozenset(ends) not in cut}
    return Net(tuple(map(scaled, _CUBE_EDGE)), tuple((scaled(a), scaled(b)) for a, b in folds.values()))


class TuckBox(NamedTuple):
    width: float  # of the whole net
    height: float
    net: Net
    glued: tuple[Frame, ...]
    tuck: float  # how far the lid's flap reaches


def tuck_box(width: float, height: float, depth: float) -> TuckBox:
    """Of these inner measures. Its bottom is glued, which bears a heavy deck and takes less paper."""
    tuck, glue = min(max(0.8 * depth, 12), 18, height / 2), min(12, depth - 1)
    dust = min(depth, 20, width / 2 - 1)
    taper, round_, notch = min(2.0, depth / 5), min(tuck - 1, 7, width / 4), min(10, 0.15 * width)
    left, front, right, back, end = 0.0, depth, depth + width, 2 * depth + width, 2 * depth + 2 * width
    top, bottom = tuck + depth, tuck + depth + height

    def flap(start: float, stop: float, y: float, reach: float) -> list[Point]:
        inward = math.copysign(taper, stop - start)
        return [(start, y), (start + inward, y + reach), (stop - inward, y + reach), (stop, y)]

    inset = 0.6  # so that the flap slides in
    edge = [
        *flap(left, front, top, -dust),
        *_arc((front + width / 2, top), notch, 180, 0),
        *flap(right, back, top, -dust),
        *((back, tuck), (back + inset, tuck)),
        *_arc((back + inset + round_, round_), round_, 180, 270),
        *_arc((end - inset - round_, round_), round_, 270, 360),
        *((end - inset, tuck), (end, tuck), (end, top), (end + glue, top + 3), (end + glue, bottom - 3)),
        *flap(end, back, bottom, depth - 1),
        *flap(back, right, bottom, dust)[1:],
        *((right, bottom + depth), (front, bottom + depth)),
        *flap(front, left, bottom, dust),
    ]
    folds = [((x, top), (x, bottom)) for x in (front, right, back, end)]
    folds += [((a, top), (b, top)) for a, b in ((left, front), (right, back), (back, end))]
    folds += [((left, bottom), (end, bottom)), ((back + inset, tuck), (end - inset, tuck))]
    panels = {
        "left": Frame(left, top, depth, height),
        "front": Frame(front, top, width, height),
        "right": Frame(right, top, depth, height),
        "back": Frame(back, top, width, height),
        "top": Frame(back, tuck, width, depth),
        "bottom": Frame(front, bottom, width, depth),
    }
    glued = Frame(end, top, glue, height), Frame(back, bottom, width, depth - 1)
    net = Net(tuple(edge), tuple(folds), tuple(panels.items()))
    return TuckBox(end + glue, bottom + depth, net, glued, tuck)


def _arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / _ARC_STEPS) for step in range(_ARC_STEPS + 1))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]
