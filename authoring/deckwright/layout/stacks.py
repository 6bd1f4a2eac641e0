"""A stack: shapes one under another, each as tall as its content, which shrink together until they fit."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from deckwright.core.errors import Mistake
from deckwright.core.lengths import CARDS, PAPERS, POINT, size
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.layout import picture_shapes
from deckwright.layout.cell_shapes import Table, grid_height
from deckwright.layout.shapes import Frame, Shape
from deckwright.layout.templates.origins import THE_CARD, from_parts, parts_of
from deckwright.layout.text.paragraphs import SLACK
from deckwright.layout.text.style import TextStyle
from deckwright.layout.text.typesetting import largest
from deckwright.layout.text.unicode import can_hyphenate
from deckwright.layout.text_shapes import Wording, shaped, shrunk, wording_of
from deckwright.layout.values import DOWN, Values

# --- How tall a shape's content is at a given width, for a stack.

_LEAST_PICTURE = 2 / 3  # as for text with no min_size


class Height(NamedTuple):
    at: Callable[[float], float]  # given how far the stack has shrunk, from 1 down
    least: float = 1.0  # the furthest that it asks the stack to shrink
    texts: tuple[Wording, ...] = ()
    blank: bool = False  # there is nothing to draw on this card, so it takes no room and no gap
    known: bool = True  # not if a text lacks glyphs


_BLANK = Height(lambda shrink: 0.0, blank=True)


def fixed(height: float) -> Height:
    return Height(lambda shrink: height)


def together(at: Callable[[float], float], heights: Sequence[Height]) -> Height:
    texts = tuple(text for height in heights for text in height.texts)
    least = min((height.least for height in heights), default=1)
    return Height(at, least, texts, not heights, all(height.known for height in heights))


def is_blank(v: Values) -> bool:
    content = {"text": "text", "image": "file", "icon": "name"}.get(v.shape["type"])
    return bool(content and not v.text(content).strip())


def own_height(v: Values, frame: Frame) -> Height | None:
    """None for a shape that has none of its own."""
    if is_blank(v):
        return _BLANK
    if "h" in v.shape:
        return fixed(max(0.0, frame.h))
    match v.shape["type"]:
        case "text":
            return _text(v, wording, frame.w) if (wording := wording_of(v)) else _BLANK
        case "image":
            tall = frame.w * picture_shapes.tallness(v)
            return Height(lambda shrink: tall * shrink, _LEAST_PICTURE)
        case "icon" | "circle" if "w" in v.shape:
            return fixed(frame.w)
        case "line":
            return fixed(0)
        case "grid":
            return fixed(grid_height(v, frame.w))
        case "table":
            return _table(v, Table(v, frame))
        case "layout" if "drawn_at" in v.shape:
            width, height = size(v.text("drawn_at"), CARDS | PAPERS)
            return fixed(frame.w * height / width)
    return None


def _text(v: Values, wording: Wording, width: float) -> Height:
    text, style = shaped(v, wording), wording.style

    @cache
    def at_size(size: float) -> float:
        v.budget.work.spend(10 + len(wording.text) // 10)
        return (text.fitted(width, size=size) or text.overflowing(width)).height

    least, known = style.min_size / style.size, text.is_whole
    return Height(lambda shrink: at_size(shrunk(style, shrink)), least, (wording,), known=known)


def _table(v: Values, table: Table) -> Height:
    """Its rows are all as tall as the tallest."""
    cells = [_text(v, wording, width) for _, _, width, wording in table.cells(table.widest_padding)]
    if not cells:
        return _BLANK

    def at(shrink: float) -> float:
        tallest = max(shrunk(table.style, shrink) * POINT, *(cell.at(shrink) for cell in cells))
        return len(table.rows) * (tallest + 2 * table.widest_padding)

    return together(at, cells)


# --- A stack: shapes one under another, each as tall as its content, which shrink together until they fit.

T = TypeVar("T")

_HOLDS = {"top": False, "bottom": True}
_NEAR_ENOUGH = 0.01
_CARD_WEIGHT = 4  # not so much that a number filled into a label takes the blame for the label
# In a group, any other shape without an `h` runs to the group's bottom, as a panel behind text must.
_SIZE_A_GROUP = ("text", "stack", "group", "icon", "image", "table", "grid", "circle", "layout")
_SIZE_IF_GROWN = ("text", "stack", "group", "table")


class Walker(Protocol):
    hyphenating: bool

    def each(self, shape: Map, scope: Mapping[str, Any], do: Callable[[Values], list[T]]) -> list[T]: ...

    def part(self, v: Values, frame: Frame) -> list[Shape]: ...

    def deeper(self) -> AbstractContextManager[None]: ...


class _Part(NamedTuple):
    v: Values
    frame: Frame  # across; its y is the space that it asks for above it
    height: Height
    holds: bool  # to the bottom, with all that follow
    grows: bool


class _Stack(NamedTuple):
    parts: list[_Part]
    gap: float
    padding: float

    def needs(self, shrink: float) -> float:
        spaces = sum(part.frame.y for part in self.parts) + self.gap * (len(self.parts) - 1)
        return 2 * self.padding + spaces * shrink + sum(part.height.at(shrink) for part in self.parts)

    @property
    def height(self) -> Height:
        return together(self.needs, [part.height for part in self.parts])


def stack(walk: Walker, v: Values, frame: Frame) -> list[Shape]:
    measured, down = _measured(walk, v, frame), v.choice("valign", DOWN)
    if not (parts := measured.parts):
        return []
    most, height = v.shrink or 1.0, measured.height
    least = min(most, height.least)
    shrink = largest(
        lambda each: each if height.at(each) <= frame.h + SLACK else None, most, least, _NEAR_ENOUGH
    )
    if not shrink and any(_may_hyphenate(wording.style) for wording in height.texts):
        walk.hyphenating = True
        try:
            return stack(walk, v, frame)
        finally:
            walk.hyphenating = False
    if not shrink and height.known:
        _note_overflow(v, frame, height, least)
    shrink = shrink or least
    spare = max(0.0, frame.h - height.at(shrink))
    growth = spare / growing if (growing := sum(part.grows for part in parts)) else 0.0
    spare *= not growing
    y, shapes = frame.y + measured.padding + spare * down, list[Shape]()
    below = spare * (1 - down)
    for part in parts:
        y += part.frame.y * shrink + below * part.holds
        below *= not part.holds
        tall = part.height.at(shrink) + growth * part.grows
        part.v.shrink = None if "h" in part.v.shape else shrink
        shapes += walk.part(part.v, replace(part.frame, y=y, h=tall))
        y += tall + measured.gap * shrink
    return shapes


def _may_hyphenate(style: TextStyle) -> bool:
    return style.hyphenate is None and can_hyphenate(style.language)


def _measured(walk: Walker, v: Values, frame: Frame, sized: bool = True) -> _Stack:
    """If it isn't `sized`, it is to be as tall as its parts."""

    def refuse_shares(of: Values, *keys: str) -> None:
        for key in (key for key in keys if not sized and "%" in of.text(key)):
            message = f"{quoted(key)} can't be a share here: the stack is as tall as its parts"
            raise Mistake("bad-length", message, "Write a length, or give the stack an h.")

    refuse_shares(v, "gap")
    gap, padding = v.extent("gap", 0, frame.h), v.extent("padding", 0, frame.w)
    within = Frame(frame.x + padding, 0, max(0, frame.w - 2 * padding), max(0, frame.h - 2 * padding))

    def part(inner: Values) -> list[_Part]:
        holds, grows = inner.choice("hold", _HOLDS), inner.flag("grow")
        refuse_shares(inner, "y", "h")
        place, kind = inner.once(Values.frame, within), inner.shape["type"]
        grown = grows and "h" not in inner.shape and kind not in _SIZE_IF_GROWN and not is_blank(inner)
        height = None if grown else _height(walk, inner, place)
        if not (height or grows):
            inner.read("type")
            remedy = "Give it an h, or grow: true to take the room that is left."
            raise Mistake("missing-key", f"this {kind} is in a stack, and has no height of its own", remedy)
        return [_Part(inner, place, height or fixed(0), holds, grows)]

    parts, holds = list[_Part](), False
    for shape in v.shape.get("shapes", ()):
        holds |= shape.get("hold") == "bottom"  # even if this card has nothing to put there
        for found in walk.each(shape, v.scope, part):
            holds |= found.holds
            if not found.height.blank:
                parts.append(found._replace(holds=holds))
    return _Stack(parts, gap, padding)


