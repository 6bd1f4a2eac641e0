"""An SVG's CSS, worked out once and written as attributes, since each renderer knows only part of it."""

import json
import math
import re
from collections import Counter
from functools import lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import unquote

import cssselect2
import tinycss2

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.tree import NUMBER, VARIABLES, get_tag, make_limit_mistake, make_mistake
from deckwright.layout.colours import format_colour, parse_css_colour

USES_VARIABLES = "@*[contains(., 'var(')]"  # as XPath

_PROPERTIES = re.compile(
    r"(fill|stroke|stop|flood|font|text|clip|marker|mask|color|transform|image|shape)(-[a-z-]+)?|opacity|filter"
    r"|display|visibility|overflow|paint-order|vector-effect|mix-blend-mode|isolation|lighting-color|direction"
    r"|(letter|word)-spacing|(dominant|alignment)-baseline|baseline-shift|writing-mode|background(-color)?"
)
_GEOMETRY_PROPERTIES = {
    "rect": (*tree.BOX_KEYS, "rx", "ry"),
    "image": tree.BOX_KEYS,
    "path": ("d",),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
_COLOUR_PROPERTIES = (*tree.PAINTS, "color", "lighting-color", "background", "background-color")
_STYLE_ONLY = ("mix-blend-mode", "isolation")  # no attribute has their effect
_COLOUR_KEYWORDS = {
    w.lower(): w for w in ("none", "inherit", "currentColor", "context-fill", "context-stroke")
}
_TRANSFORMS = {  # from CSS to SVG
    r"^none$": "scale(1)",
    r"translateX\(([^)]{0,40})\)": r"translate(\1,0)",
    r"translateY\(([^)]{0,40})\)": r"translate(0,\1)",
    r"translate3d\(([^,)]{0,40},[^,)]{0,40}),[^)]{0,40}\)": r"translate(\1)",
    r"scaleX\(([^)]{0,40})\)": r"scale(\1,1)",
    r"scaleY\(([^)]{0,40})\)": r"scale(1,\1)",
}
_TRANSFORM_UNITS = {"px": 1, "deg": 1, "turn": 360, "grad": 0.9, "rad": 180 / math.pi}
_MAX_VALUE = 2_000  # characters, of any value that is worked on here
_LIGHT_DARK = re.compile(r"light-dark\(((?:[^,()]|\([^()]*\))*+),.*", re.DOTALL)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"|'[^']*+'|\([^()]*+\)|["'(])++""")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_FONT = re.compile(rf"((?:[\w-]+\s+){{0,4}}?)({NUMBER}(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
# Such a sheet can't restyle anything, and a font that is then lacking gets its own warning.
_GOOGLE_FONTS = re.compile(r"""\s*(url\(\s*)?['"]?(https?:)?//fonts\.googleapis\.com/css""")
_SCREEN_MEDIA = re.compile(r"(^|,) ?(all|screen|\(prefers-color-scheme: ?light\)) ?(,|$)")
_SIMPLE_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)|([\w-]+)")


class _Declaration(NamedTuple):
    key: str
    value: str
    important: bool = False


_StyleRule = tuple[str, list[_Declaration]]  # with its selectors
FontFace = dict[str, str]  # the descriptors of an @font-face; "data" is its data: address, or blank


def inline_styles(root: Any, name: str) -> list[FontFace]:
    """Turn all style sheets and `style` attributes into plain attributes, and return each @font-face."""
    rules, font_faces = _read_style_sheets(root, name)
    matched: dict[Any, list[_Declaration]] = {}
    if rules:
        if _estimate_steps(rules, root) > limits.SVG_STYLE_STEPS:
            cause = f"has styles that take over {limits.SVG_STYLE_STEPS:,} steps to apply"
            raise make_limit_mistake(name, cause)
        matcher = cssselect2.Matcher()
        for selectors, declarations in rules:
            try:
                for selector in cssselect2.compile_selector_list(selectors):
                    matcher.add_selector(selector, declarations)
            except (cssselect2.SelectorError, RecursionError, SyntaxError, MemoryError):
                continue  # as a browser does
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            found = matcher.match(element)
            matched[element.etree_element] = [each for *_, pseudo, own in found if not pseudo for each in own]
    for node in root.iter():
        _apply_declarations(node, matched.get(node, []))
    return font_faces


