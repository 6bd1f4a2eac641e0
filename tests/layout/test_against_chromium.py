"""The same strings in the same font files, printed by us and drawn by Chromium.

Chromium shapes with HarfBuzz too. So this tests what is done around it: the choice of font, script,
direction and weight, the order of a line, where it breaks, and the glyphs as the PDF holds them.
"""

import io
import json
from collections import defaultdict
from ctypes import c_double
from html import escape
from typing import NamedTuple

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from deckwright import render
from installed import chromium, debian_font
from support import MM, found, make_game

# Lengths are in pixels for Chromium and in points for us, and a PDF is drawn at one pixel to the point.
SIZE, WIDTH, ABOVE, BELOW, MARGIN = 56, 760, 84, 44, 30
HEIGHT = ABOVE + BELOW
SMALL = 16  # the size of wrapped text

# A pixel is astray if it is this much, of 255, lighter or darker than all those within one pixel of it in the
# other picture. A string may have so many astray, and differ in width by so many type sizes.
LEVELS, MOST_ASTRAY, MOST_WIDER = 96, 3, 0.005
MOST_WIDER_EMOJI = 0.02  # Chromium takes a bitmap's width from its pixels, which adds 0.003 to each

FILES = {
    "latin": ["NotoSerif-Regular.ttf"],
    "amiri": ["Amiri-Regular.ttf"],
    "arabic": ["NotoSansArabic-Regular.ttf"],
    "nastaliq": ["NotoNastaliqUrdu-Regular.ttf"],
    "hebrew": ["NotoSerifHebrew-Regular.ttf"],
    "devanagari": ["NotoSansDevanagari-Regular.ttf"],
    "bengali": ["NotoSansBengali-Regular.ttf"],
    "tamil": ["NotoSansTamil-Regular.ttf"],
    "thai": ["NotoSansThai-Regular.ttf"],
    "khmer": ["NotoSansKhmer-Regular.ttf"],
    "cjk": ["NotoSansCJK-Regular.ttc"],
    "inter": ["Inter.var.ttf", "InterVariable.ttf"],
    "emoji": ["NotoColorEmoji.ttf"],
    "layers": ["AmiriQuranColored.ttf"],
}
WEIGHTS = (100, 550, 900)
# Each as game.yaml has it, and as CSS does. A fallback stands for the next in a list of families.
FONTS = {name: ({"regular": name}, f"font-family: {name}") for name in FILES} | {
    "hebrew": ({"regular": "latin", "fallback": ["hebrew"]}, "font-family: latin, hebrew"),
    "emoji": ({"regular": "latin", "fallback": ["emoji"]}, "font-family: latin, emoji"),
    "capitals": (
        {"regular": "latin", "features": ["smcp", "onum"]},
        "font-family: latin; font-feature-settings: 'smcp', 'onum'",
    ),
    **{
        f"inter{n}": ({"regular": "inter", "weight": n}, f"font-family: inter; font-weight: {n}")
        for n in WEIGHTS
    },
}


class Case(NamedTuple):
    font: str
    text: str
    language: str = "en"
    bold: bool = False
    spoilt: str = ""  # CSS that makes Chromium set it wrongly
    instead: str = ""  # or other text for it to set


