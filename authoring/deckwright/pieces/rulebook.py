"""A rulebook: each piece is a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area
from deckwright.pieces.form import DrawnDeck, Form, Part, page_area
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import alone, too_large

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker


class Pages(Form):
    """A kind whose pieces are whole pages."""

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*deck.size) if deck.size else page_area(settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        for face in (drawn.front for deck in decks for drawn in deck.copies):
            if face.width > settings.paper[0] or face.height > settings.paper[1]:
                raise too_large(face, settings.paper)
            part.sheets.append(alone(face, settings.paper))


class Rulebook(Pages):
    kind = "rulebook"
    name = "rules"
    icon = "book-open-text"
    exports = frozenset({"png"})
    in_old_guides = True
