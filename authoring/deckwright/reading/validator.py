"""A short cut past the JSON Schema library, which costs more to load and run than reading a deck does.

It only ever passes valid data. Whatever it doesn't pass goes to the library, which decides and explains.
"""

import re
from collections.abc import Iterator, Sized
from typing import Any

from deckwright.reading.coercion import Schema

_NOTES = {"$schema", "$defs", "title", "description", "default", "examples", "then"}
_TYPES = (
    (str, ("string",)),
    (bool, ("boolean",)),
    (int, ("integer", "number")),
    (list, ("array",)),
    (dict, ("object",)),
)
# Each bound, what it applies to, and which way.
_BOUNDS: dict[str, tuple[type[Sized], int]] = {
    "minLength": (str, 1),
    "maxLength": (str, -1),
    "minItems": (list, 1),
    "maxItems": (list, -1),
    "maxProperties": (dict, -1),
}


class _Unsure(Exception):
    """A keyword or a value that the short cut doesn't know."""


def surely_valid(value: Any, schema: Any, root: Schema) -> bool:
    try:
        return _meets(value, schema, root)
    except _Unsure:
        return False


def _meets(value: Any, schema: Any, root: Schema) -> bool:
    if isinstance(schema, bool):
        return schema
    for keyword, rule in schema.items():  # a loop is twice as quick as all() here
        if keyword not in _NOTES and not _meets_rule(value, keyword, rule, schema, root):
            return False
    return True


def _meets_rule(value: Any, keyword: str, rule: Any, schema: Schema, root: Schema) -> bool:
    if keyword in _BOUNDS:
        kind, sign = _BOUNDS[keyword]
        return not isinstance(value, kind) or bool(sign * (len(value) - rule) >= 0)
    keys = value if isinstance(value, dict) else {}
    match keyword:
        case "type":
            return any(
                name == rule or (isinstance(rule, list) and name in rule) for name in _type_names(value)
            )
        case "minimum" | "maximum":
            return "number" not in _type_names(value) or bool(
                value >= rule if keyword == "minimum" else value <= rule
            )
        case "enum" | "const" if isinstance(value, str):
            return value in (rule if keyword == "enum" else [rule])
        case "pattern":
            return not isinstance(value, str) or bool(re.search(rule, value))
        case "items":
            return not isinstance(value, list) or all(_meets(item, rule, root) for item in value)
        case "required":
            return not isinstance(value, dict) or all(key in value for key in rule)
        case "properties":
            return all(_meets(item, rule[key], root) for key, item in keys.items() if key in rule)
        case "additionalProperties":
            return all(
                _meets(item, rule, root)
                for key, item in keys.items()
                if key not in schema.get("properties", ())
            )
        case "propertyNames":
            return all(_meets(key, rule, root) for key in keys)
        case "if":
            return not _meets(value, rule, root) or _meets(value, schema.get("then", True), root)
        case "$ref" if rule.startswith("#/$defs/"):
            return _meets(value, root["$defs"][rule.removeprefix("#/$defs/")], root)
    raise _Unsure


def _type_names(value: Any) -> tuple[str, ...]:
    if isinstance(value, float):
        return ("integer", "number") if value.is_integer() else ("number",)
    for kind, names in _TYPES:
        if isinstance(value, kind):
            return names
    raise _Unsure


def library_validator(schema: Schema) -> Any:
    """The stock validator, which spends its time only on the parts of the data that aren't surely valid."""
    from jsonschema import Draft202012Validator, validators

    def properties(validator: Any, rule: Any, value: Any, parent: Any) -> Iterator[Any]:
        for key, item in value.items() if isinstance(value, dict) else ():
            if key in rule and not surely_valid(item, rule[key], schema):
                yield from validator.descend(item, rule[key], path=key, schema_path=key)

    def items(validator: Any, rule: Any, value: Any, parent: Any) -> Iterator[Any]:
        for index, item in enumerate(value) if isinstance(value, list) else ():
            if not surely_valid(item, rule, schema):
                yield from validator.descend(item, rule, path=index)

    extend: Any = validators.extend
    return extend(Draft202012Validator, {"properties": properties, "items": items})(schema)
