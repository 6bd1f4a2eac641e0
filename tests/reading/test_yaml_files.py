"""YAML as people type and save it."""

import unicodedata

import pytest

from deckwright import load, validate
from deckwright.core.located import to_plain
from support import GAMES, PLAIN, found

CAFE = "- name: Café\n  text: |\n    “One”\n    two\n  count: 2\n"


def cards(folder):
    return to_plain(load(folder).content.entries["cards"])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *(("cards.yaml", CAFE.encode(code)) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        ("cards.yaml", CAFE.replace("\n", "\r\n").encode()),
        ("cards.yaml", CAFE.replace("\n", "\r").encode()),
        ("cards.yaml", CAFE.replace("é\n", "é  \n").encode()),
        ("cards.yaml", unicodedata.normalize("NFD", CAFE)),
        ("cards.yaml", f"---\n{CAFE}...\n"),
        ("cards.yaml", f"```yaml\n{CAFE}```\n"),
        ("cards.yml", CAFE),
        ("Cards.YAML", CAFE),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_file_reads_the_same_however_it_was_saved(game, name, data):
    folder = game(files={name: data}, name="mes jeux d’été")
    assert cards(folder) == [{"name": "Café", "text": "“One”\ntwo\n", "count": 2}]


@pytest.mark.parametrize(
    "typed", ["Off", "NO", "Null", "1.10", "1:30", "2024-13-45", "007", "1e3", "a\u2028b"]
)
def test_values_stay_as_typed(game, typed):
    folder = game(files={"cards.yaml": f"- name: {typed}\n  own: {typed}\n"})
    assert cards(folder) == [{"name": typed, "own": typed}]


@pytest.mark.parametrize(
    ("typed", "count"), [("", 1), ("0", 0), ("2.0", 2), ('"3"', 3), ("1e1", 10), ("２", 2)]
)
def test_a_count_is_a_whole_number(game, typed, count):
    read = cards(game(files={"cards.yaml": f"- name: a\n  count: {typed}\n- name: b\n"}))[0].get("count", 1)
    assert (read, type(read)) == (count, int)


def test_anchors_and_merge_keys(game):
    text = "- &fox {name: Fox, text: &t Quick}\n- {name: Owl, <<: *fox}\n- {<<: [{name: *t}, *fox]}\n"
    assert [(c["name"], c["text"]) for c in cards(game(files={"cards.yaml": text}))] == [
        ("Fox", "Quick"),
        ("Owl", "Quick"),
        ("Quick", "Quick"),
    ]


@pytest.mark.parametrize(
    ("text", "code", "line", "cause"),
    [
        ("- name: a\n\ttext: b", "yaml-syntax", 2, "tab"),
        ("- name: “a: b”", "yaml-syntax", 1, "curly"),
        ("- text: “Run, Fox!”", "curly-quotes", 1, "curly"),
        ("- name: a\n  text: Note: run", "yaml-syntax", 2, "unquoted colon"),
        ("- name: Card #1", "unquoted-hash", 1, "comment"),
        ("- name: a\n  text: #1", "unquoted-hash", 2, "comment"),
        ("- name:a\n  text: b", "yaml-syntax", 1, "space is missing"),
        ("- name:\xa0a", "wrong-type", 1, "plain space"),
        ("– name: a", "wrong-type", 1, "hyphen"),
        ('- name: "a\n- name: "b"', "yaml-syntax", 1, "never closed"),
        ("- name: 'it's'", "yaml-syntax", 1, "apostrophe"),
        ("- name: [Rare] card", "yaml-syntax", 1, "closing"),
        ("- name: {{ x }}", "yaml-syntax", 1, "straight quotes"),
        ("- name: **bold**", "yaml-syntax", 1, "reserves"),
        ("- faces: [A, B, *]", "yaml-syntax", 1, "reserves"),
        ("- name: ! wow", "yaml-syntax", 1, "tag"),
        ("- name: !!python/name:os.system", "yaml-syntax", 1, "tag"),
        ('- image: "art\\cat.png"', "yaml-syntax", 1, "backslash"),
        ("- text: |\n  one", "yaml-syntax", 2, "indented"),
        ("- {name: a, text: b, c}", "yaml-syntax", 1, "comma"),
        ("- &fox {name: a}\n- *fxo", "yaml-syntax", 2, '"fox"'),
        ("- name: a\n---\n- name: b", "yaml-syntax", 3, "second document"),
        ("- name: a\n<<<<<<< HEAD\n- name: b", "yaml-syntax", 2, "merge conflict"),
        ("- name: a\n- name: \x07", "yaml-syntax", 2, "control character"),
        ("- name: a\n  name: b", "duplicate-key", 2, "line 1"),
        ("- id: a\n- id: a", "duplicate-id", 2, "line 1"),
        ("- name: a\u2028b\n  count: two", "wrong-type", 2, "whole number"),
        ("- count: 2.5", "wrong-type", 1, "whole number"),
        ("- count: 1.000", "wrong-type", 1, "thousands"),
        ("- name: a\n  accept: [unused-feild]", "bad-value", 2, '"unused-field"'),
        ("- count: 0", "deck-too-small", 1, "no cards"),
        ("", "empty-file", 1, "empty"),
        ("# nothing yet\n", "empty-file", 1, "empty"),
        (b"- name: Caf\xc3\xa9\n- name: Caf\xe9", "bad-encoding", 2, "UTF-8"),
        (b"- name: a\n- name: b\0c and more text", "bad-encoding", 2, "NUL"),
        (b"PK\x03\x04\x14\0", "bad-encoding", 1, "office document"),
    ],
)
def test_a_slip_is_one_finding_that_names_its_cause(game, text, code, line, cause):
    result = validate(game(files={"cards.yaml": text}))
    assert found(result) == [(code, "cards.yaml", line)]
    assert cause in f"{result.findings[0].message} {result.findings[0].remedy}"


def test_a_warning_can_be_accepted(game):
    files = {"cards.yaml": "- name: a", "+game.yaml": "hand: 3\nvariant: standard\n"}
    assert len(validate(game(files=files)).findings) == 2
    files["+game.yaml"] += "accept: [unused-setting]"
    accepted = game(files=files, name="other")
    assert found(validate(accepted)) == []


def test_blank_ids_are_not_duplicates(game):
    folder = game(files={"cards.yaml": '- {id: "", name: a}\n- {id: "", name: a}'})
    assert [piece.id for piece in load(folder).decks()[0].pieces] == ["a", "a-2"]


@pytest.mark.parametrize(
    ("files", "code", "advice"),
    [
        ({"card.yaml": CAFE}, "missing-file", '"card.yaml" to cards.yaml'),
        ({"cards.yaml.txt": CAFE}, "missing-file", '"cards.yaml.txt" to cards.yaml'),
        ({"crads.csv": "name\na"}, "missing-file", '"crads.csv" to cards.csv'),
        ({"cards.xls": "x"}, "missing-file", "Save it as cards.xlsx"),
        ({"game.yaml": None, "gaem.yaml": PLAIN}, "missing-file", '"gaem.yaml" to game.yaml'),
        ({"cards.yaml": CAFE, "cards.csv": "name\na"}, "two-formats", "Keep one"),
        ({"cards.yaml": CAFE, "+game.yaml": "decks: {cards: , Cards: }"}, "duplicate-key", "Remove one"),
        ({"+game.yaml": "decks: [spells]"}, "wrong-type", "decks"),
        ({"game.yaml": "format: 2\nnews: 1"}, "format-too-new", "Upgrade"),
        ({"game.yaml": "format: 1.1"}, "format-too-new", "Upgrade"),
        ({"game.yaml": "format: 1\nrules: Dice T\ntitle: a"}, "bad-value", 'mean "dice-t"'),
        (
            {"game.yaml": "format: 1\nrules: none\ntitel: a", "cards.yaml": CAFE},
            "unknown-key",
            'mean "title"',
        ),
    ],
)
def test_a_game_that_is_put_together_wrongly(game, files, code, advice):
    (finding,) = validate(game(files=files)).findings
    assert finding.code == code
    assert advice in finding.remedy


def test_every_problem_is_reported_in_one_run(game):
    end = (GAMES / "small-dice-t" / "cards.yaml").read_text().count("\n")
    files = {
        "+game.yaml": "ronuds: 3\n",
        "dice.yaml": "- faces: ABCDE\n- faces: ABCDEF\n  pin: maybe\n",
        "+cards.yaml": "- {kind: bonsu}\n- {id: q, pionts: 1, grid: __}\n- {id: two, points: 1, grid: _._}\n",
    }
    result = validate(game("small-dice-t", files))
    assert found(result) == [
        ("bad-value", "cards.yaml", end + 1),
        ("unknown-key", "cards.yaml", end + 2),
        ("duplicate-id", "cards.yaml", end + 3),
        ("disconnected-grid", "cards.yaml", end + 3),
        ("bad-die", "dice.yaml", 1),
        ("wrong-type", "dice.yaml", 3),
        ("unknown-key", "game.yaml", 7),
    ]
    assert (result.findings[-1].column, result.findings[-1].source) == (1, "ronuds: 3")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('- name: "Fox\n- name: Owl\n- name: "Elk"\n  text: a\n', 1),
        ('- name: Fox\n  text: "Quick\n\n- name: Owl\n- name: Elk\n  text: ":star: Tall"\n', 2),
        ("- {name: Ant}\n- {name: 'Fox, text: a}\n- {name: Owl}\n- {name: 'Elk'}\n", 2),
        ('- name: Fox\n  text: "One\n    two"\n- name: "Owl\n  text: "Wise"\n- name: "Elk"\n', 4),
    ],
)
def test_an_unclosed_quote_is_reported_where_it_opens(game, text, line):
    [finding] = validate(game(files={"cards.yaml": text})).findings
    assert (finding.line, finding.message) == (line, "this quote is never closed")


@pytest.mark.parametrize(
    "other", ["card.schema.json", "cards.schema.json", "rules.json", "card.png", "cards/a.txt"]
)
def test_a_deleted_deck_is_not_taken_for_a_file_of_another_kind(game, other):
    settings = "decks: {cards: {schema: rules.json}}" * (other == "rules.json")
    [finding] = validate(game(files={other: "{}", "+game.yaml": settings})).findings
    assert (finding.code, finding.remedy) == ("missing-file", "Add it.")
