"""Decks as CSV, TSV and xlsx, as spreadsheets really save them."""

import datetime
import io

import pytest
from openpyxl import Workbook

from deckwright import load, validate
from deckwright.core.located import to_plain
from support import found

CLEAN = 'id,name,count\n007,"Café, ""noir""",2\n174430,Fox,\n'
CARDS = [{"id": "007", "name": 'Café, "noir"', "count": 2}, {"id": "174430", "name": "Fox"}]
SEMICOLONS = 'id;name;count\n007;"Café, ""noir""";2,0\n174430;Fox;\n'
TABS = 'id\tname\tcount\n007\tCafé, "noir"\t2\n174430\tFox\t\n'


def workbook(*, formats=None, merge=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, pattern in (formats or {}).items():
        sheet[cell].number_format = pattern
    if merge:
        sheet.merge_cells(merge)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def cards(game, name, data):
    return to_plain(load(game(files={name: data})).content.entries["cards"])


ROWS = [["id", "name", "count"], ["007", 'Café, "noir"', 2.0], [174430, "Fox"]]
SAVED = {
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "declared.csv": "sep=;\n" + SEMICOLONS,
    "unicode text.csv": TABS.encode("utf-16"),
    "tabs.tsv": TABS,
    "title.csv": "My deck,,\nDraft 2,May,\n,,\n" + CLEAN,
    "padded.csv": ",,,,\n" + "".join(f",{line},\n\n" for line in CLEAN.splitlines()),
    "headings.csv": CLEAN.replace("id,name,count", " ID , Name,COUNT "),
    "header again.csv": CLEAN.replace("174430", "id,name,count\n174430"),
    "decimals.csv": CLEAN.replace(",2\n", ",2.0\n"),
    "zeros kept.csv": CLEAN.replace("007", '="007"'),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "plain.xlsx": workbook(Sheet1=ROWS),
    "title.xlsx": workbook(Sheet1=[["My deck"], [], *([None, *row] for row in ROWS)]),
    "named sheet.xlsx": workbook(Old=[["name"], ["Owl"]], Cards=ROWS),
    "notes.xlsx": workbook(About=[["Read me"], ["Ask before you edit."]], Sheet1=ROWS, Sheet2=[]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(game, name):
    assert cards(game, "cards." + name.rpartition(".")[2], SAVED[name]) == CARDS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name\nSalt, pepper\nname", [{"name": "Salt, pepper"}, {"name": "name"}]),
        ("Word\nFox\nBack\nOwl", [{"Word": "Fox"}, {"Word": "Back"}, {"Word": "Owl"}]),
        ("Foe,Cost\na|b|c,1\nd|e|f,", [{"Foe": "a|b|c", "Cost": 1}, {"Foe": "d|e|f", "Cost": ""}]),
        ("My deck\nHit Points,Cost\n3,1.10", [{"Hit Points": 3, "Cost": "1.10"}]),
        (
            "name,text\n'=1+1,'tis\n'#N/A,+1",
            [{"name": "=1+1", "text": "'tis"}, {"name": "#N/A", "text": "+1"}],
        ),
        ('name,cost (yaml)\na,"{gold: 2, tags: [x]}"', [{"name": "a", "cost": {"gold": 2, "tags": ["x"]}}]),
        ("name,#\na,1\nTotal,5", [{"name": "a", "#": 1}, {"name": "Total", "#": 5}]),
    ],
)
def test_cells(game, text, expected):
    assert cards(game, "cards.csv", text) == expected


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (True, "General", "TRUE"),
        (7, "000", "007"),
        (1.1, "0.00", "1.10"),
        (2.5, '#,##0.00\\ "€"', "2.50 €"),
        (3, "[$£-809]0;[RED]-0", "£3"),
        ("'+2 gold", "General", "+2 gold"),
        (0.25, "0%", "25%"),
        (0.1 + 0.2, "General", "0.3"),
        (datetime.date(2024, 1, 2), "yyyy-mm-dd", "2024-01-02"),
        (datetime.date(2024, 1, 2), r"yyyy\-mm\-dd;@", "2024-01-02"),
        ("a_x000D_\nb", "@", "a\nb"),
    ],
)
def test_a_workbook_cell_reads_as_it_is_shown(game, value, pattern, text):
    data = workbook(Sheet=[["name"], [value]], formats={"A2": pattern})
    assert cards(game, "cards.xlsx", data) == [{"name": text}]


