"""Fit text into a box, by breaking its lines and shrinking it, and turn the lines into a face's shapes."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from deckwright.core.emphasis import LOWERED, RAISED, STRUCK, UNDERLINED
from deckwright.core.errors import Doubt, Mistake
from deckwright.core.findings import Finding
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.layout.shapes import EM, Colour, Frame, Group, Icon, Paint, Path, Run, Shape, get_alpha
from deckwright.layout.text import bidi, unicode
from deckwright.layout.text.blocks import MARKER_GAP, TextBlock, make_blocks
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.paragraphs import TOLERANCE, Fragment, LineRange, balance_lines, break_lines
from deckwright.layout.text.style import ICON_WIDTH, StyledText, TextStyle

T = TypeVar("T")

_SIZE_STEP = 0.2  # points
_RULE_HEIGHT = 0.7  # of a line's height
_ICON_SIDE = 1.1  # ems, as are the rest
_UNDERLINE_DROP, _UNDERLINE_INSET, _UNDERLINE_WIDTH = 0.15, 0.06, 0.08
_RULE_WIDTH, _STRIKE_WIDTH, _STRIKE_RISE = 0.05, 0.07, 0.3
_RISES = {RAISED: 0.5, LOWERED: -0.25}  # of the smaller type


class LineBox(NamedTuple):
    """A line, and its place down the text. Lengths are in ems."""

    block: TextBlock
    line: LineRange
    middle: float
    scale: float  # of its largest type


class TypesetText(NamedTuple):
    """A text's lines at one size."""

    size: float  # points
    boxes: list[LineBox]

    @property
    def height(self) -> float:
        """The height in millimetres."""
        return (self.boxes[-1].middle + self.boxes[-1].scale / 2) * self.size * POINT if self.boxes else 0.0


def find_largest(attempt: Callable[[float], T | None], most: float, least: float, step: float) -> T | None:
    """Return what `attempt` gives for the largest number that it succeeds at, to within a step."""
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


class ShapedText:
    """A text that is shaped once, and tried at any size. It keeps its mistakes, so a draft can show it."""

    def __init__(self, spans: Sequence[StyledText], style: TextStyle) -> None:
        self.style = style
        self.mistakes: list[Mistake] = []
        self._blocks = make_blocks(spans, style, self.mistakes)
        self._last_set: tuple[tuple[float, bool, float], TypesetText] | None = None

    @property
    def is_complete(self) -> bool:
        """Whether every character has a glyph. If not, some are "?", and the true size isn't known."""
        return all(isinstance(mistake, Doubt) for mistake in self.mistakes)

    def list_findings(self, locate: Callable[[str], Location]) -> Iterator[Finding]:
        """Yield the first mistake of each code, at the place of the text that it is about."""
        for mistake in {mistake.code: mistake for mistake in reversed(self.mistakes)}.values():
            yield mistake.to_finding(locate(mistake.about))

    def fit(self, width: float, height: float = math.inf, size: float | None = None) -> TypesetText | None:
        """Set the text at `size` or the style's, or as little below it as will fit. None if nothing fits."""
        style = self.style
        for hyphenate in (False, True) if style.hyphenate is None else (style.hyphenate,):
            attempt = partial(self._try_size, width, height, hyphenate)
            if typeset := find_largest(attempt, size or style.size, style.min_size, _SIZE_STEP):
                return typeset
        return None

    def set_smallest(self, width: float) -> TypesetText:
        """Set the text at its smallest size, whether or not it fits."""
        return self._set(width, self.style.hyphenate is not False, self.style.min_size)

    def measure_width(self, size: float, wrapped: bool = False) -> float:
        """Return the width of its longest line in millimetres; or, if `wrapped`, of its longest word."""
        boxes = self._set(
            0 if wrapped else math.inf, wrapped and self.style.hyphenate is not False, size
        ).boxes
        return max((box.line.width + box.block.indent for box in boxes), default=0) * size * POINT

    def find_wide_word(self, typeset: TypesetText, width: float) -> str:
        """Return the first word that is wider than the box, or nothing."""
        for block, line, *_ in typeset.boxes:
            if self.style.wrap and line.width > _measure_room(width, typeset.size, block) + TOLERANCE:
                return block.paragraph.text[line.start : line.end].replace(unicode.SOFT_HYPHEN, "").strip()
        return ""

    def balance(self, typeset: TypesetText, width: float) -> TypesetText:
        """Even out each paragraph's lines, if the style asks for that."""
        if not self.style.balance or len(typeset.boxes) == len(self._blocks):
            return typeset
        lines: dict[TextBlock, list[LineRange]] = {block: [] for block in self._blocks}
        for box in typeset.boxes:
            lines[box.block].append(box.line)
        for block, own in lines.items():
            lines[block] = balance_lines(block.paragraph, own, _measure_room(width, typeset.size, block))
        balanced = self._stack_lines(typeset.size, lines.values())
        # Words in larger type may have moved onto separate lines, and so made the text taller.
        return balanced if balanced.height <= typeset.height + TOLERANCE else typeset

    def _try_size(self, width: float, height: float, hyphenate: bool, size: float) -> TypesetText | None:
        typeset = self._set(width, hyphenate, size)
        room = width / (size * POINT) + TOLERANCE
        fits_across = all(box.line.width + box.block.indent <= room for box in typeset.boxes)
        return typeset if fits_across and typeset.height <= height + TOLERANCE else None

    def _set(self, width: float, hyphenate: bool, size: float) -> TypesetText:
        # A stack measures a text and then sets it, and the next card may have the same text.
        if (last := self._last_set) and last[0] == (width, hyphenate, size):
            return last[1]
        by_block = []
        for block in self._blocks:
            room = _measure_room(width, size, block) if self.style.wrap else math.inf
            by_block.append(break_lines(block.paragraph, room, hyphenate))
        self._last_set = (width, hyphenate, size), (typeset := self._stack_lines(size, by_block))
        return typeset

    def _stack_lines(self, size: float, by_block: Iterable[list[LineRange]]) -> TypesetText:
        """Place the lines. Half of the leading goes above each, but for the first, and half below."""
        boxes: list[LineBox] = []
        leading, y = self.style.leading, 0.0
        for block, lines in zip(self._blocks, by_block, strict=True):
            y += block.space_above
            for line in lines:
                scale = _RULE_HEIGHT if block.rule else block.paragraph.find_max_scale(line.start, line.end)
                middle = y + scale * (leading if boxes else 1) / 2
                boxes.append(LineBox(block, line, middle, scale))
                y = middle + scale * leading / 2
        return TypesetText(size, boxes)


