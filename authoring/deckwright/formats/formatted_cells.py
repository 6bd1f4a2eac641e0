"""Values from a workbook, which print as their cells show them and count as what the cells hold."""

import re
from typing import Any

from deckwright.core.located import BareText

LONG_NUMBER = 16  # characters: bare digits this long are text, unless a workbook knows them for a number
_VALUE, PRINTS_AS = "value", "prints_as"  # how a file without formats spells such a cell out
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,30})?(e[+-]?[0-9]{1,2})?")
_MEASURE = re.compile(r"-?[0-9]+(\.[0-9]+)? ?(%|mm|cm|in|pt)?")  # which a length or a file's name takes whole


class FormattedCell(BareText):
    """A cell before it has a type. The string is its value, such as 1000, and `shown` is 1,000."""

    shown: str
    number: float | None


class ShownText(str):
    """A formatted cell that was typed as text. The string is what the cell shows."""

    cell: FormattedCell

    @property
    def number(self) -> float | None:
        """The number that the cell holds, which is what checks and filters count."""
        return self.cell.number


class _ShownNumber:
    """A formatted cell that was typed as a number. Only a layout prints `shown`."""

    shown: str
    real: float

    def __str__(self) -> str:
        return str(self.real)

    def __repr__(self) -> str:  # cards share a face if their fields are written alike
        return f"{self.real} shown as {self.shown!r}"


class ShownInt(_ShownNumber, int):  # type: ignore[misc]
    """A whole number that prints as its cell shows it."""


class ShownFloat(_ShownNumber, float):
    """A decimal number that prints as its cell shows it."""


def make_cell(value: str, shown: str, number: float | None = None) -> FormattedCell:
    """Return a cell that holds `value`, prints as `shown`, and counts as `number`."""
    cell = FormattedCell(value)
    cell.shown, cell.number = shown, int(number) if number is not None and number % 1 == 0 else number
    return cell


def attach_format(value: str | float, cell: FormattedCell) -> str | float:
    """Return the value that a schema made of the cell, in a type that remembers how the cell prints."""
    if isinstance(value, str):
        text = ShownText(cell.shown)
        text.cell = cell
        return text
    if str(value) == cell.shown:
        return value
    number = ShownInt(value) if isinstance(value, int) else ShownFloat(value)
    number.shown = cell.shown
    return number


def spell_out(value: Any) -> dict[str, Any] | None:
    """Return a formatted value as `{value: 1000, prints_as: "1,000"}`, or None for any other."""
    if isinstance(value, _ShownNumber):
        return {_VALUE: value.real, PRINTS_AS: value.shown}
    if isinstance(value, ShownText):
        return {_VALUE: str(value.cell) if value.number is None else value.number, PRINTS_AS: str(value)}
    return None


def read_spelled_out(mapping: dict[str, Any]) -> FormattedCell | None:
    """Return the cell that `spell_out` wrote as this mapping, or None for any other mapping."""
    if PRINTS_AS not in mapping or mapping.keys() != {_VALUE, PRINTS_AS}:
        return None
    value, shown = mapping[_VALUE], mapping[PRINTS_AS] or ""
    if not (isinstance(value, str) and isinstance(shown, str)):
        return None
    if not (isinstance(value, BareText) and _NUMBER.fullmatch(value)):
        return make_cell(value, str(shown))
    return make_cell(shown if _is_measure_of(shown, float(value)) else value, str(shown), float(value))


def _is_measure_of(shown: str, number: float) -> bool:
    """Say whether the text is that number with leading zeros or a unit: 007, 25% or 3mm."""
    found = _MEASURE.fullmatch(shown)
    return bool(found and (found[2] == "%" or float(shown.rstrip(" mcinpt")) == number))
