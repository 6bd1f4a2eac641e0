"""A font file at one weight and slant: the glyphs that it shapes text into, and their outlines."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise
from typing import Any, NamedTuple

import uharfbuzz as hb

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.shapes import EM
from deckwright.layout.text.font_files import UNSEEN, FontFile

Part = tuple[int, int, int]  # one of the file's glyphs, and how far across and up it is drawn
Step = tuple[str, tuple[float, ...]]  # a PDF path operator and its numbers

_BARE = hb.BufferSerializeFlags.NO_GLYPH_NAMES | hb.BufferSerializeFlags.NO_CLUSTERS
_DRAWN = re.compile(r"(\d+)(?:@(-?\d+),(-?\d+))?\+(-?\d+)")  # a glyph, its offset and its advance
_THICKER, _SLANT = 0.035, 0.2  # of a bold or an italic that the file lacks
_LIGATURES = {"liga": False, "clig": False}
_NOT_COPIED = dict.fromkeys(ord(each) for each in UNSEEN if each < "\ufe00" and each not in "\u200c\u200d")
_BLANKS = "".join(UNSEEN) + "\u115f\u1160\u2800\u3164\uffa0\ufffc"  # beside spaces
_MOST_TEXT, _MOST_PARTS = 60, 40  # of one glyph: only accents heaped up for effect come near


class Variant(NamedTuple):
    axes: tuple[tuple[str, float], ...] = ()
    features: tuple[tuple[str, bool], ...] = ()
    thickened: bool = False
    slanted: bool = False


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Glyph:
    """What prints as one, and can't be parted: a letter with its marks, a ligature, a syllable."""

    text: str
    advance: int
    parts: tuple[Part, ...] = ()
    pictures: tuple[Part, ...] = ()  # the parts that are in colour
    blank: bool = False  # though its text is not
    shown: str = ""  # as HarfBuzz writes it

    def __repr__(self) -> str:
        return f"[{self.shown}]"


class Font:
    def __init__(self, file: FontFile, variant: Variant) -> None:
        self.file, self.variant, self.label = file, variant, file.label
        tail = hashlib.sha256(repr((file.key, variant)).encode()).hexdigest()[:12]
        weight = dict(variant.axes).get("wght")  # a variable font is named for its default, such as Thin
        name = file.name if weight is None else f"{file.name.partition('-')[0]}-{weight:.0f}"
        self.name = f"{name}-{tail}" if file.key or any(variant) else file.label
        self.harfbuzz = font = hb.Font(file.face)
        font.scale = (EM, EM)
        font.set_variations(dict(variant.axes))
        if variant.thickened:
            font.synthetic_bold = (_THICKER, _THICKER, True)  # in place, so that it is no wider
        if variant.slanted:
            font.synthetic_slant = _SLANT
        stated = int.from_bytes(file.table("OS/2")[88:90]) / file.face.upem
        self.cap_height: float = stated if 0.4 < stated < 0.85 else 0.7
        self.unusual: set[Glyph] = set()  # of those met so far: the blank and the coloured
        self._features = dict(variant.features)
        self._glyphs = _Glyphs(self)
        self._steps: dict[int, int] = {}  # by glyph

    def __repr__(self) -> str:
        return self.name

    def shape(
        self,
        text: str,
        start: int,
        end: int,
        backwards: bool = False,
        language: str = "",
        spaced: bool = False,
    ) -> tuple[list[int], list[Glyph]]:
        """The glyphs of that part of the text, in the order that they are read, and where each starts.

        The text around it decides how the letters at its ends join. `spaced` letters form no ligatures.
        Raises Mistake at a limit.
        """
        buffer = hb.Buffer()
        buffer.add_str(text, start, end - start)
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = language or "und"  # or else it is the machine's
        buffer.guess_segment_properties()
        try:
            hb.shape(self.harfbuzz, buffer, _LIGATURES | self._features if spaced else self._features)
            runs_away = len(buffer) > limits.GLYPHS_A_CHARACTER * (end - start)
        except MemoryError:  # how HarfBuzz says that it has met a limit of its own
            runs_away = True
        if runs_away:
            raise _too_much(self, f"makes over {limits.GLYPHS_A_CHARACTER} glyphs of a character")
        if not (starts := [info.cluster for info in buffer.glyph_infos]):
            return [], []
        # As text, since an object for each glyph's position costs more than the shaping does.
        drawn = buffer.serialize(self.harfbuzz, flags=_BARE)[1:-1].split("|")
        if len(distinct := set(starts)) < len(starts):
            past = dict(zip(starts, count(1)))  # by its start, where a cluster's glyphs end
            starts, drawn = list(past), ["|".join(drawn[a:b]) for a, b in pairwise([0, *past.values()])]
        if backwards:
            starts.reverse()
            drawn.reverse()
        texts = list(text[start:end])
        if len(starts) < len(texts):
            for within in sorted(set(range(start + 1, end)) - distinct, reverse=True):
                texts[within - start - 1] += texts.pop(within - start)
        return starts, list(map(self._glyphs.__getitem__, zip(texts, drawn, strict=True)))

    def is_coloured(self, glyph: int) -> bool:
        face = self.file.face
        return self.file.coloured and bool(
            face.glyph_has_color_paint(glyph)
            or face.get_glyph_color_layers(glyph)
            or self.harfbuzz.get_glyph_color_png(glyph)
        )

    def steps(self, glyph: int) -> int:
        """How many lines and curves it has. They aren't kept, since few glyphs are ever drawn as paths."""
        if glyph not in self._steps:
            self._steps[glyph] = len(outline.__wrapped__(self, glyph))
        return self._steps[glyph]

    def has_ink(self, glyph: int) -> bool:
        return bool(self.steps(glyph)) or self.is_coloured(glyph)

    def draw(self, parts: Sequence[Part], pen: Any) -> None:
        """With a fontTools pen."""
        from fontTools.pens.transformPen import TransformPen

        for glyph, x, y in parts:
            self.harfbuzz.draw_glyph_with_pen(glyph, TransformPen(pen, (1, 0, 0, 1, x, y)) if x or y else pen)


