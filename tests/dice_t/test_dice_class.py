"""Dice-T for a class: the leaflet, answers and worksheets, and cards that cover a short list."""

import random
import re
from collections import Counter
from itertools import product

import brute_force
import pytest
import yaml

import deckwright
from deckwright.games.dice_t.grid import read_grid
from deckwright.plugin import Order
from deckwright.words.lexicon import read_easy_words
from support import CONTENT, found, page_texts, run, run_json

STARTER = CONTENT / "dice-t"
OWN = "format: 1\nrules: dice-t\ntitle: T\nwords: {file: words.txt}\n"
CROSSWORD = "- {id: a, points: 2, count: 12, grid: ___}\n"
SMALL = {"game.yaml": OWN, "dice.yaml": "- {faces: CATDOG, count: 10}", "words.txt": "cat\ndog\nhen\n"}


def text_of(folder, part, out):
    """Print one part of a game, and return its text on one line."""
    return " ".join(
        " ".join(page_texts(deckwright.render(folder, out, only=part, draft=True).files[0])).split()
    )


def every_fill(grid, words, dice):
    """Yield, by exhaustion, the rows of each fill that the dice can show."""
    text, rolls = "/".join(grid), [Counter(roll) for roll in brute_force.rolls(dice)]
    for letters in product(*("ABCDE" if mark in "_?" else mark for mark in text)):
        rows = "".join(letters).split("/")
        if brute_force.is_fill(grid, rows, words):
            wanted = Counter(brute_force.dice_letters(grid, rows))
            if any(wanted <= roll for roll in rolls):
                yield rows


@pytest.mark.parametrize("seed", range(8))
def test_against_brute_force(game, seed):
    files, words, dice, cards = brute_force.random_game(random.Random(seed))
    loaded = deckwright.load(game("small-dice-t", files))
    analysis, handouts = deckwright.check(loaded).analysis, loaded.plugin.handouts
    fills = {card["id"]: list(every_fill(card["grid"], words, dice)) for card in cards}
    used = {word for own in fills.values() for rows in own for word in brute_force.words_in(rows)}
    assert analysis["words"] == {"listed": len(words), "used": len(used), "unused": sorted(words - used)}

    key = {
        card["id"]: card["fills"]
        for card in handouts["answers"](loaded.model, Order(1, 0))[0].fields["cards"]
    }
    for card in cards:
        own, name = fills[card["id"]], card["id"]
        letters = [set(brute_force.dice_letters(card["grid"], rows)) for rows in own]
        assert analysis["cards"][name]["key_letters"] == sorted(set.intersection(*letters or [set()]))
        true = [sorted(brute_force.words_in(rows)) for rows in own]
        assert all(sorted(fill) in true for fill in key[name])
        # Each has a new word, and they run out only when no word is left.
        assert len(key[name]) == 6 or {w for fill in key[name] for w in fill} == {
            w for fill in true for w in fill
        }

    sheets = [
        page.fields for page in handouts["worksheets"](loaded.model, Order(3, seed)) if page.fields.get("key")
    ]
    assert len(sheets) == (3 if any(fills.values()) else 0)
    for puzzle in (puzzle for sheet in sheets for puzzle in sheet["puzzles"]):
        roll = [face["letter"] for face in puzzle["roll"]]
        assert all(letter in faces for letter, faces in zip(roll, dice, strict=True))
        assert all(brute_force.is_fill(card["grid"], card["answer"], words) for card in puzzle["cards"])
        taken = "".join(brute_force.dice_letters(card["grid"], card["answer"]) for card in puzzle["cards"])
        assert sorted(taken) == sorted(face["letter"] for face in puzzle["roll"] if face["used"])


