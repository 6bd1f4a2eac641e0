"""`start` and `simulate`."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.tasks import Progress, quietly
from deckwright.project.discovery import StrPath
from deckwright.project.game import Game
from deckwright.project.loading import valid_game
from deckwright.rules import simulation
from deckwright.rules.playing import read_skill

_MOST_GAMES = 10_000_000
_MOST_ROUNDS = 1_000


def start(game: Game | StrPath, players: int, *, seed: int = 0, rounds: int | None = None) -> Any:
    """The first state of a game: a `deckwright.plugin.State`, with the moves of its rules."""
    game = valid_game(game)
    engine = game.offered(game.plugin.engine, "engine to play them")
    return engine.start(game.model, players, seed, engine.setup(game.model).require(players, rounds))


def simulate(
    game: Game | StrPath,
    games: int = 1000,
    players: int | None = None,
    *,
    bots: Iterable[str] = (),
    rounds: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Have bots play whole games; the result is that of `deckwright simulate --format json`.

    The last of `bots` fills the remaining seats; by default one expert plays among regulars. With `jobs`
    above 1, call this under `if __name__ == "__main__":`, since other processes are started.
    """
    game = valid_game(game)
    skills = [read_skill(name) for name in bots] or [read_skill("expert"), read_skill("regular")]
    engine = game.offered(game.plugin.engine if game.plugin.bots else None, "bots to play them")
    players = engine.setup(game.model).most if players is None else players
    if not 1 <= games <= _MOST_GAMES or jobs < 1 or seed < 0 or (rounds or 0) > _MOST_ROUNDS:
        raise UsageError(
            f"--games goes from 1 to {_MOST_GAMES:,}, --rounds to {_MOST_ROUNDS:,}, --jobs from 1, "
            f"and --seed from 0."
        )
    played = start(game, players, rounds=rounds).rounds  # refuses a table that the game can't seat
    if len(skills) > max(2, players):
        raise UsageError(f"There are {len(skills)} bots for {players} seats.")
    seats = tuple((skills + skills[-1:] * players)[:players])
    series = simulation.Series(game.rules, game.model, seats, played, seed)
    caveats = engine.bots.caveats(game.model) if engine.bots and engine.bots.caveats else ()
    head = {
        "games": games,
        "players": players,
        "rounds": played,
        "seed": seed,
        "bots": [asdict(skill) for skill in seats],
    }
    result = head | {"stronger_wins": None} | simulation.simulate(series, games, jobs, progress)
    return result | {"notes": list(caveats)} if caveats else result
