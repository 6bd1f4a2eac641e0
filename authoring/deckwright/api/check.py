"""`validate` and `check`."""

from collections.abc import Iterable

from deckwright.core.tasks import Progress, quietly
from deckwright.project.discovery import StrPath, game_folder
from deckwright.project.game import Game
from deckwright.project.loading import read_game
from deckwright.stages.analysing import analyse
from deckwright.stages.laying_out import lay_out
from deckwright.stages.results import Result, result_of


def validate(path: StrPath, *, allow: Iterable[StrPath] = ()) -> Result:
    """Hold a game's files to their schemas and structure."""
    return Result(game_folder(path), read_game(path, allow)[1])


def check(
    game: Game | StrPath, *, seed: int = 0, allow: Iterable[StrPath] = (), progress: Progress = quietly
) -> Result:
    """Validate, then prove solvability, measure balance, and see that every face fits and has its glyphs."""
    if not isinstance(game, Game):
        loaded, findings = read_game(game, allow)
        if loaded is None:
            return Result(game_folder(game), findings)
        game = loaded
    return result_of(game, lay_out(game, progress=progress), analyse(game, seed, progress))
