"""Make a deck: invent many crosswords, measure them, and pick those that give the odds asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count as count_from

import numpy as np

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.located import Map
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, printable
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.designing.invention import Candidate, invent_pool
from deckwright.games.dice_t.designing.redesign import (
    EASY,
    HARD,
    STEPS,
    USUAL_LONGEST,
    GenerateGoal,
    Mix,
    bands,
    card_records,
    fresh_analysis,
    generate_goal,
    measures,
    read_pins,
    repriced,
)
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT, caveats
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import solver_of
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Options, Record, Redesign

# --- Choose a varied deck with the odds asked for from a pool of crosswords.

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


# --- Make a deck: invent many crosswords, measure them, and pick those that give the odds asked for.

_DEFAULT_TARGET = 0.6
_EVEN_MIX = (1.0, 1.0, 1.0)
_CLOSE = 0.03
_MIX_SLACK = 0.12  # of the new cards
_ROOM_FOR_DICE = (3, 5)  # spaces of 16 mm on a poker card


def generate(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = generate_goal(options, game.source.to_cover, seed)
    pinned, _ = read_pins(game, goal.pins)
    kept = [card for card in game.cards if goal.add or not card.grid or not card.count or card in pinned]
    held = sum(card.count for card in kept if card.grid)
    total = sum(card.count for card, _ in game.crosswords) if goal.count is None else goal.count
    count = total if goal.add else total - held
    in_play = count + sum(card.count for card in kept if card in game.in_play)
    if count < 1 or count + held > limits.CROSSWORDS or in_play < game.hand * game.setup.most:
        raise UsageError(
            f"That asks for {count} new crosswords. It must be at least 1, "
            f"leave {game.hand * game.setup.most} cards "
            f"for a deal, and keep the deck within {limits.CROSSWORDS:,}: change --count."
        )
    target = _DEFAULT_TARGET if goal.target is None and goal.mix is None else goal.target
    base = replace(game, cards=tuple(kept))
    try:
        pool = invent_pool(game, base, goal, count, progress)
    except Mistake as mistake:
        raise UsageError(f"With these word lengths {mistake.message}. {mistake.remedy}") from None
    picker = Picker(game, Stock.of(base), pool, count, goal.seed)
    new = _as_cards(base, picker.aim(goal.mix or _EVEN_MIX, target, progress), goal.set)
    ordered = (*(card for card in kept if card.grid), *new, *(card for card in kept if not card.grid))
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(replace(game, cards=ordered), set(kept), old_points, goal.seed, progress)

    before, after = (fresh_analysis(each, goal.seed, progress) for each in (game, result))
    missed = tuple(_shortfalls(after.data, new, target, goal.mix))
    notes = (
        *missed,
        *_about_words(game, after.data, goal),
        *_about_sizes(game, result, goal),
        *caveats(game),
    )
    return Redesign({"cards": card_records(result)}, measures(before), measures(after), notes, not missed)


def _shortfalls(data: Record, new: list[Card], target: float | None, mix: Mix | None) -> Iterator[str]:
    hands = data["hands"]
    if target is not None and abs(hands["odds"] - target) > _CLOSE:
        yield f"The target of {target:.2f} can't be met by this search; the nearest is {hands['odds']:.2f}."
    if hands["possible"] < POSSIBLE:
        yield f"Only {hands['possible']:.1%} of hands can be finished, short of the {POSSIBLE:.0%} aimed at."
    got = list(bands(data["cards"][card.id] for card in new).values())
    if mix and any(
        abs(n - share / sum(mix) * len(new)) > max(1.5, _MIX_SLACK * len(new))
        for n, share in zip(got, mix, strict=True)
    ):
        why = " --target comes first, so leave it out." if target is not None else ""
        yield (
            "The mix can't be met by this search: {} new cards are easy, {} medium and {} hard.".format(*got)
            + why
        )


def _about_words(game: DiceT, data: Record, goal: GenerateGoal) -> Iterator[str]:
    if not (words := data.get("words")):
        return
    if game.source.only_listed and data["hands"]["odds"] < _DEFAULT_TARGET - _CLOSE and goal.target is None:
        more = (
            "Add `tier: family` under words to let others count."
            if game.folding.language.english
            else "Add more."
        )
        yield f"With so few words, few rolls fill a hand. {more}"
    if not (unused := words["unused"]):
        yield f"The cards use {words['used']:,} of the {counted(words['listed'], 'listed word')}."
        return
    yield (
        f"No card uses {len(unused):,} of the {counted(words['listed'], 'listed word')}: "
        f"{printable(', '.join(unused))}."
    )
    longest = min(goal.word_lengths[1], max(goal.max_grid or goal.word_lengths))
    fitting = sum(goal.word_lengths[0] <= len(game.folding.fold(word)) <= longest for word in unused)
    if fitting:
        yield "More cards would use more of them: run generate on the result, with --add 10."
    if fitting < len(unused):
        yield f"These cards can only take words of {goal.word_lengths[0]} to {longest} letters."


def _about_sizes(source: DiceT, result: DiceT, goal: GenerateGoal) -> Iterator[str]:
    if goal.max_grid and min(goal.max_grid) < goal.word_lengths[0]:
        yield "The grids are too narrow for words to cross. Widen --max-grid, or lower --min-word."
    if not _too_large(source) and (large := _too_large(result)):
        yield (
            f"On poker cards, {counted(large, 'grid')} will have spaces too small for 16 mm dice. "
            "Play with the roll slips, or print on larger cards."
        )


def _too_large(game: DiceT) -> int:
    columns, rows = _ROOM_FOR_DICE
    grids = (grid.trimmed() for _, grid in game.crosswords)
    return sum(len(grid.rows[0]) > columns or len(grid.rows) > rows for grid in grids)


def _as_cards(base: DiceT, grids: list[Grid], in_set: str) -> list[Card]:
    names = (name for number in count_from(1) if (name := f"c{number:02}") not in base.by_id)
    cards = []
    for grid, name in zip(grids, names, strict=False):
        record = Map(base.at)
        record.update(id=name, points=1, grid=base.groups.typed("\n".join(grid.rows)) + "\n")
        record.update({"set": in_set} if in_set else {})
        cards.append(Card(name, "crossword", 1, grid, grid, 1, record))
    return cards
