"""A property's value, in the one form that both renderers know."""

import json
import math
import re
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from deckwright.core import limits
from deckwright.layout.art.svg.tree import LINKING, NUMBER, PAINTS, VARIABLES, fault
from deckwright.layout.colours import css_colour, written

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