def test_a_merged_cell_belongs_to_each_of_its_rows(game):
    data = workbook(Sheet=[["name", "back"], ["a", "Red"], ["b"]], merge="B2:B3")
    assert [card["back"] for card in cards(game, "cards.xlsx", data)] == ["Red", "Red"]


@pytest.mark.parametrize(
    "cell",
    [
        "ant, null, polar bear",
        "ant;null|polar bear,",
        "ant\nnull\npolar bear",
        "['ant', 'null', 'polar bear']",
    ],
)
def test_a_word_list_in_a_cell(game, cell):
    folder = game("small-tidbit", {"themes.yaml": None, "themes.csv": f'name,words\nAll,"{cell}"'})
    assert load(folder).content.entries["themes"][0]["words"] == ["ant", "null", "polar bear"]


def test_grids_in_cells_beside_a_column_of_notes(game):
    text = 'id,points,grid,count,# Notes\na,1,"_A_\n?..",3,too easy?\n,,,,more soon\nb,1,_a_/?..,3,\n'
    model = load(game("small-dice-t", {"cards.yaml": None, "cards.csv": text})).model
    assert [card.grid.rows for card in model.cards] == [("_A_", "?..")] * 2


def test_a_mistyped_heading_is_reported_once(game):
    result = validate(game("small-tidbit", {"tiles.yaml": None, "tiles.csv": "txet,count\nA,5\nB,5"}))
    assert found(result) == [("unknown-key", "tiles.csv", 1)]
    assert 'mean "text"' in result.findings[0].remedy


@pytest.mark.parametrize(
    ("data", "code", "line", "said"),
    [
        ('name,text,count\na,"x\ny",1\nb,c,two', "wrong-type", 4, "row 3, column C"),
        ("name,text\na,Salt, pepper", "bad-table", 2, "no heading (row 2, column C)"),
        ('name,text\na,"b\nc,d', "bad-table", 2, "quote"),
        ("a,b;c\n1,2;3", "bad-table", 1, "commas and with semicolons"),
        ("name,Name\na,b", "duplicate-key", 1, "row 1, column B"),
        ("name,count\na,#NAME?", "bad-table", 2, 'error "#NAME?" (row 2, column B)'),
        ("name,count\na,2\nb,3\nTotal,5", "bad-table", 4, "adds up"),
        ("name,count\na,2\nb,3\n,5", "bad-table", 4, "adds up"),
        ("name,x (yaml)\na,[b", "yaml-syntax", 2, "row 2, column B"),
        ('name,x (yaml)\na,"{b: 1, b: 2}"', "duplicate-key", 2, "row 2, column B"),
        ("name,text\n", "empty-file", 1, "no rows"),
        (",,\n", "empty-file", 1, "empty"),
        (workbook(S=[["name", "count"], ["a", "=1+1"]]), "bad-table", 2, "no saved value (row 2, column B)"),
        (workbook(S=[["name", "text"], ["a", "#REF!"]]), "bad-table", 2, "#REF!"),
        (workbook(S=[["name", "text"], ["a", datetime.time(1, 30)]]), "bad-table", 2, "date or time"),
        (workbook(A=ROWS, B=[["x", "y"], [1, 2]]), "bad-table", 1, "several sheets"),
        (workbook(S=ROWS)[:500], "bad-table", 1, "not a workbook"),
        (b"", "empty-file", 1, "empty"),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else None,
)
def test_a_fault_is_one_finding_that_names_its_cause(game, data, code, line, said):
    name = "cards.xlsx" if isinstance(data, bytes) else "cards.csv"
    result = validate(game(files={name: data}))
    assert found(result) == [(code, name, line)]
    assert said in result.findings[0].message


def test_a_cell_that_cannot_be_read_is_not_also_blank(game):
    data = workbook(S=[["text", "count"], ["=A1", 9]])
    folder = game("small-tidbit", {"tiles.yaml": None, "tiles.xlsx": data})
    assert found(validate(folder)) == [("bad-table", "tiles.xlsx", 2)]
