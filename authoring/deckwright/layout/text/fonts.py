"""A font file at one weight and slant: the glyphs that it shapes text into, and their outlines."""

import hashlib
import io
import logging
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import listed, quoted
from deckwright.layout.shapes import EM

# --- A font file as HarfBuzz reads it: TrueType or CFF, variable or not, alone or in a collection or a WOFF.

FONTS = Path(__file__).parent.parent / "typefaces"

# Characters that steer shaping, breaking or direction. They have no ink, so no font needs to have them.
UNSEEN = frozenset(
    chr(code)
    for first, last in (
        (0xAD, 0xAD),
        (0x34F, 0x34F),
        (0x61C, 0x61C),
        (0x17B4, 0x17B5),
        (0x180B, 0x180E),
        (0x200B, 0x200F),
        (0x202A, 0x202E),
        (0x2060, 0x206F),
        (0xFE00, 0xFE0F),
        (0xFEFF, 0xFEFF),
        (0x1D173, 0x1D17A),
        (0xE0020, 0xE007F),
        (0xE0100, 0xE01EF),
    )
    for code in range(first, last + 1)
)
_SPACES = frozenset("\xa0\u202f\u205f\u3000") | frozenset(map(chr, range(0x2000, 0x200B)))
_CONTROLS = frozenset(map(chr, [*range(0x20), *range(0x7F, 0xA0)]))
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_MOST_MAPPED = 200_000  # characters; a font has at most 65,535 glyphs
_MOST_MEMBERS = 100
_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _WIDER_FAMILY = map(hb.OTNameIdPredefined, (1, 4, 6, 16))

logging.getLogger("fontTools").addHandler(logging.NullHandler())  # what matters becomes a finding


class FontFile:
    def __init__(self, data: bytes, label: str, member: int = 0, shipped: bool = False) -> None:
        self.data, self.label, self.face = data, label, hb.Face(data, member)
        self.key = "" if shipped else f"{hashlib.sha256(data).hexdigest()}#{member}"
        self.name = re.sub("[^A-Za-z0-9-]", "", self.face.get_name(_POSTSCRIPT_NAME) or "")[:40] or "Font"
        kinds = (_WIDER_FAMILY, _FAMILY, _FULL_NAME, _POSTSCRIPT_NAME)
        self.names: list[str] = list(filter(None, map(self.face.get_name, kinds)))
        self.family = next(iter(self.names), label)
        self.axes: dict[str, tuple[float, float]] = {
            axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos
        }
        self.coloured = self.face.has_color_png or self.face.has_color_layers or self.face.has_color_paint
        self.plain = hb.Font(self.face)
        self.weight: float = self.plain.get_style_value(hb.StyleTag.WEIGHT)
        self.italic = any(map(self.plain.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))

    @cached_property
    def characters(self) -> frozenset[str]:
        # A font of dingbats answers to the keyboard's letters, though its table doesn't list them.
        typed = filter(self.plain.get_nominal_glyph, range(0x100))
        mapped = frozenset(map(chr, [*self.face.unicodes, *typed])) - _CONTROLS
        return mapped | UNSEEN | (_SPACES if " " in mapped else frozenset())

    @cached_property
    def features(self) -> frozenset[str]:
        try:
            return frozenset(
                tag
                for table in ("GSUB", "GPOS")
                for script in range(len(self.face.get_table_script_tags(table)))
                for tag in self.face.get_language_feature_tags(table, script)
            )
        except UnicodeDecodeError:
            raise _unreadable(self.label) from None

    def table(self, tag: str) -> bytes:
        return bytes(self.face.reference_table(tag).data)

    @property
    def forbids_embedding(self) -> bool:
        """Or forbids it as we do it: as outlines, and only those in use."""
        flags = int.from_bytes(self.table("OS/2")[8:10])
        return flags & 0xE == 2 or bool(flags & 0x300)  # of several permissions, the widest counts


@cache
def shipped_file(name: str) -> FontFile:
    return FontFile((FONTS / f"{name}.ttf").read_bytes(), name, shipped=True)


@lru_cache(maxsize=64)  # the preview reads a game again at every save
def own_file(data: bytes, label: str, member: str = "") -> FontFile:
    """`member` picks one of a collection, by its name or its place from 1."""
    try:
        data = unpacked(data, label)
        count = _count_whole(data)
        file = FontFile(data, label, _place_of(member, data, count, label) if member else 0)
    except Mistake:
        raise
    except Exception:  # the readers raise whatever a damaged table leads to
        raise _unreadable(label) from None
    if not file.face.glyph_count or not 0 < len(file.face.unicodes) <= _MOST_MAPPED:
        raise _unreadable(label)
    return file


def _unreadable(label: str) -> Mistake:
    remedy = "Use a whole .ttf, .otf, .ttc, .woff or .woff2 file."
    return Mistake("bad-font", f"{quoted(label)} is damaged, or is not a font", remedy)


def unpacked(data: bytes, label: str) -> bytes:
    """A WOFF or WOFF2 as the font within it. Anything else as it is."""
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

    most = limits.WOFF_BYTES
    too_large = Mistake(
        "limit", f"the font {quoted(label)} unpacks to over {most // 2**20} MB", "Use its .ttf or .otf file."
    )
    if int.from_bytes(data[16:20]) > most:
        raise too_large
    packed = SFNTReader(io.BytesIO(data))
    if sum(table.origLength for table in packed.tables.values()) > most:  # the header may lie
        raise too_large
    font = SFNTWriter(file := io.BytesIO(), len(packed.tables), packed.sfntVersion)
    for tag in sorted(packed.tables):
        font[tag] = packed[tag]
    font.close()
    return file.getvalue()


def _count_whole(data: bytes) -> int:
    """How many fonts it holds. HarfBuzz would take a file that is cut short, and draw nothing."""
    starts: tuple[int, ...] = (0,)
    if data.startswith(b"ttcf"):
        starts = struct.unpack_from(f">{min(int.from_bytes(data[8:12]), _MOST_MEMBERS)}L", data, 12)
    for start in starts:
        [tables] = struct.unpack_from(">H", data, start + 4)
        entries = data[start + 12 : start + 12 + 16 * tables]
        ends = [offset + length for offset, length in struct.iter_unpack(">8xLL", entries)]
        if not data.startswith(_SIGNATURES) or max(ends) > len(data) + 3:  # the last may lack its padding
            raise ValueError
    return len(starts)


def _place_of(member: str, data: bytes, count: int, label: str) -> int:
    faces = [hb.Face(data, place) for place in range(count)]
    for kind in (_FULL_NAME, _POSTSCRIPT_NAME, _FAMILY):
        for place, face in enumerate(faces):
            if member.strip().casefold() in (str(place + 1), (face.get_name(kind) or "").casefold()):
                return place
    names = [quoted(face.get_name(_FULL_NAME) or place) for place, face in enumerate(faces, 1)]
    raise Mistake("bad-font", f"{quoted(label)} holds no font {quoted(member)}", f"It holds {listed(names)}.")


# --- A font file at one weight and slant: the glyphs that it shapes text into, and their outlines.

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
