"""Font files as HarfBuzz reads them, the glyphs that they shape text into, and those glyphs' outlines.

A file may be TrueType or CFF, variable or not, and alone or in a collection or a WOFF.
"""

import hashlib
import io
import logging
import re
import struct
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.core.wording import listed, quoted
from deckwright.layout.shapes import EM, Point

FONTS_FOLDER = Path(__file__).parent.parent / "typefaces"

# Characters that steer shaping, breaking or direction. They have no ink, so no font needs to have them.
_INVISIBLE = frozenset("\xad\u034f\u061c\u17b4\u17b5\ufeff").union(
    map(chr, [*range(0x180B, 0x180F), *range(0x200B, 0x2010), *range(0x202A, 0x202F)]),
    map(chr, [*range(0x2060, 0x2070), *range(0xFE00, 0xFE10), *range(0x1D173, 0x1D17B)]),
    map(chr, [*range(0xE0020, 0xE0080), *range(0xE0100, 0xE01F0)]),
)
_SPACES = frozenset("\xa0\u202f\u205f\u3000") | frozenset(map(chr, range(0x2000, 0x200B)))
_CONTROLS = frozenset(map(chr, [*range(0x20), *range(0x7F, 0xA0)]))
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_MOST_MAPPED = 200_000  # characters; a font has at most 65,535 glyphs
_MOST_MEMBERS = 100
_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = map(hb.OTNameIdPredefined, (1, 4, 6, 16))
_SERIALISE_FLAGS = hb.BufferSerializeFlags.NO_GLYPH_NAMES | hb.BufferSerializeFlags.NO_CLUSTERS
_SERIALISED_GLYPH = re.compile(r"(\d+)(?:@(-?\d+),(-?\d+))?\+(-?\d+)")  # a glyph, its offset and its advance
_SYNTHETIC_BOLD, _SYNTHETIC_SLANT = 0.035, 0.2  # of a bold or an italic that the file lacks
_NO_LIGATURES = {"liga": False, "clig": False}
# Left out of the text that is copied from a PDF. Joiners and variation selectors are part of the spelling.
_NOT_COPIED = dict.fromkeys(ord(c) for c in _INVISIBLE if c < "\ufe00" and c not in "\u200c\u200d")
_BLANKS = "".join(_INVISIBLE) + "\u115f\u1160\u2800\u3164\uffa0\ufffc"  # like spaces, these need no ink
_MOST_TEXT, _MOST_PARTS = 60, 40  # of one glyph: only accents heaped up for effect come near

GlyphPart = tuple[int, int, int]  # one of the file's glyphs, and how far across and up it is drawn
PathStep = tuple[str, tuple[float, ...]]  # a PDF path operator and its numbers

logging.getLogger("fontTools").addHandler(logging.NullHandler())  # what matters becomes a finding


class FontFile:
    """One font file, or one member of a collection. `label` is what messages call it."""

    def __init__(self, data: bytes, label: str, member: int = 0, shipped: bool = False) -> None:
        self.data, self.label = data, label
        self.face = hb.Face(data, member)
        self.key = "" if shipped else f"{hashlib.sha256(data).hexdigest()}#{member}"
        self.name = re.sub("[^A-Za-z0-9-]", "", self.face.get_name(_POSTSCRIPT_NAME) or "")[:40] or "Font"
        kinds = (_TYPOGRAPHIC_FAMILY, _FAMILY, _FULL_NAME, _POSTSCRIPT_NAME)
        self.names: list[str] = list(filter(None, map(self.face.get_name, kinds)))
        self.family = next(iter(self.names), label)
        self.axes: dict[str, tuple[float, float]] = {
            axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos
        }
        self.coloured = self.face.has_color_png or self.face.has_color_layers or self.face.has_color_paint
        self._default = hb.Font(self.face)
        self.weight: float = self._default.get_style_value(hb.StyleTag.WEIGHT)
        self.italic = any(map(self._default.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))

    @cached_property
    def characters(self) -> frozenset[str]:
        """The characters that it can set."""
        # A font of dingbats answers to the keyboard's letters, though its table doesn't list them.
        typed = filter(self._default.get_nominal_glyph, range(0x100))
        mapped = frozenset(map(chr, [*self.face.unicodes, *typed])) - _CONTROLS
        return mapped | _INVISIBLE | (_SPACES if " " in mapped else frozenset())

    @cached_property
    def features(self) -> frozenset[str]:
        """The tags of its OpenType features."""
        try:
            return frozenset(
                tag
                for table in ("GSUB", "GPOS")
                for script in range(len(self.face.get_table_script_tags(table)))
                for tag in self.face.get_language_feature_tags(table, script)
            )
        except UnicodeDecodeError:
            raise _explain_damage(self.label) from None

    def read_table(self, tag: str) -> bytes:
        """Return the bytes of an OpenType table, or none if there is no such table."""
        return bytes(self.face.reference_table(tag).data)

    @property
    def forbids_embedding(self) -> bool:
        """Whether its flags forbid embedding as we do it: as outlines, and only those in use."""
        flags = int.from_bytes(self.read_table("OS/2")[8:10])
        return flags & 0xE == 2 or bool(flags & 0x300)  # of several permissions, the widest counts


