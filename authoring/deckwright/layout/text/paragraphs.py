"""A paragraph into lines: as few as will do, and of like length if they are to be balanced."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.layout.shapes import EM
from deckwright.layout.text import unicode
from deckwright.layout.text.fonts import Font, Glyph
from deckwright.layout.text.markup import ICON
from deckwright.layout.text.style import ICON_WIDTH, Stretch, TextStyle
from deckwright.layout.text.unicode import SOFT_HYPHEN
from deckwright.layout.text.unprintable import blank

# --- One paragraph, shaped once: how wide any part of it is, and the glyphs of that part.

_AN_ICON = "\ufffc"
_ICON_GLYPH = Glyph(_AN_ICON, round(ICON_WIDTH * EM))
# Those at which a line breaks; they take no room at its end.
_SPACES = " \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u205f\u3000"


class Item(NamedTuple):
    """What is shaped at one go: in one font, script and direction."""

    start: int
    end: int
    stretch: Stretch
    font: Font | None  # None for an icon
    level: int  # odd if it runs right to left
    spacing: float  # after each glyph


class Piece(NamedTuple):
    """The part of an item that is on one line."""

    item: Item
    text: str
    glyphs: Sequence[Glyph]  # in the order that they are read
    width: float


class Paragraph:
    """Places in it count characters, and widths are in type sizes."""

    def __init__(
        self, stretches: Sequence[Stretch], style: TextStyle, backwards: bool, mistakes: list[Mistake]
    ) -> None:
        self.backwards, self._language = backwards, style.language
        self._items = self._itemised(stretches, style.spacing, mistakes)
        self._glyphs: list[Glyph] = []
        self._starts: list[int] = []  # of each glyph
        advances: list[float] = []
        for item in self._items:
            starts, glyphs = self._shape(item, self.text, item.start, item.end)
            self._starts += starts
            self._glyphs += glyphs
            advances += _advances(item, glyphs)
            if item.font and (unusual := item.font.unusual) and not unusual.isdisjoint(glyphs):
                mistakes += [blank(glyph.text, item.font.label) for glyph in glyphs if glyph.blank][:1]
        self._edges = list(accumulate(advances, initial=0))  # the left of each glyph, in the fonts' units
        self._ends = [item.end for item in self._items]
        self._alone: dict[tuple[int, int], list[Piece]] = {}

    def _itemised(self, stretches: Sequence[Stretch], spacing: float, mistakes: list[Mistake]) -> list[Item]:
        items, self.text = [], ""
        for stretch in stretches:
            is_icon = stretch.role == ICON
            for text, font in (
                [(_AN_ICON, None)] if is_icon else stretch.typeface.portions(stretch.text, mistakes)
            ):
                items.append(Item(len(self.text), len(self.text) + len(text), stretch, font, 0, spacing))
                self.text += text
        if self.text.isascii() and not self.backwards:
            return items
        cuts, levels = unicode.script_changes(self.text), [0] * len(self.text)
        if self.text and (self.backwards or unicode.has_backwards(self.text)):
            levels = unicode.levels(self.text, self.backwards)
            cuts = sorted({*cuts, *(place for place, (a, b) in enumerate(pairwise(levels), 1) if a != b)})
        return [
            Item(
                start,
                end,
                item.stretch,
                item.font,
                levels[start],
                spacing and self._spaced(start, end) * spacing,
            )
            for item in items
            for within in [cuts[bisect_right(cuts, item.start) : bisect_left(cuts, item.end)]]
            for start, end in pairwise([item.start, *within, item.end])
        ]

    def _spaced(self, start: int, end: int) -> bool:
        return not unicode.is_joined(self.text[start:end])

    def _shape(self, item: Item, text: str, start: int, end: int) -> tuple[list[int], list[Glyph]]:
        if not item.font:
            return [start], [_ICON_GLYPH]
        return item.font.shape(text, start, end, bool(item.level % 2), self._language, bool(item.spacing))

    @cached_property
    def breaks(self) -> list[int]:
        """Where a next line may start. An icon holds to its neighbours as a letter does."""
        found = unicode.opportunities(self.text.replace(_AN_ICON, "x"), self._language)
        if not self.text.isascii():  # an accent may stand on a space, as one glyph
            found = [place for place in found if not _is_mark(self.text[place : place + 1])]
        indent = len(self.text) - len(self.text.lstrip(_SPACES))
        return found[bisect_right(found, indent) :] or found[-1:]

    @cached_property
    def hyphens(self) -> set[int]:
        """Where the language's patterns let a word be parted."""
        return unicode.hyphen_places(self.text, self._language)

    @cached_property
    def breaks_and_hyphens(self) -> list[int]:
        return sorted(self.hyphens.union(self.breaks))

    def needs_hyphen(self, end: int) -> bool:
        """Whether a line that ends there parts a word."""
        if end >= len(self.text) or self.text[end - 1] in _SPACES:
            return False
        return self.text[end - 1] == SOFT_HYPHEN or self.breaks[bisect_left(self.breaks, end)] != end

    def reach(self, start: int, room: float) -> int:
        """About how far a line can run: to the first character that has no room."""
        edge = self._edges[bisect_left(self._starts, start)] + room * EM
        glyph = bisect_right(self._edges, edge) - 1
        return self._starts[max(glyph, 0)] if glyph < len(self._starts) else len(self.text)

    def width(self, start: int, end: int) -> float:
        """Of a line, without the spaces at its end or the spacing after its last letter."""
        last = self._trimmed(start, end)
        if last == start:
            return 0.0
        if self._parts_letters(start, end):
            whole = sum(piece.width for piece in self.pieces(start, end))
        else:
            starts, edges = self._starts, self._edges
            whole = (edges[bisect_left(starts, last)] - edges[bisect_left(starts, start)]) / EM
        item = self._items[bisect_left(self._ends, start + 1 if self.backwards else last)]  # the rightmost
        return whole - item.spacing * item.stretch.scale

    def scale(self, start: int, end: int) -> float:
        """Of a line's largest type."""
        if len(self._items) == 1:
            return self._items[0].stretch.scale
        return max((item.stretch.scale for item in self._within(start, self._trimmed(start, end))), default=1)

    def pieces(self, start: int, end: int) -> list[Piece]:
        """A line, in the order that it is read."""
        if self._parts_letters(start, end):
            if (start, end) not in self._alone:
                self._alone[start, end] = list(self._shaped_alone(start, end))
            return self._alone[start, end]
        pieces, last = [], self._trimmed(start, end)
        for item in self._within(start, last):
            a, b = max(start, item.start), min(last, item.end)
            i, j = bisect_left(self._starts, a), bisect_left(self._starts, b)
            pieces.append(
                Piece(item, self.text[a:b], self._glyphs[i:j], (self._edges[j] - self._edges[i]) / EM)
            )
        return pieces

    def _shaped_alone(self, start: int, end: int) -> Iterator[Piece]:
        """A break within a word may fall within a ligature, or between letters that were kerned."""
        last = self._trimmed(start, end)
        for item in (items := self._within(start, last)):
            a, b = max(start, item.start), min(last, item.end)
            yield _piece(item, self.text[a:b], self._shape(item, self.text, a, b)[1])
        if items and self.needs_hyphen(end):
            [(hyphen, font)] = items[-1].stretch.typeface.portions("-", [])
            own = items[-1].font
            item = items[-1]._replace(font=own if own and hyphen in own.file.characters else font)
            yield _piece(item, hyphen, self._shape(item, hyphen, 0, 1)[1])

    def _parts_letters(self, start: int, end: int) -> bool:
        text = self.text
        return (start > 0 and text[start - 1] != " ") or (end < len(text) and text[end - 1] != " ")

    def _trimmed(self, start: int, end: int) -> int:
        while end > start and self.text[end - 1] in _SPACES:
            end -= 1
        return end

    def _within(self, start: int, end: int) -> list[Item]:
        return (
            self._items[bisect_right(self._ends, start) : bisect_left(self._ends, end) + 1]
            if end > start
            else []
        )


