"""Lines of text, once they fit, into the shapes of a face."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from deckwright.core.lengths import POINT
from deckwright.layout.shapes import EM, Colour, Frame, Group, Icon, Paint, Path, Run, Shape, alpha
from deckwright.layout.text import unicode
from deckwright.layout.text.blocks import MARKER_GAP
from deckwright.layout.text.fonts import Font
from deckwright.layout.text.paragraphs import Piece, whole
from deckwright.layout.text.style import ICON_WIDTH, TextStyle
from deckwright.layout.text.typesetting import Row, Setting

_ICON_SIDE = 1.1  # type sizes, as are the rest
_UNDERLINE_DROP, _UNDERLINE_INSET, _UNDERLINE_WIDTH = 0.15, 0.06, 0.08
_RULE_WIDTH = 0.05


class Artist(Protocol):
    """Draws what stands among letters."""

    def icon(self, name: str, frame: Frame, colour: Colour) -> Shape: ...

    def glyph(self, font: Font, glyph: int, text: str, origin: Frame, colour: Colour) -> list[Shape]:
        """One that is in colour. `origin` is on the baseline, and its sides are the type's size."""


def placed(setting: Setting, frame: Frame, style: TextStyle, artist: Artist) -> list[Shape]:
    compositor = _Compositor(setting.size, frame, style, artist)
    top = frame.y + (frame.h - setting.height) * style.down
    for row in setting.rows:
        compositor.row(row, top + row.middle * compositor.em)
    shapes = compositor.shapes
    if not style.outline:
        return shapes
    return [*_outlines(shapes, style.outline, style.outline_width * compositor.em), *shapes]


class _Compositor:
    def __init__(self, size: float, frame: Frame, style: TextStyle, artist: Artist) -> None:
        self._size, self._frame, self._style, self._artist = size, frame, style, artist
        self.em, self._cap = size * POINT, style.family[0].first.cap_height
        self.shapes: list[Shape] = []

    def row(self, row: Row, middle: float) -> None:
        block, (start, end, width), _, scale = row
        frame, style, em, paragraph = self._frame, self._style, self.em, block.paragraph
        if block.rule:
            self._line(frame.x, frame.x + frame.w, middle, block.rule.colour, _RULE_WIDTH)
        if not (pieces := paragraph.pieces(start, end)):
            return
        # Capitals sit in the middle of a line's height, so that a single large letter is truly centred.
        y = middle + self._cap * scale * em / 2
        room, backwards = frame.w / em - block.indent, paragraph.backwards
        inner = frame.x + (0 if backwards else block.indent * em)
        gap = spacing = 0.0
        if style.align.justified and end < len(paragraph.text):
            gap, spacing = _justified(pieces, room - width)
        width = room if gap or spacing else width
        left = inner + (room - width) * style.align[backwards] * em
        if block.marker and not start:
            wide = whole(block.marker).width
            x = inner + (room + MARKER_GAP if backwards else -MARKER_GAP - wide) * em
            self._pieces(block.marker.pieces(0, len(block.marker.text)), x, y)
        self._pieces(pieces, left, y, gap, spacing)
        if style.underline:
            inset, under = _UNDERLINE_INSET * em, y + _UNDERLINE_DROP * em
            self._line(left + inset, left + width * em - inset, under, style.colour, _UNDERLINE_WIDTH)

    def _line(self, left: float, right: float, y: float, colour: Colour, width: float) -> None:
        self.shapes.append(Path(((left, y), (right, y)), Paint(None, colour, width * self.em)))

    def _pieces(self, pieces: list[Piece], x: float, y: float, gap: float = 0, spread: float = 0) -> None:
        """`gap` is added after each space, and `spread` after each glyph of a script that has none."""
        if len(pieces) > 1:
            pieces = unicode.left_to_right(pieces, [piece.item.level for piece in pieces])
        em = self.em
        for (_, _, stretch, font, level, spacing), text, glyphs, width in pieces:
            added = spread if spread and _spreads(text) else 0
            spacing = spacing * stretch.scale + added
            width += added * len(glyphs) + (gap and gap * sum(glyph.text == " " for glyph in glyphs))
            if not font:
                side, wide = _ICON_SIDE * stretch.scale * em, ICON_WIDTH * stretch.scale * em
                top = y - (self._cap * stretch.scale * self.em + side) / 2
                frame = Frame(x + (wide - side) / 2, top, side, side)
                self.shapes.append(self._artist.icon(stretch.text, frame, stretch.colour))
            elif glyphs:
                run = Run(
                    x,
                    y,
                    (width - spacing) * em,
                    text,
                    tuple(glyphs[::-1] if level % 2 else glyphs),
                    font,
                    self._size * stretch.scale,
                    stretch.colour,
                    spacing * self._size,
                    gap * self._size,
                    bool(level % 2),
                )
                self.shapes.append(run)
                if font.unusual:
                    self._pictures(run)
            x += width * em

    def _pictures(self, run: Run) -> None:
        em = run.size * POINT
        for glyph, x in run.places():
            for picture, across, up in glyph.pictures:
                origin = Frame(x + across / EM * em, run.y - up / EM * em, em, em)
                self.shapes += self._artist.glyph(run.font, picture, glyph.text, origin, run.colour)


def _justified(pieces: Sequence[Piece], spare: float) -> tuple[float, float]:
    """What to add to each space; or, in a script that has none between its words, to each glyph."""
    glyphs = [glyph for piece in pieces for glyph in piece.glyphs]
    if unicode.is_unspaced("".join(piece.text for piece in pieces)):
        spread = sum(len(piece.glyphs) for piece in pieces if _spreads(piece.text))
        spread -= _spreads(pieces[-1].text)  # nothing follows the last
        if spread > 0:
            return 0.0, max(0.0, spare) / spread
    spaces = sum(glyph.text == " " for glyph in glyphs)
    return max(0.0, spare) / spaces if spaces else 0.0, 0.0


def _spreads(text: str) -> bool:
    """A Latin word or a number within Japanese, say, keeps its letters together."""
    return unicode.is_unspaced(text) or not any(map(str.isalnum, text))


def _outlines(shapes: Sequence[Shape], colour: Colour, width: float) -> list[Shape]:
    """To go under all the letters, so that none is cut into by its neighbour's. Half of a stroke shows."""
    solid, outlines = colour[:3], list[Shape]()
    for shape in shapes:
        if isinstance(shape, Run):
            outlines.append(shape._replace(colour=solid, stroke=2 * width))
        elif isinstance(shape, Icon):
            outlines.append(replace(shape, colour=solid, stroke=2 * width))
        elif isinstance(shape, Path):
            (left, y), (right, _) = shape.points
            paint = Paint(None, solid, shape.paint.width + 2 * width)
            outlines.append(Path(((left - width, y), (right + width, y)), paint))
    return [Group(tuple(outlines), opacity=alpha(colour))] if alpha(colour) < 1 else outlines
