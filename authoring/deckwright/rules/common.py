"""What sets of rules have in common: reading options and settings, repeated names, moves, and who wins."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckwright.core.errors import IllegalMove, UsageError
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location
from deckwright.core.options import Option
from deckwright.core.wording import listed, quoted
from deckwright.rules.interface import Content, Options
from deckwright.rules.playing import Setup, State

BUDGET_OPTION = Option("budget", "About how long to search.", metavar="SECONDS", type=float, default=30)
_LONGEST_BUDGET = 3600
SET_OPTION = Option("set", "Put the new cards in this expansion.", metavar="NAME")
_LONGEST_SET = 60  # as the decks' schemas have it


def read_options(asked: Mapping[str, Any], declared: Sequence[Option], title: str) -> Options:
    """Return each declared option's value. Raise UsageError for one that is unknown, missing or wrong."""
    if refusal := describe_undeclared_options(asked, declared, title):
        raise UsageError(refusal)
    if missing := find_missing_options(asked, declared):
        raise UsageError(f"{title} needs {listed(option.flags for option in missing)}.")
    return {option.name: option.read(asked.get(option.name)) for option in declared}


def describe_undeclared_options(asked: Mapping[str, Any], declared: Sequence[Option], title: str) -> str:
    """Return a message on the options that the rules lack, or "". A value of None asks for nothing."""
    names = {option.name for option in declared}
    others = [quoted(name) for name in asked if name not in names and asked[name] is not None]
    if not others:
        return ""
    flags = listed(option.flags for option in declared) or "none"
    return f"{title} has no option {listed(others, 'or')} here. It takes {flags}."


def find_missing_options(asked: Mapping[str, Any], declared: Sequence[Option]) -> list[Option]:
    """Return the needed options that weren't given."""
    return [option for option in declared if option.needed and asked.get(option.name) is None]


def read_target(options: Options) -> float | None:
    """Return the share that a search should reach, if one was given."""
    target: float | None = options["target"]
    if target is not None and not 0 < target <= 1:
        raise UsageError("--target is a share above 0 and up to 1, such as 0.6.")
    return target


def read_budget(options: Options) -> float:
    """Return seconds on a fairly quick computer. A search turns them into steps, so that a seed repeats."""
    seconds: float = options[BUDGET_OPTION.name]
    if not 0 < seconds <= _LONGEST_BUDGET:
        raise UsageError(f"--budget is in seconds, above 0 and up to {_LONGEST_BUDGET}.")
    return seconds


def read_set(options: Options) -> dict[str, str]:
    """Return the field that puts a new entry in the expansion that was named, if any was."""
    if len(name := options[SET_OPTION.name] or "") > _LONGEST_SET:
        raise UsageError(f"--set takes a name of up to {_LONGEST_SET} characters.")
    return {"set": name} if name else {}


def make_pins_option(what: str) -> Option:
    """Return the option `--pin`, for things such as "a tile" that a search must leave alone."""
    about = f"Keep {what} as it is. Repeat, or use commas."
    return Option("pins", about, metavar="NAME", type=list, default=(), flag="--pin")


def read_setup(content: Content, findings: list[Finding]) -> Setup:
    """Read the settings `players` and `rounds`. A default gives way to the bound that was typed."""
    players = content.settings.section("players")
    default = {"min": 2, "max": 4} | content.defaults.get("players", {})
    most = players.get("max", max(default["max"], players.get("min", 0)))
    fewest = players.get("min", min(default["min"], most))
    if fewest > most:
        message = f"the fewest players ({fewest}) are more than the most ({most})"
        findings.append(error("out-of-range", players.where("min"), message, "Swap min and max."))
    return Setup(fewest, most, content.setting("rounds") or 1)


def report_repeats(
    code: str,
    what: str,
    names: Iterable[tuple[str, str, Location, Location]],
    findings: list[Finding],
    way_out: str = "",
) -> None:
    """Report names used twice. Each comes as: how it compares, how it was typed, its place, its entry's."""
    first: dict[str, Location] = {}
    for key, typed, at, subject in names:
        if key in first:
            message = f"the {what} {quoted(typed)} is already used on line {first[key].line}"
            remedy = f"Rename one, or use count for copies. {way_out}".strip()
            findings.append(error(code, at, message, remedy, subject))
        first.setdefault(key, at)


def require_move(state: State, phase: str, player: int) -> None:
    """Raise IllegalMove unless the game is in that phase, and has that player."""
    if state.phase != phase:
        raise IllegalMove(f"That belongs to the {phase} phase, and the phase is {quoted(state.phase)}.")
    if player not in range(len(state.totals)):
        raise IllegalMove(f"There is no player {player}.")


def find_winners(state: State) -> tuple[int, ...]:
    """Return the seats with the highest total, once the game is over. Level totals share the win."""
    totals = state.totals if state.phase == "over" else ()
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
