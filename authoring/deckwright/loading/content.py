"""The files that a game's rules ask for, as located data held to their schemas."""

from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake, collecting, refusal
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import Schema, shipped_schema
from deckwright.core.wording import quoted
from deckwright.loading.settings import broken_keys
from deckwright.reading.coercion import Expectation, coerce
from deckwright.reading.documents import read_document
from deckwright.reading.folder import TABLES, YAML, Folder, is_called
from deckwright.reading.schemas import conform
from deckwright.rules.interface import Content, Rules
from deckwright.rules.schemas import defaults, own_settings


def past_a_limit(findings: list[Finding]) -> bool:
    return any(finding.code == "limit" for finding in findings)


def read_content(
    folder: Folder, settings: Map, rules: Rules[Any], findings: list[Finding]
) -> tuple[Content, dict[str, str]]:
    """With the file that each list of entries came from."""
    entries, damaged, files = dict[str, Seq](), broken_keys(settings, findings), dict[str, str]()
    wanted, room, keys = rules.files_for(settings), limits.PIECES, own_settings(rules)
    for stem, schema in wanted.items():
        entries[stem], found = Seq(Location(folder.shown(f"{stem}.yaml"))), list[Finding]()
        at = settings.section("decks").where_key(stem) if "decks" in keys else settings.where("rules")
        with collecting(found, at):
            name = folder.require(stem, YAML + TABLES, ["game", *wanted])
            if name in files.values():
                raise Mistake("duplicate-key", f"two decks are read from {quoted(name)}", "Remove one.")
            files[stem] = name
            entries[stem] = (
                read_entries(folder, name, shipped_schema(schema, rules.home), settings, found, room)
                or entries[stem]
            )
        findings += found
        damaged |= {stem} if has_errors(found) else set()
        room -= sum(count if isinstance(count := entry.get("count"), int) else 1 for entry in entries[stem])
        if past_a_limit(findings):
            break
    words, word_file = settings.section("words"), None
    if "file" in words:
        with collecting(findings, words.where("file")):
            text = folder.text(words["file"], limits.WORD_FILE_BYTES, words.where("file"))
            word_file = (folder.shown(words["file"]), text)
    return Content(settings, entries, defaults(keys), frozenset(damaged), word_file), files


def read_entries(
    folder: Folder,
    name: str,
    schema: Schema,
    settings: Map,
    findings: list[Finding],
    room: int = limits.PIECES,
) -> Seq | None:
    """The file's sound entries. `room` is how many more pieces the game can take."""
    own = _own_schema(folder, name, settings)
    data = read_document(folder, name, table_schema(folder, name, schema, settings), findings)
    _require_room(data, schema, room)
    records: Seq | None = conform(data, schema, Location(folder.shown(name)), findings)
    if own is None or not records:
        return records
    from deckwright.reading.own_schema import conform_cards

    return conform_cards(records, data, *own, findings)


def table_schema(folder: Folder, name: str, schema: Schema, settings: Map) -> Schema:
    """What decides how a deck's fields go in cells: our schema, with the fields of the designer's own."""
    if own := _own_schema(folder, name, settings):
        from deckwright.reading.own_schema import card_schema

        return card_schema(schema, own[0])
    return schema


def _own_schema(folder: Folder, name: str, settings: Map) -> tuple[Schema, Location] | None:
    """The designer's own schema for a file, and the place that names it."""
    decks = settings.section("decks")
    deck = decks.section(next((key for key in decks if is_called(name, key)), ""))
    if "schema" not in deck:
        return None
    from deckwright.reading.own_schema import read_own_schema

    text = folder.text(deck["schema"], limits.SCHEMA_BYTES, deck.where("schema"))
    return read_own_schema(text, folder.shown(deck["schema"])), deck.where("schema")


def _require_room(data: Any, schema: Schema, room: int) -> None:
    """Before the schema is applied, which takes far longer than counting."""
    expected = Expectation([schema], schema).item().field("count")
    for record, at in zip(data, data.places, strict=True) if isinstance(data, Seq) else ():
        count = coerce(record.get("count"), expected) if isinstance(record, Map) else 1
        room -= count if isinstance(count, int) and 0 <= count <= limits.PIECES else 1
        if room < 0:
            message = f"with this one the game has over {limits.PIECES:,} pieces"
            at = record.where("count") if isinstance(record, Map) else at
            raise refusal("limit", at, message, "Lower the counts, or split the game.")
