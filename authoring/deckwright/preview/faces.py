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
from deckwright.core.wording import capital
from deckwright.layout.shapes import Area, Face
from deckwright.output.forms import DrawContext, DrawnDeck, DrawnPiece, Part
from deckwright.output.pictures import Pictures
from deckwright.output.raster import cut_out, fresh_pictures, pixels, png, rasterise
from deckwright.output.sheets import Sheet, alone
from deckwright.pieces.kinds import FORMS
from deckwright.pipeline import Printout, draw, lay_out, make_face_maker, mark_as_draft, paint_parts, select
from deckwright.preview.entries import Entries
from deckwright.project.game import Game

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
class Inspector:
    """Draws a game's pieces again for a closer look: with their bleed, or to find their shapes."""

    game: Game

    @property
    def bleed(self) -> float:
        """The bleed to show, in millimetres."""
        return self.game.printing.bleed or _SHOWN_BLEED

    @cached_property
    def context(self) -> DrawContext:
        """What draws with that bleed, on fronts and backs alike."""
        settings = replace(self.game.printing, bleed=self.bleed, backs="none")
        return DrawContext(make_face_maker(self.game.look, self.game.library, settings), settings)


@dataclass(frozen=True, eq=False)
class PieceFaces:
    """A piece's faces, with what they were drawn from."""

    drawn: DrawnPiece
    deck: DrawnDeck  # without its other pieces
    inspector: Inspector
    whole: bool = True  # no error kept a part of it from being drawn

    def take_picture(self, camera: Camera, side: int, dpi: int, with_bleed: bool) -> bytes:
        """Return a PNG of its front (side 0) or its back (1)."""
        drawn = self.drawn
        if with_bleed and self.deck.area.safe is not None:
            context = replace(self.inspector.context, only={id(drawn.piece)})
            [drawn] = self.deck.form.draw(self.deck.source, context).pieces
        face = (drawn.back if side else None) or drawn.front
        if with_bleed:
            return png(cut_out(camera.picture(alone(face), dpi), face, face.bleed))
        return png(cut_out(camera.picture(alone(face, (face.width, face.height)), dpi), face, 0))


@dataclass(frozen=True)
class ShownPiece:
    """A piece on the page: as it is now, or as it last could be drawn."""

    key: str  # the same from one save to the next
    piece: Piece
    entry: str  # its entry's key, if it has one
    faces: PieceFaces
    outdated: bool = False  # an error keeps it from being drawn as it now is


@dataclass(frozen=True)
class ShownDeck:
    """A deck on the page."""

    drawn: DrawnDeck  # without its pieces
    pieces: Sequence[ShownPiece]
    bleed: float

    @property
    def area(self) -> Area:
        """The size and outline of its pieces."""
        return self.drawn.area


def index_pieces(decks: Sequence[ShownDeck]) -> dict[str, ShownPiece]:
    """Return every piece by its key."""
    return {each.key: each for deck in decks for each in deck.pieces}


def draw_changed(game: Game, entries: Entries, before: Sequence[ShownDeck], open_key: str) -> Printout:
    """Draw only the piece that is open and the first few that changed, which is far quicker than all."""
    old, shown_names = index_pieces(before), {deck.drawn.name for deck in before}
    printout = select(game, game.printing, [form for form in FORMS if form.flat])
    printout.selected = [each for each in printout.selected if each.deck.name in shown_names]
    opened, changed = [], []
    for _, deck, origin in printout.selected:
        for piece, key, _ in _list_keys(deck, deck.pieces, origin, entries):
            if key == open_key:
                opened.append(piece)
            elif key not in old or (old[key].piece.fields, old[key].piece.front) != (
                piece.fields,
                piece.front,
            ):
                changed.append(piece)
    draw(printout, only=set(map(id, opened + changed[:_AT_FIRST])))
    return printout


def show_all(
    printout: Printout, inspector: Inspector, entries: Entries, before: Sequence[ShownDeck]
) -> list[ShownDeck]:
    """Return the decks for the page, once every piece is drawn."""
    old = index_pieces(before)
    return [
        _show_deck(deck, [each.piece for each in deck.pieces], printout, inspector, entries, old)
        for deck in printout.decks
    ]


def show_changed(
    printout: Printout, inspector: Inspector, entries: Entries, before: Sequence[ShownDeck]
) -> list[ShownDeck]:
    """Return the decks as they were `before`, but for what `draw_changed` drew. A resized deck waits."""
    old, redrawn = index_pieces(before), {(deck.name, deck.form, deck.area): deck for deck in printout.decks}
    return [
        _show_deck(deck, deck.source.pieces, printout, inspector, entries, old)
        if (deck := redrawn.get((shown.drawn.name, shown.drawn.form, shown.area)))
        else shown
        for shown in before
    ]


def _show_deck(
    deck: DrawnDeck,
    pieces: Sequence[Piece],
    printout: Printout,
    inspector: Inspector,
    entries: Entries,
    old: Mapping[str, ShownPiece],
) -> ShownDeck:
    """Give each piece its new faces, or its `old` ones if it hasn't been drawn or an error spoilt it."""
    bare, drawn, shown = replace(deck, pieces=()), {id(each.piece): each for each in deck.pieces}, []
    for piece, key, entry in _list_keys(deck.source, pieces, deck.origin, entries):
        was = old.get(key)
        if id(piece) not in drawn:
            if was:
                shown.append(ShownPiece(key, piece, entry, was.faces, was.outdated))
            continue
        faces = PieceFaces(drawn[id(piece)], bare, inspector, piece.at not in printout.context.maker.spoilt)
        if not faces.whole and was and was.faces.whole and was.faces.deck.area == deck.area:
            shown.append(ShownPiece(key, piece, entry, was.faces, outdated=True))
        else:
            shown.append(ShownPiece(key, piece, entry, faces))
    return ShownDeck(bare, shown, inspector.bleed)


def _list_keys(
    deck: Deck, pieces: Sequence[Piece], origin: str, entries: Entries
) -> Iterator[tuple[Piece, str, str]]:
    """Yield each piece with its key and its entry's. An entry may be printed as many pieces."""
    seen = Counter[str]()
    for piece in pieces:
        entry = entries.at(piece.at, origin)
        name = entry.key if entry else piece.id
        seen[name] += 1
        yield piece, f"{deck.name}/{name}/{seen[name]}", entry.key if entry else ""


# --- The pages of print-and-play.pdf, with the paper, backs and ink that the page chose.

CHOICES = ("paper", "backs", "low_ink")


@dataclass(frozen=True)
class Sheets:
    title: str
    printout: Printout
    part: Part
    draft: bool

    def pdf(self) -> bytes:
        [(_, pdf)] = paint_parts([self.part], self.title, self.printout.context.settings)
        return pdf

    def picture(self, camera: Camera, number: int, dpi: int) -> bytes | None:
        pages = self.part.pages
        return png(camera.picture(pages[number], dpi)) if number < len(pages) else None

    def to_json(self) -> dict[str, Any]:
        settings = self.printout.context.settings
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
    return Sheets(game.title, printout, mark_as_draft(part, printout.context.maker) if draft else part, draft)
