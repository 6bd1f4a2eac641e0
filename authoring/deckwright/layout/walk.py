"""Walk a layout for one piece: conditions, repeats, groups, stacks, and layouts within layouts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.lengths import CARDS, PAPERS, size
from deckwright.core.located import Map
from deckwright.core.pieces import Deck
from deckwright.core.wording import quoted
from deckwright.layout import cell_shapes, picture_shapes, text_shapes
from deckwright.layout.budget import FACE_BUDGET
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.shapes import (
    SPECK,
    Area,
    Box,
    Frame,
    Group,
    Oval,
    Paint,
    Path,
    Point,
    Shape,
    is_opaque,
    with_bleed,
)
from deckwright.layout.stacks import stack
from deckwright.layout.templates.fields import WHOLE_CARD, seen_by
from deckwright.layout.values import Settled, Values

# --- Where each shape of a layout came to lie on a face, so that a click can find its line.


class Mark(NamedTuple):
    shape: Map
    own: bool  # whether its layout is the designer's
    frame: Frame
    turn: float  # about the frame's centre
    unit: float  # millimetres to one of the layout's bare numbers
    stacked: bool  # a stack chose its place
    scale: float = 1.0  # of a layout that is drawn within another

    def within(self, x: float, y: float, scale: float) -> "Mark":
        old = self.frame
        frame = replace(old, x=x + old.x * scale, y=y + old.y * scale, w=old.w * scale, h=old.h * scale)
        return self._replace(frame=frame, scale=self.scale * scale)


# --- Each type of shape in a layout, turned into the shapes of a face.


def _box(v: Values, frame: Frame) -> list[Shape]:
    paint, radius = v.paint("ink", frame), v.radius(frame)
    if radius:
        return [*with_bleed(Box(frame, paint, radius), v.area)]
    return [Box(frame if paint.stroke else v.area.bled(frame), paint, radius)]


def _path(v: Values, frame: Frame) -> list[Shape]:
    closed = v.shape["type"] == "polygon"
    pairs = v.items(v.raw("points", [[0, 0], ["100%", "100%"]]))
    if len(pairs) < 2 or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise Mistake("bad-value", '"points" must be two or more pairs', "Write [[0, 0], [100%, 50%]].")
    v.budget.work.spend(10 * len(pairs))
    points = tuple((frame.x + v.length_of(x, frame.w), frame.y + v.length_of(y, frame.h)) for x, y in pairs)
    return [*with_bleed(Path(points, v.paint("ink", _around(points)), closed), v.area)]


def _around(points: Sequence[Point]) -> Frame:
    xs, ys = zip(*points, strict=True)
    return Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


SHAPE_TYPES: dict[str, Callable[[Values, Frame], list[Shape]]] = {
    "text": text_shapes.text,
    "box": _box,
    "circle": lambda v, frame: [*with_bleed(Oval(frame, v.paint("ink", frame)), v.area)],
    "line": _path,
    "polygon": _path,
    "image": picture_shapes.image,
    "icon": picture_shapes.icon,
    "grid": cell_shapes.grid,
    "table": cell_shapes.table,
}


# --- Walk a layout for one piece: conditions, repeats, groups, stacks, and layouts within layouts.

T = TypeVar("T")
Scope = Mapping[str, Any]
_MOST_ERRORS = 50  # on one face: each costs a search for what was meant
_SHAPE_WORK = 25
_OPACITY_WORK = 100  # it is an object of its own in the PDF


class Stopped(Exception):
    """A limit was passed, or there are too many errors, so the face is abandoned."""


class Walk:
    """One layout on one face. A layout within it has a walk of its own, which adds to the same findings."""

    def __init__(
        self, layout: Layout, area: Area, look: Look, library: Library, shared: Scope, deck: Deck
    ) -> None:
        self.layout, self.area, self.deck = layout, area, deck
        self.look, self.library, self.shared = look, library, shared
        self.whole = Frame(0, 0, area.width, area.height)
        self.findings: list[Finding] = []
        self.settled: Settled = {}
        self.budget = FACE_BUDGET.get()
        self.unit = 1.0
        self.hyphenating = False  # see `Values`
        self.clear = False  # whether the layout asks for a ground that shows through
        self.marks: list[Mark] | None = None  # kept only on request
        self.depth = self.nesting = self.errors = 0  # of layouts; of layouts and groups

    def begin(self, fields: Scope) -> tuple[Scope, list[Shape]]:
        """The names that the layout's shapes see, and its background."""
        v, background = self._values(self.layout.data, {**fields, **self.shared}), list[Shape]()
        try:
            if "drawn_for" in v.shape:
                width, height = size(v.text("drawn_for"), CARDS | PAPERS)
                v.unit = self.unit = min(self.whole.w / width, self.whole.h / height)
            width, height = self.whole.w / self.unit, self.whole.h / self.unit
            v.scope = {"width": width, "height": height, "piece_shape": self.area.shape, **v.scope}
            v.let()
            if fill := v.fill(typed := v.setting("background", ""), self.whole):
                background.append(Box(self.area.bled(self.whole), Paint(fill)))
            self.clear = bool(typed) and not is_opaque(fill)
        except Mistake as mistake:
            self._note(mistake.at(v.place(mistake.about)))
        return v.scope, background

    def shape(self, shape: Map, scope: Scope, within: Frame, shrink: float | None = None) -> list[Shape]:
        def draw(v: Values) -> list[Shape]:
            v.shrink = None if "h" in shape else shrink
            return self._at(v, v.once(Values.frame, within))

        return self.each(shape, scope, draw)

    def each(self, shape: Map, scope: Scope, do: Callable[[Values], list[T]]) -> list[T]:
        """What `do` gives for each time that the shape is to be drawn. A mistake is noted, and ends them."""
        v, made = self._values(shape, scope), list[T]()
        try:
            if "repeat" not in shape:
                return do(v) if self._is_wanted(v) else []
            for index, item in enumerate(v.repeats()):
                v = self._values(shape, {**scope, shape.get("as", "item"): item, "index": index})
                v.read("repeat")
                self.budget.work.spend(len(scope) // 20)
                made += do(v) if self._is_wanted(v) else ()
        except Mistake as mistake:
            self._note(mistake.at(v.place(mistake.about)))
        return made

    def _values(self, shape: Map, scope: Scope) -> Values:
        v = Values(shape, scope, self.unit, self.look, self.area, self.layout.own, self.settled)
        v.hyphenating = self.hyphenating
        return v

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.errors += finding.severity == "error"
        if finding.code == "limit" or self.errors >= _MOST_ERRORS:
            raise Stopped from None

    def _is_wanted(self, v: Values) -> bool:
        self.budget.work.spend(_SHAPE_WORK)
        v.let()
        return v.flag("if", "if" not in v.shape.places)

    def part(self, v: Values, frame: Frame) -> list[Shape]:
        """One of a stack's, which was read by `each` and has now been given its place."""
        try:
            return self._at(v, frame, stacked=True)
        except Mistake as mistake:
            self._note(mistake.at(v.place(mistake.about)))
            return []

    def _at(self, v: Values, frame: Frame, stacked: bool = False) -> list[Shape]:
        turn, opacity = v.number("rotate", 0, -3600, 3600), v.opacity()
        if (marks := self.marks) is not None:
            marks.append(Mark(v.shape, self.layout.own, frame, turn, self.unit, stacked))
        if not turn:
            shapes = self._drawn(v, frame)
        else:
            x, y, upright = frame.x + frame.w / 2, frame.y + frame.h / 2, self.area
            v.area = self.area = upright.turned(turn, x, y)
            self.marks = None  # the frames within it aren't where they print
            try:
                shapes = self._drawn(v, frame)
            finally:
                v.area = self.area = upright
                self.marks = marks
            self.budget.work.spend(5 * len(shapes))
            shapes = [Group((Group(tuple(shapes), -x, -y),), x, y, turn)]
        if opacity == 1:
            return shapes
        self.budget.work.spend(_OPACITY_WORK)
        return [Group(tuple(shapes), opacity=opacity)] if shapes and opacity else []

    def _drawn(self, v: Values, frame: Frame) -> list[Shape]:
        try:
            if (kind := v.shape["type"]) in SHAPE_TYPES:
                shapes = SHAPE_TYPES[kind](v, frame)
                self.budget.shapes.spend(len(shapes))
            else:
                with self.deeper():
                    holder = {"group": Walk._group, "layout": Walk._included, "stack": stack}[kind]
                    shapes = holder(self, v, frame)
        finally:
            met, v.findings = v.findings, []
        for finding in met:
            self._note(finding)
        return shapes

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.nesting >= limits.NESTING:
            raise Mistake("limit", f"groups and layouts are nested over {limits.NESTING} deep", "Nest less.")
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    def _group(self, v: Values, frame: Frame) -> list[Shape]:
        inner = v.shape.get("shapes", ())
        return [made for shape in inner for made in self.shape(shape, v.scope, frame, v.shrink)]

    def _included(self, v: Values, frame: Frame) -> list[Shape]:
        """Another layout, drawn at its own size and then scaled into the frame."""
        width, height = (
            size(v.text("drawn_at"), CARDS | PAPERS) if "drawn_at" in v.shape else (frame.w, frame.h)
        )
        radius, given = v.extent("radius", 0, frame.w), v.raw("with", {})
        if not isinstance(given, dict):
            raise Mistake("template-error", '"with" must be a set of fields', "Write with: {name: value}.")
        layout = self.library.find(v.text("name"))
        if layout is None or min(frame.w, frame.h) < SPECK:
            return []
        if self.depth >= limits.LAYOUT_NESTING:
            remedy = f"Does {quoted(layout.name)} draw itself?"
            raise Mistake("limit", f"layouts are nested over {limits.LAYOUT_NESTING} deep", remedy)
        shares_bleed = frame == self.whole and (width, height) == (frame.w, frame.h) and not radius
        area = self.area if shares_bleed else Area(width, height)
        inner = Walk(layout, area, self.look, self.library, self.shared, self.deck)
        inner.whole, inner.findings, inner.errors = Frame(0, 0, width, height), self.findings, self.errors
        inner.depth, inner.nesting = self.depth + 1, self.nesting
        inner.marks = None if self.marks is None else []
        scope, shapes = inner.begin(self._passed_on(v, layout, given))
        if inner.errors == self.errors:
            shapes += [
                made for each in layout.data["shapes"] for made in inner.shape(each, scope, inner.whole)
            ]
        self.errors = inner.errors
        scale = min(frame.w / width, frame.h / height)
        x, y = frame.x + (frame.w - width * scale) / 2, frame.y + (frame.h - height * scale) / 2
        if self.marks is not None:
            self.marks += [mark.within(x, y, scale) for mark in inner.marks or ()]
        if shares_bleed:
            return shapes
        clip = Box(inner.whole, Paint(), min(radius / scale, width / 2, height / 2))
        return [Group(tuple(shapes), x, y, 0, scale, clip)]

    def _passed_on(self, v: Values, layout: Layout, given: Scope) -> Scope:
        card = v.scope[WHOLE_CARD] if isinstance(v.scope[WHOLE_CARD], dict) else {}
        self.budget.work.spend(_SHAPE_WORK + (len(card) + len(given) + len(layout.names)) // 4)
        card = {**card, **given}
        fields = seen_by(layout.names, card, self.deck)
        for name in ("width", "height"):  # a layout that many games share can't know what theirs might mean
            fields.pop(name, None)
        return {**fields, **given, WHOLE_CARD: card}
