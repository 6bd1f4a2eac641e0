"""`generate` and `tune` for Dice-T."""

import codecs
import random
from collections import Counter

import pytest
import yaml

import deckwright
from deckwright.games.dice_t.designing.invention import suggests_offence
from deckwright.games.dice_t.grid import read_grid
from deckwright.words.language import NO_LANGUAGE
from deckwright.words.lexicon import read_offensive_words
from support import CONTENT, GAMES, run, run_json

STARTER = CONTENT / "dice-t"


def read(folder, deck):
    """Return the entries of a deck's file."""
    return yaml.safe_load((folder / f"{deck}.yaml").read_text())


def contents(folder):
    """Return the bytes of every file in a folder."""
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def few_cards(game):
    """Give the starter game with a third of its crosswords, and dice whose letters are jumbled."""
    letters = random.Random(1).sample(
        "AAAAAABBCCDDDEEEEEEEEFFGGHHIIIIJKLLLMMNNNNOOOOOPPQRRRRSSSSTTTTUUUVWWXYYZ", 72
    )
    dice = [{"faces": "".join(letters[n : n + 6])} for n in range(0, 72, 6)]
    cards = [*read(STARTER, "cards")[:42:3], {"kind": "swap"}]
    return game(STARTER, {"dice.yaml": yaml.safe_dump(dice), "cards.yaml": yaml.safe_dump(cards)})


@pytest.mark.trial
def test_a_generated_deck_is_sound_varied_and_on_target(tmp_path):
    before = contents(STARTER)
    result = deckwright.generate(STARTER, tmp_path / "new", target=0.5, max_grid=(4, 3), max_word=4, seed=3)
    check = deckwright.check(result.path, seed=99)
    assert check.findings == ()
    assert check.analysis["hands"]["odds"] == pytest.approx(0.5, abs=0.03)
    assert check.analysis["hands"]["possible"] >= 0.95
    assert result.met
    difficulty = sorted(card["hand_odds"] for card in check.analysis["cards"].values())
    assert difficulty[-7] - difficulty[6] > 0.15
    cards = read(result.path, "cards")
    assert cards[42:] == read(STARTER, "cards")[42:]
    grids = [read_grid(card["grid"]) for card in cards[:42]]
    assert len({grid.identity for grid in grids}) == 42
    assert all(len(grid.rows) <= 3 and len(grid.rows[0]) <= 4 for grid in grids)
    assert len({tuple(grid.draw("#" * 20)) for grid in grids}) >= 20
    assert len({mark for grid in grids for mark in grid.marks}) >= 14
    assert contents(STARTER) == before


@pytest.mark.trial
def test_a_lopsided_mix_is_met_and_one_that_fights_the_target_is_reported(few_cards, tmp_path):
    result = deckwright.generate(few_cards, tmp_path / "hard", count=20, mix=(0, 20, 80))
    assert result.met
    assert result.after["hard"] == pytest.approx(16, abs=2)
    torn = deckwright.generate(GAMES / "small-dice-t", tmp_path / "torn", count=6, mix=(1, 0, 0), target=0.2)
    assert not torn.met
    assert any("The mix can't be met" in note for note in torn.notes)


def test_letters_that_end_up_on_no_die_are_named(game, tmp_path):
    result = deckwright.tune(game("small-dice-t"), tmp_path / "new", pins=list("123456"), budget=1)
    assert any("No die has Q or U" in note for note in result.notes)


@pytest.mark.trial
def test_an_expansion_keeps_the_cards_and_repeats_for_a_seed(few_cards, tmp_path):
    run("generate", few_cards, "--out", tmp_path / "a", "--add", "5", "--seed", "1")
    run("generate", few_cards, "--out", tmp_path / "b", "--add", "--count", "5", "--seed", "1")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    old, new = read(few_cards, "cards"), read(tmp_path / "a", "cards")
    assert len(new) == len(old) + 5
    assert all(card in new for card in old)
    assert deckwright.validate(tmp_path / "a").ok


@pytest.mark.trial
def test_an_unreachable_target_is_reported_and_files_are_carried_along(game, tmp_path):
    source = game("small-dice-t", {"layouts/card-back.yaml": "shapes: []\n", "notes.txt": "mine"})
    answer = run_json(
        "generate", source, "--out", tmp_path / "new", "--count", "6", "--target", "1", "--pin", "long"
    )
    assert not answer["met"]
    assert "can't be met" in answer["notes"][0]
    assert next(card for card in read(source, "cards") if card.get("id") == "long") in read(
        tmp_path / "new", "cards"
    )
    for name in ("words.txt", "game.yaml", "layouts/card-back.yaml", "notes.txt"):
        assert (tmp_path / "new" / name).read_bytes() == (source / name).read_bytes()


