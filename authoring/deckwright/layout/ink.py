"""Where a face's shapes put ink, and of what colour, worked out without painting the face.

Each shape becomes one or two marks. A mark gives its colour at a point, and, far more cheaply than by trying
points, the colours that it may have within a rectangle. Points are complex numbers, x + y * 1j, in
millimetres on the face: scaling and turning are then one multiplication.
"""

import cmath
import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

from deckwright.core.lengths import POINT
from deckwright.layout import shapes
from deckwright.layout.art.art import Art
from deckwright.layout.art.icons import read_icon_outline
from deckwright.layout.colours import CLEAR, mix_colours
from deckwright.layout.low_ink import PICTURE_FADE
from deckwright.layout.shapes import EM, SPECK, WHITE, Colour, Frame, Geometry, Gradient, get_alpha
from deckwright.layout.text.fonts import Font, GlyphPart, PathStep, trace_glyph

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Fades = tuple[tuple[int, float], ...]  # the id and the opacity of each translucent group, outermost first
Layer = tuple[Fades, Colour]  # what one mark puts on a point

SAMPLES = 48  # points that stand for the ink of one letter
_ROWS = 48  # that a letter's outline is sliced into
_CURVE_STEPS = 4
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, however few of them are taken
# Ems that a line's ink may reach above its baseline, below it, and past its ends. Accents go further.
_ASCII_REACH, _REACH = (0.9, 0.3, 0.1), (1.3, 0.6, 0.3)
_PIXELS_A_MM, _MOST_PIXELS = 2, 1024  # at which a picture is looked at


def join_bounds(every: Iterable[Bounds]) -> Bounds:
    """Return the least bounds that hold all of these."""
    lefts, tops, rights, bottoms = zip(*every, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def bounds_meet(one: Bounds, other: Bounds) -> bool:
    """Say whether two bounds have a point in common."""
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def list_bounds_corners(bounds: Bounds) -> list[complex]:
    """Return the four corners."""
    left, top, right, bottom = bounds
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def _bound_points(points: Sequence[complex]) -> Bounds:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs), min(ys), max(xs), max(ys)


def _bound_frame(frame: Frame) -> Bounds:
    return frame.x, frame.y, frame.x + frame.w, frame.y + frame.h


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

    def bound(self, bounds: Bounds) -> Bounds:
        """Return bounds on the face that hold a shape's own."""
        (left, top, right, bottom), scale, x, y = bounds, self.factor.real, self.origin.real, self.origin.imag
        if self.factor.imag or scale < 0:
            return _bound_points(list(map(self.to_face, list_bounds_corners(bounds))))
        return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale

    def keeps(self, point: complex) -> bool:
        """Say whether the clips leave this point of the face."""
        return all(clip.find_colour(point) for clip in self.clips)

    def may_clip(self, bounds: Bounds) -> bool:
        """Say whether a clip may cut into these bounds."""
        return any(CLEAR in clip.list_colours(bounds) for clip in self.clips)


class Mark(ABC):
    """The ink of one shape. A fill and its stroke are two marks."""

    place: Placement
    bounds: Bounds  # which hold all of its ink
    cost = 1  # the steps that one question about it takes

    def find_colour(self, point: complex) -> Colour | None:
        """Return its colour at a point of the face, or None if it has no ink there."""
        left, top, right, bottom = self.bounds
        if left <= point.real <= right and top <= point.imag <= bottom:
            colour = self._find_own_colour(self.place.to_shape(point))
            return colour if colour and self.place.keeps(point) else None
        return None

    def list_colours(self, bounds: Bounds) -> tuple[Colour, ...]:
        """Return colours that span all it may have within the bounds. CLEAR stands for no ink."""
        origin, factor, *_ = self.place
        colours = self._list_own_colours([(each - origin) / factor for each in list_bounds_corners(bounds)])
        return (*colours, CLEAR) if self.place.may_clip(bounds) else colours

    def split(self) -> Sequence["Mark"]:
        """Return its parts. Only a line of text has several."""
        return (self,)

    @abstractmethod
    def _find_own_colour(self, point: complex) -> Colour | None: ...

    @abstractmethod
    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]: ...


def blend_layers(layers: Iterable[Layer]) -> Colour:
    """Return the colour that these layers print as on white paper. The first is the lowest."""
    colour = WHITE
    entered: list[tuple[tuple[int, float], Colour]] = []  # each open group, with what lay under it
    for fades, paint in (*layers, ((), CLEAR)):
        while entered and tuple(fade for fade, _ in entered) != fades[: len(entered)]:
            (_, opacity), under = entered.pop()
            colour = mix_colours(under, colour, opacity)
        entered += [(fade, colour) for fade in fades[len(entered) :]]
        if alpha := get_alpha(paint):
            colour = paint[:3] if alpha == 1 else mix_colours(colour, paint, alpha)
    return colour


