"""Check faces for text near the edge and for unused fields, and put each finding at the line to change."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT
from deckwright.core.located import Location
from deckwright.core.pieces import Piece
from deckwright.core.shipped import PACKAGE
from deckwright.core.wording import find_closest, listed, normalise_field, quoted
from deckwright.layout.assets import GameAssets
from deckwright.layout.library import Layout, Library
from deckwright.layout.shapes import Area, Group, Point, Run, Shape, measure_clearance
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.layout.templates.origins import THE_CARD

_TOLERANCE = 0.01  # mm
_UNPRINTED = ("id", "count", "accept")
# Near to back, name or image, but fields in their own right.
_NOT_TYPOS = ("pack", "black", "game", "fame", "mage", "coin", "value")
_NOT_FIELDS = {"game", "colours", "labels"}


def is_drawing_error(finding: Finding) -> bool:
    """Return whether a finding kept something from being drawn. Overflowing text is still drawn, say."""
    return finding.severity == "error" and finding.code not in ("text-overflow", "missing-glyph")


class FaceFindings:
    """The findings on a game's faces. One in a layout or a label is reported once, for all cards."""

    def __init__(self, assets: GameAssets, library: Library) -> None:
        self._game_files = {assets.settings.at.file, *assets.folder.texts}
        self._own_files = {layout.data.at.file for layout in library.own.values() if layout}
        self._found: dict[Hashable, tuple[Finding, set[Location | None]]] = {}
        self.incomplete: set[Location | None] = set()  # the pieces that an error has left partly undrawn

    def summarise(self) -> list[Finding]:
        """Return each finding, with how many more cards have it."""
        return [
            replace(f, message=f"{f.message} (and {len(cards) - 1:,} more)") if len(cards) > 1 else f
            for f, cards in self._found.values()
        ]

    def add(self, key: Hashable, finding: Finding, piece: Piece) -> None:
        """Record a finding for a piece. Findings with the same key are reported as one."""
        if is_drawing_error(finding):
            self.incomplete.add(piece.at)
        # Left for later, one card's acceptance would drop the finding that stands for the other cards too.
        accepted = piece.typed.get("accept", ()) if piece.typed else ()
        if finding.severity == "error" or finding.code not in accepted:
            self._found.setdefault(key, (finding, set()))[1].add(finding.subject)

    def add_from_face(self, finding: Finding, layout: Layout, piece: Piece) -> None:
        """Record a finding on a face that this piece shows, and that others may share."""
        at, message = finding.at, f"{quoted(piece.id)}: {finding.message}"
        if at.file == THE_CARD.file:
            if finding.code == "text-overflow":
                message += f" (layout {quoted(layout.name)})"
            at = piece.typed.places.get(at.cell, piece.at) if piece.typed else piece.at
        elif at.file in self._own_files:
            message += f"; the card is at {piece.at}"
        elif at.file not in self._game_files:  # a line of a built-in layout is no help to a designer
            if not at.file.startswith(PACKAGE.as_posix() + "/"):  # but a plugin's maker needs it
                message += f"; it is drawn by {at}"
            at = piece.at
        report = error if finding.severity == "error" else warning
        placed = report(finding.code, at, message, finding.remedy, piece.at)
        self.add(_make_key(finding, piece), placed, piece)

    def withdraw(self, finding: Finding, piece: Piece) -> None:
        """Forget a finding that `add_from_face` recorded."""
        self._found.pop(_make_key(finding, piece), None)


def _make_key(finding: Finding, piece: Piece) -> Hashable:
    return (finding.message, piece.at) if finding.at.file == THE_CARD.file else (finding.code, finding.at)


def check_safe_zone(shapes: Iterable[Shape], area: Area, safe: float, at: Location) -> list[Finding]:
    """Report the text that is nearest to the edge, if it is within `safe` of it, or past it."""
    gap, text = math.inf, ""
    for run, corners in _list_text_corners(shapes):
        if (nearest := measure_clearance(area, corners)) < gap:
            gap, text = nearest, run
    if gap < -_TOLERANCE:
        message = f"the text {quoted(text)} runs off the card"
        return [error("text-overflow", at, message, "Move its box inward.")]
    if gap < safe - _TOLERANCE:
        distance = f"{abs(gap):.1f} mm from the edge"
        message = f"the text {quoted(text)} is {distance}, outside the safe zone of {safe:g} mm"
        return [warning("outside-safe-zone", at, message, "Move it inward: a cut may stray that far.")]
    return []


def _list_text_corners(shapes: Iterable[Shape]) -> Iterator[tuple[str, list[Point]]]:
    """Yield each run of text with its corners, from the top of its capitals to its baseline."""
    for shape in shapes:
        if isinstance(shape, Run) and not shape.stroke:
            top, right = shape.y - shape.font.cap_height * shape.size * POINT, shape.x + shape.w
            yield shape.text, [(shape.x, top), (right, shape.y), (right, top), (shape.x, shape.y)]
        elif isinstance(shape, Group):
            cos, sin = (shape.scale * part(math.radians(shape.turn)) for part in (math.cos, math.sin))
            for text, corners in _list_text_corners(shape.shapes):
                yield text, [(shape.x + x * cos - y * sin, shape.y + x * sin + y * cos) for x, y in corners]


def find_unused_field(piece: Piece, layouts: Sequence[Layout]) -> tuple[str, Finding] | None:
    """Look for a free-form card's field that seems meant for its layouts, though neither prints it.

    Return its name and a warning. The name is blank if the whole card would print blank.
    """
    if piece.typed is None:
        return None
    for name, at in (pair for layout in layouts for pair in layout.braced.items()):
        if normalise_field(name) in map(normalise_field, piece.typed):
            message = f"this prints as it is typed, and not the field {quoted(name)}"
            remedy = 'Double the braces: "{{ ' + name + ' }}".'
            return name, warning("unused-field", at, message, remedy, piece.at)
    field, near, unprinted = _compare_fields(tuple(piece.typed), tuple(layouts))
    if near:
        at, message = piece.typed.where_key(field), f"no layout prints the field {quoted(field)}"
        return field, warning("unused-field", at, message, f"Did you mean {quoted(near)}?", piece.at)
    if unprinted:
        fields = listed(map(quoted, unprinted), "or", 5)
        message = f"{quoted(piece.id)} prints blank: no layout prints {fields}"
        remedy = "Use the fields name, text, image and back, or write a layout: see `deckwright layout`."
        return "", warning("unused-field", piece.at, message, remedy, piece.at)
    return None


@lru_cache(maxsize=256)
def _compare_fields(fields: tuple[str, ...], layouts: tuple[Layout, ...]) -> tuple[str, str, list[str]]:
    """Return a field and the name that it may be a typo for, or blanks; and the fields of a blank card."""
    names = frozenset().union(*(layout.names for layout in layouts))
    if WHOLE_CARD in names:
        return "", "", []
    used, typed = set(map(normalise_field, names)), set(map(normalise_field, fields))
    unused = [field for field in fields if normalise_field(field) not in used and field not in _UNPRINTED]
    wanted = sorted(used - typed - _NOT_FIELDS)[:100]  # each pair is compared, so there must be few
    for field in unused[:100]:
        if normalise_field(field) not in _NOT_TYPOS and (near := find_closest(field, wanted, 0.74)):
            return field, near, []
    return "", "", [] if used & typed or layouts[0].own else unused
