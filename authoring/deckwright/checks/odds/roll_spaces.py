"""The number of dice rolled, and their faces, as spaces to search for other odds.

Each kind of die comes as its sorts of face, how many it has of each, and how many such dice are rolled.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from deckwright.checks.odds.lattice import (
    Array,
    Goal,
    lattice_of,
    roll_steps,
    size_of,
    upkeep_of,
    ways_on,
    worths,
)
from deckwright.checks.odds.space import Space, single_moves
from deckwright.core.budget import Budget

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
