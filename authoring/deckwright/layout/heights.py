"""How tall a shape's content is at a given width, for a stack."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from deckwright.core.lengths import CARDS, PAPERS, POINT, size
from deckwright.layout import picture_shapes
from deckwright.layout.cell_shapes import Table, grid_height
from deckwright.layout.shapes import Frame
from deckwright.layout.text_shapes import Wording, shaped, shrunk, wording_of
from deckwright.layout.values import Values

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
        v.meter.work(10 + len(wording.text) // 10)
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
