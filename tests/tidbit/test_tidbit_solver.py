import json
import random
import re
from itertools import combinations, pairwise, permutations, product
from statistics import fmean

import pytest
import yaml

import deckwright
from deckwright.core.located import Location, Map
from deckwright.games.tidbit import triples
from deckwright.games.tidbit.matching import count_usable_tiles
from deckwright.games.tidbit.tiebreakers import LetterRules, Tiebreaker
from deckwright.words.folding import Folding
from support import GAMES, found, run, run_json

SMALL = GAMES / "small-tidbit"
EXPECTED = json.loads((SMALL / "expected.json").read_text())
SETTINGS = "format: 1\nrules: tidbit\ntitle: T\nplayers: {max: 2}\nrounds: 1\n"
LETTERS = LetterRules("AEIOU", Folding(), {})


def lines_in(side):
    """Any three cells whose middle one is a step from each of the others, the same step."""
    steps = {
        cells: {(b // side - a // side, b % side - a % side) for a, b in pairwise(cells)}
        for cells in combinations(range(side**2), 3)
    }
    ways = [{(0, 1)}, {(1, 0)}, {(1, 1)}, {(1, -1)}]
    return [cells for way in ways for cells in steps if steps[cells] == way]


def builds(tiles, word, match):
    """By regular expression, sharing no code with the solver."""
    orders = [tiles, tiles[::-1]] if match == "in-order" else permutations(tiles)
    gap = "" if match == "exact" else ".*"
    patterns = (
        gap + gap.join(f"({tile.replace('/', '|').replace('?', '.')})" for tile in order) + gap
        for order in orders
    )
    return any(re.fullmatch(pattern, word) for pattern in patterns)


@pytest.mark.parametrize("match", EXPECTED)
def test_known_answers(game, match):
    folder, expected = (
        game("small-tidbit", {"game.yaml": f"{SETTINGS}match: {match}\naccept: [thin-theme]"}),
        EXPECTED[match],
    )
    result = deckwright.check(folder)
    for name, figures in expected["themes"].items():
        assert result.analysis["themes"][name]["playable"] == pytest.approx(figures["playable"], abs=0.005)
        assert result.analysis["themes"][name]["lines"] == pytest.approx(figures["lines"], abs=1e-5)
    codes = {line: code for code, file, line in found(result) if file == "themes.yaml"}
    for line, figures in zip((1, 3, 5), expected["themes"].values(), strict=True):
        assert codes.get(line) == (
            None
            if figures["playable"] >= 0.9
            else "weak-theme"
            if figures["playable"]
            else "unplayable-theme"
        )
    question = expected["solve"]
    answer = run_json("solve", folder, "--theme", question["theme"], "--tableau", question["tableau"])
    assert answer["lines"] == question["lines"]


@pytest.mark.parametrize(("match", "seed", "crowded"), list(product(EXPECTED, range(6), [60, 0])))
def test_agrees_with_brute_force(game, monkeypatch, match, seed, crowded):
    monkeypatch.setattr(triples, "_CROWDED", crowded)
    chance, side, wilds = random.Random(seed), (3, 3, 3, 3, 4, 5)[seed], (0, 0, 0, 2, 1, 3)[seed]
    kinds, every_line = ["A", "B", "C", "D", "AB", "BA", "AA", "A/C", "B/CD", "ABC/D"], lines_in(side)
    deck = chance.choices(kinds, k=side**2 + 2 - wilds) + ["?"] * wilds
    words = sorted(
        {"".join(chance.choices("ABCD", k=chance.randint(3, 6))) for _ in range(7 if side == 3 else 2)}
    )
    files = {
        "game.yaml": f"{SETTINGS}match: {match}\ntableau: {side}",
        "tiles.yaml": yaml.safe_dump([{"text": tile} for tile in deck]),
        "themes.yaml": yaml.safe_dump([{"name": "It", "words": words}]),
    }
    loaded = deckwright.load(game("small-tidbit", files))
    served = {
        line: [word for word in words if builds(line, word, match)] for line in set(permutations(deck, 3))
    }
    analysis = deckwright.check(loaded).analysis
    assert analysis["themes"]["It"]["lines"] == pytest.approx(
        len(every_line) * fmean(bool(served[line]) for line in permutations(deck, 3)), abs=1e-4
    )
    assert {tile for tile, own in analysis["tiles"].items() if own["use"]} == {
        tile for line in served if served[line] for tile in line
    }
    playable = 0
    for number in range(4000):
        tableau = chance.sample(deck, side**2)
        lines = [
            {"cells": list(cells), "words": own}
            for cells in every_line
            if (own := served[tuple(tableau[c] for c in cells)])
        ]
        playable += bool(lines)
        if number < 20:
            assert deckwright.solve(loaded, theme="it", tableau=tableau)["lines"] == lines
    assert analysis["themes"]["It"]["playable"] == pytest.approx(playable / 4000, abs=0.03)


@pytest.mark.parametrize("seed", range(20))
def test_the_final_round_counts_as_brute_force_does(seed):
    chance = random.Random(seed)
    tiles, word = (
        chance.choices(["A", "B", "AB", "BA", "A/C", "CC", "?"], k=5),
        "".join(chance.choices("ABC", k=6)),
    )
    most = max(
        size for size in range(6) for some in combinations(tiles, size) if builds(some, word, "anywhere")
    )
    assert count_usable_tiles([tuple(tile.split("/")) for tile in tiles], word) == most


@pytest.mark.parametrize(
    ("name", "word", "value"),
    [
        ("length", "BALLOON", 7),
        ("vowels", "BALLOON", 3),
        ("vowels", "CAFÉY", 2),
        ("consonants", "RHYTHM", 6),
        ("distinct-letters", "BANANA", 3),
        ("double-letters", "BALLOON", 2),
        ("double-letters", "BANANA", 0),
        ("consonant-run", "STRAW", 3),
        ("letters", "STARTS", 4),
    ],
)
def test_measures(name, word, value):
    assert make_tiebreaker(name).score(word) == value


def make_tiebreaker(measure):
    return Tiebreaker(measure, measure, True, LETTERS, {"S": 1, "T": 1}, 1, Map(Location("tiebreakers.yaml")))


def test_alphabetical_order_puts_a_letter_of_its_own_after_its_base():
    ordered = ["AN", "ANO", "ANZ", "AÑA", "AO"]
    assert sorted(ordered[2:] + ordered[:2], key=make_tiebreaker("alphabetical").score) == ordered


def test_the_best_words_under_a_tiebreaker():
    question = ["solve", SMALL, "--theme", "Animals", "--tableau", "b/g,a,t,no,r,a,e,o,ch", "--tiebreaker"]
    answer = run_json(*question, "Most vowels")
    assert (answer["best"], answer["lines"][0]["best"]) == (["CHEETAH"], ["GOAT"])
    assert "Shortest word: bat" in run(*question, "shortest word").stdout
    assert 'Did you mean "Most vowels"?' in run(*question, "Most vowls", status=2).stderr


def test_warnings_name_the_tile_the_tiebreaker_and_what_a_weak_theme_lacks(game):
    files = {
        "+tiles.yaml": "- {text: Q, count: 9}\n",
        "+tiebreakers.yaml": (
            "- {name: Most Zs, measure: letters, letters: Z, prefer: highest}\n- {name: Fun, measure: "
            "judged}\n"
        ),
    }
    result = deckwright.check(game("small-tidbit", files))
    assert [f for f in found(result) if f[1] != "themes.yaml"] == [
        ("tiebreaker-ties", "tiebreakers.yaml", 3),
        ("unusable-tile", "tiles.yaml", 10),
    ]
    assert "Add words that use Q or NO, which its words never use" in next(
        finding.remedy for finding in result.findings if finding.code == "thin-theme"
    )


def test_a_theme_that_wants_more_copies_than_there_are_is_unplayable(game):
    result = deckwright.check(
        game("small-tidbit", {"themes.yaml": "- {name: Three, words: [aaa]}\n- {name: Two, words: [aae]}"})
    )
    assert [f for f in found(result) if f[1] == "themes.yaml"] == [
        ("unplayable-theme", "themes.yaml", 1),
        ("thin-theme", "themes.yaml", 2),
    ]
