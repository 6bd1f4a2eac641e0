"""Combine two changes of one value, or of one file.

A merge has three versions: the `base`, and `ours` and `theirs`, which were each made from it. Undo is a merge
too: of the change from after an edit to before it, into the file as it is now.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deckwright.core.errors import ContentError
from deckwright.editing.entries import EntryFile, open_entries
from deckwright.editing.files import EditableFile
from deckwright.editing.matching import (
    Revised,
    follow_in_order,
    follow_items,
    list_parts,
    name_item,
    recognise_items,
)
from deckwright.editing.values import UnsafeEdit, count_common_prefix, find_differences, freeze, is_same
from deckwright.formats.folder import JSON_SUFFIX, YAML_SUFFIXES, Folder, is_table
from deckwright.formats.listing import KEY_FIELD
from deckwright.project.sources import DeckSource

Where = tuple[str, ...]  # keys, and the names of items
ABSENT: Any = object()  # in place of a key or an item that one version lacks


class Difference(NamedTuple):
    """One thing that ours changes in theirs."""

    where: Where
    ours: Any
    theirs: Any
    is_clash: bool  # theirs had changed it too


@dataclass
class Merge:
    """Makes in theirs the changes from the base to ours, and lists what that changes.

    Where both have changed one value, `settle` is given ours and theirs, and returns the one to keep.
    """

    settle: Callable[[Any, Any], Any] = lambda ours, theirs: ours
    differences: list[Difference] = field(default_factory=list)

    @property
    def has_clash(self) -> bool:
        """Whether a change of theirs has been lost."""
        return any(each.is_clash for each in self.differences)

    def combine(self, base: Any, ours: Any, theirs: Any, where: Where = ()) -> Any:
        """Return theirs with our changes."""
        if _is_same(base, ours) or _is_same(ours, theirs):
            return theirs
        if isinstance(ours, dict) and isinstance(theirs, dict):
            return self._combine_mappings(base if isinstance(base, dict) else {}, ours, theirs, where)
        if isinstance(ours, list) and isinstance(theirs, list):
            has_records = any(isinstance(item, dict) for item in (*ours, *theirs))
            combine = self._combine_records if has_records else self._combine_runs
            return combine(base if isinstance(base, list) else [], ours, theirs, where)
        return self._choose(base, ours, theirs, where)

    def _combine_mappings(self, base: Any, ours: Any, theirs: Any, where: Where) -> dict[str, Any]:
        versions = base, ours, theirs
        # Entries that stand under keys are merged as a list is, so that a new key is seen as a new name.
        if all(
            isinstance(item, dict) and KEY_FIELD not in item for each in versions for item in each.values()
        ):
            old, mine, other = ([{KEY_FIELD: key, **item} for key, item in each.items()] for each in versions)
            entries = map(dict, self._combine_records(old, mine, other, where))
            return {entry.pop(KEY_FIELD): entry for entry in entries}
        merged = {}
        for key in {**theirs, **ours}:
            old, mine, other = (each.get(key, ABSENT) for each in versions)
            if mine is ABSENT and not where and isinstance(old, dict) and isinstance(other, dict):
                merged[key] = (
                    self.combine(old, {}, other, (key,)) or ABSENT
                )  # a section goes with its last key
            else:
                merged[key] = self.combine(old, mine, other, (*where, key))
        return Revised({key: value for key, value in merged.items() if value is not ABSENT}, theirs)

    def _choose(self, base: Any, ours: Any, theirs: Any, where: Where) -> Any:
        if _is_same(base, ours) or _is_same(ours, theirs):
            return theirs
        is_clash = not _is_same(base, theirs)
        if (chosen := self.settle(ours, theirs) if is_clash else ours) is not theirs:
            self.differences.append(Difference(where, chosen, theirs, is_clash))
        return chosen

    def _combine_runs(self, base: list[Any], ours: list[Any], theirs: list[Any], where: Where) -> list[Any]:
        """Merge lists of words or lines, a stretch of the base at a time. Changes that overlap are one."""
        changes = sorted(
            (old.start, old.stop, side, len(new) - len(old))
            for side, items in enumerate((ours, theirs))
            for old, new in find_differences(list(map(freeze, base)), list(map(freeze, items)))
        )
        merged, done, shifts = [], 0, [0, 0]
        while changes:
            start, stop = changes[0][:2]
            starts = [start + shift for shift in shifts]
            while changes and (changes[0][0] < stop or changes[0][0] == start):
                _, end, side, growth = changes.pop(0)
                stop = max(stop, end)
                shifts[side] += growth
            mine, other = ours[starts[0] : stop + shifts[0]], theirs[starts[1] : stop + shifts[1]]
            merged += base[done:start]
            if start == stop:
                merged += self._combine_additions(mine, other, where)
            else:
                merged += self._choose(base[start:stop], mine, other, where)
            done = stop
        return merged + base[done:]

    def _combine_additions(self, ours: list[Any], theirs: list[Any], where: Where) -> list[Any]:
        """Keep what both have added at one place, once."""
        if _has_run(theirs, ours):
            return theirs
        self.differences.append(Difference(where, ours, ABSENT, False))
        return ours if _has_run(ours, theirs) else theirs + ours

    def _combine_records(
        self, base: list[Any], ours: list[Any], theirs: list[Any], where: Where
    ) -> list[Any]:
        """Merge lists of mappings, such as cards, each with the one that it is, wherever that now stands."""
        merged = []
        for record in _order_records(records := _line_up(base, ours, theirs)):
            name = name_item(record.theirs) or name_item(record.ours) or name_item(record.base)
            merged.append(
                self.combine(record.base, record.ours, record.theirs, (*where, name) if name else where)
            )
        if _is_reordered_by_us(records):
            self.differences.append(Difference((*where, "order"), "as you left it", "as it was", False))
        return [item for item in merged if item is not ABSENT]


@dataclass(eq=False)
class _Record:
    """One item in the three versions of a list, with its index in each that has it."""

    base: Any = ABSENT
    ours: Any = ABSENT
    theirs: Any = ABSENT
    places: dict[str, int] = field(default_factory=dict)  # by the version's name

    def put(self, version: str, items: list[Any], index: int) -> "_Record":
        setattr(self, version, items[index])
        self.places[version] = index
        return self


def _line_up(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[_Record]:
    """Find each item in all three versions. Theirs is known by ours if it can be, and else by the base's."""
    records = [_Record().put("base", base, index) for index in range(len(base))]
    for index, origin in enumerate(follow_items(base, ours)):
        if origin is None:
            records.append(_Record())
        records[-1 if origin is None else origin].put("ours", ours, index)
    left = list(range(len(theirs)))
    for version in ("ours", "base"):
        free = [each for each in records if version in each.places and "theirs" not in each.places]
        matches = recognise_items(
            [getattr(each, version) for each in free], [theirs[index] for index in left]
        )
        for index, match in zip(left, matches, strict=True):
            if match is not None:
                free[match].put("theirs", theirs, index)
        left = [index for index, match in zip(left, matches, strict=True) if match is None]
    return records + [_Record().put("theirs", theirs, index) for index in left]


