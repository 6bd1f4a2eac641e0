"""The types that a designer's own schema gives a card's fields, and the card as that schema sees it."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from referencing.exceptions import Unresolvable

from deckwright.core.located import Bare, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.formats.coercion import SWITCHES, Expectation, coerce, is_blank
from deckwright.formats.formatted import Formatted
from deckwright.formats.own_schemas.validator import Meter, registry_of, specification_of

_WORDS = {"null": None, "~": None, "true": True, "false": False}
_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9][0-9]{0,400})(\.[0-9]*)?|(\.[0-9]+))([eE][+-]?[0-9]{1,3})?")
_DEPENDENCIES = ("dependencies", "dependentRequired", "dependentSchemas")


class Links:
    """Where each reference of a schema leads, by a pointer, an anchor or an id."""

    def __init__(self, root: Schema) -> None:
        self._targets: dict[int, list[Any]] = {}
        self.broken = False
        dialect = specification_of(root)
        waiting = [(root, registry_of(root).resolver(dialect.id_of(root) or ""))]
        for schema, resolver in waiting:
            if not isinstance(schema, dict) or id(schema) in self._targets:
                continue
            self._targets[id(schema)] = [root] if "$recursiveRef" in schema else []
            try:
                for link in (
                    resolver.lookup(schema[key]) for key in ("$ref", "$dynamicRef") if key in schema
                ):
                    self._targets[id(schema)].append(link.contents)
                    waiting.append((link.contents, link.resolver))
            except (Unresolvable, LookupError, TypeError, AttributeError, ValueError):
                self.broken = True  # reported if a card leads there
            with suppress(TypeError, AttributeError, ValueError):
                for part in dialect.subresources_of(schema):
                    if isinstance(part, dict):
                        waiting.append((part, resolver.in_subresource(dialect.create_resource(part))))

    def around(self, schemas: Iterable[Any], *keywords: str) -> list[Schema]:
        """With all that may apply in their place. `keywords` lead to more."""
        found: dict[int, Schema] = {}
        waiting = list(schemas)[::-1]
        while waiting:
            schema = waiting.pop()
            if not isinstance(schema, dict) or id(schema) in found:
                continue
            found[id(schema)] = schema
            waiting += self._targets.get(id(schema), ())
            waiting += [schema.get(keyword) for keyword in ("then", "else", *keywords)]
            waiting += [part for name in _DEPENDENCIES for part in _mapping(schema, name).values()]
            for keyword in ("allOf", "anyOf", "oneOf"):
                waiting += schema.get(keyword, [])
        return list(found.values())


def _mapping(schema: Schema, keyword: str) -> Schema:
    """A keyword of another dialect was never checked, and may hold anything."""
    return value if isinstance(value := schema.get(keyword), dict) else {}


class OwnExpectation(Expectation):
    """`tests` are the schemas that only ask about a value, as under `if`, and so don't decide its type."""

    own = True

    def __init__(self, schemas: list[Any], tests: list[Any], links: Links, meter: Meter) -> None:
        meter.check()
        self._links, self._meter = links, meter
        self._expect(links.around(schemas))
        self._all = links.around([*schemas, *tests], "if", "not")
        self.mentioned = {key for schema in self._all for key in _mentioned(schema)}
        self.required = {key for schema in self.schemas for key in schema.get("required", ())}
        self.may_be_switch = any(map(_names_a_switch, self._all))
        self._patterns = [
            *dict.fromkeys(p for schema in self._all for p in schema.get("patternProperties", ()))
        ]
        self._placed = max((len(_in_order(schema)) for schema in self._all), default=0)
        self._fields: dict[str, OwnExpectation] = {}
        self._alike: dict[object, OwnExpectation] = {}

    def field(self, key: str) -> "OwnExpectation":
        if key not in self._fields:
            matched = frozenset(pattern for pattern in self._patterns if self._meter.matches(pattern, key))
            kind = (key if key in self.mentioned else None, matched)
            if kind not in self._alike:
                schemas, tests = (
                    [part for schema in each for part in _for_field(schema, key, matched)]
                    for each in (self.schemas, self._all)
                )
                if not any(schemas):
                    schemas = [schema.get("unevaluatedProperties") for schema in self.schemas]
                self._alike[kind] = OwnExpectation(schemas, tests, self._links, self._meter)
            self._fields[key] = self._alike[kind]
        return self._fields[key]

    def item(self, index: int | None = None) -> "OwnExpectation":
        place = self._placed if index is None else min(index, self._placed)
        if place not in self._alike:
            schemas, tests = ([_for_item(s, place) for s in each] for each in (self.schemas, self._all))
            tests += [schema.get("contains") for schema in self._all]
            self._alike[place] = OwnExpectation(schemas, tests, self._links, self._meter)
        return self._alike[place]


