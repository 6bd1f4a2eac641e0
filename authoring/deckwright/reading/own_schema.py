"""A designer's own JSON Schema for one card. It is content, so it can neither fetch nor run for ever."""

import json
from collections.abc import Iterator
from typing import Any

import regex
from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from deckwright.core.errors import Mistake, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import quoted
from deckwright.reading.coercion import Expectation, Schema, coerce
from deckwright.reading.schemas import add_complaints

_REFERENCES_PER_CARD = 50
_OURS = {"count", "accept"}  # any card may have these, whatever its schema says
# These reach Python's own regular expressions, which can't be stopped.
_UNSUPPORTED = ("patternProperties",)


def read_own_schema(text: str, file: str) -> Schema:
    try:
        schema = json.loads(text, object_hook=_without_dialect)
        Draft202012Validator.check_schema(schema)
    except json.JSONDecodeError as failure:
        at = Location(file, failure.lineno, failure.colno)
        raise refusal("bad-schema", at, f"this is not JSON: {failure.msg}", "Mend the JSON here.") from None
    except (SchemaError, RecursionError, ValueError, OverflowError) as failure:
        message = f"this is not a JSON Schema: {quoted(getattr(failure, 'message', failure), 120)}"
        raise refusal("bad-schema", Location(file), message, "Follow JSON Schema 2020-12.") from None
    except Mistake as mistake:
        raise refusal(mistake.code, Location(file), mistake.message, mistake.remedy) from None
    return schema if isinstance(schema, dict) else {"allOf": [schema]}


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
    fields = {key: {"type": sorted(card.field(key).types)} for key in card.keys}
    return {**ours, "items": {"properties": fields | ours["items"]["properties"]}}


def conform_cards(cards: Seq, untyped: Seq, schema: Schema, at: Location, findings: list[Finding]) -> Seq:
    """The cards with their fields typed by the designer's schema.

    `untyped` is the same deck as it was read.
    """
    expected, whole = _of_a_card(schema)
    as_read = dict(zip(untyped.places, untyped, strict=True))
    theirs = Seq(cards.at)
    for card, place in zip(cards, cards.places, strict=True):
        own: Map = coerce(as_read[place], expected)
        card.update((key, value) for key, value in own.items() if key not in _OURS)
        for key in own.keys() & _OURS - set(expected.keys):
            del own[key]
        theirs.put(own, place)
    try:
        validator = _guarded(schema, 10_000 + _REFERENCES_PER_CARD * len(cards))
        for data in [theirs] if whole else theirs:
            add_complaints(data, validator, data.at, findings)
    except Unresolvable as failure:
        message = f"the reference {quoted(failure.ref)} leads nowhere"
        raise refusal("bad-schema", at, message, "Refer only within the file: nothing is fetched.") from None
    except (RecursionError, TimeoutError):
        remedy = "Look for references that loop, and simplify its patterns."
        raise refusal("limit", at, "this schema takes too long to apply", remedy) from None
    except (regex.error, TypeError, AttributeError, ValueError, ArithmeticError) as failure:
        message = f"this schema can't be applied: {quoted(failure, 120)}"
        raise refusal("bad-schema", at, message, "Look at its patterns and references.") from None
    return cards


def _guarded(schema: Schema, left: int) -> Any:
    def pattern(validator: Any, rule: str, value: Any, parent: Schema) -> Iterator[ValidationError]:
        if regex.search(r"\{\d*,?\d{4,}|\}[^{]*\)\{[^{]*\)\{", rule):  # compiling unrolls counted repeats
            raise TimeoutError
        if isinstance(value, str) and not regex.search(rule, value, timeout=0.5):
            yield ValidationError("no match")

    def metered(keyword: str) -> Any:
        def follow(*arguments: Any) -> Any:
            nonlocal left
            left -= 1
            if left < 0:
                raise TimeoutError
            return Draft202012Validator.VALIDATORS[keyword](*arguments)

        return follow

    guards = {"pattern": pattern, "$ref": metered("$ref"), "$dynamicRef": metered("$dynamicRef")}
    extend: Any = validators.extend
    return extend(Draft202012Validator, guards)(schema, registry=Registry())
