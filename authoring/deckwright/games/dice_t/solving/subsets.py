"""Which hands some rolls finish, for thousands of hands and rolls at once.

A *subset* of the dice is a bit mask, and a card's *size* is its number of die spaces. A *table* is an array
of subset × card × machine word, with one bit for each roll: whether those dice then fill that card. A hand is
*finished* where disjoint subsets fill its cards, which takes only ANDs and ORs of the table's entries.

To build a table, each multiset of faces gets a *rank*: its place among all those of its size. A subset fills
a card on a roll if the rank of what it shows is that of one of the card's needs.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import ceil, comb

import numpy as np

from deckwright.core.budget import OutOfBudget
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.words import Array

MOST_DICE = 14  # since a table has 2^dice rows
_MOST_INDEXED = 4_000_000  # multisets; more are looked up by binary search
_MOST_WITH_WILDS = 8_000_000  # multisets made for one card at a time, and kept for all
_BUFFER = 128  # items: NumPy copies rows that are shorter than its buffer, which is three times as slow
_BITS = 1 << np.arange(8, dtype=np.uint8)
_BATCH = 1 << 18  # machine words, to stay in the processor's cache


@cache
def list_subsets(dice: int, size: int) -> Array:
    """Return the subsets of one size, ascending."""
    return np.flatnonzero(np.bitwise_count(np.arange(1 << dice)) == size)


def close_upward(table: Array) -> None:
    """Mark in the table that whatever a subset fills, every larger one fills too."""
    with np.errstate():  # which puts the setting back
        np.setbufsize(_BUFFER)
        for die in range(len(table).bit_length() - 1):
            halves = table.reshape(-1, 2, (1 << die) * table[0].size)
            halves[:, 1] |= halves[:, 0]


def encode_rows(rows: Array, base: int) -> Array:
    """Return a number for each row that is equal only for equal rows."""
    numbers: Array = rows @ base ** np.arange(rows.shape[1], dtype=np.int64)[::-1]
    return numbers


def find_finished(table: Array, sizes: Array, hands: Array) -> Array:
    """Return for each hand, as bits, the rolls that finish it. The table must be closed upward.

    All but a hand's last card are its *head*, which takes just enough dice; the last gets the rest. Hands
    with the same head share the work on it, and a small head is less work.
    """
    dice, cards, words = len(table).bit_length() - 1, table.shape[1], table.shape[2]
    if hands.shape[1] == 1:
        return np.asarray(table[-1, hands[:, 0]])
    result = np.zeros((len(hands), words), table.dtype)
    codes = np.where(sizes[hands].sum(axis=1) <= dice, encode_rows(sizes[hands[:, :-1]], 128), -1)
    for code in np.unique(codes[codes >= 0]).tolist():
        group = np.flatnonzero(codes == code)  # the hands whose heads have the same sizes
        head_sizes = sizes[hands[group[0], :-1]].tolist()
        heads, head_of = _find_unique_rows(hands[group, :-1], cards)
        rest = (len(table) - 1) ^ list_subsets(dice, sum(head_sizes))
        step = max(1, _BATCH // (words * max(comb(dice, size) for size in list(accumulate(head_sizes))[-3:])))
        for start in range(0, len(heads), step):
            filled = _fill_heads(table, heads[start : start + step], head_sizes)
            members = np.flatnonzero((head_of >= start) & (head_of < start + step))
            for at in range(0, len(members), step):
                batch = members[at : at + step]
                last = _take_entries(table, rest, hands[group[batch], -1])
                last &= filled.take(head_of[batch] - start, axis=1)
                result[group[batch]] = np.bitwise_or.reduce(last, axis=0)
    return result


def _fill_heads(table: Array, heads: Array, sizes: list[int]) -> Array:
    """Return subset × head × word: where just enough dice fill all of its cards, which have those sizes."""
    dice = len(table).bit_length() - 1
    right = _take_entries(table, list_subsets(dice, sizes[-1]), heads[:, -1])
    if len(sizes) == 1:
        return right
    shorter, shorter_of = _find_unique_rows(heads[:, :-1], table.shape[1])
    left = _fill_heads(table, shorter, sizes[:-1]).take(shorter_of, axis=1)
    both = np.zeros((comb(dice, sum(sizes)), *right.shape[1:]), table.dtype)
    in_left, in_right = _list_splits(dice, sum(sizes[:-1]), sizes[-1])
    step = max(1, _BATCH // (4 * both.size))  # with few hands, many splits at once
    for start in range(0, len(in_left), step):
        split = left.take(in_left[start : start + step], axis=0)
        split &= right.take(in_right[start : start + step], axis=0)
        both |= np.bitwise_or.reduce(split, axis=0) if step > 1 else split[0]
    return both


@cache
def _list_splits(dice: int, first: int, second: int) -> tuple[Array, Array]:
    """Split each subset of `first + second` dice every way. Return each part's place in `list_subsets`."""
    whole = list_subsets(dice, first + second)
    members = np.nonzero(whole[:, None] >> np.arange(dice) & 1)[1].reshape(len(whole), first + second)
    splits = combinations(range(first + second), first)
    parts = np.array([(1 << members[:, list(split)]).sum(axis=1) for split in splits])  # split × subset
    others = whole ^ parts
    return list_subsets(dice, first).searchsorted(parts), list_subsets(dice, second).searchsorted(others)


