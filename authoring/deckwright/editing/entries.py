"""Values that are known by where they were typed, as a fix's and a shape's are, to a draft."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from deckwright.core.errors import ContentError
from deckwright.core.findings import Change, Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.editing.documents import Document
from deckwright.editing.files import Draft, OpenFile, Refused
from deckwright.editing.tables import Table, cell_text
from deckwright.editing.values import Route, Unsafe, as_typed, replaced, same, updated
from deckwright.formats.delimited import dialect_of
from deckwright.formats.folder import JSON, Folder, is_table
from deckwright.formats.listing import KEY, Listing
from deckwright.formats.tables import cell_items
from deckwright.project.entries import Roles, roles
from deckwright.project.sources import DeckFiles, Source, wanted_of

# --- A deck's entries as its file has them, and drafts with one changed, added or deleted.
# --- An entry is known by its number in the file's list, and a value by its heading there: a key, or a
# --- column.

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


# --- Entries that are the members of a list or a mapping, in YAML or JSON.


class Members(EntryFile):
    @cached_property
    def _routes(self) -> dict[int, Route]:
        return {}

    def _route(self, number: int) -> Route:
        if number not in self._routes:
            self._routes[number] = self._find(number)
        return self._routes[number]

    def _find(self, number: int) -> Route:
        entry, place = self.entries[number], self.entries.where(number)

        def is_it(value: Any, at: Location, key_at: Location) -> bool:
            # An entry that is only a text, or that has a key, was made when the file was read.
            is_keyed = key_at == place != at and isinstance(value, Map)
            return is_keyed or (at == place and entry in (value, {"text": value}))

        return self.file.document.route_to(is_it)

    def _obstacle(self, number: int, heading: str) -> str:
        try:
            document, route = self.file.document, self._route(number)
        except Unsafe as why:
            return str(why)
        except ContentError as failure:
            return f"line {failure.findings[0].line} must be mended first"
        if not isinstance(self.entries[number], Map):
            return "it is not a set of fields"
        if not isinstance(document.value(route), Map):
            return document.obstacle(route) if heading in ("", "text") else "each entry here is only a text"
        return document.obstacle((*route, heading))

    def _with_values(self, changes: Mapping[int, Values]) -> str:
        document, new = self.file.document, dict[Route, Any]()
        for number, values in changes.items():
            old = document.value(route := self._route(number))
            if KEY in values and self.has_key(number):
                taken = {"", *document.value(route[:-1])} - {route[-1]}
                if not isinstance(values[KEY], str) or values[KEY] in taken:
                    raise Refused("Each entry needs a key of its own. Type one that no other has.")
                renamed = self._holding(
                    document.with_key(route, str(values[KEY])), self._but({number: {KEY: values[KEY]}})
                )
                rest = {**changes, number: {key: value for key, value in values.items() if key != KEY}}
                return self._reopened(renamed)._with_values(rest)
            if isinstance(old, Map):
                new[route] = updated(old, values)
            else:
                new[route] = values["text"] or ""
        return self._holding(document.with_values(new), self._but(changes))

    def _keyed(self, after: int, values: Values, nth: int = 0) -> tuple[str, dict[str, Any]]:
        """The key that a new entry gets in a mapping, and its other values."""
        route, own = self._route(after), dict(values)
        return str(own.pop(KEY)) if self.has_key(after) else f"{route[-1]}-{nth + 2}", own

    def _with_copy(self, after: int, values: Values) -> str:
        document, route, (key, own) = self.file.document, self._route(after), self._keyed(after, values)
        text = document.with_members(route, [(key, document.value(route))], copy=True)
        entry = {**self.entries[after], **({KEY: key} if own != values else {})}
        more = self._reopened(self._holding(text, self._plus(after, [entry])))
        free = {key: value for key, value in own.items() if not more._obstacle(after + 1, key)}
        return more._with_values({after + 1: free}) if free else text

    def _with_new(self, after: int, entries: Sequence[Values]) -> str:
        document, route = self.file.document, self._route(after)
        keyed = (self._keyed(after, values, nth) for nth, values in enumerate(entries))
        members = [
            (key, own if isinstance(document.value(route), Map) else own["text"]) for key, own in keyed
        ]
        return self._holding(document.with_members(route, members), self._plus(after, entries))

    def _without(self, numbers: set[int]) -> str:
        """Under a path with `*` they may be in several lists, and the last list's go first."""
        within = self._route(max(numbers))[:-1]
        steps = {n: route[-1] for n in numbers if (route := self._route(n))[:-1] == within}
        text = self._holding(self.file.document.without(within, steps.values()), self._less({*steps}))
        return self._reopened(text)._without(rest) if (rest := numbers - steps.keys()) else text


