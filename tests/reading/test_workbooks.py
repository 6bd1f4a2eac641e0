"""Sheets, warnings and guards, in .xlsx, Strict Open XML and .ods alike."""

import zipfile

import pytest

from books import KINDS, Hidden, Number, Styled, build_parts, build_workbook, ods_cell, ods_parts, zip_parts
from deckwright import load, validate
from deckwright.core.errors import Mistake
from deckwright.formats.workbooks.workbook import read_workbook
from deckwright.formats.workbooks.worksheet import merge_row_warnings
from support import found, run

HEAD = ["name", "text", "count"]
each_kind = pytest.mark.parametrize("kind", KINDS)


def read(data, sheet="", **options):
    """The rows' cells by their numbers, and the findings."""
    findings = []
    rows = read_workbook(data, "cards.book", set(HEAD), findings, sheet, **options)
    return {row.number: row.cells for row in rows}, merge_row_warnings(findings)


def places(findings):
    return [(finding.severity, finding.code, finding.line, finding.column) for finding in findings]


def refusal(data, sheet=""):
    with pytest.raises(Mistake) as caught:
        read(data, sheet)
    return caught.value


@each_kind
def test_cells_keep_their_places(kind):
    rows, findings = read(
        build_workbook(kind, One=[["My deck"], [], HEAD, ["Fox & <hen>", None, 2], [" '+1 ", 0.5]])
    )
    assert rows == {
        1: {0: "My deck"},
        3: dict(enumerate(HEAD)),
        4: {0: "Fox & <hen>", 2: "2"},
        5: {0: "+1", 1: "0.5"},
    }
    assert not findings


@each_kind
@pytest.mark.parametrize(("sheet", "first"), [("", "a"), ("ÉTÉ", "b"), ("old", "c")])
def test_a_sheet_is_named_in_any_case_even_if_hidden(kind, sheet, first):
    data = build_workbook(kind, Été=[HEAD, ["b"]], Cards=[HEAD, ["a"]], Old=Hidden([HEAD, ["c"]]))
    assert read(data, sheet)[0][2] == {0: first}


@each_kind
def test_a_hidden_sheet_and_notes_are_passed_over(kind):
    data = build_workbook(kind, Old=Hidden([HEAD, ["c"]]), About=[["Read me"], ["Soon"]], New=[HEAD, ["a"]])
    assert read(data)[0][2] == {0: "a"}


@each_kind
def test_the_remedies_for_a_sheet_that_is_missing_or_in_doubt(kind):
    data = build_workbook(kind, **{"Spells: new": [HEAD, ["a"]], "Items": [HEAD, ["b"]]})
    missing, doubt = refusal(data, "itmes"), refusal(data)
    assert missing.code == "missing-file"
    assert 'mean "Items"' in missing.remedy and '"Spells: new" and "Items"' in missing.remedy
    assert doubt.code == "bad-table" and 'sheet: "Spells: new"' in doubt.remedy


@each_kind
def test_hidden_and_struck_rows_are_read_with_one_warning_each(kind):
    struck = [[Styled("b", "strike"), "x", 1], [[("c", "strike"), ("d", "strike")], "x"]]
    rows, findings = read(build_workbook(kind, S=[HEAD, ["a"], *struck, *[Hidden(["e"])] * 300]))
    assert len(rows) == 304
    assert places(findings) == [("warning", "hidden-row", 3, 1), ("warning", "hidden-row", 5, 1)]
    assert "likewise in row 4" in findings[0].message and "290 more" in findings[1].message


def test_convert_names_a_hidden_row_that_it_brings_into_sight(game):
    folder = game(files={"cards.xlsx": build_workbook("xlsx", S=[["name"], ["Fox"], Hidden(["Secret"])])})
    assert (
        "cards.xlsx:3:1 warning[hidden-row]" in run("convert", folder / "cards.xlsx", "--to", "yaml").stderr
    )


def test_only_the_hidden_rows_that_a_filter_keeps_are_named(game):
    rows = [["name", "set"], Hidden(["a", "cut"]), Hidden(["b", "base"]), Hidden(["c", "cut"])]
    files = {
        "cards.xlsx": build_workbook("xlsx", S=rows),
        "+game.yaml": "decks: {cards: {where: {set: base}}}",
    }
    result = validate(game(files=files))
    assert found(result) == [("hidden-row", "cards.xlsx", 3)]
    assert "likewise" not in result.findings[0].message


@each_kind
def test_a_filter_sees_the_number_that_a_cell_holds(game, kind):
    rows = [["name", "cost"], ["a", Number(2, '"$"0', "$2")], ["b", Number(3, '"$"0', "$3")]]
    files = {
        f"cards.{kind[-4:].lstrip('.')}": build_workbook(kind, S=rows),
        "+game.yaml": "decks: {cards: {where: {cost: {max: 2}}}}",
    }
    assert [card["name"] for card in load(game(files=files)).content.entries["cards"]] == ["a"]


