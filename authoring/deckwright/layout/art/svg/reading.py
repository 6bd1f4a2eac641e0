"""An SVG as an `Art`, and the stages that make one of a file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.core.wording import did_you_mean, quoted
from deckwright.layout.art.art import Art, Crop, PictureCost, Pixels, hash_content
from deckwright.layout.art.svg import excerpts, geometry, omissions, styles, tree
from deckwright.layout.art.svg.fonts import SvgFont, apply_text_styles, choose_fonts
from deckwright.layout.art.svg.rasteriser import rasterise_svg
from deckwright.layout.art.svg.sheets import FontFace
from deckwright.layout.art.svg.tree import PAINTS, make_mistake, qualify
from deckwright.layout.shapes import Frame

_PROBE_SIZE = (256, 256)  # at which to see whether something unprintable would show
_PHOTOGRAPH_PIXELS = 250_000  # with such a JPEG in it, an SVG is no line art


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Svg(Art):
    """An SVG that has been rewritten as one plain, self-contained document."""

    is_svg = True

    markup: str  # its root has a width, a height and a viewBox
    fonts: tuple[SvgFont, ...]
    vector_cost: float  # in plain elements

    def choose_size(self, width: float) -> Pixels:
        """Return its size at that width, or the largest that the limit on pixels allows."""
        return self.scale_to(min(width, math.sqrt(limits.SVG_PIXELS * self.width / self.height)))

    def render(self, size: Pixels, crop: Crop | None = None) -> Any:
        """Rasterise it in RGBA, drawing only the part `crop`."""
        markup = etree.tostring(self.make_tree(), encoding="unicode") if self.ink else self.markup
        left, top, right, bottom = crop or (0, 0, *size)
        across, down = self.width / size[0], self.height / size[1]
        view = Frame(left * across, top * down, (right - left) * across, (bottom - top) * down)
        return rasterise_svg(markup, view, (right - left, bottom - top), self.fonts, self.name)

    def has_one_colour(self) -> bool:
        """Say whether it is a silhouette with no bitmap within, which wouldn't take the ink."""
        return not self.cost.pixels and super().has_one_colour()

    def make_tree(self) -> Any:
        """Parse the markup afresh, and return its root, coloured in the ink if there is one."""
        root = etree.fromstring(self.markup, etree.XMLParser(huge_tree=True))
        if self.ink and self.takes_ink:
            root.set("color", self.ink)
        elif self.ink:
            root.set("fill", root.get("fill", self.ink))
            in_masks = {node for mask in root.iter(qualify("mask")) for node in mask.iter()}
            for node in set(root.iter()) - in_masks:
                for key in PAINTS:
                    if not (paint := node.get(key, "none")).startswith(("none", "url(", "inherit")):
                        node.set(key, self.ink + (paint[7:] if paint[0] == "#" else ""))  # with its alpha
        return root


