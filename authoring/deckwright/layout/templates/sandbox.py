"""All that a template can reach: its filters, tests and methods, and the keys of plain data.

A layout can't be trusted, so a template sees no Python objects, and has all of its work metered.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from jinja2 import Environment, StrictUndefined, Undefined

from deckwright.core import limits
from deckwright.core.editions import get_original
from deckwright.core.errors import Mistake
from deckwright.core.wording import did_you_mean, normalise_field, quoted
from deckwright.layout.budget import FACE_BUDGET
from deckwright.layout.templates import filters, operators
from deckwright.layout.templates.fields import drop_styles, find_number, join_editions, to_number
from deckwright.layout.templates.filters import check_number, explain_too_long, is_missing, text_of
from deckwright.layout.templates.origins import PartName, inherit_origins

Function = Callable[..., Any]

MANUAL = "The manual's page on layouts lists what templates can use."
# After these, a translated field is still known by the first edition's words: `type | lower == "spell"`.
_RESPELLING = {"lower", "upper", "title", "capitalize", "trim", "replace", "string", "method"}
_TESTS: dict[str, Function] = {
    "defined": lambda value: not is_missing(value),
    "undefined": is_missing,
    "number": lambda value: find_number(value) is not None,
    "integer": lambda value: isinstance(find_number(value), int) and not isinstance(value, bool),
    "float": lambda value: isinstance(find_number(value), float),
    "string": lambda value: isinstance(value, str) and find_number(value) is None,
    "in": lambda value, seq: operators.compare("in", value, seq),
    "odd": lambda value: to_number(value) % 2 == 1,
    "even": lambda value: to_number(value) % 2 == 0,
    "divisibleby": lambda value, by: operators.calculate("%", to_number(value), by) == 0,
}
_METHODS = {
    str: {"upper", "lower", "title", "capitalize", "strip", "split", "splitlines", "startswith", "endswith"},
    dict: {"items", "keys", "values", "get"},
}
_NUMBERS, _CONTAINERS = (int, float), (list, tuple, dict)
_PYTHON_NAME = re.compile(r"^\S+(?=\(\) (takes|missing|got) )")  # of a function given the wrong arguments


class _Missing(StrictUndefined):
    """A key that isn't there. The search for what was meant is slow, so it waits until it is needed."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        within, name = self._undefined_obj, str(self._undefined_name)
        hint = did_you_mean(name, map(str, within)) if isinstance(within, dict) else ""
        return f"{quoted(name)} is undefined\n{hint}".strip()

    def __repr__(self) -> str:
        return f"Missing({self._undefined_name!r})"


