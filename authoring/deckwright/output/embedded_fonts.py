"""Text as a PDF holds it. Whatever its file was, each font becomes a small TrueType of the glyphs in use.

Each embedded glyph is a whole cluster: a letter with its marks, a ligature or a syllable. So each maps back
to its own text, and the file can be searched and copied from in any script.
"""

import hashlib
import io
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFZCompress

from deckwright.core.errors import content_error
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.layout.shapes import EM, Run
from deckwright.layout.text.fonts import Font, Glyph, GlyphPart
from deckwright.output.pdf_objects import RawObject, add_font, make_reference

_THOUSANDTHS = 1000 / EM
_CURVE_ERROR = EM / 4000
_MAP_BATCH = 100  # the most that one list of a character map may hold
_CHARACTER_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class _SubsetGlyph(NamedTuple):
    text: str
    parts: tuple[GlyphPart, ...]
    width: int


class EmbeddedFonts:
    """The fonts of one PDF, each cut down to the glyphs in use."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._subsets: dict[str, _Subset] = {}
        self._tables: dict[tuple[Font, bool, float], _GlyphCodes] = {}

    def format_text(self, run: Run) -> str:
        """Return the operators that set a run's glyphs. The caller sets its place, colour and spacing."""
        glyphs, font, size = run.glyphs, run.font, run.size
        key = (font, run.rtl, run.spacing / size if run.rtl else 0)
        if (codes := self._tables.get(key)) is None:
            subset = self._subsets.setdefault(font.name, _Subset(font, f"T{len(self._subsets)}"))
            codes = self._tables[key] = _GlyphCodes(subset, *key[1:])
        if run.gap:
            wider = f">{-1000 * run.gap / size:.1f}<"
            text = "".join([codes[each] + wider if each.text == " " else codes[each] for each in glyphs])
        else:
            text = "".join(map(codes.__getitem__, glyphs))
        # A move is written >n<, which closes one hex string and opens the next. Empty ones are dropped.
        return f"/{codes.subset.name} {size:.3f} Tf [{f'<{text}>'.replace('<>', ' ')}] TJ"

    def finish(self) -> None:
        """Build each font and add it to the file, once all the text is set."""
        for subset in self._subsets.values():
            add_font(self._canvas, subset.name, _build_font_object(subset, self._canvas))


