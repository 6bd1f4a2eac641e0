"""What goes wrong while a face is drawn, before it is known whose line to report it at."""

from dataclasses import dataclass

from deckwright.core.errors import Mistake
from deckwright.core.located import Location

_WARNINGS = ("low-resolution", "outside-safe-zone")


class ContentMistake(Mistake):
    """The fault lies in some text or file name, which a card or a label may have supplied."""

    def __init__(self, mistake: Mistake, about: str) -> None:
        super().__init__(mistake.code, mistake.message, mistake.remedy)
        self.about = about


@dataclass(frozen=True)
class Fault:
    mistake: Mistake
    at: Location  # in the layout
    source: object = None  # the layout's value there

    @property
    def is_error(self) -> bool:
        return self.mistake.code not in _WARNINGS
