"""For every three kinds of tile, which themes have a word: the table behind all of Tidbit's figures."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.games.tidbit.matching import WILD, Match, Tile, lines_of

Array = NDArray[Any]

_STEP = 1 << 20  # triples in one batch
_CROWDED = 60  # places for tiles in one word


class Triples:
    """Tiles are numbered by their place in `kinds`."""

    def __init__(self, kinds: Sequence[Tile], match: Match) -> None:
        self.kinds, self.match = kinds, match
        self._shown: dict[str, list[int]] = defaultdict(list)  # the kinds that show some letters
        for kind, tile in enumerate(kinds):
            for choice in tile:
                self._shown[choice].append(kind)
        self._wild = self._shown.pop(WILD, [])
        self._lengths = sorted(set(map(len, self._shown)))

    def served(self, words: Sequence[str]) -> Array:
        """Kind × kind × kind, as a line reads: whether they build one of the words."""
        table = np.zeros((len(self.kinds),) * 3, bool)
        by_count: dict[int, list[list[tuple[int, int, int, int]]]] = defaultdict(list)
        for word in words:
            found = [
                (start, start + length, kind, len(word))
                for start in range(len(word))
                for length in self._lengths
                if start + length <= len(word)
                for kind in self._shown.get(word[start : start + length], ())
            ]
            for kind in self._wild:
                found += [(n, n + 1, kind, len(word)) for n, letter in enumerate(word) if letter.isalpha()]
                found.sort()
            if len(found) > _CROWDED:
                self._mark_crowded(found, table)
            elif len(found) >= 3:
                by_count[len(found)].append(found)
        for count, group in by_count.items():
            step = max(1, _STEP // len(_choices(count)[0]))
            for start in range(0, len(group), step):
                self._mark(np.array(group[start : start + step], np.int16), table)
        orders = [(2, 1, 0)] if self.match == "in-order" else list(permutations(range(3)))[1:]
        served = table.copy()
        for order in orders:
            served |= table.transpose(order)
        return served

    def _mark(self, found: Array, table: Array) -> None:
        """Words with equally many places for tiles.

        Places are in reading order, so neighbours tell overlap.
        """
        starts, ends, kinds, lengths = found.transpose(2, 0, 1)
        a, b, c = _choices(found.shape[1])
        if self.match == "exact":
            fits = (
                (starts[:, a] == 0)
                & (ends[:, a] == starts[:, b])
                & (ends[:, b] == starts[:, c])
                & (ends[:, c] == lengths[:, c])
            )
        else:
            fits = (ends[:, a] <= starts[:, b]) & (ends[:, b] <= starts[:, c])
        table[kinds[:, a][fits], kinds[:, b][fits], kinds[:, c][fits]] = True

    def _mark_crowded(self, found: list[tuple[int, int, int, int]], table: Array) -> None:
        """A word with too many places to try in threes: around a middle, any first goes with any last."""
        starts, ends, kinds, lengths = np.array(found).T
        for start, end in {(start, end) for start, end, _, _ in found}:
            before, after = ends <= start, starts >= end
            if self.match == "exact":
                before, after = (starts == 0) & (ends == start), (starts == end) & (ends == lengths)
            sides = (before, (starts == start) & (ends == end), after)
            table[np.ix_(*(np.unique(kinds[side]) for side in sides))] = True


@cache
def _choices(count: int) -> Array:
    return np.array(list(combinations(range(count), 3))).T


def line_chance(served: Array, copies: Array) -> float:
    """The exact chance that three tiles drawn from the deck build a word."""
    n, kinds = copies.astype(float), np.arange(len(copies))
    # All ways with replacement, less those that take one physical tile twice; thrice was removed three times.
    ways = np.einsum("abc,a,b,c->", served, n, n, n, optimize=False)
    for twice in (served[kinds, kinds, :], served[kinds, :, kinds], served[:, kinds, kinds].T):
        ways -= n @ twice @ n
    ways += 2 * n @ served[kinds, kinds, kinds]
    return float(ways / (n.sum() * (n.sum() - 1) * (n.sum() - 2)))


def tableaux(size: int, cells: int, count: int, seed: int) -> Array:
    """Cell × tableau: different places in a deck of that size."""
    random = np.random.default_rng([seed, 1])
    drawn = np.zeros((cells, count), np.int64)
    for cell in range(cells):
        drawn[cell] = random.integers(size - cell, size=count)
        for earlier in np.sort(drawn[:cell], axis=0):
            drawn[cell] += drawn[cell] >= earlier
    return drawn


def line_keys(kinds: Array, total: int) -> Array:
    """Line × tableau: each line's place in a flattened table, from cell × tableau of kinds."""
    return np.array(
        [(kinds[a] * total + kinds[b]) * total + kinds[c] for a, b, c in lines_of(isqrt(len(kinds)))]
    )
