"""Expansions: the entries that share a `set`."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, UsageError, refusal
from deckwright.core.fields import Fields
from deckwright.core.filters import some_matching
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Bare, Location, Map, Seq
from deckwright.core.options import split
from deckwright.core.shipped import Schema
from deckwright.core.wording import (
    column_line,
    field_name,
    listed,
    means_copies,
    printable,
    quoted,
    suggestion,
)
from deckwright.formats.coercion import Expectation, coerce
from deckwright.formats.folder import JSON, YAML
from deckwright.formats.listing import KEY, Listing, packed_in
from deckwright.formats.schemas import conform
from deckwright.formats.tables import cell_items
from deckwright.formats.workbooks.cells import folded
from deckwright.project.game import Game
from deckwright.project.sources import DeckFiles, Source

# --- Which of a file's columns, or keys, plays which field of a deck.

NONE = "none"  # in place of a column: the field has none


@dataclass(frozen=True)
class Roles:
    """The fields that each column becomes. One that plays a field of ours keeps its own heading too."""

    listing: Listing
    record: Expectation
    fields: dict[str, tuple[str, ...]]
    spare: frozenset[str]  # fields that the mapping accounts for, so that a closed schema needn't list them
    freed: dict[str, str]  # a field that has no column, and the name that the column called so now has

    def without(self, dropped: Container[str]) -> "Roles":
        fields = {key: tuple(f for f in names if f not in dropped) for key, names in self.fields.items()}
        return replace(self, fields=fields)

    @property
    def names(self) -> list[str]:
        return [field for fields in self.fields.values() for field in fields]

    def applied(self, places: Collection[int]) -> Seq:
        """The entries at these places, with their fields named."""
        entries, table = self.listing.entries, self.listing.table
        same = not table and all(fields == (key,) for key, fields in self.fields.items())
        plan = {
            key: [(field, self.is_list(key, field), table and field in self.record.keys) for field in fields]
            for key, fields in self.fields.items()
        }
        named, budget = Seq(entries.at), [limits.VALUES]
        for place in places:
            entry = typed = entries[place]
            if not same and isinstance(typed, Map):
                entry = Map(typed.at)
                for key, value in typed.items():
                    for field, is_list, at_cell in plan[key]:
                        at = typed.where(key)
                        read = cell_items(value, at, budget) if is_list and value else value
                        # What is wrong with a field that we know is wrong in its cell, not in its heading.
                        entry.put(field, read, at, at if at_cell else typed.where_key(key))
            named.put(entry, entries.where(place))
        return named

    def is_list(self, key: str, field: str) -> bool:
        return key in self.listing.cells and self.record.field(field).types == {"array"}


def roles(listing: Listing, record: Expectation, columns: Map, any_case: bool) -> Roles:
    """`columns` is the deck's setting. With `any_case`, a key plays the field that it is spelt like.

    Raises ContentError if it names a field or a column that isn't there.
    """
    alike: dict[str, list[str]] = {}
    for heading in listing.headings:
        alike.setdefault(field_name(heading), []).append(heading)
    chosen = _chosen(columns, alike, record)
    played = {field: keys for field, keys in chosen.items() if keys}
    for field in record.keys if any_case and not listing.table else ():
        if field not in chosen and field_name(field) in alike:
            played[field] = alike[field_name(field)]
    if listing.keyed and "id" in record.keys and "id" not in chosen and "id" not in alike:
        played["id"] = [KEY]
    known = {field_name(field): field for field in record.keys if field not in chosen}
    taken = {field_name(field): field for field in chosen}
    fields, freed, spare = dict[str, tuple[str, ...]](), dict[str, str](), {KEY} if listing.keyed else set()
    for key in listing.headings:
        plays = [field for field, keys in played.items() if key in keys]
        own = known.get(field_name(key), key) if listing.table else key
        displaced = namesake if (namesake := taken.get(field_name(key))) not in plays else None
        if displaced:
            own = own if own != displaced else _respelt(own, listing.headings)
            freed |= {} if chosen[displaced] else {displaced: own}
        elif listing.table:
            own = next((field for field in plays if field_name(field) == field_name(key)), own)
        fields[key] = tuple(dict.fromkeys([own, *plays]))
        spare.update(fields[key] if displaced or len(fields[key]) > 1 else ())
    return Roles(listing, record, fields, frozenset(spare), freed)


def _respelt(key: str, taken: Container[str]) -> str:
    return key.capitalize() if key.capitalize() not in taken else key.upper()


def _chosen(columns: Map, alike: dict[str, list[str]], record: Expectation) -> dict[str, list[str]]:
    """Each field that the setting names, with its column under all its spellings."""
    known, chosen, findings = {field_name(key): key for key in record.keys}, {}, list[Finding]()
    headings = [heading for spellings in alike.values() for heading in spellings]
    for typed, value in columns.items():
        column, field = str(value), known.get(field_name(typed))
        keys = [] if column.lower() == NONE else alike.get(field_name(column))
        if field is None and keys == [] and record.closed and field_name(typed) in alike:
            chosen[typed] = list[str]()  # a column that isn't to be read
        elif field is None:
            swapped = field_name(column) in known and field_name(typed) in alike
            hint = "The field comes first, then its column. " if swapped else suggestion(typed, record.keys)
            remedy = f"{hint}The fields are {listed(record.keys)}."
            message = f"{quoted(typed)} is not one of this deck's own fields"
            findings.append(error("unknown-key", columns.where_key(typed), message, remedy))
        elif field in chosen:
            message = f"{quoted(field)} is given twice"
            findings.append(error("duplicate-key", columns.where_key(typed), message, "Remove one."))
        elif keys is None:
            findings.append(error("bad-value", columns.where(typed), *_no_column(column, headings)))
        else:
            chosen[field] = keys
    if findings:
        raise ContentError(findings)
    return chosen


def _no_column(column: str, headings: Iterable[str]) -> tuple[str, str]:
    remedy = f"{suggestion(column, headings)}It has {listed(map(quoted, headings)) or 'none'}."
    return f"the deck's file has no column or key {quoted(column)}", remedy


# --- One deck's entries: picked from its file, their fields named, and held to its schemas.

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
    from deckwright.formats.own_schemas.conforming import card_expectation, conform_cards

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


# --- Expansions: the entries that share a `set`.

_BASE = "base"  # the entries that have none


def entries_in(game: Game, names: Sequence[str]) -> frozenset[Location]:
    """The places of the entries in any of these sets. Case and spacing don't matter."""
    sets, typed = dict[str, set[Location]](), dict[str, str]()
    for entry in (
        entry for deck in game.content.entries.values() for entry in deck if entry.get("count") != 0
    ):
        for name in _sets_of(entry) or [_BASE]:
            sets.setdefault(field_name(name), set()).add(entry.at)
            typed.setdefault(field_name(name), name)
    chosen = [
        part for name in names for part in ([name] if field_name(name) in sets else split([name]) or [name])
    ]
    for name in (name for name in chosen if field_name(name) not in sets):
        known = f"There are {listed(map(quoted, typed.values()), most=10)}."
        hint = known if typed.keys() - {_BASE} else "Give the new entries one, as in `set: dinos`."
        raise UsageError(
            f"--set: {game.path} has no set {quoted(name)}. {suggestion(name, typed.values())}{hint}"
        )
    return frozenset[Location]().union(*(sets[field_name(name)] for name in chosen))


def _sets_of(entry: Map) -> list[str]:
    """A free-form card's field may be spelt `Set`, and hold a number or a list."""
    value = next((entry[key] for key in entry if field_name(key) == "set"), None)
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str | int | float) and (text := str(each).strip())]
