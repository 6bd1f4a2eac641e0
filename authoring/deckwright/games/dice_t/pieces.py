"""What Dice-T prints."""

import random

from deckwright.core.pieces import Deck, Piece
from deckwright.games.dice_t.grid import WILD, Grid
from deckwright.games.dice_t.model import Card, DiceT
from deckwright.games.dice_t.solving.dice import Dice
from deckwright.games.dice_t.solving.needs import list_needs
from deckwright.rules.interface import Record
from deckwright.words.folding import base_letter
from deckwright.words.lexicon import OBSCURE

# Letters that read as another when a die lies turned: M and W, N and Z, and their like in Greek and Cyrillic.
_TURNABLE = "MWNZΜΝΖΣШЕ"
_SUBTOTAL_AFTER = 5  # rounds
_EXAMPLE_TRIES = 12


def decks(game: DiceT) -> list[Deck]:
    setup, at = game.setup, game.at
    cards = [
        Piece(
            card.id,
            _fields(card),
            card.at,
            front="crossword" if card.grid else "special",
            back="card-back",
            count=card.count,
        )
        for card in game.cards
    ]
    dice = [
        Piece(
            f"player-{player}-die-{die}",
            {"player": player, "die": die},
            record.at,
            front="sticker",
            faces=[_face(letter) for letter in letters],
            player=player,
        )
        for player in range(1, setup.most + 1)
        for die, (letters, record) in enumerate(zip(game.dice, game.die_records, strict=True), 1)
    ]
    table = {"fewest": setup.fewest, "most": setup.most, "rounds": setup.rounds, "dice": len(game.dice)}
    pad = table | {"subtotal_after": _SUBTOTAL_AFTER}
    kinds = [
        kind
        for kind in ("bonus", "lose", "swap", "reroll")
        if any(card.kind == kind for card in game.in_play)
    ]
    leaflet = table | {"example": _example(game), "kinds": kinds, "everyone_rerolls": game.everyone_rerolls}
    return [
        Deck("rules", "rulebook", [Piece("rules", leaflet, at, front="rules")]),
        Deck("cards", "cards", cards),
        Deck("dice", "dice", dice),
        Deck("score-pad", "score-pad", [Piece("score-pad", pad, at, front="score-pad")]),
    ]


def _face(letter: str) -> Record:
    return {"letter": letter, "underline": base_letter(letter) in _TURNABLE}


def _fields(card: Card) -> Record:
    rows = list(card.printed.trimmed().rows) if card.printed else []
    return {"id": card.id, "kind": card.kind, "points": card.points, "grid": rows, "answer": []}


def _example(game: DiceT) -> Record | None:
    """A card that shows every kind of space, a roll, and the solver's fill in familiar words."""

    def interest(grid: Grid) -> tuple[bool, ...]:
        printed = any(mark.isalpha() for mark in grid.marks)
        return grid.dice <= 5, len(grid.slots) == 2, WILD in grid.marks, printed, len(grid.marks) >= 6

    dice = Dice(game.dice, game.words)
    for card, grid in sorted(game.crosswords, key=lambda pair: interest(pair[1]), reverse=True)[
        :_EXAMPLE_TRIES
    ]:
        needs = list_needs(grid, game.words, dice.caps, 100_000)
        if not needs:
            continue
        fills = {need: needs.fill(need) for need in range(min(60, needs.up_to(OBSCURE - 1)))}
        for need in sorted(
            fills, key=lambda need: -len(set(fills[need]))
        ):  # repeated letters read less clearly
            showing = [-1] * dice.count
            if all(dice.seat(letter, showing, set()) for letter in needs.letters[:, need].tolist()):
                return _illustration(game, card, grid, fills[need], showing)
    return None


def _illustration(game: DiceT, card: Card, grid: Grid, fill: str, showing: list[int]) -> Record:
    chance = random.Random(0)
    roll = [
        _face(chance.choice(faces) if letter < 0 else game.words.letters[letter]) | {"used": letter >= 0}
        for faces, letter in zip(game.dice, showing, strict=True)
    ]
    return {
        "card": _fields(card) | {"answer": grid.trimmed().draw(fill)},
        "roll": roll,
        "words": grid.words(fill),
        "printed": next(filter(str.isalpha, grid.marks), fill[0]),
    }
