"""A card's fields as a template sees them: traced to the card, and matched to names in any case."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined

from deckwright.core.pieces import Deck
from deckwright.core.wording import normalise_field
from deckwright.formats.formatted_cells import ShownText
from deckwright.layout.templates import origins
from deckwright.layout.templates.origins import CardFloat, CardInt, CardText, Traced, TracedCell

WHOLE_CARD = "card"  # a shape that reads this name may depend on any field
FALSE_WORDS = frozenset({"false", "no", "off"})
_LEADING_ZERO = re.compile("0[0-9]")


def _make_operator(work: Callable[[Any, Any], Any]) -> Any:
    def method(self: "NumericCell", other: Any) -> Any:
        if isinstance(other, NumericCell | int | float):
            return work(self.number, getattr(other, "number", other))
        return work(str.__str__(self), other)

    return method


class NumericCell(TracedCell):
    """A workbook's number that is read as text, such as $3 or 2.50, and still does arithmetic.

    Beside text it is text. The sandbox takes the operators that aren't here through `coerce_operands`.
    """

    __slots__ = ("number",)
    number: float

    __lt__, __le__ = _make_operator(operator.lt), _make_operator(operator.le)
    __gt__, __ge__ = _make_operator(operator.gt), _make_operator(operator.ge)
    __sub__, __rsub__ = _make_operator(operator.sub), _make_operator(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _make_operator(operator.truediv), _make_operator(lambda a, b: b / a)
    __floordiv__, __rfloordiv__ = _make_operator(operator.floordiv), _make_operator(lambda a, b: b // a)
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return bool((self.number if isinstance(other, int | float) else str.__str__(self)) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __neg__(self) -> float:
        return -self.number

    def __abs__(self) -> float:
        return abs(self.number)

    def __int__(self) -> int:
        return int(self.number)

    def __index__(self) -> int:
        return operator.index(self.number)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"{self.number}, {super().__repr__()}"


def _trace_cell(text: ShownText) -> str:
    number = text.cell.number
    kind = TracedCell if number is None else NumericCell
    result = origins.make_formatted(CardText(text), CardText(text.cell), kind)
    if number is not None:
        result.number = number
    return str(result)


def coerce_operands(sign: str, left: Any, right: Any) -> tuple[Any, Any]:
    """Turn numeric cells into numbers, except where + joins text, or two codes such as 01 and 007."""
    if not (isinstance(left, NumericCell) or isinstance(right, NumericCell)):
        return left, right
    texts = [each for each in (left, right) if isinstance(each, str)]
    has_words = any(not isinstance(text, NumericCell) or _LEADING_ZERO.match(text) for text in texts)
    if sign == "+" and len(texts) == 2 and has_words:
        return left, right
    if sign == "%" and isinstance(left, str) and not isinstance(left, NumericCell):  # a format
        return left, right
    return getattr(left, "number", left), getattr(right, "number", right)


class Absent(StrictUndefined):
    """A field that other cards of the deck have. It tests as a blank one does, but can't be printed."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False

    def __eq__(self, other: object) -> bool:  # type: ignore[override]
        return isinstance(other, Absent) or other == ""

    def __ne__(self, other: object) -> bool:  # type: ignore[override]
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash("")

    def __repr__(self) -> str:
        return f"Absent({self._undefined_name!r})"


class _False(str):
    """Text typed as false, no or off: it prints as typed, and fails a template's `if`."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"False({super().__repr__()})"


class _CardFalse(_False, CardText):
    __slots__ = ()


origins.use_builtin_names(NumericCell, _False, _CardFalse)


def _means_false(text: str) -> bool:
    return len(text) < 6 and text.lower() in FALSE_WORDS


def make_falsy_if_off(text: str) -> str:
    """Return the same text, but false in a template's `if` if it is a word for that."""
    return _False(text) if _means_false(text) else text


def trace_card_value(value: Any, switches: bool) -> Any:
    """Return the same data, marked as the card's. With `switches`, the words for false are false."""
    if isinstance(value, str):
        if isinstance(value, Traced):
            return value
        if switches and _means_false(value):
            return _CardFalse(value)
        return _trace_cell(value) if type(value) is ShownText else CardText(value)
    if isinstance(value, dict):
        return {trace_card_value(key, False): trace_card_value(item, switches) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [trace_card_value(item, switches) for item in value]
    return CardInt(value) if type(value) is int else CardFloat(value) if type(value) is float else value


def make_card_scope(names: frozenset[str], card: Mapping[str, Any], deck: Deck) -> dict[str, Any]:
    """Return the card's fields, for a layout that uses these names."""
    fields = {"deck": deck.title, **card, WHOLE_CARD: card}
    for used, typed in _match_names(names, deck.optional) if deck.optional else ():
        if typed in card and (card[typed] != "" or fields.get(used, "") == ""):
            fields[used] = card[typed]
        elif used not in fields:
            fields[used] = Absent(name=used)
    return fields


@lru_cache(maxsize=256)
def _match_names(used: Iterable[str], typed: Iterable[str]) -> list[tuple[str, str]]:
    """Pair the names in a layout with the fields that they mean, in any case. An exact match comes last."""
    alike: dict[str, list[str]] = {}
    for field in sorted(typed):
        alike.setdefault(normalise_field(field), []).append(field)
    pairs = [
        (name, field) for name in used if name != WHOLE_CARD for field in alike.get(normalise_field(name), ())
    ]
    return sorted(pairs, key=lambda pair: pair[0] == pair[1])
