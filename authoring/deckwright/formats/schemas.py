"""Check located data against a JSON Schema, and word each violation for a designer."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator
from jsonschema.validators import extend

from deckwright.core import limits
from deckwright.core.findings import Finding, error, too_many_findings
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import did_you_mean, find_closest, listed, printable, quoted, suggest_choices
from deckwright.formats.coercion import Expectation, coerce

_TYPE_WORDS = {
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
    "maxProperties": "can have at most {} entries",
    "maxItems": "can have at most {} entries",
    "minLength": "needs at least {} characters",
    "maxLength": "can have at most {} characters",
}


class UnknownKeys(ValidationError):
    """A violation that lists the unknown keys, since "properties" alone may not tell which they are."""

    keys: list[str]


class WrongCount(ValidationError):
    """A deck has too few or too many copies. The message gives the numbers."""


def apply_schema(
    data: Any, schema: Schema, at: Location, findings: list[Finding], passed: set[str] | None = None
) -> Any:
    """Return the data with its types, and add a finding for each way in which it breaks the schema.

    Broken entries are left out, so that later checks can still run on the rest; if the whole is broken, the
    result is None. An entry whose `repr` is in `passed` isn't checked again, and one that passes is added.
    """
    expected = Expectation([schema], schema)
    if isinstance(data, Seq) and len(data) > schema.get("maxItems", len(data)):  # before the slow part
        message = f"this file has over {schema['maxItems']:,} entries"
        findings.append(error("limit", data.where(schema["maxItems"]), message, "Split the game."))
        return None
    typed = coerce(data, expected)
    broken = report_violations(typed, _build_validator(schema, typed, passed), expected, at, findings)
    if None in broken:
        return None
    if isinstance(typed, Seq) and expected.item().closed:  # an unknown key's value could be anything
        for entry in (entry for entry in typed if isinstance(entry, Map)):
            for key in entry.keys() - expected.item().keys.keys():
                del entry[key]
    if isinstance(typed, Map):
        for key in broken:
            del typed[str(key)]
    elif broken:
        valid = Seq(typed.at)
        for index in sorted(set(range(len(typed))) - broken):
            valid.put(typed[index], typed.where(index))
        return valid
    return typed


def _build_validator(schema: Schema, entries: Any, passed: set[str] | None) -> Validator:
    """Return a validator that is quicker over long lists, and skips the entries that have `passed`."""

    def items(validator: Any, wanted: Any, instance: Any, within: Schema) -> Iterator[ValidationError]:
        is_plain = isinstance(wanted, dict) and "$id" not in wanted and "prefixItems" not in within
        if not (is_plain and isinstance(instance, list)):
            yield from Draft202012Validator.VALIDATORS["items"](validator, wanted, instance, within)
            return
        known = passed if within is schema and instance is entries else None
        of_item = validator.evolve(schema=wanted)  # which jsonschema would do again for each
        for number, item in enumerate(instance):
            if known is not None and repr(item) in known:
                continue
            failure = None
            for failure in of_item.iter_errors(item):
                failure.path.appendleft(number)
                yield failure
            if known is not None and not failure:
                known.add(repr(item))

    validator: Validator = extend(Draft202012Validator, {"items": items})(schema)  # type: ignore[no-untyped-call]
    return validator


def report_violations(
    typed: Any, validator: Validator, expected: Expectation, at: Location, findings: list[Finding]
) -> set[Any]:
    """Add a finding for each violation. Return the top-level keys or indexes at fault; None means all."""
    found: dict[Finding, None] = {}
    broken: set[Any] = set()
    for failure in validator.iter_errors(typed):
        found |= dict.fromkeys(islice(_explain(failure, typed, expected, at), limits.FINDINGS_PER_FILE + 1))
        if len(found) > limits.FINDINGS_PER_FILE:
            *shown, last = islice(found, limits.FINDINGS_PER_FILE + 1)
            findings += [*shown, too_many_findings(last.at)]
            return {None}
        if failure.validator != "additionalProperties" and (failure.path or failure.validator != "required"):
            broken.add(failure.path[0] if failure.path else None)
    findings += found
    return broken


def _explain(failure: ValidationError, root: Any, expected: Expectation, at: Location) -> Iterator[Finding]:
    if failure.context:
        failure = best_match([failure])
    node, subject = root, None
    name = "this file" if at == Location(at.file) else "this entry"
    for step in failure.absolute_path:
        at, node = node.where(step), node[step]
        expected = expected.field(step) if isinstance(step, str) else expected.item(step)
        name = quoted(step) if isinstance(step, str) else "this entry"
        subject = subject or (at if isinstance(root, Seq) else None)
    schema = failure.schema if isinstance(failure.schema, dict) else {}
    for code, place, message, remedy in _word_violation(failure, schema, expected, name, at):
        heading = code == "unknown-key" and place.cell  # one mistake, however many rows are under it
        remedy = remedy.strip() or "Change it to fit the schema."
        yield error(code, place, message, remedy, None if heading else subject)


def _word_violation(
    failure: ValidationError, schema: Schema, expected: Expectation, name: str, at: Location
) -> Iterator[tuple[str, Location, str, str]]:
    """Yield the code, place, message and remedy of each finding. `name` is what to call the value."""
    keyword = str(failure.validator)
    value: Any = failure.instance
    rule: Any = failure.validator_value
    about = schema.get("description", "")
    known = schema.get("properties", {})
    if isinstance(failure, WrongCount):
        which = 'that fit the schema\'s "contains" rule' if keyword == "contains" else "in all"
        message = f"counting copies {which}, this deck has {failure.message}"
        yield "bad-value" if keyword == "contains" else "out-of-range", at, message, about
    elif isinstance(failure, UnknownKeys) and keyword == "unevaluatedProperties":
        for key in failure.keys:
            remedy = did_you_mean(key, expected.keys.keys() - {key}) or "Remove it, or add it to the schema."
            yield "bad-value", value.where_key(key), f"the schema doesn't allow {quoted(key)} here", remedy
    elif keyword == "additionalProperties" and isinstance(value, Map):
        keys = [*known, *(f"those that match {quoted(each)}" for each in schema.get("patternProperties", ()))]
        for key in getattr(failure, "keys", None) or (key for key in value if key not in known):
            remedy = _advise_on_key(key, value, keys)
            if value.where_key(key).cell:
                remedy += ' To keep a column of notes, start its heading with "#".'
            yield "unknown-key", value.where_key(key), f"unknown key {quoted(key)}", remedy
    elif keyword == "required" and isinstance(value, Map):
        unknown_keys = [key for key in value if key not in expected.keys][:20] if expected.closed else []
        mistyped = {find_closest(unknown, expected.keys) for unknown in unknown_keys}  # one problem, not two
        for key in (key for key in rule if key not in value and key not in mistyped):
            descriptions = (s["description"] for s in expected.field(key).schemas if "description" in s)
            remedy = f"Add it. {next(descriptions, about)}"
            state = "blank" if key in value.places else "missing"
            yield "missing-key", value.where_key(key), f"{quoted(key)} is {state}", remedy
    elif keyword in ("dependencies", "dependentRequired") and isinstance(value, Map):
        for key, needs in rule.items():
            for needed in needs if key in value and isinstance(needs, list) else ():
                if needed not in value:
                    message = f"with {quoted(key)}, {name} needs {quoted(needed)} too"
                    yield "bad-value", value.where_key(key), message, f"Add it. {about}"
    elif keyword in ("enum", "const"):
        choices = [printable(_spell(choice)) for choice in (rule if keyword == "enum" else [rule])]
        remedy = suggest_choices(_spell(value), choices)
        yield "bad-value", at, f"{name} can't be {_describe(value)}", remedy
    elif keyword == "type":
        wanted = listed([_TYPE_WORDS[kind] for kind in ([rule] if isinstance(rule, str) else rule)], "or")
        if "string" in rule and isinstance(value, dict | list):
            about = "An unquoted colon or bracket does this: put the text in straight quotes."
        elif rule == "array" and name == "this file":
            about = f'Start each entry with "- ": a plain hyphen and a space. {about}'
        elif rule == "object" and isinstance(value, str) and re.match(r"\w+(:\S|:\xa0|：)", value):
            about = "Type a plain colon and a plain space after the key."
        elif isinstance(value, str) and re.fullmatch(r"[0-9]+[.,][0-9]{3}|[0-9]+,[0-9]+", value):
            about = "Write numbers without thousands separators, and decimals with a point."
        yield "wrong-type", at, f"{name} must be {wanted}, not {_describe(value)}", about
    elif keyword in _BOUNDS:
        if schema.get(exclusive := f"exclusive{keyword.title()}") is True:  # as draft 4 says it
            keyword = exclusive
        message = f"{name} {_BOUNDS[keyword].format(f'{rule:,}')}"
        if rule == 1 and keyword in ("minItems", "minLength"):
            message = f"{name} is empty"
        yield "out-of-range", at, message, about
    elif keyword == "pattern":
        remedy = about or f"It must match {quoted(rule)}."
        yield "bad-value", at, f"{name} can't be {_describe(value)}", remedy
    elif failure.schema is False:
        yield "bad-value", at, f"the schema doesn't allow {_describe(value)} in {name}", ""
    else:
        yield "bad-value", at, f"{name} breaks the schema's {quoted(keyword)} rule", about


def _advise_on_key(key: str, mapping: Map, keys: Collection[str]) -> str:
    """Return the remedy for an unknown key. It never suggests one that would then be there twice."""
    free = (each for each in keys if mapping.get(each) is None)
    return did_you_mean(key, free) or f"Remove it. The keys here are {listed(keys, most=40)}."


def narrow_key_hints(findings: list[Finding], mappings: Iterable[tuple[Map, Collection[str]]]) -> None:
    """Make the remedies of unknown keys offer only the keys that are given with each mapping, if any are.

    One schema serves every type of shape, or kind of deck, so it allows keys that this one would refuse.
    """
    unknown = {finding.at: n for n, finding in enumerate(findings) if finding.code == "unknown-key"}
    for mapping, keys in mappings if unknown else ():
        for key in mapping if keys else ():
            if (n := unknown.get(mapping.where_key(key))) is not None:
                findings[n] = replace(findings[n], remedy=_advise_on_key(key, mapping, sorted(keys)).strip())


def _describe(value: Any) -> str:
    if isinstance(value, dict | list):
        return _TYPE_WORDS["object" if isinstance(value, dict) else "array"]
    return quoted(_spell(value)) if value != "" else "blank"


def _spell(value: Any) -> str:
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)
