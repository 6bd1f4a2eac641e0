"""An .xlsx workbook to rows of text, each cell as the spreadsheet shows it."""

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.wording import listed, quoted
from deckwright.reading.rows import Row

_DIGITS = re.compile(r'(?:"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|([$€£]))?(#,##)?(0+)(?:\.(0+))?(%?)')
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_ESCAPE = re.compile("_x(000[9AD]|005F)_")
_AS_TEXT = "Format the column as Text, and type it again."


def read_workbook(data: bytes, file: str, findings: list[Finding]) -> list[Row]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
                message = f"this workbook unpacks to over {limits.WORKBOOK_BYTES // 2**20} MB"
                raise Mistake("limit", message, "Keep only the deck's sheet in it, or save that as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which don't change the values
            return _deck_rows(data, file, findings)
    except Mistake:
        raise
    except Exception as failure:  # the library raises whatever the damage leads to
        message = f"this is not a workbook that can be read: {quoted(failure, 80)}"
        raise Mistake("bad-table", message, "Save it again as .xlsx, without a password.") from None


def _deck_rows(data: bytes, file: str, findings: list[Finding]) -> list[Row]:
    # Only a second reading, without saved values, tells a blank cell from a formula that has no value.
    books = [
        load_workbook(io.BytesIO(data), read_only=True, data_only=saved, keep_links=False)
        for saved in (True, False)
    ]
    with closing(books[0]), closing(books[1]):
        sheets = [sheet for sheet in books[0].worksheets if sheet.sheet_state == "visible"]
        deck = PurePosixPath(file).stem.casefold()
        filled = {}
        for sheet in [sheet for sheet in sheets if sheet.title.strip().casefold() == deck] or sheets:
            faults: list[Finding] = []
            if rows := list(_rows(sheet, books[1][sheet.title], file, faults)):
                filled[sheet.title] = (_with_merges(rows, sheet), faults)
            if len(filled) > 1:
                message = (
                    f"this workbook has several sheets ({listed(map(quoted, filled))}), "
                    f"and none is called {quoted(deck)}"
                )
                raise Mistake("bad-table", message, f"Rename the deck's sheet to {deck}.")
    rows, faults = next(iter(filled.values()), ([], []))
    findings += faults[: limits.FINDINGS_PER_FILE]
    return rows


def _rows(saved: Any, typed: Any, file: str, faults: list[Finding]) -> Iterator[Row]:
    work = 0
    for sheet in (saved, typed):
        sheet.reset_dimensions()  # the declared size is often wrong
    for number, (cells, sources) in enumerate(zip(saved.iter_rows(), typed.iter_rows(), strict=True), 1):
        row = Row(number, number, {})
        for column, (cell, source) in enumerate(zip_longest(cells, sources)):
            try:
                text = _shown(cell, source.data_type == "f") if source.value is not None else ""
            except Mistake as mistake:
                faults.append(mistake.at(row.at(file, column)))
                text = ""
            if text:
                row.cells[column] = text
        work += 1 + len(cells) + 10 * len(row.cells)
        if work > 12 * limits.VALUES:
            raise Mistake(
                "limit", f"this sheet has over {limits.VALUES:,} cells", "Delete what lies outside the deck."
            )
        if row.cells:
            yield row


def _with_merges(rows: list[Row], sheet: Any) -> list[Row]:
    """A cell merged down several rows belongs to each of them."""
    by_number, steps = {row.number: row for row in rows}, limits.VALUES
    with sheet._get_source() as source:
        merges = _MERGED_DOWN.findall(source.read())
    for letters, first, last in merges:
        column, top = column_index_from_string(letters.decode()) - 1, by_number.get(int(first))
        below = range(int(first) + 1, int(last) + 1)[: max(0, steps)]
        steps -= len(below)
        for number in below if top and column in top.cells else ():
            if top and number in by_number:
                by_number[number].cells[column] = top.cells[column]
    return rows


def _shown(cell: Any, formula: bool) -> str:
    value = cell.value
    if value is None:
        if formula and cell.data_type not in ("str", "s"):
            remedy = "Open the workbook in a spreadsheet program and save it, or type the value."
            raise Mistake("bad-table", "this formula has no saved value", remedy)
        return ""
    if cell.data_type == "e":
        raise Mistake(
            "bad-table",
            f"this cell holds the spreadsheet error {quoted(value)}",
            f"Mend its formula. Or: {_AS_TEXT}",
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "General")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        if isinstance(value, datetime.date) and cell.number_format.lower().replace("\\", "") == "yyyy-mm-dd":
            return value.isoformat()[:10]
        raise Mistake(
            "bad-table", f"the spreadsheet has turned this cell into a date or time ({value})", _AS_TEXT
        )
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n").strip())


def _number(value: float, pattern: str) -> str:
    """Keeps the zeros, the percent sign and the currency that the cell's format shows."""
    if digits := _DIGITS.fullmatch(pattern):
        *signs, _, whole, decimals, share = digits.groups("")
        scaled = value * 100 if share else value
        width = len(whole) + (len(decimals) + 1 if decimals else 0)
        return f"{''.join(signs)}{scaled:0{width}.{len(decimals)}f}{share}"
    return f"{value:.15g}"
