"""What the shipped games and word lists promise."""

import re
from collections import Counter

import pytest
import yaml

import deckwright
from deckwright.games.dice_t.designing.invention import suggests_offence
from deckwright.words.folding import Folding
from deckwright.words.lexicon import build_lexicon, offensive_words
from support import CONTENT, run_json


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
    assert "Geography" in game.theme_named
    assert min(len(theme.words) for theme in game.themes) >= 120
    assert len({each.measure for each in game.tiebreakers}) == 10


def test_dice_t():
    game = deckwright.load(CONTENT / "dice-t").model
    kinds = Counter(card.kind for card in game.cards for _ in range(card.count))
    assert kinds == {"crossword": 42, "bonus": 2, "lose": 2, "swap": 2, "reroll": 2}
    assert (len(game.dice), len(set("".join(game.dice)))) == (12, 26)
    patterns = [pattern for _, grid in game.crosswords for pattern in grid.words(grid.marks)]
    assert set(map(len, patterns)) == {2, 3, 4, 5}
    assert not any(map(suggests_offence, patterns))


def test_no_offensive_word_is_shipped():
    text = " ".join(
        str(yaml.load(path.read_text("utf-8"), yaml.BaseLoader)) for path in CONTENT.rglob("*.yaml")
    )
    full = build_lexicon({"tier": "full"}, (), Folding())
    assert not offensive_words() & {*re.findall("[A-Z]+", text.upper()), *full.familiar, *full.obscure}


@pytest.mark.parametrize(("tier", "least"), [("family", 40_000), ("everyday", 60_000), ("full", 100_000)])
def test_tiers_grow_and_hold_no_short_junk(tier, least):
    words = build_lexicon({"tier": tier}, (), Folding())
    assert len(words.familiar | words.obscure) > least
    assert {"PUPPY", "CAT", "OX"} <= words.familiar
    assert not [
        junk for junk in ("CS", "HES", "MS", "MES", "KS", "KB", "III", "MPH", "LONDON") if junk in words
    ]
