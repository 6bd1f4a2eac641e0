"""A designer's own JSON Schema for one card. It is content, so it can neither fetch nor run for ever."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

import regex
from jsonschema import Draft202012Validator, SchemaError
from referencing.exceptions import Unresolvable

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import quoted
from deckwright.reading.coercion import Expectation, coerce
from deckwright.reading.metering import metered_validator
from deckwright.reading.schemas import add_complaints
from deckwright.reading.yaml_reader import read_yaml

_OURS = {"count", "accept"}  # any card may have these, whatever its schema says
# These reach Python's own regular expressions, which can't be stopped.
_UNSUPPORTED = ("patternProperties",)


@lru_cache(maxsize=8)
def read_own_schema(text: str, file: str) -> Schema:
    try:
        schema = json.loads(text, object_hook=_without_dialect, parse_constant=_no_constant)
        _require_modest(schema)
        Draft202012Validator.check_schema(schema)
    except json.JSONDecodeError as failure:
        at = Location(file, failure.lineno, failure.colno)
        remedy = "Mend it here. JSON has double quotes, no comments, and no comma after the last item."
        raise refusal("bad-schema", at, f"this is not JSON: {failure.msg}", remedy) from None
    except (SchemaError, RecursionError, ValueError, OverflowError) as failure:
        at = _place(text, file, list(getattr(failure, "absolute_path", [])))
        message = f"this is not a JSON Schema: {quoted(getattr(failure, 'message', failure), 120)}"
        raise refusal("bad-schema", at, message, "Follow JSON Schema 2020-12.") from None
    except Mistake as mistake:
        raise ContentError([mistake.at(Location(file))]) from None
    return schema if isinstance(schema, dict) else {"allOf": [schema]}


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
    """The JSON reader keeps no places, but nearly all JSON is YAML too."""
    at = Location(file)
    with suppress(ContentError, LookupError, AttributeError):
        node: Any = read_yaml(text, file, []) if path else None
        for step in path:
            at, node = node.where(step), node[step]
    return at


def _without_dialect(schema: Schema) -> Schema:
    # With "$schema", jsonschema would switch to its stock validator, which lacks the guards below.
    schema.pop("$schema", None)
    for keyword in _UNSUPPORTED:
        if keyword in schema:
            raise Mistake(
                "bad-schema", f"{quoted(keyword)} isn't supported", 'List the fields in "properties".'
            )
    return schema


def _of_a_card(schema: Schema) -> tuple[Expectation, bool]:
    """What the schema expects of a card, and whether it describes the whole list (`type: array`) instead."""
    expected = Expectation([schema], schema)
    whole = "array" in expected.types
    return expected.item() if whole else expected, whole


def card_schema(ours: Schema, own: Schema) -> Schema:
    """For reading a table: our deck schema, with the designer's fields and which of them are lists."""
    card = _of_a_card(own)[0]
    fields = {key: _outline(card.field(key)) for key in card.keys}
    return {**ours, "items": {"properties": fields | ours["items"]["properties"]}}


def _outline(expected: Expectation) -> Schema:
    return {"type": sorted(expected.types), "items": {"type": sorted(expected.item().types)}}


def conform_cards(cards: Seq, untyped: Seq, schema: Schema, at: Location, findings: list[Finding]) -> Seq:
    """The cards with their fields typed by the designer's schema.

    `untyped` is the same deck as it was read.
    """
    expected, whole = _of_a_card(schema)
    as_read = dict(zip(untyped.places, untyped, strict=True))
    theirs = Seq(cards.at)
    for card, place in zip(cards, cards.places, strict=True):
        own: Map = coerce(as_read[place], expected)
        card.update(
            (key, value) for key, value in own.items() if key not in _OURS and expected.field(key).types
        )
        for key in own.keys() & _OURS - set(expected.keys):
            del own[key]
        theirs.put(own, place)
    try:
        validator, before = metered_validator(schema, theirs), len(findings)
        for data in [theirs] if whole else theirs:
            add_complaints(
                data, validator, Expectation([schema], schema) if whole else expected, data.at, findings
            )
            if len(findings) - before > limits.FINDINGS_PER_FILE:
                break
    except Unresolvable as failure:
        message = f"the reference {quoted(failure.ref)} leads nowhere"
        raise refusal("bad-schema", at, message, "Refer only within the file: nothing is fetched.") from None
    except (RecursionError, TimeoutError, MemoryError):
        remedy = "Look for references that loop, and simplify its patterns."
        raise refusal("limit", at, "this schema takes too long to apply", remedy) from None
    except (regex.error, TypeError, AttributeError, ValueError, ArithmeticError) as failure:
        message = f"this schema can't be applied: {quoted(failure, 120)}"
        raise refusal("bad-schema", at, message, "Look at its patterns and references.") from None
    return cards
