"""The world's characters: which print as shipped, what is said of the rest, and how they read back."""

import re
import unicodedata
from collections import defaultdict

import pdfplumber
import pytest
import uharfbuzz as hb
from fontTools.unicodedata import script

from deckwright import check, render
from deckwright.layout.text.families import NOTO, SYMBOLS
from deckwright.layout.text.fonts import read_shipped_font
from deckwright.layout.text.unprintable import suggest_font
from installed import debian_font, debian_fonts
from made_fonts import LINE, card, ink, made
from one_card import chars, on_card, texts
from set_lines import lines, worded
from support import found

SIGNS = "♠♣♥♦♤♧♡♢ ←↑→↓↔↕↖↗↘↙⇒⇄↩↺↻➜⬅⬆⬇ ★☆✦✪ ✓✔✗✘☐☑☒ ●○■□▲△▼▽◆◇◀▶⬟⬢⬡ ⚀⚁⚂⚃⚄⚅ ⚔⚡☠♔♞🂡 ½×−≤≥∞①❶"
AT_THE_CARD = ("cards.yaml", 1)


@pytest.mark.parametrize("style", ["font: body", "font: display", "bold: true, italic: true"])
def test_the_signs_of_games_print_with_no_font_added(printed, style):
    pdf = printed(f"type: text, text: {SIGNS}, {style}, {LINE}")
    assert texts(pdf)[0].split() == SIGNS.split()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("NotoSerif-Regular.ttf", "office waffle q\u0323\u0307 Việt"),
        ("Amiri-Regular.ttf", "لا تسحب بطاقتين"),
        ("NotoSansHebrew-Regular.ttf", "קח שני קלפים"),
        ("NotoSansDevanagari-Regular.ttf", "क्षत्रिय कार्ड खींचिए"),
        ("NotoSansTamil-Regular.ttf", "கொடு கௌரவம்"),
        ("NotoSansThai-Regular.ttf", "น้ำที่ป่า"),
        ("NotoSansCJK-Regular.ttc", "𠮷野家のカード 카드"),
        ("NotoSansGothic-Regular.ttf", "𐌰𐌱𐌲"),
    ],
)
def test_text_reads_back_as_it_was_typed(printed, file, text):
    files = {file: debian_font(file).read_bytes()}
    pdf = printed(
        f"type: text, font: own, text: {text}, {LINE}", settings=f"fonts: {{own: {file}}}", files=files
    )
    assert texts(pdf) == [text]


@pytest.mark.parametrize(
    ("text", "keys", "from_right"),
    [
        ("אב 1", "", True),
        ("12 אב", "", True),
        ("a אב", "", False),
        ("a אב", "language: he", True),
        ("a", "language: he", False),
        ("\u2068a\u2069 אב", "", True),
        ("אב", "direction: ltr", False),
        ("a", "direction: rtl", True),
        ("אב", "align: left", False),
        ("אב", "align: end", False),
    ],
)
def test_right_to_left_text_starts_from_the_right(printed, text, keys, from_right):
    shape = f"type: text, text: {text}, {LINE}, {keys}"
    letters = chars(printed(shape, settings="fallback_fonts: [a.ttf]", files={"a.ttf": made("אב")}))
    left, right = on_card(min(each["x0"] for each in letters), max(each["x1"] for each in letters))
    assert (right if from_right else left) == pytest.approx(55 if from_right else 5, abs=0.1)


@pytest.mark.parametrize(("keys", "order"), [("", "321בא"), ("direction: ltr", "בא123")])
def test_a_right_to_left_table_has_its_first_column_on_the_right(printed, keys, order):
    shape = f"type: table, rows: [[אב, 1, 2, 3]], {LINE}, {keys}"
    assert worded(printed(shape, settings="fallback_fonts: [a.ttf]", files={"a.ttf": made("אב")})) == [order]


def test_justified_japanese_keeps_a_latin_word_together(printed):
    shape = f"type: text, text: 札札HP{'札' * 20}, x: 5, y: 5, w: 49, size: 12, align: '{{{{ align }}}}'"
    own = {"settings": "fallback_fonts: [a.ttf]", "files": {"a.ttf": made("札")}}
    pdf = printed(shape, cards="- {align: justify}\n- {align: left}", **own)
    justified, ragged = lines(pdf)[0], lines(pdf, 1)[0]
    assert ragged.right < 53.5 < justified.right < 54.02
    assert len({round(line.chars[3]["x0"] - line.chars[2]["x0"], 2) for line in (justified, ragged)}) == 1


def test_text_that_lacks_a_font_is_not_also_said_to_overflow(game):
    assert found(check(game(None, card("ก" * 900, "", {}, "body")))) == [("missing-glyph", *AT_THE_CARD)]


