"""`solve`, `start` and `simulate`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from deckwright.api.discovery import StrPath
from deckwright.api.game import Game
from deckwright.api.loading import as_game
from deckwright.core.errors import UsageError
from deckwright.core.progress import Progress, quietly
from deckwright.rules import simulation
from deckwright.rules.interface import Solution
from deckwright.rules.skill import read_skill

_MOST_GAMES = 10_000_000
_MOST_ROUNDS = 1_000


def solve(game: Game | StrPath, **question: str | Sequence[str]) -> dict[str, Any]:
    """The best play, as `deckwright solve --format json` gives it.

    Dice-T takes `cards` and `roll`; Tidbit takes `theme`, `tableau` and perhaps `tiebreaker`.
    """
    return answer(as_game(game), question).data


def answer(game: Game, question: Mapping[str, str | Sequence[str]]) -> Solution:
    texts = {key: value if isinstance(value, str) else ",".join(value) for key, value in question.items()}
    return game.play.solve(game.model, texts)


def start(game: Game | StrPath, players: int, *, seed: int = 0, rounds: int | None = None) -> Any:
    """The first state of a game: a `DiceTState` or a `TidbitState`."""
    game = as_game(game)
    return game.play.start(game.model, players, seed, rounds)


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
    game = as_game(game)
    skills = [read_skill(name) for name in bots] or [read_skill("expert"), read_skill("regular")]
    play = game.play
    players = game.model.setup.most if players is None else players
    if not 1 <= games <= _MOST_GAMES or jobs < 1 or seed < 0 or (rounds or 0) > _MOST_ROUNDS:
        raise UsageError(
            f"--games goes from 1 to {_MOST_GAMES:,}, --rounds to {_MOST_ROUNDS:,}, --jobs from 1, "
            f"and --seed from 0."
        )
    played = start(game, players, rounds=rounds).rounds  # refuses a table that the game can't seat
    if len(skills) > max(2, players):
        raise UsageError(f"There are {len(skills)} bots for {players} seats.")
    seats = tuple((skills + skills[-1:] * players)[:players])
    run = simulation.Run(play, game.model, seats, rounds, seed)
    head = {
        "games": games,
        "players": players,
        "rounds": played,
        "seed": seed,
        "bots": [asdict(skill) for skill in seats],
    }
    return head | {"stronger_wins": None} | simulation.simulate(run, games, jobs, progress)
