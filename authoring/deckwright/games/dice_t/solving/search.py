"""Backtracking search for one fill. It needs no list of needs, so it serves grids too open to list."""

import random
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from deckwright.core.budget import Budget
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import OFFENSIVE

# --- What a set of dice can show.


class Dice:
    """Dice with their faces numbered. A roll is dice with one face each.

    A wild face holds every letter, unless the dice are taken `literally`.
    """

    def __init__(self, faces: Sequence[str], words: WordIndex, literally: bool = False) -> None:
        self.faces = [[words.number[face] for face in die] for die in faces]
        self.count = len(faces)
        self.holders: list[list[int]] = [[] for _ in words.faces]  # by letter, the dice that have it
        for die, letters in enumerate(self.faces):
            for letter in dict.fromkeys(letters):
                self.holders[letter].append(die)
        self.wild = [] if literally else self.holders.pop()
        for holders in self.holders if self.wild else ():
            holders += [die for die in self.wild if die not in holders]

    @property
    def caps(self) -> Array:
        """By letter, the most that one roll can show."""
        return np.array([len(dice) for dice in self.holders], np.uint8)

    def seat(self, letter: int, showing: list[int], tried: set[int]) -> bool:
        """Find a die for one more letter, moving others if need be. `showing` has -1 for a free die.

        On failure, `tried` holds dice that are too few for the letters that want them.
        """
        for die in self.holders[letter]:
            if showing[die] < 0:
                showing[die] = letter
                return True
        for die in self.holders[letter]:
            if die not in tried:
                tried.add(die)
                if self.seat(showing[die], showing, tried):
                    showing[die] = letter
                    return True
        return False

    def can_show(self, letters: Iterable[int]) -> bool:
        showing = [-1] * self.count
        return all(self.seat(letter, showing, set()) for letter in letters)

    def rolls(self, count: int, random: np.random.Generator) -> Array:
        """Die × roll. Each die shows each face equally often, which steadies the estimates."""
        return self._showing(
            random.permutation((np.arange(count) + random.integers(len(die))) % len(die))
            for die in self.faces
        )

    def every_roll(self) -> Array:
        return self._showing(np.indices([len(die) for die in self.faces]).reshape(self.count, -1))

    def _showing(self, sides: Iterable[Array]) -> Array:
        return np.array([np.array(die, np.uint8)[up] for die, up in zip(self.faces, sides, strict=True)])


# --- Backtracking search for one fill. It needs no list of needs, so it serves grids too open to list.


def find_fills(
    grids: Sequence[Grid],
    words: WordIndex,
    dice: Dice | None,
    budget: Budget,
    rarity: int = OFFENSIVE,
    *,
    among: Mapping[int, int] | None = None,
    chance: random.Random | None = None,
) -> list[str] | None:
    """A letter for each space of each grid, which the dice can show together. Without dice, any letters.

    `among` holds some slots to a bit set of their shelves' words. With `chance`, the fill is a random one
    rather than the first in the alphabet.
    """
    if dice and sum(grid.dice for grid in grids) > dice.count:
        return None
    search = _Search(grids, words, dice, budget, rarity)
    for slot, some in (among or {}).items():
        search.candidates[slot] &= some
    search.chance = chance
    if not all(search.candidates) or not search.run([-1] * (dice.count if dice else 0)):
        return None
    letters = iter(search.letters)
    return ["".join(next(letters) for _ in grid.marks) for grid in grids]


class _Search:
    def __init__(
        self, grids: Sequence[Grid], words: WordIndex, dice: Dice | None, budget: Budget, rarity: int
    ):
        self.words, self.dice, self.budget = words, dice, budget
        self.chance: random.Random | None = None
        self.marks = "".join(grid.marks for grid in grids)
        self.letters = [mark if mark.isalpha() else "" for mark in self.marks]
        self.candidates: list[int] = []  # by slot, a bit set of words
        self.open: list[list[int]] = []  # by slot, its empty spaces
        self.through: list[list[tuple[int, list[int]]]] = [
            [] for _ in self.marks
        ]  # slot, and words by letter
        self.any_letter = list(range(len(words.letters)))
        self.die_letter = [letter for letter in self.any_letter if not dice or dice.holders[letter]]
        slots = [slot for grid in grids for slot in grid.slots]
        # Of a step. A dictionary's bit sets are long enough to count.
        self.cost = 1 + len(slots) // 3 + sum(len(words.shelf(len(slot)).words) // 20_000 for slot in slots)
        self.cost *= 1 + len(words.groups.signs) // 10
        offset = 0
        for grid in grids:
            for slot in grid.slots:
                self._add_slot([offset + space for space in slot], rarity)
            offset += len(grid.marks)
        budget.spend(len(self.marks))

    def _add_slot(self, slot: list[int], rarity: int) -> None:
        shelf = self.words.shelf(len(slot))
        fitting = shelf.up_to(rarity)
        for space, having in zip(slot, shelf.having, strict=True):
            self.through[space].append((len(self.candidates), having))
            if self.letters[space]:
                fitting &= having[self.words.number[self.letters[space]]]
            elif self.marks[space] == DIE:
                fitting &= sum(having[letter] for letter in self.die_letter)
        self.candidates.append(fitting)
        self.open.append([space for space in slot if not self.letters[space]])

    def run(self, showing: list[int]) -> bool:
        candidates = self.candidates
        self.budget.spend(self.cost)
        tightest = min(
            ((candidates[s].bit_count(), s) for s, spaces in enumerate(self.open) if spaces), default=None
        )
        if tightest is None:
            return True
        space = max(self.open[tightest[1]], key=lambda space: len(self.through[space]))
        (one, in_one), (other, in_other) = self.through[space][0], self.through[space][-1]
        before_one, before_other = candidates[one], candidates[other]
        for slot, _ in self.through[space]:
            self.open[slot].remove(space)
        dice = self.dice if self.marks[space] == DIE else None
        letters = self.die_letter if dice else self.any_letter
        if chance := self.chance:
            # Those that more dice have come sooner, so that the fill is one that rolls often allow.
            letters = sorted(
                letters, key=lambda each: chance.expovariate(len(dice.holders[each]) if dice else 1)
            )
        for letter in letters:
            if (after_one := before_one & in_one[letter]) and (
                after_other := before_other & in_other[letter]
            ):
                seated = showing.copy() if dice else showing
                if dice and not dice.seat(letter, seated, set()):
                    continue
                candidates[one], candidates[other] = after_one, after_other
                self.letters[space] = self.words.letters[letter]
                if self.run(seated):
                    return True
        candidates[one], candidates[other] = before_one, before_other
        for slot, _ in self.through[space]:
            self.open[slot].append(space)
        return False
