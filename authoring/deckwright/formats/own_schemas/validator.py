"""Validate against a designer's schema in bounded time, without fetching anything.

These are jsonschema's validators, with the clock checked at each keyword. The keywords that jsonschema runs
in a way that can't be stopped are replaced by our own.
"""

import json
import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any

import jsonschema
import regex
from jsonschema import FormatChecker, ValidationError
from referencing import Registry
from referencing.jsonschema import lookup_recursive_ref, specification_with

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.cells import read_cell
from deckwright.formats.schemas import UnknownKeys, WrongCount

Errors = Iterator[ValidationError]
LATEST_DIALECT = "2020-12"
DIALECTS: dict[str, Any] = {
    "draft-04": jsonschema.Draft4Validator,
    "draft-06": jsonschema.Draft6Validator,
    "draft-07": jsonschema.Draft7Validator,
    "2019-09": jsonschema.Draft201909Validator,
    LATEST_DIALECT: jsonschema.Draft202012Validator,
}
_DIALECT_URI = re.compile(r"https?://json-schema\.org/(?:draft/)?([\w-]+)/schema#?")
_MAX_UNROLLED = 20_000  # the length of a pattern, with its repeats written out
_REPEAT = re.compile(r"(\)?)(?:\{(\d+)|\+)")
_VERBOSE_FLAG = re.compile(r"\(\?[\w-]*x")  # spaces and comments could hide a repeat
# A schema's patterns are JavaScript's, which spells three escapes in its own way. Others are skipped whole.
_JAVASCRIPT_ESCAPE = re.compile(r"\\u\{([0-9A-Fa-f]{1,6})\}|\\c([A-Za-z])|\\k<(\w+)>|\\.")


def find_dialect(schema: Any, default: str = LATEST_DIALECT) -> str:
    """Return the key in DIALECTS that the schema names in "$schema", or else the default."""
    uri = schema.get("$schema") if isinstance(schema, dict) else None
    match = _DIALECT_URI.fullmatch(uri) if isinstance(uri, str) else None
    return match[1] if match and match[1] in DIALECTS else default


def find_specification(schema: Any) -> Any:
    """Return the rules by which the schema's dialect resolves references."""
    return specification_with(DIALECTS[find_dialect(schema)].META_SCHEMA["$schema"])


def build_registry(schema: Any) -> Any:
    """Return a registry that holds the schema's own ids and anchors, and fetches nothing."""
    resource = find_specification(schema).create_resource(schema)
    registry: Any = Registry().with_resource(resource.id() or "", resource)
    with suppress(TypeError, AttributeError, ValueError):  # raised again if a reference needs a search
        registry = registry.crawl()
    return registry


class SchemaBudget(Budget):
    """A budget whose steps are nanoseconds of processor time. It raises TimeoutError, as `regex` does.

    No count would do, since one keyword may take a microsecond or, with a pattern, half a second.
    """

    def __init__(self, seconds: int = limits.SCHEMA_SECONDS) -> None:
        super().__init__(seconds * 10**9, refusal=TimeoutError)
        self._paid_until = time.thread_time_ns()
        self._next_reading = 0

    def earn_for_card(self) -> None:
        """Allow the time that one more card may take."""
        self.earn(limits.SCHEMA_MS_A_CARD * 10**6)

    def spend_elapsed(self) -> None:
        """Spend the time that has been used since it was last spent."""
        # The processor's clock is slow to read, and can't run ahead of the one on the wall.
        if (now := time.monotonic_ns()) >= self._next_reading:
            elapsed = time.thread_time_ns() - self._paid_until
            self._paid_until += elapsed
            self.spend(elapsed)
            self._next_reading = now + self.steps

    @contextmanager
    def resume(self) -> Iterator[None]:
        """Pay for the time in this block, and not for the other work that was done since the last."""
        self._paid_until, self._next_reading = time.thread_time_ns(), 0
        try:
            yield
        finally:
            self.steps -= time.thread_time_ns() - self._paid_until

    def matches(self, pattern: str, text: str) -> bool:
        """Say whether the pattern is found in the text. The search has a timeout of its own."""
        self.spend_elapsed()
        return bool(compile_pattern(pattern).search(text, timeout=limits.SCHEMA_SECONDS / 2))


