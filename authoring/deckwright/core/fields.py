"""Find the values in an entry's fields, and read those that are grids.

An entry is one record of a deck, such as a spreadsheet's row. Its values may have been converted by a schema,
or may still be text.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.core.cells import Cell, Formatted, has_decimal_comma, read_among_decimal_commas, read_field
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import did_you_mean, listed, normalise_field, quoted

Entry = Mapping[str, Any]

_GRID_SPACE = re.compile(r"\((\w{2,9})\)|(\S)")


class Fields:
    """The columns of some entries, found under any spelling of their names. `defaults` fill in blanks."""

    def __init__(self, entries: Sequence[Entry], defaults: Entry) -> None:
        self.entries, self.defaults = entries, defaults
        self.searched = 0  # values that filters have searched for a likely typo, for the caller to charge
        self.names = dict.fromkeys(key for entry in (*entries, defaults) for key in entry)
        self._spellings: dict[str, list[str]] = {}
        for key in self.names:
            self._spellings.setdefault(normalise_field(key), []).append(key)

    def __contains__(self, field: str) -> bool:
        return normalise_field(field) in self._spellings

    def values(self, field: str) -> list[list[Any]]:
        """Return a list for each entry: empty for a blank, its items for a list, and else its one value."""
        keys = sorted(self._spellings.get(normalise_field(field), ()), key=lambda key: key != field)

        def read(entry: Entry) -> list[Any]:
            value = next((entry[key] for key in keys if key in entry), None)
            items = value if isinstance(value, list) else [value]
            return [item for item in items if item not in (None, "") or isinstance(item, Formatted)]

        default = read(self.defaults)
        return [read(entry) or default for entry in self.entries]

    def read_cells(self, field: str) -> list[list[Cell]]:
        """Return what each of the `values` means."""
        column = [[read_field(field, value) for value in values] for values in self.values(field)]
        if any(has_decimal_comma(cell.bare) for cells in column for cell in cells):
            return [list(map(read_among_decimal_commas, cells)) for cells in column]
        return column

    def report_unknown(self, field: str, at: Location) -> Finding:
        """Return the error for a field that no entry has."""
        remedy = f"{did_you_mean(field, self.names)}The fields are {listed(map(quoted, self.names))}."
        return error("unknown-key", at, f"no entry has the field {quoted(field)}", remedy)


def count_copies(entry: Entry) -> int:
    """Return an entry's `count`, or 1 if it has none."""
    return count if isinstance(count := entry.get("count"), int) else 1


def list_count_columns(entry: Map) -> list[str]:
    """Return the columns, such as Qty, that are an entry's `count` under another name."""
    at = entry.places.get("count")
    return [key for key in entry if key != "count" and at and entry.places.get(key) == at]


def name_entry(entry: Entry, number: int) -> str:
    """Return what to call an entry in a list of changes. One with no name is called by its number."""
    names = (str(entry[key]) for key in ("id", "name", "text", "kind") if entry.get(key))
    return next(names, f"no. {number}")


def join_grid_rows(typed: str | Sequence[str]) -> str:
    """Return a grid as one text, whether it was typed as one or as a list of rows."""
    return (typed if isinstance(typed, str) else "\n".join(typed)).replace("…", "...").strip()


def split_grid_rows(text: str, most: int = 0) -> list[str]:
    """Split a grid at line breaks, `/` or `|`. After `most` rows, the rest is left as one."""
    lines = re.split(r"[/|]\s*|\n", text.removesuffix("/"), maxsplit=most)
    if len(lines) == 1 and any(len(part) > 1 for part in text.split()):
        return text.split()  # without "|", YAML joins the rows with spaces
    return lines


def split_grid_spaces(typed: str | Sequence[str]) -> list[list[str]]:
    """Split a grid into rows of spaces: `(QU)IT/..O` has QU, I and T in its first row."""
    rows = split_grid_rows(join_grid_rows(typed))
    return [[group or sign for group, sign in _GRID_SPACE.findall(row)] for row in rows]


def format_grid_like(rows: Sequence[Sequence[str]], like: str | Sequence[str]) -> str | list[str]:
    """Write rows of spaces in the style of the grid `like`: as a list or a text, with the same separators."""
    old = split_grid_rows(text := join_grid_rows(like))
    gap = " " if len(old) > 1 and all(re.fullmatch(r"\S( \S)+", row.strip()) for row in old) else ""
    lines = [gap.join(space if len(space) == 1 else f"({space})" for space in row) for row in rows]
    if not isinstance(like, str):
        return lines
    separator = re.search(r" *[/|]\s*|\n", text if len(old) > 1 else like)
    return (separator[0] if separator else "/").join(lines)
