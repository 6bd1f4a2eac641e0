"""A plain deck's own JSON Schema."""

import json

import pytest

from deckwright import load, validate
from deckwright.core.located import plain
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
    assert plain(load(with_schema(game, schema, name, deck)).content.entries["cards"]) == [
        {"name": "1", "cost": 2, "code": "12", "foil": False, "suit": "Hearts", "dice": [4, 6], "count": 3}
    ]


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


DOUBLING = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": {}}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ('{\n"type": "object"\n"title": ""}', ("bad-schema", "own.json", 3)),
        ('{"properties": {\n"a": {\n"type": "text"}}}', ("bad-schema", "own.json", 3)),
        ('{"minimum": NaN}', ("bad-schema", "own.json", 1)),
        ({"patternProperties": {}}, ("bad-schema", "own.json", 1)),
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
