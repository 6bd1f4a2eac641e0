"""The preview's edits, as they leave the files."""

import json
import os
from pathlib import Path

import pytest
from openpyxl import Workbook

import deckwright
from deckwright.core.errors import OutputError, UsageError
from deckwright.editing.files import EditConflict, EditRefused
from deckwright.preview.shapes import describe_shapes
from previews import Desk
from support import CONTENT, GAMES

TWO = "# Animals\n- name: Fox  # red\n  text: 'Quick.'\n\n- name: Owl\n  count: 2\n"


def test_a_form_is_made_from_both_schemas(desk):
    schema = {
        "properties": {
            "suit": {"enum": ["red", "blue"]},
            "cost": {"type": "integer", "maximum": 5, "description": "Gold."},
        }
    }
    files = {
        "+game.yaml": "decks: {cards: {schema: s.json, columns: {count: Qty}}}",
        "s.json": json.dumps(schema),
    }
    fields = desk(files=files | {"cards.csv": "Name,Qty,Suit\nFox,2,red\n"}).form("Fox")["fields"]
    assert list(fields) == ["Name", "Qty", "Suit", "cost", "id", "text", "image", "back", "accept"]
    assert (fields["Qty"]["value"], fields["Qty"]["about"]["minimum"]) == ("2", 0)
    assert fields["Suit"]["about"]["choices"] == ["red", "blue"]
    assert [fields["cost"]["about"][key] for key in ("types", "maximum", "description")] == [
        ["integer"],
        5,
        "Gold.",
    ]


@pytest.mark.parametrize(
    ("examples", "hint", "added"),
    [([{"name": "Fox", "cost": 1}], {"spaces": None}, "- name: Fox 2\n  cost: 1\n"), (5, 5, "- name: New\n")],
)
def test_a_schemas_example_is_a_new_entry_and_what_isnt_ours_is_passed_over(desk, examples, hint, added):
    schema = {
        "$schema": "http://json-schema.org/draft-04/schema#",
        "examples": examples,
        "properties": {"name": {"x-input": hint}},
    }
    files = {"+game.yaml": "decks: {cards: {schema: s.json}}", "s.json": json.dumps(schema)}
    own = desk(files=files | {"cards.yaml": "- name: Fox\n"})
    assert "rows" not in own.form("Fox")["fields"]["name"]
    own.do("add", "Fox")
    assert own.text() == "- name: Fox\n" + added


@pytest.mark.parametrize(
    ("name", "heading", "value", "old", "new"),
    [
        ("Fox", "name", "Red Fox", "Fox  #", "Red Fox  #"),
        ("Fox", "name", "No", "Fox  #", '"No"  #'),
        ("Fox", "text", "It's: quick", "'Quick.'", "'It''s: quick'"),
        ("Fox", "count", "0", "'Quick.'\n", "'Quick.'\n  count: 0\n"),
        ("Owl", "count", None, "  count: 2\n", ""),
        ("Owl", "text", "One\nTwo", "2\n", "2\n  text: |-\n    One\n    Two\n"),
        ("Owl", "Hit Points", "3", "2\n", "2\n  Hit Points: 3\n"),
    ],
)
def test_a_field_is_written_as_a_person_would(desk, name, heading, value, old, new):
    (own := desk(files={"cards.yaml": TWO})).set(name, heading, value)
    assert own.text() == TWO.replace(old, new)


def test_entries_are_added_copied_and_deleted(desk):
    own = desk(files={"cards.yaml": TWO})
    assert own.do("duplicate", "Fox")["entry"] == own.key("Fox 2")
    assert own.do("add", "Owl")["entry"] == own.key("New")
    assert own.do("delete", "Fox")["entry"] == own.key("Fox 2")
    assert (
        own.text()
        == TWO.replace("Fox", "Fox 2").replace("\n- name: Fox", "\n\n- name: Fox") + "\n- name: New\n"
    )


@pytest.mark.trial
@pytest.mark.parametrize("starter", ["dice-t", "tidbit", "plain"])
def test_what_is_added_to_any_deck_of_a_starter_can_be_read(desk, starter):
    own = desk(CONTENT / starter)
    for each in own.view["lists"]:
        made = own.do("add", entry=each["last"], deck=each["name"])
        own.do("duplicate", entry=made["entry"], revision=made["revision"])
    assert [finding for finding in own.view["findings"] if finding["pinned"]] == []


