"""A rulebook's prose on its pages, over what its layout draws on each."""

import posixpath
from dataclasses import replace

from deckwright.core import limits
from deckwright.core.errors import collecting
from deckwright.core.findings import error
from deckwright.core.lengths import length_between
from deckwright.core.located import Map
from deckwright.core.pieces import Deck
from deckwright.layout.flow.blocks import prose_strips, reads_backwards
from deckwright.layout.flow.paragraphs import Typesetter
from deckwright.layout.flow.strips import paginated, stacked
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.shapes import Area
from deckwright.pieces.form import Drawn, Press
from deckwright.pieces.showing import draw_shown_pieces

_ON_A4 = 11.5  # points


def prose_pages(deck: Deck, area: Area, press: Press) -> list[Drawn]:
    maker, [piece] = press.maker, deck.pieces
    typed, side = deck.typed or Map(piece.at), min(area.width, area.height)
    # A smaller page has smaller type, but not in proportion.
    size, margin = typed.get("text_size", _ON_A4 * (side / 210) ** 0.36), max(side / 10, 4.0)
    with collecting(press.findings, typed.where("margin")):
        margin = length_between(typed["margin"], 0, side / 3) if "margin" in typed else margin
    foot = max(margin, 1.3 * size)  # for the page's number
    height = max(1.0, area.height - margin - foot)
    within = posixpath.dirname(str(typed.get("file", "")).replace("\\", "/"))
    setter = Typesetter(maker.look, within, draw_shown_pieces(deck.prose, press), height, maker.low_ink)
    strips = prose_strips(deck.prose, setter, size, max(1.0, area.width - 2 * margin))
    for strip in (strip for strip in strips if strip.height > height):
        message = f"this needs {strip.height:.0f} mm in one piece, and a page has {height:.0f}"
        setter.findings.append(error("text-overflow", strip.at, message, "Shorten it, or use a larger page."))
    pages = paginated(strips, height)
    for page in pages[limits.PROSE_PAGES : limits.PROSE_PAGES + 1]:
        message = f"the rulebook has over {limits.PROSE_PAGES:,} pages"
        setter.findings.append(error("limit", page[0].at, message, "Shorten it, or use a larger page."))
    press.findings.extend(list(dict.fromkeys(setter.findings))[: limits.FINDINGS_PER_FILE])
    shared = {"pages": len(pages), "margin": margin, "foot": foot, "text_size": size}
    shared |= {"backwards": reads_backwards(deck.prose, maker.look.language)}
    pieces = [
        replace(
            piece,
            id=f"{piece.id}-{number}",
            fields={**shared, "page": number, "headings": [each.bookmark for each in page if each.bookmark]},
            at=page[0].at if page else piece.at,
        )
        for number, page in enumerate(pages[: limits.PROSE_PAGES], 1)
    ]
    book, drawn = replace(deck, pieces=pieces), []
    for own, page in zip(pieces, pages, strict=False):
        ground, _ = maker.sides(book, own, area)
        shapes = tuple(stacked(page, margin, margin))
        drawn.append(
            Drawn(own, area.face(ground.shapes + (spare_ink(shapes) if maker.low_ink else shapes)), None)
        )
    return drawn
