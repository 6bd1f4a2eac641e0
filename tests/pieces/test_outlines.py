"""Round and hexagonal pieces: where they lie, and that ink, marks and cut files follow their outlines."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import deckwright
from cut_files import cut_sheets, inside, millimetres
from support import GAMES, MM, found, page_objects, page_pixels

BLUE = {"layouts/things.yaml": "{background: blue, shapes: []}"}
DPI = 127


def things(declared, shape, size, count, files=BLUE, kind="tokens"):
    decks = {"things": {"kind": kind, "shape": shape, "size": size}}
    return declared(decks, {"things.yaml": f"- {{count: {count}}}", **files})


def depth(figures, points):
    """How far each point is within the nearest of the outlines."""
    return np.max(
        [
            each[2] - np.hypot(*np.moveaxis(points - each[:2], -1, 0))
            if each.ndim == 1
            else inside(each, points)
            for each in figures
        ],
        axis=0,
    )


@pytest.mark.parametrize("bleed", [0, 2])
@pytest.mark.parametrize("shape", ["circle", "hexagon", "flat-hexagon", "rectangle"])
def test_the_ink_fills_each_cut_outline_and_its_bleed_and_no_more(declared, printed, tmp_path, shape, bleed):
    folder, options = things(declared, shape, "40mm", 7), {"bleed": bleed, "gap": 1, "marks": "none"}
    pixels = page_pixels(printed(folder, "tokens", **options), dpi=DPI)[:800]
    cuts = cut_sheets(folder, tmp_path, **options)["tokens-1"]["cut"]
    within, blue = depth(cuts, millimetres(pixels, DPI)[::3, ::3]) + bleed, pixels[::3, ::3, 0] < 128
    assert len(cuts) == 7 and blue[within > 0.7].all() and not blue[within < -0.7].any()


def test_a_size_is_a_diameter_or_the_width_across_the_flats(declared, tmp_path):
    decks = {
        shape: {"kind": "tokens", "shape": shape, "size": 25}
        for shape in ("circle", "hexagon", "flat-hexagon")
    }
    folder = declared(decks, {f"{deck}.yaml": "- name: A" for deck in decks})
    circle, on_a_point, on_a_side = cut_sheets(folder, tmp_path)["tokens-1"]["cut"]
    assert circle[2] == 12.5
    assert np.ptp(on_a_point, axis=0) == pytest.approx((25, 28.868), abs=0.002)
    assert np.ptp(on_a_side, axis=0) == pytest.approx((28.868, 25), abs=0.002)


@pytest.mark.parametrize("paper", ["a4", "letter", "297x210mm"])
def test_hexagons_nest_and_share_their_cuts(declared, tmp_path, paper):
    hexagons = next(
        iter(cut_sheets(things(declared, "hexagon", "30mm", 200), tmp_path, paper=paper).values())
    )["cut"]
    apart = [np.hypot(*(a.mean(0) - b.mean(0))) for a, b in combinations(hexagons, 2)]
    assert min(apart) == pytest.approx(30, abs=0.01)
    assert sum(each < 30.01 for each in apart) > 2.2 * len(hexagons)  # most have six neighbours


@pytest.mark.parametrize("options", [{}, {"bleed": 1.5, "gap": 1}, {"backs": "fold"}])
def test_with_lines_every_side_of_a_hexagon_is_on_a_cut_that_harms_no_other(
    declared, printed, tmp_path, options
):
    folder = things(declared, "hexagon", "35mm", 9, BLUE | {"layouts/things-back.yaml": "shapes: []"})
    page = page_objects(printed(folder, "tokens", marks="lines", **options))[0]
    lines = [np.array(line["pts"]) / MM for line in page["lines"] if not line["dash"][0]]
    hexagons = cut_sheets(folder, tmp_path, marks="lines", **options)["tokens-1"]["cut"][:9]
    along = np.concatenate([np.linspace(*line, 400) for line in lines])
    assert depth(hexagons, along).max() < 0.01 and len(lines) < 6 * 9 * 0.7
    for hexagon in hexagons:
        for middle in (hexagon + np.roll(hexagon, 1, 0)) / 2:
            assert np.hypot(*(along - middle).T).min() < 0.5


@pytest.mark.parametrize("size", [8, 19, 25, 50, 90])
def test_circles_keep_apart_and_within_the_margin(declared, tmp_path, size):
    sheet = next(iter(cut_sheets(things(declared, "circle", size, 900), tmp_path).values()))
    centres = np.array(sheet["cut"])[:, :2]
    apart = np.hypot(*np.moveaxis(centres[:, None] - centres, -1, 0)) + 999 * np.eye(len(centres))
    assert apart.min() > size + 1.99
    assert min(centres.min(), *((210, 297) - centres.max(0))) > 6.349 + size / 2
    assert len(centres) >= (199.3 // (size + 2)) * (286.3 // (size + 2))


def test_tokens_of_different_sizes_share_a_sheet_and_each_back_is_behind_its_own(declared, printed, tmp_path):
    decks = {
        "a": {"kind": "tokens", "size": 30, "back": "none"},
        "b": {"kind": "tokens", "size": 40, "shape": "hexagon"},
        "c": {"kind": "tokens", "size": "20x30mm"},
    }
    files = {f"{deck}.yaml": "- {name: A, count: 7}" for deck in decks}
    files |= {f"layouts/{deck}-back.yaml": "{background: blue, shapes: []}" for deck in "bc"}
    file = printed(folder := declared(decks, files), "tokens")
    [sheet] = cut_sheets(folder, tmp_path).values()
    back = page_pixels(file, 1, 50)[:, ::-1]
    places, blue = millimetres(back, 50), back[..., 0] < 128
    assert len(page_objects(file)) == 2 and len(sheet["cut"]) == 21
    assert (
        blue[depth(sheet["cut"][7:], places) > -1].all()
        and not blue[depth(sheet["cut"][:7], places) > -1].any()
    )
    assert all(
        (inside(a, places) > 0.3).sum() and depth([b], places[inside(a, places) > 0.3]).max() < 0
        for a, b in zip(sheet["cut"][7::3], sheet["cut"][::3], strict=False)
    )


@pytest.mark.parametrize(
    ("shape", "x", "y", "codes"),
    [
        ("rectangle", 3, 3, []),
        ("circle", 3, 3, ["text-overflow"]),
        ("hexagon", 3, 3, ["text-overflow"]),
        ("circle", 4, 4, ["outside-safe-zone"]),
        ("hexagon", 1, 12, ["outside-safe-zone"]),
        ("circle", 6, 6, []),
    ],
)
def test_the_safe_zone_follows_the_outline(declared, shape, x, y, codes):
    layout = {"layouts/things.yaml": f"shapes: [{{type: text, text: EDGE, x: {x}, y: {y}, size: 6}}]"}
    assert [each[0] for each in found(deckwright.check(things(declared, shape, "25mm", 1, layout)))] == codes


@pytest.mark.parametrize(
    ("shape", "drawn"),
    [
        ("circle", "{type: circle, fill: blue}"),
        ("circle", "{type: circle, fill: blue, stroke: navy}"),
        ("circle", "{type: box, radius: 50%, fill: blue}"),
        ("circle", "{type: image, file: a.svg, radius: 50%}"),
        (
            "hexagon",
            "{type: polygon, fill: blue, points: "
            "[[50%, 0], [100%, 25%], [100%, 75%], [50%, 100%], [0, 75%], [0, 25%]]}",
        ),
    ],
)
def test_a_shape_that_is_the_outline_bleeds_and_a_png_is_clear_beyond(declared, tmp_path, shape, drawn):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="9" fill="blue"/></svg>'
    folder = things(declared, shape, "1in", 1, {"layouts/things.yaml": f"shapes: [{drawn}]", "a.svg": art})
    with Image.open(deckwright.export(folder, "png", tmp_path, dpi=100, bleed="0.1in").files[0]) as picture:
        assert picture.getpixel((3, picture.height // 2)) == (0, 0, 255, 255)
        assert picture.getpixel((3, 3))[3] == 0


@pytest.mark.parametrize("kind", ["cards", "tokens", "board"])
def test_a_png_has_the_outline_and_no_white_rim(declared, tmp_path, kind):
    [file, *_] = deckwright.export(things(declared, "hexagon", "1in", 1, kind=kind), "png", tmp_path).files
    with Image.open(file) as picture:
        pixels = np.array(picture)
    assert pixels.shape == (346, 300, 4) and pixels[..., 3].mean() / 255 == pytest.approx(0.75, abs=0.005)
    assert (pixels[pixels[..., 3] > 0][:, :3] == (0, 0, 255)).all()


@pytest.mark.parametrize(("layout", "is_round"), [(None, True), ("{background: red, shapes: []}", False)])
def test_tidbits_tokens_are_round_if_their_layout_is(game, tmp_path, layout, is_round):
    folder = game("format-1/tidbit", {"layouts/token.yaml": layout} if layout else {})
    with Image.open(deckwright.export(folder, "png", tmp_path, decks="tokens", dpi=50).files[0]) as picture:
        assert (picture.convert("RGBA").getpixel((1, 1))[3] == 0) == is_round


@pytest.mark.parametrize("paper", [(210, 297), (215.9, 279.4), (297, 210)])
@pytest.mark.trial
def test_registration_marks_are_where_the_cut_file_says_and_nothing_is_near_them(tmp_path, paper):
    whole, options = (
        GAMES / "format-1" / "whole-box",
        {"marks": "registration", "paper": "{}x{}mm".format(*paper)},
    )
    deckwright.render(whole, tmp_path, **options)
    sheets, (width, height) = cut_sheets(whole, tmp_path, **options), paper
    assert {name.rpartition("-")[0] for name in sheets} == {
        "cards",
        "tokens",
        "stickers",
        "paper-dice",
        "score-pad",
        "box",
    }
    for name, layers in sheets.items():
        part, _, page = name.rpartition("-")
        square, right, bottom = layers["regmark"]
        assert (*square, *right[1], *bottom[1]) == pytest.approx(
            (10, 10, 5, 5, width - 10, 10, 10, height - 10)
        )
        pixels = page_pixels(tmp_path / "whole-box" / f"{part}.pdf", int(page) - 1, 127)
        ink = (255 - pixels.min(-1)) / 255 * 0.04  # mm²
        corners = ink[:155, :155], ink[:155, -155:], ink[-155:, :155]
        assert [corner.sum() for corner in corners] == pytest.approx([25, 20, 20], abs=2.5)
