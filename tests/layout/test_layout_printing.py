"""A designer's text, shapes and fonts, read back from the PDF."""

import io
import json
import re

import pytest
from fontTools import subset
from fontTools.ttLib import TTFont

from deckwright import ContentError, render
from deckwright.layout.text.fonts import FONTS_FOLDER
from one_card import (
    BLUE,
    BOX,
    GREEN,
    PAGE,
    RED,
    SQUARE,
    WHITE,
    assert_colours,
    chars,
    fonts,
    on_card,
    svg,
    texts,
)
from support import centre, found, page_objects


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
    font, cutter = TTFont(FONTS_FOLDER / f"{name}.ttf"), subset.Subsetter(subset.Options(layout_features=[]))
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


def test_a_line_width_may_be_a_share_of_the_shorter_side(printed):
    pdf = printed("type: line, y: 40, h: 0, stroke: red, line_width: 10%")
    assert_colours(pdf, [(30, 37.5), (30, 42.5), (30, 43.5)], [RED, RED, WHITE])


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
        ("{% set n = 0 %}{% for t in tags %}{% set n = n + 1 %}{{ n }}{% endfor %} {{ n }}", "11 0"),
        ("{% if not rare %}{% set n = 2 %}{% endif %}{% set a, b = tags %}{{ n }}{{ a }}{{ b }}", "2ba"),
        (
            "{% for n in range(5) if n is odd %}{{ n }}:{{ loop.revindex }}/{{ loop.length }} {% endfor %}",
            "1:2/2 3:1/2",
        ),
        (
            "{% for t in [] %}a{% else %}b{% endfor %}{% for k, v in more.items() %}{{ k ~ v }}{% endfor %}",
            "bonoff",
        ),
        (
            "{% for a in [1, 2] %}{% for b in [3] %}{{ loop.last }}{% endfor %}{{ loop.last }}{% endfor %}",
            "TrueFalseTrueTrue",
        ),
        ("{% if rare %}a{% elif 1 < hit_points < 7 %}b{% elif -hit_points %}c{% else %}d{% endif %}", "c"),
        (
            "{{ 'abcd'[1:3] ~ 1 }} {{ rare and nothing }} {{ 'a' or nothing }} {{ 'x' if rare }}.",
            "bc1 no a .",
        ),
    ],
)
def test_templates(printed, source, expected):
    cards = "- {Hit Points: 7, tags: [b, a], rare: no, more: {on: off}}\n- {range: 2, count: 0}"
    assert texts(printed(f'type: text, text: "{source}", size: 6, {BOX}', cards=cards)) == [expected]


def test_a_blank_field_asks_for_the_default_colour_and_none_hides(printed):
    shape = f'type: text, text: x, colour: "{{{{ tone }}}}", font: "{{{{ face }}}}", {BOX}'
    blank, hidden = page_objects(printed(shape, cards="[{tone: , face: }, {tone: none, face: }]"))
    assert blank["chars"][0]["non_stroking_color"] == (0, 0, 0)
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


@pytest.mark.parametrize("within", [False, True])
def test_a_card_knows_its_number_and_its_decks_total(printed, within):
    text = "type: text, text: '{{ card_number }}/{{ deck_total }}'"
    files = {"layouts/inner.yaml": f"shapes: [{{{text}}}]"} if within else {}
    cards = "[{name: A, count: 2}, {name: B, count: 0}, {name: A}, {name: A}]"
    pdf = printed(f"{'type: layout, name: inner' if within else text}, {BOX}", cards=cards, files=files)
    assert texts(pdf) == ["1/3", "1/3", "2/3", "3/3"]


def test_a_field_hides_the_cards_number(printed):
    shape = f"type: text, text: '{{{{ card_number | default(0) }}}}/{{{{ deck_total }}}}', {BOX}"
    assert texts(printed(shape, cards="[{Card Number: X7}, {name: B}]")) == ["X7/2", "0/2"]
