"""The ink of text, icons and pictures: the marks that are there to be read."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from deckwright.core.lengths import POINT
from deckwright.layout.art.art import Art
from deckwright.layout.art.icons import read_icon_outline
from deckwright.layout.colours import CLEAR, mix_colours
from deckwright.layout.ink import Mark, Placement, bound_frame, bound_points, cross_sides, span_colours
from deckwright.layout.low_ink import PICTURE_FADE
from deckwright.layout.shapes import EM, SPECK, WHITE, Colour, Icon, Picture, Run, Shape, get_alpha
from deckwright.layout.text.fonts import Font, GlyphPart, PathStep, trace_glyph

_SAMPLES = 48  # points that stand for the ink of one letter
_ROWS = 48  # that a letter's outline is sliced into
# Of a cubic curve's four points, at the end of each straight step that stands for it.
_CURVE_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3) for t in (0.25, 0.5, 0.75, 1)
]
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, however few of them are taken
# Ems that a line's ink may reach above its baseline, below it, and past its ends. Accents go further.
_ASCII_REACH, _REACH = (0.9, 0.3, 0.1), (1.3, 0.6, 0.3)
_PIXELS_A_MM, _MOST_PIXELS = 2, 1024  # at which a picture is looked at


class Sign(Mark):
    """A line of text, a letter, an icon or a picture."""

    name = ""  # a line's text, or which icon or picture it is
    size: float  # its em, or its longer side, in millimetres on the face
    colour: Colour | None  # None for a picture that keeps its own colours

    @property
    def weight(self) -> float:
        """The area of a letter's ink, in square ems. Any other sign counts as 1."""
        return 1.0

    def list_samples(self) -> list[complex]:
        """Return points that are spread evenly over a letter's ink. So are the first few of them."""
        return []

    def list_extremes(self) -> list[complex]:
        """Return points of a letter's ink, among which are the outermost in any direction."""
        return self.list_samples()

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        return self.colour or CLEAR, CLEAR


class _Silhouette:
    """A glyph's or an icon's shape. Most are asked only for their bounds, so the rest waits until needed."""

    def __init__(self, contours: list[list[complex]]) -> None:
        self._contours = contours
        self.corners = [point for contour in contours for point in contour] or [0j]
        self.bounds = left, top, right, bottom = bound_points(self.corners)
        self.has_ink = left < right and top < bottom
        self._step = (bottom - top) / _ROWS or 1.0
        self._heights = [top + (row + 0.5) * self._step for row in range(_ROWS)]

    @cached_property
    def _rows(self) -> list[list[float]]:
        """Where the ink starts and stops, in turn, at each of the heights."""
        heights, crossing = self._heights, [list[tuple[complex, complex]]() for _ in self._heights]
        for contour in self._contours:
            rows = [bisect_left(heights, point.imag) for point in contour + contour[:1]]
            for side, (one, other) in zip(pairwise(contour + contour[:1]), pairwise(rows), strict=True):
                for row in range(one, other) if one < other else range(other, one):
                    crossing[row].append(side)
        return list(map(_find_edges, crossing, heights))

    @cached_property
    def _stretches(self) -> list[tuple[complex, float]]:
        """The start and the length of each stretch of ink."""
        return [
            (complex(start, y), end - start)
            for y, edges in zip(self._heights, self._rows, strict=True)
            for start, end in zip(edges[::2], edges[1::2], strict=True)
        ]

    @cached_property
    def area(self) -> float:
        return sum(length for _, length in self._stretches) * self._step

    @cached_property
    def samples(self) -> list[complex]:
        *before, total = accumulate((length for _, length in self._stretches), initial=0.0)
        samples = []
        for number in range(_SAMPLES if total else 0):
            along = (0.5 + number * _GOLDEN) % 1 * total
            stretch = bisect_right(before, along) - 1
            samples.append(self._stretches[stretch][0] + along - before[stretch])
        return samples

    def holds(self, point: complex) -> bool:
        row = math.floor((point.imag - self.bounds.top) / self._step)
        return 0 <= row < _ROWS and bisect_right(self._rows[row], point.real) % 2 == 1


