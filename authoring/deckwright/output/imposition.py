"""Pages two to a side, in the order that makes a book of the sheets when they are folded together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.core.pieces import CIRCLE, HEXAGON, RECTANGLE
from deckwright.layout.shapes import Face, Figure, Frame, Point, frame_corners, sides
from deckwright.output import marks
from deckwright.output import marks as registration
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import ROUNDING, Placed, Sheet, behind, flips_across, too_large

# --- Where pieces of one size go on a sheet: in as many places as there can be, turned if more fit that way.

_BETWEEN_CIRCLES = 2.0  # at least, for scissors or a punch
_NESTED = math.sqrt(3) / 2


@dataclass(frozen=True)
class Packing:
    centres: list[Point]
    turn: int
    across: bool  # whether a back's place is its front's mirrored from side to side
    straight: bool  # each side of a piece can be cut right across the sheet, and harm no other


@dataclass(frozen=True)
class _Rows:
    step: Size  # along a row, and to the next
    staggered: bool = False
    upright: bool = False  # the rows are columns
    straight: bool = True


def packing(face: Face, settings: PrintSettings, count: int) -> Packing:
    """For so many pieces. It has no centres if they don't fit."""
    ways = (False, True) if settings.backs == "fold" else (flips_across(settings),)
    options = (
        Packing(_centres(cell, rows, margin, across, settings), turn, across, rows.straight)
        for nested in (True, False)
        for across in ways
        for turn in (0, 90)
        for cell in [face.bled_size(turn)]
        for rows in _patterns(face, cell, settings, nested)
        for margin in marks.margins(settings)
    )
    if face.shape != RECTANGLE:  # upright and in the first pattern, unless another saves a sheet
        return min(
            options, key=lambda each: math.ceil(count / len(each.centres)) if each.centres else math.inf
        )
    return max(options, key=lambda option: len(option.centres))


def _patterns(face: Face, cell: Size, settings: PrintSettings, nested: bool) -> Iterator[_Rows]:
    """Of two that hold as many, the first is used."""
    gap, lines = settings.gap, settings.marks == "lines"
    if face.shape == CIRCLE:
        step = cell[0] + max(gap, _BETWEEN_CIRCLES - 2 * face.bleed)
        staggered = [_Rows((step, step * _NESTED), True, upright, False) for upright in (False, True)]
        yield from [_Rows((step, step), straight=False), *staggered] if nested else ()
    elif face.shape == HEXAGON and nested:
        flats, point_up = min(cell) + gap, cell[0] < cell[1]
        # In a honeycomb every cut runs into a neighbour. Point to point, three sets of lines part them all.
        honeycomb = _Rows((flats, flats * _NESTED), True, not point_up, False)
        yield _Rows((flats / _NESTED, flats), True, point_up) if lines else honeycomb
    elif not nested:
        yield _Rows((cell[0] + gap, cell[1] + gap), straight=face.shape != HEXAGON)


def _centres(cell: Size, rows: _Rows, margin: Size, across: bool, settings: PrintSettings) -> list[Point]:
    """Centred; or on a sheet that is folded, half a gap from the crease, as they are from each other."""
    folded = (across, not across) if settings.backs == "fold" else (False, False)
    spare = [
        (paper / 2 - edge - settings.gap / 2 if fold else paper - 2 * edge) - side + ROUNDING
        for paper, edge, side, fold in zip(settings.paper, margin, cell, folded, strict=True)
    ]
    along, down = spare[::-1] if rows.upright else spare
    points = [
        (start + place * rows.step[0], row * rows.step[1])
        for row in range(_fitting(down, rows.step[1]))
        for start in [rows.step[0] / 2 * (rows.staggered and row % 2)]
        for place in range(_fitting(along - start, rows.step[0]))
    ]
    if not points:
        return []
    if rows.upright:  # they are still filled from the top, in zigzags
        points = sorted(((y, x) for x, y in points), key=lambda at: (int(at[1] / rows.step[0] + 0.25), at[0]))
    left, top = (
        paper / 2 - (extent + (side + settings.gap) / 2 if fold else extent / 2)
        for paper, side, fold, extent in zip(
            settings.paper, cell, folded, map(max, zip(*points, strict=True)), strict=True
        )
    )
    return [(left + x, top + y) for x, y in points]


