"""Every line of a tableau with its words on a theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

from deckwright.games.tidbit.matching import Match, Tile, appears, lines_of, placement
from deckwright.games.tidbit.model import Theme


@dataclass(frozen=True)
class Line:
    cells: tuple[int, int, int]
    words: list[str]


class ThemeSolver:
    def __init__(self, theme: Theme, match: Match) -> None:
        self.words, self.match = theme.words, match
        self._having: dict[Tile, set[str]] = {}

    def having(self, tile: Tile) -> set[str]:
        if tile not in self._having:
            self._having[tile] = {word for word in self.words if appears(tile, word)}
        return self._having[tile]

    def lines(self, tableau: Sequence[Tile]) -> list[Line]:
        """Lines without words are left out."""
        lines = []
        for cells in lines_of(isqrt(len(tableau))):
            a, b, c = tiles = [tableau[cell] for cell in cells]
            candidates = self.having(a) & self.having(b) & self.having(c)
            if words := sorted(word for word in candidates if placement(tiles, word, self.match)):
                lines.append(Line(cells, words))
        return lines
