"""Copies, rows and files that would be lost get a finding; and ordinary files get none."""

import pytest
from deck_support import decks, entries, layout, printed, said
from test_spreadsheets import workbook

from deckwright import check, load, validate
from deckwright.core.wording import percent
from deckwright.editing.copying import copy_game
from support import PLAIN, found, run

FOX = {"cards.yaml": "- name: Fox"}
FOX_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'


@pytest.mark.parametrize(
    "files",
    [
        {"layouts/cards.yaml": layout("{{ amount }} gold")},
        {"layouts/cards-back.yaml": layout('{{ card["Amount"] }}')},
        {
            "layouts/cards.yaml": "shapes: [{type: layout, name: coin}]",
            "layouts/coin.yaml": layout("{{ Amount }}"),
        },
        {"cards.csv": "Name,Amount,Count\nFox,3,1"},
        {"cards.csv": "Name,Amount\nFlour,2 cups"},
        {"cards.csv": "Name,Qty\nFox,1\nOwl,"},
        decks("cards: {columns: {count: none}}"),
    ],
)
def test_an_amount_that_is_no_count_is_left_alone(game, files):
    assert validate(game(files={"cards.csv": "Name,Amount\nFox,3"} | files)).findings == ()


def test_a_repeated_id_is_given_a_way_out(game):
    files = {"cards.csv": "Name,ID\nRed,7\nBlue,7"}
    result = validate(game(files=files))
    assert found(result) == [("duplicate-id", "cards.csv", 3)]
    assert "`columns: {id: none}`" in said(result)
    mended = game(files=files | decks("cards: {columns: {id: none}}"), name="mended")
    assert [piece.id for piece in load(mended).decks()[0].pieces] == ["Red", "Blue"]


def test_a_field_called_pack_is_no_slip_for_back(game):
    assert check(game(files={"cards.csv": "text,pack\na,1"})).findings == ()


def test_null_in_a_word_list_is_a_word(game):
    folder = game("small-tidbit", {"+themes.yaml": "- name: Nothing\n  words: [null, nil]\n  hint: null"})
    assert found(validate(folder)) == []
    assert entries(folder, "themes")[-1]["words"] == ["null", "nil"]


@pytest.mark.parametrize(
    "text",
    [
        "- name: a\n\t\n- name: b",
        "\t# note\n- name: a\n  \t \n\t\t# note\n- name:\tb\t\n\t",
        "-\t{name: a}\n-\t\t{name: b}",
        "- name: a\n  text: |\n    one\n\t\n- name: b",
    ],
)
def test_tabs_that_indent_nothing_are_read(game, text):
    assert printed(game(files={"cards.yaml": text.encode()})) == {"cards": ["a", "b"]}


def test_a_tab_in_a_block_of_text_is_kept(game):
    assert entries(game(files={"cards.yaml": b"- text: |\n    a\n    \t# b\n"})) == [{"text": "a\n\t# b\n"}]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("?__/_../_..", "?__/_../_.."),
        ("[?__, _?., ?]", ["?__", "_?.", "?"]),
        ("?", "?"),
        (":)", ":)"),
        ("Why? Who,\n   b: ?x", "Why? Who"),
        ('"a, ?b: :c"', "a, ?b: :c"),
    ],
)
def test_a_value_in_brackets_may_start_with_a_sign(game, typed, value):
    assert entries(game(files={"cards.yaml": f"- {{a: {typed}}}"}))[0]["a"] == value


def test_a_spaced_wild_in_brackets_is_named(game):
    result = validate(game(files={"cards.yaml": "- {id: a, grid: ? _ _/_ . .}"}))
    assert found(result) == [("yaml-syntax", "cards.yaml", 1)]
    assert '"?" and a space' in said(result)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("dice.yaml", "# Ours\n- {faces: AEIOUY, count: 16}"),
        ("spells.csv", "Title;Qty\nZap;2"),
        ("more (2).json", '[{"name": "Owl"}]'),
        ("tokens.xlsx", workbook(S=[["name"], ["Coin"]])),
    ],
    ids=["yaml", "csv", "json", "xlsx"],
)
def test_a_file_that_no_deck_reads_is_given_its_line(game, name, data):
    result = validate(game(files=FOX | {name: data}))
    assert found(result) == [("unused-file", name, 1)]
    line = result.findings[0].remedy.split("`")[1]
    assert set(load(game(files=FOX | {name: data, "+game.yaml": line}, name="b")).files.values()) == {
        *FOX,
        name,
    }


def test_the_usual_deck_is_missed_when_others_are_named(game):
    folder = game(files=FOX | {"coins.yaml": "- name: a", **decks("coins:")})
    assert found(validate(folder)) == [("unused-file", "cards.yaml", 1)]


