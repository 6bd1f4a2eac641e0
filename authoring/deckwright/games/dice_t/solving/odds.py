"""The chance that one roll fills a card."""

import math
from dataclasses import dataclass

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.search import Dice, find_fills
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import OFFENSIVE

ROLLS = 32_768
_EVERY_ROLL_UP_TO = 6**6
_SEARCHED_ROLLS = 10_000  # enough for ±0.01
_FEWEST_ROLLS = 100
_STEP = 1 << 18  # machine words in one batch


@dataclass(frozen=True)
class Estimate:
    odds: float
    margin: float  # at 95%


class RollSample:
    """Many rolls at once: for each level ("a second E"), which rolls show it."""

    def __init__(self, dice: Dice, words: WordIndex, seed: int, count: int = ROLLS) -> None:
        self.words = words
        self.exact = math.prod(map(len, dice.faces)) <= _EVERY_ROLL_UP_TO
        self.rolls = dice.every_roll() if self.exact else dice.rolls(count, np.random.default_rng([seed, 1]))
        self.size: int = self.rolls.shape[1]
        counts = np.array(
            [(self.rolls == letter).sum(axis=0, dtype=np.uint8) for letter in range(len(words.letters))]
        )
        self._shows = np.concatenate([counts > level for level in range(dice.count)])
        wilds = (self.rolls == words.wild).sum(axis=0)
        # By how many wild faces they show: the rolls, and their levels as bits.
        self._sorts = {
            count: (rolls := np.flatnonzero(wilds == count), _packed(self._shows.take(rolls, axis=1)))
            for count in np.unique(wilds).tolist()
        }
        self._surprise = -np.log(self._shows.mean(axis=1) + 1e-12).astype(np.float32)

    def odds(self, needs: Needs, rarity: int = OFFENSIVE, without: int | None = None) -> float:
        """In words no rarer than asked; and `without` a letter, by the fills that take no die for it."""
        if needs.grid.dice > len(self.rolls):
            return 0.0
        levels = needs.levels[:, : needs.up_to(rarity)]
        if without is not None:
            levels = levels[:, ~needs.wanting(without)[: levels.shape[1]]]
        order = np.argsort(self._surprise[levels].sum(axis=0))
        return sum(self._met(levels, order, wilds) for wilds in self._sorts) / self.size

    def _met(self, levels: Array, order: Array, wilds: int) -> int:
        """How many of the rolls with so many wild faces meet a need.

        The likeliest needs go first, and the rolls that they meet drop out of the later work.
        """
        rolls, bits = self._sorts[wilds]
        total, start, used = len(rolls), 0, int(levels.max(initial=0)) + 1
        met = np.zeros(bits.shape[1], np.uint64)
        while start < len(order):
            batch = levels[:, order[start : start + max(1, _STEP // bits.shape[1] // (1 + wilds))]]
            start += batch.shape[1]
            met |= np.bitwise_or.reduce(_meeting(bits, batch, min(wilds, len(levels))), axis=0)
            if start < len(order) and np.bitwise_count(met).sum() > len(rolls) / 2:
                rolls = rolls[np.unpackbits(met.view(np.uint8), count=len(rolls)) == 0]
                if not len(rolls):
                    return total
                bits = _packed(self._shows[:used, rolls])
                met = np.zeros(bits.shape[1], np.uint64)
        return total - len(rolls) + int(np.unpackbits(met.view(np.uint8), count=len(rolls)).sum())

    def estimate(self, odds: float) -> Estimate:
        return Estimate(odds, 0.0 if self.exact else _margin(odds, self.size))

    def searched_odds(self, grid: Grid, budget: Budget) -> Estimate | None:
        """For a grid too open to list: search roll by roll while the budget lasts."""
        hits = tried = 0
        order = np.random.default_rng(0).permutation(self.size)[:_SEARCHED_ROLLS]
        try:
            for roll in self.rolls[:, order].T.tolist():
                dice = Dice([self.words.faces[face] for face in roll], self.words)
                hits += find_fills([grid], self.words, dice, budget) is not None
                tried += 1
        except OutOfBudget:
            if tried < _FEWEST_ROLLS:
                return None
        return Estimate(hits / tried, _margin(hits / tried, tried))


def _meeting(bits: Array, needs: Array, wilds: int) -> Array:
    """Need × word of bits: the rolls that lack no more of its levels than they have wild faces."""
    lacking = [bits[needs[0]]]  # none of the levels so far, at most one, and so on
    lacking += [np.full_like(lacking[0], ~np.uint64(0)) for _ in range(wilds)]
    for level in needs[1:]:
        shown = bits[level]
        for most in range(wilds, -1, -1):
            lacking[most] &= shown
            if most:
                lacking[most] |= lacking[most - 1]
    meeting: Array = lacking[-1]
    return meeting


def _margin(share: float, trials: int) -> float:
    return max(1.96 * math.sqrt(share * (1 - share) / trials), 3 / trials)


def _packed(rows: Array) -> Array:
    packed = np.zeros((len(rows), -(-rows.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-rows.shape[1] // 8)] = np.packbits(rows, axis=1)
    return packed.view(np.uint64)
