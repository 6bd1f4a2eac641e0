"""Make a deck: invent many crosswords, measure them, and pick those that give the odds asked for."""

import random
from collections import Counter
from dataclasses import replace
from itertools import count as count_from

import numpy as np

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.located import Map
from deckwright.core.progress import Progress
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.invention import Inventor
from deckwright.games.dice_t.model import HAND, Card, DiceT
from deckwright.games.dice_t.odds import RollSample
from deckwright.games.dice_t.redesign import (
    BAND,
    STEPS,
    card_records,
    compared,
    fresh_measures,
    read_pins,
    repriced,
)
from deckwright.games.dice_t.search import Budget
from deckwright.games.dice_t.solver import solver_of
from deckwright.games.dice_t.words import Array
from deckwright.games.rules import GenerateGoal, Redesign
from deckwright.words.lexicon import OBSCURE

DEFAULT_TARGET = 0.6
_DEFAULT_MIX = (1.0, 1.0, 1.0)
_CLOSE = 0.03
_POSSIBLE = 0.95
_LEAST_ODDS = 0.2  # in familiar words
_OVERSIZED = 0.08  # the share of cards that may take more than a third of the dice
_BANDS = ((1.4 * BAND, 3.4 * BAND), (-0.6 * BAND, 0.6 * BAND), (-3.4 * BAND, -1.4 * BAND))  # from the middle


def generate(game: DiceT, goal: GenerateGoal, progress: Progress) -> Redesign:
    pinned, _ = read_pins(game, goal.pins)
    kept = [card for card in game.cards if goal.add or not card.grid or not card.count or card in pinned]
    held = sum(card.count for card in kept if card.grid)
    total = sum(card.count for card, _ in game.crosswords) if goal.count is None else goal.count
    count = total if goal.add else total - held
    in_play = count + sum(card.count for card in kept if card in game.in_play)
    if count < 1 or count + held > limits.CROSSWORDS or in_play < HAND * game.setup.most:
        raise UsageError(
            f"That asks for {count} new crosswords. It must be at least 1, "
            f"leave {HAND * game.setup.most} cards "
            f"for a deal, and keep the deck within {limits.CROSSWORDS:,}: change --count."
        )
    target = DEFAULT_TARGET if goal.target is None else goal.target
    base = replace(game, cards=tuple(kept))
    picker = _Picker(game, Stock.of(base), _invent_pool(game, goal, count, progress), count, goal.seed)
    grids = picker.aim(target, goal.mix or _DEFAULT_MIX, progress)
    new = _as_cards(base, grids)
    ordered = (*(card for card in kept if card.grid), *new, *(card for card in kept if not card.grid))
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(replace(game, cards=ordered), set(kept), old_points, goal.seed, progress)

    before, after = (fresh_measures(each, goal.seed, progress) for each in (game, result))
    notes = []
    if abs(after["hands.odds"] - target) > _CLOSE:
        notes.append(f"The target of {target:.2f} can't be met with these dice, words and kept cards.")
    if after["hands.possible"] < _POSSIBLE:
        notes.append(
            f"Only {after['hands.possible']:.1%} of hands can be finished, short of the 95% aimed at."
        )
    return Redesign({"cards": card_records(result)}, compared(before, after), tuple(notes), not notes)


