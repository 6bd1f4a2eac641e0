"""The types that a designer's own schema gives a card's fields, and the card as that schema sees it."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from referencing.exceptions import Unresolvable

from deckwright.core.located import BareText, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.formats.coercion import BOOLEANS, Expectation, coerce, copy_with, expand_schemas, is_blank
from deckwright.formats.formatted_cells import FormattedCell
from deckwright.formats.own_schemas.validator import SchemaBudget, build_registry, find_specification

_LITERALS = {"null": None, "~": None, "true": True, "false": False}
_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9][0-9]{0,400})(\.[0-9]*)?|(\.[0-9]+))([eE][+-]?[0-9]{1,3})?")
_DEPENDENCIES = ("dependencies", "dependentRequired", "dependentSchemas")


class ReferenceIndex:
    """Where each reference in a schema leads, by a pointer, an anchor or an id."""

    def __init__(self, root: Schema) -> None:
        self._targets: dict[int, list[Any]] = {}  # by the id() of the subschema that refers to them
        self.broken = False  # whether any leads nowhere, which is reported only if a card reaches it
        dialect = find_specification(root)
        queue = [(root, build_registry(root).resolver(dialect.id_of(root) or ""))]
        for schema, resolver in queue:
            if not isinstance(schema, dict) or id(schema) in self._targets:
                continue
            self._targets[id(schema)] = [root] if "$recursiveRef" in schema else []
            try:
                for ref in (resolver.lookup(schema[key]) for key in ("$ref", "$dynamicRef") if key in schema):
                    self._targets[id(schema)].append(ref.contents)
                    queue.append((ref.contents, ref.resolver))
            except (Unresolvable, LookupError, TypeError, AttributeError, ValueError):
                self.broken = True
            with suppress(TypeError, AttributeError, ValueError):
                for part in dialect.subresources_of(schema):
                    if isinstance(part, dict):
                        queue.append((part, resolver.in_subresource(dialect.create_resource(part))))

    def expand(self, schemas: list[Any], *keywords: str) -> list[Schema]:
        """Return the schemas with all that may apply to the same value. `keywords` are followed too."""

        def follow(schema: Schema) -> list[Any]:
            branches = map(schema.get, ("then", "else", *keywords))
            dependents = (part for _, part in _list_dependencies(schema))
            return [*self._targets.get(id(schema), ()), *branches, *dependents]

        return expand_schemas(schemas, follow)


class OwnExpectation(Expectation):
    """What a designer's schema expects at one place in the data.

    `tests` are the schemas that only ask about the value, as under "if", and so don't decide its type.
    """

    is_own = True

    def __init__(
        self, schemas: list[Any], tests: list[Any], refs: ReferenceIndex, budget: SchemaBudget
    ) -> None:
        budget.spend_elapsed()
        self.root = {}  # `refs` follows the references instead
        self._refs, self._budget = refs, budget
        self._summarize(refs.expand(schemas))  # sets schemas, types, choices, keys and spellings
        self._all = refs.expand([*schemas, *tests], "if", "not")
        # The keys, and those that only `required`, a dependency or a test names.
        self.mentioned = {key for schema in self._all for key in _list_mentioned_keys(schema)}
        self.required = {key for schema in self.schemas for key in schema.get("required", ())}
        self.may_be_boolean = any(map(_mentions_boolean, self._all))
        self._patterns = dict.fromkeys(p for schema in self._all for p in schema.get("patternProperties", ()))
        self._prefix_length = max((len(_list_prefix_items(schema)) for schema in self._all), default=0)
        self._fields: dict[str, OwnExpectation] = {}
        self._shared: dict[object, OwnExpectation] = {}  # by the fields or items that are treated alike

    def field(self, key: str) -> "OwnExpectation":
        """Return what is expected of the value under a key."""
        if key not in self._fields:
            matched = frozenset(pattern for pattern in self._patterns if self._budget.matches(pattern, key))
            signature = (key if key in self.mentioned else None, matched)
            if signature not in self._shared:
                schemas = [part for each in self.schemas for part in _find_field_schemas(each, key, matched)]
                tests = [part for each in self._all for part in _find_field_schemas(each, key, matched)]
                if all(each is None for each in schemas):  # {} is a schema too
                    schemas = [schema.get("unevaluatedProperties") for schema in self.schemas]
                self._shared[signature] = type(self)(schemas, tests, self._refs, self._budget)
            self._fields[key] = self._shared[signature]
        return self._fields[key]

    def item(self, index: int | None = None) -> "OwnExpectation":
        """Return what is expected of a list's item; with no index, of one after any "prefixItems"."""
        index = self._prefix_length if index is None else min(index, self._prefix_length)
        if index not in self._shared:
            schemas = [_find_item_schema(schema, index) for schema in self.schemas]
            tests = [_find_item_schema(schema, index) for schema in self._all]
            tests += [schema.get("contains") for schema in self._all]
            self._shared[index] = type(self)(schemas, tests, self._refs, self._budget)
        return self._shared[index]


