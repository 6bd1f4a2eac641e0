"""Find fixes for odds that fail: other copies of a deck's cards, or for a roll, other dice or other faces.

`search` proposes counts for each *sort*: the cards or faces that are alike to the check. Here those become
changes to real entries, which are measured afresh and tried against the game's other checks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from deckwright.checks import model, search
from deckwright.checks.counting import find_broken_references, would_worsen
from deckwright.checks.lattice import find_sorts
from deckwright.checks.model import Check, DrawCheck, Odds, OddsCheck, RollCheck, excerpt
from deckwright.checks.odds import find_odds, make_goal, reduce_dice
from deckwright.checks.piles import Counts, Die, Pile
from deckwright.checks.targets import Array
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.cells import read_cell
from deckwright.core.findings import Change
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, quoted

_Others = Sequence[Check]  # the checks that a fix for another should leave no worse

_SPACE_STEPS = 1_000_000  # to build a deck's space
_SEARCH_STEPS = 1_500_000  # to search a space
_FEWEST_POINTS = 25  # that a search may move from, however large its lattice
_VERIFYING_STEPS = 4 * limits.EXACT_STEPS  # to measure all of one search's candidates
_VERIFYING_SEED = 2**40  # one that no search has used
_SAMPLING_MARGINS = (0.005, 0.02)  # how far inside the wanted odds a sampled search aims
_MOST_TRIES = 20  # fixes to look through for one that breaks no other check
_MOST_NAMED = 10  # entries in one sentence
# Each face in one text: with commas between them, or spaces, or nothing.
_FACE_PATTERNS = (r"([^,;|\s\[\]](?:[^,;|\n]*[^,;|\s\[\]])?)", r"([^,\s]+)", r"([^,\s])")


@dataclass(frozen=True)
class Fix:
    """An edit that is verified to give a check the odds that it wants."""

    edit: str  # in words
    odds: Odds
    size: int  # how many copies, dice or faces it changes
    smallest: bool  # proved, among changes of its kind
    kind: str  # in words: "change of counts"
    data: dict[str, Any]  # the edit as JSON
    changes: Sequence[Change]  # the edit as values to write; empty if the preview can't apply it
    entries: Sequence[Location] = ()  # those that it changes
    breaks: Sequence[str] = ()  # the names of other checks

    def describe(self, check: OddsCheck) -> str:
        """Return the sentences that offer it in a remedy."""
        rank = f"It is the smallest {self.kind}{'' if self.smallest else ' that was found'}"
        if self.breaks:
            rank += f", but it upsets {listed(map(quoted, self.breaks), most=4)}"
        return f"{self.edit}, for odds of {self.odds.describe(check.bounds)}. {rank}."

    def to_json(self) -> dict[str, Any]:
        """Return it as an item of a finding's `fixes`."""
        odds, breaks = float(self.odds.chance), list(self.breaks)
        return {"edit": self.edit, "odds": odds, "smallest": self.smallest, "breaks": breaks} | self.data


class _Leeway(NamedTuple):
    """The copies that a fix may give each entry."""

    fewest: list[int]
    most: list[int]
    same_size: bool = False  # the deck must keep its size
    kind: str = "change of counts"


def _find_broken(others: _Others, counts: Counts, budget: Budget) -> list[str]:
    """Name the checks that would be worse off with these counts, or no longer known to hold."""
    return [check.name for check in others if not _survives(check, counts, budget)]


def _count_dependants(others: _Others, pile: Pile) -> Counter[int]:
    """Return, for each entry's index, how many of the checks single that entry out."""
    dependants = Counter[int]()
    for check in others:
        if isinstance(check, model.ReferenceCheck):
            dependants.update({n for each in check.references for to, n in each.targets if to is pile})
        elif isinstance(check, model.CountCheck) and check.pile is pile and "where" in check.typed:
            dependants.update({n for _, indices in check.groups for n in indices})
        elif isinstance(check, OddsCheck) and check.pile is pile and check.bounds:
            dependants.update({n for want in check.wants for n, own in enumerate(want.values) if own})
    return dependants


