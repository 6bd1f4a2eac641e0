"""A game's pieces with their faces: what sheets and exports are made from."""

from dataclasses import dataclass

from deckwright.core.pieces import Deck, Piece
from deckwright.layout.shapes import Face


@dataclass(frozen=True, slots=True)
class Drawn:
    piece: Piece
    front: Face
    back: Face | None


@dataclass(frozen=True)
class DrawnDeck:
    deck: Deck
    pieces: tuple[Drawn, ...]

    @property
    def copies(self) -> list[Drawn]:
        return [drawn for drawn in self.pieces for _ in range(drawn.piece.count)]
