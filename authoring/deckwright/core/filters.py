"""A filter maps fields to a value, a list of values, or {min, max}, and keeps the entries that meet all."""

import math
import re
from dataclasses import replace
from typing import Any

from deckwright.core.fields import Fields, comparable, number_in, texts
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import closest, listed, quoted, suggestion

_Verdict = tuple[set[int], dict[int, str]]  # the entries that meet a condition, and those that are unsure
_BETWEEN = re.compile(r" ?(?:[,;|/](?![0-9])|\.$) ?")
_MOST_DOUBTS = 10  # of one list, since each suggestion takes a search


def matching(where: Map, fields: Fields, findings: list[Finding], expected: bool = True) -> list[int]:
    """The places of the entries that it keeps. A field that no entry has is an error.

    A value that none has is a warning; but where none is `expected` to, only if it looks like a slip.
    """
    kept, unsure = set(range(len(fields.entries))), dict[str, dict[int, str]]()
    for field, wanted in where.items():
        if field not in fields:
            findings.append(fields.unknown(field, where.where_key(field)))
            return []
        values = [texts(each) or [""] for each in fields.values(field)]
        if isinstance(wanted, Map):
            met, unsure[field] = _in_range(wanted, values)
        else:
            met, unsure[field] = _among(field, choices(where, field), values, findings, expected)
        kept &= met | unsure[field].keys()
    for field, typed in unsure.items():
        if lost := sorted(kept & typed.keys()):
            shown = listed(dict.fromkeys(quoted(typed[place]) for place in lost), "or", most=5)
            ranged = isinstance(where[field], Map)
            why = "isn't a plain number" if ranged else "isn't quite what is asked for"
            message = f"entries are left out whose {quoted(field)} {why}: {shown}"
            remedy = f"To keep them, list the values as they are typed{', in place of min and max' * ranged}."
            findings.append(warning("unused-setting", where.where(field), message, remedy))
    return sorted(kept.difference(*unsure.values()))


def some_matching(where: Map, fields: Fields, findings: list[Finding]) -> list[int]:
    """As `matching`, but to keep none is an error."""
    found: list[Finding] = []
    kept = matching(where, fields, found)
    if not kept and not has_errors(found):
        message = f"none of the {len(fields.entries):,} entries meets this filter"
        found = [replace(each, severity="error", code="bad-value") for each in found] or [
            error("bad-value", where.at, message, "Loosen it. An entry must meet all of its conditions.")
        ]
    findings += found
    return kept


def choices(where: Map, field: str) -> list[tuple[Any, Location]]:
    """The values that it lists for a field, with their places."""
    wanted = where[field]
    if isinstance(wanted, Seq):
        return list(zip(wanted, wanted.places, strict=True))
    return [] if isinstance(wanted, Map) else [(wanted, where.where(field))]


def _among(
    field: str,
    wanted: list[tuple[Any, Location]],
    values: list[list[str]],
    findings: list[Finding],
    expected: bool,
) -> _Verdict:
    """`Action, Attack` in one cell is unsure, since only a schema can say that it is a list."""
    seen = {text: comparable(text) for text in dict.fromkeys(text for each in values for text in each)}
    had, asked = set(seen.values()), {comparable(choice) for choice, _ in wanted}
    absent = [(choice, place) for choice, place in wanted if comparable(choice) not in had]
    for choice, place in absent[:_MOST_DOUBTS]:
        if expected or (choice != "" and closest(str(choice), seen, 0.7)):
            message = f"no entry has {quoted(choice) if choice != '' else 'a blank'} as its {quoted(field)}"
            remedy = f"{suggestion(str(choice), seen)}They have {listed(map(quoted, seen), most=10)}."
            findings.append(warning("unused-setting", place, message, remedy))
    met = {place for place, each in enumerate(values) if any(seen[text] in asked for text in each)}
    near = {text for text, tidy in seen.items() if asked.intersection(filter(None, _BETWEEN.split(tidy)))}
    return met, {place: each[0] for place, each in enumerate(values) if each[0] in near and place not in met}


def _in_range(bounds: Map, values: list[list[str]]) -> _Verdict:
    """`$2`, `3+` and `1.200` are unsure. Text with no digit is simply out."""
    least, most = bounds.get("min", -math.inf), bounds.get("max", math.inf)
    met, unsure = set(), {}
    for place, each in enumerate(values):
        numbers = [number for number in map(number_in, each) if number is not None]
        if any(least <= number <= most for number in numbers):
            met.add(place)
        elif not numbers and re.search(r"\d", each[0]):
            unsure[place] = each[0]
    return met, unsure
