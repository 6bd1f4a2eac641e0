"""Entries that are the rows of a CSV or TSV file."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from deckwright.core.wording import quoted
from deckwright.loading.deck_files import wanted_of
from deckwright.loading.editing.entries import EntryFile, Values
from deckwright.reading.delimited import dialect_of
from deckwright.reading.editing.tables import Table, cell_text
from deckwright.reading.editing.values import Unsafe, same


class Rows(EntryFile):
    @cached_property
    def _table(self) -> Table:
        text = self.file.text
        return Table(text, dialect_of(text, self.file.name, wanted_of(self._sharing).known))

    def _obstacle(self, number: int, heading: str) -> str:
        lacking = heading and heading not in self.listing.headings and "headings" in self.source.keys
        return f"the headings in game.yaml have no {quoted(heading)}" if lacking else ""

    def _cells(self, number: int, values: Values) -> tuple[dict[int, str], dict[str, Any]]:
        """Each one's text by its column, and what will be read under its heading."""
        entry, cells, read = self.entries[number], {}, {}
        for heading, value in values.items():
            nested = heading not in self.listing.cells
            if not same(value, self.values(number)[heading]):
                text = cells[entry.where(heading).column - 1] = cell_text(value, entry[heading], nested)
                read[heading] = value if nested else text
        return cells, read

    def _with_columns(self, headings: Iterable[str]) -> Self:
        file = self
        for heading in headings:
            if heading not in file.listing.headings:
                wider = file._reopened(
                    file._holding(file._table.with_column(self.entries.at.line, heading), file.entries)
                )
                if heading not in wider.listing.headings:
                    raise Unsafe(f"a column {quoted(heading)} wouldn't be read")
                file = wider
        return file

    def _with_values(self, changes: Mapping[int, Values]) -> str:
        file = self._with_columns(key for values in changes.values() for key in values if values[key])
        known = {
            n: {k: v for k, v in values.items() if k in file.listing.headings}
            for n, values in changes.items()
        }
        cells = {number: file._cells(number, values) for number, values in known.items()}
        text = file._table.with_cells({file.entries.where(n).line: texts for n, (texts, _) in cells.items()})
        expected = file._but({number: read for number, (_, read) in cells.items()})
        if not all(any(expected[number].values()) for number in changes):
            raise Unsafe("a row with nothing in it is no entry; delete it instead")
        return self._holding(text, expected)

    def _with_copy(self, after: int, values: Values) -> str:
        return self._with_new(after, [values], copy=True)

    def _with_new(self, after: int, entries: Sequence[Values], copy: bool = False) -> str:
        file = self._with_columns(key for values in entries for key in values if values[key])
        like, line = file.entries[after], file.entries.where(after).line
        own = {like.where(key).column - 1 for key in like}
        # Only a copy has the notes too, in columns that aren't read.
        blanks = {column: "" for column in range(file._table.width(line)) if not (copy or column in own)}
        rows = [
            file._cells(after, {key: values.get(key) for key in like if key in values or not copy})
            for values in entries
        ]
        text = file._table.with_rows(line, (cells | blanks for cells, _ in rows))
        return self._holding(text, file._plus(after, ({**like, **read} for _, read in rows)))

    def _without(self, numbers: set[int]) -> str:
        lines = (self.entries.where(number).line for number in numbers)
        return self._holding(self._table.without(lines), self._less(numbers))
