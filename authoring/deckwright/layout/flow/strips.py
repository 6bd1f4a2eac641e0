"""Strips, which prose is set as, and how they fill pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.layout.shapes import Group, Shape
from deckwright.layout.text.paragraphs import TOLERANCE
from deckwright.layout.text.style import TextStyle


@dataclass(frozen=True, slots=True)
class Strip:
    """As much of a page as can't be split: a line of text, or a row of a table or of pictures."""

    height: float
    shapes: tuple[Shape, ...]  # from its own top left
    at: Location
    space_above: float = 0.0  # dropped at the top of a page
    keep_with_next: bool = False
    new_page: bool = False
    bookmark: str = ""
    table_header: "Strip | None" = None  # repeated above this row, if it begins a page

    def move(self, x: float, y: float = 0.0) -> "Strip":
        """Return the strip with its shapes moved."""
        shapes = (Group(self.shapes, x, y),) if x or y else self.shapes
        return replace(self, shapes=shapes, table_header=self.table_header and self.table_header.move(x, y))


class FlowSettings(NamedTuple):
    """The type and the room that a block of prose is set in."""

    style: TextStyle
    width: float
    picture_height: float  # the most, for one whose width isn't given
    font_style: int = 0  # BOLD, ITALIC or both
    picture_align: float = 0.5

    @property
    def em(self) -> float:
        """The type size in millimetres."""
        return self.style.size * POINT

    def scale_type(self, scale: float) -> "FlowSettings":
        """Return the same settings with larger or smaller type."""
        size = self.style.size * scale
        return self._replace(style=self.style._replace(size=size, min_size=size))


def set_space_above(strips: Sequence[Strip], space_above: float) -> list[Strip]:
    """Return the strips with this much space above the first."""
    return [replace(strips[0], space_above=space_above), *strips[1:]] if strips else []


def measure_strips(strips: Sequence[Strip]) -> float:
    """Return the height of strips one under another, without the space above the first."""
    return sum(strip.height for strip in strips) + sum(strip.space_above for strip in strips[1:])


def stack_strips(strips: Iterable[Strip], x: float, y: float) -> Iterator[Shape]:
    """Yield each strip as a group, one under another from (x, y)."""
    for number, strip in enumerate(strips):
        if number:
            y += strip.space_above
        yield Group(strip.shapes, x, y)
        y += strip.height


def paginate(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    """Split strips into pages of this height. A strip that is taller has a page to itself."""
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for together in _group_kept_strips(strips, height):
        first, tall = together[0], measure_strips(together)
        if pages[-1] and (first.new_page or used + first.space_above + tall > height + TOLERANCE):
            header = first.table_header
            pages.append([header] if header and header.height + tall <= height else [])
            used = measure_strips(pages[-1])
        used += tall + (first.space_above if pages[-1] else 0)
        pages[-1] += [strip for strip in together if not strip.new_page]
    return [page for page in pages if page] or [[]]


def _group_kept_strips(strips: Sequence[Strip], height: float) -> Iterator[list[Strip]]:
    """Yield the runs of strips that stay on one page, as long as they fit on one."""
    together: list[Strip] = []
    tall = 0.0
    for strip in strips:
        too_tall = tall + strip.space_above + strip.height > height
        if together and (not together[-1].keep_with_next or strip.new_page or too_tall):
            yield together
            together, tall = [], -strip.space_above
        together.append(strip)
        tall += strip.space_above + strip.height
    if together:
        yield together
