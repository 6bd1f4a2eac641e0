"""Tokens: one- or two-sided, and cut round the outline that their layout draws."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area
from deckwright.pieces.form import DrawnDeck, Form, Part, loose_sheets
from deckwright.printing.settings import PrintSettings

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.printing.tabletop import Tabletop, Texture

_SIZE = (25.0, 25.0)


class Tokens(Form):
    kind = name = "tokens"
    icon = "poker-chip"
    exports = frozenset({"png", "tts"})
    two_sided = in_old_guides = True

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*(deck.size or _SIZE))

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        part.sheets += loose_sheets(decks, settings)

    def how(self, settings: PrintSettings) -> str:
        return "how_tokens" if settings.backs == "none" else f"how_tokens_{settings.backs}"

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str, x: float) -> Iterator["Texture"]:
        from deckwright.printing.tabletop import Item

        return table.discs([Item(d.piece.id, d.front, d.back, d.piece.count) for d in deck.pieces], prefix, x)
