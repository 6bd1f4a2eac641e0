"""Faces onto paper. Nothing is ever scaled: a piece is turned if more fit that way, or else refused."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import BLACK, Face, Paint, Path, Shape
from deckwright.printing.settings import PrintSettings

_ROUNDING = 1e-4  # mm: nine poker cards fit Letter exactly
_MARK_GAP, _MARK_LENGTH = 1.0, 4.0
_MARK = Paint(None, BLACK, 0.15)
_CUT_LINE = Paint(None, (0.55, 0.55, 0.55), 0.1)


@dataclass(frozen=True, slots=True)
class Placed:
    face: Face
    x: float  # of its centre
    y: float
    turn: int = 0  # degrees clockwise


@dataclass(frozen=True, slots=True)
class Sheet:
    size: Size
    faces: tuple[Placed, ...]
    marks: tuple[Shape, ...] = ()


def alone(face: Face, paper: Size | None = None) -> Sheet:
    """One face in the middle of a page; without paper, a page that is just the face and its bleed."""
    width, height = paper or (face.width + 2 * face.bleed, face.height + 2 * face.bleed)
    return Sheet((width, height), (Placed(face, width / 2, height / 2),))


def too_large(face: Face, paper: Size, room: str = "the paper") -> Mistake:
    message = (
        f"a piece of {face.width:g} × {face.height:g} mm doesn't fit {room} ({paper[0]:g} × {paper[1]:g} mm)"
    )
    return Mistake("does-not-fit", message, "Use larger paper, or a smaller size, bleed or margin.")


@dataclass(frozen=True)
class _Grid:
    centres: list[tuple[float, float]]
    turn: int
    cell: Size  # a trimmed piece, as it lies
    mirror_x: bool  # how a back's place follows from its front's


def grid_sheets(pieces: Sequence[tuple[Face, Face | None]], settings: PrintSettings) -> list[Sheet]:
    """Fronts and backs of one size. With two-sided backs, each sheet of fronts is followed by its backs."""
    grid, paper = _best_grid(pieces[0][0], settings), settings.paper
    sheets, marks = [], dict[int, tuple[Shape, ...]]()  # those of a sheet with so many pieces
    for start in range(0, len(pieces), len(grid.centres)):
        page = list(zip(pieces[start : start + len(grid.centres)], grid.centres, strict=False))
        fronts = tuple(Placed(front, x, y, grid.turn) for (front, _), (x, y) in page)
        backs = tuple(
            _behind(Placed(back, x, y, grid.turn), grid, settings) for (_, back), (x, y) in page if back
        )
        if settings.backs == "fold":
            both = fronts + backs
            sheets.append(Sheet(paper, both, (*_marks(both, grid, settings), _fold_line(grid, paper))))
            continue
        if len(page) not in marks:
            marks[len(page)] = _marks(fronts, grid, settings)
        sheets.append(Sheet(paper, fronts, marks[len(page)]))
        if settings.backs != "none":
            right, down = settings.back_offset
            sheets.append(
                Sheet(paper, tuple(replace(back, x=back.x + right, y=back.y + down) for back in backs))
            )
    return sheets


def per_side(face: Face, settings: PrintSettings) -> int:
    """How many fronts of this size `grid_sheets` puts on a sheet."""
    return len(_best_grid(face, settings).centres)


def _flips_across(settings: PrintSettings) -> bool:
    """Whether the sheet turns over like a book's page, rather than like a calendar's."""
    return (settings.backs != "short-edge") == (settings.paper[0] <= settings.paper[1])


def _behind(front: Placed, grid: _Grid, settings: PrintSettings) -> Placed:
    """Positions are mirrored, never artwork; the back's top ends up at the front's top."""
    if grid.mirror_x:
        return replace(front, x=settings.paper[0] - front.x, turn=-front.turn % 360)
    return replace(front, y=settings.paper[1] - front.y, turn=(180 - front.turn) % 360)


def _best_grid(face: Face, settings: PrintSettings) -> _Grid:
    mirrors = (False, True) if settings.backs == "fold" else (_flips_across(settings),)
    grids = [_grid(face, turn, mirror_x, settings) for mirror_x in mirrors for turn in (0, 90)]
    best = max(grids, key=lambda grid: len(grid.centres))
    if not best.centres:
        raise too_large(
            face, settings.paper, "half of the paper" if settings.backs == "fold" else "the paper"
        )
    return best


def _grid(face: Face, turn: int, mirror_x: bool, settings: PrintSettings) -> _Grid:
    cell = (face.height, face.width) if turn else (face.width, face.height)
    axes = []
    for side, paper, folded in zip(cell, settings.paper, (mirror_x, not mirror_x), strict=True):
        folded = folded and settings.backs == "fold"
        pitch = side + 2 * face.bleed + settings.gap
        # Folded, the pieces stand off the crease by half a gap, as they do from each other.
        room = (
            paper / 2 - settings.margin + settings.gap / 2
            if folded
            else paper - 2 * settings.margin + settings.gap
        )
        count = max(0, int((room + _ROUNDING) / pitch))
        start = paper / 2 - count * pitch / (1 if folded else 2)
        axes.append([start + (n + 0.5) * pitch for n in range(count)])
    return _Grid([(x, y) for y in axes[1] for x in axes[0]], turn, cell, mirror_x)


def _marks(pieces: Sequence[Placed], grid: _Grid, settings: PrintSettings) -> tuple[Shape, ...]:
    """Each cut, marked outside the block of pieces, or drawn right across it."""
    if settings.marks == "none":
        return ()
    bleed = pieces[0].face.bleed
    xs = _cuts((placed.x for placed in pieces), grid.cell[0])
    ys = _cuts((placed.y for placed in pieces), grid.cell[1])

    def spans(cuts: list[float]) -> list[tuple[float, float]]:
        before, after = cuts[0] - bleed - _MARK_GAP, cuts[-1] + bleed + _MARK_GAP
        if settings.marks == "lines":
            return [(before - _MARK_LENGTH, after + _MARK_LENGTH)]
        return [(before - _MARK_LENGTH, before), (after, after + _MARK_LENGTH)]

    paint = _CUT_LINE if settings.marks == "lines" else _MARK
    upright = [Path(((x, start), (x, end)), paint) for x in xs for start, end in spans(ys)]
    return (*upright, *(Path(((start, y), (end, y)), paint) for y in ys for start, end in spans(xs)))


def _cuts(centres: Iterable[float], side: float) -> list[float]:
    return sorted({round(centre + half, 4) for centre in centres for half in (-side / 2, side / 2)})


def _fold_line(grid: _Grid, paper: Size) -> Shape:
    width, height = paper
    ends = (
        ((width / 2, 0.0), (width / 2, height)) if grid.mirror_x else ((0.0, height / 2), (width, height / 2))
    )
    return Path(ends, replace(_CUT_LINE, dash=2.0))
