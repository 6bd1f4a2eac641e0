"""What is kept out of an SVG: links to anything outside it, and whatever neither renderer can draw.

Only its own elements get through, and embedded pictures that we have read ourselves. Something that is left
out matters only if it would have shown, which is found by rendering the SVG with it and without.
"""

import base64
import binascii
import io
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from lxml import etree

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art
from deckwright.layout.art.bitmaps import Bitmap, read_bitmap
from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.tree import get_tag, make_mistake, qualify

_EFFECT_TAGS = {"filter": "filter", "mask": "mask", "clip-path": "clipPath"}  # what each property links to
_NOT_FATAL = ("undrawn-art", "blank-glyph", "missing-font")
_STAND_IN = "#fe01fd"  # an unlikely colour
_STAND_IN_SHEET = f".fill {{fill: {_STAND_IN}}} .stroke {{stroke: {_STAND_IN}}}"
_TEXT_PROPERTIES = re.compile(r"font|text|letter-|word-|white-|writing-|glyph-|unicode-|direction|.*baseline")
# These change only how an element looks. Any other might bring into sight one that doesn't show without it.
_LOOKS = re.compile(r"(fill|stroke|color|clip-path|mask.*|mix-blend-mode|(backdrop-)?filter|outline.*)$")
_DRAWN = (*tree.SHAPES, "text", "tspan", "textPath", "image", "use")


class Unprintable(NamedTuple):
    """An element that can't be drawn as its file has it, and what to say if it would show."""

    node: Any  # None if only a browser could say whether it shows
    mistake: Mistake
    is_kept: bool = False  # it is drawn as nearly as can be, and not left out


class StyleFault(NamedTuple):
    """CSS that applies to an element, and can't be printed."""

    node: Any
    key: str
    typed: str
    line: int


def trace_style_faults(root: Any, faults: list[StyleFault], name: str) -> list[Unprintable]:
    """Return the shapes and texts that the faults reach. Till they are judged, their paint is a stand-in."""
    by_node = defaultdict(list)
    for fault in faults:
        by_node[fault.node].append(fault)
    reached = []

    def trace(node: Any, of_text: StyleFault | None, of_all: StyleFault | None) -> None:
        for fault in by_node.get(node, ()):
            if _TEXT_PROPERTIES.match(fault.key):
                of_text = fault
            elif of_all is None or _LOOKS.match(of_all.key):
                of_all = fault
            if fault.key in ("fill", "stroke"):
                node.set("class", f"{node.get('class', '')} {fault.key}")
        tag = get_tag(node)
        if of_all and tag in _DRAWN and _LOOKS.match(of_all.key):
            reached.append(Unprintable(node, explain(of_all), is_kept=True))
        elif of_all and (tag in _DRAWN or (of_all.node is node and re.match("svg|stop|fe|.*Gradient", tag))):
            if not _LOOKS.match(of_all.key) or tag == "stop":
                reached.append(Unprintable(None, explain(of_all), is_kept=True))
        elif of_text and tag in ("text", "tspan", "textPath"):
            reached.append(Unprintable(node, explain(of_text), is_kept=True))
            of_text = None  # hiding it hides the spans within
        for child in node:
            trace(child, *((None, None) if get_tag(child) == "defs" else (of_text, of_all)))

    def explain(fault: StyleFault) -> Mistake:
        cause = f"has {quoted(fault.typed, 80)} at line {fault.line}, which Deckwright can't print"
        remedy = "Remove that or write it more plainly, or export the picture as a PNG."
        return make_mistake(name, cause, "undrawn-art", remedy)

    if faults:
        trace(root, None, None)
        etree.SubElement(root, qualify("style")).text = _STAND_IN_SHEET
    return reached


def resolve_links(
    root: Any, name: str, read_svg: Callable[[bytes], Any], unprintable: list[Unprintable]
) -> list[Art]:
    """Check every link, add what can't be drawn to `unprintable`, and return the embedded pictures."""
    ids, pictures = tree.index_by_id(root), []
    cause = f"holds pictures of over {limits.IMAGE_PIXELS:,} pixels"
    budget = Budget(limits.IMAGE_PIXELS, refusal=partial(tree.make_limit_mistake, name, cause))
    for node in list(root.iter()):
        tag, link = get_tag(node), node.get("href", "")
        for key in tree.URL_PROPERTIES:
            for url in tree.find_urls(node.get(key, "")):
                if not url.startswith("#"):
                    raise _explain_outside_link(name, url)
                target = ids.get(url[1:])
                if key in _EFFECT_TAGS and (target is None or get_tag(target) != _EFFECT_TAGS[key]):
                    node.attrib.pop(key, None)  # browsers draw the element without it; resvg wouldn't at all
        if tag in ("image", "feImage") and link[:5].lower() == "data:":
            pictures.append(_rewrite_embedded(node, decode_data_url(link), name, read_svg))
            budget.spend(pictures[-1].cost.pixels)
        elif link.startswith("#"):
            if tag == "image" or link[1:] not in ids:  # a renderer would take it for a file's name
                del node.attrib["href"]
            elif inherited := ids[link[1:]].get("gradientTransform"):  # which resvg doesn't pass on
                node.set("gradientTransform", node.get("gradientTransform", inherited))
        elif link and tag == "image":
            _replace_with_stand_in(node)
            unprintable.append(Unprintable(node, _explain_outside_link(name, link)))
        elif link:
            raise _explain_outside_link(name, link)
        elif tag in ("foreignObject", "flowRoot") and (found := _remove_foreign_text(node, name)):
            unprintable.append(found)
    return pictures


