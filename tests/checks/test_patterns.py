"""Sets, runs, kept dice and rerolls: against enumeration, published figures and Icepool."""

import random
from fractions import Fraction
from math import comb

import icepool
import pytest

import deckwright
from deckwright.core import limits
from own_checks import checked, draw_odds, random_patterns, random_ranked_thing, roll_odds
from support import found

PACK = [
    {"name": f"{rank} of {suit}", "suit": suit, "rank": [1, 14] if rank == 1 else rank}
    for suit in ("clubs", "diamonds", "hearts", "spades")
    for rank in range(1, 14)
]
FLUSH, STRAIGHT = {"same": "suit", "min": 5}, {"run": "rank", "min": 5}
NO_FLUSH, NO_STRAIGHT = {"same": "suit", "max": 4}, {"run": "rank", "max": 4}
POKER_HANDS = {  # of the 2,598,960 hands of five
    40: [FLUSH, STRAIGHT],
    624: [{"same": "rank", "count": 4}],
    3_744: [{"same": "rank", "count": 3}, {"different": "rank", "count": 2}],
    5_108: [FLUSH, NO_STRAIGHT],
    10_200: [STRAIGHT, NO_FLUSH],
    54_912: [{"same": "rank", "count": 3}, {"different": "rank", "count": 3}],
    123_552: [{"same": "rank", "count": 2}, {"different": "rank", "count": 3}],
    1_098_240: [{"different": "rank", "count": 4}],
    1_302_540: [{"same": "rank", "max": 1}, NO_FLUSH, NO_STRAIGHT],
}


def die(sides):
    return [{"name": "d", "faces": list(range(1, sides + 1))}]


def measure(folder, checks, **decks):
    """Return the odds of each check, which must be exact."""
    result = checked(folder, [{"name": f"n{n}"} | check for n, check in enumerate(checks)], **decks)
    answers = result.analysis["checks"].values()
    assert not any(each["sampled"] for each in answers)
    return [each["odds"] for each in answers]


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.trial) for n in range(6, 60))]
)
def test_draws_agree_with_enumeration(tmp_path, seed):
    chance = random.Random(seed)
    cards = [random_ranked_thing(chance) | {"name": f"c{n}", "count": chance.randint(1, 2)} for n in range(8)]
    checks = [
        {"draw": (size := chance.randint(1, 6)), "want": random_patterns(chance, size)} for _ in range(25)
    ]
    expected = [float(draw_odds(cards, each["draw"], each["want"])) for each in checks]
    assert measure(tmp_path / "game", checks, cards=cards) == expected
    assert len(set(expected)) > 5


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.trial) for n in range(6, 60))]
)
def test_rolls_and_rerolls_agree_with_enumeration(tmp_path, seed):
    chance = random.Random(seed)
    dice = [{"name": name, "faces": [random_ranked_thing(chance) for _ in range(4)]} for name in "xy"]
    checks = []
    for _ in range(20):
        roll = {"x": chance.randint(1, 2), "y": chance.randint(1, 2)}
        wants = random_patterns(chance, sum(roll.values()))
        checks.append({"roll": roll, "want": wants, "rerolls": chance.choice([0, 0, 1, 2])})
    expected = [float(roll_odds(dice, each["roll"], each["want"], each["rerolls"])) for each in checks]
    assert measure(tmp_path / "game", checks, dice=dice) == expected
    assert len(set(expected)) > 3


def test_poker_hands_have_their_published_odds(tmp_path):
    checks = [{"draw": 5, "want": wants} for wants in POKER_HANDS.values()]
    assert measure(tmp_path / "game", checks, cards=PACK) == [hands / comb(52, 5) for hands in POKER_HANDS]


