"""A check never passes on a near miss, a skipped entry or an empty group, and says what it counted."""

import json
import re

import pytest

from own_checks import checked
from support import found, run

PACK = [
    {"name": f"{rank} of {suit}", "suit": suit, "rank": rank}
    for suit in ("hearts", "spades")
    for rank in ("A", 2, 3)
]
SWORDS = ["", "", ":sword:", ":sword:", ":sword::sword:", ":sword: :shield:"]


def judge(folder, check, **decks):
    """Check a game with one check, and return its JSON and its errors."""
    result = checked(folder / "game", f"\n  - {{name: x, {check}}}", **decks)
    errors = [each for each in result.findings if each.severity == "error"]
    assert [each.code for each in errors] in ([], ["failed-check"])
    return result.analysis["checks"]["x"], errors


def of_types(*types):
    return [{"name": f"c{number}", "type": each} for number, each in enumerate(types)]


def test_a_whole_pack_passes(tmp_path):
    answer, errors = judge(tmp_path, "each: [suit, rank], count: 1", cards=PACK)
    assert (errors, answer["counted"]) == ([], "6 of 6 cards are in 6 groups by suit and rank")


@pytest.mark.parametrize(
    ("cards", "named"),
    [
        ([card for card in PACK if card["name"] != "2 of spades"], "spades / rank 2 has 0, not 1"),
        (
            [card | {"count": int(card["suit"] == "hearts")} for card in PACK],
            "spades / A has 0, not 1; spades",
        ),
        ([card | {"count": int(card["rank"] != 3)} for card in PACK], "hearts / rank 3 has 0"),
        ([*PACK, {"name": "Stray", "rank": 2}], 'no suit: "Stray"'),
    ],
)
def test_a_pack_with_a_card_missing_or_astray_fails_and_names_it(tmp_path, cards, named):
    answer, [error] = judge(tmp_path, "each: [suit, rank], count: 1", cards=cards)
    assert not answer["ok"] and named in error.message


def test_jokers_are_left_out_on_request_or_by_a_dash(tmp_path):
    [error] = judge(tmp_path, "each: suit, count: 3", cards=[*PACK, {"name": "Joker"}])[1]
    way_out = error.remedy.split("`")[1]
    assert judge(tmp_path / "1", f"each: suit, count: 3, {way_out}", cards=[*PACK, {"name": "Joker"}])[0][
        "ok"
    ]
    answer, _ = judge(tmp_path / "2", "each: suit, count: 3", cards=[*PACK, {"name": "Joker", "suit": "-"}])
    assert (answer["ok"], answer["counted"]) == (True, "6 of 7 cards are in 2 groups by suit")


def test_very_many_missing_combinations_are_not_all_listed(tmp_path):
    cards = [{"name": f"c{n}", "a": n, "b": n, "c": n} for n in range(200)]
    answer, [error] = judge(tmp_path, "each: [a, b, c], count: 1", cards=cards)
    assert len(answer["count"]) == 1_200 and error.message.endswith("and many more")


