"""The shapes that a face is made of, and the outline of the piece that it is printed on.

Lengths are millimetres from the face's top left corner, and type sizes are points. A face's digest, which
goes into every output, is a hash of its shapes' `repr`. So renaming a class or a field here changes each
output.
"""

import hashlib
import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.core.pieces import CIRCLE, HEXAGON, RECTANGLE

if TYPE_CHECKING:
    from deckwright.layout.art.art import Art
    from deckwright.layout.text.fonts import Font, Glyph


Colour = tuple[float, ...]  # red, green and blue from 0 to 1; then alpha, unless it is opaque
Point = tuple[float, float]

BLACK: Colour = (0.0, 0.0, 0.0)
WHITE: Colour = (1.0, 1.0, 1.0)
EM = 2000  # every font is scaled to this many units, whatever its own
SPECK = 0.01  # mm: nothing smaller can be seen, or safely divided by
_NEAR = 0.3  # mm: a shape that is this near a piece's outline is meant to be the outline


def get_alpha(colour: Colour) -> float:
    """Return a colour's opacity, from 0 to 1."""
    return colour[3] if len(colour) > 3 else 1.0


@dataclass(frozen=True, slots=True)
class Gradient:
    """A fill that fades between colours. Each stop has its place, from 0 to 1."""

    radial: bool
    start: Point  # if radial, the centre
    end: Point  # if radial, the radii across and down
    stops: tuple[tuple[float, Colour], ...]


def is_opaque(fill: Colour | Gradient | None) -> bool:
    """Return whether a fill hides all that is under it."""
    colours = [colour for _, colour in fill.stops] if isinstance(fill, Gradient) else [fill]
    return all(colour and len(colour) == 3 for colour in colours)


@dataclass(frozen=True, slots=True)
class Paint:
    """How a shape is filled and stroked."""

    fill: Colour | Gradient | None = None
    stroke: Colour | None = None
    width: float = 0.3
    dash: float = 0.0