# --- Entries that are the rows of a CSV or TSV file.


class Rows(EntryFile):
    @cached_property
    def _table(self) -> Table:
        text = self.file.text
        return Table(text, dialect_of(text, self.file.name, wanted_of(self._sharing).known))

    def _obstacle(self, number: int, heading: str) -> str:
        lacking = heading and heading not in self.listing.headings and "headings" in self.source.keys
        return f"the headings in game.yaml have no {quoted(heading)}" if lacking else ""

    def _cells(self, number: int, values: Values) -> tuple[dict[int, str], dict[str, Any]]:
        """Each one's text by its column, and what will be read under its heading."""
        entry, cells, read = self.entries[number], {}, {}
        for heading, value in values.items():
            nested = heading not in self.listing.cells
            if not same(value, self.values(number)[heading]):
                text = cells[entry.where(heading).column - 1] = cell_text(value, entry[heading], nested)
                read[heading] = value if nested else text
        return cells, read

    def _with_columns(self, headings: Iterable[str]) -> Self:
        file = self
        for heading in headings:
            if heading not in file.listing.headings:
                wider = file._reopened(
                    file._holding(file._table.with_column(self.entries.at.line, heading), file.entries)
                )
                if heading not in wider.listing.headings:
                    raise Unsafe(f"a column {quoted(heading)} wouldn't be read")
                file = wider
        return file

    def _with_values(self, changes: Mapping[int, Values]) -> str:
        file = self._with_columns(key for values in changes.values() for key in values if values[key])
        known = {
            n: {k: v for k, v in values.items() if k in file.listing.headings}
            for n, values in changes.items()
        }
        cells = {number: file._cells(number, values) for number, values in known.items()}
        text = file._table.with_cells({file.entries.where(n).line: texts for n, (texts, _) in cells.items()})
        expected = file._but({number: read for number, (_, read) in cells.items()})
        if not all(any(expected[number].values()) for number in changes):
            raise Unsafe("a row with nothing in it is no entry; delete it instead")
        return self._holding(text, expected)

    def _with_copy(self, after: int, values: Values) -> str:
        return self._with_new(after, [values], copy=True)

    def _with_new(self, after: int, entries: Sequence[Values], copy: bool = False) -> str:
        file = self._with_columns(key for values in entries for key in values if values[key])
        like, line = file.entries[after], file.entries.where(after).line
        own = {like.where(key).column - 1 for key in like}
        # Only a copy has the notes too, in columns that aren't read.
        blanks = {column: "" for column in range(file._table.width(line)) if not (copy or column in own)}
        rows = [
            file._cells(after, {key: values.get(key) for key in like if key in values or not copy})
            for values in entries
        ]
        text = file._table.with_rows(line, (cells | blanks for cells, _ in rows))
        return self._holding(text, file._plus(after, ({**like, **read} for _, read in rows)))

    def _without(self, numbers: set[int]) -> str:
        lines = (self.entries.where(number).line for number in numbers)
        return self._holding(self._table.without(lines), self._less(numbers))


# --- A deck's file, opened as the kind that it is.


def open_entries(folder: Folder, source: Source, sources: Iterable[Source]) -> "EntryFile":
    """Raises ContentError if its file can't be read. `sources` are all the game's."""
    sharing = [each for each in sources if each.part == source.part]
    return (Rows if is_table(source.file) else Members)(OpenFile(folder, source.file), source, sharing)


# --- Values that are known by where they were typed, as a fix's and a shape's are, to a draft.


def in_entries(file: EntryFile, changes: Sequence[Change]) -> Draft | None:
    """None unless they are all in that file's entries."""
    numbers = {entry.at: n for n, entry in reversed(list(enumerate(file.entries))) if isinstance(entry, Map)}
    if not all(change.at in numbers for change in changes):
        return None
    values: dict[int, dict[str, Any]] = {}
    for at, (field, *within), value in changes:
        own, heading = values.setdefault(numbers[at], {}), file.heading_of(str(field))
        old = own.get(heading, file.values(numbers[at]).get(heading))
        own[heading] = replaced(old, tuple(within), as_typed(value))
    return file.with_values(values)


def in_mapping(file: OpenFile, at: Location, values: Mapping[str, Any]) -> Draft:
    """None takes a key away."""
    with file.editing(f"line {at.line}"):
        route = route_to_mapping(file.document, at)
        new = updated(file.document.value(route), as_typed(dict(values)))
        return file.draft(file.document.with_values({route: new}))


def route_to_mapping(document: Document, at: Location) -> Route:
    return document.route_to(lambda value, *_: isinstance(value, Map) and value.at == at)
