"""Counts, totals and references; mistakes in a check; and checks in the other commands."""

import pytest

import deckwright
from own_checks import checked
from support import CONTENT, PLAIN, commit_all, found, run, run_json

SUITS = """
- {name: Heart, suit: hearts, rank: 2, gold: 0.1, count: 12}
- {name: Spade, suit: spades, rank: 2, gold: 0.2, count: 10}
- {name: Ace, suit: Spades, rank: 1, gold: 3, count: 3, tags: [high, low]}
- {name: Joker, count: 2, gold: "-", tags: high}
- {name: Star, suit: stars, gold: lots, count: 0}
"""
DICE = [
    {"name": "red", "count": 2, "faces": ["skull", 1, 2, 3]},
    {"id": "b", "name": "blue", "faces": [0, 6]},
]


def one(tmp_path, check, **decks):
    """Check a game with one check, and return the result and that check's figures."""
    result = checked(tmp_path / "game", f"\n  - {{name: x, {check}}}", **decks or {"cards": SUITS})
    answer = result.analysis["checks"]["x"] if result.analysis else {}
    return result, {key: value for key, value in answer.items() if key != "counted"}


@pytest.mark.parametrize(
    ("check", "data"),
    [
        ("count: 27", {"count": 27}),
        ("where: {suit: spades}, count: {min: 13, max: 13}", {"count": 13}),
        ("where: {suit: {not: [spades, '']}}, count: 12", {"count": 12}),
        ("where: {rank: {min: 1, not: 2}, tags: {has: low}}, count: 3", {"count": 3}),
        ("where: {suit: swords}, count: 0", {"count": 0}),
        ("each: Suit, where: {suit: {not: ''}}, count: {max: 13}", {"count": {"hearts": 12, "spades": 13}}),
        ("each: tags, count: {min: 3}", {"count": {"high": 5, "low": 3}}),
        ("each: tags, where: {tags: high}, count: 5", {"count": {"high": 5}}),
        ("each: [suit, rank], where: {rank: 1}, count: 3", {"count": {"Spades / rank 1": 3}}),
        ("sum: gold, total: 12.2, count: 27", {"count": 27, "total": 12.2}),
        ("each: rank, sum: gold, total: {min: 3.2}", {"total": {"rank 2": 3.2, "rank 1": 9}}),
    ],
)
def test_counts_and_totals_that_hold(tmp_path, check, data):
    result, answer = one(tmp_path, check)
    assert (result.findings, answer) == ((), {"ok": True} | data)


@pytest.mark.parametrize(
    ("check", "message", "remedy"),
    [
        ("each: suit, where: {count: {min: 1}}, count: 13", "hearts has 12, not 13", "Add 1 copy to hearts."),
        ("each: suit, count: {min: 1}", "stars has 0, but at least 1 is wanted", "Add 1 copy to stars."),
        ("count: {max: 20}", "cards has 27, but at most 20 is wanted", "Take 7 copies from cards."),
        (
            "each: rank, count: {min: 4, max: 9}",
            "rank 2 has 22, not 4 to 9; rank 1 has 3, not 4 to 9",
            "Take 13",
        ),
        ("each: suit, where: {suit: [spades, stars]}, count: 13", "stars has 0, not 13", "Add 13 copies"),
        (
            "where: {rank: 2}, sum: gold, total: 4",
            "cards with rank 2 has a total gold of 3.2, not 4",
            "Add 0.8",
        ),
        (
            "each: suit, where: {name: Joker}, count: {min: 1}",
            "it finds no suit to group by, so it proves nothing",
            "Fill",
        ),
    ],
)
def test_a_failure_names_the_value_the_number_found_and_the_number_wanted(tmp_path, check, message, remedy):
    result, answer = one(tmp_path, check)
    assert (found(result), answer["ok"]) == ([("failed-check", "game.yaml", 6)], False)
    assert result.findings[0].message == f'"x" fails: {message}'
    assert result.findings[0].remedy.startswith(remedy)


