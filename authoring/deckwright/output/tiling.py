"""A piece that is larger than the paper, split into overlapping sections that are glued together."""

import math
from collections.abc import Callable
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout import shapes
from deckwright.layout.shapes import BLACK, WHITE, Face, Frame, Group, Paint, Path, Shape
from deckwright.output import marks
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import FIT_TOLERANCE, PlacedFace, Sheet, explain_too_large

_KEY_HEIGHT, _MIN_KEY_HEIGHT = 16.0, 4.0  # mm: the first, where that costs no page
_ARROW, _ARROW_SPACING = 2.5, 40.0
_SEAM = (Paint(None, WHITE, 0.5), Paint(None, BLACK, 0.2, 1.5))


class Tiling(NamedTuple):
    """How a piece is split into pages."""

    columns: int
    rows: int
    turn: int  # of each section, on the paper

    @property
    def pages(self) -> int:
        """The number of pages."""
        return self.columns * self.rows


DrawKey = Callable[[Tiling, int, Size], Face]  # a diagram of that size, of where a page (from 0) goes


def impose_tiles(face: Face, settings: PrintSettings, overlap: float, draw_key: DrawKey) -> list[Sheet]:
    """Split a face over the fewest pages. Each is trimmed at its left and top, and laid over the last."""
    options = []
    for turn in (0, 90):
        room = [side - 2 * settings.margin for side in (settings.paper[::-1] if turn else settings.paper)]
        if min(room) > overlap + 1:
            columns, rows = (
                max(1, math.ceil((whole - overlap) / (page - overlap) - FIT_TOLERANCE))
                for whole, page in zip(face.measure_with_bleed(), room, strict=True)
            )
            options.append(Tiling(columns, rows, turn))
    if not options:
        raise explain_too_large(face, settings.paper)
    tiling = min(options, key=lambda each: each.pages)
    if tiling.pages > limits.TILED_PAGES:
        message = f"a piece would take {tiling.pages:,} pages, and the most is {limits.TILED_PAGES}"
        raise Mistake("limit", message, "Use larger paper, or a smaller size, overlap or margin.")
    return [_make_page(face, tiling, number, settings, overlap, draw_key) for number in range(tiling.pages)]


def _make_page(
    face: Face, tiling: Tiling, number: int, settings: PrintSettings, overlap: float, draw_key: DrawKey
) -> Sheet:
    """Lay a section out upright on a page that is then turned, so that all pages lie the same way."""
    row, column = divmod(number, tiling.columns)
    page = settings.paper[::-1] if tiling.turn else settings.paper
    width, height = face.measure_with_bleed()
    step_x, step_y = (width - overlap) / tiling.columns, (height - overlap) / tiling.rows
    section, key = _place_section_and_key(page, (step_x + overlap, step_y + overlap), settings.margin)
    left, top = section.x - column * step_x + face.bleed, section.y - row * step_y + face.bleed
    lines: list[Shape] = [*_mark_joins(section, overlap, column, tiling.columns)]
    # Joins between rows are those between columns, with x and y swapped.
    for path in _mark_joins(Frame(section.y, section.x, section.h, section.w), overlap, row, tiling.rows):
        lines.append(Path(tuple((y, x) for x, y in path.points), path.paint, path.closed))
    if settings.marks != "none" and not face.net:
        corners = tuple((x - left, y - top) for x, y in shapes.list_frame_corners(section.grow(0.2)))
        outline = shapes.make_outline(face, marks.OUTLINE)
        lines.append(Group((outline,), left, top, clip=Path(corners, Paint(), True)))
    turned = PlacedFace(Face(*page, 0, ()), settings.paper[0] / 2, settings.paper[1] / 2, tiling.turn)
    centre = turned.to_sheet((left + face.width / 2, top + face.height / 2))
    clip = tuple(map(turned.to_sheet, shapes.list_frame_corners(section)))
    placed = [PlacedFace(face, *centre, tiling.turn, clip, trimmed=True)]
    if min(key.w, key.h) >= _MIN_KEY_HEIGHT:
        size, turn = ((key.w, key.h), 0) if key.w > key.h else ((key.h, key.w), 270)  # beside, it reads up
        centre = turned.to_sheet((key.x + key.w / 2, key.y + key.h / 2))
        placed.append(PlacedFace(draw_key(tiling, number, size), *centre, (tiling.turn + turn) % 360))
    return Sheet(settings.paper, tuple(placed), (Group(tuple(lines), *turned.to_sheet((0, 0)), tiling.turn),))


def _place_section_and_key(page: Size, size: Size, margin: float) -> tuple[Frame, Frame]:
    """Put the key below the section or beside it, wherever there is room; failing that, in the margin."""
    spare_x, spare_y = page[0] - 2 * margin - size[0], page[1] - 2 * margin - size[1]
    is_below = spare_y >= min(_KEY_HEIGHT + marks.LENGTH, spare_x)
    taken = min(spare_y if is_below else spare_x, _KEY_HEIGHT + marks.LENGTH)
    gap = max(marks.GAP, taken - _KEY_HEIGHT)
    thickness = max(taken - gap, min(_MIN_KEY_HEIGHT, taken + margin - 2 * gap))
    length = min(120.0, (size[0] if is_below else size[1]) * 0.8)
    inset = min(3.0, length / 10)  # clear of the mark at the section's corner
    if is_below:
        section = Frame(margin + spare_x / 2, margin + (spare_y - taken) / 2, *size)
        return section, Frame(section.x + inset, section.y + section.h + gap, length, thickness)
    section = Frame(margin + (spare_x - taken) / 2, margin + spare_y / 2, *size)
    return section, Frame(section.x + section.w + gap, section.y + inset, thickness, length)


def _mark_joins(section: Frame, overlap: float, column: int, columns: int) -> list[Path]:
    """Mark where to trim a section's left, and where the next goes on its right. Glued up, none shows."""
    left, top, bottom = section.x, section.y, section.y + section.h
    seam = left + section.w - overlap
    has_previous, has_next = column > 0, column < columns - 1
    arrows = max(2, round(section.h / _ARROW_SPACING))

    def make_arrows(tip: float, base: float, paint: Paint) -> list[Path]:
        ys = (top + section.h * (n + 0.5) / arrows for n in range(arrows))
        return [Path(((tip, y), (base, y - _ARROW / 2), (base, y + _ARROW / 2)), paint, True) for y in ys]

    def make_line(x: float, start: float, end: float, paint: Paint) -> Path:
        return Path(((x, start), (x, end)), paint)

    paths = []
    for x, is_join in ((left, has_previous), (seam, has_next)):
        if is_join:
            paths.append(make_line(x, top - marks.GAP, top - (marks.GAP + marks.LENGTH), marks.MARK))
            paths.append(make_line(x, bottom + marks.GAP, bottom + (marks.GAP + marks.LENGTH), marks.MARK))
    if has_previous:
        paths.append(make_line(left - 0.1, top, bottom, marks.CUT_LINE))
        paths += make_arrows(left - 0.2, left - _ARROW, Paint(BLACK))
    if has_next and overlap > _ARROW:
        edge = seam + 0.5  # so that it is still hidden if the next page is glued a little short
        paths += [make_line(edge, top, bottom, paint) for paint in _SEAM]
        paths += make_arrows(edge, edge + _ARROW, Paint(BLACK, WHITE, 0.25))
    return paths
