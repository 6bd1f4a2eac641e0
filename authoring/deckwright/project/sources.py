"""The decks' files, each read once however many decks share it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, collecting, refusal
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.shipped import CORE, Schema, shipped_schema
from deckwright.core.wording import deck_line, field_name, listed, quoted, yaml_text
from deckwright.formats.coercion import Expectation
from deckwright.formats.documents import empty_file, read_document, require_room, values_in
from deckwright.formats.folder import (
    DECKS,
    JSON,
    LAST_RESORTS,
    TABLES,
    WORKBOOKS,
    YAML,
    Folder,
    is_called,
    is_schema,
    is_table,
)
from deckwright.formats.listing import Listing, listing_at, listing_in
from deckwright.formats.schemas import conform
from deckwright.formats.tables import Wanted, read_table
from deckwright.pieces.declaring import Kind
from deckwright.pieces.kinds import KINDS, USUAL
from deckwright.rules.interface import Rules
from deckwright.rules.schemas import own_settings, takes_declared, takes_sources

# --- Where each deck comes from: its file, and what `decks` in game.yaml says of it.

# The keys that only some formats have a use for.
_FORMATS = {
    "sheet": (WORKBOOKS, "a workbook"),
    "list": (tuple(ending for ending in DECKS if not is_table(ending)), "YAML or JSON"),
    "headings": (TABLES + WORKBOOKS, "a spreadsheet"),
}


@dataclass(frozen=True, eq=False)
class Source:
    deck: str
    file: str  # as the game names it
    path: Path  # the same for all the decks that share the file
    schema_name: str
    home: Path  # of the rules that give the schema
    keys: Map  # file, sheet, list and the rest, where the deck has them
    own: tuple[Schema, Location] | None = None  # the designer's own schema, and the place that names it

    @property
    def schema(self) -> Schema:
        return shipped_schema(self.schema_name, self.home)

    @cached_property
    def table_schema(self) -> Schema:
        """What decides how its fields go in cells: our schema, with the fields of the designer's own."""
        if self.own is None:
            return self.schema
        from deckwright.formats.own_schemas.conforming import card_schema

        return card_schema(self.schema, self.own[0])

    @cached_property
    def record(self) -> Expectation:
        return Expectation([self.table_schema], self.table_schema).item()

    @property
    def defaults(self) -> dict[str, Any]:
        """What its schemas give a field that is left blank."""
        fields = {key: self.record.field(key).schemas for key in self.record.keys}
        return {key: each["default"] for key in fields for each in fields[key] if "default" in each}

    @cached_property
    def part(self) -> tuple[Path, str, tuple[str, ...]]:
        """Decks with the same part share one reading of it."""
        sheet = str(self.keys.get("sheet", "")).strip().casefold()
        return self.path, sheet, tuple(map(str, self.keys.get("headings", ())))


def declared_kinds(settings: Map, rules: Rules[Any]) -> dict[str, Kind]:
    """Of the decks that aren't the rules' own."""
    if not takes_declared(rules):
        return {}
    decks, own = settings.section("decks"), rules.files_for(settings)
    # Rules that leave every deck to the game have one unless it names any.
    names = decks or [USUAL.name] * ("decks" in own_settings(rules) and not own)
    return {name: KINDS[decks.section(name).get("kind", USUAL.name)] for name in names if name not in own}


def wanted_files(settings: Map, rules: Rules[Any]) -> dict[str, str]:
    """Each deck that has entries, with the name of their schema."""
    kinds = declared_kinds(settings, rules).items()
    return {**rules.files_for(settings), **{name: kind.file for name, kind in kinds if kind.has_entries}}


def schema_home(deck: str, settings: Map, rules: Rules[Any]) -> Path:
    return rules.home if deck in rules.files_for(settings) else CORE


