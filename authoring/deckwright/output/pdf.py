"""The one painter: sheets to the bytes of a PDF. Every picture that Deckwright makes comes through here."""

import io
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from deckwright.core import limits
from deckwright.core.lengths import POINT
from deckwright.core.outputs import make_stamp
from deckwright.core.pieces import RECTANGLE
from deckwright.core.tasks import Progress, ignore_progress, thread_pool
from deckwright.core.wording import printable
from deckwright.layout import shapes
from deckwright.layout.art.art import Art
from deckwright.layout.art.icons import read_icon_outline
from deckwright.layout.shapes import Box, Frame, Gradient, Group, Icon, Oval, Paint, Path, Picture, Run
from deckwright.layout.text.fonts import PathStep, trace_glyph
from deckwright.output import pdf_objects
from deckwright.output.credits import write_credit
from deckwright.output.embedded_fonts import EmbeddedFonts
from deckwright.output.pdf_objects import GRADIENT_REACH, NO_FONT, SpooledImage
from deckwright.output.picture_sizes import find_stretched_edges, is_visible, name_picture
from deckwright.output.pictures import PictureStore, PreparedPicture
from deckwright.output.sheets import PlacedFace, Sheet, fingerprint_faces, list_faces

if TYPE_CHECKING:
    from deckwright.output.inks import Inks

_PT = 1 / POINT  # points in a millimetre
_KAPPA = 0.5523  # a quarter circle's handles
_HOLLOW_STROKE = 0.45  # points
_EDGE_OVERLAP = 0.05  # mm that a stretched edge overlaps its picture, so that no seam shows
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
_GLYPH_BOUNDS = (-16 * shapes.EM, -16 * shapes.EM, 16 * shapes.EM, 16 * shapes.EM)
_ICON_BOUNDS = (-500, -500, 600, 600)
_GRADIENT_BOUNDS = (-GRADIENT_REACH, -GRADIENT_REACH, GRADIENT_REACH, GRADIENT_REACH)
_ANY_BOUNDS = (-limits.LENGTH_MM * _PT,) * 2 + (limits.LENGTH_MM * _PT,) * 2


def paint_pdf(
    sheets: Sequence[Sheet],
    name: str = "",
    title: str = "",
    *,
    pictures: PictureStore | None = None,
    pixel: float = 0,
    backs: str = "",
    pieces: Sequence[shapes.Face] = (),
    progress: Progress = ignore_progress,
) -> bytes:
    """Return a PDF with a page for each sheet. The same sheets always give the same bytes.

    `pixel` is the size of a pixel in mm, if the file is to be rasterised. Where each sheet is one side of a
    piece, `pieces` are those faces as they were drawn, and the pages get their trim boxes. If the `pictures`
    have inks, the file is PDF/X-1a, and the faces on the sheets must have been flattened.
    """
    uses = Counter(placed_faces := list_faces(sheets))
    faces = pieces or placed_faces
    rl_config.useA85 = 0  # a third of the time, and smaller
    file = io.BytesIO()
    canvas = Canvas(file, invariant=1, pageCompression=1, pdfVersion=(1, 7), initialFontName=NO_FONT)
    inks = pictures.inks if pictures else None
    if not inks:  # PDF/X-1a is older than this preference
        canvas.setViewerPreference("PrintScaling", "None")
    canvas.setTitle(printable(title))
    canvas.setCreator("Deckwright")
    canvas.setAuthor("")
    canvas.setSubject(write_credit(faces))
    canvas.setKeywords(f"{make_stamp(name)} {fingerprint_faces(faces)}" if name else "")
    if backs:
        canvas.setViewerPreference("Duplex", _DUPLEX.get(backs, "Simplex"))
    with nullcontext(pictures) if pictures else PictureStore() as store, thread_pool(1) as pool:
        painter = _PdfPainter(canvas, file, store.prepare(uses, progress), pixel, inks)
        for number, sheet in enumerate(sheets):
            progress(f"Painting {name}".strip(), number, len(sheets))
            _begin_page(canvas, sheet, number, bool(pieces))
            for placed in sheet.faces:
                painter.draw_face(placed, shared=uses[placed.face] > 1)
            painter.draw((*sheet.marks, sheet.credit) if sheet.credit else sheet.marks)
            pdf_objects.end_page(canvas, pool)
        painter.fonts.finish()
        if inks:
            pdf_objects.declare_pdfx(canvas, inks)
        canvas.save()
    with file:  # the canvas may outlive this call, and mustn't keep the bytes alive
        return file.getvalue()


