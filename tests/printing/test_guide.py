"""The first page of print-and-play.pdf, as someone reads it who has nothing else."""

import re

import pytest

import deckwright
from support import CONTENT, GAMES, page_pixels, page_texts


def print_whole(folder, out, **options):
    """Return the file, and the words of its first page."""
    [file] = deckwright.render(folder, out, only="print-and-play", **options).files
    return file, " ".join(page_texts(file)[0].split())


def read_pages(text):
    """Read page numbers as a print dialog does."""
    ends = (part.strip().split("-") for part in text.split(","))
    return [number for each in ends for number in range(int(each[0]), int(each[-1]) + 1)]


def list_jobs(guide):
    quick = guide[guide.index("The quickest way") : guide.index("To make a set")]
    return [
        (sides, read_pages(pages)) for sides, pages in re.findall(r"(\w+)-sided[^:]*: ([\d, -]*\d)", quick)
    ]


def test_the_quickest_way_has_just_the_rules_fronts_slips_and_score_pad(tmp_path):
    whole, guide = print_whole(CONTENT / "dice-t", tmp_path)
    [(sides, numbers)] = list_jobs(guide)
    parts = {
        file.stem: page_texts(file) for file in deckwright.render(CONTENT / "dice-t", tmp_path / "b").files
    }
    wanted = parts["rules"] + parts["cards"][::2] + parts["rolls"] + parts["score-pad"]
    assert sides == "one" and [page_texts(whole)[number - 1] for number in numbers] == wanted
    assert f"{len(numbers)} × plain paper" in guide and "48 last 12 rounds with 4 players" in guide
    assert not re.search("deckwright|--|folder|whole file", guide) and "One-sided printer?" in guide


@pytest.mark.parametrize("options", [{}, {"backs": "none"}, {"backs": "fold"}, {"booklet": True}])
def test_no_page_that_it_lists_for_one_side_is_blank(tmp_path, options):
    whole, guide = print_whole(GAMES / "format-1" / "whole-box", tmp_path, **options)
    rows = [read_pages(pages) for pages in re.findall(r"Pages? (\d+(?:, \d+)*)(?!-|\d)", guide)]
    numbers = {n for sides, pages in list_jobs(guide) if sides == "one" for n in pages}.union(*rows)
    assert len(numbers) > 5 and all(page_pixels(whole, number - 1, dpi=10).min() < 250 for number in numbers)
    assert ("two", [3, 4]) in [
        (sides, pages[:2]) for sides, pages in list_jobs(guide)
    ] or "booklet" not in options


@pytest.mark.parametrize(
    ("paper", "name"), [("a4", "A4"), ("letter", "Letter"), ("200x280mm", "200 × 280 mm")]
)
def test_it_names_its_paper(game, tmp_path, paper, name):
    assert (
        f"for {name} paper" in print_whole(game(None, {"cards.yaml": "- name: A"}), tmp_path, paper=paper)[1]
    )


@pytest.mark.parametrize(("backs", "job"), [(("x", "x"), ("one", [3])), (("Paris", "Rome"), ("two", [3, 4]))])
def test_backs_are_skipped_only_if_they_say_nothing(game, tmp_path, backs, job):
    cards = "".join(f"- {{name: Card {n}, back: {back}}}\n" for n, back in enumerate(backs))
    assert list_jobs(print_whole(game(None, {"cards.yaml": cards}), tmp_path)[1]) == [job]


def test_each_two_sided_part_of_the_quickest_way_begins_on_a_sheet_of_its_own(game, tmp_path):
    files = {
        "+game.yaml": "decks: {cards: {}, large: {size: tarot, back: none}, coins: {kind: tokens}}",
        "cards.yaml": "- {name: A, back: Paris}\n- {name: B, back: Rome}",
        "large.yaml": "- name: C",
        "coins.yaml": "- {name: D, back: Tails}",
    }
    assert list_jobs(print_whole(game(None, files), tmp_path)[1]) == [("two", [3, 4, 5, 6, 7, 8])]


def test_a_game_that_rewrites_the_guides_labels_still_gets_its_pages(game, tmp_path):
    files = {
        "+game.yaml": "labels: {guide_intro: Hello., guide_needs: Bring tea.}",
        "cards.yaml": "- name: A\n- name: B",
    }
    guide = print_whole(game(None, files), tmp_path)[1]
    assert "Hello. (A4) One side, on plain paper. Pages: 3 Bring tea." in guide


def test_a_large_deck_gets_a_range_of_odd_pages(game, tmp_path):
    folder = game(None, {"cards.yaml": "- {name: A, count: 150}\n- {name: B, count: 150}"})
    assert "3-69 (odd pages only)" in print_whole(folder, tmp_path)[1]


def test_without_slips_the_quickest_dice_are_those_that_need_no_label_paper(tmp_path):
    _, guide = print_whole(GAMES / "format-1" / "dice-t", tmp_path, rolls=0, paper_dice=True)
    assert "Paper dice: Glue" in guide and "Roll slips" not in guide and len(list_jobs(guide)) == 1
