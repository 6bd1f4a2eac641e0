"""TrueType fonts: their measures, their glyphs, and what stands in for a glyph that one lacks."""

import hashlib
import io
import re
import struct
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

FONTS = Path(__file__).parent.parent / "typefaces"
STYLES = ("regular", "bold", "italic", "bold_italic")

_NUNITO = ("Nunito-Medium", "Nunito-ExtraBold", "Nunito-MediumItalic", "Nunito-ExtraBoldItalic")
NOTO = ("NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic")
# Scripts whose letters change shape or place with their neighbours: Indic, South-East Asian, Tibetan,
# Mongolian.
_SHAPED = re.compile("[\u0900-\u109f\u1100-\u11ff\u1780-\u18af\u1900-\u1cff\ua800-\uabff]")
_MOST_MAPPED = 200_000  # characters; a font has at most 65,535 glyphs


class Font:
    """One file, registered with the PDF library."""

    def __init__(self, data: bytes, label: str, shipped: bool) -> None:
        from reportlab.pdfbase import pdfmetrics
        from reportlab.pdfbase.ttfonts import TTFont

        self.label = label
        self.name = label if shipped else "Own-" + hashlib.sha256(data).hexdigest()[:12]
        font = TTFont(self.name, io.BytesIO(data))
        face = font.face
        if not shipped:
            # The library takes fonts with one PostScript name to be one font.
            face.name = re.sub(b"[^A-Za-z0-9-]", b"", face.name) + self.name[3:].encode()
            codes = list({glyph: code for code, glyph in face.charToGlyph.items()}.values())
            for start in range(0, len(codes), 2000):  # a damaged file fails now, not while printing
                face.makeSubset(codes[start : start + 2000])
        pdfmetrics.registerFont(font)
        self.widths = {
            chr(code): face.charWidths[code] / 1000 for code, glyph in face.charToGlyph.items() if glyph
        }
        self.cap_height: float = face.capHeight / 1000 if 400 < face.capHeight < 850 else 0.7

    def __repr__(self) -> str:
        return self.name


@cache
def shipped_font(name: str) -> Font:
    return Font((FONTS / f"{name}.ttf").read_bytes(), name, True)


_own: dict[tuple[bytes, str], Font] = {}


def own_font(data: bytes, name: str) -> Font:
    key = (hashlib.sha256(data).digest(), name)
    if key not in _own:
        try:
            if _characters_mapped(data) > _MOST_MAPPED:
                raise ValueError("its table of characters is damaged")
            _own[key] = Font(data, name, False)
        except Exception as failure:  # the parser raises whatever a damaged table leads to
            cause = (
                "has PostScript outlines"
                if data.startswith(b"OTTO")
                else f"can't be embedded: {quoted(failure, 90)}"
            )
            raise Mistake(
                "bad-font", f"the font {quoted(name)} {cause}", "Use a TrueType (.ttf) file."
            ) from None
    return _own[key]


def characters_in(data: bytes, font: Any) -> frozenset[int]:
    """`font` is the same file, opened by fontTools."""
    return frozenset(font.getBestCmap() or () if _characters_mapped(data) <= _MOST_MAPPED else ())


