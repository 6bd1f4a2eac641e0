"""`convert`: a deck between YAML and a spreadsheet."""

import os
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, OutputError, UsageError, refusal
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq, plain
from deckwright.core.outputs import write_files
from deckwright.core.shipped import CORE, Schema, schema_files, shipped_schema
from deckwright.core.wording import field_name, listed, quoted
from deckwright.layout.library import Library
from deckwright.loading.content import read_entries, table_schema
from deckwright.loading.copying import SCHEMA_FOLDER, schema_heading
from deckwright.loading.discovery import is_game
from deckwright.loading.settings import read_game_settings
from deckwright.loading.sifting import sifted, thinned
from deckwright.reading.folder import TABLES, YAML, Folder
from deckwright.reading.writing import deck_bytes
from deckwright.rules.registry import find_rules, installed
from deckwright.rules.schemas import FRAGMENT

_TELLS_NOTHING = ("cards", FRAGMENT)  # any game may have a file of that name


def convert(source: Path, target: Path, force: bool) -> Path | None:
    """Write the deck at `target`.

    If that would leave a game with two of it, the source is renamed; returns its new name.
    """
    for path in (source, target):
        if path.suffix.lower() not in YAML + TABLES:
            raise UsageError(f"{path} must end in {listed(YAML + TABLES, 'or')}.")
    if not os.path.isfile(source):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        raise UsageError(f"There is no file {source}.")
    if source.resolve() == target.resolve():
        raise UsageError(f"{source} is already in that format.")
    if os.path.lexists(target) and not force:
        raise OutputError(f"{target} already exists. Move it, or add --force.")
    folder, findings = Folder(source.parent), list[Finding]()
    settings = read_game_settings(folder, []) if is_game(source.parent) else None
    schema_name, home, printed = _deck_of(folder, source.stem, settings)
    schema = shipped_schema(schema_name, home)
    known = settings or Map(Location(""))
    try:
        records = read_entries(folder, source.name, schema, known, findings)
    except ContentError as failure:
        records, findings = None, [*findings, *failure.findings]
    if records is None or has_errors(findings):
        raise ContentError(sifted(thinned(findings), folder, None))
    rows: list[dict[str, Any]] = plain(records)
    if source.suffix.lower() in TABLES:  # a blank cell is no field, unless a layout prints it
        rows = [{k: v for k, v in row.items() if v != "" or field_name(k) in printed} for row in rows]
    has_schemas = (target.parent / SCHEMA_FOLDER / f"{schema_name}.schema.json").is_file()
    heading = schema_heading(schema_name) if has_schemas else ""
    data = deck_bytes(rows, target.name, table_schema(folder, source.name, schema, known), heading)
    _require_same(records, _Draft(folder, source.stem + target.suffix, data), schema, known)
    write_files(target.parent, [(target.name, data)], force=force)
    if settings is None or source.with_suffix("").resolve() != target.with_suffix("").resolve():
        return None
    kept = next(
        path
        for n in range(1000)
        if not os.path.lexists(path := source.with_name(f"{source.name}.{n or ''}bak"))
    )
    try:
        return source.rename(kept)
    except OSError as failure:
        raise OutputError(
            f"{target} is written, but {source} can't be renamed: {failure.strerror}. "
            f"Move it out of the game."
        ) from None


class _Draft(Folder):
    """A game's folder as it would be with one more file."""

    def __init__(self, folder: Folder, name: str, data: bytes) -> None:
        super().__init__(folder.path, folder.allow)
        self.name, self.data = name, data

    def read(self, name: str, most: int = limits.FILE_BYTES) -> bytes:
        return self.data if name == self.name and len(self.data) <= most else super().read(name, most)


def _require_same(records: Seq, draft: _Draft, schema: Schema, settings: Map) -> None:
    """Reads the new file back before it is written: a table can't hold every deck that YAML can."""
    findings: list[Finding] = []
    try:
        again: list[Map] = read_entries(draft, draft.name, schema, settings, findings) or []
    except ContentError:
        again = []
    for record, other in zip_longest(records, again):
        before, after = _meaning(record or {}), _meaning(other or {})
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


def _deck_of(folder: Folder, stem: str, settings: Map | None) -> tuple[str, Path, set[str]]:
    """The name and home of the deck's schema, and the fields that the game's own layouts use.

    Outside a game, the file's name tells.
    """
    if settings is None:
        homes = [rules.home for rules in installed().values() if stem in schema_files(rules.home)]
        return (stem, homes[0], set()) if homes and stem not in _TELLS_NOTHING else ("deck", CORE, set())
    plugin = find_rules(settings["rules"])
    decks = {name.casefold(): schema for name, schema in plugin.files_for(settings).items()}
    if stem.casefold() == "game":
        raise UsageError(f"game.yaml stays YAML. This game's decks are {listed(decks)}.")
    layouts = Library(folder, plugin.home, []).own.values()
    return (
        decks.get(stem.casefold(), "deck"),
        plugin.home,
        {field_name(name) for layout in layouts if layout for name in layout.names},
    )
