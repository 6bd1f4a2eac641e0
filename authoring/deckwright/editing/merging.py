"""Tell which item of a list is which after it has changed, and combine two changes of one value or file.

A merge has three versions: the `base`, and `ours` and `theirs`, which were each made from it. Undo is a merge
too: of the change from after an edit to before it, into the file as it is now.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deckwright.core.errors import ContentError
from deckwright.editing.entries import EntryFile, open_entries
from deckwright.editing.files import EditableFile
from deckwright.editing.values import UnsafeEdit, find_differences, freeze, is_same, match_items
from deckwright.formats.folder import JSON_SUFFIX, YAML_SUFFIXES, Folder, is_table
from deckwright.formats.listing import KEY_FIELD
from deckwright.layout.field_roles import find_name_fields
from deckwright.project.sources import DeckSource

Matches = list[int | None]  # for each new item, the index of the old one that it is
Namer = Callable[[Any], str]

ABSENT: Any = object()  # in place of a key or an item that one version lacks
_MOST_COMPARED = 10_000  # pairs of changed items


def name_item(item: Any) -> str:
    """Return a mapping's id or name, or nothing."""
    if not isinstance(item, dict):
        return ""
    keys = [*(key for key in item if key.lower() in ("id", KEY_FIELD)), *find_name_fields(tuple(item))]
    return next((item[key] for key in keys if item[key] and isinstance(item[key], str)), "")


def recognise_items(old: Sequence[Any], new: Sequence[Any], name_of: Namer = name_item) -> Matches:
    """Match the items of a list that anything may have changed. Where they stand counts for nothing.

    An item is known by all that it holds, or else by its name. One with a new name is known if the rest of it
    is the same and is like no other's. One with no name of its own is known by most of its words.
    """
    pairs = _Pairs(old, new)
    pairs.join(freeze, repeats=True)
    pairs.join(name_of)
    if pairs.old_left and pairs.new_left:

        def drop_name(item: Any) -> Hashable:
            name = name_of(item)
            return name and frozenset(_list_parts({k: v for k, v in item.items() if v and v != name}))

        uses = Counter(map(drop_name, old))
        pairs.join(lambda item: rest if uses[rest := drop_name(item)] == 1 else None)
        pairs.join_most_alike(name_of)
    return pairs.matches


def follow_items(old: Sequence[Any], new: Sequence[Any]) -> Matches:
    """Match the items of a list that we changed ourselves, and so know to have changed in place or moved."""
    pairs = _Pairs(old, new)
    for index, was in enumerate(match_items(old, new)):
        if was is not None:
            pairs.add(was, index)
    pairs.join(freeze, repeats=True)
    return pairs.matches


class _Pairs:
    """The items of two lists, as they are paired off."""

    def __init__(self, old: Sequence[Any], new: Sequence[Any]) -> None:
        self.old_left, self.new_left = dict(enumerate(old)), dict(enumerate(new))
        self.matches: Matches = [None] * len(new)

    def add(self, old: int, new: int) -> None:
        self.matches[new] = old
        del self.old_left[old], self.new_left[new]

    def join(self, identify: Callable[[Any], Hashable], repeats: bool = False) -> None:
        """Pair the items that `identify` gives the same for. Unless it takes `repeats`, two must be alone."""
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, left in enumerate((self.old_left, self.new_left)):
            for index, item in left.items():
                groups[identify(item)][side].append(index)
        for identity, (old, new) in groups.items():
            if repeats or (identity and len(old) == len(new) == 1):
                for pair in zip(old, new, strict=False):
                    self.add(*pair)

    def join_most_alike(self, name_of: Namer) -> None:
        """Pair the items that share most of their words and have no different names, unless others tie."""
        if len(self.old_left) * len(self.new_left) > _MOST_COMPARED:
            return
        old, new = (
            [(index, name_of(item), set(_list_parts(item))) for index, item in left.items()]
            for left in (self.old_left, self.new_left)
        )
        shares = {
            (one, other): share
            for one, name, words in old
            for other, other_name, others in new
            if name == other_name or not (name and other_name)
            if (share := 2 * len(words & others) / (len(words) + len(others) or 1)) > 0.5
        }
        best = defaultdict[Hashable, list[float]](list)
        for (one, other), share in shares.items():
            best["old", one].append(share)
            best["new", other].append(share)
        for (one, other), share in shares.items():
            if sum(rival >= share for rival in best["old", one] + best["new", other]) == 2:
                self.add(one, other)


