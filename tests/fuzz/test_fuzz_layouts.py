"""Random markup, text, templates and layouts: each is drawn faithfully, or refused with a known code."""

import io
import json
import re
from functools import partial

import numpy as np
import pypdf
import pypdfium2
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from deckwright import load
from deckwright.core.emphasis import BOLD, strip_marks
from deckwright.core.errors import Mistake
from deckwright.core.lengths import CARD_SIZES, POINT
from deckwright.core.prose import MARKER
from deckwright.formats.markup import read_markup
from deckwright.layout.budget import FACE_BUDGET, FaceBudget
from deckwright.layout.library import Library
from deckwright.layout.shapes import BLACK, Area, Frame
from deckwright.layout.templates import filters
from deckwright.layout.templates.evaluation import Template
from deckwright.layout.templates.fields import Absent, trace_card_value
from deckwright.layout.text.families import GameFallbacks, make_shipped_families
from deckwright.layout.text.style import Align, StyledText, TextStyle
from deckwright.layout.text.typesetting import ShapedText, place_text
from deckwright.layout.text.unicode import normalise
from deckwright.output.flattening import Flattener
from deckwright.output.pdf import paint_pdf
from deckwright.output.pictures import PictureStore
from deckwright.output.press_profiles import load_inks
from deckwright.output.raster import rasterise_faces
from deckwright.output.sheets import PlacedFace, Sheet, place_alone
from deckwright.pipeline import make_face_maker
from deckwright.project.findings import load_catalogue
from deckwright.words.language import NO_LANGUAGE
from pdfx import assert_pdfx
from support import make_game

INTERNALS = re.compile(r" at 0x|<class|<function|<built-in|<bound|LoopContext \d|TemplateReference ")


def one_of(words):
    return st.sampled_from(words.split())


def joined(parts, most, between=""):
    return st.lists(parts, max_size=most).map(between.join)


MARKED = joined(one_of(r"* ** *** : :star: \ \* \: a é 2 - _") | st.just(" ") | st.characters(), 30)
SIGNS = joined(
    one_of(
        r"* - + --- • 1. 2) \ \- [ ] { } ]{size=9} a= :a: x <b> </b> <!-- --> &amp; ~~ _ab_ ![ ](a.png) {W}"
    )
    | st.sampled_from(" \n"),
    20,
)


@given(MARKED)
def test_markup_removes_only_its_own_signs(text):
    spans = read_markup(text := strip_marks(text))
    assert re.sub(r"[*_\\]", "", "".join(span.text for span in spans)) == re.sub(r"[*_\\]", "", text)
    assert {span.style for span in spans} <= {0, 1, 2, 3}


@given(MARKED | SIGNS)
def test_literal_text_is_never_markup(text):
    literal = read_markup(filters.FILTERS["literal"](text := strip_marks(text)), BOLD)
    assert "".join(span.text for span in literal) == text
    assert all(span.style == BOLD and span.role in ("", MARKER) and not span.settings for span in literal)


WORDS = joined(
    one_of("a Wide office well-known x—y Żółć Ωμέγα жук e\u0301 <i> & . , 10 ♥ a/b hap\xadpen extraordinary")
    | st.sampled_from("  \n\t"),
    14,
)
STYLES = st.builds(
    partial(TextStyle),  # or Hypothesis would draw the fields that are left to their defaults too
    st.sampled_from(list(make_shipped_families(GameFallbacks()).values())),
    st.floats(6, 60),
    st.floats(0.1, 6),
    st.just(BLACK),
    align=st.sampled_from([Align(), Align(0.5, 0.5), Align(1, 0), Align(justified=True)]),
    valign=st.sampled_from([0, 0.5, 1]),
    leading=st.floats(0.5, 3),
    spacing=st.floats(-0.2, 1),
    wrap=st.booleans(),
    balance=st.booleans(),
    rtl=st.sampled_from([None, True]),
    language=st.just("en"),
    hyphenate=st.sampled_from([None, True, False]),
)


