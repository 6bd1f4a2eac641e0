"""What a set of dice can show."""

from collections.abc import Iterable, Sequence

import numpy as np

from deckwright.games.dice_t.words import Array, WordIndex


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
