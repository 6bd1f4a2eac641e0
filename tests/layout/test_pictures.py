"""Photographs and other bitmaps, read back from the PDF."""

import base64
import io
import random
import struct
import zlib

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageOps

from deckwright import ContentError, check, export, load, render
from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.layout.art import bitmaps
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
    images,
    objects,
    quarters,
    saved,
    svg,
)
from support import found, page_texts, run


def greys(*levels, kind="uint16"):
    return Image.fromarray(np.array(levels, kind).reshape(2, 2).repeat(100, 0).repeat(200, 1))


def veiled():
    picture = quarters()
    picture.putalpha(greys(128, 255, 0, 255, kind="uint8"))
    return saved(picture)


STEP = '<stop stop-color="red" offset=".4"/><stop stop-color="blue" offset=".6"/>'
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
    "lossy.webp": (saved(quarters(), "WEBP", quality=90), [RED, GREEN, BLUE, YELLOW]),
    "alpha.webp": (
        saved(Image.open(io.BytesIO(veiled())), "WEBP", lossless=True),
        [PINK, GREEN, WHITE, YELLOW],
    ),
    "old.gif": (saved(quarters(), "GIF"), [RED, GREEN, BLUE, YELLOW]),
    "broken-profile.jpg": (saved(quarters(), "JPEG", icc_profile=b"none" * 99), [RED, GREEN, BLUE, YELLOW]),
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


def test_2000_cards_share_one_image(printed):
    cards = "".join(f"- {{name: n{n}, image: {'./' * (n % 2)}{'ab'[n % 3 % 2]}.png}}\n" for n in range(2000))
    shapes = f"type: image, file: '{{{{ image }}}}', {SQUARE}", "type: text, text: '{{ name }}', x: 5, y: 60"
    pdf = printed(
        *shapes, cards=cards, files=dict.fromkeys(["a.png", "b.png"], saved(quarters())), paper="a3"
    )
    assert len(objects(pdf, "/Subtype", "/Image")) == 1
    assert sum(page.get_contents().get_data().count(b" Do") for page in pypdf.PdfReader(pdf).pages) == 2000


@pytest.mark.parametrize(
    ("keys", "corners"),
    [
        ("fit: stretch", [RED, GREEN, BLUE, YELLOW]),
        ("fit: cover, align: left", [RED, RED, BLUE, BLUE]),
        ("valign: bottom", [WHITE, WHITE, BLUE, YELLOW]),
    ],
)
def test_a_picture_can_be_stretched_or_aligned(printed, keys, corners):
    pdf = printed(f"type: image, file: a.png, {keys}, {SQUARE}", files={"a.png": saved(quarters((800, 400)))})
    assert_colours(pdf, [(11, 11), (49, 11), (11, 49), (49, 49)], corners)


def test_low_ink_fades_a_picture_but_not_what_shows_through_it_nor_a_small_symbol(printed):
    shapes = "type: image, file: a.png, x: 15, y: 32, w: 10, h: 5", f"type: image, file: b.png, {SQUARE}"
    pdf = printed(*shapes, files={"a.png": saved(quarters()), "b.png": veiled()}, low_ink=True)
    assert_colours(pdf, [(17, 33), (40, 25)], [RED, (199, 255, 199)])


@pytest.mark.parametrize(
    ("name", "meant"), [("art/owl.png", False), ("art/Foxx.png", True), ("art/fox.jpg", True)]
)
def test_only_a_like_name_is_suggested_for_a_missing_picture(game, name, meant):
    [finding] = check(game(None, {"cards.yaml": f"- image: {name}", "art/fox.png": b""})).findings
    assert (finding.code, "art/fox.png" in finding.remedy) == ("missing-file", meant)


def grain(size):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), "uint8"))


def sizes(pdf):
    return [(image["/Width"], image["/Height"], image["/Filter"]) for image in images(pdf)]


INCH_SQUARE = "x: 10, y: 10, w: 1in, h: 1in"


@pytest.mark.parametrize(
    ("kind", "options", "dpi", "expected"),
    [
        ("JPEG", {}, None, (450, 225, "/DCTDecode")),
        ("JPEG", {}, "420", (400, 200, "/DCTDecode")),  # a third as wide can't be decoded; a quarter can
        ("JPEG", {}, "full", (1600, 800, "/DCTDecode")),
        ("PNG", {}, 300, (300, 150, "/FlateDecode")),
        ("PNG", {}, "full", (1600, 800, "/FlateDecode")),
        ("WEBP", {"lossless": True}, None, (450, 225, "/FlateDecode")),
        ("WEBP", {}, None, (450, 225, "/DCTDecode")),
    ],
)
def test_a_picture_is_embedded_at_picture_dpi_and_line_art_stays_lossless(
    printed, kind, options, dpi, expected
):
    files = {"a": saved(quarters((1600, 800)), kind, **options)}
    pdf = printed(f"type: image, file: a, {INCH_SQUARE}", files=files, picture_dpi=dpi)
    assert sizes(pdf) == [expected]
    assert_colours(pdf, [(12, 18), (33, 18), (12, 27), (33, 27)], [RED, GREEN, BLUE, YELLOW])


