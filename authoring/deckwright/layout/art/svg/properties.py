"""Which CSS can be printed, which a browser would ignore, and how to write it for the renderers."""

import math
import re
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import tinycss2

from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.tree import NUMBER
from deckwright.layout.colours import format_colour, parse_css_colour

MAX_VALUE = 2_000  # characters, of any value that is worked on
UNSET = "unset"  # as if the element had no such attribute
COLOURS = (*tree.PAINTS, "color", "lighting-color", "background-color")
GEOMETRY = {
    "rect": (*tree.BOX_KEYS, "rx", "ry"),
    "image": tree.BOX_KEYS,
    "use": ("x", "y"),
    "path": ("d",),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
MOVES = ("translate", "rotate", "scale")  # in the order in which they apply, before `transform`
NEWER_UNIT = r"[0-9](?:[qQ]|re[mx]|r?(?:ch|lh|cap|ic)|(?:[sdl]?v|cq)[a-z]+)\b"

_PLACING = ("transform", *MOVES, *tree.BOX_KEYS)  # of which the renderers can't inherit any
_MAX_BRACKETS = 50  # in one value, which is read by recursion
_SHARE = rf"(?>{NUMBER})%?"
_LENGTH = rf"(?>{NUMBER})(?:px|pt|pc|mm|cm|in|em|ex|%)?"
_URL = r"url\([^()]*\)"
_HEX = "#(?:[0-9a-f]{2}){3,4}"
_PAINT = rf"none|currentColor|context-fill|context-stroke|(?:{_URL} ?)?(?:{_HEX}|none|currentcolor)?"
_FILTER = (
    rf"{_URL}|(?:blur|brightness|contrast|grayscale|invert|opacity|saturate|sepia)\((?:{_LENGTH})?\)"
    rf"|hue-rotate\((?:(?>{NUMBER})[a-z]*)?\)|drop-shadow\((?:(?:{_LENGTH}|{_HEX}|currentcolor) ?)++\)"
)
_BASELINES = "auto|alphabetic|middle|central|hanging|mathematical|ideographic|text-(?:before|after)-edge"
_LINE_STYLES = "solid|dashed|dotted|double|groove|ridge|inset|outset"
_FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "large": 18, "x-large": 24, "xx-large": 32}
_SIZES = "|".join([*_FONT_SIZES, "smaller", "larger"])
# The values that can be printed, as patterns. The first choice of each is its initial value.
PRINTABLE = {
    **dict.fromkeys(("fill", "color", "stop-color", "flood-color"), f"#000000|{_PAINT}"),
    **dict.fromkeys(("stroke", "background-color"), _PAINT),
    **{f"{part}opacity": f"1|{_SHARE}" for part in ("", "fill-", "stroke-", "stop-", "flood-")},
    **dict.fromkeys(("fill-rule", "clip-rule"), "nonzero|evenodd"),
    **dict.fromkeys(("clip-path", "mask", *tree.MARKERS), f"none|{_URL}"),
    **dict.fromkeys(("x", "y", "cx", "cy", "stroke-dashoffset"), f"0|{_LENGTH}"),
    **dict.fromkeys(("width", "height", "r", "rx", "ry"), f"0|(?!-){_LENGTH}"),
    **dict.fromkeys(("letter-spacing", "word-spacing"), f"normal|{_LENGTH}"),
    **dict.fromkeys(("transform", *MOVES), r"scale(1)|.+"),  # `_convert_transform` has judged them
    "lighting-color": f"#ffffff|{_PAINT}",
    "stroke-width": f"1|(?!-){_LENGTH}",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-miterlimit": f"4|{_SHARE}",
    "stroke-dasharray": f"none|(?:{_LENGTH}[ ,]*)++",
    "paint-order": "normal|(?:(?:fill|stroke|markers) ?)+",
    "vector-effect": "none|non-scaling-stroke",
    "d": "M0 0|[Mm].*",
    "display": "inline|(?!contents)[a-z -]+",
    "visibility": "visible|hidden|collapse",
    "overflow": "visible|hidden|auto|scroll",
    "filter": f"none|(?:(?:{_FILTER}) ?)++",
    "mask-type": "luminance|alpha",
    "mix-blend-mode": "normal|multiply|screen|overlay|darken|lighten|color(?:-dodge|-burn)?"
    "|hard-light|soft-light|difference|exclusion|hue|saturation|luminosity",
    "isolation": "auto|isolate",
    "color-scheme": "normal|[a-z ]+",
    "color-interpolation-filters": "linearRGB|sRGB|auto",
    "shape-rendering": "auto|optimizeSpeed|crispEdges|geometricPrecision",
    "text-rendering": "auto|optimizeSpeed|optimizeLegibility|geometricPrecision",
    "image-rendering": "auto|optimizeSpeed|optimizeQuality|smooth|high-quality",
    "transform-origin": f"0 0|(?:(?:{_LENGTH}|left|center|right|top|bottom) ?){{1,3}}",
    "transform-box": "view-box|fill-box|content-box|stroke-box|border-box",
    "font-family": "serif|.+",
    "font-size": f"medium|{_SIZES}|{_LENGTH}",
    "font-weight": "normal|bold|bolder|lighter|[1-9]00",
    "font-style": "normal|italic|oblique",
    "font-stretch": f"normal|[a-z-]+|{_SHARE}",
    "font-variant": "normal|small-caps",
    "font-kerning": "auto|normal|none",
    "text-anchor": "start|middle|end",
    "text-decoration": "none|(?:(?:underline|overline|line-through) ?)+",
    "text-transform": "none|uppercase|lowercase|capitalize",
    "white-space": "normal|[a-z-]+",
    "direction": "ltr|rtl",
    "writing-mode": "horizontal-tb|lr|lr-tb|rl|rl-tb|tb|tb-rl|vertical-rl|vertical-lr",
    "dominant-baseline": f"{_BASELINES}|no-change|use-script|reset-size",
    "alignment-baseline": f"{_BASELINES}|baseline|before-edge|after-edge",
    "baseline-shift": f"baseline|sub|super|{_LENGTH}",
}
_ALIASES = {
    "background": "background-color",
    "mask-image": "mask",
    "font-variant-caps": "font-variant",
    "text-decoration-line": "text-decoration",
}
_SYNONYMS = {
    "image-rendering": {"pixelated": "optimizeSpeed", "crisp-edges": "optimizeSpeed"},
    "overflow": {"clip": "hidden"},
    "font-variant": {"none": "normal"},
    "font-size": {size: str(pixels) for size, pixels in _FONT_SIZES.items()},
    "d": {"none": "M0 0"},
    **{key: {"auto": UNSET} for key in ("width", "height", "rx", "ry")},
}
# The other properties that a browser applies to an SVG, each with values that make no difference on paper.
# Any property that isn't named is for HTML, for a screen or for one editor, or is misspelt.
_UNPRINTABLE = {
    **dict.fromkeys(("all", "backdrop-filter", "offset-path", "text-shadow", "text-security"), ""),
    **dict.fromkeys(("font-size-adjust", "font-variant-position"), ""),
    **dict.fromkeys(("text-decoration-thickness", "text-combine-upright"), ""),
    **dict.fromkeys(("animation", "animation-fill-mode"), r"(?!.*\b(forwards|both|paused)\b).*"),
    **dict.fromkeys(("outline", "outline-style"), f"(?!.*({_LINE_STYLES}|var)).*"),
    **dict.fromkeys(("font", "offset"), r"(?!.*\(|.*caption|icon|menu|message-box|status-bar).*"),
    "font-feature-settings": r"""(['"](liga|clig|calt|kern|lnum|tnum)['"]( \w+)?[, ]*)+""",
    "font-variant-numeric": "((lining|tabular)-nums ?)+",
    "font-variation-settings": r"(.((wght|opsz). [\d.]+|wdth. 100|(ital|slnt). 0)[, ]*)+",
    "mask-mode": "match-source",
    "text-decoration-style": "solid",
    "text-orientation": "(?!upright).*",
    "unicode-bidi": "embed|isolate",
    "white-space-collapse": "collapse",
}
_NO_EFFECT = re.compile(r"none|normal|auto|initial|inherit|unset|revert|0[a-z%]*( (none|solid).*)?")
_ROUND_THE_ROOT = re.compile(rf"border.*({_LINE_STYLES})|.*-radius:|box-shadow|background-image|zoom:(?!1$)")
# A browser ignores a value that isn't printable, unless the property or the value is one of these.
_PARTLY_KNOWN = ("transform", *MOVES, "background-color", "font-variant", "text-decoration", "writing-mode")
_MAY_BE_VALID = re.compile(
    rf"(?<!rgb)(?<!hsl)(?<!rgba)(?<!hsla)\(|{NEWER_UNIT}|\\|/\*|from |-box|plus-|oblique |revert-|xxx-"
    r"|contents|^(accent|active|button|canvas|field|graytext|highlight|link|mark|selected|visited|window|menu)"
)
_MIX_METHOD = re.compile(r"in (srgb(?:-linear)?|(?:ok)?l(?:ab|ch)|hsl|hwb|xyz-d\d+)(?: (\w+) hue)?$")
_ONE_LINK = re.compile(r"""url\((['"]?)(#(?:(?!url\(|\) ).)*)\1\)""")
_FONT = re.compile(
    rf"((?:[\w-]+\s+){{0,4}}?)((?>{NUMBER})(?:[a-z]+|%)|medium|{_SIZES})(?:\s*/\s*\S+)?\s+(.+)"
)
_FONT_PARTS = ("font-weight", "font-style", "font-variant", "font-size", "font-family", "font-kerning")
_FUNCTION = re.compile(r"(\w+)\(([^()]*)\)")
_TRANSFORMS = {  # from CSS to SVG, by name and number of arguments
    ("matrix", 6): "matrix({} {} {} {} {} {})",
    **{(name, 1): name + "({})" for name in ("translate", "scale", "rotate")},
    **{(name, 2): name + "({} {})" for name in ("translate", "scale")},
    **{(f"{name}3d", 3): name + "({} {})" for name in ("translate", "scale")},
    ("translatex", 1): "translate({} 0)",
    ("translatey", 1): "translate(0 {})",
    ("translatez", 1): "scale(1)",
    ("scalex", 1): "scale({} 1)",
    ("scaley", 1): "scale(1 {})",
    **dict.fromkeys([("skew", 1), ("skewx", 1)], "skewX({})"),
    ("rotatez", 1): "rotate({})",
    ("skewy", 1): "skewY({})",
}
_DEGREES = {"deg": 1, "turn": 360, "grad": 0.9, "rad": 180 / math.pi}


