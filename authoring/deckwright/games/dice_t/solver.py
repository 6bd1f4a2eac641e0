"""Exact answers for one card, and for one hand and roll."""

from collections import Counter
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from deckwright.games.dice_t.dice import Dice
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.needs import MOST_ROWS, Needs, list_needs
from deckwright.games.dice_t.search import Budget, find_fills
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import OFFENSIVE, RAREST, offensive_words

_MOST_KEPT = 16_000_000  # needs held for a whole game, which bounds its memory
_ALL_ROWS = 250_000_000  # partial fills for a whole game, which bounds its time
_ALWAYS_ROWS = 20_000
_WORD = (1 << 64) - 1


class Solver:
    """Words and dice, with the needs of each grid that has been asked about."""

    def __init__(self, words: WordIndex, faces: Sequence[str], caps: Array | None = None) -> None:
        self.words = words
        self.dice = Dice(faces, words)
        self.caps = self.dice.caps if caps is None else caps
        self._needs: dict[Grid, Needs | None] = {}
        self._kept = self._rows = 0

    def needs(self, grid: Grid) -> Needs | None:
        """None for a grid too open to list."""
        if grid not in self._needs:
            most = MOST_ROWS if self._kept < _MOST_KEPT and self._rows < _ALL_ROWS else _ALWAYS_ROWS
            needs = self._needs[grid] = list_needs(grid, self.words, self.caps, most)
            self._kept += 0 if needs is None else len(needs)
            self._rows += most if needs is None else needs.rows
        return self._needs[grid]

    def example(self, grid: Grid, budget: Budget, rarity: int = OFFENSIVE) -> str | None:
        """A fill that the dice can show, in words no rarer than asked. None proves that there is none."""
        needs = self.needs(grid) if grid.dice <= self.dice.count else None
        if needs is None:
            fills = find_fills([grid], self.words, self.dice, budget, rarity)
            return fills[0] if fills else None
        for need in range(needs.up_to(rarity)):
            budget.spend(1)
            if self.dice.can_show(needs.letters[:, need].tolist()):
                return needs.fill(need)
        return None

    def rarity(self, grid: Grid, fill: str) -> int:
        return max(map(self.words.lexicon.rarity, grid.words(fill)))


_solvers: WeakKeyDictionary[DiceT, Solver] = WeakKeyDictionary()


def solver_of(game: DiceT) -> Solver:
    if game not in _solvers:
        _solvers[game] = Solver(game.words, game.dice)
    return _solvers[game]


class Roll:
    """Letters that show, packed as counts in one integer.

    Above each letter's count is a guard bit. Subtracting a need clears a guard exactly when that letter
    runs short, so one subtraction tests all letters.
    """

    def __init__(self, solver: Solver, letters: str, rarity: int = OFFENSIVE) -> None:
        self.solver, self.letters, self.rarity = solver, letters, rarity
        alphabet = len(solver.words.letters)
        self._units = np.zeros(alphabet, np.int64)
        self._levels = self.guards = self.packed = shift = 0
        for letter, count in Counter(letters).items():
            number = solver.words.number[letter]
            for level in range(count):
                self._levels |= 1 << (level * alphabet + number)
            self._units[number] = 1 << shift
            self.packed |= count << shift
            shift += count.bit_length() + 1
            self.guards |= 1 << (shift - 1)
        self.packed |= self.guards
        self._options: dict[Needs, dict[int, int]] = {}

    def options(self, needs: Needs) -> dict[int, int]:
        """The needs that this roll meets, least rare first: each as packed counts, with its index."""
        if needs not in self._options:
            (_, first), *rest = needs.masks
            if self.rarity < OFFENSIVE:
                first = first[: needs.up_to(self.rarity)]
            missing = ~self._levels
            found = (first & (missing & _WORD) == 0).nonzero()[0]
            for shift, bits in rest:
                found = found[bits.take(found) & (missing >> shift & _WORD) == 0]
            packed = np.add.reduce(self._units.take(needs.letters.take(found, axis=1)))
            self._options[needs] = dict(zip(packed.tolist(), found.tolist(), strict=True))
        return self._options[needs]

    def fills(self, grids: Sequence[Grid], budget: Budget) -> list[str] | None:
        """A fill for every grid at once, or None if there is none."""
        if sum(grid.dice for grid in grids) > len(self.letters):
            return None
        listed = [needs for grid in grids if (needs := self.solver.needs(grid)) is not None]
        if any(not self.options(needs) for needs in listed):
            return None
        if len(listed) < len(grids):
            words = self.solver.words
            return find_fills(grids, words, Dice(self.letters, words), budget, self.rarity)
        order = sorted(range(len(listed)), key=lambda card: len(self.options(listed[card])))
        found = self._share(self.packed, [list(self.options(listed[card])) for card in order], budget)
        if found is None:
            return None
        taken = dict(zip(order, found, strict=True))
        return [needs.fill(self.options(needs)[taken[card]]) for card, needs in enumerate(listed)]

    def _share(self, left: int, choices: list[list[int]], budget: Budget) -> list[int] | None:
        """One need from each list, all out of the letters left. The first list's needs are known to fit."""
        if len(choices) <= 1:
            return [choices[0][0]] if choices else []
        guards = self.guards
        for need in choices[0]:
            rest, narrowed = left - need, []
            for others in choices[1:]:
                budget.spend(1 + len(others) // 64)
                narrowed.append([other for other in others if (rest - other) & guards == guards])
                if not narrowed[-1]:
                    break
            else:
                if found := self._share(rest, narrowed, budget):
                    return [need, *found]
        return None

    def best(self, cards: Sequence[Card], budget: Budget) -> dict[int, str]:
        """The fills that score most, by the cards' places in the hand."""
        grids = {
            place: card.grid for place, card in enumerate(cards) if card.grid and self._might_fill(card.grid)
        }
        choices: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        for place in grids:
            choices += [(points + cards[place].points, (*some, place)) for points, some in choices]
        for _, some in sorted(choices, reverse=True)[:-1]:
            if fills := self.fills([grids[place] for place in some], budget):
                return dict(zip(some, fills, strict=True))
        return {}

    def _might_fill(self, grid: Grid) -> bool:
        if grid.dice > len(self.letters):
            return False
        needs = self.solver.needs(grid)
        return needs is None or bool(self.options(needs))


def best_play(solver: Solver, cards: Sequence[Card], letters: str, budget: Budget) -> dict[int, str]:
    """As `Roll.best`, with an offensive word only where no play as good avoids it."""
    best = Roll(solver, letters).best(cards, budget)
    grids = [grid for place in best if (grid := cards[place].grid)]
    if not all(map(offensive_words().isdisjoint, map(Grid.words, grids, best.values()))):
        clean = Roll(solver, letters, RAREST).best(cards, budget)
        if sum(cards[place].points for place in clean) == sum(cards[place].points for place in best):
            return clean
    return best
