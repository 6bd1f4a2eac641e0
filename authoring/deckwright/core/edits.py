"""A fix as the values that it would write, so that the preview can apply it."""

from typing import Any, NamedTuple

from deckwright.core.located import Location


class Change(NamedTuple):
    at: Location  # where an entry begins, or another mapping
    route: tuple[str | int, ...]  # a field of it, and then a place within that
    value: Any


class Edit(NamedTuple):
    words: str
    changes: tuple[Change, ...]  # all in one file
