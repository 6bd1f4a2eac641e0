"""A stranger's layouts, pictures and fonts can't act, read outside the game, or cost without bound."""

import base64
import gzip
import io
import json
import os
import struct
import zlib

import pytest
from PIL import Image

from deckwright import check, render
from deckwright.core import limits
from deckwright.layout.text.fonts import FONTS_FOLDER
from support import found, page_pixels, page_texts

CARDS = "- {name: Fox, tags: [a, b]}\n"


def layout(*shapes, **top):
    """With the first shape on line 2."""
    head = json.dumps(top | {"shapes": []}).removesuffix("]}")
    return {
        "cards.yaml": CARDS,
        "layouts/card.yaml": head + "\n" + ",\n".join(map(json.dumps, shapes)) + "]}",
    }


def text(source, **more):
    return {"type": "text", "text": source, "x": 5, "y": 5, "w": 50, **more}


def box(**keys):
    return {"type": "box", **keys}


def picture(name, data):
    return {"cards.yaml": f"- name: Fox\n- image: {name}\n", name: data}


def svg(body, head=""):
    return picture("a.svg", f'{head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>')


def png(width=1, height=1):
    """A header that claims this size."""
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">LL", width, height) + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + struct.pack(">L", zlib.crc32(header)) + file.getvalue()[33:]


def many_scans():
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "JPEG", progressive=True)
    data = file.getvalue()
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * limits.JPEG_SCANS + data[-2:]


def embedded(data):
    return f'<image width="9" height="9" href="data:image/png;base64,{base64.b64encode(data).decode()}"/>'


@pytest.mark.parametrize(
    ("source", "code"),
    [
        *(
            (f"{{{{ {each} }}}}", "undefined-name")
            for each in (
                "name.__class__",
                "name['__class__']",
                "name.upper | string",
                "range | string",
                "self | string",
                "lipsum",
                "cycler",
                "self._TemplateReference__context",
                "tags.append",
            )
        ),
        *(
            (f"{{{{ {each} }}}}", "template-error")
            for each in (
                "name | attr('upper')",
                "'{0.__class__}'.format(name)",
                "tags.append(1)",
                "labels.clear()",
                "name()",
                "'%r' % tags[0]",
                "'%999999999d' % 1",
                "(-1) ** 0.5",
                "'nan' | float",
                "name | _method('upper')",
                "[tags] | sum(start=[])",
            )
        ),
        ("{{ tags | sort(attribute='__class__') }}", "undefined-name"),
        ("{% for t in tags %}{{ loop | string }}{% endfor %}", "template-error"),
        ("{% for t in tags %}{{ loop._iterator }}{% endfor %}", "undefined-name"),
        ("{% for t in tags recursive %}{{ loop(tags) }}{% endfor %}", "template-error"),
        ("{% include 'game.yaml' %}", "template-error"),
        ("{% import 'os' as os %}", "template-error"),
        ("{% macro m() %}{{ m() }}{% endmacro %}", "template-error"),
        ("{{ " + "1+" * 1000 + "1 }}", "template-error"),
        ("{% set a, b = [1] %}", "template-error"),
        ("{{ " + "(" * 2000 + "1" + ")" * 2000 + " }}", "template-error"),
    ],
    ids=lambda value: value[:40],
)
def test_a_template_reaches_nothing_of_python(game, source, code):
    result = check(game(None, layout(text(source))))
    assert found(result) == [(code, "card.yaml", 2)]
    assert " at 0x" not in result.findings[0].message


@pytest.mark.parametrize("route", ["relative", "absolute", "link", "linked-folder"])
@pytest.mark.parametrize(
    ("name", "files", "place"),
    [
        ("a.svg", {"cards.yaml": "- image: 'PATH'"}, ("cards.yaml", 1)),
        ("a.svg", {"+game.yaml": "icons: {own: 'PATH'}"}, ("game.yaml", 4)),
        ("a.ttf", {"+game.yaml": "fonts: {own: 'PATH'}"}, ("game.yaml", 4)),
    ],
)
def test_a_file_outside_the_game_is_read_only_if_allowed(game, route, name, files, place):
    outside = game(None, svg("") | {"a.ttf": (FONTS_FOLDER / "Lexend-Bold.ttf").read_bytes()}, "outside")
    path = {"relative": f"../outside/{name}", "absolute": str(outside / name), "link": name}.get(
        route, f"art/{name}"
    )
    folder = game(
        None, {"cards.yaml": CARDS} | {file: body.replace("PATH", path) for file, body in files.items()}
    )
    if "link" in route:
        if os.name == "nt":
            pytest.skip("making a link needs a privilege on Windows")
        (folder / name).symlink_to(outside / name)
        (folder / "art").symlink_to(outside)
    assert found(check(folder)) == [("outside-folder", *place)]
    assert found(check(folder, allow=[outside])) == []


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
@pytest.mark.parametrize("link", ["layouts", "layouts/card.yaml"])
def test_a_layout_is_not_read_through_a_link(game, link):
    outside, folder = game(None, layout(text("secret")), "outside"), game(None, {"cards.yaml": CARDS})
    (folder / link).parent.mkdir(exist_ok=True)
    (folder / link).symlink_to(outside / link)
    assert found(check(folder)) == [("outside-folder", link.rpartition("/")[2], 1)]


