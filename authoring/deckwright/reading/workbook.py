"""An .xlsx workbook to rows of text, each cell as the spreadsheet shows it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterator
from pathlib import PurePosixPath
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.wording import listed, quoted
from deckwright.reading.decoding import composed
from deckwright.reading.rows import (
    Row,
    find_header,
    known_headings,
    spreadsheet_error,
    too_many_cells,
    unguarded,
)

_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ />]")
_UNIT = r'(?:"[^"]*"|\[\$[^\]]*\]|\\.|[$€£ ])*'
_DIGITS = re.compile(rf"({_UNIT})(?:#,##)?(0+)(?:\.(0+))?(%?)({_UNIT})")
_UNIT_MARKUP = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\\(.)')
_ESCAPE = re.compile("_x(000[9AD]|005F)_", re.IGNORECASE)
_AS_TEXT = "Format the column as Text, and type it again."


def read_workbook(
    data: bytes, file: str, known: Container[str], findings: list[Finding], sheet: str = ""
) -> list[Row]:
    """`known` are the headings by which the deck's sheet is told from a sheet of notes."""
    if not data:
        return []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which don't change the values
            reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            with reader.archive:
                _require_modest(reader.archive)
                return _deck_rows(reader, file, known, findings, sheet)
    except Mistake:
        raise
    except Exception as failure:  # the library raises whatever the damage leads to
        message = f"this is not a workbook that can be read: {quoted(failure, 80)}"
        raise Mistake("bad-table", message, "Save it again as .xlsx, without a password.") from None


def _require_modest(archive: zipfile.ZipFile) -> None:
    """Counting tags is quick, and parsing them isn't."""
    remedy = "Copy only the deck's cells to a new workbook, or save its sheet as CSV."
    if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise Mistake("limit", f"this workbook unpacks to over {limits.WORKBOOK_BYTES // 2**20} MB", remedy)
    total = 0
    for entry in archive.infolist():
        with archive.open(entry) as part:
            xml = part.read(entry.file_size)  # no further, whatever the packed stream holds
        elements = xml.count(b"<") - xml.count(b"</")
        total += elements
        if total > limits.WORKBOOK_ELEMENTS or (
            entry.filename == "xl/styles.xml" and elements > limits.WORKBOOK_STYLES
        ):
            raise Mistake("limit", "this workbook has too many cells or styles", remedy)
        if elements > limits.VALUES and len(_CELL.findall(xml)) > limits.VALUES:
            raise too_many_cells()


def _deck_rows(
    reader: Any, file: str, known: Container[str], findings: list[Finding], sheet: str
) -> list[Row]:
    # The steps of load_workbook, without the sheets: it would pad them with every blank cell, and tell a
    # blank from a formula with no value only by a second reading.
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    parts = {
        link.target: sheet.name
        for sheet, link in reader.parser.find_sheets()
        if sheet.state == "visible" and link.Type.endswith("/worksheet")
    }
    if len(parts) > limits.WORKBOOK_SHEETS:
        raise Mistake(
            "limit", f"this workbook has over {limits.WORKBOOK_SHEETS} sheets", "Keep only the deck's."
        )
    deck = (sheet or PurePosixPath(file).stem).casefold()
    named = {part: title for part, title in parts.items() if title.strip().casefold() == deck}
    sheets = [_Sheet(reader, part, title, file) for part, title in (named or parts).items()]
    filled = [sheet for sheet in sheets if sheet.rows]
    tables = [sheet for sheet in filled if not _is_notes(sheet.rows, known)] or filled
    if len(tables) > 1:
        titles = listed(quoted(sheet.title) for sheet in tables)
        message = f"this workbook has several sheets ({titles}), and none is called {quoted(deck)}"
        raise Mistake("bad-table", message, f"Rename the deck's sheet to {deck}.")
    findings += tables[0].faults if tables else []
    return tables[0].rows if tables else []


