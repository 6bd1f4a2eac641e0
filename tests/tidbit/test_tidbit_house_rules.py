"""A larger tableau, wild tiles and letter values, beyond the solver's own tests."""

import pytest
import yaml

import deckwright
from support import CONTENT, found, page_texts, run

VALUES = "- {name: Dearest, measure: letter-values, values: {QZ: 10, K: 5, AEIOU: 1}, prefer: highest}\n"


@pytest.fixture
def house(game):
    def make(side, wilds=8):
        files = {"+game.yaml": f"tableau: {side}", "+tiles.yaml": f"- text: ?\n  count: {wilds}"}
        return game(CONTENT / "tidbit", files | {"+tiebreakers.yaml": VALUES})

    return make


def test_a_line_is_three_neighbours_and_a_wild_tile_is_any_letter(game):
    files = {
        "game.yaml": "format: 1\nrules: tidbit\ntitle: T\nplayers: {max: 2}\nrounds: 2\n",
        "+game.yaml": "tableau: 4\nmatch: exact",
        "tiles.yaml": "- {text: ?, count: 22}",
        "themes.yaml": "- {name: It, words: [cat, quiz, zoo]}",
        "tiebreakers.yaml": VALUES,
    }
    state = deckwright.start(game(files=files), 2)
    for line in ((0, 1, 3), (2, 3, 4), (0, 3, 6), (0, 1, 2, 3)):
        with pytest.raises(deckwright.IllegalMove):
            state.place(0, line)
    assert state.place(0, (1, 2, 3)).pass_turn(1).say(0, "quiz").totals == (0, 0)
    after = state.place(0, (5, 10, 15)).place(1, (7, 10, 13)).say(1, "zoo").say(0, "cat")
    assert (after.totals, len(after.tableau), after.history[0][10]) == ((2, 3), 16, 1)
    short = game(files=files | {"tiles.yaml": "- {text: A, count: 21}"}, name="short")
    assert found(deckwright.check(short)) == [("deck-too-small", "tiles.yaml", 1)]


@pytest.mark.trial
def test_every_part_follows_the_rules(house, tmp_path):
    folder = house(5)
    output = deckwright.render(folder, tmp_path / "out", worksheets=1)
    text = {file.stem: " ".join(" ".join(page_texts(file)).split()) for file in output.files}
    assert output.findings == ()
    assert "Deal 25 tiles face up in a square, 5 by 5" in text["rules"]
    assert all(
        rule in text[part]
        for rule in ("three neighbouring", "any one letter")
        for part in ("rules", "worksheets")
    )
    assert "QZ=10K=5AEIOU=1" in "".join(text["cards"].split())
    tableau = ",".join("X" * 22 + "CA?")
    assert "row 5 from column 3" in run("solve", folder, "--theme", "Animals", "--tableau", tableau).stdout
    assert "Give 25 tiles" in run("solve", folder, "--theme", "Animals", "--tableau", "A,B", status=2).stderr
    assert deckwright.simulate(folder, 5)["mean_score"]["value"] > 0


def test_tuning_keeps_the_wild_tiles_as_many_as_they_were(game, tmp_path):
    tiles = "- {text: X, count: 12}\n- {text: Q, count: 12}\n- {text: A, count: 5}\n- {text: '?', count: 1}"
    files = {
        "+game.yaml": "\ntableau: 4",
        "tiles.yaml": tiles,
        "themes.yaml": "- {name: It, words: [cat, rat], accept: [thin-theme]}",
    }
    result = deckwright.tune(game("small-tidbit", files), tmp_path / "out", budget=3)
    counts = {
        tile["text"]: tile["count"] for tile in yaml.safe_load((result.path / "tiles.yaml").read_text())
    }
    assert result.after["worst theme"] > result.before["worst theme"]
    assert (counts["?"], sum(counts.values())) == (1, 30)
