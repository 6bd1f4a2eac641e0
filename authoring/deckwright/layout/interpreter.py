"""Run a layout for one piece: its conditions, repeats, groups and stacks, and the layouts within it."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.located import Map
from deckwright.core.pieces import Deck
from deckwright.core.wording import quoted
from deckwright.layout.assets import GameAssets
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.cell_shapes import draw_grid, draw_table
from deckwright.layout.drawings import Source, Sources
from deckwright.layout.face_checks import find_single_braces
from deckwright.layout.library import Layout, Library
from deckwright.layout.picture_shapes import draw_icon, draw_image, names_picture
from deckwright.layout.shadows import add_shadow
from deckwright.layout.shape_reader import Scope, ShapeReader
from deckwright.layout.shapes import SPECK, Area, Box, Frame, Group, Oval, Paint, Path, Shape, is_opaque
from deckwright.layout.stacks import draw_row, draw_stack
from deckwright.layout.templates.evaluation import is_template, parse_template
from deckwright.layout.templates.fields import USUAL, WHOLE_CARD, make_card_scope
from deckwright.layout.templates.origins import THE_CARD, list_origins
from deckwright.layout.text_shapes import draw_text
from deckwright.layout.usual_fields import UsualCard

T = TypeVar("T")

_MOST_ERRORS = 50  # on one face: each costs a search for what was meant
_COUNTED = "(the card says how many)"  # in the scope of such a repeat, its place; templates can't name it
_SHAPE_WORK = 25
_OPACITY_WORK = 100  # it is an object of its own in the PDF


class FaceAbandoned(Exception):
    """A limit was passed, or there are too many errors, so no more of the face is drawn."""


class HitBox(NamedTuple):
    """Where one of a layout's shapes came to lie on a face, so that a click can find its line."""

    shape: Map
    layout: Layout
    frame: Frame
    turn: float  # about the frame's centre
    unit: float  # millimetres to one of the layout's bare numbers
    stacked: bool  # a stack chose its place
    scale: float = 1.0  # of a layout that is drawn within another
    tilt: float = 0.0  # how far the groups round it are turned, and so its x and y

    def transform(self, x: float, y: float, scale: float) -> "HitBox":
        """Return the same, scaled and then moved."""
        old = self.frame
        frame = Frame(x + old.x * scale, y + old.y * scale, old.w * scale, old.h * scale)
        return self._replace(frame=frame, scale=self.scale * scale)

    def rotate(self, turn: float, x: float, y: float) -> "HitBox":
        """Return the same, turned clockwise about a point."""
        old, angle = self.frame, math.radians(turn)
        centre = complex(old.x + old.w / 2 - x, old.y + old.h / 2 - y) * complex(
            math.cos(angle), math.sin(angle)
        )
        frame = Frame(x + centre.real - old.w / 2, y + centre.imag - old.h / 2, old.w, old.h)
        return self._replace(frame=frame, turn=self.turn + turn, tilt=self.tilt + turn)


