"""The starter games as printed."""

import io
import re
from collections import Counter

import numpy as np
import pypdf
import pytest
import yaml

import deckwright
from deckwright.core.lengths import CARD_SIZES
from support import CONTENT, GAMES, MM, centre, commit_all, page_objects, page_pixels, page_texts, run

DICE = CONTENT / "dice-t"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    run("pdf", CONTENT, "--out", folder := tmp_path_factory.mktemp("output"))
    return folder


@pytest.fixture
def small(game):
    """A Dice-T game that is quick to check, with the starter's dice."""
    return game(
        DICE,
        {"cards.yaml": "- {id: one, points: 7, count: 11, grid: _A_}\n- {id: two, points: 7, grid: _O_}\n"},
    )


def reader(file):
    return pypdf.PdfReader(io.BytesIO(file.read_bytes()))


def letters(page):
    return [char for char in page["chars"] if char["text"].isupper() and char["size"] > 15]


@pytest.mark.trial
def test_each_game_has_its_files_and_the_same_bytes_each_time(out, tmp_path):
    assert {folder.name: sorted(file.stem for file in folder.iterdir()) for folder in out.iterdir()} == {
        "dice-t": ["box", "cards", "print-and-play", "rolls", "rules", "score-pad", "stickers"],
        "tidbit": ["box", "cards", "print-and-play", "rules", "tokens"],
        "plain": [
            "boards",
            "box",
            "cards",
            "paper-dice",
            "print-and-play",
            "rules",
            "score-pad",
            "stickers",
            "tokens",
        ],
    }
    run("pdf", CONTENT, "--out", tmp_path)
    assert all(
        file.read_bytes() == (tmp_path / file.relative_to(out)).read_bytes() for file in out.glob("*/*")
    )


def test_every_font_is_embedded(out):
    for file in out.glob("*/*"):
        fonts = [
            font.get_object()
            for page in reader(file).pages
            for font in page["/Resources"].get("/Font", {}).values()
        ]
        assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
        assert b"Helvetica" not in file.read_bytes()


def test_the_whole_is_bookmarked_and_its_first_page_is_true(out):
    whole = reader(file := out / "dice-t" / "print-and-play.pdf")
    marks = {mark.title: whole.get_destination_page_number(mark) + 1 for mark in whole.outline}
    assert marks == {
        "What to print and cut": 1,
        "Rules": 2,
        "Cards": 3,
        "Roll slips": 15,
        "Dice stickers": 27,
        "Score pad": 31,
        "Tuck box": 33,
    }
    texts = page_texts(file)
    assert all(
        pages in texts[0] for pages in ("3-14", "15, 17, 19", "27, 29", "Cards (50)", "Dice stickers (288)")
    )
    assert texts[2:14] == page_texts(out / "dice-t" / "cards.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter", "a3", "148x210mm"])
def test_the_ruler_is_50_mm_on_any_paper(game, tmp_path, paper):
    [file] = deckwright.render(
        game(None, {"cards.yaml": "- name: A"}), tmp_path, only="print-and-play", paper=paper
    ).files
    ticks = sorted(line["x0"] for line in page_objects(file)[0]["lines"] if line["width"] == 0)
    assert (np.array(ticks) - ticks[0]) / MM == pytest.approx(range(51), abs=0.01)


def test_every_theme_is_searchable_and_each_deck_has_its_own_grey(out):
    file = out / "tidbit" / "cards.pdf"
    text = " ".join(" ".join(page_texts(file)).split())
    assert all(
        theme["name"] in text for theme in yaml.safe_load((CONTENT / "tidbit" / "themes.yaml").read_text())
    )
    greys = [np.median(page_pixels(file, page, 20) @ (0.299, 0.587, 0.114)) for page in (1, 13, 21)]
    assert greys[0] - 40 > greys[1] > greys[2] + 40


def test_points_are_in_the_lower_left_corner(small, tmp_path):
    [file] = deckwright.render(small, tmp_path, cards=["two"]).files
    page = page_objects(file)[0]
    left, bottom = (
        min(line["x0"] for line in page["lines"] if not line["width"]),
        max(line["top"] for line in page["lines"] if not line["height"]),
    )
    [(x, y)] = [centre(char) for char in page["chars"] if char["text"] == "7"]
    assert 0 < x - left < 12 * MM
    assert 0 < bottom - y < 20 * MM


