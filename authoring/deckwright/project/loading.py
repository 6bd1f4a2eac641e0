"""Load a game from its folder, finding as many problems as can be found on the way."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, collect_errors, content_error
from deckwright.core.fields import count_copies
from deckwright.core.findings import Finding, has_errors, has_hit_limit
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import CORE
from deckwright.core.wording import normalise_field, quoted
from deckwright.formats.folder import Folder, ReadCache
from deckwright.formats.yaml_reader import read_shipped_yaml
from deckwright.layout.assets import GameAssets
from deckwright.layout.library import Layout, Library
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.pieces.settings import read_settings
from deckwright.project.declared_decks import build_declared_decks
from deckwright.project.discovery import StrPath, find_game
from deckwright.project.entries import read_entries
from deckwright.project.findings import prepare_reading_findings
from deckwright.project.game import Game
from deckwright.project.misspelt_names import find_misspelt_names
from deckwright.project.settings import find_broken_keys, read_game_settings
from deckwright.project.sources import DeckFiles, DeckSource, find_sources, list_deck_schemas
from deckwright.project.translations import compare_with_first
from deckwright.project.unused_files import find_unused_decks, find_unused_word_lists
from deckwright.rules.interface import Content, Rules
from deckwright.rules.registry import find_rules
from deckwright.rules.schemas import collect_defaults, get_common_setting, read_rules_keys
from deckwright.words.lexicon import WordFile

# The line of a hunspell .aff file that names the encoding of both of a dictionary's files.
_SET_LINE = re.compile(rb"(?:\A\xef\xbb\xbf|^|\r)SET[ \t]+([!-~]{1,40})", re.MULTILINE)
# All that hunspell knows, but for ISCII; by the part of each name that Python knows too.
_ENCODINGS = re.compile(r"utf-8|iso-?8859-[0-9]+|koi8-[ru]|cp125[0-8]|tis-?620")


def read_game(
    path: StrPath, allow: Iterable[StrPath] = (), memory: ReadCache | None = None, edition: str = ""
) -> tuple[Game | None, tuple[Finding, ...]]:
    """Load a game, even with errors, and return it and its findings. It is None if too broken to draw."""
    return read_game_files(Folder(find_game(path), map(Path, allow), memory, edition))


def read_game_files(folder: Folder) -> tuple[Game | None, tuple[Finding, ...]]:
    """Do as `read_game`, with files that may be drafts."""
    findings: list[Finding] = []

    # 1. Read game.yaml, which names the rules. With a broken `decks`, the wrong files would be read.
    settings = read_game_settings(folder, findings)
    if settings is None or "decks" in find_broken_keys(settings, findings):
        return None, prepare_reading_findings(findings, folder)
    rules = find_rules(settings["rules"])

    # 2. Read the layouts, then the decks and word files. After an error, a file may only seem unused.
    layout_findings: list[Finding] = []
    library = Library(folder, rules.home, layout_findings, get_common_setting(settings, "styles", rules))
    content, sources, files = _read_content(folder, settings, rules, library, findings)
    if not has_errors(findings) and not folder.is_loose:
        findings += find_unused_decks(folder, settings, rules, sources)
        findings += find_unused_word_lists(folder, settings, rules)

    # 3. Read how the game is printed and how it looks.
    printing = read_settings(settings.section("print"), findings)
    assets = GameAssets(
        folder, settings, rules.home, findings, get_common_setting(settings, "keywords", rules)
    )
    findings += layout_findings + assets.find_untranslated_labels()

    # 4. Have the rules build their model, and build the decks that game.yaml adds to theirs.
    model, declared = None, []
    if not has_hit_limit(findings):
        own_entries = {name: content.entries[name] for name in rules.list_files(settings)}
        model = rules.build(replace(content, entries=own_entries), findings)
        declared = build_declared_decks(folder, content, rules, library, findings)
        if not content.damaged:  # a name may be used in what couldn't be read
            findings += find_misspelt_names(folder, content, library, rules.home)
    checks = [] if "checks" in read_rules_keys(rules) else settings.get("checks", [])  # rules may claim it
    if has_hit_limit(findings) or not all(content.entries.values()):
        return None, prepare_reading_findings(findings, folder, content, checks)
    names = (folder.game, settings.get("title", ""), settings["rules"])
    game = Game(*names, folder, content, sources, rules, model, declared, assets, library, printing)
    game = replace(
        game, gaps=prepare_reading_findings(files.gaps, Folder(folder.game)), untranslated=files.untranslated
    )

    # 5. Bind the designer's checks. After an error an entry may be missing, and they would blame its field.
    if checks and not has_errors(findings):
        from deckwright.project.checks import read_checks  # most games have none

        game = replace(game, checks=read_checks(game, checks, findings))
    game = replace(game, findings=prepare_reading_findings(findings, folder, content, checks))
    return game, game.findings


def read_other_editions(game: Game) -> Iterator[tuple[str, Game | None, tuple[Finding, ...]]]:
    """Yield the name, the game and the findings of each edition but the first. They share their reading."""
    folder, memory = game.folder, game.folder.cache or ReadCache()
    for name in folder.editions.names:
        if name != folder.editions.first:
            yield name, *read_game(folder.game, folder.allow, memory, name)


def load_drawable_game(
    game: Game | StrPath, allow: Iterable[StrPath] = (), edition: str | None = None
) -> Game:
    """Return a game, loading it if given a path. Raises ContentError only if there is nothing to draw."""
    if isinstance(game, Game) and edition not in (None, game.edition):
        return load_drawable_game(game.folder.game, game.folder.allow, edition)
    loaded, findings = (game, ()) if isinstance(game, Game) else read_game(game, allow, edition=edition or "")
    if loaded is None:
        raise ContentError(findings)
    return loaded


def load_valid_game(game: Game | StrPath, allow: Iterable[StrPath] = (), edition: str | None = None) -> Game:
    """Return a game, loading it if given a path. Raises ContentError if it has any error."""
    game = load_drawable_game(game, allow, edition)
    if has_errors(game.findings):
        raise ContentError(game.findings)
    return game


def _compare_own_files(files: DeckFiles, sources: Iterable[DeckSource], entries: dict[str, Seq]) -> None:
    """Hold each declared deck that an edition has its own file of to the first edition's."""
    folder = files.folder
    own = [
        each.deck for each in sources if each.home == CORE and folder.is_editions_own(each.deck, each.file)
    ]
    if not own or folder.editions.is_first:
        return
    first, _ = read_game(folder.game, folder.allow, folder.cache)
    for deck in own:
        if first and entries.get(deck) and (theirs := first.content.entries.get(deck)):
            entries[deck] = compare_with_first(
                theirs, entries[deck], folder.editions.is_translated, files.gaps
            )


