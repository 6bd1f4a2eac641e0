"""Group a text's spans into blocks: paragraphs, list items and rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.core.errors import Mistake
from deckwright.core.prose import ICON, MARKER, RULE
from deckwright.formats.markup import ListItem, choose_markers
from deckwright.layout.text import unicode
from deckwright.layout.text.paragraphs import ShapedParagraph
from deckwright.layout.text.style import StyledText, TextStyle

MARKER_GAP = 0.45  # ems
_MAX_DEPTH = 5
_INVISIBLE = " \xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"

_Line = list[StyledText]


@dataclass(slots=True, eq=False)
class TextBlock:
    """One typed line of a text, with its indent and the space above it, in ems."""

    paragraph: ShapedParagraph
    space_above: float = 0.0
    indent: float = 0.0  # of all its lines, on the side where they start
    marker: ShapedParagraph | None = None  # it hangs in the indent
    rule: StyledText | None = None
    depth: int = 0  # in a list


def make_blocks(spans: Sequence[StyledText], style: TextStyle, mistakes: list[Mistake]) -> list[TextBlock]:
    """Shape each typed line into a block. Characters that can't be printed are added to `mistakes`."""
    lines = _split_lines(spans)
    directions = _find_directions(lines, style)
    markers = _choose_markers(lines)
    blocks: list[TextBlock] = []
    gap = 0.0
    after_blank = True  # of several blank lines, only the first becomes a paragraph gap
    for number, (line, rtl) in enumerate(zip(lines, directions, strict=True)):
        if style.paragraph_gap is not None and not after_blank and _is_blank(line):
            gap, after_blank = style.paragraph_gap, True
            continue
        rule = line[0] if line and line[0].role == RULE else None
        marker, depth = None, 0
        if number in markers and style.align.for_direction(rtl) == (1 if rtl else 0):
            marker = ShapedParagraph([line[0]._replace(text=markers[number])], style, rtl, mistakes)
            depth, line = _measure_depth(line), line[1:]
        elif number in markers:  # nothing can hang beside lines that don't start together
            line = [line[0]._replace(text=markers[number] + " "), *line[1:]]
        paragraph = ShapedParagraph([] if rule else line, style, rtl, mistakes)
        space_above = 0.0 if rule or (blocks and blocks[-1].rule) else gap  # a rule has room enough
        blocks.append(TextBlock(paragraph, space_above, 0.0, marker, rule, depth))
        gap, after_blank = 0.0, _is_blank(line)
    if markers:
        _indent_lists(blocks)
    return blocks


def _split_lines(spans: Sequence[StyledText]) -> list[_Line]:
    lines: list[_Line] = [[]]
    for span in spans:
        if "\n" not in span.text:
            lines[-1].append(span)
            continue
        first, *others = ([span._replace(text=text)] if text else [] for text in span.text.split("\n"))
        lines[-1] += first
        lines += others
    while lines and _is_blank(lines[-1]):
        lines.pop()
    return lines


def _is_blank(line: _Line) -> bool:
    return not any(span.text.strip(_INVISIBLE) for span in line)


def _find_directions(lines: list[_Line], style: TextStyle) -> list[bool]:
    """Return whether each line runs right to left.

    A line with no letters follows the first line that has some, and a list's items all run one way.
    """
    if style.rtl is not None:
        return [style.rtl] * len(lines)
    texts = ["".join([span.text for span in line if span.role != ICON]) for line in lines]
    if not any(map(unicode.has_rtl, texts)):
        return [False] * len(lines)
    directions = [unicode.detect_rtl(text, style.language) for text in texts]
    usual = next((rtl for rtl in directions if rtl is not None), False)
    for items in _find_lists(lines):
        first = next((directions[item] for item in items if directions[item] is not None), None)
        any_rtl = unicode.is_rtl_language(style.language) and any(directions[item] for item in items)
        for item in items:
            directions[item] = any_rtl or first
    return [usual if rtl is None else rtl for rtl in directions]


def _find_lists(lines: list[_Line]) -> Iterator[list[int]]:
    """Yield each list, as the line numbers of its items."""
    items: list[int] = []
    for number, line in enumerate([*lines, None]):
        if line and line[0].role == MARKER:
            items.append(number)
        elif items and (line is None or not _is_blank(line)):
            yield items
            items = []


def _choose_markers(lines: list[_Line]) -> dict[int, str]:
    """Return what each list item's marker prints as, by its line number."""
    markers: dict[int, str] = {}
    for numbers in _find_lists(lines):
        markers.update(zip(numbers, choose_markers([_read_item(lines[n]) for n in numbers]), strict=True))
    return markers


def _read_item(line: _Line) -> ListItem:
    words = "".join(span.text for span in line[1:] if span.role != ICON)
    return ListItem(line[0].text.strip(), _measure_depth(line), words)


def _measure_depth(item: _Line) -> int:
    marker = item[0].text
    return min((len(marker) - len(marker.lstrip())) // 2, _MAX_DEPTH)


def _indent_lists(blocks: list[TextBlock]) -> None:
    """Indent each item past the widest marker at its depth, and those of the depths above."""
    indents = [0.0] * (_MAX_DEPTH + 1)
    for block in blocks:
        if block.marker:
            indents[block.depth] = max(indents[block.depth], block.marker.unbroken.width + MARKER_GAP)
    for block in blocks:
        block.indent = sum(indents[: block.depth + 1]) if block.marker else 0.0
