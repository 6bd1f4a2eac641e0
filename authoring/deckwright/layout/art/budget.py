"""What all of a game's pictures may cost together."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake

_REMEDY = "Scale the largest down, export complex SVGs as PNG, or split the game."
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
        for total, most, what in (
            (self._pixels, limits.GAME_PIXELS, "pixels"),
            (self._flat, limits.GAME_FLAT_PIXELS, f"pixels beyond {limits.PIXELS_A_BYTE} for each byte"),
            (
                self._elements,
                limits.GAME_SVG_ELEMENTS,
                f"SVG elements, at {limits.CHARACTERS_AN_ELEMENT} characters each at most",
            ),
        ):
            if total > most:
                raise OverBudget("limit", f"the game's pictures together have over {most:,} {what}", _REMEDY)
        self.require_time()

    def require_time(self) -> None:
        most = limits.GAME_SVG_SECONDS + limits.GAME_SECONDS_AN_SVG * self._drawings
        if sum(self._seconds) > most:
            raise OverBudget("limit", f"the game's SVGs together take over {most:.0f} s to try out", _REMEDY)


def took(seconds: float) -> None:
    if hasattr(_timing, "seconds"):
        _timing.seconds.append(seconds)
