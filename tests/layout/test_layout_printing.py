"""A designer's text, shapes, fonts and pictures, read back from the PDF."""

import base64
import io
import json
import re

import numpy as np
import pypdf
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image, ImageOps

from deckwright import ContentError, render
from deckwright.layout.text.fonts import FONTS
from support import MM, ROOT, centre, found, page_objects, page_pixels, page_texts

# One card on each page, 10 mm from its top left.
PAGE = "print: {card: 60x80mm, paper: 80x100mm, backs: none}\n"
RED, GREEN, BLUE, YELLOW, WHITE, BLACK = (
    (255, 0, 0),
    (0, 255, 0),
    (0, 0, 255),
    (255, 255, 0),
    (255,) * 3,
    (0,) * 3,
)
PINK = (255, 127, 127)
QUARTERS = [(20, 25), (40, 25), (20, 35), (40, 35)]  # of a picture twice as wide as high, in SQUARE
SQUARE = "x: 10, y: 10, w: 40, h: 40"
BOX = "x: 5, y: 5, w: 50, h: 70"


@pytest.fixture
def printed(game, tmp_path):
    """Prints cards with a layout of these shapes, and expects no finding but the `warned`."""

    def print_them(*shapes, cards="- {name: Fox}", top="", settings="", files=None, warned=(), **options):
        layout = top + "\nshapes:\n" + "".join(f"- {{{shape}}}\n" for shape in shapes)
        own = {"+game.yaml": PAGE + settings, "cards.yaml": cards, "layouts/cards.yaml": layout}
        output = render(game(None, own | (files or {})), tmp_path / "out", only=["cards"], **options)
        assert found(output) == list(warned)
        return output.files[0]

    return print_them


def texts(pdf):
    return [text.strip() for text in page_texts(pdf)]


def chars(pdf):
    return [char for char in page_objects(pdf)[0]["chars"] if char["text"].strip()]


def fonts(pdf):
    """The text in each font."""
    by_font = {}
    for char in chars(pdf):
        name = re.sub(r"^\w+\+|-[0-9a-f]{12}$", "", char["fontname"])
        by_font[name] = by_font.get(name, "") + char["text"]
    return by_font


def assert_colours(pdf, places, expected, page=0):
    pixels = page_pixels(pdf, page, dpi=50.8)
    seen = [pixels[round(2 * (y + 10)), round(2 * (x + 10))].astype(int) for x, y in places]
    assert np.abs(np.array(seen) - expected).max() < 24, seen


def on_card(*points):
    return [value / MM - 10 for value in points]


def test_card_text_prints_as_typed(printed):
    typed = [
        "Salt & Pepper <3",
        "<i>Hi",
        "{{ 7*7 }}",
        "{% if %}",
        r"(a\) **b** :star:",
        "next",
        "Off",
        "1.10",
    ]
    cards = "".join(f"- text: {json.dumps(text)}\n" for text in typed)
    assert texts(printed(f'type: text, text: "{{{{ text }}}}", {BOX}', cards=cards)) == typed


@pytest.mark.parametrize("style", ["font: body", "font: display", "bold: true, italic: true"])
def test_latin_greek_and_cyrillic_have_their_glyphs(printed, style):
    pdf = printed(f'type: text, text: "Z\u0307ółć Ğış Ǹ\\nΕλληνικά\\nЁжик Їґ", {style}, {BOX}')
    assert texts(pdf) == ["Żółć Ğış Ǹ\nΕλληνικά\nЁжик Їґ"]


def test_text_wraps_at_spaces_and_hyphens(printed):
    pdf = printed('type: text, text: "A rather well-behaved fox\\nran", size: 12, x: 5, y: 5, w: 30')
    assert [re.sub("[^\\w ]", "", line) for line in re.split("[\n\ufffe]", texts(pdf)[0])] == [
        "A rather well",
        "behaved fox",
        "ran",
    ]


@pytest.mark.parametrize("spacing", [0, 0.5])
@pytest.mark.parametrize(
    ("align", "valign", "share"), [("left", "top", 0), ("centre", "middle", 0.5), ("right", "bottom", 1)]
)
def test_text_aligns(printed, align, valign, share, spacing):
    first, *_, last = chars(
        printed(f"type: text, text: HIM, align: {align}, valign: {valign}, spacing: {spacing}, {BOX}")
    )
    left, right, top, bottom = on_card(first["x0"], last["x1"], first["top"], first["bottom"])
    assert left + share * (right - left) == pytest.approx(5 + share * 50, abs=0.05)
    assert top + share * (bottom - top) == pytest.approx(5 + share * 70, abs=0.8)


