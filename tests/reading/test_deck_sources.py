"""A deck's file, sheet, list, filter and columns."""

import json

import pytest
from deck_support import SHEET, decks, entries, layout, printed, said
from test_spreadsheets import workbook

from deckwright import check, render, validate
from support import GAMES, found, page_texts

NAMED = "columns: {name: Title, count: Qty}"
PACKS = """\
packs:
  base: {name: Base, cards: [{name: Axe}, {name: Fox}]}
  v1.5: {name: More, cards: [{name: Zap}]}
  soon: {name: Soon}
words: [ant, bee]
rounds:
  - {cards: {a: {name: Owl}}}
"""
TIDBIT = "format: 1\nrules: tidbit\ntitle: A\nplayers: {max: 2}\nrounds: 1\n"


def front(folder, tmp_path):
    return page_texts(render(folder, tmp_path / "out", only=["cards"]).files[0])[0]


def test_decks_share_a_file(game):
    lines = (
        f"things: {{file: data/all.csv, where: {{type: [item, spell]}}, {NAMED}}}",
        f"beasts: {{file: ./data/all.csv, where: {{type: beast}}, {NAMED}}}",
    )
    folder = game(files={"data/all.csv": SHEET, **decks(*lines)})
    assert printed(folder) == {"things": ["Axe", "Axe", "Zap", "Zap", "Zap"], "beasts": ["Fox"]}
    assert check(folder).findings == ()


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [("a.csv", "name,count\na,x", "wrong-type"), ("a.json", '[\n{"name" "a"}]', "json-syntax")],
)
def test_a_problem_in_a_shared_file_is_reported_once(game, name, text, code):
    folder = game(files={name: text, **decks(f"a: {{file: {name}}}", f"b: {{file: ./{name}}}")})
    assert found(validate(folder)) == [(code, name, 2)]


@pytest.mark.parametrize(("name", "text"), [("a.yaml", "- name: a\n" * 20), ("a.csv", "name\n" + "a\n" * 20)])
def test_a_shared_file_counts_once_but_cannot_be_multiplied_for_ever(game, monkeypatch, name, text):
    monkeypatch.setattr("deckwright.core.limits.GAME_VALUES", 120)
    monkeypatch.setattr("deckwright.core.limits.SHARED_VALUES", 600)
    for count, codes in ((3, []), (12, ["limit"])):
        lines = [f"d{number}: {{file: {name}}}" for number in range(count)]
        result = validate(game(files={name: text, **decks(*lines)}, name=f"of-{count}"))
        assert [finding.code for finding in result.findings] == codes


def test_sheets_are_decks_and_their_cells_are_told_apart(game):
    book = workbook(Items=[["name", "count"], ["Axe", 2]], Beasts=[["name", "count"], ["Fox", 1]])
    lines = decks("a: {file: all.xlsx, sheet: Items}", "b: {file: all.xlsx, sheet: beasts}")
    assert printed(game(files={"all.xlsx": book, **lines})) == {"a": ["Axe", "Axe"], "b": ["Fox"]}
    book = workbook(Items=[["name", "count"], ["Axe", "x"]], Beasts=[["name", "count"], ["Fox", "x"]])
    result = validate(game(files={"all.xlsx": book, **lines}, name="wrong"))
    assert found(result) == [("wrong-type", "all.xlsx", 2)] * 2
    assert 'sheet "Items", row 2' in said(result)


def test_a_missing_sheet_is_reported_at_each_line_that_names_it(game, monkeypatch):
    from deckwright.core.errors import Mistake

    def lacking(*_, **__):
        raise Mistake("missing-file", "no such sheet", "Name another.")

    monkeypatch.setattr("deckwright.formats.workbooks.workbook.read_workbook", lacking)
    lines = decks("a: {file: all.xlsx, sheet: X}", "b: {file: all.xlsx, sheet: x}")
    result = validate(game(files={"all.xlsx": b"PK", **lines}))
    assert found(result) == [("missing-file", "game.yaml", 5), ("missing-file", "game.yaml", 6)]


@pytest.mark.parametrize(
    ("path", "field", "expected"),
    [
        ("packs.base.cards", "name", ["Axe", "Fox"]),
        ("packs.v1.5.cards", "name", ["Zap"]),
        ("packs.*.cards", "name", ["Axe", "Fox", "Zap"]),
        ("packs", "id", ["base", "v1.5", "soon"]),
        ("rounds.0.cards", "name", ["Owl"]),
        ("words", "text", ["ant", "bee"]),
    ],
)
def test_a_list_is_found_by_its_path(game, path, field, expected):
    folder = game(files={"cards.yaml": PACKS, **decks(f"cards: {{list: {path}}}")})
    assert printed(folder, field) == {"cards": expected}


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("{TYPE: spell}", "Zap"),
        ("{cost: 2}", "Fox"),
        ("{cost: {min: 2}}", "Fox Zap"),
        ("{cost: {min: 0.5, max: 2}, type: [item, spell]}", "Axe"),
        ("{name: [Axe, Fox]}", "Axe Fox"),
        ("{count: 1}", "Fox"),
        ("{qty: }", "Fox"),
        ("{}", "Axe Fox Zap"),
    ],
)
def test_a_filter(game, where, expected):
    text = SHEET.replace("beast,2", "beast,2.0")
    folder = game(files={"cards.csv": text, **decks(f"cards: {{where: {where}, {NAMED}}}")})
    assert [card["name"] for card in entries(folder)] == expected.split()
    assert validate(folder).findings == ()


