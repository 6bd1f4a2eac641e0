"""A plugin's own files, held to their schemas before a game relies on them. Tests do that for ours."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, SchemaError

from deckwright.core.errors import collecting
from deckwright.core.findings import Finding
from deckwright.core.located import Location, Map
from deckwright.core.shipped import Schema, schema_files, shipped_schema
from deckwright.layout.library import Library
from deckwright.layout.look import COMMON, Look
from deckwright.loading.codes import read_codes
from deckwright.reading.documents import read_document
from deckwright.reading.folder import Folder
from deckwright.reading.schemas import conform
from deckwright.rules.interface import Rules
from deckwright.rules.registry import broken, find_rules, is_built_in
from deckwright.rules.schemas import FRAGMENT, own_settings


def vetted_rules(name: str) -> Rules[Any]:
    """Raises Mistake for the first thing that is wrong with them."""
    rules = find_rules(name)
    if not is_built_in(name) and (found := problems(rules)):
        raise broken(name, found[0])
    return rules


@cache
def problems(rules: Rules[Any]) -> list[str]:
    folder, findings = Folder(rules.home), list[Finding]()
    Library(folder, rules.home, findings)
    read_codes(rules.home, findings)
    with collecting(findings, at := Location(folder.shown("look.yaml"))):
        if (rules.home / "look.yaml").exists():
            keys = shipped_schema("game")["properties"]
            schema = {
                "type": "object",
                "properties": {key: keys[key] for key in ("colours", "labels")}
                | dict.fromkeys(("adds_to", "parted"), keys["labels"]),
                "additionalProperties": False,
            }
            look = conform(read_document(folder, "look.yaml", schema, findings), schema, at, findings)
            Look(folder, look or Map(at), COMMON, findings)  # as if a designer had typed it
    errors = [f"{each.at}: {each.message}" for each in findings if each.severity == "error"]
    return [*_of_schemas(rules), *errors]


def _of_schemas(rules: Rules[Any]) -> Iterator[str]:
    for name, path in schema_files(rules.home).items():
        schema = {"properties": own_settings(rules)} if name == FRAGMENT else shipped_schema(name, rules.home)
        try:
            Draft202012Validator.check_schema(schema)
        except SchemaError as failure:
            yield f"{path} is not a JSON Schema: {failure.message}"
            continue
        if name == FRAGMENT:
            common = shipped_schema("game")["properties"]
            yield from (
                f"{path} declares {key}, which every game has" for key in own_settings(rules) if key in common
            )
        elif (schema.get("type"), _items(schema).get("type")) != ("array", "object"):
            yield f"{path} must have the type array, with items of the type object"
        for reference in _references(schema):
            if reference.removeprefix("#/$defs/") not in schema.get("$defs", {}):
                yield f"{path} refers to {reference}, which is not among its own $defs"


def _items(schema: Schema) -> Schema:
    items = schema.get("items")
    return items if isinstance(items, dict) else {}


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and isinstance(node.get("$ref"), str):
        yield node["$ref"]
    for below in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _references(below)
