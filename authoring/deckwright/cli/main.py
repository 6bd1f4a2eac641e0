"""The `deckwright` command. Each command imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import io
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from deckwright.cli import check_commands, design_commands, desk_commands, print_commands
from deckwright.cli.declared_options import Command, add_declared_options
from deckwright.cli.grouped_help import GroupedCommands, GroupedOptions
from deckwright.cli.terminal import report_failures, report_full_disk, say
from deckwright.core.processes import allow_processes
from deckwright.core.tasks import handle_stop_signals

if TYPE_CHECKING:
    from deckwright.rules.interface import InstalledRules


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"deckwright {version('deckwright')}")
        raise typer.Exit


def _take_main_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Declare the options that go before any command."""


_COMMANDS: dict[str, tuple[Command, ...]] = {
    "Make and print a game": (
        print_commands.pdf,
        desk_commands.preview,
        desk_commands.new,
        check_commands.check,
    ),
    "Work with spreadsheets": (desk_commands.pull, desk_commands.convert),
    "Change how it looks": (desk_commands.layout, desk_commands.icons, desk_commands.labels),
    "Send it to a shop, or set up a printer": (print_commands.export, print_commands.calibrate),
    "Balance it": (
        design_commands.report,
        design_commands.solve,
        design_commands.simulate,
        design_commands.generate,
        design_commands.tune,
    ),
    "Guard it in CI": (check_commands.validate, check_commands.diff, check_commands.workflow),
    "Look things up": (check_commands.explain, desk_commands.schema, desk_commands.rules),
}


def build_command_line(*arguments: str, offered: "InstalledRules | None" = None) -> typer.Typer:
    """Build the Typer app. If the `arguments` name a command it has only that one, to start sooner.

    `offered` are the rules whose options the commands take; by default, all that are installed.
    """
    app = typer.Typer(
        help="Write a game in a spreadsheet or in YAML, prove that it can be played, print it.",
        epilog="Start with: deckwright pdf my-cards.csv, or deckwright new my-game",
        cls=GroupedCommands,
        callback=_take_main_options,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    every = [(command, group) for group, commands in _COMMANDS.items() for command in commands]
    for command, group in [each for each in every if each[0].__name__ in arguments[:1]] or every:
        register = app.command(
            cls=GroupedOptions if command is print_commands.pdf else None, rich_help_panel=group
        )
        register(report_failures(add_declared_options(command, arguments, offered)))
    return app


def main() -> None:
    """Set the process up, and run the command line."""
    # Our matrices are small: more threads would only cost memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    # A run makes many small objects and few cycles, so collecting often, or at the end, only wastes time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    handle_stop_signals()
    allow_processes()
    with report_full_disk():
        build_command_line(*sys.argv[1:])(prog_name="deckwright")
