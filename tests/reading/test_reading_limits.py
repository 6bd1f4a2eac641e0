"""What is too large is refused at its place, and nothing is read from outside the game."""

import io
import zipfile

import pytest

from deckwright import load, validate
from deckwright.core import limits
from deckwright.core.shipped import load_shipped_schema
from deckwright.formats.writing import serialize_deck
from support import found

DICE_T = "small-dice-t"
LAUGHS = "- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
HEAVY = b"- &a {name: " + b"a" * 6000 + b"}\n" + b"- *a\n" * 4000


def workbook_with(part, before, added):
    data = io.BytesIO()
    clean = io.BytesIO(serialize_deck([{"name": "a"}], "cards.xlsx", load_shipped_schema("deck")))
    with zipfile.ZipFile(clean) as source, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, xml.replace(before, added + before) if part in name else xml)
    return data.getvalue()


PAST = {
    "file size": (None, "cards.yaml", lambda: b"#" * (limits.FILE_BYTES + 1), 1),
    "brackets": (None, "cards.yaml", lambda: "- a\n- " + "[" * 100_000, 2),
    "nesting": (None, "cards.yaml", lambda: "- " * 100, 1),
    "aliases": (None, "cards.yaml", lambda: LAUGHS, 11),
    "aliased text": (None, "cards.yaml", lambda: HEAVY, 3125),
    "pieces": (None, "cards.yaml", lambda: "- count: 30000\n- name: a\n  count: 30000", 3),
    "cells": (None, "cards.csv", lambda: "a," * 700_000, 1),
    "list in a cell": (None, "cards.csv", lambda: "name,accept\na," + "b;" * 400_000, 2),
    "unpacked": (None, "cards.xlsx", lambda: workbook_with("sheet1", b"</sheetData>", b" " * 2**25), 1),
    "blank cells": (None, "cards.xlsx", lambda: workbook_with("sheet1", b"</row>", b"<c/>" * 200_000), 1),
    "styles": (None, "cards.xlsx", lambda: workbook_with("styles", b"</cellXfs>", b"<xf/>" * 30_000), 1),
    "grid side": (DICE_T, "cards.yaml", lambda: "- id: a\n  points: 1\n  grid: " + "_" * 16, 3),
    "grid spaces": (
        DICE_T,
        "cards.yaml",
        lambda: "- id: a\n  points: 1\n  grid: " + ("_" * 11 + "/") * 10,
        3,
    ),
    "dice": (DICE_T, "dice.yaml", lambda: "- faces: ABCDEF\n" * 30, 25),
    "entries": (DICE_T, "dice.yaml", lambda: "- faces: ABCDEF\n" * 300, 201),
    "word lines": (DICE_T, "words.txt", lambda: b"a\n" * 3_000_001, 3_000_001),
}


@pytest.mark.parametrize("case", PAST)
def test_past_a_limit(game, case):
    base, name, make, line = PAST[case]
    assert found(validate(game(base, {name: make()}))) == [("limit", name, line)]


def test_a_count_beyond_all_reason(game):
    folder = game(files={"cards.yaml": "- name: a\n  count: 99999999999"})
    assert found(validate(folder)) == [("out-of-range", "cards.yaml", 2)]


def test_files_under_the_limit_share_one_for_the_game(game, monkeypatch):
    monkeypatch.setattr("deckwright.core.limits.GAME_VALUES", 100)
    decks = {f"{name}.yaml": "- name: a\n" * 20 for name in "abc"}
    folder = game(files={"+game.yaml": "decks: {a: , b: , c: }", **decks})
    assert found(validate(folder)) == [("limit", "b.yaml", 1)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cards.yaml", "- count: x\n" * 1000),
        ("cards.yaml", "- a: b\n" + "  a: b\n" * 1000),
        ("cards.yaml", "- id: a\n" * 1000),
        ("cards.csv", "name,text\n" + "a,b,c\n" * 1000),
    ],
    ids=["schema", "keys", "ids", "cells"],
)
def test_a_flood_of_problems_is_cut_short(game, name, text):
    codes = [finding.code for finding in validate(game(files={name: text})).findings]
    assert len(codes) <= limits.FINDINGS_PER_FILE + 1
    assert codes.count("limit") == 1


def test_a_pile_of_accents_is_read_whole(game):
    folder = game(files={"cards.yaml": "- name: q" + "\u0301\u0316" * 100_000})
    assert load(folder).content.entries["cards"][0]["name"].count("\u0316") == 100_000


def test_a_far_row_costs_no_more_than_a_near_one(game):
    data = workbook_with(
        "sheet1", b"</sheetData>", b'<row r="999999999"><c r="A999999999"><v>1</v></c></row>'
    )
    assert [card["name"] for card in load(game(files={"cards.xlsx": data})).content.entries["cards"]] == [
        "a",
        "1",
    ]


@pytest.mark.parametrize("path", ["../other/own", "..\\other\\own", "{other}/own", "link"])
@pytest.mark.parametrize(
    ("base", "setting", "text"),
    [
        (DICE_T, "rules: dice-t\nplayers: {{max: 2}}\nwords: {{file: '{}'}}", "cat"),
        (None, "rules: none\n\ndecks: {{cards: {{schema: '{}'}}}}", "{}"),
    ],
    ids=["words", "schema"],
)
def test_a_file_outside_is_read_only_if_allowed(game, tmp_path, path, base, setting, text):
    other = tmp_path / "other"
    other.mkdir()
    (other / "own").write_text(text)
    files = {"game.yaml": "format: 1\ntitle: a\n" + setting.format(path.format(other=other))}
    folder = game(base, files if base else {**files, "cards.yaml": "- name: a"})
    (folder / "link").symlink_to(other / "own")
    assert found(validate(folder)) == [("outside-folder", "game.yaml", 5)]
    assert found(validate(folder, allow=[other])) == []


def test_a_deck_that_links_outside_is_not_read(game, tmp_path):
    (tmp_path / "private.yaml").write_text("- name: secret: word")
    folder = game()
    (folder / "cards.yaml").symlink_to(tmp_path / "private.yaml")
    (finding,) = validate(folder).findings
    assert (finding.code, finding.source) == ("outside-folder", "")