@lru_cache(maxsize=4096)
def expand_shorthand(key: str, value: str) -> tuple[tuple[str, str], ...]:
    """Return what a declaration sets, by the usual names. `marker` and `font` set several properties."""
    if key.startswith("--"):
        return ((key, value),)
    key = key.lower().removeprefix("-webkit-")
    if key == "marker":
        return tuple((each, value) for each in tree.MARKERS)
    if key == "font" and value in ("inherit", "initial", "unset"):
        return tuple((part, value) for part in _FONT_PARTS)
    if key == "font" and (font := _FONT.fullmatch(" ".join(value[:500].split()))):
        words = font[1].lower().split()
        weight = next((word for word in words if re.match(r"\d|bold|lighter", word)), "normal")
        style = next((word for word in words if word in ("italic", "oblique")), "normal")
        variant = "small-caps" if "small-caps" in words else "normal"
        return tuple(zip(_FONT_PARTS, (weight, style, variant, font[2], font[3], "auto"), strict=True))
    return ((_ALIASES.get(key, key), value),) if value and re.fullmatch(r"[\w-]+", key) else ()


@lru_cache(maxsize=4096)
def is_harmless(key: str, value: str, tag: str, is_root: bool) -> bool:
    """Say whether a declaration makes no difference to how such an element prints."""
    if any(key in keys for keys in GEOMETRY.values()):
        return key not in GEOMETRY.get(tag, ())
    if key in PRINTABLE:
        return key == "background-color" and not is_root
    value = " ".join(value[:MAX_VALUE].lower().split())
    if key != "all" and _NO_EFFECT.fullmatch(value):
        return True
    if key in _UNPRINTABLE:
        return bool(re.fullmatch(_UNPRINTABLE[key], value))
    return not (is_root and _ROUND_THE_ROOT.match(f"{key}:{value}"))


