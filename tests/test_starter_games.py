"""What the shipped games and word lists promise."""

import codecs
import re
from collections import Counter
from itertools import pairwise

import pytest
import yaml

import deckwright
from deckwright.games.dice_t.designing.invention import suggests_offence
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.words.language import NO_LANGUAGE
from deckwright.words.lexicon import EASY, read_easy_words, read_offensive_words, read_tiers
from support import CONTENT, ROOT, run_json

OFFENSIVE = frozenset(map(str.upper, read_offensive_words(NO_LANGUAGE)))


def test_all_pass_a_strict_check():
    answer = run_json("check", CONTENT, "--strict")
    dice, plain, tidbit = answer["games"]
    assert answer["ok"]
    assert plain["findings"] == []
    assert dice["analysis"]["hands"]["possible"] >= 0.95
    assert min(theme["playable"] for theme in tidbit["analysis"]["themes"].values()) > 0.99


def test_tidbit():
    game = deckwright.load(CONTENT / "tidbit").model
    assert (len(game.deck), len(game.themes), len(game.tiebreakers)) == (54, 36, 18)
    assert "Geography" in game.themes_by_name
    assert min(len(theme.words) for theme in game.themes) >= 120
    assert len({each.measure for each in game.tiebreakers}) == 10


def test_dice_t():
    game = deckwright.load(CONTENT / "dice-t").model
    kinds = Counter(card.kind for card in game.cards for _ in range(card.count))
    assert kinds == {"crossword": 42, "bonus": 2, "lose": 2, "swap": 2, "reroll": 2}
    assert (len(game.dice), len(set("".join(game.dice)))) == (12, 26)
    patterns = [pattern for _, grid in game.crosswords for pattern in grid.words(grid.marks)]
    assert set(map(len, patterns)) == {2, 3, 4, 5}
    assert not any(suggests_offence(pattern, OFFENSIVE) for pattern in patterns)


def test_the_dice_have_letters_about_as_english_does():
    faces = Counter("".join(deckwright.load(CONTENT / "dice-t").model.dice))
    english = Counter("".join(word for word in read_easy_words() if not word.endswith("S")))
    assert all(abs(faces[letter] - 72 * count / english.total()) < 2.5 for letter, count in english.items())
    assert min(faces[letter] for letter in "LUCG") >= 2


@pytest.mark.trial
def test_no_crossword_hangs_on_a_letter_or_on_grown_up_words_and_points_follow_difficulty():
    game = deckwright.load(CONTENT / "dice-t")
    model, analysis = game.model, deckwright.check(game).analysis
    solver = get_solver(model)
    sample = RollSample(solver.dice, model.words, 0, 2048)
    for _, grid in model.crosswords:
        needs = solver.needs(grid)
        assert min(sample.odds(needs, without=letter) for letter in range(26)) > 0.4
        assert sample.odds(needs, EASY) > 0.5
    by_points = {points: [] for points in range(2, 6)}
    for card, grid in model.crosswords:
        by_points[card.points].append(analysis["cards"][card.id]["difficulty"])
        assert len(grid.slots) < 3 or card.points >= 4
    assert all(max(less) < min(more) + 0.2 for less, more in pairwise(by_points.values()))
    assert analysis["hands"]["odds"] == pytest.approx(0.65, abs=0.02)


@pytest.mark.trial
def test_the_bots_fill_every_crossword_often():
    cards = deckwright.simulate(CONTENT / "dice-t", 600)["cards"].values()
    assert min(card["filled"]["value"] for card in cards if "filled" in card) > 0.28


@pytest.mark.parametrize(
    ("theme", "words"),
    [
        ("Animals", "hippo rhino hen bee"),
        ("Jobs", "vet"),
        ("Build It, Fix It", "screw axe ax spanner wrench"),
        ("Head to Toe", "teeth feet tooth foot"),
        ("Toys and Games", "teddy"),
        ("Sweet Treats", "pie biscuit cookie"),
        ("Things to Wear", "sock jumper sweater pyjamas pajamas"),
        ("Colours and Shapes", "grey gray"),
    ],
)
def test_themes_have_a_childs_first_words_in_both_englishes(theme, words):
    themes = {
        each["name"]: each for each in yaml.safe_load((CONTENT / "tidbit" / "themes.yaml").read_text("utf-8"))
    }
    assert set(words.split()) <= set(themes[theme]["words"])
    printed = " ".join(f"{each['name']} {each['hint']}" for each in themes.values()).lower()
    assert not re.findall(r"color|theater|\bmath\b|candy|favorite|\bgray", printed)


def test_the_easy_words_are_familiar_ones():
    assert {"CAT", "RABBIT"} <= read_easy_words() <= read_tiers("family")[0]
    assert read_easy_words().isdisjoint({"BAWLS", "WOK"})


def test_no_offensive_word_is_shipped():
    text = " ".join(
        str(yaml.load(path.read_text("utf-8"), yaml.BaseLoader)) for path in CONTENT.rglob("*.yaml")
    )
    assert not OFFENSIVE & {*re.findall("[A-Z]+", text.upper()), *read_easy_words()}
    # A word such as SEX may count in a game, though it is never shown. The worst don't even count.
    worst = codecs.decode((ROOT / "tools/word_lists/offensive.rot13.txt").read_text(), "rot13").upper()
    assert set(worst.splitlines()).isdisjoint(frozenset().union(*read_tiers("full")))


@pytest.mark.parametrize(("tier", "least"), [("family", 40_000), ("everyday", 60_000), ("full", 100_000)])
def test_tiers_grow_and_hold_no_short_junk(tier, least):
    words = frozenset().union(*read_tiers(tier))
    assert len(words) > least
    assert {"PUPPY", "CAT", "OX"} <= read_tiers(tier)[0]
    assert not [
        junk for junk in ("CS", "HES", "MS", "MES", "KS", "KB", "III", "MPH", "LONDON") if junk in words
    ]