@cache
def read_shipped_font(name: str) -> FontFile:
    """Read one of the fonts that come with Deckwright."""
    return FontFile((FONTS_FOLDER / f"{name}.ttf").read_bytes(), name, shipped=True)


@lru_cache(maxsize=64)  # the preview reads a game again at every save
def read_font_file(data: bytes, label: str, member: str = "") -> FontFile:
    """Read and check a designer's font. `member` picks one of a collection, by name or by number from 1."""
    try:
        data = unpack_woff(data, label)
        count = _count_members(data)
        file = FontFile(data, label, _find_member(member, data, count, label) if member else 0)
    except Mistake:
        raise
    except Exception:  # the readers raise whatever a damaged table leads to
        raise _explain_damage(label) from None
    if not file.face.glyph_count or not 0 < len(file.face.unicodes) <= _MOST_MAPPED:
        raise _explain_damage(label)
    return file


def _explain_damage(label: str) -> Mistake:
    remedy = "Use a whole .ttf, .otf, .ttc, .woff or .woff2 file."
    return Mistake("bad-font", f"{quoted(label)} is damaged, or is not a font", remedy)


def unpack_woff(data: bytes, label: str) -> bytes:
    """Return the font within a WOFF or WOFF2. Any other data is returned as it is."""
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

    most = limits.WOFF_BYTES
    message = f"the font {quoted(label)} unpacks to over {most // 2**20} MB"
    too_large = Mistake("limit", message, "Use its .ttf or .otf file.")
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


def _count_members(data: bytes) -> int:
    """Return how many fonts the file holds. Raises if it is cut short, which HarfBuzz wouldn't notice."""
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


def _find_member(member: str, data: bytes, count: int, label: str) -> int:
    faces = [hb.Face(data, place) for place in range(count)]
    for kind in (_FULL_NAME, _POSTSCRIPT_NAME, _FAMILY):
        for place, face in enumerate(faces):
            if member.strip().casefold() in (str(place + 1), (face.get_name(kind) or "").casefold()):
                return place
    names = [quoted(face.get_name(_FULL_NAME) or place) for place, face in enumerate(faces, 1)]
    raise Mistake("bad-font", f"{quoted(label)} holds no font {quoted(member)}", f"It holds {listed(names)}.")


class Variant(NamedTuple):
    """The settings that make a Font of a FontFile. Its `repr` goes into the font's name in a PDF."""

    axes: tuple[tuple[str, float], ...] = ()
    features: tuple[tuple[str, bool], ...] = ()
    thickened: bool = False
    slanted: bool = False


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Glyph:
    """A cluster, which prints as one and can't be split: a letter with its marks, a ligature, a syllable."""

    text: str
    advance: int
    parts: tuple[GlyphPart, ...] = ()
    pictures: tuple[GlyphPart, ...] = ()  # the parts that are in colour
    blank: bool = False  # it has no ink, though its text should have
    serialised: str = ""  # as HarfBuzz writes it

    def __repr__(self) -> str:
        return f"[{self.serialised}]"


