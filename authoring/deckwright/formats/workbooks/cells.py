"""Warnings about what a sheet shows, and its cards won't."""

import io
import re
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, warning
from deckwright.core.wording import field_name, listed, quoted
from deckwright.formats.decoding import composed
from deckwright.formats.rows import NESTED, Row, find_header, too_many_cells, unguarded

# --- Text that is styled within a cell.

BOLD, ITALIC, STRUCK = "bold", "italic", "struck out"
UNDERLINED, SHIFTED, COLOURED = "underlined", "raised or lowered", "coloured"
Style = frozenset[str]
PLAIN: Style = frozenset()
_RGB = re.compile("([0-9A-Fa-f]{2})" * 3 + r"\Z")


class Run(NamedTuple):
    text: str
    style: Style


def is_colourful(rgb: str) -> bool:
    """Pasted text comes in all manner of blacks and greys, which nobody chose."""
    levels = [int(level, 16) for level in found.groups()] if (found := _RGB.search(rgb)) else [0]
    return max(levels) - min(levels) > 48


def throughout(runs: Iterable[Run]) -> Style:
    """What all of the text is."""
    styles = [run.style for run in runs if run.text.strip()]
    return frozenset.intersection(*styles) if styles else PLAIN


def in_part(runs: list[Run]) -> Style:
    """What some of the text is, and the rest isn't."""
    return PLAIN.union(*(run.style for run in runs if run.text.strip())) - throughout(runs)


def as_markup(runs: list[Run]) -> str:
    partial, texts = in_part(runs), []

    def stars(run: Run) -> str:
        return "**" * (BOLD in run.style & partial) + "*" * (ITALIC in run.style & partial)

    for mark, alike in groupby((run for run in runs if run.text), stars):
        text = "".join(run.text for run in alike)
        words = text.strip()  # stars count only where they touch the text
        texts.append(text.replace(words, mark + words + mark, 1) if words else text)
    return "".join(texts)


# --- The files inside a workbook, unpacked within the limits.

_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ />]")
_SMALLER = "Copy only the deck's cells to a new workbook, or save its sheet as CSV."


def too_many_styles() -> Mistake:
    return Mistake("limit", f"this workbook's styles take over {limits.WORKBOOK_STYLES:,} elements", _SMALLER)


def unpacked(data: bytes) -> dict[str, bytes]:
    """Counting tags is quick, and parsing them isn't."""
    parts, total = {}, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            message = f"this workbook unpacks to over {limits.WORKBOOK_BYTES // 2**20} MB"
            raise Mistake("limit", message, _SMALLER)
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way")  # which can't be stopped at a size
            with archive.open(entry) as part:
                xml = part.read(entry.file_size)  # no further, whatever the packed stream holds
            elements = xml.count(b"<") - xml.count(b"</")
            if (total := total + elements) > limits.WORKBOOK_ELEMENTS:
                message = f"this workbook has over {limits.WORKBOOK_ELEMENTS:,} XML elements"
                raise Mistake("limit", message, _SMALLER)
            if entry.filename == "xl/styles.xml" and elements > limits.WORKBOOK_STYLES:
                raise too_many_styles()
            if elements > limits.VALUES and len(_CELL.findall(xml)) > limits.VALUES:
                raise too_many_cells()
            parts[entry.filename] = xml
    return parts


# --- One sheet of any kind of workbook, as its reader fills it.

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


# --- Warnings about what a sheet shows, and its cards won't.

_MOST_NAMED = 10  # rows


def losses(sheet: Sheet, known: Container[str], counts: Container[str]) -> list[Finding]:
    if not sheet.rows or not (sheet.hidden or sheet.struck or sheet.styled or sheet.unformatted):
        return []
    table = _Table(sheet, known, counts)
    return [*table.hidden_rows(), *table.styled_cells(), *table.unformatted_cells()]


