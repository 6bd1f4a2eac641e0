"""`solve`."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted
from deckwright.loading.discovery import StrPath
from deckwright.loading.game import Game
from deckwright.loading.games import valid_game
from deckwright.rules.interface import Solution, Solver
from deckwright.rules.options import read_options


def solve(game: Game | StrPath, **question: str | Sequence[str]) -> dict[str, Any]:
    """The best play, as `deckwright solve --format json` gives it. The game's rules name the keywords."""
    return answer(valid_game(game), question).data


def answer(game: Game, question: Mapping[str, Any]) -> Solution:
    solver = game.offered(game.plugin.solver, "solver")
    try:
        options = read_options(question, solver.options, game.plugin.title)
    except UsageError as failure:
        raise UsageError(
            f"{failure} For {game.plugin.title} give {solver.asks}: {_example(game, solver)}"
        ) from None
    return solver.solve(game.model, options)


def _example(game: Game, solver: Solver[Any]) -> str:
    dealt = solver.deal(game.model, 0) if solver.deal else {}
    needed = [
        (option.flags, dealt.get(option.name, option.metavar)) for option in solver.options if option.needed
    ]
    return " ".join(f"{flag} {quoted(value) if ' ' in value else value}" for flag, value in needed)
