"""Better dice, or fairer points, for the cards that a designer has.

A roll's worth (the share of hands that it finishes) is fitted as a sum over its letters and its pairs of
letters. Dice are independent, so that model gives the gain of any change of faces in closed form. The search
takes a few of the best changes, rolls the new dice, fits again, and keeps the best dice that it measured.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed
from deckwright.games.dice_t.designing.redesign import (
    STEPS,
    TuneGoal,
    card_records,
    die_records,
    fresh_analysis,
    measures,
    read_pins,
    repriced,
    tune_goal,
)
from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import DiceT, caveats
from deckwright.games.dice_t.solving.hands import Finisher, Stock, measure_hands
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import Dice
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import Array
from deckwright.rules.interface import Options, Redesign
from deckwright.words.folding import base_letter
from deckwright.words.lexicon import OBSCURE, OFFENSIVE

# --- Changes of dice faces, ranked by a model of what rolls are worth and checked against the cards.

_MEMORY = 0.7  # the weight that earlier rounds' rolls keep
_PAIRED = 40  # the commonest letters, whose pairs the model fits
_CANDIDATES = 40  # changes checked for one move
_SAFE = 0.3  # a card with better odds than this isn't measured again for each change
_COMMON = 0.0005  # a letter in fewer words than this share is a stray from a loan word

Change = tuple[tuple[int, int], ...]  # face, new letter


class RollModel:
    """worth = Σ single[letter] + Σ pair[letter, other letter] over the ordered pairs of dice."""

    def __init__(self, alphabet: int) -> None:
        self.single, self.pair = np.zeros(alphabet), np.zeros((alphabet, alphabet))
        self._gram: Array | float = 0.0
        self._moment: Array | float = 0.0
        self._pairs: tuple[Array, Array] | None = None

    def learn(self, rolls: Array, worth: Array) -> None:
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


class FaceSearch:
    def __init__(self, game: DiceT, solver: GridSolver, pinned: set[int], goal: TuneGoal) -> None:
        self.solver, self.words, self.repeats = solver, game.words, goal.repeats
        # Faces are numbered on from one die to the next.
        self.letters = np.concatenate(solver.dice.faces)
        self.sides = np.array([len(die) for die in game.dice])
        self.die = np.repeat(np.arange(len(game.dice)), self.sides)
        self.loose = ~np.isin(self.die, list(pinned)) & (self.letters != self.words.wild)
        lexicon, shown = game.words.lexicon.familiar, "".join(game.dice)
        faces = self.words.letters + WILD * (WILD in shown)
        uses = Counter(letter for word in lexicon for letter in set(word))
        wanted = [uses[face] > _COMMON * len(lexicon) or face in shown for face in faces]
        # How many wild faces and groups there are is the designer's rule; and a letter that only a group
        # shows, such as the Q of QU, needs no face of its own.
        self.counted = np.array([face == WILD or game.groups.letters(face) != face for face in faces])
        grouped = np.array([face in game.groups.letters(shown) and face not in shown for face in faces])
        self.allowed = np.array(wanted) & ~self.counted & (not goal.same_letters)
        self.required = self.allowed & ~grouped & goal.all_letters
        # Without its last face, an accented letter would fold away and change what the words are.
        self.kept = self.required | [base_letter(face) != face for face in faces]
        # What each card must keep: a fill as familiar as it has, and odds clear of the warning if they are.
        self.promises = []
        sample, threshold = self._sample(solver.dice), game.thresholds["card_odds"]
        for _, grid in game.crosswords:
            rarity = next((most for most in (OBSCURE - 1, OFFENSIVE) if self._fillable(grid, most)), None)
            if rarity is not None:
                odds = sample.odds(needs) if (needs := solver.needs(grid)) else 0.0
                self.promises.append(
                    (grid, rarity, 1.4 * threshold if odds > 1.4 * threshold else 0.9 * odds)
                )

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple("".join(self.words.faces[face] for face in die) for die in self._by_die())

    def _by_die(self) -> list[Array]:
        return np.split(self.letters, np.cumsum(self.sides)[:-1])

    @property
    def complete(self) -> bool:
        return not len(self._missing())

    def improve(self, model: RollModel, wanted: float, moves: int) -> int:
        """Make up to `moves` changes that together shift the odds by about `wanted`; returns how many."""
        sample = self._sample(self.solver.dice)
        fragile = {
            grid
            for grid, _, _ in self.promises
            if (needs := self.solver.needs(grid)) and sample.odds(needs) < _SAFE
        }
        for done in range(moves):
            for change, gain in self._ranked(model, wanted):
                if self._try(change, fragile):
                    wanted -= gain
                    break
            else:
                return done
        return moves

    def _missing(self) -> Array:
        return np.flatnonzero(self.required & (np.bincount(self.letters, minlength=len(self.required)) == 0))

    def _ranked(self, model: RollModel, wanted: float) -> Iterator[tuple[Change, float]]:
        alphabet, old, die = len(model.single), self.letters, self.die
        held = np.array([np.bincount(letters, minlength=alphabet) for letters in self._by_die()])
        chances, sides = held / self.sides[:, None], self.sides[die][:, None]
        slope = (model.single + 2 * (chances.sum(axis=0) - chances) @ model.pair)[die] / sides
        put = slope - slope[np.arange(len(old)), old][:, None]  # face × new letter
        own = model.pair[old, old]
        both = 2 * (own[:, None] + own - 2 * model.pair[old][:, old]) / (sides * sides.T)
        swap = put[:, old] + put[:, old].T - both

        room = (held[die] < self.repeats) & self.loose[:, None] & (old[:, None] != np.arange(alphabet))
        stays = self.counted[old] | (self.kept[old] & (held.sum(axis=0)[old] == 1))
        may_put = room & self.allowed & ~stays[:, None]
        may_swap = room[:, old] & room[:, old].T & (die[:, None] < die)
        forced = len(missing := self._missing()) > 0 and may_put[:, missing].any()
        if forced:
            may_put &= np.isin(np.arange(alphabet), missing)
        gains = np.concatenate([put, swap], axis=1)
        miss = np.where(
            np.concatenate([may_put, may_swap & (not forced)], axis=1), abs(wanted - gains), np.inf
        )
        for place in np.argsort(miss, axis=None, kind="stable")[:_CANDIDATES].tolist():
            face, other = divmod(place, gains.shape[1])
            if not miss[face, other] < (np.inf if forced else abs(wanted) - 1e-4):
                return
            if other < alphabet:
                yield ((face, other),), gains[face, other]
            else:
                partner = other - alphabet
                yield ((face, old[partner]), (partner, old[face])), gains[face, other]

    def _try(self, change: Change, fragile: set[Grid]) -> bool:
        before = self.letters.copy(), self.solver.dice
        for face, letter in change:
            self.letters[face] = letter
        self.solver.dice = Dice(self.faces, self.words)
        sample = self._sample(self.solver.dice)
        for grid, rarity, least in self.promises:
            needs = self.solver.needs(grid) if grid in fragile else None
            if (needs and sample.odds(needs) < least) or not self._fillable(grid, rarity):
                self.letters, self.solver.dice = before
                return False
        return True

    def _sample(self, dice: Dice) -> RollSample:
        return RollSample(dice, self.words, 0, 4096)

    def _fillable(self, grid: Grid, rarity: int) -> bool:
        try:
            return self.solver.example(grid, Budget(20_000), rarity) is not None
        except OutOfBudget:
            return False


# --- Better dice, or fairer points, for the cards that a designer has.
# --- A roll's worth (the share of hands that it finishes) is fitted as a sum over its letters and its pairs of
# --- letters. Dice are independent, so that model gives the gain of any change of faces in closed form. The search
# --- takes a few of the best changes, rolls the new dice, fits again, and keeps the best dice that it measured.

_CLOSE = 0.02
_SECONDS_A_ROUND = 1.0
_IDLE_ROUNDS = 4  # with no move worth making, after which the search ends early
_STRAY = 0.12  # how often a sampled die shows a random letter, so that the model sees letters it lacks
_MOVES = 10  # in one round


def tune(game: DiceT, options: Options, seed: int, progress: Progress) -> Redesign:
    goal = tune_goal(options, max(6, *map(len, game.dice)), seed)
    if not game.crosswords:
        raise UsageError("There are no crosswords to tune for.")
    tuned = (_tune_points if goal.points else _tune_dice)(game, goal, progress)
    return replace(tuned, notes=(*tuned.notes, *caveats(game)))


def _tune_points(game: DiceT, goal: TuneGoal, progress: Progress) -> Redesign:
    if goal.target is not None:
        raise UsageError("--points reprices the cards and has no --target.")
    if goal.same_letters:
        raise UsageError("--points leaves the dice alone, so it has no --same-letters.")
    old_points = [card.points for card, _ in game.crosswords]
    result = repriced(game, read_pins(game, goal.pins)[0], old_points, goal.seed, progress)
    before, after = (measures(fresh_analysis(each, goal.seed, progress)) for each in (game, result))
    if after["priced out of order"] > before["priced out of order"]:
        return Redesign({}, before, before, ("No better prices were found, so they are unchanged.",), False)
    notes = ("Pinned cards keep some points out of order.",) if after["priced out of order"] else ()
    return Redesign({"cards": card_records(result)}, before, after, notes, not notes)


def _tune_dice(game: DiceT, goal: TuneGoal, progress: Progress) -> Redesign:
    target = 1.0 if goal.target is None else goal.target
    faces, letters = _search(game, goal, target, progress)
    notes = []
    result = replace(
        game,
        dice=tuple(
            old if new == old else "".join(sorted(new)) for old, new in zip(game.dice, faces, strict=True)
        ),
    )
    before, after = (measures(fresh_analysis(each, goal.seed, progress)) for each in (game, result))
    nearer = abs(after["hands.odds"] - target) < abs(before["hands.odds"] - target)
    if not nearer or after["unsolvable"] > before["unsolvable"]:
        result, after, notes = game, before, ["No better dice were found, so they are unchanged."]
    if missing := sorted(set(letters) - set("".join(result.dice))):
        why = "the dice that were found with them did no better" if result is game else "no face was free"
        names = listed(game.groups.faces(missing), "or")
        notes.append(f"No die has {names}: {why}. Add them by hand, then tune again.")
    met = goal.target is None or abs(after["hands.odds"] - target) <= _CLOSE
    if not met:
        notes.append(
            f"The target of {target:.2f} can't be met by this search; "
            f"the nearest is {after['hands.odds']:.2f}."
        )
    if after["priced out of order"] > before["priced out of order"]:
        notes.append(
            "The new dice change which cards are hard. Run `deckwright tune --points` on the result."
        )
    entries = {} if result is game else {"dice": die_records(game, result.dice)}
    return Redesign(entries, before, after, tuple(notes), met)


def _search(
    game: DiceT, goal: TuneGoal, target: float, progress: Progress
) -> tuple[tuple[str, ...], list[str]]:
    """The best dice that it measured, and the letters that dice should have."""
    words, random = game.words, np.random.default_rng([goal.seed, 5])
    # Needs listed for any dice at all, since the dice will change.
    solver = GridSolver(words, game.dice, np.full(len(words.letters), len(game.dice), np.uint8))
    finisher = Finisher(solver, Stock.of(game))
    search = FaceSearch(game, solver, read_pins(game, goal.pins)[1], goal)
    model = RollModel(len(search.allowed))
    seconds = (
        _SECONDS_A_ROUND * (1 if finisher.tables and len(game.dice) <= 12 else 3) * max(1, game.hand - 2)
    )
    odds, rounds = _odds(finisher, goal.seed), max(2, round((goal.budget - 4) / seconds))
    best = (not search.complete, abs(odds - target), game.dice)
    idle = 0
    for done in range(rounds):
        progress("Tuning dice", done, rounds)
        model.learn(*_sample(finisher, random))
        moved = search.improve(model, target - odds, max(_MOVES, 60 // rounds))
        solver.dice = Dice(search.faces, words)
        odds = _odds(finisher, goal.seed) if moved else odds
        best = min(best, (not search.complete, abs(odds - target), search.faces))
        idle = 0 if moved else idle + 1
        if idle == _IDLE_ROUNDS or (best[1] < _CLOSE / 5 and search.complete):
            break
    return best[2], [words.faces[face] for face in np.flatnonzero(search.required)]


def _odds(finisher: Finisher, seed: int) -> float:
    return measure_hands(finisher, seed, finisher.stock.budget(STEPS), rolls=4096).odds


def _sample(finisher: Finisher, random: np.random.Generator) -> tuple[Array, Array]:
    """Rolls near those of the present dice, and the share of some random hands that each finishes."""
    stock, solver = finisher.stock, finisher.solver
    blocks, width, hands = (28, 512, 96) if finisher.tables else (24, 64, 3)
    rolls = solver.dice.rolls(blocks * width, random)
    strays = random.integers(len(solver.words.letters), size=rolls.shape, dtype=np.uint8)
    rolls = np.where(random.random(rolls.shape) < _STRAY, strays, rolls)
    worth = np.zeros((blocks, width))
    for block in range(blocks):
        dealt = stock.random_hands(hands, random)
        try:
            shown = rolls[:, block * width :][:, :width]
            worth[block] = finisher.finished(
                dealt[finisher.listed[dealt].all(axis=1)], shown, Budget(STEPS)
            ).sum(axis=0)
        except OutOfBudget:
            continue
    # Each block had its own hands, so only differences within a block say anything about letters.
    return rolls, ((worth - worth.mean(axis=1, keepdims=True)) / hands).ravel()
