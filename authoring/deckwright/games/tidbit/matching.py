"""Tiles, the lines of a tableau, and which words a line of three tiles builds."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

Tile = tuple[str, ...]  # its choices: ("B", "G"), ("CH",)
Cells = tuple[int, int, int]  # a line of the tableau, whose cells are counted by rows from 0
Match = Literal["anywhere", "in-order", "exact"]
Span = tuple[int, int]  # the start and end of some letters in a word

WILD = "?"  # any one letter


def format_tile(tile: Tile) -> str:
    """Return a tile as it is typed, such as "B/G"."""
    return "/".join(tile)


@cache
def list_lines(side: int) -> tuple[Cells, ...]:
    """Return every line of a tableau with `side` cells on a side: across, down, then diagonally."""
    return tuple(
        (cell := row * side + column, cell + down * side + across, cell + 2 * (down * side + across))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row, column in product(range(side), repeat=2)
        if row + 2 * down < side and 0 <= column + 2 * across < side
    )


def select_words(tile: Tile, words: Sequence[str]) -> set[str]:
    """Return the words that have any of the tile's choices."""
    return set(words) if WILD in tile else {word for choice in tile for word in words if choice in word}


def _find_spans(tile: Tile, word: str) -> Iterator[Span]:
    """Yield each stretch of the word that the tile could take."""
    if WILD in tile:
        yield from ((start, start + 1) for start, letter in enumerate(word) if letter.isalpha())
        return
    for choice in tile:
        start = word.find(choice)
        while start >= 0:
            yield start, start + len(choice)
            start = word.find(choice, start + 1)


def place_tiles(tiles: Sequence[Tile], word: str, match: Match) -> tuple[Span, ...] | None:
    """Return the letters that each of a line's tiles takes, or None if they don't build the word."""
    for spans in product(*(_find_spans(tile, word) for tile in tiles)):
        first, middle, last = sorted(spans)
        if first[1] > middle[0] or middle[1] > last[0]:
            continue
        if match == "in-order" and middle != spans[1]:
            continue
        if match == "exact" and sum(end - start for start, end in spans) != len(word):
            continue
        return spans
    return None


def count_usable_tiles(tiles: Sequence[Tile], word: str) -> int:
    """Return the most of these tiles that the word can use at once, in any order, as in the final round."""
    kinds = list(dict.fromkeys(tiles))
    starting: list[list[tuple[int, int]]] = [[] for _ in word]
    for kind, tile in enumerate(kinds):
        for start, end in _find_spans(tile, word):
            starting[start].append((kind, end))
    # By position in the word, the sets of tiles that can be left there, as a count for each kind.
    left: list[set[tuple[int, ...]]] = [{tuple(map(tiles.count, kinds))}, *(set() for _ in word)]
    for start, choices in enumerate(starting):
        left[start + 1] |= left[start]
        for (kind, end), counts in product(choices, left[start]):
            if counts[kind]:
                left[end].add((*counts[:kind], counts[kind] - 1, *counts[kind + 1 :]))
    return len(tiles) - min(map(sum, left[-1]))


class SolvedLine(NamedTuple):
    """A line of a tableau, with the words that its tiles build."""

    cells: Cells
    words: list[str]
