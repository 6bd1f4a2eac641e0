"""SVG art prints as a browser shows it: as vectors where they are faithful, else as pixels."""

import gzip
import io
import re
import shutil

import numpy as np
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image

from deckwright import check, export, load
from deckwright.core import limits
from deckwright.core.errors import ContentError
from deckwright.core.outputs import write_new_folder
from deckwright.editing.copying import copy_game
from deckwright.layout.text.fonts import FONTS_FOLDER
from one_card import (
    ALL,
    BLACK,
    BLUE,
    GREEN,
    PAGE,
    PINK,
    QUARTERS,
    RED,
    SQUARE,
    WHITE,
    YELLOW,
    assert_colours,
    data_link,
    fonts,
    images,
    objects,
    quarters,
    saved,
    svg,
)
from support import found

IMAGE = f"type: image, file: a.svg, {SQUARE}"
RIGHT = '<rect x="20" width="20" height="20" {}/>'.format
LEFT = '<rect width="20" height="20" {}/>'.format
ALL_RED = ALL('fill="red"')
BLUR = '<filter id="f"><feGaussianBlur stdDeviation=".1"/></filter>'
FADE = '<linearGradient id="g"><stop stop-color="red" offset=".4"/>'
FADE += '<stop stop-color="red" offset=".6" stop-opacity="0"/></linearGradient>'


# Each with the colours of its left and right halves.
AS_PIXELS = {
    "filter": (BLUR + ALL('fill="red" filter="url(#f)"'), RED, RED),
    "shadow": (
        '<rect width="25" height="20" fill="red" style="filter:drop-shadow(9px 0 0 blue)"/>',
        RED,
        BLUE,
    ),
    "mask": (
        '<mask id="m">' + LEFT('fill="white"') + "</mask>" + ALL('fill="red" mask="url(#m)"'),
        RED,
        WHITE,
    ),
    "pattern": (
        '<pattern id="p" width="1" height="1">' + LEFT('fill="red"') + "</pattern>" + ALL('fill="url(#p)"'),
        RED,
        WHITE,
    ),
    "marker": (
        '<marker id="m" overflow="visible">'
        + LEFT('fill="red"')
        + '</marker><path d="M0 0h1" marker-start="url(#m)"/>',
        RED,
        WHITE,
    ),
    "fade": (FADE + ALL('fill="url(#g)"'), RED, WHITE),
    "gradient outline": (FADE + ALL('fill="none" stroke-width="16" stroke="url(#g)"'), RED, WHITE),
    "blend": (ALL('fill="yellow"') + RIGHT('fill="cyan" style="mix-blend-mode:multiply"'), YELLOW, GREEN),
    "group opacity": ('<g opacity=".5">' + ALL('fill="blue"') + ALL_RED + "</g>", PINK, PINK),
    "svg within": (
        f'<image width="40" height="20" href="{data_link("image/svg+xml", svg(ALL_RED).encode())}"/>',
        RED,
        RED,
    ),
}
AS_VECTORS = {
    "hidden layer": (
        BLUR + '<g style="display:none">' + ALL('filter="url(#f)"') + "</g>" + ALL_RED,
        RED,
        RED,
    ),
    "unused definitions": (f'<defs><pattern id="p"/>{FADE}<use href="b.svg#a"/></defs>' + ALL_RED, RED, RED),
    "empty flowed text": (
        f"<flowRoot><flowRegion>{ALL('')}</flowRegion><flowPara/></flowRoot>" + LEFT('fill="red"'),
        RED,
        WHITE,
    ),
    "a note off the page": ('<text x="-200" y="5">🔥</text>' + ALL_RED, RED, RED),
    "a sketch off the page": ('<image x="50" width="9" height="9" href="sketch.png"/>' + ALL_RED, RED, RED),
    "a sketch painted over": ('<image width="9" height="9" href="/sketch.png"/>' + ALL_RED, RED, RED),
    "effects that are gone": (
        ALL('fill="red" style="filter:url(#f)" mask="url(#m)" clip-path="url(#c)"'),
        RED,
        RED,
    ),
    "odd colours": (
        ALL('fill="rebeccapurple"')
        + RIGHT('fill="light-dark(oklch(63% .258 29.2), blue)"')
        + LEFT('fill="None"'),
        (102, 51, 153),
        RED,
    ),
    "a paint that is none": ('<g fill="red">' + ALL('fill="nosuch"') + "</g>", RED, RED),
    "variables on use": (
        '<defs><g id="a">' + LEFT('fill="var(--c)"') + '</g><use id="b" href="#a"/></defs>'
        '<use href="#a" style="--c:red"/><use href="#b" x="20" style="--c:blue"/>',
        RED,
        BLUE,
    ),
    "css geometry": (
        """<path fill="red" style="d:path('M0 0h-20v-20h20z');transform:rotate(.5turn)"/>""",
        RED,
        WHITE,
    ),
    "imported fonts": (
        "<style>@import url(https://fonts.googleapis.com/css?family=A);</style>" + ALL_RED,
        RED,
        RED,
    ),
    "a notice for old viewers": ('<switch><g requiredFeatures="any"/>' + ALL("") + "</switch>", WHITE, WHITE),
    "more css": (
        '<style media="screen">rect{opacity:0}</style>'
        '<linearGradient id="é"><stop stop-color="red"/></linearGradient>'
        + LEFT('fill="url(#%C3%A9)" transform="scale(0)" style="transform:none"')
        + LEFT('fill="blue" style="transform:translate3d(20px,0,0) scaleX(2)"'),
        RED,
        BLUE,
    ),
    "script": ("<script>1</script>" + ALL('fill="red" onload="1"'), RED, RED),
    "fallback for HTML": (f"<switch><foreignObject>a</foreignObject>{ALL_RED}</switch>", RED, RED),
    "variables": (
        "<style>:root{--a:red;--b:var(--a)}</style>"
        + ALL('fill="var(--b)"')
        + RIGHT('style="fill:var(--c, blue)"'),
        RED,
        BLUE,
    ),
    "selectors": (
        "<style>rect{fill:red!important} rect:nth-of-type(2){fill:blue!important}"
        "@media screen{rect{opacity:0}}</style>" + ALL('style="fill:lime"') + RIGHT(""),
        RED,
        BLUE,
    ),
    "newer colours": (
        LEFT('style="fill:red;fill:color(display-p3 1 0 0)"') + RIGHT('fill="rgb(255 0 0 / 50%)"'),
        RED,
        PINK,
    ),
    "a link in a style": (
        r"<style>image{\68ref:b.png}</style>" + '<image width="40" height="20" style="href:b.png"/>',
        WHITE,
        WHITE,
    ),
    "a link to nothing": ('<image width="40" height="20" href="#b.png"/>', WHITE, WHITE),
}


