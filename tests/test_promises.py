"""What a release offered stays: its games open, and its names keep working.

Add to tests/games/format-1 and tests/released.txt; never change or remove what is there.
"""

import pytest
import typer

import deckwright
from deckwright import plugin
from deckwright.cli.main import application
from deckwright.layout.library import shipped_layouts
from deckwright.layout.look import shipped_look
from deckwright.loading.codes import catalogue
from deckwright.rules.registry import built_in
from support import GAMES, ROOT, page_objects, page_texts

FROZEN = GAMES / "format-1"


@pytest.mark.parametrize(
    ("name", "files", "pages", "words"),
    [
        ("dice-t", "rules cards rolls stickers paper-dice score-pad", 2, "corner short tall Trade +3 −2"),
        ("tidbit", "rules cards tokens", 6, "NO B/G CATEGORY Animals legs Funniest"),
        ("plain", "cards", 6, "Butterfly feet. Walk Sharp Badge"),
        ("whole-box", "rules cards tokens boards stickers paper-dice score-pad box", 8, "Fox Quick."),
    ],
)
def test_a_format_1_game_opens_whole_and_prints(tmp_path, name, files, pages, words):
    output = deckwright.render(FROZEN / name, tmp_path)
    assert output.findings == ()
    assert [file.stem for file in output.files] == [*files.split(), "print-and-play"]
    texts = page_texts(tmp_path / name / "cards.pdf")
    assert len(texts) == pages
    assert set(words.split()) <= set(" ".join(texts).split())


def test_format_1_settings_keep_their_meaning(tmp_path):
    dice, tiles = (deckwright.check(FROZEN / name).analysis for name in ("dice-t", "tidbit"))
    assert (list(dice["cards"]), dice["hands"]["count"]) == (["corner", "short", "tall"], 35)
    assert dice["cards"]["short"]["odds"] == pytest.approx(5 / 9)
    assert page_objects(deckwright.render(FROZEN / "dice-t", tmp_path, only="cards").files[0])[0]["size"] == (
        612,
        792,
    )
    assert tiles["themes"]["Animals"]["words"] == 5
    lines = deckwright.solve(FROZEN / "tidbit", theme="Animals", tableau="B/G,A,T,A,R,T,NO,A,R")["lines"]
    assert lines[0] == {"cells": [0, 1, 2], "words": ["BAT", "GOAT"]}


@pytest.mark.parametrize(
    ("name", "sentence"), [("dice-t", "Take off Lose Points"), ("tidbit", "On a tile with a slash")]
)
def test_layouts_copied_from_release_1_still_print_all_that_they_did(game, tmp_path, name, sentence):
    copies = FROZEN / "copied-layouts"
    files = {
        f"layouts/{file.name}": file.read_bytes()
        for file in (copies / "guide.yaml", copies / name / "rules.yaml")
    }
    output = deckwright.render(game(FROZEN / name, files), tmp_path / "out", answers=True)
    pages = {file.stem: page_texts(file) for file in output.files}
    assert output.findings == ()
    assert sentence in " ".join(pages["rules"][0].split())
    # That guide has no row for the newer parts, so they are only files of their own.
    older = [page for part in pages.keys() - {"print-and-play", "rolls", "answers"} for page in pages[part]]
    assert sorted(filter(None, pages["print-and-play"][1:])) == sorted(filter(None, older))
    assert "answers" in pages


def test_house_rules_and_languages_keep_their_meaning(tmp_path):
    output = deckwright.render(FROZEN / "house-rules", tmp_path)
    assert output.findings == () and "Niemand praat." in page_texts(output.files[1])[0]
    analysis = deckwright.check(FROZEN / "house-rules").analysis
    assert (analysis["hands"]["count"], analysis["no_effect"]) == (15, ["custom"])
    assert (analysis["cards"]["kort"]["odds"], analysis["cards"]["kort"]["familiar_odds"]) == (0.75, 0.5)
    tiles = deckwright.solve(
        FROZEN / "large-tableau", theme="Animales", tableau=[*"XXXXXXXXXXXXX?E?"], tiebreaker="Valor"
    )
    assert (tiles["lines"][0]["words"], tiles["best"]) == (["PECES", "PEZ"], ["PEZ"])


def test_checks_keep_their_meaning():
    result = deckwright.check(FROZEN / "checks")
    assert result.findings == ()
    assert result.analysis["checks"] == {
        "suits": {"ok": True, "count": {"red": 3, "blue": 3}},
        "gold": {"ok": True, "total": 4.5},
        "needs": {"ok": True, "missing": []},
        "start": {"ok": True, "odds": 0.4, "sampled": False},
        "hit": {"ok": True, "odds": 1 / 3, "sampled": False},
    }


def keys(data, path):
    """Every key of some JSON, with * for the names of cards and seats."""
    for item in data if isinstance(data, list) else ():
        yield from keys(item, path)
    for key, value in data.items() if isinstance(data, dict) else ():
        named = path.rpartition(".")[2] in ("cards", "themes", "tiles", "tiebreakers", "win_share", "fills")
        yield (below := f"{path}.{'*' if named else key}")
        yield from keys(value, below)


def interface():
    names = {f"python {name}" for name in deckwright.__all__} | {f"code {code}" for code in catalogue()}
    names |= {f"plugin {name}" for name in plugin.__all__}
    for name, command in typer.main.get_command(application()).commands.items():
        flags = [
            flag
            for each in command.params
            for flag in (*each.opts, *each.secondary_opts)
            if flag.startswith("-")
        ]
        names |= {f"command {name} {flag}".strip() for flag in ["", *flags]}
    for home in (rules.home for rules in built_in().values()):
        names |= {f"layout {home.name} {name}" for name in shipped_layouts(home)}
        names |= {
            f"{section} {name}" for section in ("labels", "colours") for name in shipped_look(home, section)
        }
    for game in (GAMES / "small-dice-t", GAMES / "small-tidbit", FROZEN / "house-rules"):
        names |= {
            *keys(deckwright.check(game).to_json(), "json check"),
            *keys(deckwright.simulate(game, 30), "json simulate"),
        }
    dice = deckwright.solve(GAMES / "small-dice-t", cards="long", roll="AOCNTX")
    dice |= deckwright.solve(FROZEN / "house-rules", cards="kort", roll="B,IJ,E,N")
    tiles = deckwright.solve(GAMES / "small-tidbit", theme="Animals", tableau="A,A,A,A,A,A,A,A,A")
    return names | {f"json solve.{key}" for key in dice | tiles}


def test_every_released_name_is_still_there():
    assert set((ROOT / "tests" / "released.txt").read_text().splitlines()) - interface() == set()