def _restrict(others: _Others, draw: DrawCheck, free: _Leeway) -> _Leeway | None:
    """Narrow the leeway by any checks of single entries' copies or of the deck's size."""
    fewest, most, same_size = list(free.fewest), list(free.most), False
    for check in others:
        if not isinstance(check, model.CountCheck) or check.pile is not draw.pile:
            continue
        count_bounds = [each.bounds for each in check.sums if not each.field]
        for bounds, (_, indices) in product(count_bounds, check.groups):
            same_size |= len(indices) >= len(draw.among) and set(indices).issuperset(draw.among)
            if len(indices) == 1:  # one that is out of bounds already may stay where it is
                now = draw.pile.copies[index := indices[0]]
                fewest[index] = min(now, int(bounds.clamp(fewest[index])))
                most[index] = max(now, int(bounds.clamp(most[index])))
    kept = ["the deck's size"] if same_size else []
    if (fewest, most) != (free.fewest, free.most):
        kept.append("each card's bounds")
    return _Leeway(fewest, most, same_size, f"change that keeps {listed(kept)}") if kept else None


def _survives(check: Check, counts: Counts, budget: Budget) -> bool:
    """Say whether a check would be no worse off with these counts."""
    if not counts.keys() & {check.pile, *(check.to if isinstance(check, model.ReferenceCheck) else ())}:
        return True
    budget.spend(len(check.pile.entries))
    if isinstance(check, model.CountCheck):
        return not would_worsen(check, counts)
    if isinstance(check, model.ReferenceCheck):
        then, now = ({id(each) for each in find_broken_references(check, copies)} for copies in (counts, {}))
        return then <= now
    assert isinstance(check, OddsCheck)
    if isinstance(check, DrawCheck) and sum(counts[check.pile][index] for index in check.among) < check.size:
        return False
    return not check.bounds or bool(_verify(check, counts, budget))


def find_fixes(check: OddsCheck, others: _Others, budget: Budget) -> list[Fix]:
    """Return up to two fixes. A roll gets the smallest change of dice, and the smallest of faces.

    A draw gets the smallest change of counts; and first, if that breaks other checks, a safer one.
    """
    if isinstance(check, RollCheck):
        values, goal = make_goal(check)
        roll = search.SortedRoll(reduce_dice(check, values, check.pile.copies), goal, check.rerolls)
        by_dice = _pick_best(_change_dice(check, roll, budget))
        return by_dice + _pick_best(_change_faces(check, roll, values, others, budget))
    assert isinstance(check, DrawCheck)
    copies = check.pile.copies
    free = _Leeway([0] * len(copies), [max(n, check.pile.most_copies or limits.PIECES) for n in copies])
    for index in (index for want in check.wants for index in want.unreadable):
        free.most[index] = 0  # with a copy it would be an error
    fixes = _pick_best(_change_copies(check, free, others, budget))
    if fixes and fixes[0].breaks and (restricted := _restrict(others, check, free)):
        safer = _pick_best(_change_copies(check, restricted, others, budget))
        return [fix for fix in safer if len(fix.breaks) < len(fixes[0].breaks)] + fixes
    return fixes


def _pick_best(fixes: Iterator[Fix]) -> list[Fix]:
    """Return a list of one fix or none: of those of the first size, the one that breaks the fewest checks."""
    found: list[Fix] = []
    with suppress(OutOfBudget):
        for fix in fixes:
            if found and fix.size > found[0].size:
                break
            found.append(fix)
            if not fix.breaks or len(found) == _MOST_TRIES:
                break
    return sorted(found, key=lambda fix: len(fix.breaks))[:1]


def _find_candidates(check: OddsCheck, space: search.Space, budget: Budget) -> Iterator[search.NearbyCounts]:
    assert check.bounds
    least, most = float(check.bounds.least or 0), float(1 if check.bounds.most is None else check.bounds.most)
    steps = max(_SEARCH_STEPS, min(_FEWEST_POINTS * space.cost, limits.EXACT_STEPS))
    # The best of many sampled estimates is likely too good, so aim inside the bounds, and then further in.
    for margin in _SAMPLING_MARGINS if space.is_sampled else (0,):
        inset = min(margin, (most - least) / 4)
        aim = (least + inset if least > 0 else least, most - inset if most < 1 else most)
        yield from search.find_nearby_counts(space, aim, budget.part(steps))


def _verify(check: OddsCheck, counts: Counts, budget: Budget) -> Odds | None:
    """Return the check's odds with these counts, if they are surely what it wants."""
    copies = check.pile.copies_with(counts)
    is_emptied = any(not any(copies[n] for n, own in enumerate(want.values) if own) for want in check.wants)
    if is_emptied and not check.accepts_flaws:  # it would then prove nothing
        return None
    odds = find_odds(check, counts, _VERIFYING_SEED, budget)
    return odds if check.bounds and odds.is_within(check.bounds) and not check.is_vacuous(odds) else None


