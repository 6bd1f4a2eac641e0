"""What Pairs prints: a page of rules, and the cards with a place for each symbol."""

import math
import random
import zlib
from collections.abc import Iterator
from typing import Any

from deckwright.plugin import Deck, Piece
from deckwright_pairs.model import Card, Pairs

_COLOURS = 7  # symbol_1 to symbol_7, in look.yaml


def decks(game: Pairs) -> list[Deck]:
    cards = [
        Piece(card.id, _fields(card, game.jumble), card.at, front="card", back="card-back", count=card.count)
        for card in game.cards
    ]
    rules = Piece("rules", {"examples": [card.fields for card in cards[:2]]}, game.at, front="rules")
    return [Deck("rules", "rulebook", [rules]), Deck("cards", "cards", cards)]


def _fields(card: Card, jumble: bool) -> dict[str, Any]:
    chance = random.Random(card.id)  # so that a card prints the same whatever the others are
    spots = _spots(len(card.symbols), 50, chance.random())
    symbols = []
    for name, (x, y, radius) in zip(card.symbols, spots, strict=True):
        side = radius * 1.6 * (chance.uniform(0.7, 1) if jumble else 1)
        place = {"x": 50 + x - side / 2, "y": 50 + y - side / 2, "side": side}
        look = {"turn": chance.randrange(360) * jumble, "colour": zlib.crc32(name.encode()) % _COLOURS + 1}
        symbols.append({"name": name, **look, **{key: round(value, 2) for key, value in place.items()}})
    return {"id": card.id, "symbols": symbols}


def _spots(count: int, room: float, start: float) -> Iterator[tuple[float, float, float]]:
    """Circles that don't overlap, within one of radius `room`: a ring, and the rest inside it."""
    if count == 1:
        yield 0, 0, room
    elif count:
        ring = count if count <= 5 else min(count - 1, 6 + count // 4)
        radius = room / (1 + 1 / math.sin(math.pi / ring))
        for step in range(ring):
            angle = 2 * math.pi * (start + step / ring)
            yield (room - radius) * math.cos(angle), (room - radius) * math.sin(angle), radius
        yield from _spots(count - ring, room - 2 * radius, start)