@pytest.mark.parametrize(
    ("faces", "want", "rolls"),
    [
        (SWORDS, "where: {icon: sword}, min: 1", 32),
        (SWORDS, "where: {icon: sword}, min: 2", 20),
        (SWORDS, "where: {icon: ':sword:'}, min: 2", 20),
        (SWORDS, "where: {value: ':sword:'}, min: 2", 20),
        (SWORDS, "where: {value: sword}, min: 2", 20),
        (SWORDS, "where: {value: {has: ':sword:'}}, min: 2", 20),
        (SWORDS, "where: {icon: sword}, sum: value, min: 2", 20),
        (SWORDS, "where: {icon: [sword, shield]}, min: 4", 4),
        (SWORDS, "where: {icon: {not: sword}}, min: 2", 4),
        (SWORDS, "where: {value: ':sword::sword:'}, min: 2", 1),
        (SWORDS, "same: icon, min: 2", 16),
        ([*SWORDS[:4], "2 :sword:", {"icon": "sword"}], "where: {icon: sword}, min: 2", 20),
        ([*SWORDS[:4], "2× :sword:", {"text": ":sword: :eye:"}], "where: {icon: sword}, min: 2", 20),
        ([*SWORDS[:4], ":sword: x2", ":shield:3 :sword:1"], "where: {icon: sword}, min: 2", 20),
        ([*SWORDS[:4], "2 :sword: :shield: ×2", "1 :sword: for :eye: 5"], "where: {icon: sword}, min: 2", 20),
        (["0 :sword:", "", *SWORDS[2:]], "where: {icon: sword}, min: 1", 32),
        (["+1 :coin:", "-1 :coin:", "−2 :coin:", "+2 :coin:"], "where: {icon: coin}, sum: value, min: 2", 9),
        ([{"shows": ["a", "a"]}, {"shows": "a"}, {"shows": "b"}], "where: {shows: a}, min: 4", 4),
        (
            [{"icon": "sword", "text": 2}, {"icon": "eye", "text": 2}],
            "where: {icon: sword}, sum: value, min: 4",
            9,
        ),
        (["hit", "hit", "2 hits", "miss"], "where: {value: {has: hit}}, min: 3", 11.25),
        (["1RD", "2RD", "2MD"], "where: {value: {has: RD}}, min: 4", 4),
        (["", "miss", "hit", "hit", "hit hit", "hit + shield"], "where: {value: {has: hit}}, min: 2", 20),
    ],
)
def test_a_face_counts_as_often_as_it_shows_a_symbol(tmp_path, faces, want, rolls):
    answer, errors = judge(
        tmp_path, f"roll: {{d: 2}}, want: [{{{want}}}]", dice=[{"name": "d", "faces": faces}]
    )
    assert (errors, answer["odds"]) == ([], rolls / 36)


@pytest.mark.parametrize("other", ["hit hit", "2 hits", "Critical hit", "hit+shield"])
def test_a_face_that_nearly_matches_fails_the_check(tmp_path, other):
    dice = [{"name": "d", "faces": ["hit", "miss", other]}]
    [error] = judge(tmp_path, "roll: all, want: [{where: {value: hit}}]", dice=dice)[1]
    assert f'whether "{other}" counts as "hit"' in error.message


def test_cards_count_once_unless_their_icons_are_summed(tmp_path):
    cards = [{"name": "A", "gives": ":coin::coin:"}, {"name": "B", "gives": "3 :coin: :eye:"}, {"name": "C"}]
    where = "where: {gives: {has: ':coin:'}}"
    answer, _ = judge(tmp_path, f"draw: 1, want: [{{{where}, min: 2}}]", cards=cards)
    assert (answer["odds"], answer["counted"]) == (
        0,
        "2 of 3 cards match gives having :coin:, and each counts once",
    )
    assert judge(tmp_path / "2", f"{where}, sum: gives, total: 5", cards=cards)[0]["ok"]


@pytest.mark.parametrize(
    "faces", [["+", "+", "-", "-", "", ""], "+, −, 0", [":plus:", ":minus:", ""], ["Plus", "Minus", "blank"]]
)
def test_fate_dice_add_up(tmp_path, faces):
    dice = [{"name": "f", "faces": faces}]
    assert judge(tmp_path, "roll: {f: 4}, want: [{sum: value, min: 2}]", dice=dice)[0]["odds"] == 15 / 81


def test_a_dash_is_a_blank_on_a_die_without_a_plus_and_a_sign_can_still_be_named(tmp_path):
    dice = [{"name": "f", "faces": ["+", "-"]}, {"name": "d", "faces": ["-", 1]}]
    assert judge(tmp_path, "roll: all, want: [{sum: value, total: -1}]", dice=dice)[0]["odds"] == 1 / 4
    assert judge(tmp_path / "2", "roll: {f: 2}, want: [{where: {value: +}}]", dice=dice)[0]["odds"] == 3 / 4


HELD = ["Artifact Land", "Land — Forest", "Action, Land", "Creature/Land", "Land (basic)", "Hero. Land."]


@pytest.mark.parametrize("other", HELD)
def test_has_finds_a_word_among_others(tmp_path, other):
    cards = of_types("Land", other, "Island", "Landlord")
    assert judge(tmp_path, "where: {type: {has: land}}, count: 2", cards=cards)[1] == []
    assert judge(tmp_path / "2", "where: {type: {not: {has: land}}}, count: 2", cards=cards)[1] == []


