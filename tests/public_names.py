"""The names that users rely on. Run by itself, it prints those that released.txt lacks."""

import dataclasses
import inspect
import tempfile
from pathlib import Path
from unittest.mock import patch

import typer

import deckwright
from deckwright import plugin
from deckwright.cli.main import application
from deckwright.cli.options import FindingsFormat
from deckwright.layout.library import shipped_layouts
from deckwright.layout.look import shipped_look
from deckwright.layout.templates import filters
from deckwright.output.label_sheets import LABEL_SHEETS
from deckwright.pieces.kinds import FORMS, PARTS
from deckwright.preview import routes
from deckwright.preview.editor import Editor
from deckwright.preview.session import Session
from deckwright.project.findings import catalogue
from deckwright.rules.playing import SKILLS
from deckwright.rules.registry import built_in
from schema_keys import ANY, SCHEMAS, parts
from support import GAMES, ROOT, make_game

FROZEN = GAMES / "format-1"
RELEASED = set((ROOT / "tests" / "released.txt").read_text().splitlines())
SLOW = ("json generate", "json tune")  # how the names from `of_redesigns` start
NAMED = ("cards", "themes", "tiles", "tiebreakers", "win_share", "fills", "checks", "count", "roll")
ATTRIBUTES = {
    "Comparison": "path before after met notes",
    "Finding": "severity code message remedy file line column source fixes",
    "Game": "path title rules",
    "Output": "files findings",
    "Result": "ok path findings analysis summary",
}
ROUTES = ("/view", "/face/{digest}.png", "/print-and-play.pdf", "/deal", "/solve")  # the rest are the page's
FAILING = b"""
  - {name: few, deck: cards, draw: 1, want: [{where: {suit: red}}], odds: {min: 0.6}}
  - {name: low, deck: dice, roll: {red: 2}, want: [{sum: value, min: 4}], odds: {min: 0.5}}
  - {name: rare, deck: dice, roll: {red: 1}, want: [{where: {value: skull}}], odds: {min: 0.6}}
"""


def keys(data, path):
    """Every key of some JSON, with * for the names of cards and seats."""
    for item in data if isinstance(data, list) else ():
        yield from keys(item, path)
    for key, value in data.items() if isinstance(data, dict) else ():
        yield (below := f"{path}.{'*' if path.rpartition('.')[2] in NAMED else key}")
        yield from keys(value, below)


def of_python():
    yield from (f"plugin {name}" for name in plugin.__all__)
    for name in deckwright.__all__:
        yield f"python {name}"
        if inspect.isfunction(thing := getattr(deckwright, name)):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                if each.kind is not each.VAR_KEYWORD:
                    yield f"python {name}({each.name})"
                if each.kind is each.POSITIONAL_OR_KEYWORD:
                    yield f"python {name}({each.name}) at {place}"
        elif name in ATTRIBUTES:
            has = {*dir(thing), *(field.name for field in dataclasses.fields(thing))}
            yield from (f"python {name}.{each}" for each in has.intersection(ATTRIBUTES[name].split()))


def of_commands():
    for name, command in typer.main.get_command(application()).commands.items():
        yield f"command {name}"
        for each in command.params:
            yield from (
                f"command {name} {flag}" for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"
            )
    choices = {"--only": PARTS, "--sticker-sheet": LABEL_SHEETS, "--bots": SKILLS, "--format": FindingsFormat}
    choices["--to"] = {target for form in FORMS for target in form.exports}
    for flag, values in choices.items():
        yield from (f"value {flag} {value}" for value in values)
    yield from (f"code {code}" for code in catalogue())


def of_files():
    for name, schema in SCHEMAS.items():
        for path, part in parts(schema):
            key = f"key {name} {'.'.join(path)}"
            yield from [key] * (path[-1:] not in ((), (ANY,)))
            yield from (f"{key}: {value}" for value in part.get("enum", ()))
    yield from (f"filter {name}" for name in filters.OWN)
    for home in (rules.home for rules in built_in().values()):
        yield from (f"layout {home.name} {name}" for name in shipped_layouts(home))
        for section in ("labels", "colours"):
            yield from (f"{section} {name}" for name in shipped_look(home, section))


def of_json(scratch):
    for game in (GAMES / "small-dice-t", GAMES / "small-tidbit", FROZEN / "house-rules"):
        yield from keys(deckwright.check(game).to_json(), "json check")
        yield from keys(deckwright.simulate(game, 30), "json simulate")
    failing = make_game(scratch / "failing", FROZEN / "checks", {"+game.yaml": FAILING})
    yield from keys(deckwright.check(failing).to_json(), "json check")
    with patch("deckwright.core.limits.EXACT_STEPS", 0):  # so that odds are sampled
        yield from keys(deckwright.check(FROZEN / "checks").to_json(), "json check")
    dice = deckwright.solve(GAMES / "small-dice-t", cards="long", roll="AOCNTX")
    dice |= deckwright.solve(FROZEN / "house-rules", cards="kort", roll="B,IJ,E,N")
    tiles = deckwright.solve(GAMES / "small-tidbit", theme="Animals", tableau="A,A,A,A,A,A,A,A,A")
    tiles |= deckwright.solve(
        FROZEN / "sequel", theme="Pets", tableau="C,A,T,A,A,A,A,A,A", tiebreaker="Longest"
    )
    yield from (f"json solve.{key}" for key in dice | tiles)
    yield from keys(tiles["lines"], "json solve.lines")


def of_preview():
    session = Session(FROZEN / "checks", [])
    try:
        with patch.object(routes, "guarded", lambda app, access: app):  # which hides its routes
            served = routes.application(Editor(session, read_only=True), routes.Access("", True))
    finally:
        session.close()
    return {f"route {route.path}" for route in served.routes if route.path in ROUTES}


def of_redesigns(scratch):
    dice, tiles = GAMES / "small-dice-t", GAMES / "small-tidbit"
    for path, made in (
        ("json generate", deckwright.generate(dice, scratch / "a", add=True, count=1)),
        ("json tune", deckwright.tune(dice, scratch / "b", budget=0.1)),
        ("json tune", deckwright.tune(tiles, scratch / "c", budget=0.1)),
    ):
        yield from keys(dataclasses.asdict(made), path)


def interface(scratch):
    """But for the slow ones."""
    return {*of_python(), *of_commands(), *of_files(), *of_json(scratch), *of_preview()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(*sorted({*interface(Path(folder)), *of_redesigns(Path(folder))} - RELEASED), sep="\n")
