"""A deck's file, edited until it holds some given entries. All else in it stays as it was typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.core.fields import entry_name
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq, plain
from deckwright.loading.deck_files import DeckFiles
from deckwright.loading.editing.fields import Fields
from deckwright.loading.editing.opening import open_entries
from deckwright.loading.entries import read_entries
from deckwright.loading.sources import Source
from deckwright.reading.editing.values import Unsafe, as_typed, content
from deckwright.reading.folder import Folder
from deckwright.rules.interface import Record

_UNSAID = {"count": 1}


@dataclass(frozen=True)
class Plan:
    """Entries are known by their numbers in the deck."""

    records: list[Record]  # as the deck is to be
    changed: dict[int, Record]  # None takes a field away
    added: dict[int, list[Record]]  # after each of these
    gone: list[int]


def plan(old: Seq, new: Sequence[Record], replacing: bool) -> Plan:
    """When `replacing`, a new entry that only has an old one's name is not that entry."""
    partners, records = _partners(old, new, replacing), dict(enumerate(map(plain, old)))
    # Rules may never see an entry that is set aside.
    gone = [n for n in records if n not in partners and records[n].get("count") != 0]
    changed, added, after = dict[int, Record](), dict[int, list[Record]](), -1
    for number, record in zip(partners, map(plain, new), strict=True):
        if number is None:
            after = _room_after(after, gone, len(old))
            said = {key: value for key, value in record.items() if (key, value) not in _UNSAID.items()}
            added.setdefault(after, []).append(said)
            continue
        after = number
        if changes := _changes(records[number], record):
            changed[number], records[number] = changes, record
    whole = list[Record]()
    for number, kept in records.items():
        if number not in gone:
            whole.append(kept)
        whole += added.get(number, ())
    return Plan(whole, changed, added, gone)


def _room_after(number: int, gone: list[int], total: int) -> int:
    """A new entry stands where old ones go. If none comes before it, at the first such place, or last."""
    while number + 1 in gone:
        number += 1
    if number >= 0:
        return number
    return gone[0] if gone else total - 1


def _changes(old: Record, new: Record) -> Record:
    old, new = _UNSAID | old, _UNSAID | new
    return {key: new.get(key) for key in old | new if _read_as(old.get(key)) != _read_as(new.get(key))}


def _partners(old: Seq, new: Sequence[Record], replacing: bool) -> list[int | None]:
    """For each new record, the old entry that it is: by the place that it remembers, or else by its looks."""
    waiting: dict[Any, list[int]] = {}
    for number, record in enumerate(old):
        for mark in (record.at, _meaning(record), entry_name(record, number)):
            waiting.setdefault(mark, []).append(number)
    found: list[int | None] = []
    taken, last = set[int | None](), -1
    for place, record in enumerate(new):
        if isinstance(record, Map):
            marks: list[Any] = [record.at]
        else:
            marks = [_meaning(record), None if replacing else entry_name(record, place)]
        # Those that come in a new order are written anew, in that order.
        free = (n for mark in marks for n in waiting.get(mark, ()) if n > last or isinstance(mark, Location))
        found.append(partner := next((n for n in free if n not in taken), None))
        taken.add(partner)
        last = last if partner is None else partner
    return found


def _read_as(value: Any) -> Any:
    return content(as_typed(value))


def _meaning(record: Record) -> Any:
    return _read_as({key: value for key, value in (_UNSAID | record).items() if _read_as(value)})


def revised(folder: Folder, source: Source, sources: Mapping[str, Source], plan: Plan) -> bytes:
    """The file's new bytes. Raises Unsafe or ContentError if it can't be edited so."""
    file, before = open_entries(folder, source, sources.values()), _entries(folder, source, sources)
    in_file = {at: number for number, at in enumerate(file.entries.places)}
    numbers, fields = [in_file[at] for at in before.places], Fields(file)

    def typed(record: Record) -> dict[str, Any]:
        return {(heading := file.heading_of(key)): fields.typed(heading, record[key]) for key in record}

    data = file.revised(
        {numbers[n]: typed(values) for n, values in plan.changed.items()},
        {
            numbers[n]: [fields.filtered(numbers[n]) | typed(record) for record in records]
            for n, records in plan.added.items()
        },
        [numbers[n] for n in plan.gone],
    )
    after = _entries(folder.with_draft(source.file, data), source, sources)
    if len(after) != len(plan.records) or any(
        not _meaning(wanted) <= _meaning(read) for wanted, read in zip(plan.records, after, strict=True)
    ):
        raise Unsafe("the new entries wouldn't read back the same from it")
    return data


def _entries(folder: Folder, source: Source, sources: Mapping[str, Source]) -> Seq:
    entries = read_entries(DeckFiles(folder, sources.values()), source, findings := list[Finding]())
    if entries is None or has_errors(findings):
        raise Unsafe(findings[0].message)
    return entries
