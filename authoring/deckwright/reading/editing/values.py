"""The values that an edit writes: text, and lists and mappings of it.

Plain text must read back as text. `Bare` text is left for the reader to type, as if it had no quotes.
"""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from deckwright.core.located import Bare

Step = str | int
Route = tuple[Step, ...]  # from the top of a file's data to one of its values


class Unsafe(Exception):
    """An edit that could change more than it should. The text says why."""


class Unquoted(Bare):
    """To be a number or a switch in JSON, even where the old value was text."""

    __slots__ = ()


def as_typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_typed(item) for item in value]
    return Bare(str(value).lower()) if isinstance(value, int | float) else value


def content(value: Any) -> Any:
    """Equal for values that read the same. The line break that ends a block of text prints nothing."""
    if isinstance(value, dict):
        return frozenset((key, content(item)) for key, item in value.items())
    return tuple(map(content, value)) if isinstance(value, list) else (value or "").rstrip("\n")


def same(one: Any, other: Any) -> bool:
    if one == other:
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return bool(content(one) == content(other))


def replaced(data: Any, route: Route, value: Any) -> Any:
    """A copy, which shares all that is off the route."""
    if not route:
        return value
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    copy[route[0]] = replaced(data[route[0]], route[1:], value) if route[1:] else value
    return copy


def updated(old: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """None takes a key away, but a blank that was there stays."""
    return {key: value for key, value in {**old, **values}.items() if value is not None or key not in values}


def shared_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    most = min(len(one), len(other))
    # A stretch at a time, since a whole JSON file may be on one line.
    start = next((n for n in range(0, most, 1000) if one[n : n + 1000] != other[n : n + 1000]), most)
    return next((n for n in range(start, most) if one[n] != other[n]), most)


def differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[range, range]]:
    """Each stretch of the old that has become a stretch of the new. The items must be hashable."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for what, a, b, c, d in matcher.get_opcodes():
        if what != "equal":
            yield range(head + a, head + b), range(head + c, head + d)


def partners(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new item, the place of the old one that it is or replaces; None if it was added."""
    found: list[int | None] = []
    done = 0
    for gone, come in differences(old, new):
        found += range(done, gone.start)
        found += [was for was, now in zip_longest(gone, come) if now is not None]
        done = gone.stop
    return [*found, *range(done, len(old))]
