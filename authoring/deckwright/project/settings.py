"""Read game.yaml against the common keys and those of its rules, having vetted those rules' own files."""

import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, SchemaError

from deckwright.core import limits
from deckwright.core.errors import Mistake, collect_errors, content_error
from deckwright.core.findings import Finding, error, has_errors, warning
from deckwright.core.located import Map
from deckwright.core.pieces import COMMON_KEYS
from deckwright.core.shipped import Schema, find_schema_files, load_shipped_schema
from deckwright.core.wording import find_closest, listed, quoted
from deckwright.formats.documents import read_document
from deckwright.formats.folder import YAML_SUFFIXES, Folder
from deckwright.formats.schemas import apply_schema, narrow_key_hints
from deckwright.layout.assets import COMMON_FOLDER, GameAssets
from deckwright.layout.library import Library
from deckwright.pieces.kinds import DEFAULT_KIND, KINDS
from deckwright.project.discovery import find_game
from deckwright.project.editions import apply_edition
from deckwright.project.findings import read_codes
from deckwright.project.loose_decks import make_up_settings
from deckwright.rules import schemas
from deckwright.rules.interface import Rules
from deckwright.rules.registry import find_rules, is_built_in, load_installed_rules, make_broken_rules_error
from deckwright.rules.schemas import build_game_schema, read_common_key, read_rules_keys


def read_game_settings(folder: Folder, findings: list[Finding]) -> Map | None:
    """Return game.yaml without its broken keys, or None unless it names rules that are installed.

    For decks that have no game.yaml, it is made up.
    """
    with collect_errors(findings, folder.locate_top("game.yaml")):
        if data := make_up_settings(folder, findings):
            at = data.at
        else:
            at = folder.locate_top(file := folder.require("game", YAML_SUFFIXES))
            data = read_document(folder, file, load_shipped_schema("game"), findings)
        _require_known_format(data)
        if not isinstance(data, Map) or not isinstance(data.get("rules"), str):
            apply_schema(data, build_game_schema(load_installed_rules()), at, findings)
            return None
        name = data["rules"].strip().lower()
        try:
            rules = load_vetted_rules(name)
        except Mistake as mistake:
            findings.append(mistake.to_finding(data.where("rules")))
            # Any other key might be theirs.
            apply_schema(data, load_shipped_schema("game") | {"additionalProperties": True}, at, findings)
            return None
        schema = build_game_schema({name: rules})
        data = deepcopy(data)
        data = apply_edition(folder, data, schemas.get_common_setting(data, "editions", rules), findings)
        decks = None if "decks" in read_rules_keys(rules) else data.pop("decks", None)
        _drop_other_rules_keys(data, schema, (), name, findings)
        settings: Map | None = apply_schema(data, schema, at, found := list[Finding]())
        narrow_key_hints(found, _list_deck_keys(data.get("decks"), ()))
        if found and "checks" not in read_rules_keys(rules):
            from deckwright.checks.reading import improve_remedies

            found = improve_remedies(found, data.get("checks"))
        findings += found
        if settings is not None and _is_set(decks):
            _add_decks(settings, decks, rules.list_files(settings), findings)
        return settings
    return None


def read_rules_name(path: Path) -> str | None:
    """Return the name of a game's rules, if it has any that are installed."""
    settings = read_game_settings(Folder(find_game(path)), [])
    return settings["rules"] if settings else None


def find_broken_keys(settings: Map, findings: list[Finding]) -> set[str]:
    """Return the keys that were dropped for errors. What follows from their defaults would mislead."""
    return settings.places.keys() - settings.keys() if has_errors(findings) else set()


def _require_known_format(data: Any) -> None:
    version = str(data.get("format")).strip() if isinstance(data, Map) else ""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", version) and float(version) > limits.FORMAT:
        message = f"this game is in format {version}, and this Deckwright reads up to format {limits.FORMAT}"
        raise content_error("format-too-new", data.where("format"), message, "Upgrade Deckwright.")


def _add_decks(settings: Map, decks: Any, own: Collection[str], findings: list[Finding]) -> None:
    """Check `decks` and put it in the settings. The rules' `own` decks may only say where they come from."""
    source = read_common_key("decks")["additionalProperties"]
    schema = read_common_key(schemas.ANY_DECKS) | {"properties": dict.fromkeys(own, source)}
    valid = apply_schema(decks, schema, settings.where("decks"), found := list[Finding]())
    narrow_key_hints(found, _list_deck_keys(decks, own))
    for name in valid or ():
        if name not in own and "kind" not in decks.section(name) and (near := find_closest(name, own, 0.75)):
            message = f"rules: {settings['rules']} has no deck {quoted(name)}"
            remedy = f"Did you mean {quoted(near)}? If it is one more deck, give it a kind."
            found.append(error("unknown-key", valid.where_key(name), message, remedy))
    findings += found
    if not has_errors(found):
        settings["decks"] = valid