@given(
    st.lists(st.tuples(WORDS, st.integers(0, 3), st.sampled_from([1, 1, 0.5, 2])), max_size=4),
    st.builds(Frame, st.floats(-9, 9), st.floats(-9, 9), st.floats(0, 200), st.floats(0, 200)),
    STYLES,
)
def test_typesetting_loses_nothing_and_stays_in_its_box(spans, frame, style):
    styled = [StyledText(normalise(words), style.family[face], BLACK, scale) for words, face, scale in spans]
    text = ShapedText([part for part in styled if part.text], style)
    assert text.mistakes == []
    fitted = text.fit(frame.w, frame.h)
    typeset = text.balance(fitted, frame.w) if fitted else text.set_smallest(frame.w)
    runs = place_text(typeset, frame, style, None)
    typed = re.sub(r"[-\xad\s]", "", "".join(part.text for part in styled))
    shown = re.sub(r"[-\s]", "", "".join(glyph.text for run in runs for glyph in run.glyphs))
    assert sorted(shown) == sorted(typed) if style.rtl else shown == typed
    assert style.min_size <= typeset.size <= style.size
    for run in (run for run in runs if run.text.strip(" \xad") and fitted):
        slack = 0.01 + 2 * abs(style.spacing) * typeset.size * POINT * (style.spacing < 0 or bool(style.rtl))
        assert frame.x - slack <= run.x
        assert run.x + run.w <= frame.x + frame.w + slack
        if style.leading >= 1:
            assert frame.y - 0.01 <= run.y - run.font.cap_height * run.size * POINT
            assert run.y <= frame.y + frame.h + 0.01


ATOMS = one_of(
    "name n tags card gone nope self loop range none true 0 1 -1 2.5 64 19999 1e308 1e999 '' 'a' '%s' '%r' "
    "'nan' 'main' '{x}' [] {} ()"
)
FILTERS = st.sampled_from(
    [
        *filters.FILTERS,
        *[
            "abs",
            "default",
            "first",
            "last",
            "length",
            "list",
            "max",
            "min",
            "reverse",
            "sort",
            "title",
            "trim",
            "unique",
            "upper",
            "attr",
        ],
    ]
)
MEMBERS = one_of("upper split strip get items keys startswith format index length name __class__ _context")
OPERATORS = one_of("+ - * / // % ** ~ == < in and or")
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, OPERATORS, inner),
        st.builds("({} | {}({}))".format, inner, FILTERS, joined(inner, 2, ", ")),
        st.builds("({} | {}({}={}))".format, inner, FILTERS, one_of("x attribute default"), inner),
        st.builds("{}.{}({})".format, inner, MEMBERS, joined(inner, 1)),
        st.builds("{}.{}".format, inner, MEMBERS),
        st.builds("({} is {})".format, inner, one_of("defined odd string iterable lower divisibleby(0)")),
        st.builds(
            str.format,
            st.sampled_from(
                ["{}[{}]", "{}[{}:]", "[{}, {}]", "{{{}: {} }}", "({} if {})", "range({}, {})", "{}(*{})"]
            ),
            inner,
            inner,
        ),
    ),
    max_leaves=6,
)
TEMPLATES = st.builds(
    lambda form, one, other: form.replace("A", one).replace("B", other),
    st.sampled_from(
        [
            "{{ A }}",
            "x {{ A }}{{ B }}",
            "{% for n in A %}{{ B }}{% endfor %}",
            "{% if A %}{{ B }}{% endif %}",
            "{% set n = A %}{{ B }}",
        ]
    ),
    EXPRESSIONS,
    EXPRESSIONS,
) | joined(one_of(r"{{ }} {% %} {# if for in endif raw n ( [ ' \ | . , = 0x é") | st.just(" "), 12)


@given(TEMPLATES)
@example("{{ name | upper }}")
def test_a_template_gives_data_or_a_mistake(source):
    FACE_BUDGET.set(FaceBudget())
    filters.PALETTE.set({"main": "#123456"})
    filters.LANGUAGE.set(NO_LANGUAGE)
    card = trace_card_value({"name": "Fox", "n": 3, "tags": ["a", "b"]}, True)
    try:
        result = repr(Template(source)({**card, "card": card, "gone": Absent(name="gone")}))
    except Mistake as mistake:
        assert mistake.code in ("template-error", "undefined-name", "limit", "bad-colour")
        result = mistake.message
    assert not INTERNALS.search(result)


def mostly(good, bad):
    return st.sampled_from([*good.split("; ") * 6, *bad.split("; ")])


