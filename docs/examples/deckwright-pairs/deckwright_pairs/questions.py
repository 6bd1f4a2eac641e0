"""`solve`: what two cards share."""

import random
from collections.abc import Mapping
from typing import Any

from deckwright.plugin import Solution, UsageError, quoted
from deckwright_pairs.model import Pairs
from deckwright_pairs.proof import shared


def solve(game: Pairs, options: Mapping[str, Any]) -> Solution:
    by_id, names = (
        {card.id: card for card in game.cards},
        [name.strip() for name in options["cards"].split(",")],
    )
    if len(names) != 2 or not by_id.keys() >= set(names):
        raise UsageError(f"{quoted(options['cards'])} is not two of the game's cards, with a comma between.")
    both = shared(by_id[names[0]], by_id[names[1]])
    return Solution({"shared": both}, lambda: f"They share {', '.join(both) or 'nothing'}.")


def deal(game: Pairs, seed: int) -> dict[str, str]:
    two = random.Random(seed).sample(game.cards, 2, counts=[card.count for card in game.cards])
    return {"cards": ",".join(card.id for card in two)}
