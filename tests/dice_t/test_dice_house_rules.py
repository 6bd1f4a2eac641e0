"""The size of a hand, dice of any size, groups, wild faces and custom cards: alone and together."""

import random
from functools import cache
from itertools import combinations
from statistics import fmean

import brute_house_rules as brute
import pytest
import yaml

import deckwright
from deckwright.core.budget import Budget
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.solving import hands, subsets
from deckwright.games.dice_t.solving.solver import RollSolver, _RollParts, _share_in_turn, get_solver
from support import CONTENT, found, page_texts, run, run_json

SETTINGS = "format: 1\nrules: dice-t\ntitle: T\nplayers: {max: 2}\nwords: {file: words.txt}\n"
QUIT = {
    "game.yaml": SETTINGS,
    "cards.yaml": "- {id: a, points: 2, grid: ___, count: 12}",
    "dice.yaml": "- faces: [Qu, A, B, C, D, E]\n- faces: IIIIII\n- faces: TZTZTZ",
    "words.txt": "quit\nquiz",
}
HOUSE = """
    - faces: [A, E, I, O]
    - faces: [A, E, O, U, E, I, A, ?]
    - {faces: AAEEIO, count: 2}
    - faces: [TH, S, T, R, N, L]
    - faces: [QU, B, C, D, F, G, H, J, K, L, M, N, P, R, S, T, V, W, X, Y]
    - {faces: DGMPST, count: 2}
    - {faces: LNRSTB, count: 2}
"""
SEEDS = [*range(5), *(pytest.param(seed, marks=pytest.mark.trial) for seed in range(5, 25))]


def make_game(game, seed, dice=5):
    """Return a random game, loaded, with its size of hand, words, dice, cards and true needs."""
    hand = 1 + seed % 5
    files, words, faces, cards = brute.random_game(random.Random(seed), hand, dice)
    needs = {card["id"]: brute.needs(card["grid"], words, faces) for card in cards}
    return deckwright.load(game(files=files)), hand, words, faces, cards, needs


def agree_on_figures(game, seed):
    """Assert that the analysis of a random game agrees with brute force."""
    loaded, hand, words, dice, cards, needs = make_game(game, seed)
    analysis, rolls = deckwright.check(loaded).analysis, brute.rolls(dice)

    @cache
    def odds(*names):
        ways = brute.together([needs[name] for name in names if name], len(dice))
        return sum(chance for roll, chance in rolls.items() if any(brute.shows(roll, way) for way in ways))

    deals = list(
        combinations([card["id"] for card in cards for _ in range(card["count"])] + [None] * 2, hand)
    )
    for card in cards:
        name, got = card["id"], analysis["cards"][card["id"]]
        assert got["solvable"] == (odds(name) > 0)
        assert got["odds"] == pytest.approx(odds(name), abs=got["odds_margin"] * 1.5 + 1e-6)
        held = [odds(*deal) for deal in deals for other in deal if other == name]
        assert got["hand_odds"] == pytest.approx(fmean(held), abs=0.03)
        if got["solvable"]:
            fill = [list(row) for row in got.get("spaces", got["example"])]
            assert fill in brute.fills(card["grid"], words, dice)
            assert any(brute.shows(roll, brute.from_dice(card["grid"], fill)) for roll in rolls)
    assert analysis["hands"]["count"] == len(deals)
    assert analysis["hands"]["empty"] == pytest.approx(fmean(not any(deal) for deal in deals))
    assert analysis["hands"]["possible"] == pytest.approx(fmean(odds(*deal) > 0 for deal in deals), abs=1e-6)
    assert analysis["hands"]["odds"] == pytest.approx(fmean(odds(*deal) for deal in deals), abs=0.012)


@pytest.mark.parametrize("seed", SEEDS)
def test_figures_agree_with_brute_force(game, seed):
    agree_on_figures(game, seed)


@pytest.mark.trial
@pytest.mark.parametrize("seed", range(30, 35))
def test_they_do_by_every_method(game, method, seed):
    agree_on_figures(game, seed)