def test_a_reference_is_to_what_is_typed_and_not_to_how_messages_name_an_entry(tmp_path):
    cards = "- {text: Sage}\n- {text: Sage}\n- {needs: [Sage, line 3]}\n"
    assert one(tmp_path, "refers: needs, to: cards", cards=cards)[1]["missing"] == ["line 3"]


def test_a_slip_can_t_switch_a_check_off(tmp_path):
    result, answer = one(tmp_path, "where: {suit: harts}, count: {max: 5}")
    assert not answer["ok"] and 'no entry has "harts"' in result.findings[0].message
    way_out = result.findings[0].remedy.split("`")[1]
    assert one(tmp_path / "2", f"where: {{suit: harts}}, count: {{max: 5}}, {way_out}")[0].findings == ()


@pytest.mark.parametrize(
    ("where", "count", "warned"),
    [
        ("rank: {min: 10}", 1, True),
        ("rank: {min: 0}", 2, False),
        ("rank: {min: 2}", 2, True),
        ("rank: {min: 10, not: K}", 1, False),
        ("traits: Avenger.", 1, True),
        ("traits: {has: avenger}", 2, False),
        ("traits: {not: Spy}", 2, False),
    ],
)
def test_no_entry_is_left_out_in_silence(tmp_path, where, count, warned):
    cards = "- {name: A, rank: 2, traits: Avenger.}\n- {name: B, rank: 10, traits: Avenger. Spy.}\n"
    cards += "- {name: C, rank: K}"
    result, answer = one(tmp_path, f"where: {{{where}}}, count: {{min: 1}}", cards=cards)
    assert (answer["count"], bool(result.findings)) == (count, warned)


def test_a_face_that_is_an_icon_is_no_blank(tmp_path):
    dice = [{"name": "d", "faces": [":sword:", ":dice-six:", "", 2]}]
    for n, want in enumerate(
        ("where: {value: ''}", "where: {value: ':sword:'}", "where: {icon: sword}", "sum: value")
    ):
        assert one(tmp_path / str(n), f"roll: all, want: [{{{want}}}]", dice=dice)[1]["odds"] == 1 / 4


def test_a_slip_on_one_card_is_not_met_with_more_cards(tmp_path):
    cards = "- {name: A, suit: hearts}\n- {name: B, suit: haerts}\n- {name: C, suit: hearts}\n"
    [finding] = one(tmp_path, "each: suit, count: 3", cards=cards)[0].findings
    assert finding.remedy == 'Only "B" (cards.yaml:2) has "haerts". Did you mean "hearts"?'


def test_references_may_be_lists_mappings_or_cells(tmp_path):
    herbs = "- {name: Sage}\n- {id: h2, name: 'Salt, Fine'}\n- {id: 3}\n- {name: Rue, count: 0}\n"
    potions = """\
        - {name: A, needs: [sage, h2, 3]}
        - {name: B, needs: {Sage: 2, A: 1}}
        - {name: C, needs: "Sage; h2"}
        - {name: D, needs: "Salt, Fine"}
        - {name: E}
        - {name: F, needs: nothing, count: 0}
        - {name: G, needs: [Saje, Rue]}
    """
    result, answer = one(
        tmp_path, "deck: potions, refers: needs, to: [herbs, potions]", herbs=herbs, potions=potions
    )
    [finding] = result.findings
    assert (answer, finding.line, finding.subject.line) == ({"ok": False, "missing": ["Saje", "Rue"]}, 6, 7)
    assert '"G" (potions.yaml:7) has "Saje" as its needs. Did you mean "Sage"?' in finding.remedy
    assert "That one has a count of 0." in finding.remedy


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        ("roll: all, want: [{sum: value, min: 12}]", 1 / 32),
        ("roll: {red: 1, blue: 0}, want: [{sum: text, max: 1}]", 1 / 2),
        (
            "roll: {RED: 2, b: 1}, want: [{where: {value: skull}}, {where: {id: b}, sum: value, total: 6}]",
            7 / 32,
        ),
    ],
)
def test_dice_go_by_name_or_id_and_a_sign_adds_nothing(tmp_path, check, chance):
    assert one(tmp_path, check, dice=DICE)[1]["odds"] == chance


