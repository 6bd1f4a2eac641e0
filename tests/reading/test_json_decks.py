"""Decks as JSON, as programs and people write it."""

import json

import pytest
from deck_support import decks, entries, printed, said

from deckwright import check, validate
from deckwright.core import limits
from deckwright.core.located import BareText
from deckwright.formats.json_reader import read_json
from support import found

CARDS = [{"name": 'Café "noir" 🦊', "text": "a\nb/c", "count": 2}, {"name": "Fox"}]


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(CARDS, separators=(",", ":")),
        json.dumps(CARDS, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(CARDS, ensure_ascii=False).encode("utf-16"),
        json.dumps(CARDS).replace("/", "\\/").replace("\\n", "\\r\\n").replace("\\u00e9", "e\\u0301"),
        json.dumps({"version": 2, "name": "Base", "data": {"cards": CARDS}}),
    ],
    ids=["minified", "tabs", "utf-16", "escapes", "wrapped"],
)
def test_it_reads_the_same_however_it_was_saved(game, data):
    assert entries(game(files={"cards.json": data})) == CARDS


def test_values_are_as_the_yaml_reader_gives_them():
    values = read_json('[null, true, 1.10, -1e3, "7", "\\ud800"]', "a.json", [])
    assert values == [None, "true", "1.10", "-1e3", "7", "\ufffd"]
    assert [type(value) for value in values[1:5]] == [BareText, BareText, BareText, str]


def test_null_is_a_blank_and_numbers_print_as_typed(game):
    long = "9" * 5000
    folder = game(
        files={"cards.json": f'[{{"name": 1.10, "text": null, "count": null, "a": null, "b": {long}}}]'}
    )
    assert entries(folder) == [{"name": "1.10", "a": "", "b": long}]
    assert validate(folder).findings == ()


def test_our_fields_are_found_in_any_case(game):
    folder = game(files={"cards.json": '[{"Name": "Fox", "COUNT": 2}]'})
    assert (printed(folder), check(folder).findings) == ({"cards": ["Fox", "Fox"]}, ())


def test_a_mapping_holds_entries_by_their_ids(game):
    files = {"cards.json": '{"fox": {"text": "Quick"}, "owl": {"text": "Wise"}}'}
    assert printed(game(files=files), "id") == {"cards": ["fox", "owl"]}
    files |= decks("cards: {columns: {name: key}}")
    assert printed(game(files=files, name="named")) == {"cards": ["fox", "owl"]}


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        ({"tokens": [{"name": "a"}], "cards": [{"name": "b"}]}, "`list: cards`"),
        ({"white": ["a"], "black": [{"text": "b"}]}, "`list: white`"),
        ({"base": {"name": "a", "cards": [{}]}, "more": {"name": "b", "cards": [{}]}}, "`list: base.cards`"),
        ({"meta": {"version": 1}, "data": {"size": 1, "cards": [{}]}}, "`list: data.cards`"),
        ({"text": "One card", "moves": [{"name": "Bite"}]}, "`list: moves`"),
        (["ant", "bee"], "`list: .`"),
        ({"name": "Fox"}, '[{"name": "Fox"}'),
    ],
)
def test_a_list_that_could_be_another_is_not_guessed(game, data, advice):
    result = validate(game(files={"cards.json": json.dumps(data)}))
    assert found(result) == [("wrong-type", "cards.json", 1)]
    assert advice in said(result)


def test_packs_do_not_pass_for_cards(game):
    result = validate(game(files={"cards.json": '[{"name": "Base", "white": [{"text": "a"}]}]'}))
    assert found(result) == [("unused-field", "cards.json", 1)]
    assert '"*.white"' in said(result)


@pytest.mark.parametrize(
    ("text", "code", "place", "cause"),
    [
        ('[\n {"a": 1},\n]', "json-syntax", (2, 10), "comma follows"),
        ('[{"a": 1}\n {"a": 2}]', "json-syntax", (2, 2), "comma or a closing"),
        ("[\n // note\n]", "json-syntax", (2, 2), "comments"),
        ("[{'a': 1}]", "json-syntax", (1, 3), "double quotes"),
        ('[{"a": "b}\n]', "json-syntax", (1, 11), "isn't closed"),
        ('[{"a": "art\\cat"}]', "json-syntax", (1, 12), "backslash"),
        ('[{"a": 1}\n\n', "json-syntax", (1, 10), "ends before"),
        ('{"a": 1}\n{"a": 2}', "json-syntax", (2, 1), "more follows"),
        ('[{"a": NaN}]', "json-syntax", (1, 8), "null"),
        ('[{"a": 1,\n\t"a": 2}]', "duplicate-key", (2, 2), "line 1"),
        ('[{"name":"\\"a"},{"count":"x"}]', "wrong-type", (1, 26), "whole number"),
        ('[{"text": ["a"]}]', "wrong-type", (1, 11), "{text: none}"),
        (" \n", "empty-file", (1, 1), "empty"),
        ("[" * 100_000, "limit", (1, 41), "nested"),
        ('{"a":' * 50 + "1" + "}" * 50, "limit", (1, 201), "nested"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_slip_is_one_finding_at_its_place(game, text, code, place, cause):
    result = validate(game(files={"cards.json": text}))
    assert [(f.code, (f.line, f.column)) for f in result.findings] == [(code, place)]
    assert cause in said(result)


def test_its_values_are_limited(game, monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 50)
    folder = game(files={"cards.json": "[" + ",\n".join(["{}"] * 99) + "]"})
    assert found(validate(folder)) == [("limit", "cards.json", 50)]


def test_far_along_a_line_no_other_card_is_quoted(game):
    [finding] = validate(game(files={"cards.json": json.dumps(CARDS * 20 + [{"count": "x"}])})).findings
    assert (finding.code, finding.source) == ("wrong-type", "")


def test_the_older_formats_come_first(game):
    files = {"cards.csv": "name\nFox", "cards.ods": "x", "cards.json": json.dumps(CARDS)}
    folder = game(files=files)
    assert (printed(folder), validate(folder).findings) == ({"cards": ["Fox"]}, ())
    (folder / "cards.csv").unlink()
    assert found(validate(folder)) == [("two-formats", "game.yaml", 2)]


def test_a_schema_of_the_decks_name_is_not_the_deck(game):
    folder = game(
        files={"cards.json": "{}", "cards.yaml": "- name: a", **decks("cards: {schema: cards.json}")}
    )
    assert printed(folder) == {"cards": ["a"]}
    (folder / "cards.yaml").unlink()
    assert found(validate(folder)) == [("missing-file", "game.yaml", 5)]
