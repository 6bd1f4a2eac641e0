"""Where a face's shapes put ink, and of what colour, worked out without painting the face.

Each shape becomes one or two marks. A mark gives its colour at a point and, far more cheaply than by trying
points, the colours that it may have within a rectangle. Points are complex numbers, x + y * 1j, in
millimetres: scaling and turning are then one multiplication. Text, icons and pictures are in `signs.py`.
"""

import cmath
import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple, Self

from deckwright.layout import shapes
from deckwright.layout.colours import CLEAR, mix_colours
from deckwright.layout.shapes import SPECK, WHITE, Colour, Frame, Geometry, Gradient, Oval, Path, get_alpha

Fades = tuple[tuple[int, float], ...]  # the id and the opacity of each translucent group, outermost first
Layer = tuple[Fades, Colour]  # what one mark puts on a point


class Bounds(NamedTuple):
    """An upright rectangle, by its sides."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> list[complex]:
        """Its corners, clockwise from the top left."""
        left, top, right, bottom = self
        return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]

    @property
    def middle(self) -> complex:
        """Its centre."""
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def meets(self, other: "Bounds") -> bool:
        """Say whether the two have a point in common."""
        return self[0] <= other[2] and other[0] <= self[2] and self[1] <= other[3] and other[1] <= self[3]

    def find_nearest(self, to: complex) -> complex:
        """Return the point if it is inside, or else the nearest one that is."""
        return complex(min(max(to.real, self.left), self.right), min(max(to.imag, self.top), self.bottom))

    def holds(self, point: complex) -> bool:
        """Say whether the point is inside."""
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom


def join_bounds(every: Iterable[Bounds]) -> Bounds:
    """Return the least bounds that hold all of these."""
    lefts, tops, rights, bottoms = zip(*every, strict=True)
    return Bounds(min(lefts), min(tops), max(rights), max(bottoms))


def bound_points(points: Sequence[complex]) -> Bounds:
    """Return the least bounds that hold these points."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Bounds(min(xs), min(ys), max(xs), max(ys))


def bound_frame(frame: Frame) -> Bounds:
    """Return a frame as bounds."""
    return Bounds(frame.x, frame.y, frame.x + frame.w, frame.y + frame.h)


class Placement(NamedTuple):
    """What the groups round a shape do to it: move, scale and turn it, clip it, and fade it."""

    origin: complex = 0j
    factor: complex = 1 + 0j
    clips: tuple["Fill", ...] = ()
    fades: Fades = ()

    def enter(self, group: shapes.Group) -> "Placement":
        """Return the placement of a group's shapes."""
        inner = self.move(complex(group.x, group.y), cmath.rect(group.scale, math.radians(group.turn)))
        if group.clip:
            inner = inner._replace(clips=(*self.clips, Fill(group.clip, inner._replace(clips=()), WHITE)))
        return inner._replace(fades=(*self.fades, (id(group), group.opacity))) if group.opacity < 1 else inner

    def move(self, origin: complex, factor: complex) -> "Placement":
        """Return the placement of something that is scaled by `factor`, and then moved to `origin`."""
        return Placement(self.to_face(origin), self.factor * factor, self.clips, self.fades)

    def to_face(self, point: complex) -> complex:
        """Return where a shape's point lies on the face."""
        return self.origin + point * self.factor

    def to_shape(self, point: complex) -> complex:
        """Return a point of the face as the shape sees it."""
        return (point - self.origin) / self.factor

    def bound(self, left: float, top: float, right: float, bottom: float) -> Bounds:
        """Return bounds on the face that hold a shape's own."""
        scale, x, y = self.factor.real, self.origin.real, self.origin.imag
        if self.factor.imag or scale < 0:
            return bound_points(list(map(self.to_face, Bounds(left, top, right, bottom).corners)))
        return Bounds(x + left * scale, y + top * scale, x + right * scale, y + bottom * scale)

    def keeps(self, point: complex) -> bool:
        """Say whether the clips leave this point of the face."""
        return all(clip.find_colour(point) for clip in self.clips)

    def may_clip(self, bounds: Bounds) -> bool:
        """Say whether a clip may cut into these bounds."""
        return bool(self.clips) and any(CLEAR in clip.list_colours(bounds) for clip in self.clips)