@pytest.mark.parametrize(
    ("check", "code", "words"),
    [
        ("each: siut, count: 1", "unknown-key", 'Did you mean "suit"?'),
        ("where: {rnak: 1}, count: 1", "unknown-key", 'Did you mean "rank"?'),
        ("sum: glod, total: 1", "unknown-key", 'Did you mean "gold"?'),
        ("refers: tag, to: cards", "unknown-key", 'Did you mean "tags"?'),
        ("refers: tags, to: crads", "bad-value", 'Did you mean "cards"?'),
        ("draw: 2, want: [{sum: rnak}]", "unknown-key", 'Did you mean "rank"?'),
        ("cuont: 2", "unknown-key", 'Did you mean "count"?'),
        ("where: {suit: harts}, count: {max: 20}", "unused-setting", 'Did you mean "hearts"?'),
        ("where: {suit: harts}, count: 0", "unused-setting", 'Did you mean "hearts"?'),
        ("where: {suit: not hearts}, count: 1", "unused-setting", '{not: "hearts"}'),
        ("where: {rank: '>1'}, count: 1", "unused-setting", "{min: 1, max: 2}"),
        ("draw: 2, want: [{suit: hearts}]", "unknown-key", "`where: {suit: hearts}`"),
        ("min: 20", "unknown-key", "`count: {min: 20}`"),
        ("count: 20-24", "wrong-type", "{min: 20, max: 24}"),
        ("draw: 2, want: [{sum: rank}], chance: 1", "unknown-key", '"odds"'),
        ("each: suit", "missing-key", "Add count"),
        ("sum: gold", "missing-key", "total:"),
        ("total: 3", "missing-key", "sum:"),
        ("draw: 2", "missing-key", "want:"),
        ("count: 2, odds: 0.5", "unknown-key", "of its own"),
        ("draw: 2, count: 1, want: [{min: 1}]", "unknown-key", "Move it into want"),
        ("draw: 2, want: [{sum: rank, count: 1}]", "unknown-key", "Write total"),
        ("draw: 2, want: [{count: 1, max: 2}]", "duplicate-key", "Keep one"),
        ("draw: 28, want: [{min: 1}]", "out-of-range", "Draw fewer"),
        ('draw: 1, where: {suit: "a\\nb"}, want: [{sum: rank}]', "out-of-range", "Draw fewer"),
        ("draw: 0, want: [{min: 1}]", "out-of-range", "drawn"),
        ("count: {min: 3, max: 2}", "out-of-range", "Swap"),
        ("count: {min: }", "missing-key", "Give one"),
        ("draw: 1, want: [{min: 1}], odds: {min: 60}", "out-of-range", "Did you mean 60%?"),
        ("draw: 1, want: [{min: 1}], odds: likely", "bad-value", "0.6"),
        ("roll: all, want: [{min: 1}]", "bad-value", "write draw"),
    ],
)
def test_a_mistake_in_a_check_is_found_by_validate(tmp_path, check, code, words):
    result = deckwright.validate(one(tmp_path, check)[0].path)
    assert found(result) == [(code, "game.yaml", 6)]
    assert words in result.findings[0].remedy and "\n" not in result.findings[0].message