def check_value(value: Any) -> Any:
    """Return the value, if it is plain data and not too large. It costs work by its size."""
    if isinstance(value, str) and len(value) <= limits.TEMPLATE_OUTPUT:
        FACE_BUDGET.get().work.spend(1 + len(value) // 4)
        return value
    if isinstance(value, _NUMBERS):
        check_number(value)
        FACE_BUDGET.get().work.spend(1)
        return value
    if isinstance(value, Iterator):
        value = list(value)
    size, parts, waiting = 0, 0, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            size += len(item)
        elif isinstance(item, _NUMBERS):
            check_number(item)
        elif isinstance(item, _CONTAINERS):
            size += len(item)
            parts += len(item)
            waiting += (*item, *item.values()) if isinstance(item, dict) else item
        elif not (item is None or isinstance(item, Undefined)):
            message = "a template can use only text, numbers, lists and sets of keys"
            raise Mistake("template-error", message, MANUAL)
        if size > limits.TEMPLATE_OUTPUT:
            raise explain_too_long()
    FACE_BUDGET.get().work.spend(1 + parts + size // 4)
    return value


def _check_compared(value: Any) -> Any:
    """Check a compared value. Long text passes, to be refused where it prints, as the card's fault."""
    if not isinstance(value, str):
        return check_value(value)
    FACE_BUDGET.get().work.spend(1 + len(value) // 20)
    return value


def compare_in_turn(names: Sequence[str], values: Sequence[Any]) -> bool:
    """Work out a chain of comparisons, such as `0 < cost < 3`."""
    values = list(map(_check_compared, values))
    return all(map(operators.compare, names, values, values[1:]))


def _range(*ends: Any) -> list[int]:
    numbers = range(*(to_number(end, whole=True) for end in ends))
    if numbers[limits.TEMPLATE_OUTPUT :]:
        raise explain_too_long()
    return list(numbers)


def _list_keys(value: Any, within: Any) -> Iterator[Any]:
    """Yield the keys that a value may look up: 2 for "+2", and a field in any case for `card["Name"]`."""
    yield drop_styles(value)
    if original := get_original(value):
        yield original
    if (number := find_number(value)) is not None:
        yield from (number, str(number))
    elif type(value) is str and isinstance(within, dict):
        FACE_BUDGET.get().work.spend(len(within))
        yield from (key for key in within if normalise_field(str(key)) == normalise_field(value))


def look_up(within: Any, key: Any) -> Any:
    """Return `within[key]`, which a template may also write as `within.key`."""
    # `sort` and its like come here for each step of an attribute, for each item.
    FACE_BUDGET.get().work.spend(1)
    if type(key) is str and isinstance(within, dict) and key in within:  # as nearly all are
        return within[key]
    if isinstance(within, Undefined):
        within._fail_with_undefined_error()
    if not isinstance(key, str | int):
        check_value(key)
    if isinstance(within, str | list | tuple | dict):
        for each in _list_keys(key, within):
            with suppress(TypeError, LookupError):
                return within[each]
    return "" if isinstance(key, PartName) else _Missing(obj=within, name=key)


def _method(of: Any, name: str, /, *arguments: Any, **options: Any) -> Any:
    if isinstance(of, Undefined):
        of._fail_with_undefined_error()
    known = next((names for kind, names in _METHODS.items() if isinstance(of, kind)), set())
    if name not in known:
        remedy = did_you_mean(name, known) + MANUAL
        raise Mistake("template-error", f"this value has no method {quoted(name)}", remedy)
    if name == "get" and arguments:
        arguments = (next((key for key in _list_keys(arguments[0], of) if key in of), None), *arguments[1:])
    result = getattr(of, name)(*arguments, **options)
    return list(result) if name in ("items", "keys", "values") else result


def _add_checks(name: str, function: Function) -> Function:
    """Wrap a filter or a test, to check its arguments and its result, and to pass on their origin."""

    def call(*arguments: Any, **options: Any) -> Any:
        for argument in (*arguments, *options.values()):
            check_value(argument)
        try:
            result = check_value(function(*arguments, **options))
        except TypeError as failure:
            typed = arguments[1] if function is _method else name
            raise TypeError(_PYTHON_NAME.sub(typed, str(failure))) from None
        # One that is merely handed on, as by `default`, keeps the origin that it had.
        if id(result) not in map(id, arguments):
            result = inherit_origins(result, arguments[0])
        if name in _RESPELLING and (original := get_original(arguments[0])):
            return join_editions(result, call(original, *arguments[1:], **options))
        return result

    return call


def _on_text(function: Function) -> Function:
    """Wrap one of Jinja's text filters, which would otherwise take a list as Python writes it."""
    return lambda value, *arguments: function(text_of(value), *arguments)


class _Jinja(Environment):
    """Parses templates, and looks up the attributes that filters such as `sort` are given."""

    def getitem(self, obj: Any, argument: Any) -> Any:
        return look_up(obj, argument)


JINJA = _Jinja(undefined=StrictUndefined)
_FILTERS: dict[str, Any] = {
    **{name: partial(JINJA.filters[name], JINJA) for name in ("first", "last", "unique")},
    **{name: _on_text(JINJA.filters[name]) for name in ("capitalize", "title", "trim", "wordcount")},
    **{name: partial(operators.pick_extreme, JINJA, name == "max") for name in ("max", "min")},
    "length": len,
    "count": len,
    "list": list,
    "reverse": JINJA.filters["reverse"],
    "sort": partial(operators.sort_items, JINJA),
    **filters.FILTERS,
}
_JINJA_TESTS: dict[str, Any] = {
    name: JINJA.tests[name] for name in ("none", "mapping", "sequence", "iterable", "lower", "upper")
}

FILTERS = {name: _add_checks(name, each) for name, each in _FILTERS.items()}
TESTS = {name: _add_checks(name, each) for name, each in (_JINJA_TESTS | _TESTS).items()}
list_range, call_method = _add_checks("range", _range), _add_checks("method", _method)
