"""A game's words by length, in the two forms that the solvers want: arrays and bit sets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.core.errors import Mistake
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import WILD, Grid, Groups
from deckwright.words.lexicon import Lexicon

Array = NDArray[Any]


def bit_set(members: Array) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


@dataclass(frozen=True)
class Shelf:
    """The words that fill so many spaces, least rare first. With groups, a word may do so in several ways."""

    words: list[str]  # a character for each space
    folded: list[str]  # the same, with their groups spelt out
    letters: Array  # position × word
    rarity: Array
    alphabet: int

    @cached_property
    def having(self) -> list[list[int]]:
        """By position and letter, the bit set of the words that have it there."""
        return [[bit_set(column == letter) for letter in range(self.alphabet)] for column in self.letters]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, word in enumerate(self.folded):
            places.setdefault(word, []).append(place)
        return places

    def among(self, words: Iterable[str]) -> int:
        """The bit set of those that it has."""
        return sum(1 << place for word in self._places.keys() & words for place in self._places[word])

    def members(self, some: int) -> list[str]:
        return [word for word, bit in zip(self.folded, reversed(f"{some:b}"), strict=False) if bit == "1"]

    def up_to(self, rarity: int) -> int:
        """The bit set of the words that are no rarer."""
        return (1 << int(self.rarity.searchsorted(rarity, "right"))) - 1


class WordIndex:
    """Letters are numbered by their place in `letters`, groups among them. The wild face comes after."""

    def __init__(self, lexicon: Lexicon, other_letters: str, groups: Groups) -> None:
        self.lexicon, self.groups = lexicon, groups
        self._by_length: dict[int, list[str]] = defaultdict(list)
        words = [word for word in (*lexicon.familiar, *lexicon.obscure) if word.isalpha()]
        for word in words:
            self._by_length[len(word)].append(word)
        self.letters = "".join(sorted(filter(str.isalpha, {*"".join(words), *other_letters})))
        self.faces, self.wild = self.letters + WILD, len(self.letters)
        self.number = {face: number for number, face in enumerate(self.faces)}
        self._shelves: dict[int, Shelf] = {}
        self._fewest: dict[int, Array] = {}  # by length, the fewest spaces for each word
        self._spelt = 0

    def numbers(self, text: str) -> Array:
        numbered = text.translate({ord(letter): number for letter, number in self.number.items()})
        return np.frombuffer(numbered.encode("latin-1"), np.uint8)

    def read(self, grid: Grid, fill: str) -> list[str]:
        """A fill's words, folded."""
        words = grid.words(fill)
        return list(map(self.groups.letters, words)) if self.groups else words

    def shelf(self, length: int) -> Shelf:
        """Raises Mistake past the limit on spellings."""
        if length not in self._shelves:
            rarity_of = self.lexicon.rarity
            plain = ((rarity_of(word), word, word) for word in self._by_length.get(length, ()))
            ranked = sorted([*plain, *((rarity_of(word), word, way) for word, way in self._grouped(length))])
            folded, words = [word for _, word, _ in ranked], [way for _, _, way in ranked]
            letters = self.numbers("".join(words)).reshape(-1, length).T.copy()
            rarity = np.array([rarity for rarity, _, _ in ranked], np.uint8)
            self._shelves[length] = Shelf(words, folded, letters, rarity, len(self.letters))
        return self._shelves[length]

    def _grouped(self, length: int) -> Iterator[tuple[str, str]]:
        """The longer words that groups fit into so many spaces, with each way that they do."""
        for letters in range(length + 1, length * self.groups.longest + 1):
            words = self._by_length.get(letters, [])
            if letters not in self._fewest:
                self._fewest[letters] = self.groups.fewest_spaces(words, letters)
            for place in np.flatnonzero(self._fewest[letters] <= length).tolist():
                ways = list(islice(self.groups.spellings(words[place], length), limits.SPELLINGS + 1))
                self._spelt += len(ways) or 1
                if self._spelt > limits.SPELLINGS:
                    message = (
                        f"the groups on the dice give over {limits.SPELLINGS:,} more ways to spell words"
                    )
                    raise Mistake("limit", message, "Use fewer groups, shorter slots or a shorter list.")
                yield from ((words[place], way) for way in ways)
