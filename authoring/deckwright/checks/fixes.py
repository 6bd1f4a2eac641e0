"""Other numbers of dice, or other faces on them, for the odds of a roll."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from deckwright.checks.bounds import Bounds
from deckwright.checks.counting import amounts_worsen, broken_links
from deckwright.checks.model import Amounts, Chance, Check, Draw, Odds, References, Roll, odds_words, short
from deckwright.checks.odds import Array, by_sort, odds_of, sorted_out, whole_numbers
from deckwright.checks.piles import Counts, Die, Pile
from deckwright.checks.search import Copies, NearbyCounts, Space, changes, dice_space, faces_space
from deckwright.core import findings, limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.fields import comparable
from deckwright.core.findings import Change
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, quoted

# --- A fix, and what the searches for one share.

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
    changes: Sequence[findings.Change]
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


def candidates(check: Chance, space: Space, budget: Budget) -> Iterator[NearbyCounts]:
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


# --- The checks that a fix for another should leave no worse.


@dataclass(frozen=True)
class Others:
    checks: Sequence[Check]
    budget: Budget  # for all of a game's fixes

    def broken_by(self, counts: Counts) -> list[str]:
        """The names of those that would be worse off, or no longer known to hold."""
        return [check.name for check in self.checks if not self._holds(check, counts)]

    def counted(self, pile: Pile) -> Iterator[tuple[Sequence[int], Bounds]]:
        """Each group of its entries whose copies are bounded."""
        for check in self.checks:
            if isinstance(check, Amounts) and check.pile is pile:
                for amount in (amount for amount in check.amounts if not amount.field):
                    yield from ((places, amount.bounds) for _, places in check.groups)

    def stakes(self, pile: Pile) -> Counter[int]:
        """By entry, how many of them tell it from others."""
        stakes = Counter[int]()
        for check in self.checks:
            if isinstance(check, References):
                stakes.update({at for link in check.links for target, at in link.targets if target is pile})
            elif isinstance(check, Amounts) and check.pile is pile and "where" in check.typed:
                stakes.update({place for _, places in check.groups for place in places})
            elif isinstance(check, Chance) and check.pile is pile and check.bounds:
                stakes.update({place for want in check.wants for place, adds in enumerate(want.adds) if adds})
        return stakes

    def _holds(self, check: Check, counts: Counts) -> bool:
        if not counts.keys() & {check.pile, *(check.to if isinstance(check, References) else ())}:
            return True
        self.budget.spend(len(check.pile.entries))
        if isinstance(check, Amounts):
            return not amounts_worsen(check, counts)
        if isinstance(check, References):
            return {*map(id, broken_links(check, counts))} <= {*map(id, broken_links(check, {}))}
        assert isinstance(check, Chance)
        if isinstance(check, Draw) and sum(counts[check.pile][place] for place in check.among) < check.size:
            return False
        return not check.bounds or bool(verified(check, counts, self.budget))


# --- Other copies of a deck's entries, for the odds of a draw.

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


# --- Other numbers of dice, or other faces on them, for the odds of a roll.

# In one text: with commas between them, or spaces, or nothing.
_FACES = (r"([^,;|\s\[\]](?:[^,;|\n]*[^,;|\s\[\]])?)", r"([^,\s]+)", r"([^,\s])")


def roll_fixes(check: Roll, others: Others) -> list[Fix]:
    return best(_with_dice(check, others.budget)) + best(_with_faces(check, others))


def _kinds(check: Roll, adds: Array) -> list[tuple[Array, Array, int]]:
    found = [(*by_sort(adds[die.faces], [1] * len(die.faces)), number) for die, number in check.dice]
    return [(sorts, np.array(counts), number) for sorts, counts, number in found]


def _with_dice(check: Roll, budget: Budget) -> Iterator[Fix]:
    adds, goal = whole_numbers(check, check.wants)
    space = dice_space(_kinds(check, adds), goal, budget.part(limits.EXACT_STEPS))
    testing = budget.part(TESTING_STEPS)
    room = int((space.ceiling - space.start).min())
    for change in candidates(check, space, budget):
        dice = [(die, int(number)) for (die, _), number in zip(check.dice, change.counts, strict=True)]
        if odds := verified(replace(check, dice=dice), {}, testing):
            edits = (
                f"{new} of {quoted(die.name)} instead of {old}"
                for (die, new), (_, old) in zip(dice, check.dice, strict=True)
                if new != old
            )
            smallest, roll = change.smallest and change.size <= room + 1, {die.name: n for die, n in dice}
            edit, typed = f"roll {listed(edits)}", [Change(check.typed.at, ("roll",), _as_named(check, dice))]
            yield Fix(edit, odds, change.size, smallest, "change of dice", {"roll": roll}, typed)


def _as_named(check: Roll, dice: list[tuple[Die, int]]) -> dict[str, int]:
    """By the names that the check has for them."""
    typed = check.typed.section("roll")
    return {next((key for key in typed if comparable(key) in die.aliases), die.name): n for die, n in dice}


def _with_faces(check: Roll, others: Others) -> Iterator[Fix]:
    pile, budget = check.pile, others.budget
    adds, goal = whole_numbers(check, check.wants)
    space = faces_space(_kinds(check, adds), goal, budget.part(limits.EXACT_STEPS))
    testing = budget.part(TESTING_STEPS)
    for change in candidates(check, space, budget):
        copies, swaps = list(pile.copies), list(_swaps(check, adds, change.counts - space.start))
        for _, old, new in swaps:
            copies[old], copies[new] = 0, copies[new] + 1
        if odds := verified(check, {pile: copies}, testing):
            alike = Counter((die.name, pile.names[old], pile.names[new]) for die, old, new in swaps)
            edits = (
                f"{counted(number, 'face')} of {quoted(die)} from {short(old, 80)} to {short(new, 80)}"
                for (die, old, new), number in alike.items()
            )
            faces = [
                {"die": die.name, "face": die.faces.index(old) + 1, "like": die.faces.index(new) + 1}
                for die, old, new in swaps
            ]
            edit, places = f"change {listed(edits, most=len(alike))}", [*{die.at: 0 for die, _, _ in swaps}]
            kind, breaks = "change among the faces that they have", others.broken_by({pile: copies})
            typed = _retyped(check, swaps)
            yield Fix(edit, odds, change.size, change.smallest, kind, {"faces": faces}, typed, places, breaks)


def _retyped(check: Roll, swaps: list[tuple[Die, int, int]]) -> list[Change]:
    """Nothing, unless each face can be told in what was typed."""
    changes = []
    for die in dict.fromkeys(die for die, _, _ in swaps):
        typed = check.pile.entries[die.faces[0]].get("faces", "")
        like = {die.faces.index(old): die.faces.index(new) for own, old, new in swaps if own == die}
        if isinstance(typed, list) and len(typed) == len(die.faces):
            changes += [Change(die.at, ("faces", old), typed[new]) for old, new in like.items()]
            continue
        partings = (re.split(pattern, str(typed)) for pattern in _FACES)
        if not (parts := next((each for each in partings if len(each) // 2 == len(die.faces)), None)):
            return []
        parts[1::2] = [parts[2 * like.get(number, number) + 1] for number in range(len(die.faces))]
        changes.append(Change(die.at, ("faces",), "".join(parts)))
    return changes


def _swaps(check: Roll, adds: Array, growth: Array) -> Iterator[tuple[Die, int, int]]:
    """Each face that changes, and one that it becomes like."""
    steps = iter(growth.tolist())
    for die, _ in check.dice:
        (sorts, numbers), olds, news = sorted_out(adds[die.faces]), list[int](), list[int]()
        for sort in range(len(sorts)):
            alike, step = [die.faces[n] for n in np.flatnonzero(numbers == sort)], next(steps)
            olds += alike[: max(0, -step)]
            news += alike[:1] * step
        yield from ((die, old, new) for old, new in zip(olds, news, strict=True))
