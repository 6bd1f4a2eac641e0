"""Any key of game.yaml or of an entry, set to anything, gives a game that prints, or located findings.

The keys come from the schemas and the games from those that are frozen, so a new key is fuzzed unasked.
"""

import copy
import json
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from hypothesis import event, given, settings
from hypothesis import strategies as st

from deckwright import ContentError, render, validate
from schema_keys import ANY, SCHEMAS, parts, used
from support import GAMES, make_game
from test_fuzz_readers import assert_explained

FROZEN = GAMES / "format-1"
ODD = [None, "", "x", "none", "*", "../a", "game.yaml", "\0", "é" * 70, "1mm", "4999mm", "1e9", "?"]
ODD += [True, 0, -1, 1, 0.5, 10**18, [], [[]], ["x", "x"], {}, {"x": 1}]
OF_DECKS = {
    "cards": "dice-t",
    "dice": "dice-t",
    "themes": "tidbit",
    "tiles": "tidbit",
    "tiebreakers": "tidbit",
}


def documents():
    for file in sorted(FROZEN.glob("*/game.yaml")):
        yield file, "game", (game := yaml.safe_load(file.read_bytes()))
        for deck in sorted(set(file.parent.glob("*.yaml")) - {file}):
            is_dice = game.get("decks", {}).get(deck.stem, {}).get("kind") == "dice"
            name = (
                deck.stem if OF_DECKS.get(deck.stem) == game["rules"] else "plain-dice" if is_dice else "deck"
            )
            yield deck, name, yaml.safe_load(deck.read_bytes())


def likely_values():
    """By schema and path: what some game has there, and what the schema names or ends at."""
    values = defaultdict(list)
    for _, name, data in DOCUMENTS:
        for path, value in used(data, SCHEMAS[name]):
            values[name, path].append(value)
    for name, schema in SCHEMAS.items():
        for path, part in parts(schema):
            values[name, path] += part.get("enum", [])
            # The largest numbers are slow to print, and have tests of their own.
            values[name, path] += [part[end] for end in ("minimum", "maximum") if part.get(end, 1000) <= 100]
    return values


DOCUMENTS = list(documents())
LIKELY = likely_values()
PATHS = {name: [path for path, _ in parts(schema) if path] for name, schema in SCHEMAS.items()}


def put(draw, within, path, value):
    """What is on the way there is made if need be."""
    for step, after in zip(path, [*path[1:], None], strict=True):
        if isinstance(within, list):
            if not within:
                within.append(None)
            step = draw(st.integers(0, len(within) - 1))
        elif step == ANY:
            step = draw(st.sampled_from([*within] or ["name"]))
        if after is None:
            within[step] = copy.deepcopy(value)
            return
        inner = within[step] if isinstance(within, list) else within.get(step)
        if not isinstance(inner, dict) and not (after == ANY and isinstance(inner, list)):
            inner = within[step] = {}
        within = inner


@st.composite
def changed_games(draw):
    own = st.sampled_from([each for each in DOCUMENTS if each[1] == "game"])
    file, name, data = draw(own | st.sampled_from(DOCUMENTS))
    data, present = copy.deepcopy(data), [path for path, _ in used(data, SCHEMAS[name]) if path]
    for _ in range(draw(st.integers(1, 2))):
        path = draw(st.sampled_from(present) | st.sampled_from(PATHS[name]))
        put(draw, data, path, draw(st.sampled_from(LIKELY[name, path] or ODD) | st.sampled_from(ODD)))
    return file.parent, {file.name: json.dumps(data, indent=1, ensure_ascii=False)}


@settings(max_examples=max(30, settings().max_examples // 2))
@given(changed_games())
def test_any_setting_is_read(game):
    with tempfile.TemporaryDirectory() as scratch:
        result = validate(folder := make_game(Path(scratch, "game"), *game))
        event("valid" if result.ok else "refused")
        assert_explained(result)
        assert all(Path(finding.file).is_relative_to(folder) for finding in result.findings)


@pytest.mark.trial
@settings(max_examples=max(100, settings().max_examples // 8), deadline=None)  # a word list may be read
@given(changed_games())
def test_any_setting_is_printed(game):
    with tempfile.TemporaryDirectory() as scratch:
        try:
            output = render(
                make_game(Path(scratch, "game"), *game), scratch, draft=True, only="print-and-play"
            )
        except ContentError as refused:
            output = refused
        event("refused" if isinstance(output, ContentError) else "printed")
        assert output.files[0].stat().st_size if hasattr(output, "files") else output.findings
        assert all(each.remedy and each.line >= 1 and Path(each.file).is_file() for each in output.findings)
