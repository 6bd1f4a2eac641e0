"""A game put to its rules' analysis."""

from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.progress import Progress, quietly
from deckwright.loading.game import Game
from deckwright.rules.interface import Analysis


def require_seed(seed: int) -> None:
    if seed < 0:
        raise UsageError("A seed is a whole number from 0 up.")


def analyse(game: Game, seed: int = 0, progress: Progress = quietly) -> Analysis | None:
    """None for a game that isn't valid."""
    require_seed(seed)
    if has_errors(game.findings):
        return None
    analyser = game.plugin.analyser
    return analyser.analyse(game.model, seed, progress) if analyser else Analysis()
