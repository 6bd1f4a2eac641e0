"""A filter maps fields to conditions, and keeps the entries that meet them all.

A condition is a value, a list of values, or any of min, max, has and not.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.core.fields import Fields, comparable, number_in, texts
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import MOST_CHOICES, closest, listed, quoted, suggestion

_BETWEEN = re.compile(r" ?(?:[,;|/](?![0-9])|\.(?= |$)) ?")
_A_RANGE = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(?:\+|(?:-|–|to|\.\.) ?\d+)")
_A_NEGATION = re.compile(r"(?:not |non[- ]|!=? ?)(.+)")
_MOST_DOUBTS = 10  # of one list, since each suggestion takes a search


class _Verdict(NamedTuple):
    met: set[int]
    unsure: dict[int, str]  # entries that it leaves out by a near miss, with their values
    why: str = ""
    remedy: str = ""


def matching(where: Map, fields: Fields, findings: list[Finding], expected: bool = True) -> list[int]:
    """The places of the entries that it keeps. A field that no entry has is an error.

    A value that none has is a warning; but where none is `expected` to, only if it looks like a slip.
    """
    kept, verdicts = set(range(len(fields.entries))), []
    for field in where:
        if field not in fields:
            findings.append(fields.unknown(field, where.where_key(field)))
            return []
        for verdict in _verdicts(where, field, fields, findings, expected):
            kept &= verdict.met | verdict.unsure.keys()
            verdicts.append((field, verdict))
    for field, verdict in verdicts:
        if lost := sorted(kept & verdict.unsure.keys()):
            shown = listed(dict.fromkeys(quoted(verdict.unsure[place]) for place in lost), "or", most=5)
            message = f"entries are left out whose {quoted(field)} {verdict.why}: {shown}"
            findings.append(warning("unused-setting", where.where(field), message, verdict.remedy))
    return sorted(kept.difference(*(verdict.unsure for _, verdict in verdicts)))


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


def choices(within: Map, key: str) -> list[tuple[Any, Location]]:
    """The value or values that are listed under a key, with their places."""
    wanted = within[key]
    if isinstance(wanted, Seq):
        return list(zip(wanted, wanted.places, strict=True))
    return [] if isinstance(wanted, Map) else [(wanted, within.where(key))]


def _verdicts(
    where: Map, field: str, fields: Fields, findings: list[Finding], expected: bool
) -> Iterator[_Verdict]:
    values, wanted = [texts(each) or [""] for each in fields.values(field)], where[field]
    if not isinstance(wanted, Map):
        yield _among(field, choices(where, field), values, fields, findings, expected)
        return
    if "min" in wanted or "max" in wanted or not wanted:
        yield _in_range(wanted, values)
    parts = [[*each, *(part for text in each for part in _BETWEEN.split(text) if part)] for each in values]
    if "has" in wanted:
        yield _among(field, choices(wanted, "has"), parts, fields, findings, expected)
    if "not" in wanted:
        unwanted = _among(field, choices(wanted, "not"), parts, fields, findings, False).met
        yield _Verdict(set(range(len(values))) - unwanted, {})


def _among(
    field: str,
    wanted: list[tuple[Any, Location]],
    values: list[list[str]],
    fields: Fields,
    findings: list[Finding],
    expected: bool,
) -> _Verdict:
    """`Action, Attack` in one cell is unsure, since only a schema can say that it is a list."""
    seen = {text: comparable(text) for text in dict.fromkeys(text for each in values for text in each)}
    had, asked = set(seen.values()), {comparable(choice) for choice, _ in wanted}
    absent = [(str(choice), place) for choice, place in wanted if comparable(choice) not in had]
    for choice, place in absent[:_MOST_DOUBTS]:
        fields.searched += min(len(seen), MOST_CHOICES)
        if expected or (choice and closest(choice, seen, 0.7)):
            message = f"no entry has {quoted(choice) if choice else 'a blank'} as its {quoted(field)}"
            shown = (quoted(text) if text else 'a blank ("")' for text in seen)
            remedy = f"{_hint(choice, seen)}They have {listed(shown, most=10)}."
            findings.append(warning("unused-setting", place, message, remedy))
    met = {place for place, each in enumerate(values) if any(seen[text] in asked for text in each)}
    bare = {each.removesuffix(".") for each in asked}
    near = {text for text, tidy in seen.items() if bare.intersection(filter(None, _BETWEEN.split(tidy)))}
    unsure = {place: each[0] for place, each in enumerate(values) if each[0] in near and place not in met}
    remedy = (
        "To keep them, list the values as they are typed; or ask for one among several, as in {has: fire}."
    )
    return _Verdict(met, unsure, "isn't quite what is asked for", remedy)


def _hint(choice: str, seen: dict[str, str]) -> str:
    if _A_RANGE.fullmatch(choice):
        return "Did you mean a range? Write it as {min: 1, max: 2}. "
    if (negated := _A_NEGATION.fullmatch(choice)) and comparable(negated[1]) in seen.values():
        return f"Did you mean {{not: {quoted(negated[1])}}}? "
    return suggestion(choice, seen)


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
    remedy = "To keep them, list the values as they are typed, in place of min and max."
    return _Verdict(met, unsure, "isn't a plain number", remedy)
