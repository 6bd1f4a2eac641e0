"""The one painter: sheets to the bytes of a PDF. Every picture that Deckwright makes comes through here."""

import io
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from deckwright.core import limits
from deckwright.core.lengths import POINT
from deckwright.core.outputs import stamp
from deckwright.core.pieces import RECTANGLE
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import printable
from deckwright.layout.art.art import Art
from deckwright.layout.art.icons import outline
from deckwright.layout.shapes import (
    EM,
    SPECK,
    Box,
    Colour,
    Figure,
    Frame,
    Gradient,
    Group,
    Icon,
    Oval,
    Paint,
    Path,
    Picture,
    Point,
    Run,
    Shape,
    alpha,
    placeholder,
)
from deckwright.layout.shapes import outline as piece_outline
from deckwright.layout.text.fonts import Step
from deckwright.layout.text.fonts import outline as glyph_outline
from deckwright.output.embedded_fonts import EmbeddedFonts
from deckwright.output.pdf_objects import NO_FONT, REACH, Embedded, ImageObject, add_image, end_form, shade
from deckwright.output.picture_sizes import edges_of, is_seen, name_of
from deckwright.output.pictures import Pictures, Prepared
from deckwright.output.sheets import Placed, Sheet, fingerprint, list_faces

# --- Paths, colours and places as a PDF's operators.

PT = 1 / POINT  # points in a millimetre
_KAPPA = 0.5523  # a quarter circle's handles


