"""A workbook's numbers print as the spreadsheet shows them, and are still numbers."""

import pytest

from books import Number, build_workbook
from deckwright import check, load, render, validate
from deckwright.core.cells import read_cell
from deckwright.core.located import to_plain
from deckwright.formats.workbooks.number_formats import UnsupportedFormat, format_number, format_text_cell
from support import found, page_texts, run

ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
SHOWN = {
    "General": {1 / 3: "0.333333333333333", 1e15: "1000000000000000", 1.5e-7: "0.00000015", 1e20: "1E+20"},
    "0": {2.5: "3", 0.5: "1", -0.5: "-1", -0.004: "0"},
    "0.00": {1.005: "1.01", 0.995: "1.00", 0.125: "0.13"},
    "000": {7: "007", -7: "-007", 1234.5: "1235"},
    "#": {0: "", 2.5: "3"},
    "#.##": {0.125: ".13", 2: "2"},
    "0.0#": {2: "2.0", 1 / 3: "0.33"},
    "#,##0.00": {-1234567.891: "-1,234,567.89", 0: "0.00"},
    "0,000": {7: "0,007"},
    '0.0,,"M"': {-1234567.891: "-1.2M"},
    "0%": {0.125: "13%", 1: "100%"},
    '0"%"': {7: "7%"},
    "+0;-0;0": {2: "+2", -2: "-2", 0: "0"},
    '"+"0;"-"0;0': {2: "+2", -2: "-2", 0: "0"},
    '0;-0;"free"': {0: "free"},
    "0;;": {-2: "", 0: ""},
    "0_);(0)": {-3: "(3)", 0: "0"},
    '"$"#,##0': {-3: "-$3", 1234.5: "$1,235"},
    ACCOUNTING: {1234.5: "$1,234.50", -2: "$(2.00)", 0: "$-"},
    r"[$$-409]#,##0.00;[RED]\-[$$-409]#,##0.00": {-2: "-$2.00"},
    r"#,##0.00\ [$€-407]": {2.5: "2.50 €"},
    'General" gold"': {2.5: "2.5 gold", -2: "-2 gold"},
    '0 "a;b"': {-2: "-2 a;b"},
    "# ?/?": {1 / 3: "1/3", 2.5: "2 1/2", 0.995: "1", 0: "0", -2.5: "-2 1/2"},
    "# ???/???": {0.995: "199/200"},
    "?/?": {2.5: "5/2", 2: "2/1"},
    "# ?/8": {2.5: "2 4/8"},
    '#" and "?/?': {1234.5: "1234 and 1/2"},
    "0.00E+00": {1234.5: "1.23E+03", 0: "0.00E+00", -0.5: "-5.00E-01", 9.999: "1.00E+01"},
    "##0.0E+0": {0.125: "125.0E-3", 1234.5: "1.2E+3"},
    "0.0E-0": {1234.5: "1.2E3"},
    '[>=1000000]0.0,,"M";[>=1000]0.0,"k";0': {2e6: "2.0M", 1234.5: "1.2k", 7: "7"},
    '[=1]0" coin";0" coins"': {1: "1 coin", 2: "2 coins", -2: "-2 coins"},
    '[<0]"minus "0;0': {-2: "minus 2"},
    "[<=9999999]###-####;(###) ###-####": {5551234: "555-1234", 2125551234: "(212) 555-1234"},
    r"00\:00": {130: "01:30"},
    '0"/"54': {12: "12/54"},
    "@": {2.5: "2.5"},
}


@pytest.mark.parametrize("pattern", SHOWN)
def test_a_number_as_shown(pattern):
    assert {number: format_number(number, pattern) for number in SHOWN[pattern]} == SHOWN[pattern]


@pytest.mark.parametrize(
    ("pattern", "shown"), [('"<"@">"', "<a>"), ('0;0;0;"t: "@', "t: a"), (ACCOUNTING, "a"), ("0.0", "a")]
)
def test_a_text_as_shown(pattern, shown):
    cell = format_text_cell("a", pattern)
    assert (cell, getattr(cell, "shown", cell)) == ("a", shown)


@pytest.mark.parametrize(
    "pattern", ["[DBNum1]0", "[$-2000401]0", '0"open', "0;0;0;@;0", "t0.00", "0E+", "0.0/0", "0" * 300]
)
def test_a_format_that_is_not_understood(pattern):
    with pytest.raises(UnsupportedFormat):
        format_number(1, pattern)


THOUSAND, BONUS, THIRD = Number(1000, "#,##0", "1,000"), Number(2, "+0;-0", "+2"), Number(1 / 3, "?/?", "1/3")
PRICE, CODE = Number(1200.5, '"$"#,##0.00', "$1,200.50"), Number(7, "000", "007")
FREE, GOLD = Number(0, '0;-0;"free"', "free"), Number(3, '0" gold"', "3 gold")
# What a workbook is, its contents say.
each_kind = pytest.mark.parametrize("kind", ["xlsx", "ods"])


def printed(game, tmp_path, kind, rows, shapes, files=None):
    folder = game(
        files={"cards.xlsx": build_workbook(kind, S=rows), "layouts/cards.yaml": shapes, **(files or {})}
    )
    run("pdf", folder, "--out", tmp_path / "out")
    return page_texts(next((tmp_path / "out").rglob("cards.pdf")))[0].split("\n")


