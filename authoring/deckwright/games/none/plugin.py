"""Plain decks, as the rest of Deckwright sees them."""

from pathlib import Path

from deckwright.core.pieces import Deck
from deckwright.games.none import model
from deckwright.rules.interface import Rules

RULES: Rules[list[Deck]] = Rules(
    home=Path(__file__).parent,
    settings=frozenset({"decks", "players"}),
    files=model.files,
    build=model.build,
    decks=list,
)