def test_wild_faces_that_would_flood_the_tables_are_solved_roll_by_roll(game, monkeypatch):
    monkeypatch.setattr(subsets, "_MOST_WITH_WILDS", 0)
    monkeypatch.setattr(hands, "_SEARCHES", 20_000)
    agree_on_figures(game, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_possible_is_exact_with_no_help_from_rolls(game, monkeypatch, seed):
    loaded, hand, _, dice, cards, needs = make_game(game, 100 + seed, dice=7)
    monkeypatch.setattr(hands.HandSolver, "find_finished", lambda self, some, rolls, budget: some[:, :1] * 0)
    rolls = brute.rolls(dice)
    shown = cache(lambda way: any(brute.shows(roll, way) for roll in rolls))
    deals = combinations(
        [needs[card["id"]] for card in cards for _ in range(card["count"])] + [{()}] * 2, hand
    )
    exact = fmean(any(map(shown, brute.together(deal, 7))) for deal in deals)
    assert deckwright.check(loaded).analysis["hands"]["possible"] == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_best_play_agrees_with_brute_force(game, method, seed):
    loaded, size, words, dice, cards, needs = make_game(game, 200 + seed, dice=8)
    chance = random.Random(seed)
    for _ in range(15):
        hand, roll = chance.sample(cards, size), list(map(chance.choice, dice))
        answer = deckwright.solve(loaded, cards=[card["id"] for card in hand], roll=",".join(roll))
        assert answer["points"] == max(
            sum(card["points"] for card in some)
            for count in range(size + 1)
            for some in combinations(hand, count)
            if any(brute.shows(roll, way) for way in brute.together([needs[c["id"]] for c in some], 8))
        )
        fills = {name: list(map(list, rows)) for name, rows in answer.get("spaces", answer["fills"]).items()}
        filled = [(card["grid"], fills[card["id"]]) for card in hand if card["id"] in fills]
        assert all(fill in brute.fills(grid, words, dice) for grid, fill in filled)
        assert brute.shows(roll, [face for grid, fill in filled for face in brute.from_dice(grid, fill)])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_engine_takes_just_the_fills_that_the_roll_allows(game, seed):
    loaded, size, words, dice, cards, _ = make_game(game, 300 + seed, dice=6)
    grids, players = {card["id"]: card["grid"] for card in cards}, 2 if size < 5 else 1
    for deal in range(6):
        state = deckwright.start(loaded, players, seed=deal).roll()
        seat = state.seats[0]
        assert len(seat.hand) == size
        assert all(face in die for face, die in zip(seat.roll, dice, strict=True))
        for place, name in enumerate(seat.hand):
            for fill in (
                brute.fills(grids[name], words, dice)[:20] if name in grids and not state.callers else ()
            ):
                if brute.shows(seat.roll, need := brute.from_dice(grids[name], fill)):
                    used = state.fill(0, place, fill, 1).seats[0].used[place]
                    assert len(used) == len(need) and brute.shows([seat.roll[die] for die in used], need)
                    assert state.fill(0, place, ["".join(row) for row in fill], 1).seats[0].used[place]
                else:
                    with pytest.raises(deckwright.IllegalMove, match="No free die"):
                        state.fill(0, place, fill, 1)
    assert deckwright.simulate(loaded, 5, players, bots=["expert"])["games"] == 5


@pytest.mark.parametrize("seed", range(3))
def test_working_through_the_parts_of_a_roll_gives_what_trying_in_turn_does(house, seed):
    model, chance, outcomes = deckwright.load(house(4)).model, random.Random(seed), set()
    solver = get_solver(model)
    small = [grid for _, grid in model.crosswords if grid.dice <= 3]
    for _ in range(40):
        roll = RollSolver(solver, "".join(chance.choices("AEIOUTSNRKQ?", k=chance.randint(8, 11))))
        cards = [(needs, roll.find_options(needs)) for needs in map(solver.needs, chance.sample(small, 3))]
        found = _RollParts(roll.counts, roll.wilds, Budget(10**8)).share(cards)
        assert found == _share_in_turn(roll.counts, roll.wilds, cards, Budget(10**8))
        outcomes.add((bool(found), bool(roll.wilds)))
    assert len(outcomes) == 4


def test_large_hands_are_sampled_as_truly(game, monkeypatch):
    loaded = make_game(game, 3, dice=8)[0]
    exact = deckwright.check(loaded).analysis["hands"]
    monkeypatch.setattr(hands, "_EVERY_HAND_UP_TO", {4: 1})
    sampled = deckwright.check(loaded).analysis["hands"]
    assert (exact["sampled"], sampled["sampled"]) == (False, True)
    assert sampled["odds"] == pytest.approx(exact["odds"], abs=0.015) != 0


@pytest.mark.trial
@pytest.mark.parametrize(("hand", "dice"), [(4, 16), (3, 24)])
def test_many_dice_are_decided(game, hand, dice):
    more = yaml.safe_dump([{"faces": faces, "count": (dice - 12) // 2} for faces in ("AEIOUE", "LNRSTD")])
    analysis = deckwright.check(
        game(CONTENT / "dice-t", {"+dice.yaml": more, "+game.yaml": f"hand: {hand}"})
    ).analysis
    assert analysis["hands"]["undecided"] < 0.001 and analysis["hands"]["odds"] > 0.6


def test_a_group_fills_one_space(game):
    folder = game(files=QUIT)
    answer = run_json("solve", folder, "--cards", "a", "--roll", "QU,I,T")
    assert (answer["fills"], answer["spaces"]) == ({"a": ["QUIT"]}, {"a": [["QU", "I", "T"]]})
    assert run_json("solve", folder, "--cards", "a", "--roll", "quiz")["words"] == {"a": ["quiz"]}
    assert "[QU][I ][T ]" in run("solve", folder, "--cards", "a", "--roll", "QU I T").stdout
    assert "can't show" in run("solve", folder, "--cards", "a", "--roll", "?,I,T", status=2).stderr
    assert "has 4 faces" in run("solve", folder, "--cards", "a", "--roll", "Q,U,I,T", status=2).stderr
    assert deckwright.check(folder).analysis["cards"]["a"]["key_letters"] == ["I", "QU"]


@pytest.mark.parametrize(
    ("language", "face", "fills", "fails"),
    [
        ("ca", "L·L", "al·la", "alla"),
        ("ca", "NY", "anya", "ana"),
        ("nl", "Ĳ", "aija", "aia"),
        ("nl", "ij", "aĳa", "aja"),
    ],
)
def test_the_groups_of_other_languages(game, language, face, fills, fails):
    files = QUIT | {"dice.yaml": f"- faces: [{face}, {face}, {face}, {face}]\n- {{faces: AAAA, count: 2}}"}
    files["game.yaml"] += f"language: {language}"
    odds = [
        deckwright.check(game(files=files | {"words.txt": word}, name=name)).analysis["cards"]["a"]["odds"]
        for name, word in (("one", fills), ("other", fails))
    ]
    assert odds == [1, 0]


@pytest.mark.parametrize(
    ("typed", "faces", "code"),
    [
        ("A E I O QU", "", "split-faces"),
        ("AAE EIO", "A A E E I O", None),
        ("A, E, I, O, U, QU", "A E I O U QU", None),
        ('"[A, E, I, O, QU]"', "A E I O QU", None),
        ("AEIOU?", "A E I O U ?", None),
        ("[?, a, b, ? ]", "? A B ?", None),
        ("\n  - ?\n  - A\n  - B\n  - C", "? A B C", None),
        ("ABCDEFGH", "A B C D E F G H", None),
        *(
            (typed, "", "bad-die")
            for typed in ("ABCDE", "[A, B, C]", "A" * 21, "[A, B, C, 7]", "[A, B, C, SCHWA]")
        ),
        ("[A, B, C, Q?]", "", "bad-die"),
        ("[A, B, C, wild]", "", "bad-die"),
    ],
)
def test_faces_as_they_are_typed(game, typed, faces, code):
    folder = game(files=QUIT | {"dice.yaml": f"- faces: IIIIII\n- faces: {typed}"})
    reading = [each for each in found(deckwright.check(folder)) if each[1] == "dice.yaml"]
    assert reading == ([(code, "dice.yaml", 2)] if code else [])
    if faces:
        model = deckwright.load(folder).model
        assert model.groups.spell(model.dice[1]) == faces.split()


def test_six_letters_in_five_faces_survive_a_spreadsheet(game):
    folder = game(files=QUIT | {"dice.yaml": "- faces: [A, E, I, O, QU]\n- faces: IIIIII\n- faces: TZTZTZ"})
    run("convert", folder / "dice.yaml", "--to", "csv")
    assert deckwright.check(folder).analysis["cards"]["a"]["odds"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("card", "code"),
    [
        ("{id: b, points: 1, grid: (TH)__}", "bad-grid"),
        ("{kind: custom, text: Hush.}", "missing-key"),
        ("{kind: custom, name: Hush, points: 2}", "unknown-key"),
        ("{kind: swap, text: Hush.}", "unknown-key"),
    ],
)
def test_a_wrong_card(game, card, code):
    assert found(deckwright.check(game(files=QUIT | {"+cards.yaml": f"\n- {card}"}))) == [
        (code, "cards.yaml", 2)
    ]


@pytest.mark.parametrize(("limit", "most"), [("GROUPS", 0), ("SPELLINGS", 1)])
def test_groups_have_limits(game, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert found(deckwright.check(game(files=QUIT))) == [("limit", "dice.yaml", 1)]


def test_a_custom_card_prints_its_text_and_is_said_to_have_no_effect(game, tmp_path):
    folder = game(
        files=QUIT | {"+cards.yaml": "\n- {kind: custom, id: hush, name: Hush, text: No *talking*.}"}
    )
    result = deckwright.check(folder)
    assert result.analysis["no_effect"] == ["hush"]
    for said in (result.summary, run("simulate", folder, "--games", 2, "--jobs", 1).stdout):
        assert "having no effect" in " ".join(said.split())
    assert "no effect" in run("solve", folder, "--cards", "a,hush", "--roll", "QU,I,T").stdout
    pages = {
        file.stem: " ".join(page_texts(file)) for file in deckwright.render(folder, tmp_path / "out").files
    }
    assert "Hush No *talking*." in " ".join(pages["cards"].split())
    assert "Do what the card says" in " ".join(pages["rules"].split())


@pytest.fixture
def house(game):
    """Give a function that makes the starter game with odd dice, for a size of hand."""
    return lambda hand: game(CONTENT / "dice-t", {"dice.yaml": HOUSE, "+game.yaml": f"hand: {hand}"})


def test_every_part_prints_the_house_rules(house, tmp_path):
    output = deckwright.render(house(2), tmp_path / "out", paper_dice=True, answers=True, worksheets=1)
    assert [each for each in found(output) if each[1] != "cards.yaml"] == [
        ("left-out-piece", "dice.yaml", line) for line in (2, 3, 6)
    ]
    text = {file.stem: " ".join(" ".join(page_texts(file)).split()) for file in output.files}
    for sentence in ("Deal 2 cards", "share a face (QU, TH)", "shows a star", "fill the whole hand"):
        assert sentence in text["rules"]
    assert "three" not in text["rules"]
    assert (text["stickers"].count("QU"), text["stickers"].count("★"), text["stickers"].count("Y")) == (
        4,
        4,
        4,
    )
    assert "4 with 4 faces, 28 with 6 faces, 4 with 8 faces, 4 with 20 faces" in text["print-and-play"]
    assert "TH" in text["paper-dice"] and "QU" not in text["paper-dice"]
    assert "TH" in text["rolls"] and "share a face" in text["worksheets"]


def test_an_export_names_the_dice_that_it_leaves_out(game, tmp_path):
    folder = game(files=QUIT | {"+dice.yaml": "\n- faces: ABCD", "+game.yaml": "hand: 1"})
    output = deckwright.export(folder, "tts", tmp_path / "out")
    assert found(output) == [("left-out-piece", "dice.yaml", 4)]
    assert sum("die" in file.name for file in output.files) == 2 * 3
    roller = deckwright.export(folder, "roller", tmp_path / "out")
    assert roller.findings == () and '"QU"' in roller.files[0].read_text()


@pytest.mark.trial
@pytest.mark.parametrize("hand", [1, 2, 4])
def test_generate_and_tune_keep_to_the_house_rules(house, tmp_path, hand):
    new = deckwright.generate(house(hand), tmp_path / "new", count=20, target=0.6)
    assert new.after["unsolvable"] == 0 and new.after["hands.possible"] >= 0.95
    tuned = deckwright.tune(new.path, tmp_path / "tuned", budget=8)
    assert tuned.after["hands.odds"] > tuned.before["hands.odds"]
    assert deckwright.check(tuned.path).analysis["hands"]["odds"] == pytest.approx(
        tuned.after["hands.odds"], abs=0.02
    )
    dice = [
        die["faces"]
        for die in yaml.safe_load((tuned.path / "dice.yaml").read_text())
        for _ in range(die.get("count", 1))
    ]
    assert list(map(len, dice)) == [4, 8, 6, 6, 6, 20, 6, 6, 6, 6]
    assert sorted(face for die in dice for face in die if len(face) > 1 or face == "?") == ["?", "QU", "TH"]


@pytest.mark.parametrize("hand", [1, 2])
def test_a_swap_card_needs_another_in_its_hand(game, hand):
    folder = game("small-dice-t", {"+game.yaml": f"\nhand: {hand}"})
    said = [each.message for each in deckwright.check(folder).findings if each.code == "unused-setting"]
    assert ["Swap" in message for message in said] == ([True] if hand == 1 else [])
