"""Find edits that mend a crossword. Each is solved, and measured alone and in hands, before it is offered."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.fields import format_grid_like
from deckwright.core.findings import Change, Edit, Finding
from deckwright.core.wording import listed, percent
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid, Groups
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.hands import Stock, measure_replacements
from deckwright.games.dice_t.solving.needs import Needs, list_needs
from deckwright.games.dice_t.solving.odds import RollSample
from deckwright.games.dice_t.solving.solver import get_solver
from deckwright.games.dice_t.words import FAMILIAR

_CARDS_MENDED = 30  # fixes are sought for this many cards in one run
# Work is counted in partial fills.
_GAME_ROWS, _CARD_ROWS = 50_000_000, 14_000_000
_PASS_ROWS = 1_200_000  # for the edits of one size, once any of them fills the card
_ROWS_AN_EDIT = 600_000
_ROWS_A_NEED = 10  # as long as one need's odds take
_ROWS_A_MEASUREMENT = 400_000  # as long as it takes to try a few edits in hands
_EDITS_TRIED = 120  # of each size, for one card
_EDITS_MEASURED = 3  # of those, in hands; they are the ones that may be offered
_DIE_PRICE = 0.7  # about what is left of a card's hand odds for each further die that it takes
_MOST_WILDS_AT_ONCE = 3  # while no edit fills the card at all
_MOST_SPACES_EDITED = 6
_MOST_DESCRIBED = 2  # spaces; a larger edit is clearer as the new grid
_NO_FIX = "No edit of a few spaces was found that makes it a fair card, so it may be best to replace it."

_Marks = dict[int, str]  # an edit: the new mark of some spaces


class _GridFix(NamedTuple):
    marks: _Marks
    needs: Needs
    odds: float
    hand_odds: float = 0


class CardMender:
    """Finds fixes for a game's crosswords, within one budget for them all."""

    def __init__(self, game: DiceT, sample: RollSample, fair_hand_odds: float, seed: int) -> None:
        self._game, self._sample, self._seed = game, sample, seed
        self._solver, self._stock = get_solver(game), Stock.from_game(game)
        # A fix aims half-way from the warning to a fair card, so that it is no longer by far the hardest.
        self._least_hand_odds = fair_hand_odds * (1 + game.thresholds["hand_odds"]) / 2
        self._rows_left, self._cards_left = _GAME_ROWS, _CARDS_MENDED

    def attach_fixes(self, finding: Finding, number: int) -> Finding:
        """Add fixes for the crossword of that number: as sentences, as data, and as edits of its file."""
        if not self._cards_left or self._rows_left <= 0:
            return finding
        self._cards_left -= 1
        (card, grid), groups = self._game.crosswords[number], self._game.groups
        lines, data, edits = [], [], []
        for marks, needs, odds, hand_odds in self._find_fixes(grid, number):
            rows = list(map(groups.bracket, needs.grid.rows))
            words = listed(_describe_change(grid, *change, groups) for change in sorted(marks.items()))
            if len(marks) > _MOST_DESCRIBED:
                words = f"make its grid `{'/'.join(rows)}`"
            lines.append(
                f"Or {words}: {percent(odds)} of rolls then fill it, "
                f"and {percent(hand_odds)} finish a hand that holds it."
            )
            shown = (n for n in range(len(needs)) if self._solver.dice.can_show(needs.letters[:, n].tolist()))
            example = groups.spell_rows(needs.grid.draw(needs.make_fill(next(shown))))
            figures = {"odds": round(odds, 4), "hand_odds": round(hand_odds, 4), "example": example}
            data.append({"edit": words, "grid": rows} | figures)
            edits.append(Edit(words.replace("`", ""), (_write_grid(card, needs.grid, groups),)))
        remedy = "\n".join([finding.remedy, *(lines or [_NO_FIX])])
        return replace(finding, remedy=remedy, fixes=tuple(data), edits=tuple(edits))

    def _find_fixes(self, grid: Grid, number: int) -> list[_GridFix]:
        """Change one more space at a time, from the best edit so far, until some edits are good enough."""
        best: _Marks = {}
        end = max(0, self._rows_left - _CARD_ROWS)
        for size in range(1, _MOST_SPACES_EDITED + 1):
            if len(best) == size - 1:
                fixes = self._solve_edits(grid, self._extend_edit(grid, best), end)
            elif not best and size <= _MOST_WILDS_AT_ONCE:
                spaces = combinations(_list_spaces(grid, {}), size)
                fixes = self._solve_edits(grid, (dict.fromkeys(chosen, WILD) for chosen in spaces), end)
            else:
                break
            if not fixes:
                continue
            fixes = self._measure_in_hands(fixes, number)
            least = self._game.thresholds["card_odds"]
            if good := [fix for fix in fixes if fix.odds >= least and fix.hand_odds >= self._least_hand_odds]:
                return good
            best = fixes[0].marks
        return []

    def _extend_edit(self, grid: Grid, marks: _Marks) -> Iterator[_Marks]:
        """Yield the edit with one more space changed. The likeliest to help come first."""
        printed = [space for space in _list_spaces(grid, marks) if grid.marks[space].isalpha()]
        yield from (marks | {space: new} for space in printed for new in (WILD, NOTHING, DIE))
        for space in printed:
            if needs := self._list_needs(grid.replace_marks(marks | {space: WILD})):
                place = needs.grid.spaces.index(grid.spaces[space])
                letters = Counter(needs.make_fill(need)[place] for need in range(min(len(needs), 200)))
                del letters[grid.marks[space]]
                yield from (marks | {space: letter} for letter, _ in letters.most_common(1))
        others = [space for space in range(len(grid.marks)) if space not in (*marks, *printed)]
        for space in sorted(others, key=lambda n: grid.replace_marks(marks | {n: NOTHING}).words_to_find):
            yield from (marks | {space: new} for new in (NOTHING, WILD) if new != grid.marks[space])

    def _solve_edits(self, grid: Grid, edits: Iterable[_Marks], end: int) -> list[_GridFix]:
        """Return the likeliest few edits that give a fill in familiar words. Stop at `end` rows left."""
        fixes, enough = list[_GridFix](), self._rows_left - _PASS_ROWS
        for marks in islice(edits, _EDITS_TRIED):
            if self._rows_left <= (max(end, enough) if fixes else end):
                break
            needs = self._list_needs(grid.replace_marks(marks))
            if needs and needs.count_up_to(FAMILIAR):
                fixes.append(_GridFix(marks, needs, self._sample.odds(needs)))
        fixes.sort(key=lambda fix: -fix.odds * _DIE_PRICE**fix.needs.grid.dice)
        return list(islice((fix for fix in fixes if self._sample.odds(fix.needs, FAMILIAR)), _EDITS_MEASURED))

    def _list_needs(self, grid: Grid) -> Needs | None:
        """List the needs of an edited grid, unless it is no longer a valid one or is too open."""
        solver, needs = self._solver, None
        if 0 < grid.dice <= solver.dice.count and grid.slots and grid.is_connected:
            with suppress(Mistake):  # a slot of a new length, with too many spellings
                needs = list_needs(grid, solver.words, solver.caps, _ROWS_AN_EDIT)
            need_cost = _ROWS_A_NEED * (1 + len(solver.dice.wild) // 4)
            self._rows_left -= _ROWS_AN_EDIT // 2 if needs is None else needs.rows + need_cost * len(needs)
        return needs

    def _measure_in_hands(self, fixes: list[_GridFix], number: int) -> list[_GridFix]:
        """Return the fixes with their hand odds, the best first."""
        self._rows_left -= _ROWS_A_MEASUREMENT
        grids = [fix.needs.grid for fix in fixes]
        odds = measure_replacements(self._solver, self._stock, number + 1, grids, self._seed)
        fixes = [fix._replace(hand_odds=each) for fix, each in zip(fixes, odds, strict=True)]
        return sorted(fixes, key=lambda fix: (-fix.hand_odds, -fix.odds))


def _list_spaces(grid: Grid, edited: _Marks) -> list[int]:
    """List the spaces that could become Wilds. Printed letters come first, since they are the usual cause."""
    spaces = (space for space, mark in enumerate(grid.marks) if mark != WILD and space not in edited)
    return sorted(spaces, key=lambda space: not grid.marks[space].isalpha())


def _describe_change(grid: Grid, space: int, mark: str, groups: Groups) -> str:
    old, new = groups.spell([grid.marks[space], mark])
    names = {DIE: "die space", WILD: "Wild"}
    what = f"the {names.get(old, old)}"
    if grid.marks.count(grid.marks[space]) > 1:
        what += f" at {grid.describe_space(space)}"
    if new == NOTHING:
        return f"remove {what}"
    if new in names:
        return f"make {what} a {names[new]}"
    return f"change {what} to {new}"


def _write_grid(card: Card, grid: Grid, groups: Groups) -> Change:
    """Return the change that gives a card this grid. The letters that aren't changed keep their accents."""
    assert card.grid and card.printed
    typed = [
        groups.spell(printed if old == new else new for printed, old, new in zip(*row, strict=True))
        for row in zip(card.printed.rows, card.grid.rows, grid.rows, strict=True)
    ]
    return Change(card.at, ("grid",), format_grid_like(typed, card.record["grid"]))