class Font:
    """A font file at one weight and slant, with one set of features."""

    def __init__(self, file: FontFile, variant: Variant) -> None:
        self.file, self.label = file, file.label
        tail = hashlib.sha256(repr((file.key, variant)).encode()).hexdigest()[:12]
        weight = dict(variant.axes).get("wght")  # a variable font is named for its default, such as Thin
        name = file.name if weight is None else f"{file.name.partition('-')[0]}-{weight:.0f}"
        self.name = f"{name}-{tail}" if file.key or any(variant) else file.label
        self.harfbuzz = font = hb.Font(file.face)
        font.scale = (EM, EM)
        font.set_variations(dict(variant.axes))
        if variant.thickened:
            font.synthetic_bold = (_SYNTHETIC_BOLD, _SYNTHETIC_BOLD, True)  # in place, so that it is no wider
        if variant.slanted:
            font.synthetic_slant = _SYNTHETIC_SLANT
        stated = int.from_bytes(file.read_table("OS/2")[88:90]) / file.face.upem
        self.cap_height: float = stated if 0.4 < stated < 0.85 else 0.7
        self.special_glyphs: set[Glyph] = set()  # of those met so far: the blank and the coloured
        self._features = dict(variant.features)
        too_many = f"draws the text with over {limits.FONT_STEPS:,} lines and curves in all"
        self._budget = Budget(limits.FONT_STEPS, refusal=partial(self._explain_limit, too_many))
        # Each glyph is made, traced and charged for once. Its outline isn't kept: few are drawn as paths.
        self._get_glyph = cache(self._make_glyph)
        self._count_steps = cache(lambda glyph: len(trace_glyph.__wrapped__(self, glyph)))
        self._charge_once = cache(self._charge_outlines)
        self._is_blank_alone = cache(self._shapes_to_blank)

    def __repr__(self) -> str:
        return self.name

    def shape(
        self, text: str, start: int, end: int, rtl: bool = False, language: str = "", spaced: bool = False
    ) -> tuple[list[int], list[Glyph]]:
        """Shape `text[start:end]`. Return where each glyph starts, and the glyphs, in reading order.

        The text around it decides how the letters at its ends join. `spaced` letters form no ligatures.
        Raises Mistake at a limit.
        """
        buffer = hb.Buffer()
        buffer.add_str(text, start, end - start)
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language or "und"  # or else it is the machine's
        buffer.guess_segment_properties()
        try:
            hb.shape(self.harfbuzz, buffer, _NO_LIGATURES | self._features if spaced else self._features)
            runs_away = len(buffer) > limits.GLYPHS_A_CHARACTER * (end - start)
        except MemoryError:  # how HarfBuzz says that it has met a limit of its own
            runs_away = True
        if runs_away:
            raise self._explain_limit(f"makes over {limits.GLYPHS_A_CHARACTER} glyphs of a character")
        if not (starts := [info.cluster for info in buffer.glyph_infos]):
            return [], []
        # As text, since an object for each glyph's position costs more than the shaping does.
        drawn = buffer.serialize(self.harfbuzz, flags=_SERIALISE_FLAGS)[1:-1].split("|")
        if len(distinct := set(starts)) < len(starts):
            past = dict(zip(starts, count(1)))  # by its start, where a cluster's glyphs end
            starts, drawn = list(past), ["|".join(drawn[a:b]) for a, b in pairwise([0, *past.values()])]
        if rtl:
            starts.reverse()
            drawn.reverse()
        texts = list(text[start:end])
        if len(starts) < len(texts):
            for within in sorted(set(range(start + 1, end)) - distinct, reverse=True):
                texts[within - start - 1] += texts.pop(within - start)
        return starts, list(map(self._get_glyph, texts, drawn))

    def can_print(self, text: str) -> bool:
        """Say whether it has every character of the text, and leaves none of them blank."""
        return self.file.characters.issuperset(text) and not self.find_blank(text)

    def find_blank(self, text: str) -> str:
        """Return a character of the text that it lists but draws nothing for, as a demo font may its digits.

        Some blanks are meant. An icon font's letters are blank, but "home" is a picture; and a font may draw
        all of "->" in one of its two glyphs. So a character must be blank both alone and where it stands.
        """
        if not self.file.key:  # ours have none
            return ""
        suspects = [each for each in set(unicodedata.normalize("NFC", text)) if self._is_blank_alone(each)]
        if not suspects:
            return ""
        unseen = "".join(glyph.text for glyph in self.shape(text, 0, len(text))[1] if glyph.blank)
        # An accent shares its letter's glyph, which has ink.
        return min((each for each in suspects if each in unseen or unicodedata.combining(each)), default="")

    def _shapes_to_blank(self, character: str) -> bool:
        return character in self.file.characters and any(
            each.blank for each in self.shape(character, 0, 1)[1]
        )

    def draw(self, parts: Sequence[GlyphPart], pen: Any) -> None:
        """Draw a glyph's parts with a fontTools pen."""
        from fontTools.pens.transformPen import TransformPen

        for glyph, x, y in parts:
            self.harfbuzz.draw_glyph_with_pen(glyph, TransformPen(pen, (1, 0, 0, 1, x, y)) if x or y else pen)

    def _make_glyph(self, text: str, serialised: str) -> Glyph:
        drawn = [[int(n or 0) for n in numbers] for numbers in _SERIALISED_GLYPH.findall(serialised)]
        parts, pictures, advance = list[GlyphPart](), list[GlyphPart](), 0
        for glyph, x, y, across in drawn[:_MOST_PARTS]:
            (pictures if self._is_coloured(glyph) else parts).append((glyph, advance + x, y))
            advance += across
        if self.file.key and self._charge_once(tuple(parts)) > limits.GLYPH_STEPS:  # ours are all plain
            raise self._explain_limit(f"draws a character with over {limits.GLYPH_STEPS:,} lines and curves")
        inked = (self._count_steps(glyph) or self._is_coloured(glyph) for glyph, *_ in drawn)
        blank = bool(text.strip(_BLANKS).strip()) and not any(inked)
        copied = text.translate(_NOT_COPIED)[:_MOST_TEXT]
        made = Glyph(copied, advance, tuple(parts), tuple(pictures), blank, serialised)
        if blank or pictures:
            self.special_glyphs.add(made)
        return made

    def _is_coloured(self, glyph: int) -> bool:
        face = self.file.face
        return self.file.coloured and bool(
            face.glyph_has_color_paint(glyph)
            or face.get_glyph_color_layers(glyph)
            or self.harfbuzz.get_glyph_color_png(glyph)
        )

    def _charge_outlines(self, parts: tuple[GlyphPart, ...]) -> int:
        """Charge for a glyph's lines and curves, and return how many. A PDF must hold each set of parts."""
        self._budget.spend(0)  # raises if earlier glyphs used it up, before any more are traced
        steps = sum(self._count_steps(glyph) for glyph, *_ in parts)
        self._budget.steps -= steps
        return steps

    def _explain_limit(self, what: str) -> Mistake:
        return Mistake("limit", f"the font {quoted(self.label)} {what}", "Use a plainer font.")


