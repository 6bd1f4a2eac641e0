"""Where things land on paper, read back from real PDFs."""

import io
import re
from itertools import combinations

import numpy as np
import pypdf
import pytest

import deckwright
from support import MM, centre, page_objects, page_pixels, page_texts, run

# A card that is just its outline and a letter, so that its place and its turn can be read back.
OUTLINE = (
    "shapes: [{type: box, stroke: black}, {type: text, text: '{{ %s }}', align: centre, valign: middle}]"
)
LAYOUTS = {"layouts/card.yaml": OUTLINE % "name", "layouts/card-back.yaml": OUTLINE % "back"}


@pytest.fixture
def printed(game, tmp_path):
    def pages(cards, *flags, settings="", name="game"):
        rows = "".join(f"- {{name: {chr(65 + n % 26)}, back: {chr(97 + n % 26)}}}\n" for n in range(cards))
        folder = game(None, LAYOUTS | {"cards.yaml": rows, "+game.yaml": settings}, name)
        run("pdf", folder, "--out", tmp_path / "out", "--only", "cards", *flags)
        return page_objects(tmp_path / "out" / name / "cards.pdf")

    return pages


def cards_on(page):
    """By its letter: each card's centre, its size, and the way that its top points (right, down)."""
    cards = {}
    for char in page["chars"]:
        [rect] = [
            r
            for r in page["rects"]
            if r["x0"] < char["x0"] < r["x1"] and r["top"] < char["top"] < r["bottom"]
        ]
        cards[char["text"]] = (
            centre(rect),
            (rect["width"], rect["height"]),
            (round(char["matrix"][2]), -round(char["matrix"][3])),
        )
    return cards


def test_backs_by_long_edge_mirror_the_columns(printed):
    front, back = map(cards_on, printed(4))
    columns = sorted({round(card[0][0]) for card in front.values()})
    assert [columns.index(round(back[letter][0][0])) for letter in "abcd"] == [2, 1, 0, 2]


@pytest.mark.parametrize("bleed", ["0mm", "0.125in"])  # with bleed, the cards are turned
@pytest.mark.parametrize(
    ("paper", "backs", "across"),
    [
        ("a4", "long-edge", True),
        ("a4", "short-edge", False),
        ("297x210mm", "long-edge", False),
        ("297x210mm", "short-edge", True),
        ("a4", "fold", False),
    ],
)
def test_each_back_lands_behind_its_front_the_same_way_up(printed, paper, backs, across, bleed):
    pages = printed(3, "--paper", paper, "--backs", backs, "--bleed", bleed, "--gap", "1mm")
    cards, (width, height) = cards_on(pages[0]) | cards_on(pages[-1]), pages[0]["size"]
    assert len(pages) == (1 if backs == "fold" else 2)
    for letter in "ABC":
        ((x, y), _, (right, down)), (place, _, top) = cards[letter], cards[letter.lower()]
        assert place == pytest.approx((width - x, y) if across else (x, height - y), abs=0.01)
        assert top == ((-right, down) if across else (right, -down))


def test_a_back_offset_moves_only_the_backs(printed):
    plain, moved = printed(4), printed(4, "--back-offset", "3mm,-1mm", name="moved")
    assert cards_on(plain[0]) == cards_on(moved[0])
    assert plain[0]["lines"] == moved[0]["lines"]
    for letter, ((x, y), _, _) in cards_on(plain[1]).items():
        assert cards_on(moved[1])[letter][0] == pytest.approx((x + 3 * MM, y - MM), abs=0.01)


def test_ten_poker_cards_on_letter(printed):
    pages = printed(10, "--paper", "letter")
    assert [page["size"] for page in pages] == [(612, 792)] * 4
    assert [len(page["rects"]) for page in pages] == [9, 9, 1, 1]
    assert {(round(r["width"], 2), round(r["height"], 2)) for page in pages for r in page["rects"]} == {
        (180, 252)
    }


@pytest.mark.parametrize(
    ("paper", "card", "bleed", "count", "inches"),
    [
        ("a4", "poker", 0.125, 8, (2.5, 3.5)),
        ("letter", "poker", 0.125, 6, (2.5, 3.5)),
        ("legal", "bridge", 0, 12, (2.25, 3.5)),
        ("a3", "tarot", 0, 12, (2.75, 4.75)),
        ("a4", "mini", 0, 18, (1.75, 2.5)),
        ("letter", "square", 0, 6, (3.5, 3.5)),
        ("6x9in", "2x4in", 0, 4, (2, 4)),
    ],
)
def test_as_many_as_fit_at_true_size_with_no_overlap(printed, paper, card, bleed, count, inches):
    page = printed(20, "--paper", paper, "--card", card, "--bleed", f"{bleed}in", "--backs", "none")[0]
    assert len(page["rects"]) == count
    room = bleed * 72 - 0.01
    for rect in page["rects"]:
        assert sorted((rect["width"], rect["height"])) == pytest.approx(
            [72 * side for side in inches], abs=0.01
        )
        assert (
            min(rect["x0"], rect["top"], page["size"][0] - rect["x1"], page["size"][1] - rect["bottom"])
            >= 18 + room
        )
    for a, b in combinations(page["rects"], 2):
        assert (
            max(a["x0"] - b["x1"], b["x0"] - a["x1"], a["top"] - b["bottom"], b["top"] - a["bottom"])
            >= 2 * room
        )


