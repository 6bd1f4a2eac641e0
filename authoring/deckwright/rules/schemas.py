"""The schema of game.yaml, put together from the common keys and each set of rules' own."""

import json
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from typing import Any

from deckwright.core.shipped import CORE, Schema, schema_files, shipped_schema
from deckwright.core.wording import capital, listed
from deckwright.rules.interface import Installed, Rules

FRAGMENT = "settings"  # the schema in which rules declare their keys of game.yaml
ANY_DECKS = "any_decks"
_NOTES = ("description", "default", "properties")  # in which two declarations of one key may differ


def read_schemas(rules: Rules[Any]) -> None:
    """Any command may put all the installed rules' schemas together, so one that can't be read fails here."""
    for name, path in schema_files(rules.home).items():
        try:
            shipped_schema(name, rules.home)
        except ValueError as failure:
            raise ValueError(f"{path} is not JSON: {failure}") from None
    for name in () if callable(rules.files) else rules.files.values():
        if name not in schema_files(CORE) | schema_files(rules.home):
            raise ValueError(f"there is no {rules.home / 'schemas' / name}.schema.json")
    game_schema({"": rules})


@cache
def own_settings(rules: Rules[Any]) -> Schema:
    """Each key that the rules add to game.yaml, with its schema."""
    fragment = shipped_schema(FRAGMENT, rules.home) if FRAGMENT in schema_files(rules.home) else {}
    known: Schema = _inlined(
        fragment.get("properties", {}), shipped_schema("game")["$defs"] | fragment.get("$defs", {})
    )
    return known


@cache
def usual_key(name: str) -> Schema:
    """One that any game may have, unless its rules give it a meaning of their own.

    `decks` is for the rules' own decks, and ANY_DECKS is that key for those that a game declares.
    """
    definitions = shipped_schema("game")["$defs"]
    key: Schema = _inlined(definitions[name], definitions)
    return key


def takes_declared(rules: Rules[Any]) -> bool:
    """Whether a game may declare decks beside the rules' own."""
    return bool(own_settings(rules).get("decks", usual_key(ANY_DECKS)) == usual_key(ANY_DECKS))


def takes_sources(rules: Rules[Any]) -> bool:
    """Whether `decks` says where their decks come from. Rules may have given it a meaning of their own."""
    deck = own_settings(rules).get("decks", usual_key("decks")).get("additionalProperties")
    ours = usual_key("decks")["additionalProperties"]["properties"]
    return isinstance(deck, dict) and ours.items() <= deck.get("properties", {}).items()


def _inlined(node: Any, definitions: Schema) -> Any:
    """With each reference replaced. What stands beside one goes over what it refers to."""
    if isinstance(node, list):
        return [_inlined(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    own = {key: _inlined(value, definitions) for key, value in node.items() if key != "$ref"}
    if "$ref" not in node:
        return own
    if (name := node["$ref"].removeprefix("#/$defs/")) not in definitions:
        raise ValueError(f"the reference {node['$ref']} leads nowhere")
    return _overlaid(_inlined(definitions[name], definitions), own)


def _overlaid(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}


def defaults(keys: Schema) -> dict[str, Any]:
    return {
        key: about["default"] if "default" in about else defaults(about["properties"])
        for key, about in keys.items()
        if "default" in about or "properties" in about
    }


def game_schema(offered: Installed) -> Schema:
    """Of a game that may follow any of these rules."""
    common = {key: value for key, value in shipped_schema("game").items() if key != "$defs"}
    keys = common["properties"]
    first = {key: keys[key] for key in common["required"]}
    first["rules"] = {"description": keys["rules"]["description"], "enum": list(offered)}
    declared = {rules.title: own_settings(rules) for rules in offered.values()}
    # An editor is better served by one declaration that adds to the usual keys than by a choice of two.
    fuller = (own_settings(rules).get("decks") for rules in offered.values() if takes_sources(rules))
    decks = next(filter(None, fuller), usual_key(ANY_DECKS))
    usual = {"decks": decks, "checks": usual_key("checks")}
    own = _merged_keys({title: usual | each for title, each in declared.items()}, len(offered))
    return common | {"properties": first | own | {key: keys[key] for key in keys if key not in first}}


def _merged_keys(by_title: Mapping[str, Schema], rivals: int) -> Schema:
    """A key that only some of the `rivals` have says whose it is."""
    merged = {}
    for key in dict.fromkeys(key for keys in by_title.values() for key in keys):
        declared = {title: keys[key] for title, keys in by_title.items() if key in keys}
        merged[key] = about = _merged(declared)
        if len(declared) < rivals:
            about["description"] = f"{capital(listed(declared))}: {about.get('description', '')}"
    return merged


def _merged(declared: Mapping[str, Schema]) -> Schema:
    first, *others = declared.values()
    if any(_checks(other) != _checks(first) for other in others):
        return {"description": first.get("description", ""), "anyOf": list(declared.values())}
    merged = dict(first)
    if any(other.get("default") != first.get("default") for other in others):
        usual = [f"{about['default']} in {title}" for title, about in declared.items() if "default" in about]
        merged["description"] = f"{first.get('description', '')} By default {listed(usual)}."
        merged.pop("default", None)
    if any("properties" in about for about in declared.values()):
        below = {title: about.get("properties", {}) for title, about in declared.items()}
        merged["properties"] = _merged_keys(below, len(declared))
    return merged


def _checks(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if key not in _NOTES}


def published(offered: Installed, preferred: Rules[Any] | None = None) -> dict[str, bytes]:
    """Every schema by name, for editors. Of two with one name, the `preferred` rules', or else the first."""
    homes = [*([preferred.home] if preferred else []), CORE, *(rules.home for rules in offered.values())]
    files = ChainMap(*map(schema_files, homes))
    schemas = {name: files[name].read_bytes() for name in sorted(files) if name != FRAGMENT}
    return schemas | {
        "game": (json.dumps(game_schema(offered), indent=2, ensure_ascii=False) + "\n").encode()
    }
