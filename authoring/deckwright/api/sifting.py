"""Findings made ready to show: accepted warnings dropped, the rest in order and with their source lines."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from deckwright.api.codes import catalogue
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted, suggestion
from deckwright.games.rules import Content
from deckwright.reading.folder import Folder

_LONGEST_SOURCE = 400


def sifted(findings: Iterable[Finding], folder: Folder, content: Content | None) -> tuple[Finding, ...]:
    found = list(findings)
    everywhere: set[str] = set()
    by_piece: dict[Location | None, set[str]] = {}
    if content:
        everywhere = _accepted(content.settings, found)
        by_piece = {
            r.at: _accepted(r, found) for deck in content.decks.values() for r in deck if "accept" in r
        }

    @cache
    def lines(file: str) -> list[str]:
        return folder.texts.get(file, "").split("\n")

    kept = (
        replace(f, source="".join(lines(f.file)[f.line - 1 : f.line])[:_LONGEST_SOURCE])
        for f in found
        if f.severity == "error" or not (f.code in everywhere or f.code in by_piece.get(f.subject, ()))
    )
    return tuple(sorted(dict.fromkeys(kept), key=lambda f: (f.at, f.code, f.message)))


def _accepted(record: Map, findings: list[Finding]) -> set[str]:
    codes = record.get("accept", [])
    for place, code in enumerate(codes):
        warnings = [name for name, entry in catalogue().items() if "warning" in entry.severity]
        if code not in warnings:
            message = (
                f"{quoted(code)} is {'an error' if code in catalogue() else 'not a code'}, "
                f"so it can't be accepted"
            )
            remedy = f"{suggestion(code, warnings)}Only warnings can; `deckwright explain` lists them."
            findings.append(error("bad-value", codes.where(place), message, remedy, record.at))
    return set(codes)
