"""The nearest counts that give the odds that are wanted.

All changes of one move are tried, then all of two, and so on, so the first that works is the smallest. Once
that is too many for the budget, the most promising is followed until it works, and then pared down.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from deckwright.checks.odds.lattice import Array
from deckwright.checks.odds.space import Space
from deckwright.core.budget import Budget, OutOfBudget

Ends = tuple[float, float]

_SLACK = 1e-7  # estimates are rounded, so those this near are offered too, for an exact test
_WANING = 0.1  # what would be left of a move's gain, if it made up a whole stride
_STRIDE_COST = 500  # of each of its moves


class Change(NamedTuple):
    counts: Array
    size: int  # in moves
    smallest: bool  # all smaller ones were tried


def changes(space: Space, ends: Ends, budget: Budget) -> Iterator[Change]:
    """Those that seem to give odds within the ends, by rising size. It may raise OutOfBudget."""
    points, size, reserve = space.start[None], 0, budget.steps * 2 // 3
    # Random, to tell points apart; the last is for no count.
    marks = np.append(np.random.default_rng(0).integers(0, 2**62, len(space.start)), 0)
    while not space.rough and (
        not size or len(points) * space.steps + space.upkeep <= budget.steps - reserve
    ):
        size += 1
        misses = _misses(space.look(points, space.onward(points), budget), ends)
        rows, moves = np.nonzero(misses < np.inf)
        keys = (points @ marks[:-1])[rows] + marks[space.raises[moves]] - marks[space.lowers[moves]]
        firsts = np.sort(np.unique(keys, return_index=True)[1])
        best = firsts[np.argsort(misses[rows, moves][firsts], kind="stable")]
        rows, moves = rows[best], moves[best]
        for n in np.flatnonzero((misses[rows, moves] <= _SLACK) & (space.grown(points)[rows, moves] == 0)):
            yield Change(space.moved(points[rows[n], None], moves[n, None])[0], size, True)
        if not len(rows):
            return
        affordable = (budget.steps - reserve) // space.steps + 1  # one more ends the loop
        points = space.moved(points[rows[: max(1, affordable)]], moves[: max(1, affordable)])
    found: list[Array] = []
    with suppress(OutOfBudget):
        _climb(space, points[:1], ends, budget, found)
    for point in sorted(found, key=space.distance):
        yield Change(point, space.distance(point), not space.rough and space.distance(point) <= size + 1)


def _climb(space: Space, point: Array, ends: Ends, budget: Budget, found: list[Array]) -> None:
    """Adds each point that works, and then keeps nearer the start than that, trading one move for another."""
    seen, nearest, last = {point.tobytes()}, np.inf, (0, np.inf)
    while True:
        back, distance = space.back(point), space.distance(point[0])
        allowed = back | space.onward(point) if distance + 1 < nearest else back
        misses = _misses(space.look(point, allowed, budget), ends)[0]
        ranked = np.argsort(misses, kind="stable")[: np.count_nonzero(misses < np.inf)]
        afters = ((move, space.moved(point, move[None])) for move in ranked)
        if not (step := next(((move, after) for move, after in afters if after.tobytes() not in seen), None)):
            return
        move, after = step
        miss = misses[move]
        if miss <= _SLACK and not space.grown(point)[0, move]:
            found.append(after[0])
            nearest = min(nearest, space.distance(after[0]))
        point = after
        # Where at the pace of late it wouldn't get there with budget to spare, it strides.
        pace, last = (last[1] - miss) / max(1, distance + 1 - last[0]), (distance + 1, miss)
        needed = int(min(miss / pace, distance + 8)) if pace > 0 and not found else 0
        if 8 * needed * (space.steps + space.upkeep) > budget.steps:
            budget.spend(needed // 2 * _STRIDE_COST)
            point = _stride(space, point, misses, needed // 2)
        seen.add(point.tobytes())


def _stride(space: Space, point: Array, misses: Array, length: int) -> Array:
    """Moves without looking again. Each is taken to gain less every time, so the good ones take turns."""
    gains = np.maximum(np.median(misses[misses < np.inf]) - misses, 0)
    for _ in range(length):
        if not (open_gains := gains * (space.onward(point) | space.back(point))[0]).any():
            break
        point = space.moved(point, np.array([best := open_gains.argmax()]))
        gains[best] *= _WANING ** (1 / length)
    return point


def _misses(odds: Array, ends: Ends) -> Array:
    """Negative within the ends; infinite for NaN. As ratios, so that even tiny odds have a slope."""
    logs = np.log(np.maximum(odds, 1e-300))
    under = np.log(ends[0]) - logs if ends[0] else -np.inf
    over = logs - np.log(max(ends[1], _SLACK)) if ends[1] < 1 else -np.inf
    misses = np.maximum(under, over).round(12)  # or rounding would choose among equals
    return np.where(np.isnan(odds), np.inf, misses)
