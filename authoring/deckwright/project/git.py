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
from deckwright.project.discovery import repository_top

UNFETCHED = (
    "some of its files at that revision aren't on this computer. Fetch them, with "
    "`git lfs fetch origin REV`, `git submodule update --init` or, in a partial clone, "
    "`git diff --stat REV -- GAME`"
)
# Git sets these for its hooks. They hold only for one repository, in the folder where a hook starts.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
# A partial clone fetches what it lacks. An older git can be stopped only by allowing it no protocol.
_OFFLINE = {"GIT_LFS_SKIP_SMUDGE": "1", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# Stands in for a file that a partial clone lacks, which is then treated as one that Git LFS lacks.
_ABSENT = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + 64 * b"0" + b"\n"


class Repository(NamedTuple):
    top: Path
    store: Path  # its .git folder

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        top = self.top if self.top.is_dir() else self.store  # a submodule may have moved since
        return _git(top, f"--git-dir={self.store}", f"--work-tree={top}", *arguments, given=given)

    def answer(self, *arguments: str) -> str:
        """Nothing, if git has none."""
        with suppress(UsageError):
            return os.fsdecode(self.run(*arguments)).rstrip("\n")
        return ""

    def commit(self, revision: str) -> str:
        return self.answer("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")


@dataclass(frozen=True)
class Stored:
    """A file of a commit. Its path is where a checkout would put it."""

    repository: Repository
    path: Path
    name: str  # of its object; none for a submodule whose commit isn't here
    is_link: bool = False
    is_fetched: bool = True

    def contents(self) -> bytes:
        """As a checkout would write them. For a file that hasn't been fetched, a Git LFS pointer."""
        if not self.is_fetched:
            return _ABSENT
        run, within = self.repository.run, self.path.relative_to(self.repository.top).as_posix()
        data = run("cat-file", "blob", self.name)
        if pointer := LFS_POINTER.match(data):
            return self._from_lfs(pointer[1].decode()) or data
        with suppress(UsageError):  # a filter that fails, as one does without its key
            return data if self.is_link else run("cat-file", "--filters", f"--path={within}", self.name)
        return data

    def _from_lfs(self, name: str) -> bytes:
        answer = self.repository.answer
        store = self.repository.top / answer("rev-parse", "--git-common-dir")
        path = store / (answer("config", "lfs.storage") or "lfs") / "objects" / name[:2] / name[2:4] / name
        return path.read_bytes() if _is_small_file(path.resolve()) else b""


def _git(folder: Path, *arguments: str, given: bytes = b"", hook: Mapping[str, str] | None = None) -> bytes:
    environment = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            input=given,
            capture_output=True,
            check=False,
            env={**environment, **_OFFLINE, **(hook or {})},
        )
    except OSError:
        raise UsageError("Comparing with a revision needs git, which isn't installed.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ").split("\n")[0]
        raise UsageError(f"git can't give that revision of {folder}: {said}")
    return done.stdout


def _found_from(folder: Path, hook: Mapping[str, str] | None = None) -> Repository:
    asked = (_git(folder, "rev-parse", flag, hook=hook) for flag in ("--show-toplevel", "--absolute-git-dir"))
    return Repository(*(Path(os.fsdecode(path).rstrip("\n")).resolve() for path in asked))


def _repository_of(folder: Path) -> Repository:
    """The one that the environment names, if it must be that; else the one found by looking upwards."""
    hook = {name: os.environ[name] for name in _OF_A_HOOK if name in os.environ}
    named = None
    with suppress(UsageError):
        named = _found_from(Path(), hook) if "GIT_DIR" in hook else None
    named = named if named and folder.is_relative_to(named.top) else None
    try:
        # From the top, or git would take a game's files that pose as a repository, and run their filters.
        found = _found_from(repository_top(next(path for path in (folder, *folder.parents) if path.is_dir())))
    except UsageError:
        if named:
            return named
        raise
    return named if named and "GIT_WORK_TREE" in hook and named.top.is_relative_to(found.top) else found