def test_what_needs_no_reducing_keeps_its_very_pixels(printed):
    jpeg, drawing = saved(grain((400, 400)), "JPEG"), grain((300, 300))
    shapes = (f"type: image, file: {name}, {INCH_SQUARE}" for name in ("a.jpg", "b.png"))
    pdf = printed(*shapes, files={"a.jpg": jpeg, "b.png": saved(drawing)})
    assert [image.get_data() for image in images(pdf)] == [jpeg, drawing.tobytes()]


def test_a_picture_is_held_once_at_its_largest_and_only_what_is_seen_of_it(printed):
    shapes = (f"type: image, file: a.png, fit: cover, w: {side}, h: {side}" for side in ("1in", "0.5in"))
    [(width, height, _)] = sizes(printed(*shapes, files={"a.png": saved(quarters((4000, 1000)))}))
    assert height == 450 <= width < 490


@pytest.mark.parametrize("value", ["10", "lots", "-450", "1e9"])
def test_picture_dpi_is_a_sensible_number_or_full(game, value):
    folder = game(None, {"cards.yaml": "- name: A", "+game.yaml": f"print:\n  picture_dpi: {value}"})
    assert found(check(folder)) == [("bad-value", "game.yaml", 5)]


def test_picture_dpi_is_a_flag_too_where_it_has_an_effect(game, tmp_path):
    files = {"cards.yaml": "- image: a.png", "a.png": saved(quarters((1600, 800)))}
    folder = game(
        None,
        files | {"layouts/card.yaml": f"shapes: [{{type: image, file: '{{{{ image }}}}', {INCH_SQUARE}}}]"},
    )
    run("export", folder, "--to", "pdf", "--picture-dpi", 100, "--out", tmp_path)
    assert sizes(tmp_path / folder.name / "pdf" / "cards.pdf") == [(100, 50, "/FlateDecode")]
    assert "--to pdf" in run("export", folder, "--to", "png", "--picture-dpi", 100, status=2).output


def swapped_profile():
    """sRGB with its red and green exchanged."""
    from PIL import ImageCms

    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return data.replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "in an SVG"])
def test_an_embedded_profile_is_converted(printed, kind):
    name, data = "a", saved(quarters(), kind if kind.isupper() else "JPEG", icc_profile=swapped_profile())
    if not kind.isupper():
        link = f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"
        name, data = "a.svg", svg(f'<image width="40" height="20" href="{link}"/>')
    pdf = printed(f"type: image, file: {name}, {SQUARE}", files={name: data})
    assert_colours(pdf, QUARTERS, [GREEN, RED, BLUE, YELLOW])


def press_blue(tagged):
    inks = (231, 153, 3, 0)
    if tagged:
        return saved(
            Image.new("CMYK", (400, 200), inks), "JPEG", icc_profile=bitmaps._PRESS_PROFILE.read_bytes()
        )
    # As Adobe's programs save it: the first three inks turned as if they were RGB, and a mark that says so.
    turned = Image.new("RGB", (1, 1), inks[:3]).convert("YCbCr").getpixel((0, 0))
    data = saved(Image.new("CMYK", (400, 200), (*(255 - part for part in turned), 0)), "JPEG")
    mark = data.index(b"Adobe") + 11
    return data[:mark] + b"\2" + data[mark + 1 :]


@pytest.mark.parametrize("tagged", [True, False])
def test_cmyk_made_for_a_press_has_the_colours_of_its_inks(printed, tagged):
    pdf = printed(f"type: image, file: a.jpg, {SQUARE}", files={"a.jpg": press_blue(tagged)})
    assert_colours(pdf, [(30, 30)], [(30, 107, 179)], within=16)


def bordered(kind):
    """The size of the card, with a red border 1 mm wide around blue."""
    if kind == "svg":
        shapes = (
            '<rect width="60" height="80" fill="red"/><rect x="1" y="1" width="58" height="78" fill="blue"/>'
        )
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">{shapes}</svg>'
    return saved(ImageOps.expand(Image.new("RGB", (580, 780), BLUE), 10, RED), kind.upper(), subsampling=0)


