"""A workbook's styles and pictures: what prints, what counts, and what is refused."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from openpyxl.styles.colors import Color
from PIL import Image as Bitmap

from books import KINDS, Number, Styled, build_parts, build_workbook, ods_cell, ods_parts, zip_parts
from deckwright import load
from deckwright.core.cells import read_cell
from deckwright.core.emphasis import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED, StyledRun, split_runs
from deckwright.formats.workbooks.workbook import read_workbook
from support import found

HEAD = ["name", "text", "count"]
PICTURE = (
    '<draw:frame xmlns:draw="{0}drawing:1.0" xmlns:svg="{0}svg-compatible:1.0" {1}><draw:image/></draw:frame>'
)
OASIS = "urn:oasis:names:tc:opendocument:xmlns:"
each_kind = pytest.mark.parametrize("kind", KINDS)


def read(data):
    """The cells by their rows' numbers, and each finding's code, row and column."""
    findings = []
    rows = read_workbook(data, "cards", set(HEAD), findings)
    return {row.number: row.cells for row in rows}, [(f.code, f.line, f.column) for f in findings]


def list_runs(cell):
    return list(split_runs(read_cell(cell).marked or read_cell(cell).text))


def make_sheet(*rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def save(sheet):
    sheet.parent.save(file := io.BytesIO())
    return file.getvalue()


def make_ods(*rows, shapes="", styles=""):
    xml = "".join(f'<table:table-row table:style-name="r">{"".join(row)}</table:table-row>' for row in rows)
    columns = '<table:table-column table:style-name="c" table:number-columns-repeated="9"/>'
    parts = ods_parts(f"<table:table><table:shapes>{shapes}</table:shapes>{columns}{xml}</table:table>")
    for name, kind, measure in (("r", "row", "height"), ("c", "column", "width")):
        styles += f'<style:style style:name="{name}" style:family="table-{kind}">'
        styles += f'<style:table-{kind}-properties style:{kind}-{measure}="1cm"/></style:style>'
    end = "</office:automatic-styles>"
    return zip_parts({"content.xml": parts["content.xml"].replace(end, styles + end)})


@each_kind
def test_part_of_a_cell_prints_its_style_and_what_is_struck_out_does_not_count(kind):
    text = [(" Deal ", ""), ("3", "strike"), (" ", ""), ("2", "b"), (" more ", "i")]
    rows, findings = read(build_workbook(kind, S=[HEAD, ["a", text]]))
    assert (rows[2][1], findings) == ("Deal 2 more", [])
    styles = [("Deal ", 0), ("3", STRUCK), (" ", 0), ("2", BOLD), (" more", ITALIC)]
    assert list_runs(rows[2][1]) == [StyledRun(*each) for each in styles]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_what_is_struck_out_is_no_part_of_a_count_an_id_or_a_file_name(game, kind):
    def correct(old, new):
        return [(old, "strike"), (new, "")]

    rows = [
        ["name", "id", "count", "art", "cost"],
        ["a", correct("x", "y"), correct("3", "2"), correct("a.png", " b.png"), correct("3", "2")],
    ]
    loaded = load(game(files={f"cards.{kind}": build_workbook(kind, S=rows)}))
    [card] = loaded.content.entries["cards"]
    assert ([card[key] for key in ("id", "count", "art", "cost")], found(loaded)) == (
        ["y", 2, "b.png", 2],
        [],
    )


@each_kind
def test_a_whole_cell_prints_its_style_unless_its_whole_column_has_it(kind):
    rows = [
        [Styled(heading, "b") for heading in HEAD],
        [Styled("a", "b"), Styled("x", "i")],
        [Styled("b", "b"), "y"],
        [Styled("c", "b"), Styled("z", "strike")],
    ]
    cells = read(build_workbook(kind, S=rows))[0]
    styles = [[list_runs(cell)[0].style for cell in cells[number].values()] for number in (2, 3, 4)]
    assert styles == [[0, ITALIC], [0, 0], [0, STRUCK]]


@pytest.mark.parametrize(
    ("font", "value", "style", "colour"),
    [
        ({"vertAlign": "superscript"}, "10²", RAISED, ""),
        ({"vertAlign": "subscript"}, "10₂", LOWERED, ""),
        ({"u": "single"}, "102", UNDERLINED, ""),
        ({"color": "FFCC0000"}, "102", 0, "#cc0000"),
        ({"color": Color(theme=4, tint=-0.25)}, "102", 0, "#376092"),
        ({"color": Color(indexed=10)}, "102", 0, "#ff0000"),
    ],
)
def test_the_styles_of_an_xlsx(font, value, style, colour):
    cell = read(save(make_sheet(HEAD, ["a", CellRichText("10", TextBlock(InlineFont(**font), "2"))])))[0][2][
        1
    ]
    assert (cell, list_runs(cell)) == (value, [StyledRun("10"), StyledRun("2", style, colour)])


@pytest.mark.parametrize(
    ("setting", "value", "style", "colour"),
    [
        ('style:text-position="super 58%"', "10²", RAISED, ""),
        ('style:text-position="-33% 58%"', "10₂", LOWERED, ""),
        ('style:text-line-through-type="single" style:text-position="0% 100%"', "10", STRUCK, ""),
        ('fo:color="#CC0000" style:text-underline-style="solid"', "102", UNDERLINED, "#cc0000"),
    ],
)
def test_the_styles_of_an_ods(setting, value, style, colour):
    styles = (
        f'<style:style style:name="t" style:family="text"><style:text-properties {setting}/></style:style>'
    )
    data = make_ods(map(ods_cell, HEAD), map(ods_cell, ["a", [("10", ""), ("2", "t")]]), styles=styles)
    cell = read(data)[0][2][1]
    assert (cell, list_runs(cell)) == (value, [StyledRun("10"), StyledRun("2", style, colour)])


def test_links_greys_and_a_whole_cell_s_colour_are_the_look_of_the_sheet():
    sheet = make_sheet(
        HEAD, ["link", CellRichText("a", TextBlock(InlineFont(color="FF222222"), "b"))], ["red"]
    )
    sheet["A2"].hyperlink, sheet["A2"].font = "rules.html", Font(u="single", color="0000FF")
    sheet["A3"].font = Font(color="FF0000")
    cells = [cell for row in read(save(sheet))[0].values() for cell in row.values()]
    assert {type(cell) for cell in cells} == {str}


def test_a_style_joins_a_number_format_and_fills_a_merged_cell():
    sheet = make_sheet(HEAD, ["a", 1000], ["b"], ["c", 1])
    sheet["B2"].font, sheet["B2"].number_format = Font(b=True), "#,##0"
    sheet.merge_cells("B2:B3")
    cell = read(save(sheet))[0][3][1]
    assert (cell.number, list_runs(cell)) == (1000, [StyledRun("1,000", BOLD)])


def test_text_in_a_format_that_is_only_for_numbers_prints():
    parts = build_parts("xlsx", S=[HEAD, ["a", Number(1, "[DBNum1]0;@", "")]])
    parts["xl/sheet1.xml"] = parts["xl/sheet1.xml"].replace('s="4"', 's="4" t="str"')
    assert read(zip_parts(parts))[1] == []


@pytest.mark.parametrize(
    ("anchors", "refused"),
    [
        ("C3 C4", [(3, 3), (4, 3)]),
        ("F3 F4", [(3, 6), (4, 6)]),  # a column that lacks its heading
        ("A1 F3 B20", []),  # above, beside and below
        ("D3 C5 C6", []),  # in notes, over a file's name, and in a row with no copies
    ],
)
def test_floating_pictures(anchors, refused):
    header = ["name", "count", "image", "# notes"]
    rows = [["c", 1, "c.png"], ["d", 0]]
    sheet = make_sheet(["My deck"], header, ["a"], ["b"], *rows)
    for anchor in anchors.split():
        Bitmap.new("RGB", (2, 2)).save(file := io.BytesIO(), "png")
        sheet.add_image(Image(file), anchor)
    assert read(save(sheet))[1] == [("cell-format", *place) for place in refused]


@pytest.mark.parametrize(
    "cell",
    [
        '<c t="e" vm="1"><v>#VALUE!</v></c>',
        '<c t="str"><f>IMAGE(A2)</f><v></v></c>',
        "<c><f>_xlfn.IMAGE(A2)</f></c>",
    ],
)
def test_a_picture_in_a_cell(cell):
    parts = build_parts("xlsx", S=[[None], HEAD, ["a", None]])
    parts["xl/sheet1.xml"] = parts["xl/sheet1.xml"].replace("<c/>", cell)
    assert read(zip_parts(parts))[1] == [("cell-format", 3, 2)]


def test_pictures_in_an_ods():
    shapes = "".join(PICTURE.format(OASIS, f'svg:x="{x}cm" svg:y="25mm"') for x in (2.5, 7))
    in_cell = f"<table:table-cell>{PICTURE.format(OASIS, '')}</table:table-cell>"
    data = make_ods(map(ods_cell, HEAD), [ods_cell("a"), in_cell], [ods_cell("b")], shapes=shapes)
    assert read(data)[1] == [("cell-format", 2, 2), ("cell-format", 3, 3)]
