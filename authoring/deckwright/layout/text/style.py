"""How a text is to be set. Lengths are in type sizes, so that they shrink with the type."""

from dataclasses import dataclass
from typing import NamedTuple

from deckwright.layout.shapes import Colour
from deckwright.layout.text.families import Family, Typeface

ICON_WIDTH = 1.15


class Align(NamedTuple):
    """Where a line goes in the room that it leaves: 0 is left, 0.5 centre and 1 right."""

    forwards: float = 0.0
    backwards: float = 1.0  # for text that runs right to left
    justified: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class TextStyle:
    family: Family
    size: float  # points
    min_size: float
    colour: Colour
    align: Align = Align()  # noqa: RUF009 (it is immutable)
    down: float = 0.0  # 0 top, 0.5 middle, 1 bottom
    leading: float = 1.25
    spacing: float = 0.0
    wrap: bool = True
    underline: bool = False
    paragraph_gap: float | None = None  # for a blank line, in place of a line's height
    balance: bool = False
    backwards: bool | None = None  # None leaves it to each paragraph's letters
    language: str = ""
    hyphenate: bool | None = False  # None: only if the text wouldn't fit otherwise
    outline: Colour | None = None
    outline_width: float = 0.0


class Stretch(NamedTuple):
    """Text that looks the same throughout."""

    text: str  # or an icon's name
    typeface: Typeface
    colour: Colour
    scale: float = 1.0
    role: str = ""  # as in markup
