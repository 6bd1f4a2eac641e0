"""Why a crossword can't be filled. Each reason is itself proved by a search."""

from collections import Counter
from itertools import combinations

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.wording import counted, listed
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.needs import list_needs
from deckwright.games.dice_t.solving.search import find_fills
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import WordIndex

_OTHER_WORDS = "Change a printed letter, or allow another word in game.yaml."


def explain(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str]:
    """The reason and a remedy, for a grid that is known to have no fill."""
    if grid.dice > solver.dice.count:
        reason = (
            f"it has {grid.dice} die spaces, and a player has {counted(solver.dice.count, 'die', 'dice')}"
        )
        return reason, "Print some of its letters, or make them Wilds."
    try:
        if find_fills([grid], solver.words, None, budget) is None:
            return _about_words(grid, solver.words)
        return _missing_letters(solver, grid, budget) or _shared_dice(solver, grid, budget)
    except OutOfBudget:
        return "no words fit it with letters that the dice can show together", _OTHER_WORDS


def _about_words(grid: Grid, words: WordIndex) -> tuple[str, str]:
    wanted: list[dict[int, set[str]]] = []  # by slot and space, the letters of the words that fit
    for slot in grid.slots:
        printed = [(i, grid.marks[space]) for i, space in enumerate(slot) if grid.marks[space].isalpha()]
        fitting = [
            word for word in words.shelf(len(slot)).words if all(word[i] == mark for i, mark in printed)
        ]
        if not fitting:
            return f"no word fits {grid.slot_name(slot, words.groups)}", _OTHER_WORDS
        wanted.append({space: {word[i] for word in fitting} for i, space in enumerate(slot)})
    for across, down in combinations(wanted, 2):
        for space in across.keys() & down.keys():
            if not across[space] & down[space]:
                what = "Wild" if grid.marks[space] == WILD else "die"
                one, other = (
                    listed(words.groups.faces(sorted(letters[space])), "or", 8) for letters in (across, down)
                )
                reason = f"the {what} at {grid.place(space)} can't serve both words"
                return f"{reason}: across it must be {one}, and down {other}", _OTHER_WORDS
    return "each slot has words, but no choice of them agrees at every crossing", _OTHER_WORDS


def _missing_letters(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str] | None:
    words = solver.words

    def fillable_without(letters: list[str]) -> bool:
        faces = "".join(letter for letter in words.letters if letter not in letters)
        return find_fills([grid], words, Dice([faces] * grid.dice, words), budget) is not None

    missing = [letter for letter, dice in zip(words.letters, solver.dice.holders, strict=True) if not dice]
    if fillable_without(missing):
        return None
    for letter in missing.copy():  # shrink to letters of which every fill needs one
        if not fillable_without([other for other in missing if other != letter]):
            missing.remove(letter)
    names = listed(words.groups.faces(missing), "or")
    remedy = f"Print the letter on the card, or put {names} on a die."
    return f"every fill needs {names}, and no die has {names if len(missing) == 1 else 'any of them'}", remedy


def _shared_dice(solver: GridSolver, grid: Grid, budget: Budget) -> tuple[str, str]:
    words, dice = solver.words, solver.dice
    remedy = "Print one of them on the card, or move one to another die."
    shown = "".join(letter for letter, holders in zip(words.letters, dice.holders, strict=True) if holders)
    fill = (find_fills([grid], words, Dice([shown] * grid.dice, words), budget) or [""])[0]
    showing = [-1] * dice.count
    for letter in (
        words.number[letter] for letter, mark in zip(fill, grid.marks, strict=True) if mark == DIE
    ):
        crowded: set[int] = set()
        if not dice.seat(letter, showing, crowded):
            rivals = Counter([letter, *(showing[die] for die in crowded)])
            break
    names = listed(words.groups.faces(words.letters[letter] for letter in sorted(rivals.elements())))
    holders = listed(sorted(die + 1 for die in crowded))
    only = f"only die {holders} has them" if len(crowded) == 1 else f"only dice {holders} have them"
    needs = list_needs(grid, words, (dice.caps > 0) * grid.dice, 200_000)
    if needs and all(((needs.letters == letter).sum(axis=0) >= n).all() for letter, n in rivals.items()):
        return f"every fill needs {names} together, and {only}", remedy
    return f"every fill needs letters that share too few dice: one needs {names}, and {only}", remedy
