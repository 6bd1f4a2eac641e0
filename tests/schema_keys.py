"""The keys that the published schemas offer, and those that a game's files use."""

import json

from support import ROOT

SCHEMAS = {
    path.name.removesuffix(".schema.json"): json.loads(path.read_text("utf-8"))
    for path in sorted((ROOT / "schemas").glob("*.schema.json"))
}
ANY = "*"  # an item of a list, or a name of the designer's


def parts(schema, path=()):
    """Each key's path, with its own schema."""
    yield path, schema
    for key, part in (schema.get("properties", {}) | schema.get("$defs", {})).items():
        yield from parts(part, (key,) if key in schema.get("$defs", ()) else (*path, key))
    for part in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            yield from parts(part, (*path, ANY))


def used(data, schema, path=(), root=None):
    """Each value of some data, with its path as `parts` gives it."""
    root = root or schema
    if name := schema.get("$ref", "").removeprefix("#/$defs/"):
        schema, path = root["$defs"][name], (name,)
    yield path, data
    for key, value in data.items() if isinstance(data, dict) else ():
        if key in schema.get("properties", ()):
            yield from used(value, schema["properties"][key], (*path, key), root)
        elif isinstance(schema.get("additionalProperties"), dict):
            yield from used(value, schema["additionalProperties"], (*path, ANY), root)
    for item in data if isinstance(data, list) else ():
        yield from used(item, schema.get("items", {}), (*path, ANY), root)
