"""An entry as a form: its values as they are typed, and what its schemas say of each."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from deckwright.core.errors import ContentError
from deckwright.core.fields import retyped, spaces_in
from deckwright.core.located import Location, Map
from deckwright.editing.entries import EntryFile, open_entries
from deckwright.editing.fields import Fields
from deckwright.editing.values import differences
from deckwright.formats.coercion import Expectation
from deckwright.formats.folder import Folder
from deckwright.project.sources import Source

# --- Every entry in a game's files, each with a key that it keeps while it is edited and others come and go.

RUN = secrets.token_hex(3)  # a page may outlive its server, and its keys must then name nothing
_NUMBERS = count(1)
_NAMING = ("id", "name", "text")


@dataclass(frozen=True)
class Entry:
    key: str
    file: EntryFile  # as it last could be read
    number: int

    @property
    def typed(self) -> Any:
        return self.file.entries[self.number]

    @property
    def at(self) -> Location:
        return self.typed.at if isinstance(self.typed, Map) else self.file.entries.where(self.number)

    @property
    def name(self) -> str:
        values = self.typed if isinstance(self.typed, Map) else {}
        named = (values.get(self.file.heading_of(field)) for field in _NAMING)
        return next((str(name) for name in named if name and isinstance(name, str)), "")


@dataclass(frozen=True)
class _List:
    file: EntryFile
    keys: list[str]
    written: list[str]  # each entry, for comparing


@dataclass(frozen=True)
class Entries:
    sources: Mapping[str, Source] = field(default_factory=dict)
    by_key: Mapping[str, Entry] = field(default_factory=dict)
    _lists: Mapping[Hashable, _List] = field(default_factory=dict)
    _at: Mapping[tuple[Hashable, Location], Entry] = field(default_factory=dict)

    def followed(self, folder: Folder, sources: Mapping[str, Source]) -> "Entries":
        """As the files are now. One that can't be read keeps its entries, for when it can again."""
        lists, by_key = dict[Hashable, _List](), dict[str, Entry]()
        places: dict[tuple[Hashable, Location], Entry] = {}
        for source in sources.values():
            if (which := _list_of(source)) in lists:
                continue
            old = self._lists.get(which)
            with suppress(ContentError):
                file = open_entries(folder, source, sources.values())
                file.roles  # noqa: B018 (raises if its columns can't be told)
                if old and file.entries is old.file.entries:
                    lists[which] = _List(file, old.keys, old.written)
                else:
                    written = list(map(repr, file.entries))
                    lists[which] = _List(file, _keys(old, file, written), written)
            if now := lists.get(which, old):
                lists[which] = now
                for number, key in enumerate(now.keys):
                    by_key[key] = Entry(key, now.file, number)
                    places.setdefault((which, by_key[key].at), by_key[key])
        return Entries(sources, by_key, lists, places)

    def at(self, place: Location | None, deck: str = "") -> Entry | None:
        """Two lists of one file may share an entry, so the deck's own comes first."""
        lists = [_list_of(self.sources[deck])] if deck in self.sources else []
        found = (self._at.get((which, place)) for which in (*lists, *self._lists)) if place else ()
        return next(filter(None, found), None)

    def holding(self, place: Location) -> Entry | None:
        """The one that begins last, before that place."""
        own = (
            entry
            for entry in self.by_key.values()
            if entry.at.file == place.file and entry.at[:3] <= place[:3]
        )
        sheet = place.cell.rpartition("row ")[0]
        return max(
            (each for each in own if each.at.cell.startswith(sheet)), key=lambda each: each.at, default=None
        )

    def beside(self, entry: Entry, step: int) -> Entry | None:
        """In the same file, which may since have been read again."""
        now = self._lists.get(_list_of(entry.file.source))
        number = entry.number + step
        return self.by_key[now.keys[number]] if now and 0 <= number < len(now.keys) else None

    def list_digests(self) -> dict[str, str]:
        """Return each entry's key by a digest of what it holds, which a restart leaves as it is."""
        keys, seen = {}, Counter[str]()
        for which, own in self._lists.items():
            for key, written in zip(own.keys, own.written, strict=True):
                seen[held := f"{which} {written}"] += 1
                keys[hashlib.sha256(f"{held} {seen[held]}".encode(errors="replace")).hexdigest()[:12]] = key
        return keys

    def shares_a_list(self, entry: Entry, deck: str) -> bool:
        return deck in self.sources and _list_of(self.sources[deck]) == _list_of(entry.file.source)


def _list_of(source: Source) -> Hashable:
    return source.part, source.keys.get("list")


