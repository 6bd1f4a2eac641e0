"""Change, add and delete a deck's entries in its file, whatever the format.

An entry is known by its index in the file's list, and a value by its heading there: a key, or a column.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from deckwright.core.budget import Budget
from deckwright.core.errors import ContentError
from deckwright.core.findings import Change, Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted
from deckwright.editing.files import Draft, EditableFile, EditRefused
from deckwright.editing.tables import TableEditor, format_cell
from deckwright.editing.values import Route, UnsafeEdit, is_same, merge_values, replace_at, to_edit_value
from deckwright.formats.delimited import detect_dialect
from deckwright.formats.folder import Folder, is_table
from deckwright.formats.listing import KEY_FIELD, Listing
from deckwright.formats.tables import split_list_cell
from deckwright.layout.field_roles import find_name_fields
from deckwright.project.entries import ColumnMap, map_deck_columns
from deckwright.project.sources import DeckFiles, DeckSource, describe_wanted_table

Values = Mapping[str, Any]  # by heading; None removes one
_NOTE = re.compile(r"\(column \d+\)")


def open_entries(folder: Folder, source: DeckSource, sources: Iterable[DeckSource]) -> "EntryFile":
    """Open a deck's file. `sources` are all the game's. Raises ContentError if it can't be read."""
    sharing = [each for each in sources if each.read_key == source.read_key]
    kind = _TableEntries if is_table(source.file) else _DocumentEntries
    return kind(EditableFile(folder, source.file), source, sharing)


