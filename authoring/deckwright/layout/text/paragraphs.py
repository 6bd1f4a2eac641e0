"""One paragraph: shaped once, so that any part of it can be measured, and then broken into lines.

Positions in a paragraph count characters, and widths are in ems.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.prose import ICON
from deckwright.layout.shapes import EM
from deckwright.layout.text import bidi, unicode
from deckwright.layout.text.fonts import Font, Glyph
from deckwright.layout.text.style import ICON_WIDTH, StyledText, TextStyle

TOLERANCE = 1e-6  # for rounding errors, when asking whether something fits

_ICON_CHARACTER = "\ufffc"
_ICON_GLYPH = Glyph(_ICON_CHARACTER, round(ICON_WIDTH * EM))
# The spaces at which a line breaks. They take no room at its end.
_SPACES = " \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u205f\u3000"
_HYPHENATION_ZONE = 2.0  # a line that ends within this of the margin is left without a hyphen
_MOST_BALANCED_LINES = 6  # past that it is a block of text, and a short last line is natural
_MOST_BALANCED_CHARACTERS = 600
_PAUSES = tuple(",;:.!?…،؛؟、。，")
_PAUSE_BONUS = 0.08  # a line may differ from the next by two fifths of the room, to end at a pause


class ShapingRun(NamedTuple):
    """Text that is shaped at one go, since it has one font, script and direction."""

    start: int
    end: int
    styled: StyledText
    font: Font | None  # None for an icon
    level: int  # odd if it runs right to left
    spacing: float  # after each glyph


class Fragment(NamedTuple):
    """The part of a shaping run that is on one line."""

    run: ShapingRun
    text: str
    glyphs: Sequence[Glyph]  # in reading order
    width: float


class LineRange(NamedTuple):
    """The part of a paragraph that is one line."""

    start: int
    end: int  # where the next starts
    width: float


class ShapedParagraph:
    """A paragraph's glyphs, and the places where its lines may break."""

    def __init__(
        self, spans: Sequence[StyledText], style: TextStyle, rtl: bool, mistakes: list[Mistake]
    ) -> None:
        self.text, self.rtl, self._language = "", rtl, style.language
        self._runs: list[ShapingRun] = []
        for span in spans:
            is_icon = span.role == ICON
            parts = [(_ICON_CHARACTER, None)] if is_icon else span.fonts.split_by_font(span.text, mistakes)
            for text, font in parts:
                start = len(self.text)
                self._runs.append(ShapingRun(start, start + len(text), span, font, 0, style.spacing))
                self.text += text
        if rtl or not self.text.isascii():
            self._runs = list(self._split_by_script_and_direction())
        self._run_ends = [run.end for run in self._runs]
        self._glyphs: list[Glyph] = []
        self._glyph_starts: list[int] = []
        advances: list[float] = []
        for run in self._runs:
            starts, glyphs = self._shape(run, self.text, run.start, run.end)
            self._glyph_starts += starts
            self._glyphs += glyphs
            advances += _list_advances(run, glyphs)
        self._edges = list(accumulate(advances, initial=0))  # the left of each glyph, in the fonts' units
        self._reshaped: dict[tuple[int, int], list[Fragment]] = {}

    def _split_by_script_and_direction(self) -> Iterator[ShapingRun]:
        cuts, levels = unicode.find_script_changes(self.text), [0] * len(self.text)
        if self.text and (self.rtl or unicode.has_rtl(self.text)):
            levels = bidi.resolve_levels(self.text, self.rtl)
            cuts = sorted({*cuts, *(place for place, (a, b) in enumerate(pairwise(levels), 1) if a != b)})
        for run in self._runs:
            within = cuts[bisect_right(cuts, run.start) : bisect_left(cuts, run.end)]
            for start, end in pairwise([run.start, *within, run.end]):
                spacing = 0.0 if run.spacing and unicode.is_cursive(self.text[start:end]) else run.spacing
                yield ShapingRun(start, end, run.styled, run.font, levels[start], spacing)

    def _shape(self, run: ShapingRun, text: str, start: int, end: int) -> tuple[list[int], list[Glyph]]:
        if not run.font:
            return [start], [_ICON_GLYPH]
        return run.font.shape(text, start, end, bool(run.level % 2), self._language, bool(run.spacing))

    @cached_property
    def breaks(self) -> list[int]:
        """The places where a next line may start. An icon holds to its neighbours as a letter does."""
        found = unicode.find_line_breaks(self.text.replace(_ICON_CHARACTER, "x"), self._language)
        if not self.text.isascii():  # an accent may stand on a space, as one glyph
            found = [place for place in found if not _is_mark(self.text[place : place + 1])]
        indent = len(self.text) - len(self.text.lstrip(_SPACES))
        return found[bisect_right(found, indent) :] or found[-1:]

    @cached_property
    def breaks_with_hyphenation(self) -> list[int]:
        """The breaks, and the places where the language lets a word be hyphenated."""
        return sorted(unicode.find_hyphenation_points(self.text, self._language).union(self.breaks))

    @property
    def unbroken(self) -> LineRange:
        """The whole paragraph as one line."""
        return LineRange(0, len(self.text), self.measure(0, len(self.text)))

    def estimate_end(self, start: int, room: float) -> int:
        """Return about how far a line can run: to the first character that has no room."""
        edge = self._edges[bisect_left(self._glyph_starts, start)] + room * EM
        glyph = bisect_right(self._edges, edge) - 1
        return self._glyph_starts[max(glyph, 0)] if glyph < len(self._glyph_starts) else len(self.text)

    def measure(self, start: int, end: int) -> float:
        """Return a line's width, without the spaces at its end or the spacing after its last letter."""
        last = self._trim(start, end)
        if last == start:
            return 0.0
        if self._splits_a_word(start, end):
            width = sum(fragment.width for fragment in self.list_fragments(start, end))
        else:
            starts, edges = self._glyph_starts, self._edges
            width = (edges[bisect_left(starts, last)] - edges[bisect_left(starts, start)]) / EM
        rightmost = self._runs[bisect_left(self._run_ends, start + 1 if self.rtl else last)]
        return width - rightmost.spacing * rightmost.styled.scale

    def find_max_scale(self, start: int, end: int) -> float:
        """Return the scale of a line's largest type."""
        if len(self._runs) == 1:
            return self._runs[0].styled.scale
        return max((run.styled.scale for run in self._find_runs(start, self._trim(start, end))), default=1)

    def list_fragments(self, start: int, end: int) -> list[Fragment]:
        """Return a line's fragments, in reading order."""
        if self._splits_a_word(start, end):
            if (start, end) not in self._reshaped:
                self._reshaped[start, end] = list(self._reshape(start, end))
            return self._reshaped[start, end]
        fragments, last = [], self._trim(start, end)
        for run in self._find_runs(start, last):
            a, b = max(start, run.start), min(last, run.end)
            i, j = bisect_left(self._glyph_starts, a), bisect_left(self._glyph_starts, b)
            width = (self._edges[j] - self._edges[i]) / EM
            fragments.append(Fragment(run, self.text[a:b], self._glyphs[i:j], width))
        return fragments

    def _reshape(self, start: int, end: int) -> Iterator[Fragment]:
        """Shape a line by itself, since a break within a word may split a ligature or a kerned pair."""
        last = self._trim(start, end)
        runs = self._find_runs(start, last)
        for run in runs:
            yield self._shape_fragment(run, self.text, max(start, run.start), min(last, run.end))
        if runs and self._needs_hyphen(end):
            [(hyphen, font)] = runs[-1].styled.fonts.split_by_font("-", [])
            if (own := runs[-1].font) and hyphen in own.file.characters:
                font = own
            yield self._shape_fragment(runs[-1]._replace(font=font), hyphen, 0, 1)

    def _shape_fragment(self, run: ShapingRun, text: str, start: int, end: int) -> Fragment:
        _, glyphs = self._shape(run, text, start, end)
        return Fragment(run, text[start:end], glyphs, sum(_list_advances(run, glyphs)) / EM)

    def _needs_hyphen(self, end: int) -> bool:
        if end >= len(self.text) or self.text[end - 1] in _SPACES:
            return False
        return self.text[end - 1] == unicode.SOFT_HYPHEN or self.breaks[bisect_left(self.breaks, end)] != end

    def _splits_a_word(self, start: int, end: int) -> bool:
        text = self.text
        return (start > 0 and text[start - 1] != " ") or (end < len(text) and text[end - 1] != " ")

    def _trim(self, start: int, end: int) -> int:
        while end > start and self.text[end - 1] in _SPACES:
            end -= 1
        return end

    def _find_runs(self, start: int, end: int) -> list[ShapingRun]:
        if end <= start:
            return []
        return self._runs[bisect_right(self._run_ends, start) : bisect_left(self._run_ends, end) + 1]