def _read_content(
    folder: Folder, settings: Map, rules: Rules[Any], library: Library, findings: list[Finding]
) -> tuple[Content, dict[str, DeckSource], DeckFiles]:
    """Read the decks and word files. Return them, the source of each deck, and what read the decks."""
    damaged = find_broken_keys(settings, findings)
    printed = {name: _find_printed_fields(layout, library) for name, layout in library.own.items()}
    all_printed = frozenset[str]().union(*printed.values())
    sources = find_sources(folder, settings, rules, findings)
    sources = {deck: replace(source, printed=all_printed) for deck, source in sources.items()}
    files = DeckFiles(folder, sources.values())
    entries: dict[str, Seq] = {}
    room = limits.PIECES
    for deck in list_deck_schemas(settings, rules):
        entries[deck] = Seq(folder.locate_top(f"{deck}.yaml"))
        found: list[Finding] = []
        if deck in sources:
            with collect_errors(found, entries[deck].at):
                entries[deck] = read_entries(files, sources[deck], found, room) or entries[deck]
        findings += found
        if has_errors(found) or deck not in sources:
            damaged.add(deck)
        room -= sum(map(count_copies, entries[deck]))
        if has_hit_limit(found):
            break
    _compare_own_files(files, sources.values(), entries)
    lists = _read_word_files(folder, settings.section("words"), findings)
    usual = collect_defaults(read_rules_keys(rules))
    content = Content(
        settings, entries, usual, frozenset(damaged), printed, lists, read_shipped=read_shipped_yaml
    )
    return content, sources, files


def _find_printed_fields(layout: Layout | None, library: Library) -> frozenset[str]:
    """Return the fields that one of the game's own layouts may print. A broken layout is None."""
    if not layout:
        return frozenset()
    indirect = library.find_passed_fields(layout) if WHOLE_CARD in layout.names else ()
    if indirect is None:  # used as card.qty or card["Qty"], so any word or quoted text may be one
        patterns = (r"\w+", r"""\[ *\\?["']([^"'\\\n]{1,200})""")
        indirect = frozenset(
            word for text in library.texts for pattern in patterns for word in re.findall(pattern, text)
        )
    return frozenset(map(normalise_field, {*layout.names, *indirect}))


def _read_word_files(folder: Folder, words: Map, findings: list[Finding]) -> dict[str, WordFile]:
    """Read the files that the `words` section of game.yaml names."""
    files = {}
    for key in ("file", "familiar", "ban_file"):
        if isinstance(words.get(key), str):
            with collect_errors(findings, words.where(key)):
                files[key] = _read_word_file(folder, folder.choose(words[key]), words.where(key))
    return files


def _read_word_file(folder: Folder, name: str, at: Location) -> WordFile:
    """Read a plain list of words, or a hunspell .dic with the .aff that is beside it."""
    stem, _, ending = name.replace("\\", "/").rpartition(".")
    if ending.lower() == "aff":
        remedy = f"Name {quoted(stem + '.dic')}; this one is then found beside it."
        message = f"{quoted(name)} holds a dictionary's affixes, not its words"
        raise content_error("bad-value", at, message, remedy)
    folder.resolve(name)  # or a slip in its name would be blamed on the .aff
    affix_file = folder.find(stem, (".aff",)) if ending.lower() == "dic" else None
    encoding = _read_dictionary_encoding(folder, affix_file) if affix_file else ""
    text = folder.read_text(name, limits.WORD_FILE_BYTES, at, encoding)
    affixes = affix_file and folder.read_text(affix_file, limits.FILE_BYTES, at, encoding)
    return WordFile(folder.display_name(name), text, affixes)


def _read_dictionary_encoding(folder: Folder, affix_file: str) -> str:
    data = folder.read(affix_file)
    if not (line := _SET_LINE.search(data)):
        return "iso8859-1"
    with suppress(LookupError):
        if known := _ENCODINGS.search(line[1].decode().lower()):
            return codecs.lookup(known[0]).name
    at = Location(folder.display_name(affix_file), data.count(b"\n", 0, line.end()) + 1)
    remedy = "Save this file and its .dic as UTF-8, and write SET UTF-8 here."
    raise content_error("bad-encoding", at, f"the encoding {quoted(line[1].decode())} isn't known", remedy)
