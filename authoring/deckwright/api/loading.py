"""A folder to a game, with every problem that can be found on the way."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from deckwright.api.discovery import StrPath, game_folder
from deckwright.api.game import Game
from deckwright.api.sifting import sifted
from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake, refusal
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import quoted
from deckwright.games.registry import find_rules
from deckwright.games.rules import Content, Rules
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.printing.settings import read_settings
from deckwright.reading.coercion import Schema
from deckwright.reading.documents import read_document
from deckwright.reading.folder import TABLES, YAML, Folder
from deckwright.reading.schemas import conform, shipped_schema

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
    if settings is None:
        return None, sifted(findings, folder, None)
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
    found = sifted(findings, folder, content)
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
        version = str(data.get("format")) if isinstance(data, Map) else ""
        if version.isascii() and version.isdecimal() and int(version[:9]) > limits.FORMAT:
            message = (
                f"this game is in format {version[:9]}, "
                f"and this Deckwright reads up to format {limits.FORMAT}"
            )
            raise refusal("format-too-new", data.where("format"), message, "Upgrade Deckwright.")
        settings: Map | None = conform(data, schema, Location(folder.shown(name)), findings)
        return settings if settings and "rules" in settings else None
    return None


def _read_content(
    folder: Folder, settings: Map, plugin: Rules[Any], findings: list[Finding]
) -> tuple[Content, dict[str, str]]:
    decks, damaged, files = dict[str, Seq](), set[str](), dict[str, str]()
    wanted, pieces = plugin.files(settings), 0
    for deck, schema in wanted.items():
        decks[deck], found = Seq(Location(folder.shown(f"{deck}.yaml"))), list[Finding]()
        at = (
            settings.section("decks").where_key(deck)
            if "decks" in plugin.settings
            else settings.where("rules")
        )
        with _collecting(found, at):
            files[deck] = folder.require(deck, YAML + TABLES, ["game", *wanted])
            decks[deck] = read_deck(folder, files[deck], schema, settings, found) or decks[deck]
        findings += found
        damaged |= {deck} if has_errors(found) else set()
        for record in decks[deck]:
            if pieces <= limits.PIECES < (pieces := pieces + record.get("count", 1)):
                message = f"with this one the game has over {limits.PIECES:,} pieces"
                findings.append(
                    error("limit", record.where("count"), message, "Lower the counts, or split the game.")
                )
        if _past_a_limit(findings):
            break
    words, word_file = settings.section("words"), None
    if "file" in words and "words" in plugin.settings:
        with _collecting(findings, words.where("file")):
            text = folder.text(words["file"], limits.WORD_FILE_BYTES, words.where("file"))
            word_file = (folder.shown(words["file"]), text)
    return Content(settings, decks, frozenset(damaged), word_file), files


def read_deck(
    folder: Folder, name: str, schema_name: str, settings: Map, findings: list[Finding]
) -> Seq | None:
    schema, at = shipped_schema(schema_name), Location(folder.shown(name))
    own_settings = settings.section("decks").section(Path(name).stem)
    if "schema" not in own_settings:
        records: Seq | None = conform(read_document(folder, name, schema, findings), schema, at, findings)
        return records
    from deckwright.reading.own_schema import card_schema, conform_cards, read_own_schema

    file, named_at = own_settings["schema"], own_settings.where("schema")
    own: Schema = read_own_schema(folder.text(file, limits.SCHEMA_BYTES, named_at), folder.shown(file))
    data = read_document(folder, name, card_schema(schema, own), findings)
    records = conform(data, schema, at, findings)
    return records and conform_cards(records, data, own, named_at, findings)
