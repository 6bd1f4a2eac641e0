"""Pages that rules make on request: worksheets, and an answer key."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from deckwright.core.options import Option
from deckwright.output.settings import PrintSettings, Reader, count_up_to
from deckwright.pieces.form import DrawnDeck, Part
from deckwright.pieces.rulebook import Pages

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker

_USUAL_SHEETS = 4
_SHEETS = Option(
    "worksheets", "Add so many different worksheets, with keys.", metavar="N", type=int, default=0
)
_ANSWERS = Option("answers", "Add the answer key.", type=bool, default=False, flag="--answers/--no-answers")


class _Handout(Pages):
    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        super().fill(part, decks, settings, maker)
        part.pieces = 1  # its keys and lists are pages too, so a count would mislead


class Worksheets(_Handout):
    kind = name = "worksheets"
    icon = "notepad"
    follows = frozenset({"seed"})
    settings: ClassVar[Mapping[Option, Reader]] = {_SHEETS: count_up_to(100)}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return asked or bool(settings.of_kinds[_SHEETS.name])

    def order(self, settings: PrintSettings) -> int:
        return settings.of_kinds[_SHEETS.name] or _USUAL_SHEETS


class Answers(_Handout):
    kind = name = "answers"
    icon = "key"
    settings: ClassVar[Mapping[Option, Reader]] = {_ANSWERS: bool}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return asked or settings.of_kinds[_ANSWERS.name]
