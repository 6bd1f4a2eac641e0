"""Boards and mats: cut out like cards where they fit the paper, and else tiled over several pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area
from deckwright.output.imposition import per_side
from deckwright.output.settings import PrintSettings, Reader
from deckwright.pieces.declaring import OF_ENTRIES, Kind
from deckwright.pieces.form import DrawnDeck, Form, Part, cut_area
from deckwright.pieces.sheeting import CUT_OUT, OVERLAP, read_overlap, shared_sheets, sides_of, tiled_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

_SIZE = (260.0, 190.0)  # fits A4 and Letter
KIND = Kind(
    name="board", keys=OF_ENTRIES | {"shape", "back"}, front="board", back="board-back", usual_size=_SIZE
)


class Board(Form):
    kind = "board"
    name = "boards"
    icon = "map-trifold"
    exports = frozenset({"png", "pdf", "tts", "cut"})
    follows, on_faces = CUT_OUT, frozenset({"bleed"})
    two_sided = shaped = flat = True
    settings: ClassVar[Mapping[Option, Reader]] = {OVERLAP: read_overlap}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return cut_area(deck, _SIZE, settings.safe, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        part.sheets += shared_sheets([deck for deck in decks if _fits(deck, settings)], settings)
        for deck in (deck for deck in decks if not _fits(deck, settings)):
            part.sheets += tiled_sheets(deck, settings, maker)

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        whole = [deck for deck in decks if _fits(deck, settings)]
        backed = any(back for _, back in sides_of(whole))
        joined = ["how_joined"] * (len(whole) < len(decks))
        return [f"how_cards_{part.backs if backed else 'none'}" if whole else "how_boards", *joined]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        # Its Custom_Board would add a wooden frame, and has no back.
        return table.tiles(deck.items, prefix, deck.area.shape, locked=True)


def _fits(deck: DrawnDeck, settings: PrintSettings) -> bool:
    return bool(per_side([(drawn.front, drawn.back) for drawn in deck.pieces], settings))
