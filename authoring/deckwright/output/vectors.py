"""An SVG as vectors, if they come out as the rasteriser draws it."""

import io
import logging
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from PIL import ImageChops, ImageFilter
from reportlab.graphics import renderPDF, shapes
from reportlab.graphics.renderbase import renderScaledDrawing
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.fonts import FontMap
from svglib.svglib import SvgRenderer

from deckwright.layout.art.art import Pixels
from deckwright.layout.art.bitmaps import Bitmap, read_bitmap
from deckwright.layout.art.svg.document import Svg
from deckwright.layout.art.svg.lettering import FontFile
from deckwright.layout.art.svg.links import data_in
from deckwright.layout.art.svg.tree import MARKERS, SHAPES, inherited, named, tag_of
from deckwright.layout.shapes import EM, Frame
from deckwright.layout.text import unicode
from deckwright.layout.text.families import NOTO
from deckwright.layout.text.fonts import Font, Glyph, font_of, own_file, shipped_file
from deckwright.output.embedded_fonts import EmbeddedFonts
from deckwright.output.pdf_objects import NO_FONT, name_font, operators
from deckwright.output.pdfium import page_pictures
from deckwright.output.picture_sizes import Need
from deckwright.output.visibility import (
    PlacedShape,
    all_boxes_show,
    drop_clipped_shapes,
    find_seen_part,
    overlaps,
    transform_box,
)

Show = Callable[[Bitmap], None]  # draws a picture in the unit square

_MOST_COST = 50_000  # plain elements: beyond it vectors are slow to make, and slow a printer down too
_LONGEST_VALUE = 500  # a group's is read again for each shape in it
# The converter leaves these out. The comparison would miss a faint one.
_EFFECTS = ("filter", "mask", "mix-blend-mode", "spreadMethod", *MARKERS)
_NO_EFFECT = ("none", "normal", "pad", "inherit", "initial", "unset")
_UNWRITABLE = re.compile(r"(?<!\S)-?(?:nan|inf|[0-9]{10})")  # numbers that a PDF can't hold
# In levels of 255: the most that two renderers' soft edges differ by, near at hand and over a wider patch.
_LIKENESS = ((1, 64), (4, 20))
_FINER = 3  # PDFium moves edges to whole pixels and draws no line thinner than one, so it is given more

logging.getLogger("svglib").addHandler(logging.NullHandler())  # the comparison judges what it complains of


@dataclass
class Vectors:
    drawing: Any
    fonts: dict[str, Font]  # by name
    bitmaps: list[PlacedShape] = field(default_factory=list)
    boxes: list[Frame] = field(default_factory=list)  # on the page, of each letter and each bitmap

    def draw(
        self, canvas: Any, fonts: EmbeddedFonts, side: float, show: Show, without: Iterable[Any] = ()
    ) -> None:
        """Draw it in a square, but for the shapes in `without`."""
        canvas.saveState()
        canvas.scale(side / self.drawing.width, side / self.drawing.height)
        _Renderer(show, self.fonts, fonts, without).draw(renderScaledDrawing(self.drawing), canvas, 0, 0)
        canvas.restoreState()

    def shows_within(self, seen: Frame) -> bool:
        """Say whether every letter and bitmap still shows when the page is cropped to `seen`."""
        parts = [find_seen_part(placed, seen) for placed in self.bitmaps]
        return all(overlaps(box, seen) for box in self.boxes) and all(part.w and part.h for part in parts)

    def list_bitmap_needs(self, need: Need) -> Iterator[Need]:
        """Yield what is needed of each bitmap within, given what is needed of the whole."""
        for placed in self.bitmaps:
            part = find_seen_part(placed, need.seen)
            width = need.width * self.measure_bitmap(placed)
            yield Need(placed.shape.path.bitmap, width, part.x, part.y, part.x + part.w, part.y + part.h)

    def measure_bitmap(self, placed: PlacedShape) -> float:
        """Return the width at which a bitmap is shown, as a share of the drawing's."""
        a, b, c, d, _, _ = placed.matrix
        image, tall = placed.shape, self.drawing.height / self.drawing.width
        scale = max(math.hypot(a, b * tall), math.hypot(c, d * tall))
        return float(scale * image.path.bitmap.width_to_cover(image.width, image.height))


def may_be_vectors(svg: Svg) -> bool:
    if svg.vector_cost > _MOST_COST:
        return False
    for node in svg.tree().iter():
        if tag_of(node) == "pattern" or node.get("href", "").startswith("data:image/svg"):
            return False
        if len({stop.get("stop-opacity", "1") for stop in node.iterchildren(named("stop"))}) > 1:
            return False
        for key, value in node.items():
            if (key in _EFFECTS and value.strip() not in _NO_EFFECT) or (key == "stroke" and "url(" in value):
                return False
            if len(value) > _LONGEST_VALUE and len(node) and tag_of(node) not in SHAPES:
                return False
        if tag_of(node) in ("text", "tspan") and "url(" in inherited(node, "fill"):
            return False
    return True


