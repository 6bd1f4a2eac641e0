"""One shape's keys, worked out for one piece."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from jinja2 import Undefined, UndefinedError

from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT, length
from deckwright.core.located import Map
from deckwright.core.wording import listed, quoted, suggestion
from deckwright.layout.colours import colour
from deckwright.layout.filters import text_of
from deckwright.layout.sandbox import Absent
from deckwright.layout.shapes import Colour, Frame, Paint
from deckwright.layout.templates import explain_undefined, is_template, template

T = TypeVar("T")

_FALSE = ("", "0", "false", "no", "off")


class Values:
    """`key` stays at the last key read, so that a mistake can be reported at its line."""

    def __init__(self, shape: Map, scope: Mapping[str, Any], unit: float, palette: Mapping[str, str]) -> None:
        self.shape, self.scope, self.unit, self.palette = shape, scope, unit, palette
        self.key = "type"

    def resolved(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.resolved(item) for item in value]
        if isinstance(value, dict):
            return {key: self.resolved(item) for key, item in value.items()}
        return template(value)(self.scope) if is_template(value) else value

    def raw(self, key: str, default: Any = None) -> Any:
        if key not in self.shape:
            return default
        self.key = key
        return self.resolved(self.shape[key])

    def _as(self, convert: Callable[[Any], T], value: Any) -> T:
        try:
            return convert(value)
        except UndefinedError as failure:
            raise explain_undefined(failure, self.scope) from None

    def printed(self, value: Any) -> str:
        return self._as(text_of, value)

    def text(self, key: str, default: str = "") -> str:
        return self.printed(self.raw(key, default))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key, default)
        return value.strip().lower() not in _FALSE if isinstance(value, str) else self._as(bool, value)

    def items(self, value: Any) -> list[Any]:
        """A list; text gives its lines, and a blank or absent field gives nothing."""
        if isinstance(value, Absent):
            return []
        if isinstance(value, Undefined | str):
            return self.printed(value).splitlines()
        if not isinstance(value, list | tuple | range):
            raise Mistake(
                "template-error",
                f"{quoted(self.key)} must be a list",
                "Write [a, b], or name a field that is one.",
            )
        return list(value)

    def length_of(self, value: Any, whole: float) -> float:
        return length(self.printed(value), whole, self.unit)

    def length(self, key: str, default: float, whole: float) -> float:
        """`default` is in millimetres."""
        return self.length_of(self.raw(key), whole) if key in self.shape else default

    def extent(self, key: str, default: float, whole: float) -> float:
        if (value := self.length(key, default, whole)) < 0:
            raise Mistake("bad-length", f"{quoted(key)} comes to {value:.3g} mm", "Make it 0 or more.")
        return value

    def number(self, key: str, default: float, least: float, most: float) -> float:
        text = self.text(key, str(default))
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise Mistake(
                "bad-value",
                f"{quoted(key)} can't be {quoted(text)}",
                f"Use a number from {least:g} to {most:g}.",
            )
        return value

    def points(self, key: str, default: float) -> float:
        """A type size."""
        size = length(self.text(key), None, POINT * self.unit) / POINT if key in self.shape else default
        if not 0.1 <= size <= 2000:
            raise Mistake("bad-length", f"{quoted(key)} comes to {size:.3g} pt", "Use a size from 1 to 2000.")
        return size

    def choice(self, key: str, options: Mapping[str, T]) -> T:
        """The first option is the default."""
        name = self.text(key).strip().lower() or next(iter(options))
        if name not in options:
            remedy = f"{suggestion(name, options)}Use {listed(options, 'or')}."
            raise Mistake("bad-value", f"{quoted(key)} can't be {quoted(name)}", remedy)
        return options[name]

    def colour(self, key: str, default: str = "") -> Colour | None:
        return colour(self.text(key, default), self.palette)

    def paint(self, stroke: str = "") -> Paint:
        """`stroke` is the default for a shape that has neither a fill nor a stroke."""
        fill, edge = self.colour("fill"), self.colour("stroke", "" if "fill" in self.shape else stroke)
        dash = self.extent("dash", 0, 0)
        return Paint(fill, edge, self.extent("line_width", 0.3 * self.unit, 0), max(dash, 0.1) if dash else 0)

    def frame(self, within: Frame) -> Frame:
        x, y = self.length("x", 0, within.w), self.length("y", 0, within.h)
        read = self.length if self.shape["type"] == "line" else self.extent  # a line may run up or leftward
        return Frame(
            within.x + x,
            within.y + y,
            read("w", max(0, within.w - x), within.w),
            read("h", max(0, within.h - y), within.h),
        )
