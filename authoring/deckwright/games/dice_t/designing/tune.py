"""`tune`: better dice, or fairer points, for the cards that a designer has.

A roll's *worth* (the share of hands that it finishes) is fitted as a sum over its letters and its pairs of
letters. Dice are independent, so that model gives the gain of any change of faces in closed form. The search
makes a few of the best changes that harm no card, rolls the new dice, fits again, and keeps the best dice
that it measured.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import UsageError
from deckwright.core.located import copy_with
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed
from deckwright.games.dice_t.designing import redesign
from deckwright.games.dice_t.designing.redesign import ROUGH_ROLLS, STEPS, analyse_afresh, pick_figures
from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import DiceT, list_caveats, write_faces
from deckwright.games.dice_t.solving.hands import HandSolver, Stock, measure_hands
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import LetterDice
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import FAMILIAR, Array
from deckwright.rules.common import read_budget, read_target
from deckwright.rules.interface import Options, Record, Redesign
from deckwright.words.folding import strip_accents
from deckwright.words.lexicon import OFFENSIVE

_CLOSE = 0.02  # to the target
_IDLE_ROUNDS = 4  # with no change worth making, after which the search ends early
_CHANGES = 10  # in one round
_CANDIDATES = 40  # checked for one change
_STRAY = 0.12  # how often a sampled die shows a random letter, so that the model sees letters it lacks
_MEMORY = 0.7  # the weight that earlier rounds' rolls keep
_PAIRED = 40  # the commonest letters, whose pairs the model fits
_SAFE = 0.3  # a card with better odds than this isn't measured again for each change
_COMMON = 0.0005  # a letter in fewer words than this share is a stray from a loan word


def tune(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    """Change the faces of the dice, or with `points` the cards' points. `plugin.py` declares the options."""
    sides = max(6, *map(len, game.dice))
    if not 1 <= options["repeats"] <= sides:
        raise UsageError(f"--repeats goes from 1 to {sides}.")
    target, seconds = read_target(options), read_budget(options)
    if not game.crosswords:
        raise UsageError("There are no crosswords to tune for.")
    if not options["points"]:
        tuned = _tune_dice(game, options, target, seconds, seed, progress)
    elif target is not None:
        raise UsageError("--points reprices the cards and has no --target.")
    elif options["same_letters"]:
        raise UsageError("--points leaves the dice alone, so it has no --same-letters.")
    else:
        tuned = _tune_points(game, options["pins"], seed, progress)
    return replace(tuned, notes=(*tuned.notes, *list_caveats(game)))


def _tune_points(game: DiceT, pins: Sequence[str], seed: int, progress: Progress) -> Redesign:
    result = redesign.reprice(game, game, redesign.read_pins(game, pins)[0], seed, progress)
    before, after = (pick_figures(analyse_afresh(each, seed, progress)) for each in (game, result))
    if after["priced out of order"] > before["priced out of order"]:
        return Redesign({}, before, before, ("No better prices were found, so they are unchanged.",), False)
    notes = ("Pinned cards keep some points out of order.",) if after["priced out of order"] else ()
    return Redesign({"cards": redesign.write_cards(result)}, before, after, notes, not notes)


