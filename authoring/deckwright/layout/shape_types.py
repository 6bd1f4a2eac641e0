"""Each type of shape in a layout, turned into the shapes of a face."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import error
from deckwright.core.lengths import POINT
from deckwright.core.wording import listed
from deckwright.layout import picture_shapes
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Frame,
    Icon,
    Oval,
    Paint,
    Path,
    Point,
    Shape,
)
from deckwright.layout.templates.origins import (
    THE_CARD,
    bare,
    from_parts,
    made_from,
    origins,
    part_with,
    parts_of,
)
from deckwright.layout.text.markup import BOLD, ITALIC, Span, read_markup
from deckwright.layout.text.typesetting import TextStyle, fits, set_text
from deckwright.layout.values import ACROSS, DOWN, Values


def _set(
    v: Values, text: str, frame: Frame, style: TextStyle, variant: int, markup: bool = False
) -> list[Shape]:
    v.meter.characters += len(text)
    if len(text) > limits.TEMPLATE_OUTPUT or v.meter.characters > limits.FACE_TEXT:
        about = text if len(text) > limits.TEMPLATE_OUTPUT else ""
        raise Mistake("limit", "there is far more text than a face can hold", "Shorten it.", about)
    v.meter.work(20 + 3 * len(text))

    def spans(text: str) -> list[Span]:
        return read_markup(bare(text), variant) if markup else [Span(bare(text), variant)]

    def icon(name: str, frame: Frame, colour: Colour) -> Shape:
        return picture_shapes.placed_icon(v, made_from(name, part_with(text, f":{name}:")), frame, colour)

    mistakes: list[Mistake] = []
    shapes = set_text(spans(text), frame, style, icon, mistakes)
    for mistake in {mistake.code: mistake for mistake in reversed(mistakes)}.values():
        if mistake.about:
            v.note(mistake, part_with(text, mistake.about))
        else:
            _note_overflow(v, mistake, text, lambda rest: fits(spans(rest), frame, style))
    return shapes


def _note_overflow(v: Values, mistake: Mistake, text: str, would_fit: Callable[[str], bool]) -> None:
    """Each origin's share is taken out in turn, and the one without which the rest fits is at fault."""
    parts, suspects = parts_of(text), origins(text)
    for origin in suspects:
        parts = [part for part in parts if part[1] != origin]
        v.meter.work(3 * len(text))
        if would_fit(from_parts(parts)):
            others = [str(other) for other in suspects if other not in (origin, THE_CARD)]
            shared = f" It shares the box with the text at {listed(others)}." if others else ""
            v.findings.append(error(mistake.code, origin, mistake.message, mistake.remedy + shared))
            return
    v.note(mistake, "")


def _type_style(v: Values) -> TextStyle:
    size = v.points("size", 10 * v.unit)
    least = min(size, v.points("min_size", max(0.1, size * 2 / 3)))
    family = v.look.family(v.setting("font", "body"))
    return TextStyle(
        family,
        size,
        least,
        v.colour("colour", "ink") or WHITE,
        v.choice("align", ACROSS),
        v.choice("valign", DOWN),
        v.number("leading", 1.25, 0.5, 10),
        v.number("spacing", 0, -0.2, 5),
        v.flag("wrap", True),
        v.flag("underline"),
    )


def _text(v: Values, frame: Frame) -> list[Shape]:
    text, style = v.text("text"), v.once(_type_style)
    variant, markup = BOLD * v.flag("bold") + ITALIC * v.flag("italic"), v.flag("markup")
    if not text or not v.colour("colour", "ink"):
        return []
    v.read("text")
    return _set(v, text, frame, style, variant, markup)


def _box(v: Values, frame: Frame) -> list[Shape]:
    paint, radius = v.paint("ink", frame), v.radius(frame)
    return [Box(frame if paint.stroke or radius else v.area.bled(frame), paint, radius)]


def _path(v: Values, frame: Frame) -> list[Shape]:
    closed = v.shape["type"] == "polygon"
    pairs = v.items(v.raw("points", [[0, 0], ["100%", "100%"]]))
    if len(pairs) < 2 or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise Mistake("bad-value", '"points" must be two or more pairs', "Write [[0, 0], [100%, 50%]].")
    v.meter.work(10 * len(pairs))
    points = tuple((frame.x + v.length_of(x, frame.w), frame.y + v.length_of(y, frame.h)) for x, y in pairs)
    return [Path(points, v.paint("ink", _around(points)), closed)]