def test_a_filter_looks_into_lists_and_keeps_codes_as_typed(game):
    cards = [{"name": "a", "tags": ["x", "y"], "code": "007", "rare": True}, {"name": "b", "code": 7}]
    lines = (
        "a: {where: {tags: y}}",
        "b: {where: {code: 007}}",
        "c: {where: {code: 7}}",
        "d: {where: {rare: true}}",
    )
    lines = [line.replace("{where", "{file: all.json, where") for line in lines]
    folder = game(files={"all.json": json.dumps(cards), **decks(*lines)})
    assert printed(folder) == {"a": ["a"], "b": ["a"], "c": ["b"], "d": ["a"]}


@pytest.mark.parametrize(
    ("row", "where", "advice"),
    [
        ("Owl,beast,1,1", "{type: [item, spel]}", 'Did you mean "Spell"'),
        ("Owl,beast,$1,1", "{cost: {max: 2}}", '"$1"'),
        ("Owl,beast,1.200,1", "{cost: {max: 2}}", '"1.200"'),
        ('Owl,"beast, item",1,1', "{type: item}", '"beast, item"'),
    ],
)
def test_a_filter_refuses_to_drop_entries_that_it_may_be_meant_to_keep(game, row, where, advice):
    result = validate(game(files={"cards.csv": SHEET + row, **decks(f"cards: {{where: {where}, {NAMED}}}")}))
    assert (found(result), result.ok) == ([("unused-setting", "game.yaml", 5)], False)
    assert advice in said(result)


def test_rows_that_are_left_out_cause_no_errors(game):
    files = {
        "cards.csv": "id,name,type,count,cost,power\na,Axe,item,2,1,\na,Fox,beast,many,#REF!,9\n,Total,,2,,",
        "own.json": '{"properties": {"id": {}, "name": {}, "cost": {"type": "integer"}}, '
        '"additionalProperties": false}',
        **decks("cards: {where: {type: item}, schema: own.json}"),
    }
    assert printed(game(files=files)) == {"cards": ["Axe", "Axe"]}
    files["cards.csv"] += "\nb,Owl,#REF!,1,1,\nc,Elm, tall,item,1,1,1"
    assert found(validate(game(files=files, name="unsure"))) == [
        ("bad-table", "cards.csv", n) for n in (5, 6)
    ]


@pytest.mark.parametrize(
    ("settings", "code", "advice"),
    [
        ("file: crads.csv", "missing-file", 'mean "cards.csv"'),
        ("file: ../outside.csv", "outside-folder", "--allow"),
        ("file: link.csv", "outside-folder", "--allow"),
        ("file: notes.txt", "bad-value", ".json"),
        ("sheet: Cards", "bad-value", "for a workbook"),
        ("list: cards", "bad-value", "for YAML or JSON"),
        ("file: book.xlsx, list: cards", "bad-value", "for YAML or JSON"),
        ("file: packs.yaml, headings: [a]", "bad-value", "for a spreadsheet"),
        ("file: packs.yaml, list: packs.bsae.cards", "bad-value", 'mean "base"'),
        ("file: packs.yaml, list: packs.*.crads", "bad-value", 'mean "cards"'),
        ("file: packs.yaml, list: packs.base", "bad-value", '"packs.base.cards"'),
        ("file: packs.yaml, list: rounds.1", "bad-value", "up to 0"),
        ("file: packs.yaml, list: packs.base.name", "bad-value", "no list"),
        ("where: {tpye: item}", "unknown-key", 'mean "Type"'),
        ("where: {type: itme}", "bad-value", 'mean "item"'),
        ("where: {type: item, cost: 3}", "bad-value", "none of the 3"),
        ("where: {cost: {max: two}}", "wrong-type", "a number"),
        ("where: {cost: {mx: 2}}, columns: {count: Qty}", "unknown-key", 'mean "max"'),
        ("columns: {count: Qyt}", "bad-value", 'mean "Qty"'),
        ("columns: {cuont: Qty}", "unknown-key", 'mean "count"'),
        ("columns: {Qty: count}", "unknown-key", "field comes first"),
    ],
)
def test_a_wrong_setting_is_one_error_at_its_line(game, tmp_path, settings, code, advice):
    files = {"cards.csv": SHEET, "packs.yaml": PACKS, "notes.txt": "name\na", "book.xlsx": b""}
    folder = game(files=files | decks(f"cards: {{{settings}}}"))
    (tmp_path / "outside.csv").write_text(SHEET)
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    result = validate(folder)
    assert (found(result), result.ok) == ([(code, "game.yaml", 5)], False)
    assert advice in said(result)


