"""Finding and importing sets of rules by their entry points. A game names rules, and never brings code."""

from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.wording import did_you_mean, listed, printable, quoted
from deckwright.rules.interface import InstalledRules, Rules
from deckwright.rules.schemas import check_schemas

GROUP = "deckwright.rules"


@cache
def find_rules(name: str) -> Rules[Any]:
    """Import the rules of that name, and no others. Raise Mistake if they are missing or broken."""
    if name not in (names := list_rules_names()):
        remedy = (
            f"{did_you_mean(name, names)}Use {listed(names, 'or')}, or install the package that gives them "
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
        raise make_broken_rules_error(name, f"{type(failure).__name__}: {failure}") from None
    return rules


def make_broken_rules_error(name: str, cause: str) -> Mistake:
    """Return the mistake for rules that are installed but can't be used."""
    message = f"the rules {quoted(name)} are installed, but fail to load: {printable(cause)}"
    remedy = f"Upgrade or reinstall {_get_package(find_entry_point(name))}, or tell its maker."
    return Mistake("broken-rules", message, remedy)


def load_installed_rules() -> InstalledRules:
    """Return all the rules that load. A broken package troubles only the games that name its rules."""
    found = {}
    for name in list_rules_names():
        with suppress(Mistake):
            found[name] = find_rules(name)
    return found


def load_built_in_rules() -> InstalledRules:
    """Return the rules that come with Deckwright."""
    return {name: find_rules(name) for name in list_rules_names() if is_built_in(name)}


def collect_starters(offered: InstalledRules) -> dict[str, Path]:
    """Return the games to start from, by name. Of two with one name, the first stands."""
    return dict(sorted(ChainMap(*(dict(rules.starters) for rules in offered.values())).items()))


def list_rules_names() -> list[str]:
    """Return the names of the installed rules, ours first, without importing any."""
    return list(_find_entry_points())


def is_built_in(name: str) -> bool:
    """Return whether the installed rules of that name come with Deckwright."""
    return _is_ours(find_entry_point(name))


def find_entry_point(name: str) -> EntryPoint:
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


class _LazyModule:
    """Stands in for a module, which is imported when one of its functions is first called."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return lambda *arguments: getattr(import_module(self._module), name)(*arguments)


def import_lazily(package: str, modules: str) -> list[Any]:
    """Return stand-ins for a package's modules, which are named with spaces between.

    Every command that lists options imports all the rules, so ours put off their heavy parts with this.
    """
    return [_LazyModule(f"{package}.{module}") for module in modules.split()]
