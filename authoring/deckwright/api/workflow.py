"""`workflow`: GitHub checks a repository's games."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckwright.ci.packages import package_of
from deckwright.ci.workflow import FOLDER, NAME, named_in, workflow_text
from deckwright.core.errors import ContentError, OutputError, UsageError
from deckwright.core.findings import Finding
from deckwright.core.outputs import write_files
from deckwright.loading.discovery import StrPath, find_games, game_folder, holds_games, repository_top
from deckwright.loading.settings import read_game_settings
from deckwright.reading.folder import Folder
from deckwright.rules.registry import entry_point, rules_names


def write_workflow(paths: Sequence[StrPath], force: bool) -> list[Path]:
    """For these games, and those that it checks already. Nothing is written if it is up to date.

    With a wheel of Deckwright, and of the games' rules, unless they were installed from a git address.
    """
    top = repository_top(Path(os.path.commonpath([game_folder(path).resolve() for path in paths or ["."]])))
    folder = Path(os.path.relpath(top)) / FOLDER if Path.cwd().anchor == top.anchor else top / FOLDER
    old = (folder / NAME).read_text("utf-8", "replace") if (folder / NAME).is_file() else ""
    earlier = [top / name for name in named_in(old) if holds_games(top / name)]
    asked = paths or [path for path in (Path(), Path("content")) if holds_games(path)]
    games = sorted({game.resolve() for game in find_games([*asked, *earlier])})
    if not all(game.is_relative_to(top) for game in games):
        raise UsageError(f"Some of those games are outside {top}. Name those of one repository.")
    # Ours come first among the rules, and so Deckwright among the packages.
    points = map(entry_point, [rules_names()[0], *map(_rules_of, games)])
    packages = list(map(package_of, {point.dist and point.dist.name: point for point in points}.values()))
    wheels = [package.wheel for package in packages if package.wheel]
    sources = [package.address for package in packages if package.address]
    sources += [f"{FOLDER}/{name}" for name, _ in wheels]
    text = workflow_text(sources, [game.relative_to(top) for game in games])
    if text == old and not force and all((folder / name).exists() for name, _ in wheels):
        return []
    if old and not force:
        raise OutputError(
            f"{folder / NAME} already exists. `deckwright workflow --force`, with any new games' folders, "
            "writes it anew: its games stay, and edits of your own don't."
        )
    return write_files(folder, [(NAME, text.encode()), *wheels], force=force)


def _rules_of(game: Path) -> str:
    if (settings := read_game_settings(Folder(game), findings := list[Finding]())) is None:
        raise ContentError(findings)
    return str(settings["rules"])
