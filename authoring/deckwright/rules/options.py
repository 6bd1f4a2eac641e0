"""What was asked of a game, held to the options that its rules declare; and options that several have."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.options import Option
from deckwright.core.wording import listed, quoted
from deckwright.rules.interface import Options

BUDGET = Option("budget", "About how long to search.", metavar="SECONDS", type=float, default=30)
_LONGEST_BUDGET = 3600


def read_options(asked: Mapping[str, Any], declared: Sequence[Option], title: str) -> Options:
    if refusal := about_undeclared(asked, declared, title):
        raise UsageError(refusal)
    if missing := missing_options(asked, declared):
        raise UsageError(f"{title} needs {listed(option.flags for option in missing)}.")
    return {option.name: option.read(asked.get(option.name)) for option in declared}


def about_undeclared(asked: Mapping[str, Any], declared: Sequence[Option], title: str) -> str:
    """What to say, if anything. A value that is None asks for nothing, so any rules take it."""
    names = {option.name for option in declared}
    others = [quoted(name) for name in asked if name not in names and asked[name] is not None]
    if not others:
        return ""
    flags = listed(option.flags for option in declared) or "none"
    return f"{title} has no option {listed(others, 'or')} here. It takes {flags}."


def missing_options(asked: Mapping[str, Any], declared: Sequence[Option]) -> list[Option]:
    return [option for option in declared if option.needed and asked.get(option.name) is None]


def read_target(options: Options) -> float | None:
    target: float | None = options["target"]
    if target is not None and not 0 < target <= 1:
        raise UsageError("--target is a share above 0 and up to 1, such as 0.6.")
    return target


def read_budget(options: Options) -> float:
    """Seconds on a fairly quick computer. A search turns them into steps, so that a seed repeats."""
    budget: float = options[BUDGET.name]
    if not 0 < budget <= _LONGEST_BUDGET:
        raise UsageError(f"--budget is in seconds, above 0 and up to {_LONGEST_BUDGET}.")
    return budget


def pins(what: str) -> Option:
    about = f"Keep {what} as it is. Repeat, or use commas."
    return Option("pins", about, metavar="NAME", type=list, default=(), flag="--pin")
