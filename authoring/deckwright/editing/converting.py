"""`convert`: a deck's file between YAML and a spreadsheet."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, OutputError, UsageError, collecting, refusal
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq, plain
from deckwright.core.outputs import find_unfinished, write_files
from deckwright.core.shipped import CORE, schema_files
from deckwright.core.wording import field_name, listed, quoted
from deckwright.editing.copying import SCHEMA_FOLDER, schema_heading
from deckwright.formats.folder import (
    DECKS,
    JSON,
    LAST_RESORTS,
    TABLES,
    YAML,
    Folder,
    is_called,
    is_table,
    kept_aside,
)
from deckwright.formats.formatted import spell_out
from deckwright.formats.writing import deck_bytes
from deckwright.layout.library import Library
from deckwright.project.discovery import game_folder, is_game
from deckwright.project.entries import read_entries, whole_file
from deckwright.project.findings import sifted, thinned
from deckwright.project.settings import broken_keys, read_game_settings
from deckwright.project.sources import DeckFiles, Source, find_sources, own_schema, schema_home, wanted_files
from deckwright.rules.registry import find_rules, installed
from deckwright.rules.schemas import FRAGMENT

# --- A deck's file as the bytes of another format, which are proved to read back the same.

_TELLS_NOTHING = ("cards", FRAGMENT)  # any game may have a file of that name
_OF_THE_FILE = ("file", "sheet", "list", "headings")  # the keys that wouldn't fit a converted file


def require_one_part(decks: list[Source], source: Path, in_place: bool) -> None:
    if len({(deck.part, deck.keys.get("list")) for deck in decks}) > 1:
        raise UsageError(
            f"{source} holds {listed(deck.deck for deck in decks)} in different sheets or lists, "
            "and a converted file has only one. Keep it in its present format."
        )
    if in_place and (
        named := [d.keys.where_key(key) for d in decks for key in _OF_THE_FILE if key in d.keys]
    ):
        raise UsageError(
            f"{named[0]} says how to read {source.name}, so it can't be converted in place. Give the new "
            "file another name; then put that under `file`, and remove any `sheet`, `list` or `headings`."
        )
    rivals = [path.name for path in source.parent.iterdir() if path.suffix.lower() in YAML + TABLES]
    if in_place and source.suffix.lower() in LAST_RESORTS:
        for rival in (name for name in rivals if is_called(name, source.stem)):
            raise UsageError(f"The game reads {rival}, not {source.name}. Give the new file another name.")


def decks_in(source: Path) -> tuple[Folder, Map | None, list[Source]]:
    """The decks that are read from the file, with their game. If there are none, the file's name tells."""
    for path in dict.fromkeys([source.parent, game_folder(source), game_folder(source.absolute())]):
        folder, findings = Folder(path), list[Finding]()
        settings = read_game_settings(folder, findings) if is_game(path) else None
        if settings is None:
            continue
        rules = find_rules(settings["rules"])
        wanted = wanted_files(settings, rules)
        if path == source.parent and source.stem.casefold() == "game":
            raise UsageError(f"game.yaml stays YAML. This game's decks are {listed(wanted)}.")
        if "decks" in broken_keys(settings, findings):  # it may name this file
            raise ContentError(sifted(thinned(findings), folder, None))
        sources = find_sources(folder, settings, rules, findings := []).values()
        if decks := [each for each in sources if each.path == source.resolve()]:
            return folder, settings, decks
        if path == source.parent:
            deck = next((name for name in wanted if is_called(source.name, name)), source.stem)
            typed, schema = settings.section("decks").section(deck), wanted.get(deck, "deck")
            if findings and typed.keys() & {
                *_OF_THE_FILE,
                "where",
                "columns",
            }:  # it may be meant for this file
                raise ContentError(sifted(thinned(findings), folder, None))
            alone = _alone(source, deck, schema, schema_home(deck, settings, rules))
            return folder, settings, [replace(alone, own=own_schema(folder, typed))]
    stem = source.stem
    homes = [rules.home for rules in installed().values() if stem in schema_files(rules.home)]
    named = (stem, homes[0]) if homes and stem not in _TELLS_NOTHING else ("deck", CORE)
    return Folder(source.parent), None, [_alone(source, stem, *named)]


def _alone(path: Path, deck: str, schema: str, home: Path) -> Source:
    return Source(deck, path.name, path.resolve(), schema, home, Map(Location(path.as_posix())))


def converted(
    folder: Folder, settings: Map | None, decks: list[Source], target: Path
) -> tuple[bytes, tuple[Finding, ...]]:
    """Return the new file, and the old one's warnings, whose causes the new one may no longer show."""
    first, findings = decks[0], list[Finding]()
    files = DeckFiles(folder, decks)
    before = _read(files, decks, findings)
    if has_errors(findings):
        raise ContentError(sifted(thinned(findings), folder, None))
    heading = ""
    if len(decks) == 1 and not first.keys.keys() & {"where", "columns"}:
        records, schema = before[0], first.table_schema
        if (target.parent / SCHEMA_FOLDER / f"{first.schema_name}.schema.json").is_file():
            heading = schema_heading(first.schema_name)
    else:  # with the rows that are left out, and under the headings that game.yaml knows
        records, schema = whole_file(files, decks)
    used = _used_fields(folder, settings, decks)
    counted = used | _find_words(settings.get("checks") if settings else None)
    rows = [_plain_record(record, first, counted) for record in records]
    if is_table(first.file):  # a blank cell is no field, unless a layout or game.yaml uses it
        rows = [{k: v for k, v in row.items() if v != "" or field_name(k) in used} for row in rows]
    data = deck_bytes(rows, target.name, schema, heading)
    _require_same(before, decks, _Draft(folder, Path(first.file).stem + target.suffix, data), counted)
    return data, sifted(thinned(findings), folder, None)


