"""The catalogue of finding codes: the common ones, and each set of rules' own."""

from collections import ChainMap
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core.errors import collecting
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.shipped import CORE
from deckwright.reading.schemas import conform
from deckwright.reading.yaml_reader import read_yaml
from deckwright.rules.interface import Installed
from deckwright.rules.registry import installed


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
