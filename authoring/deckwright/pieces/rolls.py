"""Dice with no dice: slips that each show one true roll, to be shuffled face down."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from deckwright.core.options import Option
from deckwright.core.pieces import Deck, Piece
from deckwright.layout.shapes import Area
from deckwright.output.imposition import grid_sheets, per_side
from deckwright.output.settings import PrintSettings, Reader, count_up_to
from deckwright.pieces.dice import Dice, one_players
from deckwright.pieces.form import DrawnDeck, Offer, Part, area_within

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker

_SIZE = (95.0, 65.0)  # eight fit A4 and Letter
_CUTTING = 0.1  # minutes for a slip, with the sheets stacked
_SLIPS = Option("rolls", "How many roll slips; by default enough for a game.", metavar="N", type=int)


class Rolls(Dice):
    name = "rolls"
    icon = "note-pencil"
    stock = "paper"
    small = True
    settings: ClassVar[Mapping[Option, Reader]] = {_SLIPS: count_up_to(5000)}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return asked or settings.of_kinds[_SLIPS.name] != 0

    def heeded(self, deck: Deck, settings: PrintSettings) -> set[str]:
        return {_SLIPS.name, "seed"} if deck.slip else set()

    def facts(self, settings: PrintSettings) -> dict[str, Any]:
        return {"rolls": self.wanted(settings, asked=False)}

    def printed(self, deck: Deck, settings: PrintSettings) -> Deck:
        if (slip := deck.slip) is None:
            return self._of(deck, [])
        count, chance = self._count(deck, settings), random.Random(f"rolls {settings.seed}")
        dice = [die for die in one_players(deck.pieces) for _ in range(die.count)]
        rolls = zip(*(_throws(die, count, chance) for die in dice), strict=True)
        slips = [
            replace(slip, id=f"{slip.id}-{number}", fields={**slip.fields, "roll": list(roll)}, count=1)
            for number, roll in enumerate(rolls, 1)
        ]
        return self._of(deck, slips)

    def offer(self, decks: Sequence[Deck], settings: PrintSettings) -> Offer | None:
        slips = sum(self._count(deck, settings) for deck in decks)
        # Unless they stand for all the dice, they are no other way to have them.
        return (
            Offer(slips, slips * _CUTTING, f"--rolls {slips}") if all(deck.slip for deck in decks) else None
        )

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return area_within(_SIZE, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        for deck in decks:
            part.sheets += grid_sheets([(drawn.front, None) for drawn in deck.pieces], _butted(settings))

    def _count(self, deck: Deck, settings: PrintSettings) -> int:
        """Unless the settings say, the last sheet is filled."""
        if deck.slip is None:
            return 0
        area = self.area(deck, settings)
        fits = all(paper - 2 * settings.margin >= 1 for paper in settings.paper)
        each = per_side([(area.face(), None)], _butted(settings)) if fits else 1
        return int(settings.of_kinds[_SLIPS.name] or math.ceil(deck.slip.count / each) * each)


def _butted(settings: PrintSettings) -> PrintSettings:
    # Scissors need a line to follow, where a knife makes do with marks.
    return replace(settings, gap=0, backs="none", marks="lines")


def _throws(die: Piece, count: int, chance: random.Random) -> list[dict[str, Any]]:
    """Each face as often as any other, in an order of its own.

    So every slip is a fair roll, and the pile as a whole is neither lucky nor unlucky.
    """
    whole, rest = divmod(count, len(die.faces))
    faces = [*die.faces] * whole + chance.sample(die.faces, rest)
    chance.shuffle(faces)
    return [dict(face) for face in faces]
