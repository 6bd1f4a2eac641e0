"""A folder to a game, with every problem that can be found on the way."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from deckwright.core.errors import ContentError
from deckwright.core.findings import Finding, has_errors
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.loading.content import past_a_limit, read_content
from deckwright.loading.declared import declared_decks
from deckwright.loading.discovery import StrPath, game_folder
from deckwright.loading.game import Game
from deckwright.loading.printed_fields import printed_fields
from deckwright.loading.settings import broken_keys, read_game_settings
from deckwright.loading.sifting import sifted, thinned
from deckwright.loading.strays import stray_decks, stray_words
from deckwright.pieces.settings import read_settings
from deckwright.reading.folder import Folder
from deckwright.reading.memory import Memory
from deckwright.rules.registry import find_rules
from deckwright.rules.schemas import own_settings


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
    look.rejoin(rules.home, library.replacing)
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
            from deckwright.loading.own_checks import piles_of, read_checks

            game = replace(game, checks=read_checks(checks, piles_of(content, sources), game.decks, findings))
    found = sifted(thinned(findings), folder, content, checks)
    return game and replace(game, findings=found), found