def test_seven_card_hands_have_their_published_odds(tmp_path):
    wants = [[{"same": "rank", "min": 4}], [FLUSH], [STRAIGHT | {"where": {"suit": "hearts"}}]]
    straight_flushes = 4_324 + 37_260
    hands = [224_848, 4_047_644 + straight_flushes, straight_flushes // 4]
    odds = measure(tmp_path / "game", [{"draw": 7, "want": each} for each in wants], cards=PACK)
    assert odds == [each / comb(52, 7) for each in hands]


def test_five_alike_in_three_throws_has_its_published_odds(tmp_path):
    check = {"roll": {"d": 5}, "want": [{"same": "value", "min": 5}]}
    odds = measure(tmp_path / "game", [check, check | {"rerolls": 2}], dice=die(6))
    assert odds == [1 / 1296, 2_783_176 / 6**10]


@pytest.mark.parametrize(("dice", "sides"), [(4, 6), (12, 6), (8, 10), (5, 20)])
def test_larger_rolls_agree_with_icepool(tmp_path, dice, sides):
    pool = icepool.d(sides).pool(dice)
    scores = [
        ({"same": "value"}, pool.largest_count(), 3),
        ({"different": "value"}, pool.unique().size(), 4),
        ({"run": "value"}, pool.largest_straight(), 4),
        ({"sum": "value", "keep": 3}, pool.highest(3).sum(), 3 * sides - 3),
        ({"sum": "value", "keep": -2}, pool.lowest(2).sum(), 4),
    ]
    checks = [{"roll": {"d": dice}, "want": [want | {"min": least}]} for want, _, least in scores]
    expected = [float(score.probability(">=", least)) for _, score, least in scores]
    assert measure(tmp_path / "game", checks, dice=die(sides)) == expected


def test_a_large_uneven_deck_agrees_with_icepool(tmp_path):
    chance = random.Random(1)
    cards = [{"name": f"c{n}", "rank": chance.randint(1, 30)} for n in range(100)]
    hand = icepool.Deck([card["rank"] for card in cards]).deal(12)
    wants = [{"same": "rank", "min": 3}, {"run": "rank", "min": 4}, {"sum": "rank", "keep": 5, "min": 120}]
    scores = [hand.largest_count(), hand.largest_straight(), hand.highest(5).sum()]
    expected = [
        float(score.probability(">=", want["min"])) for score, want in zip(scores, wants, strict=True)
    ]
    assert (
        measure(tmp_path / "game", [{"draw": 12, "want": [want]} for want in wants], cards=cards) == expected
    )


def test_rerolls_beyond_64_bits_are_exact(tmp_path):
    check = {"roll": {"d": 30}, "rerolls": 3, "want": [{"where": {"value": 6}, "min": 30}]}
    assert measure(tmp_path / "game", [check], dice=die(6)) == [float((1 - Fraction(5, 6) ** 4) ** 30)]


@pytest.mark.parametrize("seed", range(3))
def test_past_the_limit_patterns_are_sampled(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    cards = [random_ranked_thing(chance) | {"name": f"c{n}", "count": 1} for n in range(10)]
    checks = [{"name": f"n{n}", "draw": 4, "want": random_patterns(chance, 4)} for n in range(5)]
    monkeypatch.setattr(limits, "EXACT_STEPS", 100)
    answers = checked(tmp_path / "game", checks, cards=cards).analysis["checks"]
    for check in checks:
        answer = answers[check["name"]]
        assert (
            answer["sampled"] and abs(answer["odds"] - draw_odds(cards, 4, check["want"])) < answer["margin"]
        )


@pytest.mark.trial
def test_past_the_limit_rerolls_give_only_a_floor(tmp_path, monkeypatch):
    check = {"roll": {"d": 5}, "rerolls": 2, "want": [{"same": "value", "min": 5}]}
    bounds = [{"min": 0.03}, {"max": 0.03}, {"min": 0.5}, {"max": 0.5}]
    monkeypatch.setattr(limits, "EXACT_STEPS", 100)
    checks = [check | {"name": f"n{n}", "odds": each} for n, each in enumerate(bounds)]
    result = checked(tmp_path / "game", checks, dice=die(6))
    assert [(code, line) for code, _, line in found(result)] == [
        ("failed-check", 7),
        ("undecided-check", 8),
        ("undecided-check", 9),
    ]
    answer = result.analysis["checks"]["n0"]
    assert 0.035 < answer["odds"] < 2_783_176 / 6**10 + answer["margin"]
    assert "1 of 4 checks passes, and 2 are undecided. The odds are at least about" in result.summary


@pytest.mark.parametrize("seed", range(10))
def test_the_fixes_for_patterns_give_the_odds_that_they_say(tmp_path, seed):
    chance, now = random.Random(seed), 0
    while not 0.05 < now < 0.8:
        cards = [random_ranked_thing(chance) | {"name": f"c{n}", "count": 1} for n in range(7)]
        now = draw_odds(cards, 3, wants := random_patterns(chance, 3))
    check = {
        "name": "x",
        "draw": 3,
        "want": wants,
        "odds": {"min": round(now + 0.05, 2)},
        "accept": ["unused-setting"],
    }
    [fix] = checked(tmp_path / "game", [check], cards=cards).findings[-1].fixes
    counts = {each["name"]: each["to"] for each in fix["counts"]}
    odds = draw_odds([card | {"count": counts.get(card["name"], 1)} for card in cards], 3, wants)
    assert fix["odds"] == float(odds) >= check["odds"]["min"]
    singles = ([c | {"count": 1 + step * (c is card)} for c in cards] for card in cards for step in (1, -1))
    one_will_do = any(float(draw_odds(deck, 3, wants)) >= check["odds"]["min"] for deck in singles)
    assert one_will_do == (sum(abs(count - 1) for count in counts.values()) == 1)


def test_a_roll_with_rerolls_is_mended_by_its_dice_or_their_faces(tmp_path):
    wants, faces = [{"same": "value", "min": 3}], [{"value": n} for n in (1, 2, 3, 4)]
    check = {"name": "x", "roll": {"d": 3}, "rerolls": 1, "want": wants, "odds": {"min": 0.35}}
    by_dice, by_faces = checked(tmp_path / "game", [check], dice=die(4)).findings[0].fixes
    assert by_dice["roll"] == {"d": 4} and by_dice["smallest"]
    assert by_dice["odds"] == float(roll_odds([{"name": "d", "faces": faces}], {"d": 4}, wants, 1))
    [swap] = by_faces["faces"]
    faces[swap["face"] - 1] = faces[swap["like"] - 1]
    assert by_faces["odds"] == float(roll_odds([{"name": "d", "faces": faces}], {"d": 3}, wants, 1))


def test_where_no_change_of_dice_can_help_it_says_so(tmp_path):
    check = {"name": "x", "roll": {"d": 3}, "want": [{"run": "value", "min": 5}], "odds": {"min": 0.5}}
    [finding] = checked(tmp_path / "game", [check | {"rerolls": 1}], dice=die(4)).findings
    assert finding.remedy.startswith("No change of dice or faces was found")


COURT = "- {name: Nine, rank: 9, wild: [1, 2]}\n- {name: Ten, rank: 10}\n- {name: Jack, rank: J}\n"


@pytest.mark.parametrize(
    ("check", "code", "file", "words"),
    [
        ("want: [{same: rank}]", "missing-key", "game.yaml", "{same: rank, min: 3}"),
        ("want: [{same: rnak, min: 2}]", "unknown-key", "game.yaml", 'Did you mean "rank"?'),
        ("want: [{same: rank, run: rank, min: 2}]", "unknown-key", "game.yaml", "a want of its own"),
        ("want: [{same: rank, total: 2}]", "unknown-key", "game.yaml", "Write count"),
        ("want: [{keep: 1, min: 2}]", "missing-key", "game.yaml", "{sum: value, keep: 3"),
        ("want: [{sum: rank, keep: 3}]", "out-of-range", "game.yaml", "Write 1 to 2"),
        ("want: [{sum: rank, keep: 0}]", "out-of-range", "game.yaml", "Write 1 to 2"),
        ("want: [{run: rank, min: 2}]", "wrong-type", "cards.yaml", "`1; 14`"),
        ("want: [{run: wild, min: 2}]", "bad-value", "game.yaml", "further apart"),
        ("rerolls: 1, want: [{same: rank, min: 2}]", "unknown-key", "game.yaml", "Only dice"),
        ("want: [{same: rank, min: 2, rerolls: 1}]", "unknown-key", "game.yaml", "beside roll"),
        ("same: rank, want: [{min: 2}]", "unknown-key", "game.yaml", "in a want"),
    ],
)
def test_a_mistake_in_a_pattern(tmp_path, check, code, file, words):
    folder = checked(tmp_path / "game", f"[{{name: x, draw: 2, {check}}}]", cards=COURT).path
    [finding] = deckwright.validate(folder).findings
    assert (finding.code, finding.file.rpartition("/")[2]) == (code, file)
    assert words in finding.remedy


def test_only_an_ace_s_two_numbers_are_one_value(tmp_path):
    check = {"draw": 5, "want": POKER_HANDS[3_744]}
    unused = {"name": "Star", "suit": "stars", "rank": 20, "count": 0}
    assert measure(tmp_path / "aces", [check], cards=[*PACK, unused]) == [3_744 / comb(52, 5)]
    cards = [{"name": "A", "pays": [2, 12]}, {"name": "B", "pays": [6, 8]}]
    assert measure(
        tmp_path / "rolls", [{"draw": 1, "want": [{"different": "pays", "min": 2}]}], cards=cards
    ) == [1]


@pytest.mark.parametrize(
    ("roll", "want", "odds"),
    [
        ({"d": 4}, {"sum": "value", "keep": 3, "min": 12}, {"max": 0.1}),
        ({"d": 1, "e": 0}, {"sum": "value", "max": 1}, {"min": 0.9}),
    ],
)
def test_no_fix_rolls_too_few_to_keep_or_a_die_that_wasn_t_read(tmp_path, roll, want, odds):
    dice = [*die(6), {"name": "e", "faces": [1, 2, 3, 4]}]
    [finding] = checked(
        tmp_path / "game", [{"name": "x", "roll": roll, "want": [want], "odds": odds}], dice=dice
    ).findings
    assert not any("roll" in fix for fix in finding.fixes)
