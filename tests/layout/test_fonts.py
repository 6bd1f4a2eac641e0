"""A game's font files: their formats, their settings, and what may be wrong with them."""

import random

import pytest
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from deckwright import ContentError, check, render
from made_fonts import (
    FIRST_SETTING,
    LARGE,
    LINE,
    bar_width,
    builder,
    card,
    collection,
    coloured,
    ink,
    made,
    packed,
    variable,
    with_table,
)
from one_card import chars, fonts, objects, texts
from support import found

FEATURES = """
    languagesystem latn dflt;
    feature smcp { sub u0061 by small; } smcp;
    feature liga { sub u0061 u0062 by both; } liga;
    feature locl { script latn; language TRK; sub u0061 by both; } locl;
"""
FEATURED = made(extra={"small": 400, "both": 600}, fea=FEATURES)
PAIR = collection(made(name="One-Regular"), made(width=500, name="Two-Bold"))
FILES = {"plain.ttf": made(), "variable.ttf": variable(), "featured.ttf": FEATURED, "pair.ttc": PAIR}


def near(width):
    return pytest.approx(width, abs=15)


@pytest.fixture
def width_in(printed):
    def measure(font, keys="text: a", files=FILES, settings=""):
        settings = f"fonts: {{own: {font}}}\n{settings}"
        return bar_width(printed(f"type: text, font: own, {keys}, {LARGE}", settings=settings, files=files))

    return measure


@pytest.mark.parametrize("flavour", [None, "woff", "woff2"])
@pytest.mark.parametrize("cff", [False, True])
def test_each_format_prints_whatever_its_file_is_called(width_in, cff, flavour):
    assert width_in("a.ttf", files={"a.ttf": made(width=300, cff=cff, flavour=flavour)}) == near(300)


@pytest.mark.parametrize(
    ("member", "width"),
    [("", 200), ("#1", 200), ("#2", 500), ("#two bold", 500), ("#Two-Bold", 500), ("#Two", 500)],
)
def test_one_of_a_collection_is_chosen_by_place_or_name(width_in, member, width):
    assert width_in(f'"pair.ttc{member}"') == near(width)


def test_a_hash_in_the_name_of_another_file_is_only_that(width_in):
    assert width_in('"no#2.ttf"', files={"no#2.ttf": made(width=300)}) == near(300)


def test_a_font_of_dingbats_answers_to_the_keyboard(width_in):
    font, table = builder("a", 300), CmapSubtable.newSubtable(4)
    table.platformID, table.platEncID, table.language, table.cmap = 3, 0, 0, {0xF061: "u0061"}
    font.font["cmap"].tables = [table]
    assert width_in("a.ttf", files={"a.ttf": packed(font)}) == near(300)


@pytest.mark.parametrize(
    ("settings", "style", "width"),
    [
        ("", "", 200),
        ("", "bold: true", 350),
        ("weight: 100", "", 50),
        ("weight: 100", "bold: true", 350),
        ("weight: 560", "", 280),
        ("weight: 560", "bold: true", 430),
        ("weight: 800", "bold: true", 450),
        ("bold_weight: 500", "bold: true", 250),
        ("axes: {wght: 600}", "", 300),
        ("axes: {wdth: 200}", "", 300),
        ("axes: {wdth: 200}", "bold: true", 450),
        ("", "italic: true", 500),
        ("", "italic: true, bold: true", 650),
        ("axes: {slnt: -5}", "", 350),
        ("axes: {slnt: 0}", "italic: true", 500),
        ("bold: plain.ttf", "bold: true", 200),
    ],
)
def test_a_variable_font_gives_each_weight_and_style(width_in, settings, style, width):
    assert width_in(f"{{regular: variable.ttf, {settings}}}", f"text: a, {style}".strip(", ")) == near(width)


@pytest.mark.parametrize(
    ("style", "width"), [("font: body", 200), ("bold: true", 350), ("font: display", 350)]
)
def test_a_variable_fallback_takes_the_weight_of_the_text(printed, style, width):
    files = {"a.ttf": variable("ก")}
    pdf = printed(f"type: text, text: ก, {style}, {LARGE}", settings="fallback_fonts: [a.ttf]", files=files)
    assert bar_width(pdf) == near(width)


@pytest.mark.parametrize(
    ("features", "keys", "width"),
    [
        ("[]", "text: a", 200),
        ("[smcp]", "text: a", 400),
        ("[+smcp]", "text: a", 400),
        ("[-zero]", "text: a", 200),
        ("[]", "text: ab", 600),
        ("[]", "text: a, language: tr", 600),
    ],
)
def test_features_choose_glyphs(width_in, features, keys, width):
    assert width_in(f"{{regular: featured.ttf, features: {features}}}", keys) == near(width)


