"""Find the odds of a draw or a roll: exactly if that is affordable, and otherwise by sampling.

The wants are first scaled to whole numbers. Cards or faces that add the same to every want are one *sort*,
and a *lattice* (see that module) merges the ways of taking the sorts, so that they can be counted in whole
numbers too. If that takes over limits.EXACT_STEPS, random hands or rolls give an estimate with an interval.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, comb, floor, lcm, prod

import numpy as np

from deckwright.checks import lattice as lattices
from deckwright.checks.lattice import UNBOUNDED, Array, Goal, Lattice, count_sorts
from deckwright.checks.model import DrawCheck, Odds, OddsCheck, RollCheck
from deckwright.checks.piles import Counts
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import content_error
from deckwright.core.statistics import wilson_interval

_SCALING_COST = 5  # steps, for each number
_LARGEST_SCALED = 2**46  # so that no total comes near UNBOUNDED
_MOST_SAMPLES = 200_000
_MOST_PICKS = 10_000_000  # cards or dice, in all the samples
_DEVIATIONS = 3.29  # for an interval of 99.9%: a check mustn't fail by luck
_CARDS_AT_ONCE = 16_000_000  # in the decks that are shuffled side by side


def find_odds(check: OddsCheck, counts: Counts, seed: int, budget: Budget) -> Odds:
    """Return the chance that all the check's wants are met, with any `counts` in place of its pile's own."""
    adds, goal = scale_wants(check)
    budget.spend(adds.size * _SCALING_COST)
    copies = check.pile.copies_with(counts)
    if isinstance(check, DrawCheck):
        cards = [copies[index] for index in check.among]
        return _find_draw_odds(adds[check.among], cards, check.size, goal, seed, budget)
    assert isinstance(check, RollCheck)
    dice = [(adds[die.faces], [copies[face] for face in die.faces], number) for die, number in check.dice]
    return _find_roll_odds(dice, goal, seed, budget)


def scale_wants(check: OddsCheck) -> tuple[Array, Goal]:
    """Return what each entry or face adds to each want, in whole numbers, and the goal on the same scale."""
    columns, least, most = [], [], []
    for want in check.wants:
        scale = 1
        for denominator in {number.denominator for number in want.adds}:
            scale = min(lcm(scale, denominator), _LARGEST_SCALED + 1)
        columns.append([int(number * scale) for number in want.adds])
        if max(scale, *map(abs, columns[-1])) > _LARGEST_SCALED:
            message = "the numbers that this check adds up are too large, or have too many decimals"
            raise content_error("limit", check.typed.at, message, "Round them to 13 digits in all, or fewer.")
        low, high = want.bounds.least, want.bounds.most
        least.append(-UNBOUNDED if low is None else max(-UNBOUNDED, min(UNBOUNDED, ceil(low * scale))))
        most.append(UNBOUNDED if high is None else max(-UNBOUNDED, min(UNBOUNDED, floor(high * scale))))
    return np.array(columns, np.int64).T, Goal(np.array(least), np.array(most))


def _find_draw_odds(adds: Array, copies: list[int], size: int, goal: Goal, seed: int, budget: Budget) -> Odds:
    sorts, counts = count_sorts(adds, copies)
    exact_budget = budget.part(limits.EXACT_STEPS)
    try:
        lattice = lattices.build_draw_lattice(sorts, counts, size, goal, exact_budget)
        weights = [[comb(count, taken) for taken in range(min(count, size) + 1)] for count in counts]
        cards = sum(counts)
        return _count(lattice, weights, comb(cards, size), comb(cards, min(size, cards // 2)), exact_budget)
    except OutOfBudget:
        hands = deal_hands(copies, size, _pay_for_samples(size, budget), np.random.default_rng([seed, size]))
        return _estimate(goal.is_met(add_up_hands(adds, hands)))


def _find_roll_odds(dice: list[tuple[Array, list[int], int]], goal: Goal, seed: int, budget: Budget) -> Odds:
    """Find a roll's odds. Each kind of die is its faces (face × want), their copies, and how many dice."""
    rolled = [each for faces, copies, number in dice for each in [count_sorts(faces, copies)] * number]
    exact_budget = budget.part(limits.EXACT_STEPS)
    try:
        lattice = lattices.build_roll_lattice([sorts for sorts, _ in rolled], goal, exact_budget)
        rolls = prod(sum(counts) for _, counts in rolled)
        return _count(lattice, [counts for _, counts in rolled], rolls, rolls, exact_budget)
    except OutOfBudget:
        random = np.random.default_rng([seed, len(rolled)])
        totals = np.zeros((_pay_for_samples(len(rolled), budget), len(goal.least)), np.int64)
        for faces, copies, number in dice:
            sides = np.repeat(faces, copies, axis=0)
            for _ in range(number):
                totals += sides[random.integers(0, len(sides), len(totals))]
        return _estimate(goal.is_met(totals))


def _count(lattice: Lattice, weights: list[list[int]], ways: int, largest: int, budget: Budget) -> Odds:
    """Return the exact share of all `ways` that meet the goal. No number on the way exceeds `largest`."""
    fits_int64 = largest < 2**63
    cost = 1 if fits_int64 else 8 + largest.bit_length() ** 2 // 20_000
    budget.spend(lattices.count_cells(lattice) * cost // 16)
    columns = [np.array(each, np.int64 if fits_int64 else object)[:, None] for each in weights]
    chance = Fraction(int(lattices.weigh_states(lattice, columns)[0][0, 0]), ways)
    return Odds(chance, chance, chance)


def _pay_for_samples(picks: int, budget: Budget) -> int:
    """Return how many samples to take, of so many cards or dice each."""
    samples = min(_MOST_SAMPLES, _MOST_PICKS // picks)
    budget.spend(samples * picks)
    return samples


def _estimate(met: Array) -> Odds:
    hits, tries = int(met.sum()), len(met)
    low, high = wilson_interval(hits / tries, tries, _DEVIATIONS)
    return Odds(Fraction(hits, tries), Fraction(low if hits else 0), Fraction(high if hits < tries else 1))


def deal_hands(copies: Sequence[int], size: int, hands: int, random: np.random.Generator) -> Array:
    """Deal random hands of `size` cards. Return card × hand: each card's index in `copies`."""
    cards = np.repeat(np.arange(len(copies), dtype=np.int32), copies)
    decks = np.tile(cards, (max(1, min(hands, _CARDS_AT_ONCE // len(cards), 5_000)), 1))
    drawn = np.empty((size, hands), np.int32)
    for first in range(0, hands, len(decks)):
        # The top of each deck is shuffled anew; whatever order the last shuffle left will do to start from.
        rows = np.arange(min(len(decks), hands - first))
        for top in range(size):
            other = random.integers(top, len(cards), len(rows))
            drawn[top, first : first + len(rows)] = card = decks[rows, other]
            decks[rows, other], decks[rows, top] = decks[rows, top], card
    return drawn


def add_up_hands(adds: Array, hands: Array) -> Array:
    """Return each hand's totals, as hand × want."""
    totals = np.zeros((hands.shape[1], adds.shape[1]), np.int64)
    for cards in hands:
        totals += adds[cards]
    return totals
