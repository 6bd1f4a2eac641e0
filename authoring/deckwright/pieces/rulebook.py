"""A rulebook: pages that rules lay out, or prose that flows over as many as it takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck
from deckwright.layout.shapes import Area, Face
from deckwright.layout.text.unicode import runs_backwards
from deckwright.output import imposition, marks
from deckwright.output.settings import PrintSettings, Reader
from deckwright.output.sheets import ROUNDING, Sheet, alone, too_large
from deckwright.pieces.declaring import MARKDOWN, Kind
from deckwright.pieces.form import DrawnDeck, Form, Part, Press, page_area
from deckwright.pieces.sheeting import about

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

KIND = Kind(name="rulebook", keys=frozenset({"file", "margin", "text_size"}), front="rulebook", file=MARKDOWN)
_BOOKLET = Option(
    "booklet", "Print the rules as a folded booklet.", type=bool, default=False, flag="--booklet/--no-booklet"
)


class Pages(Form):
    """A kind whose pieces are whole pages."""

    stock = "paper"

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*deck.size) if deck.size else page_area(settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        for deck in decks:
            with about(deck):
                part.sheets += [_centred(drawn.front, settings) for drawn in deck.copies]


def _centred(face: Face, settings: PrintSettings) -> Sheet:
    sheet, (width, height) = alone(face, settings.paper), settings.paper
    if face.width <= width + ROUNDING and face.height <= height + ROUNDING:
        return sheet
    if face.height > width + ROUNDING or face.width > height + ROUNDING:
        raise too_large(face, settings.paper)
    return replace(sheet, faces=(replace(sheet.faces[0], turn=90),))


def _leaves(deck: DrawnDeck, settings: PrintSettings) -> Iterator[Sheet]:
    prose = bool(deck.source.prose)
    for number, page in enumerate(deck.copies):
        sheet, behind = _centred(page.front, settings), bool(number % 2 and settings.two_sided)
        smaller = min(settings.paper) - min(deck.area[:2]) > 2 or max(settings.paper) - max(deck.area[:2]) > 2
        cut = prose and smaller and not behind and settings.marks != "none"
        cuts = tuple(marks.straight_cuts(sheet.faces, settings.marks == "lines") if cut else ())
        headings = tuple(page.piece.fields["headings"] if prose else ())
        yield replace(sheet, marks=cuts, behind=behind, bookmarks=headings)


class Rulebook(Pages):
    kind = "rulebook"
    name = "rules"
    icon = "book-open-text"
    exports = frozenset({"png", "tts"})
    settings: ClassVar[Mapping[Option, Reader]] = {_BOOKLET: bool}

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        return super().heeded(deck, settings) | ({"marks"} if deck.size else set())

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        if settings.of_kinds[_BOOKLET.name]:
            settings = replace(settings, paper=imposition.half(settings.paper))
        return Area(*(deck.size or settings.paper)) if deck.prose else super().area(deck, settings)

    def draw(self, deck: Deck, press: Press) -> DrawnDeck:
        if not deck.prose:
            return super().draw(deck, press)
        from deckwright.pieces.prose_pages import prose_pages

        area = self.area(deck, press.settings)
        return DrawnDeck(self, deck, area, prose_pages(deck, area, press))

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        """Each book begins a sheet, and goes on on its back. Those of one size make one booklet."""
        part.pieces = 1 if any(deck.source.prose for deck in decks) else part.pieces
        if not settings.of_kinds[_BOOKLET.name]:
            for deck in decks:
                with about(deck):
                    part.sheets += _leaves(deck, settings)
            return
        for size in dict.fromkeys(deck.source.size for deck in decks):
            same = [deck for deck in decks if deck.source.size == size]
            pages = [page for deck in same for page in deck.copies]
            backwards = pages[0].piece.fields.get("backwards", runs_backwards(maker.look.language))
            with about(same[0]):
                part.sheets += imposition.booklet([page.front for page in pages], size, settings, backwards)

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        if settings.of_kinds[_BOOKLET.name]:
            return [f"how_booklet_{settings.backs if settings.two_sided else 'long_edge'}"]
        return ["how_rules", *["how_both_sides"] * any(sheet.behind for sheet in part.sheets)]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        table.book([drawn.front for drawn in deck.copies], deck.title, prefix, 0 if deck.source.prose else 10)
        return iter(())
