"""The preview's edits, as they leave the files."""

import json
import os
from contextlib import suppress

import pytest
from openpyxl import Workbook

import deckwright
from deckwright.core.errors import OutputError, UsageError
from deckwright.editing.files import EditConflict, EditRefused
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
    own.do("add", deck="cards")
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
    assert own.do("duplicate", "Fox")["key"] == own.key("Fox 2")
    assert own.do("add", deck="cards")["key"] == own.key("New")
    assert own.do("delete", "Fox")["key"] == own.key("Fox 2")
    assert (
        own.text()
        == TWO.replace("Fox", "Fox 2").replace("\n- name: Fox", "\n\n- name: Fox") + "\n- name: New\n"
    )


@pytest.mark.trial
@pytest.mark.parametrize("starter", ["dice-t", "tidbit", "plain"])
def test_what_is_added_to_any_deck_of_a_starter_can_be_read(desk, starter):
    own = desk(CONTENT / starter)
    for each in own.view["lists"]:
        own.do("duplicate", own.do("add", deck=each["name"])["key"])
    assert [finding for finding in own.view["findings"] if finding["pinned"]] == []


def test_an_entry_added_to_a_filtered_deck_is_in_that_deck(desk):
    decks = (
        "decks: {cards: {file: all.csv, where: {type: beast}}, spells: {file: all.csv, where: {type: spell}}}"
    )
    own = desk(files={"+game.yaml": decks, "all.csv": "id,name,type\n7,Fox,beast\n8,Zap,spell\n"})
    own.do("add", deck="cards")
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
    own.do("add", deck="cards")
    assert own.text() == "fox:\n  name: Fox\nfox-2:\n  name: Fox 2\nbird: {name: Owl}\nnew: {name: New}\n"
    with pytest.raises(EditRefused, match="a key of its own"):
        own.set("bird", "key", "fox")
    own = desk(
        files={"+game.yaml": "decks: {cards: {list: a}}", "cards.json": '{"a": ["Why?", "How?"], "b": 1}'}
    )
    own.set("Why?", "text", "Who?")
    own.do("add", deck="cards")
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
                each.do(verb, "Fox", deck="cards", heading="name", value="Elk")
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


def test_undo_goes_back_a_visit_to_a_field(desk):
    own = desk(files={"cards.yaml": TWO})
    for typed in ("S", "Slow"):
        own.set("Fox", "text", typed, run="1")
    own.do("delete", "Owl")
    assert own.do("undo")["key"] == own.key("Owl")
    own.do("undo")
    assert (own.text(), own.view["history"]) == (TWO, {"undo": "", "redo": 'text of "Fox"'})
    own.do("redo")
    assert own.text() == TWO.replace("Quick.", "Slow")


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


@pytest.mark.parametrize(
    ("files", "added"),
    [
        (
            {"cards.yaml": "- {name: Fox, type: Beast, cost: 3, image: fox.svg, count: 2}\n"},
            "- {name: New}\n",
        ),
        ({"cards.yaml": "- {rank: 7, suit: hearts}\n"}, "- {rank: New}\n"),
        ({"cards.csv": "Title,Cost,Notes\nFox,3,mine\n"}, "New,,\n"),
        (
            {
                "cards.yaml": "- {name: Fox, cost: 3, art: x}\n",
                "layouts/cards.yaml": "shapes: [{type: text, text: '{{ cost }}'}]",
            },
            '- {name: New, cost: ""}\n',
        ),
        (
            {
                "cards.yaml": "- {name: Fox, suit: blue, cost: 3}\n",
                "+game.yaml": "decks: {cards: {schema: s.json}}",
                "s.json": '{"required": ["suit", "cost"], "properties": {"suit": {"enum": ["red", "blue"]}, '
                '"cost": {"type": "integer", "minimum": 2}}}',
            },
            "- {name: New, suit: red, cost: 2}\n",
        ),
    ],
)
def test_a_new_entry_has_only_what_it_must_and_nothing_of_the_last(desk, files, added):
    own, name = desk(files=files), next(iter(files))
    own.do("add", deck="cards")
    assert own.text(name) == files[name] + added


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        (
            "cards.yaml",
            TWO,
            "# Animals\n- name: Elk  # red\n  text: 'Tall'\n\n"
            "- name: Owl\n  count: 2\n  cost: 4\n\n- name: Emu\n  count: 3\n",
        ),
        (
            "cards.csv",
            "name,text,count\nFox,Quick.,\nOwl,,2\n",
            "name,text,count,cost\nElk,Tall,,\nOwl,,2,4\nEmu,,3,\n",
        ),
    ],
)
def test_pasted_cells_are_one_edit(desk, name, typed, expected):
    own = desk(files={name: typed})
    fox, owl = own.editor.describe_table("cards")["rows"]
    rows = [
        {"key": fox["key"], "was": fox["values"], "values": {"name": "Elk", "text": "Tall"}},
        {"key": owl["key"], "was": owl["values"], "values": {"text": "", "cost": "4"}},
        {"values": {"name": "Emu", "text": "", "count": "3"}},
    ]
    own.do("paste", deck="cards", rows=rows)
    assert (own.text(name), own.key("Elk")) == (expected, fox["key"])
    own.do("undo")
    own.save(name, theirs := typed.replace("Quick.", "Sly"))
    with pytest.raises(EditConflict, match='text of "Fox" was changed elsewhere'):
        own.do("paste", deck="cards", rows=rows)
    assert own.text(name) == theirs


