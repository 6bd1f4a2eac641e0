"""A piece that is larger than the paper, in sections that lap over each other."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Face,
    Frame,
    Group,
    Paint,
    Path,
    Point,
    Shape,
    frame_corners,
    outline,
)
from deckwright.output import marks
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import ROUNDING, Placed, Sheet, too_large

_KEY = 16.0  # mm for the key, where that costs no page
_LEAST_KEY = 4.0
_TOOTH, _BETWEEN_TEETH = 2.5, 40.0
_SEAM = (Paint(None, WHITE, 0.5), Paint(None, BLACK, 0.2, 1.5))


@dataclass(frozen=True)
class Tiling:
    columns: int
    rows: int
    turn: int  # of each section, on the paper

    @property
    def pages(self) -> int:
        return self.columns * self.rows


Key = Callable[[Tiling, int, Size], Face]  # says where a page goes, counted from 0, in a face of that size


def tiled(face: Face, settings: PrintSettings, overlap: float, key: Key) -> list[Sheet]:
    """On as few pages as fit. Each section is trimmed at its left and top, and laid over the one before."""
    whole = face.bled_size()
    options = []
    for turn in (0, 90):
        room = [side - 2 * settings.margin for side in (settings.paper[::-1] if turn else settings.paper)]
        if min(room) > overlap + 1:
            counts = (
                math.ceil((a - overlap) / (b - overlap) - ROUNDING) for a, b in zip(whole, room, strict=True)
            )
            columns, rows = (max(1, count) for count in counts)
            options.append(Tiling(columns, rows, turn))
    if not options:
        raise too_large(face, settings.paper)
    tiling = min(options, key=lambda each: each.pages)
    if tiling.pages > limits.TILED_PAGES:
        message = f"a piece would take {tiling.pages:,} pages, and the most is {limits.TILED_PAGES}"
        raise Mistake("limit", message, "Use larger paper, or a smaller size, overlap or margin.")
    return [_page(face, whole, tiling, number, settings, overlap, key) for number in range(tiling.pages)]


def _page(
    face: Face, whole: Size, tiling: Tiling, number: int, settings: PrintSettings, overlap: float, key: Key
) -> Sheet:
    """Laid out upright on a page that is then turned, so that all the pages of a file lie the same way."""
    row, column = divmod(number, tiling.columns)
    page = settings.paper[::-1] if tiling.turn else settings.paper
    step = ((whole[0] - overlap) / tiling.columns, (whole[1] - overlap) / tiling.rows)
    seen, beside = _section_and_key(page, (step[0] + overlap, step[1] + overlap), settings.margin)
    left, top = seen.x - column * step[0] + face.bleed, seen.y - row * step[1] + face.bleed
    shapes = _joins(seen, overlap, column, row, tiling)
    if settings.marks != "none" and not face.net:
        window = Path(tuple((x - left, y - top) for x, y in frame_corners(seen.grown(0.2))), Paint(), True)
        shapes.append(Group((outline(face, marks.OUTLINE),), left, top, clip=window))
    upright = Placed(Face(*page, 0, ()), settings.paper[0] / 2, settings.paper[1] / 2, tiling.turn)
    centre = upright.on_sheet((left + face.width / 2, top + face.height / 2))
    placed = [Placed(face, *centre, tiling.turn, tuple(map(upright.on_sheet, frame_corners(seen))), True)]
    if min(beside.w, beside.h) >= _LEAST_KEY:
        # Beside the section, it reads up the page.
        size, turn = ((beside.w, beside.h), 0) if beside.w > beside.h else ((beside.h, beside.w), 270)
        middle = upright.on_sheet((beside.x + beside.w / 2, beside.y + beside.h / 2))
        placed.append(Placed(key(tiling, number, size), *middle, (tiling.turn + turn) % 360))
    x, y = upright.on_sheet((0, 0))
    return Sheet(settings.paper, tuple(placed), (Group(tuple(shapes), x, y, tiling.turn),))


def _section_and_key(page: Size, section: Size, margin: float) -> tuple[Frame, Frame]:
    """The key goes below or beside, wherever there is more room; if there is none, in the margin."""
    spare = [side - 2 * margin - own for side, own in zip(page, section, strict=True)]
    axis = 1 if spare[1] >= min(_KEY + marks.LENGTH, spare[0]) else 0
    taken = min(spare[axis], _KEY + marks.LENGTH)
    start = [margin + (spare[each] - taken * (each == axis)) / 2 for each in (0, 1)]
    gap = max(marks.GAP, taken - _KEY)
    thickness = max(taken - gap, min(_LEAST_KEY, taken + margin - 2 * gap))
    seen = Frame(start[0], start[1], *section)
    length = min(120.0, section[1 - axis] * 0.8)
    inset = min(3.0, length / 10)  # clear of the mark at the section's corner
    if axis:
        return seen, Frame(seen.x + inset, seen.y + seen.h + gap, length, thickness)
    return seen, Frame(seen.x + seen.w + gap, seen.y + inset, thickness, length)


def _joins(seen: Frame, overlap: float, column: int, row: int, tiling: Tiling) -> list[Shape]:
    """Teeth point at where to trim, and where the next page's edge goes. None shows once they are glued."""
    shapes: list[Shape] = []
    sides = (
        (seen.x, seen.w, seen.y, seen.h, column, tiling.columns, 1),
        (seen.y, seen.h, seen.x, seen.w, row, tiling.rows, -1),
    )
    for start, extent, side, length, place, count, order in sides:

        def line(*points: Point, paint: Paint = marks.MARK, order: int = order) -> Path:
            return Path(
                tuple((point[::order][0], point[::order][1]) for point in points), paint, len(points) > 2
            )

        seam = start + extent - overlap
        cuts = [start] * (place > 0) + [seam] * (place < count - 1)
        for cut, (end, way) in product(cuts, ((side, -1), (side + length, 1))):
            shapes.append(line((cut, end + way * marks.GAP), (cut, end + way * (marks.GAP + marks.LENGTH))))
        teeth = max(2, round(length / _BETWEEN_TEETH))
        along = [side + length * (n + 0.5) / teeth for n in range(teeth)]
        if place > 0:
            shapes.append(line((start - 0.1, side), (start - 0.1, side + length), paint=marks.CUT_LINE))
            for at in along:
                points = (
                    (start - 0.2, at),
                    (start - _TOOTH, at - _TOOTH / 2),
                    (start - _TOOTH, at + _TOOTH / 2),
                )
                shapes.append(line(*points, paint=Paint(BLACK)))
        if place < count - 1 and overlap > _TOOTH:
            edge = seam + 0.5  # so that it is still hidden if the next page is glued a little short
            shapes += [line((edge, side), (edge, side + length), paint=paint) for paint in _SEAM]
            for at in along:
                points = (edge, at), (edge + _TOOTH, at - _TOOTH / 2), (edge + _TOOTH, at + _TOOTH / 2)
                shapes.append(line(*points, paint=Paint(BLACK, WHITE, 0.25)))
    return shapes
