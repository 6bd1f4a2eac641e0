"""Every name that the manual's written pages show is still there.

The pages that are made from the product, and the signatures, are held by test_manual.py.
"""

import re

import pytest
import typer

import deckwright
from deckwright.cli.main import build_command_line
from support import CONTENT, GAMES, ROOT, run_json

FROZEN = GAMES / "format-1"
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
FAILING_CHECKS = b"""
  - {name: few, deck: cards, draw: 1, want: [{where: {suit: red}}], odds: {min: 0.6}}
  - {name: low, deck: dice, roll: {red: 2}, want: [{sum: value, min: 4}], odds: {min: 0.5}}
  - {name: rare, deck: dice, roll: {red: 1}, want: [{where: {value: skull}}], odds: {min: 0.6}}
"""


def section(page, heading):
    """The text under a heading, up to the next."""
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGES[page], re.MULTILINE | re.DOTALL)[1]


def names(text):
    """The names in code spans, without any arguments."""
    found = set(re.findall(r"`([a-z][\w.]*)(?:\([^`]*\))?`", text))
    assert found, "the page has changed its shape"
    return found


def column(text, number=0):
    return "\n".join(row.split(" | ")[number] for row in re.findall(r"^\|(.* \| .*)\|$", text, re.MULTILINE))


def keys(data):
    """Every key of some JSON, alone and after its parent's."""
    if isinstance(data, list):
        return {key for item in data for key in keys(item)}
    if not isinstance(data, dict):
        return set()
    below = {f"{key}.{inner}" for key, value in data.items() if isinstance(value, dict) for inner in value}
    return {*data, *below, *keys(list(data.values()))}


def test_commands_take_the_flags_that_they_are_shown_with():
    commands = typer.main.get_command(build_command_line()).commands
    flags = {
        name: {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
        for name, command in commands.items()
    }
    text = "".join(PAGES.values())
    shown = re.findall(r"(?:^|`)deckwright ([a-z]+)([^`#\n]*)", text, re.MULTILINE)
    assert len(shown) > 50
    for command, rest in shown:
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags[command], f"deckwright {command}{rest}"
    of_other_programs = {"--python"}
    assert (
        set(re.findall(r"`(--[a-z][a-z-]*)", text)) - set().union(*flags.values(), of_other_programs) == set()
    )


@pytest.mark.parametrize("target", sorted(names(column(PAGES["export.md"].partition("\n## ")[0]))))
def test_export_has_its_targets(game, tmp_path, target):
    files = {"game.yaml": "format: 1\nrules: none\ntitle: A\ndecks: {cards: {}, dice: {kind: dice}}"}
    folder = game(files=files | {"cards.yaml": "- name: A", "dice.yaml": "- faces: ABCDEF"})
    assert deckwright.export(folder, target, tmp_path / "out").files


def test_layouts_have_their_filters(game):
    filters = sorted(names(column(section("templates.md", "Filters"))))
    shapes = "".join(f'- {{type: text, text: "{{{{ 1 | {name} if false }}}}"}}\n' for name in filters)
    assert deckwright.validate(
        game(files={"cards.yaml": "- name: A", "layouts/card.yaml": f"shapes:\n{shapes}"})
    ).ok


def test_check_gives_its_keys():
    games = GAMES / "small-dice-t", GAMES / "small-tidbit", FROZEN / "house-rules"
    given = keys(run_json("check", *games, status=1))
    assert names(column(section("figures.md", "Dice-T") + section("figures.md", "Tidbit"))) - given == set()
    assert names(re.search("A finding has .*", PAGES["figures.md"])[0]) - given == set()


def test_own_checks_give_their_keys(game, monkeypatch):
    failing = game(FROZEN / "checks", {"+game.yaml": FAILING_CHECKS})
    given = keys(run_json("check", failing, status=1))
    monkeypatch.setattr("deckwright.core.limits.EXACT_STEPS", 0)  # so that odds are sampled
    given |= keys(run_json("check", FROZEN / "checks"))
    text = section("checks.md", "For programs")
    assert (names(column(text)) | names(text.partition("A failed check")[2])) - given == set()


def test_solve_and_simulate_give_their_keys():
    solved = [
        deckwright.solve(GAMES / "small-dice-t", cards="long", roll="AOCNTX"),
        deckwright.solve(FROZEN / "house-rules", cards="kort", roll="B,IJ,E,N"),
        deckwright.solve(FROZEN / "sequel", theme="Pets", tableau="C,A,T,A,A,A,A,A,A", tiebreaker="Longest"),
    ]
    assert names(column(section("figures.md", "Solve"), 1)) - keys(solved) == set()
    games = GAMES / "small-dice-t", GAMES / "small-tidbit", FROZEN / "house-rules"
    played = [deckwright.simulate(game, 30) for game in games]
    assert names(section("figures.md", "Simulation")) - keys(played) == {"null"}


def test_results_have_their_attributes(tmp_path):
    tiles = GAMES / "small-tidbit"
    results = {
        "a `Game`": deckwright.load(tiles),
        "a `Result`": deckwright.validate(tiles),
        "an `Output`": deckwright.render(FROZEN / "plain", tmp_path, only="cards"),
        "a `Comparison`": deckwright.tune(tiles, tmp_path / "tuned", budget=0.1),
        "A `Finding`": deckwright.check(GAMES / "small-dice-t").findings[0],
    }
    for words, result in results.items():
        shown = names(re.search(rf"{words}(?:, with| has) ([^|.]*)", PAGES["python.md"])[1])
        assert [name for name in shown if not hasattr(result, name)] == []


@pytest.mark.parametrize(("starter", "table"), [("dice-t", "Dice-T phase"), ("tidbit", "Tidbit phase")])
def test_states_have_their_moves(starter, table):
    state, text = deckwright.start(CONTENT / starter, 2), section("python.md", "Playing")
    rows = text.partition(f"| {table}")[2].partition("\n\n")[0]
    shown = names(column(rows, 1) + column(rows + " ", -1)) | names(re.search("Every state has .*", text)[0])
    owners = [state, *getattr(state, "seats", ())]
    assert [name for name in shown if not any(hasattr(owner, name) for owner in owners)] == []
