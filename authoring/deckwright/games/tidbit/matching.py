"""Whether three tiles build a word."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Literal

Tile = tuple[str, ...]  # its choices: ("B", "G"), ("CH",)
Match = Literal["anywhere", "in-order", "exact"]
Span = tuple[int, int]

WILD = "?"  # any one letter


@cache
def lines_of(side: int) -> tuple[tuple[int, int, int], ...]:
    """Every three cells in a row, in a tableau with that many on a side: across, down, then diagonally."""
    return tuple(
        (cell := row * side + column, cell + down * side + across, cell + 2 * (down * side + across))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row, column in product(range(side), repeat=2)
        if row + 2 * down < side and 0 <= column + 2 * across < side
    )


def appears(tile: Tile, word: str) -> bool:
    return WILD in tile or any(choice in word for choice in tile)


def spans(tile: Tile, word: str) -> Iterator[Span]:
    """Each stretch of the word that the tile could take."""
    if WILD in tile:
        yield from ((start, start + 1) for start, letter in enumerate(word) if letter.isalpha())
        return
    for choice in tile:
        start = word.find(choice)
        while start >= 0:
            yield start, start + len(choice)
            start = word.find(choice, start + 1)


def placement(tiles: Sequence[Tile], word: str, match: Match) -> tuple[Span, ...] | None:
    """The letters that each of a line's tiles takes, or None if they don't build the word."""
    for taken in product(*(spans(tile, word) for tile in tiles)):
        first, middle, last = sorted(taken)
        if first[1] > middle[0] or middle[1] > last[0]:
            continue
        if match == "in-order" and middle != taken[1]:
            continue
        if match == "exact" and sum(end - start for start, end in taken) != len(word):
            continue
        return taken
    return None


def most_tiles(tiles: Sequence[Tile], word: str) -> int:
    """The most of these tiles that the word can use at once, in any order: the final round's measure."""
    kinds = list(dict.fromkeys(tiles))
    starting: list[list[tuple[int, int]]] = [[] for _ in word]
    for kind, tile in enumerate(kinds):
        for start, end in spans(tile, word):
            starting[start].append((kind, end))
    # By position in the word, the sets of tiles that can be left there.
    left: list[set[tuple[int, ...]]] = [{tuple(map(tiles.count, kinds))}, *(set() for _ in word)]
    for start, choices in enumerate(starting):
        left[start + 1] |= left[start]
        for (kind, end), counts in product(choices, left[start]):
            if counts[kind]:
                left[end].add((*counts[:kind], counts[kind] - 1, *counts[kind + 1 :]))
    return len(tiles) - min(map(sum, left[-1]))
