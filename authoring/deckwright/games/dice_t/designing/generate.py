"""`generate`: invent many crosswords, measure them, and pick a varied deck that gives the odds asked for.

Each place in the new deck gets the hand odds that are wanted of it, from the *mix* of easy, medium and hard
cards, and takes the candidate that comes nearest. The deck is then measured, all the wanted odds are shifted
to make up for its miss, and it is picked again.
"""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.located import Map
from deckwright.core.processes import run_meanwhile
from deckwright.core.tasks import Progress
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.designing import redesign
from deckwright.games.dice_t.designing.invention import USUAL_LONGEST, Candidate, GridBounds, invent_pool
from deckwright.games.dice_t.designing.redesign import (
    EASY_FROM,
    EASY_WORDS_TO_FIND,
    HARD_BELOW,
    ROUGH_ROLLS,
    STEPS,
)
from deckwright.games.dice_t.grid import DIE, WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT, list_caveats
from deckwright.games.dice_t.solving.hands import HandOdds, HandSolver, Stock, measure_hands
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import Array
from deckwright.rules.common import read_set, read_target
from deckwright.rules.interface import Options, Record, Redesign

_DEFAULT_TARGET, _BEGINNERS_TARGET = 0.6, 0.9
_TOO_HARD_FOR_BEGINNERS = 0.7  # hands.odds
_CLOSE = 0.03  # to the target
_POSSIBLE = 0.95  # of hands, at least
_EVEN_MIX = (1.0, 1.0, 1.0)
_MIX_SLACK = 0.12  # of the new cards
_ROOM_FOR_DICE = (3, 5)  # columns and rows of 16 mm on a poker card
_OVERSIZED = 0.08  # the share of cards that may take more than their share of the dice
_AIMS = (  # the hand odds aimed at for easy, medium and hard cards: a little inside each band
    (EASY_FROM + 0.03, EASY_FROM + 0.11),
    (HARD_BELOW + 0.03, EASY_FROM - 0.03),
    (HARD_BELOW - 0.13, HARD_BELOW - 0.03),
)
_PASSES, _TRIES = 3, 6
_PARTNERS = 48  # hands that each candidate is tried in
_FLAW, _COVERING = 0.2, 0.5  # weighed against how far a card is from the hand odds that are wanted of it

_Mix = tuple[float, float, float]  # easy, medium, hard