@pytest.mark.trial
def test_the_starters_key_and_worksheets_are_in_a_childs_words(tmp_path):
    answers, worksheets = (
        page_texts(file)
        for file in deckwright.render(STARTER, tmp_path, only="answers,worksheets").files[::-1]
    )
    cards = re.split(r"\bc\d\d\b", "\n".join(answers))[1:]
    fills = [re.findall(r"(?m)^[A-Z]{2,}(?:, [A-Z]+)*$", card) for card in cards]
    assert [len(set(own)) >= 6 for own in fills] == [True] * 42
    assert {word for own in fills for fill in own[-6:] for word in fill.split(", ")} <= read_easy_words()
    assert "Word list" not in " ".join(answers)
    assert [re.search("Worksheet.*", page)[0].split(" Name")[0] for page in worksheets] == [
        f"Worksheet {number}{key}" for key in ("", ": key") for number in range(1, 5)
    ]
    assert not any(re.search("[A-Z]{2,}, [A-Z]{2,}", page) for page in worksheets[:4])
    assert all(re.search("[A-Z]{2,}, [A-Z]{2,}", page) for page in worksheets[4:])
    other = deckwright.render(STARTER, tmp_path, only="worksheets", worksheets=1, seed=1).files[0]
    assert len(page_texts(other)) == 2 and page_texts(other)[0] != worksheets[0]


@pytest.mark.trial
def test_a_teachers_own_list_is_printed_as_typed_and_is_what_counts(game, tmp_path):
    files = SMALL | {"cards.yaml": CROSSWORD, "words.txt": "cat\ndog\nhen\nMonday\ncan't\nOdd # not this\n"}
    folder = game("small-dice-t", files)
    for part in ("answers", "worksheets", "rules"):
        assert "3 letters cat, dog, hen, Odd 4 letters can't 6 letters Monday" in text_of(
            folder, part, tmp_path
        )
    assert "Only words on the word list count" in text_of(folder, "rules", tmp_path)
    assert "dictionary" not in text_of(folder, "rules", tmp_path)
    assert deckwright.check(folder).analysis["words"]["unused"] == ["can't", "hen", "Monday"]

    (folder / "game.yaml").write_text(OWN.replace("{file", "{tier: family, file"))
    assert "Any dictionary word counts" in text_of(folder, "rules", tmp_path)
    first = deckwright.load(folder).plugin.handouts["answers"](deckwright.load(folder).model, Order(1, 0))[0]
    assert sorted(first.fields["cards"][0]["fills"][:3]) == [["CAT"], ["DOG"], ["ODD"]]


def test_words_that_differ_only_in_signs_are_all_listed_and_the_plainest_is_the_answer(game, tmp_path):
    files = SMALL | {"cards.yaml": CROSSWORD, "words.txt": "CAT\nca't\ncat\nit's\nits\n"}
    folder = game("small-dice-t", files)
    assert "3 letters cat, ca't, its, it's" in text_of(folder, "rules", tmp_path)
    assert deckwright.check(folder).analysis["words"] == {"listed": 4, "used": 2, "unused": ["its", "it's"]}
    assert deckwright.solve(folder, cards="a", roll="CATCATCATC")["words"] == {"a": ["cat"]}


@pytest.mark.trial
def test_a_list_that_needs_a_font_is_not_printed_unasked(game, tmp_path):
    folder = game("small-dice-t", SMALL | {"cards.yaml": CROSSWORD, "words.txt": "cat\n猫猫\n"})
    assert deckwright.render(folder, tmp_path).findings == deckwright.check(folder).findings
    assert "It is printed with the answers" in text_of(folder, "rules", tmp_path)
    assert "missing-glyph" in run("pdf", folder, "--only", "answers", status=1).stderr


def test_letters_can_be_lower_case_everywhere(game, tmp_path):
    files = SMALL | {"game.yaml": f"{OWN}letter_case: lower\n", "cards.yaml": CROSSWORD.replace("___", "_A_")}
    folder = game("small-dice-t", files)
    for file in deckwright.render(folder, tmp_path, answers=True, worksheets=1, paper_dice=True).files:
        words = set(" ".join(page_texts(file)).split())
        assert not words & {*"CDOG", "CAT"}
        assert file.stem == "score-pad" or words & {"a", "cat"}
    assert deckwright.solve(folder, cards="a", roll="cattttdddd")["fills"] == {"a": ["CAT"]}


SENTENCES = {
    "bonus": "Add Bonus Points",
    "lose": "Take off Lose Points",
    "swap": "must now trade",
    "reroll": "take out the Reroll cards",
}


