"""Count the ways that a draw or a roll can meet its targets, without listing them. It knows only numbers.

- A *sort* is all the cards, or all of a die's faces, that have the same values (see `targets`). If the only
  want is "2 to 4 lands", a deck has two sorts: lands, and the rest.
- A *step* is one choice among *options*: how many cards of one sort are drawn, or which sort a die shows.
- A *state* is what matters of a hand so far. One that can no longer meet a target is dropped, and those
  that can no longer miss it merge. That keeps overlapping wants from multiplying the states.
- A *lattice* is a table for each step, which says to what state each option leads from each state. Each
  target gets its own, and those are then followed side by side.

A lattice holds no counts. Those come in as *weights*, the number of ways to take each option, so one lattice
serves for every deck near the real one. Several *cases*, each with its own weights, are weighed at once.

Comments give an array's axes as `option × state`. A budget's steps are units of work, not a lattice's steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.checks.targets import Array, Goal, Outlook, Target
from deckwright.core.budget import Budget

Lattice = list[Array]  # for each step, option × state: the next state, or -1 where a target is missed

STEP_COST = 1_000  # the work that a step takes, however few its states


@dataclass(frozen=True)
class _Step:
    takes: Array  # for each option, how many cards or dice
    adds: Array  # tally × option
    low: Array  # tally × picks still to come: the least that the later steps can add
    high: Array  # and the most


def find_sorts(values: Array) -> tuple[Array, Array]:
    """Return the sorts among some cards or faces (item × value), and each item's sort.

    They fall by their first column, so that the first target is settled early.
    """
    sorts, sort_of = np.unique(-values, axis=0, return_inverse=True)
    return -sorts, sort_of.ravel()


def count_sorts(values: Array, copies: Sequence[int]) -> tuple[Array, list[int]]:
    """Return the sorts that have any copies, and how many each has."""
    sorts, sort_of = find_sorts(values)
    counts = np.bincount(sort_of, copies).astype(int)
    return sorts[counts > 0], counts[counts > 0].tolist()


def build_draw_lattice(sorts: Array, copies: Sequence[int], size: int, goal: Goal, budget: Budget) -> Lattice:
    """Build the lattice for drawing `size` cards, with a step for each sort.

    It also serves any deck that has fewer copies of a sort.
    """
    budget.spend(len(sorts) * sum(STEP_COST + target.codes * size // 4 for target in goal.targets))
    lattices = []
    for target in goal.targets:
        adds = target.tally(sorts)
        zeros = np.zeros_like(adds[:1])
        least = most = zeros[:0]  # card × tally: the `size` smallest and largest among the later cards
        steps = []
        for sort, count in zip(adds[::-1], copies[::-1], strict=True):
            takes = np.arange(min(count, size) + 1, dtype=adds.dtype)
            low, high = (np.vstack([zeros, each]).cumsum(0, adds.dtype).T for each in (least, most))
            steps.append(_Step(takes, sort[:, None] * takes, low, high))
            cards = np.tile(sort, (len(takes) - 1, 1))
            least = np.sort(np.vstack([least, cards]), axis=0)[:size]
            most = np.sort(np.vstack([most, cards]), axis=0)[::-1][:size]
        lattices.append(_follow_target(target, steps[::-1], size, budget))
    return _join_lattices(lattices, budget)


def build_roll_lattice(dice: Sequence[Array], goal: Goal, budget: Budget) -> Lattice:
    """Build the lattice for rolling the dice, with a step for each. A die is given as its sorts."""
    budget.spend(sum(STEP_COST + target.codes * len(die) // 8 for target in goal.targets for die in dice))
    lattices = []
    for target in goal.targets:
        low = high = np.zeros_like(target.tally(dice[0][:1]).T)
        steps = []
        for later, die in enumerate(dice[::-1]):
            adds = target.tally(die).T
            ends = (np.broadcast_to(each, (len(each), later + 1)) for each in (low, high))
            steps.append(_Step(np.ones(len(die), adds.dtype), adds, *ends))
            low, high = low + adds.min(axis=1, keepdims=True), high + adds.max(axis=1, keepdims=True)
        lattices.append(_follow_target(target, steps[::-1], len(dice), budget))
    return _join_lattices(lattices, budget)


def _follow_target(target: Target, steps: Sequence[_Step], picks: int, budget: Budget) -> Lattice:
    """Build one target's lattice, by following every option from every state, one step at a time."""
    # A state is a column: the picks still to come, 1 if the target is surely met, and then the tallies.
    states = np.zeros((2 + len(steps[0].adds), 1), steps[0].adds.dtype)
    states[0] = picks
    lattice = []
    for step in steps:
        budget.spend(len(step.takes) * states.shape[1] // 8)
        after = states[0] - step.takes[:, None]
        option, state = np.nonzero((after >= 0) & (after < step.low.shape[1]))  # the hand can be filled
        budget.spend(len(state) * (40 + len(states) * target.work) // 100)
        states = states.take(state, axis=1)
        states[0] = left = after[option, state]
        states[2:] += step.adds.take(option, axis=1)
        met, missed = target.settle(
            states[2:], Outlook(left, step.low.take(left, 1), step.high.take(left, 1))
        )
        states[1] |= met
        states[2:] *= 1 - states[1]
        alive = ~missed | (states[1] == 1)
        lattice.append(np.full(after.shape, -1, np.int32))
        states, lattice[-1][option[alive], state[alive]] = merge_states(states.compress(alive, axis=1))
    return lattice


def _join_lattices(lattices: Sequence[Lattice], budget: Budget) -> Lattice:
    """Return the lattice of the ways that get through them all. Its states are a state of each."""
    if len(lattices) == 1:
        return lattices[0]
    states, joined = np.zeros((len(lattices), 1), np.int64), []
    for tables in zip(*lattices, strict=True):
        budget.spend(STEP_COST // 2 + len(tables[0]) * states.size // 16)
        after = np.array([table.take(own, axis=1) for table, own in zip(tables, states, strict=True)])
        alive = (after >= 0).all(axis=0)
        budget.spend(int(alive.sum()) // 3)
        joined.append(np.full(alive.shape, -1, np.int32))
        states, joined[-1][alive] = merge_states(
            after.reshape(len(after), -1).compress(alive.ravel(), axis=1)
        )
    return joined


def merge_states(states: Array) -> tuple[Array, Array]:
    """Return the different ones among some states, which are columns, and which of those each state is."""
    # Each state is packed into one number, with a digit for each row that varies.
    key, span = np.zeros(states.shape[1], np.int64), 1
    lows, highs = states.min(axis=1, initial=0), states.max(axis=1, initial=0)
    for row in np.flatnonzero(highs > lows):
        digit, base = states[row] - lows[row], int(highs[row] - lows[row]) + 1
        if span * base >= 2**62:  # it would overflow, so both are replaced by their ranks
            key, digit = (np.unique(each, return_inverse=True)[1] for each in (key, digit))
            span, base = len(key), int(digit.max()) + 1
        key, span = key * base + digit, span * base
    keys, number = np.unique(key, return_inverse=True)
    examples = np.empty(len(keys), np.int64)
    examples[number] = np.arange(len(key))
    return states.take(examples, axis=1), number


def weigh_states(lattice: Lattice, weights: Sequence[Array]) -> list[Array]:
    """Return, before each step and after the last, the weight of the ways from each state to the goal.

    Each of `weights` is option × case. Each result is state × case, with a last row of zeros for a missed
    target. So `[0][0]` is the weight of all the draws or rolls that meet the goal.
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
    return 2 * STEP_COST + 40 * sum(len(table) for table in lattice)
