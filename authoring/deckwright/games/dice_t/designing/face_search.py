"""Changes of dice faces, ranked by a model of what rolls are worth and checked against the cards."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.designing.goals import TuneGoal
from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import DiceT
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.games.dice_t.words import Array
from deckwright.words.folding import base_letter
from deckwright.words.lexicon import OBSCURE, OFFENSIVE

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