def _tune_dice(
    game: DiceT, options: Options, target: float | None, seconds: float, seed: int, progress: Progress
) -> Redesign:
    search = _FaceSearch(game, options)
    aim = 1.0 if target is None else target
    dice = zip(game.dice, _find_best_dice(game, search, aim, seconds, seed, progress), strict=True)
    result = replace(game, dice=tuple(old if new == old else "".join(sorted(new)) for old, new in dice))
    before, after = (pick_figures(analyse_afresh(each, seed, progress)) for each in (game, result))
    notes = []
    nearer = abs(after["hands.odds"] - aim) < abs(before["hands.odds"] - aim)
    if not nearer or after["unsolvable"] > before["unsolvable"]:
        result, after = game, before
        notes.append("No better dice were found, so they are unchanged.")
    if missing := sorted(set(game.words.decode(np.flatnonzero(search.required))) - set("".join(result.dice))):
        why = "the dice that were found with them did no better" if result is game else "no face was free"
        names = listed(game.groups.spell(missing), "or")
        notes.append(f"No die has {names}: {why}. Add them by hand, then tune again.")
    odds = after["hands.odds"]
    met = target is None or abs(odds - aim) <= _CLOSE
    if not met:
        notes.append(f"The target of {aim:.2f} can't be met by this search; the nearest is {odds:.2f}.")
    if after["priced out of order"] > before["priced out of order"]:
        notes.append(
            "The new dice change which cards are hard. Run `deckwright tune --points` on the result."
        )
    entries = {} if result is game else {"dice": list(_write_dice(game, result.dice))}
    return Redesign(entries, before, after, tuple(notes), met)


def _write_dice(game: DiceT, dice: Sequence[str]) -> Iterator[Record]:
    """Yield the entries for the game's dice with new faces. Copies stay one entry while they are alike."""
    rows = zip(game.die_records, game.dice, dice, strict=True)
    for _, alike in groupby(rows, lambda row: (id(row[0]), row[2])):
        (record, old, new), *copies = alike
        faces = record["faces"] if new == old else write_faces(game.groups.spell(new))
        yield copy_with(record, faces=faces, count=1 + len(copies))


