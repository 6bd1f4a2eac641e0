"""Colours and gradients, which designers write as in CSS."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import did_you_mean, quoted
from deckwright.layout.shapes import SPECK, Colour, Frame, Gradient, Point, get_alpha

_GRADIENT = re.compile(r"(linear|radial)-gradient\((.*)\)", re.IGNORECASE | re.DOTALL)
_PARTS = re.compile(r"(?:[^,(]++|\([^()]*+\)|\()++")
_NUMBER = r"-?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"
_STOP = re.compile(rf"(.*?) ({_NUMBER})%")
_CENTRE = re.compile(rf"(?:circle ?)?(?:at ({_NUMBER})% ({_NUMBER})%)?")
_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
LEAST_CONTRAST = 1.7  # for text to be read: #ccc on white has 1.6
_EXAMPLE = 'Write such as "linear-gradient(to right, main, white 80%)" or "radial-gradient(gold, main)".'


def parse_colour(text: str, palette: Mapping[str, str]) -> Colour | None:
    """Read a palette name or a CSS colour. Return None for "none", a blank, or a fully clear colour."""
    value = palette.get(text.strip(), text).strip().lower()
    if value in ("", "none"):
        return None
    if found := parse_css_colour(value):
        return found if get_alpha(found) else None
    if is_gradient(value):
        remedy = "Only the fill of a box, circle or polygon, or a background, can be one."
        raise Mistake("bad-colour", "a gradient can't stand here", remedy)
    remedy = 'Use "#rrggbb" in quotes, a CSS name, or a name from the game\'s colours.'
    raise Mistake("bad-colour", f"{quoted(text)} is not a colour", did_you_mean(text, palette) + remedy)


@lru_cache(maxsize=1024)
def parse_css_colour(value: str) -> Colour | None:
    """Read a CSS colour that is in lower case. Return None if it isn't one."""
    if match := re.fullmatch("#([0-9a-f]{3,4})|#([0-9a-f]{8})|#?([0-9a-f]{6})", value):
        digits = match[2] or match[3] or "".join(digit * 2 for digit in match[1])
        parts = [part / 255 for part in bytes.fromhex(digits)]
    elif value.isalpha():
        from PIL import ImageColor

        if value not in ImageColor.colormap:
            return CLEAR if value == "transparent" else None
        parts = [part / 255 for part in ImageColor.getrgb(value)]
    else:
        from coloraide import Color  # slow to import

        try:
            found = Color(value[:200]).convert("srgb")
        except (ValueError, ArithmeticError):
            return None
        parts = [min(1.0, part) if part > 0 else 0.0 for part in found[:]]
    return tuple(parts[:3] if parts[3:] == [1] else parts)


def measure_lightness(rgb: Colour) -> float:
    """Return how light a colour is to a grey printer, from 0 to 1."""
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]


def measure_contrast(one: Colour, other: Colour) -> float:
    """Return the contrast of two colours as WCAG defines it: 1 if they are as bright, and at most 21."""
    darker, lighter = sorted((_measure_luminance(one), _measure_luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _measure_luminance(rgb: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def mix_colours(one: Colour, other: Colour, share: float) -> Colour:
    """Return `one` moved that share of the way to `other`. It keeps its alpha."""
    return (*(a + (b - a) * share for a, b in zip(one[:3], other, strict=False)), *one[3:])


def format_colour(rgb: Colour) -> str:
    """Return a colour as #rrggbb, or as #rrggbbaa."""
    return "#" + bytes(round(part * 255) for part in rgb).hex()


def is_gradient(text: str) -> bool:
    """Return whether the text is meant as a gradient."""
    return "gradient(" in text.lower()


def parse_gradient(text: str, frame: Frame, palette: Mapping[str, str]) -> Gradient | None:
    """Read a gradient that spans the frame. Return None if the frame has no area."""
    if not (match := _GRADIENT.fullmatch(text.strip())):
        raise Mistake("bad-colour", f"{quoted(text)} is not a gradient", _EXAMPLE)
    parts = [" ".join(part.split()) for part in _PARTS.findall(match[2])]
    radial = match[1].lower() == "radial"
    direction, colours = "", parts
    if parts and re.match(rf"(to|at|circle)\b |circle$|{_NUMBER}deg$", parts[0].lower()):
        direction, colours = parts[0].lower(), parts[1:]
    if not 2 <= len(colours) <= limits.GRADIENT_STOPS:
        raise Mistake("bad-colour", f"a gradient has from 2 to {limits.GRADIENT_STOPS} colours", _EXAMPLE)
    stops = _parse_stops(colours, palette)
    if min(frame.w, frame.h) < SPECK:
        return None
    line = (_find_radial_extent if radial else _find_linear_ends)(direction, frame)
    if line is None:
        raise Mistake("bad-colour", f"{quoted(parts[0])} is no direction for this gradient", _EXAMPLE)
    return Gradient(radial, *line, stops)


def _find_linear_ends(direction: str, frame: Frame) -> tuple[Point, Point] | None:
    words = (direction or "to bottom").split()
    if words[0].endswith("deg"):
        angle = math.radians(float(words[0][:-3]))
        x, y = math.sin(angle), -math.cos(angle)
    elif words[0] == "to" and set(words[1:]) <= _SIDES.keys():
        # Towards a corner, the middle of the gradient joins the other two.
        x = sum(_SIDES[word][0] for word in words[1:]) * frame.h
        y = sum(_SIDES[word][1] for word in words[1:]) * frame.w
    else:
        return None
    if not (x or y):
        return None
    reach = (abs(frame.w * x) + abs(frame.h * y)) / 2 / (x * x + y * y)
    middle = (frame.x + frame.w / 2, frame.y + frame.h / 2)
    return (middle[0] - x * reach, middle[1] - y * reach), (middle[0] + x * reach, middle[1] + y * reach)


def _find_radial_extent(place: str, frame: Frame) -> tuple[Point, Point] | None:
    """Return the centre and the two radii of an ellipse or a circle through the farthest corner."""
    if not (match := _CENTRE.fullmatch(place)):
        return None
    x, y = (max(-10, min(10, float(share or 50) / 100)) for share in match.groups())
    across, down = max(abs(x), abs(1 - x)) * frame.w, max(abs(y), abs(1 - y)) * frame.h
    radii = (math.hypot(across, down),) * 2 if "circle" in place else (across * 2**0.5, down * 2**0.5)
    return (frame.x + x * frame.w, frame.y + y * frame.h), radii


def _parse_stops(parts: list[str], palette: Mapping[str, str]) -> tuple[tuple[float, Colour], ...]:
    """Return each colour with its place from 0 to 1. Those with none are spread between their neighbours."""
    colours, places = [], {0: 0.0, len(parts) - 1: 1.0}
    for number, part in enumerate(parts):
        if placed := _STOP.fullmatch(part):
            part, places[number] = placed[1], float(placed[2]) / 100
            if not 0 <= places[number] <= 1:
                raise Mistake("bad-colour", f"{quoted(placed[0])} is outside the gradient", "Use 0% to 100%.")
        colours.append(parse_colour(part, palette) or CLEAR)
    for before, after in pairwise(sorted(places)):
        places[after] = max(places[before], places[after])
        step = (places[after] - places[before]) / (after - before)
        places |= {number: places[before] + step * (number - before) for number in range(before + 1, after)}
    return tuple((places[number], each) for number, each in enumerate(colours))