@pytest.mark.parametrize("case", AS_PIXELS | AS_VECTORS)
def test_what_a_browser_shows_is_printed(printed, monkeypatch, tmp_path, case):
    body, left, right = (AS_PIXELS | AS_VECTORS)[case]
    monkeypatch.chdir(tmp_path)
    for name in ("b.png", "#b.png"):
        (tmp_path / name).write_bytes(saved(quarters()))
    pdf = printed(IMAGE, files={"a.svg": svg(body)})
    assert_colours(pdf, [(20, 25), (40, 25), (30, 15)], [left, right, WHITE])
    assert [image["/Width"] for image in images(pdf)] == ([709] if case in AS_PIXELS else [])  # 450 dpi


ILLUSTRATOR = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" '
ILLUSTRATOR += '[<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY st0 "fill:red;">]>'
FILES = {
    "entities": ILLUSTRATOR + '<svg xmlns="&ns;" viewBox="0 0 40 20">' + ALL('style="&st0;"') + "</svg>",
    "no namespace": f'\n<?xml version="1.0"?><svg width="40" height="20">{ALL_RED}</svg>',
    "a prefix": '<s:svg xmlns:s="http://www.w3.org/2000/svg" width="4cm" height="2cm">'
    '<s:rect width="100%" height="100%" fill="red"/></s:svg>',
    "a turned root": f'<svg viewBox="0 0 40 20" transform="rotate(180)">{ALL_RED}</svg>',
    "no size": f'<svg width="100%">{ALL_RED}</svg>',
    "a background": '<svg viewBox="0 0 40 20" style="background-color:red"/>',
    "utf-16": svg(ALL_RED).encode("utf-16"),
    "packed": gzip.compress(svg(ALL_RED).encode()),
}


