"""Edit a CSV or TSV text, a cell or a row at a time."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from deckwright.core.cells import parse_number
from deckwright.editing.ranges import list_line_starts
from deckwright.editing.values import UnsafeEdit, format_inline
from deckwright.formats.rows import FORMULA_LIKE, quote_cell, strip_apostrophe

_ITEM_SEPARATOR = re.compile(r"[,;|\n] ?")


class _CellRange(NamedTuple):
    start: int  # without the spaces round it
    end: int
    stop: int  # of the separator or the line's end after it


class TableEditor:
    """A CSV or TSV text. Rows are known by the line on which they start, and columns count from 0."""

    def __init__(self, text: str, separator: str, has_quotes: bool) -> None:
        self.text, self._separator, self._has_quotes = text, separator, has_quotes
        self._line_starts = list_line_starts(text)
        quoted = r'"(?:[^"]++|"")*+"|' if self._has_quotes else ""
        self._cell = re.compile(f" *+({quoted}[^{re.escape(self._separator)}\n]*+) *")

    def read_cells(self, line: int) -> list[str]:
        """Return the texts of a row's cells."""
        cells = (self.text[cell.start : cell.end] for cell in self._find_cells(self._line_starts[line - 1]))
        return [
            text[1:-1].replace('""', '"') if self._has_quotes and text[:1] == '"' else text for text in cells
        ]

    def with_cells(self, rows: Mapping[int, Mapping[int, str]]) -> str:
        """Return the text with new cells, given by line and then by column."""
        text = self.text
        for line in sorted(rows, reverse=True):
            cells = self._find_cells(start := self._line_starts[line - 1])
            text = text[:start] + self._format_row(cells, start, rows[line]) + text[cells[-1].stop :]
        return text

    def with_column(self, header_line: int, heading: str) -> str:
        """Return the text with an empty column added last. Rows that were as wide as the header stay so."""
        width = len(self.read_cells(header_line))
        start = self._line_starts[header_line - 1]
        parts = [self.text[:start]]
        cell = heading
        while start < len(self.text):
            cells = self._find_cells(start)
            stop = cells[-1].stop
            if stop > start:
                parts.append(self._format_row(cells, start, {width: cell} if len(cells) == width else {}))
            parts.append(self.text[stop : stop + 1])
            start = stop + 1
            cell = ""
        return "".join(parts)

    def with_rows(self, after: int, changes: Iterable[Mapping[int, str]]) -> str:
        """Return the text with copies of a row after it, each with some cells changed."""
        cells = self._find_cells(start := self._line_starts[after - 1])
        rows = (self._format_row(cells, start, each) for each in changes)
        return "\n".join([self.text[: cells[-1].stop], *rows]) + self.text[cells[-1].stop :]

    def without_rows(self, lines: Iterable[int]) -> str:
        """Return the text without these rows."""
        text = self.text
        for line in sorted(lines, reverse=True):
            end = self._find_cells(start := self._line_starts[line - 1])[-1].stop
            text = text[:start] + text[end + 1 :] if end < len(text) else text[: start - 1]
        return text

    def _find_cells(self, start: int) -> list[_CellRange]:
        cells = []
        while match := self._cell.match(self.text, start):
            cells.append(_CellRange(match.start(1), match.start(1) + len(match[1].rstrip(" ")), match.end()))
            if not self.text.startswith(self._separator, match.end()):
                break
            start = match.end() + 1
        return cells

    def _format_row(self, cells: list[_CellRange], start: int, changes: Mapping[int, str]) -> str:
        old = [self.text[cell.start : cell.end] for cell in cells]
        all_quoted = self._has_quotes and all(text.startswith('"') for text in old if text) and len(old) > 1
        row = ""
        for column, cell in enumerate(cells):
            if column in changes:
                row += self.text[start : cell.start] + self._escape(changes[column], old[column], all_quoted)
                start = cell.end
        row += self.text[start : cells[-1].stop]
        for column in range(len(cells), max(changes, default=0) + 1):
            row += self._separator + self._escape(changes.get(column, ""), "", all_quoted)
        return row

    def _escape(self, text: str, old: str, all_quoted: bool) -> str:
        """Quote a cell as the `old` one was, and guard it against being taken for a formula."""
        was_quoted = self._has_quotes and old.startswith('"')
        old = old[1:] if was_quoted else old
        # A signed number needs no guard, and a cell that began "+2" may go on so.
        is_signed = text[:1] in ("+", "-") and (parse_number(text) is not None or old.startswith(text[0]))
        if FORMULA_LIKE.match(text) and (not is_signed or strip_apostrophe(text) != text):
            text = f"'{text}"
        if self._has_quotes:
            return quote_cell(text, self._separator, was_quoted or (all_quoted and text != ""))
        if self._separator in text or "\n" in text:
            why = "this file has no quotes round its cells, so one can't hold a tab or a line break"
            raise UnsafeEdit(why)
        return text


def format_cell(value: Any, old: Any, is_nested: bool) -> str:
    """Return what a cell must hold to be read as this value. A nested one holds YAML."""
    if is_nested:
        return format_inline(value, is_json=False, in_flow=False) if value else ""
    if not isinstance(value, list | dict):
        return str(value or "").strip()
    if isinstance(value, dict) or any(not isinstance(v, str) or _ITEM_SEPARATOR.search(v) for v in value):
        raise UnsafeEdit('an item of a list in a cell can\'t hold "," ";" "|" or fields of its own')
    separator = _ITEM_SEPARATOR.search(old or "")
    return (separator[0] if separator else ", ").join(filter(None, map(str.strip, value)))
