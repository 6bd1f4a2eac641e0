"""An SVG's CSS prints as Chromium prints it, or is an error."""

import pytest

from deckwright import check
from one_card import BLACK, BLUE, PINK, RED, SQUARE, WHITE, assert_colours, chars, svg, texts
from support import found

IMAGE = f"type: image, file: a.svg, {SQUARE}"
BOX = '<rect id="r" class="a" width="20" height="20"/>'
TEXT = '<text y="12" font-size="6">one fi<tspan>ne day</tspan></text>'
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'
BLOCK = '<text y="17" font-size="60" font-weight="bold">{}</text>'.format  # its I crosses (20, 25)


def styled(css, body=BOX):
    return {"a.svg": svg(f"<style><![CDATA[{css}]]></style>{body}")}


# Each with the colour that it gives to the box.
COLOURS = {
    ".a{fill:color-mix(in srgb,red,yellow)}": (255, 128, 0),
    ".a{fill:color-mix(in srgb,red 25%,red 25%)}": PINK,
    ".a{fill:url(#none) color-mix(in srgb,red,blue)}": (128, 0, 128),
    "svg{color-scheme:dark}.a{fill:light-dark(red,blue)}": BLUE,
    "svg{& rect{fill:red}}": RED,
    "& .a{fill:blue;@media print{fill:red}}": RED,
    "@media print{.a{fill:red}}@media not print,(prefers-color-scheme:dark){.a{fill:blue}}": RED,
    "@media (min-width:9px){.other{fill:red}.a{cursor:help}}": BLACK,
    "@supports (fill:red){.a{fill:red}}@supports not (fill:red){.a{fill:blue}}": RED,
    "@layer a,b;@layer b{.a{fill:red}}@layer a{#r{fill:blue}}": RED,
    "rect{fill:red}@layer a{#r{fill:blue}}": RED,
    "@layer a{.a{fill:red!important}}.a{fill:blue!important}": RED,
    "svg{--a:red}.a{--a:initial;fill:var(--a,blue)}": BLUE,
    "svg{--a:red}.a{--a:inherit;--on: ;fill:var(--on) var(--a)}": RED,
    "svg{fill:red}.a{fill:blue;fill:var(--none)}": RED,
    # A browser ignores these slips, and so do we.
    ".a{fill:red;fill:rgb(NaN,0,0);fill:#1234567;fill:0000ff;fill:blue!ie;fil:blue}": RED,
    ".a{fill:red;opacity:0px;stroke-width:thick;width:-5px;width:1;font:Arial;fill-rule:odd}": RED,
    # As a page's computed styles are saved.
    ".a{fill:red;outline:red none 0px;text-decoration:none solid red;-webkit-text-orientation:mixed}": RED,
}


@pytest.mark.parametrize("css", COLOURS)
def test_a_style_gives_the_colour_that_a_browser_gives(printed, css):
    assert_colours(printed(IMAGE, files=styled(css)), [(20, 30), (40, 30)], [COLOURS[css], WHITE])


@pytest.mark.parametrize(
    ("css", "body"),
    [
        (".a{translate:20px}", BOX),
        (".a{rotate:.5turn;transform-origin:center}", BOX),
        (".a{scale:-1 1;transform-box:fill-box;transform-origin:right}", BOX),
        ("svg{font-size:10px}.a{x:2rem}", BOX),
        ("use{x:20px;width:1px}", f'<defs>{BOX}</defs><use href="#r"/>'),
        ("symbol{translate:20px}", f'<symbol id="s">{BOX}</symbol><use href="#s"/>'),
        ("rect:nth-child(2){x:20px}", f"<g><title>A box</title>{BOX}</g>"),
        (":lang(fr){x:20px}", f'<g xml:lang="fr">{BOX}</g>'),
        ("", f'<style {HTML}>.a{{x:20px}}</style><style type="text/less">.a{{x:0}}</style>{BOX}'),
        (".a{x:20px}", f"<style {HTML}>@import url(https://art.invalid/icons.css);</style>{BOX}"),
    ],
)
def test_a_style_moves_a_box_to_the_right(printed, css, body):
    assert_colours(printed(IMAGE, files=styled(css, body)), [(20, 30), (40, 30)], [WHITE, BLACK])


def test_a_gradient_takes_a_transform_from_css_and_passes_it_on(printed):
    stops = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>'
    body = f'<linearGradient id="g">{stops}</linearGradient><linearGradient id="h" href="#g"/>{BOX}'
    pdf = printed(IMAGE, files=styled("#g{transform:rotate(90deg)}.a{fill:url(#h)}", body))
    assert_colours(pdf, [(25, 25), (15, 35)], [RED, BLUE])


def test_a_span_may_be_faint(printed):
    pdf = printed(IMAGE, files=styled("tspan{fill:red;opacity:50%}", BLOCK("<tspan>I</tspan>")))
    assert_colours(pdf, [(20, 25)], [PINK])


def test_a_whole_text_may_be_shifted_from_its_baseline(printed):
    pdf = printed(IMAGE, files=styled("text{baseline-shift:10px}", BLOCK("I")))
    assert_colours(pdf, [(20, 23), (20, 33)], [BLACK, WHITE])


@pytest.mark.parametrize(
    ("css", "letters"),
    [
        ("text{text-transform:uppercase}", "ONE FINE DAY"),
        ("svg{text-transform:capitalize}", "One Fine Day"),
        ("@media print{tspan{display:none}}", "one fi"),
    ],
)
def test_a_style_changes_the_letters(printed, css, letters):
    assert texts(printed(IMAGE, files=styled(css, TEXT))) == [letters]


def test_a_size_in_a_sheet_needs_its_unit(printed):
    [letter] = chars(
        printed(IMAGE, files=styled("text{font-size:20}", '<text y="12" font-size="6">o</text>'))
    )
    assert letter["x1"] - letter["x0"] < 12  # points


@pytest.mark.parametrize(
    "css",
    [
        ".a{width:calc(5px + 5px)}",
        ".a{width:50vw}",
        ".a{fill:rgb(from red g r b)}",
        ".a{translate:50%}",
        ".a{clip-path:circle(40%)}",
        ".a{animation:appear 1s forwards}",
        ".a{display:none}@media (min-width:9px){.a{display:block}}",
        "[*|label=box]{fill:red}",
        "@property --c{syntax:'<color>';inherits:false;initial-value:red}",
        "svg{background:linear-gradient(red,blue)}",
        "text{text-shadow:1px 1px red}",
    ],
)
def test_what_cannot_be_printed_is_an_error_that_names_its_line(game, css):
    files = styled(f"\n\n{css}", BOX + TEXT * ("text" in css))
    result = check(game(None, files | {"cards.yaml": "- image: a.svg"}))
    assert found(result) == [("undrawn-art", "a.svg", 1)]
    assert "at line 3" in result.findings[0].message


def test_what_cannot_be_printed_is_no_error_where_it_would_not_show(printed):
    css = ".a{text-shadow:1px 1px red}.off{fill:rgb(from red g r b)}.hidden{display:none;width:50vw}"
    others = '<rect class="off" x="90" width="9" height="9"/><rect class="hidden" width="9" height="9"/>'
    assert_colours(printed(IMAGE, files=styled(css, BOX + others)), [(20, 30)], [BLACK])


def test_an_accepted_style_is_left_out_and_its_shape_is_kept(printed):
    files = styled(".a{fill:red}@media (min-width:9px){.a{fill:blue;width:calc(40px)}}")
    pdf = printed(IMAGE, files=files, settings="\naccept: [undrawn-art]")
    assert_colours(pdf, [(20, 30), (40, 30)], [RED, WHITE])
