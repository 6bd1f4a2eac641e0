"""Dice-T by exhaustion, sharing no code with the solver; and small random games to compare them on."""

import re
from collections import Counter
from itertools import combinations, product

import yaml

SHAPES = [
    ["##"],
    ["###"],
    ["####"],
    ["##", "#."],
    ["###", ".#."],
    ["##", "##"],
    ["###", "#.#"],
    ["#..", "###", "..#"],
]


def words_in(rows):
    """Return the words that rows have, across and down."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    return [word for line in lines for word in re.findall("[^.]{2,}", line)]


def needs(rows, words):
    """Return each sorted string of dice letters that fills the grid."""
    text, letters, found = "/".join(rows), sorted(set("".join(words))), set()
    for choice in product(*(letters if mark in "_?" else mark for mark in text)):
        if all(word in words for word in words_in("".join(choice).split("/"))):
            found.add(
                "".join(sorted(letter for letter, mark in zip(choice, text, strict=True) if mark == "_"))
            )
    return found


def fits(cards, roll):
    """Tell whether the roll meets one need of every card at once."""
    return any(not Counter("".join(choice)) - Counter(roll) for choice in product(*cards))


def best_points(cards, roll):
    """Return the most that the roll can score. `cards` are pairs of points and needs."""
    choices = (some for size in range(len(cards) + 1) for some in combinations(cards, size))
    return max(sum(points for points, _ in some) for some in choices if fits([own for _, own in some], roll))


def rolls(dice):
    """Count the ways in which each sorted roll comes up."""
    return Counter("".join(sorted(roll)) for roll in product(*dice))


def is_fill(grid, fill, words):
    """Tell whether the fill has the grid's shape and printed letters, and only these words."""
    pairs = list(zip("/".join(grid), "/".join(fill), strict=True))
    same_shape = all(letter.isalpha() if mark in "_?" else letter == mark for mark, letter in pairs)
    return same_shape and all(word in words for word in words_in(fill))


def dice_letters(grid, fill):
    """Return the fill's letters that are in die spaces."""
    return "".join(letter for mark, letter in zip("".join(grid), "".join(fill), strict=True) if mark == "_")


def random_game(chance, dice=5):
    """Return a small game's files, and its words, dice and cards."""
    letters = "ABCDE"
    words = {"".join(chance.choices(letters, k=length)) for length in (2, 3, 4) for _ in range(9)}
    faces = ["".join(chance.choices(chance.sample(letters, chance.randint(1, 3)), k=6)) for _ in range(dice)]
    cards = []
    while len(cards) < 6:
        grid = [
            re.sub("#", lambda _: chance.choice("____??" + chance.choice(letters)), row)
            for row in chance.choice(SHAPES)
        ]
        if "_" in "".join(grid):
            cards.append(
                {
                    "id": f"c{len(cards)}",
                    "points": chance.randint(1, 6),
                    "grid": grid,
                    "count": chance.choice([1, 1, 2]),
                }
            )
    files = {
        "dice.yaml": yaml.safe_dump([{"faces": die} for die in faces]),
        "cards.yaml": yaml.safe_dump([*cards, {"kind": "swap", "count": 3}]),
        "words.txt": "\n".join(sorted(words)),
    }
    return files, words, faces, cards
