"""Set a paragraph of prose as strips: lines of words and small pictures, and rows of larger pictures."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, warning
from deckwright.core.lengths import INCH, Size, parse_length
from deckwright.core.located import Location, Map
from deckwright.core.prose import CODE, ICON, Illustration, Paragraph, Span
from deckwright.core.wording import quoted
from deckwright.formats.markup import read_markup
from deckwright.layout.assets import GameAssets
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.colours import LEAST_CONTRAST, measure_contrast, mix_colours, parse_colour
from deckwright.layout.flow.strips import FlowSettings, Strip, measure_strips, set_space_above, stack_strips
from deckwright.layout.picture_shapes import LEAST_DPI, draw_image, place_glyph, place_icon
from deckwright.layout.shape_reader import ShapeReader
from deckwright.layout.shapes import BLACK, SPECK, WHITE, Area, Colour, Face, Frame, Group, Shape, get_alpha
from deckwright.layout.text import unicode
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.style import Align, StyledText
from deckwright.layout.text.typesetting import ShapedText, TypesetText, place_text
from deckwright.layout.text_shapes import TextSpec, join_spans, style_span

_CSS_DPI = 96
_BOUNDLESS = Area(1e6, 1e6, x=-5e5, y=-5e5)  # so that no picture meets an edge
_FIGURE_GAP, _CAPTION_SIZE = 0.8, 0.8  # ems
_LEAST_SHRINK = 0.6  # to stay in one row
_HAND_HELD = 130.0  # mm: a larger piece is given as much room as a picture
_LARGEST_INLINE = 45.0  # mm: anything larger couldn't be made out at the height of a letter
_ICON_SIZED = 9.0  # mm: a picture that is asked to be no larger stays among the words
_INLINE_SCALE = 1.1  # times the size of an icon
_INLINE_PREFIX = "\0"  # with a number, it names a picture that stands in a line; no icon's name has it


class _Graphic(NamedTuple):
    size: Size  # a piece's true size, or the largest at which a picture is sharp
    source: Face | str  # or a file's name


class _Figure(NamedTuple):
    """Graphics under one caption."""

    illustration: Illustration
    graphics: list[_Graphic]


_Parts = Sequence[Span | _Figure]


@dataclass
class Typesetter:
    """Sets the paragraphs of one document, and collects what is wrong with them."""

    assets: GameAssets
    folder: str  # of the document, within the game's
    pieces: Mapping[str, Sequence[Face]]  # by an address such as card:fox; none if it names no piece
    page_height: float
    low_ink: bool
    findings: list[Finding] = field(default_factory=list)
    _faint_colours: set[Colour] = field(default_factory=set)

    def get_colour(self, name: str) -> Colour:
        """Return one of the game's colours, or black if that is "none"."""
        return parse_colour(name, self.assets.colours) or BLACK

    def set_paragraph(self, paragraph: Paragraph, settings: FlowSettings) -> list[Strip]:
        """Return a paragraph's strips. A mistake is reported, and ends them."""
        FACE_BUDGET.set(FaceBudget())
        strips: list[Strip] = []
        try:
            for inline, figures in self._group_parts(paragraph):
                if figures:
                    added = self._set_figures(figures, settings)
                else:
                    added = self._set_lines(inline, paragraph.at, settings)
                strips += set_space_above(added, 0.5 * settings.em if strips else 0.0)
        except Mistake as mistake:
            self.findings.append(mistake.to_finding(paragraph.at))
        return strips

    def measure_widths(self, paragraph: Paragraph, settings: FlowSettings) -> tuple[float, float]:
        """Return the least width that breaks no word of a paragraph, and the most that it has a use for."""
        FACE_BUDGET.set(FaceBudget())
        least = most = 0.0
        with suppress(Mistake):  # it is reported when the paragraph is set
            for inline, figures in self._group_parts(paragraph):
                if figures:
                    sizes = [size for figure in figures for size in self._choose_sizes(figure, settings)]
                    wide = sum(width + _FIGURE_GAP * settings.em for width, _ in sizes)
                    narrow = min(wide, 3 * settings.em)
                else:
                    text = ShapedText(self._style_parts(inline, paragraph.at, settings), settings.style)
                    narrow, wide = (_measure_widest_line(text, room) * settings.em for room in (0, 1e6))
                least, most = max(least, narrow), max(most, wide)
        return least + SPECK, most + SPECK

    def _group_parts(self, paragraph: Paragraph) -> Iterator[tuple[_Parts, list[_Figure]]]:
        """Yield, in turn, the parts that are set in lines, and the figures that stand apart from them."""
        parts: list[tuple[bool, Span | _Figure]] = []
        for part in paragraph.parts:
            if isinstance(part, Span):
                if part.text.strip() or (parts and not parts[-1][0]):
                    parts.append((False, part))
                continue
            try:
                graphics = self._find_graphics(part.source)
            except Mistake as mistake:
                self.findings.append(mistake.to_finding(part.at))
                continue
            if graphics:
                large = any(max(graphic.size) > _LARGEST_INLINE for graphic in graphics)
                if asked := part.width or part.height:
                    large = asked.endswith("%") or parse_length(asked) > _ICON_SIZED
                parts.append((part.alone or large, _Figure(part, graphics)))
        for apart, pairs in groupby(parts, key=lambda pair: pair[0]):
            group = [part for _, part in pairs]
            yield ([], [part for part in group if isinstance(part, _Figure)]) if apart else (group, [])

    def _find_graphics(self, source: str) -> list[_Graphic]:
        """Find a piece's faces, or a file. Its path starts from the document's folder, or else the game's."""
        if (faces := self.pieces.get(source)) is not None:
            return [_Graphic((face.width, face.height), face) for face in faces]
        paths = (source, unquote(source))
        if source.startswith("../"):  # if it is missing, that is where it should be
            source = posixpath.normpath(posixpath.join(self.folder, source))
        for name in dict.fromkeys(posixpath.join(top, path) for top in (self.folder, "") for path in paths):
            with suppress(Mistake):
                self.assets.folder.resolve(name.partition("#")[0])
                source = name
                break
        art = self.assets.gallery.get(source)
        scale = INCH / (LEAST_DPI if art.has_pixels else _CSS_DPI)
        return [_Graphic((art.width * scale, art.height * scale), source)]

    def _make_reader(self, at: Location) -> ShapeReader:
        """Return a reader of a made-up shape, so that a layout's code can draw prose, and report at `at`."""
        shape = Map(at)
        shape["file"] = "{{ file }}"  # so that a file's name is never read as a template
        return ShapeReader(shape, {}, self.assets, _BOUNDLESS, findings=self.findings)

    def _style_parts(self, parts: _Parts, at: Location, settings: FlowSettings) -> Sequence[StyledText]:
        reader, style = self._make_reader(at), settings.style
        result: list[StyledText] = []
        graphics = 0
        for part in parts:
            if isinstance(part, _Figure):
                for _ in part.graphics:
                    name = f"{_INLINE_PREFIX}{graphics}"
                    result.append(StyledText(name, style.family[0], style.colour, role=ICON))
                    graphics += 1
                continue
            span = part._replace(style=part.style | settings.font_style)
            if span.style & CODE:  # there is no typewriter font
                span = span._replace(settings=(("colour", "muted"), *span.settings))
            try:
                result.append(styled := style_span(reader, span, TextSpec(span.text, style)))
            except Mistake as mistake:
                self.findings.append(mistake.to_finding(part.at))
                continue
            if part.settings and part.text.strip():
                self._check_colour(styled.colour, part)
        return join_spans(result)

    def _check_colour(self, colour: Colour, span: Span) -> None:
        """Warn, once for each colour, of text that is too faint. A page is pale if the game's ink is dark."""
        page = max(WHITE, BLACK, key=lambda ground: measure_contrast(ground, self.get_colour("ink")))
        seen = mix_colours(page, colour, get_alpha(colour))
        if measure_contrast(seen, page) < LEAST_CONTRAST and colour not in self._faint_colours:
            self._faint_colours.add(colour)
            message = f"the text {quoted(span.text.strip())} is too faint to read on the page"
            remedy = "Give it a colour that stands out from the page, or no colour of its own."
            self.findings.append(warning("faint-text", span.at, message, remedy))

    def _set_lines(self, parts: _Parts, at: Location, settings: FlowSettings) -> list[Strip]:
        def locate(about: str) -> Location:
            places = (part.at for part in parts if isinstance(part, Span) and about in part.text)
            return next(places, at)

        spans, style = self._style_parts(parts, at, settings), settings.style
        text = ShapedText(spans, style)
        self.findings += text.list_findings(locate)
        typeset = text.fit(settings.width)
        if not typeset:  # a word is wider than the line, as a web address may be
            longest = max(1, int(settings.width / settings.em))
            typeset = ShapedText([_allow_breaks(span, longest) for span in spans], style).fit(settings.width)
        if not typeset:
            raise Mistake("text-overflow", "there is no room on the line for this text", "Use a larger page.")
        graphics = [graphic for part in parts if isinstance(part, _Figure) for graphic in part.graphics]
        drawer = _InlineDrawer(graphics, lambda about: self._make_reader(locate(about)))
        strips, last = [], len(typeset.boxes) - 1
        for number, box in enumerate(typeset.boxes):
            height = box.scale * style.leading * settings.em
            line = TypesetText(typeset.size, [box._replace(middle=box.scale * style.leading / 2)])
            shapes = place_text(line, Frame(0, 0, settings.width, height), style, drawer)
            keep = number < last and number in (0, last - 1)  # so that there are no orphans or widows
            strips.append(Strip(height, tuple(shapes), at, keep_with_next=keep))
        return strips

    def _choose_sizes(self, figure: _Figure, settings: FlowSettings) -> list[Size]:
        """Return each graphic's own size, or the width that is asked for, as far as there is room."""
        sizes, tallest = [], settings.picture_height
        for (width, height), source in figure.graphics:
            is_small = isinstance(source, Face) and max(width, height) < _HAND_HELD
            scale = min(1, (tallest if is_small else min(2 * tallest, self.page_height / 2)) / height)
            if figure.illustration.height:
                scale = max(1.0, parse_length(figure.illustration.height, self.page_height)) / height
            if figure.illustration.width:
                scale = max(1.0, parse_length(figure.illustration.width, settings.width)) / width
            scale = min(scale, settings.width / width, 0.85 * self.page_height / height)
            sizes.append((max(SPECK, width * scale), max(SPECK, height * scale)))
        return sizes

    def _set_figures(self, figures: Sequence[_Figure], settings: FlowSettings) -> list[Strip]:
        """Set figures in rows. They shrink a little if that keeps them in one."""
        gap, room = _FIGURE_GAP * settings.em, settings.width
        sizes = [self._choose_sizes(figure, settings) for figure in figures]
        spare = room - gap * (sum(map(len, sizes)) - 1)
        shrink = min(1.0, spare / sum(width for own in sizes for width, _ in own) - 1e-6)
        if shrink < _LEAST_SHRINK:
            shrink = 1.0
        # A caption may be wider than its picture, as far as the row has room.
        for_caption = min((room + gap) / len(figures) - gap, (7 if len(figures) > 1 else 30) * settings.em)
        rows: list[list[tuple[float, Strip]]] = [[]]
        used = -gap
        for figure, own in zip(figures, sizes, strict=True):
            shrunk = [(w * shrink, h * shrink) for w, h in own]
            for width, cell in self._set_cells(figure, shrunk, for_caption, settings):
                if rows[-1] and used + gap + width > room + SPECK:
                    rows.append([])
                    used = -gap
                rows[-1].append((width, cell))
                used += gap + width
        return [_join_cells(row, gap, settings) for row in rows]

    def _set_cells(
        self, figure: _Figure, sizes: list[Size], for_caption: float, settings: FlowSettings
    ) -> Iterator[tuple[float, Strip]]:
        """Yield a cell, after its width, for each line of a figure's graphics. The last has the caption."""
        at, gap = figure.illustration.at, _FIGURE_GAP * settings.em
        per_line = max(1, int((settings.width + gap + SPECK) / (max(width for width, _ in sizes) + gap)))
        for start in range(0, len(sizes), per_line):
            shapes, x = [], 0.0
            for graphic, size in list(zip(figure.graphics, sizes, strict=True))[start : start + per_line]:
                shapes += _draw_graphic(self._make_reader(at), graphic, Frame(x, 0, *size))
                x += size[0] + gap
            strips, width = [Strip(max(height for _, height in sizes), tuple(shapes), at)], x - gap
            if (caption := figure.illustration.caption) and start + per_line >= len(sizes):
                wide, small = max(width, for_caption), settings.scale_type(_CAPTION_SIZE).style
                style = small._replace(colour=self.get_colour("muted"), align=Align(0.5, 0.5), leading=1.2)
                words = Paragraph(tuple(read_markup(caption, at=at)), at)
                lines = self.set_paragraph(words, FlowSettings(style, wide, 0))
                strips = [strips[0].move((wide - width) / 2), *set_space_above(lines, 0.35 * settings.em)]
                width = wide
            yield width, Strip(measure_strips(strips), tuple(stack_strips(strips, 0, 0)), at)


