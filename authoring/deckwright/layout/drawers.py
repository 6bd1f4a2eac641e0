"""Each type of shape in a layout, turned into the shapes of a face."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import INCH, POINT
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art
from deckwright.layout.faults import ContentMistake
from deckwright.layout.look import Look
from deckwright.layout.meter import METER
from deckwright.layout.shapes import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Frame,
    Group,
    Icon,
    Oval,
    Paint,
    Path,
    Picture,
    Shape,
)
from deckwright.layout.text.markup import BOLD, ITALIC, Span, read_markup
from deckwright.layout.text.typesetting import TextStyle, set_text
from deckwright.layout.values import Values

LEAST_DPI = 200
_ACROSS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
_DOWN = {"top": 0.0, "middle": 0.5, "centre": 0.5, "center": 0.5, "bottom": 1.0}
_EDGE = 0.01  # mm


@dataclass
class Desk:
    """What drawing one face needs, and what it finds wrong with the content."""

    look: Look
    width: float
    height: float
    bleed: float
    mistakes: list[Mistake] = field(default_factory=list)  # those that leave the rest of a shape to be drawn

    def bled(self, frame: Frame) -> Frame:
        """The frame, run into the bleed on each side where it meets the edge."""
        left, top, right, bottom = frame.x, frame.y, frame.x + frame.w, frame.y + frame.h
        left, top = (min(side, -self.bleed) if side < _EDGE else side for side in (left, top))
        right = max(right, self.width + self.bleed) if right > self.width - _EDGE else right
        bottom = max(bottom, self.height + self.bleed) if bottom > self.height - _EDGE else bottom
        return Frame(left, top, right - left, bottom - top) if self.bleed else frame

    def icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        try:
            art = self.look.icon(name)
        except Mistake as mistake:
            self.mistakes.append(ContentMistake(mistake, name))
            art, name = None, "question"
        if art is None:
            return Icon(_fitted(frame, 1, 1, min), name, colour)
        return self.picture(art, name, _fitted(frame, art.width, art.height, min))

    def picture(self, art: Art, name: str, frame: Frame) -> Picture:
        if art.drawing is None and frame.w > 0 and round(dpi := art.width / frame.w * INCH) < LEAST_DPI:
            remedy = (
                f"Use one at least {frame.w / INCH * LEAST_DPI + 0.5:.0f} pixels wide, or print it smaller."
            )
            mistake = Mistake("low-resolution", f"{quoted(name)} prints at only {dpi:.0f} dpi", remedy)
            self.mistakes.append(ContentMistake(mistake, name))
        return Picture(frame, art)

    def set(
        self, text: str, frame: Frame, style: TextStyle, variant: int, markup: bool = False
    ) -> list[Shape]:
        meter = METER.get()
        meter.characters += len(text)
        if len(text) > limits.TEMPLATE_OUTPUT or meter.characters > limits.FACE_TEXT:
            mistake = Mistake("limit", "there is far more text than a face can hold", "Shorten it.")
            raise ContentMistake(mistake, text) if len(text) > limits.TEMPLATE_OUTPUT else mistake
        meter.work(20 + 3 * len(text))
        spans, mistakes = read_markup(text, variant) if markup else [Span(text, variant)], list[Mistake]()
        shapes = set_text(spans, frame, style, self.icon, mistakes)
        for mistake in {mistake.code: mistake for mistake in reversed(mistakes)}.values():
            self.mistakes.append(
                mistake if isinstance(mistake, ContentMistake) else ContentMistake(mistake, text)
            )
        return shapes


def _fitted(frame: Frame, width: float, height: float, choose: Callable[[float, float], float]) -> Frame:
    scale = choose(frame.w / width, frame.h / height)
    w, h = width * scale, height * scale
    return Frame(frame.x + (frame.w - w) / 2, frame.y + (frame.h - h) / 2, w, h)


def _type_style(v: Values, desk: Desk) -> TextStyle:
    size = v.points("size", 10 * v.unit)
    least = min(size, v.points("min_size", max(0.1, size * 2 / 3)))
    family = desk.look.family(v.setting("font", "body"))
    return TextStyle(
        family,
        size,
        least,
        v.colour("colour", "ink") or WHITE,
        v.choice("align", _ACROSS),
        v.choice("valign", _DOWN),
        v.number("leading", 1.25, 0.5, 10),
        v.number("spacing", 0, -0.2, 5),
        v.flag("wrap", True),
        v.flag("underline"),
    )


def _text(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
    text, style = v.text("text"), _type_style(v, desk)
    variant, markup = BOLD * v.flag("bold") + ITALIC * v.flag("italic"), v.flag("markup")
    if not text or not v.colour("colour", "ink"):
        return []
    v.read("text")
    return desk.set(text, frame, style, variant, markup)


def _box(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
    paint, radius = v.paint("ink"), _radius(v, frame)
    return [Box(frame if paint.stroke or radius else desk.bled(frame), paint, radius)]


def _radius(v: Values, frame: Frame) -> float:
    return min(v.extent("radius", 0, min(frame.w, frame.h)), frame.w / 2, frame.h / 2)


def _path(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
    closed = v.shape["type"] == "polygon"
    pairs = v.items(v.raw("points", [[0, 0], ["100%", "100%"]]))
    if len(pairs) < 2 or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise Mistake("bad-value", '"points" must be two or more pairs', "Write [[0, 0], [100%, 50%]].")
    v.meter.work(10 * len(pairs))
    points = tuple((frame.x + v.length_of(x, frame.w), frame.y + v.length_of(y, frame.h)) for x, y in pairs)
    return [Path(points, v.paint("ink"), closed)]


def _image(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
    cover, radius = v.choice("fit", {"contain": False, "cover": True}), _radius(v, frame)
    name = v.text("file").strip()
    if not name or not frame.w or not frame.h:
        return []
    try:
        art: Art = desk.look.art(name)
    except Mistake as mistake:
        desk.mistakes.append(ContentMistake(mistake, name))
        return [Box(frame, Paint(None, BLACK, 0.2, 1))]
    frame = desk.bled(frame) if cover and not radius else frame
    placed = _fitted(frame, art.width, art.height, max if cover else min)
    picture = desk.picture(art, name, placed)
    return [
        Group((picture,), clip=Box(frame if cover else placed, Paint(), radius))
        if cover or radius
        else picture
    ]


def _icon(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
    colour, name = v.colour("colour", "ink"), v.text("name").strip()
    return [desk.icon(name, frame, colour)] if name and colour else []


def _grid(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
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
    style = TextStyle(
        desk.look.family(v.setting("font", "display")), size, size / 2, ink, 0.5, 0.5, wrap=False
    )
    shapes: list[Shape] = []
    v.read("rows")
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            if mark in ". ":
                continue
            cell = Frame(left + c * side, top + r * side, side, side)
            fill, letter = fills.get(mark, fills[""]), "".join(answer[r : r + 1])[c : c + 1]
            shapes.append(Box(_inset(cell, 0.03), Paint(fill, edge, width), radius))
            if mark == "?":
                star = (
                    Frame(cell.x + 0.1 * side, cell.y + 0.1 * side, 0.22 * side, 0.22 * side)
                    if letter
                    else _inset(cell, 0.2)
                )
                shapes.append(Icon(star, "star", ink))
            if letter or mark not in "_?":
                light = fill is not None and sum(fill) < 1.6
                shapes += desk.set(letter or mark, cell, replace(style, colour=WHITE if light else ink), 0)
    return shapes


def _inset(frame: Frame, share: float) -> Frame:
    return Frame(
        frame.x + frame.w * share,
        frame.y + frame.h * share,
        frame.w * (1 - 2 * share),
        frame.h * (1 - 2 * share),
    )


def _table(v: Values, frame: Frame, desk: Desk) -> list[Shape]:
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
    height, style = frame.h / len(rows), replace(_type_style(v, desk), down=0.5)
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
            shapes += desk.set(text, cell, style, BOLD * strong)
    shapes += [
        Path(((frame.x, y), (frame.x + frame.w, y)), lines)
        for y in (frame.y + r * height for r in range(1, len(rows)))
    ]
    shapes += [Path(((x, frame.y), (x, frame.y + frame.h)), lines) for x in xs[1:-1]]
    return [*shapes, Box(frame, lines)]


DRAWERS: dict[str, Callable[[Values, Frame, Desk], list[Shape]]] = {
    "text": _text,
    "box": _box,
    "circle": lambda v, frame, desk: [Oval(frame, v.paint("ink"))],
    "line": _path,
    "polygon": _path,
    "image": _image,
    "icon": _icon,
    "grid": _grid,
    "table": _table,
}
