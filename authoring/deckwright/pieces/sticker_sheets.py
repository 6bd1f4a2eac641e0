"""Dice stickers onto label paper, die by die and player by player."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size
from deckwright.layout.shapes import Face, Path, Shape
from deckwright.output import marks as registration
from deckwright.output.label_sheets import LabelSheet
from deckwright.output.marks import ON_ANY_GROUND, cut_round
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Placed, Sheet

_HEADING, _BETWEEN_PLAYERS = 10.0, 6.0
_ROUNDING = 1e-6
_OVERRUN = 1.5  # of a cut's line, past the stickers


def heading_size(side: float, faces: int, settings: PrintSettings) -> Size:
    return max(10.0, _across(side, faces, settings) * side), _HEADING - _OVERRUN


def _across(side: float, faces: int, settings: PrintSettings) -> int:
    """The stickers in a row: whole dice, if one fits."""
    margin, _ = registration.margins(settings)[0]
    most = int((settings.paper[0] - 2 * margin) / side)
    return most // faces * faces or min(most, math.ceil(faces / 2))


def on_uncut(
    sets: Sequence[tuple[Face, Sequence[Face]]], side: float, faces: int, settings: PrintSettings
) -> list[Sheet]:
    """Each set is a heading, and stickers of that side. They touch, so that one cut serves two."""
    _, top = registration.margins(settings)[0]
    across, bottom = _across(side, faces, settings), settings.paper[1] - top
    if across < 1 or top + _HEADING + side > bottom:
        raise Mistake(
            "does-not-fit",
            f"a sticker of {side:g} mm doesn't fit the paper",
            "Use larger paper or smaller stickers.",
        )
    left, y = (settings.paper[0] - across * side) / 2, top
    sheets = [Sheet(settings.paper, ())]

    def add(placed: Sequence[Placed], marks: Sequence[Shape] = ()) -> None:
        last, cuts = sheets[-1], tuple(map(cut_round, placed if marks else ()))
        sheets[-1] = replace(
            last, faces=(*last.faces, *placed), marks=(*last.marks, *marks), cuts=last.cuts + cuts
        )

    for heading, stickers in sets:
        # Keep a player's dice on one page.
        if sheets[-1].faces and y + _HEADING + math.ceil(len(stickers) / across) * side > bottom:
            sheets, y = [*sheets, Sheet(settings.paper, ())], top
        add([Placed(heading, settings.paper[0] / 2, y + heading.height / 2)])
        y += _HEADING
        while stickers:
            if y + side > bottom + _ROUNDING:
                sheets, y = [*sheets, Sheet(settings.paper, ())], top
            fitting = int((bottom + _ROUNDING - y) / side) * across
            block, stickers = stickers[:fitting], stickers[fitting:]
            rows, columns = math.ceil(len(block) / across), min(across, len(block))
            placed = [
                Placed(face, left + (n % across + 0.5) * side, y + (n // across + 0.5) * side)
                for n, face in enumerate(block)
            ]
            add(
                placed,
                _cuts([left + n * side for n in range(columns + 1)], [y + n * side for n in range(rows + 1)]),
            )
            y += rows * side
        y += _BETWEEN_PLAYERS
    if settings.marks == "registration":
        return [replace(sheet, marks=tuple(registration.marks(sheet.size).values())) for sheet in sheets]
    return sheets


def _cuts(xs: list[float], ys: list[float]) -> list[Shape]:
    lines = [((x, ys[0] - _OVERRUN), (x, ys[-1] + _OVERRUN)) for x in xs]
    lines += [((xs[0] - _OVERRUN, y), (xs[-1] + _OVERRUN, y)) for y in ys]
    return [Path(ends, paint) for paint in ON_ANY_GROUND for ends in lines]


def on_die_cut(sets: Sequence[Sequence[Face]], faces: int, sheet: LabelSheet) -> list[Sheet]:
    # A row holds whole dice unless that would waste over a quarter of the labels.
    columns = sheet.columns // faces * faces
    columns = columns if 4 * columns >= 3 * sheet.columns else sheet.columns
    return sheet.filled([own[n : n + columns] for own in sets for n in range(0, len(own), columns)])