@pytest.mark.parametrize("other", [*HELD, "Lands", "Lnad", "Länd", "Land.", "Non-Land", ":land:"])
@pytest.mark.parametrize(
    "check", ["where: {type: land}, count: {max: 9}", "draw: 1, want: [{where: {type: land}}]"]
)
def test_a_near_miss_fails_and_both_ways_out_work(tmp_path, check, other):
    cards = of_types("Land", other, "Beast")
    answer, [error] = judge(tmp_path, check, cards=cards)
    assert not answer["ok"] and f'"{other}" counts as "land"' in error.message and "c1" in error.remedy
    for number, condition in zip((2, 1), re.findall("`(type: .*?)`", error.remedy), strict=True):
        mended, errors = judge(tmp_path / str(number), check.replace("type: land", condition), cards=cards)
        assert errors == [] and mended["counted"].startswith(f"{number} of 3 cards match")


@pytest.mark.parametrize(
    ("where", "other"),
    [
        ("{has: land}", "Non-Land"),
        ("{has: land}", "not land"),
        ("{not: land}", "Artifact Land"),
        ("[land, beats]", "Beast"),
        ("3", "3+"),
        ("{max: 5}", "X"),
        ("{max: 5}", "$2"),
        ("{max: 5}", "7; 2 if discarded"),
    ],
)
def test_other_conditions_have_near_misses_too(tmp_path, where, other):
    check, cards = (
        f"where: {{type: {where}}}, count: {{max: 9}}",
        of_types("Land" if "land" in where else 3, other),
    )
    assert other in "".join(each.message + each.remedy for each in judge(tmp_path, check, cards=cards)[1])
    assert judge(tmp_path / "2", f"{check}, accept: [unused-setting]", cards=cards)[0]["ok"]


@pytest.mark.parametrize(
    ("field", "asked", "other"),
    [
        ("type", "Wood", "Wool"),
        ("type", "Common", "Uncommon"),
        ("type", "Age II", "Age III"),
        ("type", "Knight", "Night"),
        ("type", "N", "Ñ"),
        ("type", 1, 11),
        ("name", "Key", "Skeleton Key"),
        ("title", "Key", "Keys"),
    ],
)
def test_a_value_that_is_plainly_another_is_no_near_miss(tmp_path, field, asked, other):
    cards = [{"name": "a"} | {field: asked}, {"name": "b"} | {field: other}]
    assert judge(tmp_path, f"where: {{{field}: {asked}}}, count: 1", cards=cards)[1] == []


def test_a_near_miss_that_is_out_anyway_is_none(tmp_path):
    land, mill, old = of_types("Land", "Artifact Land", "Old Land")
    cards = [land | {"cost": 1}, mill | {"cost": 2}, old | {"cost": 1, "count": 0}]
    assert judge(tmp_path, "where: {type: land, cost: 1}, count: 1", cards=cards)[1] == []


@pytest.mark.parametrize(
    "other",
    ["Action, Attack", "Action; attack", "Action/Attack", "Action - Attack", "Action Attack", "Atack"],
)
def test_each_counts_a_card_of_two_types_or_says_why_it_can_t(tmp_path, other):
    [error] = judge(tmp_path, "each: type, count: {max: 2}", cards=of_types("Attack", "Attack", other))[1]
    assert "Attack has 3" in error.message or f'"{other}" counts as "Attack"' in error.message


@pytest.mark.parametrize("count", ["2", "{max: 4}", "{min: 2}"])
def test_groups_with_near_names_pass_where_that_changes_nothing(tmp_path, count):
    cards = of_types("Blue", "Blue", "Light Blue", "Light Blue")
    assert judge(tmp_path, f"each: type, count: {count}", cards=cards)[1] == []


def test_names_and_sentences_are_not_split_at_their_commas(tmp_path):
    cards = [{"name": f"Salt, {n}", "rule": f"Draw two more cards, then {n}"} for n in ("fine", "coarse")]
    for field in ("name", "rule"):
        assert len(judge(tmp_path / field, f"each: {field}, count: 1", cards=cards)[0]["count"]) == 2


def test_a_pair_isn_t_missed_for_a_slip(tmp_path):
    cards = of_types("hearts", "haerts", "spades")
    [error] = judge(tmp_path, "draw: 2, want: [{same: type, min: 2}], odds: 0", cards=cards)[1]
    assert "haerts" in error.message


