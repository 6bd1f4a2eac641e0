"""How often whole hands are finished on one roll, and which of them any roll can finish.

The *stock* is the deck cut down to what matters here: each different grid, and its number of copies. A *hand*
is a row of card numbers in the stock. Its *rate* is the share of the sampled rolls that finish it, and a
card's *hand odds* are the mean rate of the hands that hold it.

Whether a hand is *possible* is proved either way, not sampled: the same tables of subsets are asked about
what the dice can show, instead of what they show on some rolls.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from math import ceil, comb

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.tasks import Progress, ignore_progress, map_in_parallel
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving import subsets
from deckwright.games.dice_t.solving.search import LetterDice, find_fills
from deckwright.games.dice_t.solving.solver import GridSolver, RollSolver
from deckwright.games.dice_t.words import Array, to_bit_set

_NO, _YES, _UNDECIDED = 0, 1, 2  # whether a hand is possible
# By the size of a hand, the most different crosswords whose hands are all tried. More are sampled.
_EVERY_HAND_UP_TO = {1: limits.CROSSWORDS, 2: 500, 3: 100, 4: 25, 5: 15}
_MANY_CARDS = 100  # past which each block of rolls costs so much that fewer are used
_ROLLS = 10_240  # ±0.01 at 95%, even if one card decides every hand
_HANDS_PER_CARD = 1_650  # that hold it, with those dealt for other cards: ±0.02
_LARGE_HANDS = 15_000  # of four cards or five, in all
_SEARCHES = 50_000  # hands and rolls tried one by one
_PARTNERS = 45  # hands, at least, that an edited grid is tried in
_PARTNER_CARDS = 60  # that those are dealt from
_PARTNER_STEPS = 40_000  # of search, for those hands
_MOST_TABLES = 4  # at a time, each on its own core: one may take 80 MB
_MORE_ROLLS = 12  # for a large hand that no roll has finished yet


@dataclass(frozen=True)
class Stock:
    """A deck as the solvers see it. Card 0 stands for all the special cards, which take no dice."""

    grids: tuple[Grid | None, ...]
    copies: tuple[int, ...]
    hand: int

    @classmethod
    def from_game(cls, game: DiceT) -> "Stock":
        """Make the stock of the cards in play."""
        specials = sum(card.count for card in game.in_play if not card.grid)
        return cls((None, *game.grids), (specials, *(card.count for card, _ in game.crosswords)), game.hand)

    @cached_property
    def sizes(self) -> Array:
        """The number of dice that each card takes."""
        return np.array([grid.dice if grid else 0 for grid in self.grids])

    @property
    def is_sampled(self) -> bool:
        """Whether there are too many different hands to try them all."""
        return len(self.grids) - 1 > _EVERY_HAND_UP_TO[self.hand]

    def make_budget(self, steps: int) -> Budget:
        """Return a budget for a question about all hands. `steps` serve for hands of up to three cards."""
        return Budget(steps * {4: 4, 5: 10}.get(self.hand, 1))

    def sort_hands(self, hands: Array) -> Array:
        """Put each hand's smallest card first, which is quickest for the tables."""
        ordered: Array = np.sort(self.sizes[hands] * len(self.grids) + hands, axis=1) % len(self.grids)
        return ordered

    def get_grids(self, hand: Sequence[int]) -> list[Grid]:
        """Return the grids of a hand's crosswords."""
        return [grid for card in hand if (grid := self.grids[card])]

    def deal(self, count: int, rng: np.random.Generator) -> Array:
        """Deal random hands, each from the whole deck."""
        first = rng.choice(len(self.copies), count, p=np.array(self.copies) / sum(self.copies))
        return self._complete_hands(first, rng)

    def choose_hands(self, rng: np.random.Generator, rough: bool) -> tuple[Array, Array]:
        """Return the hands to measure, each with a weight in proportion to the deals that it stands for."""
        copies = np.array(self.copies)
        if self.is_sampled:
            each = _HANDS_PER_CARD // self.hand
            if self.hand > 3:
                each = max(1, min(each, _LARGE_HANDS // len(copies)) // (4 if rough else 1))
            hands = self._complete_hands(np.repeat(np.flatnonzero(copies), each), rng)
            return hands, 1 / (1 / copies[hands]).sum(axis=1)
        hands = np.array(list(combinations_with_replacement(range(len(copies)), self.hand)))
        ways, orders = np.ones(len(hands)), np.ones(len(hands))
        for place, cards in enumerate(hands.T):
            earlier = (hands[:, :place] == cards[:, None]).sum(axis=1)
            ways *= np.maximum(copies[cards] - earlier, 0)
            orders *= 1 + earlier
        weights = ways / orders
        return self.sort_hands(hands[weights > 0]), weights[weights > 0]

    def _complete_hands(self, first: Array, rng: np.random.Generator) -> Array:
        """Deal a hand around each card in `first`, from the rest of the deck."""
        ends = np.cumsum(self.copies)
        held = [ends[first] - 1]  # as places in a deck with each copy laid out
        while len(held) < self.hand:
            drawn = rng.integers(ends[-1] - len(held), size=len(first))
            for earlier in np.sort(held, axis=0):
                drawn = np.where(drawn >= earlier, drawn + 1, drawn)  # skip the places already taken
            held.append(drawn)
        return self.sort_hands(ends.searchsorted(np.stack(held, axis=1), "right"))


class HandSolver:
    """Tells which of a stock's hands some rolls finish: by tables where it can, or else one by one."""

    def __init__(self, solver: GridSolver, stock: Stock) -> None:
        self.solver, self.stock = solver, stock
        dice, alphabet = solver.dice.count, len(solver.words.letters)
        self.needs = [solver.needs(grid) if grid and grid.dice <= dice else None for grid in stock.grids]
        self._listed = np.array([needs is not None for needs in self.needs]) | (stock.sizes == 0)
        # Cards that have already outlasted a budget on their own: hands that hold one aren't searched.
        self.too_hard = np.zeros(len(stock.grids), bool)
        self.tables: subsets.RollTables | None = None
        if dice <= subsets.MOST_DICE and comb(alphabet + dice, dice) < 2**62:  # ranks must fit an int64
            with suppress(OutOfBudget):
                self.tables = subsets.RollTables(self.needs, dice, alphabet, len(solver.dice.wild))

    def are_listed(self, hands: Array) -> Array:
        """Tell for each hand whether the needs of all its crosswords are listed."""
        return np.asarray(self._listed[hands].all(axis=1))

    def are_in_tables(self, hands: Array) -> Array:
        """Tell for each hand whether the tables serve it."""
        return self.are_listed(hands) if self.tables else np.zeros(len(hands), bool)

    def are_oversized(self, hands: Array) -> Array:
        """Tell for each hand whether it has more die spaces than there are dice."""
        return np.asarray(self.stock.sizes[hands].sum(axis=1) > self.solver.dice.count)

    def find_finished(self, hands: Array, rolls: Array, budget: Budget) -> Array:
        """Return hand × roll, with 1 where the roll finishes the hand. Raises OutOfBudget."""
        if self.tables and self.are_listed(hands).all():
            bits = subsets.find_finished(self.tables.build(rolls), self.stock.sizes, hands)
            return np.unpackbits(bits.view(np.uint8), axis=1)
        grids = [self.stock.get_grids(hand) for hand in hands.tolist()]
        solvers = (RollSolver(self.solver, self.solver.words.decode(roll)) for roll in rolls.T.tolist())
        finished = [[roll.fill_all(hand, budget) is not None for hand in grids] for roll in solvers]
        return np.array(finished, np.uint8).T


@dataclass(frozen=True)
class HandOdds:
    """The hands that were measured, with the weight and the rate of each."""

    hands: Array
    weights: Array
    rates: Array
    tried: Array  # False where the budget ended first; such a hand counts as unfinished
    cards: int  # in the stock

    @property
    def odds(self) -> float:
        """The chance that a roll finishes a random hand."""
        return float(np.average(self.rates, weights=self.weights))

    @property
    def by_card(self) -> Array:
        """The hand odds of each card of the stock."""
        held, size = self.hands.ravel(), self.hands.shape[1]
        weights = np.repeat(self.weights, size)
        finished = np.bincount(held, weights * np.repeat(self.rates, size), self.cards)
        return np.asarray(finished / np.maximum(np.bincount(held, weights, self.cards), 1e-300))

    @property
    def tried_by_card(self) -> Array:
        """The share of each card's hands that were tried before the budget ended."""
        return replace(self, rates=self.tried).by_card


def measure_hands(
    hand_solver: HandSolver,
    seed: int,
    steps: int,
    progress: Progress = ignore_progress,
    *,
    rolls: int = _ROLLS,
    given: Array | None = None,
) -> HandOdds:
    """Measure the rates of the stock's hands, or of `given` ones, with about so many steps of search."""
    stock, rng = hand_solver.stock, np.random.default_rng([seed, 2])
    budget, cards = stock.make_budget(steps), len(stock.grids)
    is_rough = rolls < _ROLLS
    hands, weights = stock.choose_hands(rng, is_rough) if given is None else (given, np.ones(len(given)))
    hits, tries = np.zeros(len(hands)), np.zeros(len(hands))
    has_no_needs = np.array([needs is not None and not len(needs) for needs in hand_solver.needs])
    hopeless = hand_solver.are_oversized(hands) | has_no_needs[hands].any(axis=1)
    in_tables = hand_solver.are_in_tables(hands)

    def try_rolls(chosen: Array, groups: Array, width: int, blocks: int, each: int, on_threads: bool) -> None:
        # Each group of hands meets `each` of the blocks of `width` rolls, so no few rolls weigh on a card.
        shown = np.hsplit(hand_solver.solver.dice.roll(width * blocks, rng), blocks)
        turn = np.unique(groups, return_inverse=True)[1]

        def try_block(block: int) -> tuple[Array, Array]:
            """Return the hands that meet this block, and how many of its rolls finish each."""
            if not len(due := chosen[(turn + block) % blocks < each]):
                return due, np.zeros(0)
            return due, hand_solver.find_finished(hands[due], shown[block], budget).sum(axis=1)

        numbers = range(blocks if len(chosen) else 0)
        results = map_in_parallel(try_block, numbers, _MOST_TABLES) if on_threads else map(try_block, numbers)
        for block, (due, finished) in enumerate(results):
            progress("Rolling for hands", block, blocks)
            hits[due] += finished
            tries[due] += width

    quick = np.flatnonzero(~hopeless & in_tables)
    # Each card past the third makes a hand several times the work, so it meets fewer rolls.
    effort = 8 ** max(0, stock.hand - 3)
    width = 64 * max(1, min(8 // effort, 600 // cards))
    blocks = max(1, (rolls if cards <= _MANY_CARDS + 1 else rolls * 2 // 5) // width)
    each = max(1, min(blocks, 1_000 * rolls // (width * effort * max(1, len(quick)))))
    heads = subsets.encode_rows(hands[quick, : max(1, stock.hand - 1)], cards)
    try_rolls(quick, heads, width, blocks, each, on_threads=True)

    slow = np.flatnonzero(~hopeless & ~in_tables & ~hand_solver.too_hard[hands].any(axis=1))
    searches = _SEARCHES // (4 if effort > 1 else 1) * rolls // _ROLLS
    each = max(1, min(rolls, searches // max(1, len(slow))))
    blocks = min(rolls, max(each, each * len(slow) // 8))
    # These share the budget, so they go in turn.
    with suppress(OutOfBudget):  # `tried` tells which hands were reached
        try_rolls(slow, rng.permutation(len(slow)), 1, blocks, each, on_threads=False)
    return HandOdds(hands, weights, hits / np.maximum(tries, 1), hopeless | (tries > 0), cards)


def measure_replacements(
    solver: GridSolver, stock: Stock, card: int, grids: Sequence[Grid], seed: int
) -> list[float]:
    """Estimate the hand odds that each of some grids would have, in place of one card of the stock."""
    # A card that is too open to list would make every hand slow, and is left out.
    is_listed = [not grid or solver.needs(grid) is not None for grid in stock.grids]
    copies = np.array(stock.copies) * is_listed
    copies[card] = max(0, copies[card] - 1)
    partners = _deal_partners(copies, stock.hand - 1, np.random.default_rng([seed, 4]))
    kept = np.union1d(0, partners := stock.sort_hands(partners))
    trial = Stock((*(stock.grids[n] for n in kept), *grids), (), stock.hand)
    # With the new grid last, the tables do the rest of each hand once for all the grids.
    hands = np.column_stack([partners, np.full(len(partners), card)])
    given = np.vstack(
        [np.where(hands == card, len(kept) + n, kept.searchsorted(hands)) for n in range(len(grids))]
    )
    measured = measure_hands(HandSolver(solver, trial), seed, _PARTNER_STEPS, rolls=_ROLLS // 20, given=given)
    rates, tried = (each.reshape(len(grids), -1).sum(axis=1) for each in (measured.rates, measured.tried))
    return list((rates / np.maximum(tried, 1)).tolist())


def _deal_partners(copies: Array, size: int, rng: np.random.Generator) -> Array:
    """Return hand × card: the rest of some hands. The deck is dealt out whole, so luck favours no card."""
    if not size:
        return np.zeros((1, 0), int)
    # Each different card makes the tables slower, so a large deck is stood for by some of its cards.
    pile = rng.permutation(np.repeat(np.arange(len(copies)), copies))[:_PARTNER_CARDS]
    pile = np.pad(pile, (0, max(0, size - len(pile))))
    deals = [rng.permutation(pile)[len(pile) % size :] for _ in range(ceil(_PARTNERS * size / len(pile)))]
    return np.concatenate(deals).reshape(-1, size)


def decide_possible(
    hand_solver: HandSolver, measured: HandOdds, unsolvable: Array, steps: int
) -> tuple[Array, Array]:
    """Tell which measured hands are proved possible, and which are undecided. Cheaper proofs go first."""
    hands, stock, budget = measured.hands, hand_solver.stock, hand_solver.stock.make_budget(steps)
    verdicts = np.where(measured.rates > 0, _YES, _UNDECIDED)
    verdicts[hand_solver.are_oversized(hands) | unsolvable[hands].any(axis=1)] = _NO
    if len(in_tables := np.flatnonzero((verdicts == _UNDECIDED) & hand_solver.are_in_tables(hands))):
        verdicts[in_tables] = _decide_by_subsets(hand_solver, hands[in_tables])

    if stock.hand > 3:  # it has met few rolls, and one that finishes it is far quicker to find than a fill
        listed, half = hand_solver.are_listed(hands), Budget(budget.steps // 2, budget)
        rolls = hand_solver.solver.dice.roll(_MORE_ROLLS, np.random.default_rng(0))
        with suppress(OutOfBudget):
            for roll in np.hsplit(rolls, _MORE_ROLLS):
                if len(left := np.flatnonzero((verdicts == _UNDECIDED) & listed)):
                    verdicts[left[hand_solver.find_finished(hands[left], roll, half)[:, 0] > 0]] = _YES

    @cache
    def search(hand: tuple[int, ...]) -> int:
        if len(hand) >= 3 and any(search(pair) == _NO for pair in combinations(hand, 2)):
            return _NO
        try:
            fills = find_fills(stock.get_grids(hand), hand_solver.solver.dice, budget.share(50_000, 0))
        except OutOfBudget:
            return _UNDECIDED
        return _NO if fills is None else _YES

    for hand in np.flatnonzero((verdicts == _UNDECIDED) & ~hand_solver.too_hard[hands].any(axis=1)).tolist():
        if budget.steps > 0:
            verdicts[hand] = search(tuple(hands[hand].tolist()))
    return verdicts == _YES, verdicts == _UNDECIDED


def _decide_by_subsets(hand_solver: HandSolver, hands: Array) -> Array:
    """Decide for each hand whether disjoint subsets of the dice can each show one of a card's needs.

    A few of a card's needs give subsets that surely can; until all have been read, any subset might. Only
    the cards of hands on which those two bounds disagree are read further.
    """
    dice, sizes = hand_solver.solver.dice, hand_solver.stock.sizes
    verdicts = np.full(len(hands), _UNDECIDED)
    sure, might = 1, 2  # the two bits of a table entry
    table = np.zeros((1 << dice.count, len(sizes), 1), np.uint8)
    table[0, sizes == 0] = sure | might
    without = [to_bit_set(np.arange(len(table)) >> die & 1 == 0) for die in range(dice.count)]
    to_read = 32
    while len(unsettled := np.flatnonzero(verdicts == _UNDECIDED)):
        for card in np.unique(hands[unsettled]).tolist():
            if (needs := hand_solver.needs[card]) is not None:
                stride = ceil(len(needs) / to_read) or 1
                table[:, card, 0] = _find_subsets(needs.letters[:, ::stride], dice, without) * (sure | might)
                if stride > 1:
                    table[subsets.list_subsets(dice.count, needs.grid.dice), card] |= might
        subsets.close_upward(table)
        bits = subsets.find_finished(table, sizes, hands[unsettled])[:, 0]
        verdicts[unsettled] = np.where(bits & sure, _YES, np.where(bits & might, _UNDECIDED, _NO))
        to_read *= 8
    return verdicts


def _find_subsets(needs: Array, dice: LetterDice, without: list[int]) -> Array:
    """Tell for each subset whether it can show a need. `without` has, by die, the subsets that lack it."""
    found, total = 0, 1 << dice.count
    for need in needs.T.tolist():
        reached = 1  # a bit set of subsets, with only the empty one
        for letter in need:
            before, reached = reached, 0
            for die in dice.holders[letter]:
                reached |= (before & without[die]) << (1 << die)  # adds the die to each subset that lacks it
        found |= reached
    data = np.frombuffer(found.to_bytes(total // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=total, bitorder="little")
