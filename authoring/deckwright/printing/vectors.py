"""An SVG as vectors, if they come out as the rasteriser draws it."""

import io
import logging
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from PIL import ImageChops, ImageFilter
from reportlab.graphics import renderPDF, shapes
from reportlab.graphics.renderbase import renderScaledDrawing
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.fonts import FontMap
from svglib.svglib import SvgRenderer

from deckwright.layout.art.bitmaps import Bitmap, read_bitmap
from deckwright.layout.art.svg.document import Svg
from deckwright.layout.art.svg.lettering import FontFile
from deckwright.layout.art.svg.links import data_in
from deckwright.layout.art.svg.tree import MARKERS, SHAPES, inherited, named, tag_of
from deckwright.layout.shapes import EM
from deckwright.layout.text import characters, direction
from deckwright.layout.text.families import NOTO
from deckwright.layout.text.font_files import own_file, shipped_file
from deckwright.layout.text.fonts import Font, Glyph, font_of
from deckwright.printing.embedded_fonts import EmbeddedFonts
from deckwright.printing.internals import NO_FONT, name_font, operators
from deckwright.printing.pdfium import page_pictures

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
    bitmaps: list[tuple[Bitmap, float]] = field(default_factory=list)  # each with its share of the width

    def draw(self, canvas: Any, fonts: EmbeddedFonts, side: float, show: Show) -> None:
        """In a square."""
        canvas.saveState()
        canvas.scale(side / self.drawing.width, side / self.drawing.height)
        _Renderer(show, self.fonts, fonts).draw(renderScaledDrawing(self.drawing), canvas, 0, 0)
        canvas.restoreState()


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
    """`expected` is the rasteriser's picture of it."""
    try:
        fonts = _Fonts(svg.fonts)
        vectors = Vectors(_Converter(svg.name, fonts).render(svg.tree()), fonts.given)
        vectors.drawing.initialFontName = NO_FONT
        vectors.bitmaps += _finish(vectors.drawing, 1 / vectors.drawing.width, fonts)
        size = (_FINER * expected.width, _FINER * expected.height)
        [drawn] = page_pictures(_rehearsal(vectors, size[0]), [(size, True)])
    except Exception:  # the converter raises whatever an odd value leads to, and pixels will do
        return None
    return vectors if _alike(drawn.convert("RGBa").reduce(_FINER), expected.convert("RGBa")) else None


def _alike(one: Any, other: Any) -> bool:
    """They have their alpha multiplied in, so that what is clear has no colour."""
    bands = list(zip(one.split(), other.split(), strict=True))
    for patch, most in _LIKENESS:
        for pair in bands:
            a, b = (band.reduce(patch).filter(ImageFilter.BoxBlur(1)) for band in pair)
            if ImageChops.difference(a, b).getextrema()[1] > most:  # type: ignore[operator]
                return False
    return True


def _rehearsal(vectors: Vectors, width: int) -> bytes:
    def show(bitmap: Bitmap) -> None:
        share = max(share for each, share in vectors.bitmaps if each is bitmap)
        picture = bitmap.pixels(bitmap.size_within(min(share, 2) * width))
        canvas.drawImage(ImageReader(picture), 0, 0, 1, 1, mask="auto")

    canvas = Canvas(None, (100, 100), pageCompression=0, initialFontName=NO_FONT)
    vectors.draw(canvas, fonts := EmbeddedFonts(canvas), 100, show)
    if any(_UNWRITABLE.search(line) for line in operators(canvas)):
        raise ValueError("a number is out of range")
    fonts.finish()
    return bytes(canvas.getpdfdata())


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
    mixed = direction.has_backwards(text) or characters.script_changes(text)
    if mixed or not font.file.characters.issuperset(text) or not font.unusual.isdisjoint(glyphs):
        raise ValueError("the rasteriser sets it better")
    return glyphs


def _width(glyphs: list[Glyph]) -> float:
    return sum(glyph.advance for glyph in glyphs) / EM


def _finish(group: Any, scale: float, fonts: _Fonts) -> Iterator[tuple[Bitmap, float]]:
    """Raises an exception for what would come out wrong."""
    a, b, c, d, _, _ = group.transform
    scale *= max(math.hypot(a, b), math.hypot(c, d))
    for shape in group.contents:
        if isinstance(shape, shapes.Group):
            yield from _finish(shape, scale, fonts)
        elif isinstance(shape, shapes.Image):
            yield shape.path.bitmap, scale * shape.path.bitmap.width_to_cover(shape.width, shape.height)
        elif isinstance(shape, shapes.String) and shape.fontName not in fonts.given:
            shape.fontName = fonts.find_font("")[0]
        elif stops := getattr(shape, "_rl_colors", None):
            if len({stop.alpha for stop in stops}) > 1:
                raise ValueError("a gradient fades to clear")
            shape._alpha *= stops[0].alpha


class _Renderer(renderPDF._PDFRenderer):  # type: ignore[misc]
    def __init__(self, show: Show, fonts: dict[str, Font], embedded: EmbeddedFonts) -> None:
        super().__init__()
        self._show, self._fonts, self._embedded = show, fonts, embedded

    def drawString(self, string: Any) -> None:
        """In the paints that are already set. The stock way neither kerns nor takes a CFF font."""
        font, size = self._fonts[string.fontName], string.fontSize
        glyphs = _shaped(string.text, font)
        x = string.x - {"middle": 0.5, "end": 1}.get(string.textAnchor, 0) * _width(glyphs) * size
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
