"""The smallest edits that mend a crossword, each one solved and measured before it is offered."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.groups import Groups
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import GridSolver
from deckwright.words.lexicon import OBSCURE

_OFFERED = 3
_MOST_EDITS = 3
_TRIES = 120  # edited grids of each size, for one card
_MOST_ROWS = 150_000
_A_NEED = 10  # partial fills take as long as its odds


@dataclass(frozen=True)
class Fix:
    edit: str
    grid: Grid
    odds: float
    example: str


def find_fixes(
    solver: GridSolver, sample: RollSample, grid: Grid, least_odds: float, budget: Budget
) -> list[Fix]:
    """Edits that give a fill in familiar words, and at least those odds. The fewest edits that work.

    The budget counts partial fills and needs; when it ends, so does the search.
    """
    for size in range(1, _MOST_EDITS + 1):
        fixes = []
        for edits in islice(_edits(solver, grid, size), _TRIES):
            edited = Grid(tuple(grid.draw(edits.get(space, mark) for space, mark in enumerate(grid.marks))))
            if budget.steps <= 0:
                break
            needs = _needs(solver, edited)
            each = _A_NEED * (1 + len(solver.dice.wild) // 4)
            budget.steps -= _MOST_ROWS // 4 if needs is None else needs.rows + each * len(needs)
            if needs and sample.odds(needs, OBSCURE - 1) > 0 and (odds := sample.odds(needs)) >= least_odds:
                shown = (n for n in range(len(needs)) if solver.dice.can_show(needs.letters[:, n].tolist()))
                words = " and ".join(
                    _describe(grid, space, mark, solver.words.groups) for space, mark in edits.items()
                )
                fixes.append(Fix(words, edited, odds, needs.fill(next(shown))))
        if fixes:
            return sorted(fixes, key=lambda fix: -fix.odds)[:_OFFERED]
    return []


def _needs(solver: GridSolver, grid: Grid) -> Needs | None:
    if not (0 < grid.dice <= solver.dice.count and grid.slots and grid.connected):
        return None
    try:
        return list_needs(grid, solver.words, solver.caps, _MOST_ROWS)
    except Mistake:  # a slot of a new length, with too many spellings
        return None


def _edits(solver: GridSolver, grid: Grid, size: int) -> Iterator[dict[int, str]]:
    # Printed letters first: they are the usual cause.
    spaces = sorted(range(len(grid.marks)), key=lambda space: not grid.marks[space].isalpha())
    for some in combinations([space for space in spaces if grid.marks[space] != WILD], size):
        yield dict.fromkeys(some, WILD)
    if size == 1:
        for space in spaces:
            yield {space: NOTHING}
            if grid.marks[space].isalpha():
                yield {space: DIE}
            if grid.marks[space] != WILD and (letter := _likeliest(solver, grid, space)):
                yield {space: letter}


def _likeliest(solver: GridSolver, grid: Grid, space: int) -> str | None:
    needs = _needs(solver, grid.with_mark(space, WILD))
    letters = Counter(needs.fill(need)[space] for need in range(min(len(needs), 200))) if needs else Counter()
    letters.pop(grid.marks[space], None)
    return letters.most_common(1)[0][0] if letters else None


def _describe(grid: Grid, space: int, sign: str, groups: Groups) -> str:
    old, mark = groups.faces([grid.marks[space], sign])
    what = "the " + {DIE: "die space", WILD: "Wild"}.get(old, old)
    if grid.marks.count(grid.marks[space]) > 1:
        what += f" at {grid.place(space)}"
    if mark == NOTHING:
        return f"remove {what}"
    if mark in (WILD, DIE):
        return f"make {what} a {'Wild' if mark == WILD else 'die space'}"
    return f"print {mark} in {what}" if old == DIE else f"change {what} to {mark}"
