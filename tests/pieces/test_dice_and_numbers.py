"""Stickers that suit their dice, paper dice that add up, and numbers that can't be read upside down."""

import json
import random

import numpy as np
import pytest

import deckwright
from support import MM, centre, found, page_objects

DICE, D6 = {"dice": {"kind": "dice"}}, {"dice.yaml": "- {faces: [1, 2, 3, 4, 5, 6]}"}


@pytest.mark.parametrize(
    ("settings", "options", "side"),
    [
        ("", {}, 12.5),
        ("die_size: 12mm", {}, 8.5),
        ("die_size: 12mm", {"die_size": "22mm"}, 18.5),
        ("die_size: 12mm, sticker_size: 11mm", {}, 11),
        ("sticker_size: 19mm", {}, 19),
    ],
)
def test_stickers_follow_the_die(declared, printed, settings, options, side):
    [page] = page_objects(printed(declared(DICE, D6, f"print: {{{settings}}}"), "stickers", **options))
    assert [round(rect["width"] / MM, 2) for rect in page["rects"]] == [side] * 6


@pytest.mark.parametrize(
    ("deck", "settings"),
    [
        ({}, "die_size: 12mm\n  sticker_size: 12.5mm"),
        ({}, "die_size: 16mm\n  sticker_sheet: ol3008"),
        ({"size": "12mm"}, "paper: letter\n  sticker_sheet: ol2050"),
    ],
)
def test_a_sticker_larger_than_its_die_is_an_error(declared, deck, settings):
    folder = declared({"dice": {"kind": "dice", **deck}}, D6, f"print:\n  {settings}")
    assert found(deckwright.check(folder)) == [("does-not-fit", "game.yaml", 8)]


def fold(page):
    """Fold the one net on a page. Return each face's text by the way that it then faces."""
    squares = [rect for rect in page["rects"] if round(rect["width"] / MM) == 16]
    left, top, side = squares[0]["x0"], squares[0]["top"], squares[0]["width"]
    texts = {}
    for char in page["chars"]:
        x, y = centre(char)
        cell = (x - left) // side, (y - top) // side
        texts[cell] = texts.get(cell, "") + char["text"]
    right, down, out = np.eye(3, dtype=int)
    cube, waiting = {}, [(next(iter(texts)), right, down, out)]
    while waiting:
        (x, y), right, down, out = waiting.pop()
        if (x, y) in texts:
            cube[tuple(out)] = texts.pop((x, y))
            waiting += [((x + way, y), -way * out, down, way * right) for way in (1, -1)]
            waiting += [((x, y + way), right, -way * out, way * down) for way in (1, -1)]
    return cube


@pytest.mark.parametrize(
    "faces",
    [
        "1 2 3 4 5 6",
        "0 10 20 30 40 50",
        "-3 -2 -1 0 +1 +2",
        "0.5 1 1.5 2 2.5 3",
        "2 3 3 4 4 5",
        "$500 $750 $1,000 $1,250 $1,500 $1,750",
    ],
)
def test_opposite_faces_of_a_paper_die_add_up_alike(declared, printed, faces):
    shuffled = random.Random(faces).sample(faces.split(), 6)
    folder = declared(DICE, {"dice.yaml": f"- {{faces: {json.dumps(shuffled)}}}"})
    cube = fold(page_objects(printed(folder, "paper-dice"))[0])
    assert sorted(cube.values()) == sorted(shuffled)
    numbers = {way: float(text.strip("$").replace(",", "")) for way, text in cube.items()}
    assert len({numbers[x, y, z] + numbers[-x, -y, -z] for x, y, z in numbers}) == 1


def list_underlined(page):
    lines = [line for line in page["lines"] if line["height"] < 0.01 and line["linewidth"] > 0.5]
    lines = [line for line in lines if line["width"] < 26 * MM]  # longer ones are for cutting

    def is_over(char, line):
        x, y = centre(char)
        return line["x0"] - 2 < x < line["x1"] + 2 and 0 < line["top"] - y < char["size"]

    texts = ("".join(char["text"] for char in page["chars"] if is_over(char, line)) for line in lines)
    return sorted(filter(None, texts))


@pytest.mark.parametrize(
    ("texts", "marked"),
    [
        ("1 6 8 9 10 11", "6 9"),
        ("66 99 16 91 68 89", "16 66 68 89 91 99"),
        ("16 18 19 69 96 88", ""),
        ("M W A -6 6$ n", "M W"),
    ],
)
def test_what_could_be_read_upside_down_is_underlined(declared, printed, texts, marked):
    files = {
        "tokens.yaml": json.dumps([{"name": text, "back": text} for text in texts.split()]),
        "dice.yaml": json.dumps([{"faces": texts.split()}]),
    }
    folder = declared({"tokens": {"kind": "tokens"}, **DICE}, files)
    pages = [*page_objects(printed(folder, "tokens")), *page_objects(printed(folder, "stickers"))]
    assert [list_underlined(page) for page in pages] == [marked.split()] * 3


@pytest.mark.parametrize("names", ["6 7", "16 91 7"])
def test_marking_a_front_leaves_the_backs_alike(declared, tmp_path, names):
    files = {"tokens.yaml": json.dumps([{"name": name} for name in names.split()])}
    folder = declared({"tokens": {"kind": "tokens", "back": "token-back"}}, files)
    written = deckwright.export(folder, "png", tmp_path / "out", dpi=20).files
    assert sum("back" in file.name for file in written) == 1


def test_a_six_needs_no_mark_beside_what_shows_the_way_up(declared, printed):
    entries = "- {name: 6, text: gold}\n- {name: 9, icon: sun}\n- {text: 6}"
    folder = declared({"tokens": {"kind": "tokens"}}, {"tokens.yaml": entries})
    assert list_underlined(page_objects(printed(folder, "tokens"))[0]) == ["6"]
