"""Rulings follow the leaflet, where any dictionary word counts; the tier is only for the figures."""

import random

import pytest

import deckwright
from deckwright.core.budget import OutOfBudget
from deckwright.core.errors import IllegalMove
from deckwright.games.dice_t.solving.solver import GridSolver
from support import CONTENT, found, page_texts, run

SETTINGS = "format: 1\nrules: dice-t\ntitle: T\nhand: 1\nplayers: {max: 2}\n"
STARTER = CONTENT / "dice-t"


@pytest.fixture
def spelling(game):
    """Make a game of one card, whose dice each show one letter."""

    def make(grid, letters, words="tier: family"):
        files = {
            "game.yaml": f"{SETTINGS}words: {{{words}}}",
            "cards.yaml": f"- {{id: a, points: 2, count: 2, grid: {grid}}}",
            "dice.yaml": "".join(f"- faces: {letter * 6}\n" for letter in letters),
            "own.txt": "cat" if "own.txt" in words else b"",
        }
        return deckwright.load(game(None, {name: text for name, text in files.items() if text}))

    return make


def judge(game, word):
    return game.plugin.solver.judge(game.model, {"cards": "a", "roll": word}, [word])


@pytest.mark.parametrize("tier", ["easy", "family", "everyday", "full"])
@pytest.mark.parametrize("word", ["APT", "RUM", "WRY", "VEX", "AXE", "GREY"])
def test_a_dictionary_word_stands_under_any_tier(spelling, word, tier):
    game = spelling("_" * len(word), word, f"tier: {tier}")
    assert judge(game, word).stands
    assert deckwright.solve(game, cards="a", roll=word)["complete"]
    assert game.plugin.engine.start(game.model, 2, 0, 1).roll().fill(0, 0, [word], 5).callers == (0,)


@pytest.mark.parametrize(
    ("word", "words", "said"),
    [
        ("ZQT", "tier: family", "the table's dictionary decides"),
        ("APT", "tier: family, ban: [apt]", "banned"),
        ("APT", "file: own.txt", "not on this game's word list"),
    ],
)
def test_a_refusal_says_who_decides(spelling, word, words, said):
    game = spelling("___", word, words)
    ruling = judge(game, word)
    assert not ruling.stands and said in ruling.reasons[0]
    with pytest.raises(IllegalMove, match=said):
        game.plugin.engine.start(game.model, 2, 0, 1).roll().fill(0, 0, [word], 5)


def test_a_card_that_needs_a_word_beyond_the_tier_can_be_filled_but_has_no_odds(spelling, tmp_path):
    game = spelling("A_T", "P")
    result = deckwright.check(game)
    assert result.ok and ("obscure-words", "cards.yaml", 1) in found(result)
    card = result.analysis["cards"]["a"]
    assert (card["solvable"], card["odds"], card["example"]) == (True, 0, ["APT"])
    assert "APT" in page_texts(deckwright.render(game, tmp_path, only="answers").files[0])[0]
    run("report", game.path, "--out", tmp_path, "--games", 2)


def test_a_search_that_ends_before_an_example_calls_no_card_offensive(spelling, monkeypatch):
    find_fill = GridSolver.find_fill

    def find_only_the_first(solver, grid, budget, *rarity):
        if rarity:
            raise OutOfBudget
        return find_fill(solver, grid, budget)

    monkeypatch.setattr(GridSolver, "find_fill", find_only_the_first)
    codes = {finding.code for finding in deckwright.check(spelling("A_T", "P")).findings}
    assert "undecided" in codes and "offensive-words" not in codes


def test_a_card_that_no_list_fills_is_left_to_the_tables_dictionary(spelling):
    [error] = [each for each in deckwright.check(spelling("Q_Q", "A")).findings if each.severity == "error"]
    assert error.code == "unsolvable-card" and "the table's dictionary decides" in error.remedy


def test_solve_counts_a_rude_word_but_does_not_draw_it(spelling):
    game = spelling("HER_IN", "O")
    said = run("solve", game.path, "--cards", "a", "--roll", "O").stdout
    assert "Dice-T!" in said and "fit to show" in said and "heroin" not in said.lower() and "[O]" not in said


@pytest.mark.trial
def test_solve_scores_as_it_would_with_the_fullest_tier(game):
    family = deckwright.load(STARTER)
    full = deckwright.load(
        game(STARTER, {"game.yaml": "format: 1\nrules: dice-t\ntitle: T\nwords: {tier: full}"})
    )
    for seed in random.Random(0).sample(range(1000), 60):
        question = family.plugin.solver.deal(family.model, seed)
        one, other = (deckwright.solve(each, **question) for each in (family, full))
        assert (one["points"], one["complete"]) == (other["points"], other["complete"])
