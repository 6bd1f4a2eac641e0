"""Which hands some roll can finish: proved either way, not sampled."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.solving import subsets
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.hands import Finisher, HandOdds
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.search import find_fills
from deckwright.games.dice_t.words import Array, bit_set

NO, YES, UNDECIDED = 0, 1, 2
_MORE_ROLLS = 12


def possible_hands(finisher: Finisher, measured: HandOdds, unsolvable: Array, budget: Budget) -> Array:
    """A verdict for each hand."""
    hands, dice = measured.hands, finisher.solver.dice
    verdicts = np.where(measured.rates > 0, YES, UNDECIDED)
    verdicts[(finisher.sizes[hands].sum(axis=1) > dice.count) | unsolvable[hands].any(axis=1)] = NO
    if len(tabled := np.flatnonzero((verdicts == UNDECIDED) & finisher.by_table(hands))):
        verdicts[tabled] = _by_subsets(finisher.needs, finisher.sizes, dice, hands[tabled])

    if hands.shape[1] > 3:
        _roll_again(finisher, hands, verdicts, budget)

    @cache
    def searched(hand: tuple[int, ...]) -> int:
        if len(hand) >= 3 and any(searched(pair) == NO for pair in combinations(hand, 2)):
            return NO
        try:
            grids, steps = finisher.stock.crosswords(hand), budget.share(50_000, 0)
            return NO if find_fills(grids, finisher.solver.words, dice, steps) is None else YES
        except OutOfBudget:
            return UNDECIDED

    for hand in np.flatnonzero((verdicts == UNDECIDED) & ~finisher.beyond[hands].any(axis=1)).tolist():
        verdicts[hand] = searched(tuple(hands[hand].tolist())) if budget.steps > 0 else UNDECIDED
    return verdicts


def _roll_again(finisher: Finisher, hands: Array, verdicts: Array, budget: Budget) -> None:
    """A large hand has met few rolls, and one that finishes it is far quicker to find than a fill."""
    rolls = finisher.solver.dice.rolls(_MORE_ROLLS, np.random.default_rng(0))
    listed, part = finisher.listed[hands].all(axis=1), Budget(budget.steps // 2, budget)
    with suppress(OutOfBudget):
        for roll in range(_MORE_ROLLS):
            if len(some := np.flatnonzero((verdicts == UNDECIDED) & listed)):
                verdicts[some[finisher.finished(hands[some], rolls[:, [roll]], part)[:, 0] > 0]] = YES


def _by_subsets(cards: Sequence[Needs | None], sizes: Array, dice: Dice, hands: Array) -> Array:
    """A hand is possible if disjoint subsets of the dice can each show one of a card's needs.

    A few of a card's needs give subsets that surely can; until all have been read, any subset might. Only
    the cards of hands on which those two bounds disagree are read further.
    """
    verdicts, reach = np.full(len(hands), UNDECIDED), _Reach(dice)
    sure, might = 1, 2  # the two bits of a table entry
    table = np.zeros((1 << dice.count, len(cards), 1), np.uint8)
    table[0, sizes == 0] = sure | might
    read = 32
    while len(unsettled := np.flatnonzero(verdicts == UNDECIDED)):
        for card in np.unique(hands[unsettled]).tolist():
            if (needs := cards[card]) is not None:
                stride = -(-len(needs) // read) or 1
                table[:, card, 0] = reach.subsets_showing(needs.letters[:, ::stride]) * (sure | might)
                if stride > 1:
                    table[subsets.subsets(dice.count, needs.grid.dice), card] |= might
        subsets.close_upward(table)
        bits = subsets.finished(table, sizes, hands[unsettled])[:, 0]
        verdicts[unsettled] = np.where(bits & sure, YES, np.where(bits & might, UNDECIDED, NO))
        read *= 8
    return verdicts


class _Reach:
    """Sets of subsets of the dice, as integers with one bit for each subset."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.total = 1 << dice.count
        self.without = [bit_set(np.arange(self.total) >> die & 1 == 0) for die in range(dice.count)]

    def subsets_showing(self, needs: Array) -> Array:
        found = 0
        for need in needs.T.tolist():
            reached = 1  # the empty subset
            for letter in need:
                before, reached = reached, 0
                for die in self.dice.holders[letter]:
                    reached |= (before & self.without[die]) << (1 << die)
            found |= reached
        data = np.frombuffer(found.to_bytes(self.total // 8 + 1, "little"), np.uint8)
        return np.unpackbits(data, count=self.total, bitorder="little")
