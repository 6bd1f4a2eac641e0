"""Counts that could be changed for other odds, and the moves between them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from deckwright.checks.odds.lattice import Array
from deckwright.core.budget import Budget

NONE = -1  # in a move, for no count
_BATCH = 400_000  # steps at once, to bound memory


@dataclass(frozen=True)
class Space:
    """A point is a set of counts. Each move raises one count, lowers one, or does both."""

    start: Array
    floor: Array
    ceiling: Array
    raises: Array  # by move, which count
    lowers: Array
    # From some points (point × count) and the moves to try (point × move): the odds after each, or NaN.
    estimate: Callable[[Array, Array], Array]
    cost: int  # of that, for one point
    upkeep: int = 0  # and for one call
    rough: bool = False  # its estimates are sampled
    useless: Callable[[Array], Array] | None = None  # the moves that no smallest change needs next
    same_size: bool = False  # the counts must come to what they did

    @property
    def steps(self) -> int:
        """To look from one point."""
        return self.cost + 2 * len(self.raises) + 1

    def look(self, points: Array, moves: Array, budget: Budget) -> Array:
        """Point × move: the odds after each of the `moves`, and NaN for the rest."""
        odds = np.empty(moves.shape)
        for first in range(0, len(points), batch := max(1, _BATCH // self.steps)):
            some = slice(first, first + batch)
            budget.spend(len(points[some]) * self.steps + self.upkeep)
            with np.errstate(all="ignore"):
                odds[some] = self.estimate(points[some], moves[some])
        return np.where(moves & np.isfinite(odds), odds, np.nan)

    def moved(self, points: Array, moves: Array) -> Array:
        after, rows = np.pad(points, ((0, 0), (0, 1))), np.arange(len(points))
        after[rows, self.raises[moves]] += 1
        after[rows, self.lowers[moves]] -= 1
        return after[:, :-1]

    def distance(self, point: Array) -> int:
        """From the start, in moves."""
        return int(abs(point - self.start).sum()) // (2 if NONE not in self.raises else 1)

    def grown(self, points: Array) -> Array:
        """Point × move: by how much the counts' sum is then off, where that matters."""
        growth = np.where(self.raises == NONE, -1, self.lowers == NONE)
        off: Array = ((points - self.start).sum(axis=1)[:, None] + growth) * self.same_size
        return off

    def onward(self, points: Array) -> Array:
        """Point × move: those that lead away from the start."""
        may_rise, may_fall = points < self.ceiling, points > self.floor
        moves = self._moves(points, may_rise & (points >= self.start), may_fall & (points <= self.start))
        return moves & ~self.useless(points) if self.useless else moves

    def back(self, points: Array) -> Array:
        """Those that undo one."""
        return self._moves(points, points < self.start, points > self.start)

    def _moves(self, points: Array, may_rise: Array, may_fall: Array) -> Array:
        rise, fall = (np.pad(each, ((0, 0), (0, 1)), constant_values=True) for each in (may_rise, may_fall))
        moves: Array = rise[:, self.raises] & fall[:, self.lowers] & (abs(self.grown(points)) <= 1)
        return moves


def single_moves(counts: int) -> tuple[Array, Array]:
    """Raising each count, then lowering each."""
    every, nothing = np.arange(counts), np.full(counts, NONE)
    return np.concatenate([every, nothing]), np.concatenate([nothing, every])
