"""A game as it was at a git revision."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.findings import has_errors
from deckwright.formats.folder import LFS_POINTER, Folder
from deckwright.project.discovery import SETTINGS_FILES, is_game
from deckwright.project.game import Game
from deckwright.project.git import Stored, commit_of, files_of, not_checked_out, unchanged
from deckwright.project.loading import read_game

_ALIKE = 0.5  # as for git's own renames


class Past(NamedTuple):
    game: Game | None  # None if there was none, or too little of one
    had_errors: bool = False
    unfetched: bool = False  # whether git lacks files that it needs
    was: Path | None = None  # its folder, if that was another


def gone_since(folder: Path, revision: str) -> list[Path]:
    """Those that were directly under a folder."""
    games = _gone(list(files_of(*commit_of(folder, revision))))
    return [folder / game.name for game in games if game.parent == folder.resolve()]


def _gone(files: Sequence[Stored]) -> list[Path]:
    sparse = {
        path for repository in {file.repository for file in files} for path in not_checked_out(repository)
    }
    return [
        game for game in _games_in(file for file in files if file.path not in sparse) if not is_game(game)
    ]


def _games_in(files: Iterable[Stored]) -> list[Path]:
    return list(dict.fromkeys(file.path.parent for file in files if file.path.name.lower() in SETTINGS_FILES))


@contextmanager
def game_at(folder: Path, revision: str, allow: Iterable[Path] = ()) -> Iterator[Past]:
    """The game's files last only as long as the block."""
    repository, commit = commit_of(folder, revision)
    files, now, allowed = list(files_of(repository, commit)), folder.resolve(), [p.resolve() for p in allow]
    then = now if now in _games_in(files) else _renamed_from(now, files)
    # Each file that the game could read, with the place where it would be now.
    wanted = {
        file: now / file.path.relative_to(then) if file.path.is_relative_to(then) else file.path
        for file in files
        if any(file.path.is_relative_to(path) or path.is_relative_to(file.path) for path in (then, *allowed))
    }
    with tempfile.TemporaryDirectory(prefix="deckwright-") as scratch:
        mirror = _Mirror(Path(scratch).resolve())
        whole = mirror.check_out(wanted)
        # A submodule that is empty now isn't the game's concern.
        unknown = any(not file.name and next(path.glob("*"), None) for file, path in wanted.items())
        for path in allowed:
            mirror.link(path, but=repository.top)
        if not is_game(mirror.of(then)):
            yield Past(None, False, unknown)
            return
        game, findings = read_game(mirror.of(then), [*allowed, *map(mirror.of, allowed)])
        was = None if then == now else Path(os.path.relpath(then))
        yield Past(game, has_errors(findings), unknown or (has_errors(findings) and not whole), was)


def _renamed_from(folder: Path, files: Sequence[Stored]) -> Path:
    """The most alike of the games that have gone; or else itself. Git would see only a staged rename."""
    by_path, current, lines = {file.path: file for file in files if file.name}, Folder(folder), {}
    for name in current.names():
        with suppress(Mistake):
            lines[name] = set(current.for_comparing(name).splitlines())

    def likeness(game: Path) -> float:
        pairs = ((new, by_path[game / name]) for name, new in lines.items() if game / name in by_path)
        both = ((new, set(file.contents().splitlines())) for new, file in pairs)
        return sum(len(new & old) / max(len(new), len(old), 1) for new, old in both) / max(1, len(lines))

    gone = {game: likeness(game) for game in _gone(files)}
    return max((game for game in gone if gone[game] >= _ALIKE), key=gone.__getitem__, default=folder)


class _Mirror:
    """A folder in which files lie as on the whole disk, so that relative paths lead where they did."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def of(self, path: Path) -> Path:
        return self._root / path.relative_to(path.anchor)

    def check_out(self, files: dict[Stored, Path]) -> bool:
        """Write the files, and say whether all had been fetched."""
        same, whole = unchanged(files), True
        # Links last, so that nothing is written through one.
        for file in sorted((file for file in files if file.name), key=lambda file: file.is_link):
            with suppress(OSError, ValueError):  # a name that this system can't hold
                if not (path := self._place(file.path)):
                    continue
                if file in same:
                    shutil.copyfile(files[file], path)
                elif file.is_link and file.is_fetched:
                    path.symlink_to(os.fsdecode(file.contents()))
                else:
                    path.write_bytes(data := file.contents())
                    whole &= not LFS_POINTER.match(data)
        return whole

    def link(self, folder: Path, but: Path) -> None:
        """What lies outside the repository has no past, so it is taken as it is now."""
        with suppress(OSError):
            if folder in but.parents:
                for each in folder.iterdir():
                    self.link(each, but)
            elif not folder.is_relative_to(but) and (path := self._place(folder)):
                path.symlink_to(folder)

    def _place(self, path: Path) -> Path | None:
        """With its folder made. None if a link is on the way."""
        if os.path.realpath(place := self.of(path)) != str(place):
            return None
        place.parent.mkdir(parents=True, exist_ok=True)
        return place