STRINGS = [
    Case("latin", "AVATAR To Wave, LT. Yo"),
    Case("latin", "office fjord waffle flight"),
    Case("latin", "Tiếng Việt ở đây, Żółć"),
    Case("latin", "q\u0323\u0307 x\u0302\u0301 a\u0328\u0304\u0301 i\u030a n\u0324\u0303"),
    Case("latin", "Ταΰγετος, Тулуза, Уфа"),
    Case("latin", "бгдпт", "sr"),
    Case("capitals", "Draw 1234 Cards"),
    Case("amiri", "اسحب بطاقتين ثم العب واحدة", "ar"),
    Case("amiri", "بِسْمِ ٱللَّهِ ٱلرَّحْمَٰنِ ٱلرَّحِيمِ", "ar"),
    Case("amiri", "لا إله، لأن المحجة لمحمد", "ar"),
    Case("amiri", "اسحب 12 بطاقة (أو ٣٤) الآن!", "ar"),
    Case("amiri", "العب Magic 2 مرتين [50%]", "ar"),
    Case("amiri", "Say مرحبا بكم 3 times (نعم)."),
    Case("arabic", "السَّلَامُ عَلَيْكُمْ", "ar"),
    Case("arabic", "می\u200cخواهم ۴۵۶ کارت", "fa"),
    Case("nastaliq", "ایک پتہ اٹھائیں", "ur"),
    Case("layers", "بِسْمِ ٱللَّهِ ٱلرَّحْمَٰنِ", "ar"),
    Case("hebrew", "בְּרֵאשִׁית בָּרָא אֱלֹהִים", "he"),
    Case("hebrew", "קח 3 קלפים (או 10).", "he"),
    Case("hebrew", "שחק (Ace 7) עכשיו!", "he"),
    Case("hebrew", "Play שלום [1-2] עולם now"),
    Case("hebrew", "נזק: +2, -1.5, 3/4 «כן»", "he"),
    Case("devanagari", "क्षत्रिय हिन्दी कार्ड खींचिए", "hi"),
    Case("devanagari", "श्री द्ध्र्य र्कि क्\u200dष क्\u200cष फ़िल्म", "hi"),
    Case("bengali", "কৌতুক শ্রীকৃষ্ণ কার্ড নিন", "bn"),
    Case("tamil", "கொடு ஸ்ரீ தமிழ் கௌரி", "ta"),
    Case("thai", "น้ำที่ป่า ผู้ใหญ่ กตัญญู ปี่", "th"),
    Case("khmer", "ភាសាខ្មែរ ស្ត្រី ក្រៅ", "km"),
    Case("cjk", "カードを２枚引く。直角", "ja"),
    Case("cjk", "抽两张牌，直角骨。", "zh-Hans"),
    Case("cjk", "抽兩張牌，直角骨。", "zh-Hant"),
    Case("cjk", "葛葛\U000e0100 神神\ufe00", "ja"),
    Case("cjk", "카드 두 장을 뽑으세요", "ko"),
    Case("cjk", "「HP」を10、AVATAR", "ja"),
    Case("inter", "Wavy Toffee 1/4 -> AT&T"),
    Case("inter", "Wavy Toffee 1/4 -> AT&T", bold=True),
    *(Case(f"inter{weight}", "Wavy Toffee 1/4 -> AT&T") for weight in WEIGHTS),
    Case("emoji", "Roll 🎲 or 🐉!"),
    Case("emoji", "👍🏽🇯🇵👩\u200d👩\u200d👧❤\ufe0f1\ufe0f\u20e3🏳\ufe0f\u200d🌈"),
    Case("hebrew", "\u2068Ace\u2069 שלום!", "und"),
    Case("hebrew", "א\u2066a b\u2069 ב \u202eabc\u202c", "he"),
]
UNKERNED = Case("latin", "AVATAR To Wave, LT. Yo", spoilt="font-kerning: none")
CONTROLS = [
    UNKERNED,
    Case("latin", "fit", spoilt="font-variant-ligatures: none"),
    Case("latin", "x\u0302\u0301 q\u0323\u0307", spoilt="font-feature-settings: 'mark' 0, 'mkmk' 0"),
    Case("arabic", "عليكم", "ar", spoilt="font-feature-settings: 'init' 0, 'medi' 0, 'fina' 0"),
    Case("hebrew", "קח 12 קלפים", "he", instead="קח 21 קלפים"),
    Case("hebrew", "שחק (או) עכשיו", "he", instead="שחק )או( עכשיו"),
    Case("hebrew", "בָּרָא", "he", instead="בָּרא"),
    Case("devanagari", "क्षत्रिय", "hi", instead="क्\u200cषत्\u200cरिय"),
    Case("thai", "ป่า", "th", instead="ปา"),
    Case("cjk", "直角骨", "zh-Hans", spoilt="font-feature-settings: 'locl' 0"),
    Case("inter", "Wavy Toffee", spoilt="font-weight: 500"),
    Case("emoji", "👍🏿", instead="👍"),
]
PARAGRAPHS = [
    Case(
        "latin",
        "When a well-armed knight (yours or a rival's) enters, draw 2–3 cards—then discard one; "
        "pay $1,000.50 or 25% of your gold. “Flying” units can't block!",
    ),
    Case("thai", "เมื่อการ์ดใบนี้เข้าสู่สนามให้ผู้เล่นทุกคนจั่วการ์ดสองใบ แล้วทิ้งการ์ดหนึ่งใบจากมือของตนเอง", "th"),
    Case(
        "cjk",
        "このカードが場に出たとき、「ショック」を１枚引く。その後、プレイヤーは（可能なら）"
        "モンスターをちょっと強化する！HPは100まで。",
        "ja",
    ),
    Case("amiri", "عندما تدخل هذه البطاقة إلى الساحة، اسحب 12 بطاقة (أو أقل) ثم تخلص من بطاقة واحدة.", "ar"),
]
ROOMS = range(103, 330, 19)
WRAPPED = [(case, room) for case in PARAGRAPHS for room in ROOMS]

