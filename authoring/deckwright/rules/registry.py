"""Finding and importing sets of rules by their entry points. A game names rules, and never brings code."""

from collections import ChainMap
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.wording import listed, printable, quoted, suggestion
from deckwright.rules.interface import Installed, Rules
from deckwright.rules.schemas import check_schemas

GROUP = "deckwright.rules"


@cache
def find_rules(name: str) -> Rules[Any]:
    """Import the rules of that name, and no others. Raise Mistake if they are missing or broken."""
    if name not in (names := rules_names()):
        remedy = (
            f"{suggestion(name, names)}Use {listed(names, 'or')}, or install the package that gives them "
            "into the same environment as Deckwright."
        )
        if not names:
            remedy = "Nor are any others: install Deckwright again, with pip."
        raise Mistake("bad-value", f"the rules {quoted(name)} aren't installed", remedy)
    point, *rivals = _find_entry_points()[name]
    if rivals:
        packages = sorted(map(_get_package, [point, *rivals]))
        message = f"the rules {quoted(name)} are given by {listed(packages)}"
        raise Mistake("broken-rules", message, "Uninstall all but one.")
    try:
        rules = point.load()
        if not isinstance(rules, Rules):
            raise TypeError(f"{point.value} is not a Rules")
        check_schemas(rules)
    except Exception as failure:  # another's code raises whatever it does
        if _is_ours(point):
            raise
        raise broken(name, f"{type(failure).__name__}: {failure}") from None
    return rules


def broken(name: str, cause: str) -> Mistake:
    """Return the mistake for rules that are installed but can't be used."""
    message = f"the rules {quoted(name)} are installed, but fail to load: {printable(cause)}"
    remedy = f"Upgrade or reinstall {_get_package(entry_point(name))}, or tell its maker."
    return Mistake("broken-rules", message, remedy)


def installed() -> Installed:
    """Return all the rules that load. A broken package troubles only the games that name its rules."""
    found = {}
    for name in rules_names():
        with suppress(Mistake):
            found[name] = find_rules(name)
    return found


def built_in() -> Installed:
    """Return the rules that come with Deckwright."""
    return {name: find_rules(name) for name in rules_names() if is_built_in(name)}


def starters(offered: Installed) -> dict[str, Path]:
    """Return the games to start from, by name. Of two with one name, the first stands."""
    return dict(sorted(ChainMap(*(dict(rules.starters) for rules in offered.values())).items()))


def rules_names() -> list[str]:
    """Return the names of the installed rules, ours first, without importing any."""
    return list(_find_entry_points())


def is_built_in(name: str) -> bool:
    """Return whether the installed rules of that name come with Deckwright."""
    return _is_ours(entry_point(name))


def entry_point(name: str) -> EntryPoint:
    """Return the entry point of the installed rules of that name."""
    return _find_entry_points()[name][0]


@cache
def _find_entry_points() -> dict[str, list[EntryPoint]]:
    """Return the entry points that claim each name. No other package can take one of our names."""
    found: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: (not _is_ours(point), point.name)):
        rivals = found.setdefault(point.name.lower(), [])
        if not any(_is_ours(rival) or rival.value == point.value for rival in rivals):
            rivals.append(point)
    return found


def _is_ours(point: EntryPoint) -> bool:
    return point.module.startswith("deckwright.")


def _get_package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module
