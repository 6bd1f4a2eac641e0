"""SVG art. A file is refused if it points outside itself, or uses what would be silently left out."""

import base64
import logging
import math
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree
from reportlab.graphics import shapes
from svglib.fonts import FontMap
from svglib.svglib import SvgRenderer

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art import open_picture
from deckwright.layout.fonts import Typeface, shipped_font

_FONT = "NotoSans-Regular"
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g);base64,", re.IGNORECASE)
_LEFT_OUT = re.compile(r"(?<![\w-])(filter|mask)\s*:\s*url")
_OUTSIDE = re.compile(r"@import|@font-face|url\((?!\s*['\"]?#)", re.IGNORECASE)
_AS_PNG = "Export the picture as a PNG instead."


def read_svg(data: bytes, name: str) -> Any:
    def fault(cause: str, remedy: str = _AS_PNG, code: str = "bad-image") -> Mistake:
        return Mistake(code, f"the SVG {quoted(name)} {cause}", remedy)

    if len(data) > limits.FILE_BYTES:
        raise fault(f"is larger than {limits.FILE_BYTES // 2**20} MB", code="limit")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except (etree.LxmlError, ValueError, LookupError) as failure:
        raise fault(f"is not valid XML: {quoted(failure, 80)}", "Save it again.") from None
    dtd = root.getroottree().docinfo.internalDTD
    if (dtd is not None and dtd.entities()) or any(not isinstance(node.tag, str) for node in root.iter()):
        raise fault("declares entities", "Save it as plain SVG.")
    if _tag(root) != "svg":
        raise fault("is not an SVG")
    if _expanded_size(root) > limits.SVG_ELEMENTS:
        raise fault(f"draws over {limits.SVG_ELEMENTS:,} elements, or uses itself", code="limit")
    for cause, code in _unfit_parts(root, name):
        raise fault(cause, code=code)
    complaints = _Complaints()
    logger = logging.getLogger("svglib")
    logger.addHandler(complaints)
    try:
        drawing = SvgRenderer("", font_map=_OneFont()).render(root)
    except Exception as failure:  # the converter raises whatever a bad value leads to
        raise fault(f"can't be drawn: {quoted(failure, 80)}") from None
    finally:
        logger.removeHandler(complaints)
    if complaints.messages:
        raise fault(f"can't be drawn in full: {quoted(complaints.messages[0], 90)}")
    if not all(0 < side < math.inf for side in (drawing.width, drawing.height)):
        raise fault("has no size", "Give it a viewBox.")
    drawing.initialFontName = shipped_font(_FONT).name
    _check_text(drawing)
    return drawing


def _tag(node: Any) -> str:
    return str(node.tag).rpartition("}")[2]


def _links(node: Any) -> list[str]:
    return [value.strip() for key, value in node.attrib.items() if key.rpartition("}")[2] == "href"]


def _unfit_parts(root: Any, name: str) -> Iterator[tuple[str, str]]:
    for node in root.iter():
        tag = _tag(node)
        for link in _links(node) if tag != "a" else []:
            if embedded := _EMBEDDED.match(link):
                try:
                    open_picture(base64.b64decode(link[embedded.end() :]), name)
                except ValueError:
                    yield "holds a damaged picture", "bad-image"
            elif not link.startswith("#"):
                yield f"refers to {quoted(link)}, outside itself", "outside-folder"
        styles = " ".join(
            [(node.text or "") if tag == "style" else "", *(f"{k}:{v}" for k, v in node.attrib.items())]
        )
        if _OUTSIDE.search(styles):
            yield "has a style that refers outside itself", "outside-folder"
        if effect := _LEFT_OUT.search(styles):
            yield f"uses a {effect[1]}, which can't be printed", "bad-image"
        if tag in ("pattern", "foreignObject", "flowRoot", "script"):
            yield f"uses a {tag}, which can't be printed", "bad-image"


def _expanded_size(root: Any) -> float:
    """How many elements are drawn once each reference is followed; a long path counts as several."""
    by_id: dict[str, list[Any]] = {}
    for node in root.iter():
        by_id.setdefault(node.get("id", ""), []).append(node)
    sizes: dict[Any, float] = {}

    def size(node: Any, depth: int) -> float:
        if node not in sizes:
            sizes[node] = math.inf  # what a loop finds
            if depth < 3 * limits.NESTING:
                names = [link[1:] for link in _links(node) if link.startswith("#") and _tag(node) != "a"]
                used = [target for name in names if name for target in by_id.get(name, ())]
                own = 1 + sum(len(node.get(key, "")) for key in ("d", "points")) / 200
                sizes[node] = own + sum(size(part, depth + 1) for part in [*node, *used])
        return sizes[node]

    return size(root, 0)


def _check_text(shape: Any) -> None:
    if isinstance(shape, shapes.String):
        Typeface([_FONT]).pieces(shape.text)
        shape.fontName = _FONT
    for part in getattr(shape, "contents", ()):
        _check_text(part)


class _OneFont(FontMap):  # type: ignore[misc]
    """The stock map searches the machine for fonts, and falls back to one that isn't embedded."""

    def find_font(self, *arguments: Any, **options: Any) -> tuple[str, bool]:
        return shipped_font(_FONT).name, True


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())
