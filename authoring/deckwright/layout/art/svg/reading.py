"""An SVG file to art, stage by stage."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout.art.art import Pixels, Work, key_of
from deckwright.layout.art.svg.document import Svg
from deckwright.layout.art.svg.excerpts import Document, cost_of, expand_uses
from deckwright.layout.art.svg.geometry import UNSCALED, frame_part, frame_whole, own_view, unscale_strokes
from deckwright.layout.art.svg.lettering import choose_fonts
from deckwright.layout.art.svg.links import resolve_links
from deckwright.layout.art.svg.omissions import Suspect, judge, unknown_effects, unpicked_symbols
from deckwright.layout.art.svg.rasteriser import rasterise
from deckwright.layout.art.svg.styles import USES_VARIABLES, fill_variables, flatten
from deckwright.layout.art.svg.tree import PAINTS, Box, fault, named, parse, tag_of, view_box

_PROBE = (256, 256)
_PHOTOGRAPH = 250_000  # pixels: with such a JPEG in it, an SVG is no line art


def read_svg(
    data: bytes,
    name: str,
    part: str = "",
    own_fonts: Sequence[bytes] = (),
    in_place: bool = False,
    depth: int = 0,
) -> Svg:
    """`part` is the id of the element to draw alone: cropped to it, or `in_place` on the whole page."""
    if depth > limits.SVG_WITHIN_SVG:
        raise fault(name, f"has SVG pictures within each other over {limits.SVG_WITHIN_SVG} deep", "limit")
    document, suspects = (_sheet if part else _document)(data, name), list[Suspect]()
    picked = _element(document, part, name) if part else document.root
    root = document.excerpt(document.root if tag_of(picked) == "view" else picked)
    unpicked = () if part else unpicked_symbols(document, root, name)
    cost = cost_of(root, name)
    expand_uses(root, f"{UNSCALED} or {USES_VARIABLES}", name)
    fill_variables(root, name)
    pictures = resolve_links(root, name, partial(_within, name, own_fonts, depth + 1), suspects)
    fonts = choose_fonts(root, document.faces, own_fonts, name, suspects)
    if within := [font for each in pictures if isinstance(each, Svg) for font in each.fonts]:
        fonts = tuple(dict.fromkeys([*fonts, *within]))
        etree.SubElement(root, named("text"))  # resvg loads fonts only if the outermost picture has text

    def draw(tree: Any, view: Box, size: Pixels) -> Any:
        markup = etree.tostring(tree, encoding="unicode")
        return rasterise(markup, view, size, [font.source for font in fonts], name)

    if (in_place or picked is document.root) and (view := own_view(root)):
        frame_whole(root, view)
    elif (root := frame_part(root, view_box(picked), draw)) is None:
        if unpicked:
            raise Mistake("bad-image", unpicked[0].message, unpicked[0].remedy)
        raise fault(name, f"shows nothing at {quoted(part)}" if part else "has no size, and shows nothing")
    width, height = float(root.get("width")), float(root.get("height"))
    if not all(1e-3 < side < 1e7 for side in (width, height)):
        raise fault(name, "has no size that can be printed", remedy="Give it a viewBox.")
    unscale_strokes(root)
    omissions = judge(suspects, lambda: draw(root, Box(0, 0, width, height), _PROBE).tobytes())
    omissions += unknown_effects(root, name) + unpicked
    takes_ink = _leave_colour_open(root)
    markup = etree.tostring(root, encoding="unicode")
    own = [font.source for font in fonts if isinstance(font.source, bytes)]
    elements = max(cost.elements, len(markup) / limits.CHARACTERS_AN_ELEMENT)
    return Svg(
        key=key_of(markup.encode(), repr(omissions).encode(), *own),
        name=f"{name}#{part}" if part else name,
        width=width,
        height=height,
        work=Work(sum(each.work.pixels for each in pictures), math.ceil(elements), len(markup)),
        lossy=any(each.lossy and each.work.pixels >= _PHOTOGRAPH for each in pictures),
        takes_ink=takes_ink,
        omissions=omissions,
        markup=markup,
        fonts=fonts,
        vector_cost=cost.as_vectors,
    )


def _within(name: str, own_fonts: Sequence[bytes], depth: int, data: bytes) -> Svg:
    return read_svg(data, name, "", own_fonts, depth=depth)


def _document(data: bytes, name: str) -> Document:
    root = parse(data, name)
    return Document(root, flatten(root, name))


_sheet = lru_cache(maxsize=4)(_document)  # many icons come from one file


def _element(document: Document, part: str, name: str) -> Any:
    if part not in document.ids:
        remedy = f"{suggestion(part, list(document.ids)[:5000])}After # comes the id of one of its elements."
        raise fault(name, f"has no element with the id {quoted(part)}", remedy=remedy)
    return document.ids[part]


def _leave_colour_open(root: Any) -> bool:
    """Whether it uses `currentColor`. One that names no colour at all is made to."""
    paints = {value.strip().lower() for key in PAINTS for value in root.xpath(f"//@{key}")}
    if paints <= {"none", "inherit"} and not root.xpath("//*[@href][local-name() = 'image']"):
        root.set("fill", root.get("fill", "currentColor"))
        for node in root.xpath("//*[@color]"):
            del node.attrib["color"]
        return True
    return "currentcolor" in paints and "color" not in root.attrib
