"""`generate`: a deck that is a projective plane, whose lines are the cards and whose points are the symbols.

Number the symbols round a circle. If each distance round it occurs exactly once between the symbols of one
card, then that card and each of its turns share exactly one symbol with every other.
"""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deckwright.plugin import Progress, Redesign, UsageError
from deckwright_pairs.model import Card, Pairs
from deckwright_pairs.proof import clashes

# Such a first card (a perfect difference set), by its number of symbols.
_FIRST_CARDS = {
    2: (0, 1),
    3: (0, 1, 3),
    4: (0, 1, 3, 9),
    5: (0, 1, 4, 14, 16),
    6: (0, 1, 3, 8, 12, 18),
    8: (0, 1, 3, 13, 32, 36, 43, 52),
    9: (0, 1, 3, 7, 15, 31, 36, 54, 63),
    10: (0, 1, 3, 9, 27, 49, 56, 61, 77, 81),
    12: (0, 1, 3, 12, 20, 34, 38, 81, 88, 94, 104, 109),
}


def _most_cards(symbols: int) -> int:
    return symbols * (symbols - 1) + 1


def generate(game: Pairs, options: Mapping[str, Any], seed: int, progress: Progress) -> Redesign:
    size = _symbols_on_a_card(game, options["symbols"], options["count"] or 0)
    whole, chance = _most_cards(size), random.Random(seed)
    count = whole if options["count"] is None else options["count"]
    if not 2 <= count <= whole:
        raise UsageError(f"With {size} symbols on a card, --count goes from 2 to {whole}.")
    spare = (Path(__file__).parent / "symbols.txt").read_text("utf-8").split()
    names = list(dict.fromkeys([*(symbol for card in game.cards for symbol in card.symbols), *spare]))[:whole]
    chance.shuffle(names)
    cards = []
    for number, turn in enumerate(chance.sample(range(whole), count), 1):
        symbols = [names[(place + turn) % whole] for place in chance.sample(_FIRST_CARDS[size], size)]
        cards.append(Card(f"card-{number}", tuple(symbols), 1, game.at))
    before, after = _measures(game.cards), _measures(cards)
    entries = [{"id": card.id, "symbols": list(card.symbols)} for card in cards]
    return Redesign({"cards": entries}, before, after, met=not after["broken pairs"])


def _symbols_on_a_card(game: Pairs, asked: int | None, count: int) -> int:
    if asked is None:
        usual = max(len(card.symbols) for card in game.cards)
        enough = (size for size in _FIRST_CARDS if size >= usual and _most_cards(size) >= count)
        return next(enough, max(_FIRST_CARDS))
    if asked not in _FIRST_CARDS:
        raise UsageError(f"--symbols can be {', '.join(map(str, _FIRST_CARDS))}.")
    return asked


def _measures(cards: Sequence[Card]) -> dict[str, float]:
    return {
        "cards": sum(card.count for card in cards),
        "symbols": len({symbol for card in cards for symbol in card.symbols}),
        "broken pairs": sum(pairs for _, _, pairs in clashes(cards)),
    }