class EntryFile(ABC):
    """A deck's entries as its file has them. Each edit returns a draft, or raises EditRefused."""

    def __init__(self, file: EditableFile, source: DeckSource, sharing: list[DeckSource]) -> None:
        self.file, self.source, self._sharing = file, source, sharing
        self.listing = self._read_listing(file.folder)
        self.entries = self.listing.entries
        self._routes: dict[int, Route] = {}  # of the entries that have been looked for in a document

    @cached_property
    def column_map(self) -> ColumnMap:
        """The fields that each heading supplies. Raises ContentError if `columns` doesn't fit the file."""
        source = self.source
        return map_deck_columns(self.listing, source)

    @cached_property
    def name_heading(self) -> str:
        """The heading or key under which the file has its entries' names, such as Title."""
        own, headings = self.find_heading("name"), tuple(self.column_map.fields)
        return own if own in headings else next(iter(find_name_fields(headings)), own)

    @cached_property
    def naming_headings(self) -> tuple[str, ...]:
        """The headings by which an entry is known, the best first: its id, its key in a mapping, its name."""
        added = [KEY_FIELD] if self.listing.has_added_key else []
        return self.find_heading("id"), *added, self.name_heading

    def find_heading(self, field: str) -> str:
        """Return the heading that supplies a field, or the field's own name if none does."""
        return next((key for key, fields in self.column_map.fields.items() if field in fields), field)

    def get_values(self, index: int) -> dict[str, Any]:
        """Return an entry's values as they are typed, but with a cell that holds a list as its items."""
        entry = self.entries[index]
        values = dict(entry) if isinstance(entry, Map) else {}
        for key, value in values.items():
            fields = self.column_map.fields.get(key, ()) if value else ()
            if any(self.column_map.is_list(key, field) for field in fields):
                values[key] = split_list_cell(value, entry.at, Budget(len(value) + 2))
        return values

    def get_notes(self, index: int) -> dict[str, str]:
        """Return the cells of an entry's row that aren't read, each under a name such as "(column 4)"."""
        return {}

    def has_key(self, index: int) -> bool:
        """Tell whether the entry stands in a mapping, and has its key there as a field."""
        entry = self.entries[index]
        if self.listing.is_table or not isinstance(entry, Map):
            return False
        return KEY_FIELD in entry and entry.where(KEY_FIELD) == entry.at

    def describe_place(self, index: int, heading: str = "") -> str:
        """Say where an entry or one of its values is, such as "line 4"."""
        entry = self.entries[index]
        has_value = isinstance(entry, Map) and heading in entry
        at: Location = entry.where(heading) if has_value else self.entries.where(index)
        return (at.cell if has_value else at.cell.rpartition(", column")[0]) or f"line {at.line}"

    def find_obstacle(self, index: int, heading: str = "") -> str:
        """Say why an entry or one of its values can't be edited here and where it can, or return ""."""
        why = self.file.obstacle or self._find_format_obstacle(index, heading)
        return why and self.file.describe_refusal(why, self.describe_place(index, heading))

    def with_values(self, changes: Mapping[int, Values]) -> Draft:
        """Return a draft with new values in the entries at these indexes."""

        def make_text() -> str:
            self._require_editable(changes)
            return self._set_values(changes)

        first = min(changes)
        return self.file.edit(self.describe_place(first, min(changes[first])), make_text)

    def with_entry(self, after: int, values: Values, copy: bool) -> Draft:
        """Return a draft with a new entry of these values. A `copy` has the rest of the entry before it."""
        return self.file.edit(self.describe_place(after), lambda: self._insert(after, [values], copy))

    def with_edits(self, changes: Mapping[int, Values], after: int, added: Sequence[Values]) -> Draft:
        """Return a draft with new values in some entries, and new entries after one."""

        def make_text() -> str:
            self._require_editable(changes)
            now = self._reopen(self._set_values(changes)) if changes else self
            return now._insert(after, added, copy=False)

        return self.file.edit(self.describe_place(after), make_text)

    def without_entry(self, index: int) -> Draft:
        """Return a draft without an entry."""

        def make_text() -> str:
            if len(self.entries) == 1:
                raise EditRefused("It is the deck's only entry. Add another first, or set its count to 0.")
            return self._delete({index})

        return self.file.edit(self.describe_place(index), make_text)

    def make_edited_copy(
        self, changes: Mapping[int, Values], added: Mapping[int, Sequence[Values]], deleted: Iterable[int]
    ) -> bytes:
        """Return the bytes of a copy with all these edits, even of a read-only file. Raises UnsafeEdit."""
        if self.file.is_workbook:
            raise UnsafeEdit(self.file.obstacle)
        self._require_editable(changes)
        now = self._reopen(self._set_values(changes)) if changes else self
        for after in sorted(added, reverse=True):
            now = now._reopen(now._insert(after, added[after], copy=False))
        shifted = {n + sum(len(added[after]) for after in added if after < n) for n in deleted}
        return now.file.make_draft(now._delete(shifted)).after if shifted else now.file.data

    def _read_listing(self, folder: Folder) -> Listing:
        listing = DeckFiles(folder, self._sharing).read_listing(self.source, found := list[Finding]())
        if listing is None:
            at = folder.locate_top(self.source.file)
            raise ContentError(found or [error("empty-file", at, "this file is empty", "Fill it in.")])
        return listing

    def _reopen(self, text: str) -> Self:
        file = EditableFile(self.file.make_folder(text), self.source.file)
        return type(self)(file, self.source, self._sharing)

    def _require_editable(self, changes: Mapping[int, Values]) -> None:
        for index, values in changes.items():
            for heading in values:
                if why := self._find_format_obstacle(index, heading):
                    raise UnsafeEdit(why)

    def _verify(self, text: str, expected: list[Any]) -> str:
        """Return the text if the deck's own reader finds just the expected entries in it."""

        def drop_blanks(entry: Any) -> Any:
            return {key: value for key, value in entry.items() if value} if isinstance(entry, dict) else entry

        found = self._read_listing(self.file.make_folder(text)).entries
        if len(found) != len(expected) or not all(
            one == other or is_same(drop_blanks(one), drop_blanks(other))
            for one, other in zip(found, expected, strict=True)
        ):
            raise UnsafeEdit("the file would then be read in another way, and other entries would change")
        return text

    def _expect_changed(self, changes: Mapping[int, Values]) -> list[Any]:
        return [{**entry, **changes[n]} if n in changes else entry for n, entry in enumerate(self.entries)]

    def _expect_added(self, after: int, entries: Iterable[Values]) -> list[Any]:
        return [*self.entries[: after + 1], *entries, *self.entries[after + 1 :]]

    def _expect_deleted(self, indexes: Container[int]) -> list[Any]:
        return [entry for index, entry in enumerate(self.entries) if index not in indexes]

    # Each format has these. The last three return the file's new text, verified, or raise UnsafeEdit.

    @abstractmethod
    def _find_format_obstacle(self, index: int, heading: str) -> str: ...

    @abstractmethod
    def _set_values(self, changes: Mapping[int, Values]) -> str: ...

    @abstractmethod
    def _insert(self, after: int, entries: Sequence[Values], copy: bool) -> str: ...

    @abstractmethod
    def _delete(self, indexes: set[int]) -> str: ...


