"""A folder to a game, with every problem that can be found on the way."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from deckwright.checks.model import Check
from deckwright.checks.piles import Die, Pile, deck_pile, face_pile
from deckwright.checks.reading import Reader
from deckwright.core import limits
from deckwright.core.errors import ContentError, collecting, refusal
from deckwright.core.fields import copies_of
from deckwright.core.findings import Finding, error, has_errors
from deckwright.core.located import Location, Map, Seq
from deckwright.core.pieces import Deck
from deckwright.core.wording import field_name, quoted
from deckwright.formats.folder import Folder, Memory
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.pieces.settings import read_settings
from deckwright.project.declared_decks import declared_decks
from deckwright.project.discovery import StrPath, game_folder
from deckwright.project.entries import read_entries
from deckwright.project.findings import sifted, thinned
from deckwright.project.game import Game
from deckwright.project.settings import broken_keys, read_game_settings
from deckwright.project.sources import DeckFiles, Source, find_sources, wanted_files
from deckwright.project.unused_files import stray_decks, stray_words
from deckwright.rules.interface import Content, Printed, Rules
from deckwright.rules.registry import find_rules
from deckwright.rules.schemas import defaults, own_settings
from deckwright.words.files import WordFile

# --- The files that the `words` section of game.yaml names.

_SET = re.compile(rb"(?:\A\xef\xbb\xbf|^|\r)SET[ \t]+([!-~]{1,40})", re.MULTILINE)
# All that hunspell knows, but for ISCII; by the part of each name that Python knows too.
_ENCODINGS = re.compile(r"utf-8|iso-?8859-[0-9]+|koi8-[ru]|cp125[0-8]|tis-?620")


def read_word_files(folder: Folder, words: Map, findings: list[Finding]) -> dict[str, WordFile]:
    files = {}
    for key in ("file", "familiar", "ban_file"):
        if isinstance(words.get(key), str):
            with collecting(findings, words.where(key)):
                files[key] = _read(folder, words[key], words.where(key))
    return files


def _read(folder: Folder, name: str, at: Location) -> WordFile:
    stem, _, ending = name.replace("\\", "/").rpartition(".")
    if ending.lower() == "aff":
        remedy = f"Name {quoted(stem + '.dic')}; this one is then found beside it."
        raise refusal("bad-value", at, f"{quoted(name)} holds a dictionary's affixes, not its words", remedy)
    folder.resolve(name)  # or a slip in its name would be blamed on the other
    affixes = folder.find(stem, (".aff",)) if ending.lower() == "dic" else None
    encoding = _declared(folder, affixes) if affixes else None
    text = folder.text(name, limits.WORD_FILE_BYTES, at, encoding)
    return WordFile(
        folder.shown(name), text, affixes and folder.text(affixes, limits.FILE_BYTES, at, encoding)
    )


def _declared(folder: Folder, affixes: str) -> str | None:
    """The encoding of both of a dictionary's files."""
    data = folder.read(affixes)
    if not (said := _SET.search(data)):
        return "iso8859-1"
    with suppress(LookupError):
        if known := _ENCODINGS.search(said[1].decode().lower()):
            return codecs.lookup(known[0]).name
    at = Location(folder.shown(affixes), data.count(b"\n", 0, said.end()) + 1)
    remedy = "Save this file and its .dic as UTF-8, and write SET UTF-8 here."
    raise refusal("bad-encoding", at, f"the encoding {quoted(said[1].decode())} isn't known", remedy)


# --- The files that a game's rules ask for, as located data held to their schemas.


def past_a_limit(findings: list[Finding]) -> bool:
    return any(finding.code == "limit" for finding in findings)


def read_content(
    folder: Folder, settings: Map, rules: Rules[Any], printed: Printed, findings: list[Finding]
) -> tuple[Content, dict[str, Source]]:
    """With where each list of entries came from."""
    entries, damaged = dict[str, Seq](), broken_keys(settings, findings)
    sources = find_sources(folder, settings, rules, findings)
    files, room = DeckFiles(folder, sources.values()), limits.PIECES
    shown = frozenset[str]().union(*printed.values())
    for deck in wanted_files(settings, rules):
        entries[deck], found = Seq(Location(folder.shown(f"{deck}.yaml"))), list[Finding]()
        if deck in sources:
            with collecting(found, entries[deck].at):
                entries[deck] = read_entries(files, sources[deck], found, room, shown) or entries[deck]
        findings += found
        damaged |= {deck} if has_errors(found) or deck not in sources else set()
        room -= sum(map(copies_of, entries[deck]))
        if past_a_limit(found):
            break
    lists = read_word_files(folder, settings.section("words"), findings)
    own = (lists["file"].name, lists["file"].text) if "file" in lists else None
    usual = defaults(own_settings(rules))
    return Content(settings, entries, usual, frozenset(damaged), own, printed, lists), sources


