"""Exact odds against enumeration and known figures, and sampled odds against exact ones."""

import random
from fractions import Fraction
from math import comb

import pytest

from deckwright.core import limits
from own_checks import checked, draw_odds, random_thing, random_wants, roll_odds
from support import found

LANDS = [{"name": "Forest", "type": "land", "count": 24}, {"name": "Bear", "type": "beast", "count": 36}]
D6 = [{"name": "d6", "faces": [1, 2, 3, 4, 5, 6]}]


def odds(result):
    """Return each check's odds, in order."""
    return [each["odds"] for each in result.analysis["checks"].values()]


@pytest.mark.parametrize("seed", range(8))
def test_draws_agree_with_enumeration(tmp_path, seed):
    chance = random.Random(seed)
    fewest = enumerate([1, 1, 1, 1, 1, 0, 0])
    cards = [random_thing(chance) | {"name": f"c{n}", "count": chance.randint(low, 2)} for n, low in fewest]
    sizes = [chance.randint(1, 5) for _ in range(14)] + [sum(card["count"] for card in cards)]
    checks = [
        {"name": f"n{n}", "draw": size, "want": random_wants(chance, size)} for n, size in enumerate(sizes)
    ]
    expected = [float(draw_odds(cards, each["draw"], each["want"])) for each in checks]
    assert odds(checked(tmp_path / "game", checks, cards=cards)) == expected
    assert len(set(expected)) > 3


@pytest.mark.parametrize("seed", range(6))
def test_rolls_agree_with_enumeration(tmp_path, seed):
    chance = random.Random(seed)
    dice = [
        {"name": name, "faces": [random_thing(chance) for _ in range(n)]} for name, n in (("x", 6), ("y", 4))
    ]
    rolls = [{"x": chance.randint(1, 2), "y": chance.randint(0, 2)} for _ in range(12)]
    checks = [
        {"name": f"n{n}", "roll": roll, "want": random_wants(chance, 3)} for n, roll in enumerate(rolls)
    ]
    expected = [float(roll_odds(dice, each["roll"], each["want"])) for each in checks]
    assert odds(checked(tmp_path / "game", checks, dice=dice)) == expected
    assert len(set(expected)) > 3


def test_large_decks_and_rolls_are_exact(tmp_path):
    checks = """
      - {name: a, deck: cards, draw: 7, want: [{where: {type: land}, min: 2, max: 4}]}
      - {name: b, deck: bag, draw: 200, want: [{where: {name: gem}, count: 20}]}
      - {name: c, deck: dice, roll: {d6: 20}, want: [{sum: value, total: 70}]}
      - {name: d, deck: dice, roll: {D6: 40}, want: [{where: {text: 6}}, {where: {value: 1}, max: 0}]}
    """
    bag = [{"name": "gem", "count": 500}, {"name": "rock", "count": 4500}]
    result = checked(tmp_path / "game", checks, cards=LANDS, bag=bag, dice=D6)
    seventy = sum((-1) ** k * comb(20, k) * comb(69 - 6 * k, 19) for k in range(9))
    assert odds(result) == [
        sum(comb(24, n) * comb(36, 7 - n) for n in (2, 3, 4)) / comb(60, 7),
        comb(500, 20) * comb(4500, 180) / comb(5000, 200),
        seventy / 6**20,
        (5**40 - 4**40) / 6**40,
    ]
    assert not any(each["sampled"] for each in result.analysis["checks"].values())


@pytest.mark.parametrize("size", [7, 15, 30])
def test_sixty_cards_with_five_overlapping_wants_are_exact(tmp_path, size):
    chance = random.Random(size)
    cards = [{"name": f"c{n}"} | {tag: chance.choice("yn") for tag in "abcde"} for n in range(60)]
    wants = [{"where": {tag: "y"}, "min": size // 2 - 1, "max": size // 2 + 2} for tag in "abcde"]
    result = checked(tmp_path / "game", [{"name": "x", "draw": size, "want": wants}], cards=cards)
    hands = (chance.sample(cards, size) for _ in range(3000))
    hits = sum(
        all(
            w["min"] <= sum(c[t] == "y" for c in hand) <= w["max"]
            for w, t in zip(wants, "abcde", strict=True)
        )
        for hand in hands
    )
    answer = result.analysis["checks"]["x"]
    assert (answer["ok"], answer["sampled"]) == (True, False)
    assert answer["odds"] == pytest.approx(hits / 3000, abs=0.03)


@pytest.mark.parametrize(
    ("wanted", "ok"),
    [
        *(
            (each, True)
            for each in ("{min: 0.1}", "{max: 0.1}", "{min: 10%}", "{max: 1/10}", "0.1", "1 in 10")
        ),
        *((each, False) for each in ("{min: 0.100001}", "{max: 9.9%}", "0.11", "0", "1", "1/9")),
    ],
)
def test_bounds_are_met_exactly(tmp_path, wanted, ok):
    cards = [{"name": "gem"}, {"name": "rock", "count": 9}]
    checks = f"[{{name: x, draw: 1, want: [{{where: {{name: gem}}}}], odds: {wanted}}}]"
    assert checked(tmp_path / "game", checks, cards=cards).analysis["checks"]["x"]["ok"] is ok


def test_nearly_certain_is_not_certain(tmp_path):
    checks = "[{name: x, roll: {d6: 30}, want: [{sum: value, min: 31}], odds: 1}]"
    [finding] = checked(tmp_path / "game", checks, dice=D6).findings
    assert finding.message == '"x" fails: its odds are just under 100%, not 100%'


def test_past_the_size_for_exact_odds_they_are_sampled_and_say_so(tmp_path, monkeypatch):
    draw = {"deck": "cards", "draw": 7, "want": [{"where": {"type": "land"}, "min": 2, "max": 4}]}
    roll = {"deck": "dice", "roll": {"d6": 3}, "want": [{"sum": "value", "min": 11}]}
    checks = [
        draw | {"name": "clear", "odds": {"min": 0.7}},
        draw | {"name": "short", "odds": {"min": 0.8}},
        roll | {"name": "close", "odds": {"min": 0.5}},
        roll | {"name": "accepted", "odds": {"min": 0.5}, "accept": ["undecided-check"]},
    ]
    exact = odds(checked(tmp_path / "exact", checks, cards=LANDS, dice=D6))
    monkeypatch.setattr(limits, "EXACT_STEPS", 100)
    result = checked(tmp_path / "sampled", checks, cards=LANDS, dice=D6)
    for each, truth in zip(result.analysis["checks"].values(), exact, strict=True):
        assert each["sampled"] and abs(each["odds"] - truth) < each["margin"] < Fraction(1, 250)
    assert found(result) == [("failed-check", "game.yaml", 7), ("undecided-check", "game.yaml", 8)]
    assert "sampled" in result.findings[0].message and "sampled" in result.summary
    assert checked(tmp_path / "again", checks, cards=LANDS, dice=D6).analysis == result.analysis


def test_a_game_s_checks_end_at_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GAME_CHECK_STEPS", 30_000)
    checks = [{"name": f"n{n}", "roll": {"d6": 20}, "want": [{"sum": "value", "min": 70}]} for n in range(2)]
    result = checked(tmp_path / "game", checks, dice=D6)
    assert found(result) == [("limit", "game.yaml", 7)]
    assert [each["ok"] for each in result.analysis["checks"].values()] == [True, False]
