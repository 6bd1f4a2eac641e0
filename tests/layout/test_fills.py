"""Alpha, opacity and gradients, read back from the PDF."""

import numpy as np
import pytest
from PIL import Image

from deckwright import check, export
from one_card import BLACK, BLUE, GREEN, PINK, RED, SQUARE, WHITE, assert_colours, colours_at, quarters, saved
from support import found

PURPLE, GREY = (127, 0, 127), (127,) * 3


@pytest.mark.parametrize(
    ("fill", "seen"),
    [
        ("transparent", BLUE),
        ("#ff000080", PURPLE),
        ("#f008", PURPLE),
        ("rgba(255, 0, 0, 0.5)", PURPLE),
        ("rgb(100% 0% 0% / 50%)", PURPLE),
        ("hsl(120, 100%, 50%)", GREEN),
        ("glass", PURPLE),
        ("{{ colours.glass | tint(1) }}", (127, 127, 255)),
    ],
)
def test_colours_as_css_writes_them(printed, fill, seen):
    pdf = printed(
        f"type: box, fill: '{fill}', {SQUARE}",
        top="background: blue",
        settings="colours: {glass: '#ff000080'}",
    )
    assert_colours(pdf, [(30, 30)], [seen])


@pytest.mark.parametrize(
    "shape",
    [
        "type: box, fill: {}",
        "type: circle, fill: none, line_width: 40, stroke: {}",
        "type: icon, name: square, colour: {}",
        "type: text, text: I, font: display, size: 110, align: centre, valign: middle, colour: {}",
    ],
)
@pytest.mark.parametrize("paint", ["'#ff000080'", "red, opacity: 0.5", "red, opacity: '{{ 25 * 2 }}%'"])
def test_anything_can_be_translucent_and_the_next_shape_is_not(printed, shape, paint):
    cards = "[{name: A, count: 2}]"  # a face that is repeated is painted in another way
    pdf = printed(f"{shape.format(paint)}, {SQUARE}", "type: box, fill: red, y: 75", cards=cards)
    assert_colours(pdf, [(30, 33), (30, 78)], [PINK, RED], page=1)


def test_a_group_fades_as_one_and_so_does_a_picture(printed):
    group = (
        "type: group, opacity: 0.5, h: 15, shapes: [{type: box, fill: blue}, {type: box, fill: red, w: 30}]"
    )
    pdf = printed(
        group, f"type: image, file: a.png, opacity: 0.5, {SQUARE}", files={"a.png": saved(quarters())}
    )
    assert_colours(pdf, [(10, 5), (50, 5), (20, 25)], [PINK, (127, 127, 255), PINK])


@pytest.mark.parametrize(
    ("fill", "seen"),
    [  # at the top left, the middle, the top right and the bottom left
        ("linear-gradient(red, blue)", [RED, PURPLE, RED, BLUE]),
        ("linear-gradient(to right, red, lime, blue)", [RED, GREEN, BLUE, RED]),
        ("linear-gradient(270deg, red, blue)", [BLUE, PURPLE, RED, BLUE]),
        ("linear-gradient(to bottom right, red, blue)", [RED, PURPLE, PURPLE, PURPLE]),
        ("linear-gradient(red 60%, blue 60%)", [RED, RED, RED, BLUE]),
        ("linear-gradient(rgb(255, 0, 0), transparent)", [RED, PINK, RED, WHITE]),
        ("linear-gradient(white, transparent)", [WHITE] * 4),
        ("radial-gradient(red, blue)", [BLUE, RED, BLUE, BLUE]),
        ("radial-gradient(circle at 0% 0%, red 10%, blue 45%)", [RED, BLUE, BLUE, BLUE]),
    ],
)
def test_gradients(printed, fill, seen):
    pdf = printed(f"type: box, fill: '{fill}', x: 10, y: 10, w: 40, h: 60")
    assert_colours(pdf, [(10.5, 10.5), (30, 40), (49, 10.5), (10.5, 69), (9, 40)], [*seen, WHITE])


def test_a_gradient_keeps_to_its_shape_and_a_background_runs_into_the_bleed(printed):
    shapes = f"type: circle, fill: 'linear-gradient(lime, lime)', stroke: black, line_width: 2, {SQUARE}"
    pdf = printed(shapes, top="background: linear-gradient(red 25%, blue 75%)", bleed="3mm")
    assert_colours(pdf, [(30, 30), (10, 30), (12, 12), (-2, -2), (62, 82)], [GREEN, BLACK, RED, RED, BLUE])


def test_low_ink_keeps_what_shows_through(printed):
    shapes = (
        "type: box, fill: 'linear-gradient(red, blue)', x: 5, y: 60, w: 50, h: 15",
        "type: box, fill: '#0008'",
    )
    pdf = printed(
        f"type: icon, name: square, {SQUARE}",
        f"type: image, file: a.png, {SQUARE}",
        *shapes,
        files={"a.png": saved(quarters())},
        low_ink=True,
    )
    picture, fill = colours_at(pdf, [(20, 25), (30, 67)])
    assert (picture[0] - picture[2] > 15, fill.min()) == (True, 255)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("opacity: 50", "bad-value"),
        ("opacity: half", "bad-value"),
        ("fill: 'rgb(1, 2)'", "bad-colour"),
        ("fill: currentcolor", "bad-colour"),
        ("stroke: 'linear-gradient(red, blue)'", "bad-colour"),
        *(
            (f"fill: '{fill}'", "bad-colour")
            for fill in (
                "linear-gradient(red)",
                "linear-gradient(red, blue",
                "linear-gradient(red, bleu)",
                "linear-gradient(to the left, red, blue)",
                "linear-gradient(to left right, red, blue)",
                "linear-gradient(red, blue 150%)",
                "radial-gradient(to left, red, blue)",
                "conic-gradient(red, blue)",
            )
        ),
    ],
)
def test_mistakes_are_at_their_line(game, keys, code):
    layout = f"shapes:\n- type: box\n  {keys}"
    assert found(check(game(None, {"cards.yaml": "- name: A", "layouts/card.yaml": layout}))) == [
        (code, "card.yaml", 3)
    ]


@pytest.mark.parametrize(
    ("top", "to", "corner"),
    [
        ("background: none", "png", 0),
        ("background: '#0000ff80'", "png", 128),
        ("", "png", 255),
        ("background: none", "mpc", 255),
    ],
)
def test_an_exported_png_is_clear_where_its_background_is(game, tmp_path, top, to, corner):
    layout = f"{top}\nshapes: [{{type: box, radius: 9, fill: red}}]"
    files = export(
        game(None, {"cards.yaml": "- name: A", "layouts/card.yaml": layout}), to, tmp_path / "out"
    ).files
    with Image.open(files[0]) as picture:
        pixels = np.array(picture.convert("RGBA"), int)
    assert (pixels[0, 0, 3], list(pixels[300, 300])) == (pytest.approx(corner, abs=1), [*RED, 255])
