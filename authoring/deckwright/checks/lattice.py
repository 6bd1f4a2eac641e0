"""Count the ways that a draw or a roll can meet its wants, without listing them. It knows only numbers.

- A *want* is a total that must end within bounds. Each card or face adds a whole number to each want.
- A *sort* is all the cards, or all of a die's faces, that add the same to every want. If the only want is
  "2 to 4 lands", a deck has two sorts: lands, and the rest.
- A *step* is one choice among *options*: how many cards of one sort are drawn, or which sort a die shows.
- A *state* is each want's total so far, and the number of cards still to draw. A state that can no longer
  meet some want is dropped. A total that can no longer miss its want is forgotten, so that states which
  differ only in it merge. That keeps overlapping wants from multiplying the states.
- A *lattice* is a table for each step, which says to what state each option leads from each state.

A lattice holds no counts. Those come in as *weights*, the number of ways to take each option, so one lattice
serves for every deck near the real one. Several *cases*, each with its own weights, are weighed at once.

Comments give an array's axes as `option × state`. A budget's steps are units of work, not a lattice's steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.core.budget import Budget

Array = np.ndarray[Any, Any]
Lattice = list[Array]  # for each step, option × state: the next state, or -1 where a want is missed

UNBOUNDED = 2**58  # an end that no total reaches
_MET = 2**60  # stands in for a total that is forgotten
_STEP_COST = 2_000  # the work that a step takes, however few its states


@dataclass(frozen=True)
class Goal:
    """The least and the most that each want's total may be."""

    least: Array
    most: Array

    def is_met(self, totals: Array) -> Array:
        """Say for each sampled hand or roll (sample × want) whether its totals meet every want."""
        met = np.ones(len(totals), bool)
        for want, total in enumerate(totals.T):
            met &= (total >= self.least[want]) & (total <= self.most[want])
        return met


@dataclass(frozen=True)
class _Step:
    takes: Array  # for each option, how many cards
    adds: Array  # option × want
    low: Array  # cards still to draw × want: the least that the later steps can add
    high: Array  # and the most


def find_sorts(adds: Array) -> tuple[Array, Array]:
    """Return the sorts (sort × want) among some cards or faces (item × want), and each item's sort.

    Sorts that add to the same want come together, so that its total is settled early and can be forgotten.
    """
    # The wants with the smallest values come first, and of those the ones with the fewest cards.
    order = np.lexsort((np.count_nonzero(adds, axis=0), np.abs(adds).max(axis=0)))
    sorts, sort_of = np.unique(-adds[:, order], axis=0, return_inverse=True)
    return -sorts[:, np.argsort(order)], sort_of.ravel()


def count_sorts(adds: Array, copies: Sequence[int]) -> tuple[Array, list[int]]:
    """Return the sorts that have any copies, and how many each has."""
    sorts, sort_of = find_sorts(adds)
    counts = np.bincount(sort_of, copies).astype(int)
    return sorts[counts > 0], counts[counts > 0].tolist()


def build_draw_lattice(sorts: Array, copies: Sequence[int], size: int, goal: Goal, budget: Budget) -> Lattice:
    """Build the lattice for drawing `size` cards, with a step for each sort.

    It also serves any deck that has fewer copies of a sort.
    """
    budget.spend(len(sorts) * _STEP_COST)
    zeros = np.zeros((1, sorts.shape[1]), np.int64)
    least = most = zeros[:0]  # card × want: the `size` smallest and largest values among the later cards
    steps = []
    for sort, count in zip(sorts[::-1], copies[::-1], strict=True):
        takes = np.arange(min(count, size) + 1)
        low, high = (np.vstack([zeros, each]).cumsum(axis=0) for each in (least, most))
        steps.append(_Step(takes, takes[:, None] * sort, low, high))
        cards = np.tile(sort, (len(takes) - 1, 1))
        least = np.sort(np.vstack([least, cards]), axis=0)[:size]
        most = np.sort(np.vstack([most, cards]), axis=0)[::-1][:size]
    return _link_steps(steps[::-1], size, goal, budget)


