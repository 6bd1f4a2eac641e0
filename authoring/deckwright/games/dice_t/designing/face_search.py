"""Changes of dice faces, ranked by a model of what rolls are worth and checked against the cards."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from deckwright.games.dice_t.designing.goals import TuneGoal
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import FACES, DiceT
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.search import Budget, OutOfBudget
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import Array
from deckwright.words.lexicon import OBSCURE, OFFENSIVE

_MEMORY = 0.7  # the weight that earlier rounds' rolls keep
_PAIRED = 40  # the commonest letters, whose pairs the model fits
_CANDIDATES = 40  # changes checked for one move
_SAFE = 0.3  # a card with better odds than this isn't measured again for each change
_COMMON = 0.0005  # a letter in fewer words than this share is a stray from a loan word

Change = tuple[tuple[int, int, int], ...]  # die, side, new letter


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
        self.letters = np.array(solver.dice.faces)  # die × side
        self.loose = np.array([die not in pinned for die in range(len(game.dice))])
        lexicon = game.words.lexicon.familiar
        uses = Counter(letter for word in lexicon for letter in set(word))
        wanted = [
            uses[letter] > _COMMON * len(lexicon) or letter in "".join(game.dice)
            for letter in self.words.letters
        ]
        self.allowed = np.array(wanted) & (not goal.same_letters)
        self.required = self.allowed & goal.all_letters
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
        return tuple("".join(self.words.letters[letter] for letter in die) for die in self.letters.tolist())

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
        return np.flatnonzero(
            self.required & (np.bincount(self.letters.ravel(), minlength=len(self.required)) == 0)
        )

    def _ranked(self, model: RollModel, wanted: float) -> Iterator[tuple[Change, float]]:
        alphabet, old = len(model.single), self.letters.ravel()
        die = np.arange(len(old)) // FACES
        held = np.array([np.bincount(letters, minlength=alphabet) for letters in self.letters])
        slope = (model.single + 2 * (held.sum(axis=0) - held) @ model.pair / FACES)[die] / FACES
        put = slope - slope[np.arange(len(old)), old][:, None]  # face × new letter
        own = model.pair[old, old]
        swap = put[:, old] + put[:, old].T - 2 * (own[:, None] + own - 2 * model.pair[old][:, old]) / FACES**2

        room = (held[die] < self.repeats) & self.loose[die][:, None] & (old[:, None] != np.arange(alphabet))
        may_put = room & self.allowed & ~(self.required[old] & (held.sum(axis=0)[old] == 1))[:, None]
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
                yield ((*divmod(face, FACES), other),), gains[face, other]
            else:
                partner = other - alphabet
                yield (
                    ((*divmod(face, FACES), old[partner]), (*divmod(partner, FACES), old[face])),
                    gains[face, other],
                )

    def _try(self, change: Change, fragile: set[Grid]) -> bool:
        before = self.letters.copy(), self.solver.dice
        for die, side, letter in change:
            self.letters[die, side] = letter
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
