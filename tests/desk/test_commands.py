import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import deckwright
from support import CONTENT, GAMES, page_texts, run, run_json


def command(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, env=os.environ | environment, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_a_new_games_rulebook_has_its_title(tmp_path):
    run("new", tmp_path / "cats & dogs")
    [rules] = deckwright.render(tmp_path / "cats & dogs", tmp_path / "out", only=["rules"]).files
    pages = page_texts(rules)
    assert "Cats & Dogs" in pages[0].splitlines() and "Wild Walk" not in " ".join(pages)


@pytest.mark.parametrize("starter", ["tidbit", "dice-t", "plain"])
def test_a_new_game_passes_and_its_editor_lines_work_offline(tmp_path, starter):
    folder = tmp_path / "my café game"
    said = run("new", folder, "--from", starter).stdout
    assert "deckwright preview" in said and ("rules.md" in said) == (starter == "plain")
    run("check", folder, "--strict")
    run("layout", folder, "guide")
    assert deckwright.load(folder).title == "My Café Game"
    for file in folder.rglob("*.yaml"):
        pointer = re.match(r"# yaml-language-server: \$schema=(.*)\n#", file.read_text("utf-8"))[1]
        assert (file.parent / pointer).resolve().is_relative_to(folder.resolve())
        assert json.loads((file.parent / pointer).read_text("utf-8"))["title"]
    assert "isn't empty" in run("new", folder, status=1).stderr
    assert "already has" in run("layout", folder, "guide", status=1).stderr


def test_the_starter_games_point_at_the_schemas():
    for file in CONTENT.rglob("*.yaml"):
        assert (
            file.parent / re.match(r"# yaml-language-server: \$schema=(.*)", file.read_text("utf-8"))[1]
        ).is_file()


def test_with_no_game_named_it_takes_this_folder_or_those_under_content(game, tmp_path, monkeypatch):
    def paths(*arguments):
        return [each["path"] for each in run_json("validate", *arguments)["games"]]

    monkeypatch.chdir(tmp_path)
    assert "no game here" in run("validate", status=2).stderr
    for name in "ba":
        game(None, {"cards.yaml": "- name: A"}, f"content/{name}")
    assert paths() == ["content/a", "content/b"]
    assert paths("content/b/cards.yaml", "content/b/game.yaml") == [
        "content/b"
    ]  # as a pre-commit hook names them
    assert "no folder" in run("check", "content/c", status=2).stderr
    monkeypatch.chdir("content/a")
    assert paths() == ["."]
    run("pdf")
    assert page_texts("output/a/cards.pdf")[0] == "A"


def test_a_game_whose_settings_are_misnamed_is_not_skipped(game, tmp_path, monkeypatch):
    game(None, {"cards.yaml": "- name: A"}, "content/a")
    (game(None, {"cards.yaml": "- name: A"}, "content/b") / "game.yaml").rename(
        tmp_path / "content/b/gmae.yaml"
    )
    monkeypatch.chdir(tmp_path)
    assert 'Rename "gmae.yaml"' in run("check", status=1).stdout


def test_a_finding_shows_its_place_its_line_and_its_remedy(game, tmp_path, monkeypatch):
    game("small-dice-t", {"+cards.yaml": "- {kind: bonsu, points: 3}\n"})
    monkeypatch.chdir(tmp_path)
    assert run("validate", "game", status=1).stdout.splitlines()[:4] == [
        'game/cards.yaml:51:10 error[bad-value] "kind" can\'t be "bonsu"',
        "    51 | - {kind: bonsu, points: 3}",
        "       |          ^",
        '  Did you mean "bonus"? Use crossword, bonus, lose, swap, reroll or custom.',
    ]


def test_strict_fails_on_warnings(game):
    folder = game(None, {"cards.yaml": "- name: A", "+game.yaml": "match: exact\n"})
    assert run_json("check", folder)["ok"]
    assert not run_json("check", folder, "--strict", status=1)["ok"]
    failures = [
        ElementTree.fromstring(
            run("check", folder, "--format", "junit", *flags, status=len(flags)).stdout
        ).get("failures")
        for flags in ([], ["--strict"])
    ]
    assert failures == ["0", "1"]


def test_schemas_are_written_out_but_not_over_a_designers_own(tmp_path):
    run("schema", "--out", tmp_path)
    run("schema", "--out", tmp_path)
    assert json.loads((tmp_path / "game.schema.json").read_text("utf-8")) == json.loads(
        run("schema", "game").stdout
    )
    (tmp_path / "cards.schema.json").write_text("{}")
    assert "in the way" in run("schema", "--out", tmp_path, status=1).stderr


def test_explain_and_icons():
    assert "accept: [low-odds]" in " ".join(run("explain", "low-odds").stdout.split())
    assert 'Did you mean "low-odds"' in run("explain", "low-ods", status=2).stderr
    assert "paw-print" in run("icons", "paw").stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("deckwright sim", "simulate"),
        ("deckwright explain unsol", "unsolvable-card"),
        ("deckwright pdf --low", "--low-ink"),
    ],
)
def test_shell_completion(typed, offered):
    asked = {
        "_DECKWRIGHT_COMPLETE": "complete_bash",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    assert command("-m", "deckwright", **asked).split() == [offered]


def test_help_loads_nothing_heavy():
    code = (
        "import atexit, sys; from deckwright.cli.main import main; "
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    loaded = set(command("-c", code, "--help").split())
    assert "typer" in loaded and not {"numpy", "reportlab", "jsonschema", "jinja2", "yaml", "rich"} & loaded


@pytest.mark.trial
def test_separate_runs_write_the_same_bytes(tmp_path):
    for seed in "12":  # which orders Python's sets of text
        command("-m", "deckwright", "pdf", GAMES / "format-1", "--out", tmp_path / seed, PYTHONHASHSEED=seed)
    one, two = (
        {f.relative_to(out): f.read_bytes() for f in out.rglob("*.pdf")} for out in tmp_path.iterdir()
    )
    assert len(one) == 67
    assert one == two


@pytest.mark.trial
def test_an_ascii_locale_changes_nothing(game, tmp_path):
    folder = game(
        CONTENT / "plain",
        {
            "cards.yaml": "- {name: Żółć, image: art/é.svg}",
            "art/é.svg": (CONTENT / "plain/art/pond.svg").read_bytes(),
        },
        "jeu été",
    )
    command(
        "-m",
        "deckwright",
        "pdf",
        folder,
        "--out",
        tmp_path,
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
    )
    assert "Żółć" in page_texts(tmp_path / "jeu été" / "cards.pdf")[0]