@dataclass(eq=False)
class LayoutInterpreter:
    """Draws one layout on one face. A layout within it has its own, which adds to the same findings."""

    layout: Layout
    area: Area
    assets: GameAssets
    library: Library
    game_scope: Scope  # the names that every layout sees
    deck: Deck
    usual: UsualCard
    findings: list[Finding] = field(default_factory=list)
    sources: Sources = field(default_factory=dict)  # what drew each shape
    cache: dict[Hashable, Any] = field(default_factory=dict)  # see ShapeReader
    budget: FaceBudget = field(default_factory=FACE_BUDGET.get)
    unit: float = 1.0  # see ShapeReader
    hyphenating: bool = False  # see ShapeReader
    clear: bool = False  # whether the layout asks for a background that shows through
    hit_boxes: list[HitBox] | None = None  # set it to a list, to have them kept
    layout_depth: int = 0
    nesting: int = 0  # of layouts, groups and stacks
    errors: int = 0

    def __post_init__(self) -> None:
        self.whole = Frame(0, 0, self.area.width, self.area.height)

    def begin(self, fields: Scope) -> tuple[Scope, list[Shape]]:
        """Read the layout's top-level keys. Return the names that its shapes see, and its background."""
        reader = self._make_reader(self.layout.data, {**fields, **self.game_scope})
        background: list[Shape] = []
        try:
            if "drawn_for" in reader.shape:
                width, height = reader.get_size("drawn_for")
                reader.unit = self.unit = min(self.whole.w / width, self.whole.h / height)
            width, height = self.whole.w / self.unit, self.whole.h / self.unit
            reader.scope = {"width": width, "height": height, "piece_shape": self.area.shape, **reader.scope}
            if "back" in self.layout.names:
                reader.scope = {"back_is_picture": names_picture(fields.get("back")), **reader.scope}
            if USUAL in self.layout.names and not (self.layout.own and USUAL in fields):
                usual = self.usual.describe(fields[WHOLE_CARD], self.layout.names)
                reader.scope = {**reader.scope, USUAL: usual}
            reader.bind_let()
            typed = reader.get_word("background")
            if fill := reader.to_fill(typed, self.whole):
                background.append(Box(self.area.add_bleed(self.whole), Paint(fill)))
            self.clear = bool(typed) and not is_opaque(fill)
        except Mistake as mistake:
            self._report(mistake.to_finding(reader.locate(mistake.about)))
        return reader.scope, background

    def draw(self, shape: Map, scope: Scope, within: Frame, shrink: float | None = None) -> list[Shape]:
        """Draw one of the layout's shapes, with all of its repeats."""

        def draw_once(reader: ShapeReader) -> list[Shape]:
            reader.shrink = None if "h" in shape else shrink
            return self._draw_at(reader, reader.read_cached(ShapeReader.get_frame, within))

        return self.for_each_repeat(shape, scope, draw_once)

    def for_each_repeat(self, shape: Map, scope: Scope, visit: Callable[[ShapeReader], list[T]]) -> list[T]:
        """Collect what `visit` gives for each repeat whose `if` holds. A mistake is reported, and ends it."""
        reader = self._make_reader(shape, scope)
        results: list[T] = []
        try:
            if "repeat" not in shape:
                return visit(reader) if self._is_wanted(reader) else []
            if _is_counted(shape, scope):
                scope = {**scope, _COUNTED: shape.at}
            for index, item in enumerate(reader.get_repeats()):
                reader = self._make_reader(shape, {**scope, shape.get("as", "item"): item, "index": index})
                reader.key = "repeat"
                self.budget.work.spend(len(scope) // 20)
                if self._is_wanted(reader):
                    results += visit(reader)
        except Mistake as mistake:
            self._report(mistake.to_finding(reader.locate(mistake.about)))
        return results

    def for_each_part(
        self, shape: Map, parent: ShapeReader, visit: Callable[[ShapeReader], list[T]]
    ) -> list[T]:
        """Do as `for_each_repeat` with a container's shape, but keep its readers for the next time."""
        key, results = (id(shape), self.hyphenating), []
        for reader in parent.remember(
            key, lambda: self.for_each_repeat(shape, parent.scope, lambda each: [each])
        ):
            try:
                self.budget.work.spend(_SHAPE_WORK // 5)
                results += visit(reader)
            except Mistake as mistake:
                self._report(mistake.to_finding(reader.locate(mistake.about)))
                break
        return results

    def draw_stacked(self, reader: ShapeReader, frame: Frame) -> list[Shape]:
        """Draw a shape in the frame that its stack or row has chosen for it."""
        # A shape whose own parts are pulled up or left measures less than nothing. Only a line may run back.
        if min(frame.w, frame.h) < 0 and reader.shape["type"] != "line":
            frame = Frame(frame.x, frame.y, max(0.0, frame.w), max(0.0, frame.h))
        try:
            return self._draw_at(reader, frame, stacked=True)
        except Mistake as mistake:
            self._report(mistake.to_finding(reader.locate(mistake.about)))
            return []

    @contextmanager
    def nest(self) -> Iterator[None]:
        """Go one level deeper for the block, unless that is too deep."""
        if self.nesting >= limits.NESTING:
            raise Mistake("limit", f"groups and layouts are nested over {limits.NESTING} deep", "Nest less.")
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    def _make_reader(self, shape: Map, scope: Scope) -> ShapeReader:
        reader = ShapeReader(shape, scope, self.assets, self.area, self.unit, self.layout.own, self.cache)
        reader.hyphenating, reader.dpi = self.hyphenating, self.layout.data.get("dpi", 0)
        reader.has_keywords = bool(self.deck.kind)  # or else it is a heading or the guide
        return reader

    def _report(self, finding: Finding) -> None:
        self.findings.append(finding)
        if finding.severity == "error":
            self.errors += 1
        if finding.code == "limit" or self.errors >= _MOST_ERRORS:
            raise FaceAbandoned from None

    def _is_wanted(self, reader: ShapeReader) -> bool:
        self.budget.work.spend(_SHAPE_WORK)
        reader.bind_let()
        return reader.get_flag("if", "if" not in reader.shape.places)  # an `if:` that is left blank is false

    def _draw_at(self, reader: ShapeReader, frame: Frame, stacked: bool = False) -> list[Shape]:
        turn, opacity = reader.get_number("rotate", 0, -3600, 3600), reader.get_opacity()
        if self.hit_boxes is not None:
            self.hit_boxes.append(HitBox(reader.shape, self.layout, frame, turn, self.unit, stacked))
        shapes = self._draw_turned(reader, frame, turn) if turn else self._draw_upright(reader, frame)
        if "shadow" in reader.shape:
            shapes = add_shadow(reader, shapes)
        if opacity == 1:
            return shapes
        self.budget.work.spend(_OPACITY_WORK)
        return [Group(tuple(shapes), opacity=opacity)] if shapes and opacity else []

    def _draw_turned(self, reader: ShapeReader, frame: Frame, turn: float) -> list[Shape]:
        x, y = frame.x + frame.w / 2, frame.y + frame.h / 2
        upright, first = self.area, len(self.hit_boxes or ())
        reader.area = self.area = upright.rotate(turn, x, y)
        try:
            shapes = self._draw_upright(reader, frame)
        finally:
            reader.area = self.area = upright
        if self.hit_boxes:
            self.hit_boxes[first:] = [box.rotate(turn, x, y) for box in self.hit_boxes[first:]]
        self.budget.work.spend(5 * len(shapes))
        return [Group((Group(tuple(shapes), -x, -y),), x, y, turn)]

    def _draw_upright(self, reader: ShapeReader, frame: Frame) -> list[Shape]:
        try:
            if (kind := reader.shape["type"]) in _CONTAINERS:
                with self.nest():
                    shapes = _CONTAINERS[kind](self, reader, frame)
                if "fill" in reader.shape or "stroke" in reader.shape:
                    shapes = self._draw_leaf("box", reader, frame) + shapes
            else:
                shapes = self._draw_leaf(kind, reader, frame)
        finally:
            found, reader.findings = reader.findings, []
        for finding in found:
            self._report(finding)
        return shapes

    def _draw_leaf(self, kind: str, reader: ShapeReader, frame: Frame) -> list[Shape]:
        shapes = _LEAVES[kind](reader, frame)
        self.budget.shapes.spend(len(shapes))
        source = Source(kind, reader.shape.at, reader.scope.get(_COUNTED))
        self.sources |= {id(shape): (shape, source) for shape in shapes}
        if self.layout.own and kind in ("text", "table"):
            reader.findings += find_single_braces(reader, self.deck)
        return shapes

    def _draw_group(self, reader: ShapeReader, frame: Frame) -> list[Shape]:
        inner = reader.shape.get("shapes", ())
        return [drawn for shape in inner for drawn in self.draw(shape, reader.scope, frame, reader.shrink)]

    def _draw_layout(self, reader: ShapeReader, frame: Frame) -> list[Shape]:
        """Draw another layout at its own size, and scale it into the frame."""
        width, height = reader.get_size("drawn_at") if "drawn_at" in reader.shape else (frame.w, frame.h)
        radius, given = reader.get_extent("radius", 0, frame.w), reader.get("with", {})
        if not isinstance(given, dict):
            raise Mistake("template-error", '"with" must be a set of fields', "Write with: {name: value}.")
        layout = self.library.find(reader.get_text("name"))
        if layout is None or min(frame.w, frame.h) < SPECK:
            return []
        if self.layout_depth >= limits.LAYOUT_NESTING:
            remedy = f"Does {quoted(layout.name)} draw itself?"
            raise Mistake("limit", f"layouts are nested over {limits.LAYOUT_NESTING} deep", remedy)
        shares_bleed = frame == self.whole and (width, height) == (frame.w, frame.h) and not radius
        area = self.area if shares_bleed else Area(width, height)
        inner = LayoutInterpreter(
            layout, area, self.assets, self.library, self.game_scope, self.deck, self.usual
        )
        inner.whole = Frame(0, 0, width, height)
        inner.findings, inner.errors, inner.sources = self.findings, self.errors, self.sources
        inner.layout_depth, inner.nesting = self.layout_depth + 1, self.nesting
        inner.hit_boxes = None if self.hit_boxes is None else []
        scope, shapes = inner.begin(self._make_inner_scope(reader.scope, layout, given))
        if inner.errors == self.errors:
            for shape in layout.data["shapes"]:
                shapes += inner.draw(shape, scope, inner.whole)
        self.errors = inner.errors
        scale = min(frame.w / width, frame.h / height)
        x, y = frame.x + (frame.w - width * scale) / 2, frame.y + (frame.h - height * scale) / 2
        if self.hit_boxes is not None:
            self.hit_boxes += [box.transform(x, y, scale) for box in inner.hit_boxes or ()]
        if shares_bleed:
            return shapes
        clip = Box(inner.whole, Paint(), min(radius / scale, width / 2, height / 2))
        return [Group(tuple(shapes), x, y, 0, scale, clip)]

    def _make_inner_scope(self, scope: Scope, layout: Layout, given: Scope) -> Scope:
        card = scope[WHOLE_CARD] if isinstance(scope[WHOLE_CARD], dict) else {}
        self.budget.work.spend(_SHAPE_WORK + (len(card) + len(given) + len(layout.names)) // 4)
        card = {**card, **given}
        fields = make_card_scope(layout.names, card, self.deck)
        for name in ("width", "height"):  # a layout that many games share can't know what theirs might mean
            fields.pop(name, None)
        return {**fields, **given, WHOLE_CARD: card}


def _is_counted(shape: Map, scope: Scope) -> bool:
    """Say whether the card decides how often a shape repeats, by `repeat` or as in `if: index < cost`."""
    typed = shape["repeat"], shape.get("if")
    names, tested = (parse_template(each).names if is_template(each) else frozenset() for each in typed)
    if tested & {"index", shape.get("as", "item")}:
        names |= tested
    values = [scope.get(name) for name in names]
    items = [value[0] for value in values if isinstance(value, list) and value]
    return WHOLE_CARD in names or THE_CARD in list_origins(*values, *items)


def _draw_box(reader: ShapeReader, frame: Frame) -> list[Shape]:
    paint, radius = reader.get_paint("ink", frame), reader.get_radius(frame)
    if radius:
        return reader.area.bleed_outline(Box(frame, paint, radius))
    return [Box(frame if paint.stroke else reader.area.add_bleed(frame), paint, radius)]


def _draw_circle(reader: ShapeReader, frame: Frame) -> list[Shape]:
    return reader.area.bleed_outline(Oval(frame, reader.get_paint("ink", frame)))


def _draw_path(reader: ShapeReader, frame: Frame) -> list[Shape]:
    pairs = reader.to_list(reader.get("points", [[0, 0], ["100%", "100%"]]))
    if len(pairs) < 2 or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise Mistake("bad-value", '"points" must be two or more pairs', "Write [[0, 0], [100%, 50%]].")
    reader.budget.work.spend(10 * len(pairs))
    points = [
        (frame.x + reader.to_length(x, frame.w), frame.y + reader.to_length(y, frame.h)) for x, y in pairs
    ]
    xs, ys = zip(*points, strict=True)
    paint = reader.get_paint("ink", Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
    return reader.area.bleed_outline(Path(tuple(points), paint, closed=reader.shape["type"] == "polygon"))


# How each `type` of shape is drawn.
_LEAVES = {
    "text": draw_text,
    "box": _draw_box,
    "circle": _draw_circle,
    "line": _draw_path,
    "polygon": _draw_path,
    "image": draw_image,
    "icon": draw_icon,
    "grid": draw_grid,
    "table": draw_table,
}
_CONTAINERS: dict[str, Callable[[LayoutInterpreter, ShapeReader, Frame], list[Shape]]] = {
    "group": LayoutInterpreter._draw_group,
    "layout": LayoutInterpreter._draw_layout,
    "stack": draw_stack,
    "row": draw_row,
}
