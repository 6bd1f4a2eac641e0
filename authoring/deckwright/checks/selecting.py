"""Find the entries that a check's `where` keeps, and how many of what it asks for each one shows.

Whatever would let the check pass by missing something is noted as a flaw, for `judging` to fail it by.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckwright.checks.conditions import describe_filter, describe_scope, read_condition
from deckwright.checks.model import Flaw, excerpt
from deckwright.checks.near_misses import find_near_misses
from deckwright.checks.piles import Pile
from deckwright.core import limits
from deckwright.core.budget import Budget, OutOfBudget
from deckwright.core.errors import content_error
from deckwright.core.fields import Fields
from deckwright.core.filters import Terms, apply_filter
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import normalise_field

# How work counts against limits.CHECKED_VALUES.
_CHARACTERS_A_VALUE = 100  # a longer text counts as several values
_SKIPPED_A_VALUE = 50  # so many values that a check passes over count as one
_SEARCH_COST = 4  # a value that is compared with a mistyped one counts as so many

_SHOWN_FIELDS = ("value", "text", "icon")  # what a face shows


class Selection(NamedTuple):
    """The entries, by index, that a `where` keeps."""

    kept: list[int]
    counted: str  # in words: "4 of 6 faces match icon sword"
    # For each field in which it looks for words or icons, how many each entry shows.
    mentions: dict[str, dict[int, int]]


class Selector:
    """Selects entries for a game's checks, within one limit for them all."""

    def __init__(self) -> None:
        self._budget = Budget(limits.CHECKED_VALUES)
        self._field_costs: dict[tuple[Pile, str], int] = {}
        self._filters: list[Map] = []  # of the check that is being read
        self.warnings: list[Finding] = []
        self.flaws: list[Flaw] = []

    def begin_check(self, typed: Map) -> None:
        """Forget the warnings and flaws of the check before."""
        self._filters = [each.section("where") for each in (typed, *typed.get("want", ()))]
        self.warnings, self.flaws = [], []

    def select(self, typed: Map, pile: Pile, among: Sequence[int], expected: bool = True) -> Selection:
        """Apply the `where` of a check or a want. With `count: 0`, no entry is `expected`."""
        where = typed.section("where")
        self.spend(len(pile.entries), typed.at, skipped=sum(map(len, pile.entries)))
        for field in where:
            pile.require_field(field, where.where_key(field))
            self.spend_on_field(pile, field, typed.at)
            read_condition(where, field)  # for its errors
        where = _ask_for_icons(where, pile) if pile.of_faces else where
        # The rest of the deck lends its fields, so one that these entries lack is blank, not unknown.
        defaults = dict.fromkeys(pile.fields.names, "") | dict(pile.fields.defaults)
        fields = Fields([pile.fields.entries[index] for index in among], defaults)
        places, absent, near_misses = apply_filter(where, fields, expected)
        self.spend(fields.searched * _SEARCH_COST, typed.at)
        kept = [among[place] for place in places]

        self.warnings += (replace(each, is_doubt=False) for each in absent)
        self.flaws += (Flaw(each.message, each.remedy) for each in absent if each.is_doubt)
        for field in where:
            self.flaws += find_near_misses(where, field, pile, among, kept, self.list_named_keys(field))
        self.flaws += (Flaw(each.message, each.remedy) for each in near_misses)
        if expected and not any(pile.copies[index] for index in kept):
            remedy = absent[0].remedy if absent else "Loosen its where, or add what it looks for."
            remedy = "All that it looks for have a count of 0. Give them copies." if kept else remedy
            reason = f"it finds no {excerpt(describe_scope(typed, pile), 200)}, so it proves nothing"
            self.flaws.append(Flaw(reason, remedy, misleads=False))
        mentions = {field: times for field in where if (times := _count_mentions(where, field, pile, kept))}
        return Selection(kept, _describe_matches(typed.section("where"), pile, among, kept), mentions)

    def list_named_keys(self, field: str) -> set[str]:
        """Return the keys of a field's values that this check names anywhere."""
        conditions = [read_condition(where, field) for where in self._filters]
        return {cell.key for each in conditions for cell in (*each.wanted, *each.unwanted)}

    def spend(self, values: int, at: Location, skipped: int = 0) -> None:
        """Pay for looking at some values, and for passing over others."""
        try:
            self._budget.spend(values + skipped // _SKIPPED_A_VALUE)
        except OutOfBudget:
            message = f"with this one the checks look at over {limits.CHECKED_VALUES:,} values"
            raise content_error("limit", at, message, "Use fewer checks, or split the game.") from None

    def spend_on_field(self, pile: Pile, field: str, at: Location) -> None:
        """Pay for reading one field of every entry. A list counts as its items."""
        if (pile, field) not in self._field_costs:
            values = pile.fields.values(field)
            characters = sum(len(str(value)) for each in values for value in each)
            items = sum(len(each) or 1 for each in values)
            self._field_costs[pile, field] = items + characters // _CHARACTERS_A_VALUE
        self.spend(self._field_costs[pile, field], at)


def _ask_for_icons(where: Map, pile: Pile) -> Map:
    """Read `value: ":sword:"` and `icon: ":sword:"` as `icon: sword`, which finds it beside anything else."""
    shown = {cell.key for cells in pile.fields.read_cells("icon") for cell in cells}
    changed = Map(where.at)
    for field, typed in where.items():
        condition, at = read_condition(where, field), where.where(field)
        names = [] if isinstance(typed, Map) else [cell.icon_name for cell in condition.wanted]
        is_alone = field == "icon" or "icon" not in where
        if names and shown.issuperset(names) and normalise_field(field) in _SHOWN_FIELDS and is_alone:
            field, typed = "icon", Seq(at)
            for name in names:
                typed.put(name, at)
        changed.put(field, typed, at)
    return changed


def _count_mentions(where: Map, field: str, pile: Pile, kept: list[int]) -> dict[int, int]:
    """Return how many of the words or icons in a condition each entry shows, if it looks for any."""
    condition, column = read_condition(where, field), pile.fields.read_cells(field)
    if pile.of_faces and normalise_field(field) == "icon":
        column = pile.fields.read_cells("value")
    elif not (condition.is_within or (pile.of_faces and any(len(column[index]) > 1 for index in kept))):
        return {}
    terms = Terms(condition.wanted)
    counts = {n: [times for cell in column[n] for times in terms.count(cell).values()] for n in kept}
    return {index: sum(own) if own else 1 for index, own in counts.items()} if condition.wanted else {}


def _describe_matches(where: Map, pile: Pile, among: Sequence[int], kept: list[int]) -> str:
    """Say how many entries match, and how many are outside a range for being blank, which isn't 0."""
    words = f"{pile.describe_share(kept, among)} match {describe_filter(where)}"
    for field in where:
        if (bounds := read_condition(where, field).bounds) and 0 in bounds:
            column = pile.fields.read_cells(field)
            if blank := sum(pile.copies[n] for n in among if all(cell.is_blank for cell in column[n])):
                words += f" (not the {blank:,} with no {field})"
    return words if where else ""
