"""Find the folders that are games."""

import os
from collections.abc import Sequence
from pathlib import Path

from deckwright.core.errors import UsageError
from deckwright.core.wording import did_you_mean, listed

StrPath = str | os.PathLike[str]
SETTINGS_FILES = ("game.yaml", "game.yml")


def is_game(folder: Path) -> bool:
    """Tell whether the folder has a game.yaml, in any capitals."""
    try:
        return any(path.name.lower() in SETTINGS_FILES for path in folder.iterdir())
    except OSError:
        return False


def holds_games(folder: Path) -> bool:
    """Tell whether the folder is a game, or has games directly below it."""
    return is_game(folder) or bool(_list_games(folder))


def find_game_folder(path: StrPath) -> Path:
    """Return the path itself if it is a folder, or the folder of the game that a file belongs to."""
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return path
    if os.path.isfile(path):  # noqa: PTH113
        return next(filter(is_game, path.parents), path.parent)
    nearby = [str(folder) for folder in _list_games(path.parent) + _list_games(Path("content"))]
    raise UsageError(f"There is no folder {path}. {did_you_mean(str(path), nearby)}".strip())


def find_games(paths: Sequence[StrPath]) -> list[Path]:
    """Return the games at these paths. With none, return the current game, or else all under content/."""
    found = []
    for folder in map(find_game_folder, paths):
        found += [folder] if is_game(folder) else _list_games(folder) or [folder]
    if found:
        return list({folder.resolve(): folder for folder in found}.values())
    if found := [Path()] if is_game(Path()) else _list_games(Path("content")):
        return found
    raise UsageError(
        "There is no game here or under content/. Name a game's folder, or start one with `deckwright new`."
    )


def find_skipped_games(found: Sequence[Path]) -> list[Path]:
    """Return the games under content/ that `find_games` skipped, since they weren't named."""
    folders = (path for pattern in ("*", "*/*") for path in sorted(Path("content").glob(pattern)))
    return [folder for folder in folders if folder not in found and is_game(folder)]


def require_distinct_names(folders: Sequence[Path]) -> None:
    """Refuse games whose folders have the same name, since one's output would replace the other's."""
    names = [folder.resolve().name.casefold() for folder in folders]
    if clashing := [folder for folder, name in zip(folders, names, strict=True) if names.count(name) > 1]:
        remedy = "Print them with different --out."
        raise UsageError(f"{listed(clashing)} would be written to the same folder. {remedy}")


def get_folder_name(folder: Path) -> str:
    """Return a folder's name, even if its path is `.` or `..`."""
    return folder.name if folder.name not in ("", "..") else folder.resolve().name or "game"


def find_repository_root(folder: Path) -> Path:
    """Return the root of the git repository that holds the folder, or else the folder itself."""
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


def _list_games(folder: Path) -> list[Path]:
    """Return the games directly below a folder."""
    try:
        below = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
        if not any(map(is_game, below)):
            return []
        # In content/, one whose game.yaml is missing or mistyped should fail rather than go unchecked.
        is_content = folder.name == "content"
        return [path for path in below if is_game(path) or (is_content and any(path.glob("*.y*ml")))]
    except OSError:
        return []
