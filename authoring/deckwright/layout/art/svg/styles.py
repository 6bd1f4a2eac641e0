"""An SVG's CSS, worked out once and written as attributes, since each renderer knows only part of it.

`inline_styles` runs the cascade over the whole file. What it can't settle is left on the element, and
`settle_styles` takes that up once it is known which elements are drawn, and what they inherit through `use`.
"""

import json
import math
import re
from collections import Counter
from functools import lru_cache, partial
from typing import Any

import cssselect2

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.layout.art.svg import properties, sheets, tree
from deckwright.layout.art.svg.omissions import StyleFault
from deckwright.layout.art.svg.properties import MAX_VALUE, PRINTABLE, translate
from deckwright.layout.art.svg.sheets import Declaration, FontFace, Rule
from deckwright.layout.art.svg.tree import NUMBER, UNSETTLED, get_tag, make_limit_mistake

_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning")  # resvg takes them from no attribute
# The renderers know none of these, so we apply them. Till then each is an attribute such as `css-rotate`.
_APPLIED_LATER = (*properties.MOVES, "transform-box", "text-transform", "white-space")
_ALWAYS_TRANSLATED = (*properties.COLOURS, "image-rendering", "font-weight", "clip-path", "filter", "mask")
_NEWER_SYNTAX = re.compile(rf"\(|{properties.NEWER_UNIT}|^(?:[A-Z]|initial$|unset$|revert$)")
_INHERITED = ("inherit", "unset")
_REM = re.compile(rf"(?<![\w.#-])((?>{NUMBER}))rem\b")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+))?\)")
_LIGHT_DARK = re.compile(r"light-dark\(((?:[^(),]|\([^()]*+\))*+),((?:[^()]|\([^()]*+\))*+)\)")
_IMPORTANT = re.compile(r"!\s*important\s*$", re.IGNORECASE)
_DECLARATION = re.compile(r"""(?:[^;"'(]++|"[^"]*+"|'[^']*+'|\([^()]*+\)|["'(])++""")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)|([\w-]+)")


def inline_styles(root: Any, name: str) -> list[FontFace]:
    """Turn all style sheets and `style` attributes into plain attributes, and return each @font-face."""
    rules, font_faces = sheets.read_style_sheets(root, name)
    matched: dict[Any, list[Declaration]] = {}
    if rules:
        if _estimate_steps(rules, root) > limits.SVG_STYLE_STEPS:
            cause = f"has styles that take over {limits.SVG_STYLE_STEPS:,} steps to apply"
            raise make_limit_mistake(name, cause)
        matcher = cssselect2.Matcher()
        for rule in rules:
            for selector, declarations in sheets.compile_rule(rule):
                matcher.add_selector(selector, declarations)
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            found = (each for *_, own in matcher.match(element) for each in own)
            matched[element.etree_element] = sorted(found, key=_rank_by_layer)
    for node in root.iter():
        _apply_declarations(node, matched.get(node, []), node is root)
    return font_faces


def _rank_by_layer(declaration: Declaration) -> list[float]:
    """Put later layers last, then what is in none. `!important` reverses that."""
    return [-number if declaration.important else number for number in (*declaration.layer, math.inf)]


def _estimate_steps(rules: list[Rule], root: Any) -> float:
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


@lru_cache(maxsize=1024)
def _parse_style_attribute(text: str) -> list[Declaration]:
    """Parse a `style` attribute. Every shape may have one, and tinycss2 would be slow."""
    declarations = []
    for typed in _DECLARATION.findall(_COMMENT.sub("", text) if "/*" in text else text):
        key, _, value = typed.partition(":")
        value, bang = _IMPORTANT.subn("", value)
        pairs = properties.expand_shorthand(key.strip(), value.strip())
        declarations += [Declaration(*pair, bool(bang)) for pair in pairs]
    return declarations


