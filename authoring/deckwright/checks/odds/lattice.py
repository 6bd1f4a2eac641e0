"""Every way that a draw or a roll can go, with those merged that have the same prospects.

Each step is one choice: how many of one sort of card are drawn, or which face a die shows. A state is each
want's total so far. One that can no longer meet a want is dropped, and a total that can no longer miss its
want is forgotten, which is what keeps overlapping wants from multiplying.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.core.budget import Budget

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
