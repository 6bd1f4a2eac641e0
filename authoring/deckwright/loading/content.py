"""The files that a game's rules ask for, as located data held to their schemas."""

from typing import Any

from deckwright.core import limits
from deckwright.core.errors import collecting
from deckwright.core.fields import copies_of
from deckwright.core.findings import Finding, has_errors
from deckwright.core.located import Location, Map, Seq
from deckwright.loading.deck_files import DeckFiles
from deckwright.loading.entries import read_entries
from deckwright.loading.settings import broken_keys
from deckwright.loading.sources import Source, find_sources, wanted_files
from deckwright.loading.word_files import read_word_files
from deckwright.reading.folder import Folder
from deckwright.rules.interface import Content, Printed, Rules
from deckwright.rules.schemas import defaults, own_settings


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
