"""What a game asks to have printed, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from deckwright.core.lengths import Size
from deckwright.core.located import Location, Map

Kind = Literal["cards", "tokens", "stickers", "paper-dice", "score-pad", "rules"]


@dataclass(frozen=True)
class Piece:
    id: str  # unique in its deck
    fields: Mapping[str, Any]  # what its layouts may print
    front: str  # the layouts' names
    back: str | None
    at: Location
    count: int = 1
    typed: Map | None = None  # a free-form card as typed, so that a field that nothing prints can be named


@dataclass(frozen=True)
class Deck:
    """Pieces of one kind and size."""

    name: str
    kind: Kind
    pieces: tuple[Piece, ...]
    size: Size | None = None  # left out, the print settings decide
    title: str = ""  # left out, the label with the deck's name
    optional: frozenset[str] = frozenset()  # fields that a layout may test for, though a piece lacks them
