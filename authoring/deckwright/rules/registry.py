"""The installed sets of rules, found by their entry points. Content can name them, and never brings code."""

from collections import ChainMap
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.wording import listed, printable, quoted, suggestion
from deckwright.rules.interface import Installed, Rules
from deckwright.rules.schemas import read_schemas

GROUP = "deckwright.rules"


def _is_ours(point: EntryPoint) -> bool:
    return point.module.startswith("deckwright.")


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    """Ours come first, and no other package can take their names."""
    found: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: (not _is_ours(point), point.name)):
        rivals = found.setdefault(point.name.lower(), [])
        if not any(_is_ours(rival) or rival.value == point.value for rival in rivals):
            rivals.append(point)
    return found


def entry_point(name: str) -> EntryPoint:
    return _entry_points()[name][0]


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def rules_names() -> list[str]:
    return list(_entry_points())


@cache
def find_rules(name: str) -> Rules[Any]:
    """Only these rules are imported."""
    if name not in _entry_points():
        names = rules_names()
        remedy = (
            f"{suggestion(name, names)}Use {listed(names, 'or')}, or install the package that gives them "
            f"into the same environment as Deckwright."
        )
        unregistered = "Nor are any others: install Deckwright again, with pip."
        raise Mistake(
            "bad-value", f"the rules {quoted(name)} aren't installed", remedy if names else unregistered
        )
    point, *rivals = _entry_points()[name]
    if rivals:
        message = f"the rules {quoted(name)} are given by {listed(sorted(map(_package, [point, *rivals])))}"
        raise Mistake("broken-rules", message, "Uninstall all but one.")
    try:
        rules = point.load()
        if not isinstance(rules, Rules):
            raise TypeError(f"{point.value} is not a Rules")
        read_schemas(rules)
    except Exception as failure:  # another's code raises whatever it does
        if _is_ours(point):
            raise
        raise broken(name, f"{type(failure).__name__}: {failure}") from None
    return rules


def broken(name: str, cause: str) -> Mistake:
    message = f"the rules {quoted(name)} are installed, but fail to load: {printable(cause)}"
    return Mistake(
        "broken-rules",
        message,
        f"Upgrade or reinstall {_package(entry_point(name))}, or tell its maker.",
    )


def is_built_in(name: str) -> bool:
    return _is_ours(entry_point(name))


def installed() -> Installed:
    """A broken package troubles only the games that name its rules."""
    found = {}
    for name in _entry_points():
        with suppress(Mistake):
            found[name] = find_rules(name)
    return found


def built_in() -> Installed:
    return {name: find_rules(name) for name in rules_names() if is_built_in(name)}


def starters(offered: Installed) -> dict[str, Path]:
    """The games to start from, by name. Of two with one name, the first stands."""
    return dict(sorted(ChainMap(*(dict(rules.starters) for rules in offered.values())).items()))
