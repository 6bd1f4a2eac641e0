"""Paragraphs, lists, rules, and colour and size within a line."""

import pytest

from deckwright import check
from made_fonts import made
from one_card import ALL, BOX, RED, assert_colours, chars, fonts, on_card, svg
from set_lines import left, lines, text, worded
from support import found, page_objects

MARKED = f"{BOX}, markup: true, size: 10"
ITEM = "Take one card from the top of any other player's deck"
EVERY_SIGN = "[a]{colour=red} **b**\n- c\n- d\n---\n-----\n1. e :star:"


def test_without_markup_text_prints_as_typed(printed):
    assert worded(printed(text(EVERY_SIGN, BOX))) == EVERY_SIGN.split("\n")


def test_literal_keeps_a_cards_text_out_of_the_markup(printed):
    cards = "- text: |-\n    " + EVERY_SIGN.replace("\n", "\n    ")
    assert worded(printed(text("{{ text | literal }}", MARKED), cards=cards)) == EVERY_SIGN.split("\n")


@pytest.mark.parametrize("typed", ["a]b", "[a", "a] [b", "x]{size=20}", "1. a - b", "a\\", "[d6] *"])
def test_a_literal_field_neither_ends_nor_starts_the_settings_round_it(printed, typed):
    pdf = printed(text("[{{ text | literal }}]{size=14}", MARKED), cards=f"- text: '{typed}'")
    assert [(line.text, round(line.size)) for line in lines(pdf)] == [(typed, 14)]


@pytest.mark.parametrize(
    ("keys", "gap"), [("", 1.25), ("markup: true", 0.6), ("markup: true, paragraph_gap: 2", 2)]
)
def test_a_blank_line_parts_paragraphs(printed, keys, gap):
    one, two, three = lines(printed(text("a\nb\n\nc", f"{BOX}, size: 10mm, {keys}")))
    assert two.baseline - one.baseline == pytest.approx(12.5, abs=0.02)
    assert three.baseline - two.baseline == pytest.approx(12.5 + 10 * gap, abs=0.02)


@pytest.mark.parametrize(("typed", "shown"), [("--", "••"), ("**", "••"), (["9.", "10."], ["9.", "10."])])
def test_a_lists_lines_hang_from_its_markers(printed, typed, shown):
    first, more, second, _ = lines(printed(text("\n".join(f"{sign} {ITEM}" for sign in typed), MARKED)))
    assert first.text.startswith(f"{shown[0]}Take")
    assert second.text.startswith(f"{shown[1]}Take")
    assert second.left == pytest.approx(5, abs=0.02)
    starts = [left(first.chars[len(shown[0])]), left(second.chars[len(shown[1])])]
    assert starts == pytest.approx([more.left] * 2, abs=0.02)
    assert more.left > 7


def test_lists_nest(printed):
    outer, inner, after = lines(printed(text("- a\n  - b\n- c", MARKED)))
    assert [outer.text, inner.text, after.text] == ["•a", "–b", "•c"]
    assert inner.left == pytest.approx(left(outer.chars[1]), abs=0.02)
    assert after.left == outer.left


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Hello\n- The Fox", ["Hello", "-The Fox"]),
        ("- 2 health\n- 1 speed", ["-2 health", "-1 speed"]),
        ("+ Flying\n- Defender", ["+Flying", "-Defender"]),
        ("* Not in a duel", ["*Not in a duel"]),
        ("\\- a\n\\- b", ["- a", "- b"]),
        ("- $5 a turn\n- no income", ["-$5 a turn", "-no income"]),
        ("[a] [b]{c} [d\\]{size=9}", ["[a] [b]{c} [d]{size=9}"]),
        ("Roll [d6]{n=2}", ["Roll [d6]{n=2}"]),
    ],
)
def test_signs_that_are_not_plainly_markup_are_kept(printed, typed, expected):
    assert worded(printed(text(typed, MARKED))) == expected


def test_a_rule_crosses_the_box_between_its_neighbours(printed):
    pdf = printed(text("a\n---\nb", MARKED))
    above, below = lines(pdf)
    [rule] = [line for line in page_objects(pdf)[0]["lines"] if line["width"] > 100]
    assert on_card(rule["x0"], rule["x1"]) == pytest.approx([5, 55], abs=0.02)
    assert above.baseline < on_card(rule["top"])[0] < below.baseline - 3


def test_colour_size_and_font_change_within_a_line(printed):
    pdf = printed(text("a[b[c]{size=200%}]{colour=#ff0000 size=14}[d]{font=display}", MARKED))
    assert worded(pdf) == ["abcd"]
    assert [char["size"] for char in chars(pdf)] == pytest.approx([10, 14, 20, 10], abs=0.01)
    assert [char["non_stroking_color"] == (1, 0, 0) for char in chars(pdf)] == [False, True, True, False]
    assert fonts(pdf)["Lexend-Bold"] == "d"