@dataclass(frozen=True, slots=True)
class Frame:
    """An upright rectangle, by its top left corner and its size."""

    x: float
    y: float
    w: float
    h: float

    def overlap(self, other: "Frame") -> "Frame":
        """Return the part that both frames cover, which may have no area."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.x + self.w, other.x + other.w), min(self.y + self.h, other.y + other.h)
        return Frame(x, y, max(0, right - x), max(0, bottom - y))

    def grow(self, by: float) -> "Frame":
        """Return the frame with each side moved outward."""
        return Frame(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)


class Net(NamedTuple):
    """The flat pattern of a piece that is folded up: where it is cut and creased."""

    edge: tuple[Point, ...]
    folds: tuple[tuple[Point, Point], ...]
    panels: tuple[tuple[str, Frame], ...] = ()  # of a box: those that show, by name


class Area(NamedTuple):
    """What a face is drawn on: the piece's size, shape, bleed and safe zone."""

    width: float
    height: float
    bleed: float = 0.0
    safe: float | None = None  # how far text should keep from the edge, where that is checked
    x: float = 0.0  # of its top left corner, as a turned shape sees it
    y: float = 0.0
    shape: str = RECTANGLE
    net: Net | None = None

    def make_face(self, shapes: tuple["Shape", ...] = (), clear: bool = False) -> "Face":
        """Return a face of this size and shape."""
        return Face(self.width, self.height, self.bleed, shapes, clear, self.shape, self.net)

    def describe(self) -> str:
        """Return its shape and size in words."""
        if self.shape == RECTANGLE:
            return f"{self.width:.4g} × {self.height:.4g} mm"
        return (
            f"a {self.shape} of {min(self[:2]):.4g} mm{' across its flats' if self.shape == HEXAGON else ''}"
        )

    def add_bleed(self, frame: Frame) -> Frame:
        """Return the frame, extended into the bleed on each side where it meets the edge."""
        if not self.bleed:
            return frame
        left, right = self._bleed_axis(frame.x, frame.w, self.x, self.width)
        top, bottom = self._bleed_axis(frame.y, frame.h, self.y, self.height)
        return Frame(left, top, right - left, bottom - top)

    def bleed_outline(self, shape: "Geometry") -> list["Shape"]:
        """Return the shape. If it fills a round or hexagonal piece, its fill is extended into the bleed."""
        if not (self.bleed and shape.paint.fill):
            return [shape]
        if isinstance(shape, Path):
            own = list_corners(self) if self.shape == HEXAGON and len(shape.points) == 6 else []
            fits = bool(own) and all(min(math.dist(a, b) for b in shape.points) < _NEAR for a in own)
        else:
            radius = shape.radius if isinstance(shape, Box) else self.width / 2
            fits = is_round_outline(self, shape.frame, radius)
        if not fits:
            return [shape]
        ground = make_outline(self, Paint(shape.paint.fill), self.bleed)
        unfilled = replace(shape, paint=replace(shape.paint, fill=None))
        return [ground, unfilled] if shape.paint.stroke else [ground]

    def touches_edge(self, frame: Frame) -> bool:
        """Return whether the frame reaches the edge on any side."""
        gaps = (frame.x - self.x, frame.y - self.y)
        return min(*gaps, self.width - frame.w - gaps[0], self.height - frame.h - gaps[1]) < SPECK

    def _bleed_axis(self, start: float, length: float, edge: float, side: float) -> tuple[float, float]:
        end, far = start + length, edge + side
        return (
            min(start, edge - self.bleed) if start < edge + SPECK else start,
            max(end, far + self.bleed) if end > far - SPECK else end,
        )

    def rotate(self, turn: float, x: float, y: float) -> "Area":
        """Return the area as a shape that is turned about (x, y) sees it. At a slant, there is no bleed."""
        if turn % 90:
            return self._replace(bleed=0.0)
        area = self
        for _ in range(round(turn / 90) % 4):
            left, top = x + area.y - y, y - (area.x + area.width - x)
            area = area._replace(width=area.height, height=area.width, x=left, y=top)
        return area


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle, which may have round corners."""

    frame: Frame
    paint: Paint
    radius: float = 0.0


@dataclass(frozen=True, slots=True)
class Oval:
    """The ellipse that fills a frame."""

    frame: Frame
    paint: Paint


@dataclass(frozen=True, slots=True)
class Path:
    """Straight lines through points. A closed path is a polygon."""

    points: tuple[Point, ...]
    paint: Paint
    closed: bool = False


Geometry = Box | Oval | Path


class Run(NamedTuple):  # a deck has many, and a tuple is the quickest to make
    """Text in one font, from the left end of its baseline."""

    x: float
    y: float
    w: float
    text: str
    glyphs: tuple["Glyph", ...]  # from left to right
    font: "Font"
    size: float
    colour: Colour
    spacing: float = 0.0  # points added after each glyph
    gap: float = 0.0  # and after each space
    rtl: bool = False  # it runs right to left
    stroke: float = 0.0  # if given, it is only a line of this width round the letters, and not text

    def __repr__(self) -> str:  # a face's digest takes this, and spelling out each number would be slow
        x, y, w, text, glyphs, font, size, colour, *rest = self
        numbers = array("d", [x, y, w, size, *colour, *rest]).tobytes().hex()
        return f"Run({text!r} {font.name} {numbers} [{']['.join([glyph.serialised for glyph in glyphs])}])"

    def locate_glyphs(self) -> Iterator[tuple["Glyph", float]]:
        """Yield each glyph with its x."""
        x = self.x
        for glyph in self.glyphs:
            yield glyph, x
            added = self.spacing + self.gap if glyph.text == " " else self.spacing
            x += (glyph.advance / EM * self.size + added) * POINT


@dataclass(frozen=True, slots=True)
class Icon:
    """One of the built-in icons."""

    frame: Frame  # square
    name: str
    colour: Colour
    hollow: bool = False
    stroke: float = 0.0  # as in a Run


@dataclass(frozen=True, slots=True)
class Picture:
    """A bitmap or an SVG, stretched over a frame."""

    frame: Frame
    art: "Art"
    seen: Frame | None = None  # it is cropped to this, and its edges are drawn out to fill it
    ink: Colour | None = None
    faded: bool = False
    flip: Point = (1, 1)  # where it has -1, what is `seen` is mirrored across, or down
    named_at: Location | None = field(default=None, repr=False, compare=False)  # for a finding of damage


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes that are clipped, then scaled, then turned clockwise about their origin, then moved."""

    shapes: tuple["Shape", ...]
    x: float = 0.0
    y: float = 0.0
    turn: float = 0.0
    scale: float = 1.0
    clip: Geometry | None = None
    opacity: float = 1.0  # of them all together
    is_shadow: bool = False  # so its letters are only shapes, and nothing in it is there to be read


Shape = Box | Oval | Path | Run | Icon | Picture | Group
S = TypeVar("S", bound=Shape)


