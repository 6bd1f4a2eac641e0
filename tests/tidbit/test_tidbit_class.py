"""Tidbit at home and in class: plurals, themes with no words, the leaflet, answers and worksheets."""

from dataclasses import replace
from itertools import permutations, product

import pytest
import yaml

import deckwright
from deckwright.plugin import Order
from deckwright.words.language import NO_LANGUAGE
from deckwright.words.plurals import find_singular, make_plurals
from support import CONTENT, found, page_texts, run, run_json

STARTER = CONTENT / "tidbit"
SETTINGS = "format: 1\nrules: tidbit\ntitle: T\n"
CATS = {
    "game.yaml": SETTINGS,
    "tiles.yaml": "".join(f"- {{text: {letter}, count: 12}}\n" for letter in "CAS"),
    "themes.yaml": "- {name: Animals, words: [cat]}\n",
}
LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


def text_of(folder, part, out):
    return " ".join(
        " ".join(page_texts(deckwright.render(folder, out, only=part, draft=True).files[0])).split()
    )


def builds(tiles, word):
    """In any order, by taking each tile's letters out of the word."""

    def holds(parts, rest):
        return not parts or (parts[0] in rest and holds(parts[1:], rest.split(parts[0], 1)[1]))

    word = "".join(filter(str.isalpha, word.upper()))
    choices = product(*(tile.upper().split("/") for tile in tiles))
    return any(holds(order, word) for parts in choices for order in permutations(parts))


@pytest.mark.parametrize(
    ("word", "plurals"),
    [
        ("cat", ["cats"]),
        ("fox", ["foxes"]),
        ("loch", ["lochs"]),
        ("church", ["churches"]),
        ("pony", ["ponies"]),
        ("monkey", ["monkeys"]),
        ("knife", ["knifes", "knives"]),
        ("safe", ["safes"]),
        ("tomato", ["tomatoes"]),
        ("snowman", ["snowmen"]),
        ("polar bear", ["polar bears"]),
        ("Narnia", []),
        ("happy", []),
        ("scissors", []),
        ("princes", []),
        ("zorbosaurus", ["zorbosauruses"]),
        ("R2", []),
    ],
)
def test_english_plurals(word, plurals):
    assert make_plurals(word, NO_LANGUAGE) == plurals


@pytest.mark.parametrize("plurals", [None, False, True])
def test_plurals_stand_unless_banned_and_are_counted_only_if_asked(game, tmp_path, plurals):
    setting = "" if plurals is None else f"plurals: {plurals}\n"
    folder = game("small-tidbit", CATS | {"game.yaml": SETTINGS + setting})
    question = {"theme": "Animals", "tableau": "C,A,S,C,C,C,C,C,C"}
    assert deckwright.solve(folder, **question)["lines"] == [{"cells": [0, 1, 2], "words": ["CATS"]}] * bool(
        plurals
    )
    theme = deckwright.check(folder).analysis["themes"]["Animals"]
    assert theme["words"] == 1
    assert theme["lines"] == pytest.approx(8 * 6 * 12**3 / (36 * 35 * 34) * bool(plurals), abs=1e-4)
    text, loaded, stands = text_of(folder, "rules", tmp_path), deckwright.load(folder), plurals is not False
    assert ("Plurals count too" in text, "not CATS" in text) == (stands, not stands)
    ruling = loaded.plugin.solver.judge(loaded.model, question, ["cats"])
    assert (ruling.stands, "bans" in ruling.reasons[0]) == (stands, not stands)
    state = replace(loaded.plugin.engine.start(loaded.model, 2, 0, 1), tableau=tuple("CASCCCCCC"))
    assert state.place(0, (0, 1, 2)).pass_turn(1).say(0, "cats").totals == (3 * stands, 0)


@pytest.mark.parametrize(
    ("word", "singular"),
    [
        *{
            "cats": "cat",
            "foxes": "fox",
            "Cats": "Cat",
            "olives": "olive",
            "ponies": "pony",
            "potatoes": "potato",
            "buses": "bus",
        }.items(),
        *dict.fromkeys(
            [
                "bus",
                "grass",
                "scissors",
                "octopus",
                "fish and chips",
                "mice",
                "lens",
                "Mars",
                "WALES",
                "leaves",
            ]
        ).items(),
    ],
)
def test_english_singulars(word, singular):
    assert find_singular(word, NO_LANGUAGE) == singular