@pytest.mark.parametrize("kinds", [[], *([kind] for kind in SENTENCES), list(SENTENCES)], ids="-".join)
def test_the_leaflet_explains_only_the_cards_that_the_deck_has(game, tmp_path, kinds):
    points = {"bonus": ", points: 1", "lose": ", points: 1"}
    specials = "".join(f"- {{kind: {kind}{points.get(kind, '')}}}\n" for kind in kinds)
    text = text_of(game("small-dice-t", SMALL | {"cards.yaml": CROSSWORD + specials}), "rules", tmp_path)
    assert [kind for kind in SENTENCES if kind.title() in text] == kinds
    assert [kind for kind, sentence in SENTENCES.items() if sentence in text] == kinds
    assert ("call at once" in text) == (len(kinds) >= 3)
    assert "Wild" not in text and "is printed, and" not in text
    assert "play five rounds" in text


def test_a_rewritten_label_gets_no_english_sentence_after_it(game, tmp_path):
    files = SMALL | {
        "cards.yaml": f"{CROSSWORD}- kind: swap",
        "game.yaml": f"{OWN}labels: {{step_1: Reparte.}}",
    }
    assert "Reparte. 2 Roll" in text_of(game("small-dice-t", files), "rules", tmp_path)
    files["game.yaml"] = f"{OWN}labels: {{step_1: Reparte., step_1_swap: Cambia.}}"
    assert "Reparte. Cambia. 2" in text_of(game("small-dice-t", files, "both"), "rules", tmp_path)


def test_the_leaflet_shows_a_whole_hand_on_one_roll_in_a_childs_words(tmp_path):
    game = deckwright.load(STARTER)
    hand = game.plugin.decks(game.model)[0].pieces[0].fields["hand"]
    roll = "".join(face["letter"] for face in hand["roll"])
    assert len({card["id"] for card in hand["cards"]}) == 3
    assert all(letter in faces for letter, faces in zip(roll, game.model.dice, strict=True))
    assert all(brute_force.is_fill(card["grid"], card["answer"], read_easy_words()) for card in hand["cards"])
    taken = "".join(brute_force.dice_letters(card["grid"], card["answer"]) for card in hand["cards"])
    assert sorted(taken) == sorted(face["letter"] for face in hand["roll"] if face["used"])
    text = text_of(game, "rules", tmp_path)
    assert all(", ".join(card["words"]) in text for card in hand["cards"])
    assert f"and score {sum(card['points'] for card in hand['cards'])}." in text
    assert "One roll serves all three cards, and each die is used only once" in text


def test_solve_gives_the_rounds_score_the_words_as_typed_and_their_list(game):
    cards = "- {id: five, points: 5, count: 9, grid: C__}\n- {id: three, points: 3, grid: ___}\n"
    cards += "- {kind: bonus, points: 1}\n- {kind: lose, points: 4}\n"
    folder = game("small-dice-t", SMALL | {"cards.yaml": cards, "words.txt": "Cät\nd.o.g.\n"})
    question = ["solve", folder, "--roll", "ATDOGGGGGG", "--cards"]
    answer = run_json(*question, "five,three,bonus")
    assert (answer["points"], answer["score"], answer["word_list"]) == (8, 9, "words.txt")
    assert answer["words"] == {"five": ["Cät"], "three": ["d.o.g."]}
    assert "best score: 9 (5 + 3 + 1)" in run(*question, "five,three,bonus").stdout
    assert "best score: -1 (3 - 4)" in run(*question, "three,lose").stdout
    assert deckwright.solve(STARTER, cards="c01", roll="AEIOESNTHBDP")["word_list"] == "the family list"


@pytest.mark.parametrize(
    ("grid", "words"), [("__", 1), ("_../R__", 1.75), ("?_./_../Y?_", 3), ("AT/._", 0.75)]
)
def test_the_words_to_find(grid, words):
    assert read_grid(grid).words_to_find == words


