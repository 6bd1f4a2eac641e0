"""Wants reduced to whole numbers: how each scores a hand or a roll, and when its outcome is settled.

Each card or face has a row of *values*, in which each target has its own columns. A total's value is what
the card adds. For the other targets a value is a code from 1 up, and 0 fills the columns that a card leaves.

A target scores whole hands, for sampling. It also follows a hand as it is dealt, for a lattice: there the
hand so far is a few *tallies*, such as how many it has of each rank.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

import numpy as np

Array = np.ndarray[Any, Any]

UNBOUNDED = 2**58  # an end that no score reaches


class Outlook(NamedTuple):
    """What is still to come, for each of some unfinished hands."""

    picks: Array  # how many cards or dice
    low: Array  # tally × hand: the least that they can add
    high: Array  # and the most


@dataclass(frozen=True)
class Target(ABC):
    """A score that must end from `least` to `most`."""

    columns: slice
    least: int
    most: int
    codes: int  # the highest value, unless it is a total
    work: ClassVar[int] = 3  # to follow one tally of a hundred hands through a step

    @property
    def width(self) -> int:
        """The most values that a card has for it."""
        return int(self.columns.stop - self.columns.start)

    @abstractmethod
    def score(self, values: Array) -> Array:
        """Return each hand's score, given its values as hand × value, in rising order."""

    @abstractmethod
    def settle(self, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Say which unfinished hands (tally × hand) will surely meet the target, and which can't.

        Whatever can no longer matter is cleared from `tallies`, so that hands with the same prospects merge.
        """

    def tally(self, values: Array) -> Array:
        """Return what each card adds to the tallies, as card × tally. The first and last are spare."""
        tallies = np.zeros((len(values), self.codes + 2), np.int16)
        np.put_along_axis(tallies, values[:, self.columns], 1, axis=1)
        tallies[:, 0] = 0
        return tallies

    def gather(self, values: Array, hands: Array) -> Array:
        """Return hand × value: what some hands hold. `hands` is pick × hand, of rows of `values`."""
        held: Array = values[:, self.columns].astype(np.int32)[hands.T]
        return held.reshape(len(held), len(hands) * self.width)

    def measure_miss(self, held: Array) -> Array:
        """Return how far the score of each gathered hand is out of bounds."""
        score = self.score(np.sort(held, axis=1))
        miss: Array = np.maximum(self.least - score, score - self.most).clip(0)
        return miss


class Total(Target):
    """The sum of the values. A count of cards is a sum of ones."""

    work = 8

    def score(self, values: Array) -> Array:
        """Add the values up."""
        return np.asarray(values.sum(axis=1))

    def gather(self, values: Array, hands: Array) -> Array:
        """Return each hand's total, which is all that matters of it."""
        return np.asarray(values[:, self.columns][hands].sum(axis=0))

    def tally(self, values: Array) -> Array:
        """Return one tally: the total."""
        return values[:, self.columns]

    def settle(self, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Compare the least and the most that the total can become with the bounds."""
        low, high = tallies[0] + outlook.low[0], tallies[0] + outlook.high[0]
        return (low >= self.least) & (high <= self.most), (high < self.least) | (low > self.most)


@dataclass(frozen=True)
class KeptTotal(Target):
    """The sum of the amounts of the `keep` highest codes."""

    keep: int
    amounts: Array  # by code
    work = 20

    def score(self, values: Array) -> Array:
        """Add up the amounts that are kept."""
        return np.asarray(self.amounts[values[:, -self.keep :]].sum(axis=1))

    def tally(self, values: Array) -> Array:
        """Return tallies that are large enough to hold a sum."""
        return super().tally(values).astype(np.int64)

    def settle(self, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Drop what won't be kept, and move what surely will into the spare tallies: a sum and a number."""
        held, coming = tallies[-2:0:-1], outlook.high[-2:0:-1]  # the highest first
        room = self.keep - tallies[-1] - (_accumulate(held) - held)
        held[:] = room.clip(0, held)
        safe = held * (_accumulate(coming) == coming)  # nothing higher can come
        held -= safe
        tallies[0] += self.amounts[:0:-1] @ safe
        tallies[-1] += safe.sum(axis=0)
        is_over = (tallies[-1] == self.keep) | (outlook.picks == 0)
        is_within = (tallies[0] >= self.least) & (tallies[0] <= self.most)
        return is_over & is_within, is_over & ~is_within


class Pattern(Target):
    """A score that a further card can only raise. It has one bound: it gets there, or it doesn't."""

    @abstractmethod
    def reach(self, score: int, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Say which hands have reached the score, and which still may. Clear the tallies that can't help."""

    def settle(self, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Meet a `least` by reaching it, and a `most` by failing to pass it."""
        score = self.least if self.most == UNBOUNDED else self.most + 1
        reached = possible = np.ones(len(outlook.picks), bool)
        if score > 0:
            reached, possible = self.reach(score, tallies, outlook)
        return (reached, ~possible) if self.most == UNBOUNDED else (~possible, reached)


class Same(Pattern):
    """The most cards that share a value."""

    def score(self, values: Array) -> Array:
        """Find the longest stretch of equal values."""
        return _measure_stretches(values[:, 1:] == values[:, :-1], values > 0)

    def reach(self, score: int, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Keep only the values that can still be held often enough."""
        viable = tallies + outlook.high >= score
        tallies *= viable
        return tallies.max(axis=0) >= score, np.asarray(viable.any(axis=0))


class Different(Pattern):
    """The number of different values."""

    def score(self, values: Array) -> Array:
        """Count the values that differ from the one before."""
        return np.asarray(np.count_nonzero(np.diff(values, prepend=0), axis=1))

    def reach(self, score: int, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Move the values that can't come again into the first tally, where only their number is kept."""
        held, coming = tallies[1:] > 0, outlook.high[1:] > 0
        found = tallies[0] + held.sum(axis=0)
        tallies[1:] = still_open = held & coming
        tallies[0] = found - still_open.sum(axis=0)
        new = np.minimum((coming & ~held).sum(axis=0), outlook.picks * self.width)
        return found >= score, found + new >= score


class Run(Pattern):
    """The longest run of consecutive codes. No card may have two codes that one wanted run could hold."""

    def score(self, values: Array) -> Array:
        """Find the longest stretch that has no gap, counting each value once."""
        steps = np.diff(values, prepend=0)
        return _measure_stretches(steps[:, 1:] <= 1, steps > 0)

    def reach(self, score: int, tallies: Array, outlook: Outlook) -> tuple[Array, Array]:
        """Keep only the values that lie in some run which the cards to come can complete."""
        held = tallies > 0
        if score > len(held):
            return (np.zeros(held.shape[1], bool),) * 2
        missing = _count_in_windows(~held, score)
        viable = (missing <= outlook.picks) & (_count_in_windows(~held & (outlook.high == 0), score) == 0)
        tallies[:] = held & (_count_in_windows(np.pad(viable, ((score - 1,), (0,))), score) > 0)
        return (missing == 0).any(axis=0), viable.any(axis=0)


def _count_in_windows(marks: Array, length: int) -> Array:
    """Count the marks in each `length` consecutive rows."""
    sums = _accumulate(np.pad(marks, ((1, 0), (0, 0))).astype(np.int16))
    return np.asarray(sums[length:] - sums[:-length])


def _accumulate(rows: Array) -> Array:
    """Return running totals down the rows. On a few long rows, `cumsum` is several times slower."""
    if rows.shape[1] < len(rows):
        return rows.cumsum(axis=0, dtype=rows.dtype)
    return np.array(list(accumulate(rows)))


def _measure_stretches(goes_on: Array, counts: Array) -> Array:
    """Return each hand's longest stretch, given which values count and where a stretch `goes_on`."""
    longest = length = counts[:, 0].astype(np.int64)
    for place in range(1, counts.shape[1]):
        length = length * goes_on[:, place - 1] + counts[:, place]
        longest = np.maximum(longest, length)
    return longest


@dataclass(frozen=True)
class Goal:
    """The targets that must all be met at once."""

    targets: Sequence[Target]

    @property
    def width(self) -> int:
        """The most values that a card has for any one target."""
        return max(each.width for each in self.targets)

    def is_met(self, values: Array, hands: Array) -> Array:
        """Say which hands or rolls meet every target. `hands` is pick × hand, of rows of `values`."""
        misses = [each.measure_miss(each.gather(values, hands)) for each in self.targets]
        return np.asarray(~np.any(misses, axis=0))

    def try_swaps(self, values: Array, hands: Array, pick: int, rows: Array) -> Array:
        """Return row × hand: by how much the targets are missed, with each of `rows` in place of one pick."""
        misses, others = np.zeros((len(rows), hands.shape[1]), np.int64), np.delete(hands, pick, axis=0)
        for target in self.targets:
            held = np.pad(target.gather(values, others), ((0, 0), (target.width, 0)))
            # Rows that are alike to this target are tried once.
            alike, which = np.unique(values[rows, target.columns], return_inverse=True, axis=0)
            for number, own in enumerate(alike):
                held[:, : target.width] = own
                misses[which.ravel() == number] += target.measure_miss(held)
        return misses

    def count_swap_work(self, values: Array, picks: int) -> int:
        """Return how many values `try_swaps` looks at in one hand, to try every row."""
        work = picks * len(self.targets)
        for each in self.targets:
            swaps = len(np.unique(values[:, each.columns], axis=0))
            work += swaps * (2 if isinstance(each, Total) else picks * each.width)
        return work