def _is_mark(character: str) -> bool:
    return bool(character) and unicodedata.category(character).startswith("M")


def _advances(item: Item, glyphs: Sequence[Glyph]) -> list[float]:
    scale, spacing = item.stretch.scale, item.spacing * EM
    advances: list[float] = [glyph.advance for glyph in glyphs]
    return [(advance + spacing) * scale for advance in advances] if spacing or scale != 1 else advances


def _piece(item: Item, text: str, glyphs: Sequence[Glyph]) -> Piece:
    return Piece(item, text, glyphs, sum(_advances(item, glyphs)) / EM)


# --- A paragraph into lines: as few as will do, and of like length if they are to be balanced.

SLACK = 1e-6
_HYPHEN_ZONE = 2.0  # type sizes: a line that is no shorter than this is left without a hyphen
_MOST_BALANCED = 6  # lines; past that it is a block of text, and a short last line is natural
_LONGEST_BALANCED = 600  # characters
_PAUSES = tuple(",;:.!?…،؛؟、。，")
_PAUSE_WORTH = 0.08  # a line may differ from the next by two fifths of the room, to end at one


class Line(NamedTuple):
    start: int
    end: int  # where the next starts
    width: float


def whole(paragraph: Paragraph) -> Line:
    return Line(0, len(paragraph.text), paragraph.width(0, len(paragraph.text)))