def build_roll_lattice(dice: Sequence[Array], goal: Goal, budget: Budget) -> Lattice:
    """Build the lattice for rolling the dice, with a step for each. A die is given as sort × want."""
    budget.spend(len(dice) * _STEP_COST)
    low = high = np.zeros_like(dice[0][:1])
    steps = []
    for faces in dice[::-1]:
        steps.append(_Step(np.zeros(len(faces), np.int64), faces, low, high))
        low, high = low + faces.min(axis=0), high + faces.max(axis=0)
    return _link_steps(steps[::-1], 0, goal, budget)


def _link_steps(steps: Sequence[_Step], size: int, goal: Goal, budget: Budget) -> Lattice:
    """Follow every option from every state, one step at a time. `size` is 0 for a roll."""
    left = np.array([size])  # for each state, the cards still to draw
    totals = np.zeros((len(goal.least), 1), np.int64)  # want × state
    lattice = []
    for step in steps:
        table = np.full((len(step.takes), len(left)), -1, np.int32)
        budget.spend(table.size // 8)
        after = left - step.takes[:, None]
        option, state = np.nonzero((after >= 0) & (after < len(step.low)))  # the hand can still be filled
        budget.spend(len(state) * (2 + len(totals)) // 7)
        left, totals = after[option, state], totals[:, state]
        alive = np.ones(len(state), bool)
        for want, total in enumerate(totals):
            total += step.adds[option, want]
            met = total > _MET // 2  # not ==, since this step has just added to it
            low, high = total + step.low[left, want], total + step.high[left, want]
            alive &= met | ((high >= goal.least[want]) & (low <= goal.most[want]))
            total[met | ((low >= goal.least[want]) & (high <= goal.most[want]))] = _MET
        left, totals = left[alive], totals[:, alive]
        firsts, table[option[alive], state[alive]] = _merge_states(left, totals)
        left, totals = left[firsts], totals[:, firsts]
        lattice.append(table)
    return lattice


def _merge_states(left: Array, totals: Array) -> tuple[Array, Array]:
    """Return the index of the first of each different state, and for every state which of those it is."""
    # Each state is packed into one number, with a digit for each want.
    key, span = left, int(left.max(initial=0)) + 1
    for total in totals:
        if not (unmet := total != _MET).any():
            continue
        digit = np.where(unmet, total - total.min() + 1, 0)
        if span * (int(digit.max()) + 1) >= 2**62:  # it would overflow, so both are replaced by their ranks
            key, digit = (np.unique(each, return_inverse=True)[1] for each in (key, digit))
            span = len(key)
        base = int(digit.max()) + 1
        key, span = key * base + digit, span * base
    return np.unique(key, return_index=True, return_inverse=True)[1:]


def weigh_states(lattice: Lattice, weights: Sequence[Array]) -> list[Array]:
    """Return, before each step and after the last, the weight of the ways from each state to the goal.

    Each of `weights` is option × case. Each result is state × case, with a last row of zeros for a missed
    want. So `[0][0]` is the weight of all the draws or rolls that meet the goal.
    """
    ways = [np.tile(np.array([[1], [0]], weights[0].dtype), weights[0].shape[1])]
    for table, weight in zip(lattice[::-1], weights[::-1], strict=True):
        here = np.zeros((table.shape[1] + 1, weight.shape[1]), weight.dtype)
        for targets, each in zip(table, weight, strict=True):
            here[:-1] += ways[-1][targets] * each
        ways.append(here)
    return ways[::-1]


def weigh_options(lattice: Lattice, weights: Sequence[Array]) -> list[Array]:
    """Return, for each step, the weight of the ways to the goal through each option (option × case).

    The option's own weight is left out. So one pass each way gives the odds after a change at any one step.
    """
    cases = weights[0].shape[1]
    before, through = np.ones((1, cases)), []
    for table, weight, after in zip(lattice, weights, weigh_states(lattice, weights)[1:], strict=True):
        through.append(np.einsum("osc,sc->oc", after[table], before))
        targets = (table % len(after))[:, :, None] * cases + np.arange(cases)  # % sends -1 to the last row
        flow = np.bincount(targets.ravel(), (weight[:, None] * before).ravel(), after.size)
        before = flow.reshape(-1, cases)[:-1]
    return through


def count_cells(lattice: Lattice) -> int:
    """Return the lattice's size, which decides the work of weighing one case."""
    return sum(table.size for table in lattice)


def estimate_overhead(lattice: Lattice) -> int:
    """Return the work of weighing the lattice once, however few its states and cases."""
    return _STEP_COST + 40 * sum(len(table) for table in lattice)
