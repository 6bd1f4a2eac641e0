"""A crossword reduced to its needs.

A *need* is a multiset of letters that fills the card's die spaces: CAT and ACT in `___` are the one need
{A, C, T}. A roll *meets* a need if it shows those letters, and fills the card if it meets any. A wild face
changes no need: it only makes up for a letter that the roll lacks.

The list is built a slot at a time, as a database joins tables. Each row is a partial fill, and keeps only the
letters that dice must show and those at crossings still to be joined. Rows that agree on both are merged into
the least rare one, which keeps the table small. A grid that still takes too many is *too open to list*.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_, getitem, or_

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.words import Array, WordIndex, to_bit_set


@dataclass(frozen=True, eq=False)
class Needs:
    """One grid's needs, least rare first, each with one fill. In a bit set, the first is the top bit."""

    grid: Grid
    words: WordIndex
    letters: Array  # die space × need, each need sorted
    rarity: Array  # of the rarest word in the need's fill
    chosen: Array  # slot × need: the fill's words, by their places in `WordIndex.of_length`
    rows: int  # the work that it took
    _counts: dict[int, int] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.rarity)

    def count_up_to(self, rarity: int) -> int:
        """Return how many needs are no rarer."""
        if rarity not in self._counts:
            self._counts[rarity] = int(self.rarity.searchsorted(rarity, "right"))
        return self._counts[rarity]

    def drop_rarer(self, options: int, rarity: int) -> int:
        """Return a bit set of needs without those that are rarer."""
        rarer = len(self) - self.count_up_to(rarity)
        return options >> rarer << rarer

    def make_fill(self, need: int) -> str:
        """Return the least rare fill that has this need."""
        letters = list(self.grid.marks)
        for slot, word in zip(self.grid.slots, self.chosen[:, need].tolist(), strict=True):
            for space, letter in zip(slot, self.words.of_length(len(slot)).words[word], strict=True):
                letters[space] = letter
        return "".join(letters)

    def count_letter(self, letter: int) -> Array:
        """Return how many of a letter each need has."""
        counts: Array = (self.letters == letter).sum(axis=0, dtype=np.uint8)
        return counts

    def find_met(self, counts: Sequence[int], wilds: int) -> int:
        """Return the bit set of the needs that so many of each letter meet, with so many wild faces."""
        if not wilds:
            return reduce(and_, map(getitem, self.within, counts))
        lacking = [(1 << len(self)) - 1] * (wilds + 1)  # those that lack no letter, at most one, and so on
        if wilds < self.grid.dice:
            for within, count in zip(self.within, counts, strict=True):
                if within[count] is not within[-1]:  # or no need lacks this letter
                    lacking = [
                        reduce(or_, (lacking[most - n] & within[count + n] for n in range(most + 1)))
                        for most in range(wilds + 1)
                    ]
        return lacking[-1]

    @cached_property
    def flat_letters(self) -> bytes:
        """The letters of one need after another, which Python slices faster than an array."""
        return self.letters.T.tobytes()

    @cached_property
    def within(self) -> list[list[int]]:
        """By letter and count, the bit set of the needs that have no more of that letter."""
        within, everything = [], (1 << len(self)) - 1
        for letter in range(len(self.words.letters)):
            counts = self.count_letter(letter)[::-1]
            sets = [to_bit_set(counts <= count) for count in range(counts.max(initial=0))]
            within.append(sets + [everything] * (limits.DICE + 1 - len(sets)))
        return within


def count_repeats(letters: Array) -> Array:
    """Return, for columns of sorted letters, how many of the same letter stand before each."""
    before = np.zeros_like(letters)
    for row in range(1, len(letters)):
        same = letters[row] == letters[row - 1]
        before[row] = (before[row - 1] + 1) * same
    return before


@dataclass
class _PartialFills:
    """A table kept as columns: each array has an item for each partial fill."""

    crossings: dict[int, Array]  # by space, its letter
    letters: list[Array]  # that dice must show
    rarity: Array
    chosen: dict[int, Array]  # by slot, its word

    def take(self, rows: Array) -> "_PartialFills":
        return _PartialFills(
            {space: letters[rows] for space, letters in self.crossings.items()},
            [letters[rows] for letters in self.letters],
            self.rarity[rows],
            {slot: words[rows] for slot, words in self.chosen.items()},
        )


