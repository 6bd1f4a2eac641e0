"""Git: the repository that a folder is in, and the files of one of its commits. Nothing is fetched."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.wording import quoted
from deckwright.formats.folder import LFS_POINTER
from deckwright.project.discovery import find_repository_root

UNFETCHED = (
    "some of its files at that revision aren't on this computer. Fetch them, with "
    "`git lfs fetch origin REV`, `git submodule update --init` or, in a partial clone, "
    "`git diff --stat REV -- GAME`"
)
# Git sets these for its hooks. They hold only for one repository, in the folder where a hook starts.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
# A partial clone fetches what it lacks. An older git can be stopped only by allowing it no protocol.
_OFFLINE = {"GIT_LFS_SKIP_SMUDGE": "1", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# Stands in for a file that a partial clone lacks, which is then treated as one that Git LFS lacks.
_ABSENT_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + 64 * b"0" + b"\n"


class Repository(NamedTuple):
    """A git repository, or a submodule."""

    top: Path
    git_dir: Path

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Run a git command and return its output. Raises UsageError if it fails."""
        top = self.top if self.top.is_dir() else self.git_dir  # a submodule may have moved since
        return _run_git(top, f"--git-dir={self.git_dir}", f"--work-tree={top}", *arguments, stdin=stdin)

    def ask(self, *arguments: str) -> str:
        """Return a git command's output as text, or nothing if it fails."""
        with suppress(UsageError):
            return os.fsdecode(self.run(*arguments)).rstrip("\n")
        return ""

    def resolve(self, revision: str) -> str:
        """Return the id of the commit that a revision names, or nothing."""
        return self.ask("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")


@dataclass(frozen=True)
class CommittedFile:
    """A file of a commit. Its path is where a checkout would put it."""

    repository: Repository
    path: Path
    object_id: str  # empty for a submodule whose commit isn't here
    is_link: bool = False
    is_fetched: bool = True

    def read(self) -> bytes:
        """Return the bytes that a checkout would write, or a Git LFS pointer if they aren't fetched."""
        if not self.is_fetched:
            return _ABSENT_POINTER
        run = self.repository.run
        data = run("cat-file", "blob", self.object_id)
        if pointer := LFS_POINTER.match(data):
            return self._read_from_lfs(pointer[1].decode()) or data
        if not self.is_link:
            path = self.path.relative_to(self.repository.top).as_posix()
            with suppress(UsageError):  # a filter that fails, as one does without its key
                return run("cat-file", "--filters", f"--path={path}", self.object_id)
        return data

    def _read_from_lfs(self, name: str) -> bytes:
        ask = self.repository.ask
        store = self.repository.top / ask("rev-parse", "--git-common-dir")
        path = store / (ask("config", "lfs.storage") or "lfs") / "objects" / name[:2] / name[2:4] / name
        return path.read_bytes() if _is_small_file(path.resolve()) else b""


def _run_git(folder: Path, *arguments: str, stdin: bytes = b"", as_hook: bool = False) -> bytes:
    dropped = () if as_hook else _HOOK_VARIABLES
    env = {name: value for name, value in os.environ.items() if name not in dropped} | _OFFLINE
    command = ["git", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, check=False, env=env)
    except OSError:
        raise UsageError("Comparing with a revision needs git, which isn't installed.") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ").split("\n")[0]
        raise UsageError(f"git can't give that revision of {folder}: {reason}")
    return done.stdout


def _ask_for_repository(folder: Path, as_hook: bool = False) -> Repository:
    flags = ("--show-toplevel", "--absolute-git-dir")
    asked = (_run_git(folder, "rev-parse", flag, as_hook=as_hook) for flag in flags)
    return Repository(*(Path(os.fsdecode(path).rstrip("\n")).resolve() for path in asked))


def _find_repository(folder: Path) -> Repository:
    """Return the repository that the environment names, if it must be that; else the one above."""
    named = None
    if "GIT_DIR" in os.environ:
        with suppress(UsageError):
            candidate = _ask_for_repository(Path(), as_hook=True)
            named = candidate if folder.is_relative_to(candidate.top) else None
    nearest = next(path for path in (folder, *folder.parents) if path.is_dir())
    try:
        # From the top, or git would take a game's files that pose as a repository, and run their filters.
        found = _ask_for_repository(find_repository_root(nearest))
    except UsageError:
        if named:
            return named
        raise
    return named if named and "GIT_WORK_TREE" in os.environ and named.top.is_relative_to(found.top) else found


