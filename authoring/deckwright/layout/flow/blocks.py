"""Set prose as strips, block by block: paragraphs, headings, lists, tables, asides and rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from deckwright.core.emphasis import BOLD
from deckwright.core.prose import Aside, Block, ItemList, Paragraph, ProseTable, Span
from deckwright.layout.flow.paragraphs import Typesetter
from deckwright.layout.flow.strips import FlowSettings, Strip, measure_strips, set_space_above, stack_strips
from deckwright.layout.shapes import Box, Frame, Paint, Path, Shape
from deckwright.layout.text.style import Align, TextStyle
from deckwright.layout.text.unicode import detect_rtl

_HEADING_SIZES = (2.3, 1.5, 1.15, 1.0, 1.0, 1.0)  # in ems, as are the lengths below
_BLOCK_GAP, _TIGHT_ITEM_GAP, _MARKER_GAP = 0.6, 0.2, 0.5
_ASIDE_PADDING = 0.6
_PICTURE_HEIGHT = 15
_CELL_PADDING_X, _CELL_PADDING_Y = 0.55, 0.3
_NARROW_COLUMN = 4.5  # one that is no wider never has its lines broken
_TABLE_SCALES = (0.95, 0.85, 0.75, 0.65)  # of the type, tried in turn until no word need be broken
_ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}


def set_prose(blocks: Sequence[Block], typesetter: Typesetter, size: float, width: float) -> list[Strip]:
    """Set a document as strips of this width. `size` is that of its body text, in points."""
    assets, ink = typesetter.assets, typesetter.get_colour("ink")
    style = TextStyle(assets.get_family("body"), size, size, ink, leading=1.38, language=assets.language)
    settings = FlowSettings(style, width, 0)
    setter = _BlockSetter(typesetter, is_rtl_prose(blocks, assets.language))
    return setter.set_blocks(blocks, settings._replace(picture_height=_PICTURE_HEIGHT * settings.em))


def is_rtl_prose(blocks: Sequence[Block], language: str) -> bool:
    """Return whether a document runs right to left, to judge by its first words."""
    return bool(detect_rtl("".join(_list_first_words(blocks)), language))


def _list_first_words(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks[:3]:
        if isinstance(block, Paragraph):
            yield block.words
        elif isinstance(block, Aside):
            yield from _list_first_words(block.blocks)
        elif isinstance(block, ProseTable):
            yield from _list_first_words(block.rows[0])
        elif isinstance(block, ItemList):
            yield from _list_first_words(block.items[0])


def _ends_with_colon(block: Block) -> bool:
    last = block.parts[-1] if isinstance(block, Paragraph) and block.parts else None
    return isinstance(last, Span) and last.text.rstrip().endswith(":")


@dataclass
class _BlockSetter:
    typesetter: Typesetter
    rtl: bool

    def set_blocks(
        self, blocks: Sequence[Block], settings: FlowSettings, usual: float = _BLOCK_GAP
    ) -> list[Strip]:
        """Set blocks one under another, with the `usual` gap between ordinary ones."""
        strips: list[Strip] = []
        gap = usual
        for number, block in enumerate(blocks):
            level = block.heading if isinstance(block, Paragraph) else 0
            if level:
                gap = max(gap, 0.9 * _HEADING_SIZES[level - 1])
            if added := self._set_block(block, settings):
                if (level or _ends_with_colon(block)) and number + 1 < len(blocks):
                    added[-1] = replace(added[-1], keep_with_next=True)
                strips += set_space_above(added, gap * settings.em)
            if level:
                gap = 0.8 if level == 1 else 0.35
            else:
                gap = usual + 0.3 if isinstance(block, ProseTable | Aside) else usual
        return strips

    def _set_block(self, block: Block, settings: FlowSettings) -> list[Strip]:
        match block:
            case Paragraph() if block.heading:
                return self._set_heading(block, settings)
            case Paragraph():
                return self.typesetter.set_paragraph(block, settings)
            case ItemList():
                return self._set_list(block, settings)
            case ProseTable():
                return self._set_table(block, settings)
            case Aside():
                return self._set_aside(block, settings)
        if block.page:
            return [Strip(0, (), block.at, new_page=True)]
        return [self._set_rule(block, settings, self._make_stroke("muted", 0.2))]

    def _make_stroke(self, colour: str, width: float) -> Paint:
        return Paint(None, self.typesetter.get_colour(colour), width)

    def _draw_panel(self, width: float, height: float) -> Box:
        return Box(Frame(0, 0, width, height), Paint(self.typesetter.get_colour("wash")))

    def _set_rule(self, block: Block, settings: FlowSettings, paint: Paint) -> Strip:
        y = 0.3 * settings.em
        return Strip(2 * y, (Path(((0, y), (settings.width, y)), paint),), block.at)

    def _set_heading(self, block: Paragraph, settings: FlowSettings) -> list[Strip]:
        large = settings.scale_type(_HEADING_SIZES[block.heading - 1])
        family, colour = self.typesetter.assets.get_family("display"), self.typesetter.get_colour("main")
        large = large._replace(style=large.style._replace(family=family, colour=colour, leading=1.15))
        lines = [replace(line, keep_with_next=True) for line in self.typesetter.set_paragraph(block, large)]
        if lines and block.heading == 1:
            lines.append(self._set_rule(block, settings, self._make_stroke("accent", 0.2 * settings.em)))
        if lines and block.heading <= 2:
            lines[0] = replace(lines[0], bookmark=" ".join(block.words.split()))
        return lines

    def _set_list(self, block: ItemList, settings: FlowSettings) -> list[Strip]:
        markers = [Paragraph((Span(sign, at=block.at),), block.at) for sign in block.markers]
        colour = self.typesetter.get_colour("main")
        style = settings.style._replace(colour=colour, align=Align(1, 0), rtl=self.rtl)
        bold = settings._replace(style=style, font_style=BOLD)
        wide = max([settings.em, *(self.typesetter.measure_widths(marker, bold)[1] for marker in markers)])
        indent = wide + _MARKER_GAP * settings.em
        gap = _TIGHT_ITEM_GAP if block.tight else _BLOCK_GAP
        strips: list[Strip] = []
        for marker, item in zip(markers, block.items, strict=True):
            lines = self.set_blocks(item, settings._replace(width=max(0.0, settings.width - indent)), gap)
            lines = [line.move(0 if self.rtl else indent) for line in lines]
            if marker_lines := self.typesetter.set_paragraph(marker, bold._replace(width=wide)):
                sign = marker_lines[0].move(settings.width - wide if self.rtl else 0)
                lines[:1] = [replace(lines[0], shapes=sign.shapes + lines[0].shapes) if lines else sign]
            strips += set_space_above(lines, gap * settings.em)
        return strips

    def _set_aside(self, block: Aside, settings: FlowSettings) -> list[Strip]:
        """Set blocks on a panel. Each strip has its own slice of it, so that a page can end anywhere."""
        padding, bar = _ASIDE_PADDING * settings.em, 0.25 * settings.em
        inner = self.set_blocks(block.blocks, settings._replace(width=max(0.0, settings.width - 3 * padding)))
        x = settings.width - bar / 2 if self.rtl else bar / 2
        strips = []
        for number, strip in enumerate(inner):
            top = strip.space_above if number else padding
            height = top + strip.height + (padding if number == len(inner) - 1 else 0)
            bottom = height + 0.15  # it overlaps the next, so that no seam shows
            shapes: tuple[Shape, ...] = (Path(((x, 0), (x, bottom)), self._make_stroke("accent", bar)),)
            if not self.typesetter.low_ink:
                shapes = (self._draw_panel(settings.width, bottom), *shapes)
            shapes += strip.move(1.5 * padding, top).shapes
            strips.append(replace(strip, height=height, shapes=shapes, space_above=0.0, table_header=None))
        return strips

    def _set_table(self, table: ProseTable, settings: FlowSettings) -> list[Strip]:
        """Set a table with a strip for each row."""
        settings = settings._replace(picture_height=settings.picture_height / 2)
        scale, widths = self._size_columns(table, settings)
        settings = settings.scale_type(scale)
        picture_height = settings.picture_height * scale
        pad_x, pad_y = _CELL_PADDING_X * settings.em, _CELL_PADDING_Y * settings.em
        lefts = list(accumulate((width + 2 * pad_x for width in widths), initial=0))
        strips: list[Strip] = []
        header = None
        for number, row in enumerate(table.rows):
            is_header, cells = number == 0, []
            for cell, typed, width in zip(row, table.aligns, widths, strict=True):
                align = _ALIGNS.get(typed, 1.0 if self.rtl else 0.0)  # the table's way, not the cell's
                style = settings.style._replace(align=Align(align, align), leading=1.25)
                own = FlowSettings(style, width, picture_height, BOLD if is_header else 0, align)
                cells.append(self.typesetter.set_paragraph(cell, own))
            if is_header and not any(cells):  # Markdown has no table without a header, so a blank one is none
                continue
            height = max(*map(measure_strips, cells), settings.em) + 2 * pad_y
            shapes: list[Shape] = [self._draw_panel(settings.width, height)] if is_header else []
            for lines, left, width in zip(cells, lefts, widths, strict=False):
                x = settings.width - left - pad_x - width if self.rtl else left + pad_x
                shapes += stack_strips(lines, x, (height - measure_strips(lines)) / 2)
            paint = self._make_stroke("main", 0.4) if is_header else self._make_stroke("muted", 0.1)
            shapes.append(Path(((0, height), (settings.width, height)), paint))
            keep = is_header and len(table.rows) > 1
            strips.append(Strip(height, tuple(shapes), row[0].at, keep_with_next=keep, table_header=header))
            if is_header:
                header = strips[0]
        return strips

    def _size_columns(self, table: ProseTable, settings: FlowSettings) -> tuple[float, list[float]]:
        """Return the scale of a table's type, and its columns' widths, which follow what their text needs."""
        least, most = [0.0] * len(table.aligns), [0.0] * len(table.aligns)
        for number, row in enumerate(table.rows):
            own = settings._replace(font_style=0 if number else BOLD)
            for c, cell in enumerate(row):
                narrow, wide = self.typesetter.measure_widths(cell, own)
                least[c], most[c] = max(least[c], narrow), max(most[c], wide)
        least = [b if b < _NARROW_COLUMN * settings.em else a for a, b in zip(least, most, strict=True)]
        padding = 2 * _CELL_PADDING_X * settings.em * len(least)
        fitting = (each for each in _TABLE_SCALES if (sum(least) + padding) * each <= settings.width)
        scale = next(fitting, _TABLE_SCALES[-1])
        return scale, [scale * width for width in _share_width(least, most, settings.width / scale - padding)]


def _share_width(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Share the room among columns, given the least and the most that each has a use for."""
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
