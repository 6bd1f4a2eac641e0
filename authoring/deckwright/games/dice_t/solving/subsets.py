"""Which hands can be finished, for thousands of hands and rolls at once.

A table says, for each subset of the dice and each card, on which rolls that subset can fill the card: one
bit a roll. A hand is finished where three disjoint subsets fill its three cards. The table has 2^dice rows,
so this serves up to `MOST_DICE`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.words import Array

MOST_DICE = 14
_DENSE = 4_000_000  # multisets; more are looked up by binary search
_STEP = 1 << 17  # machine words in one batch, to stay in the processor's cache


@cache
def subsets(dice: int, size: int) -> Array:
    """As bit masks, ascending."""
    return np.flatnonzero(np.bitwise_count(np.arange(1 << dice)) == size)


@cache
def _splits(dice: int, first: int, second: int) -> list[tuple[Array, Array]]:
    """Each way to split every subset of both sizes together, as places among the subsets of each size."""
    whole = subsets(dice, first + second)
    members = np.nonzero(whole[:, None] >> np.arange(dice) & 1)[1].reshape(len(whole), first + second)
    parts = [(1 << members[:, list(some)]).sum(axis=1) for some in combinations(range(first + second), first)]
    return [
        (subsets(dice, first).searchsorted(p), subsets(dice, second).searchsorted(whole ^ p)) for p in parts
    ]


def close_upward(table: Array) -> None:
    """What a subset fills, every larger one fills too."""
    for die in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, (1 << die) * table[0].size)
        halves[:, 1] |= halves[:, 0]


def finished(table: Array, sizes: Array, hands: Array) -> Array:
    """Hand × word of bits, from a closed table of subset × card × word. A hand's cards go smallest first."""
    dice, cards, words = len(table).bit_length() - 1, table.shape[1], table.shape[2]
    result = np.zeros((len(hands), words), table.dtype)
    shape = np.where(sizes[hands].sum(axis=1) <= dice, sizes[hands[:, 0]] * 64 + sizes[hands[:, 1]], -1)
    for code in np.unique(shape[shape >= 0]).tolist():
        first, second = divmod(code, 64)
        group = np.flatnonzero(shape == code)
        # Hands that share their two smallest cards share the work on them.
        pairs, pair_of = np.unique(hands[group, 0] * cards + hands[group, 1], return_inverse=True)
        rest = (len(table) - 1) ^ subsets(dice, first + second)
        step = max(1, _STEP // (len(rest) * words))
        for start in range(0, len(pairs), step):
            one, other = np.divmod(pairs[start : start + step], cards)
            left, right = _part(table, subsets(dice, first), one), _part(table, subsets(dice, second), other)
            both = np.zeros((len(rest), len(one), words), table.dtype)
            for in_left, in_right in _splits(dice, first, second):
                split = left.take(in_left, axis=0)
                split &= right.take(in_right, axis=0)
                both |= split
            members = np.flatnonzero((pair_of >= start) & (pair_of < start + step))
            for at in range(0, len(members), step):
                some = members[at : at + step]
                third = _part(table, rest, hands[group[some], 2])
                third &= both.take(pair_of[some] - start, axis=1)
                result[group[some]] = np.bitwise_or.reduce(third, axis=0)
    return result


def _part(table: Array, rows: Array, cards: Array) -> Array:
    part: Array = table.reshape(-1, table.shape[2]).take(rows[:, None] * table.shape[1] + cards, axis=0)
    return part


class RollTables:
    """Builds the table for some rolls. A card without needs (None) is one that takes no dice."""

    def __init__(self, cards: Sequence[Needs | None], dice: int, alphabet: int) -> None:
        self.dice, self.cards = dice, len(cards)
        self.free = [card for card, needs in enumerate(cards) if needs is None]
        # A sorted multiset's rank among all of its size is the sum of these, by position and letter.
        self.steps = np.array([[comb(letter + i, i + 1) for letter in range(alphabet)] for i in range(dice)])
        by_size: dict[int, dict[int, Array]] = {}
        for card, needs in enumerate(cards):
            if needs is not None and len(needs) and needs.grid.dice <= dice:
                ranks = np.sum([self.steps[i][row] for i, row in enumerate(needs.letters)], axis=0)
                by_size.setdefault(needs.grid.dice, {})[card] = ranks
        self.lookups = {
            size: _Lookup(ranks, comb(alphabet + size - 1, size)) for size, ranks in by_size.items()
        }

    def table(self, rolls: Array) -> Array:
        """The rolls come as die × roll, in a multiple of 64."""
        rolls = np.sort(rolls, axis=0)  # then every subset is sorted too
        table = np.zeros((1 << self.dice, self.cards, rolls.shape[1] // 64), np.uint64)
        table[0, self.free] = ~np.uint64(0)
        ranks = np.zeros((1, rolls.shape[1]), np.int64)
        for size in range(1, max(self.lookups, default=0) + 1):
            masks = subsets(self.dice, size)
            last = np.frexp(masks)[1] - 1
            ranks = ranks.take(subsets(self.dice, size - 1).searchsorted(masks ^ (1 << last)), axis=0)
            ranks += self.steps[size - 1][rolls].take(last, axis=0)
            if size in self.lookups:
                self.lookups[size].mark(ranks, masks, table)
        close_upward(table)
        return table


class _Lookup:
    """From the rank of a multiset to the cards of one size that it fills, eight cards to a byte."""

    def __init__(self, ranks: dict[int, Array], multisets: int) -> None:
        self.cards = list(ranks)
        self.known = (
            None if multisets <= _DENSE else np.unique(np.concatenate([*ranks.values(), [multisets]]))
        )
        self.fills = np.zeros(
            (-(-len(ranks) // 8), multisets if self.known is None else len(self.known)), np.uint8
        )
        for number, own in enumerate(ranks.values()):
            self.fills[number >> 3, self._places(own)] |= 1 << (number & 7)

    def _places(self, ranks: Array) -> Array:
        if self.known is None:
            return ranks
        places = self.known.searchsorted(ranks)
        return np.where(self.known[places] == ranks, places, len(self.known) - 1)  # the last fills nothing

    def mark(self, ranks: Array, masks: Array, table: Array) -> None:
        places = self._places(ranks)
        for byte, fills in enumerate(self.fills):
            found = fills.take(places)
            for bit, card in enumerate(self.cards[byte * 8 : byte * 8 + 8]):
                table[masks, card] = np.packbits(found & (1 << bit), axis=1).view(np.uint64)
