"""Commands that play or improve a game: solve, simulate, report, generate, tune."""

import os
import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from deckwright.cli.options import Allow, Force, Format, OneGame, Pins, Seed, Shown, split
from deckwright.cli.terminal import progress_bar, say, say_chart, say_json, say_table, tally
from deckwright.core.errors import UsageError
from deckwright.core.wording import printable, quoted

if TYPE_CHECKING:
    from deckwright.api.redesigning import Comparison

NewFolder = Annotated[Path, Option(metavar="DIR", help="The new game's folder. It must be new or empty.")]
Players = Annotated[int | None, Option(metavar="N", help="By default, the most that the game takes.")]
Jobs = Annotated[
    int | None,
    Option(
        metavar="N", min=1, max=256, help="Processes; by default one for each core. The result is the same."
    ),
]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(60, os.cpu_count() or 1)


def solve(
    game: OneGame,
    cards: Annotated[str | None, Option(metavar="IDS", help="Dice-T: the hand, such as c01,c07,c30.")] = None,
    roll: Annotated[str | None, Option(metavar="LETTERS", help="Dice-T: a letter for each die.")] = None,
    theme: Annotated[str | None, Option(metavar="NAME", help="Tidbit: the theme.")] = None,
    tableau: Annotated[
        str | None, Option(metavar="TILES", help="Tidbit: nine tiles by rows, such as B/G,A,T,…")
    ] = None,
    tiebreaker: Annotated[
        str | None, Option(metavar="NAME", help="Tidbit: also show the best words.")
    ] = None,
    format: Shown = Format.text,
    allow: Allow = None,
) -> None:
    """Find the best play for a hand and roll, or a theme and tableau."""
    from deckwright.api.loading import load
    from deckwright.api.playing import answer

    asked = {"cards": cards, "roll": roll, "theme": theme, "tableau": tableau, "tiebreaker": tiebreaker}
    solution = answer(
        load(game, allow=allow or ()), {key: value for key, value in asked.items() if value is not None}
    )
    if format == "json":
        say_json(solution.data)
    else:
        say(solution.draw())


