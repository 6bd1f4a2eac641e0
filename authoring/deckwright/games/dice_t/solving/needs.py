"""A crossword reduced to its needs: every multiset of dice letters that fills it.

The list is built a word at a time, keeping of each partial fill only the letters that dice must show and
those at crossings still to be met. Fills that agree on both are merged into the least rare one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_, getitem, or_

import numpy as np

from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.words import Array, WordIndex, bit_set

MOST_ROWS = 4_000_000  # partial fills, for one card


@dataclass(frozen=True, eq=False)
class Needs:
    """Least rare first."""

    grid: Grid
    words: WordIndex
    letters: Array  # die space × need, each need sorted
    rarity: Array  # of the rarest word in the need's fill
    chosen: Array  # slot × need: the fill's words, by their places on their shelves
    rows: int  # the work that it took
    _up_to: dict[int, int] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.rarity)

    def up_to(self, rarity: int) -> int:
        """How many needs are no rarer."""
        if rarity not in self._up_to:
            self._up_to[rarity] = int(self.rarity.searchsorted(rarity, "right"))
        return self._up_to[rarity]

    def no_rarer(self, options: int, rarity: int) -> int:
        """Of a bit set of needs, those that are no rarer."""
        rarer = len(self) - self.up_to(rarity)
        return options >> rarer << rarer

    def fill(self, need: int) -> str:
        """A letter for each space."""
        letters = list(self.grid.marks)
        for slot, word in zip(self.grid.slots, self.chosen[:, need].tolist(), strict=True):
            for space, letter in zip(slot, self.words.shelf(len(slot)).words[word], strict=True):
                letters[space] = letter
        return "".join(letters)

    @property
    def levels(self) -> Array:
        """The letters, with "a second E" numbered apart from the first, so that needs become sets."""
        levels: Array = repeats(self.letters).astype(np.uint16) * len(self.words.letters) + self.letters
        return levels

    def wanting(self, letter: int) -> Array:
        """By need, whether a die must show the letter."""
        wanting: Array = (self.letters == letter).any(axis=0)
        return wanting

    def met_by(self, counts: Sequence[int], wilds: int) -> int:
        """The bit set of the needs that so many of each letter meet, with so many wild faces."""
        if not wilds:
            return reduce(and_, map(getitem, self.within, counts))
        lacking = [(1 << len(self)) - 1] * (wilds + 1)  # by how many letters they lack, at most
        for within, count in zip(self.within, counts, strict=True) if wilds < self.grid.dice else ():
            if within[count] is not within[-1]:
                lacking = [
                    reduce(or_, (lacking[most - more] & within[count + more] for more in range(most + 1)))
                    for most in range(wilds + 1)
                ]
        return lacking[-1]

    @cached_property
    def spelled(self) -> bytes:
        """The letters, one need after another."""
        return self.letters.T.tobytes()

    @cached_property
    def within(self) -> list[list[int]]:
        """By letter and count, the bit set of the needs that want no more of it.

        The first need is the top bit.
        """
        within, everything = [], (1 << len(self)) - 1
        for letter in range(len(self.words.letters)):
            counts = (self.letters == letter).sum(axis=0, dtype=np.uint8)[::-1]
            sets = [bit_set(counts <= count) for count in range(counts.max(initial=0))]
            within.append(sets + [everything] * (limits.DICE + 1 - len(sets)))
        return within


def repeats(letters: Array) -> Array:
    """For sorted letters, how many of the same stand before each."""
    before = np.zeros_like(letters)
    for row in range(1, len(letters)):
        before[row] = (before[row - 1] + 1) * (letters[row] == letters[row - 1])
    return before


@dataclass
class _Partial:
    crossings: dict[int, Array]  # by space
    letters: list[Array]
    rarity: Array
    chosen: dict[int, Array]  # by slot

    def take(self, rows: Array) -> "_Partial":
        return _Partial(
            {space: letters[rows] for space, letters in self.crossings.items()},
            [letters[rows] for letters in self.letters],
            self.rarity[rows],
            {slot: words[rows] for slot, words in self.chosen.items()},
        )


def list_needs(grid: Grid, words: WordIndex, caps: Array, most_rows: int = MOST_ROWS) -> Needs | None:
    """The needs that use no letter more often than `caps` allows. None if there are too many to list."""
    fitting = {number: _fitting(grid, slot, words, caps) for number, slot in enumerate(grid.slots)}
    base, rows = len(words.letters), 0
    done: set[int] = set()  # spaces
    partial = _Partial({}, [], np.zeros(1, np.uint8), {})
    while fitting:
        number = min(fitting, key=lambda n: (-len(done.intersection(grid.slots[n])), len(fitting[n])))
        slot, chosen = grid.slots[number], fitting.pop(number)
        shelf = words.shelf(len(slot))
        later = {space for other in fitting for space in grid.slots[other] if not grid.marks[space].isalpha()}
        met = [space for space in slot if space in partial.crossings]
        letters = dict(zip(slot, shelf.letters[:, chosen], strict=True))
        word = _Partial(
            {space: letters[space] for space in slot if space in later or space in met},
            [letters[space] for space in slot if grid.marks[space] == DIE and space not in done],
            shelf.rarity[chosen],
            {number: chosen},
        )
        word = _merged(word, caps)
        held = len(partial.rarity)
        shared = [np.concatenate([partial.crossings[space], word.crossings[space]]) for space in met]
        key = _key(shared, base, held + len(word.rarity), 62)
        pairs = _join(key[:held], key[held:], most_rows - rows)
        if pairs is None:
            return None
        rows += len(pairs[0])
        partial = _joined(partial, word, pairs, later, caps)
        done.update(slot)
    partial = partial.take(np.argsort(partial.rarity, kind="stable"))
    fills = np.array([partial.chosen[number] for number in range(len(grid.slots))])
    return Needs(grid, words, np.array(partial.letters), partial.rarity, fills, rows)


def _fitting(grid: Grid, slot: tuple[int, ...], words: WordIndex, caps: Array) -> Array:
    shelf = words.shelf(len(slot))
    fits = np.ones(len(shelf.words), bool)
    for space, letters in zip(slot, shelf.letters, strict=True):
        if grid.marks[space] == DIE:
            fits &= caps[letters] > 0
        elif grid.marks[space].isalpha():
            fits &= letters == words.number[grid.marks[space]]
    return np.flatnonzero(fits).astype(np.int32)


def _join(left: Array, right: Array, most: int) -> tuple[Array, Array] | None:
    """Every pair of rows with equal keys."""
    order = np.argsort(right, kind="stable").astype(np.int32)
    starts = right[order].searchsorted(left, "left")
    counts = right[order].searchsorted(left, "right") - starts
    total = int(counts.sum())
    if total > most:
        return None
    shifts = (starts - (np.cumsum(counts) - counts)).astype(np.int32)
    rights = order[np.arange(total, dtype=np.int32) + np.repeat(shifts, counts)]
    return np.repeat(np.arange(len(left), dtype=np.int32), counts), rights


def _joined(
    left: _Partial, right: _Partial, pairs: tuple[Array, Array], later: set[int], caps: Array
) -> _Partial:
    sides = list(zip((left, right), pairs, strict=True))
    both = _Partial(
        {s: letters[rows] for side, rows in sides for s, letters in side.crossings.items() if s in later},
        [letters[rows] for side, rows in sides for letters in side.letters],
        np.maximum(left.rarity[pairs[0]], right.rarity[pairs[1]]),
        {0: pairs[0], 1: pairs[1]},  # look the words up only for the rows that survive
    )
    both = _merged(both, caps)
    both.chosen = {
        slot: words[both.chosen[n]]
        for n, side in enumerate((left, right))
        for slot, words in side.chosen.items()
    }
    return both


def _merged(partial: _Partial, caps: Array) -> _Partial:
    """Without repeats, and without rows that want more of a letter than there is."""
    letters, count = partial.letters, len(partial.rarity)
    for last in range(1, len(letters)):  # sorts all rows at once
        for i in range(last, 0, -1):
            letters[i - 1], letters[i] = (
                np.minimum(letters[i - 1], letters[i]),
                np.maximum(letters[i - 1], letters[i]),
            )
    # One plain sort orders by key, then rarity, then row.
    row_bits = count.bit_length()
    key = _key([*partial.crossings.values(), *letters], len(caps), count, 55 - row_bits)
    key <<= 8
    key |= partial.rarity
    key <<= row_bits
    key |= np.arange(count)
    key.sort()
    first = np.ones(count, bool)
    first[1:] = (key[1:] ^ key[:-1]) >> (row_bits + 8) != 0
    rows = key[first] & ((1 << row_bits) - 1)
    if letters:
        kept = np.array([row[rows] for row in letters])
        rows = rows[(repeats(kept) < caps[kept]).all(axis=0)]
    return partial.take(rows)


def _key(columns: Sequence[Array], base: int, count: int, bits: int) -> Array:
    """A number for each row that is equal only for equal rows, in at most `bits` bits."""
    key, span = np.zeros(count, np.int64), 1
    for column in columns:
        if span * base >= 1 << bits:
            key, span = np.unique(key, return_inverse=True)[1], count
        key *= base
        key += column
        span *= base
    return key
