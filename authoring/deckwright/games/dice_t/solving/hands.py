"""Which hands some roll can finish: proved either way, not sampled."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.tasks import Progress, quietly
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving import subsets
from deckwright.games.dice_t.solving.needs import Needs
from deckwright.games.dice_t.solving.search import Dice, find_fills
from deckwright.games.dice_t.solving.solver import GridSolver, Roll
from deckwright.games.dice_t.words import Array, bit_set

# --- How often whole hands can be finished on one roll.

# By the size of a hand, the most different crosswords whose hands are all tried. More are sampled.
EVERY_HAND_UP_TO = {1: limits.CROSSWORDS, 2: 500, 3: 100, 4: 25, 5: 15}
_MANY_CARDS = 100  # past which each block of rolls costs so much that fewer are used
ROLLS = 10_240  # ±0.01 at 95%, even if one card decides every hand
_HANDS_PER_CARD = 1_650  # that hold it, with those dealt for other cards: ±0.02
_LARGE_HANDS = 15_000  # of four cards or five, in all
_SEARCHES = 50_000  # hands and rolls tried one by one


@dataclass(frozen=True)
class Stock:
    """A deck as the analysis sees it. Card 0 stands for all the special cards, which take no dice."""

    grids: tuple[Grid | None, ...]
    copies: tuple[int, ...]
    hand: int

    @classmethod
    def of(cls, game: DiceT) -> "Stock":
        specials = sum(card.count for card in game.in_play if not card.grid)
        copies = (card.count for card, _ in game.crosswords)
        return cls((None, *(grid for _, grid in game.crosswords)), (specials, *copies), game.hand)

    @property
    def sizes(self) -> Array:
        return np.array([grid.dice if grid else 0 for grid in self.grids])

    @property
    def hands(self) -> int:
        return comb(sum(self.copies), self.hand)

    def budget(self, steps: int) -> Budget:
        """For a question about all the hands. `steps` serve for hands of three; larger ones need more."""
        return Budget(steps * {4: 4, 5: 10}.get(self.hand, 1))

    @property
    def sampled(self) -> bool:
        return len(self.grids) - 1 > EVERY_HAND_UP_TO[self.hand]

    def in_order(self, hands: Array) -> Array:
        """Each hand with its smallest card first."""
        ordered: Array = np.sort(self.sizes[hands] * len(self.grids) + hands, axis=1) % len(self.grids)
        return ordered

    def crosswords(self, hand: Sequence[int]) -> list[Grid]:
        return [grid for card in hand if (grid := self.grids[card])]

    def deal(self, first: Array, random: np.random.Generator) -> Array:
        """A hand for each card in `first`, made up from the rest of the deck."""
        ends = np.cumsum(self.copies)
        held = [ends[first] - 1]
        while len(held) < self.hand:
            drawn = random.integers(ends[-1] - len(held), size=len(first))
            for earlier in np.sort(held, axis=0):
                drawn += drawn >= earlier
            held.append(drawn)
        return self.in_order(ends.searchsorted(np.stack(held, axis=1), "right"))

    def random_hands(self, count: int, random: np.random.Generator) -> Array:
        return self.deal(
            random.choice(len(self.copies), count, p=np.array(self.copies) / sum(self.copies)), random
        )

    def weighted_hands(self, random: np.random.Generator, rough: bool = False) -> tuple[Array, Array]:
        """Hands, and for each a weight in proportion to the deals that it stands for."""
        copies = np.array(self.copies)
        if self.sampled:
            each = _HANDS_PER_CARD // self.hand
            if self.hand > 3:
                each = max(1, min(each, _LARGE_HANDS // len(copies)) // (4 if rough else 1))
            hands = self.deal(np.repeat(np.flatnonzero(copies), each), random)
            return hands, 1 / (1 / copies[hands]).sum(axis=1)
        hands = np.array(list(combinations_with_replacement(range(len(copies)), self.hand)))
        ways, orders = np.ones(len(hands)), np.ones(len(hands))
        for place, cards in enumerate(hands.T):
            earlier = (hands[:, :place] == cards[:, None]).sum(axis=1)
            ways *= np.maximum(copies[cards] - earlier, 0)
            orders *= 1 + earlier
        weights = ways / orders
        return self.in_order(hands[weights > 0]), weights[weights > 0]


class Finisher:
    """Tells which hands some rolls finish: by tables where it can, else one by one."""

    def __init__(self, solver: GridSolver, stock: Stock) -> None:
        self.solver, self.stock, self.sizes = solver, stock, stock.sizes
        dice, alphabet = solver.dice.count, len(solver.words.letters)
        self.needs = [solver.needs(grid) if grid and grid.dice <= dice else None for grid in stock.grids]
        self.listed = np.array([needs is not None for needs in self.needs]) | (self.sizes == 0)
        # Cards that have already outlasted a budget on their own: hands that hold one aren't searched.
        self.beyond = np.zeros(len(self.sizes), bool)
        self.tables: subsets.RollTables | None = None
        if dice <= subsets.MOST_DICE and comb(alphabet + dice, dice) < 2**62:
            with suppress(OutOfBudget):
                self.tables = subsets.RollTables(self.needs, dice, alphabet, len(solver.dice.wild))

    def by_table(self, hands: Array) -> Array:
        """Which of the hands the tables serve."""
        served: Array = self.listed[hands].all(axis=1) & (self.tables is not None)
        return served

    def finished(self, hands: Array, rolls: Array, budget: Budget) -> Array:
        """Hand × roll. Raises OutOfBudget."""
        if self.tables and self.by_table(hands).all():
            bits = subsets.finished(self.tables.table(rolls), self.sizes, hands)
            return np.unpackbits(bits.view(np.uint8), axis=1)
        faces, grids = self.solver.words.faces, [self.stock.crosswords(hand) for hand in hands.tolist()]
        shown = (Roll(self.solver, "".join(faces[face] for face in roll)) for roll in rolls.T.tolist())
        return np.array(
            [[roll.fills(hand, budget) is not None for hand in grids] for roll in shown], np.uint8
        ).T


@dataclass(frozen=True)
class HandOdds:
    hands: Array
    weights: Array
    rates: Array  # of each hand
    tried: Array  # False where the budget ended first; such a hand counts as unfinished
    cards: int

    @property
    def odds(self) -> float:
        return float(np.average(self.rates, weights=self.weights))

    @property
    def by_card(self) -> Array:
        """The odds among the hands that hold each card."""
        held, size = self.hands.ravel(), self.hands.shape[1]
        weights = np.repeat(self.weights, size)
        won = np.bincount(held, weights * np.repeat(self.rates, size), self.cards)
        shares: Array = won / np.maximum(np.bincount(held, weights, self.cards), 1e-300)
        return shares


def measure_hands(
    finisher: Finisher,
    seed: int,
    budget: Budget,
    progress: Progress = quietly,
    *,
    rolls: int = ROLLS,
    given: tuple[Array, Array] | None = None,
) -> HandOdds:
    """The odds of every hand of the stock, or of `given` hands with their weights."""
    random, dice = np.random.default_rng([seed, 2]), finisher.solver.dice
    hands, weights = given or finisher.stock.weighted_hands(random, rough=rolls < ROLLS)
    hits, tries = np.zeros(len(hands)), np.zeros(len(hands))
    hopeless = np.array([needs is not None and not len(needs) for needs in finisher.needs])
    settled = (finisher.sizes[hands].sum(axis=1) > dice.count) | hopeless[hands].any(axis=1)
    tabled = finisher.by_table(hands)
    cards = len(finisher.sizes)

    def run(chosen: Array, groups: Array, width: int, blocks: int, each: int) -> None:
        # Each group of hands meets `each` of the blocks of rolls, so that no few rolls weigh on a card.
        shown = dice.rolls(width * blocks, random)
        turn = np.unique(groups, return_inverse=True)[1]
        for block in range(blocks if len(chosen) else 0):
            progress("Rolling for hands", block, blocks)
            if len(some := chosen[(turn + block) % blocks < each]):
                hits[some] += finisher.finished(
                    hands[some], shown[:, block * width :][:, :width], budget
                ).sum(axis=1)
                tries[some] += width

    quick = np.flatnonzero(~settled & tabled)
    # Each card past the third makes a hand several times the work, so it meets fewer rolls.
    effort = 8 ** max(0, hands.shape[1] - 3)
    width = 64 * max(1, min(8 // effort, 600 // cards))
    blocks = max(1, (rolls if cards <= _MANY_CARDS + 1 else rolls * 2 // 5) // width)
    each = max(1, min(blocks, 1_000 * rolls // (width * effort * max(1, len(quick)))))
    run(quick, subsets.key(hands[quick, : max(1, hands.shape[1] - 1)], cards), width, blocks, each)
    slow = np.flatnonzero(~settled & ~tabled & ~finisher.beyond[hands].any(axis=1))
    try:
        searches = _SEARCHES // (4 if effort > 1 else 1) * rolls // ROLLS
        each = max(1, min(rolls, searches // max(1, len(slow))))
        run(slow, random.permutation(len(slow)), 1, min(rolls, max(each, each * len(slow) // 8)), each)
    except OutOfBudget:
        pass  # `tried` tells which hands were reached
    return HandOdds(hands, weights, hits / np.maximum(tries, 1), settled | (tries > 0), cards)


# --- Which hands some roll can finish: proved either way, not sampled.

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
