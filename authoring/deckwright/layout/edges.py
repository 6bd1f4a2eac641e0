"""Text that is near a card's edge, or past it."""

import math
from collections.abc import Iterable, Iterator

from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT, Size
from deckwright.core.wording import quoted
from deckwright.layout.shapes import Group, Point, Run, Shape

_SLACK = 0.01  # mm


def near_edge(shapes: Iterable[Shape], size: Size, safe: float) -> Mistake | None:
    gap, text = math.inf, ""
    for run, (x, y) in _corners(shapes):
        if (nearest := min(x, y, size[0] - x, size[1] - y)) < gap:
            gap, text = nearest, run
    if gap < -_SLACK:
        return Mistake("text-overflow", f"the text {quoted(text)} runs off the card", "Move its box inward.")
    if gap < safe - _SLACK:
        message = (
            f"the text {quoted(text)} is {abs(gap):.1f} mm from the edge, "
            f"outside the safe zone of {safe:g} mm"
        )
        return Mistake("outside-safe-zone", message, "Move it inward: a cut may stray that far.")
    return None


def _corners(shapes: Iterable[Shape]) -> Iterator[tuple[str, Point]]:
    """The corners of each run of text, from the top of its capitals to its baseline."""
    for shape in shapes:
        if isinstance(shape, Run):
            for x in (shape.x, shape.x + shape.w):
                yield shape.text, (x, shape.y)
                yield shape.text, (x, shape.y - shape.font.cap_height * shape.size * POINT)
        elif isinstance(shape, Group):
            cos, sin = (shape.scale * part(math.radians(shape.turn)) for part in (math.cos, math.sin))
            for text, (x, y) in _corners(shape.shapes):
                yield text, (shape.x + x * cos - y * sin, shape.y + x * sin + y * cos)
