"""SVG art to ReportLab shapes. A file is refused if any of it would be left out or printed wrongly."""

import base64
import io
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lxml import etree
from reportlab.graphics import renderPDF, shapes
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.fonts import FontMap
from svglib.svglib import SvgRenderer

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art, checked_art
from deckwright.layout.art.bitmaps import open_picture, printable_picture, read_bitmap
from deckwright.layout.art.svg_checks import EMBEDDED, TOO_LARGE, problems, tag_of
from deckwright.layout.text.fonts import NOTO, Typeface, shipped_font

_AS_PNG = "Export the picture as a PNG instead."
_UNWRITABLE = re.compile(r"(?<!\S)-?(?:nan|inf|[0-9]{10})")  # numbers that a PDF can't hold
_HARMLESS = "created with Inkscape"  # of its size in inches, which a layout sets anyway


def read_svg(data: bytes, name: str) -> Art:
    def fault(cause: str, code: str = "bad-image", remedy: str = _AS_PNG) -> Mistake:
        return Mistake(code, f"the SVG {quoted(name)} {cause}", remedy)

    if len(data) > limits.FILE_BYTES:
        raise fault(f"is larger than {limits.FILE_BYTES // 2**20} MB", "limit")
    if data.count(b"<") > 4 * limits.SVG_ELEMENTS:  # far too many, as can be told without parsing
        raise fault(*TOO_LARGE)
    if data.count(b'="') + data.count(b"='") > 20 * limits.SVG_ELEMENTS:
        raise fault("has far too many attributes", "limit")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except (etree.LxmlError, ValueError, LookupError) as failure:
        raise fault(f"is not valid XML: {quoted(failure, 80)}", remedy="Save it again.") from None
    complaints, logger = _Complaints(), logging.getLogger("svglib")
    logger.addHandler(complaints)
    try:
        for problem in problems(root):
            raise fault(*problem)
        drawing = _Converter(name, fault).render(root)
        if not all(1e-3 < side < 1e7 for side in (drawing.width, drawing.height)):
            raise fault("has no size that can be printed", remedy="Give it a viewBox.")
        drawing.initialFontName = shipped_font(NOTO[0]).name
        _finish(drawing, fault)
        _rehearse(drawing)
    except Mistake:
        raise
    except Exception as failure:  # the converter raises whatever a bad value leads to
        raise fault(f"can't be drawn: {quoted(failure, 80)}") from None
    finally:
        logger.removeHandler(complaints)
    if complaints.messages:
        raise fault(f"can't be drawn in full: {quoted(complaints.messages[0], 90)}")
    return checked_art(data, name, drawing.width, drawing.height, drawing)


class _Converter(SvgRenderer):  # type: ignore[misc]
    """It opens no file, and refuses the gradients that the stock one draws wrongly or not at all."""

    def __init__(self, name: str, fault: Callable[..., Mistake]) -> None:
        # Given a stream rather than a path, it has nowhere to look for other files.
        super().__init__(io.BytesIO(), font_map=_ShippedFonts())
        self._name, self._fault, self._pixels = name, fault, 0

    def xlink_href_target(self, node: Any, group: Any = None) -> Any:
        link = (node.attrib.get("href") or node.attrib.get("{http://www.w3.org/1999/xlink}href", "")).strip()
        if not (embedded := EMBEDDED.match(link)) or tag_of(node) != "image":
            return super().xlink_href_target(node, group) if link.startswith("#") else None
        data = base64.b64decode(link[embedded.end() :])
        width, height = open_picture(data, self._name).size
        self._pixels += max(width * height, len(data))
        if self._pixels > limits.IMAGE_PIXELS:
            raise self._fault(f"holds pictures of over {limits.IMAGE_PIXELS:,} pixels", "limit")
        return _Embedded(read_bitmap(data, f"{self._name}#image"), self.attrConverter.findOpacity(node))

    def renderSvg(self, node: Any, outermost: bool = False) -> Any:
        for each in node.iter_subtree() if outermost else ():  # else one defined after its use is left out
            if tag_of(each) in ("linearGradient", "radialGradient"):
                self.renderGradient(each)
        return super().renderSvg(node, outermost)

    def renderNode(self, node: Any, parent: Any = None) -> None:
        super().renderNode(node, parent)
        if tag_of(node) in self.handled_shapes:
            stroke, fill = (self.attrConverter.findAttr(node, key) for key in ("stroke", "fill"))
            if stroke.startswith("url(") or (fill.startswith("url(") and tag_of(node) == "text"):
                raise self._fault("has a gradient on an outline or on text, which can't be printed")


@dataclass
class _Embedded:
    """What the converter takes for a picture."""

    art: Art
    opacity: float

    @property
    def size(self) -> tuple[float, float]:
        return self.art.width, self.art.height


class _Picture(shapes.DirectDraw):  # type: ignore[misc]
    """ReportLab would write a picture within an SVG inline, where it loses its transparency."""

    def __init__(self, image: Any) -> None:
        self._image = image

    def drawDirectly(self, renderer: Any) -> None:
        image, canvas = self._image, renderer._canvas
        place = (image.x, image.y, image.width, image.height)
        canvas.saveState()
        canvas.setFillAlpha(image.path.opacity)
        if isinstance(canvas, _Rehearsal):
            canvas.rect(*place)
        else:
            canvas.drawImage(ImageReader(printable_picture(image.path.art)), *place, mask="auto")
        canvas.restoreState()


def _finish(group: Any, fault: Callable[..., Mistake]) -> None:
    for place, shape in enumerate(group.contents):
        if isinstance(shape, shapes.Group):
            _finish(shape, fault)
        elif isinstance(shape, shapes.Image):
            group.contents[place] = _Picture(shape)
        elif isinstance(shape, shapes.String):
            shape.fontName = shipped_font(shape.fontName if shape.fontName in NOTO else NOTO[0]).name
            try:
                Typeface([shape.fontName]).stretches(shape.text)
            except Mistake as mistake:
                remedy = "Turn its text into outlines, or export it as a PNG."
                raise fault(f"has text in which {mistake.message}", mistake.code, remedy) from None
        elif stops := getattr(shape, "_rl_colors", None):
            if len({stop.alpha for stop in stops}) > 1:
                raise fault("has a gradient that fades to clear, which can't be printed")
            shape._alpha *= stops[0].alpha


class _Rehearsal(Canvas):  # type: ignore[misc]
    """A canvas that is thrown away."""


def _rehearse(drawing: Any) -> None:
    """What would fail while printing, or spoil the PDF, fails now."""
    canvas = _Rehearsal(io.BytesIO(), initialFontName=drawing.initialFontName)
    try:
        renderPDF.draw(drawing, canvas, 0, 0)
    finally:
        for font in canvas._doc.delayedFonts:
            font.state.pop(canvas._doc, None)
    if any(_UNWRITABLE.search(re.sub(r"\(.*\)", "", line)) for line in canvas._code):
        raise ValueError("a number is out of range")


class _ShippedFonts(FontMap):  # type: ignore[misc]
    """The stock map searches the machine for fonts, and falls back to one that isn't embedded."""

    def find_font(self, name: str, weight: str = "normal", style: str = "normal") -> tuple[str, bool]:
        return shipped_font(NOTO[(weight == "bold") + 2 * (style in ("italic", "oblique"))]).name, True


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if _HARMLESS not in record.getMessage():
            self.messages.append(record.getMessage())
