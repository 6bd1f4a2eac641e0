"""`solve`."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted
from deckwright.project.discovery import StrPath
from deckwright.project.game import Game
from deckwright.project.loading import valid_game
from deckwright.rules.interface import Solution, Solver
from deckwright.rules.options import about_undeclared, missing_options, read_options


def solve(game: Game | StrPath, **question: str | Sequence[str]) -> dict[str, Any]:
    """The best play, as `deckwright solve --format json` gives it. The game's rules name the keywords."""
    return answer(valid_game(game), question).data


def answer(game: Game, question: Mapping[str, Any]) -> Solution:
    solver, title = game.offered(game.plugin.solver, "solver"), game.plugin.title
    if missing_options(question, solver.options):
        instead = about_undeclared(question, solver.options, title)
        raise UsageError(f"{instead} For {title} give {solver.asks}: {_example(game, solver)}".lstrip())
    return solver.solve(game.model, read_options(question, solver.options, title))


def _example(game: Game, solver: Solver[Any]) -> str:
    dealt = solver.deal(game.model, 0) if solver.deal else {}
    needed = [
        (option.flags, dealt.get(option.name, option.metavar)) for option in solver.options if option.needed
    ]
    return " ".join(f"{flag} {quoted(value) if ' ' in value else value}" for flag, value in needed)
