"""Other numbers of dice, or other faces on them, for the odds of a roll."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from deckwright.checks.fixes.fix import TESTING_STEPS, Fix, best, candidates, verified
from deckwright.checks.fixes.others import Others
from deckwright.checks.measuring import whole_numbers
from deckwright.checks.model import Roll
from deckwright.checks.odds.exact import by_sort, sorted_out
from deckwright.checks.odds.lattice import Array
from deckwright.checks.odds.roll_spaces import dice_space, faces_space
from deckwright.checks.piles import Die
from deckwright.checks.wording import short
from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.edits import Change
from deckwright.core.fields import comparable
from deckwright.core.wording import counted, listed, quoted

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
