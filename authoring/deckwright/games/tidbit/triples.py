"""The tables behind all of Tidbit's figures: for each theme, which triples of tile kinds build a word.

A kind is a tile apart from its copies, and is known here by a number. Once a theme has its table, the chance
for one line is a sum over it, and judging a sampled tableau takes one look-up for each line.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.games.tidbit.matching import WILD, Match, Tile, list_lines

Array = NDArray[Any]
_Fit = tuple[int, int, int, int]  # where a tile fits in a word: start, end, its kind, and the word's length

_BATCH_SIZE = 1 << 20  # triples
_CROWDED = 60  # fits in one word, above which there are too many to try in threes


class TripleFinder:
    """Makes a table for any theme. Kinds are numbered by their place in `kinds`."""

    def __init__(self, kinds: Sequence[Tile], match: Match) -> None:
        self.kinds, self.match = kinds, match
        self._kinds_showing: dict[str, list[int]] = defaultdict(list)
        for kind, tile in enumerate(kinds):
            for choice in tile:
                self._kinds_showing[choice].append(kind)
        self._wild_kinds = self._kinds_showing.pop(WILD, [])
        self._lengths = sorted(set(map(len, self._kinds_showing)))

    def tabulate(self, words: Sequence[str]) -> Array:
        """Return kind × kind × kind, as a line reads: whether those tiles build one of the words."""
        forwards = np.zeros((len(self.kinds),) * 3, bool)  # with the tiles in the word's order
        by_count: dict[int, list[list[_Fit]]] = defaultdict(list)
        for fits in map(self._find_fits, words):
            if len(fits) > _CROWDED:
                self._mark_crowded(fits, forwards)
            elif len(fits) >= 3:
                by_count[len(fits)].append(fits)
        for count, group in by_count.items():
            step = max(1, _BATCH_SIZE // len(_choose_three(count)[0]))
            for start in range(0, len(group), step):
                self._mark_batch(np.array(group[start : start + step], np.int16), forwards)
        other_orders = [(2, 1, 0)] if self.match == "in-order" else list(permutations(range(3)))[1:]
        table = forwards.copy()
        for order in other_orders:
            table |= forwards.transpose(order)
        return table

    def _find_fits(self, word: str) -> list[_Fit]:
        """Return everywhere that a tile fits in the word, in reading order."""
        fits = [
            (start, start + length, kind, len(word))
            for start in range(len(word))
            for length in self._lengths
            if start + length <= len(word)
            for kind in self._kinds_showing.get(word[start : start + length], ())
        ]
        for kind in self._wild_kinds:
            fits += [(n, n + 1, kind, len(word)) for n, letter in enumerate(word) if letter.isalpha()]
            fits.sort()
        return fits

    def _mark_batch(self, fits: Array, table: Array) -> None:
        """Mark the triples of words with equally many fits. In reading order, neighbours tell any overlap."""
        starts, ends, kinds, lengths = fits.transpose(2, 0, 1)
        a, b, c = _choose_three(fits.shape[1])
        if self.match == "exact":
            touching = (ends[:, a] == starts[:, b]) & (ends[:, b] == starts[:, c])
            builds = touching & (starts[:, a] == 0) & (ends[:, c] == lengths[:, c])
        else:
            builds = (ends[:, a] <= starts[:, b]) & (ends[:, b] <= starts[:, c])
        table[kinds[:, a][builds], kinds[:, b][builds], kinds[:, c][builds]] = True

    def _mark_crowded(self, fits: list[_Fit], table: Array) -> None:
        """Mark one word's triples by their middle tile: any tile before it goes with any after it."""
        starts, ends, kinds, lengths = np.array(fits).T
        for start, end in {(start, end) for start, end, _, _ in fits}:
            before, after = ends <= start, starts >= end
            if self.match == "exact":
                before, after = (starts == 0) & (ends == start), (starts == end) & (ends == lengths)
            sides = (before, (starts == start) & (ends == end), after)
            table[np.ix_(*(np.unique(kinds[side]) for side in sides))] = True


@cache
def _choose_three(count: int) -> Array:
    return np.array(list(combinations(range(count), 3))).T


def compute_line_chance(table: Array, copies: Array) -> float:
    """Return the exact chance that three tiles drawn from the deck build a word."""
    n, kinds = copies.astype(float), np.arange(len(copies))
    # All ways with replacement, less those that take one physical tile twice; thrice was removed three times.
    ways = np.einsum("abc,a,b,c->", table, n, n, n, optimize=False)
    for twice in (table[kinds, kinds, :], table[kinds, :, kinds], table[:, kinds, kinds].T):
        ways -= n @ twice @ n
    ways += 2 * n @ table[kinds, kinds, kinds]
    return float(ways / (n.sum() * (n.sum() - 1) * (n.sum() - 2)))


def sample_tableaux(deck_size: int, cells: int, count: int, seed: int) -> Array:
    """Return cell × tableau: for each of `count` random tableaux, its tiles' positions in the deck."""
    random = np.random.default_rng([seed, 1])
    drawn = np.zeros((cells, count), np.int64)
    for cell in range(cells):
        drawn[cell] = random.integers(deck_size - cell, size=count)
        for earlier in np.sort(drawn[:cell], axis=0):
            drawn[cell] += drawn[cell] >= earlier  # a mask: step over the positions that are taken
    return drawn


def index_lines(tableaux: Array, kinds: int) -> Array:
    """Return line × tableau: each line's index in a flattened table, from cell × tableau of kinds."""
    lines = list_lines(isqrt(len(tableaux)))
    return np.array([(tableaux[a] * kinds + tableaux[b]) * kinds + tableaux[c] for a, b, c in lines])