def _change_copies(check: DrawCheck, leeway: _Leeway, others: _Others, budget: Budget) -> Iterator[Fix]:
    """Yield the fixes that change the copies of entries, smallest first."""
    assert check.bounds
    pile = check.pile
    values, goal = make_goal(check)
    sorts, sort_of = find_sorts(values[check.among])
    members: list[list[int]] = [[] for _ in sorts]
    for index, sort in zip(check.among, sort_of, strict=True):
        members[sort].append(index)
    start, fewest, most = (
        np.array([sum(each[index] for index in indices) for indices in members])
        for each in (pile.copies, leeway.fewest, leeway.most)
    )
    has_least, has_most = bool(check.bounds.least), check.bounds.most not in (None, 1)
    direction = 0 if has_least == has_most else 1 if has_least else -1
    deck = search.SortedDeck(sorts, start, fewest, most, check.size, goal, direction, leeway.same_size)
    try:
        space = deck.make_counted_space(budget.part(_SPACE_STEPS))
    except OutOfBudget:
        space = deck.make_sampled_space(budget.part(_SPACE_STEPS))
    verifying = budget.part(_VERIFYING_STEPS)
    dependants = _count_dependants(others, pile)
    for found in _find_candidates(check, space, budget):
        ways = list(_share_out(check, members, found.counts - start, leeway, dependants))
        if not (odds := _verify(check, {pile: ways[0]}, verifying)):  # every way has the same odds
            continue
        for copies in dict.fromkeys(ways):
            rows, changes = [], []
            for index in check.among:
                if (old := pile.copies[index]) != (new := copies[index]):
                    name, at = pile.names[index], pile.entries[index].at
                    rows.append({"name": name, "file": at.file, "line": at.line, "from": old, "to": new})
                    changes.append(Change(at, ("count",), new))
            edit, data = _describe_counts(rows), {"counts": rows}
            entries, breaks = [change.at for change in changes], _find_broken(others, {pile: copies}, budget)
            yield Fix(edit, odds, found.size, found.smallest, leeway.kind, data, changes, entries, breaks)


def _share_out(
    check: DrawCheck, members: list[list[int]], growth: Array, leeway: _Leeway, dependants: Counter[int]
) -> Iterator[tuple[int, ...]]:
    """Yield the entries' copies for four ways to share each sort's growth among its members.

    It falls on few entries, or evenly; and then the same again, sparing the entries that other checks need.
    """
    evenly_first = growth.max() > max(check.pile.copies)  # 121 copies of one card would be no help
    for spared, evenly in product((Counter[int](), dependants), (evenly_first, not evenly_first)):
        copies = list(check.pile.copies)
        for sort in np.flatnonzero(growth):
            step = int(np.sign(growth[sort]))
            indices = sorted(members[sort], key=lambda n: -copies[n])
            for _ in range(abs(growth[sort])):
                able = (n for n in indices if leeway.fewest[n] <= copies[n] + step <= leeway.most[n])
                # An entry that was left out, with no copies, comes last.
                best = min(able, key=lambda n: (not copies[n], spared[n], step * copies[n] if evenly else 0))
                copies[best] += step
        yield tuple(copies)


def _describe_counts(rows: list[dict[str, Any]]) -> str:
    edits = (f"{quoted(row['name'])} from {row['from']} to {row['to']}" for row in rows)
    words = f"change the count of {listed(edits, most=_MOST_NAMED)}"
    if len(rows) > _MOST_NAMED // 2:
        added, taken = (sum(max(0, sign * (row["to"] - row["from"])) for row in rows) for sign in (1, -1))
        sums = (f"{verb} {number:,}" for verb, number in (("add", added), ("take out", taken)) if number)
        words = f"{listed(sums)} in all: {words}"
    return f"{words} (`--format json` lists them)" if len(rows) > _MOST_NAMED else words