def _read(files: DeckFiles, decks: list[Source], findings: list[Finding]) -> list[Seq]:
    read = []
    for deck in decks:
        entries = Seq(Location(files.folder.shown(deck.file)))
        with collecting(findings, entries.at):
            entries = read_entries(files, deck, findings) or entries
        read.append(entries)
    return read


def _plain_record(record: Map, deck: Source, counted: set[str]) -> dict[str, Any]:
    """Return an entry as it is to be written. `counted` names the fields that the game may count with."""
    twice = deck.record.keys if deck.file.lower().endswith(JSON) else ()
    written = {}
    for key, value in record.items():
        name = field_name(key)
        if key != name and name in twice and record.where(name) == record.where(key):
            continue  # a JSON key such as "Name" is there as our field too
        # A workbook's 1,000 prints as text and counts as a number. If nothing counts it, the text will do.
        has_schema = bool(deck.own or deck.record.field(key).types) and not isinstance(value, str)
        both = spell_out(value) if name in counted or has_schema else None
        written[key] = both or plain(getattr(value, "shown", value))
    return written


def _find_words(data: Any) -> set[str]:
    """Return every key and text in some settings as a field's name, since any of them may be one."""
    if isinstance(data, dict):
        return _find_words([*data, *data.values()])
    if isinstance(data, list):
        return set().union(*map(_find_words, data))
    return {field_name(data)} if isinstance(data, str) else set()


def _used_fields(folder: Folder, settings: Map | None, decks: list[Source]) -> set[str]:
    layouts = Library(folder, find_rules(settings["rules"]).home, []).own.values() if settings else ()
    names = [name for layout in layouts if layout for name in layout.names]
    for deck in decks:
        names += [*deck.keys.section("where"), *map(str, deck.keys.section("columns").values())]
    return set(map(field_name, names))


class _Draft(Folder):
    """A game's folder as it would be with one more file."""

    def __init__(self, folder: Folder, name: str, data: bytes) -> None:
        super().__init__(folder.path, folder.allow)
        self.name, self.data = name, data

    def read(self, name: str, most: int = limits.FILE_BYTES) -> bytes:
        return self.data if name == self.name and len(self.data) <= most else super().read(name, most)

    def source_of(self, deck: Source) -> Source:
        keys = Map(deck.keys.at)
        keys.update((key, value) for key, value in deck.keys.items() if key not in _OF_THE_FILE)
        return replace(deck, file=self.name, keys=keys)


def _require_same(read: list[Seq], decks: list[Source], draft: _Draft, counted: set[str]) -> None:
    """Reads the new file back before it is written: a table can't hold every deck that YAML can."""
    drafted, findings = list(map(draft.source_of, decks)), list[Finding]()
    for records, again in zip(read, _read(DeckFiles(draft, drafted), drafted, findings), strict=True):
        for record, other in zip_longest(records, again):
            before, after = (
                _meaning(_plain_record(each, decks[0], counted) if each else {}) for each in (record, other)
            )
            if before != after or record is None or other is None or has_errors(findings):
                fields = [quoted(key) for key in before if before[key] != after.get(key)]
                message = (
                    f"{listed(fields, most=5) or 'this entry'} wouldn't read back the same "
                    f"from {quoted(draft.name)}"
                )
                remedy = (
                    "Keep the deck in its present format, or give its fields plain lower-case names "
                    "that differ from each other and from their values."
                )
                raise refusal("bad-table", records.at if record is None else record.at, message, remedy)


def _meaning(record: Mapping[str, Any]) -> dict[str, Any]:
    """Without what changes nothing in print: blanks, a final line break, the case of a field's name."""
    meaning: dict[str, Any] = {}
    for key, value in {"count": 1, **plain(record)}.items():
        if value := value.rstrip("\n") if isinstance(value, str) else [value]:
            meaning.setdefault(field_name(key), []).append(value)
    return meaning


# --- `convert`: a deck's file between YAML and a spreadsheet.


def convert(source: Path, target: Path, force: bool) -> tuple[Path | None, tuple[Finding, ...]]:
    """Write the deck at `target`.

    If that would leave a game with two of it, the source is renamed. Returns any new name, and its warnings.
    """
    _require_paths(source, target)
    if target in find_unfinished(target.parent):  # a run was killed before it could rename the source
        with suppress(OSError):
            target.unlink()
    if os.path.lexists(target) and not force:
        raise OutputError(f"{target} already exists. Move it, or add --force.")
    folder, settings, decks = decks_in(source)
    beside = source.parent.resolve() == target.parent.resolve()
    in_place = settings is not None and beside and source.stem == target.stem
    require_one_part(decks, source, in_place)
    data, warnings = converted(folder, settings, decks, target)
    kept = kept_aside(source.name, lambda name: os.path.lexists(source.with_name(name)))
    renamed = {source.name: kept} if in_place else {}
    write_files(target.parent, [(target.name, data)], force=force, renamed=renamed, original=source)
    return source.with_name(kept) if in_place else None, warnings


def _require_paths(source: Path, target: Path) -> None:
    for path, endings in ((source, DECKS), (target, YAML + TABLES)):
        if path.suffix.lower() not in endings:
            raise UsageError(f"{path} must end in {listed(endings, 'or')}.")
    if not os.path.isfile(source):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        raise UsageError(f"There is no file {source}.")
    if source.resolve() == target.resolve():
        raise UsageError(f"{source} is already in that format.")