def test_text_shrinks_to_its_minimum_and_then_is_an_error_at_the_card(game, tmp_path):
    layout = 'shapes: [{type: text, text: "{{ text }}", x: 5, y: 5, w: 50, h: 8, size: 10, min_size: 6}]'
    cards = "".join(f"- text: {json.dumps(chr(10).join('x' * lines))}\n" for lines in (2, 3, 12))
    folder = game(None, {"+game.yaml": PAGE, "cards.yaml": cards, "layouts/cards.yaml": layout})
    with pytest.raises(ContentError) as refusal:
        render(folder, tmp_path)
    assert found(refusal.value) == [("text-overflow", "cards.yaml", 3)]
    assert "even at 6 pt" in refusal.value.findings[0].message
    pages = page_objects(render(folder, tmp_path / "out", only=["cards"], draft=True).files[0])
    assert [page["chars"][0]["size"] for page in pages] == pytest.approx([10, 6.4, 6], abs=0.1)


def test_markup_sets_styles_and_leaves_lone_signs(printed):
    pdf = printed(rf"type: text, markup: true, text: 'a **b *c*** *d* 5 * 3 \*e\* at 1:30: f', {BOX}")
    assert fonts(pdf) == {
        "Nunito-Medium": "a5*3*e*at1:30:f",
        "Nunito-ExtraBold": "b",
        "Nunito-ExtraBoldItalic": "c",
        "Nunito-MediumItalic": "d",
    }


def test_inline_icons_sit_between_the_letters(printed):
    pdf = printed(
        f'type: text, markup: true, text: "I :square: I :own: I", size: 24, colour: red, {BOX}',
        settings="icons: {own: own.svg}",
        files={"own.svg": svg('<rect width="40" height="20" fill="blue"/>')},
    )
    a, b, c = (on_card(*centre(char)) for char in chars(pdf))
    assert_colours(pdf, [((a[0] + b[0]) / 2, 9.2), ((b[0] + c[0]) / 2, 9.2)], [RED, BLUE])


def cut_font(name, text):
    font, cutter = TTFont(FONTS / f"{name}.ttf"), subset.Subsetter(subset.Options(layout_features=[]))
    cutter.populate(text=text)
    cutter.subset(font)
    font.save(file := io.BytesIO())
    return file.getvalue()


def test_own_fonts_fall_back_in_order(printed):
    files = {
        "a.ttf": cut_font("Lexend-Bold", "ab"),
        "b.ttf": cut_font("Lexend-Bold", "c"),
        "c.ttf": cut_font("Nunito-Medium", "abd"),
    }
    settings = "fonts: {own: {regular: a.ttf, bold: b.ttf, fallback: [c.ttf]}}"
    pdf = printed(
        f'type: text, font: own, markup: true, text: "ab **c** d ж *b*", {BOX}',
        settings=settings,
        files=files,
    )
    assert fonts(pdf) == {
        "Lexend-Bold": "abc",
        "Nunito-Medium": "d",
        "NotoSans-Regular": "ж",
        "NotoSans-Italic": "b",
    }
    assert len({char["fontname"] for char in chars(pdf)}) == 5  # two files with one name inside stay apart


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        (f"type: box, fill: red, {SQUARE}", (11, 11), (9, 9)),
        (f"type: box, fill: red, radius: 10, {SQUARE}", (30, 11), (11, 11)),
        ("type: box, fill: '#f00', x: 50%, y: 1in, w: 50% + -10, h: 1cm", (49, 34), (51, 34)),
        (f"type: circle, fill: red, {SQUARE}", (17, 17), (14, 14)),
        (f"type: line, stroke: red, line_width: 2, {SQUARE}", (40, 40), (40, 20)),
        ("type: line, stroke: red, line_width: 2, dash: 10, y: 9, h: 0", (25, 9), (15, 9)),
        (f"type: polygon, fill: red, points: [[0, 0], [100%, 0], [0, 100%]], {SQUARE}", (15, 40), (45, 40)),
        (f"type: icon, name: circle, colour: red, {SQUARE}", (30, 30), (12, 12)),
        (f"type: group, {SQUARE}, shapes: [{{type: box, fill: red, x: 50%, h: 50%}}]", (49, 11), (29, 11)),
        (
            f"type: group, rotate: 90, {SQUARE}, shapes: [{{type: box, fill: red, w: 9, h: 9}}]",
            (49, 11),
            (11, 11),
        ),
        ("type: box, fill: red, repeat: 3, x: '{{ index * 10 }}', w: 5", (22, 9), (32, 9)),
        ("type: box, fill: red, repeat: [7, 33], as: at, x: '{{ at }}', w: 5", (35, 9), (22, 9)),
        ("type: box, fill: red, repeat: 2, if: '{{ index }}', x: '{{ index * 10 }}', w: 5", (12, 9), (2, 9)),
        (f"type: grid, rows: ['?.'], wild: red, {SQUARE}", (12, 30), (40, 30)),
        (f"type: table, rows: [[a], [b]], shaded: [1], fill: red, {SQUARE}", (40, 40), (40, 20)),
    ],
)
def test_shapes_are_where_the_layout_puts_them(printed, shape, inside, outside):
    assert_colours(printed(shape), [inside, outside], [RED, WHITE])


