"""Print settings, the kinds' own among them: game.yaml's, under the command line's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.findings import Finding
from deckwright.core.located import Map
from deckwright.core.wording import quoted, suggestion
from deckwright.pieces.kinds import SETTINGS
from deckwright.printing.settings import READERS, PrintSettings

DEFAULTS = PrintSettings(of_kinds={option.name: option.default for option in SETTINGS})
_READERS = READERS | {option.name: read for option, read in SETTINGS.items()}


def read_settings(section: Map, findings: list[Finding]) -> PrintSettings:
    settings = DEFAULTS
    for key in section.keys() & _READERS.keys():
        try:
            settings = _with(settings, key, section[key])
        except Mistake as mistake:
            findings.append(mistake.at(section.where(key)))
    return settings


def overridden(settings: PrintSettings, options: Mapping[str, Any]) -> PrintSettings:
    """An option that is None changes nothing."""
    for key, typed in options.items():
        if key not in _READERS:
            raise UsageError(f"There is no print setting {quoted(key)}. {suggestion(key, _READERS)}".strip())
        try:
            settings = settings if typed is None else _with(settings, key, typed)
        except Mistake as mistake:
            raise UsageError(f"--{key.replace('_', '-')}: {mistake.message}. {mistake.remedy}") from None
    return settings


def _with(settings: PrintSettings, key: str, typed: Any) -> PrintSettings:
    change = {key: _READERS[key](typed)}
    return (
        replace(settings, **change)
        if key in READERS
        else replace(settings, of_kinds={**settings.of_kinds, **change})
    )
