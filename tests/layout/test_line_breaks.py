"""Where lines end, and how they lie in their box."""

import numpy as np
import pytest

from deckwright import check
from one_card import BOX, texts
from set_lines import lines, text, worded
from support import found, page_pixels

FIXED = "x: 5, y: 5, h: 70, size: 12, min_size: 12"
PROSE = "Draw two cards and keep the better one. Then every other player puts a card on top of the deck."
LONG = "Schadensverhinderungsmaßnahme"


def checked(game, words, keys, settings=""):
    layout = f"shapes:\n- {{{text('{{ text }}', keys)}}}"
    files = {"cards.yaml": f"- text: {words}", "layouts/cards.yaml": layout}
    return check(game(None, files | {"+game.yaml": settings}))


@pytest.mark.parametrize(
    ("typed", "width", "expected"),
    [
        ("Schadens\xadverhinderung", 30, ["Schadens-", "verhinderung"]),
        ("Schadens\xadverhinderung", 50, ["Schadensverhinderung"]),
        ("Schadens\u200bverhinderung", 30, ["Schadens", "verhinderung"]),
        ("attack/defence", 20, ["attack/", "defence"]),
        ("Create an X/X", 25, ["Create an", "X/X"]),
        ("Take up 10\xa0coins", 24, ["Take up", "10\xa0coins"]),
        ("Qui gagne ?", 21, ["Qui", "gagne ?"]),
        ("Scores -20", 18, ["Scores", "-20"]),
        ("one\n\ntwo", 30, ["one", "two"]),
    ],
)
def test_lines_break_by_unicodes_rules(printed, typed, width, expected):
    assert worded(printed(text(typed, f"{FIXED}, w: {width}"))) == expected


def test_a_soft_hyphen_parts_a_ligature(printed):
    assert worded(printed(text("Auf\xadlage", f"{FIXED}, w: 11"))) == ["Auf-", "lage"]


def test_an_overflow_names_the_word_that_is_too_wide(game):
    [finding] = checked(game, f"Die {LONG} gilt", f"{FIXED}, w: 40").findings
    assert (finding.code, finding.line) == ("text-overflow", 1)
    assert f'"{LONG}" is too wide' in finding.message
    assert "language" in finding.remedy


def test_a_language_hyphenates_only_what_would_not_fit(printed):
    shapes = text(f"Die {LONG}", f"{FIXED}, w: 40"), text("Die Verhinderung", "x: 5, y: 40, w: 30, size: 12")
    assert worded(printed(*shapes, settings="language: de")) == [
        "Die Schadensverhin-",
        "derungsmaßnahme",
        "Die",
        "Verhinderung",
    ]


def test_hyphenate_fills_lines_by_the_texts_own_language(printed):
    shape = text("An extraordinary happening", f"{FIXED}, w: 24, hyphenate: true, language: en")
    assert worded(printed(shape, settings="language: fr")) == ["An extraor-", "dinary hap-", "pening"]


@pytest.mark.parametrize(
    ("keys", "settings", "place"),
    [
        ("hyphenate: true", "", ("cards.yaml", 2)),
        ("hyphenate: true", "language: tlh", ("cards.yaml", 2)),
        ("language: German", "", ("cards.yaml", 2)),
        ("", "language: jp", ("game.yaml", 4)),
        ("", "language: German please", ("game.yaml", 4)),
    ],
)
def test_a_language_that_cannot_serve_is_an_error(game, keys, settings, place):
    assert found(checked(game, "Hello", f"{BOX}, {keys}", settings)) == [("bad-value", *place)]


def test_hyphenate_false_keeps_words_whole(game):
    result = checked(game, LONG, f"{FIXED}, w: 40, hyphenate: false", "language: de")
    assert found(result) == [("text-overflow", "cards.yaml", 1)]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("align: centre", ["Build It,", "Fix It"]),
        ("align: centre, balance: false", ["Build It, Fix", "It"]),
        ("align: left", ["Build It, Fix", "It"]),
        ("balance: true", ["Build It,", "Fix It"]),
    ],
)
def test_short_centred_text_is_balanced(printed, keys, expected):
    assert worded(printed(text("Build It, Fix It", f"{FIXED}, w: 23, {keys}"))) == expected


def test_justified_lines_meet_both_sides_but_for_a_paragraphs_last(printed):
    pdf = printed(text(f"{PROSE}\nEnd here.", f"{FIXED}, w: 50, align: justify"))
    *full, last, end = lines(pdf)
    assert len(full) > 2
    assert [(line.left, line.right) for line in full] == [pytest.approx((5, 55), abs=0.05)] * len(full)
    assert max(last.right, end.right) < 50
    assert texts(pdf)[0].split() == f"{PROSE} End here.".split()


@pytest.mark.parametrize(
    ("keys", "side"), [("", "left"), ("align: end", "right"), ("direction: rtl", "right")]
)
def test_start_and_end_follow_the_direction(printed, keys, side):
    [line] = lines(printed(text("Fox", f"{BOX}, {keys}")))
    assert getattr(line, side) == pytest.approx({"left": 5, "right": 55}[side], abs=0.05)


def test_an_outline_lies_round_the_letters_and_is_not_copied(printed):
    def inked(pdf, colour, page=0):
        return np.abs(page_pixels(pdf, page, dpi=254).astype(int) - colour).max(axis=2) < 60

    shape = text("HOT", f"{BOX}, size: 40, colour: blue, outline: '{{{{ edge }}}}', outline_width: 1")
    pdf = printed(shape, cards="- {edge: red}\n- {edge: none}")
    bare = inked(pdf, (0, 0, 255), 1).nonzero()
    letters, outline = inked(pdf, (0, 0, 255)).nonzero(), inked(pdf, (255, 0, 0)).nonzero()
    assert len(letters[0]) == pytest.approx(len(bare[0]), rel=0.03)
    for within, around in zip(letters, outline, strict=True):
        assert [within.min() - around.min(), around.max() - within.max()] == pytest.approx([10, 10], abs=1.5)
    assert texts(pdf) == ["HOT", "HOT"]
