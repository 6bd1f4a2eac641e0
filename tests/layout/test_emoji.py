"""Glyphs in colour, and emoji that are made of several characters."""

import pytest
from fontTools.ttLib.tables.otTables import PaintFormat

from deckwright import check
from installed import debian_font
from made_fonts import LARGE, LINE, card, coloured, glyph_name, ink, made
from one_card import BLUE, GREEN, RED, chars, fonts, images, texts
from support import found

FAMILY, TONED, JAPAN, KEYCAP = "👩\u200d👩\u200d👧", "👍🏽", "🇯🇵", "1\ufe0f\u20e3"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
WITNESS = "👁\u200d🗨"  # neither part is an emoji unless it is marked as one
SEQUENCES = [FAMILY, TONED, JAPAN, KEYCAP, SCOTLAND, WITNESS]
PARTS = "".join(sorted(set("".join(SEQUENCES)) - {"\ufe0f"}))
OF_THE_TEXT = 0xFFFF
FALLBACK = "fallback_fonts: [emoji.ttf]"
AT_THE_CARD = ("cards.yaml", 1)


def layer(glyph, paint):
    paint = {"Format": PaintFormat.PaintSolid, "PaletteIndex": paint} if isinstance(paint, int) else paint
    return {"Format": PaintFormat.PaintGlyph, "Glyph": glyph, "Paint": paint}


def layers(*each):
    return {"Format": PaintFormat.PaintColrLayers, "Layers": list(each)}


def across(pdf, *shares):
    row = (pixels := ink(pdf))[len(pixels) // 2]
    return [pytest.approx(tuple(row[round(share * (len(row) - 1))]), abs=30) for share in shares]


def emoji_font(joined):
    """The parts are red, and what is joined is blue."""
    rules = "".join(
        f"sub {' '.join(glyph_name(part) for part in each if part in PARTS)} by whole;" for each in joined
    )
    paints = {part: [("wide", 0)] for part in PARTS + "❤"} | {"whole": [("wide", 1)]}
    return coloured(paints, PARTS + "❤", extra={"whole": 0}, fea=rules and f"feature ccmp {{{rules}}} ccmp;")


GRADIENT = {
    "Format": PaintFormat.PaintLinearGradient,
    "ColorLine": {"ColorStop": [{"StopOffset": n, "PaletteIndex": n} for n in (0, 1)]},
    **{"x0": 200, "y0": 0, "x1": 800, "y1": 0, "x2": 200, "y2": 700},
}


@pytest.mark.parametrize(
    ("paint", "colours"),
    [
        ([("wide", 0), ("narrow", 1)], [BLUE, RED]),
        ([("wide", 0), ("narrow", OF_THE_TEXT)], [GREEN, RED]),
        (layers(layer("wide", 0), layer("narrow", 1)), [BLUE, RED]),
        (layers(layer("wide", OF_THE_TEXT), layer("narrow", 1)), [BLUE, GREEN]),
        (layer("wide", GRADIENT), [RED, BLUE]),
    ],
    ids=["v0", "v0 in the text's colour", "v1", "v1 in the text's colour", "v1 gradient"],
)
def test_layers_print_in_their_colours(printed, paint, colours):
    shape = f"type: text, text: 🎲, {LARGE.replace('black', 'lime')}"
    pdf = printed(shape, settings=FALLBACK, files={"emoji.ttf": coloured({"🎲": paint}, "🎲")})
    assert across(pdf, 0.05, 0.95) == colours
    assert ink(pdf).shape[:2] == pytest.approx((70, 80), abs=2)
    assert texts(pdf) == ["🎲"]


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_a_sequence_is_one_glyph_from_the_first_font_that_joins_it(printed, emoji):
    files = {"old.ttf": emoji_font([]), "new.ttf": emoji_font(SEQUENCES)}
    pdf = printed(
        f"type: text, text: {emoji}, {LARGE}", settings="fallback_fonts: [old.ttf, new.ttf]", files=files
    )
    assert across(pdf, 0.05, 0.95) == [BLUE, BLUE]
    assert [char["text"] for char in chars(pdf)] == [emoji]


@pytest.mark.parametrize("emoji", [FAMILY, TONED, JAPAN, SCOTLAND])
def test_a_sequence_that_no_font_joins_is_an_error(game, emoji):
    result = check(game(None, card(emoji, FALLBACK, {"emoji.ttf": emoji_font([])}, "body")))
    assert (found(result), result.ok) == ([("split-emoji", *AT_THE_CARD)], False)


def test_so_is_one_whose_parts_are_in_different_fonts(game):
    files = {"a.ttf": coloured({"🤝": [("wide", 0)]}, "🤝"), "b.ttf": coloured({"🏽": [("wide", 0)]}, "🏽")}
    result = check(game(None, card("🤝🏽", "fallback_fonts: [a.ttf, b.ttf]", files, "body")))
    assert found(result) == [("split-emoji", *AT_THE_CARD)]


def test_a_part_that_no_font_has_is_the_only_finding(game):
    assert found(check(game(None, card(TONED, "", {}, "body")))) == [("missing-glyph", *AT_THE_CARD)]


def test_a_sign_is_in_colour_only_as_an_emoji(printed):
    text = "1 ❤ ❤\ufe0f 👍 👍\ufe0e"
    pdf = printed(f"type: text, text: {text}, {LINE}", settings=FALLBACK, files={"emoji.ttf": emoji_font([])})
    assert fonts(pdf) == {
        "Nunito-Medium": "1",
        "NotoSansSymbols2-Regular": "❤👍\ufe0e",
        "Emoji-Regular": "❤\ufe0f👍",
    }


@pytest.mark.parametrize(
    "font",
    [
        made("", blank="🎲"),
        coloured({"🎲": [("wide", 2)]}, "🎲"),
        coloured({"🎲": layer(".notdef", 0)}, "🎲"),
    ],
    ids=["no outline", "clear layers", "empty layers"],
)
def test_an_emoji_with_nothing_to_draw_is_an_error(game, font):
    result = check(game(None, card("🎲", FALLBACK, {"emoji.ttf": font}, "body")))
    assert (found(result), result.ok) == ([("blank-glyph", *AT_THE_CARD)], False)


@pytest.fixture
def noto():
    return {"settings": FALLBACK, "files": {"emoji.ttf": debian_font("NotoColorEmoji.ttf").read_bytes()}}


def test_bitmaps_are_joined_read_back_and_embedded_once(printed, noto):
    emoji = [*SEQUENCES, "🎲", "🎲"]
    pdf = printed(f"type: text, text: {''.join(emoji)}, {LINE}", **noto)
    assert [char["text"] for char in chars(pdf)] == emoji
    assert len(images(pdf)) == len(set(emoji))


def test_a_bitmap_that_is_printed_large_is_a_warning(printed, noto):
    pdf = printed(f"type: text, text: 🟦, {LARGE}", warned=[("low-resolution", "cards.yaml", 3)], **noto)
    red, _, blue = ink(pdf).mean(axis=(0, 1))
    assert blue > red + 100