@lru_cache(maxsize=128)
def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """Compile a pattern. That unrolls repeats and can't be stopped, so a large one raises TimeoutError."""
    pattern = _JAVASCRIPT_ESCAPE.sub(_translate_escape, pattern)
    size, copies = len(pattern), []
    for is_group, least in _REPEAT.findall(pattern[:_MAX_UNROLLED]):
        times = int(least.lstrip("0")[:9] or 1) + 1
        if is_group:
            copies.append(times)
        else:
            size += times
    if _VERBOSE_FLAG.search(pattern) or size > _MAX_UNROLLED or size * math.prod(copies) > 10 * _MAX_UNROLLED:
        raise TimeoutError
    return regex.compile(pattern)


def _translate_escape(escape: re.Match[str]) -> str:
    code, control, group = escape.groups()
    if code or control:
        return f"\\U{int(code, 16) if code else ord(control) % 32:08x}"
    return f"(?P={group})" if group else escape[0]


class ValidatorFactory:
    """Makes validators that share one budget.

    A keyword's function takes the validator, the keyword's rule, the value, and the schema around the rule.
    """

    def __init__(self, budget: SchemaBudget) -> None:
        self._budget = budget
        self._classes: dict[str, Any] = {}  # by dialect
        self.begin(None, [])

    def begin(self, data: Any, copies: list[int]) -> None:
        """Say what is validated next: one card, or a deck with the number of `copies` of each entry."""
        self._deck, self._copies = data, copies
        self._unreached = set(map(id, data if copies else [data]))  # cards that have yet to earn their time

    def build(self, schema: Any, formats: FormatChecker | None = None) -> Any:
        """Return a validator for the schema, in the dialect that it names."""
        validator_class = self._build_class(find_dialect(schema))
        return validator_class(schema, registry=build_registry(schema), format_checker=formats)

    def _build_class(self, dialect: str) -> Any:
        if dialect in self._classes:
            return self._classes[dialect]
        stock = DIALECTS[dialect].VALIDATORS
        ours: dict[str, Any] = {
            "pattern": self._check_pattern,
            "patternProperties": self._check_pattern_properties,
            "additionalProperties": self._check_additional,
            "unevaluatedProperties": self._check_unevaluated,
            "uniqueItems": _check_unique,
        }
        for name in ("minItems", "maxItems", "contains"):
            ours[name] = partial(self._check_count, name, stock.get(name))
        keywords = {name: self._charge_for(ours.get(name, stock[name])) for name in stock}
        validator_class = jsonschema.validators.extend(DIALECTS[dialect], keywords)  # type: ignore[no-untyped-call]
        cache: dict[int, Any] = {}  # a validator for each subschema, since every card asks again

        def evolve(validator: Any, schema: Any, _resolver: Any = None) -> Any:
            """Replace the stock method, which turns to a stock validator wherever it meets "$schema"."""
            self._budget.spend_elapsed()
            resolver, evolved = _resolver or validator._resolver, cache.get(id(schema))
            if evolved is None or evolved._resolver is not resolver:
                inner_class = self._build_class(find_dialect(schema, dialect))
                evolved = inner_class(schema, format_checker=validator.format_checker, _resolver=resolver)
                cache[id(schema)] = evolved
            return evolved

        validator_class.evolve = evolve
        return self._classes.setdefault(dialect, validator_class)

    def _charge_for(self, keyword: Any) -> Any:
        def check(validator: Any, rule: Any, value: Any, parent: Any) -> Any:
            if id(value) in self._unreached:
                self._unreached.remove(id(value))
                self._budget.earn_for_card()
            self._budget.spend_elapsed()
            return keyword(validator, rule, value, parent)

        return check

    def _check_count(self, name: str, stock: Any, validator: Any, rule: Any, value: Any, parent: Any) -> Any:
        """Count copies, if the value is the whole deck. All other keywords see each entry once."""
        if value is not self._deck or not (copies := self._copies):
            return stock(validator, rule, value, parent)
        least, most = (0, rule) if name == "maxItems" else (rule, None)
        if name == "contains":
            copies = [n for card, n in zip(value, copies, strict=True) if _passes(validator, card, rule)]
            bounds = parent if "unevaluatedItems" in validator.VALIDATORS else {}  # both came in 2019-09
            least, most = bounds.get("minContains", 1), bounds.get("maxContains")
        if sum(copies) < least:
            return [WrongCount(f"{sum(copies):,}, and needs at least {least:,}")]
        if most is not None and sum(copies) > most:
            return [WrongCount(f"{sum(copies):,}, and can have at most {most:,}")]
        return []

    def _check_pattern(self, validator: Any, rule: str, value: Any, parent: Any) -> Errors:
        spellings = dict.fromkeys([value, read_cell(value).bare]) if isinstance(value, str) else ()
        if spellings and not any(self._budget.matches(rule, text) for text in spellings):
            yield ValidationError("no match")

    def _check_pattern_properties(self, validator: Any, rules: Any, value: Any, parent: Any) -> Errors:
        for key in value if isinstance(value, dict) else ():
            for pattern, rule in rules.items():
                if self._budget.matches(pattern, key):
                    yield from validator.descend(value[key], rule, path=key, schema_path=pattern)

    def _check_additional(self, validator: Any, rule: Any, value: Any, parent: Any) -> Errors:
        if isinstance(value, dict) and rule is not True:
            yield from _check_other_keys(validator, rule, value, self._find_named_keys(parent, value))

    def _check_unevaluated(self, validator: Any, rule: Any, value: Any, parent: Any) -> Errors:
        if isinstance(value, dict) and rule is not True:
            rest = {name: each for name, each in parent.items() if name != "unevaluatedProperties"}
            yield from _check_other_keys(validator, rule, value, self._find_evaluated(validator, rest, value))

    def _find_named_keys(self, schema: Any, value: dict[str, Any]) -> set[str]:
        names, patterns = schema.get("properties", {}), schema.get("patternProperties", ())
        return {key for key in value if key in names or any(self._budget.matches(p, key) for p in patterns)}

    def _find_evaluated(self, validator: Any, schema: Any, value: dict[str, Any]) -> set[str]:
        """Return the keys that are covered by the schema, or by its subschemas that apply to the value."""
        if not isinstance(schema, dict):
            return set()
        if "additionalProperties" in schema or "unevaluatedProperties" in schema:
            return set(value)
        keys = self._find_named_keys(schema, value)
        used = schema.keys() & validator.VALIDATORS
        refs = [validator._resolver.lookup(schema[name]) for name in ("$ref", "$dynamicRef") if name in used]
        if "$recursiveRef" in used:
            refs.append(lookup_recursive_ref(validator._resolver))
        for ref in refs:
            keys |= self._find_evaluated(validator.evolve(ref.contents, ref.resolver), ref.contents, value)
        choices = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
        parts = [*schema.get("allOf", ()), *(part for part in choices if _passes(validator, value, part))]
        parts += [part for key, part in schema.get("dependentSchemas", {}).items() if key in value]
        if "if" in schema:
            met = _passes(validator, value, schema["if"])
            parts += [schema["if"], schema.get("then")] if met else [schema.get("else")]
        return keys.union(*(self._find_evaluated(validator, part, value) for part in parts))


def _passes(validator: Any, value: Any, rule: Any) -> bool:
    return next(validator.descend(value, rule), None) is None


def _check_other_keys(validator: Any, rule: Any, value: dict[str, Any], covered: set[str]) -> Errors:
    others = [key for key in value if key not in covered]
    if rule is False and others:
        failure = UnknownKeys("unknown keys")
        failure.keys = others
        yield failure
    else:
        for key in others:
            yield from validator.descend(value[key], rule, path=key)


def _check_unique(validator: Any, rule: bool, value: Any, parent: Any) -> Errors:
    """Look for repeats in one pass. The stock keyword compares every pair of cards."""
    items = value if rule and isinstance(value, list) else []
    if len({json.dumps(item, sort_keys=True) for item in items}) < len(items):
        yield ValidationError("repeated")