@pytest.mark.parametrize("case", FILES)
def test_files_as_programs_save_them(printed, case):
    assert_colours(
        printed(IMAGE, files={"a.svg": FILES[case]}), [(11, 21), (49, 39), (30, 18)], [RED, RED, WHITE]
    )


@pytest.mark.parametrize(
    "body",
    [
        '<g transform="scale(10)"><rect x="1" y=".5" width="2" height="1" {}/></g>',
        '<g transform="scale(5)"><rect x="5%" y="5%" width="10%" height="10%" {}/></g>',
        '<path transform="scale(20 5)" d="M.5 1h1v2h-1z" {}/>',
        '<defs><path id="a" d="M0 0h4v2h-4z" {}/></defs><use href="#a" x="2" y="1" transform="scale(5)"/>',
    ],
)
def test_a_stroke_that_does_not_scale(printed, body):
    stroke = 'fill="blue" stroke="red" stroke-width="2" vector-effect="non-scaling-stroke"'
    pdf = printed(IMAGE, files={"a.svg": svg(body.format(stroke)).replace("<svg", '<svg width="40"')})
    across, down = [(18, 30), (19.5, 30), (21.5, 30)], [(30, 23), (30, 24.5), (30, 26.5)]
    assert_colours(pdf, across + down, [WHITE, RED, BLUE] * 2)


@pytest.mark.parametrize(
    "shape", ['circle r="5"', 'ellipse rx="9" ry="5"', 'rect x="9" y="5" width="9" height="9" rx="4"']
)
def test_a_round_outline_is_closed_and_so_has_no_notch(printed, shape):
    pdf = printed(
        IMAGE, files={"a.svg": svg(f'<{shape} cx="20" cy="10" fill="none" stroke="red" stroke-width="6"/>')}
    )
    [form] = objects(pdf, "/Subtype", "/Form")
    assert re.search(rb"\bh\s+S\b", form.get_data())


@pytest.mark.parametrize(
    "shape",
    [
        "type: image, file: a.svg, h: 30",
        "type: line, repeat: 120, x: '{{ index / 2 }}', w: 0, h: 30, line_width: 0.025, stroke: black",
    ],
)
def test_fine_lines_are_as_light_in_a_png_as_on_paper(game, tmp_path, shape):
    lines = "".join(f"M{n / 3} 0l.01 20" for n in range(120))
    files = {
        "a.svg": svg(f'<path stroke="black" stroke-width="{0.05 / 3}" d="{lines}"/>'),
        "cards.yaml": "- id: a",
    }
    folder = game(None, files | {"+game.yaml": PAGE, "layouts/cards.yaml": f"shapes: [{{{shape}}}]"})
    with Image.open(export(folder, "png", tmp_path / "out", dpi=150).files[0]) as picture:
        assert np.array(picture)[20:150, 20:300].mean() == pytest.approx(0.95 * 255, abs=4)  # 5% is ink


SHEET = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" style="display:none">
  <style>.a {{fill: red}}</style>
  <symbol id="symbol" viewBox="0 0 40 20">{LEFT('class="a"')}</symbol>
<g fill="red" transform="rotate(90)" display="none"><rect id="layer" x="7" y="-70" width="2" height="4"/></g>
  <defs><rect id="far" x="-900" y="700" width="40" height="20" fill="url(#paint)"/></defs>
  <symbol id="shares" viewBox="0 0 40 20"><rect width="100%" height="100%" fill="red"/></symbol>
  <symbol id="alias" viewBox="0 0 40 20"><use href="#shares"/></symbol>
  <rect id="tiny" width=".4" height=".2" fill="red"/>
  <use id="copy" href="#far" x="950" y="-690"/>
  <g id="empty"/>
  <linearGradient id="paint"><stop stop-color="red"/></linearGradient>
  <rect width="100" height="100" fill="blue"/>
