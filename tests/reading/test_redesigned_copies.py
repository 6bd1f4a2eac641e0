"""The copy that `generate` and `tune` write: edited where it changes, and otherwise whole."""

import json
import os

import pytest
from deck_support import entries

import deckwright
from deckwright.core.errors import UsageError
from deckwright.core.located import copy_with
from deckwright.core.outputs import write_new_folder
from deckwright.editing.copying import copy_game
from deckwright.editing.rewriting import put_entries
from support import GAMES, commit_all, run

TILES = [{"text": "A", "count": 5}, {"text": "Q", "count": 1}, {"text": "T", "count": 4}]
NEW_TILES = [{"text": "A", "count": 2}, {"text": "E", "count": 3}, {"text": "T", "count": 4}]


def redesigned(game, tmp_path, files, allow=(), new=NEW_TILES):
    source = deckwright.load(game("small-tidbit", {"tiles.yaml": None} | files), allow=allow)
    notes = put_entries(source, copy := copy_game(source), {"tiles": new}, replacing=False)
    write_new_folder(out := tmp_path / "new", copy.files)
    assert [{key: tile[key] for key in ("text", "count")} for tile in entries(out, "tiles")] == new
    assert deckwright.validate(out).findings == ()
    assert entries(out, "themes") == entries(GAMES / "small-tidbit", "themes")
    return out, notes


@pytest.mark.parametrize(
    ("name", "settings", "before", "after"),
    [
        (
            "tiles.yaml",
            "",
            "# Top\n- {text: A, count: 5}  # a vowel\n- {text: Q}\n# Common\n- text: T # keep\n  count: 4\n",
            "# Top\n- {text: A, count: 2}  # a vowel\n- {text: E, count: 3}\n"
            "# Common\n- text: T # keep\n  count: 4\n",
        ),
        (
            "tiles.csv",
            "language: en",
            "text;# why;count\r\nA;café;5\r\nQ;hard;1\r\nT;;4\r\n",
            "text;# why;count\r\nA;café;2\r\nE;;3\r\nT;;4\r\n",
        ),
        (
            "all.csv",
            "decks: {tiles: {file: all.csv, where: {deck: tile}, columns: {text: Label, count: Qty}}}",
            "Deck,Label,Qty\ntile,A,5\nspare,Z,1\ntile,Q,1\ntile,T,4\n",
            "Deck,Label,Qty\ntile,A,2\nspare,Z,1\ntile,E,3\ntile,T,4\n",
        ),
        (
            "data/all.json",
            "decks: {tiles: {file: ./data/all.json, list: a}}",
            json.dumps({"a": TILES, "b": TILES}, indent=1),
            json.dumps({"a": NEW_TILES, "b": TILES}, indent=1),
        ),
        (
            "packs.json",
            'decks: {tiles: {file: packs.json, list: "*.tiles"}}',
            json.dumps([{"tiles": [*TILES[:2], {"text": "X"}]}, {"tiles": [TILES[2], {"text": "Z"}]}]),
            json.dumps([{"tiles": NEW_TILES[:2]}, {"tiles": NEW_TILES[2:]}]),
        ),
    ],
    ids=["yaml", "notes", "filtered", "json", "packs"],
)
def test_only_what_changes_is_edited(game, tmp_path, name, settings, before, after):
    out, [note] = redesigned(game, tmp_path, {name: before.encode("cp1252"), "+game.yaml": settings})
    assert (out / name).read_bytes() == after.encode("cp1252")
    assert name in note and ": Q" in note


def test_a_file_that_cannot_be_edited_is_kept_beside_a_new_one(game, tmp_path):
    shared = "- {text: A, count: &n 5} # mine\n- {text: T, count: *n}\n"
    out, [note] = redesigned(game, tmp_path, {"tiles.yaml": shared})
    assert (out / "tiles.yaml.bak").read_text() == shared
    assert "*n" in note and "tiles.yaml.bak" in note


