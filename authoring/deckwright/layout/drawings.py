"""A finished face as the checks see it: the ink of each of its layout's shapes, and which lie near which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckwright.core.budget import Budget
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.layout import shapes
from deckwright.layout.colours import CLEAR
from deckwright.layout.ink import Bounds, Fill, Layer, Mark, Placement, Stroke, join_bounds
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.shapes import Area, Shape, measure_clearance
from deckwright.layout.signs import Line, Sign, make_sign

_THINNEST_OUTLINE = 0.02  # ems
_MINIATURE = 0.5  # a layout that is scaled down so far is a picture of a piece, and not there to be read
_BRANCH = 16  # drawings: it is quicker to try so few than to halve them


class Source(NamedTuple):
    """One of a layout's shapes, as it was drawn once."""

    kind: str  # its type
    at: Location
    counted_at: Location | None = None  # the shape that repeats it as often as the card says, if one does


Sources = dict[int, tuple[Shape, Source]]  # by each shape's id, which no other can take while it is kept


@dataclass(eq=False)
class Drawing:
    """The marks of one Source. They belong together, so none is judged against another."""

    source: Source
    top: Location  # of the layout's top-level shape that it is, or is within
    marks: list[Mark] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)  # those of its marks that are to be read
    outline: list[Layer] = field(default_factory=list)  # the line round its letters, if it has one
    bounds: Bounds = field(init=False)
    size: float = field(init=False)  # of its largest type or icon, in millimetres
    is_text: bool = field(init=False)  # it is a text, a table or a grid, and has something to read

    @cached_property
    def words(self) -> str:
        """Its letters, without spaces."""
        return "".join("".join(sign.name for sign in self.signs if isinstance(sign, Line)).split())

    def describe(self, near: Bounds) -> str:
        """Name it for a message. A text is named by its line that is at these bounds."""
        lines = [sign for sign in self.signs if isinstance(sign, Line)]
        lines.sort(key=lambda line: (not line.bounds.holds(near.middle), abs(line.bounds.top - near.top)))
        return f"the text {quoted(lines[0].name.strip())}" if lines else "an icon"

    def add(self, shape: Shape, place: Placement) -> None:
        """Add the ink of a shape that is no group."""
        if isinstance(shape, shapes.Geometry):
            if shape.paint.fill:
                self.marks.append(Fill(shape, place, shape.paint.fill))
            if shape.paint.stroke and shape.paint.width:
                self.marks.append(Stroke(shape, place, shape.paint.stroke))
        elif isinstance(shape, (shapes.Run, shapes.Icon)) and shape.stroke:
            em = shape.size * POINT if isinstance(shape, shapes.Run) else shape.frame.w
            if shape.stroke / 2 >= _THINNEST_OUTLINE * em:
                self.outline = [(place.fades, shape.colour)]
        elif sign := make_sign(shape, place):
            self.marks.append(sign)
            is_artwork = self.source.kind == "image" or abs(place.factor) <= _MINIATURE
            if not is_artwork and sign.colour != CLEAR:  # clear text is only there to take up room
                self.signs.append(sign)


def collect_drawings(drawn: list[Shape], sources: Sources, top: Location, low_ink: bool) -> list[Drawing]:
    """Return the ink of shapes, from the lowest. With `low_ink`, it is as that redraws them."""
    drawings: list[Drawing] = []
    for shape, place, source in _flatten(drawn, sources, Placement(), Source("background", top)):
        if not drawings or drawings[-1].source is not source or source.kind == "background":
            drawings.append(Drawing(source, top))
        drawings[-1].add(spare_ink([shape])[0] if low_ink else shape, place)
    drawings = [drawing for drawing in drawings if drawing.marks]
    for drawing in drawings:
        drawing.bounds = join_bounds([mark.bounds for mark in drawing.marks])
        drawing.size = max([sign.size for sign in drawing.signs], default=0)
        drawing.is_text = bool(drawing.signs) and drawing.source.kind != "icon"
    return drawings


def _flatten(
    drawn: Iterable[Shape], sources: Sources, place: Placement, outer: Source
) -> Iterator[tuple[Shape, Placement, Source]]:
    """Yield the shapes out of their groups, each with where it lies and what drew it."""
    for shape in drawn:
        _, source = sources.get(id(shape), (shape, outer))
        if not isinstance(shape, shapes.Group):
            yield shape, place, source
        elif not shape.is_shadow:
            yield from _flatten(shape.shapes, sources, place.enter(shape), source)


class _Index:
    """Finds the drawings near some bounds without trying them all, by halving them again and again."""

    def __init__(self, drawings: list[Drawing], axis: int = 0) -> None:
        self._drawings, self._halves = drawings, list[tuple[Bounds, _Index]]()
        if len(drawings) > _BRANCH:
            self._drawings, in_line = [], sorted(drawings, key=lambda each: each.bounds[axis])
            for half in (in_line[: len(in_line) // 2], in_line[len(in_line) // 2 :]):
                self._halves.append((join_bounds(each.bounds for each in half), _Index(half, 1 - axis)))

    def find(self, bounds: Bounds) -> list[Drawing]:
        found = [each for each in self._drawings if bounds.meets(each.bounds)]
        for outer, half in self._halves:
            found += half.find(bounds) if bounds.meets(outer) else ()
        return found


class InkedFace:
    """The drawings of one face, from the lowest. Questions about them are charged to the budget."""

    def __init__(self, drawings: list[Drawing], area: Area, budget: Budget) -> None:
        self.drawings, self.area, self.budget = drawings, area, budget
        self.bounds = Bounds(0, 0, area.width, area.height)
        self.order = {drawing: number for number, drawing in enumerate(drawings)}
        self._index, self._neighbours = _Index(drawings), dict[Drawing, list[Drawing]]()

    def is_over(self, drawing: Drawing, other: Drawing) -> bool:
        """Say whether the first is drawn later."""
        return self.order[drawing] > self.order[other]

    def find_neighbours(self, drawing: Drawing) -> list[Drawing]:
        """Return the other drawings that reach a drawing's bounds, from the lowest."""
        if drawing not in self._neighbours:
            found = [other for other in self._index.find(drawing.bounds) if other is not drawing]
            self._neighbours[drawing] = sorted(found, key=self.order.__getitem__)
        self.budget.spend(1 + len(self._neighbours[drawing]))
        return self._neighbours[drawing]

    def list_copies(self, drawing: Drawing) -> list[Drawing]:
        """Return it and all its repeats. Those of a text count only if they have the same words."""
        return self._copies[drawing.source.at, drawing.words]

    @cached_property
    def _copies(self) -> dict[tuple[Location, str], list[Drawing]]:
        copies = defaultdict(list)
        for drawing in self.drawings:
            copies[drawing.source.at, drawing.words].append(drawing)
        return copies

    def list_layers(self, marks: Sequence[Mark], point: complex) -> list[Layer]:
        """Return what these marks put on a point."""
        self.budget.spend(sum(mark.cost for mark in marks))
        return [(mark.place.fades, colour) for mark in marks if (colour := mark.find_colour(point))]

    def measure_gap(self, points: Iterable[complex]) -> float:
        """Return how far inside the cut the outermost point is. It is negative if that is outside."""
        return measure_clearance(self.area, [(point.real, point.imag) for point in points])
