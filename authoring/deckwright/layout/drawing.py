"""Walk a layout for one piece: conditions, repeats, groups, and layouts within layouts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import CARDS, PAPERS, size
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.layout.drawers import DRAWERS, Desk
from deckwright.layout.library import Layout, Library
from deckwright.layout.sandbox import METER
from deckwright.layout.shapes import Box, Frame, Group, Paint, Shape
from deckwright.layout.values import Values

Scope = Mapping[str, Any]
_DEEPEST = 6  # layouts within layouts


@dataclass(frozen=True)
class Fault:
    mistake: Mistake
    at: Location  # in the layout
    about: str | None = None  # the text or file at fault, when the layout itself is sound


class Stopped(Exception):
    """A limit was passed, so the face is abandoned."""


class Drawing:
    """One face in the making."""

    def __init__(self, desk: Desk, library: Library, shared: Scope, depth: int = 0) -> None:
        self.desk, self.library, self.shared, self.depth = desk, library, shared, depth
        self.whole = Frame(0, 0, desk.width, desk.height)
        self.faults: list[Fault] = []
        self.unit, self.made = 1.0, 0

    def begin(self, layout: Layout, fields: Scope) -> tuple[Scope, list[Shape]]:
        """The names that the layout's shapes see, and its background."""
        v, background = self._values(layout.data, {**fields, **self.shared}), []
        with self._noting(v):
            if "drawn_for" in layout.data:
                width, height = size(v.text("drawn_for"), CARDS | PAPERS)
                v.unit = self.unit = min(self.whole.w / width, self.whole.h / height)
            v.scope = {"width": self.whole.w / self.unit, "height": self.whole.h / self.unit, **v.scope}
            self._let(v)
            if fill := v.colour("background"):
                background.append(Box(self.desk.bled(self.whole), Paint(fill)))
        return v.scope, [*background]

    def shape(self, shape: Map, scope: Scope, within: Frame) -> list[Shape]:
        v, shapes = self._values(shape, scope), []
        with self._noting(v):
            if "repeat" not in shape:
                return self._once(v, within)
            many = v.raw("repeat")
            many = int(many) if isinstance(many, str) and many.isdecimal() and len(many) < 19 else many
            many = int(many) if isinstance(many, float) and many.is_integer() else many
            items = range(min(many, limits.LOOP_STEPS + 1)) if isinstance(many, int) else v.items(many)
            METER.get().spend(len(items))
            for index, item in enumerate(items):
                v.scope = {**scope, shape.get("as", "item"): item, "index": index}
                shapes += self._once(v, within)
        return shapes

    def _values(self, shape: Map, scope: Scope) -> Values:
        return Values(shape, scope, self.unit, self.desk.look.colours)

    @contextmanager
    def _noting(self, v: Values) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.faults.append(Fault(mistake, v.shape.where(v.key)))
            if mistake.code == "limit":
                raise Stopped from None

    def _let(self, v: Values) -> None:
        if "let" in v.shape:
            v.scope = scope = dict(v.scope)
            v.key = "let"
            for name, value in v.shape["let"].items():  # in order, so that one may use those above it
                scope[name] = v.resolved(value)

    def _once(self, v: Values, within: Frame) -> list[Shape]:
        self._let(v)
        if not v.flag("if", "if" not in v.shape.places):
            return []
        kind, frame, turn = v.shape["type"], v.frame(within), v.number("rotate", 0, -3600, 3600)
        centre, desk = (frame.x + frame.w / 2, frame.y + frame.h / 2), self.desk
        if kind == "group":
            shapes = [
                made for inner in v.shape.get("shapes", ()) for made in self.shape(inner, v.scope, frame)
            ]
        elif kind == "layout":
            shapes = self._included(v, frame)
        else:
            shapes = DRAWERS[kind](v, frame, desk)
            self.faults += [Fault(mistake, v.shape.where(v.key), about) for mistake, about in desk.faults]
            desk.faults.clear()
        self.made += 1 if kind == "group" else 1 + len(shapes)
        if self.made > limits.SHAPES:
            raise Mistake("limit", f"one face has over {limits.SHAPES:,} shapes", "Draw fewer.")
        return [Group((Group(tuple(shapes), -centre[0], -centre[1]),), *centre, turn)] if turn else shapes

    def _included(self, v: Values, frame: Frame) -> list[Shape]:
        """Another layout, drawn at its own size and then scaled into the frame."""
        width, height = (
            size(v.text("drawn_at"), CARDS | PAPERS) if "drawn_at" in v.shape else (frame.w, frame.h)
        )
        radius, given = v.extent("radius", 0, frame.w), v.raw("with", {})
        if not isinstance(given, dict):
            raise Mistake("template-error", '"with" must be a set of fields', "Write with: {name: value}.")
        layout = self.library.find(v.text("name"))
        if layout is None or min(frame.w, frame.h) <= 0:
            return []
        if self.depth >= _DEEPEST:
            raise Mistake(
                "limit",
                f"layouts are nested over {_DEEPEST} deep",
                f"Does {quoted(layout.name)} draw itself?",
            )
        in_place = (
            frame == self.whole and (width, height) == (frame.w, frame.h) and not radius
        )  # so it shares the bleed
        inner = Drawing(
            replace(self.desk, width=width, height=height, bleed=self.desk.bleed * in_place),
            self.library,
            self.shared,
            self.depth + 1,
        )
        inner.faults, inner.made = self.faults, self.made
        fields = {**v.scope["card"], **given} if isinstance(v.scope["card"], dict) else given
        scope, shapes = inner.begin(layout, {**fields, "card": fields})
        shapes += [made for shape in layout.data["shapes"] for made in inner.shape(shape, scope, inner.whole)]
        self.made, self.desk.characters = inner.made, inner.desk.characters
        if in_place:
            return shapes
        scale = min(frame.w / width, frame.h / height)
        x, y = frame.x + (frame.w - width * scale) / 2, frame.y + (frame.h - height * scale) / 2
        return [
            Group(
                tuple(shapes),
                x,
                y,
                0,
                scale,
                Box(inner.whole, Paint(), min(radius / scale, width / 2, height / 2)),
            )
        ]
