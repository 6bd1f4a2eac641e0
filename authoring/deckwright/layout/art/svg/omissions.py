"""What an SVG holds that can't be printed, and whether it would show."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.svg.excerpts import Document
from deckwright.layout.art.svg.tree import fault, named, tag_of


class Suspect(NamedTuple):
    """What can't be printed, and matters only if it would show. Its node draws a stand-in."""

    node: Any
    mistake: Mistake
    fate: Literal["refused", "left out", "kept"] = "refused"  # the last two with a warning


def undrawable(node: Any, name: str) -> list[Suspect]:
    parent, flowed = node.getparent(), tag_of(node) == "flowRoot"
    if parent is None:  # it was within another
        return []
    fallback, words = node.getnext() if tag_of(parent) == "switch" else None, _words(node)
    if fallback is not None or not words:
        parent.remove(node)
        if fallback is None or _words(fallback) in ("", words) or "requiredExtensions" in node.attrib:
            return []
        cause = f"prints {quoted(''.join(fallback.itertext()).strip())} in place of the HTML in it"
        return [Suspect(fallback, fault(name, cause, "undrawn-art"), "kept")]
    if (region := next(node.iter(named("rect")), None)) is not None:
        node.attrib.update({key: region.get(key, "0") for key in ("x", "y", "width", "height")})
    stand_in(node)
    what = "flowed text, which only Inkscape shows" if flowed else "HTML in it"
    remedy = "Use Text, Convert to Text in Inkscape." if flowed else ""
    return [Suspect(node, fault(name, f"prints without the {what}", "undrawn-art", remedy), "left out")]


def _words(node: Any) -> str:
    return "".join("".join(node.itertext()).split())


def stand_in(node: Any) -> None:
    node.tag, node.text, node[:] = named("rect"), None, []
    node.attrib.pop("href", None)
    node.attrib.update({key: node.get(key, "100%") for key in ("width", "height")})
    node.attrib.update({"fill": "#fe01fd", "fill-opacity": "1", "stroke": "none"})


def judge(suspects: list[Suspect], drawn: Callable[[], bytes]) -> tuple[Mistake, ...]:
    """Raises the first error that would show, and returns the first such warning of each kind."""

    def showing(some: list[Suspect]) -> bytes:
        for suspect in suspects:
            suspect.node.set("display", "none")
        for suspect in some:
            suspect.node.attrib.pop("display", None)
        return drawn()

    without, omissions = showing([]) if suspects else b"", []
    for fate in ("refused", "left out", "kept"):
        some = [suspect for suspect in suspects if suspect.fate == fate]
        if some and showing(some) != without:
            while len(some) > 1:
                half = some[: len(some) // 2]
                some = half if showing(half) != without else some[len(half) :]
            if fate == "refused":
                raise some[0].mistake
            omissions.append(some[0].mistake)
    for suspect in suspects:
        suspect.node.attrib.pop("display", None)
        if suspect.fate != "kept":
            suspect.node.clear(keep_tail=True)
            suspect.node.tag = named("g")
    return tuple(omissions)


def unknown_effects(root: Any, name: str) -> tuple[Mistake, ...]:
    """Those that browsers have and neither renderer does."""
    for path, effect in (
        (
            "//*[contains(@clip-path, '(') and not(contains(@clip-path, 'url('))]",
            "a clip-path that is a CSS shape",
        ),
        ("//*[@transform and @transform-origin and contains(@transform-box, 'box')]", "transform-box"),
        ("//*[@pathLength and @stroke-dasharray]", "pathLength"),
        ("//*[contains(@transform, '%')]", "a transform in percentages"),
    ):
        if root.xpath(f"boolean({path})"):
            return (fault(name, f"prints without the effect of {effect}", "undrawn-art"),)
    return ()


def unpicked_symbols(document: Document, drawn: Any, name: str) -> tuple[Mistake, ...]:
    """A sheet of symbols, named without one of them, would print blank."""
    symbols = [] if len(drawn) else [key for key, node in document.ids.items() if tag_of(node) == "symbol"]
    remedy = f"Name one of them, as in {quoted(f'{name}#{min(symbols)}', 200)}." if symbols else ""
    return (fault(name, "has only symbols, and shows none", "undrawn-art", remedy),) if symbols else ()
