"""Commands that judge content: validate, check, diff, workflow, explain."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from deckwright.cli.options import Allow, Edition, FindingsFormat, Force, Games, Seed
from deckwright.cli.terminal import count_findings, progress_bar, say, say_findings, say_json, say_line
from deckwright.core.errors import UsageError
from deckwright.core.wording import did_you_mean, listed, printable, quoted

if TYPE_CHECKING:
    from deckwright.results import Result

Strict = Annotated[bool, Option("--strict", help="Fail on warnings too.")]
AnyFormat = Annotated[
    FindingsFormat, Option("--format", help="text for people; the others for programs and CI.")
]


def validate(
    games: Games = None,
    strict: Strict = False,
    format: AnyFormat = FindingsFormat.text,
    edition: Edition = None,
    allow: Allow = None,
) -> None:
    """Hold games to their schemas and structure."""
    from deckwright import api

    results = [api.validate(path, allow=allow or (), edition=edition) for path in _find_games_to_check(games)]
    _say_results(results, format, strict)


def check(
    games: Games = None,
    strict: Strict = False,
    format: AnyFormat = FindingsFormat.text,
    seed: Seed = 0,
    edition: Edition = None,
    allow: Allow = None,
) -> None:
    """Validate, prove solvable, measure balance, and fit every face, in every edition."""
    from deckwright import api

    folders = _find_games_to_check(games)
    with progress_bar() as progress:
        results = [
            api.check(path, seed=seed, allow=allow or (), edition=edition, progress=progress)
            for path in folders
        ]
    _say_results(results, format, strict)


def _find_games_to_check(games: Games) -> list[Path]:
    from deckwright.project.discovery import find_games, find_skipped_games

    found = find_games(games or ())
    if not games and (others := find_skipped_games(found)):
        say_line(f"Not checked unless they are named: {listed(others)}.", colour="yellow", err=True)
    return found


def _say_results(results: "Sequence[Result]", format: FindingsFormat, strict: bool) -> None:
    """Print the games' findings, and exit with a status that says whether all passed."""
    passed = [result.ok and not (strict and result.findings) for result in results]
    if format == "json":
        say_json({"ok": all(passed), "games": [result.to_json() for result in results]})
    elif format == "text":
        for result, ok in zip(results, passed, strict=True):
            say_findings(result.findings)
            for check in result.checks:
                say_line(f"  {check}")
            for name, own in result.editions.items():
                say_line(f"  Edition {name}: {'ok' if own.ok else 'failed'}. {own.summary}".rstrip())
            verdict = ", ".join(filter(None, ["ok" if ok else "failed", count_findings(result.findings)]))
            line = f"{result.path.as_posix()}: {verdict}. {result.summary}"
            say_line(line.strip(), colour="green" if ok else "red")
    else:
        from deckwright.ci.formats import format_github, format_junit, format_sarif

        if format == "junit":
            text = format_junit(results, strict)
        else:
            text = format_github(results) if format == "github" else format_sarif(results)
        typer.echo(text, nl=bool(text))
    raise typer.Exit(0 if all(passed) else 1)


def diff(
    revision: Annotated[str, Argument(metavar="REV", help="A git revision, such as main or HEAD~1.")],
    games: Games = None,
    allow: Allow = None,
) -> None:
    """Sum up in Markdown what changed since a git revision."""
    from deckwright.ci.changes import compare_games
    from deckwright.ci.summary import summarise_changes

    with progress_bar() as progress:
        found = compare_games(games or (), revision, allow or (), progress)
    say(summarise_changes(found, revision))
    raise typer.Exit(1 if any(each.state == "broken" for each in found) else 0)


def workflow(games: Games = None, force: Force = False) -> None:
    """Have GitHub check every push and pull request, those from forks too.

    Writes .github/workflows/deckwright.yml at the top of the games' repository. Games that it already
    checks stay in it.
    """
    from deckwright.ci.workflow import write_workflow

    written = [f"Wrote {file}" for file in write_workflow(games or (), force)]
    say("\n".join(map(printable, written)) or "The workflow checks that already.")


def _complete_code(typed: str) -> list[str]:
    from deckwright.project.findings import load_catalogue

    return [code for code in load_catalogue() if code.startswith(typed)]


def explain(
    code: Annotated[
        str | None, Argument(metavar="CODE", help="Left out, all are listed.", autocompletion=_complete_code)
    ] = None,
) -> None:
    """Explain a finding's code."""
    from textwrap import fill, shorten

    from deckwright.project.findings import load_catalogue

    codes = load_catalogue()
    if code is None:
        for name, entry in codes.items():
            say(f"{name:<21}{entry.severity:<23}{shorten(entry.meaning, 65, placeholder='…')}")
        return
    if (code := code.strip().lower()) not in codes:
        hint = did_you_mean(code, codes)
        raise UsageError(f"There is no code {quoted(code)}. {hint}`deckwright explain` lists them.")
    severity, meaning, remedy = codes[code]
    paragraphs = [f"{code} ({severity})", meaning, remedy]
    if severity != "error":
        paragraphs.append(
            f"To accept it, add `accept: [{code}]` to the card, or to game.yaml for the whole game."
        )
    say("\n\n".join(fill(paragraph, 100) for paragraph in paragraphs))