def find_shapes(shapes: Iterable[Shape], kind: type[S]) -> Iterator[S]:
    """Yield the shapes of one kind, such as Picture, with those that are within groups."""
    for shape in shapes:
        if isinstance(shape, kind):
            yield shape
        elif isinstance(shape, Group):
            yield from find_shapes(shape.shapes, kind)


def make_placeholder(frame: Frame) -> Box:
    """Return the dashed box that a draft shows in place of a missing or damaged picture."""
    return Box(frame, Paint(None, BLACK, 0.2, 1))


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a piece, at its trimmed size. Its shapes may run into the bleed."""

    width: float
    height: float
    bleed: float
    shapes: tuple[Shape, ...]
    clear: bool = False  # as a picture, it has no white behind it
    shape: str = RECTANGLE
    net: Net | None = None

    @property
    def is_rectangle(self) -> bool:
        """Whether the piece is cut out as a plain rectangle."""
        return self.shape == RECTANGLE and not self.net

    def measure_with_bleed(self, turn: int = 0) -> tuple[float, float]:
        """Return the size with the bleed, once the face is turned by that many degrees."""
        width, height = self.width + 2 * self.bleed, self.height + 2 * self.bleed
        return (height, width) if turn % 180 else (width, height)

    def draw_miniature(self, frame: Frame) -> Group:
        """Return the face as wide as the frame, cut out of white paper and with a thin grey edge."""
        scale = frame.w / self.width
        inside = Group((make_outline(self, Paint(WHITE)), *self.shapes), clip=make_outline(self))
        edge = make_outline(self, Paint(None, (0.6, 0.6, 0.6), 0.15 / scale))
        return Group((inside, edge), frame.x, frame.y, 0, scale)

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for faces that print the same."""
        printed = repr((self.width, self.height, self.bleed, self.shapes, self.shape, self.net))
        return hashlib.sha256(printed.encode()).hexdigest()[:20]


def list_corners(piece: Area | Face, grown: float = 0.0) -> list[Point]:
    """Return a piece's corners, clockwise. A hexagon has a point at the top, unless it is wider than high."""
    width, height = piece.width, piece.height
    if piece.shape != HEXAGON:
        return list_frame_corners(Frame(-grown, -grown, width + 2 * grown, height + 2 * grown))
    radius = (min(width, height) + 2 * grown) / math.sqrt(3)
    first = -90 if width < height else -120
    angles = (math.radians(first + 60 * step) for step in range(6))
    return [(width / 2 + radius * math.cos(a), height / 2 + radius * math.sin(a)) for a in angles]


def list_frame_corners(frame: Frame) -> list[Point]:
    """Return a frame's corners, clockwise from the top left."""
    right, bottom = frame.x + frame.w, frame.y + frame.h
    return [(frame.x, frame.y), (right, frame.y), (right, bottom), (frame.x, bottom)]


def list_sides(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Yield the two ends of each side of a polygon."""
    return pairwise([*points, *points[:1]])


def make_outline(piece: Area | Face, paint: Paint | None = None, grown: float = 0.0) -> Geometry:
    """Return the line round a piece, moved outward by `grown`. A net's outline can't be moved."""
    frame = Frame(-grown, -grown, piece.width + 2 * grown, piece.height + 2 * grown)
    if piece.net or piece.shape == HEXAGON:
        corners = piece.net.edge if piece.net else tuple(list_corners(piece, grown))
        return Path(corners, paint or Paint(), True)
    return (Oval if piece.shape == CIRCLE else Box)(frame, paint or Paint())


def measure_clearance(area: Area, points: Iterable[Point]) -> float:
    """Return how far inside the outline the outermost point is. It is negative if that is outside."""
    if area.shape == CIRCLE:
        return min(area.width / 2 - math.dist(point, (area.width / 2, area.height / 2)) for point in points)
    if area.shape != HEXAGON:
        xs, ys = zip(*points, strict=True)
        return float(min(*xs, *ys, area.width - max(xs), area.height - max(ys)))
    edges = list(list_sides(list_corners(area)))
    return min(
        ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / math.dist((x0, y0), (x1, y1))
        for x, y in points
        for (x0, y0), (x1, y1) in edges
    )


def is_round_outline(area: Area, frame: Frame, radius: float) -> bool:
    """Return whether a frame with corners of this radius is a round piece's own outline."""
    gaps = (frame.x - area.x, frame.y - area.y, frame.w - area.width, frame.h - area.height)
    return area.shape == CIRCLE and max(map(abs, (*gaps, radius - frame.w / 2))) < _NEAR
