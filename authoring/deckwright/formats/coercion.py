"""Give text the type that its schema asks for, so that `NO` stays a word and `3` becomes a number."""

import re
from collections.abc import Callable, Container, Iterable
from typing import Any

from deckwright.core.cells import parse_number
from deckwright.core.located import BareText, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.formats.formatted_cells import LONG_NUMBER, FormattedCell, attach_cell, make_cell

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
BLANK = BareText("")  # where nothing was typed. Unlike "" in quotes, it takes a layout's default
_ONE_OR_A_THOUSAND = re.compile(r"[1-9][0-9]{0,2},000")  # by country, and a whole number either way
_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class Expectation:
    """What some schemas, with their references and alternatives, expect at one place in the data."""

    is_own = False  # a designer's schema has fields for layouts to print; ours, for rules to use

    def __init__(self, schemas: list[Any], root: Schema) -> None:
        self.root = root
        self._children: dict[str | None, Expectation] = {}
        self._summarize(expand_schemas(schemas, self._follow))

    def _follow(self, schema: Schema) -> list[Any]:
        target: Any = None
        if str(schema.get("$ref")).startswith("#/"):
            target = self.root
            for step in schema["$ref"][2:].split("/"):
                target = target.get(step) if isinstance(target, dict) else None
        return [target, schema.get("then"), schema.get("else")]

    def _summarize(self, schemas: list[Schema]) -> None:
        self.schemas = schemas
        self.choices = [c for s in schemas for c in s.get("enum", [s["const"]] if "const" in s else [])]
        self.types = {_TYPE_NAMES.get(type(choice), "null") for choice in self.choices}
        for schema in schemas:
            named = schema.get("type", [])
            self.types.update([named] if isinstance(named, str) else named)
        self.keys = dict.fromkeys(key for schema in schemas for key in schema.get("properties", {}))
        self.closed = any(schema.get("additionalProperties") is False for schema in schemas)
        words = [choice for choice in self.choices if isinstance(choice, str)]
        self.spellings = {word.lower(): word for word in words} | {word: word for word in words}

    def field(self, key: str) -> "Expectation":
        """Return what is expected of the value under a key."""
        name = key if key in self.keys else ""
        if name not in self._children:
            found = [s.get("properties", {}).get(name, s.get("additionalProperties")) for s in self.schemas]
            self._children[name] = Expectation(found, self.root)
        return self._children[name]

    def item(self, index: int | None = None) -> "Expectation":
        """Return what is expected of a list's item. Only in a designer's schema does the index matter."""
        if None not in self._children:
            self._children[None] = Expectation([schema.get("items") for schema in self.schemas], self.root)
        return self._children[None]


def expect_entry(schema: Schema) -> Expectation:
    """Return what a deck's schema expects of one entry."""
    return Expectation([schema], schema).item()


def expand_schemas(schemas: list[Any], follow: Callable[[Schema], list[Any]]) -> list[Schema]:
    """Return the schemas, with all that they reach through `follow`, "allOf", "anyOf" and "oneOf"."""
    found: dict[int, Schema] = {}
    stack = schemas[::-1]
    while stack:
        schema = stack.pop()
        if isinstance(schema, dict) and id(schema) not in found:
            found[id(schema)] = schema
            stack += [*follow(schema), *schema.get("allOf", ()), *schema.get("anyOf", ())]
            stack += schema.get("oneOf", ())
    return list(found.values())


def coerce(value: Any, expected: Expectation) -> Any:
    """Return a typed copy. A blank under a key that the schema names is left out; any other is BLANK."""
    if isinstance(value, Map):
        typed = copy_with(value, ())
        for key, item in value.items():
            field = expected.field(key)
            if not (key in expected.keys and is_blank(item, field)):
                typed[key] = coerce(item, field)
        return typed
    if isinstance(value, Seq):
        return copy_with(value, (coerce(item, expected.item(index)) for index, item in enumerate(value)))
    if value is None:
        return BLANK
    if type(value) is FormattedCell:
        return _coerce_cell(value, expected)
    return _coerce_text(value, expected) if isinstance(value, str) else value


def copy_with(original: Map | Seq, contents: Iterable[Any]) -> Any:
    """Return a mapping or list that has the original's places, and other contents."""
    if isinstance(original, Map):
        mapping = Map(original.at)
        mapping.places, mapping.key_places = original.places, original.key_places
        mapping.update(contents)
        return mapping
    items = Seq(original.at)
    items.places = original.places
    items.extend(contents)
    return items


def copy_without(mapping: Map, keys: Container[str]) -> Any:
    """Return a mapping that has the original's places, and lacks these keys."""
    return copy_with(mapping, ((key, value) for key, value in mapping.items() if key not in keys))


def is_blank(value: Any, expected: Expectation) -> bool:
    """Say whether there is no value. Where text isn't allowed, "", "~" and "null" are none either."""
    if value is None:
        return True
    never_text = bool(expected.types) and "string" not in expected.types
    return never_text and isinstance(value, str) and value.strip().lower() in ("", "~", "null")


def _coerce_cell(cell: FormattedCell, expected: Expectation) -> Any:
    value = _coerce_text(cell, expected)
    is_choice = isinstance(value, str) and value in expected.choices and value != cell.shown
    if is_choice or isinstance(value, bool):
        return value
    numeric = expected.types & {"integer", "number"} and "string" not in expected.types
    if cell.number is None or cell.shown in expected.choices:
        value = cell.shown
    elif numeric:  # such as $3, or 1.000 for one
        value = cell.number
    return attach_cell(value, cell.cell) if expected.is_own or not numeric else value


def _coerce_text(value: str, expected: Expectation) -> Any:
    types = expected.types
    if not types:
        return guess_type(value) if isinstance(value, BareText) else value
    if len(types) == 1 and "string" in types and not expected.choices:
        return str(value)
    text = value.strip()
    for spelling in (value, text.lower()):
        if spelling in expected.spellings:
            return expected.spellings[spelling]
    if expected.is_own and "null" in types and isinstance(value, BareText) and text.lower() in ("~", "null"):
        return ""
    numeric = types & {"integer", "number"}
    if "string" in types:
        return guess_type(value) if numeric and isinstance(value, BareText) else str(value)
    is_numeric = numeric and not _ONE_OR_A_THOUSAND.fullmatch(text)
    if is_numeric and (number := parse_number(text, english="number" in types)) is not None:
        # A designer's 1.50 or +2 prints so. 2.0 is how programs save a 2.
        prints_as_typed = expected.is_own and text != str(number) and not text.endswith((".0", ",0"))
        return attach_cell(number, make_cell(text, text, number).cell) if prints_as_typed else number
    if "boolean" in types and text.lower() in BOOLEANS:
        return BOOLEANS[text.lower()]
    return str(value)


def guess_type(text: str) -> str | int | float:
    """Return the text as a number, if that would print exactly as typed: `007` and `1.10` stay text."""
    if len(text) < LONG_NUMBER and (number := parse_number(text)) is not None:
        return next((form for form in (number, float(number)) if str(form) == text), str(text))
    return str(text)
