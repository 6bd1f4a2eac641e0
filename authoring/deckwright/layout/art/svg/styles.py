"""CSS worked out once and written as attributes, since each renderer knows only part of it."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import cssselect2
import tinycss2

from deckwright.core import limits
from deckwright.layout.art.svg.tree import (
    LINKING,
    MARKERS,
    NUMBER,
    PAINTS,
    VARIABLES,
    fault,
    inherited,
    named,
    tag_of,
)
from deckwright.layout.colours import css_colour, written

# --- A property's value, in the one form that both renderers know.

USES_VARIABLES = "@*[contains(., 'var(')]"  # as XPath

_COLOURS = (*PAINTS, "color", "lighting-color", "background", "background-color")
_KEYWORDS = {
    word.lower(): word for word in ("none", "inherit", "currentColor", "context-fill", "context-stroke")
}
_LIGHT = re.compile(r"light-dark\(((?:[^,()]|\([^()]*\))*+),.*", re.DOTALL)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_TRANSFORMS = {
    r"^none$": "scale(1)",
    r"translateX\(([^)]{0,40})\)": r"translate(\1,0)",
    r"translateY\(([^)]{0,40})\)": r"translate(0,\1)",
    r"translate3d\(([^,)]{0,40},[^,)]{0,40}),[^)]{0,40}\)": r"translate(\1)",
    r"scaleX\(([^)]{0,40})\)": r"scale(\1,1)",
    r"scaleY\(([^)]{0,40})\)": r"scale(1,\1)",
}
_DEGREES = {"px": 1, "deg": 1, "turn": 360, "grad": 0.9, "rad": 180 / math.pi}
_LONGEST = 2_000  # characters, of any value that is worked on here


def needs_tidying(key: str, value: str) -> bool:
    """Of an attribute."""
    odd = (key == "font-size" and "rem" in value) or (key in LINKING and "%" in value)
    return odd or key in _COLOURS or key in ("image-rendering", "font-weight")


@lru_cache(maxsize=4096)
def usable(key: str, value: str) -> str:
    """Blank if a browser would pass it over, which leaves the value before it standing."""
    if not value.replace("\n", "").replace("\t", "").isprintable():
        return ""
    if key == "d":
        return value.removeprefix("path(").strip("'\" )")
    if "var(" in value or len(value) > _LONGEST:
        return value
    if key in _COLOURS and not value.lower().startswith("url("):
        typed = _LIGHT.sub(r"\1", value.lower()).partition(" icc-color")[0].strip()
        return _KEYWORDS.get(typed) or (written(found) if (found := css_colour(typed)) else "")
    if key in LINKING and value.startswith("url(#") and (plain := unquote(value)).isprintable():
        return plain
    if key == "font-weight" and re.fullmatch("[0-9]{3}", value):
        return str(max(100, min(900, round(int(value), -2))))
    if key == "image-rendering" and value in ("pixelated", "crisp-edges"):
        return "optimizeSpeed"
    if key == "transform":
        for css, svg in _TRANSFORMS.items():
            value = re.sub(css, svg, value)
        return re.sub(
            rf"({NUMBER})(px|deg|turn|grad|rad)", lambda m: str(float(m[1]) * _DEGREES[m[2]]), value
        )
    return re.sub(rf"({NUMBER})rem\b", lambda m: f"{float(m[1]) * 16}px", value) if "rem" in value else value


def fill_variables(root: Any, name: str) -> None:
    filled = 0

    def fill(node: Any, variables: dict[str, str]) -> None:
        nonlocal filled
        if own := json.loads(node.attrib.pop(VARIABLES, "{}")):
            variables = variables | own if len(variables) < limits.SVG_PARTS else own
        for key, value in node.items():
            if "var(" in value and key not in ("href", "id"):
                del node.attrib[key]
                if value := usable(key, _filled(value, variables)):
                    node.set(key, value)
                if (filled := filled + _LONGEST // 10 + len(value)) > limits.SVG_EXPANDED_BYTES:
                    most = limits.SVG_EXPANDED_BYTES // 2**20
                    raise fault(name, f"is over {most} MB with its variables filled in", "limit")
        for child in node:
            fill(child, variables)

    if root.xpath(f"boolean(//*[@{VARIABLES} or {USES_VARIABLES}])"):
        fill(root, {})


def _filled(value: str, variables: dict[str, str]) -> str:
    """Blank if the variables loop or multiply."""
    for _ in range(8):
        if len(value) > _LONGEST:
            break
        value, count = _VARIABLE.subn(lambda m: variables.get(m[1], m[2] or "")[:_LONGEST], value)
        if not count:
            return "" if "var(" in value else value.strip()
    return ""


# --- CSS worked out once and written as attributes, since each renderer knows only part of it.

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
