"""Dice as paper cubes to fold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Piece
from deckwright.layout.shapes import Area
from deckwright.output.settings import PrintSettings, Reader
from deckwright.pieces import nets
from deckwright.pieces.dice import USUAL_SIDE, Dice, read_side, unless_a_cube
from deckwright.pieces.form import DrawnDeck, Offer, Part
from deckwright.pieces.sheeting import loose_sheets

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker

_FOLDING = 4.0  # minutes for a die
_PAPER_DICE = Option(
    "paper_dice", "Add fold-up paper dice.", type=bool, default=False, flag="--paper-dice/--no-paper-dice"
)
_DIE_SIZE = Option(
    "die_size", "The side of a paper die and of a card's spaces.", metavar="LENGTH", default=USUAL_SIDE
)


class PaperDice(Dice):
    name = "paper-dice"
    icon = "cube"
    exports = frozenset({"cut"})
    settings: ClassVar[Mapping[Option, Reader]] = {_PAPER_DICE: bool, _DIE_SIZE: read_side}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return asked or settings.of_kinds[_PAPER_DICE.name]

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        return {_PAPER_DICE.name} | (set() if deck.size else {_DIE_SIZE.name})

    def printed(self, deck: Deck, settings: PrintSettings) -> Deck:
        def net(die: Piece) -> Piece:
            fields = {**die.fields, "faces": [dict(face) for face in die.faces], "face_layout": die.front}
            return replace(die, fields=fields, front="paper-die", faces=())

        return self._of(deck, [net(die) for die in deck.pieces])

    def offer(self, decks: Sequence[Deck], settings: PrintSettings) -> Offer | None:
        dice = [die for deck in decks for die in deck.pieces for _ in range(die.count)]
        whole = not any(self.unfit(die, "") for die in dice)
        return Offer(len(dice), len(dice) * _FOLDING, "--paper-dice") if whole else None

    def unfit(self, piece: Piece, target: str) -> str:
        return unless_a_cube(piece, "a paper die is a cube")

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        return {"die_size": f"{settings.of_kinds[_DIE_SIZE.name]:g}mm"}

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        side = deck.size[0] if deck.size else settings.of_kinds[_DIE_SIZE.name]
        return Area(4.4 * side, 3.8 * side, net=nets.cube(side))

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        part.sheets += loose_sheets(decks, settings)
