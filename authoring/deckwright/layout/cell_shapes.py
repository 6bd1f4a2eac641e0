"""Draw a layout's `grid` and `table` shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from deckwright.core.emphasis import BOLD, strip_marks
from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT
from deckwright.layout.shape_reader import ShapeReader
from deckwright.layout.shapes import BLACK, WHITE, Box, Frame, Icon, Paint, Path, Shape
from deckwright.layout.text.style import Align, TextStyle
from deckwright.layout.text.unicode import detect_rtl, has_rtl
from deckwright.layout.text_shapes import TextSpec, apply_stack_hyphenation, read_text_style, set_text


def draw_grid(reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw a `grid` shape: square cells, in which _ is blank, ? is wild and . is left out."""
    rows, answer = _read_grid(reader, "rows"), _read_grid(reader, "answer")
    columns = max(map(len, rows), default=0)
    reader.budget.loops.spend(columns * len(rows))
    if not columns or not frame.w or not frame.h:
        return []
    side = min(frame.w / columns, frame.h / len(rows))
    side = min(side, reader.get_extent("cell", side, frame.w))
    left, top = frame.x + (frame.w - side * columns) / 2, frame.y + (frame.h - side * len(rows)) / 2
    ink, stroke = reader.get_colour("colour", "ink") or BLACK, reader.get_colour("stroke", "ink")
    fills = {"_": WHITE, "?": reader.get_colour("wild", "#ffe9a8")}
    letter_fill = reader.get_colour("fill", "#e4e4e4")
    line_width = reader.get_extent("line_width", 0.5 * reader.unit, side)
    radius = min(reader.get_extent("radius", 0, side), side * 0.3)
    size = max(0.1, 0.62 * side / POINT)
    family, language = reader.assets.get_family(reader.get_word("font", "display")), reader.assets.language
    style = TextStyle(family, size, size / 2, ink, Align(0.5, 0.5), 0.5, wrap=False, language=language)
    shapes: list[Shape] = []
    reader.key = "rows"
    for r, row in enumerate(rows):
        for c, mark in enumerate(map(strip_marks, row)):
            if mark in (".", " ", ""):
                continue
            cell = Frame(left + c * side, top + r * side, side, side)
            fill = fills.get(mark, letter_fill)
            letter = answer[r][c] if r < len(answer) and c < len(answer[r]) else ""
            shapes.append(Box(_inset(cell, 0.03), Paint(fill, stroke, line_width), radius))
            if mark == "?":
                corner = Frame(cell.x + 0.1 * side, cell.y + 0.1 * side, 0.22 * side, 0.22 * side)
                shapes.append(Icon(corner if letter else _inset(cell, 0.2), "star", ink))
            if letter or mark not in fills:
                text = letter or row[c]  # indexing keeps the text's origin, which iterating loses
                on_dark = fill is not None and sum(fill[:3]) < 1.6
                own_style = style._replace(colour=WHITE if on_dark else ink)
                if len(strip_marks(text)) > 1:  # several letters keep clear of the cell's edge
                    own_style = own_style._replace(min_size=size / 8)
                    cell = _inset(cell, 0.1)
                shapes += set_text(reader, TextSpec(text, own_style), cell)
    return shapes


def measure_grid(reader: ShapeReader, width: float) -> float:
    """Return a grid's height at this width."""
    rows = _read_grid(reader, "rows")
    side = width / max([1, *map(len, rows)])
    return len(rows) * min(side, reader.get_extent("cell", side, width))


def _read_grid(reader: ShapeReader, key: str) -> list[Sequence[str]]:
    """Read rows, each of which is text with a character for each cell, or a list with a text for each."""
    rows = reader.get_list(key)
    return [_read_row(reader, row) if isinstance(row, list) else reader.to_text(row) for row in rows]


def _read_row(reader: ShapeReader, row: object) -> list[str]:
    return [reader.to_styled_text(cell) for cell in reader.to_list(row)]


def _inset(frame: Frame, share: float) -> Frame:
    x, y = frame.x + frame.w * share, frame.y + frame.h * share
    return Frame(x, y, frame.w * (1 - 2 * share), frame.h * (1 - 2 * share))


class TableCells:
    """A `table` shape's texts, and where its columns lie across a frame."""

    def __init__(self, reader: ShapeReader, frame: Frame) -> None:
        rows = [_read_row(reader, row) for row in reader.get_list("rows")]
        self.shaded = set(map(reader.to_text, reader.get_list("shaded")))
        columns = max(map(len, rows), default=0)
        weights = [reader.to_length(weight, 100) for weight in reader.get_list("columns")] or [1.0] * columns
        self.rows = rows if weights else []
        if self.rows and (min(weights) <= 0 or columns > len(weights)):
            remedy = "Add one, or remove the key."
            raise Mistake("bad-value", '"columns" needs a width above 0 for each column', remedy)
        reader.budget.loops.spend(len(rows) * len(weights))
        style = apply_stack_hyphenation(reader, reader.read_cached(read_text_style)._replace(valign=0.5))
        self.most_padding = 1.5 * reader.unit
        self._markup = reader.get_flag("markup")
        if (rtl := style.rtl) is None:
            words = "".join(text for row in rows for text in row)
            rtl = has_rtl(words) and bool(detect_rtl(words, style.language))
        self._rtl = rtl
        # Each cell is read its own way, so that -3 stays so; but all of them line up the table's way.
        across = style.align.for_direction(rtl)
        self.style = style._replace(align=Align(across, across, style.align.justified), rtl=None)
        total, edges = sum(weights) or 1, accumulate(weights[::-1] if rtl else weights, initial=0)
        self.xs = [frame.x + frame.w * edge / total for edge in edges]

    def list_cells(self, padding: float) -> Iterator[tuple[int, float, float, TextSpec]]:
        """Yield each cell's row number, the left and the width of its text, and that text."""
        for r, row in enumerate(self.rows):
            for place, text in enumerate(row):
                c = len(self.xs) - 2 - place if self._rtl else place
                spec = TextSpec(text, self.style, BOLD if str(r) in self.shaded else 0, self._markup)
                yield r, self.xs[c] + padding, self.xs[c + 1] - self.xs[c] - 2 * padding, spec


def draw_table(reader: ShapeReader, frame: Frame) -> list[Shape]:
    """Draw a `table` shape, whose rows share the frame's height equally."""
    table = TableCells(reader, frame)
    if not table.rows:
        return []
    height = frame.h / len(table.rows)
    ys = [frame.y + r * height for r in range(len(table.rows))]
    padding = min(table.most_padding, height / 8)
    lines = replace(reader.get_paint(), fill=None, stroke=reader.get_colour("stroke", "ink"))
    shade = Paint(reader.get_colour("fill"))
    shapes: list[Shape] = [
        Box(Frame(frame.x, y, frame.w, height), shade) for r, y in enumerate(ys) if str(r) in table.shaded
    ]
    reader.key = "rows"
    for r, x, width, spec in table.list_cells(padding):
        shapes += set_text(reader, spec, Frame(x, ys[r] + padding, width, height - 2 * padding))
    shapes += [Path(((frame.x, y), (frame.x + frame.w, y)), lines) for y in ys[1:]]
    shapes += [Path(((x, frame.y), (x, frame.y + frame.h)), lines) for x in table.xs[1:-1]]
    return [*shapes, Box(frame, lines)]
