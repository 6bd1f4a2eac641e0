"""One file of a game to located data."""

from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.shipped import Schema
from deckwright.formats.folder import JSON, Folder
from deckwright.formats.json_reader import read_json
from deckwright.formats.yaml_reader import read_yaml


def read_document(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Any:
    """A YAML or JSON file's data, still as text. Raises ContentError if there is none to be had.

    It may be shared with another reading, so change only a copy.
    """
    require_room(folder, name)
    read = read_json if name.lower().endswith(JSON) else read_yaml

    def counted(own: Folder, found: list[Finding]) -> tuple[Any, int]:
        data = read(own.text(name), own.shown(name), found)
        return data, values_in(data)

    data, values = folder.remembered(name, "document", counted, findings)
    if data is None:
        raise empty_file(folder, name, schema)
    folder.values[name] = values
    require_room(folder, name)
    return data


def empty_file(folder: Folder, name: str, schema: Schema) -> ContentError:
    remedy = f"Fill it in. {schema.get('description', '')}".strip()
    return refusal("empty-file", Location(folder.shown(name)), "this file is empty", remedy)


def values_in(data: Any) -> int:
    if isinstance(data, dict):
        return 1 + len(data) + sum(map(values_in, data.values()))
    return 1 + sum(map(values_in, data)) if isinstance(data, list) else 1


def require_room(folder: Folder, name: str) -> None:
    if sum(folder.values.values()) > limits.GAME_VALUES:
        message = f"with this file the game holds over {limits.GAME_VALUES:,} values"
        raise refusal("limit", Location(folder.shown(name)), message, "Split the game.")