def _change_dice(check: RollCheck, roll: search.SortedRoll, budget: Budget) -> Iterator[Fix]:
    """Yield the fixes that roll other numbers of dice, smallest first."""
    space = roll.make_dice_space(budget.part(limits.EXACT_STEPS))
    verifying = budget.part(_VERIFYING_STEPS)
    room = int((space.ceiling - space.start).min())  # a smaller change might lie beyond the ceiling
    fewest = max(abs(want.keep) for want in check.wants)
    before, typed = dict(check.dice), check.typed.section("roll")
    # The edit keeps the names that the check has for its dice.
    names = {die: next((k for k in typed if read_cell(k).key in die.aliases), die.name) for die in before}
    for found in _find_candidates(check, space, budget):
        dice = list(zip(before, found.counts.tolist(), strict=True))
        if not fewest <= found.counts.sum() <= limits.ROLLED_DICE:
            continue
        if odds := _verify(replace(check, dice=dice), {}, verifying):
            changed = [(die, number) for die, number in dice if number != before[die]]
            edits = (f"{number} of {quoted(die.name)} instead of {before[die]}" for die, number in changed)
            smallest = found.smallest and found.size <= room + 1
            data = {"roll": {die.name: number for die, number in dice}}
            change = Change(check.typed.at, ("roll",), {names[die]: number for die, number in dice})
            yield Fix(f"roll {listed(edits)}", odds, found.size, smallest, "change of dice", data, [change])


def _change_faces(
    check: RollCheck, roll: search.SortedRoll, values: Array, others: _Others, budget: Budget
) -> Iterator[Fix]:
    """Yield the fixes that make some faces like others of the same die, smallest first."""
    pile, kind = check.pile, "change among the faces that they have"
    space = roll.make_faces_space(budget.part(limits.EXACT_STEPS))
    verifying = budget.part(_VERIFYING_STEPS)
    for found in _find_candidates(check, space, budget):
        swaps = list(_choose_swaps(check, values, found.counts - space.start))
        copies = list(pile.copies)
        for _, old, new in swaps:
            copies[old] = 0
            copies[new] += 1
        if odds := _verify(check, {pile: copies}, verifying):
            alike = Counter((die.name, pile.names[old], pile.names[new]) for die, old, new in swaps)
            edits = (
                f"{counted(number, 'face')} of {quoted(die)} from {excerpt(old, 80)} to {excerpt(new, 80)}"
                for (die, old, new), number in alike.items()
            )
            faces = [
                {"die": die.name, "face": die.faces.index(old) + 1, "like": die.faces.index(new) + 1}
                for die, old, new in swaps
            ]
            edit, changes = f"change {listed(edits, most=len(alike))}", _rewrite_faces(check, swaps)
            entries = list(dict.fromkeys(die.at for die, _, _ in swaps))
            breaks = _find_broken(others, {pile: copies}, budget)
            data = {"faces": faces}
            yield Fix(edit, odds, found.size, found.smallest, kind, data, changes, entries, breaks)


def _choose_swaps(check: RollCheck, values: Array, growth: Array) -> Iterator[tuple[Die, int, int]]:
    """Turn each sort's growth into swaps: a die, a face that changes, and the face that it becomes like."""
    steps = iter(growth.tolist())
    for die, _ in check.dice:
        sorts, sort_of = find_sorts(values[die.faces])
        olds, news = list[int](), list[int]()
        for sort in range(len(sorts)):
            alike = [die.faces[n] for n in np.flatnonzero(sort_of == sort)]
            if (step := next(steps)) < 0:
                olds += alike[:-step]
            else:
                news += [alike[0]] * step
        yield from ((die, old, new) for old, new in zip(olds, news, strict=True))


def _rewrite_faces(check: RollCheck, swaps: list[tuple[Die, int, int]]) -> list[Change]:
    """Return the swaps as values to write; or none, unless each face can be found in what was typed."""
    changes = []
    for die in dict.fromkeys(die for die, _, _ in swaps):
        typed = check.pile.entries[die.faces[0]].get("faces", "")
        like = {die.faces.index(old): die.faces.index(new) for own, old, new in swaps if own == die}
        if isinstance(typed, list) and len(typed) == len(die.faces):
            changes += [Change(die.at, ("faces", old), typed[new]) for old, new in like.items()]
            continue
        splits = (re.split(pattern, str(typed)) for pattern in _FACE_PATTERNS)  # faces are the odd parts
        if not (parts := next((each for each in splits if len(each) // 2 == len(die.faces)), None)):
            return []
        parts[1::2] = [parts[2 * like.get(number, number) + 1] for number in range(len(die.faces))]
        changes.append(Change(die.at, ("faces",), "".join(parts)))
    return changes