TEXT = {"type": "text", "colour": "black", "x": f"{MARGIN}pt", "y": "100pt", "hyphenate": False} | {
    key: "{{ " + key + " }}" for key in ("text", "font", "language", "bold")
}
LINE = TEXT | {"if": "{{ not room }}", "size": SIZE, "min_size": SIZE, "w": f"{WIDTH}pt", "wrap": False}
SHAPES = [
    LINE,
    LINE | {"y": "300pt", "align": "end"},
    TEXT | {"if": "{{ room > 0 }}", "size": SMALL, "min_size": SMALL, "w": "{{ room }}pt"},
]
EDGE = 10 * MM  # from the paper's to the card's

MEASURES = """async () => {
  await Promise.all([...document.fonts].map(font => font.load()));
  const box = (node, start, end) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  };
  const lines = ({firstChild: node}) => Object.values(
    Object.groupBy([...node.data], (_, place) => Math.round(box(node, place, place + 1).bottom + 1e5))
  );
  const all = selector => [...document.querySelectorAll(selector)];
  return [all("span").map(span => span.getBoundingClientRect().width), all("p").map(lines)];
}"""


class Drawn(NamedTuple):
    strings: dict  # by case: its pixels, and its width
    lines: list  # for each of WRAPPED


def letters(line):
    """Sorted, and with brackets all one way, so that how a reader turns a line round has no say."""
    return "".join(sorted("".join(line).translate({32: None, 41: "(", 0x200B: None})))


def origins(page):
    text, x, y = page.get_textpage(), c_double(), c_double()
    for place in range(text.count_chars()):
        if not pypdfium2.raw.FPDFText_IsGenerated(text, place):
            pypdfium2.raw.FPDFText_GetCharOrigin(text, place, x, y)
            code = pypdfium2.raw.FPDFText_GetUnicode(text, place)
            yield "-" if code == 2 else chr(code), x.value, page.get_height() - y.value


def our_string(page):
    """It is printed twice, from each side of its box. How far apart those are gives its width."""
    places = [(y, x) for _, x, y in origins(page)]
    baseline, first = min(places)
    second = min(x for y, x in places if y > baseline + 100)
    picture = pypdfium2.PdfBitmap.new_native(WIDTH + 2 * MARGIN, HEIGHT, pypdfium2.raw.FPDFBitmap_BGR, True)
    picture.fill_rect((255, 255, 255, 255), 0, 0, picture.width, picture.height)
    move = pypdfium2.raw.FS_MATRIX(1, 0, 0, 1, -EDGE, ABOVE - baseline)
    clip = pypdfium2.raw.FS_RECTF(0, 0, picture.width, picture.height)
    pypdfium2.raw.FPDF_RenderPageBitmapWithMatrix(
        picture, page, move, clip, pypdfium2.raw.FPDF_REVERSE_BYTE_ORDER
    )
    return np.array(picture.to_numpy()), WIDTH - abs(second - first)


def our_lines(page):
    lines = defaultdict(list)
    for character, _, y in origins(page):
        lines[round(y)].append(character)
    return [letters(lines[y]) for y in sorted(lines)]


def by_us(folder, files):
    def own(value):
        return [own(each) for each in value] if isinstance(value, list) else files.get(value, value)

    fonts = {name: {key: own(value) for key, value in font.items()} for name, (font, _) in FONTS.items()}
    cases = STRINGS + CONTROLS
    cards = [case._asdict() | {"room": room} for case, room in [*((case, 0) for case in cases), *WRAPPED]]
    wide = (WIDTH + 2 * MARGIN) / MM
    paper = f"card: {wide:.0f}x200mm, paper: {wide + 20:.0f}x220mm, backs: none, marks: none"
    game = {
        "+game.yaml": f"print: {{{paper}}}\nfonts: {json.dumps(fonts)}\n",
        "cards.yaml": json.dumps(cards, ensure_ascii=False),
        "layouts/cards.yaml": json.dumps({"shapes": SHAPES}),
    }
    game |= {name: debian_font(name).read_bytes() for name in files.values()}
    output = render(make_game(folder / "game", None, game), folder / "out", only=["cards"])
    assert {code for code, _, _ in found(output)} <= {"low-resolution"}  # emoji, at this size
    with pypdfium2.PdfDocument(output.files[0]) as document:
        pages = list(document)
        strings = {case: our_string(page) for case, page in zip(cases, pages, strict=False)}
        return Drawn(strings, [our_lines(page) for page in pages[len(cases) :]])


