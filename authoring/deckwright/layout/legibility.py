"""Check that a finished face's text can be read: that none is overprinted, covered or faint.

Most text lies on plain ground, and is passed whole. The rest is halved until a part can be passed or is one
letter, which is then judged at points of its ink.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location
from deckwright.layout.colours import LEAST_CONTRAST, measure_contrast
from deckwright.layout.decoration import LARGE_TYPE, UNSEEN, is_ground, is_shadow, is_watermark
from deckwright.layout.drawings import Drawing, InkedFace
from deckwright.layout.ink import Bounds, Fades, Fill, Layer, Mark, Stroke, blend_layers, join_bounds
from deckwright.layout.shapes import BLACK, WHITE, Colour
from deckwright.layout.signs import Line, Sign

_LEAST_LARGE_CONTRAST = 1.3  # white on gold has 1.4
_THIN_LINE = 0.15  # ems: one that strikes a text through, and doesn't hide it
_DOT, _BRUSH = 0.02, 0.008  # square ems: a full stop's ink, and where a descender touches the line below
_OVERLAPPED, _COVERED, _FAINT = 0.1, 0.3, 0.45  # shares of a letter's ink
_FEW_SAMPLES = 20
_ANY_GROUND = ((), (BLACK, WHITE))
_MOST_BLENDS = 32  # past that, halving the text is quicker

_Choices = tuple[tuple[Fades, tuple[Colour, ...]], ...]  # layers, each with the colours that it may have


class _Near(NamedTuple):
    """A mark that is near a text, and what it is to that text."""

    mark: Mark
    drawing: Drawing
    is_over: bool
    is_rival: bool = False  # it is to be read too, so the two mustn't overlap


def check_texts(face: InkedFace) -> Iterator[Finding]:
    """Yield the first thing that keeps each of the layout's texts from being read."""
    reported = set()
    for text in face.drawings:
        if text.is_text and text.source.at not in reported and (finding := _TextJudge(face, text).judge()):
            reported.add(text.source.at)
            yield finding