class _Table:
    """The cells that print: not a title, the header, notes, or an entry with no copies."""

    def __init__(self, sheet: Sheet, known: Container[str], counts: Container[str]) -> None:
        self._sheet = sheet
        header, *body = sheet.rows[find_header(sheet.rows, known) :]
        names = {c: field_name(text.lower().removesuffix(NESTED)) for c, text in header.cells.items()}
        self._roles = {"count" if name in counts else name: column for column, name in names.items()}
        self._columns = {column for column, name in names.items() if name == "#" or name[:1] != "#"}
        self._rows = {
            row.number: row
            for row in body
            if row.cells != header.cells
            and not self._columns.isdisjoint(row.cells)
            and not re.fullmatch(r"0+([.,]0*)?", self._field(row, "count"))
        }

    def _field(self, row: Row, name: str) -> str:
        return row.cells.get(self._roles.get(name, -1), "")

    def _reported(self, places: Mapping[Place, object]) -> list[Place]:
        return [
            (number, column)
            for number, column in places
            if number in self._rows
            and column in self._columns
            and "cell-format" not in self._field(self._rows[number], "accept")
        ]

    def _is_struck(self, row: Row) -> bool:
        """By its name, or by most of it. One struck cell elsewhere is more likely an old value."""
        filled = sorted(self._columns.intersection(row.cells))
        struck = [column for column in filled if (row.number, column) in self._sheet.struck]
        return self._roles.get("name", filled[0]) in struck or 2 * len(struck) > len(filled)

    def hidden_rows(self) -> Iterator[Finding]:
        rows = [row for row in self._rows.values() if "hidden-row" not in self._field(row, "accept")]
        for row in rows:
            hidden = row.number in self._sheet.hidden
            if hidden or self._is_struck(row):
                state = "hidden or filtered out" if hidden else "struck out"
                remedy = (
                    "To leave such a row out, give it a count of 0, or delete it. "
                    "To keep it, add accept: [hidden-row] to game.yaml."
                )
                at = row.at(self._sheet.file, min(self._columns))
                yield warning("hidden-row", at, f"this row is {state}, but will still be printed", remedy)

    def styled_cells(self) -> Iterator[Finding]:
        for number, column in self._reported(self._sheet.styled):
            runs = self._sheet.styled[number, column]
            styles = in_part(runs)
            message = f"part of this cell is {listed(sorted(styles), 'or')}, but will print like the rest"
            remedy = "Clear the styling, or put that part in a column of its own for the layout to style."
            if styles & {BOLD, ITALIC}:
                markup = quoted(tidied(as_markup(runs)), 400)
                remedy = f"Type it unstyled as {markup}, and print it with markup: true in the layout."
            remedy = "Delete what is struck out, unless it should print. " * (STRUCK in styles) + remedy
            yield warning("cell-format", self._rows[number].at(self._sheet.file, column), message, remedy)

    def unformatted_cells(self) -> Iterator[Finding]:
        for number, column in self._reported(self._sheet.unformatted):
            pattern, row = self._sheet.unformatted[number, column], self._rows[number]
            named = f"the number format {quoted(pattern)}" if pattern else "its number format"
            message = f"{named} isn't understood, so this cell will print its bare value"
            remedy = "Choose a simpler format, or format the cell as Text and type what should print."
            yield warning("cell-format", row.at(self._sheet.file, column), message, remedy)


def folded(findings: Iterable[Finding]) -> list[Finding]:
    """With one of these warnings standing for all that are like it. Only once a filter has dropped rows."""
    kept, alike = [], dict[str, list[Finding]]()
    for finding in findings:
        if finding.code in ("hidden-row", "cell-format"):
            alike.setdefault(finding.message.removesuffix(f" ({finding.at.cell})"), []).append(finding)
        else:
            kept.append(finding)
    for first, *others in alike.values():
        rows = [row for row in dict.fromkeys(other.line for other in others) if row != first.line]
        more = f"; likewise in row{'s' * (len(rows) > 1)} {listed(rows, most=_MOST_NAMED)}" if rows else ""
        kept.append(replace(first, message=first.message + more))
    return kept