def test_cells_hold_their_text(printed):
    pdf = printed(
        "type: grid, rows: [A_, .B], x: 10, y: 5, w: 40, h: 40",
        "type: table, rows: [[c, d], [e, 7]], columns: [3, 1], align: centre, x: 10, y: 50, w: 40, h: 20",
    )
    places = {char["text"]: on_card(*centre(char)) for char in chars(pdf)}
    expected = {"A": (20, 15), "B": (40, 35), "c": (25, 55), "d": (45, 55), "e": (25, 65), "7": (45, 65)}
    assert places == {text: pytest.approx(place, abs=2) for text, place in expected.items()}


def test_a_layout_scales_from_the_size_it_was_drawn_for(printed):
    pdf = printed(
        "type: box, fill: red, w: 5, h: 10mm", "type: text, text: x, x: 5, y: 9", top="drawn_for: 30x40mm"
    )
    assert_colours(pdf, [(9, 9), (11, 9), (9, 11)], [RED, WHITE, WHITE])
    assert chars(pdf)[0]["size"] == pytest.approx(20)


def test_what_meets_the_edge_runs_into_the_bleed(printed):
    shapes = "type: box, fill: red, h: 20", "type: image, file: a.svg, fit: cover, y: 60"
    files = {"a.svg": svg('<rect width="40" height="20" fill="lime"/>')}
    pdf = printed(*shapes, top="background: blue", files=files, bleed="3mm")
    assert_colours(pdf, [(-2, -2), (62, 19), (-2, 21), (-2, 82), (-4, 40)], [RED, RED, BLUE, GREEN, WHITE])


def test_each_card_has_its_own_back(printed):
    back = {"layouts/cards-back.yaml": f'shapes: [{{type: text, text: "{{{{ suit }}}}", {BOX}}}]'}
    cards = "[{name: A, suit: Sun}, {name: B, suit: Moon}, {name: C, suit: Sun}]"
    pdf = printed(f'type: text, text: "{{{{ name }}}}", {BOX}', cards=cards, files=back, backs="long-edge")
    assert texts(pdf) == ["A", "Sun", "B", "Moon", "C", "Sun"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "{{ hit_points + 1 }} {{ card['Hit Points'] }} {{ deck }} {{ game.title }} {{ width }}",
            "8 7 Cards Test 60.0",
        ),
        (
            "{% for t in tags | sort %}{{ loop.index }}{{ t | upper }}{% endfor %} {{ tags | join('-') }}",
            "1A2B b-a",
        ),
        (
            "{{ 2.5 | round }} {{ '1.10' | float * 2 }} {{ '%02d%%' % 7 }} {{ 12345 | truncate(3) }}",
            "3 2.2 07% 12…",
        ),
        ("{{ 'main' | tint(1) }} {{ 'main' | contrast }} {{ 'a {b}' | fill(b=1) }}", "#ffffff #fff a 1"),
        ("{{ rare }} {{ 'yes' if rare else 'not' }} {{ 'yes' if more.on else 'not' }}", "no not not"),
        ("{{ range | default('far') }} {{ range == 'x' }} {{ range(1, 4) | sum }}", "far False 6"),
        ("{{ card.items | default('none') }} {{ 'a b'.split()[1] }}", "none b"),
    ],
)
def test_templates(printed, source, expected):
    cards = "- {Hit Points: 7, tags: [b, a], rare: no, more: {on: off}}\n- {range: 2, count: 0}"
    assert texts(printed(f'type: text, text: "{source}", size: 6, {BOX}', cards=cards)) == [expected]


def test_a_blank_field_asks_for_the_default_colour_and_none_hides(printed):
    shape = f'type: text, text: x, colour: "{{{{ tone }}}}", font: "{{{{ face }}}}", {BOX}'
    blank, hidden = page_objects(printed(shape, cards="[{tone: , face: }, {tone: none, face: }]"))
    assert blank["chars"][0]["non_stroking_color"] == pytest.approx(
        (0x1B / 255, 0x24 / 255, 0x40 / 255), abs=0.01
    )
    assert not hidden["chars"]


