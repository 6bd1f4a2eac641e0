"""Dice-T's cards, dice and plays as the fields that layouts print."""

from collections.abc import Iterable, Sequence

from deckwright.games.dice_t.grid import Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.examples import Play
from deckwright.rules.interface import Record
from deckwright.words.folding import base_letter, lower

# Letters that read as another when a die lies turned: M and W, b and q, and their like in Greek and Cyrillic.
_TURNABLE = "MWNZΜΝΖΣШЕbdpqnumwш"


def cased(game: DiceT, texts: Iterable[str]) -> list[str]:
    return [lower(text) if game.lower_case else text for text in texts]


def face_fields(game: DiceT, letter: str) -> Record:
    [shown] = cased(game, letter)
    return {"letter": shown, "underline": base_letter(shown) in _TURNABLE}


def card_fields(game: DiceT, card: Card, fill: str = "") -> Record:
    rows = card.printed.trimmed().rows if card.printed else ()
    fields = {
        "id": card.id,
        "kind": card.kind,
        "points": card.points,
        "set": card.set,
        "grid": cased(game, rows),
    }
    return fields | {"answer": cased(game, card.grid.trimmed().draw(fill)) if card.grid and fill else []}


def word_fields(game: DiceT, grid: Grid, fill: str) -> list[str]:
    """In the case of the grid's letters; in lower case, with the capitals that the designer typed."""
    return [game.source.as_typed(word) if game.lower_case else word for word in grid.words(fill)]


def play_fields(game: DiceT, hand: Sequence[tuple[Card, Grid]], play: Play) -> Record:
    faces = [face_fields(game, letter) for letter in play.roll]
    cards = [
        card_fields(game, card, fill)
        | {"words": word_fields(game, grid, fill), "dice": [faces[die] for die in used]}
        for (card, grid), fill, used in zip(hand, play.fills, play.used, strict=True)
    ]
    roll = [face | {"used": any(die in used for used in play.used)} for die, face in enumerate(faces)]
    return {"cards": cards, "roll": roll, "points": sum(card.points for card, _ in hand)}
