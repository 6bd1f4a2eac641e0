"""Check that a finished face can be read: no text is overprinted, covered, faint, tiny or cut off.

Most text lies on plain ground, and is passed whole. The rest is halved until a part can be passed or is one
letter, which is then judged at points of its ink.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.core.wording import counted, quoted
from deckwright.layout import ink
from deckwright.layout.colours import CLEAR, measure_contrast
from deckwright.layout.ink import Bounds, Layer, Line, Mark, Placement, Sign, blend_layers, bounds_meet
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.shapes import (
    BLACK,
    Area,
    Colour,
    Group,
    Icon,
    Run,
    Shape,
    get_alpha,
    measure_clearance,
)

_LEAST_CONTRAST, _LEAST_LARGE_CONTRAST = 1.7, 1.3  # #ccc on white has 1.6, and white on gold 1.4
_GOOD_CONTRAST = 3.0
_LARGE_TYPE, _HUGE_TYPE, _TINY_TYPE = 18 * POINT, 36 * POINT, 3 * POINT
_UNSEEN, _PALE = 0.02, 0.45  # how far ink moves the ground's red, green or blue, of 1
_SHADOW_OFFSET = 0.4  # ems, as are the next four
_THIN_LINE = 0.15  # one that strikes a text through, and doesn't hide it
_THINNEST_OUTLINE = 0.02
_OVERHANG = 0.1  # on a page, whose margin has room for the tail of a j
_LARGE_GROUND = 3.0  # an icon that is this much larger than a text can be its ground
_DOT, _BRUSH = 0.02, 0.008  # square ems: a full stop's ink, and where a descender touches the line below
_OVERLAPPED, _COVERED, _FAINT = 0.1, 0.3, 0.45  # shares of a letter's ink
_FEW_SAMPLES = 20
_MOST_BLENDS = 32  # past that, halving the text is quicker
_ORNAMENT, _ORNAMENT_SHARE = 18.0, 0.28  # mm, and of the face's shorter side: an icon so large is decoration
_MARGIN, _GRAZE, _TOLERANCE = 3.0, 0.1, 0.01  # mm
_MINIATURE = 0.5  # a layout that is scaled down so far is a picture of a piece, and not there to be read
_BRANCH = 16
_STEPS, _STEPS_A_MARK = 2_000_000, 1_000  # for a game, and more for each mark of each face


_Choices = tuple[tuple[ink.Fades, tuple[Colour, ...]], ...]  # layers, each with the colours that it may have
_Backings = list[
    list[Layer]
]  # what a text can stand out against, over its ground: nothing, an outline, a shadow


class Source(NamedTuple):
    """One of a layout's shapes, as it was drawn once."""

    kind: str  # its type
    at: Location
    counts: bool = False  # a field of the card says how often it is repeated


@dataclass(eq=False)
class Drawing:
    """The marks of one Source. They belong together, so none is judged against another."""

    source: Source
    top: Location  # of the layout's top-level shape that it is, or is within
    marks: list[Mark] = field(default_factory=list)
    outline: list[Layer] = field(default_factory=list)  # the line round its letters, if it has one
    signs: list[Sign] = field(default_factory=list)  # those of its marks that are to be read
    bounds: Bounds = (0, 0, 0, 0)

    @cached_property
    def words(self) -> str:
        """Its letters, without spaces."""
        return "".join("".join(sign.run.text for sign in self.signs if isinstance(sign, Line)).split())

    @cached_property
    def size(self) -> float:
        """The size of its largest type or icon, in millimetres."""
        return max(sign.size for sign in self.signs)

    @property
    def is_symbol(self) -> bool:
        """Whether it is one icon, or one sign such as ♥."""
        return len(self.signs) == 1 and len(self.words) < 2 and not self.words.isalnum()

    def describe(self, near: Bounds) -> str:
        """Name it for a message. A text is named by its line that is at these bounds."""
        lines = [sign for sign in self.signs if isinstance(sign, Line)]
        middle = ((near[0] + near[2]) / 2, (near[1] + near[3]) / 2) * 2
        lines.sort(key=lambda line: (not bounds_meet(line.bounds, middle), abs(line.bounds[3] - near[3])))
        return f"the text {quoted(lines[0].run.text.strip())}" if lines else "an icon"


