"""Values that print as something other than themselves, such as a workbook's 1,000 or its bold text.

Schemas and rules need real texts and numbers, so each of these is one, and carries its `Cell`.
"""

import re
from typing import Any

from deckwright.core import emphasis
from deckwright.core.cells import (
    Cell,
    Formatted,
    parse_number,
    read_among_decimal_commas,
    read_cell,
    to_exact,
    to_int_or_float,
)
from deckwright.core.located import BareText

LONG_NUMBER = 16  # characters: bare digits this long are text, unless a workbook knows them for a number
_VALUE, PRINTS_AS = "value", "prints_as"  # how a file without formats spells such a cell out
_MEASURE = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?) ?(%|mm|cm|in|pt)?")


class FormattedCell(Formatted, BareText):
    """A cell before it has a type. The string is its value, such as 1000, and `shown` is 1,000."""

    @property
    def number(self) -> float | None:
        """The number that it counts as, if any."""
        return None if self.cell.number is None else to_int_or_float(self.cell.number)


class _ShownText(Formatted, str):
    """A cell that was typed as text. The string is what it shows."""


class _ShownInt(Formatted, int):
    """A cell that was typed as a whole number."""


class _ShownFloat(Formatted, float):
    """A cell that was typed as any other number."""


def make_cell(value: str, shown: str, number: float | None = None) -> FormattedCell:
    """Return a cell that holds `value`, prints as `shown`, and counts as `number`. `shown` may have marks."""
    plain, is_uneven = emphasis.strip_marks(shown), emphasis.has_uneven_styles(shown)
    # Without its styles 10² would read as 102, so only the value can say what such a cell means.
    text = str(value) if is_uneven else plain
    if number is None and not (is_uneven and value == plain):
        number = parse_number(value)
    result = FormattedCell(value)
    exact = None if number is None else to_exact(number)
    result.cell = Cell(text, exact, str(value), "" if plain == shown else shown)
    return result


def mark_if_ambiguous(value: Any) -> Any:
    """Return a value of a column that has a decimal comma. 1,250 becomes a cell that is no number."""
    if not isinstance(value, str) or (cell := read_among_decimal_commas(read_cell(value))) == read_cell(
        value
    ):
        return value
    result = FormattedCell(value)
    result.cell = cell
    return result


def attach_cell(value: str | float, cell: Cell) -> str | float:
    """Return the value that a schema made of a cell, in a type that still knows the cell if it needs to."""
    typed = cell.text if isinstance(value, str) else value
    if read_cell(typed) == cell:
        return typed
    result: _ShownText | _ShownInt | _ShownFloat
    if isinstance(typed, str):
        result = _ShownText(typed)
    else:
        result = _ShownInt(typed) if isinstance(typed, int) else _ShownFloat(typed)
    result.cell = cell
    return result


def spell_out(value: Formatted) -> BareText | dict[str, Any]:
    """Return a value as it would be typed: `{value: 1000, prints_as: "1,000"}`, if no text says as much."""
    cell = value.cell
    if read_cell(cell.text) == cell or (cell.is_ambiguous and not cell.marked):
        return BareText(cell.text)
    held = cell.bare if cell.number is None else to_int_or_float(cell.number)
    return {_VALUE: held, PRINTS_AS: emphasis.write_tags(cell.marked or cell.text)}


def read_spelled_out(mapping: dict[str, Any]) -> FormattedCell | None:
    """Return the cell that `spell_out` wrote as this mapping, or None for any other mapping."""
    if PRINTS_AS not in mapping or mapping.keys() != {_VALUE, PRINTS_AS}:
        return None
    value, typed = mapping[_VALUE], mapping[PRINTS_AS] or ""
    if not (isinstance(value, str) and isinstance(typed, str)):
        return None
    shown = emphasis.read_tags(typed)
    number = parse_number(value, english=True) if isinstance(value, BareText) else None
    if number is not None and _is_measure_of(text := emphasis.strip_marks(shown), number):
        value = text
    return make_cell(value, shown, number)


def _is_measure_of(text: str, number: float) -> bool:
    """Say whether the text is that number with zeros or a unit, which a length or a name takes whole."""
    found = _MEASURE.fullmatch(text)
    return bool(found and (found[2] == "%" or float(found[1]) == number))