def _list_dependencies(schema: Schema) -> Iterator[tuple[str, Any]]:
    for keyword in _DEPENDENCIES:
        # A keyword of another dialect was never checked, and may hold anything.
        if isinstance(schema.get(keyword), dict):
            yield from schema[keyword].items()


def _list_mentioned_keys(schema: Schema) -> Iterator[str]:
    yield from (*schema.get("properties", ()), *schema.get("required", ()))
    for key, needs in _list_dependencies(schema):
        yield from [key, *map(str, needs)] if isinstance(needs, list) else [key]


def _mentions_boolean(schema: Schema) -> bool:
    choices = [schema.get("const"), *schema.get("enum", ())]
    return "boolean" in schema.get("type", ()) or any(isinstance(choice, bool) for choice in choices)


def _find_field_schemas(schema: Schema, key: str, matched: frozenset[str]) -> list[Any]:
    found = [part for pattern, part in schema.get("patternProperties", {}).items() if pattern in matched]
    if key in schema.get("properties", ()):
        found.append(schema["properties"][key])
    return found or [schema.get("additionalProperties")]


def _list_prefix_items(schema: Schema) -> list[Any]:
    return next((each for each in map(schema.get, ("prefixItems", "items")) if isinstance(each, list)), [])


def _find_item_schema(schema: Schema, index: int) -> Any:
    if index < len(prefix := _list_prefix_items(schema)):
        return prefix[index]
    return schema.get("additionalItems" if isinstance(schema.get("items"), list) else "items")


def type_by_spelling(value: Any, expected: OwnExpectation) -> Any:
    """Return the data as other validators read it: spelling decides a type, and a blank cell is no field.

    It types JSON decks, values that the schema gives no type, and a second try if `type_by_schema`'s fails.
    """
    if isinstance(value, Map):
        kept = (key for key in value if not _is_blank_cell(value, key))
        return copy_with(value, ((key, type_by_spelling(value[key], expected.field(key))) for key in kept))
    if isinstance(value, Seq):
        return copy_with(value, (type_by_spelling(item, expected.item(n)) for n, item in enumerate(value)))
    if expected.may_be_boolean and isinstance(value, BareText) and value not in expected.spellings:
        return BOOLEANS.get(value.lower(), _parse_literal(value))  # YAML's versions differ over yes and no
    return _parse_literal(value)


def type_by_schema(value: Any, expected: OwnExpectation) -> Any:
    """Return the data with the types that the schema gives. Where it gives none, spelling decides."""
    if isinstance(value, Map):
        kept = (key for key in value if not _is_left_out(value, key, expected))
        return copy_with(value, ((key, type_by_schema(value[key], expected.field(key))) for key in kept))
    if isinstance(value, Seq):
        return copy_with(value, (type_by_schema(item, expected.item(n)) for n, item in enumerate(value)))
    if not expected.types:
        return type_by_spelling(value, expected)
    if "null" in expected.types and _is_null(value, expected):
        return None
    may_be_either = "boolean" in expected.types and "string" in expected.types
    if may_be_either and value not in expected.spellings and type(literal := _parse_literal(value)) is bool:
        return literal
    return coerce(value, expected)


def _parse_literal(value: Any) -> Any:
    """Return unquoted text as the null, boolean or number that it spells, if it spells one."""
    if not isinstance(value, BareText):
        return value
    if isinstance(value, FormattedCell) and value.number is not None:
        return value.number
    if len(value) < 6 and (word := value.lower()) in _LITERALS:
        return _LITERALS[word]
    if not (match := _NUMBER.fullmatch(value)):
        return str(value)
    if not any(match.groups()):
        return int(value)
    if math.isinf(number := float(value)):
        return str(value)
    return int(number) if abs(number) < 2**53 and number.is_integer() else number


def _is_null(value: Any, expected: Expectation) -> bool:
    """Say whether the value spells null, and isn't a word that the schema offers as a choice."""
    allowed = not expected.types or "null" in expected.types
    return allowed and _parse_literal(value) is None and value not in expected.spellings


def _is_blank_cell(record: Map, key: str) -> bool:
    return record[key] is None and bool(record.where(key).cell)


def _is_left_out(record: Map, key: str, expected: OwnExpectation) -> bool:
    if type(record[key]) is BareText and record[key].lower() not in _LITERALS:  # as most are
        return False
    field = expected.field(key)
    if _is_blank_cell(record, key):  # it means null only for a required field that allows null
        return not ("null" in field.types and key in expected.required)
    return key in expected.keys and is_blank(record[key], field) and not _is_null(record[key], field)