def _span_colours(ranges: Sequence[tuple[float, float]]) -> tuple[Colour, ...]:
    """Return the darkest and lightest colour at each extreme of alpha, given each channel's range."""
    *channels, alphas = ranges
    extremes = product(zip(*channels, strict=True), alphas)
    return tuple(dict.fromkeys((*colour, alpha) if alpha else CLEAR for colour, alpha in extremes))


# Boxes, circles, lines and polygons


class _Figure(Mark):
    def __init__(self, shape: Geometry, place: Placement, reach: float) -> None:
        self.shape, self.place, self.reach = shape, place, reach  # how far the ink lies from the outline
        self._sides: list[tuple[complex, complex]] = []
        if isinstance(shape, shapes.Path):
            points = [complex(*point) for point in shape.points]
            self._sides = [(a, b) for a, b in pairwise(points + points[: shape.closed]) if a != b]
            self.cost = len(points)
            left, top, right, bottom = _bound_points(points)
        else:
            left, top, right, bottom = _bound_frame(shape.frame)
        self.bounds = place.bound((left - reach, top - reach, right + reach, bottom + reach))

    def _measure_depth(self, point: complex) -> float:
        """Return how far inside a box or an oval the point is. It is negative outside."""
        assert not isinstance(self.shape, shapes.Path)
        frame = self.shape.frame
        wide, high = max(frame.w / 2, SPECK), max(frame.h / 2, SPECK)
        x, y = abs(point.real - frame.x - wide), abs(point.imag - frame.y - high)
        if isinstance(self.shape, shapes.Oval):  # exact for a circle, and near the outline of any ellipse
            level, slope = math.hypot(x / wide, y / high), math.hypot(x / wide**2, y / high**2)
            return level * (1 - level) / slope if slope else min(wide, high)
        radius = self.shape.radius
        x, y = x - wide + radius, y - high + radius
        return radius - (math.hypot(x, y) if x > 0 and y > 0 else max(x, y))

    def _misses_outline(self, corners: list[complex]) -> bool:
        """Say whether it is sure that the outline, with its reach, passes nowhere between the corners."""
        if not isinstance(self.shape, shapes.Path):
            return min(map(self._measure_depth, corners)) > self.reach
        for start, end in self._sides:
            length = abs(end - start)
            left, top, right, bottom = _bound_points([(c - start) * length / (end - start) for c in corners])
            if bounds_meet(
                (left, top, right, bottom), (-self.reach, -self.reach, length + self.reach, self.reach)
            ):
                return False
        return True


class Fill(_Figure):
    """The inside of a box, an oval or a polygon."""

    def __init__(self, shape: Geometry, place: Placement, fill: Colour | Gradient) -> None:
        super().__init__(shape, place, 0)
        self._fill = fill

    def _holds(self, point: complex) -> bool:
        if not isinstance(self.shape, shapes.Path):
            return self._measure_depth(point) >= 0
        return sum(winding for x, winding in _cross_sides(self._sides, point.imag) if x < point.real) != 0

    def _find_own_colour(self, point: complex) -> Colour | None:
        if not self._holds(point):
            return None
        fill = self._fill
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
        if not isinstance(self.shape, shapes.Path):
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


def _cross_sides(sides: Iterable[tuple[complex, complex]], y: float) -> Iterator[tuple[float, int]]:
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
        (left, top, right, bottom), (x, y) = _bound_points(corners), gradient.start
        corners = [*corners, complex(min(max(x, left), right), min(max(y, top), bottom))]
    places = [_measure_along(gradient, corner) for corner in corners]
    first, last = min(places), max(places)
    shades = [_find_shade(gradient, first), _find_shade(gradient, last)]
    shades += [(*colour[:3], get_alpha(colour)) for place, colour in gradient.stops if first <= place <= last]
    return _span_colours([(min(channel), max(channel)) for channel in zip(*shades, strict=True)])


# Letters, icons and pictures


class Sign(Mark):
    """A mark that is there to be read: a line of text, a letter, an icon or a picture."""

    size: float  # its em, or its longer side, in millimetres on the face
    colour: Colour | None  # None for a picture that keeps its own colours

    def split(self) -> Sequence["Sign"]:
        """Return its letters. Anything but a line of text is one letter."""
        return (self,)

    def list_samples(self) -> list[complex]:
        """Return points that are spread evenly over a letter's ink. So are the first few of them."""
        return []

    def list_extremes(self) -> list[complex]:
        """Return points of a letter's ink, among which are the outermost in any direction."""
        return self.list_samples()

    @property
    def weight(self) -> float:
        """The area of a letter's ink, in square ems."""
        return 1.0


