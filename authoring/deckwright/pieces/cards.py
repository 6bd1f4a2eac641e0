"""Cards: two-sided, with bleed and a safe zone, cut between marks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from deckwright.core.errors import Mistake
from deckwright.core.pieces import RECTANGLE, Deck
from deckwright.layout.shapes import Area
from deckwright.output.settings import PrintSettings
from deckwright.pieces import tokens
from deckwright.pieces.declaring import OF_ENTRIES, Kind
from deckwright.pieces.form import DrawnDeck, Form, Part, cut_area
from deckwright.pieces.sheeting import CUT_OUT, shared_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

KIND = Kind(
    name="cards",
    keys=OF_ENTRIES | {"shape", "back"},
    front="card",
    back="card-back",
    backed=True,
    if_shaped=tokens.KIND,
)
_AS_A_BOARD = " To print it over several pages, give its deck `kind: board`."


class Cards(Form):
    kind = name = icon = "cards"
    exports = frozenset({"png", "gamecrafter", "mpc", "drivethru", "pdf", "tts", "cut"})
    follows, on_faces = CUT_OUT, frozenset({"card", "bleed"})
    two_sided = shaped = flat = dealt = True

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        return super().heeded(deck, settings) | (set() if deck.size else {"card"})

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        return {"card": "{:g}x{:g}mm".format(*settings.card)}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return cut_area(deck, settings.card, settings.safe, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        try:
            part.sheets += shared_sheets(decks, settings)
        except Mistake as mistake:
            declared = any(deck.name == mistake.about and deck.source.typed is not None for deck in decks)
            if declared and mistake.code == "does-not-fit":
                mistake.remedy += _AS_A_BOARD
            raise

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        if any(deck.area.shape == RECTANGLE for deck in decks):
            return [f"how_cards_{part.backs}"]
        return tokens.Tokens().how(part, decks, settings)

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        return table.pile(deck.items, deck.title, prefix)
