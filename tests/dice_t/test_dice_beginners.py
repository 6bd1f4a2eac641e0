"""Cards for six-year-olds, and sets on a theme."""

import pytest

import deckwright
from deckwright.words.lexicon import read_easy_words
from support import CONTENT, run

STARTER = CONTENT / "dice-t"
SETTINGS = "format: 1\nrules: dice-t\ntitle: T\n"
CHRISTMAS = "elf star snow gift sled tree bell holly angel carol toy joy sock frost candy reindeer"

pytestmark = pytest.mark.trial


def list_grids(result, in_set=""):
    return [grid for card, grid in deckwright.load(result.path).model.crosswords if card.set == in_set]


def has_printed_letter(grid):
    return any(map(str.isalpha, grid.marks))


def test_cards_of_one_easy_word_have_letters_printed_and_pass_the_check(game, tmp_path):
    folder = game(STARTER, {"game.yaml": f"{SETTINGS}words: {{tier: easy}}"})
    result = deckwright.generate(folder, tmp_path / "new", max_words=1)
    grids, check = list_grids(result), deckwright.check(result.path)
    assert all(len(grid.slots) == 1 and has_printed_letter(grid) for grid in grids)
    assert sum(grid.size == (3, 1) and grid.dice == 1 for grid in grids) >= 10  # such as C_T
    assert {"".join(card["example"]) for card in check.analysis["cards"].values()} <= read_easy_words()
    assert (result.met, result.after["easy"], check.findings) == (True, 42, ())


def test_max_words_is_a_limit_and_luck_alone_makes_no_card_easy(game, tmp_path):
    folder = game(STARTER, {"game.yaml": f"{SETTINGS}hand: 2\nwords: {{tier: family}}"})
    result = deckwright.generate(folder, tmp_path / "new", count=24, max_words=2)
    assert max(len(grid.slots) for grid in list_grids(result)) == 2
    assert result.before["hands.odds"] > 0.85 and result.before["easy"] < 5
    [note] = [note for note in result.notes if "fails `deckwright check --strict` with empty-hands" in note]
    assert "Take out 6 of the 8 special cards" in note
    assert "1 or more" in run("generate", folder, "--max-words", 0, "--out", tmp_path / "x", status=2).stderr


def test_most_of_a_short_lists_cards_have_printed_letters(game, tmp_path):
    words = "cat dog sun hat pig bus bed cup red dad hen jam leg map net pen rat van fish ship frog"
    files = {"game.yaml": f"{SETTINGS}words: {{file: words.txt}}", "words.txt": words.replace(" ", "\n")}
    result = deckwright.generate(game(STARTER, files), tmp_path / "new", count=20)
    assert sum(map(has_printed_letter, list_grids(result))) >= 15  # a few open ones keep the odds up


def test_a_themed_set_spreads_over_its_list_and_fits_real_dice(game, tmp_path):
    files = {
        "game.yaml": f"{SETTINGS}words: {{tier: family, file: x.txt}}",
        "x.txt": CHRISTMAS.replace(" ", "\n"),
    }
    result = deckwright.generate(game(STARTER, files), tmp_path / "new", count=10, add=True, set="xmas")
    grids = list_grids(result, "xmas")
    assert len(grids) == 10 and all(
        columns <= 3 and rows <= 5 for columns, rows in (grid.size for grid in grids)
    )

    def hints_at(pattern, word):
        printed = [(mark, letter) for mark, letter in zip(pattern, word, strict=False) if mark.isalpha()]
        return len(pattern) == len(word) <= 2 * len(printed) and all(a == b for a, b in printed)

    hinted = [
        {w for w in CHRISTMAS.upper().split() for p in grid.patterns if hints_at(p, w)} for grid in grids
    ]
    assert all(hinted) and len(set().union(*hinted)) >= 10
    assert any(note.startswith("Left out: reindeer.") for note in result.notes)
