"""CSV and TSV text to rows, with whichever separator it turns out to have."""

import csv
import io
import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import ContentError, refusal
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location
from deckwright.core.wording import counted
from deckwright.formats.rows import (
    ERROR_VALUE,
    Row,
    find_header,
    known_headings,
    spreadsheet_error,
    too_many_cells,
    unguarded,
)

_SAMPLE = 200  # rows read to choose the separator
_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECLARED = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*\n')  # Excel's own hint
_TEXT_FORMULA = re.compile('="([^"]+)"')  # how some programs keep the zeros of 007


class Dialect(NamedTuple):
    separator: str
    quotes: bool  # whether they go round cells; if not, a quote is just a quote


def dialect_of(text: str, file: str, known: Container[str]) -> Dialect:
    """Of a table that can be read."""
    separator = _separator(text, file, known)
    try:
        return Dialect(
            separator, separator != "\t" or bool(_parsed(text, file, "\t", None, csv.QUOTE_MINIMAL))
        )
    except ContentError:
        return Dialect(separator, False)


def read_delimited(text: str, file: str, known: Container[str], findings: list[Finding]) -> list[Row]:
    (rows, separator), faults = _separated(text, file, known), list[Finding]()
    findings += islice(_swallowed(rows, file, separator), limits.FINDINGS_PER_FILE)
    for row in rows:
        for column, cell in row.cells.items():
            if ERROR_VALUE.match(cell) and len(faults) <= limits.FINDINGS_PER_FILE:
                faults.append(spreadsheet_error(cell).at(row.at(file, column)))
            elif cell[0] in "'=":
                row.cells[column] = _as_meant(cell)
    findings += faults
    return rows


def _swallowed(rows: list[Row], file: str, separator: str) -> Iterator[Finding]:
    """A quote that opens in one row and closes in a later one makes one cell of all that lies between."""
    between = re.compile(f"{re.escape(separator)}(?! )")  # in a sentence, a space follows
    last = max((max(row.cells) for row in rows[:_SAMPLE]), default=0)
    for row in rows if last else ():
        for column, cell in row.cells.items():
            if "\n" not in cell or cell[0] in "[{":
                continue
            first, *middle, end = (len(between.findall(line)) for line in cell.split("\n") if line)
            if (first, end) == (last - column, column) and set(middle) <= {last}:
                message = f"the quotes of this cell take in {counted(len(middle) + 1, 'more row')}"
                remedy = (
                    'If those are entries, close the quote. Inside quotes, write a quote twice: "5"" nail".'
                )
                yield warning("skipped-row", row.at(file, column), message, remedy)


def _separated(text: str, file: str, known: Container[str]) -> tuple[list[Row], str]:
    if not text.strip(",;\t\n "):
        return [], ","
    separator = _separator(text, file, known)
    return _rows(_DECLARED.sub("\n", text), file, separator, None), separator


def _separator(text: str, file: str, known: Container[str]) -> str:
    if declared := _DECLARED.match(text):
        return declared[1]
    order = "\t,;|" if file.lower().endswith(".tsv") else ",;\t|"
    scores = {separator: _score(text, file, separator, known) for separator in order}
    best, runner_up = sorted(order, key=scores.__getitem__, reverse=True)[:2]
    if scores[best] == scores[runner_up] and scores[best][2] > 1:
        message = (
            f"this table reads equally well with {_NAMES[best]} and with "
            f"{_NAMES[runner_up]} between its cells"
        )
        raise refusal(
            "bad-table", Location(file), message, f"Say which in a first line of its own: sep={best}"
        )
    return best


def _score(text: str, file: str, separator: str, known: Container[str]) -> tuple[int, int, int, int]:
    """Headings that the schema knows, lines that it splits, all headings, and few rows past them."""
    rows = _rows(text, file, separator, _SAMPLE)
    if not rows:
        return 0, 0, 0, 0
    start = find_header(rows, known)
    header = rows[start]
    strays = sum(not row.cells.keys() <= header.cells.keys() for row in rows[start:])
    lines = re.sub('"[^"]*"', "", text[: 1000 * _SAMPLE]).split("\n")[:_SAMPLE]
    split = sum(separator in line for line in lines) if len(header.cells) > 1 else 0
    return known_headings(header, known), split, len(header.cells), -strays


def _rows(text: str, file: str, separator: str, sample: int | None) -> list[Row]:
    """A sample is read leniently, since its separator may be the wrong one."""
    csv.field_size_limit(limits.FILE_BYTES)
    try:
        return _parsed(text, file, separator, sample, csv.QUOTE_MINIMAL)
    except ContentError as failure:
        if failure.findings[0].code == "limit":
            raise
        if separator == "\t":  # often written with no quoting at all, and a quote is then just a quote
            return _parsed(text, file, separator, sample, csv.QUOTE_NONE)
    # Spaces after a closing quote are harmless, but the strict reader refuses them.
    tidy = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    return _parsed(tidy, file, separator, sample, csv.QUOTE_MINIMAL)


def _parsed(text: str, file: str, separator: str, sample: int | None, quoting: Any) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=not sample, quoting=quoting
    )
    rows, line, values = list[Row](), 1, 0
    try:
        for number, cells in enumerate(reader, 1):
            if (values := values + 1 + len(cells) - cells.count("")) > 2 * limits.VALUES:
                raise ContentError([too_many_cells().at(Location(file, line))])
            if filled := {column: cell.strip() for column, cell in enumerate(cells) if cell.strip()}:
                rows.append(Row(number, line, filled))
            line = reader.line_num + 1
            if len(rows) == sample:
                break
    except csv.Error:
        remedy = 'Close it. Inside quotes, write a quote twice: "She said ""go""".'
        raise refusal(
            "bad-table", Location(file, line), "a quote in this row isn't closed properly", remedy
        ) from None
    return rows


def _as_meant(cell: str) -> str:
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    return unguarded(cell)