def _begin_page(canvas: Any, sheet: Sheet, number: int, trim_boxes: bool) -> None:
    """Set a page's size and bookmarks, and move the origin to its top left."""
    width, height = (round(side * _PT, 4) for side in sheet.size)
    canvas.setPageSize((width, height))
    if trim_boxes:
        bleed = round((sheet.size[0] - sheet.faces[0].face.width) / 2 * _PT, 4)
        canvas.setBleedBox((0, 0, width, height))
        canvas.setTrimBox((bleed, bleed, width - bleed, height - bleed))
    for place, heading in enumerate(sheet.bookmarks):
        canvas.bookmarkPage(key := f"{number}-{place}")
        canvas.addOutlineEntry(printable(heading), key)
        canvas.showOutline()
    canvas.translate(0, height)


class _PdfPainter:
    """Draws shapes on a ReportLab canvas whose origin is at the top left, and whose y runs up.

    Paths and text are written as PDF operators, several times faster than by the canvas's own calls.
    """

    def __init__(
        self,
        canvas: Any,
        file: io.BytesIO,
        pictures: Mapping[str, PreparedPicture],
        pixel: float,
        inks: "Inks | None",
    ) -> None:
        self._canvas, self._file, self._pictures = canvas, file, pictures
        self._pixel, self._inks = pixel, inks
        self._write: Callable[[str], None] = canvas.addLiteral
        self._forms: dict[object, str] = {}  # their names, by what they show
        self._in_shadow = False
        self.fonts = EmbeddedFonts(canvas)

    def draw_face(self, placed: PlacedFace, shared: bool) -> None:
        """Draw a face at its place. A `shared` one is held once in the file, however often it is placed."""
        face = placed.face
        self._write(f"q {_format_polyline(placed.clip)} h W n" if placed.clip else "q")
        self._write(_format_placement(placed.x, placed.y, placed.turn, face.width, face.height, face.bleed))
        if placed.trimmed and face.shape != RECTANGLE:
            self._write(f"{_format_path(shapes.make_outline(face, grown=face.bleed))} W n")
        if shared:
            sides = (-face.bleed, -face.height - face.bleed, face.width + face.bleed, face.bleed)
            self._draw_form(face, tuple(side * _PT for side in sides), partial(self.draw, face.shapes))
        else:
            self.draw(face.shapes)
        self._write("Q")

    def draw(self, drawing: Iterable[shapes.Shape]) -> None:
        """Draw shapes in order."""
        for shape in drawing:
            match shape:
                case Run() if shape.stroke or self._in_shadow:
                    self._trace_letters(shape)
                case Run():
                    self._draw_text(shape)
                case Box() | Oval() | Path():
                    self._draw_path(shape, shape.paint)
                case Icon() if shape.frame.w >= shapes.SPECK:
                    self._draw_icon(shape)
                case Picture() if shape.art.fault:
                    self.draw([shapes.make_placeholder(shape.seen or shape.frame)])
                case Picture() if is_visible(shape):
                    self._draw_picture(shape)
                case Group():
                    self._draw_group(shape)

    def _draw_form(
        self, key: object, bounds: tuple[float, ...], draw: Callable[[], None], as_group: bool = False
    ) -> None:
        """Draw through a form, which the file holds once however often it is shown.

        `as_group` makes alpha apply to the finished drawing, and not to each shape in it.
        """
        if key not in self._forms:
            name = self._forms[key] = f"F{len(self._forms)}"
            self._canvas.beginForm(name, *bounds)
            draw()
            pdf_objects.end_form(self._canvas, name, as_group)
        self._canvas.doForm(self._forms[key])

    def _enter_group(self, group: Group) -> None:
        """Save the state, and apply a group's transform and clip."""
        self._canvas.saveState()
        self._canvas.translate(group.x * _PT, -group.y * _PT)
        if group.turn:
            self._canvas.rotate(-group.turn)
        if group.scale != 1:
            self._canvas.scale(group.scale, group.scale)
        if group.clip:
            self._write(f"{_format_path(group.clip)} W n")

    def _enter_frame(self, frame: Frame, side: float = 1) -> None:
        """Save the state, and stretch a square with this side over the frame."""
        self._canvas.saveState()
        left, bottom = frame.x * _PT, -(frame.y + frame.h) * _PT
        self._canvas.transform(frame.w * _PT / side, 0, 0, frame.h * _PT / side, left, bottom)

    def _draw_group(self, group: Group) -> None:
        self._enter_group(group)
        outer = self._pixel, self._in_shadow
        self._pixel /= group.scale
        self._in_shadow |= group.is_shadow
        if group.opacity < 1:
            self._canvas.setFillAlpha(group.opacity)
            key = group.shapes, self._in_shadow
            self._draw_form(key, _ANY_BOUNDS, partial(self.draw, group.shapes), as_group=True)
        else:
            self.draw(group.shapes)
        self._pixel, self._in_shadow = outer
        self._canvas.restoreState()

    def _draw_path(self, figure: shapes.Geometry, paint: Paint) -> None:
        path, fill, inks = _format_path(figure), paint.fill, self._inks
        stroke = paint.stroke if paint.width else None
        if isinstance(fill, Gradient):
            self._fill_with_gradient(path, fill)
            fill = None
        setup = f"{_format_fill(fill, inks, _measure_width(figure) if inks else 0)} " if fill else ""
        if stroke:
            # An outline in the colour of its fill is part of it, and takes the same inks.
            width = _measure_width(figure) if inks and stroke == fill else paint.width
            setup += f"{_format_fill(stroke, inks, width).upper()} {_format_line(paint.width, paint.dash)}"
            if paint.width < self._pixel:  # PDFium draws no line thinner, so it must be paler instead
                stroke = (*stroke[:3], round(shapes.get_alpha(stroke) * paint.width / self._pixel, 2))
        if fill and stroke and (len(fill) > 3 or len(stroke) > 3):
            # With alpha and drawn together, the stroke would hide the fill.
            self._draw_path(figure, Paint(fill))
            self._draw_path(figure, replace(paint, fill=None))
        elif colour := fill or stroke:
            operator = "B" if fill and stroke else "S" if stroke else "f"
            self._write_with_alpha(colour, f"{setup}{path} {operator}")

    def _write_with_alpha(self, colour: shapes.Colour, code: str) -> None:
        if len(colour) == 3:
            self._write(code)
            return
        self._canvas.saveState()
        self._set_alpha(colour)
        self._write(code)
        self._canvas.restoreState()

    def _set_alpha(self, colour: shapes.Colour) -> None:
        self._canvas.setFillAlpha(shapes.get_alpha(colour))
        self._canvas.setStrokeAlpha(shapes.get_alpha(colour))

    def _fill_with_gradient(self, path: str, gradient: Gradient) -> None:
        (x, y), (a, b) = gradient.start, gradient.end
        axes = (a, 0, 0, b) if gradient.radial else (a - x, y - b, b - y, a - x)
        self._canvas.saveState()
        self._write(f"{path} W n")
        self._canvas.transform(*(_PT * n for n in (*axes, x, -y)))
        draw = partial(pdf_objects.draw_gradient, self._canvas, gradient, self._inks)
        self._draw_form((gradient.radial, gradient.stops), _GRADIENT_BOUNDS, draw)
        self._canvas.restoreState()

    def _draw_text(self, run: Run) -> None:
        text = self.fonts.format_text(run)
        code = f"{_format_fill(run.colour, self._inks)} BT {run.x * _PT:.3f} {-run.y * _PT:.3f} Td {text} ET"
        if run.spacing:
            code = f"q {_format(run.spacing)} Tc 100 Tz {code} Q"
        self._write_with_alpha(run.colour, code)

    def _trace_letters(self, run: Run) -> None:
        """Draw an outline or a shadow of letters as paths: as text it would be found, and copied, twice."""
        scale, operator = run.size / shapes.EM, "S" if run.stroke else "f"
        self._canvas.saveState()
        self._set_pen(run.colour, run.stroke * _PT / scale, is_ground=True)
        for glyph, x in run.locate_glyphs():
            for part, across, up in glyph.parts:
                if steps := trace_glyph(run.font, part):
                    origin = _format(x * _PT + across * scale, -run.y * _PT + up * scale)
                    self._write(f"q {scale:.7f} 0 0 {scale:.7f} {origin} cm")
                    draw = partial(self._draw_steps, steps, 1, operator)
                    self._draw_form((run.font, part, operator), _GLYPH_BOUNDS, draw)
                    self._write("Q")
        self._canvas.restoreState()

    def _set_pen(self, colour: shapes.Colour, width: float, is_ground: bool) -> None:
        """Set the colour in which letters and icons are filled or outlined, and the outline's width.

        An outline or a shadow is their ground, so on a press it takes the inks of an area.
        """
        fill = _format_fill(colour, self._inks, math.inf if is_ground else 0)
        self._write(f"{fill} {fill.upper()} {_format(width)} w 1 j [] 0 d")

    def _draw_steps(self, steps: Iterable[PathStep], scale: float, operator: str) -> None:
        path = (f"{_format(*(scale * n for n in numbers))} {verb}" for verb, numbers in steps)
        self._write(f"{' '.join(path)} {operator}")

    def _draw_icon(self, icon: Icon) -> None:
        self._enter_frame(icon.frame, 100)
        self._set_alpha(icon.colour)
        width = 100 * (icon.stroke * _PT or _HOLLOW_STROKE) / (icon.frame.w * _PT)
        self._set_pen(icon.colour, width, is_ground=bool(icon.stroke) or self._in_shadow)
        operator = "S" if icon.hollow or icon.stroke else "f"

        def draw() -> None:
            self._draw_steps(read_icon_outline(icon.name), 100, operator)

        self._draw_form((icon.name, operator), _ICON_BOUNDS, draw)
        self._canvas.restoreState()

    def _draw_picture(self, picture: Picture) -> None:
        frame, area = picture.frame, picture.seen or picture.frame
        image, share, edges, vectors, patches, *_ = self._pictures[name := name_picture(picture)]
        left, top = frame.x + share.x * frame.w, frame.y + share.y * frame.h
        part = Frame(left, top, share.w * frame.w, share.h * frame.h)
        self._enter_group(Group((), clip=Box(area, Paint())))
        if picture.flip != (1, 1):
            (a, d), x, y = picture.flip, area.x + area.w / 2, area.y + area.h / 2
            self._canvas.transform(a, 0, 0, d, (1 - a) * x * _PT, (d - 1) * y * _PT)
        if vectors:
            self._enter_frame(frame, 100)
            # On a press, its size decides which of its shapes are fine marks.
            inks, width = self._inks, round(frame.w) if self._inks else 0
            draw = partial(vectors.draw, self._canvas, self.fonts, self._draw_inner_bitmap, (), inks, width)
            self._draw_form((name, width), (0, 0, 100, 100), draw)
            self._canvas.restoreState()
        # Edges go over vectors, whose layers show through each other at a soft edge; but under an image.
        for across, down in sorted(find_stretched_edges(picture) & edges.keys()):
            strip = edges[across, down]
            overlap = 0 if strip.mask else _EDGE_OVERLAP
            x, w = _span_edge(across, part.x, part.w, area.x, area.w, overlap)
            y, h = _span_edge(down, part.y, part.h, area.y, area.h, overlap)
            self._draw_image(strip, Frame(x, y, w, h))
        if image:
            self._draw_image(image, part)
        for across, down in sorted(find_stretched_edges(picture) & patches.keys()):
            patch, size = patches[across, down]
            w, h = size * frame.w, size * frame.h * picture.art.width / picture.art.height
            x, y = part.x + (part.w - w) * (across > 0), part.y + (part.h - h) * (down > 0)
            self._draw_image(patch, Frame(x, y, w, h).grow(_EDGE_OVERLAP))
        self._canvas.restoreState()

    def _draw_inner_bitmap(self, bitmap: Art) -> None:
        """Draw a bitmap that is within an SVG, in the unit square."""
        image, part, *_ = self._pictures[bitmap.key]
        if image:
            self._canvas.transform(part.w, 0, 0, part.h, part.x, 1 - part.y - part.h)
            self._show_image(image)

    def _draw_image(self, image: SpooledImage, frame: Frame) -> None:
        self._enter_frame(frame)
        self._show_image(image)
        self._canvas.restoreState()

    def _show_image(self, image: SpooledImage) -> None:
        if image not in self._forms:
            name = self._forms[image] = f"F{len(self._forms)}"
            pdf_objects.add_image(self._canvas, name, image, self._file)
        self._canvas.doForm(self._forms[image])