def _read_style_sheets(root: Any, name: str) -> tuple[list[_StyleRule], list[FontFace]]:
    styles = root.iter(tree.qualify("style"))
    sheets = "\n".join(node.text or "" for node in styles if _SCREEN_MEDIA.search(node.get("media") or "all"))
    data: list[str] = []  # embedded fonts, which are long and would only slow the parser

    def set_aside(match: re.Match[str]) -> str:
        data.append(match[1])
        return f"url(data:{len(data) - 1})"

    sheets = re.sub(r"""url\(\s*['"]?(data:[^'")]*)['"]?\s*\)""", set_aside, sheets)
    if len(sheets) > limits.SVG_STYLES:
        raise make_limit_mistake(name, f"has over {limits.SVG_STYLES:,} characters of style sheets")
    rules, font_faces = [], []
    stack = tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True)[::-1]
    while stack:
        rule = stack.pop()
        keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
        if keyword == "import" and not _GOOGLE_FONTS.match(tinycss2.serialize(rule.prelude)):
            cause = "imports a style sheet from outside itself"
            raise make_mistake(name, cause, "outside-folder", "Remove the @import.")
        if rule.type == "error" or rule.content is None:
            continue
        head, body = tinycss2.serialize(rule.prelude).strip(), tinycss2.serialize(rule.content)
        if not keyword:
            rules.append((head, _parse_declarations(body)))
        elif keyword == "font-face":
            face = {key: value for key, value, _ in _parse_declarations(body)}
            numbers = map(int, re.findall(r"url\(data:(\d{1,6})\)", face.get("src", "")))
            font_faces.append(face | {"data": next((data[n] for n in numbers if n < len(data)), "")})
        elif keyword == "media" and _SCREEN_MEDIA.search(head) and len(stack) < 10**4:
            inner = tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)
            stack += [each for each in reversed(inner) if each.type != "at-rule"]
    return rules, font_faces


