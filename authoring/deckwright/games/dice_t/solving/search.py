"""Backtracking search for one fill. It serves grids too open to list, and finds the printed examples.

Each slot keeps a bit set of the words that still fit. The search takes the slot with the fewest, tries each
letter in one of its spaces, and narrows the slots through that space with one AND each. A letter in a die
space must also be assigned a die of its own, which is bipartite matching: see `LetterDice.assign`.
"""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import OFFENSIVE

FREE = -1  # a die that has been assigned no letter
_COVERAGE_STEPS = 1_000_000


class LetterDice:
    """Dice with their faces numbered, and the game's words. A roll is dice with one face each.

    A wild face holds every letter, unless the dice are taken `literally`.
    """

    def __init__(self, faces: Sequence[str], words: WordIndex, literally: bool = False) -> None:
        self.words = words
        self.faces = [[words.number[face] for face in die] for die in faces]
        self.count = len(faces)
        self.holders: list[list[int]] = [[] for _ in words.faces]  # by letter, the dice that have it
        for die, letters in enumerate(self.faces):
            for letter in dict.fromkeys(letters):
                self.holders[letter].append(die)
        self.wild = [] if literally else self.holders.pop()  # the dice that have a wild face
        if self.wild:
            for holders in self.holders:
                holders += [die for die in self.wild if die not in holders]
        self.letters = [letter for letter, holders in enumerate(self.holders) if holders]

    @property
    def caps(self) -> Array:
        """By letter, the most that one roll can show."""
        return np.array([len(dice) for dice in self.holders], np.uint8)

    def assign(self, letter: int, showing: list[int], tried: set[int]) -> bool:
        """Find a die for one more letter, moving others if need be. `showing` has each die's letter, or FREE.

        On failure, `tried` holds dice that are too few for the letters that want them.
        """
        for die in self.holders[letter]:
            if showing[die] == FREE:
                showing[die] = letter
                return True
        for die in self.holders[letter]:
            if die not in tried:
                tried.add(die)
                if self.assign(showing[die], showing, tried):
                    showing[die] = letter
                    return True
        return False

    def can_show(self, letters: Iterable[int]) -> bool:
        """Tell whether some roll shows all these letters at once."""
        showing = [FREE] * self.count
        return all(self.assign(letter, showing, set()) for letter in letters)

    def roll(self, count: int, rng: np.random.Generator) -> Array:
        """Return random faces, die × roll. Each side comes up equally often, which steadies the estimates."""
        sides = (rng.permutation((np.arange(count) + rng.integers(n)) % n) for n in map(len, self.faces))
        return self._read_sides(sides)

    def list_rolls(self) -> Array:
        """Return every roll that there is, die × roll."""
        return self._read_sides(np.indices([len(die) for die in self.faces]).reshape(self.count, -1))

    def _read_sides(self, sides: Iterable[Array]) -> Array:
        return np.array([np.array(die, np.uint8)[up] for die, up in zip(self.faces, sides, strict=True)])


def find_fills(
    grids: Sequence[Grid],
    dice: LetterDice,
    budget: Budget,
    rarity: int = OFFENSIVE,
    among: Mapping[int, int] | None = None,
    rng: random.Random | None = None,
) -> list[str] | None:
    """Return a fill for each grid that the dice can show together, in words no rarer than asked.

    None proves that there is none. `among` holds some slots to a bit set of their words. With `rng`, the fill
    is a random one rather than the first in the alphabet.
    """
    if sum(grid.dice for grid in grids) > dice.count:
        return None
    search = _FillSearch(grids, dice, budget, rarity, rng)
    for slot, allowed in (among or {}).items():
        search.candidates[slot] &= allowed
    if not all(search.candidates) or not search.run([FREE] * dice.count):
        return None
    letters = iter(search.letters)
    return ["".join(next(letters) for _ in grid.marks) for grid in grids]


