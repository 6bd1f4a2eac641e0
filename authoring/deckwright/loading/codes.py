"""The catalogue of finding codes: the common ones, and each set of rules' own."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckwright.core.shipped import CORE
from deckwright.reading.yaml_reader import read_yaml
from deckwright.rules.registry import Installed, installed


class Code(NamedTuple):
    severity: str  # "error", "warning", or "error or warning"
    meaning: str
    remedy: str


@cache
def _codes_in(home: Path) -> dict[str, Code]:
    file = home / "codes.yaml"
    entries = (file.exists() and read_yaml(file.read_text("utf-8"), file.as_posix(), [])) or {}
    return {code: Code(*(str(entry[key]) for key in Code._fields)) for code, entry in entries.items()}


def catalogue(offered: Installed | None = None) -> dict[str, Code]:
    """By default, with those of all the installed rules. Where two give one code, the first stands."""
    homes = [CORE, *(rules.home for rules in (offered or installed()).values())]
    return dict(
        sorted({code: entry for home in reversed(homes) for code, entry in _codes_in(home).items()}.items())
    )