def test_a_total_with_decimals_is_left_out(game):
    folder = game(files={"cards.csv": "name,cost,weight\na,1,0.5\nb,2,1\nTotal,3,1.5\n"})
    assert (found(validate(folder)), len(load(folder).content.entries["cards"])) == ([], 2)


@each_kind
def test_what_would_not_print_otherwise_is_no_warning(kind):
    mixed = [("Na", "b"), ("me", "")]
    rows = [
        Hidden([mixed]),
        [mixed, "text", "Qty", "# Notes", "accept"],
        Hidden(["none of it", mixed, 0]),
        Hidden(["accepted", mixed, 1, None, "hidden-row, cell-format"]),
        Hidden([]),
        [Styled("a", "b"), [("all ", "i"), ("of it", "i"), (" ", "b")], 1, mixed],
        ["b", Styled("an old text", "strike"), 1],
    ]
    assert read(build_workbook(kind, S=rows), counts={"qty"})[1] == []


def test_a_format_that_is_not_understood_is_one_error():
    rows, findings = read(build_workbook("xlsx", S=[HEAD, *[["a", Number(12, "[DBNum1]0", "")]] * 3]))
    assert rows[2][1] == "12"
    assert [(f.code, f.line, f.column, f.is_doubt) for f in findings] == [("cell-format", 2, 2, True)]
    assert "likewise in rows 3 and 4" in findings[0].message


def row(*cells, **attributes):
    said = "".join(f' table:{name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<table:table-row{said}>{''.join(cells)}</table:table-row>"


def cell(inside="<text:p>x</text:p>", attributes=""):
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


def ods(*rows, prologue=""):
    xml = f'<table:table table:name="S">{row(*map(ods_cell, HEAD))}{"".join(rows)}</table:table>'
    return zip_parts(ods_parts(xml, prologue))


def across(times):
    return f'table:number-columns-repeated="{times}"'


def test_repeats_groups_and_merges_in_an_ods():
    covered = "<table:covered-table-cell><text:p>unseen</text:p></table:covered-table-cell>"
    data = ods(
        row(cell(attributes=across(2)), cell("", across(16000)), number_rows_repeated=2),
        row(cell("", across(16384)), number_rows_repeated=1_000_000),
        "<table:table-row-group>",
        row(ods_cell("a"), cell(attributes='table:number-rows-spanned="2"')),
        row(ods_cell("b"), covered, ods_cell(3)),
        "</table:table-row-group>",
    )
    assert list(read(data)[0].items())[1:] == [
        (2, {0: "x", 1: "x"}),
        (3, {0: "x", 1: "x"}),
        (1_000_004, {0: "a", 1: "x"}),
        (1_000_005, {0: "b", 1: "x", 2: "3"}),
    ]


@pytest.mark.parametrize(
    ("inside", "attributes", "text"),
    [
        ('<text:p>a <text:s text:c="2"/>b<text:line-break/>c</text:p><text:p>d</text:p>', "", "a   b\nc\nd"),
        ("<office:annotation><text:p>why?</text:p></office:annotation><text:p>a</text:p>", "", "a"),
        ("<text:p>see <text:a>the rules</text:a>.</text:p>", "", "see the rules."),
        ("<text:p>WAHR</text:p>", 'office:value-type="boolean" office:boolean-value="true"', "TRUE"),
        (
            "<text:p>2024-01-02</text:p>",
            'office:value-type="date" office:date-value="2024-01-02"',
            "2024-01-02",
        ),
        ("<text:p>1.500</text:p>", 'office:value-type="float" office:value="1500"', "1500"),
        ("<text:p>2,5</text:p>", 'office:value-type="float" office:value="2.5"', "2.5"),
        ("", 'office:value-type="float" office:value="2.0"', "2"),
        ("<text:p/>", 'table:formula="of:=&quot;&quot;"', None),
    ],
)
def test_an_ods_cell(inside, attributes, text):
    rows, findings = read(ods(row(ods_cell("a"), cell(inside, attributes))))
    assert (rows[2].get(1), findings) == (text, [])


@pytest.mark.parametrize(
    ("inside", "attributes", "said"),
    [
        ("", 'table:formula="of:=1+1"', "no saved value"),
        ("<text:p>#REF!</text:p>", 'table:formula="of:=[.#REF!]"', "#REF!"),
        ("<text:p>01/02/24</text:p>", 'office:value-type="date" office:date-value="2024-01-02"', "date"),
        ("<text:p>01:30</text:p>", 'office:value-type="time" office:time-value="PT01H30M"', "time"),
    ],
)
def test_an_ods_cell_that_is_refused(inside, attributes, said):
    findings = read(ods(row(ods_cell("a"), cell(inside, attributes))))[1]
    assert places(findings) == [("error", "bad-table", 2, 2)]
    assert said in findings[0].message


def test_an_ods_cell_may_take_its_style_from_its_row():
    findings = read(ods(row(cell(), default_cell_style_name="strike")))[1]
    assert places(findings) == [("warning", "hidden-row", 2, 1)]


def test_a_linked_file_is_not_opened(tmp_path):
    (other := tmp_path / "other.txt").write_text("secret")
    copy = f"<table:table table:name=\"'{other.as_uri()}'#S\">{row(cell(), cell())}</table:table>"
    linked = cell(attributes=f"table:formula=\"of:=['{other.as_uri()}'#S.A1]\"")
    deck = f'<table:table table:name="S">{row(ods_cell("name"))}{row(linked)}</table:table>'
    assert read(zip_parts(ods_parts(deck + copy)))[0] == {1: {0: "name"}, 2: {0: "x"}}


@each_kind
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused(kind, encoding, tmp_path):
    (other := tmp_path / "other.txt").write_text("secret")
    parts = build_parts(kind, S=[HEAD, ["here"]])
    name = "content.xml" if kind == "ods" else "xl/strings.xml"
    xml = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]>' + parts[name].replace("here", "&e;")
    assert refusal(zip_parts(parts | {name: xml.encode(encoding)})).code == "bad-table"