def _measure_room(width: float, size: float, block: TextBlock) -> float:
    return width / (size * POINT) - block.indent


class InlineDrawer(Protocol):
    """Draws the pictures that stand among letters."""

    def draw_icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        """Return the shape of an icon."""

    def draw_glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        """Return the shapes of a colour glyph. `origin` starts on the baseline, and is an em square."""


def place_text(typeset: TypesetText, frame: Frame, style: TextStyle, drawer: InlineDrawer) -> list[Shape]:
    """Return the shapes of the lines, aligned in the frame."""
    placer = _LinePlacer(typeset.size, frame, style, drawer)
    top = frame.y + (frame.h - typeset.height) * style.valign
    for box in typeset.boxes:
        placer.add_line(box, top + box.middle * placer.em)
    if not style.outline:
        return placer.shapes
    return [*_draw_outlines(placer.shapes, style.outline, style.outline_width * placer.em), *placer.shapes]


class _LinePlacer:
    def __init__(self, size: float, frame: Frame, style: TextStyle, drawer: InlineDrawer) -> None:
        self._size, self._frame, self._style, self._drawer = size, frame, style, drawer
        self.em = size * POINT
        self._cap_height = style.family[0].first.cap_height
        self.shapes: list[Shape] = []

    def add_line(self, box: LineBox, middle: float) -> None:
        block, (start, end, width), _, scale = box
        frame, style, em, paragraph = self._frame, self._style, self.em, block.paragraph
        if block.rule:
            self._add_rule(frame.x, frame.x + frame.w, middle, block.rule.colour, _RULE_WIDTH)
        if not (fragments := paragraph.list_fragments(start, end)):
            return
        # Capitals sit in the middle of a line's height, so that a single large letter is truly centred.
        y = middle + self._cap_height * scale * em / 2
        room = frame.w / em - block.indent
        margin = frame.x + (0 if paragraph.rtl else block.indent * em)
        gap = spread = 0.0
        if style.align.justified and end < len(paragraph.text):
            gap, spread = _justify(fragments, room - width)
        if gap or spread:
            width = room
        left = margin + (room - width) * style.align.for_direction(paragraph.rtl) * em
        if block.marker and not start:
            marker = block.marker.unbroken
            x = margin + (room + MARKER_GAP if paragraph.rtl else -MARKER_GAP - marker.width) * em
            self._add_fragments(block.marker.list_fragments(0, marker.end), x, y)
        self._add_fragments(fragments, left, y, gap, spread)
        if style.underline:
            inset, under = _UNDERLINE_INSET * em, y + _UNDERLINE_DROP * em
            self._add_rule(left + inset, left + width * em - inset, under, style.colour, _UNDERLINE_WIDTH)

    def _add_rule(self, left: float, right: float, y: float, colour: Colour, width: float) -> None:
        self.shapes.append(Path(((left, y), (right, y)), Paint(None, colour, width * self.em)))

    def _add_fragments(
        self, fragments: list[Fragment], x: float, baseline: float, gap: float = 0, spread: float = 0
    ) -> None:
        """Add `gap` after each space, and `spread` after each glyph of a script that has no spaces."""
        if len(fragments) > 1:
            fragments = bidi.reorder(fragments, [fragment.run.level for fragment in fragments])
        em, size = self.em, self._size
        for (_, _, styled, font, level, spacing), text, glyphs, width in fragments:
            own_em = styled.scale * em
            y = baseline - _RISES.get(styled.style & (RAISED | LOWERED), 0) * own_em
            added = spread if spread and _can_spread(text) else 0
            spacing = spacing * styled.scale + added
            width += added * len(glyphs) + (gap * sum(glyph.text == " " for glyph in glyphs) if gap else 0)
            if not font:
                side, advance = _ICON_SIDE * own_em, ICON_WIDTH * own_em
                top = y - (self._cap_height * own_em + side) / 2
                frame = Frame(x + (advance - side) / 2, top, side, side)
                self.shapes.append(self._drawer.draw_icon(styled.text, frame, styled.colour))
            elif glyphs:
                rtl, wide, points = bool(level % 2), (width - spacing) * em, size * styled.scale
                drawn = tuple(glyphs[::-1] if rtl else glyphs)
                after_glyph, after_space = spacing * size, gap * size
                run = Run(x, y, wide, text, drawn, font, points, styled.colour, after_glyph, after_space, rtl)
                self.shapes.append(run)
                if font.special_glyphs:
                    self._add_colour_glyphs(run)
            for line, drop in ((UNDERLINED, _UNDERLINE_DROP), (STRUCK, -_STRIKE_RISE)):
                if styled.style & line:
                    thickness = _STRIKE_WIDTH * styled.scale
                    self._add_rule(x, x + width * em, y + drop * own_em, styled.colour, thickness)
            x += width * em

    def _add_colour_glyphs(self, run: Run) -> None:
        em = run.size * POINT
        for glyph, x in run.locate_glyphs():
            for picture, across, up in glyph.pictures:
                origin = Frame(x + across / EM * em, run.y - up / EM * em, em, em)
                self.shapes += self._drawer.draw_glyph(run.font, picture, glyph.text, origin, run.colour)


