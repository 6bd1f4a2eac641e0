"""Dice-T's figures and best plays, against known answers and brute force."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations

import brute_force
import pytest

import deckwright
from deckwright.games.dice_t.solving import hands
from support import GAMES, run, run_json

SMALL = GAMES / "small-dice-t"
EXPECTED = json.loads((SMALL / "expected.json").read_text())


def test_known_answers():
    analysis = run_json("check", SMALL, status=1)["games"][0]["analysis"]
    assert {
        name: {key: card[key] for key in ("solvable", "odds")} for name, card in analysis["cards"].items()
    } == EXPECTED["cards"]
    assert analysis["hands"]["count"] == 364
    assert analysis["hands"]["possible"] == EXPECTED["hands"]["possible"]
    assert analysis["hands"]["odds"] == pytest.approx(EXPECTED["hands"]["odds"], abs=0.005)
    assert analysis["hands"]["empty"] == pytest.approx(4 / 364)


@pytest.mark.parametrize("case", EXPECTED["solve"])
def test_known_plays(case):
    answer = run_json("solve", SMALL, "--cards", ",".join(case["cards"]), "--roll", case["roll"])
    assert (answer["complete"], answer["points"]) == (case["complete"], case["points"])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.trial) for seed in range(1, 5))])
def test_analysis_agrees_with_brute_force(game, method, seed):
    files, words, dice, cards = brute_force.random_game(random.Random(seed))
    analysis = deckwright.check(game("small-dice-t", files)).analysis
    rolls, needs = (
        brute_force.rolls(dice),
        {card["id"]: brute_force.needs(card["grid"], words) for card in cards},
    )

    @cache
    def odds(*names):
        return (
            sum(
                n
                for roll, n in rolls.items()
                if brute_force.fits([needs[name] for name in names if name], roll)
            )
            / 6**5
        )

    deals = list(combinations([card["id"] for card in cards for _ in range(card["count"])] + [None] * 3, 3))
    for card in cards:
        name, got = card["id"], analysis["cards"][card["id"]]
        assert got["solvable"] == (odds(name) > 0)
        assert got["odds"] == pytest.approx(odds(name), abs=1e-6)
        held = [odds(*deal) for deal in deals for other in deal if other == name]
        assert got["hand_odds"] == pytest.approx(sum(held) / len(held), abs=0.025)
        if got["solvable"]:
            assert brute_force.is_fill(card["grid"], got["example"], words)
            assert any(
                brute_force.fits([[brute_force.dice_letters(card["grid"], got["example"])]], roll)
                for roll in rolls
            )
    assert analysis["hands"]["count"] == len(deals)
    assert analysis["hands"]["possible"] == pytest.approx(
        sum(odds(*deal) > 0 for deal in deals) / len(deals), abs=1e-6
    )
    assert analysis["hands"]["odds"] == pytest.approx(
        sum(odds(*deal) for deal in deals) / len(deals), abs=0.01
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.trial
def test_possible_is_exact_with_no_help_from_sampled_rolls(game, monkeypatch, seed):
    files, words, dice, cards = brute_force.random_game(random.Random(100 + seed), dice=6)
    folder = game("small-dice-t", files)
    with_rolls = deckwright.check(folder).analysis["hands"]["possible"]
    monkeypatch.setattr(hands.HandSolver, "find_finished", lambda self, some, rolls, budget: some[:, :1] * 0)
    rolls, needs = brute_force.rolls(dice), [brute_force.needs(card["grid"], words) for card in cards]
    deck = [own for own, card in zip(needs, cards, strict=True) for _ in range(card["count"])] + [[""]] * 3
    deals = [
        {"".join(sorted(a + b + c)) for a in one for b in two for c in three if len(a + b + c) <= 6}
        for one, two, three in combinations(deck, 3)
    ]
    shown = {"".join(part) for roll in rolls for size in range(7) for part in combinations(roll, size)}
    exact = sum(bool(deal & shown) for deal in deals) / len(deals)
    assert (
        deckwright.check(folder).analysis["hands"]["possible"] == with_rolls == pytest.approx(exact, abs=1e-6)
    )


@pytest.mark.parametrize("seed", range(6))
def test_best_play_agrees_with_brute_force(game, method, seed):
    chance = random.Random(seed)
    files, words, dice, cards = brute_force.random_game(chance, dice=8)
    loaded = deckwright.load(game("small-dice-t", files))
    needs = {card["id"]: brute_force.needs(card["grid"], words) for card in cards}
    for _ in range(25):
        hand, roll = chance.sample(cards, 3), "".join(map(chance.choice, dice))
        answer = deckwright.solve(loaded, cards=[card["id"] for card in hand], roll=roll)
        assert answer["points"] == brute_force.best_points(
            [(card["points"], needs[card["id"]]) for card in hand], roll
        )
        filled = [card for card in hand if card["id"] in answer["fills"]]
        assert answer["complete"] == (len(filled) == 3)
        assert answer["points"] == sum(card["points"] for card in filled)
        assert all(brute_force.is_fill(card["grid"], answer["fills"][card["id"]], words) for card in filled)
        assert not Counter(
            "".join(brute_force.dice_letters(c["grid"], answer["fills"][c["id"]]) for c in filled)
        ) - Counter(roll)


def test_a_large_deck_is_sampled_and_says_so(monkeypatch):
    exact = deckwright.check(SMALL).analysis
    monkeypatch.setattr(hands, "_EVERY_HAND_UP_TO", {3: 5})
    result = deckwright.check(SMALL)
    sampled = result.analysis
    assert (exact["hands"]["sampled"], sampled["hands"]["sampled"]) == (False, True)
    assert "(sampled)" in result.summary
    assert sampled["hands"]["odds"] == pytest.approx(exact["hands"]["odds"], abs=0.01)
    assert sampled["hands"]["possible"] == pytest.approx(exact["hands"]["possible"], abs=0.02)
    assert sampled["cards"]["two"]["hand_odds"] == pytest.approx(exact["cards"]["two"]["hand_odds"], abs=0.02)


def test_the_answer_is_drawn():
    assert "[A]" in run("solve", SMALL, "--cards", "two,swap", "--roll", "a,o,c,n,t,x").stdout


def test_specials_score_nothing_and_a_card_may_be_held_twice():
    answer = deckwright.solve(SMALL, cards="two,two,bonus", roll="AOCNTX")
    assert (answer["complete"], answer["points"], len(answer["fills"])) == (True, 2, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cards", "thre", "--roll", "AOCNTX"], 'Did you mean "three"?'),
        (["--cards", "two", "--roll", "AOC"], "has 3 letters, but a player has 6 dice"),
        (["--cards", "two", "--roll", "JXAAAA"], "can't show"),
        (["--theme", "Animals"], "give a hand and a roll"),
    ],
)
def test_a_wrong_question_is_wrong_usage(options, message):
    assert message in run("solve", SMALL, *options, status=2).stderr