def commit_of(folder: Path, revision: str) -> tuple[Repository, str]:
    """For a folder in a submodule, a revision is first that of the repository in which the user stands."""
    nested = [_repository_of(folder.resolve())]
    while outer := nested[-1].answer("rev-parse", "--show-superproject-working-tree"):
        nested.append(_found_from(Path(outer)))
    own = next((each for each in nested if Path.cwd().is_relative_to(each.top)), nested[0])
    for repository in (own, nested[0]):
        if commit := repository.commit(revision):
            return repository, commit
    raise UsageError(
        f"{quoted(revision)} is not a revision of this repository. In CI, fetch its history first."
    )


def files_of(repository: Repository, commit: str) -> Iterator[Stored]:
    """Yield a commit's files and those of its submodules, but none that is too large to be a game's."""
    sizes = _measure_objects(repository, commit)
    try:
        listing = repository.run("ls-tree", "-r", "-z", commit)
    except UsageError:
        raise UsageError(f"That revision can't be compared: {UNFETCHED}.") from None
    for entry in filter(None, listing.split(b"\0")):
        about, _, within = entry.partition(b"\t")
        (mode, kind, name), path = about.decode().split(), repository.top / os.fsdecode(within)
        if ".." in path.parts or not path.is_relative_to(repository.top):  # only a forged tree has such
            continue
        if kind == "commit":
            inner = _submodule(repository, commit, path, name)
            yield from files_of(inner, name) if inner else [Stored(repository, path, "")]
        elif sizes.get(name, 0) <= limits.ASSET_BYTES:
            yield Stored(repository, path, name, is_link=mode == "120000", is_fetched=name in sizes)


def _measure_objects(repository: Repository, commit: str) -> dict[str, int]:
    """Return the size of each object of a commit that is here. Asking for any other's would fetch it."""
    here = repository.answer(
        "rev-list", "--objects", "--no-object-names", "--missing=allow-any", "-1", commit
    )
    sizes = repository.run("cat-file", "--batch-check=%(objectname) %(objectsize)", given=here.encode())
    return {name: int(size) for name, size in map(str.split, sizes.decode().splitlines())}


def _submodule(repository: Repository, commit: str, path: Path, its_commit: str) -> Repository | None:
    """One that has since been moved or removed still has its store, under the name that it was added by."""
    listing = repository.answer("config", "-z", "--blob", f"{commit}:.gitmodules", "--get-regexp", r"\.path$")
    paths = (entry.partition("\n") for entry in listing.split("\0"))
    keys = (key for key, _, place in paths if repository.top / place == path)
    modules = repository.store.resolve() / "modules"
    stores = ((modules / key[len("submodule.") : -len(".path")]).resolve() for key in keys)
    for store in (path / ".git", *(store for store in stores if store.is_relative_to(modules))):
        inner = Repository(path, store)
        if store.exists() and inner.commit(its_commit):
            return inner
    return None


def not_checked_out(repository: Repository) -> set[Path]:
    """What a sparse checkout leaves out."""
    entries = repository.answer("ls-files", "-t", "-z").split("\0")
    return {repository.top / entry[2:] for entry in entries if entry.startswith("S ")}


def unchanged(files: Mapping[Stored, Path]) -> set[Stored]:
    """Those that git would store again from that path. A filter may lose something, so only git can tell."""
    same = set[Stored]()
    for repository in {file.repository for file in files}:
        own = {
            file: path
            for file, path in files.items()
            if file.repository == repository and not file.is_link and _is_small_file(path)
        }
        lines = b"".join(b'"%s"\n' % re.sub(rb'[\\"\r\n]', _octal, bytes(path)) for path in own.values())
        with suppress(UsageError):  # then each is read from the commit
            names = repository.run("hash-object", "--stdin-paths", given=lines).decode().split()
            same |= {file for file, name in zip(own, names, strict=True) if name == file.name}
    return same


def _octal(sign: re.Match[bytes]) -> bytes:
    return b"\\%03o" % sign[0][0]


def _is_small_file(path: Path) -> bool:
    with suppress(OSError, RuntimeError):
        return path.resolve() == path and path.is_file() and path.stat().st_size <= limits.ASSET_BYTES
    return False
