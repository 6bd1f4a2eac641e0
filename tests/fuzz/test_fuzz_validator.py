"""The validator's short cut against the library that it stands in for."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from deckwright.core.located import plain
from deckwright.reading.coercion import Expectation, coerce
from deckwright.reading.schemas import shipped_schema
from deckwright.reading.validator import library_validator, surely_valid
from deckwright.reading.yaml_reader import read_yaml
from support import CONTENT

SAMPLES = {
    "game": "plain/game.yaml",
    "layouts": "plain/layouts/cards.yaml",
    "cards": "dice-t/cards.yaml",
    "tiebreakers": "tidbit/tiebreakers.yaml",
}
ODD = st.sampled_from(
    ["", "x" * 201, "a/b", "swap", "crossword", 0, 1, -1, 2.0, 0.5, 10**6, True, None, [], [1], {}, {"a": 1}]
)


def sample(name):
    schema = shipped_schema(name)
    data = plain(
        coerce(
            read_yaml((CONTENT / SAMPLES[name]).read_text("utf-8"), name, []), Expectation([schema], schema)
        )
    )
    return data[-7:] if isinstance(data, list) else data


DATA = {name: sample(name) for name in SAMPLES}


def containers(node):
    if isinstance(node, dict | list):
        yield node
        for item in node.values() if isinstance(node, dict) else node:
            yield from containers(item)


@pytest.mark.parametrize("name", SAMPLES)
def test_sound_files_take_the_short_cut(name):
    assert surely_valid(DATA[name], shipped_schema(name), shipped_schema(name))


@given(st.sampled_from(sorted(SAMPLES)), ODD, st.randoms(use_true_random=False))
def test_it_passes_nothing_that_the_library_refuses(name, odd, chance):
    schema, data = shipped_schema(name), copy.deepcopy(DATA[name])
    node = chance.choice([each for each in containers(data) if each])
    key = chance.choice([*node, "kind", "count", "a/b"] if isinstance(node, dict) else range(len(node)))
    node[key] = odd
    if chance.random() < 0.2:
        del node[key]
    stock, ours = (
        sorted((str(e.json_path), e.validator) for e in each.iter_errors(data))
        for each in (Draft202012Validator(schema), library_validator(schema))
    )
    assert ours == stock
    assert not (stock and surely_valid(data, schema, schema))
