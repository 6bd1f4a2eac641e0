"""One deck's entries: picked from its file, their fields named, and held to its schemas."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from deckwright.core import limits
from deckwright.core.advice import column_line, means_copies
from deckwright.core.errors import refusal
from deckwright.core.fields import Fields
from deckwright.core.filters import some_matching
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Bare, Location, Map, Seq
from deckwright.core.shipped import Schema
from deckwright.core.wording import field_name, printable, quoted
from deckwright.loading.deck_files import DeckFiles
from deckwright.loading.sources import Source
from deckwright.reading.books.losses import folded
from deckwright.reading.coercion import Expectation, coerce
from deckwright.reading.columns import NONE, Roles, roles
from deckwright.reading.formats import JSON, YAML
from deckwright.reading.listing import packed_in
from deckwright.reading.schemas import conform

_NULLS = frozenset({"null", "Null", "NULL", "~"})


def read_entries(
    files: DeckFiles,
    source: Source,
    findings: list[Finding],
    room: int = limits.PIECES,
    printed: Collection[str] = (),
) -> Seq | None:
    """The sound entries.

    `room` is how many more pieces the game can take, and `printed` the fields that its own layouts use.
    """
    before = len(findings)
    listing = files.listing(source, findings)
    if listing is None:
        return None
    named = roles(listing, source.record, source.keys.section("columns"), source.file.lower().endswith(JSON))
    files.spend(source, len(listing.entries) * len(source.keys.section("where")))
    kept = _kept(source, named, findings, before)
    findings[before:] = folded(findings[before:])
    if kept is None:
        return None
    spare = _spare(source, named, kept)
    data = named.without(spare - source.record.keys.keys() if source.record.closed else ()).applied(kept)
    files.count(source, data)
    _require_room(data, source.schema, room)
    before = len(findings)
    passed = files.folder.passed((source.home, source.schema_name))
    records: Seq | None = conform(data, source.schema, Location(data.at.file), findings, passed)
    findings[before:] = _with_ways_out(findings[before:], data, source)
    if records and source.own:
        passed = files.folder.passed(repr(source.own[0]))
        records = _conform_own(records, named, kept, spare, source.own, findings, passed)
    if records and source.file.lower().endswith(YAML):
        shown = {*printed, *map(field_name, Expectation([source.schema], source.schema).item().keys)}
        findings += islice(_null_texts(data, records, shown), limits.FINDINGS_PER_FILE)
    if records and source.file.lower().endswith(JSON) and "list" not in source.keys:
        findings += islice(_unopened_packs(records, source.deck, printed), 1)
    return records


def whole_file(files: DeckFiles, decks: list[Source]) -> tuple[Seq, Schema]:
    """All the entries that sound decks pick from, under their own headings; and which fields are lists."""
    listing, fields = files.listing(decks[0], []), dict[str, Schema]()
    assert listing is not None
    for deck in decks:
        named = roles(listing, deck.record, deck.keys.section("columns"), any_case=False)
        for names in named.fields.values():
            if any(deck.record.field(name).types == {"array"} for name in names):
                fields[names[0]] = {"type": "array"}
            elif names[0] in deck.record.keys:
                fields.setdefault(names[0], {})
    schema = {"items": {"properties": fields}}
    expected = Expectation([schema], schema)
    # Headings get the spelling that our fields have, since YAML's keys can't have any other.
    named = roles(listing, expected.item(), Map(listing.entries.at), any_case=False)
    return coerce(named.applied(range(len(listing.entries))), expected), schema


def _kept(source: Source, named: Roles, findings: list[Finding], before: int) -> list[int] | None:
    """The places of the entries that the deck takes. The findings from `before` on are its file's."""
    entries, where = named.listing.entries, source.keys.section("where")
    kept = list(range(len(entries)))
    if where and entries:
        asked = set(map(field_name, where))
        # With all the fields only if one is mistyped, to suggest another.
        idle = {name for name in named.names if field_name(name) not in asked}
        needed = named.without(idle) if asked <= set(map(field_name, named.names)) else named
        fields = [entry if isinstance(entry, Map) else {} for entry in needed.applied(kept)]
        kept = some_matching(where, Fields(fields, source.defaults), found := list[Finding]())
        deciding = {key for key, names in named.without(idle).fields.items() if names}
        findings[before:] = [*_outside(findings[before:], entries, kept, deciding), *found]
        if not kept:
            return None
        # What is no entry at all is a slip, which the schema reports.
        kept = sorted({*kept, *(place for place, entry in enumerate(entries) if not isinstance(entry, Map))})
    if kept and entries.where(kept[-1]) == named.listing.total:
        total, remedy = (
            entries[kept.pop()],
            "Delete it, move it to another sheet, or leave it out with where.",
        )
        if any(re.fullmatch(r"-\d+|-?\d+[.,]\d+", str(cell)) for cell in total.values()):
            # Format 1 lets such a row print, so it can't be an error.
            findings.append(
                warning(
                    "skipped-row", total.at, "this row adds up the rows above it, and is left out", remedy
                )
            )
        else:
            message = "this row adds up the rows above it, and would be read as one more entry"
            findings.append(error("bad-table", total.at, message, remedy))
    return kept


