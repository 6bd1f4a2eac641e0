"""A paragraph into lines: as few as will do, and of like length if they are to be balanced."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckwright.layout.text.paragraphs import Paragraph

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
