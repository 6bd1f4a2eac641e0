"""Search for the smallest change of counts that gives the wanted odds. It knows only numbers.

- A *point* is a set of counts: the copies of each sort of card, the number of each die rolled, or how many
  faces of each sort the dice have. Sorts and lattices are explained in `lattice`.
- A *move* raises one count by one, lowers one, or does both.
- A *space* is the points that are allowed, the moves between them, and a fast estimate of the odds after each
  move. One lattice serves for the whole space.

All changes of one move are tried, then all of two, and so on, so the first that works is the smallest. Once
that is too many for the budget, the most promising is followed until it works, and is then pared down. The
estimates are floats, and may be sampled, so whatever is found must be measured afresh.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from deckwright.checks import lattice as lattices
from deckwright.checks.lattice import count_cells, estimate_overhead
from deckwright.checks.odds import deal_hands
from deckwright.checks.rerolls import DiceKind, count_best_play
from deckwright.checks.targets import UNBOUNDED, Array, Goal, Total
from deckwright.core.budget import Budget, OutOfBudget

_Aim = tuple[float, float]  # the lowest and highest odds that are wanted
_Shape = tuple[Array, Array, Array, Array, Array]  # a space's start, floor, ceiling, raises and lowers

_NO_COUNT = -1  # what a move lowers if it only raises, or the reverse; it indexes a spare last column
_BATCH_STEPS = 400_000  # estimated at once, to bound memory
_TOLERANCE = 1e-7  # estimates are rounded, so those this near the target are offered too
_STRIDE_DECAY = 0.1  # what would be left of a move's gain, if it made up a whole stride
_MOVE_COST = 5  # steps, to list one
_STRIDE_COST = 500  # steps, for each move of a stride
_ABSENT_WEIGHT = 1e-10  # of a copy that isn't there, so that a hopeless deck still shows what it lacks
_SAMPLED_HANDS = 20_000  # for one estimate
_EXTRA_DICE = 12  # at least so many more may be tried, shared among the kinds


@dataclass(frozen=True)
class Space:
    """The counts that a search may try, from `floor` to `ceiling`, and how to estimate their odds."""

    start: Array
    floor: Array
    ceiling: Array
    raises: Array  # for each move, the index of the count that it raises
    lowers: Array
    # From some points (point × count) and the moves to try (point × move): the odds after each, or NaN.
    estimator: Callable[[Array, Array], Array]
    cost: int  # the estimator's steps for each point
    overhead: int  # and for each call
    is_sampled: bool = False
    useless: Callable[[Array], Array] | None = None  # gives the moves that no smallest change needs next
    same_size: bool = False  # the counts must add up to what they did

    @property
    def steps_per_point(self) -> int:
        """The work of estimating every move from one point."""
        return self.cost + 2 * len(self.raises) + 1

    def estimate(self, points: Array, moves: Array, budget: Budget) -> Array:
        """Return point × move: the odds after each move in the mask `moves`, and NaN for the rest."""
        odds = np.empty(moves.shape)
        for first in range(0, len(points), batch := max(1, _BATCH_STEPS // self.steps_per_point)):
            some = slice(first, first + batch)
            budget.spend(len(points[some]) * self.steps_per_point + self.overhead)
            with np.errstate(all="ignore"):
                odds[some] = self.estimator(points[some], moves[some])
        return np.where(moves & np.isfinite(odds), odds, np.nan)

    def move(self, points: Array, moves: Array) -> Array:
        """Return the points after one move each. The moves are given by index."""
        after, rows = np.pad(points, ((0, 0), (0, 1))), np.arange(len(points))
        after[rows, self.raises[moves]] += 1
        after[rows, self.lowers[moves]] -= 1
        return after[:, :-1]

    def distance(self, point: Array) -> int:
        """Return how many moves a point is from the start."""
        return int(abs(point - self.start).sum()) // (1 if _NO_COUNT in self.raises else 2)

    def measure_drift(self, points: Array) -> Array:
        """Return point × move: how far the counts' sum would be from the start's, or 0 if it may differ."""
        if not self.same_size:
            return np.zeros((len(points), len(self.raises)), int)
        growth = np.where(self.raises == _NO_COUNT, -1, self.lowers == _NO_COUNT)
        drift: Array = (points - self.start).sum(axis=1)[:, None] + growth
        return drift

    def find_outward_moves(self, points: Array) -> Array:
        """Return point × move: whether the move leads away from the start, and is worth trying."""
        may_rise = (points < self.ceiling) & (points >= self.start)
        may_fall = (points > self.floor) & (points <= self.start)
        moves = self._find_moves(points, may_rise, may_fall)
        return moves & ~self.useless(points) if self.useless else moves

    def find_inward_moves(self, points: Array) -> Array:
        """Return point × move: whether the move leads back towards the start."""
        return self._find_moves(points, points < self.start, points > self.start)

    def _find_moves(self, points: Array, may_rise: Array, may_fall: Array) -> Array:
        rise, fall = (np.pad(each, ((0, 0), (0, 1)), constant_values=True) for each in (may_rise, may_fall))
        moves: Array = rise[:, self.raises] & fall[:, self.lowers] & (abs(self.measure_drift(points)) <= 1)
        return moves


class NearbyCounts(NamedTuple):
    """A point that seems to give the wanted odds."""

    counts: Array
    size: int  # its distance from the start
    smallest: bool  # all nearer points were tried


def find_nearby_counts(space: Space, aim: _Aim, budget: Budget) -> Iterator[NearbyCounts]:
    """Yield the points whose odds seem to be on target, nearest first. It may raise OutOfBudget."""
    points, size = space.start[None], 0
    reserve = budget.steps * 2 // 3  # for the climb
    # A point's hash is its counts times these, so a move's effect on it is a sum. The last is for _NO_COUNT.
    salts = np.append(np.random.default_rng(0).integers(0, 2**62, len(space.start)), 0)
    while not space.is_sampled:
        if size and len(points) * space.steps_per_point + space.overhead > budget.steps - reserve:
            break
        size += 1
        misses = _measure_misses(space.estimate(points, space.find_outward_moves(points), budget), aim)
        rows, moves = np.nonzero(misses < np.inf)
        if not len(rows):
            return
        hashes = (points @ salts[:-1])[rows] + salts[space.raises[moves]] - salts[space.lowers[moves]]
        firsts = np.sort(np.unique(hashes, return_index=True)[1])
        ranked = firsts[np.argsort(misses[rows, moves][firsts], kind="stable")]
        rows, moves = rows[ranked], moves[ranked]
        works = (misses[rows, moves] <= _TOLERANCE) & (space.measure_drift(points)[rows, moves] == 0)
        for n in np.flatnonzero(works):
            yield NearbyCounts(space.move(points[rows[n], None], moves[n, None])[0], size, True)
        # One more than is affordable is kept, so that a list that was cut short ends the loop.
        kept = max(1, (budget.steps - reserve) // space.steps_per_point + 1)
        points = space.move(points[rows[:kept]], moves[:kept])
    found: list[Array] = []
    with suppress(OutOfBudget):
        _climb(space, points[:1], aim, budget, found)
    for point in sorted(found, key=space.distance):
        distance = space.distance(point)
        yield NearbyCounts(point, distance, not space.is_sampled and distance <= size + 1)


def _climb(space: Space, point: Array, aim: _Aim, budget: Budget, found: list[Array]) -> None:
    """Keep taking the best move to a new point, and add each point that works to `found`.

    Once one works, stay nearer the start than that, trading one move for another.
    """
    seen = {point.tobytes()}
    nearest = np.inf  # the distance of the best so far
    last_distance, last_miss = 0, np.inf
    while True:
        distance = space.distance(point[0]) + 1  # after one more move outward
        allowed = space.find_inward_moves(point)
        if distance < nearest:
            allowed |= space.find_outward_moves(point)
        misses = _measure_misses(space.estimate(point, allowed, budget), aim)[0]
        for move in np.argsort(misses, kind="stable")[: np.count_nonzero(misses < np.inf)]:
            if (after := space.move(point, move[None])).tobytes() not in seen:
                break
        else:
            return
        miss = misses[move]
        if miss <= _TOLERANCE and not space.measure_drift(point)[0, move]:
            found.append(after[0])
            nearest = min(nearest, space.distance(after[0]))
        point = after
        # If at its recent pace it wouldn't arrive with budget to spare, it strides.
        pace = (last_miss - miss) / max(1, distance - last_distance)
        last_distance, last_miss = distance, miss
        needed = int(min(miss / pace, distance + 7)) if pace > 0 and not found else 0
        if 8 * needed * (space.steps_per_point + space.overhead) > budget.steps:
            budget.spend(needed // 2 * _STRIDE_COST)
            point = _stride(space, point, misses, needed // 2)
        seen.add(point.tobytes())


def _stride(space: Space, point: Array, misses: Array, length: int) -> Array:
    """Make several moves on one estimate. A move's gain shrinks with each use, so good ones take turns."""
    gains = np.maximum(np.median(misses[misses < np.inf]) - misses, 0)
    for _ in range(length):
        allowed = space.find_outward_moves(point) | space.find_inward_moves(point)
        if not (open_gains := gains * allowed[0]).any():
            break
        point = space.move(point, np.array([best := open_gains.argmax()]))
        gains[best] *= _STRIDE_DECAY ** (1 / length)
    return point


