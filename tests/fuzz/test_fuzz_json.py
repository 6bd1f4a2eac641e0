"""Any JSON, under any settings of its deck, gives a game or located findings."""

import json

from hypothesis import given
from hypothesis import strategies as st

from deckwright.core.located import to_plain
from deckwright.formats.decoding import compose_accents
from deckwright.formats.json_reader import read_json
from support import PLAIN
from test_fuzz_readers import assert_reads, texts_from

NAMES = st.sampled_from(
    ["name", "Name", "id", "count", "text", "cards", "key", "a", "a.b", "0", "*", "none", ""]
)
SCALARS = st.none() | st.booleans() | st.integers(-2, 3) | st.floats(-9, 9) | NAMES
SIGNS = [*'[]{}:,"\\\n\t', '"name"', '"count"', "null", "NaN", "1e9", "-", "\\u", "\\ud83d", "//"]


def nested(scalars, keys):
    return st.recursive(
        scalars,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
        max_leaves=8,
    )


ENTRIES = st.lists(st.dictionaries(NAMES, nested(SCALARS, NAMES), max_size=4) | SCALARS, max_size=4)
DATA = ENTRIES | st.dictionaries(NAMES, ENTRIES | st.dictionaries(NAMES, ENTRIES | SCALARS), max_size=3)
CONDITIONS = (
    SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.sampled_from(["min", "max"]), SCALARS)
)
SETTINGS = st.fixed_dictionaries(
    {},
    optional={
        "list": st.lists(NAMES, max_size=3).map(".".join),
        "where": st.dictionaries(NAMES, CONDITIONS, max_size=2),
        "columns": st.dictionaries(NAMES, NAMES, max_size=2),
    },
)


@given(st.sampled_from(["", "[", '[{"name":']), texts_from(SIGNS))
def test_any_json_text(start, text):
    assert_reads({"game.yaml": PLAIN, "cards.json": start + text})


@given(DATA, SETTINGS, st.sampled_from(["cards.json", "cards.yaml"]))
def test_any_data_under_any_settings(data, settings, name):
    assert_reads({"game.yaml": f"{PLAIN}decks: {json.dumps({'cards': settings})}", name: json.dumps(data)})


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(as_text, value))
    return value if value is None or isinstance(value, str) else json.dumps(value)


TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=6).map(compose_accents)


@given(nested(SCALARS | TEXTS, TEXTS), st.sampled_from([None, 1, "\t"]), st.booleans())
def test_it_reads_what_the_standard_library_writes(data, indent, escaped):
    text = json.dumps(data, indent=indent, ensure_ascii=escaped)
    assert to_plain(read_json(text, "a.json", [])) == as_text(data)
