"""Where faces go on the paper: pieces in a grid with their backs behind them, and pages in a booklet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.core.pieces import CIRCLE, HEXAGON, RECTANGLE
from deckwright.layout.shapes import Face, Frame, Geometry, Point, list_frame_corners, list_sides
from deckwright.output import marks
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import FIT_TOLERANCE, PlacedFace, Sheet, explain_too_large

Sides = tuple[Face, Face | None]  # a piece's front and back

BACK_OVERRUN = 2.0  # mm that a back runs past its cuts: more than a home printer with its offset set drifts
_BACK_OVERLAP = 0.1  # mm over its neighbour; edge to edge, a screen or a printer shows a pale seam
_CIRCLE_GAP = 2.0  # mm at least, for scissors or a punch
_ROW_PITCH = math.sqrt(3) / 2  # of staggered rows, as a share of the step along them


class _GridPattern(NamedTuple):
    step: Size  # along a row, and to the next
    staggered: bool = False
    vertical: bool = False  # the rows are columns
    straight_cuts: bool = True  # each side of a piece can be cut right across the sheet, and harm no other


class _Packing(NamedTuple):
    centres: list[Point]  # empty if the piece doesn't fit
    turn: int
    sideways: bool  # a back's place is its front's mirrored from side to side, and not from top to bottom
    straight_cuts: bool


def count_per_sheet(pieces: Sequence[Sides], settings: PrintSettings) -> int:
    """Return how many fronts `impose_grid` puts on a sheet, or 0 if they don't fit."""
    return len(_pack(pieces[0][0], _drop_unused_backs(pieces, settings), len(pieces)).centres)


def impose_grid(
    pieces: Sequence[Sides], settings: PrintSettings, guide: str = "marks", below: float = 0.0
) -> list[Sheet]:
    """Put pieces of one size and shape on sheets. If two-sided, each sheet is followed by its backs.

    `guide` is what scissors follow: `marks` where the shape allows them, `outlines`, or the pieces' `own`.
    The first sheet is left free down to `below`, if it has room for any piece beneath that.
    """
    settings = _drop_unused_backs(pieces, settings)
    front, folded = pieces[0][0], settings.backs == "fold"
    packing = _pack(front, settings, len(pieces))
    if folded and settings.marks == "registration":
        message = "a machine can't find registration marks on a sheet that is folded"
        raise Mistake("bad-value", message, "Print the backs two-sided, or use other marks.")
    if not packing.centres:
        room = "the paper within registration marks" if settings.marks == "registration" else "the paper"
        raise explain_too_large(front, settings.paper, "half of the paper" if folded else room)
    any_back = next((back for _, back in pieces if back), None) if settings.backs != "none" else None
    rows = [y for _, y in packing.centres]
    half_height = front.measure_with_bleed(packing.turn)[1] / 2
    shift = max(0.0, below + half_height - min(rows) + FIT_TOLERANCE) if below else 0.0
    bottom_row = max(rows)
    centres = [(x, y + shift) for x, y in packing.centres if y + shift <= bottom_row] or packing.centres
    sheets, start = [], 0
    templates: dict[tuple[Point, int], tuple[Sheet, list[PlacedFace]]] = {}  # most differ only in faces
    while page := pieces[start : start + len(centres)]:
        fronts = tuple(
            PlacedFace(face, *at, packing.turn, trimmed=True)
            for (face, _), at in zip(page, centres, strict=False)
        )
        if (key := (centres[0], len(page))) not in templates:
            templates[key] = _make_template(fronts, any_back, packing, settings, guide)
        marked, places = templates[key]
        backs = tuple(replace(at, face=back) for (_, back), at in zip(page, places, strict=False) if back)
        sheets.append(replace(marked, faces=fronts + backs if folded else fronts))
        if any_back and not folded:
            sheets.append(Sheet(settings.paper, backs, is_back=True))
        start += len(page)
        centres = packing.centres
    return sheets


def _drop_unused_backs(pieces: Sequence[Sides], settings: PrintSettings) -> PrintSettings:
    return settings if any(back for _, back in pieces) else replace(settings, backs="none")


def _pack(face: Face, settings: PrintSettings, count: int) -> _Packing:
    """Choose the best places for `count` pieces, turning them if more fit that way."""
    options = (
        _Packing(
            _find_centres(cell, pattern, margin, sideways, settings), turn, sideways, pattern.straight_cuts
        )
        for nested in (True, False)
        for sideways in ((False, True) if settings.backs == "fold" else (_flips_sideways(settings),))
        for turn, cell in ((0, face.measure_with_bleed()), (90, face.measure_with_bleed(90)))
        for pattern in _list_patterns(face, cell, settings, nested)
        for margin in marks.list_margins(settings)
    )
    if face.shape == RECTANGLE:
        return max(options, key=lambda each: len(each.centres))
    # Other shapes stay upright and in the first pattern, unless another saves a sheet.
    return min(options, key=lambda each: math.ceil(count / len(each.centres)) if each.centres else math.inf)