def find_commit(folder: Path, revision: str) -> tuple[Repository, str]:
    """Return a revision's repository and commit. With submodules, the one that the user is in goes first."""
    nested = [_find_repository(folder.resolve())]
    while outer := nested[-1].ask("rev-parse", "--show-superproject-working-tree"):
        nested.append(_ask_for_repository(Path(outer)))
    own = next((each for each in nested if Path.cwd().is_relative_to(each.top)), nested[0])
    for repository in (own, nested[0]):
        if commit := repository.resolve(revision):
            return repository, commit
    remedy = "In CI, fetch its history first."
    raise UsageError(f"{quoted(revision)} is not a revision of this repository. {remedy}")


def list_committed_files(repository: Repository, commit: str) -> Iterator[CommittedFile]:
    """Yield a commit's files and those of its submodules, but none that is too large to be a game's."""
    sizes = _measure_objects(repository, commit)
    try:
        listing = repository.run("ls-tree", "-r", "-z", commit)
    except UsageError:
        raise UsageError(f"That revision can't be compared: {UNFETCHED}.") from None
    for entry in filter(None, listing.split(b"\0")):
        about, _, within = entry.partition(b"\t")
        mode, kind, name = about.decode().split()
        path = repository.top / os.fsdecode(within)
        if ".." in path.parts or not path.is_relative_to(repository.top):  # only a forged tree has such
            continue
        if kind == "commit":
            if inner := _find_submodule(repository, commit, path, name):
                yield from list_committed_files(inner, name)
            else:
                yield CommittedFile(repository, path, "")
        elif sizes.get(name, 0) <= limits.ASSET_BYTES:
            yield CommittedFile(repository, path, name, is_link=mode == "120000", is_fetched=name in sizes)


def _measure_objects(repository: Repository, commit: str) -> dict[str, int]:
    """Return the size of each object of a commit that is here. Asking for any other's would fetch it."""
    here = repository.ask("rev-list", "--objects", "--no-object-names", "--missing=allow-any", "-1", commit)
    sizes = repository.run("cat-file", "--batch-check=%(objectname) %(objectsize)", stdin=here.encode())
    return {name: int(size) for name, size in map(str.split, sizes.decode().splitlines())}


def _find_submodule(repository: Repository, commit: str, path: Path, its_commit: str) -> Repository | None:
    """Find a submodule that has `its_commit`. One since moved or removed is still kept by its name."""
    listing = repository.ask("config", "-z", "--blob", f"{commit}:.gitmodules", "--get-regexp", r"\.path$")
    paths = (entry.partition("\n") for entry in listing.split("\0"))
    keys = (key for key, _, place in paths if repository.top / place == path)
    modules = repository.git_dir.resolve() / "modules"
    stores = ((modules / key[len("submodule.") : -len(".path")]).resolve() for key in keys)
    for store in (path / ".git", *(store for store in stores if store.is_relative_to(modules))):
        inner = Repository(path, store)
        if store.exists() and inner.resolve(its_commit):
            return inner
    return None


def list_sparse_files(repository: Repository) -> set[Path]:
    """Return the files that a sparse checkout leaves out."""
    entries = repository.ask("ls-files", "-t", "-z").split("\0")
    return {repository.top / entry[2:] for entry in entries if entry.startswith("S ")}


def find_unchanged(files: Mapping[CommittedFile, Path]) -> set[CommittedFile]:
    """Return the files that are the same at their path. A filter may lose something, so git must tell."""
    same = set[CommittedFile]()
    for repository in {file.repository for file in files}:
        own = {
            file: path
            for file, path in files.items()
            if file.repository == repository and not file.is_link and _is_small_file(path)
        }
        lines = b"".join(map(_quote_path, own.values()))
        with suppress(UsageError):  # then each is read from the commit
            names = repository.run("hash-object", "--stdin-paths", stdin=lines).decode().split()
            same |= {file for file, name in zip(own, names, strict=True) if name == file.object_id}
    return same


def _quote_path(path: Path) -> bytes:
    """Write a path as a line that git reads back, whatever it holds."""
    return b'"%s"\n' % re.sub(rb'[\\"\r\n]', lambda sign: b"\\%03o" % sign[0][0], bytes(path))


def _is_small_file(path: Path) -> bool:
    with suppress(OSError, RuntimeError):
        return path.resolve() == path and path.is_file() and path.stat().st_size <= limits.ASSET_BYTES
    return False