def spaced(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> str:
    return spaced(*colour[:3])


@lru_cache(maxsize=1024)
def _outline_of(frame: Frame, radius_x: float, radius_y: float) -> str:
    left, top, right, bottom = (
        frame.x * PT,
        -frame.y * PT,
        (frame.x + frame.w) * PT,
        -(frame.y + frame.h) * PT,
    )
    if not radius_x:
        return f"{spaced(left, bottom, right - left, top - bottom)} re"
    rx, ry = radius_x * PT, radius_y * PT
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return (
        f"{spaced(left + rx, top)} m {spaced(right - rx, top)} l "
        f"{spaced(right - kx, top, right, top - ky, right, top - ry)} c {spaced(right, bottom + ry)} l "
        f"{spaced(right, bottom + ky, right - kx, bottom, right - rx, bottom)} c "
        f"{spaced(left + rx, bottom)} l "
        f"{spaced(left + kx, bottom, left, bottom + ky, left, bottom + ry)} c {spaced(left, top - ry)} l "
        f"{spaced(left, top - ky, left + kx, top, left + rx, top)} c h"
    )


@lru_cache(maxsize=1024)
def onto_sheet(x: float, y: float, turn: int, width: float, height: float, bleed: float) -> str:
    """Puts the origin at the top left of a face whose centre is there, and clips to its bleed."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    area = Frame(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed)
    return (
        f"{spaced(cos, -sin, sin, cos)} {x * PT:.4f} {-y * PT:.4f} cm "
        f"1 0 0 1 {-width / 2 * PT:.4f} {height / 2 * PT:.4f} cm {_outline_of(area, 0, 0)} W n"
    )


@lru_cache(maxsize=1024)
def joining(points: tuple[Point, ...]) -> str:
    return " ".join([f"{spaced(x * PT, -y * PT)} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)])


def path_of(figure: Figure) -> str:
    if isinstance(figure, Box):
        return _outline_of(figure.frame, figure.radius, figure.radius)
    if isinstance(figure, Oval):
        return _outline_of(figure.frame, figure.frame.w / 2, figure.frame.h / 2)
    return joining(figure.points) + " h" * figure.closed


@lru_cache(maxsize=256)
def stroking(colour: Colour, width: float, dash: float) -> str:
    return f"{rgb(colour)} RG {spaced(width * PT)} w 1 j [{spaced(dash * PT) if dash else ''}] 0 d "


# --- Shapes onto a ReportLab canvas, whose origin is the face's top left and whose y runs up.

_HOLLOW = 0.45  # points
_TUCK = 0.05  # mm that a drawn-out edge overlaps its picture, so that no seam shows
_ROUND_A_GLYPH, _ROUND_AN_ICON = (-16 * EM, -16 * EM, 16 * EM, 16 * EM), (-500, -500, 600, 600)
_EVERYWHERE = (-limits.LENGTH_MM * PT,) * 2 + (limits.LENGTH_MM * PT,) * 2


class Pen:
    """Paths and text are written as PDF operators, several times faster than by the canvas's own calls."""

    def __init__(
        self, canvas: Any, file: io.BytesIO, pictures: Mapping[str, Prepared], pixel: float = 0
    ) -> None:
        """`pixel` is the size in mm of those that the canvas's file will be turned into, if it will."""
        self.canvas, self._file, self._pictures, self._pixel = canvas, file, pictures, pixel
        self.write: Callable[[str], None] = canvas.addLiteral
        self.fonts = EmbeddedFonts(canvas)
        self._forms: dict[object, str] = {}

    def place(self, placed: Placed, shared: bool) -> None:
        """A `shared` face is held once in the file, however often it is placed."""
        face = placed.face
        self.write(f"q {joining(placed.window)} h W n" if placed.window else "q")
        self.write(onto_sheet(placed.x, placed.y, placed.turn, face.width, face.height, face.bleed))
        if placed.trimmed and face.shape != RECTANGLE:
            self.write(f"{path_of(piece_outline(face, grown=face.bleed))} W n")
        if shared:
            sides = (-face.bleed, -face.height - face.bleed, face.width + face.bleed, face.bleed)
            self.reuse(face, tuple(side * PT for side in sides), partial(self.draw, face.shapes))
        else:
            self.draw(face.shapes)
        self.write("Q")

    def draw(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Run():
                    self._run(shape)
                case Box() | Oval() | Path():
                    self._paint(path_of(shape), shape.paint)
                case Icon():
                    self._icon(shape)
                case Picture() if shape.art.fault:
                    self.draw([placeholder(shape.seen or shape.frame)])
                case Picture():
                    self._picture(shape)
                case Group():
                    self._group(shape)

    def _group(self, group: Group) -> None:
        self.begin(group)
        outer, self._pixel = self._pixel, self._pixel / group.scale
        if group.opacity < 1:
            self.canvas.setFillAlpha(group.opacity)
            self.reuse(group.shapes, _EVERYWHERE, lambda: self.draw(group.shapes), as_one=True)
        else:
            self.draw(group.shapes)
        self._pixel = outer
        self.end()

    def begin(self, group: Group) -> None:
        self.canvas.saveState()
        self.canvas.translate(group.x * PT, -group.y * PT)
        if group.turn:
            self.canvas.rotate(-group.turn)
        if group.scale != 1:
            self.canvas.scale(group.scale, group.scale)
        if group.clip:
            self.write(f"{path_of(group.clip)} W n")

    def end(self) -> None:
        self.canvas.restoreState()

    def reuse(
        self, key: object, bounds: tuple[float, ...], draw: Callable[[], None], as_one: bool = False
    ) -> None:
        """Draw through a form, which the file holds once however often it is shown.

        `as_one` makes alpha apply to the finished drawing, and not to each shape in it.
        """
        if key not in self._forms:
            name = self._forms[key] = f"F{len(self._forms)}"
            self.canvas.beginForm(name, *bounds)
            draw()
            end_form(self.canvas, name, as_one)
        self.canvas.doForm(self._forms[key])

    def _paint(self, path: str, paint: Paint) -> None:
        fill, stroke = paint.fill, paint.stroke if paint.width else None
        if isinstance(fill, Gradient):
            self._gradient(path, fill)
            fill = None
        setup = f"{rgb(fill)} rg " if fill else ""
        if stroke:
            setup += stroking(stroke, paint.width, paint.dash)
            if paint.width < self._pixel:  # PDFium draws no line thinner, so it must be paler instead
                stroke = (*stroke[:3], round(alpha(stroke) * paint.width / self._pixel, 2))
        if fill and stroke and len(fill) + len(stroke) > 6:  # drawn together, the stroke would hide the fill
            self._paint(path, Paint(fill))
            self._paint(path, replace(paint, fill=None))
        elif colour := fill or stroke:
            self._in(colour, f"{setup}{path} {'B' if fill and stroke else 'S' if stroke else 'f'}")

    def _in(self, colour: Colour, code: str) -> None:
        if len(colour) == 3:
            self.write(code)
            return
        self.canvas.saveState()
        self._set_alpha(colour)
        self.write(code)
        self.end()

    def _set_alpha(self, colour: Colour) -> None:
        self.canvas.setFillAlpha(alpha(colour))
        self.canvas.setStrokeAlpha(alpha(colour))

    def _gradient(self, path: str, gradient: Gradient) -> None:
        (x, y), (a, b) = gradient.start, gradient.end
        axes = (a, 0, 0, b) if gradient.radial else (a - x, y - b, b - y, a - x)
        self.canvas.saveState()
        self.write(f"{path} W n")
        self.canvas.transform(*(PT * n for n in (*axes, x, -y)))
        self.reuse(
            (gradient.radial, gradient.stops),
            (-REACH, -REACH, REACH, REACH),
            lambda: shade(self.canvas, gradient),
        )
        self.end()

    def _run(self, run: Run) -> None:
        if run.stroke:
            self._round_letters(run)
            return
        shown = self.fonts.shown(run.glyphs, run.font, run.size, run.backwards, run.spacing, run.gap)
        code = f"{rgb(run.colour)} rg BT {run.x * PT:.3f} {-run.y * PT:.3f} Td {shown} ET"
        if run.spacing:
            code = f"q {spaced(run.spacing)} Tc 100 Tz {code} Q"
        self._in(run.colour, code)

    def _round_letters(self, run: Run) -> None:
        """As paths: stroked text would be found, and copied, twice."""
        scale = run.size / EM
        self.canvas.saveState()
        self.write(f"{rgb(run.colour)} RG {spaced(run.stroke * PT / scale)} w 1 j [] 0 d")
        for glyph, x in run.places():
            for part, across, up in glyph.parts:
                if steps := glyph_outline(run.font, part):
                    left, foot = x * PT + across * scale, -run.y * PT + up * scale
                    self.write(f"q {scale:.7f} 0 0 {scale:.7f} {spaced(left, foot)} cm")
                    self.reuse((run.font, part), _ROUND_A_GLYPH, partial(self._trace, steps, 1, "S"))
                    self.write("Q")
        self.end()

    def _trace(self, steps: Iterable[Step], scale: float, paint: str) -> None:
        path = (f"{spaced(*(scale * n for n in numbers))} {verb}" for verb, numbers in steps)
        self.write(f"{' '.join(path)} {paint}")

    def _into(self, frame: Frame, unit: float = 1) -> None:
        self.canvas.saveState()
        self.canvas.transform(
            frame.w * PT / unit, 0, 0, frame.h * PT / unit, frame.x * PT, -(frame.y + frame.h) * PT
        )

    def _icon(self, icon: Icon) -> None:
        if icon.frame.w < SPECK:
            return
        self._into(icon.frame, 100)
        self._set_alpha(icon.colour)
        width, paint = icon.stroke * PT or _HOLLOW, "S" if icon.hollow or icon.stroke else "f"
        self.write(
            f"{rgb(icon.colour)} rg {rgb(icon.colour)} RG "
            f"{spaced(100 * width / (icon.frame.w * PT))} w 1 j [] 0 d"
        )
        self.reuse((icon.name, paint), _ROUND_AN_ICON, lambda: self._trace(outline(icon.name), 100, paint))
        self.end()

    def _picture(self, picture: Picture) -> None:
        if not is_seen(picture):
            return
        frame, seen, name = picture.frame, picture.seen or picture.frame, name_of(picture)
        ready, share = self._pictures[name], self._pictures[name].part
        part = Frame(
            frame.x + share.x * frame.w, frame.y + share.y * frame.h, share.w * frame.w, share.h * frame.h
        )
        self.begin(Group((), clip=Box(seen, Paint())))
        if vectors := ready.vectors:
            self._into(frame, 100)
            draw = partial(vectors.draw, self.canvas, self.fonts, 100, self._within_vectors)
            self.reuse(name, (0, 0, 100, 100), draw)
            self.end()
        # Over vectors, whose layers show through each other at a soft edge; but under an image.
        for across, down in sorted(edges_of(frame, seen) & ready.edges.keys()):
            strip = ready.edges[across, down]
            tuck = 0 if strip.mask else _TUCK
            x, w = _beside(across, part.x, part.w, seen.x, seen.w, tuck)
            y, h = _beside(down, part.y, part.h, seen.y, seen.h, tuck)
            self._image(strip, Frame(x, y, w, h))
        if ready.image:
            self._image(ready.image, part)
        self.end()

    def _within_vectors(self, bitmap: Art) -> None:
        ready = self._pictures[bitmap.key]
        if ready.image:
            part = ready.part
            self.canvas.transform(part.w, 0, 0, part.h, part.x, 1 - part.y - part.h)
            self._show(ready.image)

    def _image(self, image: Embedded, frame: Frame) -> None:
        self._into(frame)
        self._show(image)
        self.end()

    def _show(self, image: Embedded) -> None:
        if image not in self._forms:
            name = self._forms[image] = f"F{len(self._forms)}"
            add_image(self.canvas, name, ImageObject(image, self._file))
        self.canvas.doForm(self._forms[image])


def _beside(way: int, start: float, length: float, seen_from: float, seen_for: float, tuck: float) -> Point:
    """The start and length of what lies before a picture, along it, or after it."""
    if way < 0:
        return seen_from, start + tuck - seen_from
    end = start + length - tuck
    return (end, seen_from + seen_for - end) if way else (start, length)


# --- The one painter: sheets to the bytes of a PDF. Every picture that Deckwright makes comes through here.

_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}


def paint(
    sheets: Sequence[Sheet],
    name: str = "",
    title: str = "",
    *,
    pictures: Pictures | None = None,
    pixel: float = 0,
    backs: str = "",
    trim_boxes: bool = False,
    progress: Progress = quietly,
) -> bytes:
    """The same sheets always give the same bytes. `trim_boxes` is for sheets that hold one face each.

    `pixel` is the size in mm of those that the file will be turned into, if it will.
    """
    faces = list_faces(sheets)
    uses, keywords = Counter(faces), f"{stamp(name)} {fingerprint(faces)}" if name else ""
    with nullcontext(pictures) if pictures else Pictures() as store:
        canvas = _canvas(file := io.BytesIO(), keywords, title, backs)
        pen = Pen(canvas, file, store.prepare(uses, progress), pixel)
        for number, sheet in enumerate(sheets):
            progress(f"Painting {name}".strip(), number, len(sheets))
            _begin_page(canvas, sheet, trim_boxes)
            for place, heading in enumerate(sheet.bookmarks):
                canvas.bookmarkPage(key := f"{number}-{place}")
                canvas.addOutlineEntry(printable(heading), key)
                canvas.showOutline()
            canvas.translate(0, round(sheet.size[1] * PT, 4))
            for placed in sheet.faces:
                pen.place(placed, shared=uses[placed.face] > 1)
            pen.draw(sheet.marks)
            canvas.showPage()
        pen.fonts.finish()
        canvas.save()
    with file:  # the canvas may outlive this call, and mustn't keep the bytes alive
        return file.getvalue()


def _canvas(file: io.BytesIO, keywords: str, title: str, backs: str) -> Any:
    rl_config.useA85 = 0  # a third of the time, and smaller
    canvas = Canvas(file, invariant=1, pageCompression=1, pdfVersion=(1, 7), initialFontName=NO_FONT)
    canvas.setTitle(printable(title))
    canvas.setCreator("Deckwright")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setKeywords(keywords)
    canvas.setViewerPreference("PrintScaling", "None")
    if backs:
        canvas.setViewerPreference("Duplex", _DUPLEX.get(backs, "Simplex"))
    return canvas


def _begin_page(canvas: Any, sheet: Sheet, trim_boxes: bool) -> None:
    width, height = (round(side * PT, 4) for side in sheet.size)
    canvas.setPageSize((width, height))
    if trim_boxes:
        bleed = sheet.faces[0].face.bleed * PT
        canvas.setBleedBox((0, 0, width, height))
        canvas.setTrimBox((bleed, bleed, width - bleed, height - bleed))