class _TextJudge:
    """Judges one text against what is under it and over it."""

    def __init__(self, face: InkedFace, text: Drawing) -> None:
        self._face, self._text, self._at = face, text, text.source.at
        # What it may stand out against, laid over its ground: nothing, its outline, or a shadow.
        self._backings: list[list[Layer]] = [[], text.outline] if text.outline else [[]]

    def judge(self) -> Finding | None:
        face, text = self._face, self._text
        if is_shadow(face, text):
            return None
        finding = next(self._judge_signs(text.signs, self._sort_out(face.find_neighbours(text))), None)
        return None if finding and is_watermark(face, text) else finding

    def _sort_out(self, neighbours: list[Drawing]) -> list[_Near]:
        """Return the marks that may get in the text's way, from the lowest, and note its shadows."""
        face, text = self._face, self._text
        # A table's or a grid's cells are behind its own text. An underline is too low to be one.
        fills = (mark for mark in text.marks if isinstance(mark, Fill))
        near = [_Near(f, text, False) for f in fills if f.bounds.bottom - f.bounds.top > text.size / 2]
        for other in neighbours:
            is_over = face.is_over(other, text)
            if other.is_text and is_shadow(face, other):
                if other.words == text.words:  # another text's shadow is judged as that text is
                    self._backings.append([(other.signs[0].place.fades, other.signs[0].colour or BLACK)])
            elif other.signs and not is_ground(face, other, text):
                near += [_Near(sign, other, is_over, is_rival=True) for sign in other.signs]
            else:
                marks = other.signs if other.words else other.marks
                near += [_Near(mark, other, is_over) for mark in marks if not _is_thin(mark, text)]
        return sorted(near, key=lambda each: face.order[each.drawing])

    def _judge_signs(self, signs: Sequence[Sign], near: list[_Near]) -> Iterator[Finding]:
        """Yield what is wrong with some of the text's lines or letters."""
        bounds = join_bounds([sign.bounds for sign in signs])
        self._face.budget.spend(len(signs) + sum(each.mark.cost for each in near))
        near = [each for each in near if bounds.meets(each.mark.bounds)]
        if self._is_plainly_legible(signs, bounds, near):
            return
        if len(signs) > 1:
            yield from self._judge_signs(signs[: len(signs) // 2], near)
            yield from self._judge_signs(signs[len(signs) // 2 :], near)
            return
        near = [each._replace(mark=part) for each in near for part in each.mark.split()]
        if not isinstance(signs[0], Line):
            yield from self._judge_letter(signs[0], near)
        elif letters := [letter for letter in signs[0].split() if letter.weight >= _DOT]:
            yield from self._judge_signs(letters, near)

    def _is_plainly_legible(self, signs: Sequence[Sign], bounds: Bounds, near: list[_Near]) -> bool:
        """Say whether signs can be read on every colour that may be in their bounds. If not, they yet may."""
        if any(each.is_rival for each in near):
            return False
        over = tuple((each.mark.place.fades, each.mark.list_colours(bounds)) for each in near if each.is_over)
        inks = {((sign.place.fades, sign.colour), sign.size) for sign in signs if sign.colour}
        if not all(sign.colour for sign in signs) and not _always_contrasts(((), BLACK), 0, (), over):
            return False  # a picture's own colours aren't judged, but it may be covered
        for backing in reversed(self._backings):
            under = _to_choices(backing)
            for mark in (each.mark for each in reversed(near) if inks and not each.is_over):
                if under and all(_always_contrasts(*each, (_ANY_GROUND, *under), over) for each in inks):
                    return True  # as on a dark band, so a picture under that needn't be read
                under = ((mark.place.fades, mark.list_colours(bounds)), *under)
            if all(_always_contrasts(own, size, under, over) for own, size in inks):
                return True
        return False

    def _judge_letter(self, letter: Sign, near: list[_Near]) -> Iterator[Finding]:
        over = [each for each in near if each.is_over and not each.is_rival]
        under = [each.mark for each in near if letter.colour and not (each.is_over or each.is_rival)]
        samples, covered, unreadable = letter.list_samples()[:_FEW_SAMPLES], list[complex](), 0
        for point in samples:
            below = self._face.list_layers(under, point)
            above = self._face.list_layers([each.mark for each in over], point)
            if not self._stands_out(letter, below, above):
                unreadable += 1
                if above and self._stands_out(letter, below, []):
                    covered.append(point)
        if len(covered) > _COVERED * len(samples):
            cover = next(each.drawing.source for each in reversed(over) if each.mark.find_colour(covered[0]))
            message = f"a later {cover.kind} covers {self._text.describe(letter.bounds)}"
            remedy = f"Shorten the text, move or narrow its box, or list it after that {cover.kind}"
            yield warning("hidden-text", self._at, message, _refer(remedy, cover.at, self._at))
        elif rival := self._find_rival(letter, near):
            # Whichever of two texts it shows on, it is reported at the first, and so once for all cards.
            is_first = not rival.is_text or self._face.is_over(rival, self._text)
            first, second = (self._text, rival) if is_first else (rival, self._text)
            names = f"{first.describe(letter.bounds)} and {second.describe(letter.bounds)}"
            remedy = "Shorten the text, move or narrow its box, or move the other"
            remedy = _refer(remedy, second.source.at, first.source.at)
            yield warning("text-overlap", first.source.at, f"{names} print over each other", remedy)
        elif unreadable > _FAINT * len(samples):
            message = f"{self._text.describe(letter.bounds)} is too faint to read against what is behind it"
            remedy = "Change either colour, or give the text an outline."
            yield warning("faint-text", self._at, message, remedy)

    def _stands_out(self, letter: Sign, below: list[Layer], above: list[Layer]) -> bool:
        own, over = (letter.place.fades, letter.colour or BLACK), _to_choices(above)
        grounds = (_to_choices(below + backing) for backing in self._backings)
        return any(_always_contrasts(own, letter.size, ground, over) for ground in grounds)

    def _find_rival(self, letter: Sign, near: list[_Near]) -> Drawing | None:
        """Return another text or an icon that shows through a good share of the letter's ink."""
        samples, shared = letter.list_samples(), Counter[Drawing]()
        least = len(samples) * max(_OVERLAPPED, _BRUSH / letter.weight)
        ground = [each.mark for each in near if not each.is_rival]
        for rival in (each for each in near if each.is_rival):
            self._face.budget.spend(len(samples))
            with_rival = [each.mark for each in near if not each.is_rival or each is rival]
            for point in filter(rival.mark.find_colour, samples):
                colours = (blend_layers(self._face.list_layers(m, point)) for m in (ground, with_rival))
                shared[rival.drawing] += math.dist(*colours) > 5 * UNSEEN
                if shared[rival.drawing] >= least:
                    return rival.drawing
        return None


def _refer(remedy: str, other: Location, at: Location) -> str:
    return f"{remedy}, which is on line {other.line}." if other.file == at.file else f"{remedy}."


def _is_thin(mark: Mark, text: Drawing) -> bool:
    return isinstance(mark, Stroke) and 2 * mark.reach * abs(mark.place.factor) < _THIN_LINE * text.size


def _to_choices(layers: list[Layer]) -> _Choices:
    return tuple((fades, (colour,)) for fades, colour in layers)


@lru_cache(maxsize=1024)
def _always_contrasts(own: Layer, size: float, under: _Choices, over: _Choices) -> bool:
    """Say whether type of this ink and size can be read, whichever colours the other layers have."""
    least = _LEAST_LARGE_CONTRAST if size >= LARGE_TYPE else LEAST_CONTRAST
    layers = [[(fades, colour) for colour in colours] for fades, colours in (*under, *over)]
    if math.prod(map(len, layers)) > _MOST_BLENDS:
        return False
    is_lighter = set()
    for chosen in product(*layers):
        ground = blend_layers(chosen)
        inked = blend_layers([*chosen[: len(under)], own, *chosen[len(under) :]])
        if measure_contrast(ground, inked) < least:
            return False
        is_lighter.add(measure_contrast(inked, BLACK) > measure_contrast(ground, BLACK))
    return len(is_lighter) == 1  # between a darker ground and a lighter one, there may be one that matches