class _Subset:
    """The glyphs of one font that a file uses, numbered in order."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self.entries = {_SubsetGlyph("", (), 0): 0}  # the first stands for a missing glyph

    def encode(self, entry: _SubsetGlyph) -> str:
        return f"{self.entries.setdefault(entry, len(self.entries)):04x}"


class _GlyphCodes(dict[Glyph, str]):
    """Maps a glyph to its hex digits in a TJ string, followed by any move that kerning asks for."""

    def __init__(self, subset: _Subset, rtl: bool, spacing: float) -> None:
        self.subset, self._rtl, self._spacing = subset, rtl, spacing

    def __missing__(self, glyph: Glyph) -> str:
        subset, width = self.subset, glyph.advance
        if len(glyph.parts) == 1 and not glyph.pictures:
            width = subset.font.harfbuzz.get_glyph_h_advance(glyph.parts[0][0])
        width = max(0, width)
        text, before = glyph.text, ""
        if self._rtl:
            # PDF viewers reverse such text by character, even within a ligature. So each gets a code.
            back = f">{1000 * self._spacing:.1f}<" if self._spacing else ""
            before = "".join(subset.encode(_SubsetGlyph(each, (), 0)) + back for each in text[:0:-1])
            text = text[:1]
        move = f">{(width - glyph.advance) * _THOUSANDTHS:g}<" if width != glyph.advance else ""
        code = self[glyph] = before + subset.encode(_SubsetGlyph(text, glyph.parts, width)) + move
        return code


def _build_font_object(subset: _Subset, canvas: Any) -> Any:
    font, entries = subset.font, list(subset.entries)
    try:
        program, box = _build_truetype(font, entries)
    except Exception:  # the writer raises whatever a number that is out of range leads to
        message = f"the font {quoted(font.label)} has glyphs too large or too many to embed"
        raise content_error("bad-font", Location(font.label), message, "Use another font.") from None
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    name = f"/{tag}+{font.name}"
    extents = font.harfbuzz.get_font_extents("ltr")
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": 4,
        "FontBBox": PDFArray([round(side * _THOUSANDTHS) for side in box]),
        "ItalicAngle": 0,
        "Ascent": round(extents.ascender * _THOUSANDTHS),
        "Descent": round(extents.descender * _THOUSANDTHS),
        "CapHeight": round(font.cap_height * 1000),
        "StemV": 80,
        "FontFile2": _make_stream(program, Length1=len(program)),
    }
    glyphs = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "CIDToGIDMap": "/Identity",
        "W": RawObject(f"[0 [{' '.join(f'{entry.width * _THOUSANDTHS:g}' for entry in entries)}]]"),
        "FontDescriptor": make_reference(canvas, PDFDictionary(descriptor)),
    }
    composite = {
        "Type": "/Font",
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": PDFArray([make_reference(canvas, PDFDictionary(glyphs))]),
        "ToUnicode": _make_stream(_format_character_map(entries).encode()),
    }
    return PDFDictionary(composite)


def _make_stream(data: bytes, **entries: int) -> Any:
    return PDFStream(PDFDictionary(entries), data, [PDFZCompress])


def _format_character_map(entries: Sequence[_SubsetGlyph]) -> str:
    pairs = [
        f"<{code:04x}> <{(entry.text or chr(0x200B)).encode('utf-16-be', 'replace').hex()}>\n"
        for code, entry in enumerate(entries)
        if code
    ]
    batches = (pairs[start : start + _MAP_BATCH] for start in range(0, len(pairs), _MAP_BATCH))
    return _CHARACTER_MAP.format("".join(f"{len(b)} beginbfchar\n{''.join(b)}endbfchar\n" for b in batches))


def _build_truetype(font: Font, entries: Sequence[_SubsetGlyph]) -> tuple[bytes, tuple[int, ...]]:
    """Return a TrueType file of the entries, and the box round all its glyphs."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib.tables._g_l_y_f import Glyph as TrueTypeGlyph

    names = [f"g{code}" if code else ".notdef" for code in range(len(entries))]
    packed = [_pack_glyph(font, entry.parts, entry.width) for entry in entries]
    lefts, bottoms, rights, tops = zip(*[each.box for each in packed if each.data] or [(0,) * 4], strict=True)
    box = min(lefts), min(bottoms), max(rights), max(tops)
    builder = FontBuilder(EM, isTTF=True)
    builder.font.recalcBBoxes = False  # which would unpack every glyph again
    builder.updateHead(created=0, modified=0, **dict(zip(("xMin", "yMin", "xMax", "yMax"), box, strict=True)))
    builder.setupGlyphOrder(names)
    builder.setupGlyf({})
    builder.font["glyf"].glyphs = {
        name: TrueTypeGlyph(each.data) for name, each in zip(names, packed, strict=True)
    }
    builder.setupHorizontalMetrics(
        {name: (entry.width, each.box[0]) for name, entry, each in zip(names, entries, packed, strict=True)}
    )
    builder.setupHorizontalHeader(ascent=EM, advanceWidthMax=max(entry.width for entry in entries))
    builder.font["maxp"].maxPoints = max(each.points for each in packed)
    builder.font["maxp"].maxContours = max(each.contours for each in packed)
    builder.save(file := io.BytesIO())
    return file.getvalue(), box


class _PackedGlyph(NamedTuple):
    data: bytes
    box: tuple[int, int, int, int]
    points: int
    contours: int


@lru_cache(maxsize=4096)  # a game's PDFs have most of their glyphs in common
def _pack_glyph(font: Font, parts: tuple[GlyphPart, ...], width: int) -> _PackedGlyph:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    font.draw(parts, Cu2QuPen(pen, _CURVE_ERROR))
    outline = pen.glyph()
    if not parts and width:  # a picture stands there, and readers pass over a glyph with no size
        outline.numberOfContours, outline.endPtsOfContours = 2, [0, 1]  # two lone points, which leave no ink
        outline.flags = bytearray([1, 1])
        outline.coordinates.extend([(0, 0), (width, EM * 3 // 4)])
    data = outline.compile(None, optimizeSize=False)  # the PDF compresses it anyway
    box = (outline.xMin, outline.yMin, outline.xMax, outline.yMax) if data else (0, 0, 0, 0)
    return _PackedGlyph(data, box, len(outline.coordinates), outline.numberOfContours)
