"""The catalogue of finding codes: the common ones, and each set of rules' own."""

from functools import cache
from typing import NamedTuple

from deckwright.core.shipped import PACKAGE
from deckwright.reading.yaml_reader import read_yaml
from deckwright.rules.registry import homes


class Code(NamedTuple):
    severity: str  # "error", "warning", or "error or warning"
    meaning: str
    remedy: str


@cache
def catalogue() -> dict[str, Code]:
    files = [path for home in (PACKAGE / "core", *homes()) if (path := home / "codes.yaml").exists()]
    entries = {
        code: entry
        for path in files
        for code, entry in read_yaml(path.read_text("utf-8"), path.name, []).items()
    }
    return {code: Code(*(str(entries[code][key]) for key in Code._fields)) for code in sorted(entries)}
