"""Colours as designers write them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout.shapes import Colour, alpha


def colour(text: str, palette: Mapping[str, str]) -> Colour | None:
    """A name from the palette, or a CSS colour. None for "none", a blank, or one that can't be seen."""
    value = palette.get(text.strip(), text).strip().lower()
    if value in ("", "none"):
        return None
    if found := css_colour(value):
        return found if alpha(found) else None
    if "gradient(" in value:
        remedy = "Only the fill of a box, circle or polygon, or a background, can be one."
        raise Mistake("bad-colour", "a gradient can't stand here", remedy)
    remedy = (
        f'{suggestion(text, palette)}Use "#rrggbb" in quotes, a CSS name, or a name from the game\'s colours.'
    )
    raise Mistake("bad-colour", f"{quoted(text)} is not a colour", remedy)


@lru_cache(maxsize=1024)
def css_colour(value: str) -> Colour | None:
    """`value` is in lower case."""
    if match := re.fullmatch("#([0-9a-f]{3,4})|#([0-9a-f]{8})|#?([0-9a-f]{6})", value):
        digits = match[2] or match[3] or "".join(digit * 2 for digit in match[1])
        parts = [part / 255 for part in bytes.fromhex(digits)]
    elif value.isalpha():
        from PIL import ImageColor

        if value not in ImageColor.colormap:
            return (0.0, 0.0, 0.0, 0.0) if value == "transparent" else None
        parts = [part / 255 for part in ImageColor.getrgb(value)]
    else:
        from coloraide import Color  # slow to import

        try:
            found = Color(value[:200]).convert("srgb")
        except (ValueError, ArithmeticError):
            return None
        parts = [min(1.0, part) if part > 0 else 0.0 for part in found[:]]
    return tuple(parts[:3] if parts[3:] == [1] else parts)


def lightness(of: Colour) -> float:
    """As a grey printer sees it, from 0 to 1."""
    return 0.299 * of[0] + 0.587 * of[1] + 0.114 * of[2]


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    """`one` moved that share of the way to `other`. It keeps its alpha."""
    return (*(a + (b - a) * share for a, b in zip(one[:3], other, strict=False)), *one[3:])


def written(of: Colour) -> str:
    return "#" + bytes(round(part * 255) for part in of).hex()
