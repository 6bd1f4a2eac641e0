"""Grids, dice, tiles, themes, word lists and lengths, from what is typed to what a game holds."""

import pytest

from deckwright import load, validate
from deckwright.core.errors import Mistake
from deckwright.core.lengths import CARD_SIZES, parse_length, parse_size
from deckwright.words.folding import Folding
from deckwright.words.lexicon import WordFile
from deckwright.words.lists import read_word_list
from support import found

DICE_T, TIDBIT = "small-dice-t", "small-tidbit"


def with_grid(game, typed):
    text = f"- {{kind: swap, count: 6}}\n- id: a\n  points: 1\n  grid: {typed}\n"
    return game(DICE_T, {"cards.yaml": text})


@pytest.mark.parametrize(
    "typed",
    [
        "|\n    _A_\n    ?..",
        "|\n    _ a _  \n    ? . .\n\n",
        "_A_\n    ?..",
        "_ A _\n    ? . .",
        ">\n    _ A _\n    ? . .",
        '"_ A _\n    ? . ."',
        "_A_/?..",
        "_A_ / ?.. /",
        '[_A_, "?.."]',
    ],
)
def test_ways_to_type_a_grid(game, typed):
    assert load(with_grid(game, typed)).model.by_id["a"].grid.rows == ("_A_", "?..")


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("___/_", "ragged-grid"),
        ("__./.._", "disconnected-grid"),
        ("CA?", "dieless-grid"),
        ('""', "dieless-grid"),
        ("_", "bad-grid"),
        ("_1_", "bad-grid"),
        ("_Æ_", "bad-grid"),
    ],
)
def test_a_faulty_grid(game, typed, code):
    assert found(validate(with_grid(game, typed))) == [(code, "cards.yaml", 4)]


@pytest.mark.parametrize(
    "typed", ["NOÉYES", "noe\u0301yes", "N O É Y E S", "n, o, é, y, e, s", "[N, O, É, Y, E, S]"]
)
def test_ways_to_type_a_die(game, typed):
    assert load(game(DICE_T, {"dice.yaml": f"- faces: {typed}"})).model.dice == ("NOÉYES",)


def test_no_and_null_are_words(game):
    themes = "- name: Off\n  words: [null, NO, True, Perú, polar bear]"
    model = load(game(TIDBIT, {"themes.yaml": themes})).model
    assert (model.themes[0].name, model.themes[0].words) == (
        "Off",
        ("NO", "NULL", "PERU", "POLARBEAR", "TRUE"),
    )
    assert ("NO",) in model.deck


@pytest.mark.parametrize(
    ("base", "name", "text", "code", "line"),
    [
        (DICE_T, "dice.yaml", "- faces: ABCDE1", "bad-die", 1),
        (DICE_T, "dice.yaml", "- faces: [Q4, B, C, D, E, F]", "bad-die", 1),
        (DICE_T, "dice.yaml", "- {faces: ABCDEF, count: 0}", "deck-too-small", 1),
        (DICE_T, "cards.yaml", "- {id: a, points: 1, grid: __, count: 5}", "deck-too-small", 1),
        (DICE_T, "cards.yaml", "- {kind: bonus, count: 6}", "missing-key", 1),
        (DICE_T, "cards.yaml", "- kind: swap\n  points: 2", "unknown-key", 2),
        (DICE_T, "dice.yaml", "- faces: ABCDEF\n  accept: 0", "unknown-key", 2),
        (DICE_T, "words.txt", "# none yet", "empty-file", 1),
        (TIDBIT, "+game.yaml", "variant: standard", "unused-setting", 7),
        (TIDBIT, "game.yaml", "format: 1\nrules: tidbit\ntitle: a\nrounds: one", "wrong-type", 4),
        (TIDBIT, "+tiles.yaml", "- text: B//G", "bad-tile", 10),
        (TIDBIT, "tiles.yaml", "- {text: A, count: 8}", "deck-too-small", 1),
        (TIDBIT, "+themes.yaml", "- {name: ANIMALS, words: [cat]}", "duplicate-theme", 7),
        (TIDBIT, "+themes.yaml", "- name: Pets\n  words:\n  - cat, dog", "not-a-word", 9),
        (TIDBIT, "tiebreakers.yaml", "- {name: a, measure: length}", "missing-key", 1),
        (TIDBIT, "tiebreakers.yaml", "- {name: a, measure: letters, prefer: lowest}", "missing-key", 1),
    ],
)
def test_faults_beyond_the_schemas(game, base, name, text, code, line):
    assert found(validate(game(base, {name: text}))) == [(code, name.lstrip("+"), line)]


def test_a_word_list_as_people_keep_it(game):
    text = "# Pets\r\n\r\nCat  \r\ndog # good\r\ncafe\u0301\r\nice-cream\r\nice cream\r\n"
    model = load(game(DICE_T, {"words.txt": text.encode("utf-16")})).model
    assert model.words.lexicon.familiar == {"CAT", "DOG", "CAFE", "ICECREAM"}


@pytest.mark.parametrize("line", ["cat,dog", "cat\tnoun", "cat 12", "cat dog " * 20])
def test_a_line_that_is_not_one_word_is_left_out_and_reported(line):
    findings = []
    assert read_word_list(WordFile("w", f"ant\n{line}\n{line}\nbee"), Folding(), findings).folded == [
        "ANT",
        "BEE",
    ]
    assert [(f.code, f.line, "2 such lines" in f.message) for f in findings] == [("not-a-word", 2, True)]


@pytest.mark.parametrize(
    ("typed", "mm"),
    [("3", 3), ("3 MM", 3), (".5in", 12.7), ("72pt", 25.4), ("50% - 1cm", 40), ("50% – 8", 42)],
)
def test_lengths(typed, mm):
    assert parse_length(typed, 100) == pytest.approx(mm)


@pytest.mark.parametrize("typed", ["", "3px", "1,5mm", "3 4", "50%", "nan", "1e999", "6000", "+0" * 600])
def test_what_is_not_a_length(typed):
    with pytest.raises(Mistake) as caught:
        parse_length(typed)
    assert caught.value.code == "bad-length"


@pytest.mark.parametrize("typed", ["Poker", "2.5x3.5in", "63.5 × 88.9", "2.5in x 88.9mm"])
def test_sizes(typed):
    assert parse_size(typed, CARD_SIZES) == pytest.approx((63.5, 88.9))