def _is_notes(rows: list[Row], known: Container[str]) -> bool:
    return all(len(row.cells) == 1 for row in rows) and not known_headings(
        rows[find_header(rows, known)], known
    )


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.find(FORMULA_TAG) is not None}


class _Sheet:
    def __init__(self, reader: Any, part: str, title: str, file: str) -> None:
        self.title, self.file, self.book = title, file, reader.wb
        self.faults: list[Finding] = []
        with reader.archive.open(part) as source:
            parser: Any = _Parser(
                source,
                reader.shared_strings,
                data_only=True,
                epoch=self.book.epoch,
                date_formats=self.book._date_formats,
                timedelta_formats=self.book._timedelta_formats,
            )
            self.rows = list(self._rows(parser))
        self._fill_merged(parser.merged_cells.mergeCell if parser.merged_cells else [])

    def _rows(self, parser: Any) -> Iterator[Row]:
        letters = 0
        for number, cells in parser.parse():
            row = Row(number, number, {})
            for cell in cells:
                try:
                    text = _shown(cell, self._pattern(cell))
                except Mistake as mistake:
                    text = ""
                    if len(self.faults) <= limits.FINDINGS_PER_FILE:
                        self.faults.append(mistake.at(row.at(self.file, cell["column"] - 1)))
                if text:
                    row.cells[cell["column"] - 1] = text
                if (letters := letters + len(text)) > limits.FILE_BYTES:  # many cells can share one text
                    message = f"this sheet holds over {limits.FILE_BYTES // 2**20} MB of text"
                    raise Mistake("limit", message, "Split the deck.")
            if row.cells:
                yield row

    def _pattern(self, cell: dict[str, Any]) -> str:
        if cell["value"] is None or cell["data_type"] == "s":
            return ""
        number = self.book._cell_styles[cell["style_id"] or 0].numFmtId
        if number < BUILTIN_FORMATS_MAX_SIZE:
            return BUILTIN_FORMATS.get(number, "")
        return str(self.book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])

    def _fill_merged(self, merges: list[Any]) -> None:
        """A cell merged down several rows belongs to each of them."""
        by_number, steps = {row.number: row for row in self.rows}, 0
        for merge in merges:
            column, top = merge.min_col - 1, by_number.get(merge.min_row)
            below = range(merge.min_row + 1, min(merge.max_row, self.rows[-1].number) + 1) if top else ()
            if (steps := steps + len(below)) > limits.VALUES:
                raise too_many_cells()
            for number in below:
                if top and column in top.cells and number in by_number:
                    by_number[number].cells[column] = top.cells[column]


def _shown(cell: dict[str, Any], pattern: str) -> str:
    value = cell["value"]
    if value is None:
        if cell["formula"] and cell["data_type"] not in ("str", "s"):
            remedy = "Open the workbook in a spreadsheet program and save it, or type the value."
            raise Mistake("bad-table", "this formula has no saved value", remedy)
        return ""
    if cell["data_type"] == "e":
        raise spreadsheet_error(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, pattern)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        if isinstance(value, datetime.date) and pattern.lower().replace("\\", "") == "yyyy-mm-dd":
            return value.isoformat()[:10]
        raise Mistake(
            "bad-table", f"the spreadsheet has turned this cell into a date or time ({value})", _AS_TEXT
        )
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
    # A CSV file that is saved as a workbook keeps its apostrophes.
    return unguarded(composed(text.replace("\r\n", "\n").replace("\r", "\n").strip()))


def _number(value: float, pattern: str) -> str:
    """Keeps the zeros, the percent sign and the unit that the cell's format shows."""
    if digits := _DIGITS.fullmatch(pattern.partition(";")[0][:100]):
        before, whole, decimals, share, after = digits.groups("")
        before, after = (_UNIT_MARKUP.sub(r"\1\2\3", unit) for unit in (before, after))
        scaled = value * 100 if share else value
        width = len(whole) + (len(decimals) + 1 if decimals else 0)
        return f"{before}{scaled:0{width}.{len(decimals)}f}{share}{after}".strip()
    return f"{value:.15g}"
