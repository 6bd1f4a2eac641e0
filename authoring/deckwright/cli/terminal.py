"""Writing to the terminal: findings, tables, progress and failures."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any

import typer

from deckwright.core.errors import ContentError, DeckwrightError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.tasks import Progress, exit_status, ignore_progress
from deckwright.core.wording import counted, printable

if TYPE_CHECKING:
    from deckwright.core.charts import Chart

_COLOURS = {"error": "red", "warning": "yellow"}
_SOURCE_WIDTH = 100
_BAR_DELAY = 0.3  # seconds: work that ends sooner shows no bar
_NO_MEMORY = "Error: this needs more memory than there is. Try a smaller deck or smaller pictures."
_DISK_FULL = "Error: there is no room on the disk, so the output is incomplete. Free some space."


def say(text: str = "", *, colour: str | None = None, err: bool = False) -> None:
    """Print text that may have several lines."""
    for line in text.split("\n"):
        say_line(line, colour=colour, err=err)


def say_line(line: str, *, colour: str | None = None, err: bool = False) -> None:
    """Print just one line. It may hold users' text, so it can't move the cursor or command a CI runner."""
    line = printable(line).replace("##[", "## [")
    if line.lstrip().startswith("::"):
        line = line.replace("::", ": :", 1)
    typer.echo(typer.style(line, fg=colour) if colour and not os.environ.get("NO_COLOR") else line, err=err)


def say_json(data: Any) -> None:
    """Print data as indented JSON."""
    typer.echo(json.dumps(data, indent=2))


def say_findings(findings: Iterable[Finding], err: bool = False) -> None:
    """Print each finding with its source line and its remedy."""
    for finding in findings:
        heading = f"{finding.at} {finding.severity}[{finding.code}] {finding.message}"
        say_line(heading, colour=_COLOURS[finding.severity], err=err)
        if finding.source.strip():
            say(_format_excerpt(finding), err=err)
        say("\n".join(f"  {line}" for line in finding.remedy.split("\n")) + "\n", err=err)


def _format_excerpt(finding: Finding) -> str:
    """Return the source line, with a caret under the column unless that counts a table's cells."""
    column = 0 if finding.at.cell else finding.column - 1
    start = max(0, min(column, len(finding.source)) - _SOURCE_WIDTH * 2 // 3)
    source = finding.source.replace("\t", "→")[start : start + _SOURCE_WIDTH]
    number = f"{finding.line:>6}"
    shown = f"{number} | {printable(source)}"
    if finding.at.cell or column - start > len(source):
        return shown
    return f"{shown}\n{' ' * len(number)} | {' ' * len(printable(source[: column - start]))}^"


def count_findings(findings: Sequence[Finding]) -> str:
    """Say how many there are of each severity: `2 errors, 1 warning`."""
    counts = {kind: sum(finding.severity == kind for finding in findings) for kind in _COLOURS}
    return ", ".join(counted(number, kind) for kind, number in counts.items() if number)


def say_table(title: str, head: Sequence[str], rows: Sequence[Sequence[str]], note: str = "") -> None:
    """Print a table, with its first column set left and the others right."""
    lines = [[printable(cell) for cell in row] for row in (head, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    say(title, colour="cyan")
    for first, *rest in lines:
        say("   ".join([f"  {first:<{widths[0]}}", *map(str.rjust, rest, widths[1:])]).rstrip())
    say(f"  {note}\n" if note else "")


def say_chart(chart: "Chart") -> None:
    """Print a simulation's chart as a table, or as just its conclusion."""
    from deckwright.core.charts import Bars, Table
    from deckwright.rules.simulation_charts import LIKELY_RANGE

    terms = (f"{term}: {meaning}" for term, meaning in chart.terms.items())
    notes = "\n  ".join(map(printable, filter(None, [chart.conclusion, chart.note, *terms])))
    if isinstance(chart, Table):
        say_table(chart.title, chart.head, chart.rows, notes)
    elif isinstance(chart, Bars) and chart.shares:
        rows = [
            (bar.label, f"{bar.values[0]:.1%}", " to ".join(f"{end:.1%}" for end in bar.interval or ()))
            for bar in chart.bars
        ]
        say_table(chart.title, ("", chart.series[0], LIKELY_RANGE), rows, notes)
    elif chart.conclusion:  # its figures repeat a table's column
        say(chart.title, colour="cyan")
        say(f"  {printable(chart.conclusion)}\n")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress, on a terminal only, and on standard error so that it never mixes with results."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, begun = bar.add_task(""), time.monotonic()

    def show(what: str, done: int, total: int) -> None:
        bar.update(task, description=printable(what), completed=done, total=total)
        if time.monotonic() - begun > _BAR_DELAY and not bar.live.is_started:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def report_failures(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command, so that each failure that a user can mend becomes a message and an exit status."""

    @wraps(command)
    def run(*arguments: Any, **options: Any) -> None:
        try:
            command(*arguments, **options)
        except ContentError as failure:
            if options.get("format") == "json":
                say_json({"ok": False, "findings": [finding.to_json() for finding in failure.findings]})
            else:
                say_findings(failure.findings, err=True)
                say(f"Stopped: {count_findings(failure.findings)}.", err=True)
            raise typer.Exit(1) from None
        except DeckwrightError as failure:
            say_line(f"Error: {failure}", colour="red", err=True)
            raise typer.Exit(2 if isinstance(failure, UsageError) else 1) from None
        except KeyboardInterrupt as interrupt:
            say("Interrupted. No file was left half written.", err=True)
            raise typer.Exit(exit_status(interrupt)) from None
        except MemoryError:
            say(_NO_MEMORY, err=True)
            raise typer.Exit(1) from None

    return run


@contextmanager
def report_full_disk() -> Iterator[None]:
    """Exit with a message if standard output or a scratch file fills the disk. Outputs have their own."""
    try:
        yield
    except OSError as failure:
        from deckwright.core.outputs import DISK_FULL_ERRNOS

        if failure.errno not in DISK_FULL_ERRNOS:
            raise
        with suppress(OSError):
            say(_DISK_FULL, err=True)
        for stream in (sys.stdout, sys.stderr):  # or Python would try again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(1)
