"""A game's folder: the one door through which its files are read."""

import os
import re
import threading
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from deckwright.core import limits
from deckwright.core.errors import ContentError, Mistake
from deckwright.core.findings import Finding
from deckwright.core.located import Location
from deckwright.core.wording import closest, listed, quoted
from deckwright.formats.decoding import decode

# --- What a file's name says of it.

YAML = (".yaml", ".yml")
WORKBOOKS = (".xlsx", ".ods")
TABLES = (".csv", ".tsv", ".xlsx")
JSON = ".json"
# Found by a deck's name only if no other is: a game may keep cards.ods beside the cards.csv made from it.
LAST_RESORTS = (JSON, ".ods")
DECKS = YAML + TABLES + LAST_RESORTS


def is_table(name: str) -> bool:
    return name.lower().endswith(TABLES + WORKBOOKS)


def kept_aside(name: str, is_taken: Callable[[str], bool]) -> str:
    """A name under which a deck's old file is no longer read."""
    return next(kept for number in count() if not is_taken(kept := f"{name}.{number or ''}bak"))


def is_schema(name: str) -> bool:
    return re.search(r"(^|[._-])schema\.json$", name.lower()) is not None


def is_called(name: str, stem: str) -> bool:
    """Whether `Folder.find` would take this file for `stem`."""
    return comparable_name(Path(name).stem) == comparable_name(stem)


def composed_name(name: str) -> str:
    return unicodedata.normalize("NFC", _from_file_system(name))


def comparable_name(name: str) -> str:
    return composed_name(name).lower()


def _from_file_system(name: str) -> str:
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace") if os.name != "nt" else name


# --- What has been read of a game that is loaded again and again, so that a save costs only what it changed.

_VERSIONS = 3  # of one file: as it is, as an edit would have it, and as Undo would
_MOST_PASSED = 200_000


class Memory:
    def __init__(self) -> None:
        self._read: dict[Hashable, dict[bytes, Any]] = {}
        self._passed: dict[Hashable, set[str]] = {}
        self._lock = threading.Lock()

    def recall(self, what: Hashable, data: bytes) -> Any:
        """None if these bytes haven't been read in that way."""
        with self._lock:
            return self._read.get(what, {}).get(data)

    def keep(self, what: Hashable, data: bytes, read: Any) -> None:
        with self._lock:
            versions = self._read.setdefault(what, {})
            versions.pop(data, None)
            versions[data] = read
            if len(versions) > _VERSIONS:
                del versions[next(iter(versions))]

    def passed(self, schema: Hashable) -> set[str]:
        """The entries, written out, that have passed this schema. The caller adds to them."""
        with self._lock:
            if sum(map(len, self._passed.values())) > _MOST_PASSED:
                self._passed.clear()
            return self._passed.setdefault(schema, set())


# --- A game's folder: the one door through which its files are read.

T = TypeVar("T")

# What stands in for a file until Git LFS fetches it.
LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\r?\noid sha256:([0-9a-f]{64})\r?\n")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".numbers")
_NO_DECKS = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".pdf", ".ttf", ".otf", ".woff", ".woff2")


