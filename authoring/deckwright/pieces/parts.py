"""Faces to the sheets of each PDF, and sheets to files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckwright.core.outputs import File
from deckwright.core.tasks import Progress, quietly
from deckwright.layout.faces import FaceMaker
from deckwright.layout.templates.origins import joined
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Sheet, alone
from deckwright.pieces.form import DrawnDeck, Part
from deckwright.pieces.kinds import FORMS, PRINT_AND_PLAY

_LEAST_MARKED = 30.0  # mm high; a draft's mark would swamp a smaller piece


def plan_parts(decks: Sequence[DrawnDeck], maker: FaceMaker, settings: PrintSettings) -> list[Part]:
    """Raises Mistake if a piece doesn't fit the paper."""
    parts = []
    for form in FORMS:
        if own := [deck for deck in decks if deck.form is form and deck.pieces]:
            has_backs = any(drawn.back for deck in own for drawn in deck.pieces)
            count = sum(drawn.piece.count for deck in own for drawn in deck.pieces)
            part = Part(form.name, maker.label(form.name), pieces=count, icon=form.icon, stock=form.stock)
            form.fill(part, own, settings, maker)
            if any(sheet.behind for sheet in part.sheets):  # a booklet has two sides with any printer
                part.backs = settings.backs if settings.two_sided else "long-edge"
            elif has_backs and settings.backs == "fold":
                part.backs = "fold"
            by_machine = settings.marks == "registration" and any(sheet.cuts for sheet in part.sheets)
            how = [*form.how(part, own, settings), *["how_machine"] * by_machine]
            spaced = [text for label in filter(None, map(maker.label, how)) for text in (" ", label)]
            part.how = joined(spaced)[1:]
            parts.append(part)
    return parts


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
    from deckwright.output.pdf import paint
    from deckwright.output.pictures import Pictures

    with Pictures(settings.picture_dpi) as pictures:
        for part in parts:
            name = f"{part.name}.pdf"
            whole = title if part.name == PRINT_AND_PLAY else f"{title}: {part.title}"
            yield name, paint(part.pages, name, whole, pictures=pictures, backs=part.backs, progress=progress)
