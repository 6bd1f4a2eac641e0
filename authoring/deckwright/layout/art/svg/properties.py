"""Which CSS can be printed, which makes no difference on paper, and how to write it for the renderers.

Whatever is in neither list is an error, if it applies to something that shows.
"""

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
    "path": ("d",),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
MOVES = ("translate", "rotate", "scale")  # in the order in which they apply, before `transform`

_MAX_BRACKETS = 50  # in one value, which is read by recursion
_SHARE = rf"(?>{NUMBER})%?"
_LENGTH = rf"(?>{NUMBER})(?:px|pt|pc|mm|cm|in|em|ex|%)?"
_URL = r"url\([^()]*\)"
_PAINT = rf"none|currentColor|context-fill|context-stroke|(?:{_URL} ?)?(?:#\w+|none|currentcolor)?"
_FILTER = (
    rf"{_URL}|(?:blur|brightness|contrast|grayscale|invert|opacity|saturate|sepia)\((?:{_LENGTH})?\)"
    rf"|hue-rotate\((?:(?>{NUMBER})[a-z]*)?\)|drop-shadow\((?:(?:{_LENGTH}|#\w++|currentcolor) ?)++\)"
)
_BASELINES = "auto|alphabetic|middle|central|hanging|mathematical|ideographic|text-(?:before|after)-edge"
_SIZES = "(?:xx?-)?(?:small|large)|smaller|larger"
# The values that can be printed, as patterns. The first choice of each is its initial value.
_PRINTABLE = {
    **dict.fromkeys(("fill", "color", "stop-color", "flood-color"), f"#000000|{_PAINT}"),
    **dict.fromkeys(("stroke", "background-color"), _PAINT),
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), f"1|{_SHARE}"),
    **dict.fromkeys(("stop-opacity", "flood-opacity"), f"1|{_SHARE}"),
    **dict.fromkeys(("fill-rule", "clip-rule"), "nonzero|evenodd"),
    **dict.fromkeys(("clip-path", "mask", *tree.MARKERS), f"none|{_URL}"),
    **dict.fromkeys((*tree.BOX_KEYS, "cx", "cy", "r", "rx", "ry", "stroke-dashoffset"), f"0|{_LENGTH}"),
    **dict.fromkeys(("letter-spacing", "word-spacing"), f"normal|{_LENGTH}"),
    **dict.fromkeys(("transform", *MOVES), r"scale(1)|.+"),  # `_convert_transform` has judged them
    "lighting-color": f"#ffffff|{_PAINT}",
    "stroke-width": f"1|{_LENGTH}",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel|miter-clip|arcs",
    "stroke-miterlimit": f"4|{_SHARE}",
    "stroke-dasharray": f"none|(?:{_LENGTH}[ ,]*)++",
    "paint-order": "normal|(?:(?:fill|stroke|markers) ?)+",
    "vector-effect": "none|non-scaling-stroke",
    "d": "M0 0|[Mm].*",
    "display": "inline|[a-z -]+",
    "visibility": "visible|hidden|collapse",
    "overflow": "visible|hidden|auto|scroll",
    "filter": f"none|(?:(?:{_FILTER}) ?)++",
    "mask-type": "luminance|alpha",
    "mix-blend-mode": "normal|multiply|screen|overlay|darken|lighten|color(?:-dodge|-burn)?"
    "|hard-light|soft-light|difference|exclusion|hue|saturation|luminosity",
    "isolation": "auto|isolate",
    "color-interpolation": "sRGB|auto",
    "color-interpolation-filters": "linearRGB|sRGB|auto",
    "shape-rendering": "auto|optimizeSpeed|crispEdges|geometricPrecision",
    "text-rendering": "auto|optimizeSpeed|optimizeLegibility|geometricPrecision",
    "image-rendering": "auto|optimizeSpeed|optimizeQuality|smooth|high-quality|-[a-z-]+",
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
    "font-size": {
        "xx-small": "9",
        "x-small": "10",
        "small": "13",
        "large": "18",
        "x-large": "24",
        "xx-large": "32",
    },
    "d": {"none": "M0 0"},
    **{key: {"auto": UNSET} for key in ("width", "height", "rx", "ry")},
}
# The beginnings of properties' names.
_HARMLESS = re.compile(
    # For a screen or a speaker, or private to one program.
    r"-\w|cursor|pointer-|user-|touch-|tap-|transition|will-change|caret|accent-|appearance|resize|scroll"
    r"|overscroll|speak|color-(scheme|rendering|profile|adjust)|(print|forced)-color|font-(smooth|display)"
    r"|enable-background|solid-|buffered-|animation-(?!fill-mode)|backface-|transform-style|text-size-adjust"
    # For laying out HTML: a browser doesn't apply them to an SVG's shapes and text.
    r"|(min-|max-)?(width|height|inline-size|block-size)|margin|padding|border|box-|background|position|top|left"
    r"|right|bottom|inset|z-index|float|clear|flex|grid|gap|row-gap|column|order|align-|justify-|place-|object-"
    r"|aspect-ratio|contain|content$|list-|table-|page|break-|orphans|widows|overflow-|outline-(color|offset)"
    r"|line-|vertical-align|shape-|word-(wrap|break)|hyphens|tab-size|block-progression|kerning"
    r"|text-(align|indent|overflow|wrap|decoration-color|fill-color|stroke)"
    # Attributes, which mean nothing in a style.
    r"|href|points|viewbox|[xy][12]$"
    # The letters are the same either way.
    r"|font-(variant-ligatures|optical-sizing|synthesis)"
)
_DRAWN_ROUND_THE_ROOT = re.compile(
    r"border(-top|-right|-bottom|-left)?(-style)?|border.*-radius|box-shadow|background-image"
)
_HARMLESS_VALUES = {  # of properties that can't otherwise be printed
    "animation": r"(?!.*\b(forwards|both)\b).*",  # one that leaves nothing changed when it ends
    "animation-fill-mode": "backwards",
    "font-feature-settings": r"""(['"](liga|clig|calt|kern|lnum|tnum)['"]( \w+)?[, ]*)+""",
    "font-variant-numeric": "((lining|tabular)-nums ?)+",
    "text-decoration-style": "solid",
    "text-orientation": "mixed|sideways",
    "unicode-bidi": "embed|isolate",
    "zoom": "1|100%",
}
_NO_EFFECT = re.compile(r"none|normal|auto|initial|inherit|unset|revert|0[a-z%]*( (none|solid).*)?")
_SYSTEM_COLOURS = re.compile(r"(accent|active|button|canvas|field|gray|highlight|link|mark|window)[a-z]*")
_ONE_LINK = re.compile(r"""url\((['"]?)(#(?:(?!url\().)*)\1\)""")
_FONT = re.compile(
    rf"((?:[\w-]+\s+){{0,4}}?)((?>{NUMBER})(?:[a-z]+|%)|medium|{_SIZES})(?:\s*/\s*\S+)?\s+(.+)"
)
_ONLY_WEIGHT = re.compile(r"(?:.(?:wght. (\d+)|opsz. [\d.]+|wdth. 100|(?:ital|slnt). 0)[, ]*)+")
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
    ("rotatez", 1): "rotate({})",
    ("skew", 1): "skewX({})",
    ("skewx", 1): "skewX({})",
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
    if key == "font-variation-settings" and (weight := _ONLY_WEIGHT.fullmatch(value[:200])):
        return (("font-weight", weight[1]),) if weight[1] else ()
    if key == "font" and (font := _FONT.fullmatch(" ".join(value[:500].split()))):
        words = font[1].lower().split()
        parts = {
            "weight": next((word for word in words if re.match(r"\d|bold|lighter", word)), "normal"),
            "style": next((word for word in words if word in ("italic", "oblique")), "normal"),
            "variant": "small-caps" if "small-caps" in words else "normal",
            "size": font[2],
            "family": font[3],
        }
        return tuple((f"font-{part}", each) for part, each in parts.items())
    return ((_ALIASES.get(key, key), value),) if value and re.fullmatch(r"[\w-]+", key) else ()


