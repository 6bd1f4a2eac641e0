"""Expansions: the entries that share a `set`."""

from collections.abc import Sequence

from deckwright.core.errors import UsageError
from deckwright.core.located import Location, Map
from deckwright.core.options import split
from deckwright.core.wording import field_name, listed, quoted, suggestion
from deckwright.loading.game import Game

_BASE = "base"  # the entries that have none


def entries_in(game: Game, names: Sequence[str]) -> frozenset[Location]:
    """The places of the entries in any of these sets. Case and spacing don't matter."""
    sets, typed = dict[str, set[Location]](), dict[str, str]()
    for entry in (
        entry for deck in game.content.entries.values() for entry in deck if entry.get("count") != 0
    ):
        for name in _sets_of(entry) or [_BASE]:
            sets.setdefault(field_name(name), set()).add(entry.at)
            typed.setdefault(field_name(name), name)
    chosen = [
        part for name in names for part in ([name] if field_name(name) in sets else split([name]) or [name])
    ]
    for name in (name for name in chosen if field_name(name) not in sets):
        known = f"There are {listed(map(quoted, typed.values()), most=10)}."
        hint = known if typed.keys() - {_BASE} else "Give the new entries one, as in `set: dinos`."
        raise UsageError(
            f"--set: {game.path} has no set {quoted(name)}. {suggestion(name, typed.values())}{hint}"
        )
    return frozenset[Location]().union(*(sets[field_name(name)] for name in chosen))


def _sets_of(entry: Map) -> list[str]:
    """A free-form card's field may be spelt `Set`, and hold a number or a list."""
    value = next((entry[key] for key in entry if field_name(key) == "set"), None)
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str | int | float) and (text := str(each).strip())]
