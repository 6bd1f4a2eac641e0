"""What a game asks to have printed, as plain data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

from deckwright.core.lengths import Size
from deckwright.core.located import Location, Map
from deckwright.core.prose import Block

RECTANGLE, CIRCLE, HEXAGON = SHAPES = "rectangle", "circle", "hexagon"


def size_across(shape: str, width: float) -> Size:
    """A hexagon's width is across its flats."""
    return width, width * 2 / 3**0.5 if shape == HEXAGON else width


class Later(Mapping[str, Any]):
    """Fields that take a search to work out, and so wait until their piece is drawn."""

    def __init__(self, work_out: Callable[[], Mapping[str, Any]]) -> None:
        self._fields = cache(work_out)

    def __getitem__(self, name: str) -> Any:
        return self._fields()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields())

    def __len__(self) -> int:
        return len(self._fields())


@dataclass(frozen=True)
class Piece:
    """One thing to print, in some number of copies."""

    id: str  # unique in its deck
    fields: Mapping[str, Any]  # what its layouts may print
    at: Location  # where it was typed
    _: KW_ONLY
    front: str  # the layouts' names
    back: str | None = None
    count: int = 1
    faces: Sequence[Mapping[str, Any]] = ()  # of a piece that has many: each one's fields, drawn by `front`
    player: int | None = None  # whose it is, counted from 1, where each player has a set
    typed: Map | None = None  # a free-form card as typed, so that a field that nothing prints can be named


@dataclass(frozen=True)
class Deck:
    """Pieces of one kind and size."""

    name: str
    kind: str  # one that a module in `pieces/` answers for
    pieces: Sequence[Piece]
    _: KW_ONLY
    size: Size | None = None  # left out, the kind and the print settings decide
    shape: str = ""  # of its outline. Left out, a rectangle; but a token's layout then draws its own
    title: str = ""  # left out, the label with the deck's name
    optional: frozenset[str] = frozenset()  # fields that a layout may test for, though a piece lacks them
    # Of dice: what one roll of them is printed on, with as many copies as a game takes.
    slip: Piece | None = None
    prose: Sequence[Block] = ()  # of a rulebook: what flows over as many pages of its piece as it takes
    typed: Map | None = None  # its settings, if game.yaml declares it


@dataclass(frozen=True)
class Order:
    """What is asked of pages that are made only on request."""

    count: int
    seed: int
    entries: frozenset[Location] | None = None  # the places of those to use; None for all

    def takes(self, at: Location) -> bool:
        return self.entries is None or at in self.entries
