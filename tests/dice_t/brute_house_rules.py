"""Dice-T with groups, wild faces and any dice, by exhaustion. A face or a space is a text."""

import re
from collections import Counter
from itertools import chain, product

import yaml
from brute_force import SHAPES

LETTERS, GROUPS = ["A", "B", "C", "D"], ["AB", "BA", "CCD"]


def spaces_of(grid):
    """Split each typed row into its spaces."""
    return [[space.strip("()") for space in re.findall(r"\(\w+\)|.", row)] for row in grid]


def words_in(rows):
    """Return the words that rows of spaces have, across and down."""
    lines = [" ".join(line) for line in (*rows, *zip(*rows, strict=True))]
    return [run.replace(" ", "") for line in lines for run in re.findall(r"\w+(?: \w+)+", line)]


def from_dice(grid, fill):
    """Return, sorted, the faces that the fill has in die spaces."""
    pairs = zip(chain(*spaces_of(grid)), chain(*fill), strict=True)
    return tuple(sorted(space for mark, space in pairs if mark == "_"))


def fills(grid, words, dice):
    """Return every fill of the grid, whether or not the dice can show it."""
    anything = LETTERS + [group for group in GROUPS if any(group in die for die in dice)]
    rows = [product(*(anything if mark in "_?" else [mark] for mark in row)) for row in spaces_of(grid)]
    return [list(map(list, fill)) for fill in product(*rows) if set(words_in(fill)) <= words]


def needs(grid, words, dice):
    """Return each sorted tuple of faces that fills the grid."""
    return {from_dice(grid, fill) for fill in fills(grid, words, dice)}


def together(cards, most):
    """Return what all the cards need at once, in each way that takes no more than `most` dice."""
    ways = {()}
    for own in cards:
        ways = {tuple(sorted(way + need)) for way in ways for need in own if len(way + need) <= most}
    return ways


def shows(roll, need):
    """Tell whether the roll meets a need, with wild faces for what it lacks."""
    left = list(roll)
    for face in need:
        if face not in left and "?" not in left:
            return False
        left.remove(face if face in left else "?")
    return True


def rolls(dice):
    """Return each sorted roll with its chance."""
    chances = Counter({(): 1.0})
    for die in dice:
        before, chances = chances, Counter()
        for (roll, chance), face in product(before.items(), die):
            chances[tuple(sorted((*roll, face)))] += chance / len(die)
    return chances


def random_game(chance, hand, dice=5):
    """Return a small game's files, and its words, dice and cards. It has two special cards besides."""
    words = {"".join(chance.choices(LETTERS, k=length)) for length in (2, 3, 4, 5) for _ in range(3 * length)}
    kinds = [*LETTERS * 2, *chance.sample(GROUPS, chance.randint(0, 3)) * 2, *["?"] * chance.randint(0, 2)]
    sides = [chance.choice([4, 5, 8, 20]), *chance.choices([4, 5, 6], k=dice - 1)]
    faces = [chance.choices(chance.sample(kinds, 3), k=count) for count in sides]
    printed = [*LETTERS, *(f"({group})" for group in GROUPS if any(group in die for die in faces))]
    cards = []
    while len(cards) < 5:
        marks = [*"_" * 5, *"?" * hand, chance.choice(printed)]
        grid = [
            re.sub("#", lambda _, marks=marks: chance.choice(marks), row) for row in chance.choice(SHAPES[:6])
        ]
        if "_" in "".join(grid):
            card = {"id": f"c{len(cards)}", "points": chance.randint(1, 6), "grid": grid}
            cards.append(card | {"count": 1 + len(cards) % 2})
    specials = [{"kind": "custom", "name": "Hush", "text": "Nobody speaks."}, {"kind": "reroll"}]
    files = {
        "game.yaml": yaml.safe_dump(
            {"format": 1, "rules": "dice-t", "title": "T", "hand": hand, "words": {"file": "words.txt"}}
            | {"players": {"max": 2 if hand < 5 else 1}}
        ),
        "dice.yaml": yaml.safe_dump([{"faces": die} for die in faces]),
        "cards.yaml": yaml.safe_dump([*cards, *specials]),
        "words.txt": "\n".join(sorted(words)),
    }
    return files, words, faces, cards
