"""Hold located data to a JSON Schema, and word each complaint for a designer."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator

from deckwright.core import limits
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import SCHEMAS
from deckwright.core.wording import closest, listed, quoted, suggestion
from deckwright.reading.coercion import Expectation, Schema, coerce

_KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of key: value lines",
    "null": "nothing",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "minItems": "needs at least {} entries",
    "maxItems": "can have at most {} entries",
    "minLength": "needs at least {} characters",
    "maxLength": "can have at most {} characters",
}


def schema_names() -> list[str]:
    return sorted(path.name.removesuffix(".schema.json") for path in SCHEMAS.glob("*.schema.json"))


def schema_bytes(name: str) -> bytes:
    return (SCHEMAS / f"{name}.schema.json").read_bytes()


@cache
def shipped_schema(name: str) -> Schema:
    schema: Schema = json.loads(schema_bytes(name))
    return schema


def conform(data: Any, schema: Schema, at: Location, findings: list[Finding]) -> Any:
    """The data with its types, after adding a finding for each way in which it breaks the schema.

    Broken entries are left out, so that later checks can still run on the rest. None if all is broken.
    """
    typed = coerce(data, Expectation([schema], schema))
    broken = add_complaints(typed, Draft202012Validator(schema), at, findings)
    if None in broken:
        return None
    if isinstance(typed, Map):
        for key in broken:
            del typed[str(key)]
    elif broken:
        sound = Seq(typed.at)
        for index in sorted(set(range(len(typed))) - broken):
            sound.put(typed[index], typed.where(index))
        return sound
    return typed


def add_complaints(typed: Any, validator: Validator, at: Location, findings: list[Finding]) -> set[Any]:
    """Returns the top-level keys or indexes that can't be used, with None for the whole."""
    found: dict[Finding, None] = {}
    broken: set[Any] = set()
    for failure in validator.iter_errors(typed):
        found.update(dict.fromkeys(islice(_explain(failure, typed, at), limits.FINDINGS_PER_FILE + 1)))
        if len(found) > limits.FINDINGS_PER_FILE:
            *shown, last = islice(found, limits.FINDINGS_PER_FILE + 1)
            message = f"stopped after {limits.FINDINGS_PER_FILE} problems in this file"
            findings += [*shown, error("limit", last.at, message, "Mend those above, then run again.")]
            return {None}
        if failure.validator != "additionalProperties" and (failure.path or failure.validator != "required"):
            broken.add(failure.path[0] if failure.path else None)
    findings += found
    return broken


def _explain(failure: ValidationError, root: Any, at: Location) -> Iterator[Finding]:
    if failure.context:
        failure = best_match([failure])
    node, name, subject = root, "this file", None
    for step in failure.absolute_path:
        at, node = node.where(step), node[step]
        name = quoted(step) if isinstance(step, str) else "this entry"
        subject = subject or (at if isinstance(root, Seq) else None)
    schema = failure.schema if isinstance(failure.schema, dict) else {}
    for code, place, message, remedy in _wordings(failure, schema, name, at):
        yield error(code, place, message, remedy.strip() or "Change it to fit the schema.", subject)


def _wordings(
    failure: ValidationError, schema: Schema, name: str, at: Location
) -> Iterator[tuple[str, Location, str, str]]:
    keyword, value = str(failure.validator), failure.instance
    rule: Any = failure.validator_value
    about = schema.get("description", "")
    known = schema.get("properties", {})
    if keyword == "additionalProperties" and isinstance(value, Map):
        for key in (key for key in value if key not in known):
            remedy = suggestion(key, known) or f"Remove it. The keys here are {listed(known, most=40)}."
            yield "unknown-key", value.where_key(key), f"unknown key {quoted(key)}", remedy
    elif keyword == "required" and isinstance(value, Map):
        strays = (
            [key for key in value if key not in known] if schema.get("additionalProperties") is False else []
        )
        for key in rule:
            if key in value or any(closest(stray, known) == key for stray in strays):
                continue  # a mistyped key is one problem, not two
            about_key = known[key].get("description", "") if isinstance(known.get(key), dict) else about
            state = "blank" if key in value.places else "missing"
            yield "missing-key", value.where_key(key), f"{quoted(key)} is {state}", f"Add it. {about_key}"
    elif keyword in ("enum", "const"):
        choices = [str(choice) for choice in (rule if keyword == "enum" else [rule])]
        remedy = f"{suggestion(str(value), choices)}Use {listed(choices, 'or')}."
        yield "bad-value", at, f"{name} can't be {_shown(value)}", remedy
    elif keyword == "type":
        wanted = listed([_KINDS[kind] for kind in ([rule] if isinstance(rule, str) else rule)], "or")
        if "string" in rule and isinstance(value, dict | list):
            about = "An unquoted colon or bracket does this: put the text in straight quotes."
        elif rule == "array" and name == "this file":
            about = f'Start each entry with "- ". {about}'
        yield "wrong-type", at, f"{name} must be {wanted}, not {_shown(value)}", about
    elif keyword in _BOUNDS:
        message = f"{name} {_BOUNDS[keyword].format(f'{rule:,}')}"
        if rule == 1 and keyword in ("minItems", "minLength"):
            message = f"{name} is empty"
        yield "out-of-range", at, message, about
    elif keyword == "pattern":
        yield "bad-value", at, f"{name} can't be {_shown(value)}", about or f"It must match {quoted(rule)}."
    else:
        yield "bad-value", at, f"{name} breaks the schema's {quoted(keyword)} rule", about


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return _KINDS["object" if isinstance(value, dict) else "array"]
    return quoted(value) if value != "" else "blank"
