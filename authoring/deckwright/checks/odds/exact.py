"""The chance that a draw or a roll meets a goal: counted in whole numbers."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod

import numpy as np

from deckwright.checks.model import Odds
from deckwright.checks.odds.lattice import (
    Array,
    Goal,
    Lattice,
    draw_steps,
    lattice_of,
    roll_steps,
    size_of,
    ways_on,
)
from deckwright.core.budget import Budget


def sorted_out(adds: Array) -> tuple[Array, Array]:
    """The sorts among some cards or faces, as sort × want; and each one's sort.

    They are ordered so that one want after another has all its cards behind it, and can be forgotten.
    """
    order = np.lexsort((np.count_nonzero(adds, axis=0), np.abs(adds).max(axis=0)))
    sorts, numbers = np.unique(-adds[:, order], axis=0, return_inverse=True)
    return -sorts[:, np.argsort(order)], numbers.ravel()


def by_sort(adds: Array, copies: Sequence[int]) -> tuple[Array, list[int]]:
    """The sorts that there are any of, and how many."""
    sorts, numbers = sorted_out(adds)
    counts = np.bincount(numbers, copies).astype(int)
    return sorts[counts > 0], counts[counts > 0].tolist()


def exact_draw(adds: Array, copies: Sequence[int], size: int, goal: Goal, budget: Budget) -> Odds:
    sorts, counts = by_sort(adds, copies)
    lattice = lattice_of(draw_steps(sorts, counts, size, budget), size, goal, budget)
    weights = [[comb(count, taken) for taken in range(min(count, size) + 1)] for count in counts]
    cards = sum(counts)
    return _exactly(lattice, weights, comb(cards, size), comb(cards, min(size, cards // 2)), budget)


def exact_roll(dice: Sequence[tuple[Array, Sequence[int], int]], goal: Goal, budget: Budget) -> Odds:
    """Each kind of die comes as its faces, how many of each it has, and how many such dice are rolled."""
    rolled = [each for faces, copies, number in dice for each in [by_sort(faces, copies)] * number]
    lattice = lattice_of(roll_steps([sorts for sorts, _ in rolled], budget), 0, goal, budget)
    rolls = prod(sum(counts) for _, counts in rolled)
    return _exactly(lattice, [counts for _, counts in rolled], rolls, rolls, budget)


def _exactly(lattice: Lattice, weights: list[list[int]], ways: int, largest: int, budget: Budget) -> Odds:
    """`largest` is the most that any number on the way can be."""
    small = largest < 2**63
    budget.spend(size_of(lattice) * (1 if small else 8 + largest.bit_length() ** 2 // 20_000) // 16)
    columns = [np.array(each, np.int64 if small else object)[:, None] for each in weights]
    chance = Fraction(int(ways_on(lattice, columns)[0][0, 0]), ways)
    return Odds(chance, chance, chance)