def _find_unique_rows(rows: Array, base: int) -> tuple[Array, Array]:
    """Return the different rows, and each row's place among them."""
    _, firsts, places = np.unique(encode_rows(rows, base), return_index=True, return_inverse=True)
    return rows[firsts], places


def _take_entries(table: Array, subsets: Array, cards: Array) -> Array:
    entries: Array = table.reshape(-1, table.shape[2]).take(subsets[:, None] * table.shape[1] + cards, axis=0)
    return entries


class RollTables:
    """Builds the table for any rolls. A card without needs (None) counts as taking no dice.

    Raises OutOfBudget if so many dice with wild faces fill the cards in too many ways.
    """

    def __init__(self, cards: Sequence[Needs | None], dice: int, alphabet: int, wilds: int) -> None:
        self.dice, self.cards = dice, len(cards)
        self.diceless = [card for card, needs in enumerate(cards) if needs is None]
        self._room = _MOST_WITH_WILDS
        faces = alphabet + 1 if wilds else alphabet
        # A sorted multiset's rank is the sum of these, by position and face.
        self.terms = np.array([[comb(face + i, i + 1) for face in range(faces)] for i in range(dice)])
        by_size: dict[int, dict[int, Array]] = {}
        for card, needs in enumerate(cards):
            if needs and needs.grid.dice <= dice:
                ranks = [self._rank(needs.letters), *self._rank_with_wilds(needs.letters, wilds, alphabet)]
                by_size.setdefault(needs.grid.dice, {})[card] = np.concatenate(ranks)
        self.indices = {n: _RankIndex(ranks, comb(faces + n - 1, n)) for n, ranks in by_size.items()}

    def build(self, rolls: Array) -> Array:
        """Return the table, closed upward, for die × roll. The rolls come in a multiple of 64."""
        rolls = np.sort(rolls, axis=0)  # then every subset is sorted too
        table = np.zeros((1 << self.dice, self.cards, rolls.shape[1] // 64), np.uint64)
        table[0, self.diceless] = ~np.uint64(0)
        ranks = np.zeros((1, rolls.shape[1]), np.int64)  # subset × roll
        for size in range(1, max(self.indices, default=0) + 1):
            # A subset's rank is one term more than that of the same subset without its last die.
            subsets = list_subsets(self.dice, size)
            last = np.frexp(subsets)[1] - 1
            ranks = ranks.take(list_subsets(self.dice, size - 1).searchsorted(subsets ^ (1 << last)), axis=0)
            ranks += self.terms[size - 1][rolls].take(last, axis=0)
            if size in self.indices:
                self.indices[size].mark(ranks, subsets, table)
        close_upward(table)
        return table

    def _rank(self, multisets: Array) -> Array:
        ranks = np.zeros(multisets.shape[1], np.int64)
        for terms, faces in zip(self.terms, multisets, strict=False):
            ranks += terms[faces]
        return ranks

    def _rank_with_wilds(self, needs: Array, most: int, wild: int) -> Iterator[Array]:
        """Yield the ranks of the needs with one letter's place taken by a wild face, then two, and so on."""
        for letters in range(len(needs), max(0, len(needs) - most), -1):
            if letters * needs.shape[1] > _MOST_WITH_WILDS or self._room < 0:
                raise OutOfBudget
            fewer = np.concatenate([np.delete(needs, gone, axis=0) for gone in range(letters)], axis=1)
            needs = np.pad(fewer, ((0, 1), (0, 0)), constant_values=wild)
            ranks, firsts = np.unique(self._rank(needs), return_index=True)
            needs = needs[:, firsts]
            self._room -= len(ranks)
            yield ranks


class _RankIndex:
    """Maps the rank of a multiset to the cards of one size that it fills, eight cards to a byte."""

    def __init__(self, ranks: dict[int, Array], multisets: int) -> None:
        self.cards = list(ranks)
        sparse = multisets > _MOST_INDEXED
        self.known = np.unique(np.concatenate([*ranks.values(), [multisets]])) if sparse else None
        columns = multisets if self.known is None else len(self.known)
        self.fills = np.zeros((ceil(len(ranks) / 8), columns), np.uint8)
        for number, own in enumerate(ranks.values()):
            self.fills[number >> 3, self._find_columns(own)] |= 1 << (number & 7)

    def mark(self, ranks: Array, subsets: Array, table: Array) -> None:
        """Write these cards' entries for the subsets, given the rank that each shows on each roll."""
        columns = self._find_columns(ranks)
        for byte, fills in enumerate(self.fills):
            cards = self.cards[byte * 8 : byte * 8 + 8]
            found = fills.take(columns)[:, None] & _BITS[: len(cards), None]  # subset × card × roll
            table[subsets[:, None], cards] = np.packbits(found).view(np.uint64).reshape(*found.shape[:2], -1)

    def _find_columns(self, ranks: Array) -> Array:
        if self.known is None:
            return ranks
        columns = self.known.searchsorted(ranks)
        return np.where(self.known[columns] == ranks, columns, len(self.known) - 1)  # the last fills nothing
