"""The decks' files, each read once however many decks share it."""

from collections.abc import Hashable, Iterable
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.wording import field_name
from deckwright.loading.sources import Source
from deckwright.reading.documents import empty_file, read_document, require_room, values_in
from deckwright.reading.folder import Folder
from deckwright.reading.formats import JSON, is_table
from deckwright.reading.listing import Listing, listing_at, listing_in
from deckwright.reading.schemas import conform
from deckwright.reading.tables import Wanted, read_table


class DeckFiles:
    def __init__(self, folder: Folder, sources: Iterable[Source]) -> None:
        self.folder = folder
        self._sharing: dict[Hashable, list[Source]] = {}
        for source in sources:
            self._sharing.setdefault(source.part, []).append(source)
        self._read: dict[Hashable, tuple[Any, list[Finding]]] = {}
        self._lists: dict[Hashable, Listing] = {}
        self._spent = 0

    def listing(self, source: Source, findings: list[Finding]) -> Listing | None:
        """All the entries of its file, sheet or list. None if there are none to be had."""
        if source.part not in self._read:
            self._read[source.part] = self._data(self._sharing[source.part])
        self.folder.opened.add(source.file)  # each deck may spell the path in its own way
        data, found = self._read[source.part]
        findings += found
        if data is None or isinstance(data, Listing):
            return data
        which = (source.part, source.keys.get("list"))
        if which not in self._lists and (listing := self._list_in(data, source, findings)):
            self._lists[which] = listing
        return self._lists.get(which)

    def _list_in(self, data: Any, source: Source, findings: list[Finding]) -> Listing | None:
        at = Location(self.folder.shown(source.file))
        try:
            if "list" in source.keys:
                at = source.keys.where("list")
                return listing_at(data, str(source.keys["list"]))
            listing = listing_in(data, source.deck, source.file.lower().endswith(JSON))
        except Mistake as mistake:
            raise ContentError([mistake.at(at)]) from None
        if listing is None:
            conform(data, source.schema, at, findings)
        return listing

    def count(self, source: Source, entries: Any) -> None:
        """Counts what a deck has taken, whose cells may have become lists."""
        first, *others = self._sharing[source.part]
        if not others and not is_table(source.file):
            return
        values, name = values_in(entries), _counted_as(first)
        self.folder.values[name] = max(values, self.folder.values.get(name, 0))
        require_room(self.folder, first.file)
        self.spend(source, values)

    def spend(self, source: Source, values: int) -> None:
        """A shared file counts once against the game's values, so this bounds what its decks make of it."""
        self._spent += values
        if self._spent > (most := limits.SHARED_VALUES):
            message = f"with this one the decks take or filter over {most:,} values"
            raise refusal("limit", source.keys.at, message, "Share the file among fewer decks, or split it.")

    def _data(self, sharing: list[Source]) -> tuple[Any, list[Finding]]:
        first, found = sharing[0], list[Finding]()
        try:
            if not is_table(first.file):
                return read_document(self.folder, first.file, first.schema, found), found
            require_room(self.folder, first.file)
            wanted = wanted_of(sharing)
            listing = self.folder.remembered(
                first.file, wanted, lambda folder, own: read_table(folder, first.file, wanted, own), found
            )
            if listing is None:
                raise empty_file(self.folder, first.file, first.schema)
        except ContentError as failure:
            return None, [*found, *failure.findings]
        except Mistake as mistake:
            return None, [mistake.at(source.keys.where("sheet")) for source in sharing]
        nested = len(listing.cells) < len(listing.headings)
        cells = 1 + len(listing.entries) * (1 + 2 * len(listing.headings))
        self.folder.values[_counted_as(first)] = values_in(listing.entries) if nested else cells
        return listing, found


def _counted_as(source: Source) -> str:
    return f"{source.file}\0{source.part}" if is_table(source.file) else source.file


def wanted_of(sharing: list[Source]) -> Wanted:
    known, counts = set[str](), set[str]()
    for source in sharing:
        columns = {field_name(field): str(column) for field, column in source.keys.section("columns").items()}
        named = [column for column in columns.values() if column.lower() != "none"]
        known.update(map(field_name, [*source.record.keys, *source.keys.section("where"), *named]))
        counts.add(field_name(columns.get("count", "count")))
    # With no fields of the designer's own, "#" marks a column of notes.
    notes, first = all(source.record.closed for source in sharing), sharing[0]
    return Wanted(frozenset(known), frozenset(counts), notes, str(first.keys.get("sheet", "")), first.part[2])
