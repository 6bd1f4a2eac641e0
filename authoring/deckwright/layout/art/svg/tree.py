"""An SVG file parsed to a tree of SVG elements alone, and how to read that tree's lengths and references."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any
from urllib.parse import unquote

from lxml import etree

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.shapes import Frame

NAMESPACE = "http://www.w3.org/2000/svg"
PAINTS = ("fill", "stroke", "stop-color", "flood-color")
MARKERS = ("marker-start", "marker-mid", "marker-end")
URL_PROPERTIES = ("fill", "stroke", "clip-path", "mask", "filter", *MARKERS)  # these may hold url()
SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
BOX_KEYS = ("x", "y", "width", "height")
NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
# Attributes of our own, which no renderer sees.
UNSETTLED = "data-unsettled"  # as JSON, its CSS variables and the declarations that aren't yet applied
LINE = "data-line"  # where its start tag ends in the file

_URL = re.compile(r"""url\(\s*(?:"([^"]{0,500})|'([^']{0,500})|([^)]{0,500}))""", re.IGNORECASE)
_LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-z]*)\s*")
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "em": 16, "rem": 16}  # in pixels
_UNITS |= {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_UNDRAWN = {"script", "metadata", "title", "desc", "set", "animate", "animateTransform", "animateMotion"}
_UNCOPIED = ("href", "requiredFeatures")  # the first is copied apart; browsers have every feature
_LINKED_SHEET = re.compile(rb"<\?xml-stylesheet[^>]*\.css")
_ENTITY = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)")


def make_mistake(name: str, cause: str, code: str = "bad-image", remedy: str = "") -> Mistake:
    """Return a Mistake that reads "the SVG <name> <cause>"."""
    return Mistake(code, f"the SVG {quoted(name)} {cause}", remedy or "Export the picture as a PNG instead.")


def make_limit_mistake(name: str, cause: str) -> Mistake:
    """Return the Mistake for an SVG that passes one of our limits."""
    return make_mistake(name, cause, "limit")


def parse_svg(data: bytes, name: str) -> Any:
    """Return the root of an SVG or SVGZ file, without the scripts, metadata and editors' own elements."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, name)
    too_many = make_limit_mistake(name, f"has over {limits.SVG_ELEMENTS:,} elements")
    if data.count(b"<") > 4 * limits.SVG_ELEMENTS:  # far too many, as can be told without parsing
        raise too_many
    if data.count(b'="') + data.count(b"='") > limits.SVG_ATTRIBUTES:
        raise make_limit_mistake(name, f"has over {limits.SVG_ATTRIBUTES:,} attributes")
    root = _parse_xml(data, name, entities=False)
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and (entities := dtd.entities()):
        # Illustrator names its namespaces and styles by entities. Only such plain text is let in.
        if any(each.system_url or _ENTITY.search(each.content or "") for each in entities):
            raise make_mistake(name, "declares an entity that is a file, or holds other entities")
        if data.count(b"&") * max(len(each.content or "") for each in entities) > limits.ASSET_BYTES:
            megabytes = limits.ASSET_BYTES // 2**20
            raise make_limit_mistake(name, f"may be over {megabytes} MB with its entities expanded")
        root = _parse_xml(data, name, entities="internal")
    if _LINKED_SHEET.search(data[:2000]):
        remedy = "Move its rules into a style element, or remove the xml-stylesheet line."
        raise make_mistake(name, "uses a style sheet from outside itself", "outside-folder", remedy)
    if get_tag(root) != "svg":
        raise make_mistake(name, "is not an SVG")
    if root.xpath("count(//*)") > limits.SVG_ELEMENTS:
        raise too_many
    if root.xpath(f"boolean(//*[count(@*) > {limits.SVG_PARTS}])"):
        raise make_limit_mistake(name, f"has an element with over {limits.SVG_PARTS} attributes")
    if root.xpath(f"boolean({'/*' * (limits.SVG_NESTING + 1)})"):
        raise make_limit_mistake(name, f"nests its elements over {limits.SVG_NESTING} deep")
    _copy_svg_content(root, plain := make_root(), {etree.QName(root).namespace, NAMESPACE})
    return plain


def _gunzip(data: bytes, name: str) -> bytes:
    try:
        data = zlib.decompressobj(31).decompress(data, limits.ASSET_BYTES + 1)
    except zlib.error:
        raise make_mistake(name, "is damaged", remedy="Save it again.") from None
    if len(data) > limits.ASSET_BYTES:
        raise make_limit_mistake(name, f"unpacks to over {limits.ASSET_BYTES // 2**20} MB")
    return data


