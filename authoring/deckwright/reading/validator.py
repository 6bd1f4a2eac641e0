"""The stock JSON Schema validator, with a short cut for plain values, which are most of any deck."""

import math
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

_PLAIN_RULES = {"type", "minLength", "maxLength", "minimum", "maximum", "description", "default", "examples"}
_STOCK = Draft202012Validator.VALIDATORS


def _plainly_valid(value: Any, schema: Any) -> bool:
    """False only means that the stock rules must decide."""
    if not isinstance(schema, dict) or not schema.keys() <= _PLAIN_RULES:
        return False
    if isinstance(value, str):
        kind, size, least, most = "string", len(value), "minLength", "maxLength"
    elif type(value) is int:
        kind, size, least, most = "integer", value, "minimum", "maximum"
    else:
        return False
    return kind in schema.get("type", kind) and bool(
        schema.get(least, -math.inf) <= size <= schema.get(most, math.inf)
    )


def _properties(validator: Any, rule: Any, value: Any, parent: Any) -> Iterator[ValidationError]:
    if isinstance(value, dict):
        rest = {
            key: each for key, each in rule.items() if key in value and not _plainly_valid(value[key], each)
        }
        yield from _STOCK["properties"](validator, rest, value, parent)


def _items(validator: Any, rule: Any, value: Any, parent: Any) -> Iterator[ValidationError]:
    if isinstance(value, list) and not all(_plainly_valid(item, rule) for item in value):
        yield from _STOCK["items"](validator, rule, value, parent)


_extend: Any = validators.extend
QuickValidator = _extend(Draft202012Validator, {"properties": _properties, "items": _items})
