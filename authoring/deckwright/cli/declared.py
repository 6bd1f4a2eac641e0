"""Options that games and kinds of piece declare, added to the commands that take them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deckwright.cli.options import split
from deckwright.core.options import Option
from deckwright.core.wording import listed

if TYPE_CHECKING:
    from deckwright.rules.registry import Installed

Command = Callable[..., None]

_PARTS = {"solve": "solver", "generate": "generator", "tune": "tuner"}  # of the rules, by command
_LAST = ("seed", "format", "force", "allow")  # in a command's help, the declared options go before these


def completed(command: Command, offered: "Installed | None", bare: bool) -> Command:
    """The command, with what it takes for its `**options`; if `bare`, with nothing for them."""
    name = command.__name__
    if name != "pdf" and name not in _PARTS:
        return command
    return _taking(
        command, [] if bare else _of_kinds() if name == "pdf" else _of_rules(_PARTS[name], offered)
    )


def _of_kinds() -> list[Option]:
    from deckwright.pieces.kinds import PARTS, SETTINGS

    return [Option("only", f"{listed(PARTS, 'or')}.", metavar="PART", type=list), *SETTINGS]


def _of_rules(part: str, offered: "Installed | None") -> Iterator[Option]:
    from deckwright.rules.registry import installed

    parts = {rules.title: getattr(rules, part) for rules in (offered or installed()).values()}
    return _merged({title: each.options for title, each in parts.items() if each})


def _merged(by_title: Mapping[str, Iterable[Option]]) -> Iterator[Option]:
    """One flag serves all the rules that have it."""
    by_name: dict[str, dict[str, Option]] = {}
    for title, options in by_title.items():
        for option in options:
            by_name.setdefault(option.name, {})[title] = option
    for declared in by_name.values():
        helps: dict[str, list[str]] = {}
        for title, option in declared.items():
            usual = f" By default {option.default}." if type(option.default) in (str, int, float) else ""
            helps.setdefault(option.help + usual, []).append(title)
        first, *others = declared.values()
        alike = first.type in (bool, list) or all(other.type is first.type for other in others)
        about = " ".join(f"{listed(titles)}: {text}" for text, titles in helps.items())
        yield replace(first, help=about, type=first.type if alike else str)


def _taking(command: Command, options: Iterable[Option]) -> Command:
    """An option that isn't given is None, so that each set of rules applies its own default."""
    added, flags = dict[str, Option](), set[str]()
    for option in options:
        if flags.isdisjoint(option.flags.split("/")):  # so that no package can take a flag of ours
            flags.update(option.flags.split("/"))
            added[option.name] = option

    @wraps(command)
    def run(**given: Any) -> None:
        command(**given | {name: split(given[name]) for name in added if added[name].type is list})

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
