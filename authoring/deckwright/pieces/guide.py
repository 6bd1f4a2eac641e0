"""print-and-play.pdf: every part, after a page that says what to print them on and how to cut them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from deckwright.core.pieces import Deck
from deckwright.layout.faces import FaceMaker
from deckwright.layout.templates.origins import PartName
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Sheet, alone, two_sided
from deckwright.pieces.form import Part, page_area
from deckwright.pieces.kinds import FORMS, PRINT_AND_PLAY

_OWN_STOCK = "paper"  # of the guide


def print_and_play(
    parts: Sequence[Part], decks: Sequence[Deck], maker: FaceMaker, settings: PrintSettings
) -> Part:
    """For a two-sided printer, blank pages keep each part to sheets of its own."""
    title = maker.label("guide")
    pages, rows = [Sheet(settings.paper, (), bookmarks=(title,))], []
    for part in parts:
        own = [
            replace(each, bookmarks=tuple(f"{part.title}: {mark}" for mark in each.bookmarks))
            for each in part.pages
        ]
        # A leaflet of one page is the other side of the guide.
        shares = settings.two_sided and len(pages) == len(own) == 1 and _is_a_leaflet(part)
        own[0] = replace(own[0], behind=shares, bookmarks=(part.title, *own[0].bookmarks))
        first = len(pages) + 1 + (settings.two_sided and not shares and len(pages) % 2)
        pages = two_sided([*pages, *own]) if settings.two_sided else [*pages, *own]
        row = {key: getattr(part, key) for key in ("title", "pieces", "how", "icon", "stock")}
        row["name"] = PartName(part.name)
        row["pages"] = f"{first}–{len(pages)}" if first < len(pages) else str(first)
        rows.append(row | {"sheets": sum(not sheet.behind for sheet in own)})
    area, choices = page_area(settings), list(_choices(decks, rows, maker, settings))
    backs = settings.backs if settings.two_sided else "none"
    fields = {"parts": rows, "choices": choices, "stocks": _stocks(rows, choices), "backs": backs}
    pages[0] = replace(pages[0], faces=alone(maker.extra("guide", fields, area[:2]), settings.paper).faces)
    return Part(PRINT_AND_PLAY, title, backs, sheets=pages)


def _is_a_leaflet(part: Part) -> bool:
    return part.name == FORMS[0].name and not part.sheets[0].marks


def _stocks(rows: Sequence[dict[str, Any]], choices: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """The sheets of each stock, but for the parts of which one is to be chosen."""
    sheets = Counter({_OWN_STOCK: 1})
    for row in rows:
        if not any(row["name"] in choice["names"] for choice in choices):
            sheets[row["stock"]] += row["sheets"]
    return [{"stock": stock, "sheets": count} for stock, count in sorted(sheets.items())]


def _choices(
    decks: Sequence[Deck], rows: Sequence[dict[str, Any]], maker: FaceMaker, settings: PrintSettings
) -> Iterator[dict[str, Any]]:
    """Each kind that can be made in several ways, with those ways. One that isn't printed has no pages."""
    printed = {row["name"]: row for row in rows}
    for kind in dict.fromkeys(deck.kind for deck in decks):
        own = [deck for deck in decks if deck.kind == kind]
        ways = [
            {"name": form.name, "title": maker.label(form.name), "icon": form.icon, "stock": form.stock}
            | printed.get(form.name, {"pieces": 0, "how": "", "pages": "", "sheets": 0})
            | {"needs": _needs(form.name, offer.things, maker), **asdict(offer)}
            for form in FORMS
            if form.kind == kind and (offer := form.offer(own, settings))
        ]
        if len(ways) > 1:
            yield {"kind": kind, "names": [way["name"] for way in ways], "ways": ways}


def _needs(name: str, things: int, maker: FaceMaker) -> str:
    one = maker.look.labels.get(f"needs_{name}_one".replace("-", "_")) if things == 1 else ""
    return one or maker.label(f"needs_{name}")
