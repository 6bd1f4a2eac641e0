"""Choose a varied deck with the odds asked for from a pool of crosswords."""

from collections import Counter

import numpy as np

from deckwright.core.tasks import Progress
from deckwright.games.dice_t.designing.goals import USUAL_LONGEST
from deckwright.games.dice_t.designing.pool import Candidate
from deckwright.games.dice_t.designing.redesign import EASY, HARD, STEPS
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.games.dice_t.words import Array

POSSIBLE = 0.95  # of hands, at least
_OVERSIZED = 0.08  # the share of cards that may take more than their share of the dice
# The hand odds aimed at for easy, medium and hard cards: a little inside each band.
_AIMS = ((EASY + 0.03, EASY + 0.11), (HARD + 0.03, EASY - 0.03), (HARD - 0.13, HARD - 0.03))
_PASSES, _TRIES = 3, 6
# Weighed against how far a card is from the hand odds that are wanted of it.
_FLAW, _COVERING = 0.2, 0.5


class Picker:
    """Chooses from the pool. A deck is a list of places in it."""

    def __init__(self, game: DiceT, kept: Stock, candidates: list[Candidate], count: int, seed: int) -> None:
        pool = [each.grid for each in candidates]
        self.solver, self.kept, self.pool, self.count, self.seed = solver_of(game), kept, pool, count, seed
        self.oversized = np.array([grid.dice * game.hand > len(game.dice) for grid in pool])
        self.flaws = np.array([each.flaws for each in candidates])
        # Candidate × word of the list to cover. A word that few candidates use is worth more.
        wanted = sorted(frozenset[str]().union(*(each.covers for each in candidates)))
        self.covers = np.array([[word in each.covers for word in wanted] for each in candidates], np.float32)
        self.worth = 1 / np.sqrt(self.covers.sum(axis=0))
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
        longest = [max(map(len, grid.slots)) for grid in pool]
        for traits, length, each in zip(self.traits, longest, candidates, strict=True):
            traits[f"fills {each.fills}"] = 0.3  # under a short list, different grids may be one puzzle
            if max(longest) > USUAL_LONGEST:
                traits[f"{length} long"] = 0.04
                # A long word alone has far better odds than one that is crossed, and would crowd those out.
                traits |= {"strip": 0.04} if len(each.grid.slots) == 1 else {}

    def aim(self, mix: tuple[float, float, float], target: float | None, progress: Progress) -> list[Grid]:
        """The new cards, easiest first.

        A target for `hands.odds` shifts the whole mix, out of its bands if need be.
        """
        wanted, deck = self._wanted(mix), list(range(self.count))
        best: tuple[float, list[int]] = (2.0, deck)
        for done in range(_PASSES):
            # Hand odds depend on the rest of the deck, so they are measured again as the deck settles.
            hand_odds, last = self._hand_odds(deck), done == _PASSES - 1
            low, high, shift = -1.0, 1.0, 0.0 if target is None else target - 0.04 - wanted.mean()
            for step in range(_TRIES):
                progress("Choosing cards", done * _TRIES + step, _PASSES * _TRIES)
                deck = self._pick(hand_odds, wanted + shift)
                measured = measure_hands(
                    Finisher(self.solver, self._stock(deck)), self.seed, self.kept.budget(STEPS), rolls=4096
                )
                own = measured.by_card[-self.count :].mean()
                miss = float(own - wanted.mean() if target is None else measured.odds - target)
                best = min(best, (abs(miss), deck)) if last else best
                if abs(miss) < (0.005 if last else 0.04):
                    break
                low, high = (low, shift) if miss > 0 else (shift, high)
                # Each card also moves the odds of those beside it in a hand.
                guess = shift - 0.45 * (3 / self.kept.hand) * miss
                shift = guess if low < guess < high else (low + high) / 2
        return [self.pool[n] for n in sorted(best[1], key=lambda n: -hand_odds[n])]

    def _wanted(self, mix: tuple[float, float, float]) -> Array:
        counts = np.diff(np.rint(np.cumsum([0, *mix]) / sum(mix) * self.count).astype(int))
        wanted = np.concatenate(
            [np.linspace(*aim, n + 2)[1:-1] for aim, n in zip(_AIMS, counts, strict=True)]
        )
        return np.random.default_rng([self.seed, 3]).permutation(wanted)

    def _stock(self, deck: list[int]) -> Stock:
        return self._with([self.pool[n] for n in deck], [1] * len(deck))

    def _with(self, grids: list[Grid], copies: list[int]) -> Stock:
        return Stock((*self.kept.grids, *grids), (*self.kept.copies, *copies), self.kept.hand)

    def _hand_odds(self, deck: list[int]) -> Array:
        """Each candidate's hand odds, were it added to the deck."""
        first, partners = len(self.kept.grids), 48
        stock = self._with(self.pool, np.bincount(deck, minlength=len(self.pool)).tolist())
        random = np.random.default_rng([self.seed, 4])
        dealt = stock.random_hands(partners, random)
        # The same for every candidate, so that they compare well.
        others = random.permuted(dealt, axis=1)[:, :-1]
        hands = np.column_stack(
            [np.repeat(np.arange(len(self.pool)) + first, partners), np.tile(others, (len(self.pool), 1))]
        )
        given = (stock.in_order(hands), np.ones(len(hands)))
        rates = measure_hands(
            Finisher(self.solver, stock), self.seed, self.kept.budget(STEPS), rolls=4096, given=given
        ).rates
        hand_odds: Array = rates.reshape(-1, partners).mean(axis=1)
        return hand_odds

    def _pick(self, hand_odds: Array, wanted: Array) -> list[int]:
        """With as many oversized cards as still leave enough hands within the dice."""
        random, oversized = np.random.default_rng([self.seed, 6]), int(_OVERSIZED * self.count)
        while True:
            stock = self._stock(deck := self._nearest(hand_odds, wanted, oversized))
            too_many = stock.sizes[stock.random_hands(20_000, random)].sum(axis=1) > self.solver.dice.count
            if not oversized or too_many.mean() <= (1 - POSSIBLE) / 2:
                return deck
            oversized //= 2

    def _nearest(self, hand_odds: Array, wanted: Array, oversized: int) -> list[int]:
        deck: list[int] = []
        holders: dict[str, list[int]] = {}
        for n, traits in enumerate(self.traits):
            for trait in traits:
                holders.setdefault(trait, []).append(n)
        sameness, taken = np.zeros(len(self.pool)), Counter[bool]()
        uncovered = self.worth.copy()
        for odds in wanted:
            gain = _COVERING * np.log1p((self.covers @ uncovered).round(3))
            too_big = self.oversized * (taken[True] >= oversized)
            cost = abs(hand_odds - odds) + sameness + 10 * too_big + _FLAW * self.flaws - gain
            deck.append(chosen := int(cost.argmin()))
            uncovered *= 1 - self.covers[chosen]
            taken[bool(self.oversized[chosen])] += 1
            for trait, weight in self.traits[chosen].items():
                sameness[holders[trait]] += weight * min(1, 50 / self.count)
            sameness[chosen] = np.inf
        return deck
