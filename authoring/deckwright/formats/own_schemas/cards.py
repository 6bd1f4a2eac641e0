"""Read a designer's own JSON Schema, and apply it to a deck.

The schema describes one card, or the whole list. It is content, so it may neither fetch nor run for ever.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import regex
from jsonschema import FormatChecker, ValidationError
from referencing.exceptions import Unresolvable

from deckwright.core import limits
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import quoted
from deckwright.formats.coercion import BLANK, Expectation, coerce, copy_with, is_blank
from deckwright.formats.json_reader import read_json
from deckwright.formats.own_schemas import validator
from deckwright.formats.own_schemas.expectations import (
    OwnExpectation,
    ReferenceIndex,
    type_by_schema,
    type_by_spelling,
)
from deckwright.formats.own_schemas.validator import SchemaBudget, ValidatorFactory
from deckwright.formats.schemas import report_violations

_BUILT_IN_KEYS = {"count", "accept"}  # any card may have these, whatever its schema says
_LIST_KEYWORDS = {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"}
_TOO_SLOW = (RecursionError, TimeoutError, MemoryError)
_MALFORMED = (regex.error, TypeError, AttributeError, ValueError, ArithmeticError, LookupError)


@lru_cache(maxsize=8)
def read_own_schema(text: str, file: str) -> Schema:
    """Parse and check a schema. In the result, "$schema" names the dialect in which it is applied."""
    dialect = validator.LATEST_DIALECT
    try:
        schema = json.loads(text, parse_constant=_refuse_constant)
        _check_size(schema, file)
        dialect = validator.find_dialect(schema)
        return _check_schema({"allOf": [schema]} if isinstance(schema, bool) else schema, dialect)
    except json.JSONDecodeError as failure:
        at = Location(file, failure.lineno, failure.colno)
        remedy = "Mend it here. JSON has double quotes, no comments, and no comma after the last item."
        raise content_error("bad-schema", at, f"this is not JSON: {failure.msg}", remedy) from None
    except (ValidationError, RecursionError, ValueError, OverflowError) as failure:
        at = _locate(text, file, list(getattr(failure, "absolute_path", [])))
        message = f"this is not a JSON Schema: {quoted(getattr(failure, 'message', failure), 120)}"
        remedy = f'Follow JSON Schema {dialect}, or name another dialect in "$schema".'
        raise content_error("bad-schema", at, message, remedy) from None
    except TimeoutError:
        message = "this schema takes too long to read"
        raise content_error("limit", Location(file), message, "Simplify it.") from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _check_size(schema: Any, file: str) -> None:
    values = [schema]
    for value in values:
        if isinstance(value, dict | list) and len(values) <= limits.SCHEMA_VALUES:
            values += value.values() if isinstance(value, dict) else value
    parts = [value for value in values if isinstance(value, dict | list | bool)]
    if len(parts) > limits.SCHEMA_PARTS or len(values) > limits.SCHEMA_VALUES:
        message = f"this schema has over {limits.SCHEMA_PARTS:,} parts or {limits.SCHEMA_VALUES:,} values"
        raise content_error("limit", Location(file), message, "Make it smaller.")


def _check_schema(schema: Any, named_dialect: str) -> Schema:
    """Return the schema in the dialect that it names; or in the latest, if only that makes sense of it."""
    factory = ValidatorFactory(SchemaBudget(limits.SCHEMA_CHECK_SECONDS))
    formats = FormatChecker(())
    formats.checks("regex", (regex.error, ValueError))(_check_pattern)
    failures, with_broken_refs = [], []
    for dialect in dict.fromkeys([named_dialect, validator.LATEST_DIALECT]):
        meta = validator.DIALECTS[dialect].META_SCHEMA
        candidate = schema | {"$schema": meta["$schema"]} if isinstance(schema, dict) else schema
        if failure := next(factory.build(meta, formats).iter_errors(candidate), None):
            failures.append(failure)
        elif ReferenceIndex(candidate).broken:
            with_broken_refs.append(candidate)
        else:
            return dict(candidate)
    if not with_broken_refs:
        raise failures[0]
    return dict(with_broken_refs[0])


def _check_pattern(pattern: object) -> bool:
    with suppress(TimeoutError):  # too large, which matters only if a card reaches it
        validator.compile_pattern(pattern if isinstance(pattern, str) else "")
    return True


def _locate(text: str, file: str, path: list[Any]) -> Location:
    at = Location(file)
    with suppress(ContentError, LookupError, AttributeError):
        node: Any = read_json(text, file, []) if path else None
        for step in path:
            at, node = node.where(step), node[step]
    return at


class LenientExpectation(OwnExpectation):
    """For an editor, which asks now and then. Where the schema is too slow or faulty, nothing is expected."""

    def field(self, key: str) -> OwnExpectation:
        """Return what is expected of the value under a key."""
        return self._ask(super().field, key)

    def item(self, index: int | None = None) -> OwnExpectation:
        """Return what is expected of a list's item."""
        return self._ask(super().item, index)

    def _ask(self, find: Callable[[Any], OwnExpectation], step: object) -> OwnExpectation:
        with suppress(*_TOO_SLOW, *_MALFORMED), self._budget.resume():
            return find(step)
        return build_card_expectation({}, LenientExpectation)


