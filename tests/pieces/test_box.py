"""The tuck box, checked by folding its net."""

import json

import numpy as np
import pytest
from PIL import Image

import deckwright
from cut_files import cut_sheets
from deckwright.layout.shapes import list_frame_corners
from deckwright.output.tabletop import BOX_CORNERS
from deckwright.pieces.box import make_box_net
from deckwright.pieces.dice import make_cube_net
from support import CONTENT, MM, found, page_objects, page_texts

SIZES = [(65, 90.4, 6), (65, 90.4, 19), (46, 65, 45), (90.4, 90.4, 12), (71, 122, 30), (26.5, 26.5, 14)]


def crosses(polygon, a, b):
    """Whether a step along an axis meets the polygon's edge."""
    axis = int(a[1] != b[1])
    ends = np.array(polygon)[:, :: -1 if axis else 1]
    (xs, ys), (next_xs, next_ys), level = ends.T, np.roll(ends, -1, 0).T, a[1 - axis]
    met = (ys > level) != (next_ys > level)
    places = xs[met] + (level - ys[met]) * (next_xs - xs)[met] / (next_ys - ys)[met]
    return ((places - a[axis]) * (places - b[axis]) < 0).any()


def folded(net, start, step=1.0):
    """Walks the net from a point, turning a right angle at each fold. Gives how each point is moved."""
    ways, reached, waiting = ((1, 0), (-1, 0), (0, 1), (0, -1)), {(0, 0): np.eye(4)}, [(0, 0)]
    while waiting:
        here = waiting.pop()
        for way in ways:
            there = (here[0] + way[0], here[1] + way[1])
            a, b = (np.array(start) + np.array(each) * step for each in (here, there))
            if there in reached or crosses(net.edge, a, b):
                continue
            axis, move = int(way[1] != 0), np.eye(4)
            for one, other in net.folds:
                along = sorted((one[1 - axis], other[1 - axis]))
                if (
                    one[axis] == other[axis]
                    and (a[axis] - one[axis]) * (b[axis] - one[axis]) < 0
                    and along[0] < a[1 - axis] < along[1]
                ):
                    sign = way[axis]  # away from the printed side
                    move[axis] = np.eye(4)[2] * sign + np.eye(4)[3] * one[axis]
                    move[2] = -np.eye(4)[axis] * sign + np.eye(4)[3] * one[axis] * sign
            reached[there] = reached[here] @ move
            waiting.append(there)
    return {tuple(np.array(start) + np.array(key) * step): matrix for key, matrix in reached.items()}


def in_space(folds, point, frame):
    """A point of that panel, once folded."""
    middle = (frame.x + frame.w / 2, frame.y + frame.h / 2)
    return (
        folds[min(folds, key=lambda each: np.hypot(each[0] - middle[0], each[1] - middle[1]))]
        @ (*point, 0, 1)
    )[:3]


@pytest.mark.parametrize(("width", "height", "depth"), SIZES)
def test_folded_up_the_panels_close_a_box_and_every_flap_is_inside_it(width, height, depth):
    box = make_box_net(width, height, depth)
    panels = dict(box.net.panels)
    front = panels["front"]
    folds = folded(box.net, (front.x + width / 2 + 0.137, front.y + height - 1.137), 2.3)
    middle, half = (
        np.array([front.x + width / 2, front.y + height / 2, -depth / 2]),
        np.array([width, height, depth]) / 2,
    )
    for name, frame in panels.items():  # at the corners that the virtual tabletop's box is given
        corners = [
            (in_space(folds, corner, frame) - middle) / half * (1, -1, 1)
            for corner in list_frame_corners(frame)
        ]
        assert np.array(corners) == pytest.approx(
            np.array([[1 if s == "+" else -1 for s in each] for each in BOX_CORNERS[name]])
        )
    points = np.array([(matrix @ (*point, 0, 1))[:3] for point, matrix in folds.items()])
    reach = abs(points - middle) / half
    assert reach.max() < 1 + 1e-6 and (reach.max(1) > 1 - 1e-6).all()
    for flap, under in zip(box.glued, ("left", "bottom"), strict=True):
        centres = [in_space(folds, (f.x + f.w / 2, f.y + f.h / 2), f) for f in (flap, panels[under])]
        axis = 0 if under == "left" else 1
        assert centres[0][axis] == pytest.approx(centres[1][axis])


def test_a_paper_die_folds_into_a_cube():
    folds = folded(make_cube_net(20), (32.137, 38.137), 2.3)
    points = np.array([(matrix @ (*point, 0, 1))[:3] for point, matrix in folds.items()]) - (32, 38, -10)
    assert abs(points).max() == pytest.approx(10)
    assert (
        len(
            {
                tuple(np.round(point / 20.001 * 2).astype(int))
                for point in points
                if np.sort(abs(point))[1] < 4
            }
        )
        == 6
    )


