"""A folder to a game, with every problem that can be found on the way."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from deckwright.api.discovery import StrPath, game_folder
from deckwright.api.game import Game
from deckwright.api.sifting import sifted, thinned
from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import quoted
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.printing.settings import read_settings
from deckwright.reading.coercion import Expectation, Schema, coerce
from deckwright.reading.documents import read_document
from deckwright.reading.folder import TABLES, YAML, Folder, is_called
from deckwright.reading.schemas import conform, shipped_schema
from deckwright.rules.interface import Content, Rules
from deckwright.rules.registry import find_rules

_FOR_EVERY_GAME = {"format", "rules", "title", "accept", "print", "colours", "fonts", "icons", "labels"}


def load(path: StrPath, *, allow: Iterable[StrPath] = ()) -> Game:
    """Read and validate a game's folder. Raises ContentError if it has errors.

    Files are read only from that folder and those in `allow`.
    """
    game, findings = read_game(path, allow)
    if game is None or has_errors(findings):
        raise ContentError(findings)
    return game


def as_game(game: Game | StrPath) -> Game:
    return game if isinstance(game, Game) else load(game)


def read_game(path: StrPath, allow: Iterable[StrPath] = ()) -> tuple[Game | None, tuple[Finding, ...]]:
    """As much of the game as can be had, even with errors; None if that is too little to draw."""
    folder, findings = Folder(game_folder(path), map(Path, allow)), list[Finding]()
    settings = read_game_settings(folder, findings)
    # Defaults stand in for broken settings, and what follows from those would mislead.
    broken = settings.places.keys() - settings.keys() if settings and has_errors(findings) else set()
    if settings is None or (settings["rules"] == "none" and "decks" in broken):
        return None, sifted(thinned(findings), folder, None)
    plugin = find_rules(settings["rules"])
    for key in (
        settings.keys() & shipped_schema("game")["properties"].keys() - _FOR_EVERY_GAME - plugin.settings
    ):
        message = f"{quoted(key)} does nothing under rules: {settings['rules']}"
        findings.append(warning("unused-setting", settings.where_key(key), message, "Remove it."))
    content, files = _read_content(folder, settings, plugin, findings)
    printing = read_settings(settings.section("print"), findings)
    look, library = Look(folder, settings, plugin.home, findings), Library(folder, plugin.home, findings)
    findings += look.stray_names(library.texts)
    model = None if _past_a_limit(findings) else plugin.build(content, findings)
    if broken & {"players", "rounds", "variant"}:
        findings = [finding for finding in findings if finding.code != "deck-too-small"]
    found = sifted(thinned(findings), folder, content)
    if _past_a_limit(findings) or not all(content.decks.values()):
        return None, found
    title, rules = settings.get("title", ""), settings["rules"]
    return Game(
        folder.path, title, rules, folder, content, files, plugin, model, look, library, printing, found
    ), found


def _past_a_limit(findings: list[Finding]) -> bool:
    return any(finding.code == "limit" for finding in findings)


@contextmanager
def _collecting(findings: list[Finding], at: Location) -> Iterator[None]:
    try:
        yield
    except ContentError as failure:
        findings += failure.findings
    except Mistake as mistake:
        findings.append(mistake.at(at))


def read_game_settings(folder: Folder, findings: list[Finding]) -> Map | None:
    """game.yaml without its broken keys; None if it doesn't even tell the rules."""
    schema = shipped_schema("game")
    with _collecting(findings, Location(folder.shown("game.yaml"))):
        name = folder.require("game", YAML)
        data = read_document(folder, name, schema, findings)
        version = str(data.get("format")).strip() if isinstance(data, Map) else ""
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", version) and float(version) > limits.FORMAT:
            message = (
                f"this game is in format {version}, and this Deckwright reads up to format {limits.FORMAT}"
            )
            raise refusal("format-too-new", data.where("format"), message, "Upgrade Deckwright.")
        settings: Map | None = conform(data, schema, Location(folder.shown(name)), findings)
        return settings if settings and "rules" in settings else None
    return None


def _read_content(
    folder: Folder, settings: Map, plugin: Rules[Any], findings: list[Finding]
) -> tuple[Content, dict[str, str]]:
    decks, damaged, files = dict[str, Seq](), set[str](), dict[str, str]()
    wanted, room = plugin.files(settings), limits.PIECES
    for deck, schema in wanted.items():
        decks[deck], found = Seq(Location(folder.shown(f"{deck}.yaml"))), list[Finding]()
        at = (
            settings.section("decks").where_key(deck)
            if "decks" in plugin.settings
            else settings.where("rules")
        )
        with _collecting(found, at):
            name = folder.require(deck, YAML + TABLES, ["game", *wanted])
            if name in files.values():
                raise Mistake("duplicate-key", f"two decks are read from {quoted(name)}", "Remove one.")
            files[deck] = name
            decks[deck] = read_deck(folder, name, schema, settings, found, room) or decks[deck]
        findings += found
        damaged |= {deck} if has_errors(found) else set()
        room -= sum(record.get("count", 1) for record in decks[deck])
        if _past_a_limit(findings):
            break
    words, word_file = settings.section("words"), None
    if "file" in words and "words" in plugin.settings:
        with _collecting(findings, words.where("file")):
            text = folder.text(words["file"], limits.WORD_FILE_BYTES, words.where("file"))
            word_file = (folder.shown(words["file"]), text)
    return Content(settings, decks, frozenset(damaged), word_file), files


def read_deck(
    folder: Folder,
    name: str,
    schema_name: str,
    settings: Map,
    findings: list[Finding],
    room: int = limits.PIECES,
) -> Seq | None:
    """The deck's sound entries. `room` is how many more pieces the game can take."""
    schema, own = shipped_schema(schema_name), _own_schema(folder, name, schema_name, settings)
    data = read_document(folder, name, table_schema(folder, name, schema_name, settings), findings)
    _require_room(data, schema, room)
    records: Seq | None = conform(data, schema, Location(folder.shown(name)), findings)
    if own is None or not records:
        return records
    from deckwright.reading.own_schema import conform_cards

    return conform_cards(records, data, *own, findings)


def table_schema(folder: Folder, name: str, schema_name: str, settings: Map) -> Schema:
    """What decides how a deck's fields go in cells: our schema, with the fields of the designer's own."""
    if own := _own_schema(folder, name, schema_name, settings):
        from deckwright.reading.own_schema import card_schema

        return card_schema(shipped_schema(schema_name), own[0])
    return shipped_schema(schema_name)


def _own_schema(folder: Folder, name: str, schema_name: str, settings: Map) -> tuple[Schema, Location] | None:
    """A plain deck's own schema, and the place that names it."""
    decks = settings.section("decks")
    deck = decks.section(next((key for key in decks if is_called(name, key)), ""))
    if schema_name != "deck" or "schema" not in deck:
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