def test_stickers_go_by_player_and_die_and_turnable_letters_are_underlined(out):
    pages = page_objects(file := out / "dice-t" / "stickers.pdf")
    faces = "".join(die["faces"] for die in yaml.safe_load((DICE / "dice.yaml").read_text()))
    assert "".join(char["text"] for page in pages for char in letters(page)) == faces * 4
    greys = []
    for number, page in enumerate(pages):
        picture = page_pixels(file, number) @ (0.299, 0.587, 0.114)
        for char in letters(page):
            x, y = centre(char)
            underlined = any(
                line["x0"] < x < line["x1"] and 0 < line["top"] - y < 5 * MM for line in page["lines"]
            )
            assert underlined == (char["text"] in "MWNZ")
            greys.append(round(picture[round(y), round(x - 5.3 * MM)]))
    players = sorted(grey for grey, _ in Counter(greys).most_common(4))
    assert min(np.diff(players)) > 35


@pytest.mark.parametrize(("paper", "side"), [("a4", 12.5), ("letter", 19), ("110x110mm", 20)])
@pytest.mark.trial
def test_stickers_share_their_cuts_and_each_cut_is_drawn(small, tmp_path, paper, side):
    [file] = deckwright.render(small, tmp_path, only="stickers", paper=paper, sticker_size=side).files
    pages = page_objects(file)
    assert sum(len(page["rects"]) for page in pages) == 288
    for page in pages:
        cuts = [line for line in page["lines"] if max(line["width"], line["height"]) > side * MM]
        for start, end, length in (("x0", "x1", "width"), ("top", "bottom", "height")):
            edges = {round(rect[edge], 1) for rect in page["rects"] for edge in (start, end)}
            assert edges == {round(line[start], 1) for line in cuts if line[length] < 0.01}
        assert np.diff(sorted({round(rect["x0"], 2) for rect in page["rects"]})) / MM == pytest.approx(
            side, abs=0.01
        )


@pytest.mark.parametrize(
    ("sheet", "paper", "first", "pitch"),
    [
        ("ol2050", 612, (12.7, 12.7127), 15.875),
        ("ol3008", 612, (22.225, 15.875), 19.05),
        ("endisch-6500012x", 595, (15, 21), 15),
        ("endisch-6502020x", 595, (25, 18.5), 20),
        (
            "{paper: a4, size: 14mm, columns: 12, rows: 15, left: 10mm, top: 20mm, pitch: 16mm}",
            595,
            (17, 27),
            16,
        ),
    ],
)
@pytest.mark.trial
def test_stickers_land_on_die_cut_labels(small, tmp_path, sheet, paper, first, pitch):
    (small / "game.yaml").write_text(
        f"format: 1\nrules: dice-t\ntitle: T\nprint:\n  sticker_sheet: {sheet}\n"
    )
    pages = page_objects(deckwright.render(small, tmp_path, only=["stickers"]).files[0])
    labels = [
        (n, *((np.array(centre(rect)) / MM - first) / pitch))
        for n, page in enumerate(pages)
        for rect in page["rects"]
    ]
    assert {round(page["size"][0]) for page in pages} == {paper}
    assert np.array(labels) == pytest.approx(np.round(labels), abs=0.002)
    assert len({tuple(np.round(label)) for label in labels}) == 288


@pytest.mark.trial
def test_stickers_at_any_size_paper_dice_and_any_number_of_score_sheets(small, tmp_path):
    run("pdf", small, "--out", tmp_path, "--sticker-size", "19mm", "--paper-dice", "--score-pads", "6")
    stickers = [rect for page in page_objects(tmp_path / "game" / "stickers.pdf") for rect in page["rects"]]
    assert [round(rect["width"] / MM, 2) for rect in stickers] == [19] * 288
    dice = page_objects(tmp_path / "game" / "paper-dice.pdf")
    assert sum(char["text"].isupper() for page in dice for char in page["chars"]) == 288
    assert {round(rect["width"] / MM, 2) for page in dice for rect in page["rects"]} == {16}
    pads = " ".join(page_texts(tmp_path / "game" / "score-pad.pdf")).split()
    assert " ".join(pads).count("Name 1 2 3 4 5 Subtotal 6 7 8 9 10 Total") == 6


def test_the_leaflets_credit_the_makers(out):
    [tidbit], [dice] = (page_texts(out / name / "rules.pdf") for name in ("tidbit", "dice-t"))
    assert all(
        words in " ".join(tidbit.split()) for words in ("unofficial", "Peter Williamson", "Game Genius")
    )
    assert all(words in " ".join(dice.split()) for words in ("unofficial", "Haywire Group"))


@pytest.mark.parametrize("name", ["dice-t", "tidbit", "plain"])
@pytest.mark.trial
def test_low_ink_takes_at_most_a_third(out, tmp_path, name):
    def ink(file, step=1):
        return sum(
            (255 - page_pixels(file, page, 100).astype(int)).sum()
            for page in range(0, len(page_texts(file)), step)
        )

    for file in deckwright.render(
        CONTENT / name, tmp_path, low_ink=True, only=["cards", "stickers"] if name == "dice-t" else ["cards"]
    ).files:
        full = out / name / file.name
        assert page_texts(file) == page_texts(full)
        assert ink(file, 2) <= ink(full, 2) / 3  # the fronts alone, since the backs save far more