def web_page(files):
    def element(tag, case, style=""):
        style = f"{FONTS[case.font][1]}; {'font-weight: 700;' * case.bold} {case.spoilt}; {style}"
        return f'<{tag} lang="{case.language}" style="{style}">{escape(case.instead or case.text)}</{tag}>'

    faces = (
        f"@font-face {{font-family: {name}; src: url(game/{file}); font-weight: 100 900}}"
        for name, file in files.items()
    )
    strings = (f"<div><i></i>{element('span', case)}</div>" for case in STRINGS + CONTROLS)
    paragraphs = (element("p", case, f"width: {room}px") for case, room in WRAPPED)
    # We neither close up full-width punctuation nor choose an optical size.
    return f"""<!doctype html><meta charset="utf-8"><style>{"".join(faces)}
        * {{margin: 0; text-rendering: geometricPrecision; text-spacing-trim: space-all;
            font-optical-sizing: none}}
        div {{margin: 0 {MARGIN}px; width: {WIDTH}px; height: {HEIGHT}px; font-size: {SIZE}px; line-height: 0;
            white-space: pre; unicode-bidi: plaintext}}
        i {{display: inline-block; height: {ABOVE}px}}
        p {{font-size: {SMALL}px; line-height: 3; unicode-bidi: plaintext}}
        </style>
        {"".join(strings)}{"".join(paragraphs)}"""


def by_chromium(browser, folder, files):
    cases = STRINGS + CONTROLS
    (folder / "page.html").write_text(web_page(files), "utf-8")
    page = browser.new_page(viewport={"width": WIDTH + 2 * MARGIN, "height": HEIGHT * len(cases)})
    page.goto((folder / "page.html").as_uri())
    widths, lines = page.evaluate(MEASURES)
    rows = np.split(np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB")), len(cases))
    strings = dict(zip(cases, zip(rows, widths, strict=True), strict=True))
    return Drawn(strings, [[letters(line) for line in each] for each in lines])


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    files = {name: debian_font(*names).name for name, names in FILES.items()}
    folder = tmp_path_factory.mktemp("against")
    with chromium("--font-render-hinting=none", "--disable-lcd-text", "--hide-scrollbars") as browser:
        return by_us(folder, files), by_chromium(browser, folder, files)


def beyond(one, other):
    """Whether each pixel is lighter or darker than all those around it in the other picture."""
    padded = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    near = [padded[y : y + len(one), x : x + one.shape[1]] for y in range(3) for x in range(3)]
    one = one.astype("int16")
    return ((one - LEVELS > np.maximum.reduce(near)) | (one + LEVELS < np.minimum.reduce(near))).any(axis=2)


def difference(both, case):
    """The pixels astray, and the difference of width in type sizes."""
    (ours, our_width), (theirs, their_width) = (drawn.strings[case] for drawn in both)
    assert min((ours < 128).sum(), (theirs < 128).sum()) > 300, case
    return int((beyond(ours, theirs) | beyond(theirs, ours)).sum()), abs(our_width - their_width) / SIZE


@pytest.mark.trial
def test_ink_and_widths_are_as_in_chromium(both):
    for case in STRINGS:
        astray, wider = difference(both, case)
        assert astray <= MOST_ASTRAY, case
        assert wider <= (MOST_WIDER_EMOJI if case.font == "emoji" else MOST_WIDER), case


def test_the_comparison_sees_text_that_is_set_wrongly(both):
    for case in CONTROLS:
        assert difference(both, case)[0] > 10 * MOST_ASTRAY, case
    assert difference(both, UNKERNED)[1] > 10 * MOST_WIDER


def test_lines_break_as_in_chromium(both):
    ours, theirs = (dict(zip(WRAPPED, drawn.lines, strict=True)) for drawn in both)
    assert min(map(len, theirs.values())) > 1
    assert ours == theirs