@pytest.mark.parametrize(
    "check",
    [
        "where: {type: dragon}, count: {max: 5}",
        "where: {type: gone}, count: {max: 5}",
        "where: {type: land, name: c1}, count: {max: 5}",
        "where: {type: land}, sum: gold, total: {max: 5}",
        "where: {type: land}, refers: needs, to: cards",
        "draw: 1, want: [{where: {type: gone}}], odds: {max: 0.5}",
        "draw: 1, want: [{where: {type: dragon}, count: 0}], odds: 1",
        "draw: 1, want: [{where: {type: dragon}}]",
        "draw: 2, want: [{same: needs, max: 1}], odds: 1",
        "draw: 1, want: [{min: 1}], odds: 1",
    ],
)
def test_a_check_of_nothing_fails(tmp_path, check):
    cards = [*of_types("land", "beast"), {"name": "z", "type": "gone", "gold": 1, "needs": "c0", "count": 0}]
    [error] = judge(tmp_path, check, cards=cards)[1]
    assert re.search("proves nothing|always met or never", error.message)
    assert judge(tmp_path / "2", f"{check}, accept: [unused-setting]", cards=cards)[0]["ok"]


def test_none_may_be_what_is_wanted(tmp_path):
    assert judge(tmp_path, "where: {type: dragon}, count: 0", cards=of_types("land"))[1] == []


def test_each_check_says_what_it_counted(tmp_path):
    checks = """
      - {name: size, deck: cards, count: 6}
      - {name: gold, deck: cards, where: {rank: {min: 0}}, sum: rank, total: 9}
      - {name: pair, deck: cards, draw: 2, want: [{same: rank, min: 2}], odds: 1/5}
      - {name: hit, deck: dice, roll: all, want: [{where: {icon: sword}}]}
    """
    result = checked(tmp_path / "game", checks, cards=PACK, dice=[{"name": "d", "faces": SWORDS}])
    assert found(result) == [("failed-check", "game.yaml", 7)]
    assert run("check", result.path, status=1).stdout.splitlines()[-5:-1] == [
        '  passes: "size". 6 cards are counted.',
        '  fails: "gold". 4 of 6 cards match rank at least 0; 4 of 4 cards add up to 10 rank.',
        '  passes: "pair", 20.0%. 6 of 6 cards are compared by rank: A, 2 and 3.',
        '  measured: "hit", 66.7%. 4 of 6 faces match icon sword, and count as 5.',
    ]
    answer = json.loads(run("check", result.path, "--format", "json", status=1).stdout)
    assert answer["games"][0]["analysis"]["checks"]["size"]["counted"] == "6 cards are counted"


def test_a_deck_s_own_filter_keeps_what_has_and_not_name(game):
    cards = "name,type\nA,Land\nB,Artifact Land\nC,Beast\n"
    for number, (where, kept) in enumerate([("land", 1), ("{has: land}", 2), ("{not: {has: land}}", 1)]):
        settings = f"decks: {{cards: {{where: {{type: {where}}}}}}}\nchecks: [{{name: x, count: {kept}}}]"
        run("check", "--strict", game(None, {"cards.csv": cards, "+game.yaml": settings}, f"game{number}"))


def test_a_number_that_may_be_how_many_icons_a_face_has_fails_the_check(tmp_path):
    dice = [{"name": "d", "faces": [{"icon": "sword", "text": 1}, {"icon": "sword", "text": 2}]}]
    [error] = judge(tmp_path, "roll: all, want: [{where: {icon: sword}, min: 2}]", dice=dice)[1]
    assert "counts as its number" in error.message and "`sum: value`" in error.remedy


@pytest.mark.parametrize(
    ("common", "odd"),
    [("Green", "Grean"), ("Ally", "Allies"), ("Zombie", "Zombies"), ("Атака", "Атаки"), ("yes", "TRUE")],
)
def test_other_slips_are_near_misses(tmp_path, common, odd):
    cards = of_types(common, common, common, odd)
    for number, check in enumerate([f"where: {{type: '{common}'}}", "each: type"]):
        assert odd in judge(tmp_path / str(number), f"{check}, count: {{max: 3}}", cards=cards)[1][0].message