def _estimate_steps(rules: list[_StyleRule], root: Any) -> float:
    """Estimate the work of matching. A name, class or id is looked up; others are tried on every element."""
    nodes = list(root.iter())
    counts = Counter(get_tag(node) for node in nodes)
    counts.update(f"#{node.get('id')}" for node in nodes)
    counts.update(f".{name}" for node in nodes for name in node.get("class", "").split())
    depth = max(sum(1 for _ in node.iterancestors()) for node in nodes) + 1
    steps = 0.0
    for selectors, declarations in rules:
        applying = 1 + sum(1 + len(each.value) // 100 for each in declarations)
        for selector in selectors.split(","):
            # The last part of `g .a` is looked up too, and only those elements' ancestors are searched.
            *ancestors, last = selector.split() or [""]
            simple = None if "(" in selectors else _SIMPLE_SELECTOR.fullmatch(last)
            siblings = len(re.findall("[~(]|-of-type", selector))
            searches = depth ** min(len(ancestors), 20) * len(nodes) ** min(siblings, 20)
            tried = counts[simple[1] or simple[2]] if simple else len(nodes)
            steps += 50 + tried * (searches * len(selector) / 10 + applying)
    return steps


def _parse_declarations(text: str) -> list[_Declaration]:
    typed = _DECLARATION.findall(_COMMENT.sub("", text) if "/*" in text else text)
    return [declaration for each in typed for declaration in _parse_declaration(each)]


@lru_cache(maxsize=4096)
def _parse_declaration(text: str) -> tuple[_Declaration, ...]:
    """Parse one declaration. The shorthands `marker` and `font` give several."""
    key, _, value = (part.strip() for part in text.partition(":"))
    value, bang, _ = value.partition("!")
    value, important = value.strip(), bool(bang)
    key = key if key.startswith("--") else key.lower()
    if key == "marker":
        return tuple(_Declaration(each, value, important) for each in tree.MARKERS)
    if key == "font" and (font := _FONT.fullmatch(value[:500])):
        words = font[1].lower().split()
        weight = next((word for word in words if word.isdigit() or word.startswith("bold")), "normal")
        style = next((word for word in words if word in ("italic", "oblique")), "normal")
        parts = {"weight": weight, "style": style, "size": font[2], "family": font[3]}
        return tuple(_Declaration(f"font-{part}", each, important) for part, each in parts.items())
    return (_Declaration(key, value, important),) if value else ()


def _apply_declarations(node: Any, matched: list[_Declaration]) -> None:
    """Set an element's attributes by the cascade: its own, then the rules that `matched`, then its style."""
    own = [(key, value.strip()) for key, value in node.items() if _needs_normalising(key, value)]
    styled = matched + _parse_declarations(node.attrib.pop("style", ""))
    styled.sort(key=lambda declaration: declaration.important)
    for key in (*dict(own), "class", VARIABLES):
        node.attrib.pop(key, None)
    if variables := {key: value for key, value, _ in styled if key.startswith("--")}:
        node.set(VARIABLES, json.dumps(variables))  # filled in later, since `use` may give them other values
    geometry = _GEOMETRY_PROPERTIES.get(get_tag(node), ())
    applied = [(key, value) for key, value, _ in styled if key in geometry or _is_property(key)]
    for key, value in own + applied:
        if value := _normalise(key, value):
            node.set(key, value)
    if effects := [f"{key}:{node.get(key)}" for key, _, _ in styled if key in _STYLE_ONLY and node.get(key)]:
        node.set("style", ";".join(dict.fromkeys(effects)))
    if get_tag(node) == "text" and (baseline := tree.get_inherited(node, "dominant-baseline")):
        node.set("dominant-baseline", baseline)  # which resvg doesn't inherit


@lru_cache(maxsize=1024)
def _is_property(key: str) -> bool:
    return bool(_PROPERTIES.fullmatch(key))


def _needs_normalising(key: str, value: str) -> bool:
    odd = (key == "font-size" and "rem" in value) or (key in tree.URL_PROPERTIES and "%" in value)
    return odd or key in _COLOUR_PROPERTIES or key in ("image-rendering", "font-weight")


@lru_cache(maxsize=4096)
def _normalise(key: str, value: str) -> str:
    """Return a value in the form that both renderers know, or blank if a browser would ignore it."""
    if not value.replace("\n", "").replace("\t", "").isprintable():
        return ""
    if key == "d":
        return value.removeprefix("path(").strip("'\" )")
    if "var(" in value or len(value) > _MAX_VALUE:
        return value
    if key in _COLOUR_PROPERTIES and not value.lower().startswith("url("):
        typed = _LIGHT_DARK.sub(r"\1", value.lower()).partition(" icc-color")[0].strip()
        if typed in _COLOUR_KEYWORDS:
            return _COLOUR_KEYWORDS[typed]
        return format_colour(found) if (found := parse_css_colour(typed)) else ""
    if key in tree.URL_PROPERTIES and value.startswith("url(#") and (plain := unquote(value)).isprintable():
        return plain
    if key == "font-weight" and re.fullmatch("[0-9]{3}", value):
        return str(max(100, min(900, round(int(value), -2))))
    if key == "image-rendering" and value in ("pixelated", "crisp-edges"):
        return "optimizeSpeed"
    if key == "transform":
        for css, svg in _TRANSFORMS.items():
            value = re.sub(css, svg, value)
        with_unit = rf"({NUMBER})({'|'.join(_TRANSFORM_UNITS)})"
        return re.sub(with_unit, lambda m: str(float(m[1]) * _TRANSFORM_UNITS[m[2]]), value)
    return re.sub(rf"({NUMBER})rem\b", lambda m: f"{float(m[1]) * 16}px", value) if "rem" in value else value


def resolve_variables(root: Any, name: str) -> None:
    """Replace each var() in the attributes with the value that the element inherits for it."""
    cause = f"is over {limits.SVG_EXPANDED_BYTES // 2**20} MB with its variables filled in"
    budget = Budget(limits.SVG_EXPANDED_BYTES, refusal=partial(make_limit_mistake, name, cause))

    def resolve(node: Any, variables: dict[str, str]) -> None:
        if own := json.loads(node.attrib.pop(VARIABLES, "{}")):
            variables = variables | own if len(variables) < limits.SVG_PARTS else own
        for key, value in node.items():
            if "var(" in value and key not in ("href", "id"):
                del node.attrib[key]
                if value := _normalise(key, _substitute(value, variables)):
                    node.set(key, value)
                budget.spend(_MAX_VALUE // 10 + len(value))
        for child in node:
            resolve(child, variables)

    if root.xpath(f"boolean(//*[@{VARIABLES} or {USES_VARIABLES}])"):
        resolve(root, {})


def _substitute(value: str, variables: dict[str, str]) -> str:
    """Return a value with its variables filled in, or blank if they loop or multiply."""
    for _ in range(8):
        if len(value) > _MAX_VALUE:
            break
        value, count = _VARIABLE.subn(lambda m: variables.get(m[1], m[2] or "")[:_MAX_VALUE], value)
        if not count:
            return "" if "var(" in value else value.strip()
    return ""
