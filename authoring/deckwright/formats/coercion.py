"""Give text the type that its schema asks for, so that `NO` stays a word and `3` becomes a number."""

import re
import unicodedata
from typing import Any

from deckwright.core.located import Bare, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.formats.formatted import LONG_NUMBER, Formatted, shown_as

_INTEGER = re.compile(r"[+-]?[0-9]{1,18}(?:\.0*|,00?)?")
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.000")  # a thousand in some countries, one in others
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class Expectation:
    """What some schemas, with their references and alternatives, expect at one place in the data."""

    own = False  # a designer's schema, whose fields are for layouts to print; ours are for rules to use

    def __init__(self, schemas: list[Any], root: Schema) -> None:
        self.root = root
        self._expect(_alternatives(schemas, root))

    def _expect(self, schemas: list[Schema]) -> None:
        self.schemas = schemas
        self.choices = [c for s in self.schemas for c in s.get("enum", [s["const"]] if "const" in s else [])]
        self.types = {_TYPE_NAMES.get(type(choice), "null") for choice in self.choices}
        for schema in self.schemas:
            named = schema.get("type", [])
            self.types.update([named] if isinstance(named, str) else named)
        self.keys = dict.fromkeys(key for schema in self.schemas for key in schema.get("properties", {}))
        self.closed = any(schema.get("additionalProperties") is False for schema in self.schemas)
        self.spellings = {choice.lower(): choice for choice in self.choices if isinstance(choice, str)}
        self.spellings |= {choice: choice for choice in self.choices if isinstance(choice, str)}
        self._below: dict[str | None, Expectation] = {}

    def field(self, key: str) -> "Expectation":
        name = key if key in self.keys else ""
        if name not in self._below:
            found = [s.get("properties", {}).get(name, s.get("additionalProperties")) for s in self.schemas]
            self._below[name] = Expectation(found, self.root)
        return self._below[name]

    def item(self, index: int | None = None) -> "Expectation":
        """Without an index, any item."""
        if None not in self._below:
            self._below[None] = Expectation([schema.get("items") for schema in self.schemas], self.root)
        return self._below[None]


def _alternatives(schemas: list[Any], root: Schema) -> list[Schema]:
    found: dict[int, Schema] = {}
    waiting = schemas[::-1]
    while waiting:
        schema = waiting.pop()
        if not isinstance(schema, dict) or id(schema) in found:
            continue
        found[id(schema)] = schema
        if str(schema.get("$ref")).startswith("#/"):
            target: Any = root
            for step in schema["$ref"][2:].split("/"):
                target = target.get(step) if isinstance(target, dict) else None
            waiting.append(target)
        waiting += [schema.get("then"), schema.get("else")]
        for keyword in ("allOf", "anyOf", "oneOf"):
            waiting += schema.get(keyword, [])
    return list(found.values())


def coerce(value: Any, expected: Expectation) -> Any:
    """A typed copy. A blank under a key that the schema names is left out; any other blank is empty text."""
    if isinstance(value, Map):
        typed = Map(value.at)
        typed.places, typed.key_places = value.places, value.key_places
        for key, item in value.items():
            below = expected.field(key)
            if not (key in expected.keys and is_blank(item, below)):
                typed[key] = coerce(item, below)
        return typed
    if isinstance(value, Seq):
        items = Seq(value.at)
        items.places = value.places
        items.extend(coerce(item, expected.item(index)) for index, item in enumerate(value))
        return items
    if value is None:
        return ""
    if type(value) is Formatted:
        return _cell(value, expected)
    return _scalar(value, expected) if isinstance(value, str) else value


def is_blank(value: Any, expected: Expectation) -> bool:
    if value is None:
        return True
    never_text = bool(expected.types) and "string" not in expected.types
    return never_text and isinstance(value, str) and value.strip().lower() in ("", "~", "null")


def _cell(cell: Formatted, expected: Expectation) -> Any:
    value = _scalar(cell, expected)
    if isinstance(value, bool) or (isinstance(value, str) and value in expected.choices):
        return value
    if cell.shown in expected.choices:
        return cell.shown
    numeric = expected.types & {"integer", "number"} and "string" not in expected.types
    if numeric and isinstance(value, str) and cell.number is not None:  # such as $3, or 1.000 for one
        value = cell.number
    return shown_as(value, cell) if expected.own or not numeric else value


def _scalar(value: str, expected: Expectation) -> Any:
    types = expected.types
    if not types:
        return _as_typed(value) if isinstance(value, Bare) else value
    if len(types) == 1 and "string" in types and not expected.choices:
        return str(value)
    text = value.strip()
    for spelling in (value, text.lower()):
        if spelling in expected.spellings:
            return expected.spellings[spelling]
    if expected.own and "null" in types and isinstance(value, Bare) and text.lower() in ("~", "null"):
        return ""
    if "string" in types:
        number = _as_typed(value) if isinstance(value, Bare) and types & {"integer", "number"} else None
        return number if isinstance(number, int | float) else str(value)
    if types & {"integer", "number"} and (number := _number(text, "number" not in types)) is not None:
        return number
    if "boolean" in types and text.lower() in SWITCHES:
        return SWITCHES[text.lower()]
    return str(value)


def _number(text: str, whole: bool) -> int | float | None:
    if text.isdecimal():
        text = unicodedata.normalize("NFKC", text)  # full-width digits
    if whole and _GROUPED.fullmatch(text):
        return None
    if _INTEGER.fullmatch(text):
        return int(re.split("[.,]", text)[0])
    if _NUMBER.fullmatch(text):
        return int(float(text)) if float(text).is_integer() else float(text)
    return None


def _as_typed(text: str) -> str | int | float:
    """A number only if it would print exactly as typed: `007` and `1.10` stay text."""
    if len(text) < LONG_NUMBER and _NUMBER.fullmatch(text):
        number = int(text) if text.lstrip("+-").isdigit() else float(text)
        if str(number) == text:
            return number
    return str(text)
