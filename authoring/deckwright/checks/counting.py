"""Judge the checks that need only counting: counts, totals and references."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from deckwright.checks.bounds import format_number
from deckwright.checks.model import (
    MOST_EMPTY_GROUPS,
    BoundedSum,
    CountCheck,
    Outcome,
    Reference,
    ReferenceCheck,
    excerpt,
)
from deckwright.checks.piles import Counts
from deckwright.core.cells import Number, read_cell, to_int_or_float
from deckwright.core.filters import list_choices
from deckwright.core.findings import Finding
from deckwright.core.wording import capitalise, counted, did_you_mean, find_closest, listed, quoted

_MOST_FAULTS = 8  # named in one finding
_MOST_EDITS = 3  # suggested in its remedy


class _Total(NamedTuple):
    """What one of a check's sums comes to in one group."""

    group: str
    of: BoundedSum
    value: Number

    @property
    def shortfall(self) -> Number:
        """What must be added to bring it within bounds. It is negative for an excess."""
        return self.of.bounds.clamp(self.value) - self.value

    def describe_fault(self) -> str:
        """Return words such as `hearts has 12, not 13`."""
        field, value = excerpt(self.of.field), format_number(self.value)
        found = f"a total {field} of {value}" if field else value
        return f"{excerpt(self.group, 100)} has {found}, {self.of.bounds.describe_miss()}"

    def describe_edit(self) -> str:
        """Return words such as `add 1 copy to hearts`."""
        size = max(self.shortfall, -self.shortfall)
        field, group = excerpt(self.of.field), excerpt(self.group, 100)
        what = f"{format_number(size)} {field}" if field else counted(int(size), "copy", "copies")
        return f"add {what} to {group}" if self.shortfall > 0 else f"take {what} from {group}"


def _add_up(check: CountCheck, counts: Counts) -> Iterator[_Total]:
    copies = check.pile.copies_with(counts)
    for group, indices in check.groups:
        for each in check.sums:
            yield _Total(group, each, sum(each.adds[index] * copies[index] for index in indices))


def would_worsen(check: CountCheck, counts: Counts) -> bool:
    """Say whether these counts would put any total further out of bounds, or leave nothing to count."""
    members = [index for group in check.groups for index in group.indices]
    had, has = (any(check.pile.copies_with(copies)[index] for index in members) for copies in ({}, counts))
    now, then = (
        {(total.group, total.of.field): abs(float(total.shortfall)) for total in _add_up(check, copies)}
        for copies in ({}, counts)
    )
    return (had and not has) or any(miss > now[key] for key, miss in then.items())


def judge_counts(check: CountCheck) -> Outcome:
    """Judge a check of counts or totals."""
    totals = list(_add_up(check, {}))
    is_grouped = "each" in check.typed
    data, found, wanted = dict[str, Any](), [], []
    for each in check.sums:
        values = {total.group: total.value for total in totals if total.of is each}
        numbers = {group: to_int_or_float(value) for group, value in values.items()}
        data["total" if each.field else "count"] = numbers if is_grouped else numbers[check.groups[0][0]]
        # Those at fault come first, since a long list is cut short.
        groups = sorted(values, key=lambda group: values[group] in each.bounds)
        texts = ((f"{excerpt(g)}: " if is_grouped else "") + format_number(values[g]) for g in groups)
        label = f"total {each.field} " if each.field else ""
        found.append(label + (listed(texts, most=_MOST_FAULTS) or "none"))
        wanted.append(label + each.bounds.describe())
    wrong = [total for total in totals if total.shortfall]
    findings = [_report_totals(check, wrong)] if wrong else []
    # A miscount of the whole deck is no entry's fault.
    faulty = {total.group for total in wrong} if is_grouped or "where" in check.typed else set()
    entries = [check.pile.entries[n].at for name, group in check.groups if name in faulty for n in group]
    return Outcome(check, not findings, "; ".join(found), "; ".join(wanted), data, findings, entries=entries)


