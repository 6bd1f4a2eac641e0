"""Apply a filter, such as `where: {type: land, cost: {max: 3}}`, to a deck's entries.

A filter maps fields to conditions, and keeps the entries that meet them all. A condition is a value, a list
of values, or any of min, max, has and not. An entry that only just fails, as `3+` fails `{min: 3}`, is a near
miss: it is left out, with a warning.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.core.fields import Fields, list_texts, normalise_value, parse_number
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import MOST_CHOICES, did_you_mean, find_closest, listed, quoted

_SEPARATOR = re.compile(r" ?(?:[,;|/](?![0-9])|\.(?= |$)) ?")  # between several values in one cell
_RANGE = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(?:\+|(?:-|–|to|\.\.) ?\d+)")
_NEGATION = re.compile(r"(?:not |non[- ]|!=? ?)(.+)")
_MOST_WARNINGS = 10  # about one list of values, since each suggestion takes a search
_LIST_THEM = "To keep them, list the values as they are typed"


class _Matches(NamedTuple):
    """The entries, by index, that meet one condition, and those that nearly do."""

    met: set[int]
    near_misses: dict[int, str]  # each one's value
    why: str = ""  # they miss
    remedy: str = ""


def apply_filter(where: Map, fields: Fields, findings: list[Finding], expected: bool = True) -> list[int]:
    """Return the indices of the entries that the filter keeps. A field that no entry has is an error.

    A value that no entry has is a warning; but if no match is `expected`, only when it looks like a typo.
    """
    kept, conditions = set(range(len(fields.entries))), []
    for field in where:
        if field not in fields:
            findings.append(fields.report_unknown(field, where.where_key(field)))
            return []
        for matches in _match_field(where, field, fields, findings, expected):
            kept &= matches.met | matches.near_misses.keys()
            conditions.append((field, matches))
    # A near miss matters only if no other condition rules the entry out.
    for field, matches in conditions:
        if lost := sorted(kept & matches.near_misses.keys()):
            values = listed(dict.fromkeys(quoted(matches.near_misses[index]) for index in lost), "or", most=5)
            message = f"entries are left out whose {quoted(field)} {matches.why}: {values}"
            findings.append(warning("unused-setting", where.where(field), message, matches.remedy))
    return sorted(kept.difference(*(matches.near_misses for _, matches in conditions)))


def require_matches(where: Map, fields: Fields, findings: list[Finding]) -> list[int]:
    """Apply a filter that must keep some entry. If it keeps none, its warnings become errors."""
    found: list[Finding] = []
    kept = apply_filter(where, fields, found)
    if not kept and not has_errors(found):
        message = f"none of the {len(fields.entries):,} entries meets this filter"
        found = [replace(each, severity="error", code="bad-value") for each in found] or [
            error("bad-value", where.at, message, "Loosen it. An entry must meet all of its conditions.")
        ]
    findings += found
    return kept


def list_choices(within: Map, key: str) -> list[tuple[Any, Location]]:
    """Return the value, or the list of values, under a key, each with its location. A mapping gives none."""
    wanted = within[key]
    if isinstance(wanted, Seq):
        return list(zip(wanted, wanted.places, strict=True))
    return [] if isinstance(wanted, Map) else [(wanted, within.where(key))]


def _match_field(
    where: Map, field: str, fields: Fields, findings: list[Finding], expected: bool
) -> Iterator[_Matches]:
    """Yield the matches for each part of one field's condition."""
    values = [list_texts(each) or [""] for each in fields.values(field)]

    def match(choices: list[tuple[Any, Location]], cells: list[list[str]], expected: bool) -> _Matches:
        seen = {text: normalise_value(text) for text in dict.fromkeys(t for each in cells for t in each)}
        present = set(seen.values())
        absent = [(str(choice), at) for choice, at in choices if normalise_value(choice) not in present]
        for choice, at in absent[:_MOST_WARNINGS]:
            fields.searched += min(len(seen), MOST_CHOICES)
            if expected or (choice and find_closest(choice, seen, 0.7)):
                findings.append(_report_absent(field, choice, at, seen))
        return _match_values({normalise_value(choice) for choice, _ in choices}, cells, seen)

    if not isinstance(condition := where[field], Map):
        yield match(list_choices(where, field), values, expected)
        return
    if "min" in condition or "max" in condition or not condition:
        yield _match_range(condition, values)
    parts = [[*each, *(part for text in each for part in _SEPARATOR.split(text) if part)] for each in values]
    if "has" in condition:
        yield match(list_choices(condition, "has"), parts, expected)
    if "not" in condition:
        unwanted = match(list_choices(condition, "not"), parts, expected=False).met
        yield _Matches(set(range(len(values))) - unwanted, {})


def _match_values(asked: set[str], values: list[list[str]], normalised: dict[str, str]) -> _Matches:
    """Match any of the values. `Action, Attack` in one cell is a near miss: only a schema makes it a list."""
    met = {index for index, each in enumerate(values) if any(normalised[text] in asked for text in each)}
    bare = {each.removesuffix(".") for each in asked} - {""}
    near = {text for text, form in normalised.items() if bare.intersection(_SEPARATOR.split(form))}
    misses = {index: each[0] for index, each in enumerate(values) if each[0] in near and index not in met}
    remedy = f"{_LIST_THEM}; or ask for one among several, as in {{has: fire}}."
    return _Matches(met, misses, "isn't quite what is asked for", remedy)


def _match_range(bounds: Map, values: list[list[str]]) -> _Matches:
    """Match numbers from min to max. `$2`, `3+` and `1.200` are near misses; text with no digit isn't."""
    least, most = bounds.get("min", -math.inf), bounds.get("max", math.inf)
    met, misses = set(), {}
    for index, each in enumerate(values):
        numbers = [number for number in map(parse_number, each) if number is not None]
        if any(least <= number <= most for number in numbers):
            met.add(index)
        elif not numbers and re.search(r"\d", each[0]):
            misses[index] = each[0]
    return _Matches(met, misses, "isn't a plain number", f"{_LIST_THEM}, in place of min and max.")


def _report_absent(field: str, choice: str, at: Location, seen: dict[str, str]) -> Finding:
    """Return the warning for a value that no entry has. `seen` maps their values to normal forms."""
    if _RANGE.fullmatch(choice):
        hint = "Did you mean a range? Write it as {min: 1, max: 2}. "
    elif (negated := _NEGATION.fullmatch(choice)) and normalise_value(negated[1]) in seen.values():
        hint = f"Did you mean {{not: {quoted(negated[1])}}}? "
    else:
        hint = did_you_mean(choice, seen)
    message = f"no entry has {quoted(choice) if choice else 'a blank'} as its {quoted(field)}"
    values = listed((quoted(text) if text else 'a blank ("")' for text in seen), most=10)
    return warning("unused-setting", at, message, f"{hint}They have {values}.")