@pytest.mark.parametrize(
    ("decks", "options", "inner"),
    [
        ({"a": {}}, {}, (65, 90.4, 17.5)),
        ({"a": {}}, {"thickness": "0.6mm"}, (65, 90.4, 31.5)),
        ({"a": {}}, {"backs": "fold"}, (65, 90.4, 33.5)),
        ({"a": {"size": "3.5x2.5in"}, "b": {"size": "mini"}}, {}, (65, 90.4, 33.5)),
        ({"a": {"size": "mini"}, "b": {}, "box": {"holds": "a"}}, {}, (45.95, 65, 17.5)),
        ({"a": {}, "box": {"size": "68x93mm"}}, {}, (68, 93, 17.5)),
    ],
)
def test_it_is_sized_from_what_it_holds_and_its_folds_are_dashed(
    declared, printed, tmp_path, decks, options, inner
):
    files = {f"{deck}.yaml": "- {name: A, count: 50}" for deck in decks if deck != "box"}
    folder = declared(decks | {"box": {"kind": "box", **decks.get("box", {})}}, files)
    [page] = page_objects(printed(folder, "box", **options))
    dashed = [np.array(line["pts"]) / MM for line in page["lines"] if line["dash"][0]]
    layers = cut_sheets(folder, tmp_path, decks="box", **options)["box-1"]
    assert np.array(dashed) == pytest.approx(np.array(layers["fold"]), abs=0.01) and len(layers["cut"]) == 1
    first, second, third, _ = dashed[:4]
    apart = [np.hypot(*(a - b)) for a, b in ((first[0], second[0]), first, (second[0], third[0]))]
    assert apart == pytest.approx(inner, abs=0.01)


def test_a_box_that_cannot_hold_its_decks_says_so(declared):
    files = {"cards.yaml": "- {name: A, count: 9}", "dice.yaml": "- faces: ABCDEF"}
    for number, (keys, code) in enumerate(
        [({"size": "mini"}, "does-not-fit"), ({"holds": ["cards", "dice"]}, "bad-value")]
    ):
        folder = declared(
            {"box": {"kind": "box", **keys}, "cards": {}, "dice": {"kind": "dice"}}, files, name=f"g{number}"
        )
        assert found(deckwright.check(folder)) == [(code, "game.yaml", 5)]


@pytest.mark.parametrize(("count", "pages"), [(1, 1), (130, 1), (400, 4)])
def test_a_box_that_is_larger_than_the_paper_is_tiled(declared, printed, count, pages):
    folder = declared({"cards": {}, "box": {"kind": "box"}}, {"cards.yaml": f"- {{name: A, count: {count}}}"})
    texts = page_texts(printed(folder, "box", paper="letter"))
    assert len(texts) == pages and f"Cards × {count}" in " ".join(texts)


@pytest.mark.parametrize("name", ["dice-t", "tidbit", "plain"])
@pytest.mark.trial
def test_each_starters_box_fits_one_sheet_of_letter(printed, name):
    assert len(page_texts(printed(CONTENT / name, "box", paper="letter"))) == 1


def test_on_the_tabletop_each_side_of_the_box_shows_its_panel(declared, tmp_path):
    hues = {
        "front": "#ff0000",
        "back": "#00ff00",
        "left": "#0000ff",
        "right": "#ffff00",
        "top": "#00ffff",
        "bottom": "#ff00ff",
    }
    layout = f"{{let: {{hues: {json.dumps(hues)}}}, background: '{{{{ hues[panel] }}}}', shapes: []}}"
    folder = declared(
        {"cards": {}, "box": {"kind": "box"}}, {"cards.yaml": "- name: A", "layouts/box.yaml": layout}
    )
    files = {file.suffix: file for file in deckwright.export(folder, "tts", tmp_path, decks="box").files}
    rows = [line.split() for line in files[".obj"].read_text().splitlines()]
    points, places, normals = (
        np.array([row[1:] for row in rows if row[0] == key], float) for key in ("v", "vt", "vn")
    )
    facing = {
        (0, 1, 0): "front",
        (0, -1, 0): "back",
        (-1, 0, 0): "left",
        (1, 0, 0): "right",
        (0, 0, -1): "top",
        (0, 0, 1): "bottom",
    }
    with Image.open(files[".png"]) as picture:
        for corners in (
            np.array([each.split("/") for each in row[1:]], int) - 1 for row in rows if row[0] == "f"
        ):
            a, b, c = points[corners[:, 0]]
            normal, (u, v) = normals[corners[0, 2]], places[corners[:, 1]].mean(0)
            assert np.cross(b - a, c - a) @ normal > 0 and a @ normal > 0
            shown = picture.getpixel((u * picture.width, (1 - v) * picture.height))
            assert "#{:02x}{:02x}{:02x}".format(*shown) == hues[facing[tuple(normal)]]


def test_what_is_wrong_on_a_panel_is_told_at_the_line_that_says_it(game):
    decks = f"decks:\n  cards: {{}}\n  box:\n    kind: box\n    icon: swrod\n    text: {'word ' * 600}\n"
    result = deckwright.check(game(None, {"cards.yaml": "- name: A", "+game.yaml": decks}))
    assert found(result) == [("unknown-icon", "game.yaml", 8), ("text-overflow", "game.yaml", 9)]


def test_print_and_play_has_the_box_behind_a_guide_of_ones_own(game, tmp_path):
    files = {
        "+game.yaml": "decks: {cards: {}, box: {kind: box, text: On the box}}",
        "cards.yaml": "- name: A",
        "layouts/guide.yaml": "shapes: [{type: text, text: Cut along the marks.}]",
    }
    guide, *pages = page_texts(deckwright.render(game(files=files), tmp_path / "out").files[-1])
    assert guide == "Cut along the marks." and any("On the box" in page for page in pages)
