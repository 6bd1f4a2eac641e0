"""What CSV files and workbooks share: rows, which of them is the header, and how cells are quoted."""

import re
from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.located import Location
from deckwright.core.wording import normalise_field, quoted

NESTED_SUFFIX = " (yaml)"  # after a heading: the column's cells hold lists or mappings, written as YAML
_TITLE_ROWS = 20  # the header is among the first this many rows that aren't empty
ERROR_VALUE = re.compile(r"(?:#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|ERROR!)|Err:5\d\d)\Z")
# A spreadsheet would take such text for a formula or its error; an apostrophe before it keeps it text.
FORMULA_LIKE = re.compile(f"'*(?:[=+@-]|{ERROR_VALUE.pattern})")
_HIDDEN_FORMULA = re.compile("[,;\t] *[=+@-]")


class Row(NamedTuple):
    """A row of a table that has something in it."""

    number: int  # as a spreadsheet counts
    line: int  # in the file, where a cell may hold line breaks
    cells: dict[int, str]  # those that aren't blank, by column from 0

    def at(self, file: str, column: int) -> Location:
        """Return the place of one of the row's cells."""
        return Location(file, self.line, column + 1, f"row {self.number}, column {_name_column(column)}")


def strip_apostrophe(cell: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from taking the text for a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA_LIKE.match(cell) else cell


def quote_cell(text: str, separator: str, quoted: bool = False) -> str:
    """Quote text for a CSV cell if it needs that, or if splitting at another sign would find a formula."""
    if quoted or any(sign in text for sign in (separator, '"', "\n")) or _HIDDEN_FORMULA.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def cell_limit_error() -> Mistake:
    """Return the error for a table that has too many cells."""
    remedy = "Delete what lies outside the deck, or split it."
    return Mistake("limit", f"this table has over {limits.VALUES:,} cells", remedy)


def spreadsheet_error(value: str) -> Mistake:
    """Return the error for a cell that holds a value such as #DIV/0!."""
    remedy = "Mend its formula. If it is text, format the column as Text, and type it again."
    return Mistake("bad-table", f"this cell holds the spreadsheet error {quoted(value)}", remedy)


@cache
def _name_column(column: int) -> str:
    """Return a column's letters: 0 is A, and 26 is AA."""
    before, letter = divmod(column, 26)
    return (_name_column(before - 1) if before else "") + chr(ord("A") + letter)


def heading_to_field(heading: str) -> str:
    """Return the name by which a heading compares: "Hit Points (yaml)" is `hit_points`."""
    return normalise_field(heading.lower().removesuffix(NESTED_SUFFIX))


def count_known_headings(row: Row, known: Container[str]) -> int:
    """Count the row's cells that name one of the `known` fields."""
    return sum(heading_to_field(text[:100]) in known for text in row.cells.values())


def find_header(rows: Sequence[Row], known: Container[str]) -> int:
    """Return the header's index among the rows. Above it may stand a title, which is narrower."""
    top = rows[:_TITLE_ROWS]
    widest = 0
    for index, row in enumerate(top):
        wide_enough = len(row.cells) > 1 or all(len(other.cells) == 1 for other in top)
        matches = count_known_headings(row, known)
        if matches == len(row.cells) > 1:
            return index
        could_be = matches > 1 or (matches and wide_enough and (len(row.cells) > widest or widest == 1))
        if could_be and not _is_inside_table(top, index) and not _is_under_header(top, index, matches):
            return index
        widest = max(widest, len(row.cells))
    if not top or count_known_headings(top[0], known):  # one heading over stray cells
        return 0
    # The headings are the designer's own, so take the first row that is as wide as most.
    usual = sorted(len(row.cells) for row in top)[len(top) // 2]
    index = next((index for index, row in enumerate(top) if len(row.cells) >= usual), 0)
    # A header that lacks a heading is narrower than its rows, but unlike them it has no numbers.
    row = top[index]
    if index and _has_numbers(row) and _could_be_header(top[index - 1], len(row.cells) - 1):
        return index - 1
    return index


def find_skipped_rows(rows: Sequence[Row], index: int, known: Container[str]) -> list[Row]:
    """Return the rows above the header at `index`, if they look more like a table than like its title."""
    *above, header = rows[: index + 1]
    width, matches = len(header.cells), count_known_headings(header, known)
    if width == 1:
        return above if len(above) > 2 or any(len(row.cells) > 2 for row in above) else []
    as_wide = [row for row in above if len(row.cells) >= width]
    adjoins = bool(above) and above[-1].number == header.number - 1
    leads = normalise_field(header.cells[min(header.cells)][:100]) in known  # a card starts with its own name
    # A title block of "Author, Ann" lines is as wide as a table of two columns.
    if (as_wide and (adjoins or not leads) and width > 2) or len(as_wide) > (1 if width > 2 else 3):
        return above
    return above if adjoins and not matches and len(above[-1].cells) > max(1, width // 2) else []


def _has_numbers(row: Row) -> bool:
    return any(text.isdecimal() for text in row.cells.values())


def _could_be_header(row: Row, width: int) -> bool:
    return len(row.cells) >= max(2, width) and not _has_numbers(row)


def _is_under_header(rows: Sequence[Row], index: int, matches: int) -> bool:
    """Say whether this is a card with cells such as "Back" and "Text", under the designer's own headings."""
    width = len(rows[index].cells)
    # A title has a gap under it, where a header has a row.
    heads = (row for row, below in pairwise(rows[: index + 1]) if below.number == row.number + 1)
    is_like_card = 2 * matches <= width and _has_numbers(rows[index])
    return is_like_card and any(_could_be_header(row, width) for row in heads)


def _is_inside_table(rows: Sequence[Row], index: int) -> bool:
    """Say whether rows as wide run straight down to this one, which is then a card and not a header."""
    top = index
    while top and rows[top - 1].number == rows[top].number - 1:
        top -= 1
    return index - top > 1 and len(rows[top].cells) >= len(rows[index].cells)
