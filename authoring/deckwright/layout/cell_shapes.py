"""Grids and tables in a layout, turned into the shapes of a face."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT
from deckwright.layout.shapes import BLACK, WHITE, Box, Frame, Icon, Paint, Path, Shape
from deckwright.layout.text.families import BOLD
from deckwright.layout.text.style import Align, TextStyle
from deckwright.layout.text.unicode import has_backwards, starts_backwards
from deckwright.layout.text_shapes import Wording, hyphenating, set_text, type_style
from deckwright.layout.values import Values


def _marks(v: Values, key: str) -> list[str]:
    return [v.printed(row) for row in v.items(v.raw(key, []))]


def _spaces(v: Values, key: str) -> list[Sequence[str]]:
    """A row is text with a character for each space, or a list with a text for each."""
    rows = v.items(v.raw(key, []))
    return [
        [v.printed(each) for each in v.items(row)] if isinstance(row, list) else v.printed(row)
        for row in rows
    ]


def grid_height(v: Values, width: float) -> float:
    rows = _spaces(v, "rows")
    side = width / max([1, *map(len, rows)])
    return len(rows) * min(side, v.extent("cell", side, width))


def grid(v: Values, frame: Frame) -> list[Shape]:
    rows, answer = _spaces(v, "rows"), _spaces(v, "answer")
    columns = max(map(len, rows), default=0)
    v.budget.loops.spend(columns * len(rows))
    if not columns or not frame.w or not frame.h:
        return []
    side = min(frame.w / columns, frame.h / len(rows))
    side = min(side, v.extent("cell", side, frame.w))
    left, top = frame.x + (frame.w - side * columns) / 2, frame.y + (frame.h - side * len(rows)) / 2
    ink, edge = v.colour("colour", "ink") or BLACK, v.colour("stroke", "ink")
    fills = {"_": WHITE, "?": v.colour("wild", "#ffe9a8"), "": v.colour("fill", "#e4e4e4")}
    width, radius = v.extent("line_width", 0.5 * v.unit, side), min(v.extent("radius", 0, side), side * 0.3)
    size = max(0.1, 0.62 * side / POINT)
    family, language = v.look.family(v.setting("font", "display")), v.look.language
    style = TextStyle(family, size, size / 2, ink, Align(0.5, 0.5), 0.5, wrap=False, language=language)
    shapes: list[Shape] = []
    v.read("rows")
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            if mark in (".", " ", ""):
                continue
            cell = Frame(left + c * side, top + r * side, side, side)
            fill = fills.get(mark, fills[""])
            letter = answer[r][c] if r < len(answer) and c < len(answer[r]) else ""
            shapes.append(Box(_inset(cell, 0.03), Paint(fill, edge, width), radius))
            if mark == "?":
                star = (
                    Frame(cell.x + 0.1 * side, cell.y + 0.1 * side, 0.22 * side, 0.22 * side)
                    if letter
                    else _inset(cell, 0.2)
                )
                shapes.append(Icon(star, "star", ink))
            if letter or mark not in ("_", "?"):
                light = fill is not None and sum(fill[:3]) < 1.6
                text, own = letter or row[c], replace(style, colour=WHITE if light else ink)
                if len(text) > 1:  # several letters keep clear of the space's edge
                    own, cell = replace(own, min_size=size / 8), _inset(cell, 0.1)
                shapes += set_text(v, Wording(text, own), cell)
    return shapes


def _inset(frame: Frame, share: float) -> Frame:
    return Frame(
        frame.x + frame.w * share,
        frame.y + frame.h * share,
        frame.w * (1 - 2 * share),
        frame.h * (1 - 2 * share),
    )


class Table:
    def __init__(self, v: Values, frame: Frame) -> None:
        rows = [[v.printed(cell) for cell in v.items(row)] for row in v.items(v.raw("rows", []))]
        self.shaded, most = set(_marks(v, "shaded")), max(map(len, rows), default=0)
        weights = [v.length_of(weight, 100) for weight in v.items(v.raw("columns", []))] or [1.0] * most
        self.rows = rows if weights else []
        if self.rows and (min(weights) <= 0 or most > len(weights)):
            remedy = "Add one, or remove the key."
            raise Mistake("bad-value", '"columns" needs a width above 0 for each column', remedy)
        v.budget.loops.spend(len(rows) * len(weights))
        total = sum(weights) or 1
        style, self.widest_padding = hyphenating(v, replace(v.once(type_style), down=0.5)), 1.5 * v.unit
        self._markup, self._backwards = v.flag("markup"), style.backwards
        if self._backwards is None:
            words = "".join(text for row in rows for text in row)
            self._backwards = has_backwards(words) and bool(starts_backwards(words, style.language))
        # Each cell is read its own way, so that -3 stays so; but all of them line up the table's way.
        across = style.align[self._backwards]
        self.style = replace(style, align=Align(across, across, style.align.justified), backwards=None)
        weights = weights[::-1] if self._backwards else weights
        self.xs = [frame.x + frame.w * part / total for part in accumulate(weights, initial=0)]

    def cells(self, padding: float) -> Iterator[tuple[int, float, float, Wording]]:
        """Each with its row, and the left and the width of its text."""
        for r, row in enumerate(self.rows):
            for place, text in enumerate(row):
                c = len(self.xs) - 2 - place if self._backwards else place
                wording = Wording(text, self.style, BOLD * (str(r) in self.shaded), self._markup)
                yield r, self.xs[c] + padding, self.xs[c + 1] - self.xs[c] - 2 * padding, wording


def table(v: Values, frame: Frame) -> list[Shape]:
    if not (rows := len((read := Table(v, frame)).rows)):
        return []
    height = frame.h / rows
    ys, pad = [frame.y + r * height for r in range(rows)], min(read.widest_padding, height / 8)
    lines, shade = replace(v.paint(), fill=None, stroke=v.colour("stroke", "ink")), Paint(v.colour("fill"))
    shapes: list[Shape] = [
        Box(Frame(frame.x, y, frame.w, height), shade) for r, y in enumerate(ys) if str(r) in read.shaded
    ]
    v.read("rows")
    for r, x, width, wording in read.cells(pad):
        shapes += set_text(v, wording, Frame(x, ys[r] + pad, width, height - 2 * pad))
    shapes += [Path(((frame.x, y), (frame.x + frame.w, y)), lines) for y in ys[1:]]
    shapes += [Path(((x, frame.y), (x, frame.y + frame.h)), lines) for x in read.xs[1:-1]]
    return [*shapes, Box(frame, lines)]
