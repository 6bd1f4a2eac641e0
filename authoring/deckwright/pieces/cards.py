"""Cards: two-sided, with bleed and a safe zone, cut between marks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area
from deckwright.pieces.form import DrawnDeck, Form, Part
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import grid_sheets, per_side

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.printing.tabletop import Tabletop, Texture


class Cards(Form):
    kind = name = icon = "cards"
    exports = frozenset({"png", "gamecrafter", "mpc", "pdf", "tts"})
    two_sided = dealt = in_old_guides = True

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        return {"card": "{:g}x{:g}mm".format(*settings.card)}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*(deck.size or settings.card), settings.bleed, settings.safe)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        """Decks of one size share sheets, to save paper."""
        by_size: dict[Area, list[DrawnDeck]] = {}
        for deck in decks:
            by_size.setdefault(deck.area, []).append(deck)
        for same in by_size.values():
            sheets = grid_sheets(
                [(drawn.front, drawn.back) for deck in same for drawn in deck.copies], settings
            )
            per_sheet, before = per_side(same[0].pieces[0].front, settings), 0
            for deck in same if len(decks) > 1 else ():
                page = len(part.sheets) + before // per_sheet * (2 if settings.backs.endswith("edge") else 1)
                part.bookmarks.setdefault(page, []).append(deck.title)
                before += len(deck.copies)
            part.sheets += sheets

    def how(self, settings: PrintSettings) -> str:
        return f"how_cards_{settings.backs}"

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str, x: float) -> Iterator["Texture"]:
        from deckwright.printing.tabletop import Item

        items = [
            Item(
                str(drawn.piece.fields.get("name") or drawn.piece.id),
                drawn.front,
                drawn.back,
                drawn.piece.count,
            )
            for drawn in deck.pieces
        ]
        return table.pile(items, deck.title, prefix, x)