class _Silhouette:
    """A glyph's or an icon's shape, as the stretches of ink along each of some rows."""

    def __init__(self, contours: list[list[complex]]) -> None:
        self.corners = [point for contour in contours for point in contour] or [0j]
        self.bounds = _, self._top, _, bottom = _bound_points(self.corners)
        self._step = (bottom - self._top) / _ROWS or 1.0
        sides = [side for contour in contours for side in pairwise(contour + contour[:1])]
        self._rows: list[list[float]] = []  # where the ink starts and stops, in turn
        starts, lengths = [], []
        for y in (self._top + (row + 0.5) * self._step for row in range(_ROWS)):
            edges, depth = [], 0
            for x, winding in sorted(_cross_sides(sides, y)):
                if not depth or not depth + winding:
                    edges.append(x)
                depth += winding
            self._rows.append(edges)
            starts += [complex(x, y) for x in edges[::2]]
            lengths += [end - start for start, end in zip(edges[::2], edges[1::2], strict=True)]
        *before, total = accumulate(lengths, initial=0.0)
        self.area = total * self._step
        self.samples = []
        for number in range(SAMPLES if total else 0):
            along = (0.5 + number * _GOLDEN) % 1 * total
            stretch = bisect_right(before, along) - 1
            self.samples.append(starts[stretch] + along - before[stretch])

    def holds(self, point: complex) -> bool:
        row = math.floor((point.imag - self._top) / self._step)
        return 0 <= row < _ROWS and bisect_right(self._rows[row], point.real) % 2 == 1


def _flatten_path(steps: Iterable[PathStep], origin: complex, scale: float) -> list[list[complex]]:
    """Return a path whose y runs up as polygons whose y runs down."""
    contours: list[list[complex]] = []
    for verb, numbers in steps:
        points = [origin + complex(x, -y) * scale for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if verb == "m":
            contours.append([])
        elif verb == "c":
            a, (b, c, d) = contours[-1][-1], points
            shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
            points = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares]
        contours[-1] += points
    return contours


@lru_cache(maxsize=4096)
def _slice_glyph(font: Font, parts: tuple[GlyphPart, ...]) -> _Silhouette:
    paths = (_flatten_path(trace_glyph(font, part), complex(x, -y) / EM, 1 / EM) for part, x, y in parts)
    return _Silhouette([contour for path in paths for contour in path])


@lru_cache(maxsize=512)
def _slice_icon(name: str) -> _Silhouette:
    return _Silhouette(_flatten_path(read_icon_outline(name), 1j, 1))


class _Letter(Sign):
    """A shape of one colour that is drawn in an em square."""

    colour: Colour
    silhouette: _Silhouette

    def _find_own_colour(self, point: complex) -> Colour | None:
        return self.colour if self.silhouette.holds(point) else None

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        return self.colour, CLEAR

    def list_samples(self) -> list[complex]:
        return list(map(self.place.to_face, self.silhouette.samples))

    def list_extremes(self) -> list[complex]:
        return list(map(self.place.to_face, self.silhouette.corners))

    @property
    def weight(self) -> float:
        return self.silhouette.area


class _Glyph(_Letter):
    def __init__(self, silhouette: _Silhouette, place: Placement, colour: Colour) -> None:
        self.silhouette, self.place, self.colour = silhouette, place, colour
        self.size, self.bounds = abs(place.factor), place.bound(silhouette.bounds)


class _Icon(_Letter):
    def __init__(self, icon: shapes.Icon, place: Placement) -> None:
        self._icon, self.colour = icon, icon.colour
        self.place = place.move(complex(icon.frame.x, icon.frame.y), icon.frame.w)
        self.size, self.bounds = abs(self.place.factor), place.bound(_bound_frame(icon.frame))

    @cached_property
    def silhouette(self) -> _Silhouette:  # type: ignore[override]  # most icons touch nothing, and need none
        return _slice_icon(self._icon.name)

    def _find_own_colour(self, point: complex) -> Colour | None:
        return None if self._icon.hollow else super()._find_own_colour(point)  # a hairline hides nothing