def test_an_entry_added_to_a_filtered_deck_is_in_that_deck(desk):
    decks = (
        "decks: {cards: {file: all.csv, where: {type: beast}}, spells: {file: all.csv, where: {type: spell}}}"
    )
    own = desk(files={"+game.yaml": decks, "all.csv": "id,name,type\n7,Fox,beast\n8,Zap,spell\n"})
    own.do("add", entry=own.view["lists"][0]["last"], deck="cards")
    assert own.text("all.csv") == "id,name,type\n7,Fox,beast\n9,New,beast\n8,Zap,spell\n"


def test_a_table_gains_a_column_and_guards_a_formula(desk):
    own = desk(files={"cards.csv": b"name;text\r\nFox;+1 gold\r\nOwl;x\r\n"})
    own.set("Owl", "count", "3")
    own.set("Fox", "text", "+2 gold")
    own.set("Owl", "text", "=1+1")
    assert own.text("cards.csv") == "name;text;count\r\nFox;+2 gold;\r\nOwl;'=1+1;3\r\n"


def test_entries_under_keys_and_bare_texts(desk):
    own = desk(files={"cards.yaml": "fox:\n  name: Fox\nowl: {name: Owl}\n"})
    own.do("duplicate", "fox")
    own.set("owl", "key", "bird")
    own.do("add", "bird")
    assert own.text() == "fox:\n  name: Fox\nfox-2:\n  name: Fox 2\nbird: {name: Owl}\nnew: {name: New}\n"
    with pytest.raises(EditRefused, match="a key of its own"):
        own.set("bird", "key", "fox")
    own = desk(
        files={"+game.yaml": "decks: {cards: {list: a}}", "cards.json": '{"a": ["Why?", "How?"], "b": 1}'}
    )
    own.set("Why?", "text", "Who?")
    own.do("add", "How?")
    assert own.text("cards.json") == '{"a": ["Who?", "How?", "New"], "b": 1}'


@pytest.mark.parametrize(
    ("file", "typed", "steps", "old", "new"),
    [
        ("cards.yaml", "- {name: Fox, v: a}\n", ["No", "Nose"], "v: a", "v: Nose"),
        ("cards.yaml", "- {name: Fox, v: a, w: b}\n", [None, "c"], "v: a", "v: c"),
        ("cards.csv", "name,v\nFox,a\n", ["b,", "b"], "Fox,a", "Fox,b"),
        ("cards.json", '[{"name": "Fox", "v": true}]', ["fal", "false"], "true", "false"),
        ("cards.json", '[{"name": "Fox", "v": 2}]', ["-", "-1"], "2", "-1"),
    ],
)
def test_a_value_saved_half_typed_leaves_no_trace(desk, file, typed, steps, old, new):
    own = desk(files={file: typed})
    for value in steps:
        own.set("Fox", "v", value, run="1")
    assert own.text(file) == typed.replace(old, new)
    own.do("undo")
    assert own.text(file) == typed


def test_in_json_a_value_takes_the_type_that_most_entries_give_it(desk):
    cards = [{"name": name, "rare": True, "cost": 1, "code": "1"} for name in ("Ant", "Bee")]
    own = desk(files={"cards.json": json.dumps([*cards, {"name": "Fox", "rare": "tr", "cost": "X"}])})
    about = {heading: field["about"] for heading, field in own.form("Fox")["fields"].items()}
    assert (about["rare"]["types"], about["cost"]["blank"]) == (["boolean"], False)
    for heading, value in (("rare", "true"), ("cost", "3"), ("code", "3")):
        own.set("Fox", heading, value)
    assert json.loads(own.text("cards.json"))[2] == {"name": "Fox", "rare": True, "cost": 3, "code": "3"}


def test_the_blank_line_after_a_shortened_list_stays(desk):
    typed = "- name: Fox\n  tags:\n    - a\n    - b\n\n- name: Owl\n"
    (own := desk(files={"cards.yaml": typed})).set("Fox", "tags", ["a"])
    assert own.text() == typed.replace("    - b\n", "")


def test_a_copy_leaves_its_neighbours_loose_accents_loose(desk):
    one = '{"text": "cafe\u0301", "name": "Fox"}'
    own = desk(files={"cards.json": f"[{one}, {one.replace('Fox', 'Owl')}]"})
    own.do("duplicate", "Fox")
    assert own.text("cards.json") == f"[{one}, {one.replace('Fox', 'Fox 2')}, {one.replace('Fox', 'Owl')}]"


def test_a_list_changes_by_its_items(desk):
    themes = "- name: Pets\n  words: [ant, bat,  # small\n    'gnat', toad]\n"
    own = desk("small-tidbit", {"themes.yaml": themes})
    own.set("Pets", "words", ["bat", "gnat", "goat", "toad", "no"])
    assert (
        own.text("themes.yaml")
        == "- name: Pets\n  words: [bat,  # small\n    'gnat', 'goat', toad, \"no\"]\n"
    )


