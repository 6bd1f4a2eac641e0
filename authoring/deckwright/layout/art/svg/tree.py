"""An SVG file to a tree of SVG elements alone, without what editors leave in it."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

# --- What the stages share: an SVG's elements, lengths and references.

SVG = "http://www.w3.org/2000/svg"
PAINTS = ("fill", "stroke", "stop-color", "flood-color")
MARKERS = ("marker-start", "marker-mid", "marker-end")
LINKING = ("fill", "stroke", "clip-path", "mask", "filter", *MARKERS)  # properties that may hold url()
SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
VARIABLES = "data-variables"  # an attribute of ours: an element's own, as JSON

_URL = re.compile(r"""url\(\s*(?:"([^"]{0,500})|'([^']{0,500})|([^)]{0,500}))""", re.IGNORECASE)
_LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-z]*)\s*")
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "q": 96 / 101.6,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "em": 16,
    "rem": 16,
}


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float


def fault(name: str, cause: str, code: str = "bad-image", remedy: str = "") -> Mistake:
    return Mistake(code, f"the SVG {quoted(name)} {cause}", remedy or "Export the picture as a PNG instead.")


def tag_of(node: Any) -> str:
    return str(node.tag).rpartition("}")[2]


def named(tag: str) -> str:
    return f"{{{SVG}}}{tag}"


def pixels_in(length: str | None) -> float | None:
    """None for a share, or what is no length."""
    match = _LENGTH.fullmatch((length or "")[:60].lower())
    return float(match[1]) * _PIXELS[match[2]] if match and match[2] in _PIXELS else None


def view_box(node: Any) -> Box | None:
    numbers = [float(number) for number in re.findall(NUMBER, node.get("viewBox", "")[:200])]
    return Box(*numbers) if len(numbers) == 4 and min(numbers[2:]) > 0 else None


def place(svg: Any, box: Box, view: Box) -> None:
    svg.attrib.update(dict(zip(("x", "y", "width", "height"), map(repr, box), strict=True)))
    svg.attrib.update({"viewBox": " ".join(map(repr, view)), "overflow": "visible"})  # a clip is slow


def inherited(node: Any, key: str, default: str = "") -> str:
    values = (each.get(key) for each in (node, *node.iterancestors()))
    return next((value for value in values if value and value != "inherit"), default)


def urls(value: str) -> list[str]:
    return ["".join(forms).strip() for forms in _URL.findall(value)]


def references(node: Any) -> Iterator[str]:
    """The ids that it draws from."""
    if (link := node.get("href", "")).startswith("#"):
        yield link[1:]
    for key, value in node.items():
        if "(" in value and (key in LINKING or key == VARIABLES):
            yield from (link[1:] for link in urls(value) if link.startswith("#"))


def by_id(root: Any) -> dict[str, Any]:
    """Of two with one id, the first."""
    return {node.get("id"): node for node in reversed(root.xpath("//*[@id]"))}


# --- An SVG file to a tree of SVG elements alone, without what editors leave in it.

_XLINK = "{http://www.w3.org/1999/xlink}href"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_UNDRAWN = {"script", "metadata", "title", "desc", "set", "animate", "animateTransform", "animateMotion"}
_IGNORED = ("href", "requiredFeatures")  # the first is copied apart; browsers have every feature
_ENTITY = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)")


def parse(data: bytes, name: str) -> Any:
    data = _unpacked(data, name) if data.startswith(b"\x1f\x8b") else data
    too_many = fault(name, f"has over {limits.SVG_ELEMENTS:,} elements", "limit")
    if data.count(b"<") > 4 * limits.SVG_ELEMENTS:  # far too many, as can be told without parsing
        raise too_many
    if data.count(b'="') + data.count(b"='") > limits.SVG_ATTRIBUTES:
        raise fault(name, f"has over {limits.SVG_ATTRIBUTES:,} attributes", "limit")
    root = _parsed(data, name, False)
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and (entities := dtd.entities()):
        # Illustrator names its namespaces and styles so. Only such plain text is let in.
        if any(each.system_url or _ENTITY.search(each.content or "") for each in entities):
            raise fault(name, "declares an entity that is a file, or holds other entities")
        if data.count(b"&") * max(len(each.content or "") for each in entities) > limits.ASSET_BYTES:
            raise fault(
                name, f"may be over {limits.ASSET_BYTES // 2**20} MB with its entities expanded", "limit"
            )
        root = _parsed(data, name, "internal")
    if tag_of(root) != "svg":
        raise fault(name, "is not an SVG")
    if root.xpath("count(//*)") > limits.SVG_ELEMENTS:
        raise too_many
    if root.xpath(f"boolean(//*[count(@*) > {limits.SVG_PARTS}])"):
        raise fault(name, f"has an element with over {limits.SVG_PARTS} attributes", "limit")
    if root.xpath(f"boolean({'/*' * (limits.SVG_NESTING + 1)})"):
        raise fault(name, f"nests its elements over {limits.SVG_NESTING} deep", "limit")
    plain = etree.Element(named("svg"), nsmap={None: SVG})
    _copy(root, plain, {etree.QName(root).namespace, SVG})
    return plain


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        data = zlib.decompressobj(31).decompress(data, limits.ASSET_BYTES + 1)
    except zlib.error:
        raise fault(name, "is damaged", remedy="Save it again.") from None
    if len(data) > limits.ASSET_BYTES:
        raise fault(name, f"unpacks to over {limits.ASSET_BYTES // 2**20} MB", "limit")
    return data


def _parsed(data: bytes, name: str, entities: bool | str) -> Any:
    parser = etree.XMLParser(
        resolve_entities=entities, no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        return etree.fromstring(data.lstrip(), parser)
    except (etree.LxmlError, ValueError, LookupError) as failure:
        if "amplification" in str(failure):
            raise fault(name, "grows many times over with its entities expanded", "limit") from None
        why = getattr(failure, "msg", failure)  # without a second mention of its line
        raise fault(name, f"is not valid XML: {quoted(why, 80)}", remedy="Save it again.") from None


def _copy(node: Any, copy: Any, spaces: set[str | None]) -> None:
    for key, value in node.items():
        if key == _SPACE or (key[0] != "{" and key not in _IGNORED and ":" not in key):
            copy.set(key, value)
    if (link := (node.get("href") or node.get(_XLINK) or "").strip()) and tag_of(node) != "a":
        copy.set("href", unquote(link) if link.startswith("#") else link)
    copy.text = node.text
    for child in node:
        space, _, tag = child.tag[1:].rpartition("}") if str(child.tag)[0] == "{" else (None, "", child.tag)
        if not isinstance(tag, str) or space not in spaces or tag in _UNDRAWN or ":" in tag:
            if tag_of(node) == "foreignObject":
                words = "".join(child.itertext()).strip() if isinstance(tag, str) else ""
                copy.text = (copy.text or "") + (
                    words or "…"
                )  # to tell it from an empty one, or its fallback
            add_text(copy, child.tail)
        else:
            _copy(child, made := etree.SubElement(copy, named(tag)), spaces)
            made.tail = child.tail


def add_text(parent: Any, text: str | None) -> None:
    """After all that it holds."""
    if not text or tag_of(parent) not in ("text", "tspan", "textPath", "a", "style"):
        return
    if (last := next(parent.iterchildren(reversed=True), None)) is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text
