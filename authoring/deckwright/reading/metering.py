"""A JSON Schema validator that gives up, with TimeoutError, on a schema that would take too long."""

import json
import math
import re
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import regex
from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry

from deckwright.core import limits

_MOST_UNROLLED = 20_000
_REPEAT = re.compile(r"(\)?)(?:\{(\d+)|\+)")
_VERBOSE = re.compile(r"\(\?[\w-]*x")  # spaces and comments could hide a repeat


def metered_validator(schema: dict[str, Any], cards: Iterable[Any]) -> Any:
    deadline = time.thread_time() + limits.SCHEMA_SECONDS
    unseen = set(map(id, cards))

    def metered(keyword: Any) -> Any:
        def apply(validator: Any, rule: Any, value: Any, parent: Any) -> Any:
            nonlocal deadline
            if id(value) in unseen:
                unseen.remove(id(value))
                deadline += limits.SCHEMA_MS_A_CARD / 1000
            if time.thread_time() > deadline:
                raise TimeoutError
            return keyword(validator, rule, value, parent)

        return apply

    keywords = {**Draft202012Validator.VALIDATORS, "pattern": _pattern, "uniqueItems": _unique}
    extend: Any = validators.extend
    guarded = extend(Draft202012Validator, {name: metered(keyword) for name, keyword in keywords.items()})
    return guarded(schema, registry=Registry())  # an empty registry fetches nothing


def _pattern(validator: Any, rule: str, value: Any, parent: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _compiled(rule).search(value, timeout=limits.SCHEMA_SECONDS / 2):
        yield ValidationError("no match")


@lru_cache(maxsize=64)
def _compiled(rule: str) -> regex.Pattern[str]:
    """Compiling unrolls repeats and can't be stopped, so its work is bounded first."""
    repeats = [
        (group, int(least.lstrip("0")[:9] or 1) + 1)
        for group, least in _REPEAT.findall(rule[:_MOST_UNROLLED])
    ]
    size = len(rule) + sum(times for group, times in repeats if not group)
    if (
        _VERBOSE.search(rule)
        or size * math.prod(times for group, times in repeats if group) > 10 * _MOST_UNROLLED
        or size > _MOST_UNROLLED
    ):
        raise TimeoutError
    return regex.compile(rule)


def _unique(validator: Any, rule: bool, value: Any, parent: Any) -> Iterator[ValidationError]:
    """The stock rule compares every pair of cards."""
    if (
        rule
        and isinstance(value, list)
        and len({json.dumps(item, sort_keys=True) for item in value}) < len(value)
    ):
        yield ValidationError("repeated")
