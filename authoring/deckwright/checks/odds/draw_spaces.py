"""The copies of each sort in a deck, as a space to search for other odds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from deckwright.checks.odds.lattice import (
    OPEN,
    Array,
    Goal,
    draw_steps,
    lattice_of,
    size_of,
    upkeep_of,
    worths,
)
from deckwright.checks.odds.sampling import dealt, totals_of
from deckwright.checks.odds.space import Space, single_moves
from deckwright.core.budget import Budget

_GHOST = 1e-10  # the weight of a copy that isn't there, so that a hopeless deck still shows what it lacks
_HANDS = 20_000  # for one rough estimate


@dataclass(frozen=True)
class Copies:
    sorts: Array  # sort × want
    start: Array
    floor: Array
    ceiling: Array
    size: int  # of the draw
    goal: Goal
    direction: int  # 1 if higher odds can only help, -1 if lower can, and 0 if they may go too far
    same_size: bool

    def counted(self, budget: Budget) -> Space:
        """With one lattice for all of its points, weighed for many at once."""
        steps = draw_steps(self.sorts, self.ceiling.tolist(), self.size, budget)
        lattice, scale = lattice_of(steps, self.size, self.goal, budget), self.size / self.start.sum()

        def ways(copies: Array, options: int) -> Array:
            """Taken × case: the ways to take so many, scaled to stay within a float."""
            taken = np.arange(1, options)[:, None]
            ratios = np.maximum(copies - taken + 1, _GHOST) / taken * scale
            return np.vstack([np.ones(len(copies)), ratios]).cumprod(axis=0)

        def around(points: Array) -> Array:
            through = worths(lattice, [ways(points[:, n], len(table)) for n, table in enumerate(lattice)])
            sides = []
            for step in (1, -1):
                good = [
                    (each * ways(points[:, n] + step, len(each))).sum(axis=0)
                    for n, each in enumerate(through)
                ]
                sides.append(np.array(good) / ways(points.sum(axis=1) + step, self.size + 1)[-1])
            return np.array(sides).transpose(2, 0, 1)

        return self._space(around, size_of(lattice) // 8, 2 * upkeep_of(lattice), False, budget)

    def sampled(self, budget: Budget) -> Space:
        """For where that lattice would be too large."""

        def around(points: Array) -> Array:
            odds = np.empty((len(points), 2, len(self.sorts)))
            for point, sides in zip(points, odds, strict=True):
                hands, cards = dealt(point, self.size, _HANDS, np.random.default_rng(0)), point.sum()
                rest = totals_of(self.sorts, hands[1:])
                met = self.goal.met(rest + self.sorts[hands[0]])
                # A new copy displaces a card in some hands; one taken out rules out those that held it.
                holding = np.array([self.goal.met(rest + sort).mean() for sort in self.sorts])
                sides[0] = met.mean() + (holding - met.mean()) * self.size / (cards + 1)
                good, every = (np.bincount(some.ravel(), None, len(point)) for some in (hands[:, met], hands))
                sides[1] = (met.sum() - good / point) / (_HANDS - every / point)
            return odds

        return self._space(around, _HANDS * (self.size + len(self.sorts) // 2) // 8, 0, True, budget)

    def _space(
        self, around: Callable[[Array], Array], cost: int, upkeep: int, rough: bool, budget: Budget
    ) -> Space:
        """`around` gives point × (one more, one fewer) × sort."""
        budget.spend(self.sorts.size * len(self.sorts) // 20)
        better = self._better().astype(np.float32)

        def estimate(points: Array, allowed: Array) -> Array:
            odds = around(points)
            odds[points.sum(axis=1) <= self.size, 1] = np.nan
            return odds.reshape(len(points), -1)

        def useless(points: Array) -> Array:
            """To add a sort while a better has room, or to take one out while a worse is left."""
            return np.hstack([(points < self.ceiling) @ better, (points > self.floor) @ better.T]) > 0

        moves, cost = single_moves(len(self.sorts)), cost + better.size // 100
        ends = (self.start, self.floor, self.ceiling)
        return Space(*ends, *moves, estimate, cost, upkeep, rough, useless, self.same_size)

    def _better(self) -> Array:
        """Sort × sort: whether the first, in place of the second, can only move the odds the right way."""
        gain, goal = self.sorts[:, None] - self.sorts, self.goal
        towards = gain * self.direction
        harmless = (
            (gain == 0) | ((towards > 0) & (goal.most == OPEN)) | ((towards < 0) & (goal.least == -OPEN))
        )
        better: Array = harmless.all(axis=2) & gain.any(axis=2)
        return better
