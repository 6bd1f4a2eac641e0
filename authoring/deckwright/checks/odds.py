"""A check's wants as whole numbers, and their odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, comb, floor, lcm, prod
from typing import Any

import numpy as np

from deckwright.checks.model import Chance, Draw, Odds, Roll, Want
from deckwright.checks.piles import Counts
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import refusal
from deckwright.core.statistics import wilson

# --- Every way that a draw or a roll can go, with those merged that have the same prospects.
# --- Each step is one choice: how many of one sort of card are drawn, or which face a die shows. A state
# --- is each
# --- want's total so far. One that can no longer meet a want is dropped, and a total that can no longer
# --- miss its
# --- want is forgotten, which is what keeps overlapping wants from multiplying.

Array = np.ndarray[Any, Any]
Lattice = list[Array]  # for each step, option × state: the next state, or -1 where a want is missed

OPEN = 2**58  # an end that no total reaches
STEP_COST = 2_000  # of a step's own upkeep, in states
_MET = 2**60


@dataclass(frozen=True)
class Goal:
    """Each want's ends, in whole numbers."""

    least: Array
    most: Array

    def met(self, totals: Array) -> Array:
        """`totals` is case × want."""
        met = np.ones(len(totals), bool)
        for want, total in enumerate(totals.T):
            met &= (total >= self.least[want]) & (total <= self.most[want])
        return met


@dataclass(frozen=True)
class Step:
    takes: Array  # by option, how many cards
    adds: Array  # option × want
    low: Array  # cards still to draw × want: the least that the later steps can add
    high: Array


def draw_steps(sorts: Array, copies: Sequence[int], size: int, budget: Budget) -> list[Step]:
    """`sorts` is sort × want. A lattice of these steps also serves for any fewer copies."""
    budget.spend(len(sorts) * STEP_COST)
    least = most = np.zeros((0, sorts.shape[1]), np.int64)  # the extremes among the later cards
    steps, none = [], np.zeros((1, sorts.shape[1]), np.int64)
    for sort, count in zip(sorts[::-1], copies[::-1], strict=True):
        takes = np.arange(min(count, size) + 1)
        low, high = (np.vstack([none, each]).cumsum(axis=0) for each in (least, most))
        steps.append(Step(takes, takes[:, None] * sort, low, high))
        cards = np.tile(sort, (len(takes) - 1, 1))
        least = np.sort(np.vstack([least, cards]), axis=0)[:size]
        most = np.sort(np.vstack([most, cards]), axis=0)[::-1][:size]
    return steps[::-1]


def roll_steps(dice: Sequence[Array], budget: Budget) -> list[Step]:
    """Each die is face × want."""
    budget.spend(len(dice) * STEP_COST)
    steps, low, high = [], np.zeros_like(dice[0][:1]), np.zeros_like(dice[0][:1])
    for faces in dice[::-1]:
        steps.append(Step(np.zeros(len(faces), np.int64), faces, low, high))
        low, high = low + faces.min(axis=0), high + faces.max(axis=0)
    return steps[::-1]