def test_a_layout_within_a_layout_sees_the_card_as_the_outer_one_does(printed):
    inner = "{{ deck }} {{ hit_points }} {{ 'R' if rare else 'C' }} {{ width | int }} {{ extra }}"
    files = {"layouts/inner.yaml": f'shapes: [{{type: text, text: "{inner}"}}]'}
    cards = "[{Hit Points: 1, rare: yes, width: wide}, {Hit Points: 2}]"
    pdf = printed(f"type: layout, name: inner, with: {{extra: x}}, {BOX}", cards=cards, files=files)
    assert texts(pdf) == ["Cards 1 R 50 x", "Cards 2 C 50 x"]


@pytest.mark.parametrize(
    ("top", "shape"),
    [
        ("let: {labels: '{{ name }}'}", "type: text, text: '{{ labels }}'"),
        ("let: {a: '{{ name }}', b: ['{{ a }}']}", "type: text, text: '{{ b[0] }}'"),
        ("let: {card: {name: '{{ name }}'}}", "type: layout, name: inner"),
        ("", "type: text, text: '{{ card.name }}'"),
        ("", "type: text, repeat: ['{{ name }}'], text: '{{ item }}'"),
        ("", "type: text, text: '{% if 0 %}{% set name = 1 %}{% endif %}{{ name }}'"),
        ("", "type: group, shapes: [{type: layout, name: inner}]"),
    ],
)
def test_no_card_shows_what_was_drawn_for_another(printed, top, shape):
    names = ["1", "1.0", "no", "No", "A", "1", *map(str, range(70))]
    cards = "".join(f"- name: {name}\n" for name in names)
    files = {"layouts/inner.yaml": "shapes: [{type: text, text: '{{ name }}'}]"} if "inner" in shape else {}
    assert texts(printed(f"{shape}, {BOX}", top=top, cards=cards, files=files)) == names


def quarters(size=(400, 200)):
    return Image.fromarray(np.array([[RED, GREEN], [BLUE, YELLOW]], "uint8")).resize(
        size, Image.Resampling.NEAREST
    )


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def greys(*levels, kind="uint16"):
    return Image.fromarray(np.array(levels, kind).reshape(2, 2).repeat(100, 0).repeat(200, 1))


def veiled():
    picture = quarters()
    picture.putalpha(greys(128, 255, 0, 255, kind="uint8"))
    return saved(picture)


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{body}</svg>'


