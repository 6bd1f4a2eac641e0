"""A fix gives the odds that it says, and no smaller one would."""

import random
from itertools import product

import pytest

from own_checks import checked, draw_odds, random_thing, random_wants, roll_odds

DECK = """
- {name: Forest, type: land, count: 6}
- {name: Island, type: land, count: 6}
- {name: Bear, type: beast, count: 24}
- {name: Bolt, type: spell, count: 24}
"""
START = "\n  - {name: start, draw: 7, want: [{where: {type: land}, min: 2, max: 4}], odds: {min: 0.6}}"
ANY_WANT = {"accept": ["unused-setting"]}  # a random one may count everything, or nothing
RED = [{"name": "red", "faces": [{"damage": n} for n in (0, 0, 1, 1, 2, 3)]}]


def failing_bounds(chance, now):
    """Return random bounds that the odds `now` miss."""
    low, high = round(float(now) + 0.15, 2), round(float(now) - 0.15, 2)
    options = [{"min": low}, {"min": low, "max": min(1, low + 0.08)}] if low <= 1 else []
    if high >= 0:
        options.append({"max": high})
    return chance.choice(options)


def is_within(bounds, odds):
    """Say whether the odds are within the bounds, give or take rounding."""
    return odds is not None and bounds.get("min", 0) - 1e-12 <= odds <= bounds.get("max", 1) + 1e-12


def fixes_of(result):
    """Return the fixes of all the result's findings."""
    return [fix for finding in result.findings for fix in finding.fixes]


@pytest.mark.parametrize("seed", range(25))
def test_a_draw_s_fix_is_right_and_the_smallest(tmp_path, seed):
    chance, now = random.Random(seed), 0
    while not 0 < now < 1:
        cards = [random_thing(chance) | {"name": f"c{n}", "count": chance.randint(1, 2)} for n in range(4)]
        now = draw_odds(cards, 2, wants := random_wants(chance, 2, 2))
    bounds = failing_bounds(chance, now)
    result = checked(
        tmp_path / "game", [{"name": "x", "draw": 2, "want": wants, "odds": bounds} | ANY_WANT], cards=cards
    )

    def odds_with(steps):
        return draw_odds([c | {"count": c["count"] + n} for c, n in zip(cards, steps, strict=True)], 2, wants)

    near = (
        steps for steps in product(*(range(-card["count"], 4) for card in cards)) if sum(map(abs, steps)) <= 3
    )
    least = min((sum(map(abs, steps)) for steps in near if is_within(bounds, odds_with(steps))), default=None)
    assert not result.ok and (fixes_of(result) or least is None)
    for fix in fixes_of(result):
        moves = {each["name"]: each["to"] - each["from"] for each in fix["counts"]}
        odds, size = odds_with([moves.get(card["name"], 0) for card in cards]), sum(map(abs, moves.values()))
        assert fix["odds"] == float(odds) and is_within(bounds, odds)
        assert (size, fix["smallest"]) == (least, True) if least else size > 3


@pytest.mark.parametrize("seed", range(12))
def test_a_roll_s_fixes_are_right_and_the_smallest(tmp_path, seed):
    chance, now, roll = random.Random(seed), 0, {"x": 1, "y": 1}
    while not 0 < now < 1:
        dice = [{"name": name, "faces": [random_thing(chance) for _ in range(3)]} for name in roll]
        now = roll_odds(dice, roll, wants := random_wants(chance, 2, 2))
    bounds = failing_bounds(chance, now)
    result = checked(
        tmp_path / "game", [{"name": "x", "roll": roll, "want": wants, "odds": bounds} | ANY_WANT], dice=dice
    )
    rolls = ({"x": x, "y": y} for x in range(4) for y in range(4) if x + y and abs(x - 1) + abs(y - 1) <= 2)
    sizes = [
        sum(abs(n - 1) for n in each.values())
        for each in rolls
        if is_within(bounds, roll_odds(dice, each, wants))
    ]
    assert not sizes or sum(abs(n - 1) for n in fixes_of(result)[0]["roll"].values()) == min(sizes)
    for fix in fixes_of(result):
        faces = {die["name"]: list(die["faces"]) for die in dice}
        for each in fix.get("faces", ()):
            faces[each["die"]][each["face"] - 1] = faces[each["die"]][each["like"] - 1]
        if sum(fix.get("roll", roll).values()) < 8:
            odds = roll_odds(
                [{"name": name, "faces": faces[name]} for name in faces], fix.get("roll", roll), wants
            )
            assert fix["odds"] == float(odds) and is_within(bounds, odds)


def test_a_failure_gives_the_odds_and_the_change(tmp_path):
    [finding] = checked(tmp_path / "game", START, cards=DECK).findings
    assert finding.message == '"start" fails: its odds are 42.6%, but at least 60% is wanted'
    assert finding.remedy == (
        'Change the count of "Forest" from 6 to 12, for odds of 60.8%. It is the smallest change of counts.'
    )


