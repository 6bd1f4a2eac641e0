"""The chance that a draw or a roll meets a goal, where there are too many ways to count."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from deckwright.checks.model import Odds
from deckwright.checks.odds.lattice import Array, Goal
from deckwright.core.budget import Budget
from deckwright.core.intervals import wilson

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
