"""Stacks and rows: shapes one under another, or side by side, each as large as its content.

They are measured first, and then drawn. The parts of a stack shrink together until they fit, by a factor from
1 down that is called `shrink`. In a row that is too full, the widest parts are narrowed.
"""

import math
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
from deckwright.layout.shape_reader import ALIGNS, VALIGNS, ShapeReader
from deckwright.layout.shapes import Frame, Shape
from deckwright.layout.templates.origins import THE_CARD, join_parts, list_parts
from deckwright.layout.text.paragraphs import TOLERANCE
from deckwright.layout.text.typesetting import find_largest
from deckwright.layout.text.unicode import can_hyphenate
from deckwright.layout.text_shapes import TextSpec, read_text_spec, shape_text, shrink_size

T = TypeVar("T")

_HOLDS = {"top": False, "bottom": True}
_ROW_VALIGNS = {"middle": 0.5} | VALIGNS  # the first is the default
_ROW_ALIGNS = ALIGNS | {"start": 0.0, "end": 1.0}
_AS_WIDE_AS_TALL = ("icon", "circle", "image")  # the height of a row decides their width
_LEAST_PICTURE = 5.0  # mm wide, if it only grows
_SHRINK_STEP = 0.01
_WIDTH_STEP = 0.05  # mm
_LEAST_PICTURE_SHRINK = 2 / 3  # as for text with no min_size
_CARD_WEIGHT = 4  # not so much that a number filled into a label takes the blame for the label
# In a group, any other shape without an `h` runs to the group's bottom, as a panel behind text must.
_SIZES_A_GROUP = ("text", "stack", "row", "group", "icon", "image", "table", "grid", "circle", "layout")
_MEASURED_IF_GROWN = ("text", "stack", "row", "group", "table")


class _Interpreter(Protocol):
    """What a stack needs of the LayoutInterpreter, whose module imports this one."""

    hyphenating: bool

    def for_each_part(
        self, shape: Map, parent: ShapeReader, visit: Callable[[ShapeReader], list[T]]
    ) -> list[T]: ...

    def draw_stacked(self, reader: ShapeReader, frame: Frame) -> list[Shape]: ...

    def nest(self) -> AbstractContextManager[None]: ...


class _Height(NamedTuple):
    at: Callable[[float], float]  # given the shrink
    least_shrink: float = 1.0  # the furthest that it asks the stack to shrink
    texts: tuple[TextSpec, ...] = ()
    blank: bool = (
        False  # there is nothing to draw on this card, so it takes no gap, and no room unless it grows
    )
    known: bool = True  # not if a text lacks glyphs


_BLANK = _Height(lambda shrink: 0.0, blank=True)


def _fix_height(height: float) -> _Height:
    return _Height(lambda shrink: height)


def _combine_heights(at: Callable[[float], float], heights: Sequence[_Height]) -> _Height:
    texts = tuple(text for height in heights for text in height.texts)
    least = min((height.least_shrink for height in heights), default=1)
    return _Height(at, least, texts, all(each.blank for each in heights), all(each.known for each in heights))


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
        children = [child for child in self.children if not child.height.blank]
        spaces = sum(child.frame.y for child in children) + self.gap * max(0, len(children) - 1)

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
        if child.height.blank:
            y += growth
            continue
        if child.holds:
            above += spare_below
            spare_below = 0.0
        if child.grows:
            tall += growth
        y += above
        child.reader.shrink = None if "h" in child.reader.shape else shrink
        shapes += interpreter.draw_stacked(child.reader, Frame(child.frame.x, y, child.frame.w, tall))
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

    if not sized:
        _refuse_percentages(reader, "stack", "gap")
    gap, padding = reader.get_extent("gap", 0, frame.h), reader.get_extent("padding", 0, frame.w)
    within = Frame(frame.x + padding, 0, max(0, frame.w - 2 * padding), max(0, frame.h - 2 * padding))

    def read_child(inner: ShapeReader) -> list[_Child]:
        holds, grows = inner.get_choice("hold", _HOLDS), inner.get_flag("grow")
        if not sized:
            _refuse_percentages(inner, "stack", "y", "h")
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
        for child in interpreter.for_each_part(shape, reader, read_child):
            holds |= child.holds
            if child.grows or not child.height.blank:
                children.append(child._replace(holds=holds))
    return _Stack(children, gap, padding)


def _refuse_percentages(reader: ShapeReader, kind: str, *keys: str) -> None:
    for key in keys:
        if "%" in reader.get_text(key):
            message = f"{quoted(key)} can't be a share here: the {kind} is as tall as its parts"
            raise Mistake("bad-length", message, f"Write a length, or give the {kind} an h.")


