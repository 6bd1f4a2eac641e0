"""Exact answers for one card, and for one hand and roll."""

from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.needs import MOST_ROWS, Needs, list_needs
from deckwright.games.dice_t.solving.search import find_fills
from deckwright.games.dice_t.solving.sharing import share
from deckwright.games.dice_t.words import Array, WordIndex
from deckwright.words.lexicon import EASY, OFFENSIVE, RAREST

_MOST_KEPT = 16_000_000  # needs held for a whole game, which bounds its memory
_ALL_ROWS = 250_000_000  # partial fills for a whole game, which bounds its time
_ALWAYS_ROWS = 20_000
_EASY_STEPS = 2_000


class GridSolver:
    """Words and dice, with the needs of each grid that has been asked about."""

    def __init__(self, words: WordIndex, faces: Sequence[str], caps: Array | None = None) -> None:
        self.words = words
        self.dice = Dice(faces, words)
        self.literal = Dice(faces, words, literally=True)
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
        return max(map(self.words.lexicon.rarity, self.words.read(grid, fill)))


_solvers: WeakKeyDictionary[DiceT, GridSolver] = WeakKeyDictionary()


def solver_of(game: DiceT) -> GridSolver:
    if game not in _solvers:
        _solvers[game] = GridSolver(game.words, game.dice)
    return _solvers[game]


class Roll:
    """Letters that show. A card's options are a bit set over its needs, which taking dice narrows."""

    def __init__(self, solver: GridSolver, letters: str, rarity: int = OFFENSIVE) -> None:
        self.solver, self.letters, self.rarity = solver, letters, rarity
        self.counts = [0] * len(solver.words.faces)
        for letter in letters:
            self.counts[solver.words.number[letter]] += 1
        self.wilds = self.counts.pop()
        self._options: dict[Needs, int] = {}

    def options(self, needs: Needs) -> int:
        """The needs that this roll meets."""
        if needs not in self._options:
            options = needs.met_by(self.counts, self.wilds)
            self._options[needs] = (
                needs.no_rarer(options, self.rarity) if self.rarity < OFFENSIVE else options
            )
        return self._options[needs]

    def within(self, rarity: int) -> "Roll":
        """The same roll for fewer words, without working out its options again."""
        roll = Roll(self.solver, self.letters, rarity)
        roll._options = {needs: needs.no_rarer(options, rarity) for needs, options in self._options.items()}
        return roll

    def fills(self, grids: Sequence[Grid], budget: Budget) -> list[str] | None:
        """A fill for every grid at once, or None if there is none."""
        if sum(grid.dice for grid in grids) > len(self.letters):
            return None
        cards = [
            (needs, self.options(needs)) for grid in grids if (needs := self.solver.needs(grid)) is not None
        ]
        if not all(options for _, options in cards):
            return None
        if len(cards) < len(grids):
            words = self.solver.words
            return find_fills(grids, words, Dice(self.letters, words), budget, self.rarity)
        order = sorted(range(len(cards)), key=lambda card: cards[card][1].bit_count())
        found = share(self.counts, self.wilds, [cards[card] for card in order], budget) if cards else []
        if found is None:
            return None
        return [cards[card][0].fill(need) for card, need in sorted(zip(order, found, strict=True))]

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


def best_play(solver: GridSolver, cards: Sequence[Card], letters: str, budget: Budget) -> dict[int, str]:
    """As `Roll.best`: in a child's words if those fill the same cards, and with an offensive word only
    where no play as good avoids it.
    """
    roll = Roll(solver, letters)
    best = roll.best(cards, budget)
    grids = [grid for place in best if (grid := cards[place].grid)]
    lexicon, read = solver.words.lexicon, solver.words.read
    words = {word for grid, fill in zip(grids, best.values(), strict=True) for word in read(grid, fill)}
    with suppress(OutOfBudget):
        if not words <= lexicon.easy and (easy := roll.within(EASY).fills(grids, Budget(_EASY_STEPS))):
            return dict(zip(best, easy, strict=True))
    if not lexicon.offensive.isdisjoint(words):
        clean = roll.within(RAREST).best(cards, budget)
        if sum(cards[place].points for place in clean) == sum(cards[place].points for place in best):
            return clean
    return best
