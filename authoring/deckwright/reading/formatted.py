"""Values from a workbook, which print as their cells show them and count as what the cells hold."""

from deckwright.core.located import Bare

LONG_NUMBER = 16  # characters: bare digits this long are text, unless a workbook knows them for a number


class Formatted(Bare):
    """A cell as it is read: the text is its value, such as 1000, and `shown` is 1,000."""

    shown: str
    number: float | None


class ShownText(str):
    """Typed as text. It is what the cell shows."""

    cell: Formatted


class _ShownNumber:
    """Typed as a number. Only a layout prints `shown`."""

    shown: str
    real: float

    def __str__(self) -> str:
        return str(self.real)

    def __repr__(self) -> str:  # cards share a face if their fields are written alike
        return f"{self.real} shown as {self.shown!r}"


class ShownInt(_ShownNumber, int):  # type: ignore[misc]
    pass


class ShownFloat(_ShownNumber, float):
    pass


def formatted(value: str, shown: str, number: float | None = None) -> Formatted:
    cell = Formatted(value)
    cell.shown, cell.number = shown, int(number) if number is not None and number % 1 == 0 else number
    return cell


def shown_as(value: str | float, cell: Formatted) -> str | float:
    """The value that a schema made of the cell, with the way that it prints."""
    if isinstance(value, str):
        text = ShownText(cell.shown)
        text.cell = cell
        return text
    if str(value) == cell.shown:
        return value
    number = ShownInt(value) if isinstance(value, int) else ShownFloat(value)
    number.shown = cell.shown
    return number
