"""`generate` and `tune`: a new game folder beside an untouched source."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from deckwright.api.checking import require_seed
from deckwright.api.copying import game_files, schema_heading
from deckwright.api.discovery import StrPath
from deckwright.api.game import Game
from deckwright.api.loading import as_game
from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.located import plain
from deckwright.core.outputs import require_empty, write_new_folder
from deckwright.core.progress import Progress, quietly
from deckwright.reading.schemas import shipped_schema
from deckwright.reading.writing import deck_bytes
from deckwright.rules.interface import GenerateGoal, Redesign, TuneGoal

_LONGEST_BUDGET = 3600


@dataclass(frozen=True)
class Comparison:
    """A new game against its source, measured on samples that the search didn't use."""

    path: Path
    before: dict[str, float]
    after: dict[str, float]
    met: bool  # whether the goal was reached
    notes: tuple[str, ...]


def generate(
    game: Game | StrPath,
    out: StrPath,
    *,
    count: int | None = None,
    add: bool = False,
    target: float | None = None,
    mix: tuple[float, float, float] | None = None,
    max_grid: tuple[int, int] | None = None,
    min_word: int = 2,
    max_word: int = 5,
    pins: Iterable[str] = (),
    seed: int = 0,
    progress: Progress = quietly,
) -> Comparison:
    """Write a copy of a Dice-T game with new crosswords.

    `mix` is easy, medium, hard; `max_grid` is columns, rows.
    """
    game = as_game(game)
    if game.play.generate is None:
        raise UsageError(f"There are no cards to generate for rules: {game.rules}. Try `deckwright tune`.")
    if mix is not None and not (len(mix) == 3 and min(mix) >= 0 and 0 < sum(mix) < 1e9):
        raise UsageError("--mix is three shares, for easy, medium and hard cards: 30,40,30.")
    if max_grid is not None and not (min(max_grid) >= 1 and 2 <= max(max_grid) <= limits.GRID_SIDE):
        raise UsageError(f"--max-grid is columns by rows, such as 3x5, up to {limits.GRID_SIDE} each way.")
    if not 2 <= min_word <= max_word <= limits.GRID_SIDE:
        raise UsageError(
            f"Word lengths go from 2 to {limits.GRID_SIDE}, with --min-word no more than --max-word."
        )
    files = _begin(game, Path(out), target, seed)
    goal = GenerateGoal(target, count, add, mix, max_grid, (min_word, max_word), tuple(pins), seed)
    return _finish(game, Path(out), files, game.play.generate(game.model, goal, progress))


def tune(
    game: Game | StrPath,
    out: StrPath,
    *,
    target: float | None = None,
    points: bool = False,
    all_letters: bool = True,
    repeats: int = 3,
    budget: float = 30,
    pins: Iterable[str] = (),
    seed: int = 0,
    progress: Progress = quietly,
) -> Comparison:
    """Write a copy of a game with better dice, tiles or, with `points`, prices.

    It is never worse than its source.
    """
    game = as_game(game)
    play = game.play
    if not 1 <= repeats <= 6:
        raise UsageError("--repeats goes from 1 to 6.")
    if not 0 < budget <= _LONGEST_BUDGET:
        raise UsageError(f"--budget is in seconds, above 0 and up to {_LONGEST_BUDGET}.")
    files = _begin(game, Path(out), target, seed)
    goal = TuneGoal(target, points, all_letters, repeats, budget, tuple(pins), seed)
    return _finish(game, Path(out), files, play.tune(game.model, goal, progress))


def _begin(game: Game, out: Path, target: float | None, seed: int) -> dict[str, bytes]:
    """Whatever can be refused is refused before the search."""
    if target is not None and not 0 < target <= 1:
        raise UsageError("--target is a share above 0 and up to 1, such as 0.6.")
    require_seed(seed)
    if out.resolve().is_relative_to(game.path.resolve()):
        raise UsageError(f"--out must be outside {game.path}, which is left untouched.")
    require_empty(out)
    return game_files(game)


def _finish(game: Game, out: Path, files: dict[str, bytes], redesign: Redesign) -> Comparison:
    schemas = game.plugin.files(game.content.settings)
    for deck, records in redesign.decks.items():
        name = game.files[deck]
        set_aside = [plain(record) for record in game.content.decks[deck] if record.get("count") == 0]
        kept = [*records, *(record for record in set_aside if record not in records)]
        old = game.folder.texts.get(game.folder.shown(name), "")
        comments = [
            line
            for line in re.findall(r"\A(?:#.*\n)*", old)[0].splitlines(keepends=True)
            if "$schema=" not in line
        ]
        files[name] = deck_bytes(
            kept, name, shipped_schema(schemas[deck]), schema_heading(schemas[deck]) + "".join(comments)
        )
    write_new_folder(out, files)
    return Comparison(out, redesign.before, redesign.after, redesign.met, redesign.notes)