def read_svg(
    data: bytes,
    name: str,
    part: str = "",
    game_fonts: Sequence[bytes] = (),
    in_place: bool = False,
    depth: int = 0,
) -> Svg:
    """Read an SVG file. Raises Mistake if it is damaged, passes a limit, or needs anything outside itself.

    `part` is the id of an element to draw alone: cropped to it, or `in_place` on the whole page.
    """
    if depth > limits.SVG_WITHIN_SVG:
        cause = f"has SVG pictures within each other over {limits.SVG_WITHIN_SVG} deep"
        raise tree.make_limit_mistake(name, cause)
    source, ids, font_faces = _parse_icon_sheet(data, name) if part else _parse_styled(data, name)
    if part and part not in ids:
        remedy = f"{did_you_mean(part, list(ids)[:5000])}After # comes the id of one of its elements."
        raise make_mistake(name, f"has no element with the id {quoted(part)}", remedy=remedy)
    picked = ids[part] if part else source
    root = excerpts.copy_excerpt(source, ids, source if tree.get_tag(picked) == "view" else picked)
    if not (part or len(root)) and (symbols := [key for key in ids if tree.get_tag(ids[key]) == "symbol"]):
        remedy = f"Name one of them, as in {quoted(f'{name}#{min(symbols)}', 200)}."
        raise make_mistake(name, "has only symbols, and shows none", remedy=remedy)
    cost = excerpts.estimate_cost(root, name)
    unprintable = _finish_styles(root, name)
    read_inner = partial(read_svg, name=name, game_fonts=game_fonts, depth=depth + 1)
    pictures = omissions.resolve_links(root, name, read_inner, unprintable)
    fonts = choose_fonts(root, font_faces, game_fonts, name, unprintable)
    if inner_fonts := [font for each in pictures if isinstance(each, Svg) for font in each.fonts]:
        fonts = tuple(dict.fromkeys([*fonts, *inner_fonts]))
        etree.SubElement(root, qualify("text"))  # resvg loads fonts only if the outermost picture has text

    def render(node: Any, view: Frame, size: Pixels) -> Any:
        return rasterise_svg(etree.tostring(node, encoding="unicode"), view, size, fonts, name)

    if (in_place or picked is source) and (view := geometry.find_page(root)):
        geometry.frame_page(root, view)
    elif (root := geometry.frame_content(root, tree.read_view_box(picked), render)) is None:
        cause = f"shows nothing at {quoted(part)}" if part else "has no size, and shows nothing"
        raise make_mistake(name, cause)
    page = Frame(0, 0, float(root.get("width")), float(root.get("height")))
    if not (1e-3 < page.w < 1e7 and 1e-3 < page.h < 1e7):
        raise make_mistake(name, "has no size that can be printed", remedy="Give it a viewBox.")
    geometry.fix_non_scaling_strokes(root)

    warnings = omissions.judge_unprintable(unprintable, lambda: render(root, page, _PROBE_SIZE).tobytes())
    etree.strip_attributes(root, tree.LINE, "class")
    etree.strip_elements(root, qualify("style"), with_tail=False)
    takes_ink = _prepare_for_ink(root)
    markup = etree.tostring(root, encoding="unicode")
    font_files = [font.source for font in fonts if isinstance(font.source, bytes)]
    elements = math.ceil(max(cost.as_pixels, len(markup) / limits.CHARACTERS_AN_ELEMENT))
    return Svg(
        key=hash_content(markup.encode(), repr(warnings).encode(), *font_files),
        name=f"{name}#{part}" if part else name,
        width=page.w,
        height=page.h,
        cost=PictureCost(sum(each.cost.pixels for each in pictures), elements, len(markup)),
        lossy=any(each.lossy and each.cost.pixels >= _PHOTOGRAPH_PIXELS for each in pictures),
        takes_ink=takes_ink,
        omissions=warnings,
        markup=markup,
        fonts=fonts,
        vector_cost=cost.as_vectors,
    )


def _parse_styled(data: bytes, name: str) -> tuple[Any, dict[str, Any], list[FontFace]]:
    """Return a file's root with its styles inlined, its elements by id, and its font faces."""
    root = tree.parse_svg(data, name)
    font_faces = styles.inline_styles(root, name)
    return root, tree.index_by_id(root), font_faces


_parse_icon_sheet = lru_cache(maxsize=4)(_parse_styled)  # many icons come from one file; none changes it


def _finish_styles(root: Any, name: str) -> list[omissions.Unprintable]:
    """Apply the CSS that depends on where an element is drawn, and return what can't be printed."""
    # None of these is passed down through a `use`, by the renderers or by us.
    inheriting = [geometry.NON_SCALING, f"contains(@{tree.UNSETTLED}, 'var(')", "@pathLength"]
    inheriting.append("local-name() = 'symbol' and (@transform | @css-translate | @css-rotate | @css-scale)")
    if root.xpath(f"boolean(//@css-text-transform | //@{tree.UNSETTLED} | //@direction[. = 'rtl'])"):
        inheriting.append("local-name() = 'text'")
    excerpts.expand_uses(root, " or ".join(inheriting), name)
    faults = styles.settle_styles(root, name) + geometry.apply_measured_styles(root)
    apply_text_styles(root)
    return omissions.trace_style_faults(root, faults, name)


def _prepare_for_ink(root: Any) -> bool:
    """Make an SVG that names no colour use `currentColor`, and say whether it now leaves that colour open."""
    paints = {value.strip().lower() for key in PAINTS for value in root.xpath(f"//@{key}")}
    if paints <= {"none", "inherit"} and not root.xpath("//*[@href][local-name() = 'image']"):
        root.set("fill", root.get("fill", "currentColor"))
        etree.strip_attributes(root, "color")
        return True
    return "currentcolor" in paints and "color" not in root.attrib