def _is_blank(reader: ShapeReader) -> bool:
    content = {"text": "text", "image": "file", "icon": "name"}.get(reader.shape["type"])
    return bool(content and not reader.remember(content, lambda: reader.get_text(content)).strip())


def _measure_shape(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Height | None:
    """Return how tall a shape is at the frame's width, or None if it has no height of its own."""
    key = ("height", round(frame.w, 3), round(frame.h, 3) if "h" in reader.shape else 0)
    return reader.remember(key, lambda: _measure_height(interpreter, reader, frame))


def _measure_height(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Height | None:
    if _is_blank(reader):
        return _BLANK
    if "h" in reader.shape:
        return _fix_height(max(0.0, frame.h))
    match reader.shape["type"]:
        case "stack":
            with interpreter.nest():
                return _read_stack(interpreter, reader, frame, sized=False).height
        case "row":
            with interpreter.nest():
                return _Row(interpreter, reader, frame, sized=False).height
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
        repeats = interpreter.for_each_part(shape, reader, measure_child)
        children += repeats
        left_out |= not repeats and _sizes_a_group(shape)  # then the panel behind it goes too
    if children and not left_out and not any(height for _, height in children):
        return None
    shown = [(y, height) for y, height in children if height and not height.blank]
    if not shown:
        return _BLANK
    return _combine_heights(lambda shrink: max(y + h.at(shrink) for y, h in shown), [h for _, h in shown])


def _sizes_a_group(shape: Map) -> bool:
    return "h" in shape or (shape["type"] in _SIZES_A_GROUP and "fit" not in shape)


# Rows


class _Width(NamedTuple):
    at: Callable[[float], float]  # given the shrink
    least: Callable[[], float]  # that it can be narrowed to
    blank: bool = False


def _fix_width(width: float, least_share: float = 1.0) -> _Width:
    return _Width(lambda shrink: width, lambda: width * least_share)


_NO_WIDTH = _fix_width(0.0)._replace(blank=True)


class _Part(NamedTuple):
    """One of a row's shapes."""

    reader: ShapeReader
    frame: Frame  # its x is the space that it asks for before it, and its y counts from the top of its line
    width: _Width
    grows: bool


_Line = list[tuple[_Part, Frame]]  # each part, with where it lies from the line's top left corner


class _Row:
    """A row's parts, read and measured. A row that isn't `sized` is to be as tall as they are."""

    def __init__(
        self, interpreter: _Interpreter, reader: ShapeReader, frame: Frame, sized: bool = True
    ) -> None:
        self._interpreter, self._reader, self._sized = interpreter, reader, sized
        self.gap = reader.get_extent("gap", 0, frame.w)
        self.padding = reader.get_extent("padding", 0, frame.w)
        self.within = Frame(0, 0, max(0, frame.w - 2 * self.padding), max(0, frame.h - 2 * self.padding))
        self._wraps, self._align = reader.get_flag("wrap"), reader.get_choice("align", _ROW_ALIGNS)
        self._has_height = "h" in reader.shape or reader.takes_height
        self.parts: list[_Part] = []
        for shape in reader.shape.get("shapes", ()):
            self.parts += interpreter.for_each_part(shape, reader, self._read_part)

    def _read_part(self, reader: ShapeReader) -> list[_Part]:
        grows, place = reader.get_flag("grow"), reader.read_cached(ShapeReader.get_frame, self.within)
        if not self._sized:
            _refuse_percentages(reader, "row", "y", "h")
        reader.takes_height = self._has_height and "h" not in reader.shape
        key = ("width", place.w, place.h if self._has_height else 0)
        width = reader.remember(key, lambda: _measure_width(self._interpreter, reader, place))
        kind = reader.shape["type"]
        if not (width or grows):
            reader.key = "type"
            remedy = (
                "Give it a w, or the row an h." if kind in _AS_WIDE_AS_TALL else "Give it a w, or grow: true."
            )
            raise Mistake("missing-key", f"this {kind} is in a row, and has no width of its own", remedy)
        part = _Part(
            reader, place, width or _fix_width(_LEAST_PICTURE if kind in _AS_WIDE_AS_TALL else 0), grows
        )
        if not part.width.blank:
            self.measure_part(part, min(self.within.w, part.width.at(1)))  # so that a mistake is this part's
        return [part] if grows or not part.width.blank else []

    def _measure_spaces(self, parts: Sequence[_Part], shrink: float) -> float:
        shown = [part for part in parts if not part.width.blank]
        return (sum(part.frame.x for part in shown) + self.gap * max(0, len(shown) - 1)) * shrink

    def measure_across(self, parts: Sequence[_Part], shrink: float) -> float:
        """Return the width that some parts take on one line, unless they are narrowed."""
        return self._measure_spaces(parts, shrink) + sum(part.width.at(shrink) for part in parts)

    def measure_least(self) -> float:
        """Return the least width that its parts can have."""
        widths = [part.width.least() for part in self.parts]
        return max(widths) if self._wraps else self._measure_spaces(self.parts, 1) + sum(widths)

    def break_lines(self, shrink: float) -> list[_Line]:
        """Place the parts across. With `wrap`, one that doesn't fit begins another line."""
        lines: list[list[_Part]] = []
        for part in self.parts:
            self._reader.budget.work.spend(len(lines[-1]) if lines and self._wraps else 1)
            if not lines or (
                self._wraps and self.measure_across([*lines[-1], part], shrink) > self.within.w + TOLERANCE
            ):
                lines.append([])
            lines[-1].append(part)
        return [self._place_across(line, shrink) for line in lines]

    def _place_across(self, parts: Sequence[_Part], shrink: float) -> _Line:
        widths = [part.width.at(shrink) for part in parts]
        room = self.within.w - self._measure_spaces(parts, shrink)
        if sum(widths) > room + TOLERANCE:
            widths = _narrow(widths, [part.width.least() for part in parts], room)
        spare, growing = max(0.0, room - sum(widths)), sum(part.grows for part in parts)
        x, line = 0.0 if growing else spare * self._align, []
        for part, width in zip(parts, widths, strict=True):
            width += spare / growing if part.grows else 0
            if not part.width.blank:
                line.append((part, replace(part.frame, x=x + part.frame.x * shrink, w=width)))
                width += (part.frame.x + self.gap) * shrink
            x += width
        return line

    def measure_part(self, part: _Part, width: float) -> _Height | None:
        """Return a part's height at this width, or None if it is as tall as its line."""
        shape = part.reader.shape
        if "h" not in shape:
            if shape["type"] in ("icon", "circle"):
                return _fix_height(min(width, part.width.at(1)))
            if shape["type"] == "line":  # with no width it is a divider, and with one a leader
                return _fix_height(0.0) if width else None
            if shape["type"] in ("group", "row") and part.reader.takes_height and not self._wraps:
                return None
        return _measure_shape(self._interpreter, part.reader, replace(part.frame, w=width))

    def measure_lines(self, lines: Sequence[_Line], shrink: float) -> list[float]:
        """Return the height of each line's tallest part. A line that has none is as tall as any."""
        tallest = []
        for line in lines:
            heights = ((frame.y, self.measure_part(part, frame.w)) for part, frame in line)
            tallest.append(max((y + height.at(shrink) for y, height in heights if height), default=0.0))
        return [height or max(tallest) for height in tallest]

    @property
    def height(self) -> _Height | None:
        """The height of all its lines, or None if none of its parts has a height of its own."""

        @cache
        def at(shrink: float) -> float:
            lines = self.measure_lines(self.break_lines(shrink), shrink)
            return 2 * self.padding + sum(lines) + self.gap * shrink * (len(lines) - 1)

        shown = [part for part in self.parts if not part.width.blank]
        heights = [self.measure_part(part, min(self.within.w, part.width.at(1))) for part in shown]
        own = [height for height in heights if height]
        return _combine_heights(at, own) if own else None if shown else _BLANK


def _narrow(widths: Sequence[float], leasts: Sequence[float], room: float) -> list[float]:
    """Narrow the widest parts until all fit in the room, or all are at their least."""

    def cap(most: float) -> list[float]:
        return [min(width, max(least, most)) for width, least in zip(widths, leasts, strict=True)]

    widest = find_largest(lambda most: most if sum(cap(most)) <= room else None, max(widths), 0, _WIDTH_STEP)
    return cap(widest or 0)


def draw_row(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw a `row` shape. Its parts are centred on each other, unless it has a `valign`."""
    row, shrink = _Row(interpreter, reader, frame), reader.shrink or 1.0
    valign, room = reader.get_choice("valign", _ROW_VALIGNS), row.within.h
    lines = row.break_lines(shrink)
    heights, gaps = row.measure_lines(lines, shrink), row.gap * shrink * (len(lines) - 1)
    _report_row_overflow(reader, row, lines, sum(heights) + gaps)
    # Unless something says how tall it is, its box runs to the bottom only by default.
    fills_box = (
        reader.shrink or reader.takes_height or reader.shape.keys() & {"h", "valign", "fill", "stroke"}
    )
    if not any(heights) or (len(lines) == 1 and (fills_box or heights[0] > room)):
        heights = [max(0.0, room - gaps) / len(lines) for _ in lines]
    y = frame.y + row.padding + (max(0.0, room - sum(heights) - gaps) * valign if fills_box else 0)
    shapes: list[Shape] = []
    for line, height in zip(lines, heights, strict=True):
        for part, place in line:
            box = Frame(frame.x + row.padding + place.x, y + place.y, place.w, max(0.0, height - place.y))
            own, is_fixed = row.measure_part(part, place.w), "h" in part.reader.shape
            if own and (is_fixed or part.reader.shape["type"] != "text"):  # a text may shrink into all of it
                tall = own.at(shrink) if is_fixed else min(box.h, own.at(shrink))
                box = replace(box, y=box.y + (box.h - tall) * valign, h=tall)
            part.reader.shrink = None if is_fixed else reader.shrink
            part.reader.valign = valign
            shapes += interpreter.draw_stacked(part.reader, box)
        y += height + row.gap * shrink
    return shapes


def _report_row_overflow(reader: ShapeReader, row: _Row, lines: Sequence[_Line], tall: float) -> None:
    wide = max((place.x + place.w for line in lines for _, place in line), default=0.0)
    if len(lines) == 1:  # the others shrink to its height
        tall = max((place.y + place.h for part, place in lines[0] if "h" in part.reader.shape), default=0.0)
    for key, needs, has in (("w", wide, row.within.w), ("h", tall, row.within.h)):
        if needs > has + _WIDTH_STEP:
            way = "across" if key == "w" else "down"
            message = f"the row needs {needs:.1f} mm {way} and has {has:.1f}, even at its smallest"
            remedy = "Shorten its text, or enlarge the row or make its parts smaller in the layout."
            reader.key = key if key in reader.shape else "type"
            reader.report(
                Mistake("text-overflow", message, remedy), _blame_overflow((row.height or _BLANK).texts)
            )


def _measure_width(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Width | None:
    """Return how wide a shape's content is, or None if it has no width of its own."""
    if _is_blank(reader):
        return _NO_WIDTH
    if "w" in reader.shape:
        return _fix_width(max(0.0, frame.w))
    has_height = reader.takes_height or "h" in reader.shape
    match reader.shape["type"]:
        case "text":
            spec = read_text_spec(reader)
            return (
                _measure_text_width(reader, spec, frame.h if has_height else math.inf) if spec else _NO_WIDTH
            )
        case "circle" if has_height:
            return _fix_width(frame.h)
        case "icon" if has_height:
            return _fix_width(frame.h, _LEAST_PICTURE_SHRINK)
        case "image" if has_height:
            return _fix_width(frame.h / measure_image(reader, 1, missing=1), _LEAST_PICTURE_SHRINK)
        case "line":
            return _fix_width(0.0)
        case "row":
            with interpreter.nest():
                row = _Row(interpreter, reader, frame)
            if all(part.width.blank for part in row.parts):
                return _NO_WIDTH
            edges = 2 * row.padding
            return _Width(
                lambda shrink: edges + row.measure_across(row.parts, shrink),
                lambda: edges + row.measure_least(),
            )
        case "stack" | "group":
            with interpreter.nest():
                return _measure_widest(interpreter, reader, frame)
    return None


def _measure_text_width(reader: ShapeReader, spec: TextSpec, height: float) -> _Width:
    text, least_size = shape_text(reader, spec), spec.style.min_size

    @cache
    def at(shrink: float) -> float:
        return text.measure_width(shrink_size(spec.style, shrink)) + TOLERANCE  # or rounding might break it

    @cache
    def find_least() -> float:
        """Return the narrowest that holds the text within the height, at its smallest."""
        word, line = (text.measure_width(least_size, wrapped) + TOLERANCE for wrapped in (True, False))
        reader.budget.work.spend(len(spec.text))
        spare = find_largest(
            lambda cut: cut if text.fit(line - cut, height, least_size) else None, line - word, 0, 0.2
        )
        return line - (spare or 0)

    return _Width(at, find_least)


def _measure_widest(interpreter: _Interpreter, reader: ShapeReader, frame: Frame) -> _Width | None:
    """Measure across to the end of a stack's or a group's shapes, but for those placed by a percentage."""
    is_sized_group = reader.shape["type"] == "group" and (reader.takes_height or "h" in reader.shape)

    def measure_child(inner: ShapeReader) -> list[tuple[float, _Width | None]]:
        if "%" in inner.get_text("x") + inner.get_text("w"):
            return [(0, None)]
        place = inner.read_cached(ShapeReader.get_frame, replace(frame, x=0))
        inner.takes_height = is_sized_group and "h" not in inner.shape
        return [(place.x, _measure_width(interpreter, inner, place))]

    shapes, edges = reader.shape.get("shapes", ()), 2 * reader.get_extent("padding", 0, frame.w)
    children = [each for shape in shapes for each in interpreter.for_each_part(shape, reader, measure_child)]
    if children and not any(width for _, width in children):
        return None
    if not (shown := [(x + edges, width) for x, width in children if width and not width.blank]):
        return _NO_WIDTH
    return _Width(
        lambda shrink: max(x + w.at(shrink) for x, w in shown), lambda: max(x + w.least() for x, w in shown)
    )
