"""Commands that write things to print: pdf, export, calibrate."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from deckwright.cli.declared_options import COMMON_SETTINGS
from deckwright.cli.options import Allow, Edition, Force, Games, OneGame, Out
from deckwright.cli.terminal import count_findings, progress_bar, say, say_findings, say_line
from deckwright.core.errors import ContentError
from deckwright.core.wording import counted, listed

if TYPE_CHECKING:
    from deckwright.results import Output

_OUTPUT = Path("output")
_TARGETS = ["png", "pdf", "press", "gamecrafter", "mpc", "drivethru", "tts", "roller", "cut"]
Draft = Annotated[bool, Option("--draft", help="Go on despite errors, and mark the pieces as a draft.")]


def pdf(
    games: Games = None,
    out: Out = _OUTPUT,
    cards: Annotated[
        list[str] | None, Option(metavar="IDS", help="Reprint just these cards or decks, into cards.pdf.")
    ] = None,
    changed_since: Annotated[
        str | None, Option(metavar="REV", help="Reprint just the cards changed since a git revision.")
    ] = None,
    sets: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME", help="Print just this expansion; base is the entries with no set."),
    ] = None,
    edition: Edition = None,
    draft: Draft = False,
    seed: Annotated[
        int | None, Option(metavar="N", help="Another number gives other roll slips and worksheets.")
    ] = None,
    force: Force = False,
    allow: Allow = None,
    **options: Any,
) -> None:
    """Check a game or a spreadsheet of cards, and write its PDFs.

    Each game goes into DIR/<its name>/. Print options override the print section of game.yaml.
    """
    from deckwright.api import render
    from deckwright.project.discovery import find_games, require_distinct_names

    folders = find_games(games or ())
    require_distinct_names(folders)
    # Warnings come in the options' order: the common settings, the seed, then the kinds' own.
    options = dict.fromkeys(COMMON_SETTINGS) | {"seed": seed} | options
    options |= {"cards": cards or (), "changed_since": changed_since, "set": sets or (), "allow": allow or ()}
    failed = False
    for folder in folders:
        try:
            with progress_bar() as progress:
                output = render(
                    folder, out, edition=edition, draft=draft, force=force, progress=progress, **options
                )
        except ContentError as failure:
            failed = True
            say_findings(failure.findings, err=True)
            hint = "" if draft else " --draft prints what it can, marked."
            line = f"{folder.as_posix()}: not printed: {count_findings(failure.findings)}.{hint}"
            say_line(line, colour="red", err=True)
            continue
        say_findings(output.findings, err=True)
        for file in output.files:
            say_line(f"Wrote {file}")
        if not output.files:
            say_line(f"{folder.as_posix()}: no card has changed, so nothing was written.")
        _say_partial_run(output, "Print the whole game")
    raise typer.Exit(1 if failed else 0)


def _say_partial_run(output: "Output", full_run: str) -> None:
    """After a partial run, say what its files hold, and which earlier ones shouldn't be used."""
    for note in output.notes:
        say(note)
    if stale := output.out_of_date:
        names = listed([path.name for path in stale], most=12)
        them = "it" if len(stale) == 1 else "them"
        say_line(f"Now out of date: {names}. {full_run} to replace {them}.", colour="yellow")


def export(
    game: OneGame,
    to: Annotated[
        str, Option(metavar="TARGET", help=f"{listed(_TARGETS, 'or')}.", autocompletion=lambda: _TARGETS)
    ],
    out: Out = _OUTPUT,
    decks: Annotated[list[str] | None, Option(metavar="NAMES", help="Export just these decks.")] = None,
    dpi: Annotated[int | None, Option(metavar="N", help="For png; 300 by default.")] = None,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="For tts: where you will host the pictures.")
    ] = None,
    profile: Annotated[
        Path | None, Option(metavar="FILE.icc", help="For press and drivethru: the shop's colour profile.")
    ] = None,
    edition: Edition = None,
    draft: Draft = False,
    force: Force = False,
    allow: Allow = None,
    **options: Any,
) -> None:
    """Write files for a press, a print shop, Tabletop Simulator, a phone or a cutting machine.

    For cut, give the print options that you gave pdf.
    """
    from deckwright import api

    options |= {"decks": decks or (), "dpi": dpi, "base_url": base_url, "allow": allow or ()}
    with progress_bar() as progress:
        output = api.export(
            game,
            to,
            out,
            profile=profile,
            edition=edition,
            draft=draft,
            force=force,
            progress=progress,
            **options,
        )
    say_findings(output.findings, err=True)
    say_line(f"Wrote {counted(len(output.files), 'file')} to {output.files[0].parent}")
    _say_partial_run(output, "Export without --decks")


def calibrate(
    game: Annotated[
        Path | None, Argument(metavar="GAME", help="Take the paper, backs and labels from this game.")
    ] = None,
    out: Out = _OUTPUT,
    force: Force = False,
    allow: Allow = None,
    **options: Any,
) -> None:
    """Write a sheet that shows your printer's --back-offset."""
    from deckwright.api import load, write_calibration

    file = write_calibration(load(game, allow=allow or ()) if game else None, out, options, force)
    say_line(f"Wrote {file}. Print it two-sided, at actual size, and follow what it says.")
