"""A text as paragraphs, the items of lists, and rules, each with its indent and the gap above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckwright.core.errors import Mistake
from deckwright.layout.text import unicode
from deckwright.layout.text.markup import ICON, MARKER, RULE
from deckwright.layout.text.paragraphs import Paragraph, whole
from deckwright.layout.text.style import Stretch, TextStyle

MARKER_GAP = 0.45  # type sizes
BULLETS = "•–"  # by depth, in turn
_DEEPEST = 5
_NOTHING = " \xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"

TypedLine = list[Stretch]


@dataclass(slots=True)
class Block:
    paragraph: Paragraph
    above: float = 0.0
    indent: float = 0.0  # of all its lines, on the side where they start
    marker: Paragraph | None = None  # it hangs in the indent
    rule: Stretch | None = None
    depth: int = 0  # in a list


def blocks_of(stretches: Sequence[Stretch], style: TextStyle, mistakes: list[Mistake]) -> list[Block]:
    lines = _typed_lines(stretches)
    ways = _directions(lines, style)
    markers = _markers(lines)
    blocks: list[Block] = []
    gap, parted = 0.0, True  # whether a blank line has been taken for a gap since the last text
    for number, (line, backwards) in enumerate(zip(lines, ways, strict=True)):
        if style.paragraph_gap is not None and not parted and _is_blank(line):
            gap, parted = style.paragraph_gap, True
            continue
        rule = line[0] if line and line[0].role == RULE else None
        marker, depth = None, 0
        if number in markers and style.align[backwards] == backwards:
            marker = Paragraph([line[0]._replace(text=markers[number])], style, backwards, mistakes)
            depth, line = _depth(line), line[1:]
        elif number in markers:  # nothing can hang beside lines that don't start together
            line = [line[0]._replace(text=markers[number] + " "), *line[1:]]
        paragraph = Paragraph([] if rule else line, style, backwards, mistakes)
        above = 0.0 if rule or (blocks and blocks[-1].rule) else gap  # a rule has room enough
        blocks.append(Block(paragraph, above, 0.0, marker, rule, depth))
        gap, parted = 0.0, _is_blank(line)
    if markers:
        _indent(blocks)
    return blocks


def _typed_lines(stretches: Sequence[Stretch]) -> list[TypedLine]:
    lines: list[TypedLine] = [[]]
    for stretch in stretches:
        if "\n" not in stretch.text:
            lines[-1].append(stretch)
            continue
        first, *others = ([stretch._replace(text=text)] if text else [] for text in stretch.text.split("\n"))
        lines[-1] += first
        lines += others
    while lines and _is_blank(lines[-1]):
        lines.pop()
    return lines


def _is_blank(line: TypedLine) -> bool:
    return not any(stretch.text.strip(_NOTHING) for stretch in line)


def _directions(lines: list[TypedLine], style: TextStyle) -> list[bool]:
    """A line with no letters goes the way of the text's first, and a list's items all go one way."""
    if style.backwards is not None:
        return [style.backwards] * len(lines)
    texts = ["".join([stretch.text for stretch in line if stretch.role != ICON]) for line in lines]
    if not any(map(unicode.has_backwards, texts)):
        return [False] * len(lines)
    ways = [unicode.starts_backwards(text, style.language) for text in texts]
    usual = next((way for way in ways if way is not None), False)
    for items in _lists(lines):
        first = next((ways[item] for item in items if ways[item] is not None), None)
        any_backwards = unicode.runs_backwards(style.language) and any(ways[item] for item in items)
        for item in items:
            ways[item] = any_backwards or first
    return [usual if way is None else way for way in ways]


def _lists(lines: list[TypedLine]) -> Iterator[list[int]]:
    """Each as the lines of its items."""
    items: list[int] = []
    for number, line in enumerate([*lines, None]):
        if line and line[0].role == MARKER:
            items.append(number)
        elif items and (line is None or not _is_blank(line)):
            yield items
            items = []


def _markers(lines: list[TypedLine]) -> dict[int, str]:
    """What each item's marker prints as, by its line.

    A dash or a star becomes a bullet only in what is plainly a list. Alone it may lead a name or a footnote,
    and before an amount a dash may be a minus sign.
    """
    markers: dict[int, str] = {}
    for items in _lists(lines):
        signs = {item: lines[item][0].text.strip() for item in items}
        minus = any(sign == "-" and _is_amount(lines[item][1:]) for item, sign in signs.items())
        for item, sign in signs.items():
            is_bullet = len(items) > 1 and (sign == "*" or (sign == "-" and not minus))
            markers[item] = BULLETS[_depth(lines[item]) % 2] if is_bullet else sign
    return markers


def _is_amount(line: TypedLine) -> bool:
    """Whether it starts with a number, after any icons or signs; or has only those."""
    words = "".join(stretch.text for stretch in line if stretch.role != ICON)
    return next((letter for letter in words if letter.isalnum()), "0").isnumeric()


def _depth(item: TypedLine) -> int:
    marker = item[0].text
    return min((len(marker) - len(marker.lstrip())) // 2, _DEEPEST)


def _indent(blocks: list[Block]) -> None:
    """At each depth the text starts after the widest marker there, and after those of the depths above."""
    hangs = [0.0] * (_DEEPEST + 1)
    for block in blocks:
        if block.marker:
            hangs[block.depth] = max(hangs[block.depth], whole(block.marker).width + MARKER_GAP)
    for block in blocks:
        block.indent = sum(hangs[: block.depth + 1]) if block.marker else 0.0
