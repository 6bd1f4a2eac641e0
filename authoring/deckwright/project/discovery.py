"""Which folders are games."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.wording import listed, suggestion

StrPath = str | os.PathLike[str]
SETTINGS_FILES = ("game.yaml", "game.yml")


def is_game(folder: Path) -> bool:
    try:
        return any(path.name.lower() in SETTINGS_FILES for path in folder.iterdir())
    except OSError:
        return False


def game_folder(path: StrPath) -> Path:
    """The folder itself; for one of a game's files, the game that it is in."""
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return path
    if os.path.isfile(path):  # noqa: PTH113
        return next((folder for folder in path.parents if is_game(folder)), path.parent)
    nearby = [str(folder) for folder in _games_in(path.parent) + _games_in(Path("content"))]
    raise UsageError(f"There is no folder {path}. {suggestion(str(path), nearby)}".strip())


def find_games(paths: Sequence[StrPath]) -> list[Path]:
    """With no paths, the current folder if it is a game, else every game under content/."""
    if not paths:
        found = [Path()] if is_game(Path()) else _games_in(Path("content"))
        if not found:
            raise UsageError(
                "There is no game here or under content/. Name a game's folder, "
                "or start one with `deckwright new`."
            )
        return found
    folders = [game_folder(path) for path in paths]
    found = [
        game for folder in folders for game in ([] if is_game(folder) else _games_in(folder)) or [folder]
    ]
    return list({folder.resolve(): folder for folder in found}.values())


def holds_games(folder: Path) -> bool:
    return is_game(folder) or bool(_games_in(folder))


def passed_over(found: Sequence[Path]) -> list[Path]:
    """Games under content/ that aren't found unless they are named."""
    folders = (path for pattern in ("*", "*/*") for path in sorted(Path("content").glob(pattern)))
    return [folder for folder in folders if folder not in found and is_game(folder)]


def require_own_names(folders: Sequence[Path]) -> None:
    """Games are written under their folders' names, so two of one name would replace each other."""
    names = [folder.resolve().name.casefold() for folder in folders]
    if twins := [folder for folder, name in zip(folders, names, strict=True) if names.count(name) > 1]:
        raise UsageError(
            f"{listed(twins)} would be written to the same folder. Print them with different --out."
        )


def _games_in(folder: Path) -> list[Path]:
    """Those whose game.yaml is missing or mistyped too, so that they fail rather than go unchecked."""
    try:
        below = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
        if not any(map(is_game, below)):
            return []
        return [
            path for path in below if is_game(path) or (folder.name == "content" and any(path.glob("*.y*ml")))
        ]
    except OSError:
        return []


def folder_name(folder: Path) -> str:
    return folder.absolute().name if folder.name not in ("", "..") else folder.resolve().name or "game"


def repository_top(folder: Path) -> Path:
    """Of the git repository that it is in; or else itself."""
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