def _find_edges(sides: list[tuple[complex, complex]], y: float) -> list[float]:
    """Return where a line at this height enters and leaves an outline."""
    edges, depth = [], 0
    for x, winding in sorted(cross_sides(sides, y)):
        if not depth or not depth + winding:
            edges.append(x)
        depth += winding
    return edges


def _flatten_path(steps: Iterable[PathStep], origin: complex, scale: float) -> list[list[complex]]:
    """Return a path whose y runs up as polygons whose y runs down."""
    contours: list[list[complex]] = []
    for verb, numbers in steps:
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if verb == "m":
            contours.append([])
        elif verb == "c":
            a, (b, c, d) = contours[-1][-1], points
            points = [p * a + q * b + r * c + s * d for p, q, r, s in _CURVE_WEIGHTS]
        contours[-1] += points
    return [[origin + point.conjugate() * scale for point in contour] for contour in contours]


@lru_cache(maxsize=4096)
def _slice_glyph(font: Font, parts: tuple[GlyphPart, ...]) -> _Silhouette:
    paths = (_flatten_path(trace_glyph(font, part), complex(x, -y) / EM, 1 / EM) for part, x, y in parts)
    return _Silhouette([contour for path in paths for contour in path])


@lru_cache(maxsize=512)
def _slice_icon(name: str) -> _Silhouette:
    return _Silhouette(_flatten_path(read_icon_outline(name), 1j, 1))


class _Letter(Sign):
    """A glyph, in one colour. Its placement takes in its size, so that it sees an em as 1."""

    def __init__(self, silhouette: _Silhouette, place: Placement, colour: Colour) -> None:
        self._silhouette, self.place, self.colour = silhouette, place, colour
        self.size, self.bounds = abs(place.factor), place.bound(*silhouette.bounds)

    @property
    def weight(self) -> float:
        return self._silhouette.area

    def _find_own_colour(self, point: complex) -> Colour | None:
        return self.colour if self._silhouette.holds(point) else None

    def list_samples(self) -> list[complex]:
        return list(map(self.place.to_face, self._silhouette.samples))

    def list_extremes(self) -> list[complex]:
        return list(map(self.place.to_face, self._silhouette.corners))


class _Icon(_Letter):
    """A built-in icon."""

    weight = 1.0

    def __init__(self, icon: Icon, place: Placement) -> None:
        self.name, self.colour, self._is_hollow = icon.name, icon.colour, icon.hollow
        self.place = place.move(complex(icon.frame.x, icon.frame.y), icon.frame.w)
        self.size, self.bounds = abs(self.place.factor), self.place.bound(0, 0, 1, 1)

    @cached_property
    def _silhouette(self) -> _Silhouette:  # type: ignore[override]  # most icons touch nothing, and need none
        return _slice_icon(self.name)

    def _find_own_colour(self, point: complex) -> Colour | None:
        return None if self._is_hollow else super()._find_own_colour(point)  # a hairline hides nothing


class Line(Sign):
    """A run of text. Its bounds are generous, so that it needn't be split unless something is near."""

    def __init__(self, run: Run, place: Placement) -> None:
        self.run, self.place, self.name, self.colour = run, place, run.text, run.colour
        em = run.size * POINT
        self.size = em * abs(place.factor)
        above, below, beside = _ASCII_REACH if run.text.isascii() else _REACH
        left, right = run.x - beside * em, run.x + run.w + beside * em
        self.bounds = place.bound(left, run.y - above * em, right, run.y + below * em)

    def split(self) -> Sequence[Sign]:  # type: ignore[override]  # the parts of a line are no lines
        """Return the glyphs that have ink."""
        return self._letters

    @cached_property
    def _letters(self) -> Sequence[Sign]:
        run, letters = self.run, []
        for glyph, x in run.locate_glyphs():
            if (silhouette := _slice_glyph(run.font, glyph.parts)).has_ink:
                place = self.place.move(complex(x, run.y), run.size * POINT)
                letters.append(_Letter(silhouette, place, run.colour))
        return letters

    def _find_own_colour(self, point: complex) -> Colour | None:
        on_face = self.place.to_face(point)
        return self.colour if any(letter.find_colour(on_face) for letter in self._letters) else None


