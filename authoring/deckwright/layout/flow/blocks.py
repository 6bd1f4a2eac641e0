"""Prose as strips, block by block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from deckwright.core.prose import Aside, Block, Items, Paragraph, Table, Words
from deckwright.layout.flow.paragraphs import Typesetter
from deckwright.layout.flow.strips import Manner, Strip, height_of, moved, spaced, stacked
from deckwright.layout.shapes import Box, Frame, Paint, Path, Shape
from deckwright.layout.text.blocks import BULLETS
from deckwright.layout.text.families import BOLD
from deckwright.layout.text.style import Align, TextStyle
from deckwright.layout.text.unicode import starts_backwards

# --- A table as strips: a row each, with columns as wide as their text asks.

_ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
_SCALES = (0.95, 0.85, 0.75, 0.65)  # of the type, tried in turn until no word need be broken
_SHORT = 4.5  # type sizes: a column that is no wider is never broken
_ACROSS, _DOWN = 0.55, 0.3  # type sizes round a cell


def table_strips(table: Table, setter: Typesetter, manner: Manner, backwards: bool) -> list[Strip]:
    manner = manner._replace(tallest=manner.tallest / 2)
    needs = [
        [setter.widths(cell, manner._replace(variant=BOLD * (not number))) for cell in row]
        for number, row in enumerate(table.rows)
    ]
    least, most = ([max(row[c][n] for row in needs) for c in range(len(table.aligns))] for n in (0, 1))
    least = [wide if wide < _SHORT * manner.em else narrow for narrow, wide in zip(least, most, strict=True)]
    padding = 2 * _ACROSS * manner.em * len(least)
    scale = next((each for each in _SCALES if (sum(least) + padding) * each <= manner.width), _SCALES[-1])
    widths = [scale * width for width in _shared(least, most, manner.width / scale - padding)]
    manner = manner.sized(scale)
    across, down = _ACROSS * manner.em, _DOWN * manner.em
    lefts = list(accumulate((width + 2 * across for width in widths), initial=0))
    strips: list[Strip] = []
    for number, row in enumerate(table.rows):
        cells = []
        for cell, typed, width in zip(row, table.aligns, widths, strict=True):
            align = _ALIGNS.get(typed, float(backwards))  # the table's way, whichever way a cell is read
            style = replace(manner.style, align=Align(align, align), leading=1.25)
            own = Manner(style, width, manner.tallest * scale, BOLD * (not number), align)
            cells.append(setter.strips(cell, own))
        if not number and not any(cells):  # Markdown has no table without a heading
            continue
        height = max(*map(height_of, cells), manner.em) + 2 * down
        shapes: list[Shape] = []
        if not number:
            shapes.append(Box(Frame(0, 0, manner.width, height), Paint(setter.colour("wash"))))
        for cell_strips, left, width in zip(cells, lefts, widths, strict=False):
            x = manner.width - left - across - width if backwards else left + across
            shapes += stacked(cell_strips, x, (height - height_of(cell_strips)) / 2)
        line = Paint(None, setter.colour("muted"), 0.1) if number else Paint(None, setter.colour("main"), 0.4)
        shapes.append(Path(((0, height), (manner.width, height)), line))
        heading = strips[0] if strips and strips[0].keeps else None
        strips.append(Strip(height, tuple(shapes), row[0].at, keeps=not number, heading=heading))
    return [*strips[:-1], *(replace(last, keeps=False) for last in strips[-1:])]


def _shared(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(most) <= room:
        return [width + (room - sum(most)) / len(most) for width in most]
    if sum(least) >= room:  # the widest words are broken, and the others are left whole
        fair, spare = room / len(least), room
        for done, width in enumerate(sorted(least)):
            if width > (fair := spare / (len(least) - done)):
                break
            spare -= width
        return [min(width, fair) for width in least]
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [narrow + (wide - narrow) * share for narrow, wide in zip(least, most, strict=True)]


# --- Prose as strips, block by block.

_HEADINGS = (2.3, 1.5, 1.15, 1.0, 1.0, 1.0)  # in type sizes, as are the rest
_BETWEEN, _BETWEEN_ITEMS = 0.6, 0.2
_MARKER_GAP, _PADDING = 0.5, 0.6
_TALLEST_PIECE = 15


def reads_backwards(blocks: Sequence[Block], language: str) -> bool:
    return bool(starts_backwards("".join(_first_words(blocks)), language))


def _first_words(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks[:3]:
        if isinstance(block, Paragraph):
            yield from (part.text for part in block.parts if isinstance(part, Words))
        elif isinstance(block, Aside):
            yield from _first_words(block.blocks)
        elif isinstance(block, Table):
            yield from _first_words(block.rows[0])
        elif isinstance(block, Items):
            yield from _first_words(block.items[0])


def prose_strips(blocks: Sequence[Block], setter: Typesetter, size: float, width: float) -> list[Strip]:
    """`size` is that of the type, in points."""
    look = setter.look
    style = TextStyle(
        look.family("body"), size, size, setter.colour("ink"), leading=1.38, language=look.language
    )
    manner = Manner(style, width, 0)
    flow = _Flow(setter, reads_backwards(blocks, look.language))
    return flow.strips(blocks, manner._replace(tallest=_TALLEST_PIECE * manner.em))


@dataclass
class _Flow:
    setter: Typesetter
    backwards: bool
    depth: int = 0  # of lists

    def strips(self, blocks: Sequence[Block], manner: Manner, between: float = _BETWEEN) -> list[Strip]:
        strips: list[Strip] = []
        gap = between
        for number, block in enumerate(blocks):
            level = block.heading if isinstance(block, Paragraph) else 0
            gap = max(gap, 0.9 * _HEADINGS[level - 1]) if level else gap
            if made := self._block(block, manner):
                leads = isinstance(block, Paragraph) and _last_words(block).endswith(":")
                if (level or leads) and number + 1 < len(blocks):
                    made[-1] = replace(made[-1], keeps=True)
                strips += spaced(made, gap * manner.em)
            gap = (0.8 if level == 1 else 0.35) if level else between + 0.3 * isinstance(block, Table | Aside)
        return strips

    def _block(self, block: Block, manner: Manner) -> list[Strip]:
        match block:
            case Paragraph():
                return self._heading(block, manner) if block.heading else self.setter.strips(block, manner)
            case Items():
                return self._items(block, manner)
            case Table():
                return table_strips(block, self.setter, manner, self.backwards)
            case Aside():
                return self._aside(block, manner)
        return [
            Strip(0, (), block.at, new_page=True) if block.page else self._rule(block, manner, "muted", 0.2)
        ]

    def _rule(self, block: Block, manner: Manner, colour: str, width: float) -> Strip:
        y = 0.3 * manner.em
        line = Path(((0, y), (manner.width, y)), Paint(None, self.setter.colour(colour), width))
        return Strip(2 * y, (line,), block.at)

    def _heading(self, block: Paragraph, manner: Manner) -> list[Strip]:
        large = manner.sized(_HEADINGS[block.heading - 1])
        family = self.setter.look.family("display")
        style = replace(large.style, family=family, colour=self.setter.colour("main"), leading=1.15)
        lines = [replace(line, keeps=True) for line in self.setter.strips(block, large._replace(style=style))]
        if lines and block.heading == 1:
            lines.append(self._rule(block, manner, "accent", 0.2 * manner.em))
        title = "".join(part.text for part in block.parts if isinstance(part, Words)) * (block.heading <= 2)
        return [*(replace(first, bookmark=title.strip()) for first in lines[:1]), *lines[1:]]

    def _items(self, block: Items, manner: Manner) -> list[Strip]:
        start, bullet = block.start, BULLETS[self.depth % 2]
        signs = [bullet if start is None else f"{start + n}." for n in range(len(block.items))]
        style = replace(
            manner.style, colour=self.setter.colour("main"), align=Align(1, 0), backwards=self.backwards
        )
        markers = [Paragraph((Words(sign, block.at, literal=True),), block.at) for sign in signs]
        bold = manner._replace(style=style, variant=BOLD)
        wide = max(manner.em, *(self.setter.widths(marker, bold)[1] for marker in markers))
        indent, between = wide + _MARKER_GAP * manner.em, _BETWEEN_ITEMS if block.tight else _BETWEEN
        inner, strips = replace(self, depth=self.depth + 1), list[Strip]()
        for marker, item in zip(markers, block.items, strict=True):
            made = inner.strips(item, manner._replace(width=max(0.0, manner.width - indent)), between)
            made = [moved(strip, 0 if self.backwards else indent) for strip in made]
            for sign in self.setter.strips(marker, bold._replace(width=wide))[:1]:
                sign = moved(sign, manner.width - wide if self.backwards else 0)
                made[:1] = [replace(made[0], shapes=sign.shapes + made[0].shapes) if made else sign]
            strips += spaced(made, between * manner.em)
        return strips

    def _aside(self, block: Aside, manner: Manner) -> list[Strip]:
        """Each strip has its own part of the panel, so that a page can end anywhere in it."""
        padding, bar = _PADDING * manner.em, 0.25 * manner.em
        inner = self.strips(block.blocks, manner._replace(width=max(0.0, manner.width - 3 * padding)))
        strips = []
        for number, strip in enumerate(inner):
            top = strip.above if number else padding
            height = top + strip.height + padding * (number == len(inner) - 1)
            lapped = height + 0.15  # over the next, so that no seam shows
            x = manner.width - bar / 2 if self.backwards else bar / 2
            panel = (
                Box(Frame(0, 0, manner.width, lapped), Paint(self.setter.colour("wash"))),
                Path(((x, 0), (x, lapped)), Paint(None, self.setter.colour("accent"), bar)),
            )
            shapes = panel[self.setter.low_ink :] + moved(strip, 1.5 * padding, top).shapes
            strips.append(replace(strip, height=height, shapes=shapes, above=0.0, heading=None))
        return strips


def _last_words(paragraph: Paragraph) -> str:
    return next((part.text.rstrip() for part in paragraph.parts[-1:] if isinstance(part, Words)), "")