@pytest.mark.parametrize(
    ("typed", "becomes"),
    [
        ("___", "_A/.?"),
        ("__ / ._", "_A / .?"),
        ("|\n    _ _\n    . _", "|\n    _ A\n    . ?"),
        ("[__, ._]", "[_A, '.?']"),
    ],
)
def test_a_grid_is_written_as_it_was_typed(desk, typed, becomes):
    own = desk("small-dice-t", {"+cards.yaml": f"- id: mine\n  points: 1\n  grid: {typed}\n"})
    assert own.form("mine")["fields"]["grid"]["rows"][0][:2] == ["_", "_"]
    own.do("set", "mine", heading="grid", rows=[["_", "A"], [".", "?"]])
    assert own.text().endswith(f"grid: {becomes}\n".replace("'", '"'))


SHARED = """- &fox
  name: Fox
  text: Quick
- {name: Owl, <<: *fox}
- {name: Elk, text: &t Tall}
- {name: Emu, text: *t}
"""


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Fox", "line 4 shares it, as *fox. Edit cards.yaml, line 1"),
        ("Owl", 'merged in by "<<" from line 3'),
        ("Elk", "line 6 shares it, as *t"),
        ("Emu", "an alias of &t, on line 5"),
    ],
)
def test_a_shared_value_says_why_and_where_to_edit_it(desk, name, why):
    own = desk(files={"cards.yaml": SHARED})
    assert why in own.form(name)["fields"]["text"]["locked"]
    with pytest.raises(EditRefused):
        own.set(name, "text", "Slow")
    assert own.text() == SHARED


def test_what_an_entry_with_an_alias_has_of_its_own_can_be_edited(desk):
    own = desk(files={"cards.yaml": SHARED})
    own.set("Owl", "name", "Hen")
    with pytest.raises(EditRefused, match="shares it"):
        own.do("delete", "Elk")
    own.do("delete", "Emu")
    assert own.text() == SHARED.replace("Owl", "Hen").replace("- {name: Emu, text: *t}\n", "")


def test_files_that_are_not_to_be_written(desk, tmp_path):
    (book := Workbook()).active.append(["name"])
    book.active.append(["Fox"])
    book.save(tmp_path / "book.xlsx")
    (tmp_path / "outside.yaml").write_text(TWO)
    own = desk(files={"cards.xlsx": (tmp_path / "book.xlsx").read_bytes()})
    linked, locked = (desk(files={"cards.yaml": TWO}, allow=[tmp_path]) for _ in range(2))
    (linked.folder / "cards.yaml").unlink()
    (linked.folder / "cards.yaml").symlink_to(tmp_path / "outside.yaml")
    linked.session.refresh()
    (locked.folder / "cards.yaml").chmod(0o444)
    for each, why in (
        (own, "a workbook.*cards.xlsx, row 2"),
        (linked, "outside the game's"),
        (locked, "read-only"),
    ):
        assert each.form("Fox")["fixed"]
        for verb in ("set", "add", "delete"):
            with pytest.raises(EditRefused, match=why):
                each.do(verb, "Fox", heading="name", value="Elk")
    assert linked.text() == locked.text() == TWO


def test_an_old_encoding_stays_or_is_refused(desk):
    own = desk(files={"cards.csv": "name,text\nFée,x\n".encode("cp1252")})
    own.set("Fée", "text", "déjà")
    with pytest.raises(EditRefused, match='hold "ł"; save it as UTF-8'):
        own.set("Fée", "text", "łoś")
    assert (own.folder / "cards.csv").read_bytes() == "name,text\nFée,déjà\n".encode("cp1252")


def test_a_text_that_would_read_back_as_another_is_refused(desk):
    own = desk(files={"cards.yaml": TWO})
    with pytest.raises(EditRefused):
        own.set("Fox", "text", "a\ufdd0b")
    assert own.text() == TWO


def test_a_file_that_changed_meanwhile_is_not_written(desk):
    own = desk(files={"cards.yaml": TWO})
    asked = {
        "do": "set",
        "entry": own.key("Owl"),
        "revision": own.form("Owl")["revision"],
        "heading": "count",
        "value": "9",
    }
    (own.folder / "cards.yaml").write_text(theirs := "- name: Ant\n" + TWO)  # and the watcher hasn't noticed
    with pytest.raises(EditConflict, match=r"cards\.yaml was changed"):
        own.editor.edit(asked)
    assert own.text() == theirs
    own.editor.edit(asked | {"revision": own.form("Owl")["revision"]})
    assert own.text() == theirs.replace("2", "9")