class _FillSearch:
    """The state of one search. Spaces and slots are numbered on from one grid to the next."""

    def __init__(
        self, grids: Sequence[Grid], dice: LetterDice, budget: Budget, rarity: int, rng: random.Random | None
    ) -> None:
        self.words, self.dice, self.budget, self.rng = dice.words, dice, budget, rng
        self.marks = "".join(grid.marks for grid in grids)
        self.letters = [mark if mark.isalpha() else "" for mark in self.marks]
        self.candidates: list[int] = []  # by slot, a bit set of words
        self.empty: list[list[int]] = []  # by slot, its empty spaces
        # By space, each slot through it, with that slot's words by the letter that they have there.
        self.through: list[list[tuple[int, list[int]]]] = [[] for _ in self.marks]
        offset = 0
        for grid in grids:
            for slot in grid.slots:
                self._add_slot([offset + space for space in slot], rarity)
            offset += len(grid.marks)
        # A whole dictionary's bit sets are long enough to slow each step.
        sizes = [len(self.words.of_length(len(slot)).words) for grid in grids for slot in grid.slots]
        self.step_cost = 1 + len(sizes) // 3 + sum(size // 20_000 for size in sizes)
        self.step_cost *= 1 + len(self.words.groups.signs) // 10
        budget.spend(len(self.marks))

    def _add_slot(self, slot: list[int], rarity: int) -> None:
        listed = self.words.of_length(len(slot))
        fitting = listed.select_up_to(rarity)
        for space, having in zip(slot, listed.having, strict=True):
            self.through[space].append((len(self.candidates), having))
            if self.letters[space]:
                fitting &= having[self.words.number[self.letters[space]]]
            elif self.marks[space] == DIE:
                fitting &= sum(having[letter] for letter in self.dice.letters)
        self.candidates.append(fitting)
        self.empty.append([space for space in slot if not self.letters[space]])

    def run(self, showing: list[int]) -> bool:
        """Fill the empty spaces, given what the dice already show. Return whether that could be done."""
        candidates = self.candidates
        self.budget.spend(self.step_cost)
        unfilled = [(candidates[slot].bit_count(), slot) for slot, spaces in enumerate(self.empty) if spaces]
        if not unfilled:
            return True
        space = max(self.empty[min(unfilled)[1]], key=lambda space: len(self.through[space]))
        # Where no slot crosses, these two are the same.
        (one, in_one), (other, in_other) = self.through[space][0], self.through[space][-1]
        before_one, before_other = candidates[one], candidates[other]
        for slot, _ in self.through[space]:
            self.empty[slot].remove(space)
        dice = self.dice if self.marks[space] == DIE else None
        letters = dice.letters if dice else range(len(self.words.letters))
        if rng := self.rng:
            # Those that more dice have come sooner, so that the fill is one that rolls often allow.
            letters = sorted(letters, key=lambda n: rng.expovariate(len(dice.holders[n]) if dice else 1))
        for letter in letters:
            if (now_one := before_one & in_one[letter]) and (now_other := before_other & in_other[letter]):
                assigned = showing.copy() if dice else showing
                if dice and not dice.assign(letter, assigned, set()):
                    continue
                candidates[one], candidates[other] = now_one, now_other
                self.letters[space] = self.words.letters[letter]
                if self.run(assigned):
                    return True
        candidates[one], candidates[other] = before_one, before_other
        for slot, _ in self.through[space]:
            self.empty[slot].append(space)
        return False


def find_coverage(grids: list[Grid], dice: LetterDice, wanted: Collection[str]) -> tuple[set[str], list[str]]:
    """Return the wanted words that are in a fill that the dice can show, and those proved to be in none."""
    left, undecided = set(wanted), set[str]()
    budget = Budget(_COVERAGE_STEPS)
    for grid in grids:
        for number, slot in enumerate(grid.slots):
            listed = dice.words.of_length(len(slot))
            sought = listed.select(left)
            try:
                while sought:
                    fills = find_fills([grid], dice, budget.share(20_000, 200), among={number: sought})
                    if not fills:
                        break
                    found = dice.words.read(grid, fills[0])
                    left.difference_update(found)
                    sought &= ~listed.select(found)
            except OutOfBudget:
                undecided.update(listed.unpack(sought))
    return set(wanted) - left, sorted(left - undecided)