def _list_deck_keys(decks: Any, own: Collection[str]) -> Iterator[tuple[Map, frozenset[str]]]:
    """Yield each declared deck's section as it was typed, with the keys that its kind takes."""
    for name in decks if isinstance(decks, Map) else ():
        typed = str(decks.section(name).get("kind") or DEFAULT_KIND.name).strip().lower()
        if name not in own and typed in KINDS:
            yield decks.section(name), KINDS[typed].keys | COMMON_KEYS


def _is_set(value: Any) -> bool:
    return str(value or "").strip().lower() not in ("", "~", "null")


def _drop_other_rules_keys(
    data: Map, schema: Schema, path: tuple[str, ...], rules_name: str, findings: list[Finding]
) -> None:
    """Remove the keys that only other rules have. They are no slip of the hand, so they are only warnings."""
    known = schema.get("properties", {})
    is_closed = schema.get("additionalProperties") is False
    for key, value in list(data.items()):
        if key in known and isinstance(value, Map):
            _drop_other_rules_keys(value, known[key], (*path, key), rules_name, findings)
        elif key not in known and is_closed and (owners := _find_rules_with_key(*path, key)):
            if _is_set(value):
                message = f"{quoted(key)} does nothing under rules: {rules_name}"
                remedy = f"Remove it. It is for rules: {listed(owners, 'or')}."
                findings.append(warning("unused-setting", data.where_key(key), message, remedy))
            del data[key]
            data.places.pop(key)


def _find_rules_with_key(*path: str) -> list[str]:
    def has_key(keys: Schema, key: str, *rest: str) -> bool:
        return key in keys and (not rest or has_key(keys[key].get("properties", {}), *rest))

    return [name for name, rules in load_installed_rules().items() if has_key(read_rules_keys(rules), *path)]


def load_vetted_rules(name: str) -> Rules[Any]:
    """Return the rules of that name. Raises Mistake for a plugin's first problem; tests vet our own."""
    rules = find_rules(name)
    if not is_built_in(name) and (found := find_plugin_problems(rules)):
        raise make_broken_rules_error(name, found[0])
    return rules


@cache
def find_plugin_problems(rules: Rules[Any]) -> list[str]:
    """Return what is wrong with a plugin's schemas, layouts, codes.yaml and look.yaml."""
    folder = Folder(rules.home)
    findings: list[Finding] = []
    Library(folder, rules.home, findings)
    read_codes(rules.home, findings)
    with collect_errors(findings, at := folder.locate_top("look.yaml")):
        if (rules.home / "look.yaml").exists():
            keys = load_shipped_schema("game")["properties"]
            allowed = {"colours": keys["colours"], "labels": keys["labels"], "adds_to": keys["labels"]}
            schema = {"type": "object", "properties": allowed, "additionalProperties": False}
            look = apply_schema(read_document(folder, "look.yaml", schema, findings), schema, at, findings)
            GameAssets(folder, look or Map(at), COMMON_FOLDER, findings)  # as if a designer had typed it
    errors = [f"{each.at}: {each.message}" for each in findings if each.severity == "error"]
    return [*_find_schema_problems(rules), *errors]


def _find_schema_problems(rules: Rules[Any]) -> Iterator[str]:
    for name, path in find_schema_files(rules.home).items():
        if name == schemas.SETTINGS_SCHEMA:
            schema: Schema = {"properties": read_rules_keys(rules)}
        else:
            schema = load_shipped_schema(name, rules.home)
        try:
            Draft202012Validator.check_schema(schema)
        except SchemaError as failure:
            yield f"{path} is not a JSON Schema: {failure.message}"
            continue
        items = schema.get("items")
        if name == schemas.SETTINGS_SCHEMA:
            for key in read_rules_keys(rules):
                if key in load_shipped_schema("game")["properties"]:
                    yield f"{path} declares {key}, which every game has"
        elif schema.get("type") != "array" or not isinstance(items, dict) or items.get("type") != "object":
            yield f"{path} must have the type array, with items of the type object"
        for reference in _find_references(schema):
            if reference.removeprefix("#/$defs/") not in schema.get("$defs", {}):
                yield f"{path} refers to {reference}, which is not among its own $defs"


def _find_references(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(node.get("$ref"), str):
            yield node["$ref"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _find_references(child)
