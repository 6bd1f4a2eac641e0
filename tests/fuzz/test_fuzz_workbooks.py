"""Any .ods gives rows or a mistake, and any number format gives text or says that it isn't understood."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from hypothesis import event, given, settings
from hypothesis import strategies as st

from books import Hidden, Number, Styled, build_parts, build_workbook, ods_cell, ods_parts, zip_parts
from deckwright.core.errors import Mistake
from deckwright.formats.workbooks.number_formats import (
    UnsupportedFormat,
    format_number,
    format_number_cell,
    format_text_cell,
)
from deckwright.formats.workbooks.workbook import read_workbook
from deckwright.project.findings import load_catalogue

SIGNS = [*'00##??..,,;;%/ -+$()"\\_*@15E', "E+", "General", '"a"', "[Red]", "[>1]", "[<0]", "[$€-407]", "["]
PATTERNS = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join)
NUMBERS = st.floats() | st.integers(-(10**18), 10**18) | st.floats(-2000, 2000)


@given(st.lists(PATTERNS, min_size=1, max_size=10), NUMBERS)
def test_any_number_format(patterns, number):
    for pattern in patterns:
        with suppress(UnsupportedFormat):
            assert format_number_cell(number, pattern)  # whatever is shown, the cell keeps a value
        with suppress(UnsupportedFormat):
            assert format_text_cell("a", pattern) == "a"


@given(st.decimals(-(10**9), 10**9, places=4), st.integers(0, 5))
def test_what_is_shown_is_the_number_rounded(number, places):
    shown = Decimal(format_number(float(number), "#,##0" + f".{'0' * places}".rstrip(".")).replace(",", ""))
    assert -0.5 < (abs(shown) - abs(number)) * 10**places <= 0.5
    assert shown * number >= 0


@given(st.fractions(0, 1000, max_denominator=99))
def test_a_fraction_that_fits_is_exact(number):
    assert sum(map(Fraction, format_number(float(number), "# ??/??").split())) == number


TEXTS = st.sampled_from(["name", "count", "accept", "#", "0", " ", "a b", "'=", "<&"])
STYLED = st.builds(Styled, TEXTS, st.sampled_from(["", "b", "i", "strike"]))
CELLS = st.none() | TEXTS | STYLED | st.lists(STYLED, min_size=1, max_size=3) | st.integers(-9, 9)
ROWS = st.lists(CELLS, max_size=4)


def read(data):
    findings = []
    rows = read_workbook(data, "cards", {"name", "count"}, findings)
    for finding in findings:
        assert finding.severity in load_catalogue()[finding.code].severity
        assert finding.line >= 1 and finding.column >= 1 and finding.remedy
    return rows, findings


@given(st.lists(ROWS | ROWS.map(Hidden), max_size=5))
def test_both_kinds_read_alike(rows):
    assert read(build_workbook("ods", S=rows)) == read(build_workbook("strict.xlsx", S=rows))


SOUND = build_parts(
    "ods", S=[["name", "count"], Hidden([[("a", "b"), ("b", "")], Number(2, "", "+2")]), ["c"]]
)
NAMES = ["number-rows-repeated", "number-columns-repeated", "number-rows-spanned", "formula", "style-name"]
ATTRIBUTES = st.builds(
    ' table:{}="{}"'.format, st.sampled_from(NAMES), st.sampled_from(["", "0", "-1", "3", "x", "9" * 30])
)
XML = st.sampled_from(
    ['<text:s text:c="-1"/>', "<text:p/>", "<table:table-cell/>", "<!-- -->", "&a;", "<", "1e999"]
)


@given(st.lists(st.tuples(st.floats(0.6, 1), ATTRIBUTES | XML), max_size=3))
def test_a_damaged_ods(changes):
    xml = SOUND["content.xml"]
    for share, added in changes:
        cut = xml.find(">", int(share * (len(xml) - 1))) + (not added.startswith(" "))
        xml = xml[:cut] + added + xml[cut:]
    try:
        rows, _ = read(zip_parts(SOUND | {"content.xml": xml}))
    except Mistake as mistake:
        assert mistake.code in ("bad-table", "limit")
    else:
        assert all(row.cells and all(row.cells.values()) for row in rows)


def element(tag, attributes, inside):
    """With some of the `attributes`, each at one of its values."""
    chosen = st.lists(
        st.sampled_from([f' {k}="{v}"' for k, vs in attributes.items() for v in vs.split("|")]),
        max_size=3,
        unique_by=lambda each: each.partition("=")[0],
    )
    return st.builds(lambda said, held: f"<{tag}{''.join(said)}>{''.join(held)}</{tag}>", chosen, inside)


TIMES, STYLES = "1|2|3|0|-1|2000000000", "b|i|strike|away|"
WORDS = st.sampled_from(["name", "a", "1.50", "25%", "$2", "-0", "###", "#REF!", "2020-01-02", " ", "1e999"])
INLINE = st.recursive(
    WORDS
    | element("text:s", {"text:c": TIMES}, st.just(""))
    | st.sampled_from(["<text:tab/>", "<text:note>x</text:note>"]),
    lambda inner: element("text:span", {"text:style-name": STYLES}, st.lists(inner, max_size=2)),
    max_leaves=3,
)
KINDS = {
    "": "",
    "string": 'office:string-value="b"',
    "float": 'office:value="1.5"',
    "percentage": 'office:value="0.25"',
    "currency": 'office:value="nan"',
    "boolean": 'office:boolean-value="true"',
    "date": 'office:date-value="2020-01-02"',
    "time": 'office:time-value="PT1H"',
}
OF_CELLS = {
    "table:number-columns-repeated": TIMES,
    "table:number-rows-spanned": TIMES,
    "table:style-name": STYLES,
    "table:formula": "of:=1",
}
ODS_CELLS = st.builds(
    lambda cell, kind: cell.replace(">", f' office:value-type="{kind}" {KINDS[kind]}>', bool(kind)),
    element(
        "table:table-cell",
        OF_CELLS,
        st.lists(element("text:p", {"a": ""}, st.lists(INLINE, max_size=2)), max_size=2),
    ),
    st.sampled_from(list(KINDS)),
) | st.just("<table:covered-table-cell/>")
OF_ROWS = {
    "table:number-rows-repeated": TIMES,
    "table:visibility": "collapse",
    "table:default-cell-style-name": STYLES,
}
ODS_ROWS = element("table:table-row", OF_ROWS, st.lists(ODS_CELLS, min_size=1, max_size=3))
ODS_COLUMNS = element(
    "table:table-column",
    {"table:number-columns-repeated": TIMES, "table:default-cell-style-name": STYLES},
    st.just(""),
)


@settings(max_examples=max(50, settings().max_examples // 2))
@given(
    st.lists(
        ODS_ROWS | ODS_ROWS.map("<table:table-row-group>{}</table:table-row-group>".format) | ODS_COLUMNS,
        min_size=1,
        max_size=3,
    )
)
def test_any_sound_ods_is_read_or_past_a_limit(rows):
    head = f"<table:table-row>{ods_cell('name')}{ods_cell('text')}</table:table-row>"
    try:
        rows, _ = read(
            zip_parts(ods_parts(f'<table:table table:name="S">{head}{"".join(rows)}</table:table>'))
        )
    except Mistake as mistake:
        event(mistake.code)
        assert mistake.code == "limit"
    else:
        event(f"rows are read: {len(rows) > 1}")
        numbers = [row.number for row in rows]
        assert numbers == sorted(set(numbers)) and all(all(row.cells.values()) for row in rows)