def _is_mark(character: str) -> bool:
    return bool(character) and unicodedata.category(character).startswith("M")


def _list_advances(run: ShapingRun, glyphs: Sequence[Glyph]) -> list[float]:
    scale, spacing = run.styled.scale, run.spacing * EM
    advances: list[float] = [glyph.advance for glyph in glyphs]
    return [(advance + spacing) * scale for advance in advances] if spacing or scale != 1 else advances


def break_lines(paragraph: ShapedParagraph, room: float, hyphenate: bool) -> list[LineRange]:
    """Fill each line in turn. A word that is too wide has a line of its own, and runs past the room."""
    if (line := paragraph.unbroken).width <= room + TOLERANCE:
        return [line]
    lines, start = [], 0
    while start < len(paragraph.text):
        line = _fill_line(paragraph, paragraph.breaks, start, room)
        if hyphenate and not room - _HYPHENATION_ZONE <= line.width <= room + TOLERANCE:
            line = _fill_line(paragraph, paragraph.breaks_with_hyphenation, start, room)
        lines.append(line)
        start = line.end
    return lines


def _fill_line(paragraph: ShapedParagraph, breaks: list[int], start: int, room: float) -> LineRange:
    first = bisect_right(breaks, start)
    # The break after the room's end counts too: what lies beyond may be only spaces.
    place = max(first, min(bisect_right(breaks, paragraph.estimate_end(start, room)), len(breaks) - 1))
    while (width := paragraph.measure(start, breaks[place])) > room + TOLERANCE and place > first:
        place -= 1
    return LineRange(start, breaks[place], width)


