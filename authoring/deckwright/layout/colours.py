"""Colours as designers write them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted, suggestion
from deckwright.layout.shapes import Colour


def colour(text: str, palette: Mapping[str, str]) -> Colour | None:
    """A name from the palette, a CSS name, #rgb or #rrggbb; None for "none" or a blank."""
    value = palette.get(text.strip(), text).strip().lower()
    if value in ("", "none"):
        return None
    if found := _fixed(value):
        return found
    remedy = (
        f'{suggestion(text, palette)}Use "#rrggbb" in quotes, a CSS name, or a name from the game\'s colours.'
    )
    raise Mistake("bad-colour", f"{quoted(text)} is not a colour", remedy)


@lru_cache(maxsize=1024)
def _fixed(value: str) -> Colour | None:
    if re.fullmatch("[a-z]+", value) and not re.fullmatch("[a-f]{6}", value):
        from PIL import ImageColor

        if value not in ImageColor.colormap:
            return None
        red, green, blue = ImageColor.getrgb(value)[:3]
    elif match := re.fullmatch("#([0-9a-f]{3})|#?([0-9a-f]{6})", value):
        red, green, blue = bytes.fromhex(match[2] or "".join(digit * 2 for digit in match[1]))
    else:
        return None
    return red / 255, green / 255, blue / 255


def lightness(of: Colour) -> float:
    """As a grey printer sees it, from 0 to 1."""
    return 0.299 * of[0] + 0.587 * of[1] + 0.114 * of[2]


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    """`one` moved that share of the way to `other`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue


def written(of: Colour) -> str:
    return "#" + bytes(round(part * 255) for part in of).hex()
