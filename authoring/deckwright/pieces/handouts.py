"""Pages that rules make on request: worksheets, and an answer key."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck
from deckwright.output.forms import DrawContext, DrawnDeck, OwnSettings, Part, blaming, make_part
from deckwright.output.settings import PrintSettings, make_count_parser
from deckwright.output.sheets import Sheet
from deckwright.pieces.rulebook import Pages, centre_on_paper

_USUAL_SHEETS = 4
_SHEETS = Option(
    "worksheets", "Add so many different worksheets, with keys.", metavar="N", type=int, default=0
)
_ANSWERS = Option("answers", "Add the answer key.", type=bool, default=False, flag="--answers/--no-answers")


class Handout(Pages):
    """Pages that are no deck of the game. The rules' `handouts` make them, when they are wanted."""

    optional = True

    def count_wanted(self, settings: PrintSettings) -> int:
        """Return how many to ask the rules for."""
        return 1

    def impose(self, decks: Sequence[DrawnDeck], context: DrawContext) -> Part:
        """Give each page a sheet."""
        sheets: list[Sheet] = []
        for deck in decks:
            with blaming(deck):
                sheets += [centre_on_paper(drawn.front, context.settings) for drawn in deck.copies]
        # Its keys and lists are pages too, so a count would mislead.
        return replace(make_part(decks, sheets, context), count=1)


class Worksheets(Handout):
    """Puzzles for a class, with their keys."""

    kind = name = "worksheets"
    icon = "notepad"
    settings: ClassVar[OwnSettings] = {_SHEETS: make_count_parser(100)}
    switch = _SHEETS

    def list_settings(self, deck: Deck, settings: PrintSettings) -> set[str]:
        """Add the seed, which picks the puzzles."""
        return {_SHEETS.name, "seed"}

    def count_wanted(self, settings: PrintSettings) -> int:
        """Return as many as the settings say, or the usual few if only --only asked."""
        return settings.kind_settings[_SHEETS.name] or _USUAL_SHEETS


class Answers(Handout):
    """The answers to the game's cards."""

    kind = name = "answers"
    icon = "key"
    settings: ClassVar[OwnSettings] = {_ANSWERS: bool}
    switch = _ANSWERS
