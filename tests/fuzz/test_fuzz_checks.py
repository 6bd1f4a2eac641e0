"""Any check on any deck ends in findings, and in a report."""

import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import deckwright
from deckwright.analysis import analyse
from deckwright.project.loading import read_game
from deckwright.report.makeup import describe_makeups
from deckwright.report.plots import make_check_panels, plot_bars
from support import make_game

NUMBERS = st.sampled_from([0, 1, 1, 2, 2, 3, 7, -1, 0.1, 1 / 3, 1e-9, 1e14, 10**17])
WORDS = st.sampled_from(
    ["a", "b", "A", "a, b", "", "-", "3+", "1,5", "\u202e\n", "1e999", "+", "2 :eye:", "a b"]
)
FIELDS = st.sampled_from(["x", "y", "x", "y", "X", "name", "count", "value", "z"])
VALUES = NUMBERS | WORDS | st.booleans() | st.lists(NUMBERS | WORDS, max_size=2) | st.just({"a": 1})
ENDS = st.fixed_dictionaries({}, optional={"min": NUMBERS, "max": NUMBERS})
WHERE = st.dictionaries(
    FIELDS,
    NUMBERS
    | WORDS
    | ENDS
    | st.dictionaries(st.sampled_from(["has", "not", "min"]), NUMBERS | WORDS)
    | st.lists(WORDS, min_size=1, max_size=2),
    max_size=2,
)
THING = st.fixed_dictionaries({"x": NUMBERS}, optional={"y": VALUES})
CHANCES = st.sampled_from([0, 1, 0.5, 0.3, 0.9, "1/3", "20%", 1e-9])
ODDS = CHANCES | st.dictionaries(st.sampled_from(["min", "max"]), CHANCES, min_size=1)
WANT = st.fixed_dictionaries({"min": NUMBERS}, optional={"where": WHERE, "sum": FIELDS, "max": NUMBERS})
PATTERN = st.builds(
    lambda key, field, rest: {key: field} | rest,
    st.sampled_from(["same", "different", "run", "sum"]),
    FIELDS,
    st.fixed_dictionaries({"min": NUMBERS}, optional={"where": WHERE, "max": NUMBERS}),
)
KEPT = st.fixed_dictionaries({"sum": FIELDS, "keep": st.integers(-3, 3), "min": NUMBERS})
WANTED = {"want": st.lists(WANT | PATTERN | KEPT, min_size=1, max_size=3), "odds": ODDS}
CARDS, DICE = {"deck": st.just("cards")}, {"deck": st.just("dice")}
SCOPE = {"where": WHERE, "each": FIELDS | st.lists(FIELDS, min_size=1, max_size=2)}
ROLL = st.just("all") | st.dictionaries(st.sampled_from("ab"), st.integers(0, 3), min_size=1)
CHECK = st.one_of(
    st.fixed_dictionaries(CARDS | {"count": NUMBERS | ENDS}, optional=SCOPE),
    st.fixed_dictionaries(CARDS | {"sum": FIELDS, "total": NUMBERS | ENDS}, optional=SCOPE),
    st.fixed_dictionaries(CARDS | {"refers": FIELDS, "to": st.sampled_from(["cards", "dice"])}),
    st.fixed_dictionaries(CARDS | WANTED | {"draw": st.integers(1, 4)}, optional={"where": WHERE}),
    st.fixed_dictionaries(DICE | WANTED | {"roll": ROLL}, optional={"rerolls": st.integers(0, 2)}),
    st.dictionaries(
        st.sampled_from(["deck", "count", "sum", "draw", "roll", "want", "odds", "each", "to"]), VALUES
    ),
)


@settings(deadline=None)  # a search for a fix has a budget of its own
@given(
    st.lists(st.tuples(THING, st.integers(0, 4)), min_size=1, max_size=5),
    st.lists(st.lists(THING | NUMBERS, min_size=2, max_size=4), min_size=2, max_size=2),
    st.lists(CHECK, min_size=1, max_size=2),
)
def test_checks(cards, dice, checks):
    checks = [check | {"name": f"n{number}"} for number, check in enumerate(checks)]
    decks = {"cards": {}, "dice": {"kind": "dice"}}
    files = {
        "+game.yaml": f"decks: {json.dumps(decks)}\nchecks: {json.dumps(checks)}",
        "cards.json": json.dumps(
            [card | {"name": "ab"[n % 2], "count": count} for n, (card, count) in enumerate(cards)]
        ),
        "dice.json": json.dumps(
            [{"name": name, "faces": faces} for name, faces in zip("ab", dice, strict=True)]
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        game, findings = read_game(make_game(Path(folder) / "game", files=files))
        if analysis := game and analyse(game):
            findings = analysis.findings
            assert json.dumps([analysis.data, [each.fixes for each in findings]], allow_nan=False)
            assert len(list(make_check_panels(analysis.outcomes))) == len(checks)
            for chart in (chart for deck in describe_makeups(game, game.decks()) for chart in deck.charts):
                assert not hasattr(chart, "bars") or plot_bars(chart).rows
        assert all(
            isinstance(each, deckwright.Finding) and each.remedy and "\n" not in each.message
            for each in findings
        )