def generate(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    """Make new crosswords in place of the game's own, or beside them. `plugin.py` declares the options."""
    bounds, in_set = _read_bounds(game, options), read_set(options)
    mix = _read_mix(options["mix"]) if options["mix"] else None
    asked = read_target(options)
    listed_words = game.source.words_to_cover
    if in_set and listed_words and not any(len(word) in bounds.lengths for word in listed_words):
        raise UsageError(f"No word of the list would be in the set. {_describe_lengths(bounds)}")
    pinned, _ = redesign.read_pins(game, options["pins"])
    keeps_all = options["add"]
    kept = [card for card in game.cards if keeps_all or not card.grid or not card.count or card in pinned]
    count = _count_new_cards(game, kept, options)

    base = replace(game, cards=tuple(kept))
    # A copy has a solver of its own, so the search is the same wherever the old deck is analysed.
    with run_meanwhile(partial(redesign.analyse_afresh, replace(game), seed)) as finish_analysis:
        try:
            pool = invent_pool(game, base.grids, bounds, count, seed, progress)
        except Mistake as mistake:
            raise UsageError(f"With these word lengths {mistake.message}. {mistake.remedy}") from None
        before = finish_analysis(progress)
    usual = _BEGINNERS_TARGET if bounds.for_beginners else _DEFAULT_TARGET
    if keeps_all and in_set:  # or a few cards would have to be very hard, to bring the whole deck down to it
        usual = max(usual, before.data["hands"]["odds"])
    target = usual if asked is None and mix is None else asked
    picker = _DeckPicker(game, Stock.from_game(base), pool, count, seed)
    picked = picker.pick(mix, target, progress)
    new = list(_make_cards(base, [each.grid for each in picked], in_set))
    cards = (*(card for card in kept if card.grid), *new, *(card for card in kept if not card.grid))
    result = redesign.reprice(replace(game, cards=cards), game, set(kept), seed, progress)

    after = redesign.analyse_afresh(result, seed, progress)
    # The beginners' own target is only a direction, so it can't be missed.
    is_promised = asked is not None or not bounds.for_beginners
    missed = tuple(_note_misses(after.data, new, target if is_promised else None, mix))
    if in_set and game.source.tier:
        notes = [*missed, *_note_set(game, picked, bounds)]
    else:
        notes = [*missed, *_note_words(game, after.data, bounds, asked)]
    notes += _note_sizes(game, result, bounds)
    if not is_promised:
        notes += _note_hard_start(after.data["hands"]["odds"])
    entries = {"cards": redesign.write_cards(result)}
    old, now = redesign.pick_figures(before), redesign.pick_figures(after)
    return Redesign(entries, old, now, (*notes, *list_caveats(game)), not missed)


def _read_bounds(game: DiceT, options: Options) -> GridBounds:
    """Read the options that shape a card. Cards that join a deck that fits real dice fit them too."""
    shortest, longest, most_words = options["min_word"], options["max_word"], options["max_words"]
    size = _read_size(options["max_grid"]) if options["max_grid"] else None
    for_beginners = most_words == 1 or game.source.tier == "easy"
    joins_deck = game.grids and (options["add"] or options["set"])
    if joins_deck and not (size or longest or _count_large_grids(game)) and shortest <= min(_ROOM_FOR_DICE):
        size = _ROOM_FOR_DICE
    if longest is None:
        usual = USUAL_LONGEST - 1 if for_beginners else USUAL_LONGEST
        longest = min(limits.GRID_SIDE, max(usual, shortest, *map(len, game.source.words_to_cover)))
    if not 2 <= shortest <= longest <= limits.GRID_SIDE:
        message = f"Word lengths go from 2 to {limits.GRID_SIDE}, with --min-word no more than --max-word."
        raise UsageError(message)
    if most_words is not None and most_words < 1:
        raise UsageError("--max-words is the most words on a card: 1 or more.")
    return GridBounds(shortest, longest, most_words, size, for_beginners)


def _read_mix(text: str) -> _Mix:
    with suppress(ValueError):
        easy, medium, hard = map(float, re.split("[,:/]", text))
        if min(easy, medium, hard) >= 0 and 0 < easy + medium + hard < 1e9:
            return easy, medium, hard
    remedy = "Give three shares, for easy, medium and hard: 30,40,30."
    raise UsageError(f"--mix can't be {quoted(text)}. {remedy}")


def _read_size(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"([0-9]{1,3})(?:[x×,]([0-9]{1,3}))?", text.lower()):
        size = int(sides[1]), int(sides[2] or sides[1])
        if min(size) >= 1 and 2 <= max(size) <= limits.GRID_SIDE:
            return size
    remedy = f"Give columns by rows, such as 3x5, up to {limits.GRID_SIDE} each way."
    raise UsageError(f"--max-grid can't be {quoted(text)}. {remedy}")


def _count_new_cards(game: DiceT, kept: list[Card], options: Options) -> int:
    held, deal = sum(card.count for card in kept if card.grid), game.hand * game.setup.most
    total = sum(card.count for card, _ in game.crosswords) if options["count"] is None else options["count"]
    count: int = total if options["add"] else total - held
    in_play = count + sum(card.count for card in kept if card in game.in_play)
    if count < 1 or count + held > limits.CROSSWORDS or in_play < deal:
        raise UsageError(
            f"That asks for {count} new crosswords. It must be at least 1, leave {deal} cards "
            f"for a deal, and keep the deck within {limits.CROSSWORDS:,}: change --count."
        )
    return count


def _make_cards(base: DiceT, grids: list[Grid], in_set: dict[str, str]) -> Iterator[Card]:
    names = (name for number in itertools.count(1) if (name := f"c{number:02}") not in base.by_id)
    for grid, name in zip(grids, names, strict=False):
        record = Map(base.at)
        record.update(id=name, points=1, grid=base.groups.bracket("\n".join(grid.rows)) + "\n", **in_set)
        yield Card(name, "crossword", 1, grid, grid, 1, record)


class _DeckPicker:
    """Picks `count` cards to go with those that are `kept`. A deck is a list of places in the pool."""

    def __init__(self, game: DiceT, kept: Stock, pool: list[Candidate], count: int, seed: int) -> None:
        self.solver, self.kept, self.count, self.seed = get_solver(game), kept, count, seed
        self.pool, self.grids = pool, [each.grid for each in pool]
        self.takes_thought = np.array([grid.words_to_find > EASY_WORDS_TO_FIND for grid in self.grids])
        self.oversized = np.array([grid.dice * game.hand > len(game.dice) for grid in self.grids])
        self.flaws = np.array([each.flaws for each in pool])
        words = sorted({word for each in pool for word in each.covers})
        self.covers = np.array([[word in each.covers for word in words] for each in pool], np.float32)
        self.worth = 1 / np.sqrt(self.covers.sum(axis=0))  # a word that few candidates use is worth more
        any_long = any(len(slot) > USUAL_LONGEST for grid in self.grids for slot in grid.slots)
        self.traits = [_list_traits(each, any_long) for each in pool]
        self.holders: dict[str, list[int]] = {}  # by trait
        for n, traits in enumerate(self.traits):
            for trait in traits:
                self.holders.setdefault(trait, []).append(n)

    def pick(self, mix: _Mix | None, target: float | None, progress: Progress) -> list[Candidate]:
        """Return the new cards, easiest first. A target shifts the whole mix, out of its bands if need be."""
        shares = mix or _EVEN_MIX
        counts = np.diff(np.rint(np.cumsum([0, *shares]) / sum(shares) * self.count).astype(int))
        bands = [np.linspace(*aim, n + 2)[1:-1] for aim, n in zip(_AIMS, counts, strict=True)]
        wanted = np.random.default_rng([self.seed, 3]).permutation(np.concatenate(bands))
        easy = wanted >= (EASY_FROM if mix else np.inf)  # the places that were asked to be easy
        deck = list(range(self.count))
        best: tuple[float, list[int]] = (2.0, deck)
        for done in range(_PASSES):
            # Hand odds depend on the rest of the deck, so they are measured again as the deck settles.
            hand_odds = self._measure_candidates(deck)
            is_last = done == _PASSES - 1
            low, high = -1.0, 1.0
            shift = 0.0 if target is None else target - 0.04 - wanted.mean()
            for step in range(_TRIES):
                progress("Choosing cards", done * _TRIES + step, _PASSES * _TRIES)
                deck = self._pick_playable(hand_odds, wanted + shift, easy)
                measured = self._measure(self._make_stock(deck))
                misses = measured.by_card[-self.count :] - wanted
                misses[easy] = misses[easy].clip(max=0)  # no card is too easy for such a place
                miss = float(misses.mean() if target is None else measured.odds - target)
                if is_last:
                    best = min(best, (abs(miss), deck))
                if abs(miss) < (0.005 if is_last else 0.04):
                    break
                low, high = (low, shift) if miss > 0 else (shift, high)
                # Each card also moves the odds of those beside it in a hand.
                guess = shift - 0.45 * (3 / self.kept.hand) * miss
                shift = guess if low < guess < high else (low + high) / 2
        return [self.pool[n] for n in sorted(best[1], key=lambda n: -hand_odds[n])]

    def _make_stock(self, deck: list[int]) -> Stock:
        grids = (*self.kept.grids, *(self.grids[n] for n in deck))
        return Stock(grids, self.kept.copies + (1,) * len(deck), self.kept.hand)

    def _measure(self, stock: Stock, hands: Array | None = None) -> HandOdds:
        return measure_hands(HandSolver(self.solver, stock), self.seed, STEPS, rolls=ROUGH_ROLLS, given=hands)

    def _measure_candidates(self, deck: list[int]) -> Array:
        """Return each candidate's hand odds, were it added to the deck."""
        kept, size = self.kept, len(self.grids)
        copies = np.bincount(deck, minlength=size).tolist()
        stock = Stock((*kept.grids, *self.grids), (*kept.copies, *copies), kept.hand)
        rng = np.random.default_rng([self.seed, 4])
        # The same for every candidate, so that they compare well.
        partners = rng.permuted(stock.deal(_PARTNERS, rng), axis=1)[:, :-1]
        candidates = np.repeat(np.arange(size) + len(kept.grids), _PARTNERS)
        hands = stock.sort_hands(np.column_stack([candidates, np.tile(partners, (size, 1))]))
        return np.asarray(self._measure(stock, hands).rates.reshape(-1, _PARTNERS).mean(axis=1))

    def _pick_playable(self, hand_odds: Array, wanted: Array, easy: Array) -> list[int]:
        """Pick a deck with as many oversized cards as still leave enough hands within the dice."""
        rng, oversized = np.random.default_rng([self.seed, 6]), int(_OVERSIZED * self.count)
        while True:
            stock = self._make_stock(deck := self._pick_nearest(hand_odds, wanted, easy, oversized))
            too_large = stock.sizes[stock.deal(20_000, rng)].sum(axis=1) > self.solver.dice.count
            if not oversized or too_large.mean() <= (1 - _POSSIBLE) / 2:
                return deck
            oversized //= 2

    def _pick_nearest(self, hand_odds: Array, wanted: Array, easy: Array, oversized: int) -> list[int]:
        """Pick greedily for each of the wanted odds, with up to so many oversized cards."""
        deck: list[int] = []
        sameness, uncovered = np.zeros(len(self.grids)), self.worth.copy()
        for odds, is_easy in zip(wanted, easy, strict=True):
            gain = _COVERING * np.log1p((self.covers @ uncovered).round(3))
            too_large = np.where(self.oversized, 10, 0) if oversized <= 0 else 0
            cost = abs(hand_odds - odds) + sameness + too_large + _FLAW * self.flaws - gain
            if is_easy:
                cost += self.takes_thought
            deck.append(chosen := int(cost.argmin()))
            uncovered *= 1 - self.covers[chosen]
            if self.oversized[chosen]:
                oversized -= 1
            for trait, weight in self.traits[chosen].items():
                sameness[self.holders[trait]] += weight * min(1, 50 / self.count)
            sameness[chosen] = np.inf
        return deck


def _list_traits(candidate: Candidate, any_long: bool) -> dict[str, float]:
    """Return what a deck shouldn't have too much of, each with what a repeat of it costs."""
    grid = candidate.grid
    traits = {
        "/".join(grid.draw("#" * len(grid.marks))): 0.012,  # its outline
        **{pattern: 0.02 for pattern in grid.patterns if pattern.strip(DIE + WILD)},
        **{letter: 0.001 for letter in grid.marks if letter.isalpha()},
        f"{len(grid.slots)} words": 0.01 if len(grid.slots) == 1 else 0.0002,
        f"fills {candidate.fingerprint}": 0.3,  # under a short list, different grids may be one puzzle
    }
    if candidate.first_word:
        traits[f"from {candidate.first_word}"] = 0.5
    if any_long:
        traits[f"{max(map(len, grid.slots))} long"] = 0.04
        # A long word alone has far better odds than one that is crossed, and would crowd those out.
        if len(grid.slots) == 1:
            traits["strip"] = 0.04
    return traits


def _note_misses(data: Record, new: list[Card], target: float | None, mix: _Mix | None) -> Iterator[str]:
    """Say where the new deck falls short of what was asked for."""
    hands = data["hands"]
    if target is not None and abs(hands["odds"] - target) > _CLOSE:
        yield f"The target of {target:.2f} can't be met by this search; the nearest is {hands['odds']:.2f}."
    if hands["possible"] < _POSSIBLE:
        yield f"Only {hands['possible']:.1%} of hands can be finished, short of the {_POSSIBLE:.0%} aimed at."
    got = redesign.count_bands(data["cards"][card.id] for card in new).values()
    slack = max(1.5, _MIX_SLACK * len(new))
    if mix and any(abs(n - share / sum(mix) * len(new)) > slack for n, share in zip(got, mix, strict=True)):
        found = "{} new cards are easy, {} medium and {} hard".format(*got)
        note = f"The mix can't be met by this search: {found}."
        yield note if target is None else f"{note} --target comes first, so leave it out."


def _note_words(game: DiceT, data: Record, bounds: GridBounds, target: float | None) -> Iterator[str]:
    """Say how well the cards cover a short list, if the game has one."""
    if not (words := data.get("words")):
        return
    if game.source.only_listed and data["hands"]["odds"] < _DEFAULT_TARGET - _CLOSE and target is None:
        english = game.folding.language.is_english
        remedy = (
            "Add `tier: easy` or `tier: family` under words to let others count." if english else "Add more."
        )
        yield f"With so few words, few rolls fill a hand. {remedy}"
    unused, whole_list = words["unused"], counted(words["listed"], "listed word")
    if not unused:
        yield f"The cards use {words['used']:,} of the {whole_list}."
        return
    yield f"No card uses {len(unused):,} of the {whole_list}: {printable(', '.join(unused))}."
    fitting = sum(len(game.folding.fold(word)) in bounds.lengths for word in unused)
    if fitting:
        yield "More cards would use more of them: run generate on the result, with --add 10."
    if fitting < len(unused):
        yield _describe_lengths(bounds)


def _note_hard_start(odds: float) -> Iterator[str]:
    """Say so if a deck for beginners is finished too seldom."""
    if odds < _TOO_HARD_FOR_BEGINNERS:
        yield (
            f"Only {odds:.0%} of rolls finish a hand, which is few for beginners. Deal fewer cards, with "
            "`hand: 2` or 1, or fit the dice to these with `deckwright tune`."
        )


def _note_set(game: DiceT, picked: list[Candidate], bounds: GridBounds) -> Iterator[str]:
    """Say which words of a short list the cards of an expansion were grown from, and which don't fit them."""
    if words := sorted({each.first_word for each in picked} - {""}):
        yield printable(f"The new cards are built round {', '.join(game.source.sort_spellings(words))}.")
    if misfits := [word for word in game.source.words_to_cover if len(word) not in bounds.lengths]:
        names = listed(game.source.sort_spellings(misfits), most=8)
        yield printable(f"Left out: {names}. {_describe_lengths(bounds)}")


def _describe_lengths(bounds: GridBounds) -> str:
    note = f"These cards can only take words of {bounds.shortest} to {bounds.lengths.stop - 1} letters."
    if bounds.size == _ROOM_FOR_DICE:
        note += (
            " Longer ones need --max-word or a larger --max-grid, and then real dice won't fit the spaces."
        )
    return note


def _note_sizes(source: DiceT, result: DiceT, bounds: GridBounds) -> Iterator[str]:
    if bounds.size and min(bounds.size) < bounds.shortest and bounds.most_words != 1:
        yield "The grids are too narrow for words to cross. Widen --max-grid, or lower --min-word."
    if not _count_large_grids(source) and (large := _count_large_grids(result)):
        yield (
            f"On poker cards, {counted(large, 'grid')} will have spaces too small for 16 mm dice. "
            "Play with the roll slips, or print on larger cards."
        )


def _count_large_grids(game: DiceT) -> int:
    sizes = (grid.trim().size for grid in game.grids)
    return sum(columns > _ROOM_FOR_DICE[0] or rows > _ROOM_FOR_DICE[1] for columns, rows in sizes)
