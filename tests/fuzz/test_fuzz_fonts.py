"""Any font file, however damaged, is refused at its line, or prints the text that it was given."""

import io
import struct
import tempfile
import zlib
from pathlib import Path

import brotli
import pypdfium2
from fontTools.ttLib import TTFont
from hypothesis import event, given, settings
from hypothesis import strategies as st

from deckwright import ContentError, render
from deckwright.core.errors import Mistake
from deckwright.layout.shapes import BLACK, Face, Frame
from deckwright.layout.text.families import FontOptions, GameFallbacks, make_family
from deckwright.layout.text.fonts import read_font_file
from deckwright.layout.text.style import StyledText, TextStyle
from deckwright.layout.text.typesetting import ShapedText, place_text
from deckwright.output.pdf import paint_pdf
from deckwright.output.sheets import place_alone
from made_fonts import LINE, card, collection, coloured, made, variable
from support import make_game, page_pixels

FEATURES = """
    feature liga { sub u0061 u0062 by both; } liga;
    feature smcp { sub u0061 by small; } smcp;
    feature ccmp { sub u0062' u0061 by small; } ccmp;
    feature kern { pos u0062 u0062 -100; } kern;
"""
EXTRA = {"small": 400, "both": 600}
SOLID = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
PAINTED = {"Format": 14, "dx": 50, "dy": 0, "Paint": {"Format": 10, "Glyph": "wide", "Paint": SOLID}}
PLAIN = [
    made("ab ", extra=EXTRA, fea=FEATURES),
    made("ab ", cff=True, extra=EXTRA, fea=FEATURES),
    variable("ab"),
]
COLOURED = [coloured({"a": [("wide", 0), ("narrow", 1)]}, "ab"), coloured({"a": PAINTED}, "ab")]
ODD = st.sampled_from([b"\0\0", b"\0\1", b"\x7f\xff", b"\x80\0", b"\xff\xff", b"\xff" * 4])
CHANGES = st.lists(st.tuples(st.integers(0, 9999), ODD | st.binary(min_size=1, max_size=2)), max_size=3)
TEXTS = st.sampled_from(["ab", "a bba", "ba\u0301"])


def changed(data, changes):
    data = bytearray(data)
    for place, new in changes if data else ():
        data[place % len(data) : place % len(data) + len(new)] = new
    return bytes(data)


def as_sfnt(version, tables):
    heads, body = b"", b""
    for tag, data in tables.items():
        heads += struct.pack(">4s4xLL", tag, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return struct.pack(">4sH6x", version, len(tables)) + heads + body


def as_woff(version, tables):
    heads, body, start = b"", b"", 44 + 20 * len(tables)
    for tag, data in tables.items():
        packed = min(data, zlib.compress(data), key=len)
        heads += struct.pack(">4sLLL4x", tag, start + len(body), len(packed), len(data))
        body += packed + bytes(-len(packed) % 4)
    return struct.pack(">4s4sLH30x", b"wOFF", version, start + len(body), len(tables)) + heads + body


def as_woff2(version, tables):
    """Written by hand, since a library would mend or refuse the damage. No table is transformed."""
    heads = b""
    for tag, data in tables.items():
        size = bytes([0x80 | len(data) >> 7] * (len(data) > 127) + [len(data) & 127])
        heads += bytes([0xFF if tag in (b"glyf", b"loca") else 0x3F]) + tag + size
    body = brotli.compress(b"".join(tables.values()), quality=1)
    whole = 48 + len(heads) + len(body)
    return struct.pack(">4s4sLH6xL24x", b"wOF2", version, whole, len(tables), len(body)) + heads + body


def tables_of(font):
    reader = TTFont(io.BytesIO(font)).reader
    return font[:4], {tag.encode(): reader[tag] for tag in sorted(reader.tables)}


@st.composite
def with_damaged_tables(draw, fonts):
    """The wrapping stays sound, so that the damage is met where the table is used."""
    version, tables = draw(st.sampled_from(fonts))
    tables = dict(tables)
    for tag in draw(st.lists(st.sampled_from(list(tables)), min_size=1, max_size=2, unique=True)):
        data = changed(tables[tag], draw(CHANGES))
        tables[tag] = draw(st.sampled_from([data] * 6 + [data[: len(data) // 2], b""]))
    return draw(st.sampled_from([as_sfnt, as_woff, as_woff2]))(version, tables)


WRAPPED = [*PLAIN, made(flavour="woff"), made(flavour="woff2"), collection(*PLAIN[:2])]
ANY_BYTES = st.builds(changed, st.sampled_from(WRAPPED), CHANGES)
DAMAGED = with_damaged_tables(list(map(tables_of, PLAIN)))


@settings(max_examples=max(50, settings().max_examples // 2))
@given(st.one_of(DAMAGED, DAMAGED, ANY_BYTES), TEXTS, st.integers(0, 3))
def test_any_font_is_refused_or_sets_all_of_a_text(data, typed, style):
    try:
        file = read_font_file(data, "a.ttf")
        family = make_family({"regular": file}, FontOptions(), (), GameFallbacks())
        text = ShapedText(
            [StyledText(typed, family[style], BLACK)], TextStyle(family, 10, 10, BLACK, wrap=False)
        )
        # Pictures need a game to draw them, and a damaged font may list its letters as others.
        if file.coloured or text.mistakes:
            event("a warning, or colour")
            return
        runs = place_text(text.set_smallest(50), Frame(5, 5, 50, 20), text.style, None)
        pdf = paint_pdf([place_alone(Face(60, 30, 0, tuple(runs)))])
    except (Mistake, ContentError) as refused:
        (finding,) = getattr(refused, "findings", [refused])
        event(finding.code)
        assert finding.code in ("bad-font", "limit") and finding.remedy
        return
    event("printed")
    assert "".join(run.text for run in runs) == typed
    with pypdfium2.PdfDocument(pdf) as document:
        assert document[0].render().width == 171


SETTINGS = ["", "", "weight: 900", "bold_weight: 1", "axes: {wdth: 150}", "features: [smcp, -liga]"]
CODES = {"bad-font", "limit", "blank-glyph", "restricted-font", "text-overflow", "near-edge"}


@settings(max_examples=max(20, settings().max_examples // 8))  # each is printed
@given(
    with_damaged_tables(list(map(tables_of, PLAIN + COLOURED))) | ANY_BYTES,
    TEXTS,
    st.sampled_from(SETTINGS),
    st.sampled_from(["", "outline: red", "bold: true, italic: true", "spacing: 0.1, underline: true"]),
)
def test_a_game_with_any_font_prints_or_is_told_why_not(data, typed, setting, look):
    files = card(typed, f"fonts: {{own: {{regular: a.ttc#1, {setting}}}}}", {"a.ttc": data})
    files["layouts/cards.yaml"] = files["layouts/cards.yaml"].replace(LINE, f"{LINE}, {look}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_game(Path(scratch, "game"), None, files)
        try:
            output = render(folder, scratch, only="cards")
            assert page_pixels(output.files[0]).size
        except ContentError as refused:
            output = refused
        event("refused" if isinstance(output, ContentError) else "printed")
        for finding in output.findings:
            assert finding.code in CODES and finding.remedy and (folder / finding.file).is_file()
