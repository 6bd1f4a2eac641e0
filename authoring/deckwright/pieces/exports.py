"""Decks as files for the screen, a print shop or a virtual tabletop."""

from collections.abc import Iterator, Sequence
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.lengths import CARDS, INCH
from deckwright.core.outputs import File, json_file
from deckwright.core.progress import Progress
from deckwright.core.wording import listed, slug
from deckwright.layout.shapes import Face
from deckwright.pieces.form import DrawnDeck
from deckwright.printing.pdf import paint
from deckwright.printing.pictures import Pictures
from deckwright.printing.raster import face_pictures, png_files
from deckwright.printing.sheets import alone
from deckwright.printing.tabletop import Tabletop

_BETWEEN_DECKS = 4.0  # in Tabletop Simulator's units
SHOP_DPI = 300
SHOP_BLEED = {"gamecrafter": INCH / 8, "mpc": 36 / SHOP_DPI * INCH}


def require_shop_size(decks: Sequence[DrawnDeck]) -> None:
    for deck in decks:
        face = deck.pieces[0].front
        if not any(abs(face.width - w) + abs(face.height - h) < 0.02 for w, h in CARDS.values()):
            raise UsageError(
                f"The shop's sizes are {listed(CARDS)}, "
                f"and these cards are {face.width:g} × {face.height:g} mm. "
                "Choose one with --card, or export with --to pdf."
            )


def picture_files(
    decks: Sequence[DrawnDeck], dpi: float, for_a_shop: bool, progress: Progress
) -> Iterator[File]:
    """A PNG for each face, and index.json. A shop gets a file for each copy, so that none is forgotten."""
    names: dict[Face, list[str]] = {}
    index: list[dict[str, Any]] = []
    for deck, prefix in zip(decks, deck_prefixes(decks), strict=True):
        pieces = deck.copies if for_a_shop else deck.pieces
        one_back = len({drawn.back for drawn in pieces}) == 1
        for number, drawn in enumerate(pieces, 1):
            stem = f"{prefix}-{number:0{max(3, len(str(len(pieces))))}}-{slug(drawn.piece.id)}"
            front, back = (
                f"{stem}-front.png",
                f"{prefix if one_back else stem}-back.png" if drawn.back else None,
            )
            names.setdefault(drawn.front, []).append(front)
            if drawn.back and back and (number == 1 or not one_back):
                names.setdefault(drawn.back, []).append(back)
            count = 1 if for_a_shop else drawn.piece.count
            index.append(
                {"deck": deck.name, "id": drawn.piece.id, "count": count, "front": front, "back": back}
            )
    pictures = face_pictures(list(names), dpi, clear=not for_a_shop)
    total = sum(map(len, names.values()))
    for done, file in enumerate(png_files(zip(pictures, names.values(), strict=True), dpi)):
        progress("Drawing pictures", done, total)
        yield file
    yield json_file("index.json", {"pieces": index})


def shop_pdfs(
    decks: Sequence[DrawnDeck], title: str, picture_dpi: float, progress: Progress
) -> Iterator[File]:
    """One file for each deck, one face a page: each copy's front, then its back."""
    with Pictures(picture_dpi) as pictures:
        for deck, prefix in zip(decks, deck_prefixes(decks), strict=True):
            sheets = [alone(face) for drawn in deck.copies for face in (drawn.front, drawn.back) if face]
            name, whole = f"{prefix}.pdf", f"{title}: {deck.title}"
            yield name, paint(sheets, name, whole, pictures=pictures, trim_boxes=True, progress=progress)


def tabletop_files(
    decks: Sequence[DrawnDeck], title: str, name: str, base_url: str, progress: Progress
) -> Iterator[File]:
    table = Tabletop(base_url, progress)
    yield from png_files(
        (picture, [file])
        for place, (deck, prefix) in enumerate(zip(decks, deck_prefixes(decks), strict=True))
        for file, picture in deck.form.on_tabletop(table, deck, prefix, _BETWEEN_DECKS * place)
    )
    yield table.saved(title, name)


def deck_prefixes(decks: Sequence[DrawnDeck]) -> list[str]:
    """For file names: safe, and different even where two decks' names differ only in accents or case."""
    slugs = [slug(deck.name) for deck in decks]
    return [name if slugs.count(name) == 1 else f"{name}_{number}" for number, name in enumerate(slugs, 1)]