def is_printable(key: str) -> bool:
    """Say whether any value of a property can be printed."""
    return key in _PRINTABLE


@lru_cache(maxsize=4096)
def is_harmless(key: str, value: str, tag: str, is_root: bool) -> bool:
    """Say whether a declaration makes no difference to how such an element prints."""
    if any(key in keys for keys in GEOMETRY.values()):
        return key not in GEOMETRY.get(tag, ())
    if key in _PRINTABLE:
        return key == "background-color" and not is_root
    if _HARMLESS.match(key) and not (is_root and _DRAWN_ROUND_THE_ROOT.fullmatch(key)):
        return True
    value = " ".join(value[:MAX_VALUE].lower().split())
    is_idle = key != "all" and _NO_EFFECT.fullmatch(value)
    return bool(is_idle or re.fullmatch(_HARMLESS_VALUES.get(key, ""), value))


@lru_cache(maxsize=4096)
def translate(key: str, value: str) -> str | None:
    """Return a value as the renderers know it: blank if a browser ignores it, None if it can't be printed."""
    value = " ".join(value.split())
    lower = value.lower()
    if key not in _PRINTABLE or "var(" in lower:
        return None
    if not value.isprintable() or lower in ("", "null", "undefined", "nan"):  # as scripts write by mistake
        return ""
    choices = _PRINTABLE[key].split("|")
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
    if key in COLOURS and re.fullmatch(r"#?[\w ]*", lower) and not _SYSTEM_COLOURS.fullmatch(lower):
        plain = next((each for each in choices if each.lower() == lower), "")
        return plain or _convert_colour(lower.partition(" ")[0] if key == "background-color" else lower) or ""
    converted = _convert(key, value)
    if converted is None or not re.fullmatch(_PRINTABLE[key], converted, re.IGNORECASE):
        return None
    converted = converted.replace("currentcolor", "currentColor")  # the renderers mind the case
    return next((each for each in choices if each.lower() == converted), converted)