class _DocumentEntries(EntryFile):
    """Entries that are the members of a list or a mapping, in YAML or JSON."""

    def _find_route(self, index: int) -> Route:
        entry, place = self.entries[index], self.entries.where(index)

        def is_entry(value: Any, at: Location, key_at: Location) -> bool:
            # An entry that is only a text, or that has a key, was made when the file was read.
            is_keyed = key_at == place != at and not isinstance(value, list)
            return is_keyed or (at == place and entry in (value, {"text": value}))

        if index not in self._routes:
            self._routes[index] = self.file.document.find_route(place, is_entry)
        return self._routes[index]

    def _find_format_obstacle(self, index: int, heading: str) -> str:
        try:
            document, route = self.file.document, self._find_route(index)
        except UnsafeEdit as why:
            return str(why)
        except ContentError as failure:
            return f"line {failure.findings[0].line} must be mended first"
        if not isinstance(self.entries[index], Map):
            return "it is not a set of fields"
        if isinstance(document.get_value(route), Map):
            return document.find_obstacle((*route, heading))
        is_there = heading in ("", "text") or (heading == KEY_FIELD and self.has_key(index))
        return document.find_obstacle(route) if is_there else "each entry here is only a text"

    def _set_values(self, changes: Mapping[int, Values]) -> str:
        document, new = self.file.document, dict[Route, Any]()
        keys = {
            n: values[KEY_FIELD] for n, values in changes.items() if KEY_FIELD in values and self.has_key(n)
        }
        if keys:  # rename those of one mapping, then start again on the result
            parent = self._find_route(min(keys))[:-1]
            keys = {n: key for n, key in keys.items() if self._find_route(n)[:-1] == parent}
            names = {str(self._find_route(n)[-1]): key for n, key in keys.items()}
            after = [names.get(key, key) for key in document.get_value(parent)]
            if not all(key and isinstance(key, str) for key in after) or len(set(after)) < len(after):
                raise EditRefused("Each entry needs a key of its own. Type one that no other has.")
            expected = self._expect_changed({n: {KEY_FIELD: key} for n, key in keys.items()})
            renamed = self._reopen(self._verify(document.with_keys(parent, names), expected))
            rest = {n: {k: v for k, v in changes[n].items() if k != KEY_FIELD} for n in keys}
            return renamed._set_values({**changes, **rest})
        for index, values in changes.items():
            route = self._find_route(index)
            old = document.get_value(route)
            new[route] = merge_values(old, values) if isinstance(old, Map) else values.get("text", old) or ""
        return self._verify(document.with_values(new), self._expect_changed(changes))

    def _insert(self, after: int, entries: Sequence[Values], copy: bool) -> str:
        document, route = self.file.document, self._find_route(after)
        neighbour = document.get_value(route)
        if not isinstance(self.entries[after], Map):
            raise UnsafeEdit("it is not a set of fields")
        members: list[tuple[str, Any]] = []
        for number, values in enumerate(map(dict, entries), 2):
            key = (
                str(values.pop(KEY_FIELD))
                if self.has_key(after) and KEY_FIELD in values
                else f"{route[-1]}-{number}"
            )
            members.append((key, values if copy or isinstance(neighbour, Map) else values.get("text")))
        if not copy:
            return self._verify(document.with_members(route, members), self._expect_added(after, entries))
        # Copy the neighbour's very text, then set those of the values that can be set there.
        [(key, values)] = members
        text = document.with_members(route, [(key, neighbour)], copy=True)
        entry = {**self.entries[after], KEY_FIELD: key} if self.has_key(after) else {**self.entries[after]}
        copied = self._reopen(self._verify(text, self._expect_added(after, [entry])))
        editable = {k: v for k, v in values.items() if not copied._find_format_obstacle(after + 1, k)}
        return copied._set_values({after + 1: editable}) if editable else text

    def _delete(self, indexes: set[int]) -> str:
        # Under a path with `*` they may be in several lists, and the last list's go first.
        parent = self._find_route(max(indexes))[:-1]
        steps = {n: route[-1] for n in indexes if (route := self._find_route(n))[:-1] == parent}
        text = self.file.document.without_members(parent, steps.values())
        self._verify(text, self._expect_deleted(steps))
        return self._reopen(text)._delete(rest) if (rest := indexes - steps.keys()) else text


