"""Decks as files for the screen, a print shop or a virtual tabletop."""

import json
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.lengths import CARDS, INCH
from deckwright.core.outputs import File, json_file
from deckwright.core.pieces import RECTANGLE
from deckwright.core.tasks import Progress
from deckwright.core.wording import listed, printable, quoted, slug
from deckwright.layout.shapes import Area, Face
from deckwright.output.marks import svg_file
from deckwright.output.pdf import paint
from deckwright.output.pictures import Pictures
from deckwright.output.raster import face_pictures, png_files
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import alone, fingerprint, turned
from deckwright.output.tabletop import Tabletop
from deckwright.pieces.form import DrawnDeck, Part

INDEX = "index.json"
SHOP_DPI = 300
# Each shop's bleed, which is also the depth of its safe zone.
SHOP_BLEED = {"gamecrafter": INCH / 8, "mpc": 36 / SHOP_DPI * INCH, "drivethru": INCH / 8}


def require_shop_size(decks: Sequence[DrawnDeck], any_size: bool) -> None:
    def fits(area: Area) -> bool:
        short, long = sorted(area[:2])
        known = any(abs(short - width) + abs(long - height) < 0.02 for width, height in CARDS.values())
        return area.shape == RECTANGLE and (known or any_size)

    if odd := [deck for deck in decks if not fits(deck.area)]:
        about = [
            f"{quoted(deck.name)} is {'' if area.shape == RECTANGLE else f'a {area.shape} of '}"
            f"{area.width:.4g} × {area.height:.4g} mm"
            for deck in odd
            for area in [deck.area]
        ]
        rest = ",".join(deck.name for deck in decks if deck not in odd)
        takes = (
            "takes rectangular cards"
            if any_size
            else f"takes cards of the sizes {listed(CARDS)}, either way up"
        )
        way_out = f"Export the rest with --decks {shlex.quote(rest)}; " if rest else ""
        raise UsageError(
            printable(f"The shop {takes}, and {listed(about)}. {way_out}--to pdf takes any size.")
        )


def upright(deck: DrawnDeck) -> DrawnDeck:
    """A shop's cards stand upright. The sides turn opposite ways, so that their tops stay together."""
    if deck.area.width <= deck.area.height:
        return deck
    turn = cache(turned)
    pieces = [
        replace(each, front=turn(each.front, 270), back=each.back and turn(each.back, 90))
        for each in deck.pieces
    ]
    return replace(deck, pieces=pieces)


def picture_files(
    decks: Sequence[DrawnDeck], dpi: float, for_a_shop: bool, earlier: Sequence[Any], progress: Progress
) -> Iterator[File]:
    """Yield a PNG for each face, and index.json, which also keeps the `earlier` entries."""
    names, index = name_pictures(decks, for_a_shop)
    pictures = face_pictures(list(names), dpi, clear=not for_a_shop)
    fingerprints = (fingerprint([face]) for face in names)
    total = sum(map(len, names.values()))
    for done, file in enumerate(png_files(zip(pictures, names.values(), fingerprints, strict=True), dpi)):
        progress("Drawing pictures", done, total)
        yield file
    yield json_file(INDEX, {"pieces": [*earlier, *index]})


def name_pictures(
    decks: Sequence[DrawnDeck], for_a_shop: bool
) -> tuple[dict[Face, list[str]], list[dict[str, Any]]]:
    """Return each face's files, and the index. A shop gets a file for each copy, so none is forgotten."""
    names: dict[Face, list[str]] = {}
    index: list[dict[str, Any]] = []
    for deck in decks:
        pieces = deck.copies if for_a_shop else deck.pieces
        one_back = len({drawn.back for drawn in pieces}) == 1
        for number, drawn in enumerate(pieces, 1):
            stem = f"{deck.prefix}-{number:0{max(3, len(str(len(pieces))))}}-{slug(drawn.piece.id)}"
            front, back = (
                f"{stem}-front.png",
                f"{deck.prefix if one_back else stem}-back.png" if drawn.back else None,
            )
            names.setdefault(drawn.front, []).append(front)
            if drawn.back and back and (number == 1 or not one_back):
                names.setdefault(drawn.back, []).append(back)
            count = 1 if for_a_shop else drawn.piece.count
            index.append(
                {"deck": deck.name, "id": drawn.piece.id, "count": count, "front": front, "back": back}
            )
    return names, index


def read_index(folder: Path, decks: Sequence[DrawnDeck]) -> list[Any]:
    """Return what an earlier export's index says of these decks."""
    names = {deck.name for deck in decks}
    with suppress(OSError, ValueError, LookupError, TypeError):
        return [each for each in json.loads((folder / INDEX).read_bytes())["pieces"] if each["deck"] in names]
    return []


def shop_pdfs(
    decks: Sequence[DrawnDeck], title: str, picture_dpi: float, backs_first: bool, progress: Progress
) -> Iterator[File]:
    """Yield one file for each deck, with one face a page."""
    with Pictures(picture_dpi) as pictures:
        for deck in decks:
            sheets = [alone(face) for face in list_pages(deck, backs_first)]
            name, whole = f"{deck.prefix}.pdf", f"{title}: {deck.title}"
            yield name, paint(sheets, name, whole, pictures=pictures, trim_boxes=True, progress=progress)


def list_pages(deck: DrawnDeck, backs_first: bool) -> list[Face]:
    """Return the faces of a deck's PDF. With `backs_first`, a card with no back has a blank."""
    blank = replace(deck.pieces[0].front, shapes=())
    pairs = (
        (each.back or blank, each.front) if backs_first else (each.front, each.back) for each in deck.copies
    )
    return [face for pair in pairs for face in pair if face]


def tabletop_files(
    decks: Sequence[DrawnDeck], title: str, name: str, base_url: str, progress: Progress
) -> Iterator[File]:
    table = Tabletop(base_url, progress)
    yield from png_files(
        (picture, [file], "")
        for deck in decks
        for file, picture in deck.form.on_tabletop(table, deck, deck.prefix)
    )
    yield from table.files
    yield table.saved(title, name)


def cut_files(parts: Sequence[Part], settings: PrintSettings) -> Iterator[File]:
    """Each is named for the PDF and the page that it cuts."""
    for part in parts:
        for page, sheet in enumerate(pages := part.pages, 1):
            if sheet.cuts:
                name = f"{part.name}-{page:0{len(str(len(pages)))}}.svg"
                yield svg_file(name, sheet, settings.marks == "registration")


def add_prefixes(decks: Sequence[DrawnDeck]) -> list[DrawnDeck]:
    """Give each deck a safe start for its files' names, even where two differ only in accents or case."""
    slugs = [slug(deck.name) for deck in decks]
    return [
        replace(deck, prefix=name if slugs.count(name) == 1 else f"{name}_{number}")
        for number, (deck, name) in enumerate(zip(decks, slugs, strict=True), 1)
    ]
