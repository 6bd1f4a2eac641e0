"""A workbook's sheet, as either reader fills it, and warnings about what it shows but cards won't."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.budget import Budget, make_limit
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, warning
from deckwright.core.wording import listed, quoted
from deckwright.formats.decoding import compose_accents
from deckwright.formats.rows import Row, cell_limit_error, find_header, heading_to_field, strip_apostrophe

Place = tuple[int, int]  # a row's number, and a column from 0
Style = frozenset[str]  # some of the words below, which warnings quote
BOLD, ITALIC, STRUCK = "bold", "italic", "struck out"
UNDERLINED, SHIFTED, COLOURED = "underlined", "raised or lowered", "coloured"
PLAIN: Style = frozenset()
COPY_THE_DECK = "Copy only the deck's cells to a new workbook, or save its sheet as CSV."
_RGB = re.compile("([0-9A-Fa-f]{2})" * 3 + r"\Z")
_MAX_ROWS_NAMED = 10


class StyledRun(NamedTuple):
    """A stretch of a cell's text that has one style."""

    text: str
    style: Style


class Worksheet:
    """A sheet's rows, with what is wrong in its cells and how they look."""

    def __init__(self, title: str, file: str) -> None:
        self.title, self.file = title, file
        self.rows: list[Row] = []  # those that aren't empty
        self.errors: list[Finding] = []
        self.hidden: set[int] = set()  # rows, by number
        self.struck: set[Place] = set()
        self.styled: dict[Place, list[StyledRun]] = {}  # cells that are styled only in part
        self.unformatted: dict[Place, str] = {}  # with the number format that we can't show
        self._text_budget = build_text_budget()

    def put(self, number: int, column: int, text: str) -> None:
        """Set a cell's text, unless it is blank. Rows must come in order."""
        if text:
            if not self.rows or self.rows[-1].number != number:
                self.rows.append(_new_row(number))
            self.rows[-1].cells[column] = self._charge(text)

    def note_style(self, number: int, column: int, runs: list[StyledRun]) -> None:
        """Record that a cell is struck out, or styled only in part, if it is."""
        if STRUCK in _find_common_style(runs):
            self.struck.add((number, column))
        if len(runs) > 1 and _find_partial_style(runs):
            self.styled[number, column] = runs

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


def tidy_text(text: str) -> str:
    """Normalize a cell's text. A CSV file that is saved as a workbook keeps its apostrophes; drop them."""
    return strip_apostrophe(compose_accents(text.replace("\r\n", "\n").replace("\r", "\n").strip()))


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


def is_colourful(rgb: str) -> bool:
    """Say whether it is a real colour. Pasted text comes in many blacks and greys, which nobody chose."""
    levels = [int(level, 16) for level in found.groups()] if (found := _RGB.search(rgb)) else [0]
    return max(levels) - min(levels) > 48


def _find_common_style(runs: Iterable[StyledRun]) -> Style:
    """Return the style that all of the text has."""
    styles = [run.style for run in runs if run.text.strip()]
    return frozenset.intersection(*styles) if styles else PLAIN


def _find_partial_style(runs: list[StyledRun]) -> Style:
    """Return the style that some of the text has, and the rest hasn't."""
    return PLAIN.union(*(run.style for run in runs if run.text.strip())) - _find_common_style(runs)


def _write_markup(runs: list[StyledRun]) -> str:
    partial, texts = _find_partial_style(runs), []

    def choose_stars(run: StyledRun) -> str:
        return "".join(mark for style, mark in ((BOLD, "**"), (ITALIC, "*")) if style in run.style & partial)

    for mark, alike in groupby((run for run in runs if run.text), choose_stars):
        text = "".join(run.text for run in alike)
        words = text.strip()  # stars count only where they touch the text
        texts.append(text.replace(words, mark + words + mark, 1) if words else text)
    return "".join(texts)


def find_lost_formatting(sheet: Worksheet, known: Container[str], counts: Container[str]) -> list[Finding]:
    """Warn of hidden rows that will print, and of styles and number formats that won't."""
    if not sheet.rows or not (sheet.hidden or sheet.struck or sheet.styled or sheet.unformatted):
        return []
    table = _PrintedCells(sheet, known, counts)
    return [*table.check_hidden_rows(), *table.check_styles(), *table.check_number_formats()]


class _PrintedCells:
    """The cells that print: not a title, the header, notes, or an entry with no copies."""

    def __init__(self, sheet: Worksheet, known: Container[str], counts: Container[str]) -> None:
        self._sheet = sheet
        header, *body = sheet.rows[find_header(sheet.rows, known) :]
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

    def _select_reportable(self, places: Iterable[Place]) -> list[Place]:
        return [
            (number, column)
            for number, column in places
            if number in self._rows
            and column in self._columns
            and "cell-format" not in self._read_field(self._rows[number], "accept")
        ]

    def _is_struck(self, row: Row) -> bool:
        """Say whether the row's name, or most of it, is struck out. One other cell is likely an old value."""
        filled = sorted(self._columns.intersection(row.cells))
        struck = [column for column in filled if (row.number, column) in self._sheet.struck]
        return self._column_of.get("name", filled[0]) in struck or 2 * len(struck) > len(filled)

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

    def check_styles(self) -> Iterator[Finding]:
        for number, column in self._select_reportable(self._sheet.styled):
            runs = self._sheet.styled[number, column]
            styles = _find_partial_style(runs)
            message = f"part of this cell is {listed(sorted(styles), 'or')}, but will print like the rest"
            remedy = "Clear the styling, or put that part in a column of its own for the layout to style."
            if styles & {BOLD, ITALIC}:
                markup = quoted(tidy_text(_write_markup(runs)), 400)
                remedy = f"Type it unstyled as {markup}, and print it with markup: true in the layout."
            if STRUCK in styles:
                remedy = f"Delete what is struck out, unless it should print. {remedy}"
            yield warning("cell-format", self._rows[number].at(self._sheet.file, column), message, remedy)

    def check_number_formats(self) -> Iterator[Finding]:
        for number, column in self._select_reportable(self._sheet.unformatted):
            pattern, row = self._sheet.unformatted[number, column], self._rows[number]
            named = f"the number format {quoted(pattern)}" if pattern else "its number format"
            message = f"{named} isn't understood, so this cell will print its bare value"
            remedy = "Choose a simpler format, or format the cell as Text and type what should print."
            yield warning("cell-format", row.at(self._sheet.file, column), message, remedy)


def merge_row_warnings(findings: Iterable[Finding]) -> list[Finding]:
    """Merge warnings that differ only in their row. Call it after a deck's filter has dropped rows."""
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