def collect_drawings(
    shapes: Iterable[Shape], sources: Mapping[int, tuple[Shape, Source]], top: Location, low_ink: bool
) -> list[Drawing]:
    """Return the ink of shapes as they will print, from the lowest. `sources` are by the shapes' ids."""
    drawings: list[Drawing] = []
    for shape, place, source in _flatten(shapes, sources, Placement(), Source("background", top)):
        if not drawings or drawings[-1].source is not source or source.kind == "background":
            drawings.append(Drawing(source, top))
        _add_shape(drawings[-1], spare_ink([shape])[0] if low_ink else shape, place)
    drawings = [drawing for drawing in drawings if drawing.marks]
    for drawing in drawings:
        drawing.bounds = ink.join_bounds([mark.bounds for mark in drawing.marks])
    return drawings


def _flatten(
    shapes: Iterable[Shape], sources: Mapping[int, tuple[Shape, Source]], place: Placement, outer: Source
) -> Iterator[tuple[Shape, Placement, Source]]:
    """Yield the shapes out of their groups, each with where it lies and what drew it."""
    for shape in shapes:
        _, source = sources.get(id(shape), (shape, outer))
        if isinstance(shape, Group):
            yield from _flatten(shape.shapes, sources, place.enter(shape), source)
        else:
            yield shape, place, source


def _add_shape(drawing: Drawing, shape: Shape, place: Placement) -> None:
    if isinstance(shape, Run | Icon) and shape.stroke:
        em = shape.size * POINT if isinstance(shape, Run) else shape.frame.w
        if shape.stroke / 2 >= _THINNEST_OUTLINE * em:
            drawing.outline = [(place.fades, shape.colour)]
        return
    for mark in ink.make_marks(shape, place):
        drawing.marks.append(mark)
        is_artwork = drawing.source.kind == "image" or abs(place.factor) <= _MINIATURE
        # Text in a clear colour is only there to take up room.
        if isinstance(mark, Sign) and not is_artwork and mark.colour != CLEAR:
            drawing.signs.append(mark)


