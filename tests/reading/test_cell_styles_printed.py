"""A workbook's styles, read back from the PDF."""

import pdfplumber
import pytest

import deckwright
from books import build_workbook

TEXT = [("Q", ""), ("W", "b"), ("Z", "i"), ("X", "strike")]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_styles_print_without_markup(game, tmp_path, kind):
    folder = game(files={f"cards.{kind}": build_workbook(kind, S=[["name", "text"], ["a", TEXT]])})
    output = deckwright.render(folder, tmp_path / "out", only="cards")
    assert output.findings == ()
    with pdfplumber.open(output.files[0]) as pdf:
        page = pdf.pages[0]
        plain, bold, italic, struck = (next(c for c in page.chars if c["text"] == sign) for sign in "QWZX")
        strokes = [*page.lines, *page.rects, *page.curves]

    def get_look(character):
        return character["fontname"], character["matrix"][2]  # an italic may be a slanted upright

    def is_struck(character):
        middle = (character["x0"] + character["x1"]) / 2
        inside = (
            each for each in strokes if character["top"] < each["top"] <= each["bottom"] < character["bottom"]
        )
        return any(each["x0"] < middle < each["x1"] for each in inside)

    assert len({get_look(plain), get_look(bold), get_look(italic)}) == 3
    assert is_struck(struck) and not is_struck(plain)