class _Picture(Sign):
    """A picture. Its pixels are read only if they are asked about, which raises Mistake if it is damaged."""

    def __init__(self, picture: Picture, place: Placement) -> None:
        self._picture, self.place, self.name, self.colour = picture, place, picture.art.key, picture.ink
        self._seen = bound_frame(picture.seen or picture.frame)
        self.size = max(picture.frame.w, picture.frame.h) * abs(place.factor)
        self.bounds = place.bound(*self._seen)
        self._side = 2 ** math.ceil(math.log2(min(max(64, self.size * _PIXELS_A_MM), _MOST_PIXELS)))

    def _find_pixel(self, point: complex, pixels: Any) -> tuple[int, int]:
        """Return the pixel at a point. Past the picture's frame, its edges are drawn out."""
        frame, (width, height) = self._picture.frame, pixels.size
        (across, down), offset = self._picture.flip, point - self._seen.middle
        point = self._seen.middle + complex(offset.real * across, offset.imag * down)
        x, y = (point.real - frame.x) / frame.w * width, (point.imag - frame.y) / frame.h * height
        return int(min(max(x, 0), width - 1)), int(min(max(y, 0), height - 1))

    def _to_printed(self, levels: Sequence[int]) -> Colour:
        colour = self.colour or (levels[0] / 255, levels[1] / 255, levels[2] / 255)
        return (*mix_colours(colour, WHITE, PICTURE_FADE if self._picture.faded else 0), levels[3] / 255)

    def _find_own_colour(self, point: complex) -> Colour | None:
        pixels = _render_small(self._picture.art, self._side)
        levels = pixels.getpixel(self._find_pixel(point, pixels))
        return self._to_printed(levels) if levels[3] and self._seen.holds(point) else None

    def _list_own_colours(self, corners: list[complex]) -> tuple[Colour, ...]:
        pixels = _render_small(self._picture.art, self._side)
        xs, ys = zip(*(self._find_pixel(corner, pixels) for corner in corners), strict=True)
        extremes = zip(*pixels.crop((min(xs), min(ys), max(xs) + 1, max(ys) + 1)).getextrema(), strict=True)
        colours = span_colours(map(self._to_printed, extremes))
        return colours if all(map(self._seen.holds, corners)) else (*colours, CLEAR)

    def list_samples(self) -> list[complex]:
        """Return points where the picture is more solid than clear."""
        left, top, right, bottom = self._seen
        shares = ((n * _GOLDEN % 1, n * 2**0.5 % 1) for n in range(1, 3 * _SAMPLES + 1))
        points = (complex(left + (right - left) * x, top + (bottom - top) * y) for x, y in shares)
        return [self.place.to_face(p) for p in points if get_alpha(self._find_own_colour(p) or CLEAR) > 0.5]


def make_sign(shape: Shape, place: Placement) -> Sign | None:
    """Return the ink of a run of text, an icon or a picture, unless it is too small to have any."""
    if isinstance(shape, Run):
        return Line(shape, place)
    if isinstance(shape, Icon | Picture) and min(shape.frame.w, shape.frame.h) >= SPECK:
        return _Icon(shape, place) if isinstance(shape, Icon) else _Picture(shape, place)
    return None


@lru_cache(maxsize=32)
def _render_small(art: Art, side: int) -> Any:
    return art.render(art.choose_size(side * min(1, art.width / art.height))).convert("RGBA")
