"""Pictures that stand apart from the words, in rows, with their captions."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.lengths import INCH, Size, length
from deckwright.core.located import Map
from deckwright.core.prose import Illustration, Paragraph, Words
from deckwright.layout import picture_shapes
from deckwright.layout.flow.strips import Manner, Strip, height_of, moved, spaced, stacked
from deckwright.layout.look import Look
from deckwright.layout.shapes import SPECK, WHITE, Area, Colour, Face, Frame, Group, Paint, Shape, outline
from deckwright.layout.text.style import Align
from deckwright.layout.values import Values

# --- What prose shows beside its words: a picture from a file, or a piece of the game.

PieceFaces = Mapping[str, Sequence[Face]]  # by an address such as card:fox; none if it names no piece

_EDGE = (0.6, 0.6, 0.6)
_CSS_DPI = 96
_NOWHERE = Area(1e6, 1e6, x=-5e5, y=-5e5)  # so that no picture meets an edge


@dataclass(frozen=True)
class Shown:
    size: Size  # its own: a piece's true size, or the largest at which a picture is sharp
    what: Face | str  # or a file's name

    def drawn(self, v: Values, frame: Frame) -> list[Shape]:
        if isinstance(face := self.what, str):
            v.scope = {"file": face}
            return picture_shapes.image(v, frame)
        scale = frame.w / face.width
        inside = Group((outline(face, Paint(WHITE)), *face.shapes), clip=outline(face))
        return [Group((inside, outline(face, Paint(None, _EDGE, 0.15 / scale))), frame.x, frame.y, 0, scale)]


def values_at(shape: Map, look: Look) -> Values:
    """Prose is drawn by the code that draws a layout's shapes, which reports at the shape's line."""
    shape["file"] = "{{ file }}"  # so that a name is never read as a template
    return Values(shape, {}, 1.0, look, _NOWHERE, False, {})


def shown_by(illustration: Illustration, look: Look, within: str, pieces: PieceFaces) -> list[Shown]:
    """`within` is the folder of the prose, where its paths start; or else they start from the game's."""
    if (faces := pieces.get(illustration.source)) is not None:
        return [Shown((face.width, face.height), face) for face in faces]
    typed = illustration.source
    names = [posixpath.join(start, each) for start in (within, "") for each in (typed, unquote(typed))]
    for name in dict.fromkeys(names):
        with suppress(Mistake):
            look.folder.resolve(name.partition("#")[0])
            typed = name
            break
    art = look.gallery.get(typed)
    scale = INCH / (picture_shapes.LEAST_DPI if art.has_pixels else _CSS_DPI)
    return [Shown((art.width * scale, art.height * scale), typed)]


# --- Pictures that stand apart from the words, in rows, with their captions.

BETWEEN, _CAPTION = 0.8, 0.8  # type sizes
_LEAST_SHRINK = 0.6  # to stay in one row
_HAND_HELD = 130.0  # mm: a larger piece is given as much room as a picture


class Figure(NamedTuple):
    """Pictures under one caption."""

    illustration: Illustration
    shown: list[Shown]


class Setter(Protocol):
    look: Look
    page_height: float
    findings: list[Finding]

    def colour(self, name: str) -> Colour: ...

    def strips(self, paragraph: Paragraph, manner: Manner) -> list[Strip]: ...


def sizes_of(figure: Figure, manner: Manner, page_height: float) -> list[Size]:
    """Their own, or the width that is asked for; but never more than there is room for."""
    sizes = []
    for shown in figure.shown:
        width, height = shown.size
        is_small = isinstance(shown.what, Face) and max(shown.size) < _HAND_HELD
        scale = min(1, (manner.tallest if is_small else min(2 * manner.tallest, page_height / 2)) / height)
        if figure.illustration.width:
            scale = max(1.0, length(figure.illustration.width, manner.width)) / width
        scale = min(scale, manner.width / width, 0.85 * page_height / height)
        sizes.append((max(SPECK, width * scale), max(SPECK, height * scale)))
    return sizes


def figure_rows(figures: Sequence[Figure], manner: Manner, setter: Setter) -> list[Strip]:
    gap, sizes = BETWEEN * manner.em, [sizes_of(figure, manner, setter.page_height) for figure in figures]
    spare = manner.width - gap * (sum(map(len, sizes)) - 1)
    shrink = min(1.0, spare / sum(width for each in sizes for width, _ in each) - 1e-6)
    shrink = shrink if shrink >= _LEAST_SHRINK else 1.0
    # A caption may be wider than its picture, as far as the row has room.
    for_caption = min((manner.width + gap) / len(figures) - gap, (7 if len(figures) > 1 else 30) * manner.em)
    rows, used = [list[tuple[float, Strip]]()], -gap
    for figure, own in zip(figures, sizes, strict=True):
        for width, cell in _cells(
            figure, [(w * shrink, h * shrink) for w, h in own], for_caption, manner, setter
        ):
            if rows[-1] and used + gap + width > manner.width + SPECK:
                rows, used = [*rows, []], -gap
            rows[-1].append((width, cell))
            used += gap + width
    return [_row(row, gap, manner) for row in rows]


def _cells(
    figure: Figure, sizes: list[Size], for_caption: float, manner: Manner, setter: Setter
) -> Iterator[tuple[float, Strip]]:
    """Each with its width. Faces that share a line share a cell, and the last has the caption."""
    at, gap = figure.illustration.at, BETWEEN * manner.em
    per_line = max(1, int((manner.width + gap + SPECK) / (max(width for width, _ in sizes) + gap)))
    for start in range(0, len(sizes), per_line):
        shapes, x, v = list[Shape](), 0.0, values_at(Map(at), setter.look)
        for shown, size in list(zip(figure.shown, sizes, strict=True))[start : start + per_line]:
            shapes += shown.drawn(v, Frame(x, 0, *size))
            x += size[0] + gap
        setter.findings += v.findings
        strips, width = [Strip(max(height for _, height in sizes), tuple(shapes), at)], x - gap
        if (caption := figure.illustration.caption) and start + per_line >= len(sizes):
            wide, small = max(width, for_caption), manner.sized(_CAPTION).style
            style = replace(small, colour=setter.colour("muted"), align=Align(0.5, 0.5), leading=1.2)
            lines = setter.strips(Paragraph((Words(caption, at),), at), Manner(style, wide, 0))
            strips, width = [moved(strips[0], (wide - width) / 2), *spaced(lines, 0.35 * manner.em)], wide
        yield width, Strip(height_of(strips), tuple(stacked(strips, 0, 0)), at)


def _row(cells: Sequence[tuple[float, Strip]], gap: float, manner: Manner) -> Strip:
    x = (manner.width - sum(width + gap for width, _ in cells) + gap) * manner.picture_align
    shapes = []
    for width, cell in cells:
        shapes.append(Group(cell.shapes, x, gap / 3))
        x += width + gap
    return Strip(max(cell.height for _, cell in cells) + gap * 2 / 3, tuple(shapes), cells[0][1].at, gap / 3)