def _justify(fragments: Sequence[Fragment], spare: float) -> tuple[float, float]:
    """Return what to add to each space, and what to add to each glyph of a script that has no spaces."""
    spare = max(0.0, spare)
    if unicode.is_unspaced("".join(fragment.text for fragment in fragments)):
        gaps = sum(len(fragment.glyphs) for fragment in fragments if _can_spread(fragment.text))
        if _can_spread(fragments[-1].text):
            gaps -= 1  # nothing follows the last glyph
        if gaps > 0:
            return 0.0, spare / gaps
    spaces = sum(glyph.text == " " for fragment in fragments for glyph in fragment.glyphs)
    return spare / spaces if spaces else 0.0, 0.0


def _can_spread(text: str) -> bool:
    # A Latin word or a number within Japanese, say, keeps its letters together.
    return unicode.is_unspaced(text) or not any(map(str.isalnum, text))


def _draw_outlines(shapes: Sequence[Shape], colour: Colour, width: float) -> list[Shape]:
    """Return strokes to go under all the letters, so that none cuts into a neighbour. Half of each shows."""
    solid = colour[:3]
    outlines: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Run):
            outlines.append(shape._replace(colour=solid, stroke=2 * width))
        elif isinstance(shape, Icon):
            outlines.append(replace(shape, colour=solid, stroke=2 * width))
        elif isinstance(shape, Path):
            (left, y), (right, _) = shape.points
            paint = Paint(None, solid, shape.paint.width + 2 * width)
            outlines.append(Path(((left - width, y), (right + width, y)), paint))
    return [Group(tuple(outlines), opacity=get_alpha(colour))] if get_alpha(colour) < 1 else outlines