@pytest.mark.parametrize(
    ("settings", "now"), [("", "tiles.xlsx"), ("decks: {tiles: {sheet: Sheet}}", "tiles-2.yaml")]
)
def test_a_workbook_is_kept_as_it_was(game, tmp_path, settings, now):
    run("convert", GAMES / "small-tidbit/tiles.yaml", book := tmp_path / "tiles.xlsx")
    out, [note] = redesigned(
        game, tmp_path, {"tiles.xlsx": book.read_bytes(), "+game.yaml": f"{settings} # Mine"}
    )
    assert deckwright.load(out).files["tiles"] == now
    assert (out / ("tiles.xlsx" if settings else "tiles.xlsx.bak")).read_bytes() == book.read_bytes()
    assert "workbook" in note and "# Mine" in (out / "game.yaml").read_text()


def test_a_refused_edit_is_blamed_on_its_error_and_not_on_a_warning(game):
    files = {"tiles.yaml": "- text: A\n  count: 9\n", "+game.yaml": "variant: standard"}
    source = deckwright.load(game("small-tidbit", files))
    assert "unused-setting" in [finding.code for finding in source.findings]
    [note] = put_entries(source, copy_game(source), {"tiles": [{"text": "A", "count": -1}]}, replacing=False)
    assert '"count" must be at least 0' in note


def test_a_redesign_writes_nothing_outside_its_folder(game, tmp_path):
    (outside := tmp_path / "tiles.json").write_text(json.dumps(TILES))
    redesigned(game, tmp_path, {"+game.yaml": "decks: {tiles: {file: ../tiles.json}}"}, allow=[tmp_path])
    assert json.loads(outside.read_text()) == TILES


def test_a_redesign_that_cannot_name_its_new_file_is_refused(game, tmp_path):
    themes = json.dumps(entries(GAMES / "small-tidbit", "themes"))
    files = {
        "all.yaml": f"a: [{{text: A, count: &n 5}}, {{text: T, count: *n}}]\nb: {themes}",
        "themes.yaml": None,
        "+game.yaml": "decks: {tiles: {file: &f all.yaml, list: a}, themes: {file: *f, list: b}}",
    }
    with pytest.raises(UsageError, match="no anchors"):
        redesigned(game, tmp_path, files)


def test_a_comment_stays_with_its_entry_when_copies_come_to_differ(game):
    source = deckwright.load(
        game("small-tidbit", {"tiles.yaml": "- {text: A, count: 5} # a\n- {text: T, count: 4} # t\n"})
    )
    first, second = source.content.entries["tiles"]
    new = [
        copy_with(first, text="E", count=3),
        copy_with(first, text="I", count=2),
        copy_with(second, text="S"),
    ]
    put_entries(source, copy := copy_game(source), {"tiles": new}, replacing=False)
    assert (
        copy.read("tiles.yaml")
        == b"- {text: E, count: 3} # a\n- {text: I, count: 2}\n- {text: S, count: 4} # t\n"
    )


def test_tune_copies_all_else_and_names_what_it_leaves(game, tmp_path):
    cards = [card for card in entries(GAMES / "small-dice-t") if "grid" in card]
    text = "".join(
        f"- {json.dumps(card | {'points': 9 - n % 9})} # {card['id']}\n" for n, card in enumerate(cards)
    )
    own = {
        ".gitignore": "output/",
        "notes/output/idea.txt": "Mine",
        ".github/a.yml": "on: push",
        "build.sh": "ls",
    }
    folder = game("small-dice-t", {"cards.yaml": text, "env/pyvenv.cfg": "", "~$cards.xlsx": "", **own})
    (folder / "build.sh").chmod(0o755)
    (folder / "cards.yaml").chmod(0o444)
    (folder / "elsewhere").symlink_to(GAMES)
    (folder / "notes/loop").symlink_to(folder)
    commit_all(folder)
    run("calibrate", "--out", folder / "output")
    result = deckwright.tune(folder, out := tmp_path / "new", points=True)
    assert {name: (out / name).read_text() for name in own} == own
    assert os.access(out / "build.sh", os.X_OK)
    lines = (out / "cards.yaml").read_text().splitlines()
    assert lines != text.splitlines()
    assert [line.rpartition("# ")[2] for line in lines] == [card["id"] for card in cards]
    left = [note.rpartition(": ")[2] for note in result.notes if note.startswith("Not copied")]
    assert left == [".git/.", "elsewhere/.", "env/ and ~$cards.xlsx.", "notes/loop/.", "output/."]
