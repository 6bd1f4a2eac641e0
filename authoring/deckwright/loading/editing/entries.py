"""A deck's entries as its file has them, and drafts with one changed, added or deleted.

An entry is known by its number in the file's list, and a value by its heading there: a key, or a column.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.loading.deck_files import DeckFiles
from deckwright.loading.editing.files import Draft, OpenFile
from deckwright.loading.sources import Source
from deckwright.reading.columns import Roles, roles
from deckwright.reading.editing.values import Unsafe, same
from deckwright.reading.folder import Folder
from deckwright.reading.formats import JSON
from deckwright.reading.listing import KEY, Listing
from deckwright.reading.tables import cell_items

Values = Mapping[str, Any]  # by heading; None takes one away
_LAST = "it is the only entry, and a deck needs one; a count of 0 leaves it out"


class EntryFile(ABC):
    def __init__(self, file: OpenFile, source: Source, sharing: list[Source]) -> None:
        self.file, self.source, self._sharing = file, source, sharing
        self.listing = self._listing(file.folder)
        self.entries = self.listing.entries

    def _listing(self, folder: Folder) -> Listing:
        listing = DeckFiles(folder, self._sharing).listing(self.source, found := list[Finding]())
        if listing is None:
            at = folder.top_of(self.source.file)
            raise ContentError(found or [error("empty-file", at, "this file is empty", "Fill it in.")])
        return listing

    @cached_property
    def roles(self) -> Roles:
        columns, is_json = self.source.keys.section("columns"), self.source.file.lower().endswith(JSON)
        return roles(self.listing, self.source.record, columns, is_json)

    def heading_of(self, field: str) -> str:
        return next((key for key, fields in self.roles.fields.items() if field in fields), field)

    def values(self, number: int) -> dict[str, Any]:
        """As typed, but a cell that holds a list gives its items."""
        entry = self.entries[number]
        return {
            key: cell_items(value, entry.at, [len(value) + 2]) if value and self._holds_a_list(key) else value
            for key, value in (entry.items() if isinstance(entry, Map) else ())
        }

    def has_key(self, number: int) -> bool:
        """Whether the entry stands in a mapping, and has its key there as a field."""
        entry = self.entries[number]
        return (
            isinstance(entry, Map)
            and KEY in entry
            and entry.where(KEY) == entry.at
            and not self.listing.table
        )

    def _holds_a_list(self, heading: str) -> bool:
        return any(self.roles.is_list(heading, field) for field in self.roles.fields.get(heading, ()))

    def place(self, number: int, heading: str = "") -> str:
        entry = self.entries[number]
        known = isinstance(entry, Map) and heading in entry
        at: Location = entry.where(heading) if known else self.entries.where(number)
        return (at.cell if known else at.cell.rpartition(", column")[0]) or f"line {at.line}"

    def obstacle(self, number: int, heading: str = "") -> str:
        """Why this value, or all of the entry, can't be edited, and where it can; or nothing."""
        why = self.file.obstacle or self._obstacle(number, heading)
        return why and self.file.refusal(why, self.place(number, heading))

    def with_values(self, changes: Mapping[int, Values]) -> Draft:
        with self.file.editing(self.place(min(changes), min(changes[min(changes)]))):
            self._require_free(changes)
            return self.file.draft(self._with_values(changes))

    def with_entry(self, after: int, values: Values, copy: bool) -> Draft:
        """A `copy` of that entry, but for the values; or else one with only them."""
        with self.file.editing(self.place(after)):
            return self.file.draft(
                self._with_copy(after, values) if copy else self._with_new(after, [values])
            )

    def without(self, number: int) -> Draft:
        with self.file.editing(self.place(number)):
            if len(self.entries) == 1:
                raise Unsafe(_LAST)
            return self.file.draft(self._without({number}))

    def revised(
        self, changes: Mapping[int, Values], added: Mapping[int, Sequence[Values]], gone: Iterable[int]
    ) -> bytes:
        """All of those at once, for a copy of the file; so it may be read-only. Raises Unsafe."""
        if self.file.is_workbook:
            raise Unsafe(self.file.obstacle)
        self._require_free(changes)
        file = self._reopened(self._with_values(changes)) if changes else self
        for after in sorted(added, reverse=True):
            file = file._reopened(file._with_new(after, added[after]))
        moved = {n + sum(len(added[after]) for after in added if after < n) for n in gone}
        return file.file.draft(file._without(moved)).after if moved else file.file.data

    def _require_free(self, changes: Mapping[int, Values]) -> None:
        for number, values in changes.items():
            if why := next(filter(None, (self._obstacle(number, key) for key in values)), ""):
                raise Unsafe(why)

    def _reopened(self, text: str) -> Self:
        return type(self)(OpenFile(self.file.as_if(text), self.source.file), self.source, self._sharing)

    def _holding(self, text: str, expected: list[Any]) -> str:
        """The text, if the deck's own reader finds just those entries in it."""

        def filled(entry: Any) -> Any:
            return {key: value for key, value in entry.items() if value} if isinstance(entry, dict) else entry

        found = self._listing(self.file.as_if(text)).entries
        if len(found) != len(expected) or not all(
            one == other or same(filled(one), filled(other))
            for one, other in zip(found, expected, strict=True)
        ):
            raise Unsafe("the file would then be read in another way, and other entries would change")
        return text

    def _but(self, changes: Mapping[int, Values]) -> list[Any]:
        return [{**entry, **changes[n]} if n in changes else entry for n, entry in enumerate(self.entries)]

    def _plus(self, after: int, entries: Iterable[Values]) -> list[Any]:
        return [*self.entries[: after + 1], *entries, *self.entries[after + 1 :]]

    def _less(self, numbers: set[int]) -> list[Any]:
        return [entry for number, entry in enumerate(self.entries) if number not in numbers]

    @abstractmethod
    def _obstacle(self, number: int, heading: str) -> str: ...

    @abstractmethod
    def _with_values(self, changes: Mapping[int, Values]) -> str: ...

    @abstractmethod
    def _with_copy(self, after: int, values: Values) -> str: ...

    @abstractmethod
    def _with_new(self, after: int, entries: Sequence[Values]) -> str: ...

    @abstractmethod
    def _without(self, numbers: set[int]) -> str: ...
