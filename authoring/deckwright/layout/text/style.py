"""How text is to look. Lengths are in ems, so that they shrink with the type."""

from typing import NamedTuple

from deckwright.layout.shapes import Colour
from deckwright.layout.text.families import Family, FontStack

ICON_WIDTH = 1.15


class Align(NamedTuple):
    """Where a line goes in its box, for text of each direction: 0 is left, 0.5 centre and 1 right."""

    ltr: float = 0.0
    rtl: float = 1.0
    justified: bool = False

    def for_direction(self, rtl: bool) -> float:
        """Return the position of a line that runs this way."""
        return self.rtl if rtl else self.ltr


class TextStyle(NamedTuple):
    """The settings that hold for a whole text."""

    family: Family
    size: float  # points
    min_size: float
    colour: Colour
    align: Align = Align()
    valign: float = 0.0  # 0 top, 0.5 middle, 1 bottom
    leading: float = 1.25
    spacing: float = 0.0
    wrap: bool = True
    underline: bool = False
    paragraph_gap: float | None = None  # for a blank line, in place of a line's height
    balance: bool = False
    rtl: bool | None = None  # None leaves it to each paragraph's letters
    language: str = ""
    hyphenate: bool | None = False  # None: only if the text wouldn't fit otherwise
    outline: Colour | None = None
    outline_width: float = 0.0


class StyledText(NamedTuple):
    """A span of markup, with its fonts, colour and size looked up."""

    text: str  # or an icon's name
    fonts: FontStack
    colour: Colour
    scale: float = 1.0
    role: str = ""  # ICON, MARKER or RULE, if it isn't just text
    style: int = 0  # whether it is underlined, struck out, raised or lowered
