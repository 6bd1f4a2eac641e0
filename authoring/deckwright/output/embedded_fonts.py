"""Text as a PDF holds it. Whatever its file was, each font becomes a small TrueType of the glyphs in use.

One glyph there is all that some characters print as, marks and all. So each has text of its own, and the
file can be searched and copied from in any script.
"""

import hashlib
import io
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFZCompress

from deckwright.core.errors import refusal
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.layout.shapes import EM
from deckwright.layout.text.fonts import Font, Glyph, Part
from deckwright.output.pdf_objects import Written, add_font, indirect

_THOUSANDTHS = 1000 / EM
_CURVE_ERROR = EM / 4000
_A_BATCH = 100  # the most that one list of a character map may hold
_CHARACTER_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class _Entry(NamedTuple):
    text: str
    parts: tuple[Part, ...]
    width: int


class EmbeddedFonts:
    """Those of one file."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._subsets: dict[str, _Subset] = {}
        self._tables: dict[tuple[Font, bool, float], _Codes] = {}

    def shown(
        self,
        glyphs: Sequence[Glyph],
        font: Font,
        size: float,
        backwards: bool = False,
        spacing: float = 0,
        gap: float = 0,
    ) -> str:
        """The operators that set the glyphs from left to right. The caller has set `spacing` as Tc."""
        if (codes := self._tables.get(key := (font, backwards, backwards and spacing / size))) is None:
            subset = self._subsets.setdefault(font.name, _Subset(font, f"T{len(self._subsets)}"))
            codes = self._tables[key] = _Codes(subset, *key[1:])
        if gap:
            wider = f">{-1000 * gap / size:.1f}<"
            shown = "".join([codes[glyph] + wider * (glyph.text == " ") for glyph in glyphs])
        else:
            shown = "".join(map(codes.__getitem__, glyphs))
        return f"/{codes.subset.name} {size:.3f} Tf [{f'<{shown}>'.replace('<>', ' ')}] TJ"

    def finish(self) -> None:
        for subset in self._subsets.values():
            add_font(self._canvas, subset.name, _described(subset, self._canvas))


class _Subset:
    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self.entries = {_Entry("", (), 0): 0}  # the first stands for a missing glyph

    def code(self, entry: _Entry) -> str:
        return f"{self.entries.setdefault(entry, len(self.entries)):04x}"


class _Codes(dict[Glyph, str]):
    """Each glyph within a string of hex digits, with the move that kerning asks for after it."""

    def __init__(self, subset: _Subset, backwards: bool, spacing: float) -> None:
        self.subset, self._backwards, self._spacing = subset, backwards, spacing

    def __missing__(self, glyph: Glyph) -> str:
        subset, text, before = self.subset, glyph.text, ""
        alone = len(glyph.parts) == 1 and not glyph.pictures
        width = max(
            0, subset.font.harfbuzz.get_glyph_h_advance(glyph.parts[0][0]) if alone else glyph.advance
        )
        if self._backwards:
            # Readers turn such a line round character by character, a ligature's too. So each has a code.
            back = f">{1000 * self._spacing:.1f}<" if self._spacing else ""
            text, before = text[:1], "".join(subset.code(_Entry(each, (), 0)) + back for each in text[:0:-1])
        move = f">{(width - glyph.advance) * _THOUSANDTHS:g}<" if width != glyph.advance else ""
        code = self[glyph] = before + subset.code(_Entry(text, glyph.parts, width)) + move
        return code


def _described(subset: _Subset, canvas: Any) -> Any:
    font, entries = subset.font, list(subset.entries)
    try:
        program, box = _truetype(font, entries)
    except Exception:  # the writer raises whatever a number that is out of range leads to
        message = f"the font {quoted(font.label)} has glyphs too large or too many to embed"
        raise refusal("bad-font", Location(font.label), message, "Use another font.") from None
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    name, extents = f"/{tag}+{font.name}", font.harfbuzz.get_font_extents("ltr")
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
        "FontFile2": _stream(program, Length1=len(program)),
    }
    glyphs = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "CIDToGIDMap": "/Identity",
        "W": Written(f"[0 [{' '.join(f'{entry.width * _THOUSANDTHS:g}' for entry in entries)}]]"),
        "FontDescriptor": indirect(canvas, PDFDictionary(descriptor)),
    }
    return PDFDictionary(
        {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": PDFArray([indirect(canvas, PDFDictionary(glyphs))]),
            "ToUnicode": _stream(_character_map(entries).encode()),
        }
    )


def _stream(data: bytes, **entries: int) -> Any:
    return PDFStream(PDFDictionary(entries), data, [PDFZCompress])


def _character_map(entries: Sequence[_Entry]) -> str:
    pairs = (
        f"<{code:04x}> <{(entry.text or chr(0x200B)).encode('utf-16-be', 'replace').hex()}>\n"
        for code, entry in enumerate(entries)
        if code
    )
    batches = iter(lambda: list(islice(pairs, _A_BATCH)), [])
    return _CHARACTER_MAP.format("".join(f"{len(b)} beginbfchar\n{''.join(b)}endbfchar\n" for b in batches))


def _truetype(font: Font, entries: Sequence[_Entry]) -> tuple[bytes, tuple[int, ...]]:
    """The file, and the box round all its glyphs."""
    from fontTools.fontBuilder import FontBuilder

    builder = FontBuilder(EM, isTTF=True)
    builder.updateHead(created=0, modified=0)
    outlines = {
        f"g{code}" if code else ".notdef": _outline(font, entry) for code, entry in enumerate(entries)
    }
    builder.setupGlyphOrder(list(outlines))
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {
            name: (entry.width, outline.xMin)
            for (name, outline), entry in zip(outlines.items(), entries, strict=True)
        }
    )
    builder.setupHorizontalHeader(ascent=EM)
    builder.save(file := io.BytesIO())
    head = builder.font["head"]
    return file.getvalue(), (head.xMin, head.yMin, head.xMax, head.yMax)


def _outline(font: Font, entry: _Entry) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    font.draw(entry.parts, Cu2QuPen(pen, _CURVE_ERROR))
    outline = pen.glyph()
    if not entry.parts and entry.width:  # a picture stands there, and readers pass over a glyph with no size
        outline.numberOfContours, outline.endPtsOfContours, outline.flags = 2, [0, 1], bytearray([1, 1])
        outline.coordinates.extend([(0, 0), (entry.width, EM * 3 // 4)])
    return outline
