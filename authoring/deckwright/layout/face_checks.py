"""A free-form card's fields that seem meant for its layouts, though neither prints them."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.core.pieces import Piece
from deckwright.core.shipped import PACKAGE
from deckwright.core.wording import closest, field_name, listed, quoted
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.shapes import Area, Group, Point, Run, Shape, clearance
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.layout.templates.origins import THE_CARD

# --- What was found on faces, addressed to the line that the designer should change.


def spoils(finding: Finding) -> bool:
    """Whether it kept something from being drawn. Text that overflows, or lacks a letter, is still there."""
    return finding.severity == "error" and finding.code not in ("text-overflow", "missing-glyph")


class FaceFindings:
    """A mistake in a layout or a label is reported once, however many cards meet it."""

    def __init__(self, look: Look, library: Library) -> None:
        self._game_files = {look.settings.at.file, *look.folder.texts}
        self._own_files = {layout.data.at.file for layout in library.own.values() if layout}
        self._found: dict[Hashable, tuple[Finding, set[Location | None]]] = {}
        self.spoilt: set[Location | None] = set()

    def gathered(self) -> list[Finding]:
        return [
            replace(f, message=f"{f.message} (and {len(met) - 1:,} more)") if len(met) > 1 else f
            for f, met in self._found.values()
        ]

    def add(self, key: Hashable, finding: Finding, piece: Piece) -> None:
        if spoils(finding):
            self.spoilt.add(piece.at)
        # Left for later, one card's acceptance would drop the finding that stands for the other cards too.
        accepted = piece.typed.get("accept", ()) if piece.typed else ()
        if finding.severity == "error" or finding.code not in accepted:
            self._found.setdefault(key, (finding, set()))[1].add(finding.subject)

    def met(self, finding: Finding, layout: Layout, piece: Piece) -> None:
        """`finding` is of a face that this piece shows, and that others may share."""
        at, message = finding.at, f"{quoted(piece.id)}: {finding.message}"
        key = (finding.code, at)
        if at == THE_CARD:
            message += f" (layout {quoted(layout.name)})" if finding.code == "text-overflow" else ""
            at, key = piece.at, (finding.message, piece.at)
        elif at.file in self._own_files:
            message += f"; the card is at {piece.at}"
        elif at.file not in self._game_files:  # a line of a built-in layout is no help to a designer
            if not at.file.startswith(PACKAGE.as_posix() + "/"):  # but a plugin's maker needs it
                message += f"; it is drawn by {at}"
            at = piece.at
        report = error if finding.severity == "error" else warning
        self.add(key, report(finding.code, at, message, finding.remedy, piece.at), piece)


# --- Text that is near a piece's edge, or past it.

_SLACK = 0.01  # mm


def near_edge(shapes: Iterable[Shape], area: Area, safe: float, at: Location) -> list[Finding]:
    gap, text = math.inf, ""
    for run, corners in _bounds(shapes):
        if (nearest := clearance(area, corners)) < gap:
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


def _bounds(shapes: Iterable[Shape]) -> Iterator[tuple[str, list[Point]]]:
    """Each run of text with its corners, from the top of its capitals to its baseline."""
    for shape in shapes:
        if isinstance(shape, Run) and not shape.stroke:
            top, right = shape.y - shape.font.cap_height * shape.size * POINT, shape.x + shape.w
            yield shape.text, [(shape.x, top), (right, shape.y), (right, top), (shape.x, shape.y)]
        elif isinstance(shape, Group):
            cos, sin = (shape.scale * part(math.radians(shape.turn)) for part in (math.cos, math.sin))
            for text, corners in _bounds(shape.shapes):
                yield text, [(shape.x + x * cos - y * sin, shape.y + x * sin + y * cos) for x, y in corners]


# --- A free-form card's fields that seem meant for its layouts, though neither prints them.

_UNPRINTED = ("id", "count", "accept")
# Near to back, name or image, but fields in their own right.
_WORDS = ("pack", "black", "game", "fame", "mage", "coin", "value")
_NOT_FIELDS = {"game", "colours", "labels"}


def unused_field(piece: Piece, layouts: Sequence[Layout]) -> tuple[str, Finding] | None:
    """A warning, after the field that it is about; that is blank when the whole card would be."""
    if piece.typed is None:
        return None
    for name, at in (pair for layout in layouts for pair in layout.braced.items()):
        if field_name(name) in map(field_name, piece.typed):
            message = f"this prints as it is typed, and not the field {quoted(name)}"
            remedy = 'Double the braces: "{{ ' + name + ' }}".'
            return name, warning("unused-field", at, message, remedy, piece.at)
    slip, unprinted = _judged(tuple(piece.typed), tuple(layouts))
    if slip:
        field, near = slip
        at, message = piece.typed.where_key(field), f"no layout prints the field {quoted(field)}"
        return field, warning("unused-field", at, message, f"Did you mean {quoted(near)}?", piece.at)
    if unprinted:
        message = (
            f"{quoted(piece.id)} prints blank: no layout prints {listed(map(quoted, unprinted), 'or', 5)}"
        )
        remedy = "Use the fields name, text, image and back, or write a layout: see `deckwright layout`."
        return "", warning("unused-field", piece.at, message, remedy, piece.at)
    return None


@lru_cache(maxsize=256)
def _judged(fields: tuple[str, ...], layouts: tuple[Layout, ...]) -> tuple[tuple[str, str] | None, list[str]]:
    """A field with the name that it may be a slip for; and the fields of a card that prints blank."""
    names = frozenset().union(*(layout.names for layout in layouts))
    if WHOLE_CARD in names:
        return None, []
    used, typed = set(map(field_name, names)), set(map(field_name, fields))
    unused = [field for field in fields if field_name(field) not in used and field not in _UNPRINTED]
    wanted = sorted(used - typed - _NOT_FIELDS)[:100]  # each pair is compared, so there must be few
    for field in unused[:100]:
        if field_name(field) not in _WORDS and (near := closest(field, wanted, 0.74)):
            return (field, near), []
    return None, [] if used & typed or layouts[0].own else unused