@pytest.mark.parametrize("card", [*CARD_SIZES, "90x55mm"])
@pytest.mark.trial
def test_the_built_in_layouts_suit_every_card_size(game, card):
    settings = (
        f"format: 1\ntitle: A Rather Long Title for a Family Word Game\nprint: "
        f"{{card: {card}, paper: letter, paper_dice: true}}\n"
    )
    tidbit = game(CONTENT / "tidbit", {"game.yaml": f"{settings}rules: tidbit\n"}, "tidbit")
    dice = game("small-dice-t", {"game.yaml": f"{settings}rules: dice-t\nrounds: 30\n"}, "dice")
    findings = [*deckwright.check(tidbit).findings, *deckwright.check(dice).findings]
    assert not [
        f
        for f in findings
        if f.code in ("text-overflow", "template-error", "bad-length", "outside-safe-zone")
    ]


def test_a_spanish_edition_needs_no_code(game, tmp_path):
    labels = yaml.safe_load(run("labels", GAMES / "small-tidbit").stdout)["labels"]
    spanish = {
        name: "ñ " + " ".join(re.findall(r"\{\w+\}", text))
        for name, text in labels.items()
        if name != "player_symbols"
    }
    files = {
        "+game.yaml": yaml.safe_dump(
            {"labels": spanish, "colours": {"tile": "#ff0000"}, "words": {"file": "es.txt"}}
        ),
        "es.txt": "año\n",
        "tiles.yaml": "".join(f"- {{text: {tile}, count: 3}}\n" for tile in "ÑAR"),
        "themes.yaml": "- {name: ANIMALES, words: [araña, rana]}",
        "tiebreakers.yaml": "- {name: LARGA, measure: length, prefer: highest}",
    }
    folder = game("small-tidbit", files)
    assert deckwright.solve(folder, theme="animales", tableau="Ñ,A,R,Ñ,Ñ,Ñ,Ñ,Ñ,Ñ")["lines"] == [
        {"cells": [0, 1, 2], "words": ["ARAÑA"]}
    ]
    [file] = deckwright.render(folder, tmp_path, only=["print-and-play"]).files
    assert set(re.findall("[A-Za-z]*[a-z]{2,}", " ".join(page_texts(file)))) == {
        "Small",
        "Tiles",
    }  # its title
    assert (page_pixels(file, 2) == (255, 0, 0)).all(axis=2).any()


@pytest.mark.parametrize("name", ["small-dice-t", "small-tidbit"])
def test_unsolvable_content_is_refused_and_a_draft_is_marked(tmp_path, name):
    assert "--draft" in run("pdf", GAMES / name, "--out", tmp_path, status=1).stderr
    assert not list(tmp_path.iterdir())
    run("pdf", GAMES / name, "--out", tmp_path, "--draft")
    assert all("DRAFT" in text for file in (tmp_path / name).iterdir() for text in page_texts(file))


def test_a_draft_of_an_invalid_game_prints_the_sound_cards(game, tmp_path):
    folder = game(None, {"cards.yaml": "- {name: Good}\n- {name: Bad, count: two}"})
    run("pdf", folder, "--out", tmp_path, "--draft")
    assert page_texts(tmp_path / "game" / "cards.pdf")[0].split() == ["Good", "DRAFT"]


def test_reprints_by_name_and_by_revision(game, tmp_path):
    folder = game(
        None, {"cards.yaml": "- {name: Ant}\n- {name: Bee, text: old}\n- {name: Cat}\n- {name: Dog}\n"}
    )
    commit_all(folder)

    def reprinted(*flags):
        run("pdf", folder, "--out", tmp_path / "out", "--backs", "none", *flags)
        return page_texts(tmp_path / "out" / "game" / "cards.pdf")[0].split()

    assert (
        "no card has changed"
        in run("pdf", folder, "--out", tmp_path / "out", "--changed-since", "HEAD").stdout
    )
    (folder / "cards.yaml").write_text(
        "- {name: Eel}\n- {name: Dog}\n- {name: Cat, count: 3}\n- {name: Bee, text: new}\n"
    )
    assert reprinted("--changed-since", "HEAD") == ["Eel", "Cat", "Cat", "Bee", "new"]
    assert reprinted("--cards", "Dog,Eel") == ["Eel", "Dog"]
    assert 'Did you mean "Dog"' in run("pdf", folder, "--cards", "Dogg", status=2).stderr
    assert "--only" in run("pdf", folder, "--cards", "Dog", "--only", "print-and-play", status=2).stderr
    assert "not a revision" in run("pdf", folder, "--changed-since", "--output=x", status=2).stderr