@pytest.mark.parametrize("text", ["ab", "a \u0301"])
def test_a_character_that_its_font_leaves_blank_comes_from_another(game, tmp_path, text):
    folder = game(None, card(text, "fonts: {own: a.ttf}", {"a.ttf": made("a ", blank="b\u0301")}))
    output = render(folder, tmp_path / "out", only="cards")
    with pdfplumber.open(output.files[0]) as pdf:
        assert output.findings == () and "Noto" in pdf.pages[0].chars[-1]["fontname"]


def test_what_has_no_ink_by_nature_is_neither_blank_nor_missing(game):
    text = "a\xa0a\u2009a\u200ba\u200d\u2060\xad\u200e a\ufe00 \u17b4\u3000a"
    assert found(check(game(None, card(text, "fonts: {own: a.ttf}", {"a.ttf": made("a ")})))) == []


@pytest.fixture(scope="module")
def noto():
    """The characters of each of Debian's regular Noto files."""
    for name in ("NotoSansArabic-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf"):
        debian_font(name)
    return {
        name: set(map(chr, hb.Face(hb.Blob.from_file_path(path)).unicodes))
        for name, path in debian_fonts().items()
        if re.fullmatch(r"Noto\w+-Regular\.tt[fc]|NotoColorEmoji\.ttf", name)
    }


@pytest.fixture(scope="module")
def unshipped(noto):
    """Every character that one of them has and we don't."""
    every = (
        set()
        .union(*noto.values())
        .difference(*(read_shipped_font(name).characters for name in (NOTO[0], *SYMBOLS)))
    )
    return sorted(each for each in every if script(each) != "Zzzz" and unicodedata.category(each) != "Cc")


def test_the_font_that_is_named_has_the_character(noto, unshipped):
    lacking = {each for each in unshipped if not (free := suggest_font(each)) or each not in noto[free.file]}
    assert len(unshipped) > 60_000
    # Debian's Noto Sans Lao is older than the letters for Pali.
    assert lacking <= set("ຆຉຌຎຏຐຑຒຓຘຠຨຩຬ\u0eba")


@pytest.mark.parametrize("character", ["\U00010d4a", "\U00016ea0", "\ue000", "\U000e0fff"])
def test_no_font_is_made_up_for_a_script_that_has_none(character):
    assert suggest_font(character) is None


def follow_the_remedy(game, tmp_path, text, name="game"):
    """What then prints."""
    folder = game(None, card(text, "", {}, "body"), name)
    [finding] = check(folder).findings
    assert finding.code == "missing-glyph"
    file, line = re.search("Put (.+) in the game's fonts folder, .* game.yaml: (.+)", finding.remedy).groups()
    (folder / "fonts").mkdir()
    (folder / "fonts" / file).write_bytes(debian_font(file).read_bytes())
    with (folder / "game.yaml").open("a") as settings:
        settings.write(line)
    output = render(folder, tmp_path / "out", only=["cards"])
    assert found(output) == [], text
    return output.files[0]


@pytest.mark.parametrize("text", ["مرحبا،", "שלום", "नमस्ते।", "฿", "「札」", "한글", "🎲", "𝄢𝅗", "བོད"])
def test_following_the_remedy_makes_the_card_print(game, tmp_path, text):
    assert ink(follow_the_remedy(game, tmp_path, text)).size > 30


@pytest.mark.trial
def test_it_does_so_for_every_script(game, tmp_path, noto, unshipped):
    by_script = defaultdict(str)
    for each in unshipped:
        if unicodedata.category(each)[0] in "LNS" and each in noto[(file := suggest_font(each).file)]:
            by_script[script(each), file] += each
    assert len(by_script) > 140
    for number, letters in enumerate(by_script.values()):
        text = letters[len(letters) // 2 :][:3]
        pdf = follow_the_remedy(game, tmp_path, text, f"game{number}")
        printed = "".join(char["text"] for char in chars(pdf))
        assert sorted(printed) == sorted(unicodedata.normalize("NFC", text))
        assert ink(pdf, dpi=300).size > 30, text


def test_the_remedy_adds_to_a_list_that_is_there(game):
    [finding] = check(game(None, card("ก", "fallback_fonts: [a.ttf]", {"a.ttf": made()}, "body"))).findings
    assert finding.remedy.endswith("add fonts/NotoSansThai-Regular.ttf to fallback_fonts in game.yaml.")


@pytest.mark.parametrize(("family", "text"), [("Noto Sans Thai", "ก"), ("Noto Sans CJK SC", "𪜀")])
def test_the_remedy_does_not_name_a_font_that_was_tried(game, family, text):
    files = {"a.ttf": made(name=f"{family}-Regular")}
    [finding] = check(game(None, card(text, "fallback_fonts: [a.ttf]", files, "body"))).findings
    assert (finding.code, "Noto" in finding.remedy) == ("missing-glyph", False)
