"""What an SVG is refused for before it is converted: reaching outside itself, its size, and effects."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import tinycss2

from deckwright.core import limits
from deckwright.core.wording import quoted

EMBEDDED = re.compile(r"data:image/(?:png|jpe?g);base64,", re.IGNORECASE)

_OUTSIDE = re.compile(r"@import|@font-face|url\((?!\s*['\"]?#)", re.IGNORECASE)
_REFERENCE = re.compile(r"url\(\s*['\"]?#([^'\")\s]{1,200})")
_SIMPLE_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)|([\w-]+)")
_EFFECTS = {
    "filter": "filter",
    "mask": "mask",
    "mix-blend-mode": "blend mode",
    "spreadMethod": "repeating gradient",
}
_EFFECTS |= dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "marker")
_NO_EFFECT = ("", "none", "normal", "pad", "inherit", "initial", "unset")
_LEFT_OUT = ("pattern", "foreignObject", "flowRoot", "script")
_GEOMETRY = ("href", "d", "points")  # in a style, these would escape the counts below
_PER_ELEMENT = 200  # characters of attributes that cost as much as an element
_DEEPER = 1.06  # the extra cost of each further level: styles are looked for in every ancestor
# A group's style is read again for each shape in it.
_INHERITED = ("stroke", "fill", "font", "color", "text", "opacity", "visibility", "paint", "clip", "--")
_LONGEST_INHERITED = 500

Problem = tuple[str, str]  # what the SVG does, and the finding's code
TOO_LARGE: Problem = (
    f"draws over {limits.SVG_ELEMENTS:,} elements, nests them over {limits.NESTING} deep, or uses itself",
    "limit",
)


def tag_of(node: Any) -> str:
    return str(node.tag).rpartition("}")[2]


def problems(root: Any) -> Iterator[Problem]:
    """The first is all that is wanted, so the cheap checks come first and protect the others."""
    if root.xpath("count(//node()[not(self::text())])") > limits.SVG_ELEMENTS:
        yield TOO_LARGE
    most = limits.SVG_PARTS
    if root.xpath(f"boolean(//*[count(@*) > {most} or count(*[local-name() = 'stop']) > {most}])"):
        yield f"has an element with over {most} attributes or gradient stops", "limit"
    dtd, nodes = root.getroottree().docinfo.internalDTD, list(root.iter())
    if (dtd is not None and dtd.entities()) or any(not isinstance(node.tag, str) for node in nodes):
        yield "declares entities", "bad-image"
    if tag_of(root) != "svg":
        yield "is not an SVG", "bad-image"
    by_id: dict[str, list[Any]] = {}
    for node in nodes:
        by_id.setdefault(node.get("id", ""), []).append(node)
    sizes = _Sizes(by_id)
    sheets = ["".join(node.itertext()) for node in nodes if tag_of(node) == "style"]
    inline = {node.get("style", "") for node in nodes}
    if sizes.of(root) > limits.SVG_ELEMENTS:
        yield TOO_LARGE
    if sum(map(len, [*sheets, *inline])) > limits.SVG_STYLES:
        yield f"has over {limits.SVG_STYLES:,} characters of styles", "limit"
    if any(map(_OUTSIDE.search, sheets)):
        yield "has a style that refers outside itself", "outside-folder"
    rules = [
        r
        for sheet in sheets
        for r in tinycss2.parse_stylesheet(sheet, True, True)
        if r.type == "qualified-rule"
    ]
    if sizes.of(root) + _matching_cost(rules, nodes, sizes) > limits.SVG_ELEMENTS:
        yield "has styles that take too long to apply", "limit"
    for style in [*(rule.content for rule in rules), *sorted(inline)]:
        for each in tinycss2.parse_declaration_list(style, True, True):
            if each.type == "declaration":
                if each.lower_name.rpartition("}")[2] in _GEOMETRY:
                    yield f"sets {quoted(each.lower_name)} in a style", "bad-image"
                yield from _in_property(each.lower_name, tinycss2.serialize(each.value))
    for node in nodes:
        yield from _in_element(node)


def _in_element(node: Any) -> Iterator[Problem]:
    if tag_of(node) in _LEFT_OUT:
        yield f"uses a {tag_of(node)}, which can't be printed", "bad-image"
    for link in _links(node):
        if not link.startswith("#") and not EMBEDDED.match(link):
            yield f"refers to {quoted(link)}, outside itself", "outside-folder"
    for name, value in node.attrib.items():
        yield from _in_property(name, value)


def _in_property(name: str, value: str) -> Iterator[Problem]:
    if _OUTSIDE.search(value):
        yield "has a style that refers outside itself", "outside-folder"
    if name.startswith(_INHERITED) and len(value) > _LONGEST_INHERITED:
        yield f"has a {quoted(name)} of over {_LONGEST_INHERITED} characters", "limit"
    if value.lower().count("var(") > (0 if name.startswith("--") else 1):
        yield "builds a style from several variables", "bad-image"
    if name in _EFFECTS and value.strip().lower() not in _NO_EFFECT:
        yield f"uses a {_EFFECTS[name]}, which can't be printed", "bad-image"


def _links(node: Any) -> list[str]:
    """Those that are drawn: a hyperlink is not."""
    found = (value.strip() for key, value in node.attrib.items() if key.rpartition("}")[2] == "href")
    return [] if tag_of(node) == "a" else list(found)


class _Sizes:
    """How many elements are drawn once each reference is followed; a long path counts as several."""

    def __init__(self, by_id: dict[str, list[Any]]) -> None:
        self._by_id = by_id
        self._known: dict[Any, float] = {}

    def of(self, node: Any, depth: int = 0) -> float:
        if node not in self._known:
            self._known[node] = math.inf  # what a loop finds
            if depth <= limits.NESTING:
                values = " ".join(value for value in node.attrib.values() if not EMBEDDED.match(value))
                text = "".join(node.itertext()).strip() if tag_of(node) == "text" else ""
                used = [link[1:] for link in _links(node) if link.startswith("#")]
                # The converter goes through definitions once for each `svg` element around them.
                parts = [child for child in node if tag_of(child) != "defs"]
                parts += node.iterdescendants("{*}defs") if tag_of(node) == "svg" else ()
                self._known[node] = (
                    1
                    + len(values) // _PER_ELEMENT
                    + len(text)  # each letter may be placed on its own
                    + sum(self.named(name, depth + 1) for name in used)
                    + self.referred_to(values, depth + 1)
                    + sum(self.of(child, depth + 1) for child in parts) * (_DEEPER if depth > 5 else 1)
                )
        return self._known[node]

    def named(self, name: str, depth: int) -> float:
        if name not in self._known:
            self._known[name] = math.inf
            self._known[name] = sum(self.of(node, depth) for node in self._by_id.get(name, ()) if name)
        return self._known[name]

    def referred_to(self, style: str, depth: int = 0) -> float:
        """A gradient or a clip path is copied for each use, which is cheaper than drawing it."""
        return sum(self.named(name, depth) for name in _REFERENCE.findall(style)) / 10


def _matching_cost(rules: list[Any], nodes: list[Any], sizes: _Sizes) -> float:
    """In elements. A lone name, class or id is looked up; any other selector is tried on every element."""
    having = Counter(tag_of(node) for node in nodes)
    having.update(f"#{node.get('id')}" for node in nodes)
    having.update(f".{name}" for node in nodes for name in node.get("class", "").split())
    depth = max(sum(1 for _ in node.iterancestors()) for node in nodes) + 1 if rules else 1
    cost = 0.0
    for rule in rules:
        style = tinycss2.serialize(rule.content)
        applying = 0.02 + len(style) / (10 * _PER_ELEMENT) + sizes.referred_to(style)
        for selector in tinycss2.serialize(rule.prelude).split(","):
            if simple := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                cost += 0.2 + having[simple[1] or simple[2]] * applying
            else:
                ancestors, siblings = len(selector.split()) - 1, len(re.findall("[~(]|-of-type", selector))
                searches = depth ** min(ancestors, 20) * len(nodes) ** min(siblings, 20)
                cost += len(nodes) * (searches * len(selector) / 2000 + applying)
    return cost