class Difference(NamedTuple):
    """One thing that ours changes in theirs."""

    where: tuple[str, ...]  # keys, and the names of items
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

    def combine(self, base: Any, ours: Any, theirs: Any, where: tuple[str, ...] = ()) -> Any:
        """Return theirs with our changes."""
        if _is_same(base, ours) or _is_same(ours, theirs):
            return theirs
        if isinstance(ours, dict) and isinstance(theirs, dict):
            base = base if isinstance(base, dict) else {}
            merged = {
                key: self.combine(
                    base.get(key, ABSENT), ours.get(key, ABSENT), theirs.get(key, ABSENT), (*where, key)
                )
                for key in {**theirs, **ours}
            }
            return {key: value for key, value in merged.items() if value is not ABSENT}
        if isinstance(ours, list) and isinstance(theirs, list):
            base = base if isinstance(base, list) else []
            has_records = any(isinstance(item, dict) for item in (*ours, *theirs))
            return (self._combine_records if has_records else self._combine_runs)(base, ours, theirs, where)
        return self._choose(base, ours, theirs, where)

    def _choose(self, base: Any, ours: Any, theirs: Any, where: tuple[str, ...]) -> Any:
        if _is_same(base, ours) or _is_same(ours, theirs):
            return theirs
        is_clash = not _is_same(base, theirs)
        if (chosen := self.settle(ours, theirs) if is_clash else ours) is not theirs:
            self.differences.append(Difference(where, chosen, theirs, is_clash))
        return chosen

    def _combine_runs(self, base: list[Any], ours: list[Any], theirs: list[Any], where: Any) -> list[Any]:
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
            merged += base[done:start] + self._choose(base[start:stop], mine, other, where)
            done = stop
        return merged + base[done:]

    def _combine_records(self, base: list[Any], ours: list[Any], theirs: list[Any], where: Any) -> list[Any]:
        """Merge lists of mappings, such as cards, each with the one that it is, wherever that now stands."""
        origins = follow_items(base, ours)
        removed = sorted(set(range(len(base))) - set(origins))
        # Each item that either of the first two has, as the base and as ours have it.
        pairs = [
            (ABSENT if was is None else base[was], item) for was, item in zip(origins, ours, strict=True)
        ]
        pairs += [(base[index], ABSENT) for index in removed]
        found = recognise_items(ours, theirs)
        strays = [index for index, pair in enumerate(found) if pair is None]
        free = [pair for pair in sorted(set(range(len(pairs))) - set(found)) if pairs[pair][0] is not ABSENT]
        second = recognise_items([pairs[pair][0] for pair in free], [theirs[n] for n in strays])
        for index, match in zip(strays, second, strict=True):
            found[index] = None if match is None else free[match]
        slots = list(zip(found, theirs, strict=True))
        self._reorder(slots, origins, where)
        # What theirs lacks goes after the item that it follows in ours.
        following, last, present = defaultdict[int | None, list[tuple[int | None, Any]]](list), -1, set(found)
        for pair in range(len(ours)):
            if pair in present:
                last = pair
            else:
                following[last].append((pair, ABSENT))
        merged = []
        for number, item in following[-1] + [
            n for slot in slots for n in (slot, *following.get(slot[0], ()))
        ]:
            was, mine = (ABSENT, ABSENT) if number is None else pairs[number]
            name = name_item(item) or name_item(mine) or name_item(was)
            merged.append(self.combine(was, mine, item, (*where, name) if name else where))
        return [item for item in merged if item is not ABSENT]

    def _reorder(self, slots: list[tuple[int | None, Any]], origins: Matches, where: Any) -> None:
        """Put their items in our order, if ours has changed the base's order and theirs hasn't."""
        origin_of = {pair: was for pair, was in enumerate(origins) if was is not None}
        shared = {place: pair for place, (pair, _) in enumerate(slots) if pair in origin_of}
        order = [pair for pair in shared.values() if pair is not None]
        if sorted(order) != order == sorted(order, key=origin_of.__getitem__):
            items = dict(slots)
            for place, pair in zip(shared, sorted(order), strict=True):
                slots[place] = pair, items[pair]
            self.differences.append(Difference((*where, "order"), "as you left it", "as it was", False))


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
        parts = Counter(_list_parts(self._read(data)))

        def count_differences(version: bytes) -> int:
            others = Counter(_list_parts(self._read(version)))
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
        # Whole lines bring their comments with them, so they are best wherever they come to the same.
        # Where both have changed a line, both are kept, in either order, so that no comment is lost.
        old, mine, other = (self._open(data).text.split("\n") for data in (base, ours, theirs))
        for keep_both in (lambda ours, theirs: theirs + ours, lambda ours, theirs: ours + theirs):
            with suppress(ContentError, UnsafeEdit):
                data = file.make_draft("\n".join(Merge(keep_both).combine(old, mine, other))).after
                if is_same(self._read(data), merged):
                    return data
        if self._table:
            return _rewrite_rows(open_entries(file.folder, self._table, self._sources), merged)
        text = file.document.with_values({(): merged}) if self._is_document else "\n".join(merged)
        return file.make_draft(text).after

    def _open(self, data: bytes) -> EditableFile:
        return EditableFile(self._folder.with_draft(self._name, data), self._name)

    def _read(self, data: bytes) -> Any:
        file = self._open(data)
        if self._table:
            return _list_rows(open_entries(file.folder, self._table, self._sources))
        return file.document.data if self._is_document else file.text.split("\n")


def _list_parts(value: Any, where: tuple[str, ...] = ()) -> Iterator[Hashable]:
    """Yield each word of a value, and each whole item of its lists, with the keys and names above it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _list_parts(item, (*where, key))
    elif isinstance(value, list):
        for item in value:
            yield where, freeze(item)
            yield from _list_parts(item, (*where, name_item(item)))
    else:
        yield from ((where, word) for word in (value or "").split() or [""])


def _list_rows(file: EntryFile) -> list[dict[str, Any]]:
    """Return a table's entries without their blank cells, so that a new column changes no other row."""
    return [{k: v for k, v in file.get_values(n).items() if v} for n in range(len(file.entries))]


def _rewrite_rows(file: EntryFile, wanted: list[dict[str, Any]]) -> bytes:
    rows, last = _list_rows(file), 0
    changes, added = {}, defaultdict[int, list[dict[str, Any]]](list)
    for was, row in zip(matches := match_items(rows, wanted), wanted, strict=True):
        if was is None:
            added[last].append(row)
        elif not is_same(rows[last := was], row):
            changes[was] = dict.fromkeys(rows[was]) | row
    return file.make_edited_copy(changes, added, (n for n in range(len(rows)) if n not in matches))
