"""The number of dice rolled, and their faces, as spaces to search for other odds.

Each kind of die comes as its sorts of face, how many it has of each, and how many such dice are rolled.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np

from deckwright.checks.odds import (
    OPEN,
    Array,
    Goal,
    dealt,
    draw_steps,
    lattice_of,
    roll_steps,
    size_of,
    totals_of,
    upkeep_of,
    ways_on,
    worths,
)
from deckwright.core.budget import Budget, OutOfBudget

# --- Counts that could be changed for other odds, and the moves between them.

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


# --- The nearest counts that give the odds that are wanted.
# --- All changes of one move are tried, then all of two, and so on, so the first that works is the
# --- smallest. Once
# --- that is too many for the budget, the most promising is followed until it works, and then pared down.

Ends = tuple[float, float]

_SLACK = 1e-7  # estimates are rounded, so those this near are offered too, for an exact test
_WANING = 0.1  # what would be left of a move's gain, if it made up a whole stride
_STRIDE_COST = 500  # of each of its moves


class NearbyCounts(NamedTuple):
    counts: Array
    size: int  # in moves
    smallest: bool  # all smaller ones were tried


def changes(space: Space, ends: Ends, budget: Budget) -> Iterator[NearbyCounts]:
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
            yield NearbyCounts(space.moved(points[rows[n], None], moves[n, None])[0], size, True)
        if not len(rows):
            return
        affordable = (budget.steps - reserve) // space.steps + 1  # one more ends the loop
        points = space.moved(points[rows[: max(1, affordable)]], moves[: max(1, affordable)])
    found: list[Array] = []
    with suppress(OutOfBudget):
        _climb(space, points[:1], ends, budget, found)
    for point in sorted(found, key=space.distance):
        yield NearbyCounts(
            point, space.distance(point), not space.rough and space.distance(point) <= size + 1
        )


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


# --- The copies of each sort in a deck, as a space to search for other odds.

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


# --- The number of dice rolled, and their faces, as spaces to search for other odds.
# --- Each kind of die comes as its sorts of face, how many it has of each, and how many such dice are rolled.

Kinds = Sequence[tuple[Array, Array, int]]

_MORE_DICE = 12  # shared among the kinds, at least


def dice_space(dice: Kinds, goal: Goal, budget: Budget) -> Space:
    start = np.array([number for _, _, number in dice])
    ceiling = start + np.maximum(start // 2, _MORE_DICE // len(dice) + 1)
    rolled = [(kind, place) for kind in range(len(dice)) for place in range(ceiling[kind])]
    # A die that isn't rolled shows one more face, which adds nothing.
    steps = roll_steps([np.pad(dice[kind][0], ((0, 1), (0, 0))) for kind, _ in rolled], budget)
    lattice, shares = lattice_of(steps, 0, goal, budget), [np.append(n / n.sum(), 0) for _, n, _ in dice]

    def estimate(points: Array, allowed: Array) -> Array:
        weights = [np.where(points[:, k] > n, shares[k][:, None], shares[k][:, None] == 0) for k, n in rolled]
        odds = np.full((len(points), 2, len(dice)), np.nan)
        for (kind, place), worth in zip(rolled, worths(lattice, weights), strict=True):
            first_idle, last_rolled = points[:, kind] == place, points[:, kind] == place + 1
            odds[first_idle, 0, kind] = (shares[kind] @ worth)[first_idle]
            odds[last_rolled, 1, kind] = worth[-1, last_rolled]
        odds[points.sum(axis=1) == 1, 1] = np.nan
        return odds.reshape(len(points), -1)

    moves = single_moves(len(dice))
    return Space(start, 0 * start, ceiling, *moves, estimate, size_of(lattice) // 8, upkeep_of(lattice))


def faces_space(dice: Kinds, goal: Goal, budget: Budget) -> Space:
    """The counts are of each kind's sorts of face in turn. A face can become one that its die has."""
    start = np.concatenate([counts for _, counts, _ in dice])
    ends = np.cumsum([0, *(len(counts) for _, counts, _ in dice)])
    rolled = [kind for kind, (_, _, number) in enumerate(dice) for _ in range(number)]
    pairs = [pair for kind in sorted(set(rolled)) for pair in permutations(range(*ends[kind : kind + 2]), 2)]
    lattice = lattice_of(roll_steps([dice[kind][0] for kind in rolled], budget), 0, goal, budget)

    def estimate(points: Array, allowed: Array) -> Array:
        odds, (rows, moves) = np.full(allowed.shape, np.nan), np.nonzero(allowed)
        after = space.moved(points[rows], moves)
        weights = [after[:, ends[kind] : ends[kind + 1]].T / dice[kind][1].sum() for kind in rolled]
        odds[rows, moves] = ways_on(lattice, weights)[0][0]
        return odds

    raises, lowers = np.array(pairs, int).reshape(-1, 2).T
    cost = len(pairs) * (size_of(lattice) // 30 + len(start))
    space = Space(start, 0 * start, start + start.sum(), raises, lowers, estimate, cost, upkeep_of(lattice))
    return space
