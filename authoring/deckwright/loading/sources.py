"""Where each deck comes from: its file, and what `decks` in game.yaml says of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.advice import deck_line, yaml_text
from deckwright.core.errors import ContentError, Mistake, collecting, refusal
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.shipped import CORE, Schema, shipped_schema
from deckwright.core.wording import listed, quoted
from deckwright.pieces.declaring import Kind
from deckwright.pieces.kinds import KINDS, USUAL
from deckwright.reading.coercion import Expectation
from deckwright.reading.folder import Folder
from deckwright.reading.formats import (
    DECKS,
    LAST_RESORTS,
    TABLES,
    WORKBOOKS,
    YAML,
    is_called,
    is_schema,
    is_table,
)
from deckwright.rules.interface import Rules
from deckwright.rules.schemas import own_settings, takes_declared, takes_sources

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
        from deckwright.reading.own_schemas.conforming import card_schema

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
    from deckwright.reading.own_schemas.conforming import read_own_schema

    text = folder.text(deck["schema"], limits.SCHEMA_BYTES, deck.where("schema"))
    return read_own_schema(text, folder.shown(deck["schema"])), deck.where("schema")