@pytest.mark.parametrize(
    ("check", "code", "words"),
    [
        ("roll: {rde: 1}, want: [{min: 1}]", "bad-value", 'Did you mean "red"?'),
        ("roll: [red, red], want: [{sum: value}]", "wrong-type", "{red: 2, blue: 1}"),
        ("roll: all, want: [{where: {shows: skull}}]", "unknown-key", "is its value"),
        ("roll: 3, want: [{min: 1}]", "bad-value", "{red: 3}"),
        ("roll: {red: 0}, want: [{min: 1}]", "out-of-range", "Roll 1 to"),
        ("roll: all, want: [{sum: name}]", "wrong-type", "in place of sum"),
        ("roll: all, where: {value: 1}, want: [{min: 1}]", "unknown-key", "Move it into want"),
    ],
)
def test_a_mistake_in_a_roll(tmp_path, check, code, words):
    result, _ = one(tmp_path, check, dice=DICE)
    assert (found(result), words in result.findings[0].remedy) == ([(code, "game.yaml", 6)], True)


def test_a_slip_in_a_value_gets_no_advice_on_counts(tmp_path):
    result, _ = one(tmp_path, "draw: 3, want: [{where: {suit: harts}}], odds: {min: 0.5}")
    assert [('Did you mean "hearts"?' in each.remedy, each.fixes) for each in result.findings] == [
        (True, ())
    ] * 2


def test_what_is_no_number_is_an_error_at_its_card_and_the_way_out_works(tmp_path):
    cards = "- {name: A, cost: 2}\n- {name: B, cost: X}\n"
    result, _ = one(tmp_path, "sum: cost, total: 2", cards=cards)
    assert found(result) == [("wrong-type", "cards.yaml", 2)]
    assert one(
        tmp_path / "2", f"sum: cost, total: 2, {result.findings[0].remedy.split('`')[1]}", cards=cards
    )[0].ok


def test_names_differ_and_a_game_of_several_decks_says_which(tmp_path):
    checks = "\n  - {name: x, deck: cards, count: 27}\n  - {name: x, count: 1}"
    result = checked(tmp_path / "game", checks, cards=SUITS, dice=DICE)
    assert found(result) == [("missing-key", "game.yaml", 7), ("duplicate-id", "game.yaml", 7)]


def test_a_spreadsheet_s_columns_are_checked_as_they_are_headed(game):
    settings = (
        "decks: {cards: {columns: {count: Qty}}}\nchecks: [{name: x, sum: mana cost, total: 8.5, count: 5}]"
    )
    files = {"+game.yaml": settings, "cards.csv": "Name;Mana Cost;Qty\nA;1,5;3\nB;2;2\n"}
    assert deckwright.check(game(None, files)).analysis == {
        "checks": {
            "x": {"ok": True, "count": 5, "total": 8.5, "counted": "5 of 5 cards add up to 8.5 mana cost"}
        }
    }


def test_a_word_game_takes_checks_beside_its_own_analysis(game):
    checks = """
        checks:
          - {name: kinds, deck: cards, where: {kind: crossword}, count: {min: 1}}
          - {name: an A, deck: dice, roll: {1: 1}, want: [{where: {letter: a}}]}
    """
    folder = game("small-dice-t", {"+game.yaml": checks, "dice.yaml": "- faces: AAEIOU\n- faces: BCDNST\n"})
    analysis = deckwright.check(folder).analysis
    assert analysis["checks"]["kinds"]["count"] == len(analysis["cards"])
    assert analysis["checks"]["an A"]["odds"] == 1 / 3


def test_a_failed_check_fails_ci_and_stops_the_pdf(tmp_path):
    folder = one(tmp_path, "each: suit, count: 13")[0].path
    assert "line=6" in run("check", folder, "--format", "github", status=1).stdout
    assert "hearts has 12, not 13" in run("pdf", folder, "--out", tmp_path / "out", status=1).stderr
    run("pdf", folder, "--out", tmp_path / "out", "--draft", "--only", "cards")


def test_tune_says_when_its_game_fails_a_check(game, tmp_path):
    folder = game("small-tidbit", {"+game.yaml": "checks: [{name: x, deck: tiles, count: 1}]"})
    notes = deckwright.tune(folder, tmp_path / "new", budget=0.1).notes
    assert any("fails `deckwright check` with failed-check" in note for note in notes)


