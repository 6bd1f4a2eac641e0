"""A plain deck's own JSON Schema."""

import json
import time

import pytest

from deckwright import load, validate
from deckwright.core import limits
from deckwright.core.located import to_plain
from deckwright.editing.entries import open_entries
from deckwright.editing.fields import EntrySchema
from deckwright.formats.folder import Folder
from deckwright.formats.own_schemas.validator import SchemaBudget
from support import found

CARD = {
    "required": ["name"],
    "additionalProperties": False,
    "properties": {
        "name": {"type": "string"},
        "cost": {"$ref": "#/$defs/small"},
        "code": {"type": "string", "pattern": "^[0-9]+$"},
        "foil": {"type": "boolean"},
        "suit": {"enum": ["Hearts", "Clubs"]},
        "dice": {"type": "array", "items": {"type": "integer"}},
    },
    "$defs": {"small": {"type": "integer", "maximum": 9}},
}
WHOLE = {"type": "array", "items": CARD, "$defs": CARD["$defs"], "uniqueItems": True}


def with_schema(game, schema, name, deck):
    text = schema if isinstance(schema, str) else json.dumps(schema)
    return game(files={"+game.yaml": "decks: {cards: {schema: own.json}}", "own.json": text, name: deck})


@pytest.mark.parametrize("schema", [CARD, WHOLE])
@pytest.mark.parametrize(
    ("name", "deck"),
    [
        ("Cards.yml", "- {name: 1, cost: 2, code: 12, foil: no, suit: hearts, dice: [4, 6], count: 3}"),
        ("cards.csv", 'Name,Cost,code,foil,suit,dice,count\n1,2.0,12,FALSE,Hearts,"4, 6",3'),
    ],
)
def test_the_schema_gives_fields_their_types(game, schema, name, deck):
    assert to_plain(load(with_schema(game, schema, name, deck)).content.entries["cards"]) == [
        {"name": "1", "cost": 2, "code": "12", "foil": False, "suit": "Hearts", "dice": [4, 6], "count": 3}
    ]


@pytest.mark.parametrize("anything", [{}, True])
def test_a_field_that_may_be_anything_is_not_an_unevaluated_one(game, anything):
    schema = {"properties": {"code": anything}, "unevaluatedProperties": {"type": "integer"}}
    [card] = load(with_schema(game, schema, "cards.yaml", "- {code: 007}")).content.entries["cards"]
    assert card["code"] == "007"


def test_cards_are_held_to_it(game):
    deck = "- {name: a, cost: 10}\n- {nmae: b}\n- {name: c, code: x}\n- {cost: 1}\n"
    result = validate(with_schema(game, CARD, "cards.yaml", deck))
    assert [(code, line) for code, _, line in found(result)] == [
        ("out-of-range", 1),
        ("unknown-key", 2),
        ("bad-value", 3),
        ("missing-key", 4),
    ]


def test_cards_that_must_differ(game):
    folder = with_schema(game, WHOLE, "cards.yaml", "- {name: a, cost: 1}\n- {cost: 1, name: a}")
    assert found(validate(folder)) == [("bad-value", "cards.yaml", 1)]


def pattern(rule):
    return {"properties": {"name": {"pattern": rule}}}


def draft(number, **keywords):
    return {"$schema": f"http://json-schema.org/draft-{number}/schema#", **keywords}


DOUBLING = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": {}}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ('{\n"type": "object"\n"title": ""}', ("bad-schema", "own.json", 3)),
        ('{"properties": {\n"a": {\n"type": "text"}}}', ("bad-schema", "own.json", 3)),
        ('{"minimum": NaN}', ("bad-schema", "own.json", 1)),
        ({"patternProperties": {"(": {}}}, ("bad-schema", "own.json", 1)),
        (draft("04", minimum=True), ("bad-schema", "own.json", 1)),
        ({"$ref": "other.json"}, ("bad-schema", "game.yaml", 4)),
        (pattern("("), ("bad-schema", "own.json", 1)),
        ({"allOf": [{}] * 2000}, ("limit", "own.json", 1)),
        ({"$ref": "#"}, ("limit", "game.yaml", 4)),
        ({"$ref": "#/$defs/0", "$defs": DOUBLING}, ("limit", "game.yaml", 4)),
        (pattern("^(a|aa)+$"), ("limit", "game.yaml", 4)),
        (pattern("(((a{999}){999}x{1})y{1}){999}"), ("limit", "game.yaml", 4)),
    ],
)
def test_a_schema_that_cannot_be_used(game, schema, expected):
    assert found(validate(with_schema(game, schema, "cards.yaml", f"- name: {'a' * 60}b"))) == [expected]


