"""Text that runs right to left, alone or mixed with the other kind: Unicode's bidirectional algorithm."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TypeVar

T = TypeVar("T")

_FIRST_BACKWARDS = "\u0590"
_BACKWARDS = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_ISOLATED = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069")  # it has no say in what is around it
_LEVELS = re.compile(r"^    levels: \[$(.*?)^    \]", re.MULTILINE | re.DOTALL)


def has_backwards(text: str) -> bool:
    if text.isascii() or max(text) < _FIRST_BACKWARDS:
        return False
    return not _BACKWARDS.isdisjoint(map(unicodedata.bidirectional, set(text)))


def runs_backwards(language: str) -> bool:
    return language.partition("-")[0] in _LANGUAGES


def starts_backwards(text: str, language: str = "") -> bool | None:
    """By its first letter, or None if it has none. In a language written so, any such letter decides."""
    if runs_backwards(language) and has_backwards(text):
        return True
    kinds = (
        kind for kind in map(unicodedata.bidirectional, _ISOLATED.sub("", text)) if kind in ("L", "R", "AL")
    )
    return None if (first := next(kinds, None)) is None else first != "L"


def levels(text: str, backwards: bool) -> list[int]:
    """Each character's depth in text of the other direction. Odd levels run right to left."""
    from bidi import get_display

    # The library's results are reordered text, which can't be shaped. Only its debugging output has these.
    dump = _LEVELS.search(str(get_display(text, base_dir="R" if backwards else "L", debug=True)))
    assert dump
    by_byte = re.findall(r"\d+", dump[1])
    return [int(by_byte[end - 1]) for end in accumulate(len(character.encode()) for character in text)]


def left_to_right(items: Sequence[T], depths: Sequence[int]) -> list[T]:
    """The items of one line, which are in the order that they are read, in the order that they are seen."""
    order = list(range(len(items)))
    for level in range(max(depths), 0, -1):
        runs = groupby(order, lambda place: depths[place] >= level)  # noqa: B023 (used at once)
        order = [place for deeper, run in runs for place in list(run)[:: -1 if deeper else 1]]
    return [items[place] for place in order]
