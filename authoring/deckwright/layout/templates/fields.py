"""A card's fields, as a layout sees them."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined

from deckwright.core.pieces import Deck
from deckwright.core.wording import field_name
from deckwright.formats.formatted import ShownText
from deckwright.layout.templates.origins import (
    CardFloat,
    CardInt,
    CardText,
    Dressed,
    Traced,
    dressed,
    named_plainly,
)

# --- A workbook's number that is read as text, such as $3 or 2.50, and still does arithmetic.

_CODE = re.compile("0[0-9]")


def _beside_a_number(work: Callable[[Any, Any], Any]) -> Any:
    def method(self: "Amount", other: Any) -> Any:
        if isinstance(other, Amount | int | float):
            return work(self.number, getattr(other, "number", other))
        return work(str.__str__(self), other)

    return method


class Amount(Dressed):
    """Beside text it is text. The sandbox takes the operators that aren't here through `operands`."""

    __slots__ = ("number",)
    number: float

    __lt__, __le__ = _beside_a_number(operator.lt), _beside_a_number(operator.le)
    __gt__, __ge__ = _beside_a_number(operator.gt), _beside_a_number(operator.ge)
    __sub__, __rsub__ = _beside_a_number(operator.sub), _beside_a_number(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _beside_a_number(operator.truediv), _beside_a_number(lambda a, b: b / a)
    __floordiv__, __rfloordiv__ = _beside_a_number(operator.floordiv), _beside_a_number(lambda a, b: b // a)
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


named_plainly(Amount)


def cell_text(text: ShownText) -> str:
    number = text.cell.number
    result = dressed(CardText(text), CardText(text.cell), Dressed if number is None else Amount)
    if number is not None:
        result.number = number
    return str(result)


def operands(sign: str, left: Any, right: Any) -> tuple[Any, Any]:
    """With amounts as numbers, except where + joins text, or two codes such as 01 and 007."""
    if not (isinstance(left, Amount) or isinstance(right, Amount)):
        return left, right
    texts = [each for each in (left, right) if isinstance(each, str)]
    if sign == "+" and texts[1:] and any(not isinstance(text, Amount) or _CODE.match(text) for text in texts):
        return left, right
    if sign == "%" and isinstance(left, str) and not isinstance(left, Amount):  # a format
        return left, right
    return getattr(left, "number", left), getattr(right, "number", right)


# --- A card's fields, as a layout sees them.

WHOLE_CARD = "card"  # a shape that reads this name may depend on any field
FALSE = frozenset({"false", "no", "off"})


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


named_plainly(_False, _CardFalse)


def _means_false(text: str) -> bool:
    return len(text) < 6 and text.lower() in FALSE


def switched(text: str) -> str:
    """The same text, but false if it is a word for that."""
    return _False(text) if _means_false(text) else text


def from_card(value: Any, switches: bool) -> Any:
    """The same data, known to be the card's. With `switches`, the words for false are false."""
    if isinstance(value, str):
        if isinstance(value, Traced):
            return value
        if switches and _means_false(value):
            return _CardFalse(value)
        return cell_text(value) if type(value) is ShownText else CardText(value)
    if isinstance(value, dict):
        return {from_card(key, False): from_card(item, switches) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [from_card(item, switches) for item in value]
    return CardInt(value) if type(value) is int else CardFloat(value) if type(value) is float else value


def seen_by(names: frozenset[str], card: Mapping[str, Any], deck: Deck) -> dict[str, Any]:
    """The card, for a layout that uses these names."""
    fields = {"deck": deck.title, **card, WHOLE_CARD: card}
    for used, typed in _spellings(names, deck.optional) if deck.optional else ():
        if typed in card and (card[typed] != "" or fields.get(used, "") == ""):
            fields[used] = card[typed]
        elif used not in fields:
            fields[used] = Absent(name=used)
    return fields


@lru_cache(maxsize=256)
def _spellings(used: Iterable[str], typed: Iterable[str]) -> list[tuple[str, str]]:
    """Names in a layout with the fields that they mean, whatever their case. An exact match comes last."""
    alike: dict[str, list[str]] = {}
    for field in sorted(typed):
        alike.setdefault(field_name(field), []).append(field)
    pairs = [
        (name, field) for name in used if name != WHOLE_CARD for field in alike.get(field_name(name), ())
    ]
    return sorted(pairs, key=lambda pair: pair[0] == pair[1])
