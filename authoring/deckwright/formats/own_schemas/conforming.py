"""A designer's own JSON Schema for a card or a deck. It is content, so it can't fetch or run for ever."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import regex
from jsonschema import FormatChecker, ValidationError
from referencing.exceptions import Unresolvable

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import quoted
from deckwright.formats.coercion import Expectation, coerce, is_blank
from deckwright.formats.json_reader import read_json
from deckwright.formats.own_schemas.types import Links, OwnExpectation, as_expected, as_json
from deckwright.formats.own_schemas.validator import (
    DIALECTS,
    LATEST,
    Guard,
    Meter,
    address_of,
    compiled,
    dialect_of,
)
from deckwright.formats.schemas import add_complaints

_OURS = {"count", "accept"}  # any card may have these, whatever its schema says
_OF_A_LIST = {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"}
_TOO_SLOW = (RecursionError, TimeoutError, MemoryError)
_MALFORMED = (regex.error, TypeError, AttributeError, ValueError, ArithmeticError, LookupError)


@lru_cache(maxsize=8)
def read_own_schema(text: str, file: str) -> Schema:
    """Its "$schema" is that of the dialect in which it is applied."""
    named = LATEST
    try:
        schema = json.loads(text, parse_constant=_no_constant)
        _require_modest(schema)
        named = dialect_of(schema)
        return _checked({"allOf": [schema]} if isinstance(schema, bool) else schema, named)
    except json.JSONDecodeError as failure:
        at = Location(file, failure.lineno, failure.colno)
        remedy = "Mend it here. JSON has double quotes, no comments, and no comma after the last item."
        raise refusal("bad-schema", at, f"this is not JSON: {failure.msg}", remedy) from None
    except (ValidationError, RecursionError, ValueError, OverflowError) as failure:
        at = _place(text, file, list(getattr(failure, "absolute_path", [])))
        message = f"this is not a JSON Schema: {quoted(getattr(failure, 'message', failure), 120)}"
        remedy = f'Follow JSON Schema {named}, or name another dialect in "$schema".'
        raise refusal("bad-schema", at, message, remedy) from None
    except TimeoutError:
        raise refusal("limit", Location(file), "this schema takes too long to read", "Simplify it.") from None
    except Mistake as mistake:
        raise ContentError([mistake.at(Location(file))]) from None


def _checked(schema: Any, named: str) -> Schema:
    """One that names an old dialect, and makes sense only in the latest, is taken as that."""
    guard, formats = Guard(Meter(limits.SCHEMA_CHECK_SECONDS)), FormatChecker(())
    formats.checks("regex", (regex.error, ValueError))(_compiles)
    failures, sound = [], []
    for dialect in dict.fromkeys([named, LATEST]):
        meant = schema | {"$schema": address_of(dialect)} if isinstance(schema, dict) else schema
        if failure := next(guard.validator(DIALECTS[dialect].META_SCHEMA, formats).iter_errors(meant), None):
            failures.append(failure)
        elif Links(meant).broken:
            sound.append(meant)
        else:
            return dict(meant)
    if not sound:
        raise failures[0]
    return dict(sound[0])


def _compiles(pattern: object) -> bool:
    with suppress(TimeoutError):  # too large, which matters only if a card leads there
        compiled(pattern if isinstance(pattern, str) else "")
    return True


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _require_modest(schema: Any) -> None:
    values, parts = [schema], 0
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        parts += isinstance(value, dict | list | bool)
        if parts > limits.SCHEMA_PARTS or len(values) > limits.SCHEMA_VALUES:
            message = f"this schema has over {limits.SCHEMA_PARTS:,} parts or {limits.SCHEMA_VALUES:,} values"
            raise Mistake("limit", message, "Make it smaller.")


def _place(text: str, file: str, path: list[Any]) -> Location:
    at = Location(file)
    with suppress(ContentError, LookupError, AttributeError):
        node: Any = read_json(text, file, []) if path else None
        for step in path:
            at, node = node.where(step), node[step]
    return at


def _expectations(schema: Schema, meter: Meter) -> tuple[OwnExpectation, bool]:
    """What the schema expects, and whether that is of the whole list rather than of one card."""
    expected = OwnExpectation([schema], [], Links(schema), meter)
    if expected.types or expected.mentioned:
        return expected, "array" in expected.types
    return expected, any(not _OF_A_LIST.isdisjoint(part) for part in expected.schemas)


def card_expectation(schema: Schema) -> OwnExpectation:
    """What it expects of one card. A fault in it is reported when it is applied."""
    with suppress(*_TOO_SLOW, *_MALFORMED):
        expected, whole = _expectations(schema, Meter())
        return expected.item() if whole else expected
    return _expectations({}, Meter())[0]


def card_schema(ours: Schema, own: Schema) -> Schema:
    """For reading a table: our deck schema, with the designer's fields and which of them are lists."""
    card, fields = card_expectation(own), {}
    with suppress(*_TOO_SLOW, *_MALFORMED):
        fields = {key: _outline(card.field(key)) for key in (*card.keys, *sorted(card.mentioned))}
    return {**ours, "items": {"properties": fields | ours["items"]["properties"]}}


