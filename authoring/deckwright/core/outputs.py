"""Write files whole or not at all, and never at the cost of a file that isn't ours.

Each output carries a stamp made from its own name. So a folder needs no list of its files, and a copy that
someone keeps under another name no longer counts as ours.
"""

import errno
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from deckwright.core.errors import OutputError
from deckwright.core.interrupts import uninterrupted

File = tuple[str, bytes]  # its name and its contents

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ENDINGS = (".pdf", ".png", ".json", ".html", ".svg", ".obj")
_STAGING = ".deckwright-unfinished"


def stamp(name: str) -> str:
    """The text that marks a file called `name` as our output."""
    return "deckwright-output-" + hashlib.sha256(os.fsencode(name)).hexdigest()[:12]


def json_file(name: str, data: dict[str, Any]) -> File:
    return name, (json.dumps(data | {"Generator": stamp(name)}, indent=2) + "\n").encode()


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or path.suffix not in _ENDINGS:
        return False
    try:
        mark, last = stamp(path.name).encode(), b""
        with path.open("rb") as file:
            while block := file.read(2**20):
                if mark in (last := last[-len(mark) :] + block):
                    return True
        return False
    except OSError:
        return False


def write_files(
    folder: Path,
    files: Iterable[File],
    *,
    sweep: str = "",
    force: bool = False,
    renamed: Mapping[str, str] | None = None,
) -> list[Path]:
    """Put all the files into `folder`, or none of them. Those to be `renamed` there move only with them.

    Earlier outputs that match the pattern `sweep` and weren't written again are removed. Without `force`, a
    file in the way that isn't ours stops everything.
    """
    with _changing(folder) as change:
        for name, data in files:
            target = folder / name
            if target.is_dir() or (os.path.lexists(target) and not force and not is_ours(target)):
                remedy = (
                    "Move it, or choose another --out." if target.is_dir() else "Move it, or add --force."
                )
                raise OutputError(f"{target} is in the way, and Deckwright didn't write it. {remedy}")
            change.write(name, data)
            del data  # before the next is made: each may be hundreds of megabytes
        written = [folder / name for name in change.names]
        matching = folder.glob(sweep) if sweep else ()
        change.stale += [path.name for path in matching if path.name not in change.names and is_ours(path)]
        for old, new in (renamed or {}).items():
            change.rename(old, new)
    return written


def write_new_folder(folder: Path, files: Mapping[str, bytes | Path]) -> None:
    """Make a folder that appears complete or not at all. It must be new or empty. A Path is copied."""
    require_empty(folder)
    with _changing(folder) as change:
        require_empty(folder)  # again, now that it is our turn
        for name, data in files.items():
            change.write(name, data)


def require_empty(folder: Path) -> None:
    with _plain_failure(folder):
        if os.path.lexists(folder) and (not folder.is_dir() or set(os.listdir(folder)) - {_STAGING}):  # noqa: PTH208
            raise OutputError(f"{folder} already exists and isn't empty. Name a new folder.")


class _Change:
    """New files wait in the staging folder until all can be moved in."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._new, self._old = folder, folder / _STAGING / "new", folder / _STAGING / "old"
        self.names: dict[str, None] = {}  # to move in: files, or whole folders
        self.stale: list[str] = []  # to remove

    def write(self, name: str, data: bytes | Path) -> None:
        with (path := self._place(name)).open("wb") as file:
            if isinstance(data, bytes):
                file.write(data)
            else:
                with data.open("rb") as source:
                    shutil.copyfileobj(source, file)
                if data.stat().st_mode & 0o100:  # a script still runs; but a copy is never read-only
                    path.chmod(path.stat().st_mode | 0o111)
            file.flush()
            os.fsync(file.fileno())  # a full disk may not show until here

    def rename(self, old: str, new: str) -> None:
        _keep(self._folder / old, self._place(new))
        self.stale.append(old)

    def _place(self, name: str) -> Path:
        self.names[Path(name).parts[0]] = None
        (self._new / name).parent.mkdir(parents=True, exist_ok=True)
        return self._new / name

    def make(self) -> None:
        """Move the new files in, keeping the old ones aside until all are in place."""
        self._old.mkdir()
        begun = []
        try:
            for name in [*self.names, *self.stale]:
                if os.path.lexists(target := self._folder / name):
                    _keep(target, self._old / name)
                begun.append(name)
                if name in self.names:
                    (self._new / name).replace(target)
                else:
                    target.unlink()
        except BaseException:
            for name in begun:
                with suppress(OSError):  # the file that refused to move is still the old one
                    if os.path.lexists(self._old / name):
                        (self._old / name).replace(self._folder / name)
                    elif os.path.lexists(self._folder / name):
                        (self._folder / name).replace(self._new / name)
            raise


def _keep(path: Path, copy: Path) -> None:
    # A link or a copy rather than a move, so that the name is never missing, even if we are killed.
    try:
        os.link(path, copy, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(path, copy, follow_symlinks=False)


@contextmanager
def _changing(folder: Path) -> Iterator[_Change]:
    """The change is made if the block ends well. From then on, Ctrl-C waits until all is cleared away."""
    with turn_at(folder), ExitStack() as ending:
        made, staging = [path for path in (folder, *folder.parents) if not path.exists()], folder / _STAGING
        try:
            shutil.rmtree(staging, ignore_errors=True)  # left by a run that was killed
            staging.mkdir(parents=True)
            yield (change := _Change(folder))
            ending.enter_context(uninterrupted())
            change.make()
        finally:
            with uninterrupted():
                shutil.rmtree(staging, ignore_errors=True)
                for path in made:
                    with suppress(OSError):  # removes only what a failure left empty
                        path.rmdir()


@contextmanager
def turn_at(folder: Path, purpose: str = "") -> Iterator[None]:
    """Runs that write to one folder take turns. A turn for another `purpose` may be held around that."""
    from filelock import FileLock, Timeout

    # Lock files stay behind, so each user has 256 for a purpose. Folders that share one take turns too.
    home = os.path.expanduser("~")  # noqa: PTH111 (unlike Path.home, it never raises)
    user, place = (hashlib.sha256(os.fsencode(path)).hexdigest() for path in (home, folder.resolve()))
    key = f"{user[:8]}-{purpose}{place[:2]}"
    with _plain_failure(folder):
        try:
            with FileLock(Path(tempfile.gettempdir()) / f"deckwright-{key}.lock", timeout=300):
                yield
        except Timeout:
            raise OutputError(f"Another run is still writing to {folder}. Try again when it ends.") from None


@contextmanager
def _plain_failure(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        if failure.errno in NO_ROOM:
            cause = "there is no room on the disk. Free some space"
        elif failure.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            cause = "it is read-only, or a file there is open in a viewer. Close it, or choose another --out"
        else:
            cause = f"{failure.strerror or failure}. Choose another --out"
        raise OutputError(f"Can't write to {folder}: {cause}. Nothing there was changed.") from None
