"""Dice stickers onto label paper, die by die and player by player."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import Face
from deckwright.printing.settings import LabelSheet, PrintSettings
from deckwright.printing.sheets import Placed, Sheet

_DIE = 6  # stickers
_BETWEEN_STICKERS, _BETWEEN_DICE, _BETWEEN_PLAYERS = 1.0, 5.0, 8.0
_HEADING = 10.0
_MOST_BLEED = 1.0


@dataclass(frozen=True)
class StickerSet:
    """One player's."""

    heading: Face
    stickers: Sequence[Face]


def sticker_measures(settings: PrintSettings) -> tuple[float, float]:
    """A sticker's side and its bleed. Die-cut labels get what bleed there is room for."""
    sheet = settings.sticker_sheet
    if sheet is None:
        return settings.sticker_size, 0.0
    return sheet.size, max(0.0, min(_MOST_BLEED, (min(sheet.pitch) - sheet.size) / 2))


def heading_size(settings: PrintSettings) -> Size:
    return max(10.0, _row(settings)[1]), _HEADING


def _row(settings: PrintSettings) -> tuple[list[float], float]:
    """Where each sticker of a row starts, and the row's width: whole dice, if one fits."""
    pitch, room = settings.sticker_size + _BETWEEN_STICKERS, settings.paper[0] - 2 * settings.margin
    die = _DIE * pitch - _BETWEEN_STICKERS + _BETWEEN_DICE
    starts = [
        n * die + side * pitch for n in range(int((room + _BETWEEN_DICE) / die)) for side in range(_DIE)
    ]
    starts = starts or [
        side * pitch
        for side in range(max(n for n in (0, 1, 2, 3) if n * pitch - _BETWEEN_STICKERS <= room or not n))
    ]
    return starts, starts[-1] + settings.sticker_size if starts else 0.0


def sticker_sheets(sets: Sequence[StickerSet], settings: PrintSettings) -> list[Sheet]:
    return _die_cut(sets, settings.sticker_sheet) if settings.sticker_sheet else _uncut(sets, settings)


def _uncut(sets: Sequence[StickerSet], settings: PrintSettings) -> list[Sheet]:
    (starts, width), side = _row(settings), settings.sticker_size
    top, bottom, pitch = settings.margin, settings.paper[1] - settings.margin, side + 2 * _BETWEEN_STICKERS
    if not starts or top + _HEADING + side > bottom:
        raise Mistake(
            "does-not-fit",
            f"a sticker of {side:g} mm doesn't fit the paper",
            "Use larger paper or smaller stickers.",
        )
    left, y = (settings.paper[0] - width) / 2, top
    pages: list[list[Placed]] = [[]]
    for each in sets:
        rows = [each.stickers[n : n + len(starts)] for n in range(0, len(each.stickers), len(starts))]
        if pages[-1] and y + _HEADING + len(rows) * pitch > bottom:  # keep a player's dice on one page
            pages, y = [*pages, []], top
        pages[-1].append(Placed(each.heading, settings.paper[0] / 2, y + _HEADING / 2))
        y += _HEADING
        for row in rows:
            if y + side > bottom:
                pages, y = [*pages, []], top
            pages[-1] += [
                Placed(face, left + x + side / 2, y + side / 2) for face, x in zip(row, starts, strict=False)
            ]
            y += pitch
        y += _BETWEEN_PLAYERS
    return [Sheet(settings.paper, tuple(page)) for page in pages]


def _die_cut(sets: Sequence[StickerSet], sheet: LabelSheet) -> list[Sheet]:
    # A row holds whole dice unless that would waste over a quarter of the labels.
    columns = sheet.columns // _DIE * _DIE
    columns = columns if 4 * columns >= 3 * sheet.columns else sheet.columns
    rows = [each.stickers[n : n + columns] for each in sets for n in range(0, len(each.stickers), columns)]
    x, y = sheet.left + sheet.size / 2, sheet.top + sheet.size / 2
    return [
        Sheet(
            sheet.paper,
            tuple(
                Placed(face, x + column * sheet.pitch[0], y + line * sheet.pitch[1])
                for line, row in enumerate(rows[start : start + sheet.rows])
                for column, face in enumerate(row)
            ),
        )
        for start in range(0, len(rows), sheet.rows)
    ]
