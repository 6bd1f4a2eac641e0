"""The pieces on the page: each as it is now, or as it last could be drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckwright.core.errors import ContentError
from deckwright.core.lengths import INCH
from deckwright.core.pieces import Deck, Piece
from deckwright.layout.shapes import Area, Group, Picture, Shape, find_shapes, make_placeholder
from deckwright.output.forms import DrawContext, DrawnDeck, DrawnPiece
from deckwright.output.raster import encode_png, mask_to_outline
from deckwright.output.sheets import place_alone
from deckwright.pieces.kinds import FORMS
from deckwright.pipeline import Printout, draw, make_face_maker, select
from deckwright.preview.entries import EntryIndex
from deckwright.preview.rendering import PageRenderer
from deckwright.project.game import Game

_SHOWN_BLEED = INCH / 8  # for a game that has none of its own
_DRAWN_FIRST = 12  # pieces drawn for a first look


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
        return DrawContext(make_face_maker(self.game.assets, self.game.library, settings), settings)


@dataclass(frozen=True, eq=False)
class PieceFaces:
    """A piece's faces, with what they were drawn from."""

    drawn: DrawnPiece
    deck: DrawnDeck  # without its other pieces
    inspector: Inspector
    is_complete: bool = True  # no error kept a part of it from being drawn

    @property
    def declared_deck(self) -> Deck | None:
        """The deck that it is in, if game.yaml declares that and it isn't the rules' own."""
        return next((each for each in self.inspector.game.declared if each.name == self.deck.origin), None)

    def take_picture(self, renderer: PageRenderer, side: int, dpi: int, with_bleed: bool) -> bytes:
        """Return a PNG of its front (side 0) or its back (1)."""
        drawn = self.drawn
        if with_bleed and self.deck.area.safe is not None:
            context = replace(self.inspector.context, only={id(drawn.piece)})
            [drawn] = self.deck.form.draw(self.deck.source, context).pieces
        face = (drawn.back if side else None) or drawn.front
        page = place_alone(face, None if with_bleed else (face.width, face.height))
        which = face.digest, page.size
        try:
            picture = renderer.render(page, dpi)
        except ContentError:
            # A photograph is read from its file each time, and that has been deleted or changed.
            if last := renderer.last_pictures.get(which):
                return last
            page = place_alone(replace(face, shapes=_drop_bitmaps(face.shapes)), page.size)
            picture = renderer.render(page, dpi)
        png = encode_png(mask_to_outline(picture, face, face.bleed if with_bleed else 0))
        if any(each.art.has_pixels for each in find_shapes(face.shapes, Picture)):
            renderer.remember(which, png)
        return png


def _drop_bitmaps(shapes: Sequence[Shape]) -> tuple[Shape, ...]:
    def drop(shape: Shape) -> Shape:
        if isinstance(shape, Picture) and shape.art.has_pixels:
            return make_placeholder(shape.seen or shape.frame)
        return replace(shape, shapes=_drop_bitmaps(shape.shapes)) if isinstance(shape, Group) else shape

    return tuple(map(drop, shapes))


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


def draw_changed(game: Game, entries: EntryIndex, before: Sequence[ShownDeck], open_key: str) -> Printout:
    """Draw only the piece that is open and the first few that changed, which is far quicker than all."""
    old = {key: (each.piece.fields, each.piece.front) for key, each in index_pieces(before).items()}
    shown_names = {deck.drawn.name for deck in before}
    open_prose = [
        deck.drawn for deck in before if deck.drawn.source.prose and open_key in index_pieces([deck])
    ]
    forms = [form for form in FORMS if form.flat or form in (deck.form for deck in open_prose)]
    printout = select(game, game.printing, forms)
    printout.selected = [each for each in printout.selected if each.deck.name in shown_names]
    opened, changed = [], []
    for _, deck, origin in printout.selected:
        for piece, key, _ in _assign_keys(deck, deck.pieces, origin, entries):
            if key == open_key:
                opened.append(piece)
            elif old.get(key) != (piece.fields, piece.front):
                changed.append(piece)
    draw(printout, only=set(map(id, opened + changed[:_DRAWN_FIRST])))
    return printout


def show_decks(
    printout: Printout, inspector: Inspector, entries: EntryIndex, before: Sequence[ShownDeck], *, whole: bool
) -> list[ShownDeck]:
    """Return the decks for the page. A piece that wasn't drawn, or that an error spoilt, stays as `before`.

    A printout that isn't `whole` is from `draw_changed`. Then a deck that is new or resized waits.
    """
    old = index_pieces(before)

    def show(deck: DrawnDeck, pieces: Sequence[Piece]) -> ShownDeck:
        bare, shown = replace(deck, pieces=()), []
        drawn = {id(each.piece): each for each in deck.pieces}
        for piece, key, entry in _assign_keys(deck.source, pieces, deck.origin, entries):
            was = old.get(key)
            if id(piece) in drawn:
                is_complete = piece.at not in printout.context.maker.incomplete
                if not is_complete and was and was.faces.is_complete and was.faces.deck.area == deck.area:
                    shown.append(ShownPiece(key, piece, entry, was.faces, outdated=True))
                else:
                    faces = PieceFaces(drawn[id(piece)], bare, inspector, is_complete)
                    shown.append(ShownPiece(key, piece, entry, faces))
            elif was:
                shown.append(ShownPiece(key, piece, entry, was.faces, was.outdated))
        return ShownDeck(bare, shown, inspector.bleed)

    def show_drawn(deck: DrawnDeck) -> ShownDeck:
        return show(deck, [each.piece for each in deck.pieces])

    if whole:
        return list(map(show_drawn, printout.decks))
    redrawn = {(deck.name, deck.form, deck.area): deck for deck in printout.decks}
    pairs = ((was, redrawn.get((was.drawn.name, was.drawn.form, was.area))) for was in before)
    return [
        was if not now else show_drawn(now) if now.source.prose else show(now, now.source.pieces)
        for was, now in pairs
    ]


def _assign_keys(
    deck: Deck, pieces: Sequence[Piece], origin: str, entries: EntryIndex
) -> Iterator[tuple[Piece, str, str]]:
    """Yield each piece with its key and its entry's. An entry may be printed as many pieces."""
    seen = Counter[str]()
    for piece in pieces:
        entry = entries.find_at(piece.at, origin)
        name = entry.key if entry else piece.id
        seen[name] += 1
        yield piece, f"{deck.name}/{name}/{seen[name]}", entry.key if entry else ""
