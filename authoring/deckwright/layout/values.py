"""One shape's keys, worked out for one piece."""

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from jinja2 import Undefined, UndefinedError

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.lengths import POINT, length
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import choose_from, quoted
from deckwright.layout.budget import FACE_BUDGET
from deckwright.layout.colours import colour, gradient, is_gradient
from deckwright.layout.look import Look
from deckwright.layout.shapes import Area, Colour, Frame, Gradient, Paint
from deckwright.layout.templates.fields import FALSE, Absent, switched
from deckwright.layout.templates.filters import text_of
from deckwright.layout.templates.origins import CardText, made_from, origins, undressed
from deckwright.layout.templates.sandbox import bounded, explain_undefined, is_template, template

T = TypeVar("T")
Settled = dict[Hashable, Any]  # for one layout in one place

ACROSS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
DOWN = {"top": 0.0, "middle": 0.5, "centre": 0.5, "center": 0.5, "bottom": 1.0}

_FALSE = FALSE | {"", "0"}
_LABEL = re.compile(r"labels\.(\w+)")
_MOST_SETTLED = 2_000
_GRADIENT_WORK = 200  # each is several objects in the PDF
_SHORT = 30  # characters
_TWO_SIGNS = re.compile(r"([+-]) *-")


class Values:
    """It remembers the value last read, so that a mistake can be reported at its line."""

    def __init__(
        self,
        shape: Map,
        scope: Mapping[str, Any],
        unit: float,
        look: Look,
        area: Area,
        own: bool,
        settled: Settled,
    ) -> None:
        self.shape, self.scope, self.unit, self.look, self.area = shape, scope, unit, look, area
        self.budget = FACE_BUDGET.get()
        self.key = "type"
        self.findings: list[Finding] = []  # those that leave the rest of the shape to be drawn
        self._settled, self._templated = settled, False
        self.own = own  # whether the layout is the designer's
        self.shrink: float | None = None  # in a stack, how far its text has shrunk, from 1 down
        self.hyphenating = False  # whether it is in a stack that has no room without hyphens
        self._failed: tuple[Any, Any] | None = None  # within that key's list or mapping

    def read(self, key: str) -> None:
        """Make `key` the place of what goes wrong next."""
        self.key = key

    def place(self, about: str) -> Location:
        """Where the text at fault was typed; if that is the layout, or there is none, the value last read."""
        if found := origins(about):
            return found[0]
        within, key = self._failed or (self.shape, self.key)
        # A built-in template is sound with the built-in labels, so one of the designer's must have broken it.
        source = "" if self.own else within.get(key) if isinstance(within, Map) else within[key]
        labels = origins(*map(self.look.labels.get, _LABEL.findall(str(source))))
        return labels[0] if labels else within.where(key)

    def note(self, mistake: Mistake, about: str) -> None:
        self.findings.append(mistake.at(self.place(about)))

    def once(self, work_out: Callable[..., T], *given: Hashable) -> T:
        """What it makes of this shape. Unless it meets a template, that is worked out once for all cards."""
        known = (id(self.shape), work_out, given)
        result: T | None = self._settled.get(known)
        if result is None:
            self._templated = False
            result = work_out(self, *given)
            if not self._templated and len(self._settled) < _MOST_SETTLED:
                self._settled[known] = result
        return result

    def _resolved(self, value: Any) -> Any:
        if isinstance(value, str):
            self.budget.work.spend(1 + len(value) // 20)
            if not is_template(value):
                return switched(value)
            self._templated = True
            return template(value)(self.scope)
        if isinstance(value, Seq):
            return [self._entry(value, place) for place in range(len(value))]
        if isinstance(value, Map):
            return {key: self._entry(value, key) for key in value}
        return value

    def _entry(self, within: Any, key: Any) -> Any:
        try:
            self.budget.work.spend(1)
            return self._resolved(within[key])
        except Mistake:
            self._failed = self._failed or (within, key)
            raise

    def raw(self, key: str, default: Any = None) -> Any:
        if key not in self.shape:
            return default
        self.key = key
        value = self.shape[key]
        # A list may hold a name many times over, and that name another such list.
        return bounded(self._resolved(value)) if isinstance(value, list | dict) else self._resolved(value)

    def let(self) -> None:
        if "let" in self.shape:
            self.key, names = "let", self.shape["let"]
            self.budget.work.spend(len(self.scope) // 20)
            self.scope = scope = dict(self.scope)
            for name, typed in names.items():  # in order, so that one may use those above it
                value = self._entry(names, name)
                self._failed = (names, name)
                scope[name] = bounded(value) if isinstance(typed, list | dict) else value
                self._failed = None

    def repeats(self) -> Sequence[Any]:
        many = self.raw("repeat")
        many = undressed(many) if isinstance(many, str) else many
        if isinstance(many, str) and re.fullmatch(r" *-?[0-9]+(\.[0-9]*)? *", self.printed(many)):
            many = min(float(many), limits.LOOP_STEPS + 1)
        if isinstance(many, int | float):
            if many > 0 and many % 1:
                remedy = "Use a whole number or a list; | round makes a number whole."
                raise Mistake("bad-value", f"a shape can't be repeated {many:g} times", remedy)
            items: Sequence[Any] = range(int(max(0, min(many, limits.LOOP_STEPS + 1))))
        else:
            items = self.items(many)
        self.budget.loops.spend(len(items))
        return items

    def _as(self, convert: Callable[[Any], T], value: Any) -> T:
        try:
            return convert(value)
        except UndefinedError as failure:
            raise explain_undefined(failure, self.scope) from None

    def printed(self, value: Any) -> str:
        text = value if type(value) in (str, CardText) else self._as(text_of, value)
        self.budget.work.spend(1 + len(text) // 20)
        return text

    def text(self, key: str, default: str = "") -> str:
        if key not in self.shape:
            return default
        self.key, value = key, self.shape[key]
        if isinstance(value, int | float) or (
            isinstance(value, str) and len(value) < _SHORT and "{" not in value
        ):
            return str(value)  # as most are, and a shape's own cost covers them
        text = self.printed(self.raw(key))
        return text if key == "text" else undressed(text)  # a length or a name needs 0.5, not 1/2

    def setting(self, key: str, default: str) -> str:
        """A name, where a card's blank field asks for the default."""
        return self.text(key).strip() or default

    def name(self, key: str) -> str:
        """A file's or an icon's."""
        text = self.text(key)
        return str(made_from(text.strip(), text))

    def flag(self, key: str, default: bool = False) -> bool:
        if key not in self.shape:
            return default
        value = self.raw(key)
        return (
            self.printed(value).strip().lower() not in _FALSE
            if isinstance(value, str)
            else self._as(bool, value)
        )

    def items(self, value: Any) -> list[Any]:
        """A list; text gives its lines, and a blank or absent field gives nothing."""
        if isinstance(value, Absent):
            return []
        if isinstance(value, Undefined | str):
            value = made_from(self.printed(value).splitlines(), value)
        if not isinstance(value, list | tuple | range):
            remedy = "Write [a, b], or name a field that is one."
            raise Mistake("template-error", f"{quoted(self.key)} must be a list", remedy)
        self.budget.work.spend(len(value))
        return list(value)

    def length_of(self, value: Any, whole: float) -> float:
        return self._measured(undressed(self.printed(value)), whole, self.unit)

    def _measured(self, text: str, whole: float | None, unit: float) -> float:
        if len(text) > _SHORT:
            self.budget.work.spend(len(text))
        if text.count("-") + text.count("+") > 1:  # as `50% + {{ offset }}` gives for an offset below 0
            text = _TWO_SIGNS.sub(lambda signs: "-" if signs[1] == "+" else "+", text)
        result = length(text, whole, unit)
        return result if abs(result) > 1e-6 else 0.0

    def length(self, key: str, default: float, whole: float) -> float:
        """`default` is in millimetres."""
        return self._measured(self.text(key), whole, self.unit) if key in self.shape else default

    def extent(self, key: str, default: float, whole: float) -> float:
        if (value := self.length(key, default, whole)) < 0:
            raise Mistake("bad-length", f"{quoted(key)} comes to {value:.3g} mm", "Make it 0 or more.")
        return value

    def number(self, key: str, default: float, least: float, most: float) -> float:
        if key not in self.shape:
            return default
        text = self.text(key)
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

    def opacity(self) -> float:
        if "opacity" not in self.shape or not (text := self.text("opacity").strip()):
            return 1.0
        share = re.fullmatch(r"(100|[0-9]{1,2}(?:\.[0-9]*)?) ?%", text)
        return float(share[1]) / 100 if share else self.number("opacity", 1, 0, 1)

    def points_of(self, text: str) -> float:
        return self._measured(text, None, POINT * self.unit) / POINT

    def points(self, key: str, default: float) -> float:
        """A type size."""
        if key not in self.shape:
            return min(max(default, 0.1), 2000)
        size = self.points_of(self.text(key))
        if not 0.1 <= size <= 2000:
            raise Mistake(
                "bad-length", f"{quoted(key)} comes to {size:.3g} pt", "Use a size from 0.1 to 2000."
            )
        return size

    def choice(self, key: str, options: Mapping[str, T]) -> T:
        """The first option is the default."""
        name = self.text(key).strip().lower() or next(iter(options))
        if name not in options:
            remedy = choose_from(name, options)
            raise Mistake("bad-value", f"{quoted(key)} can't be {quoted(name)}", remedy)
        return options[name]

    def colour(self, key: str, default: str = "") -> Colour | None:
        return colour(self.setting(key, default), self.look.colours)

    def fill(self, text: str, frame: Frame) -> Colour | Gradient | None:
        if not is_gradient(text):
            return colour(text, self.look.colours)
        self.budget.work.spend(_GRADIENT_WORK + len(text))
        return gradient(text, frame, self.look.colours)

    def radius(self, frame: Frame) -> float:
        return min(self.extent("radius", 0, min(frame.w, frame.h)), frame.w / 2, frame.h / 2)

    def paint(self, stroke: str = "", frame: Frame | None = None) -> Paint:
        """`stroke` is the default for a shape that has neither a fill nor a stroke.

        With a `frame` for it to span, the fill may be a gradient.
        """
        fill = self.fill(self.setting("fill", ""), frame) if frame else self.colour("fill")
        edge = self.colour("stroke", "" if "fill" in self.shape else stroke)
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