@pytest.mark.parametrize(
    ("said", "stands"),
    [
        *dict.fromkeys(["wolves", "mice", "hoofs", "hooves"], True).items(),
        ("wolfs", False),
        ("mouses", False),
    ],
)
def test_a_verb_is_not_taken_for_the_plural_of_an_irregular_noun(game, said, stands):
    themes = "- {name: Animals, words: [wolf, mouse, hoof]}"
    loaded = deckwright.load(game("small-tidbit", CATS | {"themes.yaml": themes}))
    question = {"theme": "Animals", "tableau": ",".join("?" * 9)}
    assert loaded.plugin.solver.judge(loaded.model, question, [said]).stands == stands


def test_a_game_that_bans_plurals_is_told_of_those_that_it_lists_and_never_shows_one(game, tmp_path):
    themes = "- name: Animals\n  words: [otter, Mars, scissors,\n    monkeys, dogs, tigers, parrots, horses]"
    folder = game(STARTER, {"game.yaml": f"{SETTINGS}plurals: false", "themes.yaml": themes})
    [finding] = deckwright.validate(folder).findings
    assert (finding.code, finding.line) == ("listed-plural", 3)
    assert finding.edits[0].changes[0].value[:5] == ["otter", "Mars", "scissors", "monkey", "dog"]
    assert not {"MONKEYS", "DOGS", "TIGERS", "PARROTS", "HORSES"} & set(
        text_of(folder, "rules", tmp_path).split()
    )
    assert deckwright.validate(game(folder, {"game.yaml": SETTINGS}, "allowed")).findings == ()
    assert deckwright.validate(game(STARTER, {"+game.yaml": "plurals: false"}, "starter")).findings == ()


def test_a_banned_plural_is_out_and_another_language_is_told_that_it_gets_none(game):
    for name, more in (("banned", "words: {ban: [cats]}"), ("german", "language: de")):
        folder = game("small-tidbit", CATS | {"game.yaml": f"{SETTINGS}plurals: true\n{more}\n"}, name)
        assert deckwright.solve(folder, theme="Animals", tableau="C,A,S,C,C,C,C,C,C")["lines"] == []
    assert found(deckwright.validate(folder)) == [("unused-setting", "game.yaml", 4)]


@pytest.mark.parametrize(
    "typed", ["{name: Dinosaurs}", "{name: Dinosaurs, words: []}", "name: Dinosaurs\n  words:"]
)
@pytest.mark.trial
def test_a_theme_with_no_words_prints_with_a_warning_and_is_left_out_of_the_figures(game, tmp_path, typed):
    proved = game("small-tidbit", CATS | {"themes.yaml": "- {name: Animals, words: [cats]}\n"}, "proved")
    folder = game(proved, {"+themes.yaml": f"- {typed}\n"})
    result = deckwright.check(folder)
    assert result.ok and ("unproved-theme", "themes.yaml", 2) in found(result)
    assert result.analysis["themes"]["Dinosaurs"] == {"playable": None, "lines": None, "words": 0}
    assert result.summary == f"{deckwright.check(proved).summary} 1 theme with no words yet."
    assert "Dinosaurs" in " ".join(page_texts(deckwright.render(folder, tmp_path, only="cards").files[0]))
    assert "Dinosaurs No words are listed yet" in text_of(folder, "answers", tmp_path)
    assert "Dinosaurs" not in text_of(folder, "worksheets", tmp_path)
    assert deckwright.simulate(folder, 5) == deckwright.simulate(proved, 5)


def test_a_game_with_no_words_at_all_prints_and_claims_nothing(game, tmp_path):
    table = "name,words\nDinosaurs,\nPirates,\n"
    folder = game("small-tidbit", CATS | {"themes.yaml": None, "themes.csv": table})
    assert found(deckwright.render(folder, tmp_path)) == [
        ("unproved-theme", "themes.csv", line) for line in (2, 3)
    ]
    assert "0 words" in run("solve", folder, "--theme", "pirates", "--tableau", "C,A,S,C,C,C,C,C,C").stdout
    run("report", folder, "--out", tmp_path)
    for command in (["simulate"], ["tune", "--out", tmp_path / "new"]):
        assert "No theme has words yet" in run(command[0], folder, *command[1:], status=2).stderr
    assert "has no worksheets" in run("pdf", folder, "--only", "worksheets", status=2).stderr