def test_a_game_without_checks_has_no_such_key(game):
    assert deckwright.check(game(None, {"cards.yaml": SUITS, "+game.yaml": "checks:\n"})).analysis == {}


def test_the_plain_starter_has_checks_that_pass():
    [answer] = run_json("check", CONTENT / "plain", "--strict")["games"]
    assert answer["analysis"]["checks"]["an eye at first look"] == {
        "ok": True,
        "odds": 0.875,
        "sampled": False,
        "counted": "3 of 6 faces match icon eye",
    }


def test_the_starter_s_checks_for_cards_pass_and_yet_its_cards_can_be_replaced(game):
    settings = (CONTENT / "plain" / "game.yaml").read_text().replace("  # - {", "  - {")
    result = deckwright.check(game(CONTENT / "plain", {"game.yaml": settings}))
    assert (result.findings, len(result.analysis["checks"])) == ((), 6)
    assert deckwright.check(game(CONTENT / "plain", {"cards.yaml": "- name: Mine"}, "own")).ok


def test_diff_reports_odds_that_moved_however_little(game):
    checks = """\
        checks:
          - {name: gem, draw: 1, want: [{where: {name: gem}}], odds: {min: 0.5}}
          - {name: any, draw: 1, want: [{min: 1}]}
    """
    folder = game(
        None, {"+game.yaml": checks, "cards.yaml": "- {name: gem, count: 500}\n- {name: rock, count: 500}"}
    )
    commit_all(folder)
    (folder / "cards.yaml").write_text("- {name: gem, count: 500}\n- {name: rock, count: 501}")
    (folder / "game.yaml").write_text((folder / "game.yaml").read_text().replace("0.5", "0.6"))
    text = run("diff", "HEAD", folder).stdout
    assert "| `checks.gem.odds` | 50.00% | 49.95% |" in text and "| `checks.gem.ok` | yes | **no** |" in text
    assert "`odds.min` `0.5` → `0.6`" in text and "checks.any" not in text


def test_checks_look_at_only_so_many_values(game, monkeypatch):
    monkeypatch.setattr("deckwright.core.limits.CHECKED_VALUES", 12)
    checks = "checks:\n" + "".join(f"  - {{name: n{n}, count: 27}}\n" for n in range(5))
    result = deckwright.validate(game(None, {"game.yaml": PLAIN + checks, "cards.yaml": SUITS}))
    assert found(result) == [("limit", "game.yaml", 7)]


@pytest.mark.parametrize(
    ("cards", "check"),
    [
        (f"- {{name: a, x: {list(range(200))}}}", "where: {x: {has: 1}}, count: 1"),
        (f"- {{name: a, x: {'b' * 40_000}}}", "where: {x: {not: c}}, count: 1"),
        (f"- {{name: a, x: {list(range(200))}, count: 0}}\n- name: b", "where: {name: b}, each: x, count: 1"),
        (f"- {{name: a, x: {'b' * 40_000}}}", "refers: x, to: cards"),
        ("".join(f"- name: a{n}\n" for n in range(9)), "where: {name: [b, c, d, e]}, count: 0"),
    ],
    ids=["items", "text", "each", "refers", "mistyped"],
)
def test_lists_long_texts_and_searches_count_as_more(game, monkeypatch, cards, check):
    monkeypatch.setattr("deckwright.core.limits.CHECKED_VALUES", 100)
    folder = game(None, {"+game.yaml": f"checks:\n- {{name: n, {check}}}", "cards.yaml": cards})
    assert found(deckwright.validate(folder)) == [("limit", "game.yaml", 5)]


def test_a_slip_is_found_among_many_values_that_are_alike(game):
    cards = "".join(f"- name: card number {n}\n" for n in range(300))
    checks = "checks: [{name: n, where: {name: card numbr 271}, count: 1}]"
    (finding,) = deckwright.validate(game(None, {"+game.yaml": checks, "cards.yaml": cards})).findings
    assert finding.remedy.startswith('Did you mean "card number 271"?')
