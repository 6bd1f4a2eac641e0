"""Read one shape's keys for one piece: run their templates, and convert them to lengths, colours or lists."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from jinja2 import Undefined, UndefinedError

from deckwright.core import limits
from deckwright.core.cells import parse_number, read_cell
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, warning
from deckwright.core.lengths import CARD_SIZES, PAPER_SIZES, POINT, Size, parse_length, parse_size
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import quoted, suggest_choices
from deckwright.layout.assets import GameAssets
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.colours import is_gradient, parse_colour, parse_gradient
from deckwright.layout.shapes import Area, Colour, Frame, Gradient, Paint
from deckwright.layout.templates.evaluation import explain_undefined, is_template, parse_template
from deckwright.layout.templates.fields import (
    Absent,
    CellText,
    is_amount,
    is_off,
    pick_originals,
    read_layout_value,
    to_number,
)
from deckwright.layout.templates.filters import text_of
from deckwright.layout.templates.origins import (
    THE_CARD,
    CardText,
    add_marks,
    inherit_origins,
    list_origins,
    unformat,
)
from deckwright.layout.templates.sandbox import check_value

T = TypeVar("T")
Scope = Mapping[str, Any]  # the names that a template can use

ALIGNS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
VALIGNS = {"top": 0.0, "middle": 0.5, "centre": 0.5, "center": 0.5, "bottom": 1.0}

_LABEL = re.compile(r"labels\.(\w+)")
# These name a file, an icon, a colour or a font, which are called by the first edition's words.
_NAMING_KEYS = frozenset(
    {"file", "name", "fill", "stroke", "colour", "color", "current_colour", "background", "font"}
)
_MOST_CACHED = 2_000
_GRADIENT_WORK = 200  # each is several objects in the PDF
_SHORT = 30  # characters; shorter text costs no work to read
_WORD = re.compile(r"(?:[^\s,()]++|\([^()]*+\))++")  # rgb(0, 0, 0) is one
_TWO_SIGNS = re.compile(r"([+-]) *-")


@dataclass(slots=True, eq=False)
class ShapeReader:
    """One shape of a layout, on one piece. A mistake is reported at the line of the key last read."""

    shape: Map
    scope: Scope
    assets: GameAssets
    area: Area
    unit: float = 1.0  # mm for each bare number: 1, unless `drawn_for` scales the layout to this piece
    own: bool = False  # whether the layout is the designer's
    cache: dict[Hashable, Any] = field(default_factory=dict)  # shared by all cards with this layout and area
    hyphenating: bool = False  # whether it is in a stack that has no room without hyphens
    dpi: float = 0  # the layout's, for lengths in px
    # The scale that a stack gives its text, from 1 down. None outside a stack, or if the shape has an `h`.
    shrink: float | None = None
    valign: float | None = None  # where a row puts its text
    takes_height: bool = False  # whether it is as tall as a row whose height was chosen
    has_keywords: bool = False  # whether it is on a piece, where markup has the game's keywords
    key: str = "type"  # the last read; set it to blame that key for what goes wrong next
    findings: list[Finding] = field(default_factory=list)  # those that leave the rest to be drawn
    budget: FaceBudget = field(default_factory=FACE_BUDGET.get)
    # What is worked out for this piece: a stack's parts are measured, perhaps often, before they are drawn.
    memo: dict[Hashable, Any] = field(default_factory=dict)
    _met_template: bool = False
    _failed_entry: tuple[Any, Any] | None = None  # a list or mapping under `key`, and the place in it

    def locate(self, about: str) -> Location:
        """Return where the text at fault was typed. For the layout's own text, that is the key last read."""
        if isinstance(about, CellText) and about.field:
            return THE_CARD._replace(cell=about.field)
        if found := list_origins(about):
            return found[0]
        within, key = self._failed_entry or (self.shape, self.key)
        # A built-in template is sound with the built-in labels, so one of the designer's must have broken it.
        source = "" if self.own else within.get(key) if isinstance(within, Map) else within[key]
        labels = list_origins(*map(self.assets.labels.get, _LABEL.findall(str(source))))
        return labels[0] if labels else within.where(key)

    def report(self, mistake: Mistake, about: str) -> None:
        """Record an error at the place where `about` was typed."""
        self.findings.append(mistake.to_finding(self.locate(about)))

    def warn(self, code: str, about: str, message: str, remedy: str) -> None:
        """Record a warning at the place where `about` was typed."""
        self.findings.append(warning(code, self.locate(about), message, remedy))

    def read_cached(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """Return `read(self, *arguments)`. Unless that meets a template, it is run once for all cards."""
        key = (id(self.shape), read, arguments)
        result: T | None = self.cache.get(key) or self.memo.get(key)
        if result is None:
            self._met_template = False
            result = self.memo[key] = read(self, *arguments)
            if not self._met_template and len(self.cache) < _MOST_CACHED:
                self.cache[key] = result
        return result

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return what `compute` gives, which is run once for this shape on this piece."""
        if key not in self.memo:
            self.memo[key] = compute()
        result: T = self.memo[key]
        return result

    def bind_let(self) -> None:
        """Add the shape's `let` names to its scope, in order, so that each may use those above it."""
        if "let" not in self.shape:
            return
        self.key = "let"
        self.budget.work.spend(len(self.scope) // 20)
        self.scope = scope = dict(self.scope)
        for name, typed in (names := self.shape["let"]).items():
            value = self._evaluate_entry(names, name)
            self._failed_entry = (names, name)
            scope[name] = check_value(value) if isinstance(typed, list | dict) else value
            self._failed_entry = None

    def get(self, key: str, default: Any = None) -> Any:
        """Return a key's value, of whatever type its templates give."""
        if key not in self.shape:
            return default
        self.key = key
        value = self._evaluate(typed := self.shape[key])
        # Check its size: lists of names that are themselves lists can grow exponentially.
        return check_value(value) if isinstance(typed, list | dict) else value

    def _evaluate(self, value: Any) -> Any:
        if isinstance(value, str):
            self.budget.work.spend(1 + len(value) // 20)
            if not is_template(value):
                return read_layout_value(value)
            self._met_template = True
            template = parse_template(value)
            if self.key in _NAMING_KEYS and self.assets.folder.editions.names:
                return template({**self.scope, **pick_originals(self.scope, template.names)})
            return template(self.scope)
        if isinstance(value, Seq):
            return [self._evaluate_entry(value, place) for place in range(len(value))]
        if isinstance(value, Map):
            return {key: self._evaluate_entry(value, key) for key in value}
        return value

    def _evaluate_entry(self, within: Any, key: Any) -> Any:
        try:
            self.budget.work.spend(1)
            return self._evaluate(within[key])
        except Mistake:
            self._failed_entry = self._failed_entry or (within, key)
            raise

    def _convert(self, convert: Callable[[Any], T], value: Any) -> T:
        try:
            return convert(value)
        except UndefinedError as failure:
            raise explain_undefined(failure, self.scope) from None

    def to_text(self, value: Any) -> str:
        """Return a value as it prints."""
        text = value if type(value) in (str, CardText) else self._convert(text_of, value)
        self.budget.work.spend(1 + len(text) // 20)
        return text

    def to_styled_text(self, value: Any) -> str:
        """Return a value as it prints, with the marks for a cell's styles. Only the typesetter reads them."""
        return add_marks(self.to_text(value))

    def to_list(self, value: Any) -> list[Any]:
        """Return a value as a list. Text gives its lines, and a blank or absent field gives nothing."""
        if isinstance(value, Absent):
            return []
        if isinstance(value, Undefined | str):
            value = inherit_origins(self.to_text(value).splitlines(), value)
        if not isinstance(value, list | tuple | range):
            remedy = "Write [a, b], or name a field that is one."
            raise Mistake("template-error", f"{quoted(self.key)} must be a list", remedy)
        self.budget.work.spend(len(value))
        return list(value)

    def to_length(self, value: Any, whole: float) -> float:
        """Return a value in millimetres. A percentage is of `whole`."""
        return self._parse_length(unformat(self.to_text(value)), whole, self.unit)

    def to_points(self, text: str) -> float:
        """Return a type size in points."""
        return self._parse_length(text, None, POINT * self.unit) / POINT

    def to_fill(self, text: str, frame: Frame) -> Colour | Gradient | None:
        """Return a colour, or a gradient that spans the frame."""
        if not is_gradient(text):
            return parse_colour(text, self.assets.colours)
        self.budget.work.spend(_GRADIENT_WORK + len(text))
        return parse_gradient(text, frame, self.assets.colours)

    def _parse_length(self, text: str, whole: float | None, unit: float) -> float:
        if len(text) > _SHORT:
            self.budget.work.spend(len(text))
        if text.count("-") + text.count("+") > 1:  # as `50% + {{ offset }}` gives for an offset below 0
            text = _TWO_SIGNS.sub(lambda signs: "-" if signs[1] == "+" else "+", text)
        result = parse_length(text, whole, unit, self.dpi)
        return result if abs(result) > 1e-6 else 0.0

    def get_text(self, key: str) -> str:
        """Return a key's value as text, which is blank if there is no such key."""
        if key not in self.shape:
            return ""
        self.key = key
        value = self.shape[key]
        is_short_literal = isinstance(value, str) and len(value) < _SHORT and "{" not in value
        if (is_short_literal and value.isascii()) or isinstance(value, int | float):
            return str(value)  # as most are, and a shape's own cost covers them
        if key == "text":
            return self.to_styled_text(self.get(key))
        # A workbook's cell that is shown as 1/2 prints so, but as a length or a name it is 0.5.
        return unformat(self.to_text(self.get(key)))

    def get_word(self, key: str, default: str = "") -> str:
        """Return a key's text without the spaces round it. A card's blank field asks for the default."""
        return self.get_text(key).strip() or default

    def get_name(self, key: str) -> str:
        """Return the name of a file or an icon, which still knows where it was typed."""
        text = self.get_text(key)
        return str(inherit_origins(text.strip(), text))  # `str` leaves traced text as it is

    def get_flag(self, key: str, default: bool = False) -> bool:
        """Return whether a key is true. Blank text, 0, false, no and off are not."""
        if key not in self.shape:
            return default
        if isinstance(value := self.get(key), str):
            self.budget.work.spend(1 + len(value) // 20)
            return not is_off(read_cell(value))
        return self._convert(bool, value)

    def get_list(self, key: str) -> list[Any]:
        """Return a key's value as a list, which is empty if there is no such key."""
        return self.to_list(self.get(key, []))

    def get_repeats(self) -> Sequence[Any]:
        """Return the items that the shape is repeated over. A number gives that many."""
        repeat = self.get("repeat")
        items: Sequence[Any]
        if isinstance(repeat, CellText) and repeat.among_numbers and repeat.cell.is_blank:
            items = []
        elif isinstance(repeat, str) and repeat.isdecimal() and len(repeat) > limits.TEMPLATE_DIGITS:
            items = range(limits.LOOP_STEPS + 1)
        elif is_amount(repeat) or (isinstance(repeat, str) and parse_number(repeat) is not None):
            if (times := to_number(repeat)) > 0 and times % 1:
                remedy = "Use a whole number or a list; | round makes a number whole."
                raise Mistake("bad-value", f"a shape can't be repeated {times:g} times", remedy)
            items = range(int(max(0, min(times, limits.LOOP_STEPS + 1))))
        else:
            items = self.to_list(repeat)
        self.budget.loops.spend(len(items))
        return items

    def get_length(self, key: str, default: float, whole: float) -> float:
        """Return a length in millimetres, as `default` is. A percentage is of `whole`."""
        return self._parse_length(self.get_text(key), whole, self.unit) if key in self.shape else default

    def get_extent(self, key: str, default: float, whole: float) -> float:
        """Return a length that can't be below 0."""
        if (value := self.get_length(key, default, whole)) < 0:
            raise Mistake("bad-length", f"{quoted(key)} comes to {value:.3g} mm", "Make it 0 or more.")
        return value

    def get_thickness(self, key: str, default: float) -> float:
        """Return a length that runs neither across nor down. A percentage is of the piece's shorter side."""
        return self.get_extent(key, default, min(self.area.width, self.area.height))

    def get_size(self, key: str) -> Size:
        """Return a width and a height, which may be given as the name of a card or paper size."""
        return parse_size(self.get_text(key), CARD_SIZES | PAPER_SIZES, dpi=self.dpi)

    def get_number(self, key: str, default: float, least: float, most: float) -> float:
        """Return a number that must be in this range."""
        if key not in self.shape:
            return default
        text = self.get_text(key)
        value = parse_number(text, english=True)
        if value is None or not least <= value <= most:
            remedy = f"Use a number from {least:g} to {most:g}."
            raise Mistake("bad-value", f"{quoted(key)} can't be {quoted(text)}", remedy)
        return value

    def get_opacity(self) -> float:
        """Return the shape's opacity, from 0 to 1. It may be typed as a percentage."""
        return self.get_factor("opacity", 0, 1)

    def get_factor(self, key: str, least: float, most: float) -> float:
        """Return a number that may be typed as a percentage. A blank is 1."""
        if not (text := self.get_word(key)):
            return 1.0
        percent = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]*)?) ?%", text)
        if percent and least <= float(percent[1]) / 100 <= most:
            return float(percent[1]) / 100
        return self.get_number(key, 1, least, most)

    def get_words(self, key: str) -> list[str]:
        """Return the items of a list, or of a text that has spaces or commas between them."""
        value = self.get(key, "")
        if isinstance(value, list):
            return [unformat(self.to_text(item)).strip() for item in self.to_list(value)]
        return [] if isinstance(value, Absent) else _WORD.findall(unformat(self.to_text(value)))

    def get_points(self, key: str, default: float) -> float:
        """Return a type size in points."""
        if key not in self.shape:
            return min(max(default, 0.1), 2000)
        if not 0.1 <= (pt := self.to_points(self.get_text(key))) <= 2000:
            raise Mistake("bad-length", f"{quoted(key)} comes to {pt:.3g} pt", "Use a size from 0.1 to 2000.")
        return pt

    def get_choice(self, key: str, options: Mapping[str, T]) -> T:
        """Return the option that a key names. The first is the default."""
        name = self.get_word(key).lower() or next(iter(options))
        if name not in options:
            remedy = suggest_choices(name, options)
            raise Mistake("bad-value", f"{quoted(key)} can't be {quoted(name)}", remedy)
        return options[name]

    def get_colour(self, key: str, default: str = "") -> Colour | None:
        """Return a colour, or None if nothing is to be painted."""
        return parse_colour(self.get_word(key, default), self.assets.colours)

    def get_radius(self, frame: Frame) -> float:
        """Return the radius of the shape's corners, which is at most half of the frame."""
        return min(self.get_extent("radius", 0, min(frame.w, frame.h)), frame.w / 2, frame.h / 2)

    def get_paint(self, default_stroke: str = "", frame: Frame | None = None) -> Paint:
        """Return the fill and the stroke. Given a `frame` for it to span, the fill may be a gradient."""
        fill = self.to_fill(self.get_word("fill"), frame) if frame else self.get_colour("fill")
        stroke = self.get_colour("stroke", "" if "fill" in self.shape else default_stroke)
        dash = self.get_thickness("dash", 0)
        width = self.get_thickness("line_width", 0.3 * self.unit)
        return Paint(fill, stroke, width, max(dash, 0.1) if dash else 0)

    def get_frame(self, within: Frame) -> Frame:
        """Return where the shape lies. Without a `w` or an `h`, it runs to the far side of `within`."""
        x, y = self.get_length("x", 0, within.w), self.get_length("y", 0, within.h)
        get = self.get_length if self.shape["type"] == "line" else self.get_extent  # it may run up or left
        w, h = get("w", max(0, within.w - x), within.w), get("h", max(0, within.h - y), within.h)
        return Frame(within.x + x, within.y + y, w, h)
