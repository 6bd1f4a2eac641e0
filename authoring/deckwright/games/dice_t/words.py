"""A game's words by length, in the two forms that the solvers want: arrays and bit sets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.words.lexicon import Lexicon

Array = NDArray[Any]


def bit_set(members: Array) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


@dataclass(frozen=True)
class Shelf:
    """The words of one length, least rare first."""

    words: list[str]
    letters: Array  # position × word
    rarity: Array
    alphabet: int

    @cached_property
    def having(self) -> list[list[int]]:
        """By position and letter, the bit set of the words that have it there."""
        return [[bit_set(column == letter) for letter in range(self.alphabet)] for column in self.letters]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def among(self, words: Iterable[str]) -> int:
        """The bit set of those that it has."""
        return sum(1 << self._places[word] for word in self._places.keys() & words)

    def members(self, some: int) -> list[str]:
        return [word for word, bit in zip(self.words, reversed(f"{some:b}"), strict=False) if bit == "1"]

    def up_to(self, rarity: int) -> int:
        """The bit set of the words that are no rarer."""
        return (1 << int(self.rarity.searchsorted(rarity, "right"))) - 1


class WordIndex:
    """Letters are numbered by their place in `letters`."""

    def __init__(self, lexicon: Lexicon, other_letters: str) -> None:
        self.lexicon = lexicon
        self._by_length: dict[int, list[str]] = defaultdict(list)
        words = [word for word in (*lexicon.familiar, *lexicon.obscure) if word.isalpha()]
        for word in words:
            self._by_length[len(word)].append(word)
        self.letters = "".join(sorted(filter(str.isalpha, {*"".join(words), *other_letters})))
        self.number = {letter: number for number, letter in enumerate(self.letters)}
        self._shelves: dict[int, Shelf] = {}

    def numbers(self, text: str) -> Array:
        numbered = text.translate({ord(letter): number for letter, number in self.number.items()})
        return np.frombuffer(numbered.encode("latin-1"), np.uint8)

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            ranked = sorted((self.lexicon.rarity(word), word) for word in self._by_length.get(length, ()))
            words = [word for _, word in ranked]
            letters = self.numbers("".join(words)).reshape(-1, length).T.copy()
            rarity = np.array([rarity for rarity, _ in ranked], np.uint8)
            self._shelves[length] = Shelf(words, letters, rarity, len(self.letters))
        return self._shelves[length]