def _span_edge(
    side: int, start: float, size: float, area_start: float, area_size: float, overlap: float
) -> shapes.Point:
    """Return the start and size of what lies before a picture (`side` -1), along it (0), or after it (1)."""
    if side < 0:
        return area_start, start + overlap - area_start
    end = start + size - overlap
    return (end, area_start + area_size - end) if side else (start, size)


def _format(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=1024)
def _format_fill(colour: shapes.Colour, inks: "Inks | None", width: float = 0) -> str:
    """Return what sets the colour that fills a mark of this width. In capitals it sets that of strokes."""
    return f"{_format(*inks.mix(colour, width))} k" if inks else f"{_format(*colour[:3])} rg"


@lru_cache(maxsize=256)
def _format_line(width: float, dash: float) -> str:
    return f"{_format(width * _PT)} w 1 j [{_format(dash * _PT) if dash else ''}] 0 d "


def _measure_width(figure: shapes.Geometry) -> float:
    """Return the shorter side of the box round a figure."""
    if isinstance(figure, Path):
        return float(min(max(axis) - min(axis) for axis in zip(*figure.points, strict=True)))
    return min(figure.frame.w, figure.frame.h)


def _format_path(figure: shapes.Geometry) -> str:
    if isinstance(figure, Box):
        return _format_box(figure.frame, figure.radius, figure.radius)
    if isinstance(figure, Oval):
        return _format_box(figure.frame, figure.frame.w / 2, figure.frame.h / 2)
    return _format_polyline(figure.points) + (" h" if figure.closed else "")