def _mentioned(schema: Schema) -> Iterator[str]:
    yield from (*schema.get("properties", ()), *schema.get("required", ()))
    for keyword in _DEPENDENCIES:
        for key, needs in _mapping(schema, keyword).items():
            yield from [key, *map(str, needs)] if isinstance(needs, list) else [key]


def _names_a_switch(schema: Schema) -> bool:
    choices = [schema.get("const"), *schema.get("enum", ())]
    return "boolean" in schema.get("type", ()) or any(isinstance(choice, bool) for choice in choices)


def _for_field(schema: Schema, key: str, matched: frozenset[str]) -> list[Any]:
    found = [part for pattern, part in schema.get("patternProperties", {}).items() if pattern in matched]
    found += [schema["properties"][key]] if key in schema.get("properties", ()) else []
    return found or [schema.get("additionalProperties")]


def _in_order(schema: Schema) -> list[Any]:
    return next((each for each in map(schema.get, ("prefixItems", "items")) if isinstance(each, list)), [])


def _for_item(schema: Schema, place: int) -> Any:
    if place < len(first := _in_order(schema)):
        return first[place]
    return schema.get("additionalItems" if isinstance(schema.get("items"), list) else "items")


def as_json(value: Any, expected: OwnExpectation) -> Any:
    """As other validators read it: the spelling decides a type. In a table, a blank is no field."""
    if isinstance(value, Map):
        kept = (key for key in value if not _is_blank_cell(value, key))
        return _like(value, ((key, as_json(value[key], expected.field(key))) for key in kept))
    if isinstance(value, Seq):
        return _like(value, (as_json(item, expected.item(n)) for n, item in enumerate(value)))
    if expected.may_be_switch and isinstance(value, Bare) and value not in expected.spellings:
        return SWITCHES.get(value.lower(), _spelled(value))  # YAML's versions differ over yes and no
    return _spelled(value)


def as_expected(value: Any, expected: OwnExpectation) -> Any:
    """With the types that the schema gives. Where it gives none, as other validators read it."""
    if isinstance(value, Map):
        kept = (key for key in value if not _is_left_out(value, key, expected))
        return _like(value, ((key, as_expected(value[key], expected.field(key))) for key in kept))
    if isinstance(value, Seq):
        return _like(value, (as_expected(item, expected.item(n)) for n, item in enumerate(value)))
    if not expected.types:
        return as_json(value, expected)
    if "null" in expected.types and _is_null(value, expected):
        return None
    if (
        "boolean" in expected.types
        and "string" in expected.types
        and value not in expected.spellings
        and type(_spelled(value)) is bool
    ):
        return _spelled(value)
    return coerce(value, expected)


def _spelled(value: Any) -> Any:
    if not isinstance(value, Bare):
        return value
    if isinstance(value, Formatted) and value.number is not None:
        return value.number
    if len(value) < 6 and (word := value.lower()) in _WORDS:
        return _WORDS[word]
    if not (parts := _NUMBER.fullmatch(value)):
        return str(value)
    if not any(parts.groups()):
        return int(value)
    if math.isinf(number := float(value)):
        return str(value)
    return int(number) if abs(number) < 2**53 and number.is_integer() else number


def _is_null(value: Any, expected: Expectation) -> bool:
    """Whether it is typed as null, and not as a word that the schema wants."""
    allowed = not expected.types or "null" in expected.types
    return allowed and _spelled(value) is None and value not in expected.spellings


def _is_blank_cell(record: Map, key: str) -> bool:
    return record[key] is None and bool(record.where(key).cell)


def _is_left_out(record: Map, key: str, expected: OwnExpectation) -> bool:
    if type(record[key]) is Bare and record[key].lower() not in _WORDS:  # as most are
        return False
    below = expected.field(key)
    if _is_blank_cell(record, key):  # which has no other way to say null
        return not ("null" in below.types and key in expected.required)
    return key in expected.keys and is_blank(record[key], below) and not _is_null(record[key], below)


def _like(original: Map | Seq, contents: Iterable[Any]) -> Any:
    """Other contents at the same places."""
    if isinstance(original, Map):
        mapping = Map(original.at)
        mapping.places, mapping.key_places = original.places, original.key_places
        mapping.update(contents)
        return mapping
    items = Seq(original.at)
    items.places = original.places
    items.extend(contents)
    return items