def _build_expectation(
    schema: Schema, budget: SchemaBudget, kind: type[OwnExpectation] = OwnExpectation
) -> tuple[OwnExpectation, bool]:
    """Return what the schema expects, and whether that is of the whole list rather than of one card."""
    expected = kind([schema], [], ReferenceIndex(schema), budget)
    if expected.types or expected.mentioned:
        return expected, "array" in expected.types
    return expected, any(not _LIST_KEYWORDS.isdisjoint(part) for part in expected.schemas)


def build_card_expectation(schema: Schema, kind: type[OwnExpectation] = OwnExpectation) -> OwnExpectation:
    """Return what the schema expects of one card. A fault in the schema is reported when it is applied."""
    with suppress(*_TOO_SLOW, *_MALFORMED):
        expected, is_list = _build_expectation(schema, SchemaBudget(), kind)
        return expected.item() if is_list else expected
    return _build_expectation({}, SchemaBudget(), kind)[0]


def build_table_schema(ours: Schema, own: Schema) -> Schema:
    """Return our deck schema with the designer's fields added, to tell which columns of a table are lists."""
    card, fields = build_card_expectation(own), {}
    with suppress(*_TOO_SLOW, *_MALFORMED):
        fields = {key: _outline_field(card.field(key)) for key in (*card.keys, *sorted(card.mentioned))}
    return {**ours, "items": {"properties": fields | ours["items"]["properties"]}}


def _outline_field(expected: Expectation) -> Schema:
    types = expected.types - {"null"}  # a blank cell says that
    return {"type": sorted(types), "items": {"type": sorted(expected.item().types)}}


def apply_own_schema(
    cards: Seq, untyped: Seq, schema: Schema, at: Location, findings: list[Finding], passed: set[str] | None
) -> Seq:
    """Give the cards' fields the types in the designer's schema, report what breaks it, and return the cards.

    `untyped` is the same deck as it was read. `passed` is as for `apply_schema`.
    """
    by_place = dict(zip(untyped.places, untyped, strict=True))
    records = copy_with(cards, (by_place[place] for place in cards.places))
    typed = copy_with(cards, ())
    is_json = cards.at.file.lower().endswith(".json")  # which says what type each value has
    with _refuse_faulty_schema(at):
        budget = SchemaBudget()
        expected, is_list = _build_expectation(schema, budget)
        for index, (card, record) in enumerate(zip(cards, records, strict=True)):
            budget.earn_for_card()
            of_card = expected.item(index) if is_list else expected
            fields = type_by_spelling(record, of_card) if is_json else type_by_schema(record, of_card)
            _set_typed_fields(card, record, of_card, {} if is_json else fields)
            for key in fields.keys() & _BUILT_IN_KEYS - of_card.mentioned:
                del fields[key]
            typed.append(fields)
        copies = [card.get("count", 1) for card in cards] if is_list else []
        findings += _find_violations(typed, records, schema, expected, copies, None if is_list else passed)
    return cards


def _set_typed_fields(card: Map, record: Map, expected: OwnExpectation, typed: dict[str, Any]) -> None:
    """Set each field that the schema gives a type. Text or a number in `typed` needn't be typed again."""
    for key, value in record.items():
        if value is None or key in _BUILT_IN_KEYS or not (field := expected.field(key)).types:
            continue
        if type(typed.get(key)) in (str, int, float):
            card[key] = typed[key]
        else:
            card[key] = BLANK if is_blank(value, field) else coerce(value, field)


def _find_violations(
    typed: Seq, raw: Seq, schema: Schema, expected: OwnExpectation, copies: list[int], passed: set[str] | None
) -> list[Finding]:
    """Validate each card; or, given the number of `copies` of each, the whole list."""
    factory = ValidatorFactory(SchemaBudget())
    checker = factory.build(schema)
    findings: list[Finding] = []
    for data, original in [(typed, raw)] if copies else zip(typed, raw, strict=True):
        if passed is not None and repr(data) in passed:
            continue
        violations: list[Finding] = []
        factory.begin(data, copies)
        report_violations(data, checker, expected, data.at, violations)
        # Our reading of a value's type must never fail what other validators pass.
        if violations:
            factory.begin(as_spelled := type_by_spelling(original, expected), copies)
            if checker.is_valid(as_spelled):
                continue
        elif passed is not None:
            passed.add(repr(data))
        findings += violations
        if len(findings) > limits.FINDINGS_PER_FILE:
            break
    return findings


@contextmanager
def _refuse_faulty_schema(at: Location) -> Iterator[None]:
    try:
        yield
    except Unresolvable as failure:
        message = f"the reference {quoted(failure.ref)} leads nowhere"
        remedy = "Refer only within the file: nothing is fetched."
        raise content_error("bad-schema", at, message, remedy) from None
    except _TOO_SLOW:
        remedy = "Look for references that loop, and simplify its patterns."
        raise content_error("limit", at, "this schema takes too long to apply", remedy) from None
    except _MALFORMED as failure:
        message = f"this schema can't be applied: {quoted(failure, 120)}"
        raise content_error("bad-schema", at, message, "Look at its patterns and references.") from None
