"""What a set of dice can show."""

from collections.abc import Iterable, Sequence

import numpy as np

from deckwright.games.dice_t.words import Array, WordIndex


class Dice:
    """Dice with their letters numbered. A roll is dice with one face each."""

    def __init__(self, faces: Sequence[str], words: WordIndex) -> None:
        self.faces = [[words.number[letter] for letter in die] for die in faces]
        self.count = len(faces)
        self.holders: list[list[int]] = [[] for _ in words.letters]  # by letter, the dice that have it
        for die, letters in enumerate(self.faces):
            for letter in dict.fromkeys(letters):
                self.holders[letter].append(die)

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
        sides = [random.permutation((np.arange(count) + random.integers(6)) % 6) for _ in self.faces]
        return np.take_along_axis(np.array(self.faces, np.uint8), np.array(sides), axis=1)

    def every_roll(self) -> Array:
        sides = np.indices((6,) * self.count).reshape(self.count, -1)
        return np.take_along_axis(np.array(self.faces, np.uint8), sides, axis=1)
