"""What the schemas expect under each heading of a deck's file, and what a new entry starts with."""

import re
from collections import Counter
from collections.abc import Container
from functools import cached_property
from typing import Any

from deckwright.core.located import BareText, Map
from deckwright.core.wording import normalise_field
from deckwright.editing.entries import EntryFile
from deckwright.editing.values import Unquoted, to_edit_value
from deckwright.formats.coercion import Expectation, expect_entry
from deckwright.formats.decoding import tidy_unescaped
from deckwright.formats.listing import KEY_FIELD
from deckwright.formats.own_schemas.cards import LenientExpectation, build_card_expectation

_ENDS_IN_NUMBER = re.compile(r"(.*?)([0-9]{1,9})", re.DOTALL)


class EntrySchema:
    """A deck's schemas, looked up by the headings of its file."""

    def __init__(self, file: EntryFile) -> None:
        self.file = file
        self._records = [expect_entry(file.source.schema)]
        if file.source.own_schema:  # first, since the designer's says more of a field than ours can
            self._records.insert(0, build_card_expectation(file.source.own_schema[0], LenientExpectation))
        self.is_open = not any(record.closed for record in self._records)  # whether any heading may be added

    @property
    def unused_fields(self) -> list[str]:
        """The schemas' fields that no heading supplies, though one could."""
        mapped = self.file.source.keys.section("columns")
        taken = set(map(normalise_field, [*self.file.column_map.names, *self.file.listing.headings, *mapped]))
        known = dict.fromkeys(key for record in self._records for key in record.keys)
        return [key for key in known if normalise_field(key) not in taken]

    def get_expectation(self, heading: str) -> Expectation:
        """Return what the values under a heading should be."""
        names = self.file.column_map.fields.get(heading, (heading,))[::-1]
        found = [record.field(name) for record in self._records for name in names if name in record.keys]
        usual = found[0] if found else self._records[0].field(heading)
        expected = next((each for each in found if each.types), usual)
        if expected.types or expected.choices or not self.file.source.is_json:
            return expected
        # JSON says what type each value has, so where no schema does, most of the entries decide.
        types = Counter(_find_json_type(value) for value in self._list_column(heading) if value)
        most = max(types, key=types.__getitem__, default="")
        schema = {"type": [most, "string"] if most == "number" else most}  # a cost may be X
        return Expectation([*expected.schemas, schema], expected.root) if most else expected

    def is_required(self, heading: str) -> bool:
        """Tell whether a schema requires a field that the heading supplies."""
        names = self.file.column_map.fields.get(heading, (heading,))
        schemas = (schema for record in self._records for schema in record.schemas)
        return any(name in schema.get("required", ()) for schema in schemas for name in names)

    def mark_types(self, heading: str, value: Any) -> Any:
        """Mark a value's texts, so that they are written in quotes only where a schema wants text."""
        return None if value is None else mark_texts(to_edit_value(value), self.get_expectation(heading))

    def make_copy_values(self, index: int) -> dict[str, Any]:
        """Return the values in which a copy of an entry must differ from it."""
        return self._make_unique_names(self.file.get_values(index))

    def make_new_entry(self, like: int) -> dict[str, Any]:
        """Return a new entry in the same deck as `like`: the schema's example, or the least that is valid."""
        old, heading_of = self.file.get_values(like), self.file.find_heading
        headings = [*dict.fromkeys([*old, *self.file.listing.headings, *self.unused_fields])]
        given = {heading_of(key): value for key, value in self._find_example().items()}
        if not given:
            titles = (self.file.name_heading, heading_of("id"), heading_of("text"), *old)
            title = next((key for key in titles if key in old), "name")
            given = {title: _make_least_value(self.get_expectation(title))}
        if old.get(own_id := heading_of("id")) and all(self._list_column(own_id)):  # c07 is followed by c08
            given[own_id] = old[own_id] if _ENDS_IN_NUMBER.fullmatch(str(old[own_id])) else "new"
        for heading in (each for each in headings if each not in given):
            if self.is_required(heading):
                given[heading] = _make_least_value(self.get_expectation(heading))
        new = self.add_blanks({heading: self.mark_types(heading, value) for heading, value in given.items()})
        if old.get(KEY_FIELD) and self.file.has_key(like):
            new[KEY_FIELD] = "new"
        return new | self._make_unique_names(new) | self.pick_filter_values(like)

    def add_blanks(self, values: dict[str, Any]) -> dict[str, Any]:
        """Give a new entry the fields that all others have and a layout prints, which it mayn't lack."""
        return values | {heading: "" for heading in self._printed_on_all if heading not in values}

    def pick_filter_values(self, index: int) -> dict[str, Any]:
        """Return the values by which `where` takes an entry into the deck."""
        asked = set(map(normalise_field, self.file.source.keys.section("where")))
        fields, values = self.file.column_map.fields, self.file.get_values(index)
        return {key: value for key, value in values.items() if asked & set(map(normalise_field, fields[key]))}

    def _list_column(self, heading: str) -> list[Any]:
        return [entry.get(heading) for entry in self.file.entries if isinstance(entry, Map)]

    def _find_example(self) -> dict[str, Any]:
        lists = (schema.get("examples") for record in self._records for schema in record.schemas)
        examples = (each for given in lists if isinstance(given, list) for each in given)
        return next((each for each in examples if isinstance(each, dict)), {})

    @cached_property
    def _printed_on_all(self) -> list[str]:
        entries = [entry for entry in self.file.entries if isinstance(entry, Map)]
        printed = (
            each for each in self.file.listing.headings if normalise_field(each) in self.file.source.printed
        )
        return [
            each
            for each in printed
            if not self.get_expectation(each).types and all(each in e for e in entries)
        ]

    def _make_unique_names(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return an id, a name and a key like these, that no entry has yet."""
        separators = {self.file.find_heading("id"): "-", self.file.name_heading: " "}
        if self.file.has_key(0):
            separators[KEY_FIELD] = "-"
        names = {}
        for heading, separator in separators.items():
            value = values.get(heading)
            if value and isinstance(value, str) and not self.get_expectation(heading).choices:
                taken = {str(each).casefold() for each in self._list_column(heading)}
                names[heading] = type(value)(_find_free_name(value.strip(), separator, taken))
        return names


def _make_least_value(expected: Expectation) -> Any:
    """Return a value for a field that must have one: its default, its first choice, or a placeholder."""
    for keyword in ("default", "minimum"):
        if given := [schema[keyword] for schema in expected.schemas if keyword in schema]:
            return given[0]
    if expected.choices:
        return expected.choices[0]
    placeholders = {"string": "New", "integer": 1, "number": 1, "boolean": False, "array": [], "object": {}}
    return next((value for kind, value in placeholders.items() if kind in expected.types), "New")


def _find_free_name(name: str, separator: str, taken: Container[str]) -> str:
    """Number a name until it is free: c07 becomes c08, and Fox becomes Fox 2."""
    numbered = _ENDS_IN_NUMBER.fullmatch(name)
    stem, digits = numbered.groups() if numbered else (name + separator, "1")
    number = int(digits)
    while name.casefold() in taken:
        number += 1
        name = f"{stem}{number:0{len(digits)}}"
    return name


def mark_texts(value: Any, expected: Expectation) -> Any:
    """Mark each text in a value for quotes, if text is all that is expected there."""
    if isinstance(value, dict):
        return {tidy_unescaped(key): mark_texts(item, expected.field(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [mark_texts(item, expected.item(index)) for index, item in enumerate(value)]
    text = re.sub("\r\n?", "\n", tidy_unescaped(value or "")).replace("\ufeff", "")
    types = expected.types - {"null", "array"}
    if types == {"string"}:
        return text
    return Unquoted(text) if types else BareText(text)


def _find_json_type(value: Any) -> str:
    if isinstance(value, BareText):
        return "boolean" if value in ("true", "false") else "number"
    return "string" if isinstance(value, str) else ""
