"""Stacks: shapes one under another, each as tall as its content, which shrink together until they fit.

A stack is measured first, and then drawn. How far it shrinks is a factor from 1 down, called `shrink`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.layout.cell_shapes import TableCells, measure_grid
from deckwright.layout.picture_shapes import measure_image
from deckwright.layout.shape_reader import VALIGNS, Scope, ShapeReader
from deckwright.layout.shapes import Frame, Shape
from deckwright.layout.templates.origins import THE_CARD, join_parts, list_parts
from deckwright.layout.text.paragraphs import TOLERANCE
from deckwright.layout.text.typesetting import find_largest
from deckwright.layout.text.unicode import can_hyphenate
from deckwright.layout.text_shapes import TextSpec, read_text_spec, shape_text, shrink_size

T = TypeVar("T")

_HOLDS = {"top": False, "bottom": True}
_SHRINK_STEP = 0.01
_LEAST_PICTURE_SHRINK = 2 / 3  # as for text with no min_size
_CARD_WEIGHT = 4  # not so much that a number filled into a label takes the blame for the label
# In a group, any other shape without an `h` runs to the group's bottom, as a panel behind text must.
_SIZES_A_GROUP = ("text", "stack", "group", "icon", "image", "table", "grid", "circle", "layout")
_MEASURED_IF_GROWN = ("text", "stack", "group", "table")


class _Interpreter(Protocol):
    """What a stack needs of the LayoutInterpreter, whose module imports this one."""

    hyphenating: bool

    def for_each_repeat(
        self, shape: Map, scope: Scope, visit: Callable[[ShapeReader], list[T]]
    ) -> list[T]: ...

    def draw_stacked(self, reader: ShapeReader, frame: Frame) -> list[Shape]: ...

    def nest(self) -> AbstractContextManager[None]: ...


class _Height(NamedTuple):
    at: Callable[[float], float]  # given the shrink
    least_shrink: float = 1.0  # the furthest that it asks the stack to shrink
    texts: tuple[TextSpec, ...] = ()
    blank: bool = False  # there is nothing to draw on this card, so it takes no room and no gap
    known: bool = True  # not if a text lacks glyphs


_BLANK = _Height(lambda shrink: 0.0, blank=True)


def _fix_height(height: float) -> _Height:
    return _Height(lambda shrink: height)


def _combine_heights(at: Callable[[float], float], heights: Sequence[_Height]) -> _Height:
    texts = tuple(text for height in heights for text in height.texts)
    least = min((height.least_shrink for height in heights), default=1)
    return _Height(at, least, texts, not heights, all(height.known for height in heights))


class _Child(NamedTuple):
    reader: ShapeReader
    frame: Frame  # only across; its y is the space that it asks for above it
    height: _Height
    holds: bool  # to the bottom, with all that follow
    grows: bool


class _Stack(NamedTuple):
    children: list[_Child]
    gap: float
    padding: float

    @property
    def height(self) -> _Height:
        children = self.children
        spaces = sum(child.frame.y for child in children) + self.gap * (len(children) - 1)

        def at(shrink: float) -> float:
            return 2 * self.padding + spaces * shrink + sum(child.height.at(shrink) for child in children)

        return _combine_heights(at, [child.height for child in children])


def draw_stack(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw a `stack` shape. If shrinking isn't enough to make it fit, its text is hyphenated too."""
    stack, valign = _read_stack(interpreter, reader, frame), reader.get_choice("valign", VALIGNS)
    if not stack.children:
        return []
    most, height = reader.shrink or 1.0, stack.height
    least, room = min(most, height.least_shrink), frame.h + TOLERANCE
    shrink = find_largest(lambda each: each if height.at(each) <= room else None, most, least, _SHRINK_STEP)
    styles = (text.style for text in height.texts)
    if not shrink and any(style.hyphenate is None and can_hyphenate(style.language) for style in styles):
        interpreter.hyphenating = True
        try:
            return draw_stack(interpreter, reader, frame)
        finally:
            interpreter.hyphenating = False
    if not shrink and height.known:
        message = f"the stack needs {height.at(least):.1f} mm and has {frame.h:.1f}, even at its smallest"
        remedy = "Shorten the text, or enlarge the stack or lower min_size in the layout."
        reader.key = "h" if "h" in reader.shape else "type"
        reader.report(Mistake("text-overflow", message, remedy), _blame_overflow(height.texts))
    shrink = shrink or least
    spare, growth = max(0.0, frame.h - height.at(shrink)), 0.0
    if growing := sum(child.grows for child in stack.children):
        spare, growth = 0.0, spare / growing
    y, spare_below = frame.y + stack.padding + spare * valign, spare * (1 - valign)
    shapes: list[Shape] = []
    for child in stack.children:
        above, tall = child.frame.y * shrink, child.height.at(shrink)
        if child.holds:
            above += spare_below
            spare_below = 0.0
        if child.grows:
            tall += growth
        y += above
        child.reader.shrink = None if "h" in child.reader.shape else shrink
        shapes += interpreter.draw_stacked(child.reader, replace(child.frame, y=y, h=tall))
        y += tall + stack.gap * shrink
    return shapes


def _blame_overflow(texts: Iterable[TextSpec]) -> str:
    """Return a blank text with the origin that typed most. The card counts extra, as only it varies."""
    typed = Counter[Location]()
    for part, origin in (part for spec in texts for part in list_parts(spec.text)):
        if origin:
            typed[origin] += len(part) * (_CARD_WEIGHT if origin == THE_CARD else 1)
    return join_parts(("", origin) for origin, _ in typed.most_common(1))


