"""Findings made ready to show: accepted warnings dropped, the rest in order and with their source lines."""

from collections import ChainMap, Counter
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import collecting
from deckwright.core.findings import Finding, error, too_many
from deckwright.core.located import Location, Map, Seq
from deckwright.core.shipped import CORE
from deckwright.core.wording import quoted, suggestion
from deckwright.formats.folder import Folder
from deckwright.formats.schemas import conform
from deckwright.formats.yaml_reader import read_yaml
from deckwright.rules.interface import Content, Installed
from deckwright.rules.registry import installed

# --- The catalogue of finding codes: the common ones, and each set of rules' own.


class Code(NamedTuple):
    severity: str  # "error", "warning", or "error or warning"
    meaning: str
    remedy: str


_FIELDS = {name: {"type": "string"} for name in Code._fields} | {
    "severity": {"enum": ["error", "warning", "error or warning"]}
}
_SCHEMA = {
    "type": "object",
    "additionalProperties": {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)},
}


def read_codes(home: Path, findings: list[Finding]) -> dict[str, Code]:
    """Those that are sound, so that one plugin's file can't spoil the catalogue."""
    file, entries = home / "codes.yaml", dict[str, Any]()
    with collecting(findings, at := Location(file.as_posix())):
        if file.exists() and (data := read_yaml(file.read_text("utf-8", "replace"), at.file, findings)):
            entries = conform(data, _SCHEMA, at, findings) or {}
    return {code: Code(*map(entry.get, Code._fields)) for code, entry in entries.items()}


@cache
def _codes_in(home: Path) -> dict[str, Code]:
    return read_codes(home, [])


def catalogue(offered: Installed | None = None) -> dict[str, Code]:
    """By default, with those of all the installed rules. Where two give one code, the first stands."""
    homes = [CORE, *(rules.home for rules in (offered or installed()).values())]
    return dict(sorted(ChainMap(*map(_codes_in, homes)).items()))


# --- Findings made ready to show: accepted warnings dropped, the rest in order and with their source lines.

_LONGEST_SOURCE = 400


def sifted(
    findings: Iterable[Finding], folder: Folder, content: Content | None, checks: Iterable[Map] = ()
) -> tuple[Finding, ...]:
    misnamed: list[Finding] = []
    everywhere: set[str] = set()
    by_piece: dict[Location | None, set[str]] = {}
    if content:
        entries = [entry for deck in (*content.entries.values(), checks) for entry in deck if _accepts(entry)]
        # Only if it is needed: the catalogue imports all the rules.
        known = catalogue() if entries or _accepts(content.settings) else {}
        warnings = [name for name, code in known.items() if "warning" in code.severity]
        everywhere = _accepted(content.settings, known, warnings, misnamed)
        by_piece = {entry.at: _accepted(entry, known, warnings, misnamed) for entry in entries}

    @cache
    def lines(file: str) -> list[str]:
        return folder.texts.get(file, "").split("\n")

    sound = [deck for name, deck in content.entries.items() if name not in content.damaged] if content else []
    decks = {deck.at.file for deck in sound}

    def source(finding: Finding) -> str:
        at = finding.at
        # One about a whole file stands at its top, but isn't about the comment or the entry that is there.
        is_top = at == Location(at.file) and not finding.subject
        if is_top and (at.file in decks or lines(at.file)[0].startswith("#")):
            return ""
        # Far along a line of minified JSON, its start would show another card.
        near = at.cell or at.column <= _LONGEST_SOURCE
        return "".join(lines(at.file)[at.line - 1 : at.line])[:_LONGEST_SOURCE] if near else ""

    kept = (
        replace(f, source=source(f))
        for f in (*findings, *misnamed)
        if f.severity == "error" or not (f.code in everywhere or f.code in by_piece.get(f.subject, ()))
    )
    return tuple(sorted(dict.fromkeys(kept), key=lambda f: (f.at, f.code, f.message)))


def thinned(findings: Iterable[Finding]) -> list[Finding]:
    """What reading found, without errors that only echo another, or that run on past the most for a file."""
    found = sorted(dict.fromkeys(findings), key=lambda finding: finding.at)
    unread = {
        finding.at
        for finding in found
        if finding.code in ("bad-table", "unquoted-hash", "yaml-syntax") and finding.severity == "error"
    }
    stopped = {finding.file for finding in found if finding.code == "limit"}
    kept, errors = [], Counter[str]()
    for finding in found:
        if finding.at in unread and finding.code in ("missing-key", "wrong-type"):
            continue
        counted = finding.severity == "error" and finding.code != "limit"
        errors[finding.file] += counted
        if not counted or errors[finding.file] <= limits.FINDINGS_PER_FILE:
            kept.append(finding)
        elif finding.file not in stopped:
            stopped.add(finding.file)
            kept.append(too_many(finding.at))
    return kept


def _accepts(record: Map) -> bool:
    return isinstance(record.get("accept"), Seq)  # or a plugin's schema gives the key another meaning


def _accepted(record: Map, known: Container[str], warnings: list[str], findings: list[Finding]) -> set[str]:
    if not _accepts(record):
        return set()
    codes = record["accept"]
    for place, code in enumerate(codes):
        if code not in warnings and len(findings) <= limits.FINDINGS_PER_FILE:
            message = (
                f"{quoted(code)} is {'an error' if code in known else 'not a code'}, so it can't be accepted"
            )
            remedy = f"{suggestion(code, warnings)}Only warnings can; `deckwright explain` lists them."
            findings.append(error("bad-value", codes.where(place), message, remedy, record.at))
    return set(codes)