def _around(points: Sequence[Point]) -> Frame:
    xs, ys = zip(*points, strict=True)
    return Frame(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _grid(v: Values, frame: Frame) -> list[Shape]:
    rows, answer = ([v.printed(row) for row in v.items(v.raw(key, []))] for key in ("rows", "answer"))
    columns = max(map(len, rows), default=0)
    v.meter.loop(columns * len(rows))
    if not columns or not frame.w or not frame.h:
        return []
    side = min(frame.w / columns, frame.h / len(rows))
    side = min(side, v.extent("cell", side, frame.w))
    left, top = frame.x + (frame.w - side * columns) / 2, frame.y + (frame.h - side * len(rows)) / 2
    ink, edge = v.colour("colour", "ink") or BLACK, v.colour("stroke", "ink")
    fills = {"_": WHITE, "?": v.colour("wild", "#ffe9a8"), "": v.colour("fill", "#e4e4e4")}
    width, radius = v.extent("line_width", 0.5 * v.unit, side), min(v.extent("radius", 0, side), side * 0.3)
    size = max(0.1, 0.62 * side / POINT)
    style = TextStyle(v.look.family(v.setting("font", "display")), size, size / 2, ink, 0.5, 0.5, wrap=False)
    shapes: list[Shape] = []
    v.read("rows")
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            if mark in ". ":
                continue
            cell = Frame(left + c * side, top + r * side, side, side)
            fill, letter = fills.get(mark, fills[""]), (answer[r] if r < len(answer) else "")[c : c + 1]
            shapes.append(Box(_inset(cell, 0.03), Paint(fill, edge, width), radius))
            if mark == "?":
                star = (
                    Frame(cell.x + 0.1 * side, cell.y + 0.1 * side, 0.22 * side, 0.22 * side)
                    if letter
                    else _inset(cell, 0.2)
                )
                shapes.append(Icon(star, "star", ink))
            if letter or mark not in "_?":
                light = fill is not None and sum(fill[:3]) < 1.6
                shapes += _set(v, letter or row[c], cell, replace(style, colour=WHITE if light else ink), 0)
    return shapes


def _inset(frame: Frame, share: float) -> Frame:
    return Frame(
        frame.x + frame.w * share,
        frame.y + frame.h * share,
        frame.w * (1 - 2 * share),
        frame.h * (1 - 2 * share),
    )


def _table(v: Values, frame: Frame) -> list[Shape]:
    rows = [[v.printed(cell) for cell in v.items(row)] for row in v.items(v.raw("rows", []))]
    shaded = {v.printed(row) for row in v.items(v.raw("shaded", []))}
    weights = [v.length_of(weight, 100) for weight in v.items(v.raw("columns", []))] or [1.0] * max(
        map(len, rows), default=0
    )
    if not rows or not weights:
        return []
    if min(weights) <= 0 or max(map(len, rows)) > len(weights):
        raise Mistake(
            "bad-value", '"columns" needs a width above 0 for each column', "Add one, or remove the key."
        )
    v.meter.loop(len(rows) * len(weights))
    total = sum(weights)
    xs = [frame.x + frame.w * part / total for part in accumulate(weights, initial=0)]
    height, style = frame.h / len(rows), replace(v.once(_type_style), down=0.5)
    lines, pad = (
        replace(v.paint(), fill=None, stroke=v.colour("stroke", "ink")),
        min(1.5 * v.unit, height / 8),
    )
    shade, shapes = Paint(v.colour("fill")), list[Shape]()
    v.read("rows")
    for r, row in enumerate(rows):
        y, strong = frame.y + r * height, str(r) in shaded
        if strong:
            shapes.append(Box(Frame(frame.x, y, frame.w, height), shade))
        for c, text in enumerate(row):
            cell = Frame(xs[c] + pad, y + pad, xs[c + 1] - xs[c] - 2 * pad, height - 2 * pad)
            shapes += _set(v, text, cell, style, BOLD * strong)
    shapes += [
        Path(((frame.x, y), (frame.x + frame.w, y)), lines)
        for y in (frame.y + r * height for r in range(1, len(rows)))
    ]
    shapes += [Path(((x, frame.y), (x, frame.y + frame.h)), lines) for x in xs[1:-1]]
    return [*shapes, Box(frame, lines)]


SHAPE_TYPES: dict[str, Callable[[Values, Frame], list[Shape]]] = {
    "text": _text,
    "box": _box,
    "circle": lambda v, frame: [Oval(frame, v.paint("ink", frame))],
    "line": _path,
    "polygon": _path,
    "image": picture_shapes.image,
    "icon": picture_shapes.icon,
    "grid": _grid,
    "table": _table,
}
