"""A strip is as much of a page as can't be parted: a line of text, a row of a table or of pictures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.layout.shapes import Group, Shape
from deckwright.layout.text.paragraphs import SLACK
from deckwright.layout.text.style import TextStyle


@dataclass(frozen=True, slots=True)
class Strip:
    height: float
    shapes: tuple[Shape, ...]  # from its own top left
    at: Location
    above: float = 0.0  # space, but for at the top of a page
    keeps: bool = False  # it belongs on a page with the next
    new_page: bool = False
    bookmark: str = ""
    heading: "Strip | None" = None  # that goes above it again, if it begins a page


class Manner(NamedTuple):
    """How strips are to be made."""

    style: TextStyle
    width: float
    tallest: float  # that a picture is made unasked
    variant: int = 0
    picture_align: float = 0.5

    @property
    def em(self) -> float:
        return self.style.size * POINT

    def sized(self, scale: float) -> "Manner":
        size = self.style.size * scale
        return self._replace(style=replace(self.style, size=size, min_size=size))


def moved(strip: Strip, x: float, y: float = 0.0) -> Strip:
    shapes = (Group(strip.shapes, x, y),) if x or y else strip.shapes
    return replace(strip, shapes=shapes, heading=strip.heading and moved(strip.heading, x, y))


def spaced(strips: Sequence[Strip], above: float) -> list[Strip]:
    return [*(replace(first, above=above) for first in strips[:1]), *strips[1:]]


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips) + sum(strip.above for strip in strips[1:])


def stacked(strips: Iterable[Strip], x: float, y: float) -> Iterator[Shape]:
    for number, strip in enumerate(strips):
        y += strip.above if number else 0
        yield Group(strip.shapes, x, y)
        y += strip.height


def paginated(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    """A strip that is taller than a page has one to itself."""
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for together in _kept_together(strips, height):
        first, tall = together[0], height_of(together)
        if pages[-1] and (first.new_page or used + first.above + tall > height + SLACK):
            again = [first.heading] if first.heading and first.heading.height + tall <= height else []
            pages.append(again)
            used = height_of(again)
        used += tall + (first.above if pages[-1] else 0)
        pages[-1] += [strip for strip in together if not strip.new_page]
    return [page for page in pages if page] or [[]]


def _kept_together(strips: Sequence[Strip], height: float) -> Iterator[list[Strip]]:
    together, tall = list[Strip](), 0.0
    for strip in strips:
        if together and (
            not together[-1].keeps or strip.new_page or tall + strip.above + strip.height > height
        ):
            yield together
            together, tall = [], -strip.above
        together.append(strip)
        tall += strip.above + strip.height
    yield from [together] if together else ()
