"""Text that release 1.0 fitted still fits. Each width is the least at which that release printed it."""

import pytest

from deckwright import check
from installed import debian_font
from set_lines import lines, text
from support import found

FIXED = "x: 5, y: 5, size: 12, min_size: 12"
KERNED_APART = "(f) [j] f? f) f] rt rt"


@pytest.mark.parametrize(
    ("typed", "keys", "width", "expected"),
    [
        (
            "- one two three\n- four five six",
            "h: 10, markup: true",
            29.64,
            ["• one two three", "• four five six"],
        ),
        (KERNED_APART, "h: 5, wrap: false", 29.68, [KERNED_APART]),
        (KERNED_APART, "h: 5, align: centre, balance: false", 29.68, [KERNED_APART]),
        ("well-known 10-20 x—y", "h: 15", 20.93, ["well-", "known 10-", "20 x—y"]),
    ],
)
def test_it_keeps_its_lines_and_stays_in_its_box(printed, typed, keys, width, expected):
    shown = lines(printed(text(typed, f"{FIXED}, w: {width}, {keys}")))
    assert [line.text for line in shown] == expected
    assert all(line.left > 4.98 and line.right < 5.02 + width for line in shown)


def test_a_variable_font_at_its_true_weight_is_narrowed_to_fit(printed):
    files = {"f.ttf": debian_font("Inter.var.ttf", "InterVariable.ttf").read_bytes()}
    shapes = [
        text(
            "Heavy words here",
            f"x: 5, y: {y}, w: {width}, h: 5, size: 12, min_size: 12, font: own, bold: true",
        )
        for y, width in ((5, 50), (20, 36.48))
    ]
    free, tight = lines(printed(*shapes, files=files, settings="fonts: {own: {regular: f.ttf, bold: f.ttf}}"))
    assert tight.text == free.text
    assert tight.right <= 5.02 + 36.48 < free.right


def test_what_did_not_fit_then_is_still_an_error(game):
    layout = f"shapes:\n- {{{text(KERNED_APART, f'{FIXED}, w: 29.6, h: 5')}}}"
    result = check(game(None, {"cards.yaml": "- {name: A}", "layouts/cards.yaml": layout}))
    assert ("text-overflow", "cards.yaml", 2) in found(result)