def _fitting(spare: float, step: float) -> int:
    return int(spare / step) + 1 if spare >= 0 else 0


# --- How far each back may run past its cuts: freely into the waste, and halfway to a neighbour.

OVERRUN = 2.0  # mm: more than a home printer drifts, once its offset is set
_LAP = 0.1  # of each over its neighbour; edge to edge, a screen or a printer shows a pale seam


def windows(face: Face, centres: Sequence[Point], turn: int, within: Frame) -> list[tuple[Point, ...]]:
    """For backs like `face` at these places."""
    width, height = face.bled_size(turn)
    near: dict[tuple[int, int], list[Point]] = {}
    for x, y in centres:
        near.setdefault((int(x // width), int(y // height)), []).append((x, y))

    def window(x: float, y: float) -> tuple[Point, ...]:
        points = frame_corners(Frame(x - width / 2, y - height / 2, width, height).overlap(within))
        for i, j in product((-1, 0, 1), repeat=2):
            for other_x, other_y in near.get((int(x // width) + i, int(y // height) + j), ()):
                dx, dy = other_x - x, other_y - y
                # A rectangle at a corner is kept off by those at the sides.
                if (dx or dy) and (not face.is_rectangle or min(abs(dx), abs(dy)) < 0.01):
                    points = _this_side(points, (x, y), (dx, dy))
        return tuple(points)

    return [window(x, y) for x, y in centres]


def _this_side(points: list[Point], centre: Point, step: Point) -> list[Point]:
    """What is left of a convex polygon, up to halfway along the step."""
    length = math.hypot(*step)

    def past(point: Point) -> float:
        along = ((point[0] - centre[0]) * step[0] + (point[1] - centre[1]) * step[1]) / length
        return along - length / 2 - _LAP

    kept = []
    for start, end in sides(points):
        before, after = past(start), past(end)
        if before <= 0:
            kept.append(start)
        if before * after < 0:
            share = before / (before - after)
            kept.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
    return kept


# --- Pieces of one size and shape onto sheets, with their backs behind them.

Sides = tuple[Face, Face | None]


class _Plan(NamedTuple):
    """All that is the same on each sheet with so many pieces."""

    backs: list[tuple[float, float, int, tuple[Point, ...]]]
    marks: tuple[Figure, ...]
    cuts: tuple[Figure, ...]
    folds: tuple[Figure, ...]


def per_side(pieces: Sequence[Sides], settings: PrintSettings) -> int:
    """How many fronts `grid_sheets` puts on a sheet; 0 if they don't fit."""
    return len(packing(pieces[0][0], _sided(pieces, settings), len(pieces)).centres)


def grid_sheets(
    pieces: Sequence[Sides], settings: PrintSettings, guide: str = "marks", below: float = 0.0
) -> list[Sheet]:
    """With two-sided backs, each sheet of fronts is followed by its backs.

    `guide` is what scissors follow: `marks` where the shape allows them, `outlines`, or the pieces' `own`.
    The first sheet is left free down to `below`, if it has room for any beneath that.
    """
    settings, front = _sided(pieces, settings), pieces[0][0]
    grid, paper, folded = packing(front, settings, len(pieces)), settings.paper, settings.backs == "fold"
    if folded and settings.marks == "registration":
        message = "a machine can't find registration marks on a sheet that is folded"
        raise Mistake("bad-value", message, "Print the backs two-sided, or use other marks.")
    if not grid.centres:
        room = "half of the paper" if folded else "the paper"
        raise too_large(
            front, paper, room + " within registration marks" * (settings.marks == "registration")
        )
    a_back = next((back for _, back in pieces if back), None) if settings.backs != "none" else None
    half = front.bled_size(grid.turn)[1] / 2
    top, foot = min(y for _, y in grid.centres), max(y for _, y in grid.centres)
    down = max(0.0, below + half - top + ROUNDING) if below else 0.0
    places = [(x, y + down) for x, y in grid.centres if y + down <= foot]
    sheets, plans, start = [], dict[tuple[Point, int], _Plan](), 0
    while start < len(pieces):
        places = places or grid.centres
        page = pieces[start : start + len(places)]
        fronts = tuple(
            Placed(face, x, y, grid.turn, (), True) for (face, _), (x, y) in zip(page, places, strict=False)
        )
        if (key := (places[0], len(page))) not in plans:
            plans[key] = _plan(fronts, a_back, grid, settings, guide)
        plan, start, places = plans[key], start + len(page), []
        backs = tuple(
            Placed(back, *place, True) for (_, back), place in zip(page, plan.backs, strict=False) if back
        )
        sheets.append(Sheet(paper, fronts + backs * folded, plan.marks, False, plan.cuts, plan.folds))
        if a_back and not folded:
            sheets.append(Sheet(paper, backs, behind=True))
    return sheets


def _sided(pieces: Sequence[Sides], settings: PrintSettings) -> PrintSettings:
    return settings if any(back for _, back in pieces) else replace(settings, backs="none")


def _plan(
    fronts: Sequence[Placed], back: Face | None, grid: Packing, settings: PrintSettings, guide: str
) -> _Plan:
    (width, height), folded = settings.paper, settings.backs == "fold"
    right, down = (0.0, 0.0) if folded else settings.back_offset
    mirrored = [behind((each.x, each.y), grid.turn, grid.across, settings.paper) for each in fronts]
    centres, turn = [(x + right, y + down) for x, y, _ in mirrored], mirrored[0][2]
    crease_x, crease_y = width / 2 * (folded and grid.across), height / 2 * (folded and not grid.across)
    within = Frame(crease_x, crease_y, width - crease_x, height - crease_y)
    backs = zip(centres, windows(back, centres, turn, within), strict=True) if back else ()
    cut = [*fronts, *(Placed(fronts[0].face, x, y, turn) for x, y in centres if folded)]
    cuts, folds = tuple(map(marks.cut_round, cut)), marks.folds_of(cut)
    lines = settings.marks == "lines"
    if settings.marks == "registration":
        shown: Sequence[Figure] = [*registration.marks(settings.paper).values()]
    elif settings.marks == "none" or guide == "own":
        shown = ()
    elif grid.straight and (lines or guide == "marks"):
        # Mirrored, a slanting line would cross the pieces of the other half.
        shown = marks.straight_cuts(cut if fronts[0].face.is_rectangle else fronts, lines)
    else:
        shown = cuts
    shown = [*shown, marks.crease(grid.across, settings.paper)] if folded else shown
    return _Plan([(x, y, turn, window) for (x, y), window in backs], tuple(shown), cuts, folds)


# --- Pages two to a side, in the order that makes a book of the sheets when they are folded together.


def half(paper: Size) -> Size:
    """A page of a booklet."""
    return max(paper) / 2, min(paper)


def booklet(
    pages: Sequence[Face], size: Size | None, settings: PrintSettings, backwards: bool = False
) -> list[Sheet]:
    """Turned to lie as the paper does, so that they are printed and flipped as the cards are.

    With a `size`, it is trimmed to that. A book that is read `backwards` has its spine on the right.
    """
    paper, (width, height) = settings.paper, half(settings.paper)
    for page in pages:
        if page.width > width + ROUNDING or page.height > height + ROUNDING:
            raise too_large(page, paper, "half of the paper")
    padded = [*pages, *[None] * (-len(pages) % 4)]
    middle, upright = (paper[0] / 2, paper[1] / 2), 90 * (paper[0] < paper[1])
    turns = upright, behind(middle, upright, flips_across(settings), paper)[2]
    spread = Face(2 * size[0], size[1], 0, ()) if size else Face(2 * width, height, 0, ())
    trimmed = (
        max(2 * width - spread.width, height - spread.height) > 2 * marks.GAP and settings.marks != "none"
    )
    sheets = []
    for side in range(len(padded) // 2):
        inside, pair = side % 2, (padded[-1 - side], padded[side])
        opened = Placed(spread, *middle, turns[inside])
        placed = tuple(
            Placed(
                page,
                *opened.on_sheet((spread.width * (2 + way) / 4, spread.height / 2)),
                opened.turn,
            )
            for page, way in zip(pair, (1, -1) if inside != backwards else (-1, 1), strict=True)
            if page
        )
        cuts = marks.straight_cuts([opened], False) if trimmed and not inside else ()
        sheets.append(Sheet(paper, placed, tuple(cuts), bool(inside)))
    return sheets
