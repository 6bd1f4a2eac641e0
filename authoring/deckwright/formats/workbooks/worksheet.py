"""A workbook's sheet, as either reader fills it, and findings about what it shows but cards can't."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.budget import Budget, make_limit
from deckwright.core.emphasis import STRUCK, StyledRun
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, doubt, warning
from deckwright.core.wording import listed, quoted
from deckwright.formats.rows import Row, cell_limit_error, find_header, heading_to_field
from deckwright.formats.workbooks.cell_styles import COLUMN_LOOK, PICTURE_FILE, find_common_style, style_cell

Place = tuple[int, int]  # a row's number, and a column from 0
COPY_THE_DECK = "Copy only the deck's cells to a new workbook, or save its sheet as CSV."
PICTURE_FORMULA = re.compile(r"\b(?:IMAGE|DISPIMG)\(", re.IGNORECASE)  # the second is WPS Office's
_MAX_ROWS_NAMED = 10


class Worksheet:
    """A sheet's rows, with what is wrong in its cells and how they look."""

    def __init__(self, title: str, file: str) -> None:
        self.title, self.file = title, file
        self.rows: list[Row] = []  # those that aren't empty
        self.errors: list[Finding] = []
        self.hidden: set[int] = set()  # rows, by number
        self.runs: dict[Place, list[StyledRun]] = {}  # of the cells that have any style
        self.pictures: set[Place] = set()  # the cells that one is in, or starts in
        self.unformatted: dict[Place, str] = {}  # with the number format that we can't show
        self._text_budget = build_text_budget()

    def put(self, number: int, column: int, text: str) -> None:
        """Set a cell's text, unless it is blank. Rows must come in order."""
        if text:
            if not self.rows or self.rows[-1].number != number:
                self.rows.append(_new_row(number))
            self.rows[-1].cells[column] = self._charge(text)

    def add_error(self, number: int, column: int, mistake: Mistake) -> None:
        """Record what is wrong with a cell, unless there are too many errors already."""
        if len(self.errors) <= limits.FINDINGS_PER_FILE:
            self.errors.append(mistake.to_finding(_new_row(number).at(self.file, column)))

    def fill_merged(self, merges: list[tuple[int, int, int]]) -> None:
        """Copy each merged cell to all of its rows. A merge is a column, a first row and a last row."""
        by_number = {row.number: row for row in self.rows}
        budget = Budget(limits.VALUES, refusal=cell_limit_error)
        for column, first, last in merges:
            if first not in by_number or not (text := by_number[first].cells.get(column)):
                continue
            below = range(first + 1, min(last, self.rows[-1].number) + 1)
            budget.spend(len(below))
            for number in below:
                if number in by_number:
                    by_number[number].cells[column] = self._charge(text)
                    if runs := self.runs.get((first, column)):
                        self._text_budget.spend(len(runs))
                        self.runs[number, column] = runs

    def apply_styles(self, known: Container[str]) -> None:
        """Make the cells print their styles. The `known` headings tell the header, which has its own look."""
        if not self.runs:
            return
        header, *body = self.rows[find_header(self.rows, known) :]
        ids = {column for column, heading in header.cells.items() if heading_to_field(heading) == "id"}
        looks: dict[int, int] = {}
        filled = Counter(column for row in body for column in row.cells)
        for row in body:
            for column in row.cells:
                if look := looks.get(column, COLUMN_LOOK if filled[column] > 1 else 0):
                    looks[column] = look & find_common_style(self.runs.get((row.number, column), ()))
        for row in self.rows:
            for column, cell in row.cells.items():
                if runs := self.runs.get((row.number, column)):
                    row.cells[column] = style_cell(cell, runs, looks.get(column, 0), column in ids)

    def _charge(self, text: str) -> str:
        """Pay for the text each time that it is used, since many cells can share one."""
        self._text_budget.spend(max(len(text), len(getattr(text, "shown", ""))))
        return text


class SheetTab(NamedTuple):
    """A sheet that hasn't been read yet. `fill` reads it into a Worksheet."""

    title: str
    visible: bool
    fill: Callable[[Worksheet], None]


def _new_row(number: int) -> Row:
    if number > limits.WORKBOOK_ROWS:
        message = f"this sheet has over {limits.WORKBOOK_ROWS:,} rows"
        raise Mistake("limit", message, "Delete what lies outside the deck.")
    return Row(number, number, {})


def build_text_budget() -> Budget:
    """Return a budget for as many characters as a text file may hold."""
    message = f"this sheet holds over {limits.FILE_BYTES // 2**20} MB of text"
    return make_limit(limits.FILE_BYTES, message, "Split the deck.")


def check_style_count(count: int) -> None:
    """Raise Mistake if a workbook's styles take too many XML elements."""
    if count > limits.WORKBOOK_STYLES:
        message = f"this workbook's styles take over {limits.WORKBOOK_STYLES:,} elements"
        raise Mistake("limit", message, COPY_THE_DECK)


def unsaved_formula_error() -> Mistake:
    """Return the error for a formula whose result isn't in the file."""
    remedy = "Open the workbook in a spreadsheet program and save it, or type the value."
    return Mistake("bad-table", "this formula has no saved value", remedy)