@pytest.mark.parametrize(
    "settings", ["color: red, size: 14", "colour = red; size = 14", "Colour='red' size=14"]
)
def test_settings_may_be_typed_as_in_yaml_css_or_html(printed, settings):
    [char] = chars(printed(text(f"[a]{{{settings}}}", MARKED)))
    assert (char["non_stroking_color"], round(char["size"])) == ((1, 0, 0), 14)


@pytest.mark.parametrize(("typed", "shown"), [("札:heart:札", "札札"), ("札:hp:札", "札:hp:札")])
def test_an_icon_may_touch_a_word_in_a_script_that_has_no_spaces(printed, typed, shown):
    pdf = printed(text(typed, MARKED), settings="fallback_fonts: [a.ttf]", files={"a.ttf": made("札")})
    assert "".join(worded(pdf)) == shown


def test_braces_and_colons_draw_the_games_own_icons_wherever_they_stand(printed):
    shape = text("{W}{2}[W][Big Hit]: X:W:Y {U} [sun] X:sun:\na:sun:b", MARKED)
    icons = "icons: {W: w.svg, 2: w.svg, big-hit: w.svg}"
    pdf = printed(shape, settings=icons, files={"w.svg": svg(ALL('fill="red"'))})
    assert worded(pdf) == [": XY {U} [sun] X", "a:sun:b"]


def test_an_img_stands_among_the_words_and_reads_nothing_outside_the_game(game, printed):
    pdf = printed(text('a<img src="w.svg">b', MARKED), files={"w.svg": svg(ALL('fill="red"'))})
    assert worded(pdf) == ["ab"]
    assert_colours(pdf, [(9, 6.8)], [RED])
    files = {
        "cards.yaml": "- text: Fine\n- text: <img src='../w.svg'>",
        "layouts/cards.yaml": f"shapes:\n- {{{text('{{ text }}', MARKED)}}}",
    }
    assert found(check(game(None, files, name="other"))) == [("outside-folder", "cards.yaml", 2)]


def test_words_are_struck_out_underlined_raised_and_lowered(printed):
    pdf = printed(text("~~W~~a<u>M</u>b<sup>1</sup><sub>2</sub>", MARKED))
    struck, _, underlined, _, raised, lowered = chars(pdf)
    rules = [
        line for line in page_objects(pdf)[0]["lines"] if struck["top"] < line["top"] < struck["bottom"] + 2
    ]
    assert [(line["x0"], line["x1"]) for line in rules] == [
        pytest.approx((char["x0"], char["x1"]), abs=0.3) for char in (struck, underlined)
    ]
    assert rules[0]["y0"] > struck["matrix"][5] > rules[1]["y0"]
    assert raised["matrix"][5] > struck["matrix"][5] > lowered["matrix"][5]
    assert raised["size"] == pytest.approx(7)


def test_a_right_to_left_list_has_all_its_markers_on_the_right(printed):
    shape = text("- אב\n- HP\n- בא", MARKED)
    pdf = printed(shape, settings="fallback_fonts: [a.ttf]", files={"a.ttf": made("אב")})
    assert [(line.text[-1], round(line.right)) for line in lines(pdf)] == [("•", 55)] * 3


def test_a_table_takes_markup(printed):
    pdf = printed(f"type: table, rows: [['a **b**', '*c']], markup: true, {BOX}")
    assert (worded(pdf), list(fonts(pdf).values())) == (["a b*c"], ["a*c", "b"])


def test_a_large_word_makes_room_for_itself_and_shrinks_with_the_rest(printed):
    pdf = printed(text("a\n[B]{size=300%}\nc", "x: 5, y: 5, h: 18, markup: true, size: 12, min_size: 4"))
    small, large, last = lines(pdf)
    assert small.size < 10
    assert large.size == pytest.approx(3 * small.size, abs=0.02)
    assert large.baseline - small.baseline > large.size * 0.7 * 25.4 / 72
    assert last.baseline < 23


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("colour=rde", "bad-colour"),
        ("colur=red", "bad-value"),
        ("size=big", "bad-length"),
        ("size=9000%", "bad-value"),
        ("size=1.5", "bad-value"),
        ("font=nope", "bad-font"),
    ],
)
def test_a_bad_setting_is_an_error_at_the_card_that_typed_it(game, setting, code):
    files = {
        "cards.yaml": f"- text: Fine\n- text: 'A [b]{{{setting}}}'",
        "layouts/front.yaml": f"shapes:\n- {{{text('{{ text }}', MARKED)}}}",
        "+game.yaml": "decks: {cards: {front: front}}",
    }
    assert found(check(game(None, files))) == [(code, "cards.yaml", 2)]
