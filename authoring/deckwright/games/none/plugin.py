"""Plain decks, as the rest of Deckwright sees them."""

from pathlib import Path

from deckwright.core.pieces import Deck
from deckwright.core.shipped import CONTENT
from deckwright.games.none import model
from deckwright.rules.interface import Rules

RULES: Rules[list[Deck]] = Rules(
    title="plain deck",
    home=Path(__file__).parent,
    files=model.files,
    build=model.build,
    decks=list,
    starters={"plain": CONTENT / "plain"},
)
