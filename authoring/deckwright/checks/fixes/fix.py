"""A fix, and what the searches for one share."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckwright.checks.measuring import odds_of
from deckwright.checks.model import Chance, Odds
from deckwright.checks.odds.search import Change, changes
from deckwright.checks.odds.space import Space
from deckwright.checks.piles import Counts
from deckwright.checks.wording import odds_words
from deckwright.core import edits, limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.located import Location
from deckwright.core.wording import listed, quoted

TESTING_STEPS = 4 * limits.EXACT_STEPS  # for the odds of one search's candidates
_SEARCH_STEPS = 1_500_000
_POINTS = 25  # that a search may look from, however large its lattice
_MARGINS = (0.005, 0.02)
_FRESH = 2**40  # a seed that no search has used
_TRIES = 20  # changes that meet the odds, in search of one that breaks no other check


@dataclass(frozen=True)
class Fix:
    edit: str
    odds: Odds
    size: int
    smallest: bool  # proved, among changes of its kind
    kind: str
    data: dict[str, Any]  # the edit, for a program
    changes: Sequence[edits.Change]
    entries: Sequence[Location] = ()
    breaks: Sequence[str] = ()

    def words(self, check: Chance) -> str:
        rank = f"It is the smallest {self.kind}{'' if self.smallest else ' that was found'}"
        if self.breaks:
            rank += f", but it upsets {listed(map(quoted, self.breaks), most=4)}"
        return f"{self.edit}, for odds of {odds_words(self.odds, check.bounds)}. {rank}."

    def to_json(self) -> dict[str, Any]:
        odds, breaks = float(self.odds.chance), list(self.breaks)
        return {"edit": self.edit, "odds": odds, "smallest": self.smallest, "breaks": breaks} | self.data


def best(fixes: Iterator[Fix]) -> list[Fix]:
    """Of those of the first size, the one that breaks the fewest checks; if there is any."""
    found: list[Fix] = []
    with suppress(OutOfBudget):
        for fix in fixes:
            if found and fix.size > found[0].size:
                break
            found.append(fix)
            if not fix.breaks or len(found) == _TRIES:
                break
    return sorted(found, key=lambda fix: len(fix.breaks))[:1]


def candidates(check: Chance, space: Space, budget: Budget) -> Iterator[Change]:
    assert check.bounds
    least, most = float(check.bounds.least or 0), float(1 if check.bounds.most is None else check.bounds.most)
    steps = max(_SEARCH_STEPS, min(_POINTS * space.cost, limits.EXACT_STEPS))
    # The best of many rough estimates is likely too good, so it aims within the ends; and then further in.
    for margin in (min(each, (most - least) / 4) for each in (_MARGINS if space.rough else [0])):
        yield from changes(
            space, (least + margin * (least > 0), most - margin * (most < 1)), budget.part(steps)
        )


def verified(check: Chance, counts: Counts, budget: Budget) -> Odds | None:
    """Its odds with these counts, if they are what it wants."""
    odds = odds_of(check, check.wants, counts, _FRESH, budget)
    return odds if check.bounds and odds.within(check.bounds) else None