class Mark(ABC):
    """The ink of one shape. A fill and its stroke are two marks."""

    place: Placement
    bounds: Bounds  # on the face; they hold all of its ink
    cost = 1  # the steps that one question about it takes

    def find_colour(self, point: complex) -> Colour | None:
        """Return its colour at a point of the face, or None if it has no ink there."""
        colour = self._find_own_colour(self.place.to_shape(point)) if self.bounds.holds(point) else None
        return colour if colour and self.place.keeps(point) else None

    def list_colours(self, bounds: Bounds) -> tuple[Colour, ...]:
        """Return colours that span all it may have within the bounds. CLEAR stands for no ink."""
        colours = self._list_own_colours(list(map(self.place.to_shape, bounds.corners)))
        return (*colours, CLEAR) if self.place.may_clip(bounds) else colours

    def split(self) -> Sequence[Self]:
        """Return its parts. Only a line of text has several."""
        return (self,)

    # The same two questions, about points as the shape sees them, and without the clips.

    @abstractmethod
    def _find_own_colour(self, point: complex) -> Colour | None: ...

    @abstractmethod
    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]: ...


def blend_layers(layers: Iterable[Layer]) -> Colour:
    """Return the colour that these layers print as on white paper. The first is the lowest."""
    colour = WHITE
    entered: list[tuple[tuple[int, float], Colour]] = []  # each open group, with what lay under it
    for fades, paint in (*layers, ((), CLEAR)):  # the last closes every group
        while entered and tuple(fade for fade, _ in entered) != fades[: len(entered)]:
            (_, opacity), under = entered.pop()
            colour = mix_colours(under, colour, opacity)
        entered += [(fade, colour) for fade in fades[len(entered) :]]
        if alpha := get_alpha(paint):
            colour = paint[:3] if alpha == 1 else mix_colours(colour, paint, alpha)
    return colour


def span_colours(colours: Iterable[Colour]) -> tuple[Colour, ...]:
    """Return a dark and a light colour that enclose these, at their least and their most alpha."""
    *channels, alphas = [(min(channel), max(channel)) for channel in zip(*colours, strict=True)]
    extremes = product(zip(*channels, strict=True), alphas)
    return tuple(dict.fromkeys((*colour, alpha) if alpha else CLEAR for colour, alpha in extremes))


class _Figure(Mark):
    """A box, an oval, a line or a polygon. Its ink may `reach` some way beyond its outline."""

    def __init__(self, shape: Geometry, place: Placement, reach: float) -> None:
        self.shape, self.place, self.reach = shape, place, reach
        self._sides: list[tuple[complex, complex]] = []
        if isinstance(shape, Path):
            points = [complex(*point) for point in shape.points]
            self._sides = [(a, b) for a, b in pairwise(points + points[: shape.closed]) if a != b]
            self.cost = len(points)
            left, top, right, bottom = bound_points(points)
        else:
            left, top, right, bottom = bound_frame(shape.frame)
        self.bounds = place.bound(left - reach, top - reach, right + reach, bottom + reach)

    def _measure_depth(self, point: complex) -> float:
        """Return how far inside a box or an oval the point is. It is negative outside."""
        assert not isinstance(self.shape, Path)
        frame = self.shape.frame
        wide, high = max(frame.w / 2, SPECK), max(frame.h / 2, SPECK)
        x, y = abs(point.real - frame.x - wide), abs(point.imag - frame.y - high)
        if isinstance(self.shape, Oval):  # exact for a circle, and near the outline of any ellipse
            level, slope = math.hypot(x / wide, y / high), math.hypot(x / wide**2, y / high**2)
            return level * (1 - level) / slope if slope else min(wide, high)
        radius = self.shape.radius
        x, y = x - wide + radius, y - high + radius
        return radius - (math.hypot(x, y) if x > 0 and y > 0 else max(x, y))

    def _misses_outline(self, corners: list[complex]) -> bool:
        """Say whether it is sure that the outline, with its reach, passes nowhere between the corners."""
        if not isinstance(self.shape, Path):
            return min(map(self._measure_depth, corners)) > self.reach
        for start, end in self._sides:  # each is tried as if it lay along the x axis
            length = abs(end - start)
            turned = bound_points([(c - start) * length / (end - start) for c in corners])
            if turned.meets(Bounds(-self.reach, -self.reach, length + self.reach, self.reach)):
                return False
        return True