def date_cell_error(value: object) -> Mistake:
    """Return the error for text, such as 1/2, that a spreadsheet has turned into a date."""
    message = f"the spreadsheet has turned this cell into a date or time ({value})"
    return Mistake("bad-table", message, "Format the column as Text, and type it again.")


def check_printed_cells(sheet: Worksheet, known: Container[str], counts: Container[str]) -> list[Finding]:
    """Find hidden rows that will print, and number formats and pictures that can't."""
    if not sheet.rows or not (sheet.hidden or sheet.runs or sheet.unformatted or sheet.pictures):
        return []
    table = _PrintedCells(sheet, known, counts)
    return [*table.check_hidden_rows(), *table.check_number_formats(), *table.check_pictures()]


class _PrintedCells:
    """The cells that print: not a title, the header, notes, or an entry with no copies."""

    def __init__(self, sheet: Worksheet, known: Container[str], counts: Container[str]) -> None:
        self._sheet = sheet
        header, *body = sheet.rows[find_header(sheet.rows, known) :]
        self._header = header
        names = {column: heading_to_field(text) for column, text in header.cells.items()}
        self._column_of = {"count" if name in counts else name: column for column, name in names.items()}
        self._columns = {column for column, name in names.items() if name == "#" or name[:1] != "#"}
        self._rows = {
            row.number: row
            for row in body
            if row.cells != header.cells
            and not self._columns.isdisjoint(row.cells)
            and not re.fullmatch(r"0+([.,]0*)?", self._read_field(row, "count"))
        }

    def _read_field(self, row: Row, name: str) -> str:
        return row.cells.get(self._column_of.get(name, -1), "")

    def _is_reported(self, number: int) -> bool:
        return number in self._rows and "cell-format" not in self._read_field(self._rows[number], "accept")

    def _is_struck(self, row: Row) -> bool:
        """Say whether its name, its count or most of it is struck out. Any other cell is an old value."""
        filled = sorted(self._columns.intersection(row.cells))
        runs = self._sheet.runs
        struck = {each for each in filled if find_common_style(runs.get((row.number, each), ())) & STRUCK}
        deciding = {self._column_of.get("name", filled[0]), self._column_of.get("count")}
        return bool(struck & deciding) or 2 * len(struck) > len(filled)

    def check_hidden_rows(self) -> Iterator[Finding]:
        rows = [row for row in self._rows.values() if "hidden-row" not in self._read_field(row, "accept")]
        for row in rows:
            hidden = row.number in self._sheet.hidden
            if hidden or self._is_struck(row):
                state = "hidden or filtered out" if hidden else "struck out"
                remedy = "To leave such a row out, give it a count of 0, or delete it. "
                remedy += "To keep it, add accept: [hidden-row] to game.yaml."
                at = row.at(self._sheet.file, min(self._columns))
                yield warning("hidden-row", at, f"this row is {state}, but will still be printed", remedy)

    def check_number_formats(self) -> Iterator[Finding]:
        for (number, column), pattern in self._sheet.unformatted.items():
            if column in self._columns and self._is_reported(number):
                named = f"the number format {quoted(pattern)}" if pattern else "its number format"
                message = f"{named} isn't understood, so this cell can't be printed as it is shown"
                remedy = "Choose a simpler format, or format the cell as Text and type what should print."
                yield doubt("cell-format", self._rows[number].at(self._sheet.file, column), message, remedy)

    def check_pictures(self) -> Iterator[Finding]:
        """Find the pictures that belong to entries. A logo above, below or beside the table is none."""
        places = sorted(place for place in self._sheet.pictures if place[0] > self._header.number)
        # Beside the table, a picture for most of the entries is a column that only lacks its heading.
        beside = Counter(c for number, c in places if number in self._rows and c not in self._header.cells)
        columns = self._columns | {c for c, count in beside.items() if count > max(1, len(self._rows) / 2)}
        left_out = {row.number for row in self._sheet.rows} - self._rows.keys()
        last = max(self._rows, default=self._header.number)
        for number, column in places:
            if column not in columns or number in left_out or number > last + 1:
                continue
            last = max(last, number)  # an entry may be nothing but its picture
            row = self._rows.get(number) or _new_row(number)
            is_preview = any(map(PICTURE_FILE.search, row.cells.values()))  # of a file that the row names
            if not is_preview and "cell-format" not in self._read_field(row, "accept"):
                message = "this cell has a picture, and pictures inside a workbook can't be printed"
                remedy = (
                    "Save it as a file in the game's folder, and type its name, such as art/fox.png, in a "
                    "column headed image. If it isn't for the card, start its column's heading with #."
                )
                yield doubt("cell-format", row.at(self._sheet.file, column), message, remedy)


def merge_row_warnings(findings: Iterable[Finding]) -> list[Finding]:
    """Merge findings that differ only in their row. Call it after a deck's filter has dropped rows."""
    kept = []
    alike: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.code in ("hidden-row", "cell-format"):
            alike.setdefault(finding.message.removesuffix(f" ({finding.at.cell})"), []).append(finding)
        else:
            kept.append(finding)
    for first, *others in alike.values():
        rows = [row for row in dict.fromkeys(other.line for other in others) if row != first.line]
        noun = "rows" if len(rows) > 1 else "row"
        more = f"; likewise in {noun} {listed(rows, most=_MAX_ROWS_NAMED)}" if rows else ""
        kept.append(replace(first, message=first.message + more))
    return kept
