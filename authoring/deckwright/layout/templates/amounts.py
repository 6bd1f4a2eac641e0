"""A workbook's number that is read as text, such as $3 or 2.50, and still does arithmetic."""

import operator
import re
from collections.abc import Callable
from typing import Any

from deckwright.layout.templates.origins import CardText, Dressed, dressed, named_plainly
from deckwright.reading.formatted import ShownText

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