def list_needs(grid: Grid, words: WordIndex, caps: Array, most_rows: int) -> Needs | None:
    """List the needs that have no more of a letter than `caps` allows. None if the grid is too open."""
    fitting = {number: _find_words(pattern, words, caps) for number, pattern in enumerate(grid.patterns)}
    budget = Budget(most_rows)
    done: set[int] = set()  # spaces
    table = _PartialFills({}, [], np.zeros(1, np.uint8), {})
    while fitting:
        # The slot with the most crossings settled, and then the fewest words, adds the fewest rows.
        number = min(fitting, key=lambda n: (-len(done.intersection(grid.slots[n])), len(fitting[n])))
        slot, chosen = grid.slots[number], fitting.pop(number)
        listed = words.of_length(len(slot))
        later = {space for other in fitting for space in grid.slots[other] if not grid.marks[space].isalpha()}
        letters = dict(zip(slot, listed.letters[:, chosen], strict=True))
        slot_table = _PartialFills(
            {space: letters[space] for space in slot if space in later or space in table.crossings},
            [letters[space] for space in slot if grid.marks[space] == DIE and space not in done],
            listed.rarity[chosen],
            {number: chosen},
        )
        try:
            table = _join(table, _merge_rows(slot_table, caps), later, caps, budget)
        except OutOfBudget:
            return None
        done.update(slot)
    table = table.take(np.argsort(table.rarity, kind="stable"))
    fills = np.array([table.chosen[number] for number in range(len(grid.slots))])
    return Needs(grid, words, np.array(table.letters), table.rarity, fills, most_rows - budget.steps)


def _find_words(pattern: str, words: WordIndex, caps: Array) -> Array:
    """Return the places of the words that fit a slot, with only letters that dice have in its die spaces."""
    fits = words.match(pattern)
    for mark, letters in zip(pattern, words.of_length(len(pattern)).letters, strict=True):
        if mark == DIE:
            fits &= caps[letters] > 0
    return np.flatnonzero(fits).astype(np.int32)


def _join(
    left: _PartialFills, right: _PartialFills, later: set[int], caps: Array, budget: Budget
) -> _PartialFills:
    """Combine the rows that agree at the crossings that both tables have, and keep the `later` crossings."""
    shared = [space for space in right.crossings if space in left.crossings]
    columns = [np.concatenate([left.crossings[space], right.crossings[space]]) for space in shared]
    keys = _make_keys(columns, len(caps), len(left.rarity) + len(right.rarity), 62)
    left_rows, right_rows = _pair_equal_keys(keys[: len(left.rarity)], keys[len(left.rarity) :], budget)
    sides = [(left, left_rows), (right, right_rows)]
    both = _PartialFills(
        {s: letters[rows] for side, rows in sides for s, letters in side.crossings.items() if s in later},
        [letters[rows] for side, rows in sides for letters in side.letters],
        np.maximum(left.rarity[left_rows], right.rarity[right_rows]),
        {0: left_rows, 1: right_rows},  # look the words up only for the rows that survive
    )
    both = _merge_rows(both, caps)
    survivors = zip((left, right), both.chosen.values(), strict=True)
    both.chosen = {slot: words[rows] for side, rows in survivors for slot, words in side.chosen.items()}
    return both


def _pair_equal_keys(left: Array, right: Array, budget: Budget) -> tuple[Array, Array]:
    """Return the left and right rows of every pair with equal keys. Each pair is paid for in advance."""
    order = np.argsort(right, kind="stable").astype(np.int32)
    starts = right[order].searchsorted(left, "left")
    counts = right[order].searchsorted(left, "right") - starts
    total = int(counts.sum())
    budget.spend(total)
    shifts = (starts - (np.cumsum(counts) - counts)).astype(np.int32)
    rights = order[np.arange(total, dtype=np.int32) + np.repeat(shifts, counts)]
    return np.repeat(np.arange(len(left), dtype=np.int32), counts), rights


def _merge_rows(table: _PartialFills, caps: Array) -> _PartialFills:
    """Keep the least rare of equal rows, and drop those that have more of a letter than `caps` allows."""
    letters, count = table.letters, len(table.rarity)
    for last in range(1, len(letters)):  # an insertion sort of each row's letters, for all rows at once
        for i in range(last, 0, -1):
            pair = letters[i - 1], letters[i]
            letters[i - 1], letters[i] = np.minimum(*pair), np.maximum(*pair)
    # Packed into one number, so that one plain sort orders by key, then rarity, then row.
    row_bits = count.bit_length()
    keys = _make_keys([*table.crossings.values(), *letters], len(caps), count, 55 - row_bits)
    keys <<= 8
    keys |= table.rarity
    keys <<= row_bits
    keys |= np.arange(count)
    keys.sort()
    first = np.ones(count, bool)
    first[1:] = (keys[1:] ^ keys[:-1]) >> (row_bits + 8) != 0
    rows = keys[first] & ((1 << row_bits) - 1)
    if letters:
        kept = np.array([column[rows] for column in letters])
        rows = rows[(count_repeats(kept) < caps[kept]).all(axis=0)]
    return table.take(rows)


def _make_keys(columns: Sequence[Array], base: int, count: int, bits: int) -> Array:
    """Return a number for each of `count` rows that is equal only for equal rows, in at most `bits` bits."""
    keys, span = np.zeros(count, np.int64), 1
    for column in columns:
        if span * base >= 1 << bits:  # renumber the keys from 0, to make room
            keys, span = np.unique(keys, return_inverse=True)[1], count
        keys *= base
        keys += column
        span *= base
    return keys
