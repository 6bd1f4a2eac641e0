"""Any picture is refused with a reason, or prints."""

import io
from contextlib import suppress

import pypdfium2
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from deckwright.core.errors import Mistake
from deckwright.layout.art.bitmaps import read_bitmap
from deckwright.layout.art.svg.reading import read_svg
from deckwright.layout.shapes import Face, Frame, Picture
from deckwright.output.pdf import paint_pdf
from deckwright.output.sheets import place_alone


def one_of(words, between=None):
    return st.sampled_from(words.split(between))


LENGTH = one_of("0 1 5 9 -3 50% 1in 2em 1e9 1e999 1e-9 auto calc(1px)")
PAINT = one_of("red none currentColor url(#a) url(#b) url(#none) url(x) var(--a) rgb(1,2) #12")
LINK = one_of("#a #b #c # x data: data:image/png;base64,AAAA data:image/svg+xml,%3Csvg/%3E")
ATTRIBUTES = {
    **dict.fromkeys(("x", "y", "width", "height", "r", "rx", "stroke-width", "font-size", "offset"), LENGTH),
    **dict.fromkeys(("fill", "stroke", "clip-path", "mask", "filter", "marker-end", "stop-color"), PAINT),
    "id": one_of("a b c"),
    "href": LINK,
    "d": one_of("M0 0L9 9H0z|M1|A1 1 0 0 0 1e99 1|z", "|"),
    "points": one_of("0,0 9,9 0,9|1|", "|"),
    "viewBox": one_of("0 0 9 9|0 0 0 0|1 1|-1e99 0 1e99 1e-99", "|"),
    "transform": one_of("scale(0) scale(2,3) rotate() matrix(1) skewX(90) translate(1e99)"),
    "display": one_of("none inline"),
    "vector-effect": st.just("non-scaling-stroke"),
    "font-family": one_of("a inherit ,'"),
    "style": one_of(
        "fill:blue|--a:var(--a)|font:1px a|font:|opacity:.5|background:(|:;!|marker:url(#a)", "|"
    ),
}
TAGS = one_of(
    "g g svg defs symbol use use rect rect circle ellipse path line polygon text tspan textPath image switch "
    "clipPath mask pattern marker filter feImage linearGradient stop style foreignObject flowRoot view a"
)
TEXTS = one_of(
    "||Hi|☃|*{fill:red}|#a>b:not(|@media all{g{x:1}}|@font-face{font-family:a;src:url(data:,a)}", "|"
)


@st.composite
def elements(draw, tag=None, depth=0):
    tag, keys = tag or draw(TAGS), draw(st.lists(st.sampled_from(list(ATTRIBUTES)), max_size=6, unique=True))
    inner = draw(st.lists(elements(None, depth + 1), max_size=3)) if depth < 3 else []
    attributes = "".join(f' {key}="{draw(ATTRIBUTES[key])}"' for key in keys)
    return f"<{tag}{attributes}>{draw(TEXTS)}{''.join(inner)}</{tag}>"


def assert_refused_or_printed(read):
    art = None
    with suppress(Mistake):
        (unvalidated := read()).validate()
        art = unvalidated
    if art:
        face = Face(10, 10, 1, (Picture(Frame(0, 0, 10, 10), art, Frame(-1, -1, 12, 12)),))
        with pypdfium2.PdfDocument(paint_pdf([place_alone(face)])) as document:
            assert document[0].render().width == 35


@given(elements("svg"), one_of(",,a,b", ","))
def test_any_svg(markup, part):
    assert_refused_or_printed(lambda: read_svg(markup.encode(), "a.svg", part))


def sound(kind, mode):
    Image.radial_gradient("L").resize((24, 16)).convert(mode).save(file := io.BytesIO(), kind)
    return file.getvalue()


KINDS = ("PNG RGBA", "PNG P", "PNG I;16", "JPEG RGB", "JPEG CMYK", "WEBP RGBA", "GIF P")


@given(st.sampled_from([sound(*kind.split()) for kind in KINDS]), st.floats(0, 1), st.binary(max_size=3))
def test_any_bitmap(data, share, damage):
    at = int(share * len(data))
    assert_refused_or_printed(lambda: read_bitmap(data[:at] + damage + data[at + len(damage) :], "a"))
