"""Other copies of a deck's entries, for the odds of a draw."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from deckwright.checks.fixes.fix import TESTING_STEPS, Fix, best, candidates, verified
from deckwright.checks.fixes.others import Others
from deckwright.checks.measuring import whole_numbers
from deckwright.checks.model import Draw
from deckwright.checks.odds.draw_spaces import Copies
from deckwright.checks.odds.exact import sorted_out
from deckwright.checks.odds.lattice import Array
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.wording import listed, quoted

_LATTICE_STEPS = 1_000_000


@dataclass(frozen=True)
class _Leeway:
    fewest: list[int]  # copies of each entry
    most: list[int]
    same_size: bool = False
    kind: str = "change of counts"


def draw_fixes(check: Draw, others: Others, budget: Budget) -> list[Fix]:
    """The smallest; and if that upsets other checks, one within what they allow."""
    copies = check.pile.copies
    free = _Leeway([0] * len(copies), [max(n, check.pile.most_copies or limits.PIECES) for n in copies])
    fixes = best(_fixes(check, free, others, budget))
    if fixes and fixes[0].breaks and (held := _held(check, free, others)):
        kept = best(_fixes(check, held, others, budget))
        fixes[:0] = [fix for fix in kept if len(fix.breaks) < len(fixes[0].breaks)]
    return fixes


def _held(check: Draw, free: _Leeway, others: Others) -> _Leeway | None:
    """By other checks: of single entries' copies, and of the deck's size."""
    fewest, most, same_size = list(free.fewest), list(free.most), False
    for places, bounds in others.counted(check.pile):
        same_size |= len(places) >= len(check.among) and {*places}.issuperset(check.among)
        if len(places) == 1 and check.pile.copies[place := places[0]] in bounds:
            fewest[place], most[place] = (int(bounds.nearest(n)) for n in (fewest[place], most[place]))
    kept = ["the deck's size"] * same_size + ["each card's bounds"] * (
        (fewest, most) != (free.fewest, free.most)
    )
    return _Leeway(fewest, most, same_size, f"change that keeps {listed(kept)}") if kept else None


def _fixes(check: Draw, leeway: _Leeway, others: Others, budget: Budget) -> Iterator[Fix]:
    assert check.bounds
    pile, (adds, goal) = check.pile, whole_numbers(check, check.wants)
    sorts, numbers = sorted_out(adds[check.among])
    members: list[list[int]] = [[] for _ in sorts]
    for place, sort in zip(check.among, numbers, strict=True):
        members[sort].append(place)
    start, fewest, most = (
        np.array([sum(each[place] for place in places) for places in members])
        for each in (pile.copies, leeway.fewest, leeway.most)
    )
    direction = (check.bounds.most in (None, 1)) - (not check.bounds.least)
    sorted_deck = Copies(sorts, start, fewest, most, check.size, goal, direction, leeway.same_size)
    try:
        space = sorted_deck.counted(budget.part(_LATTICE_STEPS))
    except OutOfBudget:
        space = sorted_deck.sampled(budget.part(_LATTICE_STEPS))
    testing = budget.part(TESTING_STEPS)
    for change in candidates(check, space, budget):
        growth = change.counts - start
        ways = dict.fromkeys(_shared_out(check, members, growth, leeway, even) for even in (False, True))
        if odds := verified(check, {pile: next(iter(ways))}, testing):
            for copies in ways:
                changed = [place for place in check.among if copies[place] != pile.copies[place]]
                places = [pile.entries[place].at for place in changed]
                counts = [
                    {"name": pile.names[n], "file": at.file, "line": at.line}
                    | {"from": pile.copies[n], "to": copies[n]}
                    for n, at in zip(changed, places, strict=True)
                ]
                edits = (f"{quoted(each['name'])} from {each['from']} to {each['to']}" for each in counts)
                edit = f"change the count of {listed(edits, most=len(counts))}"
                breaks = others.broken_by({pile: copies})
                yield Fix(
                    edit, odds, change.size, change.smallest, leeway.kind, {"counts": counts}, places, breaks
                )


def _shared_out(
    check: Draw, members: list[list[int]], growth: Array, leeway: _Leeway, even: bool
) -> tuple[int, ...]:
    """Each sort's change among its entries: on as few as will do, or else evenly."""
    copies = list(check.pile.copies)
    for sort in np.flatnonzero(growth):
        step, places = int(np.sign(growth[sort])), sorted(members[sort], key=lambda place: -copies[place])
        for _ in range(abs(growth[sort])):
            able = [n for n in places if leeway.fewest[n] <= copies[n] + step <= leeway.most[n]]
            able = [place for place in able if copies[place]] or able  # rather than one that was left out
            copies[min(able, key=lambda place: step * copies[place]) if even else able[0]] += step
    return tuple(copies)
