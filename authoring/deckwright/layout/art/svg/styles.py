"""CSS worked out once and written as attributes, since each renderer knows only part of it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from deckwright.core import limits
from deckwright.layout.art.svg.tree import MARKERS, NUMBER, VARIABLES, fault, inherited, named, tag_of
from deckwright.layout.art.svg.values import needs_tidying, usable

Declaration = tuple[str, str, bool]  # a property, its value, and whether it is important

_PROPERTIES = re.compile(
    r"(fill|stroke|stop|flood|font|text|clip|marker|mask|color|transform|image|shape)(-[a-z-]+)?|opacity|filter"
    r"|display|visibility|overflow|paint-order|vector-effect|mix-blend-mode|isolation|lighting-color|direction"
    r"|(letter|word)-spacing|(dominant|alignment)-baseline|baseline-shift|writing-mode|background(-color)?"
)
_GEOMETRY = {
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "image": ("x", "y", "width", "height"),
    "path": ("d",),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
_STYLE_ONLY = ("mix-blend-mode", "isolation")  # no attribute has their effect
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"|'[^']*+'|\([^()]*+\)|["'(])++""")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_FONT = re.compile(rf"((?:[\w-]+\s+){{0,4}}?)({NUMBER}(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
# Such a sheet can't restyle anything, and a font that is then lacking gets its own warning.
_ONLY_FONTS = re.compile(r"""\s*(url\(\s*)?['"]?(https?:)?//fonts\.googleapis\.com/css""")
_ON_SCREEN = re.compile(r"(^|,) ?(all|screen|\(prefers-color-scheme: ?light\)) ?(,|$)")
_SIMPLE_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)|([\w-]+)")


def flatten(root: Any, name: str) -> list[dict[str, str]]:
    """Leaves no style sheet or class. Returns the descriptors of each @font-face."""
    rules, faces = _rules(root, name)
    matcher, matched = cssselect2.Matcher(), dict[Any, list[Declaration]]()
    if _matching_steps(rules, root) > limits.SVG_STYLE_STEPS:
        raise fault(name, f"has styles that take over {limits.SVG_STYLE_STEPS:,} steps to apply", "limit")
    for selectors, declarations in rules:
        try:
            for selector in cssselect2.compile_selector_list(selectors):
                matcher.add_selector(selector, declarations)
        except (cssselect2.SelectorError, RecursionError, SyntaxError, MemoryError):
            continue  # as a browser does
    for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree() if rules else ():
        found = matcher.match(element)
        matched[element.etree_element] = [each for *_, pseudo, own in found if not pseudo for each in own]
    _apply(root, matched)
    return faces


def _rules(root: Any, name: str) -> tuple[list[tuple[str, list[Declaration]]], list[dict[str, str]]]:
    sheets = "\n".join(
        node.text or "" for node in root.iter(named("style")) if _ON_SCREEN.search(node.get("media") or "all")
    )
    data: list[str] = []  # embedded fonts, which are long and would only slow the parser

    def set_aside(match: re.Match[str]) -> str:
        data.append(match[1])
        return f"url(data:{len(data) - 1})"

    sheets = re.sub(r"""url\(\s*['"]?(data:[^'")]*)['"]?\s*\)""", set_aside, sheets)
    if len(sheets) > limits.SVG_STYLES:
        raise fault(name, f"has over {limits.SVG_STYLES:,} characters of style sheets", "limit")
    rules, faces, waiting = [], [], tinycss2.parse_stylesheet(sheets, True, True)[::-1]
    while waiting:
        rule = waiting.pop()
        keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
        if keyword == "import" and not _ONLY_FONTS.match(tinycss2.serialize(rule.prelude)):
            raise fault(
                name, "imports a style sheet from outside itself", "outside-folder", "Remove the @import."
            )
        if rule.type == "error" or rule.content is None:
            continue
        head, body = tinycss2.serialize(rule.prelude).strip(), tinycss2.serialize(rule.content)
        if not keyword:
            rules.append((head, list(_declarations(body))))
        elif keyword == "font-face":
            face = {key: value for key, value, _ in _declarations(body)}
            numbers = re.findall(r"url\(data:(\d{1,6})\)", face.get("src", ""))
            faces.append(face | {"data": next((data[int(n)] for n in numbers if int(n) < len(data)), "")})
        elif keyword == "media" and _ON_SCREEN.search(head) and len(waiting) < 10**4:
            inner = tinycss2.parse_rule_list(rule.content, True, True)
            waiting += [each for each in reversed(inner) if each.type != "at-rule"]
    return rules, faces