IMAGE = '<image width="9" height="9" {}/>'.format
UNFIT = {
    "address": ({"cards.yaml": "- name: Fox\n- image: https://art.invalid/a.png"}, "outside-folder"),
    "linked-address": (svg(IMAGE('href="https://art.invalid/a.png"')), "outside-folder"),
    "linked-file": (svg(IMAGE('href="b.png"')), "outside-folder"),
    "used-file": (svg('<use href="b.svg#a"/>'), "outside-folder"),
    "import": (svg("<style>@import 'https://art.invalid/a.css';</style>"), "outside-folder"),
    "paint": (svg('<rect fill="url(b.svg#a)"/>'), "outside-folder"),
    "entity": (svg("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "game.yaml">]>'), "bad-image"),
    "entities": (
        svg("<text>&b;</text>", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'),
        "bad-image",
    ),
    "filter-picture": (
        svg('<filter id="f"><feImage href="b.png"/></filter><rect filter="url(#f)"/>'),
        "outside-folder",
    ),
    "link-within": (svg(embedded(svg(IMAGE('href="b.png"'))["a.svg"].encode())), "outside-folder"),
    "no-size": (picture("a.svg", "<svg/>"), "bad-image"),
    "damaged-picture": (svg(embedded(png()[:45])), "bad-image"),
    "missing-glyph": (svg('<text y="9">ሀ</text>'), "missing-glyph"),
    "right-to-left": (svg('<text y="9">שלום</text>'), "missing-glyph"),
}


@pytest.mark.parametrize("case", UNFIT)
def test_a_picture_that_reaches_out_or_would_misprint_is_refused(game, monkeypatch, case):
    files, code = UNFIT[case]
    monkeypatch.chdir(folder := game(None, files | {"b.png": png()}))
    assert found(check(folder)) == [(code, "cards.yaml", 2)]


def looped(body, times=9000, before=""):
    return f"{before}{{% for i in range({times}) %}}{body}{{% endfor %}}"


BIG = "{% set big = range(15000) %}"
TEMPLATES = {
    "length": "{{ name }}" + " " * limits.TEMPLATE_LENGTH,
    "output": looped("abc"),
    "loop": looped("", limits.LOOP_STEPS + 1),
    "loops-in-loops": looped(looped("", 999), 999),
    "range": "{{ range(10 ** 30) | length }}",
    "product": "{{ name * 10 ** 9 }}",
    "list-product": "{{ ([[1] * 9999] * 9999) | length }}",
    "power": "{{ 9 ** (9 ** 9) }}",
    "alike-hashes": "{{ range(0, 2 ** 74, 2 ** 61 - 1) | unique | length }}",
    "infinity": "{{ 1e999 }}",
    "overflow": "{{ 1e70 / 1e-300 }}",
    "squaring": "{% set n = 9 %}" + "{% set n = n * n %}" * 40,
    "doubling": "{% set s = name %}" + "{% set s = s ~ s %}" * 40,
    "nesting": "{% set s = name %}" + "{% set s = [s, s] %}" * 40,
    "replace": "{{ ('a' * 9999) | replace('a', 'a' * 9999) }}",
    "join": "{{ range(9999) | join('a' * 9999) }}",
    "fill": "{{ ('{a}' * 5000) | fill(a='a' * 9999) }}",
    "searching": looped("{% if -1 in big %}{% endif %}", before=BIG),
    "slicing": looped("{% if big[1:] %}{% endif %}", before=BIG),
    "sorting": looped("{% if big | sort %}{% endif %}", before=BIG),
    "attributes": "{{ (['a'] * 9000) | sort(attribute='0.' * 9000 ~ '0') | length }}",
    "trimming": looped("{% if ('ж' * 9000) | trim('ю' * 9000 ~ 'ж') %}{% endif %}"),
    "missing-keys": looped("{% if labels.ruels is defined %}{% endif %}" * 100),
}
IN_LAYOUT, AT_CARD = ("card.yaml", 2), ("cards.yaml", 2)
DOUBLED = {"a0": "x"} | {f"a{n + 1}": [f"{{{{ a{n} }}}}"] * 2 for n in range(60)}
USES = "".join(f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(25))
RECT = '<rect width="9" height="9"/>'


def grouped(shape, depth):
    return {"type": "group", "shapes": [grouped(shape, depth - 1)]} if depth else shape


PAST_A_LIMIT = {name: (layout(text(source)), IN_LAYOUT) for name, source in TEMPLATES.items()} | {
    "repeat": (layout(box(repeat=limits.LOOP_STEPS + 1)), IN_LAYOUT),
    "repeat-as-text": (layout(box(repeat="9" * 400)), IN_LAYOUT),
    "repeats-in-repeats": (layout({"type": "group", "repeat": 999, "shapes": [box(repeat=999)]}), IN_LAYOUT),
    "shapes-drawn": (layout({"type": "group", "repeat": 5001, "shapes": [box(), box()]}), IN_LAYOUT),
    "shapes-typed": (layout(*[box()] * (limits.SHAPES + 1)), ("card.yaml", limits.SHAPES + 2)),
    "shapes-hidden": (
        layout({"type": "group", "repeat": 9000, "shapes": [box(**{"if": 0})] * 200}),
        IN_LAYOUT,
    ),
    "repeated-template": (layout(box(repeat=9000, x="{{ 1" + " | abs" * 100 + " }}")), IN_LAYOUT),
    "repeated-points": (layout({"type": "line", "repeat": 9000, "points": [[1, 2]] * 2000}), IN_LAYOUT),
    "repeated-sum": (layout(box(repeat=9000, x="{{ index / 9 }}" + "+0" * 90)), IN_LAYOUT),
    "repeated-text": (layout(text("a b " * 20, repeat=9000, size=90, min_size=1, h=20)), IN_LAYOUT),
    "let": (layout(box(x="{{ a60 }}"), let=DOUBLED), ("card.yaml", 1)),
    "grid": (layout({"type": "grid", "rows": "{{ ['_' * 101] * 100 }}"}), IN_LAYOUT),
    "own-layout": (layout({"type": "layout", "name": "card"}), IN_LAYOUT),
    "deep-groups": (layout(grouped({"type": "layout", "name": "card"}, 15)), IN_LAYOUT),
    "text": ({"cards.yaml": "- name: Fox\n- text: " + "a " * limits.TEMPLATE_OUTPUT}, AT_CARD),
    "pixels": (picture("a.png", png(12_001, 10_000)), AT_CARD),
    "many-pixels": (picture("a.png", png(10**6, 10**6)), AT_CARD),
    "svg-pixels": (svg(embedded(png(12_001, 10_000))), AT_CARD),
    "svg-elements": (svg("<g/>" * limits.SVG_ELEMENTS), AT_CARD),
    "svg-many-elements": (svg("<g/>" * 2_000_000), AT_CARD),
    "svg-uses": (svg('<g id="a0"/>' + USES), AT_CARD),
    "svg-uses-itself": (svg('<g id="a"><use href="#a"/></g>'), AT_CARD),
    "svg-clips": (
        svg(f'<clipPath id="c">{RECT * 2000}</clipPath>' + '<g clip-path="url(#c)"/>' * 2000),
        AT_CARD,
    ),
    "svg-rules": (svg(f"<style>{'*{fill:red}' * 999}</style>{RECT * 5000}"), AT_CARD),
    "svg-selector": (svg(f"<style>a {'g ' * 15}{{fill:red}}</style>{'<g>' * 30}{'</g>' * 30}"), AT_CARD),
    "svg-attributes": (svg("<g " + " ".join(f'a{n}=""' for n in range(99_999)) + "/>"), AT_CARD),
    "svg-depth": (svg("<g>" * 101 + "</g>" * 101), AT_CARD),
    "svg-text": (svg(f"<text><tspan/>{'a' * limits.SVG_DRAWN}</text>"), AT_CARD),
    "svg-entities": (svg("&a;" * 9999, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 9999}">]>'), AT_CARD),
    "svg-packed": (picture("a.svg", gzip.compress(b" " * (limits.ASSET_BYTES + 1), 1)), AT_CARD),
    "svg-copies": (
        svg(
            f'<path id="a" vector-effect="non-scaling-stroke" d="M0 0{"l1 1" * 25_000}"/>'
            + '<use href="#a"/>' * 5000
        ),
        AT_CARD,
    ),
    "jpeg-scans": (picture("a.jpg", many_scans()), AT_CARD),
    "svg-sheet": (svg(f"<style>{'a{b:c}' * 99_999}</style>"), AT_CARD),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_comes_a_located_refusal(game, case):
    files, place = PAST_A_LIMIT[case]
    assert found(check(game(None, files))) == [("limit", *place)]


ODD = {
    "infinite": '<path d="M0 0L1e999 9L3 3z"/>',
    "vast": '<rect width="9" height="9" transform="scale(1e300)"/>',
    "variables": '<rect style="--a:var(--b) var(--b);--b:var(--a) var(--a);fill:var(--a)"/>',
    "definitions": "<svg><defs>" * 25 + "</defs></svg>" * 25,
    "inherited": f'<g stroke-dasharray="{"1 " * 9999}">{RECT * 500}</g>',
    "own-clip": '<clipPath id="c" clip-path="url(#c)"><path d="M0 0"/></clipPath><g clip-path="url(#c)"/>',
}


@pytest.mark.parametrize("case", ODD)
def test_what_a_browser_passes_over_spoils_no_pdf(game, tmp_path, case):
    output = render(game(None, svg(ODD[case])), tmp_path / "out", only=["cards"])
    assert "Fox" in page_texts(output.files[0])[0]
    assert page_pixels(output.files[0]).min() < 99


def test_a_deck_whose_every_card_is_slow_is_stopped_early(game, monkeypatch):
    monkeypatch.setattr(limits, "FACE_WORK", 30_000)
    monkeypatch.setattr(limits, "DECK_WORK", 500_000)
    files = layout(box(repeat=400, x="{{ n }}", y="{{ index }}")) | {
        "cards.yaml": "".join(f"- n: {n}\n" for n in range(100))
    }
    [finding] = check(game(None, files)).findings
    assert (finding.code, "1,000,000 simple operations" in finding.message) == ("limit", True)


def test_one_card_past_a_limit_leaves_the_others_checked(game):
    cards = f"- text: {'a ' * limits.TEMPLATE_OUTPUT}\n- text: ሀ"
    assert found(check(game(None, {"cards.yaml": cards}))) == [
        ("limit", "cards.yaml", 1),
        ("missing-glyph", "cards.yaml", 2),
    ]


def test_a_face_may_reach_its_limits(game):
    assert found(check(game(None, layout(box(repeat=limits.SHAPES, x="{{ index % 60 }}"))))) == []


def test_a_limit_is_met_though_an_earlier_card_drew_part_of_the_face(game):
    files = layout(box(repeat=6000), box(repeat="{{ n }}")) | {"cards.yaml": "[{n: 1}, {n: 6000}]"}
    assert found(check(game(None, files))) == [("limit", "card.yaml", 3)]


@pytest.mark.parametrize(
    ("shape", "code"),
    [
        ({"type": "image", "repeat": 9000, "file": "{{ index }}.png"}, "missing-file"),
        (text("{% for n in range(2000) %}:s{{ n }}: {% endfor %}", markup=True, size=1), "unknown-icon"),
    ],
)
def test_thousands_of_errors_on_a_face_are_one_finding(game, shape, code):
    assert found(check(game(None, layout(shape)))) == [(code, *IN_LAYOUT)]


def test_a_font_cannot_claim_every_character(game):
    font = bytearray((FONTS_FOLDER / "Lexend-Bold.ttf").read_bytes())
    ranges = [n for first in range(0, 0x110000, 800) for n in (first, first + 799, 1)]
    cmap = struct.pack(
        f">4HL2H3L{len(ranges)}L", 0, 1, 3, 10, 12, 12, 0, 16 + 4 * len(ranges), 0, len(ranges) // 3, *ranges
    )
    struct.pack_into(">2L", font, font.index(b"cmap") + 8, len(font), len(cmap))
    font += cmap
    files = {"cards.yaml": CARDS, "a.ttf": bytes(font), "+game.yaml": "fonts: {own: a.ttf}"}
    assert found(check(game(None, files))) == [("bad-font", "game.yaml", 4)]