def test_pasted_keys_may_change_places(desk):
    own = desk(files={"cards.yaml": "a: {text: One}\nb: {text: Two}\n"})
    rows = [{"key": own.key(old), "was": {"key": old}, "values": {"key": new}} for old, new in ("ab", "ba")]
    own.do("paste", deck="cards", rows=rows)
    assert own.text() == "b: {text: One}\na: {text: Two}\n"


def test_nothing_is_added_to_a_list_that_holds_no_entries(desk):
    own = desk(files={"cards.yaml": "- a\n- b\n"})
    for verb in ("add", "duplicate"):
        with pytest.raises(EditRefused, match="not a set of fields"):
            own.do(verb, next(iter(own.session.entries.by_key)), deck="cards")


def test_a_new_row_goes_above_the_totals(desk):
    own = desk(files={"cards.csv": "name,a,b\nFox,2,1\nOwl,3,0.5\nTotal,5,1.5\n"})
    own.do("add", deck="cards")
    assert own.text("cards.csv") == "name,a,b\nFox,2,1\nOwl,3,0.5\nNew,,\nTotal,5,1.5\n"


@pytest.mark.parametrize("name", ["cards.csv", "cards.yaml"])
@pytest.mark.parametrize("heading", ["name", "count", "image"])
def test_no_value_locks_its_own_box(desk, name, heading):
    typed = {
        "cards.csv": "name,count,image\nFox,1,\nOwl,2,\n",
        "cards.yaml": "- name: Fox\n- {name: Owl, count: 2}\n",
    }
    own = desk(files={name: typed[name]})
    key = own.key("Owl")
    for value in ("#N/A", "=A1", "Total", "--- x ---", "<<<<<<< HEAD", "$1,000", "../x.png", "Fox", "Ã©"):
        with suppress(EditRefused):
            own.set(key, heading, value)
        assert not own.form(key)["fields"][heading]["locked"]
        own.set(key, heading, "2")


def test_a_table_has_only_its_own_decks_entries_and_a_pasted_one_joins_them(desk):
    decks = "decks: {cards: {file: all.csv, where: {type: a}}, more: {file: all.csv, where: {type: b}}}"
    own = desk(files={"+game.yaml": decks, "all.csv": "name,type\nFox,a\nZap,b\n"})
    own.do("paste", deck="cards", rows=[{"values": {"name": "Owl"}}])
    assert [row["values"]["name"] for row in own.editor.describe_table("cards")["rows"]] == ["Fox", "Owl"]
    assert own.text("all.csv") == "name,type\nFox,a\nOwl,a\nZap,b\n"


def test_a_pasted_cell_is_a_list_where_the_schema_wants_one(desk):
    own = desk("small-tidbit", {"themes.yaml": "- {name: Pets, words: [cat]}\n"})
    own.do("paste", deck="themes", rows=[{"values": {"name": "Farm", "words": "cow, hen"}}])
    assert own.text("themes.yaml").endswith("- {name: Farm, words: [cow, hen]}\n")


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
