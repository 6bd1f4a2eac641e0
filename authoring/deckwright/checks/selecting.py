"""The entries that a check's filter keeps, and doubts whether those are the ones that are meant."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckwright.checks.bounds import read_ends
from deckwright.checks.piles import BLANKS, Pile, number_of
from deckwright.core.fields import Fields, comparable
from deckwright.core.filters import choices, matching
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Map
from deckwright.core.wording import listed, quoted


class Selection(NamedTuple):
    kept: list[int]
    doubts: list[Finding]
    slip: Finding | None  # one of them, if it keeps nothing because of what looks like a slip
    searched: int  # values, for what may have been meant


def select(where: Map, pile: Pile, among: Sequence[int], expected: bool = True) -> Selection:
    """`expected` is false for a check that wants none."""
    for field, condition in where.items():
        pile.require(field, where.where_key(field))
        if isinstance(condition, Map) and not condition.keys() & {"has", "not"}:
            read_ends(condition)
    # The rest of the deck lends its fields, so that one which these entries lack is blank and not unknown.
    defaults = dict.fromkeys(pile.fields.names, "") | dict(pile.fields.defaults)
    fields, doubts = Fields([pile.fields.entries[place] for place in among], defaults), list[Finding]()
    kept = [among[place] for place in matching(where, fields, doubts, expected)]
    doubts += () if pile.of_faces else _words_in_ranges(where, fields)
    # A number, or a name with one, is always near another.
    numbered = {at for field in where for value, at in choices(where, field) if re.search(r"\d", str(value))}
    slips = (
        d for d in doubts if re.match('Did you mean [^"]' if d.at in numbered else "Did you mean", d.remedy)
    )
    return Selection(kept, doubts, next(slips, None) if expected and not kept else None, fields.searched)


def _words_in_ranges(where: Map, fields: Fields) -> Iterator[Finding]:
    """J, Q and K may be meant by {min: 10}. A range that takes every number is there to leave words out."""
    for field, condition in where.items():
        if isinstance(condition, Map) and condition.keys() & {"min", "max"} and "not" not in condition:
            bounds, values = read_ends(condition), [value for each in fields.values(field) for value in each]
            words = {
                quoted(v): 0 for v in values if comparable(v) not in BLANKS and not re.search(r"\d", str(v))
            }
            if words and any(n not in bounds for n in map(number_of, values) if n is not None):
                message = f"entries are left out whose {quoted(field)} is no number: {listed(words, 'or', 5)}"
                remedy = (
                    "To keep them, list all the values instead. If they are meant to be out, add them as not."
                )
                yield warning("unused-setting", where.where(field), message, remedy)