def test_a_fix_keeps_to_the_other_checks_where_it_can(tmp_path):
    checks = START + "\n  - {name: sixty, count: 60}\n  - {name: most, each: name, count: {min: 2, max: 24}}"
    checks += "\n  - {name: few of a land, where: {type: land}, each: name, count: {max: 9}}"
    kept, smallest = fixes_of(checked(tmp_path / "game", checks, cards=DECK))
    assert (kept["breaks"], smallest["breaks"]) == ([], ["sixty"])
    assert [(each["name"], each["to"]) for each in kept["counts"]] == [
        ("Forest", 9),
        ("Island", 8),
        ("Bear", 19),
    ]


def test_a_fix_makes_no_failing_check_worse_unsaid(tmp_path):
    result = checked(tmp_path / "game", START + "\n  - {name: cap, each: name, count: {max: 8}}", cards=DECK)
    kept, *_ = fixes_of(result)
    assert kept["breaks"] == [] and all(each["to"] <= max(8, each["from"]) for each in kept["counts"])


def test_of_cards_that_are_alike_to_it_a_fix_spares_those_that_other_checks_need(tmp_path):
    checks = (
        START + "\n  - {name: sixty, count: 60}\n  - {name: bears, where: {type: beast}, count: {min: 24}}"
    )
    kept = fixes_of(checked(tmp_path / "game", checks, cards=DECK))[0]
    assert (kept["breaks"], [each["name"] for each in kept["counts"]]) == ([], ["Forest", "Bolt"])


def test_a_deck_that_can_never_meet_its_wants_gets_a_fix_too(tmp_path):
    cards = [{"name": name, "count": count} for name, count in (("key", 1), ("lock", 1), ("rock", 10))]
    wants = [{"where": {"name": name}, "min": 3} for name in ("key", "lock")]
    result = checked(
        tmp_path / "game", [{"name": "x", "draw": 7, "want": wants, "odds": {"min": 0.0008}}], cards=cards
    )
    assert result.analysis["checks"]["x"]["odds"] == 0
    assert [(each["name"], each["to"]) for each in fixes_of(result)[0]["counts"]][:2] == [
        ("key", 3),
        ("lock", 3),
    ]


@pytest.mark.trial
@pytest.mark.parametrize(("size", "more"), [(7, 0.15), (30, 0.05)])
def test_where_not_all_changes_can_be_tried_one_is_still_found_and_holds(tmp_path, size, more):
    chance = random.Random(1)
    cards = [{"name": f"c{n}"} | {tag: chance.choice("yn") for tag in "abcde"} for n in range(60)]
    wants = [{"where": {tag: "y"}, "min": size // 2 - 1, "max": size // 2 + 2} for tag in "abcde"]
    check = {"name": "x", "draw": size, "want": wants}
    now = checked(tmp_path / "now", [check], cards=cards).analysis["checks"]["x"]["odds"]
    check["odds"] = {"min": round(now + more, 2)}
    [fix] = fixes_of(checked(tmp_path / "failing", [check], cards=cards))
    counts = {each["name"]: each["to"] for each in fix["counts"]}
    mended = [card | {"count": counts.get(card["name"], 1)} for card in cards]
    answer = checked(tmp_path / "mended", [check], cards=mended).analysis["checks"]["x"]
    assert (answer["ok"], answer["odds"], fix["smallest"]) == (True, fix["odds"], False)


def test_a_roll_is_mended_by_its_dice_or_their_faces(tmp_path):
    checks = "[{name: hit, roll: {red: 2}, want: [{sum: damage, min: 4}], odds: {min: 0.3}}]"
    [finding] = checked(tmp_path / "game", checks, dice=RED).findings
    assert [line.partition(". ")[0] for line in finding.remedy.split("\n")] == [
        'Roll 3 of "red" instead of 2, for odds of 48.1%',
        'Or change 1 face of "red" from {damage: 0} to {damage: 3}, for odds of 47.2%',
    ]


def test_where_no_counts_can_help_it_says_so(tmp_path):
    checks = "[{name: x, draw: 2, want: [{where: {type: land}, min: 3}], odds: {min: 0.5}}]"
    [finding] = checked(tmp_path / "game", checks, cards=DECK).findings
    assert not finding.fixes and finding.remedy.startswith("No change of counts was found")


def test_a_card_with_no_copies_is_measured_by_its_own_values_when_a_fix_brings_it_back(tmp_path):
    cards = [{"name": "coin", "gold": 1, "count": 3}, {"name": "gem", "gold": 5, "count": 0}]
    for name, bounds, moves in (("rich", {"min": 5}, [("gem", 1)]), ("poor", {"max": 0}, None)):
        check = {"name": "x", "draw": 1, "want": [{"sum": "gold"} | bounds], "odds": {"min": 0.25}}
        fixes = fixes_of(checked(tmp_path / name, [check], cards=cards))
        assert [[(each["name"], each["to"]) for each in fix["counts"]] for fix in fixes] == (
            [moves] if moves else []
        )
