"""jsonschema's validators, with each keyword on a meter, and our own for those that couldn't be stopped."""

import json
import math
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import regex
from jsonschema import (
    Draft4Validator,
    Draft6Validator,
    Draft7Validator,
    Draft201909Validator,
    Draft202012Validator,
    FormatChecker,
    ValidationError,
    validators,
)
from referencing import Registry
from referencing.jsonschema import lookup_recursive_ref, specification_with

from deckwright.core import limits
from deckwright.formats.formatted import ShownText
from deckwright.formats.schemas import Miscounted, UnknownKeys

# --- The dialects of JSON Schema that a designer's own may name.

LATEST = "2020-12"
DIALECTS: dict[str, Any] = {
    "draft-04": Draft4Validator,
    "draft-06": Draft6Validator,
    "draft-07": Draft7Validator,
    "2019-09": Draft201909Validator,
    LATEST: Draft202012Validator,
}
_ADDRESS = re.compile(r"https?://json-schema\.org/(?:draft/)?([\w-]+)/schema#?")


def dialect_of(schema: Any, otherwise: str = LATEST) -> str:
    address = schema.get("$schema") if isinstance(schema, dict) else None
    named = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
    return named[1] if named and named[1] in DIALECTS else otherwise


def registry_of(schema: Any) -> Any:
    """Holds the schema's own ids and anchors, and fetches nothing."""
    resource = specification_of(schema).create_resource(schema)
    registry: Any = Registry().with_resource(resource.id() or "", resource)
    with suppress(TypeError, AttributeError, ValueError):  # raised again if a reference needs a search
        registry = registry.crawl()
    return registry


def specification_of(schema: Any) -> Any:
    return specification_with(address_of(dialect_of(schema)))


def address_of(dialect: str) -> str:
    return str(DIALECTS[dialect].META_SCHEMA["$schema"])


# --- Work on a designer's schema gives up, with TimeoutError, if it would take too long.

_MOST_UNROLLED = 20_000
_REPEAT = re.compile(r"(\)?)(?:\{(\d+)|\+)")
_VERBOSE = re.compile(r"\(\?[\w-]*x")  # spaces and comments could hide a repeat
# What JavaScript, whose patterns these are, spells in its own way. Other escapes are passed over whole.
_JAVASCRIPT = re.compile(r"\\u\{([0-9A-Fa-f]{1,6})\}|\\c([A-Za-z])|\\k<(\w+)>|\\.")


class Meter:
    def __init__(self, seconds: float = limits.SCHEMA_SECONDS) -> None:
        self._deadline = time.thread_time() + seconds
        self._next_look = 0.0

    def earn(self) -> None:
        """One more card is reached."""
        self._deadline += limits.SCHEMA_MS_A_CARD / 1000

    def check(self) -> None:
        """The processor's clock is slow to read, and can't run ahead of the one on the wall."""
        if (now := time.monotonic()) >= self._next_look:
            if (left := self._deadline - time.thread_time()) < 0:
                raise TimeoutError
            self._next_look = now + left

    def matches(self, pattern: str, text: str) -> bool:
        self.check()
        return bool(compiled(pattern).search(text, timeout=limits.SCHEMA_SECONDS / 2))


@lru_cache(maxsize=128)
def compiled(rule: str) -> regex.Pattern[str]:
    """Compiling unrolls repeats and can't be stopped, so its work is bounded first."""
    rule = _JAVASCRIPT.sub(_in_python, rule)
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


def _in_python(escape: re.Match[str]) -> str:
    if escape[1] or escape[2]:
        return f"\\U{int(escape[1], 16) if escape[1] else ord(escape[2]) % 32:08x}"
    return f"(?P={escape[3]})" if escape[3] else escape[0]


# --- jsonschema's validators, with each keyword on a meter, and our own for those that couldn't be stopped.

Errors = Iterator[ValidationError]


