"""Unicode's bidirectional algorithm, which orders text that mixes the two directions."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TypeVar

T = TypeVar("T")

_LEVELS = re.compile(r"^    levels: \[$(.*?)^    \]", re.MULTILINE | re.DOTALL)


def resolve_levels(text: str, rtl: bool) -> list[int]:
    """Return each character's embedding level. Odd levels run right to left."""
    from bidi import get_display

    # The library's results are reordered text, which can't be shaped. Only its debugging output has these.
    dump = _LEVELS.search(str(get_display(text, base_dir="R" if rtl else "L", debug=True)))
    assert dump
    by_byte = re.findall(r"\d+", dump[1])
    return [int(by_byte[end - 1]) for end in accumulate(len(character.encode()) for character in text)]


def reorder(items: Sequence[T], levels: Sequence[int]) -> list[T]:
    """Return one line's items from left to right, given them and their levels in reading order (L2)."""
    order = list(range(len(items)))
    for level in range(max(levels), 0, -1):
        runs = groupby(order, lambda place: levels[place] >= level)  # noqa: B023 (used at once)
        order = [place for deeper, run in runs for place in list(run)[:: -1 if deeper else 1]]
    return [items[place] for place in order]
