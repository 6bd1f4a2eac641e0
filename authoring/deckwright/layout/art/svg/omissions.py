"""What is kept out of an SVG: links to anything outside it, and whatever neither renderer can draw.

Only its own elements get through, and embedded pictures that we have read ourselves. Something that is left
out matters only if it would have shown, which is found by rendering the SVG with it and without.
"""

import base64
import binascii
import io
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote_to_bytes

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art
from deckwright.layout.art.bitmaps import Bitmap, read_bitmap
from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.tree import get_tag, make_mistake, qualify

_EFFECT_TAGS = {"filter": "filter", "mask": "mask", "clip-path": "clipPath"}  # what each property links to
_UNSUPPORTED_EFFECTS = {  # each with the XPath condition that finds it
    "a clip-path that is a CSS shape": "contains(@clip-path, '(') and not(contains(@clip-path, 'url('))",
    "transform-box": "@transform and @transform-origin and contains(@transform-box, 'box')",
    "pathLength": "@pathLength and @stroke-dasharray",
    "a transform in percentages": "contains(@transform, '%')",
}


class Unprintable(NamedTuple):
    """An element that can't be printed as it was meant. Until it is judged, it draws a stand-in."""

    node: Any
    mistake: Mistake
    outcome: Literal["refused", "left out", "kept"] = "refused"  # the last two with a warning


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
        cause = f"prints {quoted(''.join(fallback.itertext()).strip())} in place of the HTML in it"
        return Unprintable(fallback, make_mistake(name, cause, "undrawn-art"), "kept")
    if (region := next(node.iter(qualify("rect")), None)) is not None:
        node.attrib.update({key: region.get(key, "0") for key in tree.BOX_KEYS})
    what, remedy = "HTML in it", ""
    if get_tag(node) == "flowRoot":
        what, remedy = "flowed text, which only Inkscape shows", "Use Text, Convert to Text in Inkscape."
    _replace_with_stand_in(node)
    mistake = make_mistake(name, f"prints without the {what}", "undrawn-art", remedy)
    return Unprintable(node, mistake, "left out")


def _join_letters(node: Any) -> str:
    return "".join("".join(node.itertext()).split())


def _replace_with_stand_in(node: Any) -> None:
    """Turn an element into a rectangle of an unlikely colour, which shows wherever the element would."""
    node.tag, node.text, node[:] = qualify("rect"), None, []
    node.attrib.pop("href", None)
    node.attrib.update({key: node.get(key, "100%") for key in ("width", "height")})
    node.attrib.update({"fill": "#fe01fd", "fill-opacity": "1", "stroke": "none"})


def judge_unprintable(unprintable: list[Unprintable], render: Callable[[], bytes]) -> tuple[Mistake, ...]:
    """Raise the first error that would show, or return the first such warning for each outcome.

    `render` draws the tree as it stands. The stand-ins are removed from it afterwards.
    """

    def render_with(shown: list[Unprintable]) -> bytes:
        for each in unprintable:
            each.node.set("display", "none")
        for each in shown:
            each.node.attrib.pop("display", None)
        return render()

    without = render_with([]) if unprintable else b""
    warnings = []
    for outcome in ("refused", "left out", "kept"):
        suspects = [each for each in unprintable if each.outcome == outcome]
        if suspects and render_with(suspects) != without:
            while len(suspects) > 1:  # bisect
                half = suspects[: len(suspects) // 2]
                suspects = half if render_with(half) != without else suspects[len(half) :]
            if outcome == "refused":
                raise suspects[0].mistake
            warnings.append(suspects[0].mistake)
    for each in unprintable:
        each.node.attrib.pop("display", None)
        if each.outcome != "kept":
            each.node.clear(keep_tail=True)
            each.node.tag = qualify("g")
    return tuple(warnings)


def warn_of_unsupported_effect(root: Any, name: str) -> tuple[Mistake, ...]:
    """Return a warning for the first effect in use that browsers have and neither renderer does."""
    for effect, condition in _UNSUPPORTED_EFFECTS.items():
        if root.xpath(f"boolean(//*[{condition}])"):
            return (make_mistake(name, f"prints without the effect of {effect}", "undrawn-art"),)
    return ()


def warn_of_unused_symbols(ids: dict[str, Any], name: str) -> tuple[Mistake, ...]:
    """Return a warning if an SVG that draws nothing is a sheet of symbols, named without one of them."""
    if not (symbols := [key for key, node in ids.items() if get_tag(node) == "symbol"]):
        return ()
    remedy = f"Name one of them, as in {quoted(f'{name}#{min(symbols)}', 200)}."
    return (make_mistake(name, "has only symbols, and shows none", "undrawn-art", remedy),)