@each_kind
def test_a_layout_prints_what_is_shown_and_works_with_the_value(game, tmp_path, kind):
    lines = {
        "{{ a }} {{ b }} {{ c }} {{ d }} {{ e }} {{ f }}": "1,000 +2 1/3 $1,200.50 007 free",
        "{{ a + 1 }} {{ b * b }} {{ (c * 3) | round }} {{ f + 1 }} {{ b | int }}": "1001 4 1 1 2",
        "{{ d - 200 }} {{ d * 2 }} {{ d | round }} {{ g + g }} {{ 1 + g }}": "1000.5 2401 1201 6 4",
        "{{ a > 999 }} {{ d > a }} {{ not f }} {{ g == 3 }}": "True True True True",
        "{{ e == '007' }} {{ e + '.png' }} {{ g | upper }} {{ 'x' ~ b }}": "True 007.png 3 GOLD x+2",
    }
    text = "\\n".join(lines)
    rows = [[*"abcdefg"], [THOUSAND, BONUS, THIRD, PRICE, CODE, FREE, GOLD]]
    shapes = f'shapes: [{{type: text, size: 7, text: "{text}"}}]'
    assert printed(game, tmp_path, kind, rows, shapes)[:5] == list(lines.values())


@each_kind
def test_a_length_or_a_file_name_takes_the_value(game, tmp_path, kind):
    shapes = """
        shapes:
        - {type: text, text: "{{ c }}", x: "{{ c }}", y: "{{ c }}in"}
        - {type: image, file: "{{ a }}.svg", w: 9, h: 9}
        """
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5"/></svg>'
    assert (
        printed(game, tmp_path, kind, [["a", "c"], [THOUSAND, THIRD]], shapes, {"1000.svg": svg})[0] == "1/3"
    )


def test_cards_that_differ_only_in_format_do_not_share_a_face(game, tmp_path):
    rows = [["a"], [2], [BONUS], [Number(2, "(0)", "(2)")]]
    shapes = 'shapes: [{type: text, text: "{{ a }}"}]'
    assert " ".join(printed(game, tmp_path, "xlsx", rows, shapes)).split()[:3] == ["2", "+2", "(2)"]


@each_kind
def test_a_count_is_read_however_it_is_shown(game, kind):
    counts = [
        THOUSAND,
        BONUS,
        GOLD,
        Number(3, "0.00", "3.00"),
        Number(1, "0.000", "1.000"),
        Number(0, "#", ""),
    ]
    folder = game(
        files={"cards.xlsx": build_workbook(kind, S=[["name", "count"], *[[n, n] for n in counts]])}
    )
    assert [tuple(card.values()) for card in to_plain(load(folder).content.entries["cards"])] == [
        ("1,000", 1000),
        ("+2", 2),
        ("3 gold", 3),
        ("3.00", 3),
        ("1.000", 1),
        ("", 0),
    ]


@each_kind
def test_a_schema_holds_the_value_and_the_card_prints_what_is_shown(game, tmp_path, kind):
    files = {
        "+game.yaml": "decks: {cards: {schema: own.json}}",
        "own.json": '{"properties": {"a": {"type": "number", "maximum": 1200}}}',
    }
    shapes = 'shapes: [{type: text, text: "{{ a }} {{ a + 1 }}"}]'
    assert printed(game, tmp_path, kind, [["a"], [THOUSAND]], shapes, files)[0] == "1,000 1001"
    dear = game(files=files | {"cards.xlsx": build_workbook(kind, S=[["a"], [PRICE]])}, name="dear")
    assert found(validate(dear)) == [("out-of-range", "cards.xlsx", 2)]


def test_converting_keeps_what_prints(game):
    folder = game(files={"cards.xlsx": build_workbook("xlsx", S=[["a", "b", "c"], [THOUSAND, CODE, GOLD]])})
    run("convert", folder / "cards.xlsx", "--to", "yaml")
    cells = map(read_cell, load(folder).content.entries["cards"][0].values())
    assert [(cell.text, cell.number) for cell in cells] == [("1,000", 1000), ("007", 7), ("3 gold", 3)]


@pytest.mark.parametrize("to", ["yaml", "csv"])
def test_a_converted_number_counts_and_prints_as_it_did(game, tmp_path, to):
    numbers = [THOUSAND, BONUS, THIRD, PRICE, CODE, FREE, GOLD, Number(0.253, "0%", "25%"), 7]
    files = {
        "cards.xlsx": build_workbook(
            "xlsx", S=[["name", "cost", "bonus"], *([f"N{i}", n, n] for i, n in enumerate(numbers))]
        ),
        "layouts/cards.yaml": 'shapes: [{type: text, x: 5, y: 5, text: "{{ bonus }} {{ bonus * 2 }}"}]',
        "+game.yaml": "checks: [{name: sum, sum: cost, total: {min: 0}},"
        " {name: dear, draw: 1, want: [{where: {cost: {min: 500}}}]}]",
    }
    folder = game(files=files)

    def meaning():
        return check(folder).analysis, page_texts(render(folder, tmp_path / "out", only="cards").files[0])

    before = meaning()
    run("convert", folder / "cards.xlsx", "--to", to)
    assert meaning() == before
    assert "{value: 1000, prints_as: '1,000'}" in (folder / f"cards.{to}").read_text("utf-8")
    run("convert", folder / f"cards.{to}", "--to", "xlsx")
    assert meaning() == before


@each_kind
def test_a_check_counts_the_number_that_a_cell_holds_whatever_it_shows(game, kind):
    checks = """checks:
        - {name: sum, sum: cost, total: 1210.5}
        - {name: dear, draw: 1, want: [{where: {cost: {min: 5}}}], odds: {min: 50%, max: 50%}}"""
    rows = [["name", "cost"], ["A", PRICE], ["B", GOLD], ["C", CODE], ["D", FREE]]
    result = check(game(files={"cards.xlsx": build_workbook(kind, S=rows), "+game.yaml": checks}))
    assert found(result) == []
    assert "2 of 2 checks pass" in result.summary
