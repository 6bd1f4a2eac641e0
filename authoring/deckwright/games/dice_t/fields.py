"""Dice-T's cards, dice and plays as the fields that layouts print."""

from collections.abc import Sequence

from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.examples import Play
from deckwright.rules.interface import Record
from deckwright.words.folding import base_letter

# Letters that read as another when a die lies turned: M and W, b and q, and their like in Greek and Cyrillic.
_TURNABLE = set("MWNZΜΝΖΣШЕbdpqnumwш")
_STAR = "★"  # as a card's Wild has


def cased(game: DiceT, signs: str) -> str:
    return game.folding.cased(game.groups.letters(signs), game.lower_case)


def row_fields(game: DiceT, rows: Sequence[str]) -> list[str] | list[list[str]]:
    """Each row is text; but where one space has several letters, each is a list of its spaces."""
    grouped = any(game.groups.letters(row) != row for row in rows)
    return (
        [[cased(game, sign) for sign in row] for row in rows]
        if grouped
        else [cased(game, row) for row in rows]
    )


def face_fields(game: DiceT, face: str) -> Record:
    shown = _STAR if face == WILD else cased(game, face)
    return {"letter": shown, "underline": base_letter(shown) in _TURNABLE}


def card_fields(game: DiceT, card: Card, fill: str = "") -> Record:
    fields = {
        "id": card.id,
        "kind": card.kind,
        "points": card.points,
        "set": card.set,
        "grid": row_fields(game, card.printed.trimmed().rows if card.printed else ()),
        "answer": row_fields(game, card.grid.trimmed().draw(fill)) if card.grid and fill else [],
    }
    own = {key: card.record.get(key, "") for key in ("name", "text", "icon")}
    return fields | own if card.kind == "custom" else fields


def word_fields(game: DiceT, grid: Grid, fill: str) -> list[str]:
    """As they were typed, so that AÑO isn't ANO; and in capitals, if the grid is."""
    typed = [game.source.as_typed(word) for word in game.words.read(grid, fill)]
    return (
        typed if game.lower_case else [game.folding.language.upper(word).replace("ẞ", "ß") for word in typed]
    )


def play_fields(game: DiceT, hand: Sequence[tuple[Card, Grid]], play: Play) -> Record:
    faces = [face_fields(game, letter) for letter in play.roll]
    cards = [
        card_fields(game, card, fill)
        | {"words": word_fields(game, grid, fill), "dice": [faces[die] for die in used]}
        for (card, grid), fill, used in zip(hand, play.fills, play.used, strict=True)
    ]
    roll = [face | {"used": any(die in used for used in play.used)} for die, face in enumerate(faces)]
    return {"cards": cards, "roll": roll, "points": sum(card.points for card, _ in hand)}
