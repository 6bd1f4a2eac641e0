"""A score pad: each piece is a score sheet, printed as many times as the settings ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area
from deckwright.pieces.form import DrawnDeck, Form, Part, area_within
from deckwright.printing.settings import PrintSettings, Reader, count_up_to
from deckwright.printing.sheets import grid_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker

_SIZE = (95.0, 130.0)  # four fit A4 and Letter
_SHEETS = Option("score_pads", "How many score sheets.", metavar="N", type=int, default=4)


class ScorePad(Form):
    kind = name = "score-pad"
    icon = "pencil-simple-line"
    exports = frozenset({"png"})
    in_old_guides = True
    settings: ClassVar[Mapping[Option, Reader]] = {_SHEETS: count_up_to(1000)}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return bool(settings.of_kinds[_SHEETS.name])

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*deck.size) if deck.size else area_within(_SIZE, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        times = settings.of_kinds[_SHEETS.name]
        part.pieces *= times
        for deck in decks:
            faces = [(drawn.front, None) for drawn in deck.copies]
            part.sheets += grid_sheets(faces * times, replace(settings, gap=0))
