"""Parse lengths and sizes into millimetres, and name the usual sizes of paper and cards."""

import re
from functools import lru_cache

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import did_you_mean, quoted

Size = tuple[float, float]  # width and height

INCH = 25.4
POINT = INCH / 72
UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": POINT}

PAPER_SIZES: dict[str, Size] = {
    "a4": (210, 297),
    "letter": (8.5 * INCH, 11 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "a3": (297, 420),
    "tabloid": (11 * INCH, 17 * INCH),
}
CARD_SIZES: dict[str, Size] = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "square": (3.5 * INCH, 3.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "euro": (59, 92),
    "euro-poker": (63, 88),
    "mini-euro": (44, 68),
    "jumbo": (3.5 * INCH, 5.5 * INCH),
    "domino": (1.75 * INCH, 3.5 * INCH),
    "micro": (1.25 * INCH, 1.75 * INCH),
}
PAGE_SIZES = PAPER_SIZES | {"a6": (105, 148), "a5": (148, 210), "a2": (420, 594), "a1": (594, 841)}
PAGE_SIZES["half-letter"] = (5.5 * INCH, 8.5 * INCH)
DIE_SIDE = 16.0  # of the usual die

_MOST_CHARACTERS = 1_000
# One term of a sum: its sign, digits, exponent and unit.
_TERM = re.compile(r"([+-]?) ?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})? ?(mm|cm|in|pt|px|%)? ?")


@lru_cache(maxsize=4096)
def parse_length(value: str | float, whole: float | None = None, unit: float = 1.0, dpi: float = 0) -> float:
    """Parse `3mm`, `0.125in` or `100% - 8`. A bare number counts in `unit`; `%` is a share of `whole`."""
    if not abs(total := _add_terms(value, whole, unit, dpi)) <= limits.LENGTH_MM:
        raise Mistake("bad-length", f"{quoted(value)} is too long", f"Stay within {limits.LENGTH_MM} mm.")
    return total


def _add_terms(value: str | float, whole: float | None, unit: float, dpi: float) -> float:
    text = " ".join(str(value).lower().split()).replace("−", "-").replace("–", "-")
    total, position = 0.0, 0
    while position < len(text) or not text:
        term = _TERM.match(text, position) if len(text) <= _MOST_CHARACTERS else None
        if not term or (position and not term[1]) or (term[4] == "%" and whole is None):
            remedy = "Write a number with mm, cm, in or pt, such as 3mm or 0.125in; decimals take a point."
            raise Mistake("bad-length", f"{quoted(value)} is not a length", remedy)
        if term[4] == "px" and not dpi:
            remedy = "Use mm, cm, in or pt. In a layout, a line such as `dpi: 300` at the top allows px."
            raise Mistake("bad-length", f"{quoted(value)} is in pixels, which have no size", remedy)
        scale = (UNITS | {"%": (whole or 0) / 100, "px": INCH / (dpi or 1)}).get(term[4], unit)
        total += float(term[1] + term[2] + (term[3] or "")) * scale
        position = term.end()
    return total


def parse_length_between(value: str | float, least: float, most: float, dpi: float = 0) -> float:
    """Parse a length, and refuse one that is outside `least` to `most` millimetres."""
    result = _add_terms(value, None, 1.0, dpi)
    if not least <= result <= most:
        remedy = f"Use a length from {least:g}mm to {most:g}mm."
        raise Mistake("bad-length", f"{quoted(value)} is out of range", remedy)
    return result


def parse_size(value: str, named: dict[str, Size], least: float = 10, dpi: float = 0) -> Size:
    """Parse a name from `named`, or width and height as `63x88mm` or `2.5in x 3.5in`."""
    text = value.strip().lower()
    if text in named:
        return named[text]
    sides = [side.strip() for side in re.split("(?<!p)x|×", text)]
    if len(sides) != 2 or not all(side.lstrip(".")[:1].isdigit() for side in sides):
        remedy = f"{did_you_mean(text, named)}Use {', '.join(named)}, or width and height such as 70x120mm."
        raise Mistake("bad-length", f"{quoted(value)} is not a size", remedy)
    if sides[0][-1].isdigit() and sides[1][-2:] in (*UNITS, "px"):
        sides[0] += sides[1][-2:]
    width, height = (parse_length_between(side, least, limits.PIECE_MM, dpi) for side in sides)
    return width, height


def parse_length_pair(value: str, least: float, most: float) -> Size:
    """Parse two lengths, across and down: `1mm,-0.5mm`."""
    parts = value.split(",")
    remedy = "Write two lengths with a comma between, across then down: 1mm,-0.5mm. Decimals take a point."
    if len(parts) != 2:
        raise Mistake("bad-length", f"{quoted(value)} is not a pair of lengths", remedy)
    try:
        return parse_length_between(parts[0], least, most), parse_length_between(parts[1], least, most)
    except Mistake as mistake:
        if parts[0][-1:].isdigit():  # 1,75mm may be meant as one length
            mistake.remedy += " The comma parts two lengths; decimals take a point."
        raise