def _measure_misses(odds: Array, aim: _Aim) -> Array:
    """Return how far off target the odds are: negative within it, and infinite for NaN.

    A miss is the logarithm of a ratio, so that even tiny odds have a slope to climb.
    """
    logs = np.log(np.maximum(odds, 1e-300))
    under = np.log(aim[0]) - logs if aim[0] else -np.inf
    over = logs - np.log(max(aim[1], _TOLERANCE)) if aim[1] < 1 else -np.inf
    misses = np.maximum(under, over).round(12)  # or rounding errors would choose among equals
    return np.where(np.isnan(odds), np.inf, misses)


def _list_single_moves(counts: int) -> tuple[Array, Array]:
    """Return `raises` and `lowers` for the moves that raise each count, and then those that lower each."""
    every, nothing = np.arange(counts), np.full(counts, _NO_COUNT)
    return np.concatenate([every, nothing]), np.concatenate([nothing, every])


@dataclass(frozen=True)
class SortedDeck:
    """A draw from a deck that is reduced to its sorts. It makes the space of their copies."""

    sorts: Array  # sort × value
    start: Array
    floor: Array
    ceiling: Array
    size: int  # of the draw
    goal: Goal
    direction: int  # 1 if higher odds can only help, -1 if lower can, and 0 if they may go too far
    same_size: bool

    def make_counted_space(self, budget: Budget) -> Space:
        """Return a space that weighs one lattice, for many points at once."""
        lattice = lattices.build_draw_lattice(self.sorts, self.ceiling.tolist(), self.size, self.goal, budget)
        scale = self.size / self.start.sum()

        def ways(copies: Array, options: int) -> Array:
            """Return taken × case: the ways to take so many of the copies, scaled to stay within a float."""
            taken = np.arange(1, options)[:, None]
            ratios = np.maximum(copies - taken + 1, _ABSENT_WEIGHT) / taken * scale
            return np.vstack([np.ones(len(copies)), ratios]).cumprod(axis=0)

        def neighbours(points: Array) -> Array:
            weights = [ways(points[:, sort], len(table)) for sort, table in enumerate(lattice)]
            through = list(enumerate(lattices.weigh_options(lattice, weights)))
            sides = []
            for step in (1, -1):
                good = [(each * ways(points[:, n] + step, len(each))).sum(axis=0) for n, each in through]
                sides.append(np.array(good) / ways(points.sum(axis=1) + step, self.size + 1)[-1])
            return np.array(sides).transpose(2, 0, 1)

        cost, overhead = count_cells(lattice) // 8, 2 * estimate_overhead(lattice)
        return self._make_space(neighbours, cost, overhead, budget, is_sampled=False)

    def make_sampled_space(self, budget: Budget) -> Space:
        """Return a space that deals random hands, for a draw whose lattice would be too large."""

        def neighbours(points: Array) -> Array:
            odds = np.empty((len(points), 2, len(self.sorts)))
            for point, sides in zip(points, odds, strict=True):
                hands = deal_hands(point, self.size, _SAMPLED_HANDS, np.random.default_rng(0))
                met_with = self.goal.try_swaps(self.sorts, hands, 0, np.arange(len(self.sorts))) == 0
                met = met_with[hands[0], np.arange(_SAMPLED_HANDS)]
                # A new copy displaces a card in some hands; one taken out rules out those that held it.
                sides[0] = met.mean() + (met_with.mean(axis=1) - met.mean()) * self.size / (point.sum() + 1)
                good, every = (np.bincount(some.ravel(), None, len(point)) for some in (hands[:, met], hands))
                sides[1] = (met.sum() - good / point) / (_SAMPLED_HANDS - every / point)
            return odds

        work = self.goal.count_swap_work(self.sorts, self.size)
        cost = _SAMPLED_HANDS * (2 * self.size + len(self.sorts) + work // 2) // 16
        return self._make_space(neighbours, cost, 0, budget, is_sampled=True)

    def _make_space(
        self, neighbours: Callable[[Array], Array], cost: int, overhead: int, budget: Budget, is_sampled: bool
    ) -> Space:
        """Make a space from `neighbours`, which gives odds as point × (one more, one fewer) × sort."""
        budget.spend(self.sorts.size * len(self.sorts) // 20)
        # Sort × sort: whether the first, in place of the second, can only move the odds the right way.
        gain = self.sorts[:, None] - self.sorts
        towards = gain * self.direction
        no_most, no_least = np.zeros((2, self.sorts.shape[1]), bool)
        for total in (each for each in self.goal.targets if isinstance(each, Total)):
            no_most[total.columns] = total.most == UNBOUNDED
            no_least[total.columns] = total.least == -UNBOUNDED
        harmless = (gain == 0) | ((towards > 0) & no_most) | ((towards < 0) & no_least)
        better = (harmless.all(axis=2) & gain.any(axis=2)).astype(np.float32)

        def estimate(points: Array, allowed: Array) -> Array:
            odds = neighbours(points)
            odds[points.sum(axis=1) <= self.size, 1] = np.nan  # too few would be left to draw
            return odds.reshape(len(points), -1)

        def useless(points: Array) -> Array:
            """Mark adding a sort while a better has room, and taking one out while a worse is left."""
            return np.hstack([(points < self.ceiling) @ better, (points > self.floor) @ better.T]) > 0

        counts, moves = (self.start, self.floor, self.ceiling), _list_single_moves(len(self.sorts))
        cost += better.size // 100
        return Space(*counts, *moves, estimate, cost, overhead, is_sampled, useless, self.same_size)


@dataclass(frozen=True)
class SortedRoll:
    """A roll whose dice are reduced to their sorts. It makes the spaces of their numbers and their faces."""

    dice: Sequence[DiceKind]
    goal: Goal
    rerolls: int

    def make_dice_space(self, budget: Budget) -> Space:
        """Return the space of how many dice of each kind are rolled."""
        dice = self.dice
        start = np.array([kind.number for kind in dice])
        ceiling = start + np.maximum(start // 2, _EXTRA_DICE // len(dice) + 1)
        shape = (start, np.zeros_like(start), ceiling, *_list_single_moves(len(dice)))
        if self.rerolls:
            return self._make_replayed_space(
                shape, lambda point: [kind._replace(number=point[n]) for n, kind in enumerate(dice)], budget
            )
        # The lattice has a step for every die up to the ceiling. One that isn't rolled shows an extra face,
        # which has no values.
        slots = [(kind, nth) for kind in range(len(dice)) for nth in range(ceiling[kind])]
        padded = [np.pad(dice[kind].sorts, ((0, 1), (0, 0))) for kind, _ in slots]
        lattice = lattices.build_roll_lattice(padded, self.goal, budget)
        shares = [np.append(kind.faces / kind.faces.sum(), 0)[:, None] for kind in dice]

        def estimate(points: Array, allowed: Array) -> Array:
            weights = [np.where(points[:, k] > n, shares[k], shares[k] == 0) for k, n in slots]
            odds = np.full((len(points), 2, len(dice)), np.nan)
            for (kind, nth), through in zip(slots, lattices.weigh_options(lattice, weights), strict=True):
                first_idle, last_rolled = points[:, kind] == nth, points[:, kind] == nth + 1
                odds[first_idle, 0, kind] = (shares[kind][:, 0] @ through)[first_idle]
                odds[last_rolled, 1, kind] = through[-1, last_rolled]
            odds[points.sum(axis=1) == 1, 1] = np.nan  # the last die must stay
            return odds.reshape(len(points), -1)

        return Space(*shape, estimate, count_cells(lattice) // 8, estimate_overhead(lattice))

    def make_faces_space(self, budget: Budget) -> Space:
        """Return the space of each die's faces, by sort. A move makes a face like another of its die."""
        dice = self.dice
        start = np.concatenate([kind.faces for kind in dice])
        spans = list(pairwise(np.cumsum([0, *(len(kind.faces) for kind in dice)])))  # of each kind's counts
        rolled = [n for n, kind in enumerate(dice) for _ in range(kind.number)]
        budget.spend(sum(len(dice[n].faces) ** 2 for n in set(rolled)) * _MOVE_COST)
        pairs = [pair for n in sorted(set(rolled)) for pair in permutations(range(*spans[n]), 2)]
        raises, lowers = np.array(pairs, int).reshape(-1, 2).T
        shape = (start, np.zeros_like(start), start + start.sum(), raises, lowers)

        def list_dice(point: tuple[int, ...]) -> list[DiceKind]:
            return [kind._replace(faces=np.array(point[slice(*spans[n])])) for n, kind in enumerate(dice)]

        if self.rerolls:
            return self._make_replayed_space(shape, list_dice, budget)
        lattice = lattices.build_roll_lattice([dice[n].sorts for n in rolled], self.goal, budget)

        def estimate(points: Array, allowed: Array) -> Array:
            rows, moves = np.nonzero(allowed)
            after = space.move(points[rows], moves)
            weights = [after[:, slice(*spans[n])].T / dice[n].faces.sum() for n in rolled]
            odds = np.full(allowed.shape, np.nan)
            odds[rows, moves] = lattices.weigh_states(lattice, weights)[0][0]
            return odds

        cost = len(pairs) * (count_cells(lattice) // 30 + len(start))
        space = Space(*shape, estimate, cost, estimate_overhead(lattice))
        return space

    def _make_replayed_space(
        self, shape: _Shape, list_dice: Callable[[tuple[int, ...]], list[DiceKind]], budget: Budget
    ) -> Space:
        """Make a space that works each point out afresh, since the best rerolls change with the dice."""

        @cache
        def measure(point: tuple[int, ...]) -> float:
            if not any(point):
                return np.nan
            return float(count_best_play(list_dice(point), self.goal, self.rerolls, budget))

        def estimate(points: Array, allowed: Array) -> Array:
            rows, moves = np.nonzero(allowed)
            odds = np.full(allowed.shape, np.nan)
            odds[rows, moves] = [measure(tuple(point)) for point in space.move(points[rows], moves).tolist()]
            return odds

        space = Space(*shape, estimate, cost=0, overhead=0)
        return space