def _height(walk: Walker, v: Values, frame: Frame) -> Height | None:
    """None for a shape that has none of its own."""
    if v.shape["type"] not in ("stack", "group"):
        return own_height(v, frame)
    if "h" in v.shape:
        return fixed(frame.h)
    with walk.deeper():
        if v.shape["type"] == "stack":
            return _measured(walk, v, frame, sized=False).height
        return _group(walk, v, frame)


def _group(walk: Walker, v: Values, frame: Frame) -> Height | None:
    """Down to the lowest of its shapes, but for those that are placed by a share of its height."""

    def bottom(inner: Values) -> list[tuple[float, Height | None]]:
        if not _sizes_a_group(inner.shape) or "%" in inner.text("y") + inner.text("h"):
            return [(0, None)]
        place = inner.once(Values.frame, replace(frame, y=0))
        return [(place.y, _height(walk, inner, place))]

    found, left_out = list[tuple[float, Height | None]](), False
    for shape in v.shape.get("shapes", ()):
        found += (made := walk.each(shape, v.scope, bottom))
        left_out |= not made and _sizes_a_group(shape)  # then its panel goes too
    if found and not left_out and not any(height for _, height in found):
        return None
    shown = [(y, height) for y, height in found if height and not height.blank]
    return together(lambda shrink: max(y + height.at(shrink) for y, height in shown), [h for _, h in shown])


def _sizes_a_group(shape: Map) -> bool:
    return "h" in shape or (shape["type"] in _SIZE_A_GROUP and "fit" not in shape)


def _note_overflow(v: Values, frame: Frame, height: Height, shrink: float) -> None:
    message = f"the stack needs {height.at(shrink):.1f} mm and has {frame.h:.1f}, even at its smallest"
    remedy = "Shorten the text, or enlarge the stack or lower min_size in the layout."
    v.read("h" if "h" in v.shape else "type")
    v.note(
        Mistake("text-overflow", message, remedy), _likeliest_cause(wording.text for wording in height.texts)
    )


def _likeliest_cause(texts: Iterable[str]) -> str:
    """Whoever typed the most. The card counts for more, since the rest is the same on every card."""
    shares = Counter[Location]()
    for part, origin in (part for text in texts for part in parts_of(text)):
        if origin:
            shares[origin] += len(part) * (_CARD_WEIGHT if origin == THE_CARD else 1)
    return from_parts(("", origin) for origin, _ in shares.most_common(1))