@pytest.mark.parametrize(
    ("features", "spacing", "glyphs"),
    [("[]", 0, ["ab"]), ("[-liga]", 0, ["a", "b"]), ("[]", 0.1, ["a", "b"]), ("[liga]", 0.1, ["ab"])],
)
def test_ligatures_form_unless_turned_off_or_spaced(printed, features, spacing, glyphs):
    settings = f"fonts: {{own: {{regular: featured.ttf, features: {features}}}}}"
    pdf = printed(
        f"type: text, font: own, text: ab, spacing: {spacing}, {LINE}", settings=settings, files=FILES
    )
    assert [char["text"] for char in chars(pdf)] == glyphs


@pytest.mark.parametrize(
    ("regular", "setting", "code", "words"),
    [
        ("plain.ttf", "weight: 500", "bad-font", "no weight to set Use a variable font"),
        ("plain.ttf", "bold_weight: 500", "bad-font", "no weight to set"),
        ("variable.ttf", "weight: 950", "bad-font", "can't be 950 Use a number from 100 to 900"),
        (
            "variable.ttf",
            "axes: {opsz: 12}",
            "bad-font",
            'no axis "opsz" to set It varies in wght, wdth and slnt',
        ),
        ("variable.ttf", "axes: {wdth: 50}", "bad-font", "from 100 to 200"),
        ("featured.ttf", "features: [smpc]", "bad-font", '"smcp"'),
        ("plain.ttf", "features: [smcp]", "bad-font", "It has none"),
        ("plain.ttf", "bold: pair.ttc#3", "bad-font", 'It holds "One Regular" and "Two Bold"'),
        ("plain.ttf", "italic: game.yaml", "bad-font", "is not a font"),
        ("plain.ttf", "fallback: [plain.ttf, game.yaml]", "bad-font", "is not a font"),
        ("plain.ttf", "bold: gone.ttf", "missing-file", "gone.ttf"),
    ],
)
def test_a_setting_that_cannot_be_followed_is_an_error_at_its_line(game, regular, setting, code, words):
    settings = f"fonts:\n  own:\n    regular: {regular}\n    {setting}\n"
    result = check(game(None, card("a", settings, FILES)))
    assert found(result) == [(code, "game.yaml", FIRST_SETTING + 3)]
    assert words in f"{result.findings[0].message} {result.findings[0].remedy}"


def test_fonts_are_tried_in_order(printed):
    files = {
        "own.ttf": made("a", name="Own-Regular"),
        "first.ttf": made("ab", name="First-Regular"),
        "second.ttf": made("abc", name="Second-Regular"),
        "shared.ttf": made("abcdก★", name="Shared-Regular"),
        "last.ttf": made("กข", name="Last-Regular"),
    }
    settings = (
        "fonts: {own: {regular: own.ttf, fallback: [first.ttf, second.ttf]}}\n"
        "fallback_fonts: [shared.ttf, last.ttf]"
    )
    pdf = printed(f"type: text, font: own, text: a b c d ก ★ ข ♠ aab, {LINE}", settings=settings, files=files)
    assert fonts(pdf) == {
        "Own-Regular": "a",
        "First-Regular": "baab",  # a word is kept in one font
        "Second-Regular": "c",
        "NotoSans-Regular": "d",
        "Shared-Regular": "ก★",
        "Last-Regular": "ข",
        "NotoSansSymbols2-Regular": "♠",
    }


@pytest.mark.parametrize(
    ("listed", "style", "width"),
    [
        ("bold.ttf, regular.ttf", "bold: false", 200),
        ("regular.ttf, bold.ttf", "bold: true", 500),
        ("regular.ttf", "bold: true", 240),
        ("regular.ttf", "italic: true", 340),
    ],
)
def test_a_fallback_has_the_style_from_its_family_or_imitates_it(printed, listed, style, width):
    files = {"regular.ttf": made("ก"), "bold.ttf": made("ก", 500, name="Made-Bold", usWeightClass=700)}
    pdf = printed(
        f"type: text, text: ก, {style}, {LARGE}", settings=f"fallback_fonts: [{listed}]", files=files
    )
    assert bar_width(pdf) == pytest.approx(width, abs=20)


@pytest.mark.parametrize(
    ("flags", "warns"),
    [(0, False), (2, True), (3, True), (4, False), (8, False), (10, False), (0x100, True), (0x200, True)],
)
def test_a_font_that_forbids_embedding_is_one_warning_and_prints(printed, flags, warns):
    pdf = printed(
        f"type: text, font: own, text: a, {LARGE}",
        settings="fonts:\n  own:\n    regular: plain.ttf\n    fallback: [a.ttf]\n  other: a.ttf",
        files={"plain.ttf": made("b"), "a.ttf": made(fsType=flags)},
        warned=[("restricted-font", "game.yaml", FIRST_SETTING + 3)] * warns,
    )
    assert bar_width(pdf) == near(200)


DAMAGED = {
    "empty": b"",
    "a web page": b"<!doctype html><title>Not found</title>",
    "a zip": b"PK\3\4" + bytes(200),
    "cut short": made()[:-40],
    "CFF cut short": made(cff=True)[:-40],
    "WOFF cut short": made(flavour="woff")[:-40],
    "WOFF2 cut short": made(flavour="woff2")[:-40],
    "collection cut short": PAIR[:-40],
    "empty collection": b"ttcf\0\1\0\0\0\0\0\0",
    "no characters": with_table(made(), "cmap", lambda table: bytes(len(table))),
    "no glyphs": with_table(made(), "maxp", lambda table: bytes(len(table))),
    "an axis's tag": with_table(variable(), "fvar", lambda table: table.replace(b"wdth", b"w\xdcth")),
}


