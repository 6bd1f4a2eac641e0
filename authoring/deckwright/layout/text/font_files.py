"""A font file as HarfBuzz reads it: TrueType or CFF, variable or not, alone or in a collection or a WOFF."""

import hashlib
import io
import logging
import re
import struct
from functools import cache, cached_property, lru_cache
from pathlib import Path

import uharfbuzz as hb

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import listed, quoted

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