def test_other_files_are_no_strays(game, tmp_path):
    files = {
        "card.schema.json": '{"properties": {"name": {}}}',
        "package.json": '{"name": "mine"}',
        "mkdocs.yml": "nav:\n- name: a",
        "jobs.yaml": "- task: draw",
        "cards-old.yaml": "- name: a",
        "playtest scores.csv": "Name,Score\nAnn,3",
        "odds.csv": "Turn,Chance\n1,0.5",
        "later.yaml": "- name: a",
        "broken.xlsx": "x",
        "art/list.csv": "name\na",
        "+game.yaml": "# later.yaml comes next year",
    }
    folder = game(files=FOX | files)
    (tmp_path / "private.yaml").write_text("- name: a")
    (folder / "link.yaml").symlink_to(tmp_path / "private.yaml")
    (folder / "loop.yaml").symlink_to(folder / "loop.yaml")
    assert validate(folder).findings == ()


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("Foe,Cost,Side,Kind\nAxe,1,Back,Text\nFox,2,Up,Map", "", ["Axe", "Fox"]),
        (
            "My deck\nFoe,Cost,Side,Kind\nAxe,1,Up,Map\n\nFox,2,Back,Text\nOwl,3,Up,Map",
            "",
            ["Axe", "Fox", "Owl"],
        ),
        (",Foe,Cost\n0,Axe,1\n1,Fox,2\n2,Owl,3", "", ["Axe", "Fox", "Owl"]),
        ("Foe,Side,Kind\nAxe,Back,Text\nFox,Up,Map", "columns: {name: Foe}", ["Axe", "Fox"]),
        ("By,Ann,in,May\n\nName,Text,Foe,2\na,b,Axe,c", "", ["Axe"]),
        ("Axe;1\nFox, red;2", "headings: [Foe, Cost]", ["Axe", "Fox, red"]),
    ],
)
def test_no_card_is_taken_for_the_header(game, text, settings, expected):
    folder = game(files={"cards.csv": text, **decks(f"cards: {{{settings}}}")})
    assert (printed(folder, "Foe"), validate(folder).findings) == ({"cards": expected}, ())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Foe,Side,Kind\nAxe,Back,Text\nFox,Up,Map", 1),
        ("Axe,Sharp,1\nFox,Quick,1\nname,text,count\nOwl,Wise,1", 1),
        ("Word\nAxe\nFox\n\nBack\nOwl", 1),
        ('name,text,count\nAxe,"Sharp,1\nFox,Quick,1\nNail,5",1', 2),
        ('name\ttext\nAxe\t"Sharp\nNail\t5"', 2),
    ],
)
def test_rows_that_may_be_lost_are_reported(game, text, line):
    assert found(validate(game(files={"cards.csv": text}))) == [("skipped-row", "cards.csv", line)]


@pytest.mark.parametrize(
    "text",
    [
        "My deck\nAuthor,Ann\nVersion,2\n\nname,count\nFox,1",
        "Stats,,Art\nname,cost,image\nFox,1,",
        'name,text\nFox,"Run\nthen, hide"',
    ],
)
def test_a_title_or_a_cell_of_several_lines_is_no_lost_row(game, text):
    folder = game(files={"cards.csv": text})
    assert (printed(folder), validate(folder).findings) == ({"cards": ["Fox"]}, ())


@pytest.mark.parametrize(
    ("typed", "refused"), [("1,5mm", True), ("-0,2 cm", True), ("1mm,5mm", False), ("1,0mm", False)]
)
def test_a_back_offset_with_a_decimal_comma(game, tmp_path, typed, refused):
    folder = game(files={"cards.yaml": "- name: A"})
    options = (f"--back-offset={typed}", "--only", "cards", "--out", tmp_path)
    assert ("one length or two" in run("pdf", folder, *options, status=2 * refused).stderr) == refused
    (folder / "game.yaml").write_text(f"{PLAIN}print:\n  back_offset: {typed}")
    assert found(validate(folder)) == [("decimal-comma", "game.yaml", 5)] * refused


@pytest.mark.parametrize("typed", ["art/Fox.svg", "ART/fox.svg", "Art\\\\FOX.SVG"])
def test_a_file_is_found_whatever_its_capitals(game, tmp_path, typed):
    files = {"cards.yaml": f'- {{name: A, image: "{typed}"}}', "art/fox.svg": FOX_SVG, "art/fox.png": ""}
    folder = game(files=files)
    assert found(check(folder)) == []
    assert [name for name in copy_game(load(folder)).files if "fox.svg" in name.lower()] == ["art/fox.svg"]


def test_a_folder_of_layouts_is_found_whatever_its_capitals(game):
    assert found(check(game(files=FOX | {"Layouts/Cards.YAML": "shapes: 1"}))) == [
        ("wrong-type", "Cards.YAML", 1)
    ]


def test_two_files_that_differ_only_in_capitals_are_not_chosen_between(game):
    files = {"cards.yaml": "- {name: A, image: FOX.svg}", "fox.svg": FOX_SVG, "Fox.svg": FOX_SVG}
    if len(list((folder := game(files=files)).iterdir())) < 4:
        pytest.skip("this disk ignores case")
    [finding] = check(folder).findings
    assert finding.message.endswith('"FOX.svg" could be "Fox.svg" or "fox.svg"')


@pytest.mark.parametrize(
    ("share", "limit", "shown"),
    [
        (0.8996, 0.9, "89.96%"),
        (0.896, 0.9, "89.6%"),
        (0.85, 0.9, "85%"),
        (0.906, 0.908, "90.6%"),
        (0.9004, 0.9, "90.04%"),
    ],
)
def test_a_share_is_never_rounded_onto_the_threshold_that_it_misses(share, limit, shown):
    assert percent(share, limit) == shown
