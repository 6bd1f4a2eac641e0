"""`generate` and `tune`: a new game folder beside an untouched source."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.outputs import require_empty, write_new_folder
from deckwright.core.tasks import Progress, quietly
from deckwright.core.wording import listed, printable, quoted
from deckwright.editing.copying import Copy, copy_of
from deckwright.editing.rewriting import put_entries
from deckwright.project.discovery import StrPath
from deckwright.project.game import Game
from deckwright.project.loading import read_game, valid_game
from deckwright.rules.interface import Designer
from deckwright.rules.options import read_options
from deckwright.stages.analysing import require_seed
from deckwright.stages.laying_out import lay_out

# Any game's `tune` has always taken these, so where they mean nothing they get a note and not a refusal.
# It has taken `points=False` too.
_ALWAYS_TAKEN = ("all_letters", "repeats")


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
    add: bool | None = None,
    target: float | None = None,
    mix: tuple[float, float, float] | None = None,
    max_grid: tuple[int, int] | None = None,
    min_word: int | None = None,
    max_word: int | None = None,
    pins: Iterable[str] | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    **options: Any,
) -> Comparison:
    """Write a copy of a game with new cards. Its rules say which options they take, and may add others."""
    game = valid_game(game)
    options |= {"count": count, "add": add, "target": target, "mix": mix, "max_grid": max_grid, "pins": pins}
    options |= {"min_word": min_word, "max_word": max_word}
    generator = game.offered(game.plugin.generator, "cards to generate")
    return _redesign(game, generator, options, Path(out), seed, progress, replacing=True)


def tune(
    game: Game | StrPath,
    out: StrPath,
    *,
    target: float | None = None,
    points: bool | None = None,
    all_letters: bool | None = None,
    repeats: int | None = None,
    budget: float | None = None,
    pins: Iterable[str] | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    **options: Any,
) -> Comparison:
    """Write a better balanced copy of a game. Its rules say which options they take, and may add others."""
    game = valid_game(game)
    tuner = game.offered(game.plugin.tuner, "way to tune them")
    options |= {"target": target, "points": points, "all_letters": all_letters, "repeats": repeats}
    options |= {"budget": budget, "pins": pins}
    declared = {option.name for option in tuner.options}
    idle = [name for name in _ALWAYS_TAKEN if name not in declared and options.pop(name) is not None]
    if "points" not in declared and not points:
        del options["points"]
    comparison = _redesign(game, tuner, options, Path(out), seed, progress, replacing=False)
    notes = (f"The option {quoted(name)} does nothing under rules: {game.rules}." for name in idle)
    return replace(comparison, notes=(*comparison.notes, *notes))


def _redesign(
    game: Game,
    designer: Designer[Any],
    asked: Mapping[str, Any],
    out: Path,
    seed: int,
    progress: Progress,
    replacing: bool,
) -> Comparison:
    # Whatever can be refused is refused before the search.
    options = read_options(asked, designer.options, game.plugin.title)
    require_seed(seed)
    if out.resolve().is_relative_to(game.path.resolve()):
        raise UsageError(f"--out must be outside {game.path}, which is left untouched.")
    require_empty(out)
    copy = copy_of(game)
    redesign = designer.design(game.model, options, seed, progress)
    notes = [*redesign.notes, *put_entries(game, copy, redesign.entries, replacing), *_left_out(game, copy)]
    write_new_folder(out, copy.files, copy.originals)
    return Comparison(out, redesign.before, redesign.after, redesign.met, (*notes, *_upset(game, out)))


def _left_out(game: Game, copy: Copy) -> Iterator[str]:
    for what, names in copy.left_out.items():
        yield printable(f"Not copied, as {what}: {listed(names)}.")
    if game.folder.allow:
        lay_out(game)  # opens the pictures that its faces use
        if outside := sorted(name for name in game.folder.opened if copy.name_of(name) not in copy.files):
            yield printable(f"Not copied, as outside the game, though it uses them: {listed(outside)}.")


def _upset(game: Game, out: Path) -> list[str]:
    """The searches know nothing of a designer's own checks."""
    if not game.checks:
        return []
    from deckwright.checks.judging import all_hold

    new, findings = read_game(out, game.folder.allow)
    if new and not has_errors(findings) and all_hold(new.checks):
        return []
    return ["The new game fails some of the checks in game.yaml. `deckwright check` on it says which."]