LENGTH = mostly(
    "0; 5; 20.5; 50%; 100% - 8; 1in; {{ n * 4 }}; 0.011; 1e-320; 5000", "-3; nan; 1e999; {{ tags }}"
)
COLOUR = mostly("main; red; #abc; none; {{ 'main' | tint(n) }}", "#12; {{ nope }}")
TEXT = mostly(
    "Hi; {{ name }}; **Żółć** :star: :own: {{ n }}; {{ labels.rules }} 1 2 3; "
    "- a\n  1. b\n\n---\n[c ♥]{size=300% colour=red}",
    "שלום; 🎲; :nope:; [a]{size=0}",
)
SWITCH = mostly("true; no; {{ n > 1 }}; {{ rare }}", "{{ nope }}")
PAINT = {"stroke": COLOUR, "line_width": LENGTH, "dash": LENGTH}
TYPE = {
    "size": mostly("4; 9; 30; 0.1; 2000", "0; 50%"),
    "colour": COLOUR,
    "font": mostly("body; display", "x"),
}
PLACE = dict.fromkeys("xywh", LENGTH) | {
    "if": SWITCH,
    "shadow": mostly("black; 1 #0008; -2 50% main", "2; 1 2 3 red"),
    "opacity": mostly("0.5; 0; 1; 30%", "2; nan"),
    "rotate": mostly("90; -33.3; 3600; 1e-320", "inf"),
    "repeat": mostly("0; 2; {{ n }}; {{ tags }}", "2.5; 99999999999999999999; {{ card }}"),
    "let": st.dictionaries(
        one_of("n name card game width"), TEXT | EXPRESSIONS.map("{{{{ {} }}}}".format), max_size=1
    ),
}
FILL = COLOUR | mostly(
    "#0008; linear-gradient(red, transparent); radial-gradient(circle at 0% 999%, red 0%, #00f8 0%)",
    "linear-gradient(to top bottom, red, red); linear-gradient(); rgb(1e999 nan 0)",
)
POINTS = st.lists(st.lists(LENGTH, min_size=2, max_size=2), min_size=1, max_size=3)


def shape(kind, needed=None, **optional):
    keys = PLACE | optional
    some = st.lists(st.sampled_from(list(keys)), max_size=5, unique=True)
    return some.flatmap(
        lambda chosen: st.fixed_dictionaries(
            {"type": st.just(kind), **(needed or {}), **{k: keys[k] for k in chosen}}
        )
    )


IN_STACK = st.sampled_from([{}, {"h": "9"}, {"grow": "true"}, {"hold": "bottom"}])
IN_ROW = st.sampled_from([{}, {"w": "30"}, {"grow": "true"}, {"h": "9"}])
SHAPES = st.recursive(
    st.one_of(
        shape(
            "text",
            {"text": TEXT},
            markup=SWITCH,
            underline=SWITCH,
            spacing=one_of("-0.2 5"),
            align=one_of("justify centre end"),
            direction=st.just("rtl"),
            hyphenate=SWITCH,
            language=mostly("en; ar", "?"),
            outline=COLOUR,
            outline_width=LENGTH,
            **TYPE,
        ),
        shape("box", fill=FILL, radius=LENGTH, **PAINT),
        shape("circle", fill=FILL, **PAINT),
        shape("line", points=POINTS, **PAINT),
        shape("polygon", {"points": POINTS}, fill=FILL, **PAINT),
        shape(
            "image",
            {"file": mostly("a.png; a.svg", "../a.png; game.yaml; a.svg#a")},
            fit=one_of("cover auto stretch"),
            focus=mostly("0% 100%; 30%, 20%", "3 4"),
            zoom=mostly("0.1; 20; 150%", "0"),
            flip=one_of("x y"),
            clip=one_of("circle hexagon"),
            bleed=LENGTH,
            colour=COLOUR,
            radius=LENGTH,
        ),
        shape("icon", {"name": mostly("star; own; cube-line", "{{ name }}")}, colour=COLOUR),
        shape("grid", {"rows": st.lists(st.text("_?.A", max_size=3), max_size=3)}, cell=LENGTH, answer=TEXT),
        shape(
            "table",
            {"rows": st.lists(st.lists(TEXT, max_size=2), max_size=2)},
            columns=st.lists(LENGTH, max_size=2),
            **TYPE,
        ),
        shape(
            "layout",
            {"name": mostly("card; card-back; creature; playing-card", "cards; x")},
            drawn_at=one_of("mini 10x1500mm"),
            radius=LENGTH,
        ),
    ),
    lambda inner: (
        shape("group", {"shapes": st.lists(inner, max_size=2)})
        | shape(
            "stack",
            {"shapes": st.lists(st.builds(dict.__or__, inner, IN_STACK), max_size=3)},
            gap=LENGTH,
            padding=LENGTH,
        )
        | shape(
            "row",
            {"shapes": st.lists(st.builds(dict.__or__, inner, IN_ROW), max_size=3)},
            gap=LENGTH,
            padding=LENGTH,
            wrap=SWITCH,
            fill=FILL,
        )
    ),
    max_leaves=3,
)
LAYOUTS = st.fixed_dictionaries(
    {"shapes": st.lists(SHAPES, min_size=1, max_size=3)},
    optional={"background": FILL, "drawn_for": one_of("poker 10x10mm 1500x1500mm")},
)