def test_each_card_earns_time_for_its_schema(monkeypatch):
    now = 0
    monkeypatch.setattr(time, "thread_time_ns", lambda: now)
    monkeypatch.setattr(time, "monotonic_ns", lambda: now)
    budget = SchemaBudget()
    now += limits.SCHEMA_SECONDS * 10**9
    for _ in range(1_000):
        budget.earn_for_card()
        now += limits.SCHEMA_MS_A_CARD * 10**6
        budget.spend_elapsed()
    now += 1
    with pytest.raises(TimeoutError):
        budget.spend_elapsed()


SLOW = {"patternProperties": {"^(a|aa)+$": {}}}
THROUGH_THE_META_SCHEMA = {
    "$id": "urn:own",
    "properties": {"x": {"$ref": "https://json-schema.org/draft/2020-12/schema"}},
    "$defs": {"ours": {"$dynamicAnchor": "meta", **SLOW}},
}


@pytest.mark.parametrize(
    "schema", [{"unevaluatedProperties": False, "not": {"not": SLOW}}, THROUGH_THE_META_SCHEMA]
)
def test_a_pattern_for_keys_is_stopped_too(game, schema):
    key = "a" * 60 + "b"
    deck = f"- x: {{not: {{{key}: 1}}}}" if "$id" in schema else f"- {key}: 1"
    assert found(validate(with_schema(game, schema, "cards.yaml", deck))) == [("limit", "game.yaml", 4)]


def field(rule, **keywords):
    return {"properties": {"a": rule}, **keywords}


IF_RARE = {"if": field({"const": True}, required=["a"]), "then": {"required": ["b"]}}
OR_NULL = field({"type": ["integer", "null"]}, required=["a"])
ANCHORED = field({"$ref": "#flag"}, **{"$defs": {"f": {"$anchor": "flag", "type": "boolean"}}})
BY_PATTERN = {"patternProperties": {r"^\p{Ll}\d$": {"type": "boolean"}}, "additionalProperties": False}
BESIDE_A_REFERENCE = field({"$ref": "#/definitions/n", "maximum": 1}, definitions={"n": {"type": "integer"}})
IN_ORDER = [{"type": "boolean"}, {"type": "string"}]
VERDICTS = [
    # A schema, a card that passes, one that fails, and the code.
    (IF_RARE, "a: false", "a: true", "missing-key"),
    (IF_RARE, "a: 'true'", "a: yes", "missing-key"),
    ({**IF_RARE, **field({"type": ["string", "boolean"]})}, "a: x", "a: true", "missing-key"),
    (field({"not": {"type": "null"}}), "a: 'null'", "a: null", "bad-value"),
    (field({"maximum": 1}), "a: 0.50", "a: 1.50", "out-of-range"),
    (field({"contains": {"const": False}}), "a: [1, false]", "a: [0]", "bad-value"),
    (field({"const": {"b": [True]}}), "a: {b: [true]}", "a: {b: [1]}", "bad-value"),
    (field({"oneOf": [{"type": "string"}, {"minimum": 5}]}), "a: 7", "a: 2", "bad-value"),
    (OR_NULL, "a: null", "b: 1", "missing-key"),
    (OR_NULL, "a: ", "a: x", "wrong-type"),
    ({"required": ["count"]}, "count: 2", "a: 1", "missing-key"),
    ({"dependentRequired": {"a": ["count"]}}, "a: 1, count: 2", "a: 1", "bad-value"),
    (ANCHORED, "a: true", "a: 2", "wrong-type"),
    (field({"pattern": r"^\p{Lu}\u{e9}"}), "a: Éé", "a: éé", "bad-value"),
    (BY_PATTERN, "é1: no, count: 2", "é1: true, b: 1", "unknown-key"),
    (
        {"allOf": [{"patternProperties": {"^a": {}}}], "unevaluatedProperties": False},
        "ab: 1",
        "b: 1",
        "bad-value",
    ),
    (field({"prefixItems": IN_ORDER}), "a: [yes, 1]", "a: [1, 1]", "wrong-type"),
    (draft("07", **field({"items": IN_ORDER})), "a: [yes, 1]", "a: [1, 1]", "wrong-type"),
    (draft("07", dependencies={"a": ["b"]}), "a: 1, b: 1", "a: 1", "bad-value"),
    (draft("07", **BESIDE_A_REFERENCE), "a: 2", "a: x", "wrong-type"),
    (draft("06", **IF_RARE, minProperties=1), "a: true", "", "bad-value"),
    (draft("04", **field({"minimum": 0, "exclusiveMinimum": True})), "a: 1", "a: 0", "out-of-range"),
    (
        {
            "$schema": "https://json-schema.org/draft/2019-09/schema",
            **field({"items": {"$recursiveRef": "#"}}),
        }
        | {"required": ["a"]},
        "a: [{a: []}]",
        "a: [{}]",
        "missing-key",
    ),
    # These name no dialect in which they make sense, and are taken as the latest.
    ({"$schema": "https://example.org/ours", **BESIDE_A_REFERENCE}, "a: 1", "a: 2", "out-of-range"),
    (draft("04", **field({"exclusiveMinimum": 0})), "a: 1", "a: 0", "out-of-range"),
    (draft("07", **ANCHORED), "a: true", "a: 2", "wrong-type"),
]


