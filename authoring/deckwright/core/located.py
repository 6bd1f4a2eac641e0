"""Data that remembers where it was typed."""

from typing import Any, NamedTuple


class Location(NamedTuple):
    """A place in a file, counted from 1. In a spreadsheet, line and column are the cell's."""

    file: str
    line: int = 1
    column: int = 1
    cell: str = ""  # how a spreadsheet's user would name the place: "row 3, column B"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Bare(str):
    """Text typed without quotes, which a schema may read as a number or a switch."""

    __slots__ = ()


class Map(dict[str, Any]):
    """A mapping with the place of each key and value."""

    __slots__ = ("at", "key_places", "places")

    def __init__(self, at: Location) -> None:
        self.at = at
        self.places: dict[str, Location] = {}
        self.key_places: dict[str, Location] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"places": self.places, "key_places": self.key_places}
        return Map, (self.at,), (None, state), None, iter(self.items())

    def put(self, key: str, value: Any, at: Location, key_at: Location | None = None) -> None:
        self[key] = value
        self.places[key] = at
        self.key_places[key] = key_at or at

    def where(self, key: str) -> Location:
        return self.places.get(key, self.at)

    def where_key(self, key: str) -> Location:
        return self.key_places.get(key, self.at)

    def section(self, key: str) -> "Map":
        """The mapping under a key; an empty one when the key is left out."""
        value = self.get(key)
        return value if isinstance(value, Map) else Map(self.where(key))


class Seq(list[Any]):
    """A list with the place of each item."""

    __slots__ = ("at", "places")

    def __init__(self, at: Location) -> None:
        self.at = at
        self.places: list[Location] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Seq, (self.at,), (None, {"places": self.places}), iter(self)

    def put(self, value: Any, at: Location) -> None:
        self.append(value)
        self.places.append(at)

    def where(self, index: int) -> Location:
        return self.places[index]


def changed(record: Map, **values: Any) -> Map:
    """A copy with other values, which still knows where it was typed."""
    copy = Map(record.at)
    copy.update(record | values)
    return copy


def plain(value: Any) -> Any:
    """The same data as ordinary dicts, lists and strings."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value.real  # without the way that a workbook shows it
    return str(value) if isinstance(value, str) else value