class _TableEntries(EntryFile):
    """Entries that are the rows of a CSV or TSV file."""

    @cached_property
    def _table(self) -> TableEditor:
        known = describe_wanted_table(self._sharing).known
        return TableEditor(self.file.text, *detect_dialect(self.file.text, self.file.name, known))

    def get_notes(self, index: int) -> dict[str, str]:
        entry, cells = self.entries[index], self._table.read_cells(self.entries.where(index).line)
        read = {entry.where(key).column - 1 for key in entry}
        return {_name_note(column): text for column, text in enumerate(cells) if text and column not in read}

    def _find_format_obstacle(self, index: int, heading: str) -> str:
        is_missing = heading and heading not in self.listing.headings and "headings" in self.source.keys
        return f"the headings in game.yaml have no {quoted(heading)}" if is_missing else ""

    def _set_values(self, changes: Mapping[int, Values]) -> str:
        wide = self._add_columns(changes.values())
        cells, read = {}, {}
        for index, values in changes.items():
            known = {key: value for key, value in values.items() if key in wide.listing.headings}
            cells[wide.entries.where(index).line], read[index] = wide._format_cells(index, known)
        text = wide._table.with_cells(cells)
        expected = wide._expect_changed(read)
        if not all(any(expected[index].values()) for index in changes):
            raise UnsafeEdit("a row with nothing in it is no entry; delete it instead")
        return self._verify(text, expected)

    def _insert(self, after: int, entries: Sequence[Values], copy: bool) -> str:
        wide = self._add_columns(
            {k: v for k, v in each.items() if not _NOTE.fullmatch(k)} for each in entries
        )
        like, line = wide.entries[after], wide.entries.where(after).line
        # Only a copy has the notes too, in columns that aren't read.
        unread = set(range(len(wide._table.read_cells(line)))) - {like.where(key).column - 1 for key in like}
        notes = [{} if copy else {n: each.get(_name_note(n), "") for n in unread} for each in entries]
        rows = [
            wide._format_cells(after, {key: values.get(key) for key in like if key in values or not copy})
            for values in entries
        ]
        text = wide._table.with_rows(line, (cells | own for (cells, _), own in zip(rows, notes, strict=True)))
        return self._verify(text, wide._expect_added(after, ({**like, **read} for _, read in rows)))

    def _delete(self, indexes: set[int]) -> str:
        lines = (self.entries.where(index).line for index in indexes)
        return self._verify(self._table.without_rows(lines), self._expect_deleted(indexes))

    def _format_cells(self, index: int, values: Values) -> tuple[dict[int, str], dict[str, Any]]:
        """Return the text of each changed cell by column, and what will be read from it by heading."""
        entry = self.entries[index]
        cells, read = {}, {}
        for heading, value in values.items():
            is_nested = heading not in self.listing.plain_headings
            if not is_same(value, self.get_values(index)[heading]):
                text = cells[entry.where(heading).column - 1] = format_cell(value, entry[heading], is_nested)
                read[heading] = value if is_nested else text
        return cells, read

    def _add_columns(self, entries: Iterable[Values]) -> Self:
        """Return the file with a column for each of these values that isn't blank."""
        wide = self
        for heading in (key for values in entries for key in values if values[key]):
            if heading not in wide.listing.headings:
                text = wide._table.with_column(self.entries.at.line, heading)
                wide = wide._reopen(wide._verify(text, wide.entries))
                if heading not in wide.listing.headings:
                    raise UnsafeEdit(f"a column {quoted(heading)} wouldn't be read")
        return wide


def _name_note(column: int) -> str:
    return f"(column {column + 1})"


def edit_entries(file: EntryFile, changes: Sequence[Change]) -> Draft | None:
    """Return a draft with a fix's changes, or None unless they are all in this file's entries."""
    indexes = {entry.at: n for n, entry in reversed(list(enumerate(file.entries))) if isinstance(entry, Map)}
    if not all(change.at in indexes for change in changes):
        return None
    by_entry: dict[int, dict[str, Any]] = {}
    for at, (field, *route), value in changes:
        values = by_entry.setdefault(indexes[at], {})
        heading = file.find_heading(str(field))
        old = values.get(heading, file.get_values(indexes[at]).get(heading))
        values[heading] = replace_at(old, tuple(route), to_edit_value(value))
    return file.with_values(by_entry)


def edit_mapping(file: EditableFile, at: Location, values: Values) -> Draft:
    """Return a draft with new values in the mapping at a place, such as a check."""

    def make_text() -> str:
        route = file.document.find_route(at, lambda value, *_: isinstance(value, Map) and value.at == at)
        new = merge_values(file.document.get_value(route), to_edit_value(dict(values)))
        return file.document.with_values({route: new})

    return file.edit(f"line {at.line}", make_text)
