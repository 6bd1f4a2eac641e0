"""Faces to the sheets of each PDF, and sheets to files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from deckwright.core.outputs import File
from deckwright.core.pieces import Deck
from deckwright.core.progress import Progress, quietly
from deckwright.layout.faces import FaceMaker
from deckwright.pieces.form import DrawnDeck, Part, page_area
from deckwright.pieces.kinds import FORMS, PRINT_AND_PLAY
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import Sheet, alone

_LEAST_MARKED = 30.0  # mm high; a draft's mark would swamp a smaller piece


def plan_parts(decks: Sequence[DrawnDeck], maker: FaceMaker, settings: PrintSettings) -> list[Part]:
    """Raises Mistake if a piece doesn't fit the paper."""
    parts = []
    for form in FORMS:
        if own := [deck for deck in decks if deck.form is form and deck.pieces]:
            has_backs = any(drawn.back for deck in own for drawn in deck.pieces)
            sided = settings if has_backs else replace(settings, backs="none")
            count = sum(drawn.piece.count for deck in own for drawn in deck.pieces)
            part = Part(
                form.name, maker.label(form.name), sided.backs, count, maker.label(form.how(sided)), form.icon
            )
            form.fill(part, own, sided, maker)
            parts.append(part)
    return parts


def print_and_play(
    parts: Sequence[Part], decks: Sequence[Deck], maker: FaceMaker, settings: PrintSettings
) -> Part:
    """All the parts that the guide can list, after that page."""
    if not maker.reads("guide", "choices"):
        known = {form.name for form in FORMS if form.in_old_guides}
        parts = [part for part in parts if part.name in known]
    title = maker.label("guide")
    whole, rows = Part(PRINT_AND_PLAY, title, bookmarks={0: [title]}), []
    for part in parts:
        first = 1 + len(whole.sheets)
        whole.bookmarks[first] = [part.title]
        for page, titles in part.bookmarks.items():
            whole.bookmarks.setdefault(first + page, []).extend(f"{part.title}: {each}" for each in titles)
        whole.sheets += part.sheets
        pages = f"{first + 1}–{first + len(part.sheets)}" if len(part.sheets) > 1 else str(first + 1)
        rows.append(
            {key: getattr(part, key) for key in ("name", "title", "pieces", "how", "icon")} | {"pages": pages}
        )
    area = page_area(settings)
    fields = {"parts": rows, "choices": list(_choices(decks, rows, maker, settings))}
    whole.sheets.insert(0, alone(maker.extra("guide", fields, (area.width, area.height)), settings.paper))
    return whole


def _choices(
    decks: Sequence[Deck], rows: Sequence[dict[str, Any]], maker: FaceMaker, settings: PrintSettings
) -> Iterator[dict[str, Any]]:
    """Each kind that can be made in several ways, with those ways. One that isn't printed has no pages."""
    printed = {row["name"]: row for row in rows}
    for kind in dict.fromkeys(deck.kind for deck in decks):
        own = [deck for deck in decks if deck.kind == kind]
        ways = [
            {"name": form.name, "title": maker.label(form.name), "icon": form.icon}
            | printed.get(form.name, {"pieces": 0, "how": "", "pages": ""})
            | {"needs": maker.label(f"needs_{form.name}"), **asdict(offer)}
            for form in FORMS
            if form.kind == kind and (offer := form.offer(own, settings))
        ]
        if ways:
            yield {"kind": kind, "names": [way["name"] for way in ways], "ways": ways}


def as_draft(part: Part, maker: FaceMaker) -> Part:
    """Marked on every piece, since cutting would leave a sheet's mark behind; other sheets once."""

    def marked(sheet: Sheet) -> Sheet:
        if sheet.faces and all(_LEAST_MARKED < each.face.height < sheet.size[1] / 2 for each in sheet.faces):
            marks = [
                replace(each, face=maker.extra("draft", {"lift": 0.5}, (each.face.width, each.face.height)))
                for each in sheet.faces
            ]
        else:
            marks = [*alone(maker.extra("draft", {"lift": 5.5}, sheet.size)).faces]
        return replace(sheet, faces=(*sheet.faces, *marks))

    return replace(part, sheets=[marked(sheet) for sheet in part.sheets])


def pdf_files(
    parts: Iterable[Part], title: str, settings: PrintSettings, progress: Progress = quietly
) -> Iterator[File]:
    from deckwright.printing.pdf import paint
    from deckwright.printing.pictures import Pictures

    with Pictures(settings.picture_dpi) as pictures:
        for part in parts:
            name, whole = (
                f"{part.name}.pdf",
                title if part.name == PRINT_AND_PLAY else f"{title}: {part.title}",
            )
            marks, backs = part.bookmarks, part.backs
            yield (
                name,
                paint(
                    part.sheets,
                    name,
                    whole,
                    pictures=pictures,
                    bookmarks=marks,
                    backs=backs,
                    progress=progress,
                ),
            )