INKS = load_inks(None, 0)


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    files = {
        "+game.yaml": "icons: {own: a.svg}\n",
        "cards.yaml": "- {name: Fox, n: 1, tags: [a, b], rare: no}\n- {name: Owl, n: 2, tags: []}\n",
        "a.svg": (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 5"><circle r="4" opacity=".5"/></svg>'
        ),
        "layouts/cards.yaml": "shapes: []",
    }
    folder = make_game(tmp_path_factory.mktemp("fuzz") / "game", None, files)
    Image.new("RGBA", (3, 2), "red").save(folder / "a.png")
    return load(folder)


@given(layout=LAYOUTS, bleed=st.sampled_from([0, 3]))
@example(
    layout={"shapes": [{"type": "row", "shapes": [{"type": "group", "shapes": [], "w": "30"}]}]}, bleed=0
)
def test_any_layout_is_refused_or_paints_a_sound_pdf_whatever_was_drawn_before(loaded, layout, bleed):
    (loaded.path / "layouts/cards.yaml").write_text(json.dumps(layout, ensure_ascii=False), "utf-8")
    findings, (deck,) = [], loaded.decks()
    library = Library(loaded.folder, loaded.plugin.home, findings)
    together, alone = (make_face_maker(loaded.assets, library, loaded.printing) for _ in range(2))
    area = Area(*CARD_SIZES["poker"], bleed, 3)
    faces = [together.draw_sides(deck, piece, area)[0] for piece in deck.pieces]
    codes = {finding.code for finding in findings + together.findings}
    assert codes <= load_catalogue().keys()
    if "limit" not in codes:
        assert alone.draw_sides(deck, deck.pieces[1], area)[0].digest == faces[1].digest
    pdf = paint_pdf([Sheet((70, 95), [PlacedFace(face, 35, 47) for face in faces])])
    with pypdfium2.PdfDocument(pdf) as document:
        assert len(document) == 1
    content = pypdf.PdfReader(io.BytesIO(pdf)).pages[0].get_contents().get_data()
    numbers = re.sub(rb"<[0-9a-f]*>", b" ", content)  # text is written in hexadecimal
    assert not re.search(rb"\b(nan|inf)\b|\d[eE][+-]\d|\d{10}", numbers)
    assert b"Helvetica" not in pdf


@pytest.mark.trial
@settings(deadline=None)
@given(layout=LAYOUTS)
def test_any_layout_looks_the_same_flattened_and_is_pdfx(loaded, tmp_path_factory, layout):
    (loaded.path / "layouts/cards.yaml").write_text(json.dumps(layout, ensure_ascii=False), "utf-8")
    [deck], library = loaded.decks(), Library(loaded.folder, loaded.plugin.home, [])
    maker = make_face_maker(loaded.assets, library, loaded.printing)
    face, _ = maker.draw_sides(deck, deck.pieces[0], Area(*CARD_SIZES["poker"], 3, 3))
    with PictureStore(254, inks=INKS) as pictures, PictureStore(254, vectors=False) as in_patches:
        flat = Flattener(pictures.prepare([face]), in_patches).flatten(face)
        file = tmp_path_factory.getbasetemp() / "flat.pdf"
        file.write_bytes(paint_pdf([place_alone(flat)], "flat.pdf", "A", pictures=pictures, pieces=[face]))
        one, other = (np.asarray(each.reduce(10), int) for each in rasterise_faces([face, flat], 254))
    assert_pdfx(file)
    assert abs(one - other).max() < 48
