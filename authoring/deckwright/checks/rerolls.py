"""Find the odds of a roll whose dice may be thrown again, chosen as well as can be. It knows only numbers.

The best choice is worked out backwards. A last roll is worth 1 if it meets the goal. Holding some dice is
worth the average of the rolls that can follow, and an earlier roll is worth its best hold.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import comb, prod
from operator import add
from typing import NamedTuple

import numpy as np

from deckwright.checks.lattice import STEP_COST, Lattice, merge_states
from deckwright.checks.targets import Array, Goal
from deckwright.core.budget import Budget


class DiceKind(NamedTuple):
    """Some dice that are alike."""

    sorts: Array  # sort × value
    faces: Array  # how many each sort has
    number: int


def count_best_play(dice: Sequence[DiceKind], goal: Goal, rerolls: int, budget: Budget) -> Fraction:
    """Return the exact chance of meeting the goal in the end. Raises OutOfBudget before it starts."""
    kinds = merge_alike(dice)
    ways = prod(int(kind.faces.sum()) ** kind.number for kind in kinds) ** (rerolls + 1)
    fits_int64 = ways < 2**63
    holds = prod(comb(kind.number + len(kind.sorts), kind.number) for kind in kinds)
    rolls = prod(comb(kind.number + len(kind.sorts) - 1, kind.number) for kind in kinds)
    # Each hold that isn't a whole roll leads on to one more for each sort.
    links = sum(holds * len(kind.sorts) * kind.number // (kind.number + len(kind.sorts)) for kind in kinds)
    thrown = sum(kind.number for kind in kinds)
    budget.spend(thrown * STEP_COST * (rerolls + 1) + rolls * thrown * len(goal.targets) * goal.width // 8)
    budget.spend(links * (2 * rerolls + 1) * (1 if fits_int64 else 8 + ways.bit_length() // 100) // 24)

    lattices, shown = zip(*(_list_holds(kind, budget) for kind in kinds), strict=True)
    # Here each kind has an axis. Every worth is multiplied by the number of rolls that may follow it.
    worth = _find_met(kinds, shown, goal).astype(np.int64 if fits_int64 else object)
    for _ in range(rerolls):
        worth = _value_holds(worth, kinds, lattices)
        worth = _pick_best_holds(worth, lattices)
    return Fraction(int(_value_holds(worth, kinds, lattices).flat[0]), ways)


def merge_alike(dice: Sequence[DiceKind]) -> list[DiceKind]:
    """Join the kinds that differ only in name, and drop the sorts and the dice that can't turn up."""
    kinds, numbers = dict[bytes, tuple[Array, Array]](), Counter[bytes]()
    for sorts, faces, number in dice:
        kind = sorts[faces > 0], faces[faces > 0] // np.gcd.reduce(faces)
        kinds[key := np.column_stack(kind).tobytes()] = kind
        numbers[key] += number
    return [DiceKind(*kinds[key], number) for key, number in numbers.items() if number]


def _list_holds(kind: DiceKind, budget: Budget) -> tuple[Lattice, Array]:
    """Return the lattice that adds one die at a time to a hold, and the whole rolls as sort × roll."""
    sorts = len(kind.sorts)
    budget.spend(comb(kind.number - 1 + sorts, sorts) * sorts * (8 + sorts) // 24)
    holds, lattice = np.zeros((sorts, 1), np.int16), []
    for _ in range(kind.number):
        more = holds[:, None, :] + np.eye(sorts, dtype=np.int16)[:, :, None]
        holds, table = merge_states(more.reshape(sorts, -1))
        lattice.append(table.reshape(sorts, -1))
    return lattice, holds


def _find_met(kinds: Sequence[DiceKind], shown: Sequence[Array], goal: Goal) -> Array:
    """Say which whole rolls meet the goal, with an axis for each kind."""
    shape = [counts.shape[1] for counts in shown]
    picks, first_row = [], 0
    for counts, which in zip(shown, np.indices(shape).reshape(len(shape), -1), strict=True):
        rows = np.tile(np.arange(first_row, first_row + len(counts), dtype=np.int32), counts.shape[1])
        picks.append(rows.repeat(counts.T.ravel()).reshape(counts.shape[1], -1)[which].T)
        first_row += len(counts)
    return goal.is_met(np.vstack([kind.sorts for kind in kinds]), np.vstack(picks)).reshape(shape)


def _value_holds(worth: Array, kinds: Sequence[DiceKind], lattices: Sequence[Lattice]) -> Array:
    """From the worth of each whole roll, return that of each hold. The smallest holds come first."""
    for kind, lattice in zip(kinds, lattices, strict=True):
        levels, faces = [worth], kind.faces.tolist()
        for table in lattice[::-1]:
            levels.append(reduce(add, (levels[-1][to] * each for to, each in zip(table, faces, strict=True))))
        scaled = [level * sum(faces) ** held for held, level in enumerate(levels[::-1])]
        worth = np.moveaxis(np.concatenate(scaled), 0, -1)
    return worth


def _pick_best_holds(worth: Array, lattices: Sequence[Lattice]) -> Array:
    """From the worth of each hold, return for each whole roll that of the best hold within it."""
    for lattice in lattices:
        best, *levels = np.split(worth, np.cumsum([table.shape[1] for table in lattice]))
        for table, level in zip(lattice, levels, strict=True):
            for after in table:
                level[after] = np.maximum(level[after], best)
            best = level
        worth = np.moveaxis(best, 0, -1)
    return worth


def reroll_greedily(
    values: Array, dice: Sequence[Array], rolls: Array, goal: Goal, random: np.random.Generator
) -> Array:
    """Return the rolls after throwing again each die whose other faces are, on average, nearer the goal.

    That is good play, but not always the best. A die is its faces' rows of `values`; `rolls` is die × roll.
    """
    after, imagined = rolls.copy(), rolls.copy()
    unmet = ~goal.is_met(values, rolls)
    for die, faces in enumerate(dice):
        misses = goal.try_swaps(values, imagined, die, faces)
        now = misses[np.searchsorted(faces, rolls[die]), np.arange(rolls.shape[1])]
        thrown = unmet & (misses.mean(axis=0) <= now)
        # The next die is judged beside an imagined face, since a player chooses before any of them lands.
        after[die, thrown], imagined[die, thrown] = random.choice(faces, (2, thrown.sum()))
    return after
