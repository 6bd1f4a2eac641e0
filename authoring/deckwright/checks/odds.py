"""Find the odds of a draw or a roll: exactly if that is affordable, and otherwise by sampling.

The wants first become `targets`, in whole numbers. A `lattice` merges the ways to meet those, so that they
can be counted in whole numbers too. If that takes over limits.EXACT_STEPS, random hands or rolls give an
estimate with an interval.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, comb, factorial, floor, lcm, perm, prod

import numpy as np

from deckwright.checks import lattice as lattices
from deckwright.checks import targets
from deckwright.checks.lattice import Lattice, count_sorts
from deckwright.checks.model import DrawCheck, Odds, OddsCheck, RollCheck, Want
from deckwright.checks.piles import Counts
from deckwright.checks.rerolls import DiceKind, count_best_play, merge_alike, reroll_greedily
from deckwright.checks.targets import UNBOUNDED, Array, Goal, Target
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.cells import Number
from deckwright.core.errors import content_error
from deckwright.core.located import Location
from deckwright.core.statistics import wilson_interval

_PATTERNS: dict[str, Callable[..., Target]] = {
    "same": targets.Same,
    "different": targets.Different,
    "run": targets.Run,
}
_SCALING_COST = 5  # steps, for each number
_LARGEST_SCALED = 2**46  # so that no total comes near UNBOUNDED
_MOST_SAMPLES = 200_000
_FEWEST_SAMPLES = 200
_MOST_PICKS = 10_000_000  # cards or dice, in all the samples
_LOOKS_A_PICK = 5  # looks at a die, in choosing which to throw again, that take as long as dealing a card
_DEVIATIONS = 3.29  # for an interval of 99.9%: a check mustn't fail by luck
_CARDS_AT_ONCE = 16_000_000  # in the decks that are shuffled side by side


def find_odds(check: OddsCheck, counts: Counts, seed: int, budget: Budget) -> Odds:
    """Return the chance that all the check's wants are met, with any `counts` in place of its pile's own."""
    values, goal = make_goal(check)
    budget.spend(values.size * _SCALING_COST)
    copies = check.pile.copies_with(counts)
    exact_budget = budget.part(limits.EXACT_STEPS)
    try:
        if isinstance(check, DrawCheck):
            chance = _count_draws(check, values, copies, goal, exact_budget)
        else:
            assert isinstance(check, RollCheck)
            chance = _count_rolls(reduce_dice(check, values, copies), check.rerolls, goal, exact_budget)
    except OutOfBudget:
        return _sample_odds(check, values, copies, goal, seed, budget)
    return Odds(chance, chance, chance)


def make_goal(check: OddsCheck) -> tuple[Array, Goal]:
    """Return the values of each entry or face, in whole numbers, and the goal that the wants set for them."""

    def rank(want: Want) -> tuple[Number, ...]:
        # A lattice settles the first want soonest. That saves most for a pattern of many values, and next
        # for a total of small values on few cards.
        every = [value for own in want.values for value in own]
        is_total = not (want.pattern or want.keep)
        return (max([0, *every, *(-n for n in every)]), len(every)) if is_total else (-1, -len(set(every)))

    blocks, found, start = [], [], 0
    for want in sorted(check.wants, key=rank):
        columns = slice(start, start := start + max(1, *map(len, want.values)))
        codes, own_targets = _make_targets(want, columns, check.typed.at)
        rows = (sorted((codes[value] for value in own), reverse=True) for own in want.values)
        blocks.append([row + [0] * (start - columns.start - len(row)) for row in rows])
        found += own_targets
    return np.hstack([np.array(block, np.int64) for block in blocks]), Goal(found)


def _make_targets(want: Want, columns: slice, at: Location) -> tuple[dict[Number, int], list[Target]]:
    """Return the whole number that stands for each of a want's values, and the want's targets."""
    values = sorted({value for own in want.values for value in own}, reverse=want.keep < 0)
    scale = 1
    for denominator in {value.denominator for value in values}:
        scale = min(lcm(scale, denominator), _LARGEST_SCALED + 1)
    low, high = want.bounds.least, want.bounds.most
    least = -UNBOUNDED if low is None else max(-UNBOUNDED, min(UNBOUNDED, ceil(low * scale)))
    most = UNBOUNDED if high is None else max(-UNBOUNDED, min(UNBOUNDED, floor(high * scale)))
    if want.pattern:
        # One unused code stands for each gap, which ends a run.
        gaps = (1 if after - before == 1 else 2 for before, after in pairwise(values))
        codes = dict(zip(values, np.cumsum([1, *gaps]).tolist(), strict=False))
        ends = [(least, UNBOUNDED), (-UNBOUNDED, most)]
        ends = [end for end, given in zip(ends, (low, high), strict=True) if given is not None]
        return codes, [_PATTERNS[want.pattern](columns, *end, max([1, *codes.values()])) for end in ends]
    amounts = [int(value * scale) for value in values]
    if max([scale, *map(abs, amounts)]) > _LARGEST_SCALED:
        message = "the numbers that this check adds up are too large, or have too many decimals"
        raise content_error("limit", at, message, "Round them to 13 digits in all, or fewer.")
    if want.keep and values:
        kept = targets.KeptTotal(columns, least, most, len(values), abs(want.keep), np.array([0, *amounts]))
        return {value: code for code, value in enumerate(values, 1)}, [kept]
    return dict(zip(values, amounts, strict=True)), [targets.Total(columns, least, most, 0)]


def reduce_dice(check: RollCheck, values: Array, copies: Sequence[int]) -> list[DiceKind]:
    """Reduce each kind of die in a roll to its sorts, given the copies of each face."""
    found = ((*count_sorts(values[die.faces], [copies[n] for n in die.faces]), n) for die, n in check.dice)
    return [DiceKind(sorts, np.array(faces), number) for sorts, faces, number in found]


def _count_draws(
    check: DrawCheck, values: Array, copies: Sequence[int], goal: Goal, budget: Budget
) -> Fraction:
    """Return a draw's exact odds. Raises OutOfBudget."""
    sorts, counts = count_sorts(values[check.among], [copies[index] for index in check.among])
    size, cards = check.size, sum(counts)
    lattice = lattices.build_draw_lattice(sorts, counts, size, goal, budget)
    weights = [[comb(count, taken) for taken in range(min(count, size) + 1)] for count in counts]
    good = _weigh(lattice, weights, comb(cards, min(size, cards // 2)), budget)
    return Fraction(good, comb(cards, size))


def _count_rolls(kinds: list[DiceKind], rerolls: int, goal: Goal, budget: Budget) -> Fraction:
    """Return a roll's exact odds. Raises OutOfBudget."""
    if rerolls:
        return count_best_play(kinds, goal, rerolls, budget)
    if len(alike := merge_alike(kinds)) == 1 and any(target.codes for target in goal.targets):
        # A pattern has far fewer states value by value, as in a draw, than die by die. The ways to roll are
        # then a multinomial, whose divisions are put off to keep the weights whole.
        [(sorts, faces, dice)] = alike
        lattice = lattices.build_draw_lattice(sorts, [dice] * len(sorts), dice, goal, budget)
        weights = [[each**n * perm(dice, dice - n) for n in range(dice + 1)] for each in faces.tolist()]
        ways = int(faces.sum()) ** dice * factorial(dice) ** (len(sorts) - 1)
        return Fraction(_weigh(lattice, weights, ways * factorial(dice), budget), ways)
    rolled = [kind for kind in kinds for _ in range(kind.number)]
    lattice = lattices.build_roll_lattice([die.sorts for die in rolled], goal, budget)
    weights = [die.faces.tolist() for die in rolled]
    rolls = prod(map(sum, weights))
    return Fraction(_weigh(lattice, weights, rolls, budget), rolls)


def _weigh(lattice: Lattice, weights: list[list[int]], largest: int, budget: Budget) -> int:
    """Return the exact number of ways that meet the goal. No number on the way exceeds `largest`."""
    fits_int64 = largest < 2**63
    cost = 1 if fits_int64 else 8 + largest.bit_length() ** 2 // 20_000
    budget.spend(lattices.count_cells(lattice) * cost // 16)
    columns = [np.array(each, np.int64 if fits_int64 else object)[:, None] for each in weights]
    return int(lattices.weigh_states(lattice, columns)[0][0, 0])


def _sample_odds(
    check: OddsCheck, values: Array, copies: Sequence[int], goal: Goal, seed: int, budget: Budget
) -> Odds:
    """Estimate the odds from random hands or rolls."""
    if isinstance(check, DrawCheck):
        samples = _pay_for_samples(check.size * goal.width, budget)
        random = np.random.default_rng([seed, check.size])
        hands = deal_hands([copies[index] for index in check.among], check.size, samples, random)
        return _estimate(goal.is_met(values[check.among], hands))
    assert isinstance(check, RollCheck)
    dice = [np.repeat(die.faces, [copies[n] for n in die.faces]) for die, n in check.dice for _ in range(n)]
    looks = check.rerolls * goal.count_swap_work(values[np.concatenate(dice)], len(dice))  # for each die
    samples = _pay_for_samples(len(dice) * (goal.width + looks // _LOOKS_A_PICK), budget)
    random = np.random.default_rng([seed, len(dice)])
    rolls = np.array([random.choice(faces.astype(np.int32), samples) for faces in dice])
    for _ in range(check.rerolls):
        rolls = reroll_greedily(values, dice, rolls, goal, random)
    odds = _estimate(goal.is_met(values, rolls))
    return replace(odds, high=Fraction(1), is_floor=True) if check.rerolls else odds


def _pay_for_samples(picks: int, budget: Budget) -> int:
    """Return how many samples to take, of so many cards or dice each."""
    samples = max(_FEWEST_SAMPLES, min(_MOST_SAMPLES, _MOST_PICKS // picks))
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
