"""The pages of print-and-play.pdf, with the paper, backs and ink that the page chose."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from PIL.Image import Image

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import has_errors
from deckwright.core.lengths import INCH, PAPERS
from deckwright.core.pieces import Deck, Piece
from deckwright.core.tasks import quietly
from deckwright.core.wording import capital
from deckwright.layout.faces import FaceMaker
from deckwright.layout.shapes import Area, Face
from deckwright.output.pictures import Pictures
from deckwright.output.raster import cut_out, fresh_pictures, pixels, png, rasterise
from deckwright.output.settings import PrintSettings
from deckwright.output.sheets import Sheet, alone
from deckwright.pieces.decks import face_maker, fit_for, printable_decks
from deckwright.pieces.form import Drawn, DrawnDeck, Part, Press, titled
from deckwright.pieces.parts import as_draft, pdf_files
from deckwright.preview.entries import Entries
from deckwright.project.game import Game
from deckwright.stages.laying_out import Printout, lay_out

# --- Pictures of faces and sheets. Art is made ready once, for all the cards and all the saves that show it.

_LONGEST_SIDE = 3000  # pixels
_STORES, _IN_A_STORE = 6, 200  # each is a temporary file


class Camera:
    """Not thread-safe."""

    def __init__(self) -> None:
        self._stores: dict[int, Pictures] = {}

    def picture(self, page: Sheet, dpi: int) -> Image:
        size = pixels(Face(*page.size, 0, ()), min(dpi, _LONGEST_SIDE * INCH / max(page.size)))
        [picture] = rasterise([(page, size)], store=self._store)
        return picture

    def close(self) -> None:
        while self._stores:
            self._stores.popitem()[1].close()

    @contextmanager
    def _store(self, dpi: float) -> Iterator[Pictures]:
        store = self._stores.pop(round(dpi), None) or fresh_pictures(dpi)
        self._stores[round(dpi)] = store
        try:
            yield store
        finally:
            if store.held > _IN_A_STORE:
                self._stores.pop(round(dpi)).close()
            elif len(self._stores) > _STORES:
                self._stores.pop(next(iter(self._stores))).close()


# --- The pieces on the page: each as it is now, or as it last could be drawn.

_SHOWN_BLEED = INCH / 8  # for a game that has none of its own
_AT_FIRST = 12  # pieces drawn for a first look


@dataclass(frozen=True, eq=False)
class Easel:
    """Draws a game's pieces again: with bleed, or to find their shapes."""

    game: Game

    @cached_property
    def bleeding(self) -> PrintSettings:
        return replace(self.game.printing, bleed=self.game.printing.bleed or _SHOWN_BLEED)

    @cached_property
    def maker(self) -> FaceMaker:
        return face_maker(self.game.look, self.game.library, self.bleeding)


@dataclass(frozen=True, eq=False)
class Faces:
    """A piece's, with what they were drawn from."""

    drawn: Drawn
    deck: DrawnDeck  # without its other pieces
    easel: Easel
    whole: bool = True

    def picture(self, camera: Camera, side: int, dpi: int, with_bleed: bool) -> bytes:
        sides, deck = (self.drawn.front, self.drawn.back), self.deck
        if with_bleed and deck.area.safe is not None:
            area = deck.form.area(deck.source, self.easel.bleeding)
            sides = self.easel.maker.sides(deck.source, self.drawn.piece, area)
        face = sides[side] or sides[0]
        picture = camera.picture(alone(face, None if with_bleed else (face.width, face.height)), dpi)
        return png(cut_out(picture, face, face.bleed * with_bleed))


@dataclass(frozen=True)
class Shown:
    key: str  # the same from one save to the next
    piece: Piece
    entry: str  # its entry's key, if it has one
    faces: Faces
    outdated: bool = False  # an error keeps it from being drawn as it now is


@dataclass(frozen=True)
class ShownDeck:
    drawn: DrawnDeck  # without its pieces
    pieces: Sequence[Shown]
    bleed: float

    @property
    def area(self) -> Area:
        return self.drawn.area


def shown_decks(
    printout: Printout, easel: Easel, entries: Entries, before: Sequence[ShownDeck]
) -> list[ShownDeck]:
    old, decks = by_key(before), []
    for deck in printout.decks:
        bare, keyed = replace(deck, pieces=()), _keyed(deck, [each.piece for each in deck.pieces], entries)
        pieces = [
            _shown(*keys, Faces(drawn, bare, easel, drawn.piece.at not in printout.maker.spoilt), old)
            for drawn, keys in zip(deck.pieces, keyed, strict=True)
        ]
        decks.append(ShownDeck(bare, pieces, easel.bleeding.bleed))
    return decks


