"""Read one of a game's YAML or JSON files, within the limit on values that all of them share."""

from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, content_error
from deckwright.core.findings import Finding
from deckwright.core.shipped import Schema
from deckwright.formats.folder import JSON_SUFFIX, Folder
from deckwright.formats.json_reader import read_json
from deckwright.formats.yaml_reader import read_yaml


def read_document(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Any:
    """Return the file's data, with every scalar still text. Raises ContentError if it has none.

    The data may be cached and shared, so change only a copy.
    """
    check_value_limit(folder, name)
    reader = read_json if name.lower().endswith(JSON_SUFFIX) else read_yaml

    def parse(source: Folder, found: list[Finding]) -> tuple[Any, int]:
        data = reader(source.read_text(name), source.display_name(name), found)
        return data, count_values(data)

    data, values = folder.read_cached(name, "document", parse, findings)
    if data is None:
        raise empty_file_error(folder, name, schema)
    folder.value_counts[name] = values
    check_value_limit(folder, name)
    return data


def empty_file_error(folder: Folder, name: str, schema: Schema) -> ContentError:
    """Return the error for an empty file, with the schema's description of what belongs in it."""
    remedy = f"Fill it in. {schema.get('description', '')}".strip()
    return content_error("empty-file", folder.locate_top(name), "this file is empty", remedy)


def count_values(data: Any) -> int:
    """Count the keys, scalars, lists and mappings in the data."""
    if isinstance(data, dict):
        return 1 + len(data) + sum(map(count_values, data.values()))
    return 1 + sum(map(count_values, data)) if isinstance(data, list) else 1


def check_value_limit(folder: Folder, name: str) -> None:
    """Raise ContentError, at this file, if the files that have been read hold too many values in all."""
    if sum(folder.value_counts.values()) > limits.GAME_VALUES:
        message = f"with this file the game holds over {limits.GAME_VALUES:,} values"
        raise content_error("limit", folder.locate_top(name), message, "Split the game.")