def inside_the_cut(folder, out, bleed):
    """At ten pixels a millimetre."""
    [front] = [f for f in export(folder, "png", out, dpi=254, bleed=f"{bleed}mm").files if "front" in f.name]
    with Image.open(front) as picture:
        return np.array(ImageOps.crop(picture, 10 * bleed), int)


@pytest.mark.parametrize(
    "shape",
    [
        "type: image, file: a.png, fit: cover",
        "type: image, file: wide.jpg, fit: cover",
        "type: image, file: wide.jpg, fit: cover, h: 30",
        "type: image, file: a.png, bleed: 2",
        "type: image, file: a.png, fit: cover, h: 30, rotate: 30",
        "type: image, file: a.png, fit: cover, w: 30, h: 50, rotate: 90",
        "type: group, rotate: 180, h: 40, shapes: [{type: box, fill: red, h: 9}]",
        "type: box, fill: 'linear-gradient(to bottom right, red, blue)'",
    ],
)
def test_bleed_changes_nothing_inside_the_cut(game, tmp_path, shape):
    files = {"a.png": bordered("png"), "wide.jpg": saved(grain((40, 20)).resize((3000, 1500)), "JPEG")}
    layout = {"+game.yaml": PAGE, "cards.yaml": "- name: A", "layouts/cards.yaml": f"shapes: [{{{shape}}}]"}
    folder = game(None, layout | files)
    without, bled = (inside_the_cut(folder, tmp_path / "out", bleed) for bleed in (0, 3))
    assert (
        np.abs(without - bled).mean() < 3
    )  # what resampling moves; a picture that grew would differ by over 20


@pytest.mark.parametrize("fit", ["cover", "contain"])
@pytest.mark.parametrize("kind", ["png", "jpeg", "svg"])
def test_a_picture_with_nothing_to_spare_has_its_edges_drawn_out(printed, kind, fit):
    pdf = printed(
        f"type: image, file: a.{kind}, fit: {fit}", files={f"a.{kind}": bordered(kind)}, bleed="3mm"
    )
    around = [(x, y) for x in (-2.5, 30, 62) for y in (-2.5, 40, 82)]
    assert_colours(pdf, [*around, (0.25, 40), (1.5, 40)], [*[RED] * 4, BLUE, *[RED] * 5, BLUE])


def test_a_wide_drawing_has_only_its_top_and_bottom_drawn_out(printed):
    quarters = {"red": (0, 0), "lime": (20, 0), "blue": (0, 10), "yellow": (20, 10)}
    boxes = (
        f'<rect x="{x}" y="{y}" width="20" height="10" fill="{fill}"/>' for fill, (x, y) in quarters.items()
    )
    art = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{"".join(boxes)}</svg>'
    pdf = printed("type: image, file: a.svg, fit: cover", files={"a.svg": art}, bleed="3mm")
    assert_colours(pdf, [(x, y) for y in (-2, 82) for x in (29, 31)], [RED, GREEN, BLUE, YELLOW])


def test_art_for_a_card_of_nearly_this_size_leaves_no_white_edge(printed):
    pdf = printed(
        "type: image, file: a.png", files={"a.png": saved(Image.new("RGB", (600, 794), RED))}, bleed="3mm"
    )
    assert_colours(pdf, [(30, -2), (30, 0), (30, 82), (-2, 40)], [RED] * 4)


def test_what_cover_crops_fills_the_bleed(printed):
    picture = Image.new("RGB", (800, 800), GREEN)
    picture.paste(BLUE, (100, 0, 700, 800))
    pdf = printed("type: image, file: a.png, fit: cover", files={"a.png": saved(picture)}, bleed="3mm")
    assert_colours(pdf, [(-2, 40), (1, 40), (30, -2), (-2, -2), (-4, 40)], [GREEN, BLUE, BLUE, GREEN, WHITE])


def test_a_quarter_turn_keeps_the_bleed(printed):
    shape = "type: image, file: a.png, fit: cover, x: -10, y: 10, w: 80, h: 60, rotate: 90"
    pdf = printed(shape, files={"a.png": saved(quarters((800, 600)))}, bleed="3mm")
    assert_colours(pdf, [(-2, -2), (62, -2), (-2, 82), (62, 82)], [BLUE, RED, YELLOW, GREEN])


@pytest.mark.parametrize(
    ("bleed", "outside"), [(0, [WHITE] * 3), (2, [GREEN, WHITE, WHITE]), (5, [GREEN, RED, RED])]
)
def test_a_picture_may_have_its_own_bleed(printed, bleed, outside):
    picture = ImageOps.expand(ImageOps.expand(Image.new("RGB", (600, 800), BLUE), 20, GREEN), 10, RED)
    pdf = printed(
        "type: image, file: a.png, bleed: 3mm", files={"a.png": saved(picture)}, bleed=bleed, margin=0
    )
    assert_colours(pdf, [(0.5, 40), (59, 79), (-1.5, 40), (-3, 40), (-4.5, 40)], [BLUE, BLUE, *outside])