def _outline(expected: Expectation) -> Schema:
    types = expected.types - {"null"}  # a blank cell says that
    return {"type": sorted(types), "items": {"type": sorted(expected.item().types)}}


def conform_cards(
    cards: Seq, untyped: Seq, schema: Schema, at: Location, findings: list[Finding], passed: set[str] | None
) -> Seq:
    """The cards with their fields typed by the designer's schema.

    `untyped` is the same deck as it was read, and `passed` is as for `conform`.
    """
    by_place, as_read, typed = dict(zip(untyped.places, untyped, strict=True)), Seq(cards.at), Seq(cards.at)
    spelled = cards.at.file.lower().endswith(".json")  # JSON says what type each value has
    with _applying(at):
        expected, whole = _expectations(schema, meter := Meter())
        for index, (card, place) in enumerate(zip(cards, cards.places, strict=True)):
            meter.earn()
            of_card, record = expected.item(index) if whole else expected, by_place[place]
            seen = (as_json if spelled else as_expected)(record, of_card)
            _type_fields(card, record, of_card, {} if spelled else seen)
            for key in seen.keys() & _OURS - of_card.mentioned:
                del seen[key]
            as_read.put(record, place)
            typed.put(seen, place)
        copies = [card.get("count", 1) for card in cards] if whole else None
        findings += _complaints(typed, as_read, schema, expected, copies, None if whole else passed)
    return cards


def _type_fields(card: Map, record: Map, expected: OwnExpectation, seen: dict[str, Any]) -> None:
    """What the schema has `seen` as text or a number prints as that, and needn't be typed again."""
    for key, value in record.items():
        if value is None or key in _OURS or not (below := expected.field(key)).types:
            continue
        if type(seen.get(key)) in (str, int, float):
            card[key] = seen[key]
        else:
            card[key] = "" if is_blank(value, below) else coerce(value, below)


def _complaints(
    typed: Seq,
    as_read: Seq,
    schema: Schema,
    expected: OwnExpectation,
    copies: list[int] | None,
    passed: set[str] | None,
) -> list[Finding]:
    """With `copies`, the schema is of the whole list."""
    guard, found = Guard(Meter()), list[Finding]()
    validator = guard.validator(schema)
    for data, original in [(typed, as_read)] if copies else zip(typed, as_read, strict=True):
        if passed is not None and repr(data) in passed:
            continue
        complaints: list[Finding] = []
        guard.begin(data, copies)
        add_complaints(data, validator, expected, data.at, complaints)
        # Our reading of a value's type must never fail what other validators pass.
        if complaints:
            guard.begin(other := as_json(original, expected), copies)
            if validator.is_valid(other):
                continue
        elif passed is not None:
            passed.add(repr(data))
        found += complaints
        if len(found) > limits.FINDINGS_PER_FILE:
            break
    return found


@contextmanager
def _applying(at: Location) -> Iterator[None]:
    try:
        yield
    except Unresolvable as failure:
        message = f"the reference {quoted(failure.ref)} leads nowhere"
        raise refusal("bad-schema", at, message, "Refer only within the file: nothing is fetched.") from None
    except _TOO_SLOW:
        remedy = "Look for references that loop, and simplify its patterns."
        raise refusal("limit", at, "this schema takes too long to apply", remedy) from None
    except _MALFORMED as failure:
        message = f"this schema can't be applied: {quoted(failure, 120)}"
        raise refusal("bad-schema", at, message, "Look at its patterns and references.") from None
