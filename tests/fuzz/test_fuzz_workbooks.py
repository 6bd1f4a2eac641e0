"""Any .ods gives rows or a mistake, and any number format gives text or says that it isn't understood."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from books import Hidden, Number, Styled, book, packed, parts_of
from deckwright.core.errors import Mistake
from deckwright.loading.codes import catalogue
from deckwright.reading.books.digits import NotUnderstood
from deckwright.reading.books.number_formats import number_cell, shown_number, text_cell
from deckwright.reading.workbook import read_workbook

SIGNS = [*'00##??..,,;;%/ -+$()"\\_*@15E', "E+", "General", '"a"', "[Red]", "[>1]", "[<0]", "[$€-407]", "["]
PATTERNS = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join)
NUMBERS = st.floats() | st.integers(-(10**18), 10**18) | st.floats(-2000, 2000)


@given(st.lists(PATTERNS, min_size=1, max_size=10), NUMBERS)
def test_any_number_format(patterns, number):
    for pattern in patterns:
        with suppress(NotUnderstood):
            assert number_cell(number, pattern)  # whatever is shown, the cell keeps a value
        with suppress(NotUnderstood):
            assert text_cell("a", pattern) == "a"


@given(st.decimals(-(10**9), 10**9, places=4), st.integers(0, 5))
def test_what_is_shown_is_the_number_rounded(number, places):
    shown = Decimal(shown_number(float(number), "#,##0" + f".{'0' * places}".rstrip(".")).replace(",", ""))
    assert -0.5 < (abs(shown) - abs(number)) * 10**places <= 0.5
    assert shown * number >= 0


@given(st.fractions(0, 1000, max_denominator=99))
def test_a_fraction_that_fits_is_exact(number):
    assert sum(map(Fraction, shown_number(float(number), "# ??/??").split())) == number


TEXTS = st.sampled_from(["name", "count", "accept", "#", "0", " ", "a b", "'=", "<&"])
STYLED = st.builds(Styled, TEXTS, st.sampled_from(["", "b", "i", "strike"]))
CELLS = st.none() | TEXTS | STYLED | st.lists(STYLED, min_size=1, max_size=3) | st.integers(-9, 9)
ROWS = st.lists(CELLS, max_size=4)


def read(data):
    findings = []
    rows = read_workbook(data, "cards", {"name", "count"}, findings)
    for finding in findings:
        assert finding.severity in catalogue()[finding.code].severity
        assert finding.line >= 1 and finding.column >= 1 and finding.remedy
    return rows, findings


@given(st.lists(ROWS | ROWS.map(Hidden), max_size=5))
def test_both_kinds_read_alike(rows):
    assert read(book("ods", S=rows)) == read(book("strict.xlsx", S=rows))


SOUND = parts_of("ods", S=[["name", "count"], Hidden([[("a", "b"), ("b", "")], Number(2, "", "+2")]), ["c"]])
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
        rows, _ = read(packed(SOUND | {"content.xml": xml}))
    except Mistake as mistake:
        assert mistake.code in ("bad-table", "limit")
    else:
        assert all(row.cells and all(row.cells.values()) for row in rows)