def test_a_missing_deck_is_offered_the_file_that_is_there(game):
    assert "`file: data.csv`" in said(validate(game(files={"data.csv": SHEET})))


@pytest.mark.parametrize(
    ("text", "columns", "template", "expected"),
    [
        (SHEET, "{name: Title, count: Qty}", "{{ name }}={{ Title }}/{{ qty }}", "Axe=Axe/2"),
        ("Name,ID\na,7\nb,7\nc,", "{id: none}", "{{ name }}{{ ID }}/{{ id }}.", "a7/7. b7/7. c/."),
        ("name,id\na,7\nb,7", "{ID: none}", "{{ name }}{{ id }}", "a7 b7"),
        ("name,count\na,many", "{count: none}", "{{ count }}", "many"),
        ("Text,Rule\nold,\nold,new", "{text: Rule}", "{{ Text }}/{{ text }}.", "old/. old/new."),
        ("name,image\na,big", "{image: none}", "{{ image }}", "big"),
    ],
)
def test_a_column_stays_printable(game, tmp_path, text, columns, template, expected):
    files = {"cards.csv": text, "layouts/cards.yaml": layout(template)}
    folder = game(files=files | decks(f"cards: {{columns: {columns}}}"))
    assert expected in " ".join(front(folder, tmp_path).split())
    assert check(folder).findings == ()


def test_the_built_in_layout_leaves_a_freed_column_alone(game):
    files = {"cards.csv": "name,Image,Next\na,https://example.org/a.png,2"}
    result = check(game(files=files | decks("cards: {columns: {image: none, count: Next}}")))
    assert (result.findings, result.summary) == ((), "2 cards.")


@pytest.mark.parametrize("field", ["name", "Title"])
def test_an_own_schema_may_use_either_name(game, field):
    schema = {"properties": {field: {"maxLength": 3}, "id": {}}, "required": [field, "id"]}
    files = {
        "own.json": json.dumps(schema | {"additionalProperties": False}),
        "cards.csv": "Title,Qty,id\nAxe,2,7\nElm,1,7\n",
        **decks("cards: {schema: own.json, columns: {name: Title, count: Qty, id: none}}"),
    }
    assert printed(game(files=files), "id") == {"cards": [7, 7, 7]}
    files["cards.csv"] += "Sword,1,7"
    assert found(validate(game(files=files, name="long"))) == [("out-of-range", "cards.csv", 4)]


def test_a_total_under_a_mapped_count_is_no_card(game):
    folder = game(files={"cards.csv": SHEET + ",,,5", **decks(f"cards: {{{NAMED}}}")})
    assert found(validate(folder)) == [("bad-table", "cards.csv", 5)]


def test_a_word_game_reads_its_decks_from_one_table(game):
    files = {
        "game.yaml": TIDBIT + "decks:\n"
        "  tiles: {file: all.csv, where: {deck: tile}, columns: {text: Label, count: Qty, By: none}}\n"
        "  themes: {file: all.csv, where: {deck: theme}, columns: {name: Label, words: List, By: none}}\n",
        "all.csv": 'Deck,Label,Qty,List,By\ntile,A,9,,me\ntheme,Pets,,"cat, dog",me\ntheme,Zoo,,ape,me',
        "tiles.yaml": None,
        "themes.yaml": None,
    }
    folder = game("small-tidbit", files)
    assert entries(folder, "tiles") == [{"text": "A", "count": 9}]
    assert entries(folder, "themes")[0] == {"name": "Pets", "words": ["cat", "dog"]}


def test_a_filter_sees_a_field_that_is_left_at_its_default(game):
    files = {"+game.yaml": "decks: {cards: {where: {kind: crossword}}}", "+cards.yaml": "- {kind: bonus}"}
    everything = entries(GAMES / "small-dice-t")
    assert entries(game("small-dice-t", files)) == [card for card in everything if "grid" in card]


def test_a_word_games_unknown_column_is_told_how_to_map_it(game):
    result = validate(game("small-tidbit", {"tiles.yaml": None, "tiles.csv": "text,Amount,By\nA,9,me"}))
    assert "`columns: {count: Amount}`" in said(result) and "`columns: {By: none}`" in said(result)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("3", "wrong-type"),
        ("[tiles]", "wrong-type"),
        ("{tiles: [a]}", "wrong-type"),
        ("{tiles: {card: mini}}", "unknown-key"),
        ("{tiles: {schema: a}}", "unknown-key"),
        ("{tile: {file: tiles.yaml}}", "unknown-key"),
        ("{goods: {}}", "missing-file"),
    ],
)
def test_decks_that_a_word_game_cannot_use_are_an_error(game, typed, code):
    result = validate(game("small-tidbit", {"game.yaml": f"{TIDBIT}decks: {typed}"}))
    assert (found(result), result.ok) == ([(code, "game.yaml", 6)], False)
