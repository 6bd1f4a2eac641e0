"""Tokens and tiles: one- or two-sided, and cut along their outline."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from deckwright.core.pieces import CIRCLE, Deck
from deckwright.layout.shapes import Area, Face, Oval, is_the_circle
from deckwright.output.settings import PrintSettings
from deckwright.pieces.declaring import OF_ENTRIES, Kind
from deckwright.pieces.form import DrawnDeck, Form, Part, Press, cut_area
from deckwright.pieces.sheeting import CUT_OUT, loose_sheets, shared_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

_SIZE = (25.0, 25.0)
KIND = Kind(
    name="tokens",
    keys=OF_ENTRIES | {"shape", "back"},
    front="token",
    back="token-back",
    shape=CIRCLE,
    usual_size=_SIZE,
)
_SAFE = 0.08  # of its width: a card's zone would leave a small token little room


class Tokens(Form):
    """A deck with no shape has a layout that draws the line to cut. If that is a circle, so is its shape."""

    kind = name = "tokens"
    icon = "poker-chip"
    exports = frozenset({"png", "pdf", "tts", "cut"})
    follows, on_faces = CUT_OUT, frozenset({"bleed"})
    two_sided = shaped = flat = True

    def draw(self, deck: Deck, press: Press) -> DrawnDeck:
        drawn = super().draw(deck, press)
        if deck.shape or not all(_is_round(each.front) for each in drawn.pieces):
            return drawn
        return self.draw_on(drawn.area._replace(bleed=press.settings.bleed, shape=CIRCLE), deck, press)

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        if not deck.shape:
            return Area(*(deck.size or _SIZE))
        usual = settings.safe == PrintSettings.safe
        safe = min(settings.safe, round(_SAFE * min(deck.size or _SIZE), 1)) if usual else settings.safe
        return cut_area(deck, _SIZE, safe, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        loose = [deck for deck in decks if not deck.source.shape and deck.area.shape != CIRCLE]
        part.sheets += shared_sheets([deck for deck in decks if deck not in loose], settings, "outlines")
        part.sheets += loose_sheets(loose, settings)

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        return ["how_tokens" if part.backs == "none" else f"how_tokens_{part.backs}"]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        return table.tiles(deck.items, prefix, deck.source.shape or CIRCLE)


def _is_round(face: Face) -> bool:
    """Whether the first thing drawn is a circle that fills it."""
    area = Area(face.width, face.height, shape=CIRCLE)
    ovals = (shape for shape in face.shapes[:1] if isinstance(shape, Oval) and face.width == face.height)
    return any(is_the_circle(area, oval.frame, oval.frame.w / 2) for oval in ovals)