def _list_patterns(face: Face, cell: Size, settings: PrintSettings, nested: bool) -> Iterator[_GridPattern]:
    """Yield the patterns for a shape, the preferred one first. Only circles and hexagons can be `nested`."""
    gap = settings.gap
    if nested and face.shape == CIRCLE:
        step = cell[0] + max(gap, _CIRCLE_GAP - 2 * face.bleed)
        yield _GridPattern((step, step), straight_cuts=False)
        for vertical in (False, True):
            yield _GridPattern((step, step * _ROW_PITCH), True, vertical, straight_cuts=False)
    elif nested and face.shape == HEXAGON:
        flats, point_up = min(cell) + gap, cell[0] < cell[1]
        if settings.marks == "lines":  # point to point, three sets of lines separate them all
            yield _GridPattern((flats / _ROW_PITCH, flats), True, point_up)
        else:  # in a honeycomb every cut runs into a neighbour
            yield _GridPattern((flats, flats * _ROW_PITCH), True, not point_up, straight_cuts=False)
    elif not nested and face.shape != CIRCLE:
        yield _GridPattern((cell[0] + gap, cell[1] + gap), straight_cuts=face.shape != HEXAGON)


def _find_centres(
    cell: Size, pattern: _GridPattern, margin: Size, sideways: bool, settings: PrintSettings
) -> list[Point]:
    """Fill the paper with a pattern: centred, or on a folded sheet, half a gap from the crease."""
    folded = (sideways, not sideways) if settings.backs == "fold" else (False, False)  # along x, and along y
    spare = [
        (paper / 2 - edge - settings.gap / 2 if fold else paper - 2 * edge) - side + FIT_TOLERANCE
        for paper, edge, side, fold in zip(settings.paper, margin, cell, folded, strict=True)
    ]
    along, down = spare[::-1] if pattern.vertical else spare
    step, row_step = pattern.step
    points = []
    for row in range(_count_places(down, row_step)):
        indent = step / 2 if pattern.staggered and row % 2 else 0.0
        points += [(indent + n * step, row * row_step) for n in range(_count_places(along - indent, step))]
    if not points:
        return []
    if pattern.vertical:  # they are still filled from the top, in zigzags
        points = sorted(((y, x) for x, y in points), key=lambda at: (int(at[1] / step + 0.25), at[0]))
    spans = max(x for x, _ in points), max(y for _, y in points)
    left, top = (
        paper / 2 - (span + (side + settings.gap) / 2 if fold else span / 2)
        for paper, side, fold, span in zip(settings.paper, cell, folded, spans, strict=True)
    )
    return [(left + x, top + y) for x, y in points]


def _count_places(spare: float, step: float) -> int:
    return int(spare / step) + 1 if spare >= 0 else 0


def _make_template(
    fronts: Sequence[PlacedFace], back: Face | None, packing: _Packing, settings: PrintSettings, guide: str
) -> tuple[Sheet, list[PlacedFace]]:
    """Return a sheet with only the marks, cuts and folds for these fronts, and a place for each back."""
    width, height = paper = settings.paper
    folded = settings.backs == "fold"
    right, down = (0.0, 0.0) if folded else settings.back_offset
    mirrored = [_mirror(each, packing.sideways, paper) for each in fronts]
    backs = [replace(each, face=fronts[0].face, x=each.x + right, y=each.y + down) for each in mirrored]
    room = Frame(0.0, 0.0, width, height)
    if folded and packing.sideways:
        room = Frame(width / 2, 0.0, width / 2, height)
    elif folded:
        room = Frame(0.0, height / 2, width, height / 2)
    to_cut = [*fronts, *backs] if folded else fronts
    cuts = tuple(map(marks.make_cut_outline, to_cut))
    printed: list[Geometry] = []
    if settings.marks == "registration":
        printed += marks.make_registration_marks(paper).values()
    elif settings.marks != "none" and guide != "own":
        lines = settings.marks == "lines"
        if packing.straight_cuts and (lines or guide == "marks"):
            # Mirrored, a slanting line would cross the pieces of the other half.
            printed += marks.mark_straight_cuts(to_cut if fronts[0].face.is_rectangle else fronts, lines)
        else:
            printed += cuts
    if folded:
        printed.append(marks.make_crease(packing.sideways, paper))
    marked = Sheet(paper, (), tuple(printed), cuts=cuts, folds=marks.make_fold_lines(to_cut))
    return marked, _clip_backs(back, backs, room) if back else []