class Folder:
    """Reads files by the names that a game gives them, and refuses any that lead outside."""

    def __init__(self, path: Path, allow: Iterable[Path] = (), memory: Memory | None = None) -> None:
        self.path, self.memory = path, memory
        self.allow = tuple(allow)
        self._roots = [Path(os.path.realpath(root)) for root in (path, *self.allow)]
        self.texts: dict[str, str] = {}  # by shown name, for quoting source lines
        self.opened: set[str] = set()
        self.values: dict[str, int] = {}  # how many each document holds
        self._drafts: dict[Path, bytes] = {}

    def with_draft(self, name: str, data: bytes) -> "Folder":
        """Another, in which that file has these bytes."""
        folder = Folder(self.path, self.allow, self.memory)
        folder._drafts = self._drafts | {self.resolve(name): data}
        return folder

    def remembered(
        self, name: str, how: Hashable, read: Callable[["Folder", list[Finding]], T], findings: list[Finding]
    ) -> T:
        """What `read` makes of that file alone, which is shared and so must never be changed."""
        try:
            data = self.read(name) if self.memory else b""
        except Mistake:
            return read(self, findings)  # which says why
        if not self.memory:
            return read(self, findings)
        if (known := self.memory.recall(what := (self.shown(name), how), data)) is None:
            folder, found = self.with_draft(name, data), list[Finding]()
            try:
                known = read(folder, found), found, folder.texts
            except ContentError:
                self.texts |= folder.texts
                findings += found
                raise
        self.memory.keep(what, data, known)
        result: T = known[0]
        findings += known[1]
        self.texts |= known[2]
        return result

    def passed(self, schema: Hashable) -> set[str] | None:
        return self.memory.passed(schema) if self.memory else None

    def top_of(self, name: str) -> Location:
        return Location(self.shown(name))

    def shown(self, name: str) -> str:
        """The file's name in findings."""
        return (self.path / name).as_posix()

    def names(self, within: str = "") -> list[str]:
        """What is in the folder or one below it, without hidden files and office lock files."""
        try:
            entries = sorted(path.name for path in self._locate(within).iterdir())
        except OSError:
            return []
        prefix = f"{within}/" if within else ""
        return [prefix + name for name in entries if not name.startswith((".", "~$"))]

    def find(self, stem: str, suffixes: tuple[str, ...]) -> str | None:
        """The one file called `stem` with one of the endings, in any case."""
        wanted = {comparable_name(stem + suffix) for suffix in suffixes}
        found = [name for name in self.names(stem.rpartition("/")[0]) if comparable_name(name) in wanted]
        if len(found) > 1:
            message = f"{quoted(stem)} exists in more than one format: {listed(found)}"
            raise Mistake("two-formats", message, "Keep one, and move the rest out of the folder.")
        return found[0] if found else None

    def require(self, stem: str, suffixes: tuple[str, ...], others: Iterable[str] = ()) -> str:
        """As `find`, but a missing file is a mistake. `others` are stems that aren't misspellings of it."""
        if name := self.find(stem, suffixes):
            return name
        strays = [name for name in self.names() if Path(name).stem.lower() not in {*others} - {stem}]
        strays = [name for name in strays if not is_schema(name) and not self._is_another_kind(name)]
        stems = {name.partition(".")[0]: name for name in strays if "." in name}
        near = stems.get(closest(stem, stems, 0.7) or "") or next(
            (n for n in strays if n.startswith(stem)), None
        )
        remedy = _renaming(near, stem, suffixes) if near else "Add it."
        raise Mistake("missing-file", f"this game has no {stem}.yaml", remedy)

    def _is_another_kind(self, name: str) -> bool:
        """A folder, a picture or a font can't be made a deck by renaming it."""
        return name.lower().endswith(_NO_DECKS) or (self.path / name).is_dir()

    def resolve(self, name: str) -> Path:
        path = self._locate(name)
        if os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it never raises)
            return path
        if os.path.isdir(path):  # noqa: PTH112
            raise Mistake("missing-file", f"{quoted(name)} is a folder, not a file", "Name a file.")
        # By the stem: any two pictures of a folder have most of their paths in common.
        within, _, last = name.replace("\\", "/").rpartition("/")
        stems = {Path(other).stem: other for other in self.names(within)}
        near = closest(Path(last).stem, stems, 0.7)
        hint = f"Did you mean {quoted(stems[near], 200)}? " if near else ""
        message = f"there is no file {quoted(name)}"
        raise Mistake("missing-file", message, f"{hint}Paths start from the game's folder.")

    def _locate(self, name: str) -> Path:
        """Find a path as Windows and macOS do, whatever its capitals and however its accents are stored."""
        if os.path.lexists(path := self._inside(name)):
            return path
        found = ""
        for part in name.replace("\\", "/").split("/"):
            typed = f"{found}/{part}" if found else part or "/"
            if os.path.lexists(self.path / _for_file_system(typed)):
                found = typed
                continue
            try:
                nearby = self.names(found)
            except Mistake:  # a folder on the way that may not be listed
                return path
            alike = [each for each in nearby if comparable_name(each) == comparable_name(typed)]
            alike = [each for each in alike if composed_name(each) == composed_name(typed)][:1] or alike
            if len(alike) > 1:
                message = f"{quoted(name)} could be {listed(map(quoted, alike), 'or')}"
                raise Mistake("missing-file", message, "Rename one: on Windows and macOS they are the same.")
            if not alike:
                return path
            found = alike[0]
        return self._inside(found)

    def holds(self, real: Path) -> bool:
        """Whether a path with no links in it may be read."""
        return any(real.is_relative_to(root) for root in self._roots)

    def _inside(self, name: str) -> Path:
        relative = name.replace("\\", "/")
        remedy = "Copy it into the game's folder, or name its folder with --allow."
        outside = Mistake("outside-folder", f"{quoted(name)} is outside the game's folder", remedy)
        # On Windows even looking at //host/share would reach the network.
        if (
            "://" in relative
            or relative.startswith("//")
            or (os.name != "nt" and PureWindowsPath(name).drive)
        ):
            raise outside
        try:
            path = Path(os.path.realpath(self.path / _for_file_system(relative)))
        except (OSError, ValueError):
            raise Mistake("missing-file", f"{quoted(name)} can't be a file's name", "Rename it.") from None
        if not self.holds(path):
            raise outside
        return path

    def read(self, name: str, most: int = limits.FILE_BYTES) -> bytes:
        if LFS_POINTER.match(data := self.stored(name, most)):
            message = f"{quoted(name)} is only a pointer to a file in Git LFS"
            raise Mistake("unreadable-file", message, "Install Git LFS, and run `git lfs pull`.")
        return data

    def stored(self, name: str, most: int = limits.ASSET_BYTES) -> bytes:
        """Whatever is there, to be copied or compared."""
        try:
            with (path := self.resolve(name)).open("rb") as file:
                too_big = os.fstat(file.fileno()).st_size > most
                data = self._drafts[path] if path in self._drafts else b"" if too_big else file.read()
        except OSError as failure:
            message = f"{quoted(name)} can't be read: {failure.strerror}"
            raise Mistake(
                "unreadable-file", message, "Close it elsewhere, and check its permissions."
            ) from None
        if too_big:
            raise Mistake("limit", f"{quoted(name)} is larger than {most // 2**20} MB", "Make it smaller.")
        self.opened.add(name)
        return data

    def for_comparing(self, name: str) -> bytes:
        """Its bytes, whichever line ends a checkout gave it."""
        return self.stored(name).replace(b"\r\n", b"\n")

    def text(
        self,
        name: str,
        most: int = limits.FILE_BYTES,
        at: Location | None = None,
        encoding: str | None = None,
    ) -> str:
        """The file's text. A file that can't be had is reported `at` the line that names it."""
        try:
            text = decode(self.read(name, most), self.shown(name), encoding)
        except Mistake as mistake:
            raise ContentError([mistake.at(at or Location(self.shown(name)))]) from None
        self.texts[self.shown(name)] = text
        return text


def _renaming(name: str, stem: str, suffixes: tuple[str, ...]) -> str:
    endings = [ending.lower() for ending in Path(name).suffixes]
    if ".xlsx" in suffixes and endings and endings[-1] in _OTHER_SPREADSHEETS:
        return f"{quoted(name)} is in a format that isn't read. Save it as {stem}.xlsx or {stem}.csv."
    ending = next((ending for ending in endings if ending in suffixes), ".yaml")
    return f"Rename {quoted(name)} to {stem}{ending}, if that is the one."


def _for_file_system(name: str) -> str:
    """Under an ASCII locale, names on disk are still UTF-8."""
    return name if os.name == "nt" else os.fsdecode(name.encode("utf-8", "surrogateescape"))