def test_a_save_in_the_midst_of_a_write_is_kept(desk, monkeypatch):
    own = desk(files={"cards.yaml": TWO})
    monkeypatch.setattr(os, "fsync", lambda _: (own.folder / "cards.yaml").write_text("- name: Ant\n"))
    with pytest.raises(EditConflict):
        own.set("Fox", "name", "Elk")
    assert own.text() == "- name: Ant\n"


def test_a_write_is_whole_or_not_at_all_and_keeps_the_files_mode(desk, monkeypatch):
    own = desk(files={"cards.yaml": TWO})
    (own.folder / "cards.yaml").chmod(0o640)
    own.set("Fox", "name", "Elk")
    assert (own.folder / "cards.yaml").stat().st_mode & 0o777 == 0o640

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match="No space"):
        own.set("Elk", "name", "Ant")
    assert (own.text(), sorted(path.name for path in own.folder.iterdir())) == (
        TWO.replace("Fox", "Elk"),
        ["cards.yaml", "game.yaml"],
    )


def test_undo_goes_back_a_visit_to_a_field_and_never_over_anothers_save(desk):
    own = desk(files={"cards.yaml": TWO})
    for typed in ("S", "Slow"):
        own.set("Fox", "text", typed, run="1")
    own.do("delete", "Owl")
    assert own.do("undo")["entry"] == own.key("Owl")
    own.do("undo")
    assert (own.text(), own.view["history"]) == (TWO, {"undo": "", "redo": 'text of "Fox"'})
    own.do("redo")
    own.save("cards.yaml", theirs := own.text() + "# mine\n")
    with pytest.raises(EditConflict, match="would lose"):
        own.do("undo")
    assert own.text() == theirs == TWO.replace("Quick.", "Slow") + "# mine\n"


def test_an_entry_that_breaks_the_game_can_be_mended_in_its_form(desk):
    own = desk(files={"cards.yaml": "- name: Fox\n"})
    own.set("Fox", "count", "many")
    assert [(each["code"], each["entry"]) for each in own.view["findings"]] == [
        ("wrong-type", own.key("Fox"))
    ]
    own.set("Fox", "count", "2")
    assert own.pieces()["Fox"]["count"] == 2
    own.save("cards.yaml", "- {name: Fox\n")
    with pytest.raises(EditRefused, match=r"until cards\.yaml, line \d is mended"):
        own.form("Fox")


@pytest.mark.parametrize("heading", ["<<", "NAME", "", " a", "a\nb"])
def test_a_field_that_would_mislead_is_refused(desk, heading):
    with pytest.raises(UsageError, match="can't be called"):
        desk(files={"cards.yaml": TWO}).set("Fox", heading, "x")


def applied(own, code, which):
    """The game's findings after that fix."""
    view = own.view
    [number] = [n for n, finding in enumerate(view["findings"]) if finding["code"] == code]
    own.do("fix", finding=number, edit=which, save=view["save"])
    with pytest.raises(EditConflict):
        own.do("fix", finding=number, edit=which, save=view["save"])
    return [finding["code"] for finding in own.view["findings"]]


def test_a_crosswords_fix_gives_the_odds_that_it_promised(desk):
    cards = "- {id: a, points: 2, count: 6, grid: ___}\n- id: b\n  points: 1\n  grid: |  # hard\n    Z_É\n"
    own = desk("small-dice-t", {"cards.yaml": cards})
    [fix, *_] = next(f.fixes for f in deckwright.check(own.folder).findings if f.fixes)
    assert "unsolvable-card" not in applied(own, "unsolvable-card", 0)
    assert own.text() == cards.replace("Z_É", fix["grid"][0].replace("E", "É"))
    assert deckwright.check(own.folder).analysis["cards"]["b"]["odds"] == pytest.approx(fix["odds"], abs=1e-4)


