"""What a face is made of. Lengths are millimetres from its top left corner; type sizes are points."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from deckwright.layout.art.art import Art
    from deckwright.layout.text.fonts import Font

Colour = tuple[float, float, float]
Point = tuple[float, float]

BLACK: Colour = (0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0)
_EDGE = 0.01  # mm


@dataclass(frozen=True, slots=True)
class Paint:
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.3
    dash: float = 0.0


@dataclass(frozen=True, slots=True)
class Frame:
    x: float
    y: float
    w: float
    h: float


class Area(NamedTuple):
    """What a face is drawn on."""

    width: float
    height: float
    bleed: float = 0.0
    safe: float | None = None  # how far text should keep from the edge, where that is checked

    def bled(self, frame: Frame) -> Frame:
        """The frame, run into the bleed on each side where it meets the edge."""
        left, top, right, bottom = frame.x, frame.y, frame.x + frame.w, frame.y + frame.h
        left, top = (min(side, -self.bleed) if side < _EDGE else side for side in (left, top))
        right = max(right, self.width + self.bleed) if right > self.width - _EDGE else right
        bottom = max(bottom, self.height + self.bleed) if bottom > self.height - _EDGE else bottom
        return Frame(left, top, right - left, bottom - top) if self.bleed else frame


@dataclass(frozen=True, slots=True)
class Box:
    frame: Frame
    paint: Paint
    radius: float = 0.0


@dataclass(frozen=True, slots=True)
class Oval:
    frame: Frame
    paint: Paint


@dataclass(frozen=True, slots=True)
class Path:
    points: tuple[Point, ...]
    paint: Paint
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one font, from the left end of its baseline."""

    x: float
    y: float
    w: float
    text: str
    font: "Font"
    size: float
    colour: Colour
    spacing: float = 0.0


@dataclass(frozen=True, slots=True)
class Icon:
    frame: Frame  # square
    name: str
    colour: Colour
    hollow: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    frame: Frame
    art: "Art"
    faded: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes that are clipped, then scaled, then turned clockwise about their origin, then moved."""

    shapes: tuple["Shape", ...]
    x: float = 0.0
    y: float = 0.0
    turn: float = 0.0
    scale: float = 1.0
    clip: Box | None = None


Shape = Box | Oval | Path | Run | Icon | Picture | Group


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a piece, at its trimmed size. Its shapes may run into the bleed."""

    width: float
    height: float
    bleed: float
    shapes: tuple[Shape, ...]

    @cached_property
    def digest(self) -> str:
        """Equal for faces that print the same."""
        return hashlib.sha256(repr((self.width, self.height, self.bleed, self.shapes)).encode()).hexdigest()[
            :20
        ]