def _join_cells(cells: Sequence[tuple[float, Strip]], gap: float, settings: FlowSettings) -> Strip:
    x = (settings.width - sum(width + gap for width, _ in cells) + gap) * settings.picture_align
    shapes = []
    for width, cell in cells:
        shapes.append(Group(cell.shapes, x, gap / 3))
        x += width + gap
    return Strip(max(cell.height for _, cell in cells) + gap * 2 / 3, tuple(shapes), cells[0][1].at, gap / 3)


def _draw_graphic(reader: ShapeReader, graphic: _Graphic, frame: Frame) -> list[Shape]:
    if isinstance(graphic.source, Face):
        return [graphic.source.draw_miniature(frame)]
    reader.scope = {"file": graphic.source}
    return draw_image(reader, frame)


def _measure_widest_line(text: ShapedText, room: float) -> float:
    return max((box.line.width for box in text.set_smallest(room).boxes), default=0.0)


def _allow_breaks(span: StyledText, longest: int) -> StyledText:
    """Let a line break between any two letters of a word that is at least this long."""
    if span.role:
        return span
    long_word = re.compile(f"[^ \n]{{{longest},}}")
    text = long_word.sub(lambda word: "\u200b".join(unicode.split_graphemes(word[0])), span.text)
    return span._replace(text=text)


class _InlineDrawer(NamedTuple):
    graphics: Sequence[_Graphic]
    make_reader: Callable[[str], ShapeReader]  # which reports at the words that hold this text

    def draw_icon(self, name: str, frame: Frame, colour: Colour) -> Shape:
        if not name.startswith(_INLINE_PREFIX):
            return place_icon(self.make_reader(f":{name}:"), name, frame, colour)
        graphic = self.graphics[int(name[1:])]
        width, height = (side * _INLINE_SCALE * frame.w / max(graphic.size) for side in graphic.size)
        fitted = Frame(frame.x + (frame.w - width) / 2, frame.y + (frame.h - height) / 2, width, height)
        return Group(tuple(_draw_graphic(self.make_reader(""), graphic, fitted)))

    def draw_glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        return place_glyph(self.make_reader(text), font, glyph, text, origin, colour)