STEP = '<stop stop-color="red" offset=".4"/><stop stop-color="blue" offset=".6"/>'
ALL = '<rect width="40" height="20" {}/>'.format
GREYS = [BLACK, (85,) * 3, (170,) * 3, WHITE]
PICTURES = {
    "alpha.png": (veiled(), [PINK, GREEN, WHITE, YELLOW]),
    "palette.png": (
        saved(quarters().quantize(4), transparency=quarters().quantize(4).getpixel((0, 0))),
        [WHITE, GREEN, BLUE, YELLOW],
    ),
    "deep.png": (saved(greys(0, 21845, 43690, 65535)), GREYS),
    "deep-clear.png": (saved(greys(0, 21845, 43690, 65535), transparency=21845), [BLACK, WHITE, *GREYS[2:]]),
    "grey.png": (saved(greys(0, 85, 170, 255, kind="uint8")), GREYS),
    "grey.jpg": (saved(greys(0, 85, 170, 255, kind="uint8"), "JPEG"), GREYS),
    "cmyk.jpg": (saved(quarters().convert("CMYK"), "JPEG"), [RED, GREEN, BLUE, YELLOW]),
    "odd-exif.jpg": (saved(quarters(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff"), [RED, GREEN, BLUE, YELLOW]),
    "gradient.svg": (
        svg(ALL('fill="url(#g)"') + f'<linearGradient id="g">{STEP}</linearGradient>'),
        [RED, BLUE] * 2,
    ),
    "opacity.svg": (svg(ALL('fill="red" opacity=".5"')), [PINK] * 4),
    "styled.svg": (
        svg(
            "<style>.a{fill:red} g .b{fill:blue}</style><g>"
            + ALL('class="a"')
            + ALL('class="b" y="10"')
            + "</g>"
        ),
        [RED, RED, BLUE, BLUE],
    ),
    "clip.svg": (
        svg('<clipPath id="c"><rect width="20" height="10"/></clipPath>' + ALL('clip-path="url(#c)"')),
        [BLACK, *[WHITE] * 3],
    ),
    "holder.svg": (
        svg(
            f'<image width="40" height="20" '
            f'href="data:image/png;base64,{base64.b64encode(veiled()).decode()}"/>'
        ),
        [PINK, GREEN, WHITE, YELLOW],
    ),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures_keep_their_colours(printed, name):
    data, colours = PICTURES[name]
    cards = "[{name: A, count: 2}, {name: B}]"  # a face that is repeated is painted in another way
    shapes = f"type: image, file: {name}, {SQUARE}", "type: text, text: '{{ name }}', x: 5, y: 60"
    pdf = printed(*shapes, cards=cards, files={name: data})
    for page in range(3):
        assert_colours(pdf, [*QUARTERS, (30, 15), (30, 45)], [*colours, WHITE, WHITE], page)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright(printed, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(quarters(), "JPEG", exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).resize((2, 2), Image.Resampling.NEAREST)
    places = [*QUARTERS, (30, 15)] if orientation < 5 else [(25, 20), (35, 20), (25, 40), (35, 40), (15, 30)]
    pdf = printed(f"type: image, file: a.jpg, {SQUARE}", files={"a.jpg": data})
    assert_colours(pdf, places, [*np.array(upright).reshape(4, 3), WHITE])


def test_cover_fills_the_box_and_crops(printed):
    pdf = printed(
        f"type: image, file: a.png, fit: cover, {SQUARE}", files={"a.png": saved(quarters((800, 400)))}
    )
    assert_colours(pdf, [(11, 11), (49, 49), (8, 20), (52, 20)], [RED, YELLOW, WHITE, WHITE])


@pytest.mark.parametrize(
    ("width", "fit", "warns"), [(315, "contain", False), (312, "contain", True), (400, "cover", True)]
)
def test_a_picture_under_200_dpi_is_printed_with_a_warning(printed, width, fit, warns):
    pdf = printed(
        f"type: image, file: '{{{{ image }}}}', fit: {fit}, {SQUARE}",
        cards="- name: A\n- image: a.png",
        files={"a.png": saved(quarters((width, 150)))},
        warned=[("low-resolution", "cards.yaml", 2)] * warns,
    )
    assert_colours(pdf, QUARTERS, [RED, GREEN, BLUE, YELLOW], page=1)


def objects(pdf, key, value):
    reader = pypdf.PdfReader(pdf)
    everything = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    return [each for each in everything if isinstance(each, dict) and each.get(key) == value]


def test_svg_text_is_set_in_embedded_fonts(printed):
    body = (
        '<text y="8" font-size="6">Żółć</text><text y="18" font-size="6" '
        'font-family="Arial" font-weight="bold">ж</text>'
    )
    pdf = printed(f"type: image, file: a.svg, {SQUARE}", files={"a.svg": svg(body)})
    assert fonts(pdf) == {"NotoSans-Regular": "Żółć", "NotoSans-Bold": "ж"}
    assert ["/FontFile2" in font["/FontDescriptor"] for font in objects(pdf, "/Type", "/Font")] == [
        True,
        True,
    ]


def test_2000_cards_share_one_image(printed):
    cards = "".join(f"- {{name: n{n}, image: {'./' * (n % 2)}{'ab'[n % 3 % 2]}.png}}\n" for n in range(2000))
    shapes = f"type: image, file: '{{{{ image }}}}', {SQUARE}", "type: text, text: '{{ name }}', x: 5, y: 60"
    pdf = printed(
        *shapes, cards=cards, files=dict.fromkeys(["a.png", "b.png"], saved(quarters())), paper="a3"
    )
    assert len(objects(pdf, "/Subtype", "/Image")) == 1
    assert sum(page.get_contents().get_data().count(b" Do") for page in pypdf.PdfReader(pdf).pages) == 2000


def test_the_manuals_example_prints(game, tmp_path):
    manual = (ROOT / "docs/layouts.md").read_text("utf-8")
    files = dict(re.findall(r"^`([\w/.-]+)`:\n\n```yaml\n(.*?)```", manual, re.DOTALL | re.MULTILINE))
    assert len(files) == 4
    output = render(game(None, files), tmp_path / "out", only=["cards"])
    fronts, backs = (" ".join(text.split()) for text in page_texts(output.files[0]))
    assert not output.findings
    assert all(words in fronts for words in ("Fireball", "Deal 3 damage", "RARE", "Mend"))
    assert (fronts.count("RARE"), backs.count("Fire"), backs.count("Water")) == (1, 1, 2)