def _keys(old: _List | None, file: EntryFile, written: list[str]) -> list[str]:
    """An entry that changed is known by its name; or else by its place among those that changed."""
    keys = list(old.keys) if old else []
    for gone, come in reversed(list(differences(old.written if old else [], written))):
        left = {keys[n]: Entry("", old.file, n).name for n in gone} if old else {}
        by_name = {name: key for key, name in reversed(left.items()) if name}
        named = [by_name.pop(Entry("", file, n).name, "") if by_name else "" for n in come]
        taken = set(named)
        rest = (key for key in left if key not in taken)
        keys[gone.start : gone.stop] = [key or next(rest, f"{RUN}-{next(_NUMBERS)}") for key in named]
    return keys


# --- An entry as a form: its values as they are typed, and what its schemas say of each.

_OPEN_ELSEWHERE = "The file is open in a spreadsheet program. Saving it there will replace edits made here."
_DEEPEST = 3  # a schema may refer to itself
_MOST_SUGGESTED = 30
_LARGEST_GRID = 1_000  # characters


def form_of(file: EntryFile, number: int, read_only: bool) -> dict[str, Any]:
    fields, values, opened = Fields(file), file.values(number), file.file
    others = [heading for heading in file.listing.headings if heading not in values]
    usual = {*values, *others, file.heading_of("count"), *filter(fields.is_required, fields.unused)}
    whole = "The preview was started with --read-only." if read_only else file.obstacle(number)

    def field_of(heading: str) -> dict[str, Any]:
        about, value = _described(fields.expected(heading), _DEEPEST), values.get(heading)
        grid = {"rows": spaces_in(value or "")} if "spaces" in about and _may_be_a_grid(value) else {}
        return grid | {
            "heading": heading,
            "value": value,
            "about": about,
            "usual": heading in usual or "spaces" in about or "commas" in about,
            "suggestions": _suggestions(file, heading),
            "locked": whole or file.obstacle(number, heading),
        }

    return {
        "file": opened.name,
        "place": file.place(number),
        "revision": opened.revision,
        "locked": whole,
        "fixed": bool(read_only or opened.obstacle),  # no entry can even be added or deleted
        "note": _OPEN_ELSEWHERE if opened.open_elsewhere and not whole else "",
        "open": fields.open,
        "fields": [field_of(heading) for heading in (*values, *others, *fields.unused)],
    }


def from_rows(rows: list[list[str]], old: Any) -> str | list[str]:
    """A grid's spaces, written as its last ones were."""
    return retyped(rows, old if old and _may_be_a_grid(old) else "")


def _may_be_a_grid(value: Any) -> bool:
    texts = value if isinstance(value, list) else [value or ""]
    return all(isinstance(text, str) for text in texts) and sum(map(len, texts)) < _LARGEST_GRID


def _described(expected: Expectation, depth: int) -> dict[str, Any]:
    def said(keyword: str) -> Any:
        return next((schema[keyword] for schema in expected.schemas if keyword in schema), None)

    types = expected.types - {"null"}
    about = {keyword: said(keyword) for keyword in ("description", "default", "minimum", "maximum")}
    about |= _hints(said("x-input"))
    simple = [choice for choice in expected.choices if isinstance(choice, str | int | float)]
    about["choices"] = [*dict.fromkeys(str(c).lower() if isinstance(c, bool) else str(c) for c in simple)]
    about["types"] = sorted(types)
    # What a blank can't be, or wouldn't be as text, is left out instead.
    about["blank"] = types <= {"string"} and not (simple or said("minLength") or said("pattern"))
    with suppress(TimeoutError):
        about["item"] = _described(expected.item(), depth - 1) if depth and "array" in types else None
        keys = list(expected.keys)[:_MOST_SUGGESTED] if depth else ()
        about["fields"] = {key: _described(expected.field(key), depth - 1) for key in keys}
    return about


def _hints(given: Any) -> dict[str, Any]:
    """A designer's schema may use the keyword for another tool."""
    commas, spaces = (given.get(key) if isinstance(given, dict) else None for key in ("commas", "spaces"))
    if isinstance(spaces, dict) and spaces and all(isinstance(name, str) for name in spaces.values()):
        return {"spaces": spaces}
    return {"commas": True} if commas is True else {}


def _suggestions(file: EntryFile, heading: str) -> list[str]:
    """The values of a field that has only a few."""
    values = (entry.get(heading) for entry in file.entries if isinstance(entry, Map))
    uses = Counter(value for value in values if value and isinstance(value, str) and len(value) < 40)
    return sorted(uses) if len(uses) <= min(_MOST_SUGGESTED, uses.total() / 2) else []
