"""A paragraph into lines: as few as will do, and of like length if they are to be balanced."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from deckwright.layout.text.paragraphs import Paragraph

SLACK = 1e-6
_HYPHEN_ZONE = 2.0  # type sizes: a line that is no shorter than this is left without a hyphen
_MOST_BALANCED = 6  # lines; past that it is a block of text, and a short last line is natural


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
    lines, moved = list(lines), len(lines) <= _MOST_BALANCED
    while moved:
        moved = False
        for below in range(len(lines) - 1, 0, -1):
            upper, lower = lines[below - 1], lines[below]
            if (end := _break_before(paragraph, upper)) is None:
                continue
            shorter, longer = paragraph.width(upper.start, end), paragraph.width(end, lower.end)
            if longer <= room and shorter**2 + longer**2 < upper.width**2 + lower.width**2 - SLACK:
                lines[below - 1 : below + 1] = Line(upper.start, end, shorter), Line(end, lower.end, longer)
                moved = True
    return lines


def _break_before(paragraph: Paragraph, line: Line) -> int | None:
    """The last within the line. Balance is no reason to part a word, at a hyphen of either kind."""
    breaks, text = paragraph.breaks, paragraph.text
    for end in reversed(breaks[bisect_right(breaks, line.start) : bisect_left(breaks, line.end)]):
        if text[end - 1] not in "\xad-‐/":
            return end
    return None