def balance_lines(paragraph: ShapedParagraph, lines: list[LineRange], room: float) -> list[LineRange]:
    """Even out the lines. Words move down for as long as that makes two neighbours more alike."""

    def cost(pair: Sequence[LineRange]) -> float:
        upper, lower = pair
        ends_at_pause = paragraph.text[upper.start : upper.end].rstrip().endswith(_PAUSES)
        return upper.width**2 + lower.width**2 - (_PAUSE_BONUS * room**2 if ends_at_pause else 0)

    if len(lines) > _MOST_BALANCED_LINES or len(paragraph.text) > _MOST_BALANCED_CHARACTERS:
        return lines
    lines, moved = list(lines), True
    while moved:
        moved = False
        for below in range(len(lines) - 1, 0, -1):
            pair = lines[below - 1], lines[below]
            best = min(_move_words_down(paragraph, *pair, room), key=cost, default=pair)
            if cost(best) < cost(pair) - TOLERANCE:
                lines[below - 1 : below + 1] = best
                moved = True
    return lines


def _move_words_down(
    paragraph: ShapedParagraph, upper: LineRange, lower: LineRange, room: float
) -> Iterator[tuple[LineRange, LineRange]]:
    """Yield the two lines with one more word moved down each time."""
    breaks = paragraph.breaks
    for end in reversed(breaks[bisect_right(breaks, upper.start) : bisect_left(breaks, upper.end)]):
        if paragraph.text[end - 1] not in "\xad-‐/":  # balance is no reason to split a word
            if (longer := paragraph.measure(end, lower.end)) > room:
                return
            shorter = paragraph.measure(upper.start, end)
            yield LineRange(upper.start, end, shorter), LineRange(end, lower.end, longer)
            if longer - shorter > room / 2:  # past what a pause could make up for
                return
