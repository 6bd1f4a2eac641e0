"""Decks to faces, in each form that their kind has."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.core.findings import Finding, error, warning
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import listed, quoted
from deckwright.layout.faces import FaceMaker
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.output.settings import PrintSettings
from deckwright.pieces.form import DrawnDeck, Form, Press, titled
from deckwright.pieces.kinds import FORMS


def face_maker(look: Look, library: Library, settings: PrintSettings) -> FaceMaker:
    facts = {name: fact for form in FORMS for name, fact in form.facts(settings).items()}
    return FaceMaker(look, library, {"low_ink": settings.low_ink, **facts})


def printable_decks(decks: Iterable[Deck], findings: list[Finding]) -> list[Deck]:
    """With only the pieces that can be printed whole. Any other is an error."""
    kept = []
    for deck in decks:
        pieces, refused = [], dict[str, list[Piece]]()
        forms = [form for form in FORMS if form.kind == deck.kind]
        for piece in (piece for piece in deck.pieces if piece.count):
            obstacles = [form.obstacle(deck, piece) for form in forms] or [_no_such_kind(deck.kind)]
            if any(obstacles):
                refused.setdefault(max(obstacles), []).append(piece)
            else:
                pieces.append(piece)
        for obstacle, (first, *others) in refused.items():
            more = f" (and {len(others):,} more)" if others else ""
            message = f"{quoted(first.id)} of {quoted(deck.name)} can't be printed: {obstacle}{more}"
            remedy = "The game's rules ask for this. Upgrade Deckwright, or tell whoever made their package."
            findings.append(error("unprintable-piece", first.at, message, remedy, first.at))
        kept += [replace(deck, pieces=pieces)] if pieces else []
    return kept


def _no_such_kind(kind: str) -> str:
    kinds = dict.fromkeys(form.kind for form in FORMS)
    return f"its kind is {quoted(kind)}, and the kinds are {listed(kinds)}"


def fit_for(deck: Deck, form: Form, target: str, findings: list[Finding]) -> Deck:
    """Without the pieces that this form or export can't make. Each entry that goes is a warning."""
    reasons = [form.unfit(piece, target) for piece in deck.pieces]
    for at, reason in {piece.at: why for piece, why in zip(deck.pieces, reasons, strict=True) if why}.items():
        message = f"this is left out of {f'--to {target}' if target else f'{form.name}.pdf'}: {reason}"
        findings.append(
            warning("left-out-piece", at, message, "The other parts of `deckwright pdf` have it.", at)
        )
    return (
        replace(deck, pieces=[p for p, why in zip(deck.pieces, reasons, strict=True) if not why])
        if any(reasons)
        else deck
    )


def draw_decks(decks: Iterable[tuple[Deck, Form]], press: Press) -> list[DrawnDeck]:
    return [
        replace(form.draw(titled(printed, press.maker), press), origin=deck.name)
        for deck, form in decks
        if (printed := form.printed(deck, press.settings)).pieces
    ]