def test_taking_the_advice_for_a_weak_theme_helps(game):
    def checked(words, name):
        return deckwright.check(game(STARTER, {"themes.yaml": f"- {{name: Few, words: {words}}}"}, name))

    weak = checked(words := ["cat", "dog", "pelican", "mouse", "rat"], "weak")
    [finding] = [each for each in weak.findings if each.code == "thin-theme"]
    assert finding.remedy.startswith("Add words that use ")
    fix = finding.fixes[0]
    assert all(tile in finding.remedy.splitlines()[0] for tile in fix["tiles"])
    made_up = ["".join(tile.split("/")[0] for tile in line) for line in fix["lines"]]
    before, after = (
        each.analysis["themes"]["Few"]["playable"] for each in (weak, checked(words + made_up, "more"))
    )
    assert len(made_up) == 3 and after > before + 0.03


def test_solve_shows_words_as_typed_and_names_their_list(game):
    themes = "- {name: Fruit, words: [kiwi]}\n- {name: Greens, words: [Brussels sprout, kale]}\n"
    question = ["solve", game("small-tidbit", {"themes.yaml": themes}), "--theme", "greens"]
    question += ["--tableau", "B/G,R,T,Q,Q,Q,Q,Q,Q", "--tiebreaker", "shortest word"]
    shown = run(*question).stdout
    assert shown.count("Brussels sprout") == 2 and "BRUSSELS" not in shown
    assert 'the 2 words of "Greens" (themes.yaml:2)' in shown
    answer = run_json(*question)
    assert (answer["best"], answer["spelling"]) == (["BRUSSELSSPROUT"], {"BRUSSELSSPROUT": "Brussels sprout"})


def test_the_leaflet_says_what_players_argue_about_and_which_tile_gives_which_letters(game, tmp_path):
    loaded = deckwright.load(STARTER)
    text = text_of(loaded, "rules", tmp_path)
    assert all(
        words in text
        for words in ("Explain how", "toss a coin", "POLAR BEAR is one word", "slash", "together")
    )
    example = loaded.plugin.decks(loaded.model)[0].pieces[0].fields["example"]
    assert len(example["claims"]) == 2
    for claim in example["claims"]:
        assert [tile["text"] for tile in claim["tiles"]] == [
            example["tableau"][cell] for cell in claim["cells"]
        ]
        for tile in claim["tiles"]:
            assert claim["word"][tile["start"] :][: tile["length"]] in tile["text"].split("/")
    plain = text_of(
        game("small-tidbit", CATS | {"game.yaml": f"{SETTINGS}vowels: AEIOUY\n"}), "rules", tmp_path
    )
    assert "slash" not in plain and "together" not in plain
    assert "The vowels are A, E, I, O, U, Y." in plain


def test_lower_case_tiles_that_turn_into_others_are_underlined(game):
    loaded = deckwright.load(game(STARTER, {"game.yaml": f"{SETTINGS}letter_case: lower\n"}))
    tiles = loaded.plugin.decks(loaded.model)[1].pieces
    assert {tile.fields["text"] for tile in tiles if tile.fields["underline"]} == set("dnpu")


def test_the_answers_have_every_word_of_every_theme_as_typed(game, tmp_path):
    themes = yaml.safe_load((STARTER / "themes.yaml").read_text("utf-8"))[:4]
    themes.append(
        {
            "name": "Long",
            "words": [
                "".join(letters) for letters in product("*abcdefghijkl", "ar", "et", "no", "st", "ei", "ao")
            ],
        }
    )
    text = text_of(game(STARTER, {"themes.yaml": yaml.safe_dump(themes)}), "answers", tmp_path)
    squeezed = "".join(text.split())
    assert all(
        word.replace(" ", "") in squeezed for theme in themes for word in [theme["name"], *theme["words"]]
    )


def test_each_puzzle_is_solved_by_the_words_of_its_key(game, tmp_path):
    loaded = deckwright.load(game(STARTER, {"game.yaml": f"{SETTINGS}letter_case: lower\n"}))
    pages = loaded.plugin.handouts["worksheets"](loaded.model, Order(6, 0))
    puzzles = [puzzle for page in pages[:6] for puzzle in page.fields["puzzles"]]
    assert len({puzzle["theme"] for puzzle in puzzles}) == 36
    for puzzle in puzzles:
        assert "".join(puzzle["tableau"]).islower() and puzzle["lines"]
        for line in puzzle["lines"]:
            assert set(line["cells"]) in LINES
            assert set(line["words"]) <= set(loaded.model.themes_by_name[puzzle["theme"]].record["words"])
            assert all(
                builds([puzzle["tableau"][cell] for cell in line["cells"]], word) for word in line["words"]
            )
    sheet, key = page_texts(deckwright.render(loaded, tmp_path, only="worksheets", worksheets=1).files[0])
    answers = [puzzle["lines"][0]["words"][0].split()[0] for puzzle in puzzles[:6]]
    assert all(word in key for word in answers) and " + " not in sheet
