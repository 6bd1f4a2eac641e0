"""Arithmetic and comparison in templates, where a cell that is typed as 1.50 is both that text and a number.

Python would repeat the text for `cost * 2`, and put "10" before "9.50". Here a card's number is always used
as one, and what stands in place of a number, such as X, is a mistake.
"""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from jinja2 import Environment
from jinja2.filters import make_multi_attrgetter

from deckwright.core import limits
from deckwright.core.cells import read_cell, to_exact, to_int_or_float
from deckwright.core.editions import get_original
from deckwright.formats.coercion import BOOLEANS
from deckwright.layout.templates.fields import CellText, drop_styles, find_number, is_amount, to_number
from deckwright.layout.templates.filters import FILTERS, explain_too_long, text_of
from deckwright.layout.templates.origins import CardText, inherit_origins, join_traced

_Operation = Callable[[Any, Any], Any]
ARITHMETIC: dict[str, _Operation] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": lambda a, b: Fraction(a) ** b,
}
_ORDERS: dict[str, _Operation] = {
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
}
_LARGEST_POWER = 64
_WORD = re.compile(r"\d|\w\w")


def calculate(sign: str, left: Any, right: Any) -> Any:
    """Work out `left sign right`. Beside arithmetic, + joins, * repeats, and % fills in a format."""
    if not (isinstance(left, int | float) and isinstance(right, int | float)):
        if sign == "+" and isinstance(left, list | tuple):
            return left + right
        if sign == "+" and _is_joined(left, right):
            return join_traced([text_of(left), text_of(right)])
        if sign == "*" and (_is_repeated(left) or _is_repeated(right)):
            return _repeat(left, right) if _is_repeated(left) else _repeat(right, left)
        if sign == "%" and isinstance(left, str) and "%" in left and not is_amount(left):
            return FILTERS["format"](left, *(right if isinstance(right, tuple) else [right]))
    return inherit_origins(_work_out(sign, to_number(left), to_number(right)), left, right)


@lru_cache(maxsize=4096)  # fractions are slow, and most cards ask the same
def _work_out(sign: str, left: float, right: float) -> float:
    """Do arithmetic on the numbers as they were typed, so that 0.1 + 0.2 is 0.3."""
    if sign == "**" and abs(right) > _LARGEST_POWER:
        raise explain_too_long()
    if sign in ("/", "//", "%") and not right:
        raise ZeroDivisionError("division by zero")
    if isinstance(result := ARITHMETIC[sign](to_exact(left), to_exact(right)), complex):
        raise ValueError("a number below 0 has no root")
    return to_int_or_float(result)


def _is_joined(left: Any, right: Any) -> bool:
    """Say whether + joins these. It joins words, codes such as 01 and 007, and a bonus to 1d6."""
    if not (isinstance(left, str) and isinstance(right, str)):
        # A card's word beside a number may be "many" among the costs, but the layout's own is just a word.
        return any(_is_word(each) and not isinstance(each, CardText) for each in (left, right))
    first, second = read_cell(left), read_cell(right)
    is_bonus = first.number is None and right.startswith(("+", "-"))
    are_codes = left.isdecimal() and right.isdecimal() and (first.is_code or second.is_code)
    is_spelt = not (is_amount(left) or is_amount(right))
    return _is_word(left) or _is_word(right) or is_bonus or are_codes or is_spelt


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and not is_amount(value) and read_cell(value).number is None


def _is_repeated(value: Any) -> bool:
    """Say whether * repeats this. A card's word isn't repeated, since it may be "many" among the costs."""
    if is_amount(value) or not isinstance(value, str | list | tuple):
        return False
    if not isinstance(value, CellText) or value.is_prose:
        return True
    return bool(value.cell.icons) or not _WORD.search(value)


def _repeat(many: Any, count: Any) -> Any:
    times = to_number(count, whole=True)
    if len(many) * times > limits.TEMPLATE_OUTPUT:
        raise explain_too_long()
    # How often a text is repeated, or a list, doesn't make it anyone else's.
    return inherit_origins(many * times, many) if isinstance(many, str) else many * times


def compare(name: str, left: Any, right: Any) -> bool:
    """Say whether a comparison holds. `name` is Jinja's for it."""
    left, right = drop_styles(left), drop_styles(right)
    if name in _ORDERS:
        return bool(_ORDERS[name](*_make_comparable([left, right])))
    if name in ("eq", "ne"):
        return _is_equal(left, right) == (name == "eq")
    if isinstance(right, list | tuple | dict):
        return any(_is_equal(left, item) for item in right) == (name == "in")
    return (left in right or left in (get_original(right) or ())) == (name == "in")


def _is_equal(left: Any, right: Any) -> bool:
    """Compare numbers by their value, and anything with a text by how it prints."""
    if left == right:
        return True
    for value, other in ((left, right), (right, left)):
        if (original := get_original(value)) and original == other:
            return True
        if isinstance(value, bool):
            return isinstance(other, CellText) and BOOLEANS.get(other.cell.key) == value
    first, second = find_number(left), find_number(right)
    if first is not None and second is not None:
        return first == second
    if first is None and second is None:
        return False
    return isinstance(left if first is None else right, str) and text_of(left) == text_of(right)


def _make_comparable(values: Sequence[Any]) -> Sequence[Any]:
    """Return the values as numbers, if that is what they are meant as. Otherwise they stay as they are."""
    if not any(isinstance(value, int | float) for value in values):
        has_number = any(find_number(value) is not None for value in values)
        if not (has_number and all(is_amount(v) or read_cell(v).number is not None for v in values)):
            return values
    return list(map(to_number, values))


def sort_items(
    environment: Environment,
    items: Iterable[Any],
    reverse: bool = False,
    case_sensitive: bool = False,
    attribute: str | int | None = None,
) -> list[Any]:
    """Sort as Jinja does, but put numbers in their order however they were typed."""
    items = list(items)
    columns = zip(*map(make_multi_attrgetter(environment, attribute), items), strict=True)

    def rank(column: Sequence[Any]) -> Sequence[Any]:
        if not all(isinstance(key, str) for key in column):
            return _make_comparable(column)
        numbers = map(find_number, column)  # which come before words, as 10 does before K
        texts = (key if case_sensitive else key.lower() for key in column)
        return [(text, 0) if n is None else ("", n) for n, text in zip(numbers, texts, strict=True)]

    keys = list(zip(*map(rank, columns), strict=True))
    return [items[place] for place in sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)]


def pick_extreme(
    environment: Environment, largest: bool, items: Iterable[Any], *more: Any, **named: Any
) -> Any:
    """Do the work of the filter `max`, or else `min`."""
    ordered = sort_items(environment, items, largest, *more, **named)
    return ordered[0] if ordered else environment.undefined("the list is empty")
