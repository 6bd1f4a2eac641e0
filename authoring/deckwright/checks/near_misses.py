"""Find values that are nearly what a check asks for, so that it is never proved by leaving them out.

`Artifact Land`, `Lands` and `Lnad` are all near `Land`. Only the designer knows whether they count.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from deckwright.core.cells import Cell
from deckwright.core.wording import normalise_field

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s.,;:'’()|/—-]")
_NAMING_FIELD = re.compile(r"(.*_)?(id|name|title|key|version)|card")
_LONGEST_PHRASE = 4  # tokens
_SHORTEST_WORD = 4  # letters. In a shorter one any difference is meant, as in N and Ñ
_LONGEST_WORD = 30


def is_naming_field(field: str) -> bool:
    """Say whether a field's values are names, so that `Skeleton Key` has nothing to do with `Key`."""
    return bool(_NAMING_FIELD.fullmatch(normalise_field(field)))


def pair_near_values(
    field: str, cells: Iterable[Cell], others: Sequence[Cell] = ()
) -> list[tuple[Cell, Cell]]:
    """Pair each cell with a value that it holds among other words, or is a slip for, if there is one.

    That is one of the `others`, or without those, another of the cells.
    """
    if is_naming_field(field):
        return []
    tokens = {cell: _split(cell) for cell in cells}
    by_outline, by_slip = dict[str, Cell](), dict[str, Cell]()
    for value in others or tokens:
        by_outline[_outline(own := _split(value))] = value
        by_slip |= dict.fromkeys(_list_slips(own), value)
    by_outline.pop("", None)
    pairs = []
    for cell, own in tokens.items():
        phrases = (own[n : n + size] for n in range(len(own)) for size in range(1, _LONGEST_PHRASE + 1))
        outlines = [_outline(own), *map(_outline, phrases), *_list_slips(own)]
        found = [*map(by_outline.get, outlines), by_slip.get(outlines[0])]
        if cell.number is None:
            pairs += [(cell, value) for value in found if value and value.key != cell.key][:1]
    return pairs


def _split(cell: Cell) -> list[str]:
    """Return a cell's numbers, words and signs, and then its icons: each once for every time it shows."""
    icons = (name.casefold() for name, times in sorted(cell.icons.items()) for _ in range(min(times, 9)))
    return [*_TOKEN.findall(cell.words), *icons]


def _outline(tokens: list[str]) -> str:
    """Return what is left of a phrase without its spaces, its accents and a plural's s."""
    if len(text := "".join(tokens)) < _SHORTEST_WORD:
        return text
    letters = unicodedata.normalize("NFD", text[: 4 * _LONGEST_WORD])
    return re.sub("[\u0300-\u036f]|s$", "", letters)


def _list_slips(tokens: list[str]) -> list[str]:
    """List a single word with two letters swapped, or with one left out. The first is seldom mistyped."""
    word = _outline(tokens)
    if len(tokens) != 1 or not word.isalpha() or not _SHORTEST_WORD <= len(word) <= _LONGEST_WORD:
        return []
    slips = [word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, len(word) - 1)]
    if len(word) > _SHORTEST_WORD:
        slips += (word[:n] + word[n + 1 :] for n in range(1, len(word)))
    return [slip for slip in slips if slip != word]