@lru_cache(maxsize=1024)
def _format_polyline(points: tuple[shapes.Point, ...]) -> str:
    return " ".join([f"{_format(x * _PT, -y * _PT)} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)])


@lru_cache(maxsize=1024)
def _format_box(frame: Frame, radius_x: float, radius_y: float) -> str:
    left, right = frame.x * _PT, (frame.x + frame.w) * _PT
    top, bottom = -frame.y * _PT, -(frame.y + frame.h) * _PT
    if not radius_x:
        return f"{_format(left, bottom, right - left, top - bottom)} re"
    rx, ry = radius_x * _PT, radius_y * _PT
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return (
        f"{_format(left + rx, top)} m {_format(right - rx, top)} l "
        f"{_format(right - kx, top, right, top - ky, right, top - ry)} c {_format(right, bottom + ry)} l "
        f"{_format(right, bottom + ky, right - kx, bottom, right - rx, bottom)} c "
        f"{_format(left + rx, bottom)} l "
        f"{_format(left + kx, bottom, left, bottom + ky, left, bottom + ry)} c {_format(left, top - ry)} l "
        f"{_format(left, top - ky, left + kx, top, left + rx, top)} c h"
    )


@lru_cache(maxsize=1024)
def _format_placement(x: float, y: float, turn: int, width: float, height: float, bleed: float) -> str:
    """Return operators that put the origin at the top left of a face centred there, and clip to its bleed."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    area = Frame(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed)
    return (
        f"{_format(cos, -sin, sin, cos)} {x * _PT:.4f} {-y * _PT:.4f} cm "
        f"1 0 0 1 {-width / 2 * _PT:.4f} {height / 2 * _PT:.4f} cm {_format_box(area, 0, 0)} W n"
    )