@lru_cache(maxsize=256)
def get_font(file: FontFile, variant: Variant = Variant()) -> Font:  # noqa: B008 (it is immutable)
    """Return the Font for a variant of a file. It is cached, so that its glyphs are shared."""
    return Font(file, variant)


@lru_cache(maxsize=4096)
def trace_glyph(font: Font, glyph: int) -> tuple[PathStep, ...]:
    """Return a glyph's outline as PDF path steps, in the font's units, with y upward."""
    font.harfbuzz.draw_glyph_with_pen(glyph, pen := PathPen())
    return tuple(pen.steps)


class PathPen:
    """A fontTools pen that keeps what is drawn with it as PDF path `steps`."""

    def __init__(self) -> None:
        self.steps: list[PathStep] = []

    def moveTo(self, to: Point) -> None:
        """Start a contour."""
        self.steps.append(("m", to))

    def lineTo(self, to: Point) -> None:
        """Add a straight line."""
        self.steps.append(("l", to))

    def curveTo(self, first: Point, second: Point, to: Point) -> None:
        """Add a cubic curve."""
        self.steps.append(("c", first + second + to))

    def qCurveTo(self, control: Point, to: Point) -> None:
        """Add a quadratic curve, as the cubic that a PDF needs."""
        (left, low), (x, y) = self.steps[-1][1][-2:], control
        handles = (left + 2 * x) / 3, (low + 2 * y) / 3, (to[0] + 2 * x) / 3, (to[1] + 2 * y) / 3
        self.steps.append(("c", handles + to))

    def closePath(self) -> None:
        """End a contour."""
        self.steps.append(("h", ()))

    endPath = closePath  # a fill closes it anyway