def test_a_word_file_from_an_allowed_folder_is_brought_in(game, tmp_path):
    source = game(
        "small-dice-t", {"game.yaml": "format: 1\nrules: dice-t\ntitle: T\nwords: {file: ../lists/w.txt}\n"}
    )
    (tmp_path / "lists").mkdir()
    (source / "words.txt").rename(tmp_path / "lists" / "w.txt")
    run("tune", source, "--points", "--out", tmp_path / "new", "--allow", tmp_path / "lists")
    assert deckwright.validate(tmp_path / "new").ok


@pytest.mark.parametrize(
    ("pattern", "offends"), [("S_PX", True), ("FU_G", True), ("_NFF_", True), ("P_G", False), ("Q___", False)]
)
def test_printed_letters_that_suggest_an_offensive_word(pattern, offends):
    assert (
        suggests_offence(
            codecs.decode(pattern, "rot13"), frozenset(map(str.upper, read_offensive_words(NO_LANGUAGE)))
        )
        == offends
    )


@pytest.mark.trial
def test_tuning_lifts_the_odds_within_its_promises(few_cards, tmp_path):
    with (few_cards / "dice.yaml").open("a") as file:
        file.write("- {faces: ZZZZZZ, count: 0}\n")
    result = deckwright.tune(few_cards, tmp_path / "new", budget=7, pins=["2"])
    old, new = (deckwright.check(folder, seed=5).analysis for folder in (few_cards, result.path))
    assert new["hands"]["odds"] > old["hands"]["odds"] + 0.08
    assert result.after["hands.odds"] == pytest.approx(new["hands"]["odds"], abs=0.015)
    assert all(card["solvable"] for card in new["cards"].values())
    *dice, set_aside = (die["faces"] for die in read(result.path, "dice"))
    assert set_aside == "ZZZZZZ"
    assert dice[1] == read(few_cards, "dice")[1]["faces"]
    assert len(set("".join(dice))) == 26
    assert max(max(Counter(die).values()) for die in dice) <= 3


@pytest.mark.parametrize("shift", [-0.06, 0.05])
@pytest.mark.trial
def test_tuning_reaches_a_target_on_either_side(few_cards, tmp_path, shift):
    target = deckwright.check(few_cards).analysis["hands"]["odds"] + shift
    result = deckwright.tune(few_cards, tmp_path / "new", target=target, budget=10)
    assert result.met
    assert deckwright.check(result.path, seed=5).analysis["hands"]["odds"] == pytest.approx(target, abs=0.025)


def test_with_every_die_pinned_nothing_changes_and_it_says_so(tmp_path):
    source = GAMES / "small-dice-t"
    output = run(
        "tune", source, "--out", tmp_path / "new", "--pin", "1,2,3,4,5,6", "--target", "0.9", "--budget", "1"
    ).stdout
    assert "unchanged" in output
    assert "can't be met" in output
    assert (tmp_path / "new" / "dice.yaml").read_bytes() == (source / "dice.yaml").read_bytes()


@pytest.mark.trial
def test_repricing_puts_points_in_order(game, tmp_path):
    cards = read(STARTER, "cards")
    for card in cards[:42]:
        card["points"] = 7 - card["points"]
    result = deckwright.tune(
        game(STARTER, {"cards.yaml": yaml.safe_dump(cards)}), tmp_path / "new", points=True
    )
    assert result.before["priced out of order"] > 10
    assert deckwright.check(result.path).findings == ()


def test_the_new_folder_is_never_one_that_holds_something(game, tmp_path):
    source = game("small-dice-t")
    assert "outside" in run("tune", source, "--out", source / "inner", status=2).stderr
    assert "isn't empty" in run("generate", GAMES / "small-dice-t", "--out", source, status=1).stderr


def test_a_set_that_the_new_game_could_not_name_is_refused(tmp_path):
    with pytest.raises(deckwright.UsageError, match="up to 60 characters"):
        deckwright.generate(GAMES / "small-dice-t", tmp_path / "new", set="a" * 61)
