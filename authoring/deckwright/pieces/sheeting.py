"""Decks onto sheets, in the ways that several kinds share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.lengths import Size, length_between
from deckwright.core.options import Option
from deckwright.layout.shapes import Area, Face
from deckwright.output.imposition import Sides, grid_sheets
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Sheet, extent, together
from deckwright.output.tiling import Tiling, tiled
from deckwright.pieces.form import DrawnDeck

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker

CUT_OUT = frozenset({"gap", "marks", "bleed", "safe"})  # the print settings that they follow
OVERLAP = Option("overlap", "How far the pages of a large piece lap.", metavar="LENGTH", default=10.0)
_LOOSE_GAP, _BETWEEN_SIZES = 3.0, 5.5


def read_overlap(value: str | float) -> float:
    return length_between(value, 0, 50)


@contextmanager
def about(deck: DrawnDeck) -> Iterator[None]:
    """So that what doesn't fit is reported at its deck's line."""
    try:
        yield
    except Mistake as mistake:
        mistake.about = deck.name
        raise


def sides_of(decks: Sequence[DrawnDeck]) -> list[Sides]:
    return [(drawn.front, drawn.back) for deck in decks for drawn in deck.copies]


def shared_sheets(decks: Sequence[DrawnDeck], settings: PrintSettings, guide: str = "marks") -> list[Sheet]:
    """Decks of one size and shape share sheets, to save paper.

    So do others, one under another, unless marks at the sheet's edge or a crease must serve them all.
    """
    by_area: dict[Area, list[DrawnDeck]] = {}
    for deck in decks:
        by_area.setdefault(deck.area, []).append(deck)
    sheets: list[Sheet] = []
    for same in by_area.values():
        last = len(sheets) - 1 - bool(sheets and sheets[-1].behind)
        shares = sheets and guide != "marks" and settings.backs != "fold"
        below = extent(sheets[last])[1] + _BETWEEN_SIZES if shares else 0.0
        with about(same[0]):
            own = grid_sheets(sides_of(same), settings, guide, below)
        own = _bookmarked(own, same) if len(decks) > 1 else own
        if below and extent(own[0])[0] >= below:
            sheets[last] = together(sheets[last], own.pop(0))
            if own and own[0].behind and sheets[-1].behind:
                sheets[-1] = together(sheets[-1], own.pop(0))
        sheets += own
    return sheets


def _bookmarked(sheets: list[Sheet], decks: Sequence[DrawnDeck]) -> list[Sheet]:
    """Each deck, on the sheet that has its first front."""
    firsts, begun = [0, *accumulate(len(deck.copies) for deck in decks)], 0
    for number, sheet in enumerate(sheets):
        end = begun + sum(not placed.window for placed in sheet.faces)  # only a back has one
        titles = tuple(deck.title for deck, first in zip(decks, firsts, strict=False) if begun <= first < end)
        sheets[number], begun = replace(sheet, bookmarks=titles) if titles else sheet, end
    return sheets


def loose_sheets(decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[Sheet]:
    """For pieces that are cut round a line of their own."""
    return shared_sheets(decks, replace(settings, gap=_LOOSE_GAP), "own")


def tiled_sheets(deck: DrawnDeck, settings: PrintSettings, maker: "FaceMaker") -> list[Sheet]:
    """Each side on pages of its own, since no printer keeps a back in place over several."""

    def key(name: str, back: bool, tiling: Tiling, page: int, size: Size) -> Face:
        fields = {"name": name, "back": back, "page": page + 1}
        return maker.extra("join-key", fields | {"columns": tiling.columns, "rows": tiling.rows}, size)

    sheets, overlap = list[Sheet](), settings.of_kinds[OVERLAP.name]
    for drawn in deck.pieces:
        name = str(drawn.piece.fields.get("name") or deck.title)
        with about(deck):
            own = tiled(drawn.front, settings, overlap, partial(key, name, False))
            if drawn.back and settings.backs != "none":
                own += tiled(drawn.back, settings, overlap, partial(key, name, True))
        if len(sheets) + len(own) * drawn.piece.count > limits.TILED_DECK_PAGES:
            message = f"the tiled pieces would take over {limits.TILED_DECK_PAGES:,} pages"
            raise Mistake("limit", message, "Print fewer, or use larger paper.", deck.name)
        sheets += own * drawn.piece.count
    return sheets
