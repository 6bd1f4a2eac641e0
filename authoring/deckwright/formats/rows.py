"""A table's rows, and which of them is its header."""

import re
from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise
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
_HIDDEN_FORMULA = re.compile("[,;\t] *[=+@-]")


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    line: int  # in the file, where a cell may hold line breaks
    cells: dict[int, str]  # those that aren't blank, by column from 0

    def at(self, file: str, column: int) -> Location:
        return Location(file, self.line, column + 1, f"row {self.number}, column {column_name(column)}")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def in_a_cell(text: str, separator: str, quoted: bool = False) -> str:
    """In quotes where it must be, and where a program that splits at another sign would find a formula."""
    needs = quoted or any(sign in text for sign in (separator, '"', "\n")) or _HIDDEN_FORMULA.search(text)
    return '"' + text.replace('"', '""') + '"' if needs else text


def too_many_cells() -> Mistake:
    remedy = "Delete what lies outside the deck, or split it."
    return Mistake("limit", f"this table has over {limits.VALUES:,} cells", remedy)


def spreadsheet_error(value: str) -> Mistake:
    remedy = "Mend its formula. If it is text, format the column as Text, and type it again."
    return Mistake("bad-table", f"this cell holds the spreadsheet error {quoted(value)}", remedy)


@cache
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
        if could_be and not _inside_a_table(first, place) and not _under_a_header(first, place, named):
            return place
        widest = max(widest, len(row.cells))
    # Headings of the designer's own, or one heading over stray cells. Else take the first row that is as wide
    # as most.
    usual = sorted(len(row.cells) for row in first)[len(first) // 2] if first else 0
    if first and known_headings(first[0], known):
        return 0
    place = next((place for place, row in enumerate(first) if len(row.cells) >= usual), 0)
    # A header that lacks a heading is narrower than its rows, but unlike them it has no numbers.
    if place and _has_numbers(first[place]) and _may_head(first[place - 1], len(first[place].cells) - 1):
        return place - 1
    return place


def passed_over(rows: Sequence[Row], place: int, known: Container[str]) -> list[Row]:
    """The rows above the header, if they look more like part of a table than like its title."""
    above, header = list(rows[:place]), rows[place]
    width, named = len(header.cells), known_headings(header, known)
    if width == 1:
        return above if len(above) > 2 or any(len(row.cells) > 2 for row in above) else []
    as_wide = [row for row in above if len(row.cells) >= width]
    adjoins = bool(above) and above[-1].number == header.number - 1
    leads = field_name(header.cells[min(header.cells)][:100]) in known  # a card starts with its own name
    # A title block of "Author, Ann" lines is as wide as a table of two columns.
    if (as_wide and (adjoins or not leads) and width > 2) or len(as_wide) > (1 if width > 2 else 3):
        return above
    return above if adjoins and not named and len(above[-1].cells) > max(1, width // 2) else []


def _has_numbers(row: Row) -> bool:
    return any(text.isdecimal() for text in row.cells.values())


def _may_head(row: Row, width: int) -> bool:
    return len(row.cells) >= max(2, width) and not _has_numbers(row)


def _under_a_header(rows: Sequence[Row], place: int, named: int) -> bool:
    """Whether this is a card with cells such as "Back" and "Text", under headings of the designer's own."""
    width = len(rows[place].cells)
    # A title has a gap under it, where a header has a row.
    heads = (row for row, below in pairwise(rows[: place + 1]) if below.number == row.number + 1)
    return 2 * named <= width and _has_numbers(rows[place]) and any(_may_head(row, width) for row in heads)


def _inside_a_table(rows: Sequence[Row], place: int) -> bool:
    """Whether rows as wide run straight down to this one, so that it is a card which looks like a header."""
    top = place
    while top and rows[top - 1].number == rows[top].number - 1:
        top -= 1
    return place - top > 1 and len(rows[top].cells) >= len(rows[place].cells)
