"""Which hands can be finished, for thousands of hands and rolls at once.

A table says, for each subset of the dice and each card, on which rolls that subset can fill the card: one
bit a roll. A hand is finished where disjoint subsets fill its cards. The table has 2^dice rows,
so this serves up to `MOST_DICE`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import comb

import numpy as np

from deckwright.core.budget import OutOfBudget
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.words import Array

MOST_DICE = 14
_DENSE = 4_000_000  # multisets; more are looked up by binary search
_WITH_WILDS = 8_000_000  # multisets made for one card at a time, and kept for all
_STEP = 1 << 17  # machine words in one batch, to stay in the processor's cache


@cache
def subsets(dice: int, size: int) -> Array:
    """As bit masks, ascending."""
    return np.flatnonzero(np.bitwise_count(np.arange(1 << dice)) == size)


@cache
def _splits(dice: int, first: int, second: int) -> tuple[Array, Array]:
    """Split × subset of both sizes together: the places of its two parts among the subsets of each size."""
    whole = subsets(dice, first + second)
    members = np.nonzero(whole[:, None] >> np.arange(dice) & 1)[1].reshape(len(whole), first + second)
    parts = np.array(
        [(1 << members[:, list(some)]).sum(axis=1) for some in combinations(range(first + second), first)]
    )
    return subsets(dice, first).searchsorted(parts), subsets(dice, second).searchsorted(whole ^ parts)


def close_upward(table: Array) -> None:
    """What a subset fills, every larger one fills too."""
    for die in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, (1 << die) * table[0].size)
        halves[:, 1] |= halves[:, 0]


def finished(table: Array, sizes: Array, hands: Array) -> Array:
    """Hand × word of bits, from a closed table of subset × card × word. A hand's cards go smallest first."""
    dice, cards, words = len(table).bit_length() - 1, table.shape[1], table.shape[2]
    if hands.shape[1] == 1:
        alone: Array = table[-1, hands[:, 0]]
        return alone
    result = np.zeros((len(hands), words), table.dtype)
    codes = np.where(sizes[hands].sum(axis=1) <= dice, key(sizes[hands[:, :-1]], 128), -1)
    for code in np.unique(codes[codes >= 0]).tolist():
        group = np.flatnonzero(codes == code)
        shape = sizes[hands[group[0], :-1]].tolist()
        # Hands that differ only in their largest card share the work on the others.
        heads, head_of = _different(hands[group, :-1], cards)
        rest = (len(table) - 1) ^ subsets(dice, sum(shape))
        step = max(1, _STEP // (words * max(comb(dice, size) for size in list(accumulate(shape))[-3:])))
        for start in range(0, len(heads), step):
            filled = _together(table, heads[start : start + step], shape)
            members = np.flatnonzero((head_of >= start) & (head_of < start + step))
            for at in range(0, len(members), step):
                some = members[at : at + step]
                last = _part(table, rest, hands[group[some], -1])
                last &= filled.take(head_of[some] - start, axis=1)
                result[group[some]] = np.bitwise_or.reduce(last, axis=0)
    return result


def _together(table: Array, heads: Array, shape: list[int]) -> Array:
    """Subset × head × word: where just enough dice fill all of its cards, which have those sizes."""
    dice = len(table).bit_length() - 1
    right = _part(table, subsets(dice, shape[-1]), heads[:, -1])
    if len(shape) == 1:
        return right
    shorter, shorter_of = _different(heads[:, :-1], table.shape[1])
    left = _together(table, shorter, shape[:-1]).take(shorter_of, axis=1)
    both = np.zeros((comb(dice, sum(shape)), *right.shape[1:]), table.dtype)
    in_left, in_right = _splits(dice, sum(shape[:-1]), shape[-1])
    step = max(1, _STEP // (4 * both.size))  # with few hands, many splits at once
    for start in range(0, len(in_left), step):
        split = left.take(in_left[start : start + step], axis=0)
        split &= right.take(in_right[start : start + step], axis=0)
        both |= np.bitwise_or.reduce(split, axis=0) if step > 1 else split[0]
    return both


def key(rows: Array, base: int) -> Array:
    """A number for each row, equal only for equal rows."""
    numbers: Array = rows @ base ** np.arange(rows.shape[1], dtype=np.int64)[::-1]
    return numbers


def _different(rows: Array, base: int) -> tuple[Array, Array]:
    """The different rows, and each row's place among them."""
    _, firsts, places = np.unique(key(rows, base), return_index=True, return_inverse=True)
    return rows[firsts], places


def _part(table: Array, rows: Array, cards: Array) -> Array:
    part: Array = table.reshape(-1, table.shape[2]).take(rows[:, None] * table.shape[1] + cards, axis=0)
    return part


class RollTables:
    """Builds the table for some rolls. A card without needs (None) is one that takes no dice.

    Raises OutOfBudget if so many `wilds` fill the cards in too many ways.
    """

    def __init__(self, cards: Sequence[Needs | None], dice: int, alphabet: int, wilds: int) -> None:
        self.dice, self.cards, self._room = dice, len(cards), _WITH_WILDS
        self.free = [card for card, needs in enumerate(cards) if needs is None]
        faces = alphabet + bool(wilds)
        # A sorted multiset's rank among all of its size is the sum of these, by position and face.
        self.steps = np.array([[comb(face + i, i + 1) for face in range(faces)] for i in range(dice)])
        by_size: dict[int, dict[int, Array]] = {}
        for card, needs in enumerate(cards):
            if needs is not None and len(needs) and needs.grid.dice <= dice:
                ranks = [self._ranks(needs.letters), *self._with_wilds(needs.letters, wilds, alphabet)]
                by_size.setdefault(needs.grid.dice, {})[card] = np.concatenate(ranks)
        self.lookups = {size: _Lookup(ranks, comb(faces + size - 1, size)) for size, ranks in by_size.items()}

    def _ranks(self, multisets: Array) -> Array:
        ranks = np.zeros(multisets.shape[1], np.int64)
        for steps, faces in zip(self.steps, multisets, strict=False):
            ranks += steps[faces]
        return ranks

    def _with_wilds(self, needs: Array, most: int, wild: int) -> Iterator[Array]:
        """The ranks of the needs with one letter's place taken by a wild face, then two, and so on."""
        for letters in range(len(needs), max(0, len(needs) - most), -1):
            if letters * needs.shape[1] > _WITH_WILDS or self._room < 0:
                raise OutOfBudget
            fewer = np.concatenate([np.delete(needs, gone, axis=0) for gone in range(letters)], axis=1)
            needs = np.pad(fewer, ((0, 1), (0, 0)), constant_values=wild)
            ranks, firsts = np.unique(self._ranks(needs), return_index=True)
            needs, self._room = needs[:, firsts], self._room - len(ranks)
            yield ranks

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
