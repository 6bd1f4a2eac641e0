"""A game's words by the number of spaces that they fill, as the arrays and bit sets that the solvers use.

A *bit set* is an int with one bit for each member of a list. A word's *rarity* is a number that the lexicon
gives it, from easy to obscure, with offensive words above all others.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import WILD, Grid, Groups
from deckwright.words.lexicon import OBSCURE, Lexicon

Array = NDArray[Any]
FAMILIAR = OBSCURE - 1  # the rarity of the rarest word that isn't obscure


def to_bit_set(members: Array) -> int:
    """Pack an array of truth values into an int, with the first as its lowest bit."""
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


@dataclass(frozen=True)
class SlotWords:
    """The words for slots of one length, least rare first. Each is listed once for each way to spell it."""

    words: list[str]  # a character for each space
    folded: list[str]  # the same, with their groups spelt out
    letters: Array  # position × word
    rarity: Array
    alphabet: int  # how many letters there are

    @cached_property
    def having(self) -> list[list[int]]:
        """By position and letter, the bit set of the words that have it there."""
        return [[to_bit_set(column == letter) for letter in range(self.alphabet)] for column in self.letters]

    @cached_property
    def _indices(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for index, word in enumerate(self.folded):
            indices.setdefault(word, []).append(index)
        return indices

    def select(self, words: Iterable[str]) -> int:
        """Return the bit set of those of the words that are listed here."""
        return sum(1 << index for word in self._indices.keys() & words for index in self._indices[word])

    def select_up_to(self, rarity: int) -> int:
        """Return the bit set of the words that are no rarer."""
        return (1 << int(self.rarity.searchsorted(rarity, "right"))) - 1

    def unpack(self, bits: int) -> list[str]:
        """Return the words in a bit set."""
        return [word for word, bit in zip(self.folded, reversed(f"{bits:b}"), strict=False) if bit == "1"]


class WordIndex:
    """A game's words and alphabet. A face's number is its place in `faces`: letters, signs, then the wild."""

    def __init__(self, lexicon: Lexicon, other_letters: str, groups: Groups) -> None:
        self.lexicon, self.groups = lexicon, groups
        self._by_length: dict[int, list[str]] = defaultdict(list)
        words = [word for word in (*lexicon.familiar, *lexicon.obscure) if word.isalpha()]
        for word in words:
            self._by_length[len(word)].append(word)
        self.letters = "".join(sorted(filter(str.isalpha, {*"".join(words), *other_letters})))
        self.faces = self.letters + WILD
        self.wild = len(self.letters)
        self.number = {face: number for number, face in enumerate(self.faces)}
        self._slot_words: dict[int, SlotWords] = {}
        self._fewest_spaces: dict[int, Array] = {}  # by length, for each word
        self._spellings = Budget(limits.SPELLINGS, refusal=_refuse_spellings)

    def decode(self, numbers: Iterable[int]) -> str:
        """Return the faces that have these numbers."""
        return "".join(self.faces[number] for number in numbers)

    def read(self, grid: Grid, fill: str) -> list[str]:
        """Return a fill's words, folded as the lexicon has them."""
        words = grid.words(fill)
        return list(map(self.groups.expand, words)) if self.groups else words

    def of_length(self, length: int) -> SlotWords:
        """Return the words that fill so many spaces. Raises Mistake past the limit on spellings."""
        if length not in self._slot_words:
            rarity_of = self.lexicon.rarity
            spellings = [*((word, word) for word in self._by_length[length]), *self._fit_longer_words(length)]
            ranked = sorted((rarity_of(word), word, spelling) for word, spelling in spellings)
            folded = [word for _, word, _ in ranked]
            words = [spelling for _, _, spelling in ranked]
            numbers = "".join(words).translate(str.maketrans(self.number)).encode("latin-1")
            letters = np.frombuffer(numbers, np.uint8).reshape(-1, length).T.copy()
            rarity = np.array([rarity for rarity, _, _ in ranked], np.uint8)
            self._slot_words[length] = SlotWords(words, folded, letters, rarity, len(self.letters))
        return self._slot_words[length]

    def match(self, pattern: str) -> Array:
        """Tell, for each word of the pattern's length, whether it has the pattern's printed letters."""
        listed = self.of_length(len(pattern))
        fits = np.ones(len(listed.words), bool)
        for mark, letters in zip(pattern, listed.letters, strict=True):
            if mark.isalpha():
                fits &= letters == self.number[mark]
        return fits

    def _fit_longer_words(self, length: int) -> Iterator[tuple[str, str]]:
        """Yield the longer words that groups fit into so many spaces, with each way that they do."""
        for letters in range(length + 1, length * self.groups.longest + 1):
            words = self._by_length[letters]
            if letters not in self._fewest_spaces:
                self._fewest_spaces[letters] = _count_fewest_spaces(words, letters, self.groups)
            for index in np.flatnonzero(self._fewest_spaces[letters] <= length).tolist():
                ways = list(islice(self.groups.find_spellings(words[index], length), limits.SPELLINGS + 1))
                self._spellings.spend(len(ways) or 1)
                yield from ((words[index], way) for way in ways)


def _count_fewest_spaces(words: Sequence[str], length: int, groups: Groups) -> Array:
    """Return the fewest spaces that each of many words of one length can take."""
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).reshape(-1, length).T.copy()
    fewest = [np.zeros(len(words), np.uint8)]  # for none of their letters, the first, the first two...
    for end in range(1, length + 1):
        spaces = fewest[-1]
        for group in (group for group in groups.signs if len(group) <= end):
            ends_here = np.all([codes[n] == ord(each) for n, each in enumerate(group, end - len(group))], 0)
            spaces = np.where(ends_here, np.minimum(spaces, fewest[-len(group)]), spaces)
        fewest.append(spaces + 1)
    return fewest[-1]


def _refuse_spellings() -> Mistake:
    message = f"the groups on the dice give over {limits.SPELLINGS:,} more ways to spell words"
    return Mistake("limit", message, "Use fewer groups, shorter slots or a shorter list.")