class _Index:
    """Finds the drawings near some bounds without trying them all, by halving them again and again."""

    def __init__(self, drawings: list[Drawing]) -> None:
        self._drawings, self._halves = drawings, list[tuple[Bounds, _Index]]()
        if len(drawings) > _BRANCH:
            left, top, right, bottom = ink.join_bounds(each.bounds[:2] * 2 for each in drawings)
            axis = 0 if right - left > bottom - top else 1
            self._drawings, in_line = [], sorted(drawings, key=lambda each: each.bounds[axis])
            for half in (in_line[: len(in_line) // 2], in_line[len(in_line) // 2 :]):
                self._halves.append((ink.join_bounds(each.bounds for each in half), _Index(half)))

    def find(self, bounds: Bounds) -> list[Drawing]:
        found = [each for each in self._drawings if bounds_meet(each.bounds, bounds)]
        for outer, half in self._halves:
            if bounds_meet(outer, bounds):
                found += half.find(bounds)
        return found


class _Near(NamedTuple):
    """A mark that is near a text, and what it is to that text."""

    mark: Mark
    drawing: Drawing
    is_later: bool
    is_rival: bool = False  # it is to be read too, so the two mustn't overlap


class FaceChecker:
    """Checks a game's finished faces. The work is limited, in proportion to what the faces hold."""

    def __init__(self) -> None:
        self._budget = Budget(_STEPS)

    def check(self, drawings: list[Drawing], area: Area, safe: float, is_whole: bool) -> list[Finding]:
        """Return what is wrong with a face. Unless it `is_whole`, only its edges are checked."""
        self._budget.steps = max(0, self._budget.steps)
        self._budget.earn(_STEPS_A_MARK * sum(len(drawing.marks) for drawing in drawings))
        face, found = _Face(drawings, area, self._budget), dict[tuple[str, Location], Finding]()
        readable = [drawing for drawing in drawings if drawing.signs]
        texts = [drawing for drawing in readable if drawing.source.kind != "icon"]
        # A damaged picture is reported where it is named, and only a heap of shapes uses up the budget.
        with suppress(Mistake, OutOfBudget):
            for drawing in readable:
                if ("text-overflow", drawing.top) not in found and (
                    finding := face.check_edges(drawing, safe)
                ):
                    found.setdefault((finding.code, finding.at), finding)
            reported = set()
            for text in texts if is_whole else ():
                if text.source.at not in reported and (finding := face.check_text(text)):
                    found.setdefault((finding.code, finding.at), finding)
                    reported.add(text.source.at)
        return list(found.values())


class _Face:
    def __init__(self, drawings: list[Drawing], area: Area, budget: Budget) -> None:
        self._drawings, self._area, self._budget = drawings, area, budget
        self._order = {drawing: number for number, drawing in enumerate(drawings)}
        self._index = _Index(drawings)
        self._strengths: dict[Drawing, float] = {}

    def _find_neighbours(self, drawing: Drawing, bounds: Bounds) -> list[Drawing]:
        """Return the other drawings that reach these bounds, from the lowest."""
        found = self._index.find(bounds)
        self._budget.spend(len(found))
        return sorted((other for other in found if other is not drawing), key=self._order.__getitem__)

    # What is meant as decoration

    def _is_pale(self, drawing: Drawing) -> bool:
        """Say whether a text or an icon shows against what is under it, but only as a tint."""
        if drawing not in self._strengths:
            self._strengths[drawing] = self._measure_strength(drawing)
        return _UNSEEN < self._strengths[drawing] <= _PALE

    def _measure_strength(self, drawing: Drawing) -> float:
        """Return how far its first sign moves the ground's colour, at the most of a few points."""
        sign, strength = drawing.signs[0], 0.0
        lower = [
            each for each in self._find_neighbours(drawing, sign.bounds) if self._is_later(drawing, each)
        ]
        marks = [mark for each in lower for mark in each.marks]
        start, _, end, _ = ink.list_bounds_corners(sign.bounds)
        across = [start + (end - start) * share for share in (0.5, 0.25, 0.75)]
        for point in across if sign.colour else sign.list_samples()[:_FEW_SAMPLES]:
            under = self._list_layers(marks, point)
            inked = blend_layers(
                [*under, (sign.place.fades, sign.colour or sign.find_colour(point) or CLEAR)]
            )
            strength = max(strength, *(abs(a - b) for a, b in zip(blend_layers(under), inked, strict=True)))
            if strength > _PALE:
                break
        return strength

    def _is_later(self, drawing: Drawing, other: Drawing) -> bool:
        return self._order[drawing] > self._order[other]

    def _is_watermark(self, text: Drawing) -> bool:
        """Say whether a text is pale, and either huge, or large and translucent or behind smaller text."""
        if text.size < _LARGE_TYPE or not self._is_pale(text):
            return False
        first = text.signs[0]
        if text.size >= _HUGE_TYPE or first.place.fades or get_alpha(first.colour or BLACK) < 1:
            return True
        others = self._find_neighbours(text, text.bounds)
        return any(o.words and self._is_later(o, text) and 1.5 * o.size <= text.size for o in others)

    def _is_ornament(self, icon: Drawing) -> bool:
        """Say whether an icon is decoration: pale, large, or part of a pattern."""
        side = min(self._area.width, self._area.height)
        is_large = icon.size >= max(_ORNAMENT_SHARE * side, min(_ORNAMENT, 0.75 * side))
        return icon.source.at in self._patterns or (
            not icon.source.counts and (is_large or self._is_pale(icon))
        )

    @cached_property
    def _icons(self) -> dict[Location, list[Drawing]]:
        icons = defaultdict(list)
        for drawing in self._drawings:
            if drawing.source.kind == "icon":
                icons[drawing.source.at].append(drawing)
        return icons

    @cached_property
    def _patterns(self) -> set[Location]:
        return {at for at, icons in self._icons.items() if _is_pattern(icons, self._area)}

    # The edges

    def check_edges(self, drawing: Drawing, safe: float) -> Finding | None:
        """Report ink that is off the piece or cut away by a clip, or else text that is near the edge."""
        is_icon, place = drawing.source.kind == "icon", drawing.signs[0].place
        corners = ink.list_bounds_corners(drawing.bounds)
        if self._measure_gap(corners) >= (0 if is_icon else safe) and not place.may_clip(drawing.bounds):
            return None
        if self._is_ornament(drawing) if is_icon else self._is_watermark(drawing):
            return None
        for sign in drawing.signs:
            if what := self._find_cut(sign):
                if not is_icon:
                    message = f"{drawing.describe(sign.bounds)} runs off {what}"
                    return error("text-overflow", drawing.top, message, "Move its box inward.")
                icons = self._icons[drawing.source.at]
                lost = sum(bool(self._find_cut(each)) for icon in icons for each in icon.signs)
                some = f"{lost:,} of {counted(len(icons), 'icon')}" if len(icons) > 1 else "an icon"
                message = f"{some} {'run' if lost > 1 else 'runs'} off {what}"
                remedy = "Move the icons inward, or draw them fewer, smaller or closer together."
                return error("text-overflow", drawing.top, message, remedy)
        lines = [sign for sign in drawing.signs if isinstance(sign, Line)]
        gaps = {line: self._measure_gap(_list_capital_corners(line)) for line in lines}
        if safe and gaps and (gap := gaps[line := min(gaps, key=gaps.__getitem__)]) < safe - _TOLERANCE:
            distance = f"{max(gap, 0):.1f} mm from the edge"
            message = f"{drawing.describe(line.bounds)} is {distance}, outside the safe zone of {safe:g} mm"
            return warning(
                "outside-safe-zone", drawing.top, message, "Move it inward: a cut may stray that far."
            )
        return None

    def _measure_gap(self, points: Iterable[complex]) -> float:
        return measure_clearance(self._area, [(point.real, point.imag) for point in points])

    def _find_cut(self, sign: Sign) -> str:
        """Return what cuts some of a sign's ink away, or nothing."""

        def may_be_cut(mark: Mark) -> bool:
            return self._measure_gap(ink.list_bounds_corners(mark.bounds)) < 0 or mark.place.may_clip(
                mark.bounds
            )

        for letter in filter(may_be_cut, sign.split()) if may_be_cut(sign) else ():
            graze = _OVERHANG * letter.size if self._area.safe is None else _GRAZE
            if (points := letter.list_extremes()) and self._measure_gap(points) < -graze:
                return "the card"
            samples = letter.list_samples()
            if sum(not letter.place.keeps(point) for point in samples) > _OVERLAPPED * len(samples):
                return "the layout that it is drawn in"
        return ""

    # Text against what is under it and over it

    def check_text(self, text: Drawing) -> Finding | None:
        """Report the first thing that keeps a text from being read."""
        for sign in text.signs:
            if sign.size < _TINY_TYPE and isinstance(sign, Line) and sign.split():
                message = (
                    f"{text.describe(sign.bounds)} prints at {sign.size / POINT:.2g} pt, too small to read"
                )
                return warning("faint-text", text.source.at, message, "Shorten it, or make it larger.")
        if self._is_watermark(text):
            return None
        near, backings = list[_Near](), [[], text.outline] if text.outline else [[]]
        for other in self._find_neighbours(text, text.bounds):
            is_later = self._is_later(other, text)
            if other.signs and _is_shadow(text, other):
                if is_later:
                    return None
                backings.append([(other.signs[0].place.fades, other.signs[0].colour or BLACK)])
            elif other.signs and not self._is_ground(other, text):
                near += [_Near(sign, other, is_later, True) for sign in other.signs]
            else:
                marks = other.signs if other.words else other.marks
                near += [_Near(mark, other, is_later) for mark in marks if not _is_thin(mark, text)]
        # A table's or a grid's cells are behind its own text. An underline is too low to be one.
        cells = [
            m for m in text.marks if isinstance(m, ink.Fill) and m.bounds[3] - m.bounds[1] > text.size / 2
        ]
        near += [_Near(cell, text, False) for cell in cells]
        near.sort(key=lambda each: self._order[each.drawing])
        return next(self._judge_signs(text, text.signs, near, backings), None)

    def _is_ground(self, other: Drawing, text: Drawing) -> bool:
        """Say whether a text may lie on this other text or icon, as on a badge or a watermark."""
        if not other.is_symbol:
            return self._is_watermark(other)
        colours = other.signs[0].colour, text.signs[0].colour or BLACK
        stands_out = not colours[0] or measure_contrast(colours[0], colours[1]) >= _GOOD_CONTRAST
        is_large = other.size >= _LARGE_GROUND * text.size
        if (is_large and stands_out) or _is_badge(other, text) or self._is_pale(other):
            return True
        return other.source.kind == "icon" and self._is_ornament(other)

    def _judge_signs(
        self, text: Drawing, signs: Sequence[Sign], near: list[_Near], backings: _Backings
    ) -> Iterator[Finding]:
        """Yield what is wrong with some lines or letters of a text."""
        bounds = ink.join_bounds([sign.bounds for sign in signs])
        self._budget.spend(len(signs) + sum(each.mark.cost for each in near))
        near = [each for each in near if bounds_meet(each.mark.bounds, bounds)]
        if _is_plainly_legible(signs, bounds, near, backings):
            return
        if len(signs) > 1:
            yield from self._judge_signs(text, signs[: len(signs) // 2], near, backings)
            yield from self._judge_signs(text, signs[len(signs) // 2 :], near, backings)
            return
        near = [each._replace(mark=part) for each in near for part in each.mark.split()]
        if not isinstance(signs[0], Line):
            yield from self._judge_letter(text, signs[0], near, backings)
        elif letters := [letter for letter in signs[0].split() if letter.weight >= _DOT]:
            yield from self._judge_signs(text, letters, near, backings)

    def _judge_letter(
        self, text: Drawing, letter: Sign, near: list[_Near], backings: _Backings
    ) -> Iterator[Finding]:
        at, samples = text.source.at, letter.list_samples()
        others = [each for each in near if not each.is_rival and (letter.colour or each.is_later)]
        under = [each.mark for each in others if not each.is_later]
        over = [each.mark for each in others if each.is_later]
        own, covered, faint = (letter.place.fades, letter.colour or BLACK), list[complex](), 0
        for point in (few := samples[:_FEW_SAMPLES]):
            below, above = self._list_layers(under, point), self._list_layers(over, point)
            if not _is_legible(own, letter.size, below, above, backings):
                if above and _is_legible(own, letter.size, below, [], backings):
                    covered.append(point)
                else:
                    faint += 1
        if len(covered) > _COVERED * len(few):
            cover = next(
                each for each in reversed(others) if each.mark.find_colour(covered[0])
            ).drawing.source
            remedy = f"Shorten the text, move or narrow its box, or list it after that {cover.kind}"
            yield warning(
                "hidden-text",
                at,
                f"a later {cover.kind} covers {text.describe(letter.bounds)}",
                _refer(remedy, cover, at),
            )
        elif rival := self._find_rival(text, letter, samples, near):
            # Whichever of two texts it shows on, it is reported at the first, and so once for all cards.
            pair = [(each.source, each.describe(letter.bounds)) for each in (text, rival.drawing)]
            is_swapped = not rival.is_later and rival.drawing.source.kind != "icon"
            (first, name), (second, other) = pair[::-1] if is_swapped else pair
            remedy = _refer("Shorten the text, move or narrow its box, or move the other", second, first.at)
            yield warning("text-overlap", first.at, f"{name} and {other} print over each other", remedy)
        elif faint + len(covered) > _FAINT * len(few):
            message = f"{text.describe(letter.bounds)} is too faint to read against what is behind it"
            yield warning("faint-text", at, message, "Change either colour, or give the text an outline.")

    def _find_rival(
        self, text: Drawing, letter: Sign, samples: list[complex], near: list[_Near]
    ) -> _Near | None:
        """Return a sign of another text or icon that shows through a good share of the letter's ink."""
        shared: dict[Drawing, int] = defaultdict(int)
        least = len(samples) * max(_OVERLAPPED, _BRUSH / letter.weight)
        for rival in (each for each in near if each.is_rival):
            self._budget.spend(len(samples))
            for point in filter(rival.mark.find_colour, samples):
                ground = [each for each in near if not each.is_rival or each is rival]
                seen = self._list_layers([each.mark for each in ground], point)
                unseen = self._list_layers([each.mark for each in ground if each is not rival], point)
                shared[rival.drawing] += math.dist(blend_layers(seen), blend_layers(unseen)) > 5 * _UNSEEN
                if shared[rival.drawing] >= least:
                    return rival
        return None

    def _list_layers(self, marks: Sequence[Mark], point: complex) -> list[Layer]:
        self._budget.spend(sum(mark.cost for mark in marks))
        return [(mark.place.fades, colour) for mark in marks if (colour := mark.find_colour(point))]


def _refer(remedy: str, other: Source, at: Location) -> str:
    return f"{remedy}, which is on line {other.at.line}." if other.at.file == at.file else f"{remedy}."


def _list_capital_corners(line: Line) -> list[complex]:
    """Return a line's corners from the top of its capitals to its baseline, which is how a box holds it."""
    run = line.run
    box = run.x, run.y - run.font.cap_height * run.size * POINT, run.x + run.w, run.y
    return list(map(line.place.to_face, ink.list_bounds_corners(box)))


def _is_thin(mark: Mark, text: Drawing) -> bool:
    return isinstance(mark, ink.Stroke) and 2 * mark.reach * abs(mark.place.factor) < _THIN_LINE * text.size


def _is_shadow(text: Drawing, other: Drawing) -> bool:
    """Say whether one of two texts is the other again, in nearly the same place."""
    if text.words != other.words or not (text.words or len(text.signs) == len(other.signs) > 1):
        return False
    return all(
        abs(a - b) <= _SHADOW_OFFSET * text.size for a, b in zip(text.bounds, other.bounds, strict=True)
    )


def _is_badge(icon: Drawing, text: Drawing) -> bool:
    """Say whether a text is set on an icon: its middle is there, and it is not much wider."""
    left, top, right, bottom = text.bounds
    middle = ((left + right) / 2, (top + bottom) / 2) * 2
    return (
        bounds_meet(middle, icon.bounds)
        and max(right - left, bottom - top) <= 1.3 * icon.size + 0.5 * text.size
    )


def _is_pattern(icons: list[Drawing], area: Area) -> bool:
    """Say whether one shape's icons fill an area, run from edge to edge, or decorate a corner."""
    left, top, right, bottom = bounds = ink.join_bounds(icon.bounds for icon in icons)
    gaps = left, area.width - right, top, area.height - bottom
    sides_crossed = sum(gap < 0 for gap in gaps)
    if icons[0].source.counts:
        return sides_crossed > 2
    is_field = len(icons) >= 6 and min(right - left, bottom - top) >= 2 * icons[0].size
    is_border = len(icons) >= 3 and min(max(gaps[:2]), max(gaps[2:])) < _MARGIN
    return (
        is_field or is_border or (sides_crossed > 1 and bounds_meet(bounds, (0, 0, area.width, area.height)))
    )


def _is_plainly_legible(
    signs: Sequence[Sign], bounds: Bounds, near: list[_Near], backings: _Backings
) -> bool:
    """Say whether signs can be read on each colour that may lie within their bounds. If not, they yet may."""
    if any(each.is_rival for each in near):
        return False
    over = tuple((each.mark.place.fades, each.mark.list_colours(bounds)) for each in near if each.is_later)
    inks = {
        ((sign.place.fades, sign.colour), _get_least_contrast(sign.size)) for sign in signs if sign.colour
    }
    if not all(sign.colour for sign in signs) and not _always_contrasts(
        ((), BLACK), _LEAST_CONTRAST, (), over
    ):
        return False  # a picture's own colours aren't judged, but it may be covered
    # What is under an opaque shape or an outline doesn't matter, and a picture there needn't be read.
    for backing in reversed(backings):
        under = list(_fix_colours(backing))
        for mark in (each.mark for each in reversed(near) if inks and not each.is_later):
            if under and not under[0][0] and all(get_alpha(colour) == 1 for colour in under[0][1]):
                break
            under.insert(0, (mark.place.fades, mark.list_colours(bounds)))
        if all(_always_contrasts(own, least, tuple(under), over) for own, least in inks):
            return True
    return False


@lru_cache(maxsize=1024)
def _always_contrasts(own: Layer, least: float, under: _Choices, over: _Choices) -> bool:
    layers = [[(fades, colour) for colour in colours] for fades, colours in (*under, *over)]
    if math.prod(map(len, layers)) > _MOST_BLENDS:
        return False
    is_lighter = set()
    for chosen in product(*layers):
        ground, inked = (
            blend_layers(chosen),
            blend_layers([*chosen[: len(under)], own, *chosen[len(under) :]]),
        )
        if measure_contrast(ground, inked) < least:
            return False
        is_lighter.add(measure_contrast(inked, BLACK) > measure_contrast(ground, BLACK))
    return len(is_lighter) == 1  # between a darker ground and a lighter one, there may be one that matches


def _is_legible(own: Layer, size: float, below: list[Layer], above: list[Layer], backings: _Backings) -> bool:
    least = _get_least_contrast(size)
    return any(
        _always_contrasts(own, least, _fix_colours(below + backing), _fix_colours(above))
        for backing in backings
    )


def _fix_colours(layers: list[Layer]) -> _Choices:
    return tuple((fades, (colour,)) for fades, colour in layers)


def _get_least_contrast(size: float) -> float:
    return _LEAST_LARGE_CONTRAST if size >= _LARGE_TYPE else _LEAST_CONTRAST