def simulate(
    game: OneGame,
    games: Annotated[int, Option(metavar="N", help="How many to play.")] = 1000,
    players: Players = None,
    bots: Annotated[
        list[str] | None,
        Option(
            metavar="SKILLS",
            help=(
                "novice, regular, expert or vocabulary/speed (0.7/1.2); the last fills the other seats. "
                "By default expert,regular."
            ),
        ),
    ] = None,
    rounds: Annotated[
        int | None, Option(metavar="N", help="Rounds in a game; 5 is Dice-T's short game.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    format: Shown = Format.text,
    allow: Allow = None,
) -> None:
    """Have bots play whole games, and report on balance."""
    from deckwright.api import playing
    from deckwright.api.loading import load
    from deckwright.rules.simulation_charts import simulation_charts, simulation_heading

    loaded = load(game, allow=allow or ())
    with progress_bar() as progress:
        result = playing.simulate(
            loaded,
            games,
            players,
            bots=split(bots),
            rounds=rounds,
            seed=seed,
            jobs=jobs or _cores(),
            progress=progress,
        )
    if format == "json":
        say_json(result)
        return
    say(simulation_heading(result) + "\n")
    for chart in simulation_charts(result, loaded.play.measures):
        say_chart(chart)


def report(
    game: OneGame,
    out: Annotated[
        Path, Option(metavar="PATH", help="An .html file, or a folder to hold <game>/report.html.")
    ] = Path("output"),
    games: Annotated[int, Option(metavar="N", min=0, help="Games to simulate; 0 for none.")] = 400,
    players: Players = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    force: Force = False,
    allow: Allow = None,
) -> None:
    """Write one HTML page on whether the game works."""
    from deckwright.api.rendering import open_game
    from deckwright.report.page import write_report

    with progress_bar() as progress:
        file, result = write_report(
            open_game(game, allow or ()), out, games, players, seed, jobs or _cores(), force, progress
        )
    say(printable(f"Wrote {file}" + (f" ({tally(result.findings)})" if result.findings else "")))
    raise typer.Exit(0 if result.ok else 1)


def generate(
    game: OneGame,
    out: NewFolder,
    number: Annotated[
        int | None, Argument(hidden=True, metavar="")
    ] = None,  # lets `--add 10` mean `--add --count 10`
    count: Annotated[
        int | None, Option(metavar="N", help="Crosswords; by default as many as the game has.")
    ] = None,
    add: Annotated[
        bool, Option("--add", help="Keep the game's crosswords and add to them: --add 10.")
    ] = False,
    target: Annotated[
        float | None,
        Option(metavar="ODDS", help="The hands.odds to aim at; 0.6 by default, unless --mix is given."),
    ] = None,
    mix: Annotated[
        str | None, Option(metavar="E,M,H", help="Shares of easy, medium and hard cards, such as 30,40,30.")
    ] = None,
    max_grid: Annotated[
        str | None, Option(metavar="WxH", help="The largest grid, such as 3x5; by default the game's own.")
    ] = None,
    min_word: Annotated[int, Option(metavar="N", help="The shortest word.")] = 2,
    max_word: Annotated[int, Option(metavar="N", help="The longest word.")] = 5,
    pin: Pins = None,
    seed: Seed = 0,
    format: Shown = Format.text,
    allow: Allow = None,
) -> None:
    """Make balanced Dice-T crosswords, in a new game folder."""
    from deckwright.api import redesigning
    from deckwright.api.loading import load

    if number is not None and (not add or count is not None):
        raise UsageError(f"There is a stray {number}. Write --count {number} or --add {number}.")
    shares, box = _mix(mix) if mix else None, _box(max_grid) if max_grid else None
    with progress_bar() as progress:
        comparison = redesigning.generate(
            load(game, allow=allow or ()),
            out,
            count=count if number is None else number,
            add=add,
            target=target,
            mix=shares,
            max_grid=box,
            min_word=min_word,
            max_word=max_word,
            pins=split(pin),
            seed=seed,
            progress=progress,
        )
    _compare(comparison, format)


def _mix(text: str) -> tuple[float, float, float]:
    try:
        easy, medium, hard = map(float, re.split("[,:/]", text))
    except ValueError:
        raise UsageError(
            f"--mix can't be {quoted(text)}. Give shares of easy, medium and hard: 30,40,30."
        ) from None
    return easy, medium, hard


def _box(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"([0-9]{1,3})(?:[x×]([0-9]{1,3}))?", text.lower()):
        return int(sides[1]), int(sides[2] or sides[1])
    raise UsageError(f"--max-grid can't be {quoted(text)}. Give columns by rows: 3x5.")


def tune(
    game: OneGame,
    out: NewFolder,
    target: Annotated[
        float | None,
        Option(
            metavar="SHARE", help="hands.odds, or the worst theme's playable; by default as high as it goes."
        ),
    ] = None,
    points: Annotated[
        bool, Option("--points", help="Dice-T: reprice the cards instead of changing the dice.")
    ] = False,
    all_letters: Annotated[
        bool, Option("--all-letters/--drop-letters", help="Dice-T: keep every letter on some die.")
    ] = True,
    repeats: Annotated[int, Option(metavar="N", help="Dice-T: the most of one letter to put on a die.")] = 3,
    budget: Annotated[float, Option(metavar="SECONDS", help="About how long to search.")] = 30,
    pin: Pins = None,
    seed: Seed = 0,
    format: Shown = Format.text,
    allow: Allow = None,
) -> None:
    """Improve dice, points or tiles, in a new game folder."""
    from deckwright.api import redesigning
    from deckwright.api.loading import load

    with progress_bar() as progress:
        comparison = redesigning.tune(
            load(game, allow=allow or ()),
            out,
            target=target,
            points=points,
            all_letters=all_letters,
            repeats=repeats,
            budget=budget,
            pins=split(pin),
            seed=seed,
            progress=progress,
        )
    _compare(comparison, format)


def _compare(comparison: "Comparison", format: Format) -> None:
    if format == "json":
        say_json(asdict(comparison) | {"path": comparison.path.as_posix()})
        return
    sides = (comparison.before, comparison.after)
    rows = [
        (name, *(f"{side[name]:.3f}" if isinstance(side[name], float) else str(side[name]) for side in sides))
        for name in sides[0]
    ]
    say(printable(f"Wrote {comparison.path}") + "\n")
    say_table("Measured on fresh samples", ("", "Before", "After"), rows)
    for note in comparison.notes:
        say(note, colour="yellow")