# --- The checks in game.yaml, each bound to the entries of its deck.


def piles_of(content: Content, sources: Mapping[str, Source]) -> dict[str, Pile]:
    def most_copies(source: Source) -> int | None:
        ends = (schema.get("maximum") for schema in source.record.field("count").schemas)
        return min((int(end) for end in ends if isinstance(end, int | float)), default=None)

    return {
        name: deck_pile(name, content.entries[name], source.defaults, most_copies(source))
        for name, source in sources.items()
    }


def read_checks(
    typed: list[Map], piles: Mapping[str, Pile], decks: Callable[[], list[Deck]], findings: list[Finding]
) -> list[Check]:
    """Of a game that is otherwise valid."""
    decks = cache(decks)

    @cache
    def faces(pile: Pile) -> tuple[Pile, list[Die]]:
        return face_pile(pile, (piece for deck in decks() for piece in deck.pieces))

    reader, checks, first = Reader(piles, faces), [], dict[str, Map]()
    for each in typed:
        if (twin := first.setdefault(each["name"], each)) is not each:
            message = f"the check on line {twin.at.line} is called {quoted(each['name'])} too"
            findings.append(error("duplicate-id", each.where("name"), message, "Rename one."))
        with collecting(findings, each.at):
            checks.append(reader.read(each, findings))
        if past_a_limit(findings):
            break
    return checks


# --- Which fields a game's own layouts may print.


def printed_fields(library: Library) -> Printed:
    return {name: _fields(layout, library) if layout else frozenset() for name, layout in library.own.items()}


def _fields(layout: Layout, library: Library) -> frozenset[str]:
    within = library.passed_on(layout) if WHOLE_CARD in layout.names else ()
    if within is None:  # as card.qty or card["Qty"], so any word or quoted text may be one
        patterns = (r"\w+", r"""\[ *\\?["']([^"'\\\n]{1,200})""")
        within = frozenset(
            word for text in library.texts for each in patterns for word in re.findall(each, text)
        )
    return frozenset(map(field_name, {*layout.names, *within}))


# --- A folder to a game, with every problem that can be found on the way.


def valid_game(game: Game | StrPath, allow: Iterable[StrPath] = ()) -> Game:
    """Raises ContentError if it has errors."""
    game = drawable_game(game, allow)
    if has_errors(game.findings):
        raise ContentError(game.findings)
    return game


def drawable_game(game: Game | StrPath, allow: Iterable[StrPath] = ()) -> Game:
    """A game with errors gets through, if there is something to draw."""
    loaded, findings = (game, ()) if isinstance(game, Game) else read_game(game, allow)
    if loaded is None:
        raise ContentError(findings)
    return loaded


def read_game(
    path: StrPath, allow: Iterable[StrPath] = (), memory: Memory | None = None
) -> tuple[Game | None, tuple[Finding, ...]]:
    """As much of the game as can be had, even with errors; None if that is too little to draw."""
    folder, findings = Folder(game_folder(path), map(Path, allow), memory), list[Finding]()
    settings = read_game_settings(folder, findings)
    if settings is None or "decks" in broken_keys(settings, findings):  # or it would read the wrong files
        return None, sifted(thinned(findings), folder, None)
    rules = find_rules(settings["rules"])
    library = Library(folder, rules.home, of_layouts := list[Finding]())
    content, sources = read_content(folder, settings, rules, printed_fields(library), findings)
    if not has_errors(findings):  # else a file may be unread only because of those
        findings += [*stray_decks(folder, settings, rules, sources), *stray_words(folder, settings, rules)]
    printing = read_settings(settings.section("print"), findings)
    look = Look(folder, settings, rules.home, findings)
    findings += of_layouts
    findings += look.stray_names(library.texts) + look.left_in_english()
    model, declared = None, []
    if not past_a_limit(findings):
        own = {name: content.entries[name] for name in rules.files_for(settings)}
        model = rules.build(replace(content, entries=own), findings)
        declared = declared_decks(folder, content, rules, library, findings)
    # Rules may give the key a meaning of their own.
    game, checks = None, [] if "checks" in own_settings(rules) else settings.get("checks", [])
    if not past_a_limit(findings) and all(content.entries.values()):
        named = (folder.path, settings.get("title", ""), settings["rules"])
        game = Game(*named, folder, content, sources, rules, model, declared, look, library, printing)
        # After an error an entry may be missing, and a check would blame its field.
        if checks and not has_errors(findings):
            game = replace(game, checks=read_checks(checks, piles_of(content, sources), game.decks, findings))
    found = sifted(thinned(findings), folder, content, checks)
    return game and replace(game, findings=found), found
