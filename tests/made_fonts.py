"""Small fonts whose glyphs are plain bars, and a card to try them on."""

import io
import json

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from one_card import PAGE
from support import page_pixels

# At this size and 72 dpi, one pixel is ten of a made font's units.
LARGE = "x: 5, y: 5, w: 50, h: 70, size: 100, min_size: 100, colour: black"
LINE = "x: 5, y: 5, w: 50, h: 70, size: 10"
FIRST_SETTING = 5  # its line in game.yaml


def glyph_name(character):
    return f"u{ord(character):04X}"


def _bar(width, cff):
    pen = T2CharStringPen(1000, None) if cff else TTGlyphPen(None)
    if width:
        pen.moveTo((100, 0))
        for corner in ((100, 700), (100 + width, 700), (100 + width, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.getCharString() if cff else pen.glyph()


def builder(text="ab", width=200, *, name="Made-Regular", blank="", extra=None, cff=False, fea="", **os2):
    """Each character of `text` is a bar of that width. `extra` are the widths of unmapped glyphs."""
    bars = {".notdef": 0} | {glyph_name(each): width * (each not in blank + " ") for each in text + blank}
    bars |= extra or {}
    font = FontBuilder(1000, isTTF=not cff)
    font.setupGlyphOrder(list(bars))
    font.setupCharacterMap({ord(each): glyph_name(each) for each in text + blank})
    glyphs = {glyph: _bar(wide, cff) for glyph, wide in bars.items()}
    if cff:
        font.setupCFF(name, {}, glyphs, {})
    else:
        font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(bars, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    family, _, style = name.partition("-")
    names = {"familyName": family, "styleName": style, "fullName": f"{family} {style}", "psName": name}
    font.setupNameTable(names)
    font.setupOS2(**{"fsType": 0} | os2)
    font.setupPost()
    if fea:
        font.addOpenTypeFeatures(fea)
    return font


def packed(font, flavour=None):
    font.font.flavor = flavour
    font.save(file := io.BytesIO())
    return file.getvalue()


def made(*arguments, flavour=None, **options):
    return packed(builder(*arguments, **options), flavour)


def collection(*fonts):
    whole = TTCollection()
    whole.fonts = [TTFont(io.BytesIO(font)) for font in fonts]
    whole.save(file := io.BytesIO())
    return file.getvalue()


def variable(text="a", slants=True):
    """A hairline by default. A bar is half as wide as its weight, and 100 more at the greatest wdth."""
    font = builder(text, 50, name="Made-Thin", usWeightClass=100)
    axes = [("wght", 100, 100, 900, "Weight"), ("wdth", 100, 100, 200, "Width")]
    font.setupFvar(axes + [("slnt", -10, 0, 0, "Slant")] * slants, [])
    moves = [("wght", (0, 1, 1), (0, 0, 400, 400)), ("wdth", (0, 1, 1), (0, 0, 100, 100))]
    moves += [("slnt", (-1, -1, 0), (0, 300, 300, 0))] * slants
    changes = [TupleVariation({tag: at}, [(x, 0) for x in xs] + [(0, 0)] * 4) for tag, at, xs in moves]
    font.setupGvar({glyph_name(each): changes for each in text})
    return packed(font)


def coloured(paints, text, **options):
    """A COLR font with no outlines but its layers, `wide` and `narrow`. Its colours: red, blue and clear."""
    extra = {"wide": 800, "narrow": 400} | options.pop("extra", {})
    font = builder(text, 0, name="Emoji-Regular", extra=extra, **options)
    font.setupCOLR({glyph_name(key) if len(key) == 1 else key: paint for key, paint in paints.items()})
    font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 0, 0, 0)]])
    return packed(font)


def with_table(font, tag, damage):
    """`damage` turns the table's bytes into as many others."""
    entry = TTFont(io.BytesIO(font)).reader.tables[tag]
    start, end = entry.offset, entry.offset + entry.length
    return font[:start] + damage(font[start:end]) + font[end:]


def card(text, settings, files, font="own"):
    """The files of a game whose one card has that text."""
    return files | {
        "+game.yaml": PAGE + settings,
        "cards.yaml": f"- text: {json.dumps(text, ensure_ascii=False)}",
        "layouts/cards.yaml": f'shapes: [{{type: text, text: "{{{{ text }}}}", font: {font}, {LINE}}}]',
    }


def ink(pdf, dpi=72):
    """The pixels in the box round what is on the card."""
    edge = round(dpi * 0.42)  # past the crop marks
    pixels = page_pixels(pdf, dpi=dpi)[edge:-edge, edge:-edge]
    rows, columns = np.nonzero(pixels.min(axis=2) < 128)
    return pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def bar_width(pdf):
    """In the font's units, of one LARGE glyph. A slant adds to it."""
    return 10 * ink(pdf).shape[1]
