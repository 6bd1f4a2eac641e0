"""A check's wants as whole numbers, and their odds."""

from collections.abc import Sequence
from math import ceil, floor, lcm

import numpy as np

from deckwright.checks.model import Chance, Draw, Odds, Roll, Want
from deckwright.checks.odds.exact import exact_draw, exact_roll
from deckwright.checks.odds.lattice import OPEN, Array, Goal
from deckwright.checks.odds.sampling import sampled_draw, sampled_roll
from deckwright.checks.piles import Counts
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import refusal

_SCALING_COST = 5  # steps, for each number
_LARGEST = 2**46  # so that no total comes near an open end


def whole_numbers(check: Chance, wants: Sequence[Want]) -> tuple[Array, Goal]:
    """What each entry or face adds to each want; and the wants' ends, on the same scale."""
    columns, least, most = [], [], []
    for want in wants:
        scale = 1
        for denominator in {number.denominator for number in want.adds}:
            scale = min(lcm(scale, denominator), _LARGEST + 1)
        columns.append([int(number * scale) for number in want.adds])
        if max(scale, *map(abs, columns[-1])) > _LARGEST:
            message = "the numbers that this check adds up are too large, or have too many decimals"
            raise refusal("limit", check.typed.at, message, "Round them to 13 digits in all, or fewer.")
        low, high = want.bounds.least, want.bounds.most
        least.append(-OPEN if low is None else max(-OPEN, min(OPEN, ceil(low * scale))))
        most.append(OPEN if high is None else max(-OPEN, min(OPEN, floor(high * scale))))
    return np.array(columns, np.int64).T, Goal(np.array(least), np.array(most))


def odds_of(check: Chance, wants: Sequence[Want], counts: Counts, seed: int, budget: Budget) -> Odds:
    """Exact, unless they are past the size for that."""
    assert isinstance(check, Draw | Roll)
    adds, goal = whole_numbers(check, wants)
    budget.spend(adds.size * _SCALING_COST)
    counting = budget.part(limits.EXACT_STEPS)
    try:
        if isinstance(check, Draw):
            return exact_draw(*_cards(check, adds, counts), check.size, goal, counting)
        return exact_roll(_dice(check, adds, counts), goal, counting)
    except OutOfBudget:
        if isinstance(check, Draw):
            return sampled_draw(*_cards(check, adds, counts), check.size, goal, seed, budget)
        return sampled_roll(_dice(check, adds, counts), goal, seed, budget)


def _cards(check: Draw, adds: Array, counts: Counts) -> tuple[Array, list[int]]:
    copies = check.pile.copies_under(counts)
    return adds[check.among], [copies[place] for place in check.among]


def _dice(check: Roll, adds: Array, counts: Counts) -> list[tuple[Array, Sequence[int], int]]:
    copies = check.pile.copies_under(counts)
    return [(adds[die.faces], [copies[face] for face in die.faces], number) for die, number in check.dice]
