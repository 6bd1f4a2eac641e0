"""Dice, and their form as stickers for blank ones. `paper_dice.py` and `rolls.py` have the other forms."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, ClassVar

from deckwright.core.lengths import length_between
from deckwright.core.located import Map
from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import counted
from deckwright.layout.shapes import Area
from deckwright.output.label_sheets import read_label_sheet
from deckwright.output.settings import PrintSettings, Reader
from deckwright.pieces.form import Drawn, DrawnDeck, Form, Offer, Part
from deckwright.pieces.sheeting import about
from deckwright.pieces.sticker_sheets import heading_size, on_die_cut, on_uncut

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

USUAL_SIDE = 16.0  # mm
_CUBE = 6  # faces
_PLAYERS = 8  # each has a colour and a symbol
_ROUNDED = 3.5  # mm of a die's side that its edges take
_STICKING = 2.5  # minutes for a die
_STICKER_SIZE = Option(
    "sticker_size", "A sticker's side, on uncut label paper.", metavar="LENGTH", default=12.5
)
_STICKER_SHEET = Option(
    "sticker_sheet", "full, ol2050, ol3008, endisch-6500012x or endisch-6502020x.", metavar="NAME"
)


def read_side(value: str | float) -> float:
    return length_between(value, 6, 100)


class Dice(Form):
    """A deck's size is that of its dice."""

    kind = "dice"

    def obstacle(self, deck: Deck, piece: Piece) -> str:
        if len(piece.faces) < 2:
            return f"it has {counted(len(piece.faces), 'face')}, and a die has two or more"
        if piece.player is not None and piece.player not in range(1, _PLAYERS + 1):
            return f"it is player {piece.player}'s, and players are counted from 1 to {_PLAYERS}"
        return super().obstacle(deck, replace(piece, faces=()))

    def _of(self, deck: Deck, pieces: list[Piece]) -> Deck:
        name = self.name if deck.name == self.kind else f"{deck.name}-{self.name}"
        return replace(deck, name=name, pieces=pieces, title="" if name == self.name else deck.title)


class Stickers(Dice):
    name = "stickers"
    icon = "dice-five"
    stock = "labels"
    exports = frozenset({"png", "tts", "roller", "cut"})
    on_faces = frozenset({_STICKER_SIZE.name})
    small = flat = True
    settings: ClassVar[Mapping[Option, Reader]] = {
        _STICKER_SIZE: read_side,
        _STICKER_SHEET: read_label_sheet,
    }
    for_export: ClassVar[Mapping[str, Any]] = {_STICKER_SHEET.name: "full"}

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        uncut = {*["marks"] * (settings.marks == "registration"), *[_STICKER_SIZE.name] * (not deck.size)}
        return {_STICKER_SHEET.name} | (set() if settings.of_kinds[_STICKER_SHEET.name] else uncut)

    def printed(self, deck: Deck, settings: PrintSettings) -> Deck:
        stickers = [
            replace(die, id=f"{die.id}-{side}", fields={**die.fields, **face}, faces=())
            for die in deck.pieces
            for side, face in enumerate(die.faces, 1)
        ]
        return self._of(deck, stickers)

    def offer(self, decks: Sequence[Deck], settings: PrintSettings) -> Offer:
        by_faces = Counter(len(die.faces) for deck in decks for die in deck.pieces for _ in range(die.count))
        sorts = [{"count": count, "faces": faces} for faces, count in sorted(by_faces.items())]
        minutes = sum(faces * count for faces, count in by_faces.items()) / _CUBE * _STICKING
        return Offer(by_faces.total(), minutes, sorts=() if by_faces.keys() == {_CUBE} else sorts)

    def unfit(self, piece: Piece, target: str) -> str:
        return unless_a_cube(piece, "Tabletop Simulator is given only cubes") if target == "tts" else ""

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        sheet = settings.of_kinds[_STICKER_SHEET.name]
        return {"round_stickers": bool(sheet and sheet.round)}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        side, sheet = settings.of_kinds[_STICKER_SIZE.name], settings.of_kinds[_STICKER_SHEET.name]
        side = max(0.7 * deck.size[0], deck.size[0] - _ROUNDED) if deck.size else side
        return Area(sheet.size, sheet.size, sheet.bleed) if sheet else Area(side, side)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        """A row holds whole dice, where a deck's are all alike. Like decks share sheets."""
        alike: dict[tuple[float, int], list[DrawnDeck]] = {}
        for deck in decks:
            first, *others = {len(die) for dice in _sets(deck) for die in dice}
            alike.setdefault((deck.area.width, 1 if others else first), []).append(deck)
        for (side, faces), same in alike.items():
            sets = [(deck, dice[0][0].piece, dice) for deck in same for dice in _sets(deck)]
            stickers = [[each.front for die in dice for each in die] for *_, dice in sets]
            if sheet := settings.of_kinds[_STICKER_SHEET.name]:
                part.sheets += on_die_cut(stickers, faces, sheet)
                continue
            size = heading_size(side, faces, settings)
            fields = ({"player": one.player, "title": _title(one, deck)} for deck, one, _ in sets)
            headings = [maker.extra("sticker-heading", each, size) for each in fields]
            with about(same[0]):
                part.sheets += on_uncut(list(zip(headings, stickers, strict=True)), side, faces, settings)

    def how(self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings) -> list[str]:
        how = "how_labels" if settings.of_kinds[_STICKER_SHEET.name] else "how_stickers"
        return [how + "_in_order" * all(deck.source.typed is not None for deck in decks)]

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        from deckwright.output.tabletop import Cube

        dice = (die for dice in _sets(deck) for die in dice)
        cubes = [Cube(_die_of(die[0]), [drawn.front for drawn in die]) for die in dice]
        return table.cubes(cubes, deck.source.size[0] if deck.source.size else USUAL_SIDE)

    def on_roller(self, deck: DrawnDeck) -> list[Sequence[Drawn]]:
        thrown = one_players([drawn.piece for drawn in deck.pieces])
        return [die for dice in _sets(deck) for die in dice if die[0].piece in thrown]


def one_players(dice: Sequence[Piece]) -> list[Piece]:
    """Those that all share, and the first player's."""
    first = next((die.player for die in dice if die.player), None)
    return [die for die in dice if die.player in (None, first)]


def unless_a_cube(die: Piece, why: str) -> str:
    return "" if len(die.faces) == _CUBE else f"it has {len(die.faces)} faces, and {why}"


def _die_of(sticker: Drawn) -> str:
    return sticker.piece.id.rpartition("-")[0]


def _title(sticker: Piece, deck: DrawnDeck) -> str:
    """A designer's dice differ, and have no mark of which is which."""
    from deckwright.layout.templates.origins import typed_at

    typed = sticker.typed or Map(sticker.at)
    keys = (key for key in ("name", "id") if typed.get(key))
    return next((typed_at(str(typed[key]), typed.where(key)) for key in keys), deck.title)


def _sets(deck: DrawnDeck) -> Iterator[list[Sequence[Drawn]]]:
    """The dice under each heading, copies included. A die is its stickers."""
    dice = [list(stickers) for _, stickers in groupby(deck.pieces, key=_die_of)]
    for _, own in groupby(dice, key=lambda die: (die[0].piece.player, _title(die[0].piece, deck))):
        yield [die for die in own for _ in range(die[0].piece.count)]