@pytest.mark.parametrize(
    ("check", "which", "dice", "changed"),
    [
        ("deck: cards, draw: 1, want: [{where: {name: Rock}}]", 0, "[1, 3]", "cards.csv"),
        ("deck: dice, roll: {Red: 1}, want: [{sum: value, min: 3}]", 0, "[skull, 1, 1, 3]", "game.yaml"),
        ("deck: dice, roll: all, want: [{sum: value, min: 3}]", 0, "[skull, 1, 1, 3]", "game.yaml"),
        *(
            ("deck: dice, roll: {red: 1}, want: [{sum: value, min: 3}]", 1, faces, "dice.yaml")
            for faces in ("[skull, 1, 1, 3]", '"1113"', "1 1 1 3", "'a skull, 1, 1, 3'")
        ),
    ],
)
def test_a_checks_fix_makes_it_pass(desk, check, which, dice, changed):
    checks = f"checks:\n  - {{name: x, {check}, odds: {{min: 50%}}}}\n"
    files = {
        "+game.yaml": "decks: {cards: {}, dice: {kind: dice}}\n" + checks,
        "cards.csv": "name\nCoin\nTorch\nRock\n",
        "dice.yaml": f"- name: red\n  faces: {dice}\n",
    }
    own = desk(files=files)
    before = {path.name: path.read_bytes() for path in own.folder.iterdir()}
    assert applied(own, "failed-check", which) == []
    assert [name for name, data in before.items() if (own.folder / name).read_bytes() != data] == [changed]


LAYOUT = """drawn_for: poker
shapes:
  - {type: box, x: 5, y: 0.5in, w: 100% - 10, h: 8}  # a band
  - type: group
    x: 10
    y: 40
    shapes:
      - {type: layout, name: part, x: 2, w: 10, h: 10, drawn_at: 20x20mm}
  - {type: stack, y: 60, shapes: [{type: text, text: "{{ name }}", x: 6}]}
"""
LAID_OUT = {
    "cards.yaml": TWO,
    "layouts/cards.yaml": LAYOUT,
    "layouts/part.yaml": "shapes: [{type: box, x: 4, w: 8}]",
}


def shapes(own, name="Fox"):
    return describe_shapes(own.session.wait_until_finished().pieces[own.pieces()[name]["key"]].faces, False)


def test_each_shape_is_found_where_it_prints(desk):
    found = shapes(desk(files=LAID_OUT))
    boxes = {mark["shape"]: mark["box"] for mark in found["sides"][0]}
    assert boxes["layouts/cards.yaml:3:5"] == pytest.approx([5, 12.7, 53.5, 8])
    assert boxes["layouts/part.yaml:1:10"] == pytest.approx([14, 40, 4, 10])
    dragged = {
        shape["label"] + str(shape["line"]): {
            key: each["size"] for key, each in shape["values"].items() if "size" in each
        }
        for shape in found["shapes"].values()
    }
    assert dragged["box3"] == {"x": 1, "y": 25.4, "h": 1}
    assert (dragged["box1"]["x"], dragged["text {{ name }}9"]) == (0.5, {})
    back = found["shapes"][found["sides"][1][0]["shape"]]
    assert "deckwright layout" in back["locked"] and not Path(back["file"]).is_absolute()


def test_a_shape_is_moved_in_its_own_line(desk):
    own = desk(files=LAID_OUT)
    shape = shapes(own)["shapes"]["layouts/cards.yaml:4:5"]
    asked = {
        "file": shape["file"],
        "line": 4,
        "column": 5,
        "revision": shape["revision"],
        "values": {"x": "-1.5", "w": "30"},
    }
    own.do("shape", **asked)
    assert own.text("layouts/cards.yaml") == LAYOUT.replace("x: 10", "x: -1.5").replace(
        "20mm}\n", "20mm}\n    w: 30\n"
    )
    with pytest.raises(EditConflict):
        own.do("shape", **asked)
    for wrong in ({"file": "game.yaml"}, {"values": {"type": "circle"}}):
        with pytest.raises(UsageError):
            own.do("shape", **asked | wrong)


def test_a_frozen_game_is_edited_and_restored(desk):
    own = desk(GAMES / "format-1" / "tidbit")
    before = {path: path.read_bytes() for path in own.folder.glob("*.*")}
    own.set("B/G", "text", "B/P")
    assert "B/P" in own.pieces("tiles")
    own.do("undo")
    assert {path: path.read_bytes() for path in own.folder.glob("*.*")} == before


def test_a_number_that_prints_as_other_text_is_edited_and_leaves_its_neighbours_alone(game):
    cards = "- name: Fox\n  cost: {value: 1000, prints_as: '1,000'}\n  text: Quick\n"
    desk = Desk(game(None, {"cards.yaml": cards}))
    desk.set("Fox", "text", "Slow")
    assert desk.text() == cards.replace("Quick", "Slow")
    desk.do("duplicate", "Fox")
    assert desk.text().count("prints_as") == 2
    desk.set("Fox", "cost", "5")
    assert desk.text().startswith("- name: Fox\n  cost: 5\n  text: Slow\n")
