"""Options that games and kinds of piece declare, added to the commands that take them."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deckwright.core.options import Option, split
from deckwright.core.wording import listed

if TYPE_CHECKING:
    from deckwright.rules.interface import Installed

Command = Callable[..., None]

_PARTS = {"solve": "solver", "generate": "generator", "tune": "tuner"}  # of the rules, by command
_NO_COMMAND = ("-h", "--help", "--version")  # these show no command's options
_LAST = ("seed", "format", "force", "allow")  # in a command's help, the declared options go before these


def completed(command: Command, arguments: Sequence[str], offered: "Installed | None") -> Command:
    """The command, with what it takes for its `**options`."""
    name = command.__name__
    if name not in ("pdf", "export", *_PARTS):
        return command
    if arguments and arguments[0] in _NO_COMMAND:
        return _taking(command, [])
    return _taking(
        command, _of_rules(_PARTS[name], arguments[1:], offered) if name in _PARTS else _of_kinds(name)
    )


def _of_kinds(command: str) -> list[Option]:
    from deckwright.pieces.kinds import FORMS, PARTS, SETTINGS

    if command == "export":  # those that move a cut
        return list({option: None for form in FORMS if "cut" in form.exports for option in form.settings})
    return [Option("only", f"{listed(PARTS, 'or')}.", metavar="PART", type=list), *SETTINGS]


def _of_rules(part: str, arguments: Sequence[str], offered: "Installed | None") -> Iterator[Option]:
    """Those of the game that is named come first, so that no other rules change what its flags mean."""
    from deckwright.rules.registry import installed

    known, named = offered or installed(), _rules_named(arguments)
    parts = {
        known[name].title: getattr(known[name], part)
        for name in sorted(known, key=lambda name: name != named)
    }
    return _merged({title: each.options for title, each in parts.items() if each})


def _rules_named(arguments: Sequence[str]) -> str | None:
    words = [word for before, word in pairwise(["", *arguments]) if before not in ("--allow", "--out")]
    paths = list(filter(os.path.exists, words))
    if not paths:
        return None
    from deckwright.project.settings import rules_of

    return next(filter(None, map(rules_of, map(Path, paths))), None)


def _merged(by_title: Mapping[str, Iterable[Option]]) -> Iterator[Option]:
    """One flag serves all the rules that have it. The first says how it is typed."""
    by_name: dict[str, dict[str, Option]] = {}
    for title, options in by_title.items():
        for option in options:
            by_name.setdefault(option.name, {})[title] = option
    for declared in by_name.values():
        helps: dict[str, list[str]] = {}
        for title, option in declared.items():
            usual = f" By default {option.default}." if type(option.default) in (str, int, float) else ""
            helps.setdefault(option.help + usual, []).append(title)
        about = " ".join(f"{listed(titles)}: {text}" for text, titles in helps.items())
        yield replace(next(iter(declared.values())), help=about)


def _taking(command: Command, options: Iterable[Option]) -> Command:
    """An option that isn't given is None, so that each set of rules applies its own default."""
    added, flags = dict[str, Option](), set[str]()
    for option in options:
        if flags.isdisjoint(option.flags.split("/")):
            flags.update(option.flags.split("/"))
            added[option.name] = option

    @wraps(command)
    def run(**given: Any) -> None:
        command(**given | {name: split(given[name]) or None for name in added if added[name].type is list})

    own = [
        each.replace(kind=each.KEYWORD_ONLY)
        for each in inspect.signature(command).parameters.values()
        if each.kind is not each.VAR_KEYWORD
    ]
    parameters = sorted([*own, *map(_parameter, added.values())], key=lambda each: each.name in _LAST)
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _parameter(option: Option) -> inspect.Parameter:
    kind: Any = list[str] if option.type is list else option.type
    flag = typer.Option(option.flags, metavar=option.metavar or None, help=option.help, show_default=False)
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]
    )