def faithful_vectors(svg: Svg, expected: Any) -> Vectors | None:
    """Convert an SVG, unless that differs from the rasteriser's picture, `expected`, or hides something."""
    try:
        fonts = _Fonts(svg.fonts)
        drawing = _Converter(svg.name, fonts).render(svg.tree())
        drawing.initialFontName = NO_FONT
        _finish(drawing, fonts)
        placed = drop_clipped_shapes(drawing, (1 / drawing.width, 0, 0, -1 / drawing.height, 0, 1))
        boxes = [(each.shape, own) for each in placed if (own := _find_boxes(each, fonts.given))]
        bitmaps = [each for each in placed if isinstance(each.shape, shapes.Image)]
        vectors = Vectors(drawing, fonts.given, bitmaps, [box for _, own in boxes for box in own])
        rehearse = _prepare_rehearsal(vectors, (_FINER * expected.width, _FINER * expected.height))
        drawn = rehearse([])
        if _alike(drawn.reduce(_FINER), expected.convert("RGBa")) and all_boxes_show(boxes, drawn, rehearse):
            return vectors
    except Exception:  # the converter raises whatever an odd value leads to, and pixels will do
        pass
    return None


def _find_boxes(placed: PlacedShape, fonts: dict[str, Font]) -> list[Frame]:
    """Return where a text has each of its letters, or where a bitmap lies. Other shapes have no boxes."""
    shape, boxes = placed.shape, []
    if isinstance(shape, shapes.Image):
        box = transform_box(Frame(shape.x, shape.y, shape.width, shape.height), placed.matrix)
        return [box.overlap(placed.window)]
    if isinstance(shape, shapes.String):
        glyphs, size = _shaped(shape.text, fonts[shape.fontName]), shape.fontSize
        x = _find_start(shape, glyphs)
        for glyph in glyphs:
            width = glyph.advance / EM * size
            if width and not (glyph.blank or glyph.text.isspace()):
                boxes.append(transform_box(Frame(x, shape.y - size / 4, width, size), placed.matrix))
            x += width
    return boxes


def _find_start(string: Any, glyphs: list[Glyph]) -> float:
    share = {"middle": 0.5, "end": 1}.get(string.textAnchor, 0)
    return float(string.x - share * _width(glyphs) * string.fontSize)


def _alike(one: Any, other: Any) -> bool:
    """They have their alpha multiplied in, so that what is clear has no colour."""
    bands = list(zip(one.split(), other.split(), strict=True))
    for patch, most in _LIKENESS:
        for pair in bands:
            a, b = (band.reduce(patch).filter(ImageFilter.BoxBlur(1)) for band in pair)
            if ImageChops.difference(a, b).getextrema()[1] > most:  # type: ignore[operator]
                return False
    return True


def _prepare_rehearsal(vectors: Vectors, size: Pixels) -> Callable[[list[Any]], Any]:
    """Return a function that draws the vectors through a PDF, leaving out the shapes that it is given."""
    pictures = {}
    for placed in sorted(vectors.bitmaps, key=vectors.measure_bitmap, reverse=True):
        if (bitmap := placed.shape.path.bitmap).key not in pictures:
            width = min(vectors.measure_bitmap(placed), 2) * size[0]
            pictures[bitmap.key] = ImageReader(bitmap.pixels(bitmap.size_within(width)))

    def rehearse(without: list[Any]) -> Any:
        def show(bitmap: Bitmap) -> None:
            canvas.drawImage(pictures[bitmap.key], 0, 0, 1, 1, mask="auto")

        canvas = Canvas(None, (100, 100), pageCompression=0, initialFontName=NO_FONT)
        vectors.draw(canvas, fonts := EmbeddedFonts(canvas), 100, show, without)
        if any(_UNWRITABLE.search(line) for line in operators(canvas)):
            raise ValueError("a number is out of range")
        fonts.finish()
        [drawn] = page_pictures(bytes(canvas.getpdfdata()), [(size, True)])
        return drawn.convert("RGBa")

    return rehearse