@pytest.mark.parametrize(
    "want",
    [
        "{where: {type: Rare}}, {where: {type: Super Rare}}",
        "{where: {type: [Rare, Super Rare]}, same: type, min: 2}",
    ],
)
def test_values_that_a_check_names_are_no_near_misses(tmp_path, want):
    assert judge(tmp_path, f"draw: 2, want: [{want}]", cards=of_types("Rare", "Super Rare"))[1] == []


@pytest.mark.parametrize(
    ("where", "types", "groups"),
    [
        ("{has: [Action, Victory]}", ["Action Attack", "Old Action", "Coin"], {"Action": 2, "Victory": 0}),
        ("{min: 1, max: 3}", [1, 2, 7], {"type 1": 1, "type 2": 1, "type 3": 0}),
        ("{not: x}", ["Mr. Green", "Mr. White"], {"Mr. Green": 1, "Mr. White": 1}),
        ("{not: x}", ["Attack.", "Attack. S.H.I.E.L.D.", "N/A"], {"Attack": 2, "S.H.I.E.L.D": 1, "N/A": 1}),
    ],
)
def test_each_groups_by_what_where_asks_for(tmp_path, where, types, groups):
    check = f"where: {{type: {where}}}, each: type, count: {{min: 1}}"
    assert judge(tmp_path, check, cards=of_types(*types))[0]["count"] == groups


def test_a_joker_makes_no_flush_and_two_sets_no_full_house(tmp_path):
    cards = [*PACK, {"name": "Joker"}]
    [error] = judge(tmp_path, "draw: 3, want: [{different: suit, count: 1}]", cards=cards)[1]
    assert "Joker" in error.message
    [error] = judge(
        tmp_path / "2", "draw: 5, want: [{same: suit, min: 3}, {same: suit, min: 2}]", cards=PACK
    )[1]
    assert "{different: suit, count: 2}" in error.remedy


def test_a_range_says_how_many_blanks_it_leaves_out_and_takes_an_ace(tmp_path):
    answer, _ = judge(tmp_path, "where: {type: {max: 1}}, count: 2", cards=of_types(1, "1; 14", 5, "", ""))
    assert (answer["ok"], answer["counted"]) == (
        True,
        "2 of 5 cards match type at most 1 (not the 2 with no type)",
    )


def test_no_fix_leaves_a_check_with_nothing_to_count(tmp_path):
    check = "draw: 1, want: [{where: {type: curse}}], odds: {max: 10%}"
    [fix] = judge(tmp_path, check, cards=of_types("curse", "coin", "coin"))[1][0].fixes
    assert sum(each["to"] - each["from"] for each in fix["counts"]) == 7


def test_what_can_never_happen_isn_t_proved_rare(tmp_path):
    dice, check = [{"name": "d", "faces": [1, 2]}], "roll: {d: 2}, want: [{same: value, min: 3}]"
    [error] = judge(tmp_path, f"{check}, odds: {{max: 5%}}", dice=dice)[1]
    assert "can never be met" in error.message
    assert judge(tmp_path / "2", f"{check}, odds: 0", dice=dice)[1] == []


def test_no_fix_makes_the_wants_impossible(tmp_path):
    check = "roll: {d: 2}, want: [{same: value, min: 2}], odds: {max: 10%}"
    [error] = judge(tmp_path, check, dice=[{"name": "d", "faces": [1, 2]}])[1]
    assert error.fixes == ()


def test_no_fix_brings_back_a_card_that_has_no_number(tmp_path):
    cards = [{"name": "A", "gold": 5}, {"name": "B", "gold": "X", "count": 0}]
    [error] = judge(tmp_path, "draw: 1, want: [{sum: gold, max: 0}], odds: {min: 0.5}", cards=cards)[1]
    assert error.fixes == ()


def test_a_tick_is_a_near_miss_for_true(tmp_path):
    [error] = judge(tmp_path, "where: {type: true}, count: 0", cards=of_types("X", ""))[1]
    assert 'whether "X" counts as' in error.message


def test_a_set_of_faces_says_that_a_double_icon_counts_once(tmp_path):
    answer, _ = judge(
        tmp_path, "roll: {d: 2}, want: [{same: icon, min: 2}]", dice=[{"name": "d", "faces": SWORDS}]
    )
    assert answer["counted"] == "4 of 6 faces are compared by icon, each once: sword and shield"
