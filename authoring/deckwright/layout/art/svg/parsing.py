"""An SVG file to a tree of SVG elements alone, without what editors leave in it."""

import re
import zlib
from typing import Any
from urllib.parse import unquote

from lxml import etree

from deckwright.core import limits
from deckwright.core.wording import quoted
from deckwright.layout.art.svg.tree import SVG, fault, named, tag_of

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