class _Glyphs(dict[tuple[str, str], Glyph]):
    """Each is made and examined once, and is the same object wherever it is set."""

    def __init__(self, font: Font) -> None:
        self._font, self._steps = font, 0
        self._counted: dict[tuple[Part, ...], int] = {}

    def __missing__(self, key: tuple[str, str]) -> Glyph:
        (text, shown), font, advance = key, self._font, 0
        drawn = [[int(number or 0) for number in numbers] for numbers in _DRAWN.findall(shown)]
        parts, pictures = list[Part](), list[Part]()
        for glyph, x, y, across in drawn[:_MOST_PARTS]:
            (pictures if font.is_coloured(glyph) else parts).append((glyph, advance + x, y))
            advance += across
        if font.file.key:  # ours are known to be plain
            self._count(tuple(parts))
        blank = bool(text.strip(_BLANKS).strip()) and not any(font.has_ink(glyph) for glyph, *_ in drawn)
        copied = text.translate(_NOT_COPIED)[:_MOST_TEXT]
        made = self[key] = Glyph(copied, advance, tuple(parts), tuple(pictures), blank, shown)
        if blank or pictures:
            font.unusual.add(made)
        return made

    def _count(self, parts: tuple[Part, ...]) -> None:
        """Each different set of parts is a glyph that a PDF must hold."""
        font = self._font
        if parts not in self._counted:
            if self._steps > limits.FONT_STEPS:
                raise _too_much(
                    font, f"draws the text with over {limits.FONT_STEPS:,} lines and curves in all"
                )
            self._counted[parts] = sum(font.steps(glyph) for glyph, *_ in parts)
            self._steps += self._counted[parts]
        if self._counted[parts] > limits.GLYPH_STEPS:
            raise _too_much(font, f"draws a character with over {limits.GLYPH_STEPS:,} lines and curves")


def _too_much(font: Font, what: str) -> Mistake:
    return Mistake("limit", f"the font {quoted(font.label)} {what}", "Use a plainer font.")


@lru_cache(maxsize=256)
def font_of(file: FontFile, variant: Variant = Variant()) -> Font:  # noqa: B008 (it is immutable)
    return Font(file, variant)


@lru_cache(maxsize=4096)
def outline(font: Font, glyph: int) -> tuple[Step, ...]:
    """In the font's units, with y upward."""
    font.harfbuzz.draw_glyph_with_pen(glyph, tracer := _Tracer())
    return tuple(tracer.steps)


class _Tracer:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    def moveTo(self, to: tuple[float, float]) -> None:
        self.steps.append(("m", to))

    def lineTo(self, to: tuple[float, float]) -> None:
        self.steps.append(("l", to))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.steps.append(("c", sum(points, ())))

    def qCurveTo(self, control: tuple[float, float], to: tuple[float, float]) -> None:
        ends = self.steps[-1][1][-2:], to
        self.curveTo(*[((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in ends], to)

    def closePath(self) -> None:
        self.steps.append(("h", ()))