def _read_stack(interpreter: _Interpreter, reader: ShapeReader, frame: Frame, sized: bool = True) -> _Stack:
    """Read and measure a stack's children. A stack that isn't `sized` is to be as tall as they are."""

    def refuse_percentage(of: ShapeReader, key: str) -> None:
        if not sized and "%" in of.get_text(key):
            message = f"{quoted(key)} can't be a share here: the stack is as tall as its parts"
            raise Mistake("bad-length", message, "Write a length, or give the stack an h.")

    refuse_percentage(reader, "gap")
    gap, padding = reader.get_extent("gap", 0, frame.h), reader.get_extent("padding", 0, frame.w)
    within = Frame(frame.x + padding, 0, max(0, frame.w - 2 * padding), max(0, frame.h - 2 * padding))

    def read_child(inner: ShapeReader) -> list[_Child]:
        holds, grows = inner.get_choice("hold", _HOLDS), inner.get_flag("grow")
        refuse_percentage(inner, "y")
        refuse_percentage(inner, "h")
        place, kind = inner.read_cached(ShapeReader.get_frame, within), inner.shape["type"]
        elastic = grows and "h" not in inner.shape and kind not in _MEASURED_IF_GROWN and not _is_blank(inner)
        height = None if elastic else _measure_shape(interpreter, inner, place)
        if not (height or grows):
            inner.key = "type"
            remedy = "Give it an h, or grow: true to take the room that is left."
            raise Mistake("missing-key", f"this {kind} is in a stack, and has no height of its own", remedy)
        return [_Child(inner, place, height or _fix_height(0.0), holds, grows)]

    children, holds = [], False
    for shape in reader.shape.get("shapes", ()):
        holds |= shape.get("hold") == "bottom"  # even if this card has nothing to put there
        for child in interpreter.for_each_repeat(shape, reader.scope, read_child):
            holds |= child.holds
            if not child.height.blank:
                children.append(child._replace(holds=holds))
    return _Stack(children, gap, padding)


def _is_blank(reader: ShapeReader) -> bool:
    content = {"text": "text", "image": "file", "icon": "name"}.get(reader.shape["type"])
    return bool(content and not reader.get_word(content))


def _measure_shape(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Height | None:
    """Return how tall a shape is at the frame's width, or None if it has no height of its own."""
    if _is_blank(reader):
        return _BLANK
    if "h" in reader.shape:
        return _fix_height(max(0.0, frame.h))
    match reader.shape["type"]:
        case "stack":
            with interpreter.nest():
                return _read_stack(interpreter, reader, frame, sized=False).height
        case "group":
            with interpreter.nest():
                return _measure_group(interpreter, reader, frame)
        case "text":
            return _measure_text(reader, spec, frame.w) if (spec := read_text_spec(reader)) else _BLANK
        case "image":
            tall = measure_image(reader, frame.w)
            return _Height(lambda shrink: tall * shrink, _LEAST_PICTURE_SHRINK)
        case "icon" | "circle" if "w" in reader.shape:
            return _fix_height(frame.w)
        case "line":
            return _fix_height(0.0)
        case "grid":
            return _fix_height(measure_grid(reader, frame.w))
        case "table":
            return _measure_table(reader, TableCells(reader, frame))
        case "layout" if "drawn_at" in reader.shape:
            width, height = reader.get_size("drawn_at")
            return _fix_height(frame.w * height / width)
    return None


def _measure_text(reader: ShapeReader, spec: TextSpec, width: float) -> _Height:
    text, style = shape_text(reader, spec), spec.style

    @cache
    def at_size(size: float) -> float:
        reader.budget.work.spend(10 + len(spec.text) // 10)
        return (text.fit(width, size=size) or text.set_smallest(width)).height

    least = style.min_size / style.size
    return _Height(lambda shrink: at_size(shrink_size(style, shrink)), least, (spec,), known=text.is_complete)


def _measure_table(reader: ShapeReader, table: TableCells) -> _Height:
    cells = [_measure_text(reader, spec, width) for _, _, width, spec in table.list_cells(table.most_padding)]

    def at(shrink: float) -> float:  # every row is as tall as the tallest
        tallest = max(shrink_size(table.style, shrink) * POINT, *(cell.at(shrink) for cell in cells))
        return len(table.rows) * (tallest + 2 * table.most_padding)

    return _combine_heights(at, cells) if cells else _BLANK


def _measure_group(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Height | None:
    """Measure down to a group's lowest shape, leaving out those placed by a percentage of its height."""

    def measure_child(inner: ShapeReader) -> list[tuple[float, _Height | None]]:
        if not _sizes_a_group(inner.shape) or "%" in inner.get_text("y") + inner.get_text("h"):
            return [(0, None)]
        place = inner.read_cached(ShapeReader.get_frame, replace(frame, y=0))
        return [(place.y, _measure_shape(interpreter, inner, place))]

    children, left_out = [], False
    for shape in reader.shape.get("shapes", ()):
        repeats = interpreter.for_each_repeat(shape, reader.scope, measure_child)
        children += repeats
        left_out |= not repeats and _sizes_a_group(shape)  # then the panel behind it goes too
    if children and not left_out and not any(height for _, height in children):
        return None
    shown = [(y, height) for y, height in children if height and not height.blank]
    return _combine_heights(lambda shrink: max(y + h.at(shrink) for y, h in shown), [h for _, h in shown])


def _sizes_a_group(shape: Map) -> bool:
    return "h" in shape or (shape["type"] in _SIZES_A_GROUP and "fit" not in shape)