def first_look(
    easel: Easel, maker: FaceMaker, entries: Entries, before: Sequence[ShownDeck], in_hand: str
) -> list[ShownDeck]:
    """As before, but with the piece in hand and the few that changed drawn anew. The rest take far longer."""
    game, old, decks, room = easel.game, by_key(before), list(before), _AT_FIRST
    sources = {deck.name: deck for deck in printable_decks(game.decks(), [])}
    press = Press(maker, game.printing, (), {}, [], quietly)
    for place, shown in enumerate(before):
        form, source = shown.drawn.form, sources.get(shown.drawn.origin)
        if not (source and source.kind == form.kind and form.flat):
            continue
        printed: Deck = titled(form.printed(fit_for(source, form, "", []), game.printing), maker)
        if (area := form.area(printed, game.printing)) != shown.area:
            continue
        bare, pieces = replace(shown.drawn, source=printed), []
        for piece, (key, entry) in zip(printed.pieces, _keyed(bare, printed.pieces, entries), strict=True):
            was = old.get(key)
            changed = not was or was.piece.fields != piece.fields or was.piece.front != piece.front
            if key == in_hand or (changed and (room := room - 1) >= 0):
                drawn = form.draw_piece(area, printed, piece, press)
                pieces.append(
                    _shown(key, entry, Faces(drawn, bare, easel, piece.at not in maker.spoilt), old)
                )
            elif was:
                pieces.append(Shown(key, piece, entry, was.faces, was.outdated))
        decks[place] = ShownDeck(bare, pieces, shown.bleed)
    return decks


def by_key(decks: Sequence[ShownDeck]) -> dict[str, Shown]:
    return {each.key: each for deck in decks for each in deck.pieces}


def _shown(key: str, entry: str, faces: Faces, old: dict[str, Shown]) -> Shown:
    last = old[key].faces if key in old else None
    if faces.whole or not (last and last.whole and last.deck.area == faces.deck.area):
        return Shown(key, faces.drawn.piece, entry, faces)
    return Shown(key, faces.drawn.piece, entry, last, outdated=True)


def _keyed(deck: DrawnDeck, pieces: Sequence[Piece], entries: Entries) -> Iterator[tuple[str, str]]:
    """Each one's key, and its entry's. An entry may be printed as many pieces."""
    seen = Counter[str]()
    for piece in pieces:
        entry = entries.at(piece.at, deck.origin)
        seen[name := entry.key if entry else piece.id] += 1
        yield f"{deck.name}/{name}/{seen[name]}", entry.key if entry else ""


# --- The pages of print-and-play.pdf, with the paper, backs and ink that the page chose.

CHOICES = ("paper", "backs", "low_ink")


@dataclass(frozen=True)
class Sheets:
    title: str
    printout: Printout
    part: Part
    draft: bool

    def pdf(self) -> bytes:
        [(_, pdf)] = pdf_files([self.part], self.title, self.printout.settings)
        return pdf

    def picture(self, camera: Camera, number: int, dpi: int) -> bytes | None:
        pages = self.part.pages
        return png(camera.picture(pages[number], dpi)) if number < len(pages) else None

    def to_json(self) -> dict[str, Any]:
        settings = self.printout.settings
        named = (name for name, size in PAPERS.items() if size == settings.paper)
        return {
            "paper": next(named, "{:g}x{:g}mm".format(*settings.paper)),
            "papers": list(PAPERS),
            "backs": settings.backs,
            "low_ink": settings.low_ink,
            "draft": self.draft,
            "pages": [
                {
                    "size": page.size,
                    "behind": page.behind,
                    "blank": not page.faces,
                    "title": page.bookmarks[:1],
                }
                for page in self.part.pages
            ],
        }


def sheets_of(game: Game, printout: Printout | None, chosen: Mapping[str, str], unsound: bool) -> Sheets:
    """Marked as a draft if the game is `unsound`. `printout` has the game's own settings."""
    if chosen or printout is None:
        options = {key: text == "true" if key == "low_ink" else text for key, text in chosen.items()}
        try:
            printout = lay_out(game, options)
        except UsageError as failure:
            raise UsageError(capital(str(failure).removeprefix("--"))) from None
    if not printout.parts:
        raise DeckwrightError("The pieces don't fit the paper.")
    part, draft = printout.parts[-1], unsound or has_errors(printout.findings)
    return Sheets(game.title, printout, as_draft(part, printout.maker) if draft else part, draft)