class Fill(_Figure):
    """The inside of a box, an oval or a polygon."""

    def __init__(self, shape: Geometry, place: Placement, fill: Colour | Gradient) -> None:
        super().__init__(shape, place, 0)
        self._fill = fill

    def _holds(self, point: complex) -> bool:
        if not isinstance(self.shape, Path):
            return self._measure_depth(point) >= 0
        return sum(winding for x, winding in cross_sides(self._sides, point.imag) if x < point.real) != 0

    def _find_own_colour(self, point: complex) -> Colour | None:
        fill = self._fill if self._holds(point) else None
        return _find_shade(fill, _measure_along(fill, point)) if isinstance(fill, Gradient) else fill

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        colours = _list_shades(self._fill, corners) if isinstance(self._fill, Gradient) else (self._fill,)
        if not self._misses_outline(corners):
            return (*colours, CLEAR)
        return colours if self._holds(corners[0]) else (CLEAR,)


class Stroke(_Figure):
    """A line, or the line round a shape. Dashes count as a line that is half clear."""

    def __init__(self, shape: Geometry, place: Placement, colour: Colour) -> None:
        super().__init__(shape, place, shape.paint.width / 2)
        self._colour = (*colour[:3], get_alpha(colour) / 2) if shape.paint.dash else colour

    def _find_own_colour(self, point: complex) -> Colour | None:
        if not isinstance(self.shape, Path):
            return self._colour if abs(self._measure_depth(point)) <= self.reach else None
        for number, (start, end) in enumerate(self._sides):
            seen = (point - start) / (end - start)
            is_beside = 0 <= seen.real <= 1 and abs(seen.imag * (end - start)) <= self.reach
            is_joint = number or self.shape.closed  # which is round, where an end is cut square
            if is_beside or (is_joint and abs(point - start) <= self.reach):
                return self._colour
        return None

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        return (CLEAR,) if self._misses_outline(corners) else (self._colour, CLEAR)


def cross_sides(sides: Iterable[tuple[complex, complex]], y: float) -> Iterator[tuple[float, int]]:
    """Yield the x at which each side crosses this height, with 1 if it runs down and -1 if up."""
    for start, end in sides:
        if (start.imag <= y) != (end.imag <= y):
            x = start.real + (end.real - start.real) * (y - start.imag) / (end.imag - start.imag)
            yield x, 1 if end.imag > y else -1


def _measure_along(gradient: Gradient, point: complex) -> float:
    """Return a point's place in a gradient, which runs from 0 to 1."""
    start, end = complex(*gradient.start), complex(*gradient.end)
    if gradient.radial:
        return math.hypot((point - start).real / end.real, (point - start).imag / end.imag)
    return ((point - start) / (end - start)).real


def _find_shade(gradient: Gradient, along: float) -> Colour:
    stops = gradient.stops
    passed = bisect_right(stops, along, key=lambda stop: stop[0])
    (start, one), (end, other) = stops[max(0, passed - 1)], stops[min(passed, len(stops) - 1)]
    share = (along - start) / (end - start) if end > start else 0
    alpha = get_alpha(one) + (get_alpha(other) - get_alpha(one)) * share
    # As in CSS, each colour counts by its alpha.
    return (*mix_colours(one[:3], other, get_alpha(other) * share / alpha), alpha) if alpha else CLEAR


def _list_shades(gradient: Gradient, corners: list[complex]) -> tuple[Colour, ...]:
    if gradient.radial:  # the point nearest to its centre may be no corner
        corners = [*corners, bound_points(corners).find_nearest(complex(*gradient.start))]
    places = [_measure_along(gradient, corner) for corner in corners]
    first, last = min(places), max(places)
    shades = [_find_shade(gradient, first), _find_shade(gradient, last)]
    shades += [(*colour[:3], get_alpha(colour)) for place, colour in gradient.stops if first <= place <= last]
    return span_colours(shades)