def test_a_card_of_many_words_may_pay_more_than_a_luckier_one(game, tmp_path):
    cards = "- {id: thought, points: %d, grid: '?_./_../Y?_'}\n- {id: luck, points: %d, grid: '_../R__'}\n"
    cards += "- {id: one, points: 1, count: 12, grid: ___}\n"
    for name, points in (("by-odds", (2, 5)), ("by-difficulty", (5, 4))):
        result = deckwright.check(folder := game(STARTER, {"cards.yaml": cards % points}, name))
        assert "points-out-of-order" not in [code for code, *_ in found(result)]
    thought, luck = (result.analysis["cards"][name] for name in ("thought", "luck"))
    assert thought["hand_odds"] > luck["hand_odds"] + 0.1
    assert thought["difficulty"] == pytest.approx(3 / thought["hand_odds"], abs=0.01)
    priced = yaml.safe_load(
        (deckwright.tune(folder, tmp_path / "new", points=True).path / "cards.yaml").read_text()
    )
    assert priced[0]["points"] == 5 > priced[2]["points"] == 1


@pytest.fixture
def spellings(game):
    """Give a game with a list of 300 words of two to nine letters, a third of them long."""
    chance, words = random.Random(2), []
    for length, many in {2: 8, 3: 60, 4: 70, 5: 62, 6: 55, 7: 28, 8: 11, 9: 6}.items():
        words += chance.sample(
            sorted(word.lower() for word in read_easy_words() if len(word) == length), many
        )
    return game(STARTER, {"game.yaml": OWN, "words.txt": "\n".join(words), "cards.yaml": CROSSWORD})


@pytest.mark.trial
def test_generate_covers_a_short_list_and_names_what_is_left(spellings, tmp_path):
    result = deckwright.generate(spellings, tmp_path / "new", count=42)
    check = deckwright.check(result.path)
    unused = check.analysis["words"]["unused"]
    assert check.ok and len(unused) < 40
    assert result.after["listed words used"] == 300 - len(unused)
    assert any(", ".join(unused) in note for note in result.notes)
    more = deckwright.generate(result.path, tmp_path / "more", count=10, add=True, set="long")
    assert 300 - more.after["listed words used"] <= len(unused) / 2
    cards = yaml.safe_load((more.path / "cards.yaml").read_text())
    assert Counter(card.get("set") for card in cards) == {None: 42, "long": 10}


@pytest.mark.trial
def test_long_words_cross(spellings, tmp_path):
    result = deckwright.generate(spellings, tmp_path / "new", count=20, min_word=4, max_word=9)
    grids = [read_grid(card["grid"]) for card in yaml.safe_load((result.path / "cards.yaml").read_text())]
    assert {len(slot) for grid in grids for slot in grid.slots} <= set(range(4, 10))
    assert sum(len(grid.slots) > 1 for grid in grids) >= 12
    assert any("too small for 16 mm dice" in note for note in result.notes)


@pytest.mark.trial
def test_long_words_are_used_from_the_built_in_list_too(tmp_path):
    result = deckwright.generate(STARTER, tmp_path / "new", count=24, min_word=4, max_word=9)
    cards = yaml.safe_load((result.path / "cards.yaml").read_text())
    longest = [max(map(len, read_grid(card["grid"]).slots)) for card in cards if "grid" in card]
    assert sum(length > 6 for length in longest) >= 6


@pytest.mark.trial
def test_tuning_can_keep_the_letters_and_only_move_them(game, tmp_path):
    letters = "".join(sorted("".join(deckwright.load(STARTER).model.dice)))
    dice = "".join(f"- faces: {letters[start::12]}\n" for start in range(12))
    result = deckwright.tune(
        game(STARTER, {"dice.yaml": dice}), tmp_path / "new", same_letters=True, budget=6
    )
    assert "".join(sorted("".join(deckwright.load(result.path).model.dice))) == letters
    assert result.after["hands.odds"] > result.before["hands.odds"] + 0.03


def test_solve_keeps_to_a_childs_words_wherever_they_fill_the_same_cards(game):
    files = {"game.yaml": OWN, "words.txt": "\n".join(read_easy_words())}
    whole, easy = deckwright.load(STARTER), deckwright.load(game(STARTER, files))
    outcomes = Counter()
    for seed in range(80):
        question = whole.plugin.solver.deal(whole.model, seed)
        answer = deckwright.solve(whole, **question)
        could = deckwright.solve(easy, **question)["fills"].keys() == answer["fills"].keys()
        outcomes[
            could, {word.upper() for own in answer["words"].values() for word in own} <= read_easy_words()
        ] += 1
    assert outcomes[True, True] > 20 and outcomes[True, False] == 0
