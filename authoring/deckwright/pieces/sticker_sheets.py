"""Dice stickers onto label paper, die by die and player by player."""

from collections.abc import Sequence

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import Face
from deckwright.printing.label_sheets import LabelSheet
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import Placed, Sheet

FACES = 6  # of a die
_BETWEEN_STICKERS, _BETWEEN_DICE, _BETWEEN_PLAYERS = 1.0, 5.0, 8.0
_HEADING = 10.0


def heading_size(side: float, settings: PrintSettings) -> Size:
    return max(10.0, _row(side, settings)[1]), _HEADING


def _row(side: float, settings: PrintSettings) -> tuple[list[float], float]:
    """Where each sticker of a row starts, and the row's width: whole dice, if one fits."""
    pitch, room = side + _BETWEEN_STICKERS, settings.paper[0] - 2 * settings.margin
    die = FACES * pitch - _BETWEEN_STICKERS + _BETWEEN_DICE
    starts = [
        n * die + face * pitch for n in range(int((room + _BETWEEN_DICE) / die)) for face in range(FACES)
    ]
    starts = starts or [
        face * pitch
        for face in range(max(n for n in (0, 1, 2, 3) if n * pitch - _BETWEEN_STICKERS <= room or not n))
    ]
    return starts, starts[-1] + side if starts else 0.0


def on_uncut(
    sets: Sequence[tuple[Face, Sequence[Face]]], side: float, settings: PrintSettings
) -> list[Sheet]:
    """Each set is a heading, and stickers of that side."""
    starts, width = _row(side, settings)
    top, bottom, pitch = settings.margin, settings.paper[1] - settings.margin, side + 2 * _BETWEEN_STICKERS
    if not starts or top + _HEADING + side > bottom:
        raise Mistake(
            "does-not-fit",
            f"a sticker of {side:g} mm doesn't fit the paper",
            "Use larger paper or smaller stickers.",
        )
    left, y = (settings.paper[0] - width) / 2, top
    pages: list[list[Placed]] = [[]]
    for heading, stickers in sets:
        rows = [stickers[n : n + len(starts)] for n in range(0, len(stickers), len(starts))]
        if pages[-1] and y + _HEADING + len(rows) * pitch > bottom:  # keep a player's dice on one page
            pages, y = [*pages, []], top
        pages[-1].append(Placed(heading, settings.paper[0] / 2, y + _HEADING / 2))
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


def on_die_cut(sets: Sequence[Sequence[Face]], sheet: LabelSheet) -> list[Sheet]:
    # A row holds whole dice unless that would waste over a quarter of the labels.
    columns = sheet.columns // FACES * FACES
    columns = columns if 4 * columns >= 3 * sheet.columns else sheet.columns
    return sheet.filled([own[n : n + columns] for own in sets for n in range(0, len(own), columns)])