def _list_in(version: str, records: Iterable[_Record]) -> list[_Record]:
    return sorted((each for each in records if version in each.places), key=lambda each: each.places[version])


def _is_reordered_by_us(records: list[_Record]) -> bool:
    shared = [each for each in records if len(each.places) == 3]
    return _list_in("ours", shared) != _list_in("base", shared) == _list_in("theirs", shared)


def _order_records(records: list[_Record]) -> Iterator[_Record]:
    """Yield them in their order, or in ours if only we changed it. The rest follow their neighbours."""
    leading, other = ("ours", "theirs") if _is_reordered_by_us(records) else ("theirs", "ours")
    followers, last = defaultdict[_Record | None, list[_Record]](list), None
    for record in _list_in(other, records):
        if leading in record.places:
            last = record
        else:
            followers[last].append(record)
    yield from followers[None]
    for record in _list_in(leading, records):
        yield from (record, *followers[record])


def _has_run(items: list[Any], run: list[Any]) -> bool:
    return any(items[start : start + len(run)] == run for start in range(len(items) - len(run) + 1))


def _is_same(one: Any, other: Any) -> bool:
    return one is other if one is ABSENT or other is ABSENT else is_same(one, other)


class FileMerger:
    """Merges versions of one of a game's files, given as bytes. Raises ContentError if one can't be read."""

    def __init__(self, folder: Folder, name: str, sources: Iterable[DeckSource]) -> None:
        self._folder, self._name, self._sources = folder, name, list(sources)
        own = (each for each in self._sources if each.path == folder.locate(name) and is_table(name))
        self._table = next(own, None)
        self._is_document = name.lower().endswith((*YAML_SUFFIXES, JSON_SUFFIX))

    def compare(self, merge: Merge, base: bytes, ours: bytes, theirs: bytes) -> Any:
        """Return what the merged file would hold."""
        return merge.combine(*map(self._read, (base, ours, theirs)))

    def find_nearest(self, versions: Sequence[bytes], data: bytes) -> bytes:
        """Return the first of the versions that differ least from this one, in any order or style."""
        parts = Counter(list_parts(self._read(data)))

        def count_differences(version: bytes) -> int:
            others = Counter(list_parts(self._read(version)))
            return ((parts - others) + (others - parts)).total()

        return min(versions, key=count_differences)

    def write(self, merge: Merge, base: bytes, ours: bytes, theirs: bytes) -> bytes:
        """Return the merged file, with all the rest as theirs has it. May raise UnsafeEdit."""
        if base == theirs:
            return ours
        merged = self.compare(merge, base, ours, theirs)
        if not merge.differences:
            return theirs
        file = self._open(theirs)
        old, mine, other = (self._open(data).text.split("\n") for data in (base, ours, theirs))

        def try_lines(lines: list[str]) -> bytes | None:
            with suppress(ContentError, UnsafeEdit):
                return (
                    data
                    if is_same(self._read(data := file.make_draft("\n".join(lines)).after), merged)
                    else None
                )
            return None

        # Whole lines bring their comments with them, so they are best wherever they come to the same.
        # Where both have changed a line, both are kept, so that no comment of theirs is lost.
        if data := try_lines(Merge(lambda ours, theirs: theirs + ours).combine(old, mine, other)):
            return data
        data = self._rewrite(file, merged)
        # An entry that is put back among others that have been sorted can still have its own lines.
        written = self._open(data).text.split("\n")
        added = [mine[new.start : new.stop] for gone, new in find_differences(old, mine) if not gone]
        return (len(added) == 1 and try_lines(_replace_addition(other, written, added[0]))) or data

    def _rewrite(self, file: EditableFile, data: Any) -> bytes:
        if self._table:
            return _rewrite_rows(open_entries(file.folder, self._table, self._sources), data)
        return file.make_draft(
            file.document.with_values({(): data}) if self._is_document else "\n".join(data)
        ).after

    def _open(self, data: bytes) -> EditableFile:
        return EditableFile(self._folder.with_draft(self._name, data), self._name)

    def _read(self, data: bytes) -> Any:
        file = self._open(data)
        if self._table:
            return _list_rows(open_entries(file.folder, self._table, self._sources))
        return file.document.data if self._is_document else file.text.split("\n")


def _replace_addition(before: list[str], after: list[str], lines: list[str]) -> list[str]:
    """Return the lines `before`, with other lines where `after` first has more."""
    start = count_common_prefix(before, after)
    return before[:start] + lines + before[start:]


def _list_rows(file: EntryFile) -> list[dict[str, Any]]:
    """Return a table's entries without their blank cells, so that a new column changes no other row."""
    return [
        {k: v for k, v in file.get_values(n).items() if v} | file.get_notes(n)
        for n in range(len(file.entries))
    ]


def _rewrite_rows(file: EntryFile, wanted: list[dict[str, Any]]) -> bytes:
    rows, last = _list_rows(file), 0
    changes, added = {}, defaultdict[int, list[dict[str, Any]]](list)
    for was, row in zip(matches := follow_in_order(rows, wanted), wanted, strict=True):
        if was is None:
            added[last].append(row)
        elif not is_same(rows[last := was], row):
            changes[was] = {
                key: row.get(key) for key in rows[was] | row if rows[was].get(key) != row.get(key)
            }
    return file.make_edited_copy(changes, added, (n for n in range(len(rows)) if n not in matches))