class Line(Sign):
    """A run of text. Its bounds are generous, so that it needn't be split unless something is near."""

    colour: Colour

    def __init__(self, run: shapes.Run, place: Placement) -> None:
        self.run, self.place, self.colour = run, place, run.colour
        em = run.size * POINT
        self.size = em * abs(place.factor)
        above, below, beside = _ASCII_REACH if run.text.isascii() else _REACH
        left, right = run.x - beside * em, run.x + run.w + beside * em
        self.bounds = place.bound((left, run.y - above * em, right, run.y + below * em))

    def split(self) -> Sequence[Sign]:
        """Return the glyphs that have ink."""
        return self._letters

    @cached_property
    def _letters(self) -> Sequence[Sign]:
        run, em = self.run, self.run.size * POINT
        sliced = ((_slice_glyph(run.font, glyph.parts), x) for glyph, x in run.locate_glyphs())
        return [_Glyph(s, self.place.move(complex(x, run.y), em), run.colour) for s, x in sliced if s.samples]

    def _find_own_colour(self, point: complex) -> Colour | None:
        on_face = self.place.to_face(point)
        return self.colour if any(letter.find_colour(on_face) for letter in self.split()) else None

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        return self.colour, CLEAR


class Image(Sign):
    """A picture. Its pixels are read only if they are asked about, which raises Mistake if it is damaged."""

    def __init__(self, picture: shapes.Picture, place: Placement) -> None:
        self.picture, self.place, self.colour = picture, place, picture.ink
        self._seen = _bound_frame(picture.seen or picture.frame)
        self.size = max(picture.frame.w, picture.frame.h) * abs(place.factor)
        self.bounds = place.bound(self._seen)

    @property
    def _pixels(self) -> Any:
        side = 2 ** math.ceil(math.log2(min(max(64, self.size * _PIXELS_A_MM), _MOST_PIXELS)))
        return _render_small(self.picture.art, side)

    def _find_pixel(self, point: complex, pixels: Any) -> tuple[int, int]:
        """Return the pixel at a point. Past the picture's frame, its edges are drawn out."""
        frame, (width, height) = self.picture.frame, pixels.size
        x, y = (point.real - frame.x) / frame.w * width, (point.imag - frame.y) / frame.h * height
        return int(min(max(x, 0), width - 1)), int(min(max(y, 0), height - 1))

    def _print_pixel(self, levels: Sequence[int]) -> Colour:
        colour = self.picture.ink or (levels[0] / 255, levels[1] / 255, levels[2] / 255)
        return (
            *(mix_colours(colour, WHITE, PICTURE_FADE) if self.picture.faded else colour),
            levels[3] / 255,
        )

    def _find_own_colour(self, point: complex) -> Colour | None:
        if not bounds_meet((point.real, point.imag) * 2, self._seen):
            return None
        levels = (pixels := self._pixels).getpixel(self._find_pixel(point, pixels))
        return self._print_pixel(levels) if levels[3] else None

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        pixels, asked = self._pixels, _bound_points(corners)
        left, top = self._find_pixel(complex(*asked[:2]), pixels)
        right, bottom = self._find_pixel(complex(*asked[2:]), pixels)
        least, most = zip(*pixels.crop((left, top, right + 1, bottom + 1)).getextrema(), strict=True)
        colours = _span_colours(list(zip(self._print_pixel(least), self._print_pixel(most), strict=True)))
        return colours if join_bounds((asked, self._seen)) == self._seen else (*colours, CLEAR)

    def list_samples(self) -> list[complex]:
        """Return points where the picture is more solid than clear."""
        (left, top, right, bottom), count = self._seen, 3 * SAMPLES
        shares = ((n * _GOLDEN % 1, n * 2**0.5 % 1) for n in range(1, count + 1))
        points = (complex(left + (right - left) * x, top + (bottom - top) * y) for x, y in shares)
        return [self.place.to_face(p) for p in points if get_alpha(self._find_own_colour(p) or CLEAR) > 0.5]


@lru_cache(maxsize=32)
def _render_small(art: Art, side: int) -> Any:
    return art.render(art.choose_size(side * min(1, art.width / art.height))).convert("RGBA")


def make_marks(shape: shapes.Shape, place: Placement) -> list[Mark]:
    """Return the marks of a shape that is no group, from the lowest."""
    match shape:
        case shapes.Run():
            return [Line(shape, place)]
        case shapes.Icon() if shape.frame.w >= SPECK:
            return [_Icon(shape, place)]
        case shapes.Picture() if min(shape.frame.w, shape.frame.h) >= SPECK:
            return [Image(shape, place)]
        case shapes.Box() | shapes.Oval() | shapes.Path():
            fill, stroke = shape.paint.fill, shape.paint.stroke
            marks: list[Mark] = [Fill(shape, place, fill)] if fill else []
            return [*marks, Stroke(shape, place, stroke)] if stroke and shape.paint.width else marks
    return []