@pytest.mark.parametrize(("cards", "pages"), [(9, 1), (10, 2), (18, 2)])
def test_no_empty_page(printed, cards, pages):
    assert len(printed(cards, "--backs", "none")) == pages


@pytest.mark.parametrize("flags", [[], ["--gap", "2mm", "--bleed", "1mm"], ["--paper", "letter"]])
def test_every_cut_is_marked_and_no_mark_is_inside_a_card(printed, flags):
    page = printed(4, *flags)[0]
    for rect in page["rects"]:
        for side, across in (("x0", "width"), ("x1", "width"), ("top", "height"), ("bottom", "height")):
            assert (
                sum(line[across] == 0 and abs(line[side] - rect[side]) < 0.01 for line in page["lines"]) == 2
            )
        for line in page["lines"]:
            assert (
                line["x1"] < rect["x0"]
                or line["x0"] > rect["x1"]
                or line["bottom"] < rect["top"]
                or line["top"] > rect["bottom"]
            )
    assert min(min(line["x0"], line["top"]) for line in page["lines"]) > 0


def test_cut_lines_cross_the_sheet_and_marks_can_be_left_out(printed):
    assert [round(line["height"]) > 3 * 252 for line in printed(9, "--marks", "lines")[0]["lines"]] == [
        True
    ] * 4 + [False] * 4
    assert printed(9, "--marks", "none", name="bare")[0]["lines"] == []


def test_flags_override_the_settings_in_game_yaml(printed):
    settings = "print: {paper: letter, backs: none}\n"
    assert [page["size"] for page in printed(1, settings=settings)] == [(612, 792)]
    assert [round(page["size"][0]) for page in printed(1, "--paper", "A3", settings=settings, name="b")] == [
        842
    ]


def test_a_card_too_large_for_the_paper_is_refused_not_scaled(game, tmp_path):
    folder = game(None, {"cards.yaml": "- name: A"})
    assert (
        "doesn't fit the paper"
        in run("pdf", folder, "--out", tmp_path, "--card", "300x300mm", status=2).stderr
    )
    (folder / "game.yaml").write_text("format: 1\nrules: none\ntitle: T\nprint: {card: 300x300mm}")
    assert [(f.code, f.line) for f in deckwright.check(folder).findings] == [("does-not-fit", 4)]


@pytest.mark.parametrize(
    "flags",
    [
        ["--paper", "a44"],
        ["--bleed", "-1mm"],
        ["--backs", "long"],
        ["--back-offset", "1mm"],
        ["--only", "card"],
        ["--score-pads", "-1"],
    ],
)
def test_a_bad_option_is_wrong_usage(game, tmp_path, flags):
    assert (
        flags[0]
        in run(
            "pdf", game(None, {"cards.yaml": "- name: A"}), "--out", tmp_path / "out", *flags, status=2
        ).stderr
    )
    assert not (tmp_path / "out").exists()


def test_a_background_fills_the_bleed(game, tmp_path):
    folder = game(None, {"cards.yaml": "- name: A", "layouts/card.yaml": "{background: blue, shapes: []}"})
    [file] = deckwright.render(folder, tmp_path / "out", only=["cards"], bleed="3mm").files
    blue = (page_pixels(file, dpi=254) == (0, 0, 255)).all(axis=2)
    assert sorted([blue.any(axis=0).sum(), blue.any(axis=1).sum()]) == pytest.approx([695, 949], abs=2)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_calibration_scales_read_as_the_offset_to_give(tmp_path, backs):
    run("calibrate", "--out", tmp_path, "--backs", backs)
    front, back = page_objects(file := tmp_path / "calibration.pdf")
    middle = np.array(front["size"]) / 2
    assert all(np.allclose(centre(line), middle, atol=0.01) for line in front["lines"])
    ticks = sorted((line["x0"] - middle[0]) / MM for line in back["lines"] if line["width"] == 0)
    assert ticks == pytest.approx(np.arange(-5, 5.1, 0.5), abs=0.01)
    threes = [(np.array(centre(char)) - middle) / MM for char in back["chars"] if char["text"] == "3"]
    assert any(abs(x - 3) < 0.6 for x, _ in threes)  # right is positive
    assert any(abs(y - 3) < 1.3 for _, y in threes)  # and so is down
    assert re.search(backs.replace("-", r"\s"), page_texts(file)[0])
    preferences = pypdf.PdfReader(io.BytesIO(file.read_bytes())).root_object["/ViewerPreferences"]
    assert preferences == {
        "/PrintScaling": "/None",
        "/Duplex": "/DuplexFlip" + backs.title().replace("-", ""),
    }