</svg>"""


@pytest.mark.parametrize("part", ["symbol", "shares", "alias", "layer", "far", "tiny", "copy"])
def test_one_element_is_drawn_alone_and_fills_the_box(printed, part):
    pdf = printed(f"type: image, file: 'a.svg#{part}', {SQUARE}", files={"a.svg": SHEET})
    right = WHITE if part == "symbol" else RED
    assert_colours(pdf, [(10.5, 20.5), (49, 39), (30, 19), (9, 30)], [RED, right, WHITE, WHITE])


@pytest.mark.parametrize(("part", "words"), [("symbl", 'Did you mean "symbol"?'), ("empty", "shows nothing")])
def test_an_element_that_is_not_there(game, part, words):
    result = check(game(None, {"a.svg": SHEET, "cards.yaml": f"- name: A\n- image: a.svg#{part}"}))
    assert found(result) == [("bad-image", "cards.yaml", 2)]
    assert words in result.findings[0].message + result.findings[0].remedy


@pytest.mark.parametrize("size", ['viewBox="0 0 9 9"', ""])
def test_a_sheet_of_symbols_needs_one_named(game, size):
    sheet = f'<svg {size}><symbol id="sword">{ALL_RED}</symbol></svg>'
    [finding] = check(game(None, {"a.svg": sheet, "cards.yaml": "- image: a.svg"})).findings
    assert (finding.code, "a.svg#sword" in finding.remedy) == ("bad-image", True)


def test_a_copied_game_brings_in_a_sheet_of_icons_from_outside(game, tmp_path):
    outside = game(None, {"a.svg": SHEET}, "outside")
    folder = game(None, {"cards.yaml": "- name: A", "+game.yaml": "icons: {own: ../outside/a.svg#far}"})
    write_new_folder(tmp_path / "copy", copy_game(load(folder, allow=[outside])).files)
    assert load(tmp_path / "copy").assets.get_icon("own").name.endswith("a.svg#far")


def test_a_files_name_may_hold_a_hash(printed):
    pdf = printed(f"type: image, file: 'a.svg#2.png', {SQUARE}", files={"a.svg#2.png": saved(quarters())})
    assert_colours(pdf, QUARTERS, [RED, GREEN, BLUE, YELLOW])


def silhouette():
    picture = Image.new("RGBA", (400, 200))
    picture.paste((*BLUE, 255), (0, 0, 200, 200))
    return saved(picture)


# The colour of its left half in text that is red, and as an icon that is told to be.
ICONS = {
    "open.svg": (svg(LEFT('fill="currentColor"') + RIGHT('fill="lime"')), RED, RED),
    "silent.svg": (svg(LEFT("")), RED, RED),
    "blue.svg": (svg(LEFT('fill="blue" stroke="#00f"')), BLUE, RED),
    "masked.svg": (
        svg('<mask id="m">' + LEFT('fill="#fff"') + "</mask>" + ALL('mask="url(#m)"')),
        BLACK,
        RED,
    ),
    "two.svg": (svg(LEFT('fill="blue"') + '<circle cx="30" cy="10" r="5" fill="lime"/>'), BLUE, BLUE),
    "blue.png": (silhouette(), BLUE, RED),
}


@pytest.mark.parametrize("name", ICONS)
def test_an_icon_takes_the_colour_that_it_is_given(printed, name):
    data, in_text, told = ICONS[name]
    pdf = printed(
        "type: text, markup: true, text: ':own:', size: 60, colour: red, x: 5, y: 5, h: 30, valign: middle",
        "type: icon, name: own, colour: red, x: 10, y: 50, w: 40, h: 20",
        settings=f"icons: {{own: {name}}}",
        files={name: data},
    )
    assert_colours(pdf, [(12, 20), (20, 60)], [in_text, told])


@pytest.mark.parametrize(("paint", "seen"), [("transparent", WHITE), ("rgba(0, 0, 255, 0.5)", PINK)])
def test_recolouring_keeps_what_is_clear(printed, paint, seen):
    body = LEFT('fill="blue"') + f'<rect x="20" width="20" height="10" fill="{paint}"/>'
    pdf = printed(f"{IMAGE}, colour: red", files={"a.svg": svg(body)})
    assert_colours(pdf, [(20, 25), (40, 25)], [RED, seen])


def test_an_image_that_cannot_be_recoloured_says_so(printed):
    shape, cards = (
        f"type: image, file: '{{{{ image }}}}', colour: '#ff000080', {SQUARE}",
        "- image: blue.svg\n- image: two.svg",
    )
    files = {name: data for name, (data, _, _) in ICONS.items()}
    pdf = printed(shape, cards=cards, files=files, warned=[("unused-setting", "cards.yaml", 2)])
    assert_colours(pdf, [(20, 30)], [PINK])
    assert_colours(pdf, [(20, 30)], [BLUE], page=1)


def test_svg_text_is_set_in_embedded_fonts(printed):
    body = (
        '<text y="8" font-size="6">Żółć</text><text y="18" font-size="6" '
        'font-family="Arial" font-weight="bold">ж</text>'
    )
    pdf = printed(f"type: image, file: a.svg, {SQUARE}", files={"a.svg": svg(body)})
    assert fonts(pdf) == {"NotoSans-Regular": "Żółć", "NotoSans-Bold": "ж"}
    assert ["/FontFile2" in font for font in objects(pdf, "/Type", "/FontDescriptor")] == [True, True]


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ('<text y="9" font-family="Cinzel, serif">a</text>', True),
        ('<text y="9">a<tspan style="font-family:Cinzel">b</tspan></text>', True),
        ('<text y="9" font-family="Cinzel"><tspan font-family="Noto Sans">b</tspan></text>', False),
        (
            '<style>@font-face{font-family:A;src:url(data:,?)}</style><text y="9" font-family="A">a</text>',
            True,
        ),
        ('<text y="9" font-family="Cinzel, sans-serif">a</text>', False),
        ('<text y="99" font-family="Cinzel">a</text><text y="9">b</text>', False),
    ],
)
def test_a_font_that_the_game_lacks_is_named_if_it_shows(printed, text, warns):
    pdf = printed(IMAGE, files={"a.svg": svg(text)}, warned=[("missing-font", "cards.yaml", 3)] * warns)
    assert list(fonts(pdf)) == ["NotoSans-Regular"]


def test_a_layer_can_keep_its_place(printed):
    files = {"a.svg": svg(ALL('fill="blue"') + RIGHT('id="a" fill="red" display="none"'))}
    pdf = printed(f"type: image, file: 'a.svg#a', in_place: true, {SQUARE}", files=files)
    assert_colours(pdf, [(20, 25), (40, 25), (40, 15)], [WHITE, RED, WHITE])


def test_a_rasterised_svg_that_holds_a_photograph_is_packed_as_one(printed):
    link = data_link("image/jpeg", saved(quarters((800, 400)), "JPEG"))
    pdf = printed(
        IMAGE, files={"a.svg": svg(BLUR + f'<image width="40" height="20" href="{link}" filter="url(#f)"/>')}
    )
    assert [image["/Filter"] for image in images(pdf)] == ["/DCTDecode"]
    assert_colours(pdf, QUARTERS, [RED, GREEN, BLUE, YELLOW])


def test_svg_text_is_set_in_the_games_font_of_that_name(printed):
    body = """<text y="12" style="font: bold 8px 'No such', Lexend, serif">Hill</text>"""
    files = {"a.svg": svg(body), "a.ttf": (FONTS_FOLDER / "Lexend-Bold.ttf").read_bytes()}
    assert fonts(printed(IMAGE, files=files, settings="fonts: {own: a.ttf}")) == {"Lexend-Bold": "Hill"}


@pytest.mark.parametrize("flavour", [None, "woff", "woff2"])
def test_svg_text_is_set_in_the_font_that_it_embeds(printed, flavour):
    font, cutter = (
        TTFont(FONTS_FOLDER / "Phosphor-Fill.ttf"),
        subset.Subsetter(subset.Options(layout_features=[])),
    )
    code = int(
        re.search(r"^square (\w+)", (FONTS_FOLDER / "Phosphor-names.txt").read_text(), re.MULTILINE)[1], 16
    )
    cutter.populate(unicodes=[code])
    cutter.subset(font)
    font.flavor = flavour
    font.save(file := io.BytesIO())
    face = f"@font-face {{font-family: 'My signs'; src: url({data_link('font/woff', file.getvalue())})}}"
    body = (
        f'<style>{face}</style><text y="19" font-size="20" font-family="My signs" fill="red">&#{code};</text>'
    )
    assert_colours(printed(IMAGE, files={"a.svg": svg(body)}), [(20, 30), (40, 30)], [RED, WHITE])


@pytest.mark.parametrize(
    "body",
    [
        f"<flowRoot><flowRegion>{LEFT('')}</flowRegion><flowPara>Hello</flowPara></flowRoot>",
        '<foreignObject width="20" height="20"><p xmlns="http://www.w3.org/1999/xhtml">Hello</p></foreignObject>',
        LEFT('fill="white" clip-path="circle(40%)"'),
        '<switch><foreignObject>A long label</foreignObject><text y="3" font-size="3">A...</text></switch>',
    ],
)
def test_what_only_some_programs_show_is_refused_unless_accepted(printed, tmp_path, body):
    files = {"a.svg": svg(body + RIGHT('fill="red"'))}
    with pytest.raises(ContentError) as refusal:
        printed(IMAGE, files=files)
    assert found(refusal.value) == [("undrawn-art", "cards.yaml", 3)]
    shutil.rmtree(tmp_path / "game")
    pdf = printed(IMAGE, files=files, settings="\naccept: [undrawn-art]")
    assert_colours(pdf, [(20, 30), (40, 30)], [WHITE, RED])


def test_of_several_links_the_one_that_shows_is_named(game):
    links = "".join(f'<image x="{x}" width="9" height="9" href="{x}.png"/>' for x in (90, 80, 5, 70))
    [finding] = check(game(None, {"cards.yaml": "- image: a.svg", "a.svg": svg(links)})).findings
    assert (finding.code, '"5.png"' in finding.message) == ("outside-folder", True)


@pytest.mark.trial
def test_a_map_of_four_megabytes_prints(printed):
    coast = "l.0013 .0027l-.0013 -.0027" * 640
    paths = "".join(f'<path d="M{n % 25 * 1.6} {n // 25 * 2}{coast}h2v3h-2z"/>' for n in range(250))
    assert len(paths) > 4 * 10**6
    assert_colours(printed(IMAGE, files={"a.svg": svg(f'<g fill="red">{paths}</g>')}), QUARTERS, [RED] * 4)


SLOW = svg(
    '<filter id="f"><feTurbulence baseFrequency=".5" numOctaves="99999"/></filter>' + ALL('filter="url(#f)"')
)


def test_a_drawing_that_would_never_end_is_stopped_and_the_next_is_drawn(game, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", 1)
    monkeypatch.setattr(limits, "SVG_SECONDS_A_MEGAPIXEL", 0)
    result = check(
        game(None, {"cards.yaml": "- image: a.svg\n- image: b.svg", "a.svg": SLOW, "b.svg": svg("")})
    )
    assert found(result) == [("limit", "cards.yaml", 1)]
    assert "over 1 s" in result.findings[0].message


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"GAME_SVG_ELEMENTS": 5}, "5 SVG elements"),
        ({"GAME_SVG_SECONDS": 0, "GAME_SECONDS_AN_SVG": 0}, "over 0 s"),
    ],
)
def test_all_of_a_games_drawings_together_are_limited(game, monkeypatch, changed, words):
    for limit, most in changed.items():
        monkeypatch.setattr(limits, limit, most)
    files = {f"{n}.svg": svg(ALL(f'x="{n}"')) for n in range(40)}
    [finding] = check(
        game(None, files | {"cards.yaml": "".join(f"- image: {name}\n" for name in files)})
    ).findings
    assert (finding.code, words in finding.message) == ("limit", True)
