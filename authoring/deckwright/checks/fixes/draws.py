"""Other copies of a deck's entries, for the odds of a draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from deckwright.checks.fixes.fix import TESTING_STEPS, Fix, best, candidates, verified
from deckwright.checks.fixes.others import Others
from deckwright.checks.measuring import whole_numbers
from deckwright.checks.model import Draw
from deckwright.checks.odds.draw_spaces import Copies
from deckwright.checks.odds.exact import sorted_out
from deckwright.checks.odds.lattice import Array
from deckwright.core import limits
from deckwright.core.budget import OutOfBudget
from deckwright.core.edits import Change
from deckwright.core.located import Location
from deckwright.core.wording import listed, quoted

_LATTICE_STEPS = 1_000_000
_NAMED = 10  # entries in one sentence


@dataclass(frozen=True)
class _Leeway:
    fewest: list[int]  # copies of each entry
    most: list[int]
    same_size: bool = False
    kind: str = "change of counts"


def draw_fixes(check: Draw, others: Others) -> list[Fix]:
    """The smallest; and if that upsets other checks, one within what they allow."""
    copies = check.pile.copies
    free = _Leeway([0] * len(copies), [max(n, check.pile.most_copies or limits.PIECES) for n in copies])
    fixes = best(_fixes(check, free, others))
    if fixes and fixes[0].breaks and (held := _held(check, free, others)):
        kept = best(_fixes(check, held, others))
        fixes[:0] = [fix for fix in kept if len(fix.breaks) < len(fixes[0].breaks)]
    return fixes


def _held(check: Draw, free: _Leeway, others: Others) -> _Leeway | None:
    """By other checks: of single entries' copies, and of the deck's size."""
    fewest, most, same_size = list(free.fewest), list(free.most), False
    for places, bounds in others.counted(check.pile):
        same_size |= len(places) >= len(check.among) and {*places}.issuperset(check.among)
        if len(places) == 1:  # one that is out of bounds already may stay where it is
            now = check.pile.copies[place := places[0]]
            fewest[place] = min(now, int(bounds.nearest(fewest[place])))
            most[place] = max(now, int(bounds.nearest(most[place])))
    is_bounded = (fewest, most) != (free.fewest, free.most)
    kept = ["the deck's size"] * same_size + ["each card's bounds"] * is_bounded
    return _Leeway(fewest, most, same_size, f"change that keeps {listed(kept)}") if kept else None


def _fixes(check: Draw, leeway: _Leeway, others: Others) -> Iterator[Fix]:
    assert check.bounds
    budget = others.budget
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
    testing, stakes = budget.part(TESTING_STEPS), others.stakes(pile)
    for change in candidates(check, space, budget):
        ways = list(_ways(check, members, change.counts - start, leeway, stakes))
        if odds := verified(check, {pile: ways[0]}, testing):
            for copies in dict.fromkeys(ways):
                edit, data, places = _edit(check, copies)
                breaks = others.broken_by({pile: copies})
                counts = [
                    Change(at, ("count",), each["to"])
                    for at, each in zip(places, data["counts"], strict=True)
                ]
                yield Fix(edit, odds, change.size, change.smallest, leeway.kind, data, counts, places, breaks)


def _ways(
    check: Draw, members: list[list[int]], growth: Array, leeway: _Leeway, stakes: Counter[int]
) -> Iterator[tuple[int, ...]]:
    """To share a sort's change among its entries: on few, or evenly; and then sparing other checks."""
    lumpy = growth.max() > max(check.pile.copies)  # 121 copies of one card would be no help
    for spared, even in product((Counter[int](), stakes), (lumpy, not lumpy)):
        copies = list(check.pile.copies)
        for sort in np.flatnonzero(growth):
            step, places = int(np.sign(growth[sort])), sorted(members[sort], key=lambda n: -copies[n])
            for _ in range(abs(growth[sort])):
                able = (n for n in places if leeway.fewest[n] <= copies[n] + step <= leeway.most[n])
                # One that was left out comes last.
                copies[min(able, key=lambda n: (not copies[n], spared[n], even * step * copies[n]))] += step
        yield tuple(copies)


def _edit(check: Draw, copies: Sequence[int]) -> tuple[str, dict[str, Any], list[Location]]:
    """In words, for a program, and as the places of its entries."""
    pile = check.pile
    moves = {n: (pile.copies[n], copies[n]) for n in check.among if copies[n] != pile.copies[n]}
    places = [pile.entries[place].at for place in moves]
    counts = [
        {"name": pile.names[n], "file": at.file, "line": at.line, "from": old, "to": new}
        for (n, (old, new)), at in zip(moves.items(), places, strict=True)
    ]
    edits = [f"{quoted(pile.names[n])} from {old} to {new}" for n, (old, new) in moves.items()]
    words = f"change the count of {listed(edits, most=_NAMED)}"
    if len(moves) > _NAMED // 2:
        added, taken = (sum(max(0, side * (new - old)) for old, new in moves.values()) for side in (1, -1))
        sums = [f"add {added:,}"] * bool(added) + [f"take out {taken:,}"] * bool(taken)
        words = f"{listed(sums)} in all: {words}" + " (`--format json` lists them)" * (len(moves) > _NAMED)
    return words, {"counts": counts}, places