def _parse_xml(data: bytes, name: str, entities: bool | str) -> Any:
    parser = etree.XMLParser(
        resolve_entities=entities, no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        return etree.fromstring(data.lstrip() if data.lstrip().startswith(b"<?xml") else data, parser)
    except (etree.LxmlError, ValueError, LookupError) as failure:
        if "amplification" in str(failure):
            raise make_limit_mistake(name, "grows many times over with its entities expanded") from None
        why = getattr(failure, "msg", failure)  # without a second mention of its line
        raise make_mistake(name, f"is not valid XML: {quoted(why, 80)}", remedy="Save it again.") from None


def _copy_svg_content(node: Any, copy: Any, namespaces: set[str | None]) -> None:
    """Give `copy` those attributes and descendants of `node` that belong to SVG and may be drawn."""
    for key, value in node.items():
        if key in (XML_SPACE, _XML_LANG) or (key[0] != "{" and key not in _UNCOPIED and ":" not in key):
            copy.set(key, value)
    if (link := (node.get("href") or node.get(_XLINK_HREF) or "").strip()) and get_tag(node) != "a":
        copy.set("href", unquote(link) if link.startswith("#") else link)
    copy.set(LINE, str(node.sourceline or 1))
    copy.text = node.text
    for child in node:
        space, _, tag = child.tag[1:].rpartition("}") if str(child.tag)[0] == "{" else (None, "", child.tag)
        is_svg = isinstance(tag, str) and space in namespaces and tag not in _UNDRAWN and ":" not in tag
        # HTML's `style` holds here too. Mermaid uses one to import a font of icons, which a picture can't.
        if is_svg or (tag == "style" and get_tag(node) == "svg" and "@import" not in (child.text or "")):
            _copy_svg_content(child, made := etree.SubElement(copy, qualify(tag)), namespaces)
            made.tail = child.tail
            continue
        if get_tag(node) == "foreignObject":  # its words tell it from an empty one, or from its fallback
            words = "".join(child.itertext()).strip() if isinstance(tag, str) else ""
            copy.text = (copy.text or "") + (words or "…")
        elif get_tag(node) != "style":
            etree.SubElement(copy, qualify("metadata"))  # it keeps the place, for `:nth-child`
        append_text(copy, child.tail)


def make_root() -> Any:
    """Return an empty `svg` element."""
    return etree.Element(qualify("svg"), nsmap={None: NAMESPACE})


def append_text(parent: Any, text: str | None) -> None:
    """Add text after all that an element holds, if it is an element whose text matters."""
    if not text or get_tag(parent) not in ("text", "tspan", "textPath", "a", "style"):
        return
    if (last := next(parent.iterchildren(reversed=True), None)) is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text


def get_tag(node: Any) -> str:
    """Return an element's tag without its namespace."""
    return str(node.tag).rpartition("}")[2]


def qualify(tag: str) -> str:
    """Return a tag with SVG's namespace, as lxml names it."""
    return f"{{{NAMESPACE}}}{tag}"


def get_inherited(node: Any, key: str, default: str = "") -> str:
    """Return a property's value on the element, or else on its nearest ancestor that has one."""
    values = (each.get(key) for each in (node, *node.iterancestors()))
    return next((value for value in values if value and value != "inherit"), default)


def parse_length(length: str | None) -> float | None:
    """Return a length in pixels, or None for a percentage or what is no length."""
    match = _LENGTH.fullmatch((length or "")[:60].lower())
    return float(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else None


def read_view_box(node: Any) -> Frame | None:
    """Return an element's viewBox, if it has one with an area."""
    numbers = [float(number) for number in re.findall(NUMBER, node.get("viewBox", "")[:200])]
    return Frame(*numbers) if len(numbers) == 4 and min(numbers[2:]) > 0 else None


def format_view_box(view: Frame) -> str:
    """Return a frame as the value of a viewBox attribute."""
    return f"{view.x!r} {view.y!r} {view.w!r} {view.h!r}"


def set_viewport(svg: Any, viewport: Frame, view: Frame) -> None:
    """Make an `svg` element show `view` in the place `viewport`."""
    svg.attrib.update(dict(zip(BOX_KEYS, map(repr, astuple(viewport)), strict=True)))
    svg.attrib.update({"viewBox": format_view_box(view), "overflow": "visible"})  # a clip is slow


def find_urls(value: str) -> list[str]:
    """Return the address in each url() of a property's value."""
    return ["".join(forms).strip() for forms in _URL.findall(value)]


def find_references(node: Any, ids: dict[str, Any]) -> Iterator[Any]:
    """Yield the elements of `ids` that an element refers to."""
    links = [node.get("href", "")]
    for key, value in node.items():
        if "(" in value and (key in URL_PROPERTIES or key == UNSETTLED):
            links += find_urls(value.replace('\\"', '"'))  # JSON escapes its quotes
    return (ids[link[1:]] for link in links if link.startswith("#") and link[1:] in ids)


def index_by_id(root: Any) -> dict[str, Any]:
    """Return the elements by their ids. Of two with one id, the first counts."""
    return {node.get("id"): node for node in reversed(root.xpath("//*[@id]"))}