def _convert(key: str, value: str) -> str | None:
    """Rewrite a value in SVG's older syntax, and in lower case but for its links."""
    if key in MOVES and value.lower() != "none":
        return _convert_transform(f"{key}({','.join(value.lower().split())})")
    if key == "transform" or key in MOVES:
        return _convert_transform(value.lower())
    if key == "font-weight" and re.fullmatch("[0-9]{1,4}", value):
        return str(max(100, min(900, round(int(value), -2))))
    if key in COLOURS or key in tree.URL_PROPERTIES:
        return _convert_tokens(tinycss2.parse_component_value_list(value))
    return value.lower()


def _convert_tokens(tokens: list[Any]) -> str:
    """Return tokens as text, with each colour in hexadecimal and each link plain."""
    words = []
    for token in tokens:
        text, function = token.serialize(), getattr(token, "lower_name", "")
        if token.type == "url" or function == "url":
            words.append(f"url({unquote(tree.find_urls(text)[0])})")
        elif function == "light-dark":
            words.append(_convert_tokens(split_at_commas(token.arguments)[0]))
        elif function == "color-mix":
            words.append(_mix_colours(*map(_convert_tokens, split_at_commas(token.arguments))) or text)
        elif function == "drop-shadow":
            words.append(f"drop-shadow({_convert_tokens(token.arguments)})")
        elif token.type in ("dimension", "number", "percentage"):
            words.append(text.lower())
        elif token.type != "whitespace" and function != "icc-color":
            words.append(_convert_colour(text.lower()) or text.lower().replace("( ", "(").replace(" )", ")"))
    return " ".join(words)


def _convert_colour(text: str) -> str | None:
    found = parse_css_colour({"canvas": "white", "canvastext": "black"}.get(text, text))
    return format_colour(found) if found else None


def _mix_colours(*arguments: str) -> str | None:
    """Work out a `color-mix()`, given its arguments, such as "in srgb", "#ff0000 30%" and "#ffff00"."""
    from coloraide import Color  # slow to import

    try:
        method, one, other = arguments if len(arguments) == 3 else ("in oklab", *arguments)
        _, space, *hue = method.split()
        # A colour may stand before its share or after it. Sorted, its "#" comes first.
        (first, *own), (second, *others) = sorted(one.split()), sorted(other.split())
        shares = [float(each[0].removesuffix("%")) / 100 if each else None for each in (own, others)]
        less = shares[0] if shares[0] is not None else 1 - (0.5 if shares[1] is None else shares[1])
        more = shares[1] if shares[1] is not None else 1 - less
        options: dict[str, Any] = {
            "space": "xyz-d65" if space == "xyz" else space,
            "hue": hue[0] if hue else "shorter",
        }
        mixed = Color(first).mix(second, more / (less + more), **options).convert("srgb").clip()
    except (ValueError, ArithmeticError, KeyError):
        return None
    alpha = mixed.alpha() * min(1, max(0, less + more))
    return format_colour((*mixed.coords(nans=False), *([alpha] if alpha < 1 else [])))


def _convert_transform(value: str) -> str | None:
    if value == "none":
        return "scale(1)"
    steps = []
    for token in tinycss2.parse_component_value_list(value):
        if token.type == "function":
            numbers = [
                _read_number(token.name, _convert_tokens(own)) for own in split_at_commas(token.arguments)
            ]
            if None in numbers or not (form := _TRANSFORMS.get((token.name, len(numbers)))):
                return None
            steps.append(form.format(*numbers))
        elif token.type != "whitespace":
            return None
    return " ".join(steps)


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
