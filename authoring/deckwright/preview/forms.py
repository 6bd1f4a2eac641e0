"""Forms: the fields of an entry, a shape or a part of game.yaml, with what their schema says of each."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError, UsageError
from deckwright.core.located import Map
from deckwright.core.wording import printable, quoted
from deckwright.editing.fields import mark_texts
from deckwright.editing.files import Draft, EditableFile, EditRefused
from deckwright.editing.values import Route, put_at
from deckwright.formats.coercion import Expectation

Json = dict[str, Any]

PICKS = ("picture", "font", "icon", "colour", "deck")  # what the page has a chooser for
_MOST_KEYS = 60
_DEEPEST = 8  # in game.yaml's schema, which doesn't refer to itself


class Record(ABC):
    """Something that has a form, in its file as that was opened. Its fields are known by their headings."""

    file: EditableFile
    name: str  # for a person, as in "text of NAME"

    @abstractmethod
    def get(self, heading: str) -> Any:
        """Return a field's value as it is typed, or None."""

    @abstractmethod
    def with_value(self, heading: str, value: Any) -> Draft:
        """Return a draft in which a field has this value. None removes it."""

    @abstractmethod
    def describe(self) -> Json:
        """Describe its form: its `place`, its `fields`, and for one that takes any heading, `other`."""


@dataclass
class MappingRecord(Record):
    """A mapping in a YAML file, which needn't be there yet."""

    file: EditableFile
    name: str
    route: Route
    expected: Expectation
    headings: Sequence[str] | None = None  # the only ones to show, beside any others that it has
    hidden: Collection[str] = ()
    usual: Collection[str] | None = None  # shown though they are blank; by default all
    hints: Mapping[str, Json] = field(default_factory=dict)  # what the game adds to the schema, by heading

    @property
    def values(self) -> Mapping[str, Any]:
        """What the file has there."""
        data = self.file.document.data
        for step in self.route:
            data = data.get(step) if isinstance(data, dict) else data[step] if isinstance(step, int) else None
        return data if isinstance(data, dict) else {}

    def get(self, heading: str) -> Any:
        """Return a key's value."""
        return self.values.get(heading)

    def with_value(self, heading: str, value: Any) -> Draft:
        """Set a key. A section of the file that is left with none goes too."""
        is_known = heading in (*self.values, *self._list_known())
        if heading in self.hidden or not (
            is_known or (not self.expected.closed and is_plain_heading(heading))
        ):
            raise UsageError(f"There is no {quoted(heading)} to set here.")
        marked = None if value is None else mark_texts(value, self.expected.field(heading))
        data = put_at(self.file.document.data, (*self.route, heading), marked)
        if len(self.route) == 1 and not data[self.route[0]]:
            del data[self.route[0]]
        return self.file.with_data(data, self._place)

    def describe(self) -> Json:
        """Describe the keys that it has, and then those that it may have."""
        values = self.values

        def describe_field(heading: str) -> Json:
            why = self.file.obstacle or (
                self.file.document.find_obstacle((*self.route, heading)) if values else ""
            )
            return {
                "heading": heading,
                "value": values.get(heading),
                "about": self._describe_heading(heading),
                "usual": self.usual is None or heading in values or heading in self.usual,
                "locked": why and self.file.describe_refusal(why, self._place),
            }

        headings = (each for each in dict.fromkeys([*self._list_known(), *values]) if each not in self.hidden)
        return {
            "place": self._place,
            "fields": list(map(describe_field, headings)),
            "other": None if self.expected.closed else self._describe_heading(""),
        }

    def _describe_heading(self, heading: str) -> Json:
        # What is said of any name at all would be said under each.
        own = {} if heading in self.expected.keys else {"description": None}
        return describe_schema(self.expected.field(heading)) | own | self.hints.get(heading, {})

    def _list_known(self) -> Sequence[str]:
        return [*self.expected.keys, *self.hints] if self.headings is None else self.headings

    @property
    def _place(self) -> str:
        if not isinstance(values := self.values, Map):
            return "at its end"
        only = self.headings[0] if self.headings and len(self.headings) == 1 else ""
        return f"line {values.where_key(only).line}"


def is_plain_heading(heading: str) -> bool:
    """Say whether a new field may have this name."""
    return heading.isprintable() and heading.strip() == heading and heading not in ("", "<<")


def describe_schema(expected: Expectation, depth: int = _DEEPEST) -> Json:
    """Say what the page needs of a schema to make an input for it."""

    def look_up(keyword: str) -> Any:
        return next((schema[keyword] for schema in expected.schemas if keyword in schema), None)

    def list_texts(values: Any) -> list[str]:
        simple = (each for each in values if isinstance(each, str | int | float))
        return [*dict.fromkeys(str(each).lower() if isinstance(each, bool) else str(each) for each in simple)]

    types, examples, required = expected.types - {"null"}, look_up("examples"), look_up("required")
    about = {keyword: look_up(keyword) for keyword in ("description", "default", "minimum", "maximum")}
    about |= _read_input_hints(look_up("x-input"))
    is_switch = types == {"boolean"} or isinstance(about["default"], bool)
    about["choices"] = list_texts(expected.choices or ([True, False] if is_switch else []))
    about["suggestions"] = list_texts(examples if isinstance(examples, list) else ())
    about["types"], about["required"] = sorted(types), required if isinstance(required, list) else []
    about["starts"] = _read_starts(look_up("x-input"))
    with suppress(TimeoutError):  # a designer's schema may be slow
        if depth and "array" in types:
            about["item"] = describe_schema(expected.item(), depth - 1)
        if depth and (expected.keys or "object" in types):
            keys = list(expected.keys)[:_MOST_KEYS]
            about["fields"] = {key: describe_schema(expected.field(key), depth - 1) for key in keys}
            about["other"] = None if expected.closed else describe_schema(expected.field(""), depth - 1)
    return about


def _read_input_hints(given: Any) -> Json:
    """Read `x-input` warily, since a designer's schema may use that keyword for another tool."""
    commas, spaces, pick = map((given if isinstance(given, dict) else {}).get, ("commas", "spaces", "pick"))
    if isinstance(spaces, dict) and spaces and all(isinstance(name, str) for name in spaces.values()):
        return {"spaces": spaces}
    return {"commas": True} if commas is True else {"pick": pick} if pick in PICKS else {}


def _read_starts(given: Any) -> dict[str, list[str]] | None:
    """Read the ways to start a new item of a list: each one's name, and the keys that it shows."""
    starts = given.get("starts") if isinstance(given, dict) else None
    return (
        starts
        if isinstance(starts, dict) and all(isinstance(keys, list) for keys in starts.values())
        else None
    )


@contextmanager
def refuse_if_unreadable() -> Iterator[None]:
    """Turn a file's error into a refusal that says where it is."""
    try:
        yield
    except ContentError as failure:
        first = failure.findings[0]
        place = printable(f"{Path(first.file).name}, {first.at.cell or f'line {first.line}'}")
        raise EditRefused(f"This can't be edited here until {place} is mended: {first.message}.") from None
