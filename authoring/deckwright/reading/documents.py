"""One file of a game to typed, located data."""

from typing import Any

from deckwright.core.errors import refusal
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.reading.coercion import Schema
from deckwright.reading.folder import YAML, Folder
from deckwright.reading.yaml_reader import read_yaml


def read_document(folder: Folder, name: str, schema: Schema, findings: list[Finding]) -> Any:
    """The file's data, still as text. Raises ContentError if there is none to be had."""
    if name.lower().endswith(YAML):
        data = read_yaml(folder.text(name), folder.shown(name), findings)
    else:
        from deckwright.reading.tables import read_table

        data = read_table(folder, name, schema, findings)
    if data is None:
        remedy = f"Fill it in. {schema.get('description', '')}".strip()
        raise refusal("empty-file", Location(folder.shown(name)), "this file is empty", remedy)
    return data