def _report_totals(check: CountCheck, wrong: list[_Total]) -> Finding:
    message = "; ".join(total.describe_fault() for total in wrong[:_MOST_FAULTS])
    if len(wrong) > _MOST_FAULTS:
        message += f"; and {'many' if len(wrong) >= MOST_EMPTY_GROUPS else len(wrong) - _MOST_FAULTS} more"
    if hint := _hint_mistyped_group(check, wrong):
        return check.fail(message, hint)
    edits = capitalise(listed(total.describe_edit() for total in wrong[:_MOST_EDITS]))
    if len(wrong) > _MOST_EDITS:
        edits += ", and so on"
    hint = _hint_uncounted_value(check) if any(total.shortfall > 0 for total in wrong) else ""
    if "each" in check.typed and any(not total.value for total in wrong):
        hint += "\nIf some are meant to have none, ask only for a `max`, or leave them out with `where`."
    return check.fail(message, f"{edits}. Or change the check.{hint}")


def _hint_mistyped_group(check: CountCheck, wrong: list[_Total]) -> str:
    """Point out a value that only one entry has, if it is spelt much like a commoner one."""
    groups = dict(check.groups)
    common = [group for group, indices in groups.items() if len(indices) > 1]
    for group in (total.group for total in wrong[:_MOST_FAULTS] if total.shortfall > 0):
        is_lone_word = len(groups[group]) == 1 and not re.search(r"\d", group)
        if is_lone_word and (near := find_closest(group, common, 0.75)):
            who = check.pile.cite(groups[group][0])
            return f"Only {who} has {quoted(group)}. Did you mean {quoted(near)}?"
    return ""


def _hint_uncounted_value(check: CountCheck) -> str:
    """Point out a value that is spelt much like one in the filter: the missing copies may be there."""
    where = check.typed.section("where")
    for field in where:
        asked = [read_cell(value).key for value, _ in list_choices(where, field)]
        had = {cell.key: cell.text for cells in check.pile.fields.read_cells(field) for cell in cells}
        for value in (value for value in asked[:_MOST_FAULTS] if not re.search(r"\d", value)):
            if near := find_closest(value, (text for key, text in had.items() if key not in asked), 0.75):
                return f"\nSome have {quoted(near)} as their {excerpt(field)}, which isn't counted."
    return ""


def find_broken_references(check: ReferenceCheck, counts: Counts) -> list[Reference]:
    """Return the references that lead from an entry with copies to none with any."""
    copies = check.pile.copies_with(counts)
    in_play = (each for each in check.references if copies[each.index])
    return [each for each in in_play if not any(pile.copies_with(counts)[n] for pile, n in each.targets)]


def judge_references(check: ReferenceCheck) -> Outcome:
    """Judge a check of references."""
    broken = find_broken_references(check, {})
    decks = listed((pile.name for pile in check.to), "or")
    number = sum(1 for each in check.references if check.pile.copies[each.index])
    entries = list(dict.fromkeys(check.pile.entries[each.index].at for each in broken))
    findings = []
    if broken:
        missing = listed(dict.fromkeys(quoted(each.text) for each in broken), "or", _MOST_FAULTS)
        lines = [_describe_broken(check, each) for each in broken[:_MOST_FAULTS]]
        if len(broken) > _MOST_FAULTS:
            lines.append(f"And {len(broken) - _MOST_FAULTS:,} more.")
        lines.append(f"Correct {'each' if len(broken) > 1 else 'it'}, or add it to {decks}.")
        findings.append(check.fail(f"{decks} has no {missing}", "\n".join(lines), entries[0]))
    found, wanted = f"{number - len(broken):,} of {number:,}", f"all in {decks}"
    data = {"missing": list(dict.fromkeys(each.text for each in broken))}
    return Outcome(check, not broken, found, wanted, data, findings, entries=entries)


def _describe_broken(check: ReferenceCheck, reference: Reference) -> str:
    known = (str(e[key]) for pile in check.to for e in pile.entries for key in ("id", "name") if e.get(key))
    hint = "That one has a count of 0." if reference.targets else did_you_mean(reference.text, known)
    who = check.pile.cite(reference.index, check.field)
    return f"{who} has {quoted(reference.text)} as its {excerpt(check.field)}. {hint}".strip()