def lattice_of(steps: Sequence[Step], size: int, goal: Goal, budget: Budget) -> Lattice:
    """`size` is the cards to draw; 0 for a roll."""
    left, totals, lattice = np.array([size]), np.zeros((len(goal.least), 1), np.int64), []
    for step in steps:
        table = np.full((len(step.takes), len(left)), -1, np.int32)
        budget.spend(table.size // 8)
        after = left - step.takes[:, None]
        option, state = np.nonzero((after >= 0) & (after < len(step.low)))
        budget.spend(len(state) * (2 + len(totals)) // 7)
        left, alive, totals = after[option, state], np.ones(len(state), bool), totals[:, state]
        for want, total in enumerate(totals):
            total += step.adds[option, want]
            met = total > _MET // 2
            low, high = total + step.low[left, want], total + step.high[left, want]
            alive &= met | ((high >= goal.least[want]) & (low <= goal.most[want]))
            total[met | ((low >= goal.least[want]) & (high <= goal.most[want]))] = _MET
        left, totals = left[alive], totals[:, alive]
        firsts, table[option[alive], state[alive]] = _distinct(left, totals)
        left, totals = left[firsts], totals[:, firsts]
        lattice.append(table)
    return lattice


def _distinct(left: Array, totals: Array) -> tuple[Array, Array]:
    """One place of each different state, and each state's number."""
    key, span = left, int(left.max(initial=0)) + 1
    for total in totals:
        if not (unmet := total != _MET).any():
            continue
        digit = np.where(unmet, total - total.min() + 1, 0)
        if span * (int(digit.max()) + 1) >= 2**62:
            key, digit = (np.unique(each, return_inverse=True)[1] for each in (key, digit))
            span = len(key)
        key, span = key * (int(digit.max()) + 1) + digit, span * (int(digit.max()) + 1)
    _, firsts, numbers = np.unique(key, return_index=True, return_inverse=True)
    return firsts, numbers


def ways_on(lattice: Lattice, weights: Sequence[Array]) -> list[Array]:
    """Before each step and after the last, state × case: the weight of all the ways on that meet every want.

    Each of `weights` is option × case. The last state of each is the one where a want is missed.
    """
    ways = [np.tile(np.array([[1], [0]], weights[0].dtype), weights[0].shape[1])]
    for table, weight in zip(lattice[::-1], weights[::-1], strict=True):
        here = np.zeros((table.shape[1] + 1, weight.shape[1]), weight.dtype)
        for targets, each in zip(table, weight, strict=True):
            here[:-1] += ways[-1][targets] * each
        ways.append(here)
    return ways[::-1]


def worths(lattice: Lattice, weights: Sequence[Array]) -> list[Array]:
    """For each step, option × case: the weight of the good ways through it, without its own.

    So one pass gives the odds for other weights at any one step.
    """
    onward, cases, found = ways_on(lattice, weights), weights[0].shape[1], []
    before = np.ones((1, cases))
    for table, weight, after in zip(lattice, weights, onward[1:], strict=True):
        found.append(np.einsum("osc,sc->oc", after[table], before))
        places = (table % len(after))[:, :, None] * cases + np.arange(cases)
        flow = np.bincount(places.ravel(), (weight[:, None] * before).ravel(), after.size)
        before = flow.reshape(-1, cases)[:-1]
    return found


def upkeep_of(lattice: Lattice) -> int:
    """The steps that weighing it takes, however few its states."""
    return STEP_COST + 40 * sum(len(table) for table in lattice)


def size_of(lattice: Lattice) -> int:
    return sum(table.size for table in lattice)


# --- The chance that a draw or a roll meets a goal: counted in whole numbers.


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


# --- The chance that a draw or a roll meets a goal, where there are too many ways to count.

_MOST_SAMPLES = 200_000
_MOST_PICKS = 10_000_000  # cards or dice, in all the samples
_SURE = 3.29  # standard deviations, for 99.9%: a check mustn't fail by luck
_CARDS_AT_ONCE = 16_000_000


def sampled_draw(
    adds: Array, copies: Sequence[int], size: int, goal: Goal, seed: int, budget: Budget
) -> Odds:
    random = np.random.default_rng([seed, size])
    return _estimate(goal.met(totals_of(adds, dealt(copies, size, _samples(size, budget), random))))


def sampled_roll(
    dice: Sequence[tuple[Array, Sequence[int], int]], goal: Goal, seed: int, budget: Budget
) -> Odds:
    rolled = [np.repeat(faces, copies, axis=0) for faces, copies, number in dice for _ in range(number)]
    random, samples = np.random.default_rng([seed, len(rolled)]), _samples(len(rolled), budget)
    totals = np.zeros((samples, len(goal.least)), np.int64)
    for faces in rolled:
        totals += faces[random.integers(0, len(faces), samples)]
    return _estimate(goal.met(totals))


def dealt(copies: Sequence[int], size: int, hands: int, random: np.random.Generator) -> Array:
    """So many random hands, as card × hand: each card's sort."""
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


def totals_of(adds: Array, hands: Array) -> Array:
    """Hand × want."""
    totals = np.zeros((hands.shape[1], adds.shape[1]), np.int64)
    for cards in hands:
        totals += adds[cards]
    return totals


def _samples(picks: int, budget: Budget) -> int:
    samples = min(_MOST_SAMPLES, _MOST_PICKS // picks)
    budget.spend(samples * picks)
    return samples


def _estimate(met: Array) -> Odds:
    hits, tries = int(met.sum()), len(met)
    low, high = wilson(hits / tries, tries, _SURE)
    return Odds(Fraction(hits, tries), Fraction(low if hits else 0), Fraction(high if hits < tries else 1))


# --- A check's wants as whole numbers, and their odds.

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