def _find_best_dice(
    game: DiceT, search: "_FaceSearch", aim: float, seconds: float, seed: int, progress: Progress
) -> tuple[str, ...]:
    """Return the dice measured nearest to the aim, preferring those that have every required letter."""
    rng, model = np.random.default_rng([seed, 5]), _RollModel(len(search.allowed))
    hand_solver = search.hand_solver
    seconds_a_round = (1 if hand_solver.tables and len(game.dice) <= 12 else 3) * max(1, game.hand - 2)
    rounds = max(2, round((seconds - 4) / seconds_a_round))
    odds = measure_hands(hand_solver, seed, STEPS, rolls=ROUGH_ROLLS).odds
    best, idle = (bool(search.missing), abs(odds - aim), game.dice), 0
    for done in range(rounds):
        progress("Tuning dice", done, rounds)
        model.learn(*_sample_worth(hand_solver, rng))
        idle += 1
        if search.improve(model, aim - odds, max(_CHANGES, 60 // rounds)):
            odds, idle = measure_hands(hand_solver, seed, STEPS, rolls=ROUGH_ROLLS).odds, 0
        best = min(best, (bool(search.missing), abs(odds - aim), search.faces))
        if idle == _IDLE_ROUNDS or (best[1] < _CLOSE / 5 and not search.missing):
            break
    return best[2]


def _sample_worth(hand_solver: HandSolver, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return rolls near those of the present dice, and the share of some random hands that each finishes."""
    dice = hand_solver.solver.dice
    blocks, width, count = (28, 512, 96) if hand_solver.tables else (24, 64, 3)
    rolls = dice.roll(blocks * width, rng)
    strays = rng.integers(len(dice.words.letters), size=rolls.shape, dtype=np.uint8)
    rolls = np.where(rng.random(rolls.shape) < _STRAY, strays, rolls)
    worth = np.zeros((blocks, width))
    for block, shown in enumerate(np.hsplit(rolls, blocks)):
        hands = hand_solver.stock.deal(count, rng)
        with suppress(OutOfBudget):
            finished = hand_solver.find_finished(hands[hand_solver.are_listed(hands)], shown, Budget(STEPS))
            worth[block] = finished.sum(axis=0)
    # Each block had its own hands, so only differences within a block say anything about letters.
    return rolls, ((worth - worth.mean(axis=1, keepdims=True)) / count).ravel()


class _RollModel:
    """Fits worth = Σ single[letter] + Σ pair[letter, other letter] over the ordered pairs of dice."""

    def __init__(self, alphabet: int) -> None:
        self.single, self.pair = np.zeros(alphabet), np.zeros((alphabet, alphabet))
        self._gram: Array | float = 0.0
        self._moment: Array | float = 0.0
        self._pairs: tuple[Array, Array] | None = None

    def learn(self, rolls: Array, worth: Array) -> None:
        """Fit again by ridge regression, on these rolls and with less weight on the earlier ones."""
        counts = np.array([(rolls == letter).sum(axis=0) for letter in range(len(self.single))], float)
        if self._pairs is None:
            common = np.argsort(-counts.sum(axis=1), kind="stable")[:_PAIRED]
            rows, columns = np.triu_indices(len(common))
            self._pairs = common[rows], common[columns]
        a, b = self._pairs
        features = np.concatenate([counts, counts[a] * (counts[b] - (a == b)[:, None])])
        features -= features.mean(axis=1, keepdims=True)
        self._gram = _MEMORY * self._gram + features @ features.T
        self._moment = _MEMORY * self._moment + features @ worth
        # Rounded, so that the last bits of a linear algebra library can't change which move wins.
        weights = np.linalg.solve(self._gram + 30 * np.eye(len(features)), self._moment).round(9)
        self.single = weights[: len(counts)]
        self.pair[:] = 0
        self.pair[a, b] = weights[len(counts) :] / 2
        self.pair += self.pair.T.copy()


class _FaceSearch:
    """The dice as they are being changed. Their faces are numbered on from one die to the next."""

    def __init__(self, game: DiceT, options: Options) -> None:
        self.words, self.repeats = game.words, options["repeats"]
        # Needs are listed for any dice at all, since the dice will change.
        caps = np.full(len(game.words.letters), len(game.dice), np.uint8)
        self.solver = GridSolver(game.words, game.dice, caps)
        self.hand_solver = HandSolver(self.solver, Stock.from_game(game))
        self.sides = np.array([len(die) for die in game.dice])
        # By face: its letter, its die, and whether it may change.
        self.letters = np.concatenate(self.solver.dice.faces)
        self.die = np.repeat(np.arange(len(game.dice)), self.sides)
        pinned = list(redesign.read_pins(game, options["pins"])[1])
        self.loose = ~np.isin(self.die, pinned) & (self.letters != self.words.wild)

        familiar, shown = game.words.lexicon.familiar, "".join(game.dice)
        alphabet = self.words.faces if WILD in shown else self.words.letters
        uses = Counter(letter for word in familiar for letter in set(word))
        useful = np.array([uses[each] > _COMMON * len(familiar) or each in shown for each in alphabet])
        # By letter. How many wild faces and groups there are is the designer's rule; and a letter that only a
        # group shows, such as the Q of QU, needs no face of its own.
        self.move_only = np.array([each == WILD or game.groups.expand(each) != each for each in alphabet])
        in_groups = np.array([each in game.groups.expand(shown) and each not in shown for each in alphabet])
        self.allowed = useful & ~self.move_only & (not options["same_letters"])  # to be put on a face
        self.required = self.allowed & ~in_groups & options["all_letters"]
        # Without its last face, an accented letter would fold away and change what the words are.
        self.keep_last = self.required | [strip_accents(each) != each for each in alphabet]

        # What each card must keep: a fill as familiar as it has, and odds clear of the warning if they are.
        self.promises = []
        sample, clear = self._sample_rolls(), 1.4 * game.thresholds["card_odds"]
        for grid in game.grids:
            if rarity := next((most for most in (FAMILIAR, OFFENSIVE) if self._can_fill(grid, most)), None):
                odds = sample.odds(needs) if (needs := self.solver.needs(grid)) else 0.0
                self.promises.append((grid, rarity, clear if odds > clear else 0.9 * odds))

    @property
    def faces(self) -> tuple[str, ...]:
        """The present faces of each die."""
        return tuple(map(self.words.decode, self._split_dice()))

    @property
    def missing(self) -> list[int]:
        """The required letters that are on no die."""
        return sorted(set(np.flatnonzero(self.required).tolist()) - set(self.letters.tolist()))

    def improve(self, model: _RollModel, wanted: float, most: int) -> int:
        """Make up to `most` changes that together shift the odds by about `wanted`. Return how many."""
        sample = self._sample_rolls()
        listed = (self.solver.needs(grid) for grid, _, _ in self.promises)
        fragile = {needs.grid for needs in listed if needs and sample.odds(needs) < _SAFE}
        for done in range(most):
            for change, gain in self._rank_changes(model, wanted):
                if self._try_change(change, fragile):
                    wanted -= gain
                    break
            else:
                return done
        return most

    def _rank_changes(self, model: _RollModel, wanted: float) -> Iterator[tuple[dict[int, int], float]]:
        """Yield new letters by face, with the gain that the model expects, the nearest to `wanted` first.

        A change *puts* a new letter on one face, or *swaps* the letters of faces on two dice.
        """
        alphabet, old, die = len(model.single), self.letters, self.die
        held = np.array([np.bincount(letters, minlength=alphabet) for letters in self._split_dice()])
        chances, sides = held / self.sides[:, None], self.sides[die][:, None]
        slope = (model.single + 2 * (chances.sum(axis=0) - chances) @ model.pair)[die] / sides
        put = slope - slope[np.arange(len(old)), old][:, None]  # face × new letter
        own = model.pair[old, old]
        interaction = 2 * (own[:, None] + own - 2 * model.pair[old][:, old]) / (sides * sides.T)
        swap = put[:, old] + put[:, old].T - interaction  # face × other face

        room = (held[die] < self.repeats) & self.loose[:, None] & (old[:, None] != np.arange(alphabet))
        stays = self.move_only[old] | (self.keep_last[old] & (held.sum(axis=0)[old] == 1))
        may_put = room & self.allowed & ~stays[:, None]
        may_swap = room[:, old] & room[:, old].T & (die[:, None] < die)
        worst_miss = abs(wanted) - 1e-4  # a change must come nearer than no change does
        if may_put[:, self.missing].any():  # a missing letter goes on first, whatever it costs
            may_put &= np.isin(np.arange(alphabet), self.missing)
            may_swap[:] = False
            worst_miss = np.inf
        gains = np.hstack([put, swap])
        miss = np.where(np.hstack([may_put, may_swap]), abs(wanted - gains), np.inf)
        for place in np.argsort(miss, axis=None, kind="stable")[:_CANDIDATES].tolist():
            face, column = divmod(place, gains.shape[1])
            if not miss[face, column] < worst_miss:
                return
            other = column - alphabet
            yield {face: column} if other < 0 else {face: old[other], other: old[face]}, gains[face, column]

    def _try_change(self, change: dict[int, int], fragile: set[Grid]) -> bool:
        """Make a change, and undo it if it breaks a promise. Only `fragile` cards' odds are measured."""
        before = self.letters.copy(), self.solver.dice
        self.letters[list(change)] = list(change.values())
        self.solver.dice = LetterDice(self.faces, self.words)
        sample = self._sample_rolls()
        for grid, rarity, least in self.promises:
            needs = self.solver.needs(grid) if grid in fragile else None
            if (needs and sample.odds(needs) < least) or not self._can_fill(grid, rarity):
                self.letters, self.solver.dice = before
                return False
        return True

    def _split_dice(self) -> list[Array]:
        return np.split(self.letters, np.cumsum(self.sides)[:-1])

    def _sample_rolls(self) -> RollSample:
        return RollSample(self.solver.dice, self.words, 0, ROUGH_ROLLS)

    def _can_fill(self, grid: Grid, rarity: int) -> bool:
        try:
            return self.solver.find_fill(grid, Budget(20_000), rarity) is not None
        except OutOfBudget:
            return False
