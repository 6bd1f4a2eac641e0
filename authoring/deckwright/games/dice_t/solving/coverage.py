"""Which words of a short list the cards use."""

from collections.abc import Collection, Sequence

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.games.dice_t.grid import DIE, Grid
from deckwright.games.dice_t.solving.search import find_fills
from deckwright.games.dice_t.solving.solver import GridSolver

_STEPS = 1_000_000


def coverage(
    grids: Sequence[Grid], solver: GridSolver, wanted: Collection[str]
) -> tuple[set[str], list[str]]:
    """The words that are in some fill that the dice can show, and those that are proved to be in none."""
    left, undecided, budget = set(wanted), set[str](), Budget(_STEPS)
    for grid in grids:
        for number, slot in enumerate(grid.slots):
            shelf = solver.words.shelf(len(slot))
            sought = shelf.among(left)
            try:
                while sought and (
                    fills := find_fills(
                        [grid], solver.words, solver.dice, budget.share(20_000, 200), among={number: sought}
                    )
                ):
                    left.difference_update(found := solver.words.read(grid, fills[0]))
                    sought &= ~shelf.among(found)
            except OutOfBudget:
                undecided.update(shelf.members(sought))
    return set(wanted) - left, sorted(left - undecided)


def likely_words(grid: Grid, solver: GridSolver) -> set[str]:
    """Quickly, and erring towards too many: those that fit a slot, and agree with a word at each crossing."""
    words, shelves = solver.words, [solver.words.shelf(len(slot)) for slot in grid.slots]
    fitting = [(1 << len(shelf.words)) - 1 for shelf in shelves]
    shown = [letter for letter, holders in enumerate(solver.dice.holders) if holders]
    for _ in grid.slots:  # each pass carries what is ruled out one crossing further
        for space, mark in enumerate(grid.marks):
            through = [
                (n, shelves[n].having[slot.index(space)])
                for n, slot in enumerate(grid.slots)
                if space in slot
            ]
            allowed = (
                [words.number[mark]]
                if mark.isalpha()
                else shown
                if mark == DIE
                else range(len(words.letters))
            )
            letters = [each for each in allowed if all(fitting[n] & having[each] for n, having in through)]
            for n, having in through:
                fitting[n] &= sum(having[letter] for letter in letters)
    return {word for shelf, some in zip(shelves, fitting, strict=True) for word in shelf.members(some)}
