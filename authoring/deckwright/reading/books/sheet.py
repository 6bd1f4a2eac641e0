"""One sheet of any kind of workbook, as its reader fills it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.reading.books.styling import STRUCK, Run, in_part, throughout
from deckwright.reading.decoding import composed
from deckwright.reading.rows import Row, too_many_cells, unguarded

Place = tuple[int, int]  # a row's number, and a column from 0


@dataclass
class Sheet:
    title: str
    file: str
    rows: list[Row] = field(default_factory=list)  # those that aren't empty
    faults: list[Finding] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)  # rows
    struck: set[Place] = field(default_factory=set)
    styled: dict[Place, list[Run]] = field(default_factory=dict)  # in part
    unformatted: dict[Place, str] = field(default_factory=dict)  # with the format that we can't show
    _letters: int = 0

    def put(self, number: int, column: int, text: str) -> None:
        if text:
            if not self.rows or self.rows[-1].number != number:
                self.rows.append(_row(number))
            self.rows[-1].cells[column] = self._counted(text)

    def note_style(self, number: int, column: int, runs: list[Run]) -> None:
        if STRUCK in throughout(runs):
            self.struck.add((number, column))
        if len(runs) > 1 and in_part(runs):
            self.styled[number, column] = runs

    def refuse(self, number: int, column: int, mistake: Mistake) -> None:
        if len(self.faults) <= limits.FINDINGS_PER_FILE:
            self.faults.append(mistake.at(_row(number).at(self.file, column)))

    def fill_merged(self, merges: list[tuple[int, int, int]]) -> None:
        """A cell merged down several rows belongs to each. A merge is a column, a first row and a last."""
        by_number, steps = {row.number: row for row in self.rows}, 0
        for column, first, last in merges:
            if first not in by_number or not (text := by_number[first].cells.get(column)):
                continue
            below = range(first + 1, min(last, self.rows[-1].number) + 1)
            if (steps := steps + len(below)) > limits.VALUES:
                raise too_many_cells()
            for number in below:
                if number in by_number:
                    by_number[number].cells[column] = self._counted(text)

    def _counted(self, text: str) -> str:
        """Many cells can share one text."""
        self._letters += max(len(text), len(getattr(text, "shown", "")))
        if self._letters > limits.FILE_BYTES:
            raise too_much_text()
        return text


class Tab(NamedTuple):
    """A sheet that hasn't been read yet."""

    title: str
    visible: bool
    fill: Callable[[Sheet], None]


def _row(number: int) -> Row:
    if number > limits.WORKBOOK_ROWS:
        message = f"this sheet has over {limits.WORKBOOK_ROWS:,} rows"
        raise Mistake("limit", message, "Delete what lies outside the deck.")
    return Row(number, number, {})


def tidied(text: str) -> str:
    # A CSV file that is saved as a workbook keeps its apostrophes.
    return unguarded(composed(text.replace("\r\n", "\n").replace("\r", "\n").strip()))


def too_much_text() -> Mistake:
    message = f"this sheet holds over {limits.FILE_BYTES // 2**20} MB of text"
    return Mistake("limit", message, "Split the deck.")


def no_saved_value() -> Mistake:
    remedy = "Open the workbook in a spreadsheet program and save it, or type the value."
    return Mistake("bad-table", "this formula has no saved value", remedy)


def turned_into_date(value: object) -> Mistake:
    message = f"the spreadsheet has turned this cell into a date or time ({value})"
    return Mistake("bad-table", message, "Format the column as Text, and type it again.")
