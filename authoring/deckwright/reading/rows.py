"""A table's rows, and which of them is its header."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.located import Location
from deckwright.core.wording import field_name, quoted

NESTED = " (yaml)"  # after a heading: the column's cells hold lists or mappings, written as YAML
_TITLE_ROWS = 20  # the header is among the first this many rows that aren't empty
ERROR_VALUE = re.compile(r"(?:#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|ERROR!)|Err:5\d\d)\Z")
# A spreadsheet would take such text for a formula or its error; an apostrophe before it keeps it text.
GUARDED = re.compile(f"'*(?:[=+@-]|{ERROR_VALUE.pattern})")


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    line: int  # in the file, where a cell may hold line breaks
    cells: dict[int, str]  # those that aren't blank, by column from 0

    def at(self, file: str, column: int) -> Location:
        return Location(file, self.line, column + 1, f"row {self.number}, column {column_name(column)}")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def too_many_cells() -> Mistake:
    remedy = "Delete what lies outside the deck, or split it."
    return Mistake("limit", f"this table has over {limits.VALUES:,} cells", remedy)


def spreadsheet_error(value: str) -> Mistake:
    remedy = "Mend its formula. If it is text, format the column as Text, and type it again."
    return Mistake("bad-table", f"this cell holds the spreadsheet error {quoted(value)}", remedy)


def column_name(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def known_headings(row: Row, known: Container[str]) -> int:
    return sum(field_name(text[:100].lower().removesuffix(NESTED)) in known for text in row.cells.values())


def find_header(rows: Sequence[Row], known: Container[str]) -> int:
    """The header's place among the rows. Above it may stand a title, which is narrower than it is."""
    first = rows[:_TITLE_ROWS]
    widest = 0
    for place, row in enumerate(first):
        wide_enough = len(row.cells) > 1 or all(len(other.cells) == 1 for other in first)
        named = known_headings(row, known)
        if named == len(row.cells) > 1:
            return place
        could_be = named > 1 or (named and wide_enough and (len(row.cells) > widest or widest == 1))
        if could_be and not _inside_a_table(first, place):
            return place
        widest = max(widest, len(row.cells))
    # Headings of the designer's own, or one heading over stray cells. Else take the first row that is as wide
    # as most.
    usual = sorted(len(row.cells) for row in first)[len(first) // 2] if first else 0
    if first and known_headings(first[0], known):
        return 0
    return next((place for place, row in enumerate(first) if len(row.cells) >= usual), 0)


def _inside_a_table(rows: Sequence[Row], place: int) -> bool:
    """Whether rows as wide run straight down to this one, so that it is a card which looks like a header."""
    top = place
    while top and rows[top - 1].number == rows[top].number - 1:
        top -= 1
    return place - top > 1 and len(rows[top].cells) >= len(rows[place].cells)
