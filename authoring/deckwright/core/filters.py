"""Apply a filter, such as `where: {type: land, cost: {max: 3}}`, to a deck's entries.

A filter maps fields to conditions, and keeps the entries that meet them all. A condition is a value, a list
of values, or any of min, max, has and not. An entry that only just fails, as `3+` fails `{min: 3}`, is a near
miss: it is left out, and that is reported.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from deckwright.core.cells import Cell, read_cell, read_field, split_items, to_exact
from deckwright.core.fields import Fields, count_copies
from deckwright.core.findings import Finding, doubt, error, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import MOST_CHOICES, did_you_mean, find_closest, listed, quoted

_BETWEEN_TRAITS = re.compile(r"/(?![0-9])|\.(?= |$)")  # within one item: "Human/Wizard", "Avenger. Spy."
_RANGE = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(?:\+|(?:-|–|to|\.\.) ?\d+)")
_NEGATION = re.compile(r"(?:not |non[- ]|!=? ?)(.+)")
_MOST_WARNINGS = 10  # about one list of values, since each suggestion takes a search
_CHOICES_A_SEARCH = 20  # looking for so many words in a cell is as much work as one search for a typo
_LIST_THEM = "To keep them, list the values as they are typed"
_RULE_THEM_OUT = "To leave them out, list them under `not:`."
_BLANK = read_cell("")


class _Matches(NamedTuple):
    """The entries, by index, that meet one condition, and those that nearly do."""

    met: set[int]
    near_misses: dict[int, str]  # each one's value
    why: str = ""  # they miss
    remedy: str = ""
    absent: Sequence[Finding] = ()  # for each value that none has


class Terms:
    """Words, phrases and icons to look for within cells, as `has` does."""

    def __init__(self, choices: Sequence[Cell]) -> None:
        self._icons = {each.icon_name: each for each in choices}
        texts = (each for each in choices if each.key and each.number is None)
        self._phrases = {each.key: each for each in texts if each.icon_name == each.key}  # no lone icon
        words = sorted(self._phrases, key=len, reverse=True)
        # "2 lands" are two, but "Non-land", "not land" and "Landlord" are none.
        before = r"(?<![\w'’-])(?:([-+]?\d{1,4}) ?[x×]? ?)?(?<!\bno )(?<!\bno[nt] )"
        after = r"(?:(?<=\w{3})e?s)?(?![\w'’-])"
        self._pattern = re.compile(f"{before}({'|'.join(map(re.escape, words)) or '(?!)'}){after}")

    def count(self, cell: Cell) -> Counter[Cell]:
        """Return how many a cell shows of each that it has: `2 :sword:` shows two."""
        counts = Counter[Cell]()
        found = self._pattern.findall(cell.words)
        if cell.icons:  # a phrase such as "+1 :coin:" is found only with the icons left in
            found += (each for each in self._pattern.findall(cell.key) if self._phrases[each[1]].icons)
        for times, phrase in found:
            counts[self._phrases[phrase]] += int(times or 1)
        for name, times in cell.icons.items():
            if name.casefold() in self._icons:
                counts[self._icons[name.casefold()]] += times
        return counts


class Filtered(NamedTuple):
    """What a filter keeps. Its findings are doubts wherever it probably keeps the wrong entries."""

    kept: list[int]  # indices
    absent: list[Finding]  # on the values that no entry has
    near_misses: list[Finding]


def apply_filter(where: Map, fields: Fields, expected: bool = True) -> Filtered:
    """Apply a filter whose fields all exist. If no match is `expected`, only typos are reported as absent."""
    conditions = [(field, each) for field in where for each in _match_field(where, field, fields, expected)]
    kept = set(range(len(fields.entries)))
    for _, matches in conditions:
        kept &= matches.met | matches.near_misses.keys()
    # A near miss matters only if no other condition rules the entry out.
    near_misses = []
    for field, matches in conditions:
        if lost := sorted(n for n in kept & matches.near_misses.keys() if count_copies(fields.entries[n])):
            values = listed(dict.fromkeys(quoted(matches.near_misses[index]) for index in lost), "or", most=5)
            message = f"entries are left out whose {quoted(field)} {matches.why}: {values}"
            near_misses.append(doubt("unused-setting", where.where(field), message, matches.remedy))
    kept = kept.difference(*(matches.near_misses for _, matches in conditions))
    return Filtered(sorted(kept), [each for _, matches in conditions for each in matches.absent], near_misses)


def require_matches(where: Map, fields: Fields, findings: list[Finding]) -> list[int]:
    """Apply a filter that picks what is printed. If it keeps nothing, even its warnings are errors."""
    for field in where:
        if field not in fields:
            findings.append(fields.report_unknown(field, where.where_key(field)))
            return []
    kept, absent, near_misses = apply_filter(where, fields)
    found = [*absent, *near_misses]
    if not kept:
        message = f"none of the {len(fields.entries):,} entries meets this filter"
        found = [replace(each, severity="error", code="bad-value", is_doubt=False) for each in found] or [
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


def _match_field(where: Map, field: str, fields: Fields, expected: bool) -> Iterator[_Matches]:
    """Yield the matches for each part of one field's condition."""
    column = [cells or [_BLANK] for cells in fields.read_cells(field)]

    def match(choices: list[tuple[Any, Location]], column: list[list[Cell]], expected: bool) -> _Matches:
        seen = list(dict.fromkeys(cell for cells in column for cell in cells))
        wanted, absent = _find_wanted(field, choices, seen)
        texts = list(dict.fromkeys(cell.text for cell in seen))
        others = [cell.text for cell in seen if cell not in wanted]
        reports = []
        for choice, at in absent[:_MOST_WARNINGS]:
            fields.searched += min(len(seen), MOST_CHOICES)
            if expected or (choice and find_closest(choice, texts, 0.7)):
                report = _report_absent(field, choice, at, texts)
                reports.append(replace(report, is_doubt=_is_slip(choice, others)))
        asked = {read_cell(str(choice).removesuffix(".")).key for choice, _ in choices} - {""}
        near = {cell for cell in seen if any(part.key in asked for part in split_cell(cell))}
        return _match_values(column, wanted, near)._replace(absent=reports)

    def match_within(choices: list[tuple[Any, Location]], expected: bool) -> _Matches:
        terms = Terms([read_cell(choice) for choice, _ in choices])
        fields.searched += len(column) * (len(choices) // _CHOICES_A_SEARCH)
        # Whoever asks what a cell has takes it for a list, so 3,4 is no decimal.
        items = [[*cells, *map(read_cell, split_items(cells[0].text))] for cells in column]
        mentions = {cell: terms.count(cell) for cells in items for cell in cells}
        return match(
            choices, [[*own, *(t for cell in own for t in mentions[cell])] for own in items], expected
        )

    if not isinstance(condition := where[field], Map):
        yield match(list_choices(where, field), column, expected)
        return
    if "min" in condition or "max" in condition or not condition:
        yield _match_range(condition, column)
    if condition.keys() & {"has", "not"}:
        column = [[*cells, *(part for cell in cells for part in split_cell(cell))] for cells in column]
    if "has" in condition:
        yield match_within(list_choices(condition, "has"), expected)
    if "not" in condition:
        if isinstance(condition["not"], Map):
            unwanted = match_within(list_choices(condition["not"], "has"), expected=False)
        else:
            unwanted = match(list_choices(condition, "not"), column, expected=False)
        yield _Matches(set(range(len(column))) - unwanted.met, {}, absent=unwanted.absent)


def split_cell(cell: Cell) -> list[Cell]:
    """Return the values in a cell that lists several."""
    parts = (part.strip() for item in cell.items for part in _BETWEEN_TRAITS.split(item))
    return [read_cell(part) for part in parts if part and part != cell.text]


def _find_wanted(
    field: str, choices: list[tuple[Any, Location]], seen: list[Cell]
) -> tuple[set[Cell], list[tuple[str, Location]]]:
    """Return the cells that the choices name, and the choices that name none."""
    named: dict[str, list[Cell]] = {}
    codes: dict[str, list[Cell]] = {}  # 7 means 007, but only where there is no 7
    for cell in seen:
        for key in {cell.key, read_field(field, cell.text).key}:  # a workbook's also goes by what it shows
            named.setdefault(key, []).append(cell)
        if cell.is_code and cell.number is not None:
            codes.setdefault(str(cell.number), []).append(cell)
    named = codes | named
    keys = {read_field(field, choice).key for choice, _ in choices}
    absent = [(str(choice), at) for choice, at in choices if read_field(field, choice).key not in named]
    return {cell for key in keys for cell in named.get(key, ())}, absent


def _match_values(column: list[list[Cell]], wanted: set[Cell], near: set[Cell]) -> _Matches:
    """Match any of the values. `Action, Attack` in one cell is a near miss: only a schema makes it a list."""
    met = {index for index, cells in enumerate(column) if not wanted.isdisjoint(cells)}
    misses = {n: cells[0].text for n, cells in enumerate(column) if cells[0] in near and n not in met}
    remedy = f"{_LIST_THEM}; or ask for one among several, as in {{has: fire}}. {_RULE_THEM_OUT}"
    return _Matches(met, misses, "isn't quite what is asked for", remedy)


def _match_range(bounds: Map, column: list[list[Cell]]) -> _Matches:
    """Match numbers from min to max. `$2`, `3+` and `1.200` are near misses; text with no digit isn't."""
    least = to_exact(bounds["min"]) if "min" in bounds else -math.inf
    most = to_exact(bounds["max"]) if "max" in bounds else math.inf
    met, misses = set(), {}
    for index, cells in enumerate(column):
        parts = list(map(read_cell, cells[0].text.split(";"))) if ";" in cells[0].text else []
        is_list = parts and all(part.number is not None for part in parts)  # as an ace's "1; 14" is
        numbers = [cell.number for cell in (parts if is_list else cells) if cell.number is not None]
        if any(least <= number <= most for number in numbers):
            met.add(index)
        elif not numbers and re.search(r"\d", cells[0].text):
            misses[index] = cells[0].text
    remedy = f"{_LIST_THEM}, in place of min and max. {_RULE_THEM_OUT}"
    return _Matches(met, misses, "isn't a plain number", remedy)


def _is_slip(choice: str, others: list[str]) -> bool:
    """Say whether a value that no entry has was probably meant to name some of the `others`."""
    if re.search(r"\d", choice):  # a number, or a name with one, is always near another
        return bool(_RANGE.fullmatch(choice))
    return bool(find_closest(choice, (text for text in others if abs(len(text) - len(choice)) < 2), 0.75))


def _report_absent(field: str, choice: str, at: Location, seen: list[str]) -> Finding:
    """Return the warning for a value that no entry has. `seen` is the values that they do have."""
    negated = _NEGATION.fullmatch(choice)
    if _RANGE.fullmatch(choice):
        hint = "Did you mean a range? Write it as {min: 1, max: 2}. "
    elif negated and read_cell(negated[1]).key in (read_cell(text).key for text in seen):
        hint = f"Did you mean {{not: {quoted(negated[1])}}}? "
    else:
        hint = did_you_mean(choice, seen)
    message = f"no entry has {quoted(choice) if choice else 'a blank'} as its {quoted(field)}"
    values = listed((quoted(text) if text else 'a blank ("")' for text in seen), most=10)
    return warning("unused-setting", at, message, f"{hint}They have {values}.")
