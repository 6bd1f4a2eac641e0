"""Pairs, through Deckwright's public interface. Deckwright's conformance suite covers the rest."""

import ast
import itertools
import math
import random
import sys
from pathlib import Path

import pytest
import yaml

import deckwright
import deckwright_pairs
from deckwright_pairs.pieces import _spots

PACKAGE = Path(deckwright_pairs.__file__).parent
STARTER = PACKAGE / "starter"


@pytest.fixture
def game(tmp_path):
    def make(cards, settings=""):
        folder = tmp_path / "game"
        folder.mkdir(exist_ok=True)
        (folder / "game.yaml").write_text(f"format: 1\nrules: pairs\ntitle: Test\n{settings}")
        (folder / "cards.yaml").write_text(cards)
        return folder

    return make


def test_the_starter_is_proved():
    assert deckwright.check(STARTER).analysis["pairs"] == {"proved": True, "count": 465, "broken": 0}


@pytest.mark.parametrize(
    ("last", "code", "words"),
    [
        ("{id: c, symbols: [cat, star]}", "bad-pair", '"c" and "a" (line 1) share 2 symbols: "cat", "star"'),
        ("{id: c, symbols: [star, moon]}", "bad-pair", '"c" and "b" (line 2) share no symbol'),
        ("{id: c, symbols: [star, key], count: 2}", "bad-pair", 'two copies of "c" share 2 symbols'),
        ("{id: c, symbols: [star, key, key]}", "repeated-symbol", '"c" shows "key" twice'),
        ("{id: c, symbols: [star, key, dgo]}", "unknown-icon", '"dgo"'),
        ("{id: a, symbols: [star, key]}", "duplicate-id", "line 1"),
    ],
)
def test_a_card_that_breaks_the_game_is_named_at_its_line(game, last, code, words):
    folder = game(f"- {{id: a, symbols: [cat, star]}}\n- {{id: b, symbols: [cat, key]}}\n- {last}")
    [finding] = deckwright.check(folder).findings
    assert (finding.code, Path(finding.file).name, finding.line) == (code, "cards.yaml", 3)
    assert words in finding.message


def test_one_slip_is_one_finding_at_the_card_that_has_it(game):
    cards = yaml.safe_load((STARTER / "cards.yaml").read_text())
    cards[2]["symbols"][0] = "pizza"
    [finding] = deckwright.check(game("".join(f"- {card}\n" for card in cards))).findings
    assert (finding.line, finding.message.endswith('"card-3" clashes with 4 more')) == (3, True)


def test_two_names_for_one_picture_are_one_symbol(game):
    folder = game("- symbols: [cat, one]\n- symbols: [cat, two]", "icons: {one: a.svg, two: a.svg}")
    (folder / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    assert [finding.code for finding in deckwright.check(folder).findings] == ["bad-pair"]


def broken_pairs(cards):
    return sum(len(set(one) & set(other)) != 1 for one, other in itertools.combinations(cards, 2))


def test_the_verdict_agrees_with_brute_force(game):
    chance, names, verdicts = random.Random(1), ["cat", "key", "star", "moon", "dog", "fish"], set()
    for _ in range(25):
        entries = [
            {"symbols": chance.sample(names, 3), "count": chance.choice([1, 1, 1, 1, 2])} for _ in "ab"
        ]
        entries.append({"symbols": chance.sample(names, 2), "count": chance.randrange(2)})
        broken = broken_pairs([each["symbols"] for each in entries for _ in range(each["count"])])
        result = deckwright.check(game(yaml.safe_dump(entries)))
        assert (result.analysis["pairs"]["broken"], result.ok) == (broken, not broken)
        verdicts.add(result.ok)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("options", "cards", "symbols"),
    [
        *(({"symbols": n}, n * n - n + 1, n) for n in (2, 3, 4, 5, 6, 8, 9, 10, 12)),
        ({}, 31, 6),
        ({"count": 55}, 55, 8),
    ],
)
def test_a_generated_deck_is_sound(tmp_path, options, cards, symbols):
    assert deckwright.generate(STARTER, tmp_path / "new", **options).met
    deck = [entry["symbols"] for entry in yaml.safe_load((tmp_path / "new" / "cards.yaml").read_text())]
    assert (len(deck), {len(set(card)) for card in deck}, broken_pairs(deck)) == (cards, {symbols}, 0)
    assert deckwright.check(tmp_path / "new").findings == ()


@pytest.mark.parametrize(
    "options", [{"symbols": 7}, {"count": 1}, {"count": 134}, {"count": 8, "symbols": 3}, {"add": True}]
)
def test_a_deck_that_it_cannot_build_is_refused(tmp_path, options):
    with pytest.raises(deckwright.UsageError):
        deckwright.generate(STARTER, tmp_path / "new", **options)
    assert not (tmp_path / "new").exists()


def test_solve_finds_the_symbol(game):
    folder = game("- symbols: [cat, star]\n- symbols: [key, cat]")
    assert deckwright.solve(folder, cards=["card-1", "card-2"]) == {"shared": ["cat"]}


@pytest.mark.parametrize("count", range(2, 17))
def test_symbols_keep_apart_and_on_the_card(count):
    spots = list(_spots(count, 50, 0.3))
    assert len(spots) == count
    assert all(radius > 5 and math.hypot(x, y) + radius < 50.001 for x, y, radius in spots)
    assert all(math.dist(a[:2], b[:2]) > a[2] + b[2] - 0.001 for a, b in itertools.combinations(spots, 2))


def test_it_imports_only_the_plugin_interface():
    nodes = [node for file in PACKAGE.glob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    others = {
        name for name in modules if name.partition(".")[0] not in (*sys.stdlib_module_names, PACKAGE.name)
    }
    assert others == {"deckwright.plugin"}
