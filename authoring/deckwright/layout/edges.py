"""Text that is near a card's edge, or past it."""

import math
from collections.abc import Iterable, Iterator

from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT, Size
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.layout.shapes import Group, Run, Shape

_SLACK = 0.01  # mm


def near_edge(shapes: Iterable[Shape], size: Size, safe: float, at: Location) -> list[Finding]:
    gap, text = math.inf, ""
    for run, left, top, right, bottom in _bounds(shapes):
        if (nearest := min(left, top, size[0] - right, size[1] - bottom)) < gap:
            gap, text = nearest, run
    if gap < -_SLACK:
        return [
            error("text-overflow", at, f"the text {quoted(text)} runs off the card", "Move its box inward.")
        ]
    if gap < safe - _SLACK:
        message = (
            f"the text {quoted(text)} is {abs(gap):.1f} mm from the edge, "
            f"outside the safe zone of {safe:g} mm"
        )
        return [warning("outside-safe-zone", at, message, "Move it inward: a cut may stray that far.")]
    return []


def _bounds(shapes: Iterable[Shape]) -> Iterator[tuple[str, float, float, float, float]]:
    """Each run of text with its left, the top of its capitals, its right and its baseline."""
    for shape in shapes:
        if isinstance(shape, Run) and not shape.stroke:
            yield (
                shape.text,
                shape.x,
                shape.y - shape.font.cap_height * shape.size * POINT,
                shape.x + shape.w,
                shape.y,
            )
        elif isinstance(shape, Group):
            cos, sin = (shape.scale * part(math.radians(shape.turn)) for part in (math.cos, math.sin))
            for text, left, top, right, bottom in _bounds(shape.shapes):
                corners = [(x, y) for x in (left, right) for y in (top, bottom)]
                xs = [shape.x + x * cos - y * sin for x, y in corners]
                ys = [shape.y + x * sin + y * cos for x, y in corners]
                yield text, min(xs), min(ys), max(xs), max(ys)
