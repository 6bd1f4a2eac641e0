"""The pieces on the page: each as it is now, or as it last could be drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckwright.core.lengths import INCH
from deckwright.core.pieces import Deck, Piece
from deckwright.core.progress import quietly
from deckwright.layout.faces import FaceMaker
from deckwright.layout.shapes import Area
from deckwright.loading.game import Game
from deckwright.pieces.decks import face_maker, fit_for, printable_decks
from deckwright.pieces.form import Drawn, DrawnDeck, Press, titled
from deckwright.preview.camera import Camera
from deckwright.preview.entries import Entries
from deckwright.printing.raster import cut_out, png
from deckwright.printing.settings import PrintSettings
from deckwright.printing.sheets import alone
from deckwright.stages.laying_out import Printout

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