def _outside(found: list[Finding], entries: Seq, kept: list[int], deciding: set[str]) -> list[Finding]:
    """Without those in entries that are left out, unless the fault may be why they were."""
    errors = sum(finding.severity == "error" for finding in found)
    if not found or errors > limits.FINDINGS_PER_FILE:  # past that, the kept ones' faults went unreported
        return found
    left = [entries[place] for place in set(range(len(entries))).difference(kept)]
    left = [entry for entry in left if isinstance(entry, Map)]
    idle = {entry.where(key) for entry in left for key in entry if key not in deciding}
    # An alias or a merge key may lend a value to an entry that is kept.
    idle -= {at for place in kept for at in entries[place].places.values()}
    rows = {entry.at.line for entry in left if entry.at.cell}
    return [
        f
        for f in found
        if f.code == "skipped-row" or not (f.at in idle or (f.severity == "warning" and f.line in rows))
    ]


def _spare(source: Source, named: Roles, kept: list[int]) -> set[str]:
    """Fields that a closed schema needn't list: they are mapped, filtered on, or only for other entries."""
    spare, where = set(named.spare), source.keys.section("where")
    asked, entries = set(map(field_name, where)), named.listing.entries
    if where:
        taken = (entries[place] for place in kept if isinstance(entries[place], Map))
        filled = {key for entry in taken for key, value in entry.items() if value not in (None, "")}
        spare.update(name for key, names in named.fields.items() for name in names if key not in filled)
    notes = source.record.closed and named.listing.table
    return spare | {n for n in named.names if field_name(n) in asked or (notes and n.startswith("#"))}


def _with_ways_out(found: list[Finding], data: Seq, source: Source) -> Iterator[Finding]:
    """A column that isn't what we take it for needs no edit to its file."""
    entries = [entry for entry in data if isinstance(entry, Map)] if found else []
    keys = {entry.where_key(key): key for entry in entries for key in entry if key not in source.record.keys}
    nests = {entry.where(k): k for entry in entries for k in entry if isinstance(entry[k], Map | Seq)}
    for finding in found:
        remedy = finding.remedy
        if finding.code == "unknown-key" and (key := keys.get(finding.at)):
            if means_copies(key) and "count" in source.record.keys:
                remedy = f"If it is the number of copies, write {column_line(source.deck, 'count', key)}."
            elif not remedy.startswith("Did you mean"):
                remedy += f" To leave it unread, write {column_line(source.deck, key, NONE)}."
        elif finding.code == "wrong-type" and not source.record.closed and (key := nests.get(finding.at)):
            way = f"To keep it for your own layout, write {column_line(source.deck, key, NONE)}."
            remedy = way if source.file.lower().endswith(JSON) else f"{remedy} {way}"
        yield replace(finding, remedy=remedy)


def _conform_own(
    records: Seq,
    named: Roles,
    kept: list[int],
    spare: set[str],
    own: tuple[Schema, Location],
    findings: list[Finding],
    passed: set[str] | None,
) -> Seq:
    """The designer's schema may call a field by its column's name or by ours."""
    from deckwright.reading.own_schemas.conforming import card_expectation, conform_cards

    card = card_expectation(own[0])
    freed = {
        name: field for field, name in named.freed.items() if field in card.keys and name not in card.keys
    }
    seen = {key: tuple(freed.get(name, name) for name in names) for key, names in named.fields.items()}
    hidden = spare - card.keys.keys() - {"count"} if card.closed else set()
    records = conform_cards(
        records, replace(named, fields=seen).without(hidden).applied(kept), *own, findings, passed
    )
    for name, field in freed.items():
        for record in records:
            if field in record:
                record[name] = record.pop(field)
    return records


def _unopened_packs(records: Seq, deck: str, printed: Collection[str]) -> Iterator[Finding]:
    for key in (key for key in packed_in(records) if field_name(key) not in printed):
        message = f"each entry is printed as one card, and nothing prints those under {quoted(key)}"
        remedy = f'If they are the cards, give their path as `list` under decks.{deck}, such as "*.{key}".'
        yield warning("unused-field", records[0].where_key(key), message, printable(remedy), records[0].at)


def _null_texts(data: Seq, records: Seq, printed: set[str]) -> Iterator[Finding]:
    """YAML tools write null for a blank, and it would print. In a list it is a word."""
    sound = dict(zip(records.places, records, strict=True))
    for entry, place in zip(data, data.places, strict=True):
        for key, at, text in _nulls(entry, sound.get(place)):
            if field_name(key) in printed:
                message = f"this {text} is read as text, and not as a blank"
                remedy = f'For a blank, delete it. To keep the text, write "{text}" in quotes.'
                yield warning("null-text", at, message, remedy, entry.at)


def _nulls(untyped: Any, typed: Any) -> Iterator[tuple[str, Location, str]]:
    """Each with the outermost key that it is under."""
    for key, value in untyped.items() if isinstance(untyped, Map) and isinstance(typed, Map) else ():
        if isinstance(value, Bare):
            if value in _NULLS and typed.get(key) == value:
                yield key, untyped.where(key), value
        elif isinstance(value, Map):
            yield from ((key, at, text) for _, at, text in _nulls(value, typed.get(key)))
        elif isinstance(value, Seq) and isinstance(typed.get(key), Seq):
            for pair in zip(value, typed[key], strict=False):
                yield from ((key, at, text) for _, at, text in _nulls(*pair))


def _require_room(data: Any, schema: Schema, room: int) -> None:
    """Before the schema is applied, which takes far longer than counting."""
    expected = Expectation([schema], schema).item().field("count")
    for record, at in zip(data, data.places, strict=True) if isinstance(data, Seq) else ():
        count = coerce(record.get("count"), expected) if isinstance(record, Map) else 1
        room -= count if isinstance(count, int) and 0 <= count <= limits.PIECES else 1
        if room < 0:
            message = f"with this one the game has over {limits.PIECES:,} pieces"
            at = record.where("count") if isinstance(record, Map) else at
            raise refusal("limit", at, message, "Lower the counts, or split the game.")
