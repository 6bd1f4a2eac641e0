"""Pictures that are a whole face: on backs and tokens, with a bleed, on their side, or with round corners."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import deckwright
from deckwright.core.lengths import CARD_SIZES
from deckwright.layout.art.bitmaps import Bitmap, read_bitmap
from deckwright.layout.picture_fits import find_own_bleed
from one_card import BLUE, GREEN, RED, WHITE, quarters, saved
from support import found, page_pixels, page_texts

ONE = "- {name: A, image: a.png}\n"


def whole_face(keys=""):
    return {"layouts/cards.yaml": f'shapes:\n- {{type: image, file: "{{{{ image }}}}", {keys}}}\n'}


def export(folder, to="png", **options):
    """Each picture as row × column × RGBA, by the end of its name."""
    output = deckwright.export(folder, to, folder.parent / "out", **options)
    assert output.findings == ()
    files = (file for file in output.files if file.suffix == ".png")
    return {file.stem.split("-", 2)[-1]: np.array(Image.open(file).convert("RGBA"), int) for file in files}


def near(pixels, colour):
    return np.abs(pixels[..., :3] - colour).max(axis=-1) < 40


def bled(size=(750, 1050), bleed=36):
    return ImageOps.expand(Image.new("RGB", size, BLUE), bleed, RED)


@pytest.mark.parametrize(("name", "kind"), [("b.png", "PNG"), ("Back 2.JPG", "JPEG"), ("b.gif", "GIF")])
def test_a_cards_back_may_be_a_picture(game, printed, name, kind):
    files = {"cards.csv": f"name,back\nA,{name}\nB,See example.com\n", name: saved(bled(bleed=0), kind)}
    folder = game(None, files)
    assert near(export(folder, dpi=20)["a-back"], BLUE).all()
    assert page_texts(printed(folder, "cards"))[1].split() == ["See", "example.com"]


@pytest.mark.parametrize("picture", [bled(), bled((1050, 750))])
def test_the_built_in_back_allows_for_a_bleed_and_for_a_picture_on_its_side(game, picture):
    folder = game(None, {"cards.yaml": "- {name: A, back: b.png}", "b.png": saved(picture)})
    assert near(export(folder, dpi=30)["back"][1:-1, 1:-1], BLUE).all()


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("https://example.invalid/a.png", "web address"),
        ("HTTP://example.invalid/a.png?raw=1", "web address"),
        ("www.example.invalid/a.png", "web address"),
        ("//example.invalid/a.png", "web address"),
        ("data:image/png;base64,AAAA", "web address"),
        ("file:///home/me/a.png", "browser's address"),
        ("C:\\Users\\me\\a.png", "outside the game's folder"),
    ],
)
def test_an_address_is_called_one_wherever_a_file_is_named(game, address, said):
    places = [
        {"cards.yaml": f"- {{image: '{address}'}}"},
        {"cards.yaml": f"- {{name: A, back: '{address}'}}"},
        {"cards.yaml": f"- {{icon: '{address}'}}", "+game.yaml": "decks: {cards: {kind: tokens}}"},
        {"cards.yaml": "- name: A", "+game.yaml": f"icons: {{own: '{address}'}}"},
        {"cards.yaml": "- name: A", "+game.yaml": f"fonts: {{body: '{address}'}}"},
    ]
    for number, files in enumerate(places):
        [finding] = deckwright.check(game(None, files, f"game-{number}")).findings
        assert finding.code == "outside-folder" and said in finding.message


def test_a_folder_may_be_named_like_a_web_address(game):
    files = {"cards.yaml": "- {image: www.art.com/a.png}", "www.art.com/a.png": saved(quarters((800, 400)))}
    assert found(deckwright.check(game(None, files))) == []


@pytest.mark.parametrize(
    ("card", "pixels", "bleed"),
    [
        ("poker", (822, 1122), "0.12in"),
        ("poker", (825, 1125), "0.125in"),
        ("poker", (821, 1121), "3mm"),
        ("poker", (816, 1110), "0.12in"),
        ("poker", (815, 1110), "3mm"),
        ("poker", (797, 1097), "2mm"),
        ("poker", (2176, 2960), "0.12in"),
        ("poker", (1100, 1500), "0.125in"),
        ("bridge", (750, 1125), "0.125in"),
        ("mini", (600, 825), "0.125in"),
        ("tarot", (900, 1500), "0.125in"),
        ("tarot", (897, 1497), "0.12in"),
        ("square", (1125, 1125), "0.125in"),
        *(("poker", size, "") for size in [(750, 1050), (745, 1040), (744, 1039), (488, 680), (734, 1024)]),
        *(("poker", size, "") for size in [(600, 825), (900, 1200), (1024, 1536), (1275, 1650), (800, 800)]),
        *(("bridge", size, "") for size in [(675, 1050), (1024, 1536), (1000, 1500), (800, 1200)]),
        *(("square", size, "") for size in [(1050, 1050), (1024, 1024), (1500, 1500)]),
    ],
)
def test_a_bleed_is_told_by_a_pictures_size(card, pixels, bleed):
    assert find_own_bleed(read_bitmap(saved(Image.new("1", pixels)), "a.png"), CARD_SIZES[card]) == bleed


def test_a_files_own_resolution_tells_the_bleed_of_a_square():
    art = read_bitmap(saved(Image.new("1", (1500, 1500)), dpi=(400, 400)), "a.png")
    assert find_own_bleed(art, CARD_SIZES["square"]) == "0.125in"


@pytest.mark.parametrize(
    ("layout", "place"), [(whole_face("fit: cover"), 2), (whole_face(), 2), ({}, 1)], ids=str
)
def test_a_picture_with_a_bleed_is_warned_of_once_and_the_advice_works(game, layout, place):
    files = {"cards.yaml": ONE + ONE.replace("A", "B"), "a.png": saved(bled())}
    [finding] = deckwright.check(game(None, files | layout)).findings
    assert (finding.code, finding.line) == ("picture-has-bleed", place)
    advice = re.findall("`(.+?)`", finding.remedy)[0]
    mended = whole_face(advice) if layout else {"layouts/cards.yaml": advice}
    assert near(export(game(None, files | mended, "mended"), dpi=30)["a-front"][1:-1, 1:-1], BLUE).all()


@pytest.mark.parametrize("keys", ["bleed: 0", "h: 50%", "x: -3, y: -3, w: 100% + 6, h: 100% + 6"])
def test_a_picture_that_is_placed_on_purpose_is_let_be(game, keys):
    folder = game(None, {"cards.yaml": ONE, "a.png": saved(bled()), **whole_face(keys)})
    assert found(deckwright.check(folder)) == []


@pytest.mark.parametrize("keys", ["", "fit: cover", "fit: stretch"])
def test_a_sideways_picture_is_warned_of_and_the_advice_turns_only_that(game, keys):
    files = {"a.png": saved(quarters((750, 1050))), "b.png": saved(quarters((1050, 750)))}
    files["cards.yaml"] = ONE + "- {name: B, image: b.png}"
    [finding] = deckwright.check(game(None, files | whole_face(keys))).findings
    assert finding.code == "sideways-picture" and '"b.png"' in finding.message
    faces = export(game(None, files | whole_face(re.findall("`(.+?)`", finding.remedy)[0]), "mended"), dpi=20)
    assert near(faces["a-front"][1, 1], RED) and near(faces["b-front"][1, 1], GREEN)


@pytest.mark.parametrize(
    ("size", "layout"),
    [((1600, 1200), whole_face("fit: cover")), ((1050, 750), whole_face("h: 50%")), ((1050, 750), {})],
)
def test_a_wide_illustration_is_not_sideways(game, size, layout):
    assert (
        found(deckwright.check(game(None, {"cards.yaml": ONE, "a.png": saved(quarters(size)), **layout})))
        == []
    )


@pytest.mark.parametrize(("ground", "kind"), [((0, 0, 0, 0), "PNG"), (WHITE, "PNG"), (WHITE, "JPEG")])
def test_round_corners_take_the_borders_colour_where_there_is_a_bleed(game, ground, kind):
    picture = Image.new("RGBA" if len(ground) == 4 else "RGB", (1490, 2080), ground)
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 1489, 2079), 72, BLUE)
    files = {
        "cards.yaml": ONE,
        "a.png": saved(picture.reduce(2), kind, quality=90),
        **whole_face("fit: cover"),
    }
    folder = game(None, files | {"+game.yaml": "decks: {cards: {back: none}}"})
    assert near(export(folder, "mpc")["a-front"], BLUE).all()
    [pdf] = deckwright.export(folder, "pdf", folder.parent / "out").files
    assert near(page_pixels(pdf, dpi=100)[1:-1, 1:-1].astype(int), BLUE).all()
    assert near(export(folder, dpi=50)["a-front"][0, 0], WHITE)


def test_white_squares_in_the_corners_are_part_of_the_art(game):
    picture = Image.new("RGB", (750, 1050), WHITE)
    for box in ((20, 0, 729, 1049), (0, 20, 749, 1029)):
        ImageDraw.Draw(picture).rectangle(box, BLUE)
    folder = game(None, {"cards.yaml": ONE, "a.png": saved(picture), **whole_face()})
    assert near(export(folder, dpi=50, bleed=3)["a-front"][0, 0], WHITE)


def on_tokens(declared, shape, picture):
    files = {"coins.yaml": "- {id: a, image: a.png, back: a.png}", "a.png": saved(picture)}
    return export(declared({"coins": {"kind": "tokens", "shape": shape}}, files), dpi=150).values()


@pytest.mark.parametrize("shape", ["circle", "hexagon", "flat-hexagon", "rectangle"])
@pytest.mark.parametrize(("ground", "inset"), [((0, 0, 0, 0), 0), (WHITE, 0), (GREEN, 9)])
def test_line_art_stays_whole_within_any_cut(declared, shape, ground, inset):
    picture = Image.new("RGBA", (450, 300), ground)
    ImageDraw.Draw(picture).rectangle((inset, inset, 449 - inset, 299 - inset), outline=RED, width=20)
    for face in on_tokens(declared, shape, picture):
        rows, columns = np.nonzero(near(face, RED))
        corners = face[rows.min() + 1 : rows.max(), columns.min() + 1 : columns.max()][[0, -1]][:, [0, -1]]
        assert near(corners, RED).all() and (corners[..., 3] == 255).all()
        assert np.ptp(columns) / np.ptp(rows) == pytest.approx(1.52, abs=0.06) and np.ptp(columns) > 90


@pytest.mark.parametrize("shape", ["circle", "hexagon", "rectangle"])
def test_a_photograph_fills_the_token(declared, shape):
    noise = np.random.default_rng(0).integers(0, 256, (30, 40, 3), "uint8") | np.uint8([192, 0, 0])
    for face in on_tokens(declared, shape, Image.fromarray(noise).resize((640, 480))):
        assert (face[face[..., 3] == 255][:, 0] > 150).all()


def test_a_speck_at_the_edge_of_line_art_is_not_drawn_out_over_its_ground(game):
    picture = Image.new("RGBA", (900, 700), WHITE)
    ImageDraw.Draw(picture).rectangle((90, 90, 809, 609), outline=RED, width=20)
    ImageDraw.Draw(picture).rectangle((0, 0, 9, 1), (255, 255, 255, 90))
    folder = game(None, {"cards.yaml": "- {name: A, back: b.png}", "b.png": saved(picture)})
    assert near(export(folder, dpi=30)["back"][:15], WHITE).all()


def test_a_large_photograph_is_not_decoded_to_see_how_it_fits(declared, monkeypatch):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (700, 700, 3), "uint8"))
    monkeypatch.setattr(Bitmap, "render", None)
    folder = declared({"coins": {"kind": "tokens"}}, {"coins.yaml": "- image: a.png", "a.png": saved(noise)})
    assert found(deckwright.check(folder)) == []


def test_a_coin_that_is_drawn_round_fills_a_round_token(declared):
    picture = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(picture).ellipse((0, 0, 399, 399), RED)
    for face in on_tokens(declared, "circle", picture):
        assert near(face, RED)[face[..., 3] == 255].mean() > 0.97