def _apply_declarations(node: Any, matched: list[Declaration], is_root: bool) -> None:
    """Set an element's attributes by the cascade: its own, then the rules that `matched`, then its style."""
    own = [Declaration(key, value.strip()) for key, value in node.items() if _needs_translating(key, value)]
    styled = matched + _parse_style_attribute(node.attrib.pop("style", ""))
    styled.sort(key=lambda declaration: declaration.important)
    for key in ("class", UNSETTLED, *(each.key for each in own)):
        node.attrib.pop(key, None)
    tag, unsettled = get_tag(node), dict[str, Declaration]()
    for each in own + styled:
        key, value = each.key, translate(each.key, each.value)
        if each not in own and key[:2] != "--" and properties.is_harmless(key, each.value, tag, is_root):
            unsettled.pop(key, None)
        elif value is None or (value and each.condition):
            unsettled[key] = each._replace(line=each.line or int(node.get(tree.LINE)))
        elif value:
            unsettled.pop(key, None)
            _set_property(node, key, value)
    if "display" in unsettled:
        node.attrib.pop("display", None)  # or it would be left out unjudged
    if unsettled:
        node.set(UNSETTLED, json.dumps(list(unsettled.values())))
    if tag == "text" and (baseline := tree.get_inherited(node, "dominant-baseline")):
        node.set("dominant-baseline", baseline)  # which resvg doesn't inherit


def _needs_translating(key: str, value: str) -> bool:
    """Say whether an attribute may hold CSS that the renderers don't know."""
    if key in ("d", "transform", *_APPLIED_LATER, *_STYLE_ONLY):  # as attributes, these aren't CSS
        return key == "transform" and "var(" in value
    return key in _ALWAYS_TRANSLATED or (key in PRINTABLE and bool(_NEWER_SYNTAX.search(value)))


def _set_property(node: Any, key: str, value: str) -> None:
    attribute = f"css-{key}" if key in _APPLIED_LATER else key
    if key == "transform" and (paint := re.search("gradient|pattern", get_tag(node).lower())):
        attribute = f"{paint[0]}Transform"
    node.attrib.pop(attribute, None)
    if value != properties.UNSET:
        node.set(attribute, value)
    if key in _STYLE_ONLY:
        node.set("style", ";".join(f"{each}:{node.get(each)}" for each in _STYLE_ONLY if node.get(each)))


def settle_styles(root: Any, name: str) -> list[StyleFault]:
    """Fill in each var(), light-dark() and rem, and return the declarations that still can't be printed."""
    cause = f"is over {limits.SVG_EXPANDED_BYTES // 2**20} MB with its variables filled in"
    budget = Budget(limits.SVG_EXPANDED_BYTES, refusal=partial(make_limit_mistake, name, cause))
    faults = []
    rem = tree.parse_length(root.get("font-size", "").replace("%", "e-2em")) or 16

    def settle(node: Any, variables: dict[str, str | None]) -> None:
        declarations = [Declaration(*each) for each in json.loads(node.attrib.pop(UNSETTLED, "[]"))]
        budget.spend(len(declarations) * MAX_VALUE // 10)
        own = {key: value for key, value, *_ in declarations if key[:2] == "--" and value not in _INHERITED}
        if own:
            variables = (variables if len(variables) < limits.SVG_PARTS else {}) | own
            # One that is made of others takes their values here, whatever those become further in.
            variables |= {key: _substitute(value, variables) for key, value in own.items()}
        for key, typed, _, line, condition, _ in declarations:
            if key.startswith("--") and not condition:
                continue
            value = _REM.sub(lambda match: f"{float(match[1]) * rem}px", _substitute(typed, variables) or "")
            if "light-dark(" in value:
                is_dark = tree.get_inherited(node, "color-scheme").replace("only", "").strip() == "dark"
                value = _LIGHT_DARK.sub(r"\2" if is_dark else r"\1", value[:MAX_VALUE])
            budget.spend(len(value))
            if not condition and (translated := translate(key, value)) is not None:
                _set_property(node, key, translated or properties.UNSET)
            elif condition or not properties.is_harmless(key, value, get_tag(node), node is root):
                faults.append(StyleFault(node, key, condition or f"{key}: {value}", line))
        for child in node:
            settle(child, variables)

    if root.xpath(f"boolean(//@{UNSETTLED})"):
        settle(root, {})
    return faults


def _substitute(value: str, variables: dict[str, str | None]) -> str | None:
    """Return a value with its variables filled in, or None if one is unset, or they loop or multiply."""

    def fill_in(match: re.Match[str]) -> str:
        return next(each for each in (variables.get(match[1]), match[2], match[0]) if each is not None)

    for _ in range(8):
        if len(value) <= MAX_VALUE:
            value = _VARIABLE.sub(lambda match: fill_in(match)[:MAX_VALUE], value)
    return None if "var(" in value or value == "initial" else value.strip()
