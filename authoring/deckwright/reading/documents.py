"""One file of a game to typed, located data."""

from typing import Any

from deckwright.core import limits
from deckwright.core.errors import refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.shipped import Schema
from deckwright.reading.folder import YAML, Folder
from deckwright.reading.yaml_reader import read_yaml


def read_document(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Any:
    """The file's data, still as text. Raises ContentError if there is none to be had."""
    _require_room(folder, name)
    if name.lower().endswith(YAML):
        data = read_yaml(folder.text(name), folder.shown(name), findings)
    else:
        from deckwright.reading.tables import read_table

        data = read_table(folder, name, schema, findings)
    if data is None:
        remedy = f"Fill it in. {schema.get('description', '')}".strip()
        raise refusal("empty-file", Location(folder.shown(name)), "this file is empty", remedy)
    folder.values[name] = _values(data)
    _require_room(folder, name)
    return data


def _values(data: Any) -> int:
    if isinstance(data, dict):
        return 1 + len(data) + sum(map(_values, data.values()))
    return 1 + sum(map(_values, data)) if isinstance(data, list) else 1


def _require_room(folder: Folder, name: str) -> None:
    if sum(folder.values.values()) > limits.GAME_VALUES:
        message = f"with this file the game holds over {limits.GAME_VALUES:,} values"
        raise refusal("limit", Location(folder.shown(name)), message, "Split the game.")