def filled(paragraph: Paragraph, room: float, hyphenate: bool) -> list[Line]:
    """A word that is too wide has a line of its own, and runs past the room."""
    if (line := whole(paragraph)).width <= room + SLACK:
        return [line]
    lines, start = [], 0
    while start < len(paragraph.text):
        line = _longest(paragraph, paragraph.breaks, start, room)
        if hyphenate and not room - _HYPHEN_ZONE <= line.width <= room + SLACK:
            line = _longest(paragraph, paragraph.breaks_and_hyphens, start, room)
        lines.append(line)
        start = line.end
    return lines


def _longest(paragraph: Paragraph, breaks: list[int], start: int, room: float) -> Line:
    first = bisect_right(breaks, start)
    # The break after the room's end counts too: what lies beyond may be only spaces.
    place = max(first, min(bisect_right(breaks, paragraph.reach(start, room)), len(breaks) - 1))
    while (width := paragraph.width(start, breaks[place])) > room + SLACK and place > first:
        place -= 1
    return Line(start, breaks[place], width)


def balanced(paragraph: Paragraph, lines: list[Line], room: float) -> list[Line]:
    """As many lines. Words move down for as long as that makes two neighbours more alike."""

    def cost(pair: Sequence[Line]) -> float:
        upper, lower = pair
        pauses = paragraph.text[upper.start : upper.end].rstrip().endswith(_PAUSES)
        return upper.width**2 + lower.width**2 - pauses * _PAUSE_WORTH * room**2

    lines, moved = list(lines), len(lines) <= _MOST_BALANCED and len(paragraph.text) <= _LONGEST_BALANCED
    while moved:
        moved = False
        for below in range(len(lines) - 1, 0, -1):
            pair = lines[below - 1], lines[below]
            best = min(_moved_down(paragraph, *pair, room), key=cost, default=pair)
            if cost(best) < cost(pair) - SLACK:
                lines[below - 1 : below + 1], moved = best, True
    return lines


def _moved_down(paragraph: Paragraph, upper: Line, lower: Line, room: float) -> Iterator[tuple[Line, Line]]:
    """Balance is no reason to part a word, at a hyphen of either kind."""
    breaks, text = paragraph.breaks, paragraph.text
    for end in reversed(breaks[bisect_right(breaks, upper.start) : bisect_left(breaks, upper.end)]):
        if text[end - 1] not in "\xad-‐/":
            if (longer := paragraph.width(end, lower.end)) > room:
                return
            shorter = paragraph.width(upper.start, end)
            yield Line(upper.start, end, shorter), Line(end, lower.end, longer)
            if longer - shorter > room / 2:  # past what a pause could make up for
                return
