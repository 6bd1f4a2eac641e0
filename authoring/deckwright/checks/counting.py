"""Judging counts, totals and references."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.checks.bounds import Number, shown
from deckwright.checks.model import Amount, Amounts, Link, Outcome, References, failure, short
from deckwright.checks.piles import Counts, Pile
from deckwright.core.fields import comparable
from deckwright.core.filters import choices
from deckwright.core.wording import capital, closest, counted, listed, quoted, suggestion

_NAMED = 8  # faults in one finding
_EDITS = 3


class Figure(NamedTuple):
    group: str
    amount: Amount
    value: Number

    @property
    def lack(self) -> Number:
        return self.amount.bounds.nearest(self.value) - self.value


def _figures(check: Amounts, counts: Counts) -> Iterator[Figure]:
    copies = check.pile.copies_under(counts)
    for group, places in check.groups:
        if group in check.named or any(copies[place] for place in places):
            for amount in check.amounts:
                yield Figure(group, amount, sum(amount.adds[place] * copies[place] for place in places))


def amounts_worsen(check: Amounts, counts: Counts) -> bool:
    """Whether any figure would be further out of bounds than it is."""
    now, then = (
        {(each.group, each.amount.field): abs(float(each.lack)) for each in _figures(check, copies)}
        for copies in ({}, counts)
    )
    return bool(now and not then) or any(lack > now.get(key, 0) for key, lack in then.items())


def judge_amounts(check: Amounts) -> Outcome:
    figures, grouped = list(_figures(check, {})), "each" in check.typed
    wrong, data, found = [figure for figure in figures if figure.lack], dict[str, Any](), []
    for amount in check.amounts:
        values = {figure.group: figure.value for figure in figures if figure.amount is amount}
        plain = {group: int(value) if value % 1 == 0 else float(value) for group, value in values.items()}
        data["total" if amount.field else "count"] = plain if grouped else plain[check.groups[0][0]]
        # Those at fault first, since a long list is cut short.
        groups = sorted(values, key=lambda group: values[group] in amount.bounds)
        each = (f"{short(group)}: " * grouped + shown(values[group]) for group in groups)
        found.append(f"total {amount.field} " * bool(amount.field) + (listed(each, most=_NAMED) or "none"))
    findings = []
    if not figures:
        findings.append(
            failure(check, "it finds nothing to count", "Loosen its where, or add what it looks for.")
        )
    elif wrong:
        more = f"; and {len(wrong) - _NAMED:,} more" * (len(wrong) > _NAMED)
        edits = capital(listed(map(_edit, wrong[:_EDITS]))) + ", and so on" * (len(wrong) > _EDITS)
        remedy = _slip(check, wrong) or f"{edits}. Or change the check.{_near_values(check, wrong)}"
        findings.append(failure(check, "; ".join(map(_fault, wrong[:_NAMED])) + more, remedy))
    faulty = {figure.group for figure in wrong}
    places = [place for group, places in check.groups if group in faulty for place in places]
    return Outcome(
        check=check,
        ok=not findings,
        found="; ".join(found),
        wanted="; ".join(f"total {a.field} " * bool(a.field) + a.bounds.words() for a in check.amounts),
        data=data,
        findings=findings,
        entries=[check.pile.entries[place].at for place in places if grouped or "where" in check.typed],
    )


def _fault(figure: Figure) -> str:
    field, value = short(figure.amount.field), shown(figure.value)
    found = f"a total {field} of {value}" if field else value
    return f"{short(figure.group, 100)} has {found}, {figure.amount.bounds.denied()}"


def _slip(check: Amounts, wrong: list[Figure]) -> str:
    """A value that only one entry has, and that is spelt much like a commoner one."""
    groups = dict(check.groups)
    common = [group for group, places in groups.items() if len(places) > 1]
    for group in (figure.group for figure in wrong[:_NAMED] if figure.lack > 0):
        near = len(groups[group]) == 1 and not re.search(r"\d", group) and closest(group, common, 0.75)
        if near:
            who = _entry(check.pile, groups[group][0])
            return f"Only {who} has {quoted(group)}. Did you mean {quoted(near)}?"
    return ""


def _near_values(check: Amounts, wrong: list[Figure]) -> str:
    """What is lacking may be there, under a slip."""
    where = check.typed.section("where")
    for field in where if any(figure.lack > 0 for figure in wrong) else ():
        asked = [comparable(value) for value, _ in choices(where, field)]
        had = {comparable(value): str(value) for each in check.pile.fields.values(field) for value in each}
        for value in (value for value in asked[:_NAMED] if not re.search(r"\d", value)):
            if near := closest(value, (text for key, text in had.items() if key not in asked), 0.75):
                return f"\nSome have {quoted(near)} as their {short(field)}, which isn't counted."
    return ""


def _entry(pile: Pile, place: int, field: str = "") -> str:
    at = pile.where(place, field)
    return f"{quoted(pile.names[place])} ({short(Path(at.file).name)}:{at.line})"


def _edit(figure: Figure) -> str:
    size, field, group = max(figure.lack, -figure.lack), short(figure.amount.field), short(figure.group, 100)
    what = f"{shown(size)} {field}" if field else counted(int(size), "copy", "copies")
    return f"add {what} to {group}" if figure.lack > 0 else f"take {what} from {group}"


def broken_links(check: References, counts: Counts) -> list[Link]:
    copies = check.pile.copies_under(counts)
    return [
        link
        for link in check.links
        if copies[link.place] and not any(pile.copies_under(counts)[at] for pile, at in link.targets)
    ]


def judge_references(check: References) -> Outcome:
    broken, decks = broken_links(check, {}), listed((pile.name for pile in check.to), "or")
    number, findings = sum(bool(check.pile.copies[link.place]) for link in check.links), []
    entries = list(dict.fromkeys(check.pile.entries[link.place].at for link in broken))
    if broken:
        texts = dict.fromkeys(quoted(link.text) for link in broken)
        message = f"{decks} has no {listed(texts, 'or', _NAMED)}"
        lines = [_about(check, link) for link in broken[:_NAMED]]
        lines += [f"And {len(broken) - _NAMED:,} more."] * (len(broken) > _NAMED)
        lines.append(f"Correct {'each' if len(broken) > 1 else 'it'}, or add it to {decks}.")
        findings.append(failure(check, message, "\n".join(lines), entries[0]))
    return Outcome(
        check=check,
        ok=not broken,
        found=f"{number - len(broken):,} of {number:,}",
        wanted=f"all in {decks}",
        data={"missing": list(dict.fromkeys(link.text for link in broken))},
        findings=findings,
        entries=entries,
    )


def _about(check: References, link: Link) -> str:
    known = (str(e[key]) for pile in check.to for e in pile.entries for key in ("id", "name") if e.get(key))
    hint = "That one has a count of 0." if link.targets else suggestion(link.text, known)
    who = _entry(check.pile, link.place, check.field)
    return f"{who} has {quoted(link.text)} as its {short(check.field)}. {hint}".strip()