def _matching_steps(rules: list[tuple[str, list[Declaration]]], root: Any) -> float:
    """A lone name, class or id is looked up; any other selector is tried on every element."""
    nodes = list(root.iter()) if rules else []
    having = Counter(tag_of(node) for node in nodes)
    having.update(f"#{node.get('id')}" for node in nodes)
    having.update(f".{name}" for node in nodes for name in node.get("class", "").split())
    depth = max((sum(1 for _ in node.iterancestors()) for node in nodes), default=0) + 1
    steps = 0.0
    for selectors, declarations in rules:
        applying = 1 + sum(1 + len(value) // 100 for _, value, _ in declarations)
        for selector in selectors.split(","):
            # The last part of `g .a` is looked up too, and only those elements' ancestors are searched.
            last = (
                _SIMPLE_SELECTOR.fullmatch("".join(selector.split()[-1:])) if "(" not in selectors else None
            )
            ancestors = max(0, len(selector.split()) - 1)
            siblings = len(re.findall("[~(]|-of-type", selector))
            searches = depth ** min(ancestors, 20) * len(nodes) ** min(siblings, 20)
            tried = having[last[1] or last[2]] if last else len(nodes)
            steps += 50 + tried * (searches * len(selector) / 10 + applying)
    return steps


def _declarations(text: str) -> Iterator[Declaration]:
    for each in _DECLARATION.findall(_COMMENT.sub("", text) if "/*" in text else text):
        yield from _declared(each)


@lru_cache(maxsize=4096)
def _declared(text: str) -> tuple[Declaration, ...]:
    key, _, value = (part.strip() for part in text.partition(":"))
    value, bang, _ = value.partition("!")
    key, value, important = key if key.startswith("--") else key.lower(), value.strip(), bool(bang)
    if key == "marker":
        return tuple((each, value, important) for each in MARKERS)
    if key == "font" and (font := _FONT.fullmatch(value[:500])):
        words = font[1].lower().split()
        weight = next((word for word in words if word.isdigit() or word.startswith("bold")), "normal")
        style = next((word for word in words if word in ("italic", "oblique")), "normal")
        parts = {"weight": weight, "style": style, "size": font[2], "family": font[3]}
        return tuple((f"font-{part}", each, important) for part, each in parts.items())
    return ((key, value, important),) if value else ()


def _apply(node: Any, matched: dict[Any, list[Declaration]]) -> None:
    typed = [(key, value.strip(), False) for key, value in node.items() if needs_tidying(key, value)]
    styled = [*matched.get(node, ()), *_declarations(node.attrib.pop("style", ""))]
    for key in (*(key for key, _, _ in typed), "class", VARIABLES):
        node.attrib.pop(key, None)
    styled.sort(key=lambda declaration: declaration[2])
    if variables := {key: value for key, value, _ in styled if key.startswith("--")}:
        node.set(VARIABLES, json.dumps(variables))  # filled in later, since `use` may give them other values
    geometry = _GEOMETRY.get(tag_of(node), ())
    for key, value, _ in typed + [each for each in styled if each[0] in geometry or _is_property(each[0])]:
        if value := usable(key, value):
            node.set(key, value)
    if effects := [f"{key}:{node.get(key)}" for key, _, _ in styled if key in _STYLE_ONLY and node.get(key)]:
        node.set("style", ";".join(dict.fromkeys(effects)))
    if tag_of(node) == "text" and (baseline := inherited(node, "dominant-baseline")):
        node.set("dominant-baseline", baseline)  # which resvg doesn't inherit
    for child in node:
        _apply(child, matched)


@lru_cache(maxsize=1024)
def _is_property(key: str) -> bool:
    return bool(_PROPERTIES.fullmatch(key))
