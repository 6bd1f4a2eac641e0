"""The chance that one roll fills a card, from thousands of rolls tested at once.

A *level* is a letter with a count: "an E", "a second E". That makes a need a plain set of levels. Each level
has a row of bits, one for each roll, that tells which rolls show it. The AND of a need's rows is then the
rolls that meet it, and the OR over all the needs is the rolls that fill the card.
"""

import math
from typing import NamedTuple

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.solving.needs import Needs, count_repeats
from deckwright.games.dice_t.solving.search import LetterDice, find_fills
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import OFFENSIVE

_ROLLS = 32_768
_EVERY_ROLL_UP_TO = 6**6
_SEARCHED_ROLLS = 10_000  # enough for ±0.01
_FEWEST_ROLLS = 100
_BATCH = 1 << 18  # machine words


class Estimate(NamedTuple):
    """A chance, and its margin at 95% confidence."""

    odds: float
    margin: float


class RollSample:
    """Rolls to measure cards against: `count` random ones, or every roll if there are few."""

    def __init__(self, dice: LetterDice, words: WordIndex, seed: int, count: int = _ROLLS) -> None:
        self.words = words
        self.exact = math.prod(map(len, dice.faces)) <= _EVERY_ROLL_UP_TO
        self.rolls = dice.list_rolls() if self.exact else dice.roll(count, np.random.default_rng([seed, 1]))
        self.size: int = self.rolls.shape[1]
        counts = np.array([(self.rolls == n).sum(axis=0, dtype=np.uint8) for n in range(len(words.letters))])
        self._shows = np.concatenate([counts > level for level in range(dice.count)])  # level × roll
        wilds = (self.rolls == words.wild).sum(axis=0)
        # By how many wild faces they show: the rolls, and their levels as bits.
        self._by_wilds = {
            count: (rolls := np.flatnonzero(wilds == count), _pack_bits(self._shows.take(rolls, axis=1)))
            for count in np.unique(wilds).tolist()
        }
        self._surprise = -np.log(self._shows.mean(axis=1) + 1e-12).astype(np.float32)

    def odds(self, needs: Needs, rarity: int = OFFENSIVE, without: int | None = None) -> float:
        """Return the share of the rolls that meet a need that is no rarer, and is `without` some letter."""
        if needs.grid.dice > len(self.rolls):
            return 0.0
        letters = needs.letters[:, : needs.count_up_to(rarity)]
        if without is not None:
            letters = letters[:, (letters != without).all(axis=0)]
        levels = count_repeats(letters).astype(np.uint16) * len(self.words.letters) + letters
        order = np.argsort(self._surprise[levels].sum(axis=0))
        return sum(self._count_hits(levels, order, wilds) for wilds in self._by_wilds) / self.size

    def add_margin(self, odds: float) -> Estimate:
        """Return odds that were measured on this sample, with their margin."""
        return Estimate(odds, 0.0) if self.exact else _estimate(odds, self.size)

    def search_odds(self, grid: Grid, budget: Budget) -> Estimate | None:
        """Estimate the odds of a grid too open to list, roll by roll. None if the budget ends too soon."""
        filled = []
        order = np.random.default_rng(0).permutation(self.size)[:_SEARCHED_ROLLS]
        try:
            for roll in self.rolls[:, order].T.tolist():
                dice = LetterDice(self.words.decode(roll), self.words)
                filled.append(find_fills([grid], dice, budget) is not None)
        except OutOfBudget:
            if len(filled) < _FEWEST_ROLLS:
                return None
        return _estimate(filled.count(True) / len(filled), len(filled))

    def _count_hits(self, levels: Array, order: Array, wilds: int) -> int:
        """Count the rolls with so many wild faces that meet a need.

        The likeliest needs go first, and the rolls that they meet drop out of the later work.
        """
        rolls, bits = self._by_wilds[wilds]
        total, start = len(rolls), 0
        levels_used = int(levels.max(initial=0)) + 1
        hits = np.zeros(bits.shape[1], np.uint64)
        while start < len(order):
            batch = levels[:, order[start : start + max(1, _BATCH // bits.shape[1] // (1 + wilds))]]
            start += batch.shape[1]
            hits |= np.bitwise_or.reduce(_test_needs(bits, batch, min(wilds, len(levels))), axis=0)
            if start < len(order) and np.bitwise_count(hits).sum() > len(rolls) / 2:
                rolls = rolls[np.unpackbits(hits.view(np.uint8), count=len(rolls)) == 0]
                if not len(rolls):
                    return total
                bits = _pack_bits(self._shows[:levels_used, rolls])
                hits = np.zeros(bits.shape[1], np.uint64)
        return total - len(rolls) + int(np.unpackbits(hits.view(np.uint8), count=len(rolls)).sum())


def _test_needs(bits: Array, needs: Array, wilds: int) -> Array:
    """Return for each need, as bits, the rolls that lack no more of its levels than they have wild faces."""
    lacking: list[Array] = [bits[needs[0]]]  # none of the levels so far, at most one, and so on
    lacking += [np.full_like(lacking[0], ~np.uint64(0)) for _ in range(wilds)]
    for level in needs[1:]:
        shown = bits[level]
        for most in range(wilds, -1, -1):
            lacking[most] &= shown
            if most:
                lacking[most] |= lacking[most - 1]
    return lacking[-1]


def _estimate(share: float, trials: int) -> Estimate:
    return Estimate(share, max(1.96 * math.sqrt(share * (1 - share) / trials), 3 / trials))


def _pack_bits(rows: Array) -> Array:
    """Pack each row of truth values into 64-bit words, padded with zeros."""
    packed = np.zeros((len(rows), math.ceil(rows.shape[1] / 64) * 8), np.uint8)
    packed[:, : math.ceil(rows.shape[1] / 8)] = np.packbits(rows, axis=1)
    return packed.view(np.uint64)
