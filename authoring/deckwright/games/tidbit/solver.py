"""Every line of a tableau with its words on a theme."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.games.tidbit.matching import LINES, Match, Tile, placement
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
            self._having[tile] = {word for word in self.words if any(choice in word for choice in tile)}
        return self._having[tile]

    def lines(self, tableau: Sequence[Tile]) -> list[Line]:
        """Lines without words are left out."""
        lines = []
        for cells in LINES:
            a, b, c = tiles = [tableau[cell] for cell in cells]
            candidates = self.having(a) & self.having(b) & self.having(c)
            if words := sorted(word for word in candidates if placement(tiles, word, self.match)):
                lines.append(Line(cells, words))
        return lines