LONG = f"<text:p>{'a' * 30_000}</text:p>"


def one_styled_text_in_many_cells():
    parts = build_parts("xlsx", S=[[[("a", "b"), ("b", "")] * 5000]])
    parts["xl/sheet1.xml"] = parts["xl/sheet1.xml"].replace("</row>", '<c t="s"><v>0</v></c>' * 99 + "</row>")
    return zip_parts(parts)


PAST = {
    "styled text": one_styled_text_in_many_cells,
    "rows": lambda: ods(row(cell(), number_rows_repeated=1_000_000)),
    "columns": lambda: ods(row(cell(attributes=across(10**12)))),
    "spaces": lambda: ods(row(cell('<text:p><text:s text:c="999999999999"/></text:p>'))),
    "repeated text": lambda: ods(row(cell(LONG, across(1000)))),
    "merged text": lambda: ods(
        row(cell(LONG, 'table:number-rows-spanned="999"')), row(cell(""), cell(), number_rows_repeated=999)
    ),
    "merged rows": lambda: ods(
        row(cell(attributes='table:number-rows-spanned="999999999"')),
        row(number_rows_repeated=900_000_000),
        row(cell()),
    ),
    "far rows": lambda: ods(*[row(number_rows_repeated="9" * 4300)] * 20, row(cell())),
    "repeated formula": lambda: ods(row(cell(attributes=f'table:formula="{"1" * 30_000}" {across(10_000)}'))),
    "repeated style": lambda: ods(row(cell(attributes=across(1000)), default_cell_style_name="a" * 300_000)),
    "sheets": lambda: build_workbook("ods", **{f"S{n}": [] for n in range(101)}),
    "unpacked": lambda: ods(" " * 2**25),
    "elements": lambda: ods("<a/>" * 900_000),
}


@pytest.mark.parametrize(
    "case", [pytest.param(each, marks=[pytest.mark.trial] * (each == "styled text")) for each in PAST]
)
def test_past_a_limit(case):
    assert refusal(PAST[case]()).code == "limit"


def test_a_long_number_format_is_not_searched_for_each_style_or_cell(game):
    parts = build_parts("xlsx", S=[["name"], [Number(1.5, "[" * 1_000_000, "")]])
    text = '<row><c s="4" t="str"><v>a</v></c></row></sheetData>'
    parts["xl/sheet1.xml"] = parts["xl/sheet1.xml"].replace("</sheetData>", text)
    result = validate(game(files={"cards.xlsx": zip_parts(parts)}))
    assert found(result) == [("cell-format", "cards.xlsx", 2)] and "row 3" in result.findings[0].message


@pytest.mark.parametrize(
    "data",
    [
        zip_parts({"content.xml": "\x01 as if behind a password"}),
        zip_parts({"content.xml": "<letter/>"}),
        zip_parts(build_parts("ods", S=[HEAD, ["a"]]), zipfile.ZIP_BZIP2),
        ods(row(cell(f"<text:p>{'<text:span>' * 2000}{'</text:span>' * 2000}</text:p>"))),
    ],
    ids=["password", "not a spreadsheet", "unbounded packing", "nesting"],
)
def test_a_file_that_is_no_workbook(data):
    assert refusal(data).code == "bad-table"