def _flips_sideways(settings: PrintSettings) -> bool:
    """Say whether the sheet turns over like a book's page, rather than like a calendar's."""
    return (settings.backs != "short-edge") == (settings.paper[0] <= settings.paper[1])


def _mirror(front: PlacedFace, sideways: bool, paper: Size) -> PlacedFace:
    """Move a face to its back's place. Positions are mirrored, never artwork; the two tops coincide."""
    if sideways:
        return replace(front, x=paper[0] - front.x, turn=-front.turn % 360)
    return replace(front, y=paper[1] - front.y, turn=(180 - front.turn) % 360)


def _clip_backs(back: Face, places: Sequence[PlacedFace], room: Frame) -> list[PlacedFace]:
    """Let backs like this one run past their cuts: freely into the waste, and halfway to a neighbour."""
    width, height = back.measure_with_bleed(places[0].turn)
    cells: dict[tuple[int, int], list[PlacedFace]] = {}
    for place in places:
        cells.setdefault((int(place.x // width), int(place.y // height)), []).append(place)

    def find_clip(x: float, y: float) -> tuple[Point, ...]:
        polygon = list_frame_corners(Frame(x - width / 2, y - height / 2, width, height).overlap(room))
        for i, j in product((-1, 0, 1), repeat=2):
            for other in cells.get((int(x // width) + i, int(y // height) + j), ()):
                dx, dy = other.x - x, other.y - y
                # A rectangle at a corner is kept off by those at the sides.
                if (dx or dy) and (not back.is_rectangle or min(abs(dx), abs(dy)) < 0.01):
                    polygon = _cut_halfway(polygon, (x, y), (dx, dy))
        return tuple(polygon)

    return [replace(place, clip=find_clip(place.x, place.y)) for place in places]


def _cut_halfway(polygon: list[Point], centre: Point, step: Point) -> list[Point]:
    """Return the part of a convex polygon that is under half of `step` from `centre`, in that direction."""
    length = math.hypot(*step)

    def overshoot(point: Point) -> float:
        along = ((point[0] - centre[0]) * step[0] + (point[1] - centre[1]) * step[1]) / length
        return along - length / 2 - _BACK_OVERLAP

    kept = []
    for start, end in list_sides(polygon):
        before, after = overshoot(start), overshoot(end)
        if before <= 0:
            kept.append(start)
        if before * after < 0:
            share = before / (before - after)
            kept.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
    return kept


def halve_paper(paper: Size) -> Size:
    """Return the size of a booklet's page: half of the paper."""
    return max(paper) / 2, min(paper)


def impose_booklet(
    pages: Sequence[Face], size: Size | None, settings: PrintSettings, backwards: bool = False
) -> list[Sheet]:
    """Put pages two to a side, in the order that makes a book when the sheets are folded together.

    They are turned to lie as the paper does, so that they are printed and flipped as the cards are.
    With a `size`, the book is trimmed to that. One that is read `backwards` has its spine on the right.
    """
    paper = settings.paper
    width, height = halve_paper(paper)
    for page in pages:
        if page.width > width + FIT_TOLERANCE or page.height > height + FIT_TOLERANCE:
            raise explain_too_large(page, paper, "half of the paper")
    padded = [*pages, *[None] * (-len(pages) % 4)]
    spread = Face(2 * size[0], size[1], 0, ()) if size else Face(2 * width, height, 0, ())
    outside = PlacedFace(spread, paper[0] / 2, paper[1] / 2, 90 if paper[0] < paper[1] else 0)
    inside = _mirror(outside, _flips_sideways(settings), paper)
    waste = max(2 * width - spread.width, height - spread.height)
    is_trimmed = waste > 2 * marks.GAP and settings.marks != "none"
    cuts = tuple(marks.mark_straight_cuts([outside], right_across=False)) if is_trimmed else ()
    sheets = []
    for side in range(len(padded) // 2):
        is_inside = side % 2 == 1
        opened = inside if is_inside else outside
        across = (3 / 4, 1 / 4) if is_inside != backwards else (1 / 4, 3 / 4)  # the later page, the earlier
        placed = tuple(
            PlacedFace(page, *opened.to_sheet((spread.width * share, spread.height / 2)), opened.turn)
            for page, share in zip((padded[-1 - side], padded[side]), across, strict=True)
            if page
        )
        sheets.append(Sheet(paper, placed, () if is_inside else cuts, is_back=is_inside))
    return sheets