class _Converter(SvgRenderer):  # type: ignore[misc]
    def __init__(self, name: str, fonts: "_Fonts") -> None:
        # Given a stream rather than a path, it has nowhere to look for other files.
        super().__init__(io.BytesIO(), font_map=fonts)
        self._name = name

    def xlink_href_target(self, node: Any, group: Any = None) -> Any:
        if not (link := node.attrib.get("href", "")).startswith("data:"):
            return super().xlink_href_target(node, group) if link else None
        return _Within(read_bitmap(data_in(link), self._name), self.attrConverter.findOpacity(node))

    def renderSvg(self, node: Any, outermost: bool = False) -> Any:
        for each in node.iter_subtree() if outermost else ():  # else one defined after its use is left out
            if each.tag in (named("linearGradient"), named("radialGradient")):
                self.renderGradient(each)
        return super().renderSvg(node, outermost)


@dataclass
class _Within:
    """What the converter takes for a picture."""

    bitmap: Bitmap
    opacity: float

    @property
    def size(self) -> tuple[float, float]:
        return self.bitmap.width, self.bitmap.height


class _Fonts(FontMap):  # type: ignore[misc]
    """The stock map searches the machine for fonts, and falls back to one that isn't embedded."""

    def __init__(self, files: tuple[FontFile, ...]) -> None:
        super().__init__()
        self._files = files
        self.given: dict[str, Font] = {}  # by name

    def find_font(self, name: str, weight: str = "normal", style: str = "normal") -> tuple[str, bool]:
        bold, italic = weight == "bold", style in ("italic", "oblique")
        own = {
            file.source: file
            for file in self._files
            if file.family == name and isinstance(file.source, bytes)
        }
        if own:
            wanted = 700 if bold else 400
            data = min(own, key=lambda each: (own[each].italic != italic, abs(own[each].weight - wanted)))
            font = font_of(own_file(data, name))
        else:
            font = font_of(shipped_file(NOTO[bold + 2 * italic]))
        self.given[font.name] = font
        return name_font(font.name, lambda text: _width(_shaped(text, font))), True


def _shaped(text: str, font: Font) -> list[Glyph]:
    """Raises an exception for text that needs more than one run of one font's outlines."""
    glyphs = font.shape(text, 0, len(text))[1]
    mixed = unicode.has_backwards(text) or unicode.script_changes(text)
    if mixed or not font.file.characters.issuperset(text) or not font.unusual.isdisjoint(glyphs):
        raise ValueError("the rasteriser sets it better")
    return glyphs


def _width(glyphs: list[Glyph]) -> float:
    return sum(glyph.advance for glyph in glyphs) / EM


def _finish(group: Any, fonts: _Fonts) -> None:
    """Set what the converter leaves unset. Raises an exception for what would come out wrong."""
    for shape in group.contents:
        if isinstance(shape, shapes.Group):
            _finish(shape, fonts)
        elif isinstance(shape, shapes.String) and shape.fontName not in fonts.given:
            shape.fontName = fonts.find_font("")[0]
        elif stops := getattr(shape, "_rl_colors", None):
            if len({stop.alpha for stop in stops}) > 1:
                raise ValueError("a gradient fades to clear")
            shape._alpha *= stops[0].alpha


class _Renderer(renderPDF._PDFRenderer):  # type: ignore[misc]
    def __init__(
        self, show: Show, fonts: dict[str, Font], embedded: EmbeddedFonts, without: Iterable[Any]
    ) -> None:
        super().__init__()
        self._show, self._fonts, self._embedded = show, fonts, embedded
        self._without = set(without)

    def drawNode(self, node: Any) -> None:
        if node not in self._without:
            super().drawNode(node)

    def drawString(self, string: Any) -> None:
        """In the paints that are already set. The stock way neither kerns nor takes a CFF font."""
        font, size = self._fonts[string.fontName], string.fontSize
        glyphs = _shaped(string.text, font)
        x = _find_start(string, glyphs)
        if self._fill and glyphs and size > 0:
            self._canvas.addLiteral(
                f"BT {x:.3f} {string.y:.3f} Td {self._embedded.shown(glyphs, font, size)} ET"
            )

    def drawImage(self, image: Any) -> None:
        """The stock way is inline, where a picture loses its transparency."""
        self._canvas.setFillAlpha(image.path.opacity)
        self._canvas.transform(image.width, 0, 0, image.height, image.x, image.y)
        self._show(image.path.bitmap)

    def drawCircle(self, circle: Any) -> None:
        self.drawEllipse(shapes.Ellipse(circle.cx, circle.cy, circle.r, circle.r))

    def drawEllipse(self, oval: Any) -> None:
        """The stock path isn't closed, which leaves a notch in a wide outline."""
        path = self._canvas.beginPath()
        path.ellipse(oval.cx - oval.rx, oval.cy - oval.ry, 2 * oval.rx, 2 * oval.ry)
        path.close()
        self._canvas.drawPath(path, fill=self._fill, stroke=self._stroke)