def find_sources(
    folder: Folder, settings: Map, rules: Rules[Any], findings: list[Finding]
) -> dict[str, Source]:
    """Of each deck whose file is there."""
    decks, wanted, sources = settings.section("decks"), wanted_files(settings, rules), dict[str, Source]()
    schemas = {str(decks.section(deck).get("schema")) for deck in decks}
    for deck, schema in wanted.items():
        typed = decks.section(deck if deck in decks else _spelt_like(deck, decks))
        keys = _source_keys(typed) if takes_sources(rules) else Map(typed.at)
        with collecting(findings, decks.where_key(deck) if "decks" in settings else settings.where("rules")):
            if "file" in keys:
                name = _named_file(folder, keys)
            else:
                name = _own_file(folder, deck, wanted, schemas, takes_sources(rules))
                if any(other.file == name and "file" not in other.keys for other in sources.values()):
                    raise Mistake("duplicate-key", f"two decks are read from {quoted(name)}", "Remove one.")
            _require_fitting(keys, name)
            path, own = _resolved(folder, name, Location(folder.shown(name))), own_schema(folder, typed)
            sources[deck] = Source(deck, name, path, schema, schema_home(deck, settings, rules), keys, own)
    return sources


def _spelt_like(deck: str, decks: Map) -> str:
    return next((key for key in decks if is_called(f"{deck}.yaml", key)), "")


def _source_keys(typed: Map) -> Map:
    keys = Map(typed.at)
    for key in shipped_schema("game")["$defs"]["deck"]["properties"]:
        if typed.get(key, {}) != {}:
            keys.put(key, typed[key], typed.where(key), typed.where_key(key))
    return keys


def _resolved(folder: Folder, name: str, at: Location) -> Path:
    try:
        return folder.resolve(name)
    except Mistake as mistake:
        raise ContentError([mistake.at(at)]) from None


def _named_file(folder: Folder, keys: Map) -> str:
    name: str = keys["file"]
    _resolved(folder, name, keys.where("file"))
    if not name.lower().endswith(DECKS):
        message = f"{quoted(name)} is not in a format that a deck is read from"
        raise refusal("bad-value", keys.where("file"), message, f"Save it as {listed(DECKS, 'or')}.")
    return name


def _own_file(folder: Folder, deck: str, decks: Mapping[str, str], schemas: set[str], may_name: bool) -> str:
    """The file of the deck's name."""
    if name := folder.find(deck, YAML + TABLES):
        return name
    endings = tuple(ending for ending in LAST_RESORTS if deck + ending not in schemas)
    known = ["game", *decks, *(Path(name).stem.lower() for name in schemas)]
    try:
        return folder.find(deck, endings) or folder.require(deck, YAML + TABLES + endings, known)
    except Mistake as mistake:
        others = [
            name
            for name in folder.names()
            if name.lower().endswith(DECKS) and name not in schemas and Path(name).stem.lower() not in decks
        ]
        others = [name for name in others if not is_called(name, "game") and not is_schema(name)]
        if mistake.code == "missing-file" and may_name and others:
            near = next((name for name in others if quoted(name) in mistake.remedy), others[0])
            mistake.remedy += f" Or name its file: {deck_line(deck, 'file', yaml_text(near))}."
        raise


def _require_fitting(keys: Map, name: str) -> None:
    misfits = [
        error(
            "bad-value",
            keys.where_key(key),
            f"{quoted(key)} is for {kind}, which {quoted(name)} is not",
            "Remove it. To take only some of a file's entries, use where.",
        )
        for key, (endings, kind) in _FORMATS.items()
        if key in keys and not name.lower().endswith(endings)
    ]
    if misfits:
        raise ContentError(misfits)


def own_schema(folder: Folder, deck: Map) -> tuple[Schema, Location] | None:
    if "schema" not in deck:
        return None
    from deckwright.formats.own_schemas.conforming import read_own_schema

    text = folder.text(deck["schema"], limits.SCHEMA_BYTES, deck.where("schema"))
    return read_own_schema(text, folder.shown(deck["schema"])), deck.where("schema")


# --- The decks' files, each read once however many decks share it.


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
