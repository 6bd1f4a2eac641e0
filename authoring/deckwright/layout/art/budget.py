"""What all of a game's pictures may cost together."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake

_timing = threading.local()


class Work(NamedTuple):
    """What one picture costs."""

    pixels: int = 0
    elements: int = 0
    held: int = 0  # bytes that stay in memory


class OverBudget(Mistake):
    """No one picture is at fault, and every later one would be refused too."""


class Budget:
    def __init__(self) -> None:
        self._pixels = self._flat = self._elements = self._drawings = 0
        self._seconds: list[float] = []

    def spend(self, work: Work, length: int) -> None:
        """`length` is that of the picture's file."""
        self._pixels += work.pixels
        self._flat += max(0, work.pixels - limits.PIXELS_A_BYTE * length)
        self._elements += work.elements
        self._drawings += work.elements > 0
        self.require_room()

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Counts what `took` is told of on this thread."""
        _timing.seconds = self._seconds
        try:
            yield
        finally:
            del _timing.seconds

    def require_room(self) -> None:
        seconds = limits.GAME_SVG_SECONDS + limits.GAME_SECONDS_AN_SVG * self._drawings
        flat = f"pixels beyond {limits.PIXELS_A_BYTE} for each byte of their files"
        for total, most, what in (
            (self._pixels, limits.GAME_PIXELS, "have over {:,} pixels"),
            (self._flat, limits.GAME_FLAT_PIXELS, "have over {:,} " + flat),
            (self._elements, limits.GAME_SVG_ELEMENTS, "have over {:,} SVG elements"),
            (sum(self._seconds), seconds, "take over {:.0f} s to try out"),
        ):
            if total > most:
                remedy = "Scale the largest down, export complex SVGs as PNG, or split the game."
                raise OverBudget("limit", f"the game's pictures together {what.format(most)}", remedy)


def took(seconds: float) -> None:
    if hasattr(_timing, "seconds"):
        _timing.seconds.append(seconds)
