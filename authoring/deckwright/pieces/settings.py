"""Print settings, the kinds' own among them: game.yaml's, under the command line's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.findings import Finding, warning
from deckwright.core.located import Location, Map
from deckwright.core.wording import quoted, suggestion
from deckwright.output.settings import READERS, PrintSettings
from deckwright.pieces.kinds import SETTINGS

DEFAULTS = PrintSettings(of_kinds={option.name: option.default for option in SETTINGS})
_READERS = READERS | {option.name: read for option, read in SETTINGS.items()}
_PAIR = "back_offset"
_ONE_LENGTH = re.compile(r"([-+−]?[0-9]+),(?!0+\D)([0-9]+) ?(mm|cm|in|pt)")


def read_settings(section: Map, findings: list[Finding]) -> PrintSettings:
    settings = DEFAULTS
    for key in section.keys() & _READERS.keys():
        try:
            settings = _with(settings, key, section[key])
        except Mistake as mistake:
            findings.append(mistake.at(section.where(key)))
    findings += decimal_comma(section, section.where(_PAIR))
    return settings


def decimal_comma(typed: Mapping[str, Any], at: Location) -> Iterator[Finding]:
    """In many countries 1,5mm is one length. It has always been read as two, and may be meant so."""
    if match := _ONE_LENGTH.fullmatch(str(typed.get(_PAIR)).strip().lower()):
        whole, part, unit = match.groups()
        message = f"the back offset {quoted(match[0])} is read as {whole}mm across and {part}{unit} down"
        remedy = (
            f"Decimals take a point: {whole}.{part}{unit},0mm moves the backs only across. "
            f"If two lengths are meant, give each its unit: {whole}mm,{part}{unit}."
        )
        yield warning("decimal-comma", at, message, remedy)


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
