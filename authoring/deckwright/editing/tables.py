"""A CSV or TSV file, edited a cell or a row at a time."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from deckwright.core.fields import number_in
from deckwright.editing.spans import line_starts
from deckwright.editing.values import Unsafe, spelt
from deckwright.formats.delimited import Dialect
from deckwright.formats.rows import GUARDED, in_a_cell, unguarded

_BETWEEN_ITEMS = re.compile(r"[,;|\n] ?")


class _Cell(NamedTuple):
    start: int  # without the spaces round it
    end: int
    stop: int  # of the separator or the line's end after it


class Table:
    """Rows are known by the line on which they start, and columns count from 0."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text, self._separator, self._quotes = text, *dialect
        self._lines = line_starts(text)
        quoted = r'"(?:[^"]++|"")*+"|' * self._quotes
        self._cell = re.compile(f" *+({quoted}[^{re.escape(self._separator)}\n]*+) *")

    def width(self, line: int) -> int:
        return len(self._cells(self._lines[line - 1]))

    def with_cells(self, rows: Mapping[int, Mapping[int, str]]) -> str:
        text = self.text
        for line in sorted(rows, reverse=True):
            cells = self._cells(start := self._lines[line - 1])
            text = text[:start] + self._row(cells, start, rows[line]) + text[cells[-1].stop :]
        return text

    def with_column(self, header: int, heading: str) -> str:
        """An empty one, last. Rows that were as wide as the header stay so."""
        parts, start, width = [], self._lines[header - 1], self.width(header)
        parts.append(self.text[:start])
        while start < len(self.text):
            cells = self._cells(start)
            added = {width: heading * (len(parts) == 1)} if len(cells) == width else {}
            empty = cells[-1].stop == start
            parts += ["" if empty else self._row(cells, start, added), self.text[cells[-1].stop :][:1]]
            start = cells[-1].stop + 1
        return "".join(parts)

    def with_rows(self, after: int, changes: Iterable[Mapping[int, str]]) -> str:
        """Copies of that row, each with some other cells."""
        cells = self._cells(start := self._lines[after - 1])
        end = cells[-1].stop
        return (
            "\n".join([self.text[:end], *(self._row(cells, start, each) for each in changes)])
            + self.text[end:]
        )

    def without(self, lines: Iterable[int]) -> str:
        text = self.text
        for line in sorted(lines, reverse=True):
            end = self._cells(start := self._lines[line - 1])[-1].stop
            text = text[:start] + text[end + 1 :] if end < len(text) else text[: start - 1]
        return text

    def _cells(self, start: int) -> list[_Cell]:
        cells = []
        while match := self._cell.match(self.text, start):
            cells.append(_Cell(match.start(1), match.start(1) + len(match[1].rstrip(" ")), match.end()))
            if not self.text.startswith(self._separator, match.end()):
                break
            start = match.end() + 1
        return cells

    def _row(self, cells: list[_Cell], start: int, changes: Mapping[int, str]) -> str:
        typed = [self.text[cell.start : cell.end] for cell in cells]
        all_quoted = self._quotes and all(text.startswith('"') for text in typed if text) and len(typed) > 1
        row = ""
        for number, cell in enumerate(cells):
            if number in changes:
                row += self.text[start : cell.start] + self._spelt(changes[number], typed[number], all_quoted)
                start = cell.end
        row += self.text[start : cells[-1].stop]
        for number in range(len(cells), max(changes, default=0) + 1):
            row += self._separator + self._spelt(changes.get(number, ""), "", all_quoted)
        return row

    def _spelt(self, text: str, old: str, all_quoted: bool) -> str:
        quoted = self._quotes and old.startswith('"')
        # A spreadsheet would take it for a formula. A cell that began "+2" may go on so.
        signed = text[:1] in ("+", "-") and (number_in(text) is not None or old[quoted:].startswith(text[0]))
        if GUARDED.match(text) and (not signed or unguarded(text) != text):
            text = f"'{text}"
        if not self._quotes:
            if self._separator in text or "\n" in text:
                raise Unsafe(
                    "this file has no quotes round its cells, so one can't hold a tab or a line break"
                )
            return text
        return in_a_cell(text, self._separator, quoted or (all_quoted and text != ""))


def cell_text(value: Any, old: Any, nested: bool) -> str:
    """What a cell must hold to be read as this value. A `nested` one holds YAML."""
    if nested:
        return spelt(value, False, False) if value else ""
    if not isinstance(value, list | dict):
        return str(value or "").strip()
    if isinstance(value, dict) or any(
        not isinstance(item, str) or _BETWEEN_ITEMS.search(item) for item in value
    ):
        raise Unsafe('an item of a list in a cell can\'t hold "," ";" "|" or fields of its own')
    between = _BETWEEN_ITEMS.search(old or "")
    return (between[0] if between else ", ").join(filter(None, map(str.strip, value)))