def _invent_pool(game: DiceT, goal: GenerateGoal, count: int, progress: Progress) -> list[Grid]:
    """Crosswords proved fillable in familiar words, several times as many as are wanted."""
    solver, chance = solver_of(game), random.Random(goal.seed)
    inventor = Inventor(game.words, goal.max_grid or _usual_box(game, goal), goal.word_lengths, chance)
    sample = RollSample(solver.dice, game.words, goal.seed, 1024)
    third, wanted = max(1, len(game.dice) // HAND), min(max(300, 10 * count), 300 + 3 * count)
    sizes = [
        min(size, 5, len(game.dice)) for size in (max(1, third - 2), max(1, third - 1), third, third + 1)
    ]
    least = max(_LEAST_ODDS, 2 * game.setup.thresholds["card_odds"])
    familiar_share = min(1.0, max(0.75, game.setup.thresholds["familiar"] + 0.1))
    seen, pool = {card.grid.identity for card in game.cards if card.grid}, list[Grid]()
    for _ in range(40 * wanted):
        progress("Inventing crosswords", len(pool), wanted)
        grid = inventor.invent(chance.choices(sizes, (3, 7, 9, 1))[0])
        if grid is None or grid.identity in seen:
            continue
        seen.add(grid.identity)
        needs = solver.needs(grid)
        # A sampled roll that fills it is the proof.
        if (
            needs
            and (odds := sample.odds(needs, OBSCURE - 1)) >= least
            and odds >= familiar_share * sample.odds(needs)
        ):
            pool.append(grid)
            if len(pool) == wanted:
                break
    if len(pool) < count:
        raise UsageError(
            f"These dice and words gave only {len(pool)} sound crosswords, not {count}. "
            "Add words, loosen --max-grid or the word lengths, or lower --count."
        )
    return pool


def _usual_box(game: DiceT, goal: GenerateGoal) -> tuple[int, int]:
    """No larger than the source's cards, since its layout is known to suit those; but room for the words."""
    grids = [grid.trimmed() for _, grid in game.crosswords]
    columns, rows = (
        max((len(g.rows[0]) for g in grids), default=5),
        max((len(g.rows) for g in grids), default=5),
    )
    return max(columns, 3), max(rows, 3, goal.word_lengths[1] if columns < goal.word_lengths[1] else 0)


def _as_cards(base: DiceT, grids: list[Grid]) -> list[Card]:
    names = (name for number in count_from(1) if (name := f"c{number:02}") not in base.by_id)
    cards = []
    for grid, name in zip(grids, names, strict=False):
        record = Map(base.setup.at)
        record.update(id=name, points=1, grid="\n".join(grid.rows) + "\n")
        cards.append(Card(name, "crossword", 1, grid, grid, 1, record))
    return cards


class _Picker:
    """Chooses from the pool. A deck is a list of places in it."""

    def __init__(self, game: DiceT, kept: Stock, pool: list[Grid], count: int, seed: int) -> None:
        self.solver, self.kept, self.pool, self.count, self.seed = solver_of(game), kept, pool, count, seed
        self.oversized = np.array([grid.dice * HAND > len(game.dice) for grid in pool])
        # What a deck shouldn't have too much of: an outline, a slot's pattern, a printed letter, single
        # words.
        self.traits = [
            {
                "/".join(grid.draw("#" * len(grid.marks))): 0.012,
                **{pattern: 0.02 for pattern in grid.words(grid.marks) if pattern.strip(DIE + WILD)},
                **{letter: 0.001 for letter in grid.marks if letter.isalpha()},
                f"{len(grid.slots)} words": 0.01 if len(grid.slots) == 1 else 0.0002,
            }
            for grid in pool
        ]

    def aim(self, target: float, mix: tuple[float, float, float], progress: Progress) -> list[Grid]:
        """The deck nearest the target, easiest first."""
        offsets, deck = self._offsets(mix), list(range(self.count))
        best: tuple[float, list[int]] = (2.0, deck)
        passes, tries = 2, 7
        for done in range(
            passes
        ):  # difficulty depends on the rest of the deck, so measure again once it is near
            difficulty = self._difficulty(deck)
            low, high, middle = -0.3, 1.3, target - 0.04
            for step in range(tries):
                progress("Choosing cards", done * tries + step, passes * tries)
                deck = self._pick(difficulty, middle + offsets)
                miss = (
                    measure_hands(
                        Finisher(self.solver, self._stock(deck)), self.seed, Budget(STEPS), rolls=4096
                    ).odds
                    - target
                )
                if done == passes - 1:
                    best = min(best, (abs(miss), deck))
                if abs(miss) < (0.005 if done else 0.03):
                    break
                low, high = (low, middle) if miss > 0 else (middle, high)
                middle = (
                    middle - 0.5 * miss if low < middle - 0.5 * miss < high and step < 2 else (low + high) / 2
                )
        return [self.pool[n] for n in sorted(best[1], key=lambda n: -difficulty[n])]

    def _offsets(self, mix: tuple[float, float, float]) -> Array:
        ends = np.rint(np.cumsum([0, *mix]) / sum(mix) * self.count).astype(int)
        offsets = np.concatenate(
            [np.linspace(*band, n + 2)[1:-1] for band, n in zip(_BANDS, np.diff(ends), strict=True)]
        )
        return np.random.default_rng([self.seed, 3]).permutation(offsets)

    def _stock(self, deck: list[int]) -> Stock:
        return Stock((*self.kept.grids, *(self.pool[n] for n in deck)), (*self.kept.copies, *[1] * len(deck)))

    def _difficulty(self, deck: list[int]) -> Array:
        """Each candidate's hand odds, were it added to the deck."""
        first, partners = len(self.kept.grids), 48
        stock = Stock(
            (*self.kept.grids, *self.pool), (*self.kept.copies, *np.bincount(deck, minlength=len(self.pool)))
        )
        random = np.random.default_rng([self.seed, 4])
        dealt = stock.random_hands(partners, random)
        pairs = random.permuted(dealt, axis=1)[
            :, :2
        ]  # the same for every candidate, so that they compare well
        hands = np.column_stack(
            [np.repeat(np.arange(len(self.pool)) + first, partners), np.tile(pairs, (len(self.pool), 1))]
        )
        given = (stock.in_order(hands), np.ones(len(hands)))
        rates = measure_hands(
            Finisher(self.solver, stock), self.seed, Budget(STEPS), rolls=4096, given=given
        ).rates
        difficulty: Array = rates.reshape(-1, partners).mean(axis=1)
        return difficulty

    def _pick(self, difficulty: Array, wanted: Array) -> list[int]:
        """With as many oversized cards as still leave enough hands within the dice."""
        random, oversized = np.random.default_rng([self.seed, 6]), int(_OVERSIZED * self.count)
        while True:
            stock = self._stock(deck := self._nearest(difficulty, wanted, oversized))
            too_many = stock.sizes[stock.random_hands(20_000, random)].sum(axis=1) > self.solver.dice.count
            if not oversized or too_many.mean() <= (1 - _POSSIBLE) / 2:
                return deck
            oversized //= 2

    def _nearest(self, difficulty: Array, wanted: Array, oversized: int) -> list[int]:
        deck: list[int] = []
        holders: dict[str, list[int]] = {}
        for n, traits in enumerate(self.traits):
            for trait in traits:
                holders.setdefault(trait, []).append(n)
        sameness, taken = np.zeros(len(self.pool)), Counter[bool]()
        for odds in wanted:
            too_big = self.oversized * (taken[True] >= oversized)
            deck.append(chosen := int((abs(difficulty - odds) + sameness + 10 * too_big).argmin()))
            taken[bool(self.oversized[chosen])] += 1
            for trait, weight in self.traits[chosen].items():
                sameness[holders[trait]] += weight * min(1, 50 / self.count)
            sameness[chosen] = np.inf
        return deck