class Guard:
    """Makes validators that share one meter."""

    def __init__(self, meter: Meter) -> None:
        self._meter, self._unseen = meter, set[int]()
        self._deck: Any = None
        self._copies: list[int] = []
        self._kinds: dict[str, Any] = {}

    def begin(self, data: Any, copies: list[int] | None) -> None:
        """What is validated next: one card, or a deck with the count of each entry."""
        self._deck, self._copies = data, copies or []
        self._unseen = set(map(id, data if copies else [data]))

    def validator(self, schema: Any, formats: FormatChecker | None = None) -> Any:
        kind = self._kind(dialect_of(schema))
        return kind(schema, registry=registry_of(schema), format_checker=formats)

    def _kind(self, dialect: str) -> Any:
        if dialect in self._kinds:
            return self._kinds[dialect]
        stock = DIALECTS[dialect].VALIDATORS
        own = {
            "pattern": self._pattern,
            "patternProperties": self._pattern_properties,
            "additionalProperties": self._additional,
            "unevaluatedProperties": self._unevaluated,
            "uniqueItems": _unique,
            **{name: self._counting(name, stock.get(name)) for name in ("minItems", "maxItems", "contains")},
        }
        extend: Any = validators.extend
        kind = extend(DIALECTS[dialect], {name: self._metered(own.get(name, stock[name])) for name in stock})
        last_made: dict[int, Any] = {}  # for each part of the schema, since every card asks again

        def evolve(validator: Any, schema: Any, _resolver: Any = None) -> Any:
            """The stock one turns to an unguarded validator wherever it meets "$schema"."""
            self._meter.check()
            resolver, made = _resolver or validator._resolver, last_made.get(id(schema))
            if made is None or made._resolver is not resolver:
                part = self._kind(dialect_of(schema, dialect))
                made = part(schema, format_checker=validator.format_checker, _resolver=resolver)
                last_made[id(schema)] = made
            return made

        kind.evolve = evolve
        return self._kinds.setdefault(dialect, kind)

    def _metered(self, keyword: Any) -> Any:
        def apply(validator: Any, rule: Any, value: Any, parent: Any) -> Any:
            if id(value) in self._unseen:
                self._unseen.remove(id(value))
                self._meter.earn()
            self._meter.check()
            return keyword(validator, rule, value, parent)

        return apply

    def _counting(self, name: str, stock: Any) -> Any:
        """Of the whole deck, these count copies. Other keywords see each entry once."""

        def apply(validator: Any, rule: Any, value: Any, parent: Any) -> Any:
            if value is not self._deck or not (copies := self._copies):
                return stock(validator, rule, value, parent)
            least, most = (0, rule) if name == "maxItems" else (rule, None)
            if name == "contains":
                fits = (n for card, n in zip(value, copies, strict=True) if _passes(validator, card, rule))
                bounds = parent if "unevaluatedItems" in validator.VALIDATORS else {}  # both came in 2019-09
                copies, least, most = list(fits), bounds.get("minContains", 1), bounds.get("maxContains")
            if sum(copies) < least:
                return [Miscounted(f"{sum(copies):,}, and needs at least {least:,}")]
            if most is not None and sum(copies) > most:
                return [Miscounted(f"{sum(copies):,}, and can have at most {most:,}")]
            return []

        return apply

    def _pattern(self, validator: Any, rule: str, value: Any, parent: Any) -> Errors:
        spellings = [value, value.cell] if isinstance(value, ShownText) else [value]
        if isinstance(value, str) and not any(self._meter.matches(rule, text) for text in spellings):
            yield ValidationError("no match")

    def _pattern_properties(self, validator: Any, rules: Any, value: Any, parent: Any) -> Errors:
        for key in value if isinstance(value, dict) else ():
            for pattern, rule in rules.items():
                if self._meter.matches(pattern, key):
                    yield from validator.descend(value[key], rule, path=key, schema_path=pattern)

    def _named(self, schema: Any, value: dict[str, Any]) -> set[str]:
        names, patterns = schema.get("properties", {}), schema.get("patternProperties", ())
        return {key for key in value if key in names or any(self._meter.matches(p, key) for p in patterns)}

    def _additional(self, validator: Any, rule: Any, value: Any, parent: Any) -> Errors:
        if isinstance(value, dict) and rule is not True:
            yield from _others(validator, rule, value, self._named(parent, value))

    def _unevaluated(self, validator: Any, rule: Any, value: Any, parent: Any) -> Errors:
        if isinstance(value, dict) and rule is not True:
            beside = {name: each for name, each in parent.items() if name != "unevaluatedProperties"}
            yield from _others(validator, rule, value, self._evaluated(validator, beside, value))

    def _evaluated(self, validator: Any, schema: Any, value: dict[str, Any]) -> set[str]:
        """The keys that the schema covers, with those of its parts that apply to the value."""
        if not isinstance(schema, dict):
            return set()
        if "additionalProperties" in schema or "unevaluatedProperties" in schema:
            return set(value)
        keys = self._named(schema, value)
        links = [
            validator._resolver.lookup(schema[name])
            for name in ("$ref", "$dynamicRef")
            if name in schema and name in validator.VALIDATORS
        ]
        if "$recursiveRef" in schema and "$recursiveRef" in validator.VALIDATORS:
            links.append(lookup_recursive_ref(validator._resolver))
        for link in links:
            keys |= self._evaluated(validator.evolve(link.contents, link.resolver), link.contents, value)
        choices = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
        parts = [*schema.get("allOf", ()), *(part for part in choices if _passes(validator, value, part))]
        parts += [part for key, part in schema.get("dependentSchemas", {}).items() if key in value]
        if "if" in schema:
            met = _passes(validator, value, schema["if"])
            parts += [schema["if"], schema.get("then")] if met else [schema.get("else")]
        return keys.union(*(self._evaluated(validator, part, value) for part in parts))


def _passes(validator: Any, value: Any, rule: Any) -> bool:
    return next(validator.descend(value, rule), None) is None


def _others(validator: Any, rule: Any, value: dict[str, Any], covered: set[str]) -> Errors:
    others = [key for key in value if key not in covered]
    if rule is False and others:
        failure = UnknownKeys("unknown keys")
        failure.keys = others
        yield failure
    else:
        for key in others:
            yield from validator.descend(value[key], rule, path=key)


def _unique(validator: Any, rule: bool, value: Any, parent: Any) -> Errors:
    """The stock rule compares every pair of cards."""
    if (
        rule
        and isinstance(value, list)
        and len({json.dumps(item, sort_keys=True) for item in value}) < len(value)
    ):
        yield ValidationError("repeated")
