"""`decks` in a plugin's game: ours, unless the plugin gives the key a meaning of its own."""

import json

import pytest

import deckwright
from support import found

MODULE = """\
from pathlib import Path
from deckwright.plugin import Rules

RULES = Rules(
    title="Mine",
    home=Path(__file__).parent,
    files={"cards": "deck"},
    build=lambda content, _: content,
    decks=list,
)
"""
OURS = {"additionalProperties": {"$ref": "#/$defs/deck", "properties": {"tint": {"type": "string"}}}}
THEIRS = {"additionalProperties": {"properties": {"file": {"type": "string"}}}}


@pytest.mark.parametrize(
    ("number", "declared", "typed", "file"),
    [
        (1, None, {"cards": {"file": "a.json"}}, "a.json"),
        (2, OURS, {"cards": {"file": "a.json", "tint": "red"}}, "a.json"),
        (3, THEIRS, {"cards": {"file": "a.json"}}, "cards.yaml"),
        (4, {"type": "integer"}, 2, "cards.yaml"),
    ],
)
def test_whose_key_it_is(install, game, number, declared, typed, file):
    site = install("mine", mine=f"mine_{number}:RULES")
    (site / f"mine_{number}.py").write_text(MODULE)
    (site / "schemas").mkdir()
    keys = {"properties": {"decks": declared} if declared else {}}
    (site / "schemas" / "settings.schema.json").write_text(json.dumps(keys))
    settings = f"format: 1\nrules: mine\ntitle: A\ndecks: {json.dumps(typed)}"
    loaded = deckwright.load(game(files={"game.yaml": settings, file: '[{"name": "a"}]'}))
    assert (loaded.files, loaded.model.settings["decks"], found(loaded)) == ({"cards": file}, typed, [])
