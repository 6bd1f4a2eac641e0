"""Text into a box: broken into lines, and shrunk until it fits."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.layout.text.blocks import Block, blocks_of
from deckwright.layout.text.paragraphs import SLACK, Line, balanced, filled, whole
from deckwright.layout.text.style import Stretch, TextStyle
from deckwright.layout.text.unicode import SOFT_HYPHEN
from deckwright.layout.text.unprintable import WARNINGS

T = TypeVar("T")

_RULE = 0.7  # of a line's height
_NEAR_ENOUGH = 0.2  # points


class Row(NamedTuple):
    """A line, and its place down the text. Lengths are in type sizes."""

    block: Block
    line: Line
    middle: float
    scale: float  # of its largest type


class Setting(NamedTuple):
    size: float  # points
    rows: list[Row]

    @property
    def height(self) -> float:
        """In millimetres."""
        return (self.rows[-1].middle + self.rows[-1].scale / 2) * self.size * POINT if self.rows else 0.0


def largest(attempt: Callable[[float], T | None], most: float, least: float, step: float) -> T | None:
    """What `attempt` gives for the largest number that it succeeds at, to within a step."""
    if (best := attempt(most)) is not None or least >= most:
        return best
    best = attempt(least)
    while best is not None and most - least > step:
        middle = round((least + most) / 2, 3)
        if (found := attempt(middle)) is None:
            most = middle
        else:
            least, best = middle, found
    return best


class Text:
    """Shaped once, and then tried at any size. Its mistakes are kept, so that a draft can show the rest."""

    def __init__(self, stretches: Sequence[Stretch], style: TextStyle) -> None:
        self.style = style
        self.mistakes: list[Mistake] = []
        self._blocks = blocks_of(stretches, style, self.mistakes)

    @property
    def is_whole(self) -> bool:
        """If not, it has question marks for some characters, and its true size isn't known."""
        return all(mistake.code in WARNINGS for mistake in self.mistakes)

    def findings(self, place_of: Callable[[str], Location]) -> Iterator[Finding]:
        """The first mistake of each code, at the place of the text that it is about."""
        for mistake in {mistake.code: mistake for mistake in reversed(self.mistakes)}.values():
            report = warning if mistake.code in WARNINGS else error
            yield report(mistake.code, place_of(mistake.about), mistake.message, mistake.remedy)

    def fitted(self, width: float, height: float = math.inf, size: float | None = None) -> Setting | None:
        """At `size` or the style's, or as little below it as will fit."""
        style = self.style
        for hyphenate in (False, True) if style.hyphenate is None else (style.hyphenate,):
            attempt = partial(self._fitting, width, height, hyphenate)
            if setting := largest(attempt, size or style.size, style.min_size, _NEAR_ENOUGH):
                return setting
        return None

    def overflowing(self, width: float) -> Setting:
        """At its smallest, whether or not it fits."""
        return self._set(width, self.style.hyphenate is not False, self.style.min_size)

    def too_wide(self, setting: Setting, width: float) -> str:
        """The first word that is wider than the box, or nothing."""
        for block, line, *_ in setting.rows if self.style.wrap else ():
            if line.width > _room(width, setting.size, block) + SLACK:
                word = block.paragraph.text[line.start : line.end]
                return word.replace(SOFT_HYPHEN, "").strip()
        return ""

    def _fitting(self, width: float, height: float, hyphenate: bool, size: float) -> Setting | None:
        setting = self._set(width, hyphenate, size)
        room = width / (size * POINT) + SLACK
        narrow = all(row.line.width + row.block.indent <= room for row in setting.rows)
        return setting if narrow and setting.height <= height + SLACK else None

    def _set(self, width: float, hyphenate: bool, size: float) -> Setting:
        def lines(block: Block) -> list[Line]:
            if not self.style.wrap:
                return [whole(block.paragraph)]
            return filled(block.paragraph, _room(width, size, block), hyphenate)

        return Setting(size, self._rows([(block, lines(block)) for block in self._blocks]))

    def _rows(self, broken: Iterable[tuple[Block, list[Line]]]) -> list[Row]:
        """Each line has its leading half above it and half below, but for the first's top."""
        rows: list[Row] = []
        leading, y = self.style.leading, 0.0
        for block, lines in broken:
            y += block.above
            for line in lines:
                scale = _RULE if block.rule else block.paragraph.scale(line.start, line.end)
                middle = y + scale * (leading if rows else 1) / 2
                rows.append(Row(block, line, middle, scale))
                y = middle + scale * leading / 2
        return rows

    def balanced(self, setting: Setting, width: float) -> Setting:
        if not self.style.balance or len(setting.rows) == len(self._blocks):
            return setting
        by_block: dict[int, list[Line]] = {}
        for row in setting.rows:
            by_block.setdefault(id(row.block), []).append(row.line)
        evened = (
            (block, balanced(block.paragraph, by_block[id(block)], _room(width, setting.size, block)))
            for block in self._blocks
        )
        better = Setting(setting.size, self._rows(evened))
        return better if better.height <= setting.height + SLACK else setting  # large words may have parted


def _room(width: float, size: float, block: Block) -> float:
    return width / (size * POINT) - block.indent