def _characters_mapped(data: bytes) -> int:
    """The most that any of the font's character maps claims. A few bytes can claim billions."""

    def read(form: str, at: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{form}", data, at)

    start = read("L", 12)[0] if data.startswith(b"ttcf") else 0
    entries = range(start + 12, start + 12 + 16 * read("H", start + 4)[0], 16)
    most = 0
    for cmap in [read("L", entry + 8)[0] for entry in entries if data[entry : entry + 4] == b"cmap"][-1:]:
        tables = {cmap + read("L", cmap + 8 + 8 * n)[0] for n in range(read("H", cmap + 2)[0])}
        if len(tables) > 20:
            return _MOST_MAPPED + 1
        for table in tables:
            form = read("H", table)[0]
            if form == 4:
                count = read("H", table + 6)[0] // 2
                firsts, lasts = read(f"{count}H", table + 16 + 2 * count), read(f"{count}H", table + 14)
            elif form in (12, 13):
                groups = read(f"{3 * min(read('L', table + 12)[0], _MOST_MAPPED + 1)}L", table + 16)
                firsts, lasts = groups[::3], groups[1::3]
            else:
                continue
            most = max(most, sum(max(1, last - first + 1) for first, last in zip(firsts, lasts, strict=True)))
    return most


class Typeface:
    """Fonts to try in order for each character. Shipped ones are named, and read only when reached."""

    def __init__(self, fonts: Sequence[Font | str]) -> None:
        self._fonts = fonts
        self._words: dict[str, tuple[tuple[str, Font, float], ...]] = {}

    @cached_property
    def first(self) -> Font:
        return _opened(self._fonts[0])

    def stretches(self, word: str) -> tuple[tuple[str, Font, float], ...]:
        """The word in stretches of one font, each with its width at size 1."""
        if word.isascii() and word.isprintable():  # nearly every word, and no script to look out for
            font = self.first
            try:
                return ((word, font, sum(map(font.widths.__getitem__, word))),)
            except KeyError:
                pass
        if word not in self._words:
            # A word in one font looks better than one patched with single letters of another.
            whole = next(
                (font for font in map(_opened, self._fonts) if all(c in font.widths for c in word)), None
            )
            found: list[tuple[str, Font]] = []
            for character in word:
                font = self._font_for(character, whole)
                if found and found[-1][1] is font:
                    found[-1] = (found[-1][0] + character, font)
                else:
                    found.append((character, font))
            self._words[word] = tuple(
                (text, font, sum(map(font.widths.__getitem__, text))) for text, font in found
            )
        return self._words[word]

    def _font_for(self, character: str, whole: Font | None) -> Font:
        if character.isascii() and character.isprintable() and whole:
            return whole
        if unicodedata.category(character) != "Cc" and not _unsettable(character):
            for font in [whole] if whole else map(_opened, self._fonts):
                if character in font.widths:
                    return font
        raise unprintable(character, self.first.label)


def _unsettable(character: str) -> str:
    """What its script does that we can't, if anything."""
    if _SHAPED.match(character):
        return "needs shaping"
    backwards = unicodedata.bidirectional(character) in ("R", "AL", "RLE", "RLO", "RLI")
    return "is written right to left" if backwards else ""


def unprintable(character: str, font: str) -> Mistake:
    if why := _unsettable(character):
        message = f"{_named(character)} is in a script that {why}, which can't be set correctly"
        return Mistake("unsupported-script", message, "Put that text in a picture instead.", character)
    message = f"{_named(character)} is in neither the font {font} nor its fallback"
    remedy = "Remove it, or add a font that has it under fonts in game.yaml."
    return Mistake("missing-glyph", message, remedy, character)


def _named(character: str) -> str:
    return f"{quoted(character)} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed').lower()})"


def _opened(font: Font | str) -> Font:
    return shipped_font(font) if isinstance(font, str) else font


Family = tuple[Typeface, ...]  # by STYLES


def shipped_families() -> dict[str, Family]:
    display = [("Lexend-Bold", _NUNITO[1], NOTO[1])] * 2 + [(_NUNITO[3], NOTO[3])] * 2
    return {
        "display": tuple(map(Typeface, display)),
        "body": tuple(map(Typeface, zip(_NUNITO, NOTO, strict=True))),
    }


def own_family(styles: Mapping[str, Font], fallback: Sequence[Font]) -> Family:
    """A style that the designer has no file for is set in the built-in fallback, so it still stands out."""
    family = []
    for style, last in zip(STYLES, NOTO, strict=True):
        own = styles.get(style) or (
            styles.get("bold") or styles.get("italic") if style == "bold_italic" else None
        )
        chain: list[Font | str] = [own, *fallback, last] if own else [last, styles["regular"], *fallback]
        family.append(Typeface(chain))
    return tuple(family)
