"""`convert` loses nothing."""

import json

import pytest
from openpyxl import load_workbook

from deckwright import load
from deckwright.core.located import to_plain
from support import CONTENT, run

FORMATS = ["csv", "tsv", "xlsx"]
AWKWARD = r"""
- {name: "=1+1", text: "+2 gold", back: "@home", id: "-", cost: -3, ratio: 2.0}
- {name: "'=quoted", text: "#N/A", back: "007", id: "TRUE", cost: 1.10, ratio: 1e+20, code: "12"}
- {name: "a, \"b\"; c\td", text: "one\n\ntwo: #3", note: " padded ", sign: "_x000A_ \e \L", code: 12}
- {name: Żółć, tags: [a, "b, c", 3], price: {gold: 2, with: [{x: "y: z"}, []]}, accept: [curly-quotes]}
- {name: "“Hi”", count: 0}
- {name: ""}
"""


def decks(folder):
    """Without what changes nothing: blanks, final line breaks, and a count of 1."""
    return {
        name: [
            {
                key: repr(v.rstrip("\n") if isinstance(v, str) else v)
                for key, v in entry.items()
                if v != "" and (key, v) != ("count", 1)
            }
            for entry in to_plain(deck)
        ]
        for name, deck in load(folder).content.entries.items()
    }


def round_trip(folder, ending):
    before = decks(folder)
    for source, target in (("yaml", ending), (ending, "yaml")):
        for name in before:
            run("convert", folder / f"{name}.{source}", "--to", target)
        yield before, decks(folder)


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("name", ["tidbit", "dice-t", "plain"])
@pytest.mark.trial
def test_every_shipped_deck_goes_there_and_back(game, name, ending):
    for before, after in round_trip(game(CONTENT / name), ending):
        assert after == before


@pytest.mark.parametrize("ending", FORMATS)
def test_awkward_values_go_there_and_back(game, ending):
    for before, after in round_trip(game(files={"cards.yaml": AWKWARD}), ending):
        assert after == before


def test_text_that_looks_like_a_formula_stays_text(game, tmp_path):
    source = game(files={"cards.yaml": '- {name: "=1+1", text: "-2", cost: -3}'}) / "cards.yaml"
    for name in ("out.csv", "out.xlsx"):
        run("convert", source, tmp_path / name)
    assert (tmp_path / "out.csv").read_bytes() == b"\xef\xbb\xbfname,text,cost\r\n'=1+1,'-2,-3\r\n"
    cells = load_workbook(tmp_path / "out.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("-2", "s"), (-3, "n")]
    assert source.exists()


def test_the_old_file_is_kept_and_no_backup_is_replaced(game):
    folder = game(files={"cards.yaml": "- name: a  # mine\n", "cards.yaml.bak": "older"})
    run("convert", folder / "cards.yaml", "--to", "csv")
    assert (folder / "cards.yaml.bak").read_text() == "older"
    assert (folder / "cards.yaml.1bak").read_text() == "- name: a  # mine\n"
    assert not (folder / "cards.yaml").exists()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"cards.yaml": "- {name: a, count: two}"}, "wrong-type"),
        ({"cards.yaml": "- {Hit Points: 1, hit_points: 2}"}, "bad-table"),
        ({"cards.yaml": "- {name: a, text: b}\n- {name: name, text: text}"}, "bad-table"),
        ({"cards.yaml": "- name: a", "cards.csv": "mine"}, "already exists"),
    ],
)
def test_a_refusal_changes_nothing(game, files, said):
    folder = game(files=files)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert said in run("convert", folder / "cards.yaml", "--to", "csv", status=1).output
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("to", "text"), [("csv", "a;=1+1"), ("csv", "a; b"), ("csv", "a\t@b"), ("tsv", "a,-1+1")]
)
def test_no_spreadsheet_can_split_a_cell_into_a_formula(game, to, text):
    folder = game(files={"cards.json": json.dumps([{"name": "A", "text": text}])})
    run("convert", folder / "cards.json", "--to", to)
    assert (folder / f"cards.{to}").read_text("utf-8-sig").splitlines()[1][2:] == f'"{text}"'
    assert load(folder).content.entries["cards"][0]["text"] == text
