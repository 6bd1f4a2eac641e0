"""Read CSV and TSV text as rows, with whichever separator it turns out to have."""

import csv
import io
import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import Any

from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding, doubt
from deckwright.core.located import Location
from deckwright.core.wording import counted
from deckwright.formats.rows import (
    ERROR_VALUE,
    Row,
    cell_limit_error,
    count_known_headings,
    find_header,
    spreadsheet_error,
    strip_apostrophe,
)

_SAMPLE = 200  # rows read to choose the separator
_SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*\n')  # Excel's own hint
_TEXT_FORMULA = re.compile('="([^"]+)"')  # how some programs keep the zeros of 007


def detect_dialect(text: str, file: str, known: Container[str]) -> tuple[str, bool]:
    """Return a readable table's separator, and whether quotes go round its cells or are just quotes."""
    separator = _choose_separator(text, file, known)
    try:
        return separator, separator != "\t" or bool(_parse(text, file, "\t", None))
    except ContentError:
        return separator, False


def read_delimited(text: str, file: str, known: Container[str], findings: list[Finding]) -> list[Row]:
    """Return the rows that aren't empty. The `known` headings help to tell which separator is in use."""
    if not text.strip(",;\t\n "):
        return []
    separator = _choose_separator(text, file, known)
    rows = _read_rows(_SEPARATOR_LINE.sub("\n", text), file, separator, None)
    findings += islice(_find_swallowed_rows(rows, file, separator), limits.FINDINGS_PER_FILE)
    before = len(findings)
    for row in rows:
        for column, cell in row.cells.items():
            if ERROR_VALUE.match(cell) and len(findings) - before <= limits.FINDINGS_PER_FILE:
                findings.append(spreadsheet_error(cell).to_finding(row.at(file, column)))
            elif cell[0] in "'=":
                formula = _TEXT_FORMULA.fullmatch(cell)
                row.cells[column] = formula[1] if formula else strip_apostrophe(cell)
    return rows


def _find_swallowed_rows(rows: list[Row], file: str, separator: str) -> Iterator[Finding]:
    """Report each quote that opens in one row and closes in a later one, making one cell of them all."""
    between = re.compile(f"{re.escape(separator)}(?! |(?<=[0-9],)[0-9]{{3}}\\b)")  # not "a, b" or 1,000
    last = max((max(row.cells) for row in rows[:_SAMPLE]), default=0)
    remedy = 'If those are entries, close the quote. Inside quotes, write a quote twice: "5"" nail". '
    remedy += "If they are lines of this cell, put a space after each separator in them."
    for row in rows if last else ():
        for column, cell in row.cells.items():
            if "\n" not in cell or cell[0] in "[{":
                continue
            first, *middle, end = (len(between.findall(line)) for line in cell.split("\n") if line)
            if (first, end) == (last - column, column) and set(middle) <= {last}:
                message = f"the quotes of this cell take in {counted(len(middle) + 1, 'more row')}"
                yield doubt("skipped-row", row.at(file, column), message, remedy)


def _choose_separator(text: str, file: str, known: Container[str]) -> str:
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    order = "\t,;|" if file.lower().endswith(".tsv") else ",;\t|"
    scores = {separator: _score_separator(text, file, separator, known) for separator in order}
    best, runner_up = sorted(order, key=scores.__getitem__, reverse=True)[:2]
    if scores[best] == scores[runner_up] and scores[best][2] > 1:
        rivals = f"with {_SEPARATOR_NAMES[best]} and with {_SEPARATOR_NAMES[runner_up]}"
        message = f"this table reads equally well {rivals} between its cells"
        remedy = f"Say which in a first line of its own: sep={best}"
        raise content_error("bad-table", Location(file), message, remedy)
    return best


def _score_separator(text: str, file: str, separator: str, known: Container[str]) -> tuple[int, ...]:
    """Rank by known headings, then lines that are split, all headings, and few rows that outrun them."""
    rows = _read_rows(text, file, separator, _SAMPLE)
    if not rows:
        return 0, 0, 0, 0
    start = find_header(rows, known)
    header = rows[start]
    overlong = sum(not row.cells.keys() <= header.cells.keys() for row in rows[start:])
    lines = re.sub('"[^"]*"', "", text[: 1000 * _SAMPLE]).split("\n")[:_SAMPLE]
    split = sum(separator in line for line in lines) if len(header.cells) > 1 else 0
    return count_known_headings(header, known), split, len(header.cells), -overlong


def _read_rows(text: str, file: str, separator: str, sample: int | None) -> list[Row]:
    """Read all the rows, or a `sample` of them. That is read leniently, as its separator may be wrong."""
    csv.field_size_limit(limits.FILE_BYTES)
    try:
        return _parse(text, file, separator, sample)
    except ContentError as failure:
        if failure.findings[0].code == "limit":
            raise
        if separator == "\t":  # often written with no quoting at all, and a quote is then just a quote
            return _parse(text, file, separator, sample, csv.QUOTE_NONE)
    # Spaces after a closing quote are harmless, but the strict reader refuses them.
    tidy = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    return _parse(tidy, file, separator, sample)


def _parse(
    text: str, file: str, separator: str, sample: int | None, quoting: Any = csv.QUOTE_MINIMAL
) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=not sample, quoting=quoting
    )
    rows: list[Row] = []
    line = 1
    budget = Budget(2 * limits.VALUES)
    try:
        for number, cells in enumerate(reader, 1):
            budget.spend(1 + len(cells) - cells.count(""))
            if filled := {column: cell.strip() for column, cell in enumerate(cells) if cell.strip()}:
                rows.append(Row(number, line, filled))
            line = reader.line_num + 1
            if len(rows) == sample:
                break
    except OutOfBudget:
        raise ContentError([cell_limit_error().to_finding(Location(file, line))]) from None
    except csv.Error:
        message = "a quote in this row isn't closed properly"
        remedy = 'Close it. Inside quotes, write a quote twice: "She said ""go""".'
        raise content_error("bad-table", Location(file, line), message, remedy) from None
    return rows
