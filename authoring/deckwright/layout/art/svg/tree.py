"""What the stages share: an SVG's elements, lengths and references."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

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