@pytest.mark.parametrize("damage", DAMAGED)
@pytest.mark.parametrize("settings", ["fonts:\n  body: a.ttf", "fallback_fonts:\n- a.ttf"])
def test_a_damaged_font_is_one_error_and_its_characters_are_not_more(game, settings, damage):
    result = check(game(None, card("ก", settings, {"a.ttf": DAMAGED[damage]}, "body")))
    assert found(result) == [("bad-font", "game.yaml", FIRST_SETTING + 1)]


def test_a_damaged_list_of_features_is_an_error(game):
    font = with_table(FEATURED, "GSUB", lambda table: table.replace(b"liga", b"l\xdcga"))
    files = card("a", "fonts: {own: {regular: a.ttf, features: [smcp]}}", {"a.ttf": font})
    assert found(check(game(None, files))) == [("bad-font", "game.yaml", FIRST_SETTING)]


def test_a_woff_cannot_unpack_without_bound(game):
    font = made(flavour="woff")
    files = card("a", "fonts: {own: a.woff}", {"a.woff": font[:16] + b"\x7f\0\0\0" + font[20:]})
    assert found(check(game(None, files))) == [("limit", "game.yaml", FIRST_SETTING)]


@pytest.mark.parametrize(("limit", "flavour"), [("GAME_FONT_BYTES", None), ("GAME_WOFF_BYTES", "woff2")])
def test_a_game_s_fonts_share_a_limit_in_which_each_counts_once(game, monkeypatch, limit, flavour):
    monkeypatch.setattr(f"deckwright.core.limits.{limit}", len(made()) * 3 // 2)
    fonts = dict.fromkeys(["a.ttf", "b.ttf"], made(flavour=flavour))
    files = card("a", "fonts:\n  own: a.ttf\n  same: a.ttf\n  other: b.ttf", fonts)
    assert found(check(game(None, files))) == [("limit", "game.yaml", FIRST_SETTING + 3)]


@pytest.mark.parametrize("rounds", [2, 8], ids=["our limit", "the shaper's"])
def test_substitutions_cannot_run_away(game, rounds):
    lookups = "".join(f"lookup l{n} {{sub u0061 by {'u0061 ' * 20};}} l{n};" for n in range(rounds))
    files = card("a", "fonts: {own: a.ttf}", {"a.ttf": made(fea=f"feature liga {{{lookups}}} liga;")})
    assert found(check(game(None, files))) == [("limit", "cards.yaml", 1)]


@pytest.mark.parametrize("limit", ["GLYPH_STEPS", "FONT_STEPS"])
def test_outlines_are_counted_before_they_are_embedded(game, monkeypatch, limit):
    monkeypatch.setattr(f"deckwright.core.limits.{limit}", 3)
    files = card("ab", "fonts: {own: a.ttf}", {"a.ttf": made(name=f"{limit}-Regular")})
    assert found(check(game(None, files))) == [("limit", "cards.yaml", 1)]


@pytest.mark.trial
def test_a_font_with_any_bytes_changed_prints_or_is_a_finding(game, tmp_path):
    chance = random.Random(1)
    whole = [
        FEATURED,
        variable(),
        made(cff=True),
        made(flavour="woff2"),
        PAIR,
        coloured({"a": [("wide", 0)]}, "a"),
    ]
    folder, outcomes = game(None, card("a", "fonts: {own: a.ttf}", {})), set()
    for _ in range(600):
        font = bytearray(chance.choice(whole))
        for _ in range(chance.choice((1, 3, 10))):
            font[chance.randrange(len(font))] = chance.choice((0, 255, chance.randrange(256)))
        (folder / "a.ttf").write_bytes(font)
        try:
            result = render(folder, tmp_path / "out", only=["cards"])
        except ContentError as refusal:
            result = refusal
        outcomes |= {finding.code for finding in result.findings} or {"printed"}
    assert {"printed", "bad-font", "blank-glyph"} <= outcomes
    assert outcomes <= {"printed", "bad-font", "blank-glyph", "restricted-font", "limit", "text-overflow"}


def test_only_the_glyphs_in_use_are_embedded(printed):
    many = "".join(map(chr, range(0x4E00, 0x5200)))
    files, settings = {"a.otf": made(many, cff=True)}, "fonts: {own: a.otf}"
    pdf = printed(f"type: text, font: own, text: {many[:3]}, {LINE}", settings=settings, files=files)
    [described] = [each for each in objects(pdf, "/Type", "/FontDescriptor") if "Made" in each["/FontName"]]
    assert len(described["/FontFile2"].get_data()) < 1000
    assert texts(pdf) == [many[:3]]
    assert ink(pdf).shape[1] == pytest.approx(22, abs=2)