@lru_cache(maxsize=4096)
def translate(key: str, value: str) -> str | None:
    """Return a value as the renderers know it: blank if a browser ignores it, None if it can't be printed."""
    value = " ".join(value.split())
    lower = value.lower()
    if key not in PRINTABLE or "var(" in lower or (lower == "inherit" and key in _PLACING):
        return None
    if not value.isprintable() or lower in ("", "null", "undefined", "nan"):  # as scripts write by mistake
        return ""
    choices = PRINTABLE[key].split("|")
    if lower in ("inherit", "initial", "unset", "revert"):
        return {"inherit": "inherit", "initial": choices[0]}.get(lower, UNSET)
    if synonym := _SYNONYMS.get(key, {}).get(lower):
        return synonym
    if key == "d":
        return value[5:].strip("'\" )") if lower.startswith("path(") else ""
    if key == "font-family" or (len(value) > MAX_VALUE and key in ("stroke-dasharray", *tree.URL_PROPERTIES)):
        return value
    if key in tree.URL_PROPERTIES and (link := _ONE_LINK.fullmatch(value)):
        plain = unquote(link[2])
        return f"url({plain})" if plain.isprintable() and not re.search("[()]", plain) else value
    if len(value) > MAX_VALUE or value.count("(") > _MAX_BRACKETS:
        return None
    converted = _convert(key, value)
    if converted is None or not re.fullmatch(PRINTABLE[key], converted, re.IGNORECASE):
        return None if key in _PARTLY_KNOWN or _MAY_BE_VALID.search(converted or "") else ""
    converted = converted.replace("currentcolor", "currentColor")  # the renderers mind the case
    return next((each for each in choices if each.lower() == converted), converted)


