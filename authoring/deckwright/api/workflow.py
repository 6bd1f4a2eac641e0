"""`workflow`: GitHub checks a repository's games."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckwright.ci.packages import package_of
from deckwright.ci.workflow import FOLDER, NAME, workflow_text
from deckwright.core.errors import ContentError, OutputError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.outputs import write_files
from deckwright.loading.discovery import StrPath, find_games, is_game, repository_top
from deckwright.loading.settings import read_game_settings
from deckwright.reading.folder import Folder
from deckwright.rules.registry import entry_point, rules_names


def write_workflow(paths: Sequence[StrPath], force: bool) -> list[Path]:
    """With a wheel of Deckwright, and of the games' rules, unless they were installed from a git address."""
    games = [game.resolve() for game in find_games(paths)]
    top = repository_top(Path(os.path.commonpath(games)) if paths else Path())
    if not all(game.is_relative_to(top) for game in games):
        raise UsageError(f"Some of those games are outside {top}. Name those of one repository.")
    # Ours come first among the rules, and so Deckwright among the packages.
    points = map(entry_point, [rules_names()[0], *map(_rules_of, games)])
    packages = list(map(package_of, {point.dist and point.dist.name: point for point in points}.values()))
    wheels = [package.wheel for package in packages if package.wheel]
    sources = [package.address for package in packages if package.address]
    # Where `check` finds the games by itself, it will find those that are added later too.
    is_usual = games == [top] or (not is_game(top) and all(game.parent == top / "content" for game in games))
    named = [] if is_usual else [game.relative_to(top).as_posix() for game in games]
    text = workflow_text([*sources, *(f"{FOLDER}/{name}" for name, _ in wheels)], named)
    folder = Path(os.path.relpath(top)) / FOLDER if Path.cwd().anchor == top.anchor else top / FOLDER
    if os.path.lexists(folder / NAME) and not force:
        raise OutputError(
            f"{folder / NAME} already exists. Add your games to it, or add --force to replace it."
        )
    return write_files(folder, [(NAME, text.encode()), *wheels], force=force)


def _rules_of(game: Path) -> str:
    if (settings := read_game_settings(Folder(game), findings := list[Finding]())) is None:
        raise ContentError(findings)
    return str(settings["rules"])
