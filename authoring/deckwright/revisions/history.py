"""A game as it was at a git revision."""

import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.findings import has_errors
from deckwright.core.wording import quoted
from deckwright.loading.discovery import is_game
from deckwright.loading.game import Game
from deckwright.loading.games import read_game

_FILE, _LINK = b"100", b"120"  # how git's modes begin


class Past(NamedTuple):
    game: Game | None  # None if there was none, or too little of one
    had_errors: bool


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments], input=given, capture_output=True, check=False
        )
    except OSError:
        raise UsageError("Comparing with a revision needs git, which isn't installed.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ").split("\n")[0]
        raise UsageError(f"git can't give that revision of {folder}: {said}")
    return done.stdout


def _commit(folder: Path, revision: str) -> tuple[Path, str]:
    """The repository's top folder, and the commit's full name."""
    near = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.is_dir())
    top = Path(
        _git(near, "rev-parse", "--show-toplevel").decode(errors="surrogateescape").rstrip("\n")
    ).resolve()
    try:
        return top, _git(
            top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        ).decode().strip()
    except UsageError:
        raise UsageError(
            f"{quoted(revision)} is not a revision of this repository. In CI, fetch its history first."
        ) from None


def games_at(folder: Path, revision: str) -> list[Path]:
    """The games that were directly under a folder."""
    top, commit = _commit(folder, revision)
    within = folder.resolve().relative_to(top)
    paths = [PurePosixPath(name) for name, _, _ in _entries(top, commit, [within])]
    return [
        folder / path.parent.name
        for path in paths
        if path.stem == "game" and Path(path.parent.parent) == within
    ]


def _entries(top: Path, commit: str, folders: Iterable[Path]) -> Iterator[tuple[str, bytes, bytes]]:
    """Each file's path, mode and object name."""
    listing = _git(
        top,
        "--literal-pathspecs",
        "ls-tree",
        "-r",
        "-l",
        "-z",
        commit,
        "--",
        *(f.as_posix() for f in folders),
    )
    for entry in filter(None, listing.split(b"\0")):
        about, _, path = entry.partition(b"\t")
        mode, kind, name, size = about.split()
        if kind == b"blob" and int(size) <= limits.ASSET_BYTES:
            yield path.decode(errors="surrogateescape"), mode[:3], name


@contextmanager
def game_at(folder: Path, revision: str, allow: Iterable[Path] = ()) -> Iterator[Past]:
    """The game's files last only as long as the block."""
    top, commit = _commit(folder, revision)
    inside = [
        path.resolve().relative_to(top) for path in (folder, *allow) if path.resolve().is_relative_to(top)
    ]
    entries = list(_entries(top, commit, inside))
    contents = _git(top, "cat-file", "--batch", given=b"".join(name + b"\n" for _, _, name in entries))
    with tempfile.TemporaryDirectory(prefix="deckwright-") as scratch:
        root, position, links = Path(scratch).resolve(), 0, []
        for name, mode, _ in entries:
            start = contents.index(b"\n", position) + 1
            position = start + int(contents[position:start].split()[2]) + 1
            path = (root / name).resolve()
            if path.is_relative_to(root):
                with suppress(OSError):  # a name that this system can't hold
                    path.parent.mkdir(parents=True, exist_ok=True)
                    if mode == _FILE:
                        path.write_bytes(contents[start : position - 1])
                    elif mode == _LINK:
                        links.append((path, contents[start : position - 1].decode(errors="replace")))
        for path, target in links:  # last, so that nothing is written through one
            with suppress(OSError, ValueError):
                if path.parent.resolve() == path.parent:
                    path.symlink_to(target)
        old = root / inside[0]
        if is_game(old):
            game, findings = read_game(old, [*allow, *(root / path for path in inside[1:])])
            yield Past(game, has_errors(findings))
        else:
            yield Past(None, False)