@pytest.mark.parametrize(("schema", "sound", "broken", "code"), VERDICTS)
def test_the_verdict(game, schema, sound, broken, code):
    folder = with_schema(game, schema, "cards.yaml", f"- {{{sound}}}\n- {{{broken}}}")
    assert found(validate(folder)) == [(code, "cards.yaml", 2)]


@pytest.mark.parametrize(
    ("schema", "table"),
    [
        (IF_RARE, "A,b\nFALSE,\nTRUE,"),
        (OR_NULL, "a,b\n,1\nx,1"),
        (draft("07", dependencies={"a": ["b"]}), "a,b,c\n,,1\n1,,1"),
    ],
)
def test_a_blank_cell_is_no_field_unless_it_must_be_null(game, schema, table):
    assert [line for _, _, line in found(validate(with_schema(game, schema, "cards.csv", table)))] == [3]


def test_null_prints_as_a_blank(game):
    maybe = {"type": ["string", "null"]}
    schema = {"properties": {"a": maybe, "b": maybe, "c": {"type": "array", "items": maybe}}}
    folder = with_schema(game, schema, "cards.yaml", "- {a: null, b: 'null', c: [~]}")
    assert to_plain(load(folder).content.entries["cards"]) == [{"a": "", "b": "null", "c": [""]}]


REDS = {"contains": field({"const": "red"}), "minContains": 3, "maxContains": 3}


@pytest.mark.parametrize(
    ("schema", "copies", "codes"),
    [
        (REDS, 2, []),
        (REDS, 1, ["bad-value"]),
        (REDS, 3, ["bad-value"]),
        ({"minItems": 4, "maxItems": 4}, 2, []),
        ({"minItems": 3}, 0, ["out-of-range"]),
        ({"allOf": [{"maxItems": 4}]}, 3, ["out-of-range"]),
        ({"uniqueItems": True, "prefixItems": [True, field({"const": "blue"})]}, 2, []),
        ({"items": field({"const": "red"})}, 9, ["bad-value"]),
    ],
)
@pytest.mark.parametrize("said", [{"type": "array"}, {}])
def test_a_schema_of_the_whole_deck_counts_copies(game, said, schema, copies, codes):
    deck = f"- {{a: red, count: {copies}}}\n- {{a: blue}}\n- {{a: red, b: 1}}"
    assert [
        code for code, *_ in found(validate(with_schema(game, said | schema, "cards.yaml", deck)))
    ] == codes


def open_fields(folder):
    sources = load(folder).sources
    return EntrySchema(open_entries(Folder(folder), sources["cards"], sources.values()))


def test_a_new_heading_that_a_pattern_is_slow_on_can_be_edited(game):
    fields = open_fields(with_schema(game, SLOW | {"properties": {"x": SLOW}}, "cards.yaml", "- name: Fox"))
    key = "a" * 60 + "b"
    assert fields.mark_types("x", {key: 1}) == {key: "1"}
    assert fields.mark_types(key, [1]) == ["1"]


def test_the_time_between_an_editors_questions_is_not_the_schemas(game, monkeypatch):
    now = 0
    monkeypatch.setattr(time, "thread_time_ns", lambda: now)
    monkeypatch.setattr(time, "monotonic_ns", lambda: now)
    fields = open_fields(with_schema(game, CARD, "cards.yaml", "- name: Fox"))
    now += 60 * 10**9
    dice = fields.get_expectation("dice")
    now += 60 * 10**9
    assert (dice.types, dice.item().types) == ({"array"}, {"integer"})


def test_json_gives_the_type_of_a_field_that_the_schema_leaves_open(game):
    folder = with_schema(game, {"required": ["name"]}, "cards.json", '[{"name": "Fox", "cost": 1}]')
    assert open_fields(folder).get_expectation("cost").types == {"number", "string"}