def decode_data_url(url: str) -> bytes:
    """Return the bytes in a data: address, or none if they can't be decoded."""
    head, _, body = url.partition(",")
    data = unquote_to_bytes(body)
    try:
        return base64.b64decode(data + b"==") if "base64" in head.lower() else data
    except binascii.Error:
        return b""


def _explain_outside_link(name: str, link: str) -> Mistake:
    remedy = "Embed what it links to (in Inkscape: Extensions, Images, Embed), or export it as a PNG."
    return make_mistake(name, f"refers to {quoted(link)}, outside itself", "outside-folder", remedy)


def _rewrite_embedded(node: Any, data: bytes, name: str, read_svg: Callable[[bytes], Any]) -> Art:
    """Read an embedded picture, put it back in a form that is safe for the renderers, and return it."""
    art: Art
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        art = read_svg(data)
        kind, data = "svg+xml", art.markup.encode()
    else:
        art = read_bitmap(data, f"{name}#image")
        kind, data = _encode_upright_srgb(art)
    node.set("href", f"data:image/{kind};base64,{base64.b64encode(data).decode()}")
    return art


def _encode_upright_srgb(art: Bitmap) -> tuple[str, bytes]:
    """Return a format and a file. resvg knows neither EXIF nor profiles, and skips damage without a word."""
    if art.is_upright_srgb(data := art.read_bytes()):
        art.validate()
        return art.format.lower(), data
    picture = art.render(art.choose_size(art.width))
    kind = "jpeg" if art.lossy and picture.mode != "RGBA" else "png"
    picture.save(file := io.BytesIO(), kind, quality=95, subsampling=0, compress_level=1)
    return kind, file.getvalue()


def _remove_foreign_text(node: Any, name: str) -> Unprintable | None:
    """Take out HTML or Inkscape's flowed text. Return None if it was empty, or its fallback says the same."""
    if (parent := node.getparent()) is None:  # it was within another
        return None
    fallback = node.getnext() if get_tag(parent) == "switch" else None
    letters = _join_letters(node)
    if fallback is not None or not letters:
        parent.remove(node)
        needs_extension = "requiredExtensions" in node.attrib
        if fallback is None or needs_extension or _join_letters(fallback) in ("", letters):
            return None
        instead = quoted("".join(fallback.itertext()).strip())
        cause = f"has HTML at line {node.get(tree.LINE)}, and would print {instead} in its place"
        remedy = "In draw.io, turn off Word Wrap and Formatted Text. Or export the picture as a PNG."
        return Unprintable(fallback, make_mistake(name, cause, "undrawn-art", remedy), is_kept=True)
    if (region := next(node.iter(qualify("rect")), None)) is not None:
        node.attrib.update({key: region.get(key, "0") for key in tree.BOX_KEYS})
    what, remedy = "HTML", ""
    if get_tag(node) == "flowRoot":
        what, remedy = "flowed text", "Use Text, Convert to Text in Inkscape."
    _replace_with_stand_in(node)
    cause = f"has {what} at line {node.get(tree.LINE)}, which Deckwright can't print"
    return Unprintable(node, make_mistake(name, cause, "undrawn-art", remedy))


def _join_letters(node: Any) -> str:
    return "".join("".join(node.itertext()).split())


def _replace_with_stand_in(node: Any) -> None:
    """Turn an element into a rectangle, which shows wherever the element would."""
    node.tag, node.text, node[:] = qualify("rect"), None, []
    node.attrib.pop("href", None)
    node.attrib.update({key: node.get(key, "100%") for key in ("width", "height")})
    node.attrib.update({"fill": _STAND_IN, "fill-opacity": "1", "stroke": "none"})


def judge_unprintable(unprintable: list[Unprintable], render: Callable[[], bytes]) -> tuple[Mistake, ...]:
    """Return the first mistake of each code that would show. One that can't be accepted is raised.

    `render` draws the tree as it stands. The elements that aren't kept are removed from it afterwards.
    """
    shown = []
    for code in sorted({each.mistake.code for each in unprintable}):
        if mistake := _find_first_shown([each for each in unprintable if each.mistake.code == code], render):
            if code not in _NOT_FATAL:
                raise mistake
            shown.append(mistake)
    for each in unprintable:
        if not each.is_kept:
            each.node.clear(keep_tail=True)
            each.node.tag = qualify("g")
    return tuple(shown)


def _find_first_shown(suspects: list[Unprintable], render: Callable[[], bytes]) -> Mistake | None:
    """Return the mistake of the first element that makes a difference to the picture."""
    if unknown := [each.mistake for each in suspects if each.node is None]:
        return unknown[0]
    suspects = [each for each in suspects if each.node.get("display") != "none"]

    def render_first(count: int) -> bytes:
        shown = {each.node for each in suspects[:count]}
        hidden = {each.node for each in suspects} - shown
        for node in hidden:
            node.set("display", "none")
        picture = render()
        for node in hidden:
            del node.attrib["display"]
        return picture

    if not suspects or (without := render_first(0)) == render_first(len(suspects)):
        return None
    first = bisect_left(range(1, len(suspects)), True, key=lambda count: render_first(count) != without)
    return suspects[first].mistake
