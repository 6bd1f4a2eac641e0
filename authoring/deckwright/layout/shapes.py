"""What a face is made of. Lengths are millimetres from its top left corner; type sizes are points."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckwright.layout.art.art import Art
    from deckwright.layout.text.fonts import Font

Colour = tuple[float, float, float]
Point = tuple[float, float]

BLACK: Colour = (0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0)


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