def flat_png(width, height, seed=0):
    """Black, and a few kilobytes long."""

    def chunk(body):
        return struct.pack(">L", len(body) - 4) + body + struct.pack(">L", zlib.crc32(body))

    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    head = chunk(b"IHDR" + struct.pack(">LL5B", width, height, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT" + rows) + chunk(b"IEND") + bytes(seed)


def test_a_phone_frame_of_64_megapixels_prints(printed):
    pdf = printed(f"type: image, file: a.png, {INCH_SQUARE}", files={"a.png": flat_png(9248, 6936)})
    assert sizes(pdf) == [(450, 338, "/FlateDecode")]
    assert_colours(pdf, [(22, 22)], [BLACK])


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [
        ("GAME_FLAT_PIXELS", 5_000_000, "5,000,000 pixels beyond"),
        ("GAME_PIXELS", 7_000_000, "7,000,000 pixels"),
    ],
)
def test_all_of_a_games_pictures_together_are_limited(game, monkeypatch, limit, most, words):
    monkeypatch.setattr(limits, limit, most)
    files = {f"{n}.png": flat_png(1000, 1000, n) for n in range(20)}
    result = check(game(None, files | {"cards.yaml": "".join(f"- image: {name}\n" for name in files)}))
    [finding] = result.findings
    assert (finding.code, finding.line) == ("limit", most // 10**6 + 1)
    assert words in finding.message


def test_each_card_that_shows_a_damaged_picture_is_named(game):
    sound = saved(grain((600, 600)), "JPEG")
    files = {"cards.yaml": "- image: b.jpg\n- image: a.jpg\n- {image: b.jpg, name: B}"}
    result = check(game(None, files | {"a.jpg": sound, "b.jpg": sound[:9000]}))
    assert found(result) == [("bad-image", "cards.yaml", 1)]
    assert result.findings[0].message.endswith('(also on "B")')


def test_a_draft_prints_a_card_without_its_damaged_picture(game, tmp_path):
    files = {"cards.yaml": "- {name: Fox, image: a.jpg}", "a.jpg": saved(grain((600, 600)), "JPEG")[:9000]}
    output = render(game(None, files), tmp_path / "out", only="cards", draft=True)
    assert found(output) == [("bad-image", "cards.yaml", 1)]
    assert "Fox" in page_texts(output.files[0])[0] and images(output.files[0]) == []


def test_check_and_printing_agree_on_which_jpegs_are_damaged():
    chance, sound, verdicts = random.Random(0), saved(grain((64, 64)), "JPEG"), set()

    def survives(step):
        try:
            step(bitmaps.read_bitmap(data, "a.jpg"))
        except Mistake:
            return False
        return True

    for _ in range(300):
        at = chance.randrange(len(sound))
        data = (
            sound[:at]
            + chance.choice([b"", b"\xff"])
            + chance.randbytes(1)
            + sound[at + chance.choice([1, 2, 9999]) :]
        )
        verdicts.add((survives(lambda art: art.validate()), survives(lambda art: art.render_thumbnail())))
    assert verdicts == {(True, True), (False, False)}


def test_a_picture_is_read_again_only_once_it_has_changed(game, monkeypatch):
    monkeypatch.setattr("deckwright.layout.art.gallery._has_settled", lambda stat: True)
    read, original = [], bitmaps.read_bitmap
    monkeypatch.setattr(bitmaps, "read_bitmap", lambda *given: read.append(given[1]) or original(*given))
    folder = game(None, {"cards.yaml": "- image: a.png", "a.png": saved(quarters((800, 400)))})
    assert (found(check(folder)), found(check(folder)), read) == ([], [], ["a.png"])
    (folder / "a.png").write_bytes(saved(quarters((8, 4))))
    assert found(check(folder)) == [("low-resolution", "cards.yaml", 1)]


def test_a_picture_that_changes_between_checking_and_printing_is_not_printed(game, tmp_path):
    loaded = load(game(None, {"cards.yaml": "- image: a.png", "a.png": saved(quarters((800, 400)))}))
    assert check(loaded).ok
    (loaded.path / "a.png").write_bytes(saved(grain((800, 400))))
    with pytest.raises(ContentError) as refusal:
        render(loaded, tmp_path / "out")
    assert found(refusal.value) == [("unreadable-file", "a.png", 1)]
    assert not (tmp_path / "out").exists()