def _convert(key: str, value: str) -> str | None:
    """Rewrite a value in SVG's older syntax, and in lower case but for its links."""
    lower = value.lower()
    if key in MOVES and lower != "none":
        lower = f"{key}({','.join(lower.split())})"
    if key in ("transform", *MOVES):
        return "scale(1)" if lower == "none" else _convert_transform(lower)
    if key == "font-weight" and re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", value):
        return str(max(100, min(900, int(round(float(value), -2)))))
    if key not in (*COLOURS, *tree.URL_PROPERTIES, "text-decoration"):
        return lower.replace("%", {"spacing": "e-2em", "opacity": "e-2"}.get(key.split("-")[-1], "%"))
    converted = _convert_tokens(tinycss2.parse_component_value_list(value, skip_comments=True))
    if key == "background-color" and "(" not in converted:  # the shorthand's other words are for a picture
        return next((word for word in converted.split() if word.startswith(("#", "currentcolor"))), "none")
    if key == "text-decoration":  # its line has the colour of the letters, whatever is asked
        return " ".join(re.sub(r"#\w+|currentcolor|solid|auto", "", converted).split()) or "none"
    return converted


def _convert_tokens(tokens: list[Any]) -> str:
    """Return tokens as text, with each colour in hexadecimal and each link plain."""
    words = []
    for token in tokens:
        text, function = token.serialize(), getattr(token, "lower_name", "")
        lower = {"canvas": "white", "canvastext": "black"}.get(text.lower(), text.lower())
        if token.type == "url" or function == "url":
            words.append(f"url({unquote(tree.find_urls(text)[0])})")
        elif function == "color-mix":
            words.append(_mix_colours(*map(_convert_tokens, split_at_commas(token.arguments))) or text)
        elif function == "drop-shadow":
            words.append(f"drop-shadow({_convert_tokens(token.arguments)})")
        elif not re.fullmatch(_HEX, f"#{lower}") and (colour := parse_css_colour(lower)):
            words.append(format_colour(colour))
        elif token.type != "whitespace" and function != "icc-color":
            words.append(lower.replace("( ", "(").replace(" )", ")"))
    return " ".join(words)


def _mix_colours(*arguments: str) -> str | None:
    """Work out a `color-mix()`, given its arguments, such as "in srgb", "#ff0000 30%" and "#ffff00"."""
    from coloraide import Color  # slow to import

    try:
        method, one, other = arguments if len(arguments) == 3 else ("in oklab", *arguments)
        [(space, hue)] = _MIX_METHOD.findall(method)
        # A colour may stand before its share or after it. Sorted, its "#" comes first.
        (first, *own), (second, *others) = sorted(one.split()), sorted(other.split())
        shares = [float(each[0].removesuffix("%")) / 100 if each else None for each in (own, others)]
        less = shares[0] if shares[0] is not None else 1 - (0.5 if shares[1] is None else shares[1])
        more = shares[1] if shares[1] is not None else 1 - less
        mixed = Color(first).mix(second, more / (less + more), space=space, hue=hue or "shorter")
    except (ValueError, ArithmeticError, KeyError):
        return None
    alpha, rgb = mixed.alpha() * min(1, less + more), mixed.convert("srgb").clip().coords(nans=False)
    return format_colour((*rgb, alpha) if alpha < 1 else tuple(rgb)) if min(less, more) >= 0 else None


def _convert_transform(value: str) -> str | None:
    steps = []
    for name, arguments in _FUNCTION.findall(value):
        numbers = [_read_number(name, each.strip()) for each in arguments.split(",")]
        if None in numbers or not (form := _TRANSFORMS.get((name, len(numbers)))):
            return None
        steps.append(form.format(*numbers))
    return None if _FUNCTION.sub("", value).strip() else " ".join(steps)


def _read_number(function: str, text: str) -> float | None:
    """Return an argument of a transform in pixels or degrees, or as a factor."""
    if not (match := re.fullmatch(rf"((?>{NUMBER}))([a-z%]*)", text)):
        return None
    if function.startswith("translate"):
        # A browser ignores a length with no unit here, though it was surely meant.
        return None if match[2] in ("", "em") and float(match[1]) else tree.parse_length(text)
    units = _DEGREES if function.startswith(("rotate", "skew")) else {"": 1, "%": 0.01}
    return float(match[1]) * units.get(match[2], 0) if match[2] in units or not float(match[1]) else None


def split_at_commas(tokens: list[Any]) -> list[list[Any]]:
    """Return the runs of CSS tokens between commas."""
    runs: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            runs.append([])
        else:
            runs[-1].append(token)
    return runs
