"""One of a game's files, opened for editing; and a draft of it, saved."""

import codecs
import hashlib
import os
import re
import stat
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, DeckwrightError, Mistake, OutputError
from deckwright.core.findings import Finding, has_errors
from deckwright.core.wording import printable, quoted
from deckwright.editing.documents import Document
from deckwright.editing.values import Unsafe, differences, shared_start
from deckwright.formats.decoding import composed, decode, encoding_of
from deckwright.formats.documents import read_document
from deckwright.formats.folder import JSON, WORKBOOKS, Folder

# --- Edited text back to the bytes of its file: the same encoding, and each line's own ending.

_END = re.compile("(\r\r\n|\r\n|\r|\n)")


def encoded(original: bytes, old: str, new: str) -> bytes:
    """`old` is the text of the `original` as it is read, which hides marks, line ends and loose accents."""
    codec = _codec(original)
    parts = _END.split(typed := original.decode(codec))
    lines, ends = parts[::2], [*parts[1::2], ""]
    usual = max(counts := Counter(ends[:-1]), key=counts.__getitem__, default="\n")
    before, after = old.split("\n"), new.split("\n")
    for gone, come in reversed(list(differences(before, after))):
        stretch, made = slice(gone.start, gone.stop), after[come.start : come.stop]
        if gone and made:
            first, last = gone[0], gone[-1]
            made = _with_ends_as_typed(made, (lines[first], before[first]), (lines[last], before[last]))
        elif not gone.start and lines[0].startswith("\ufeff"):  # the mark stays at the very start
            lines[0] = lines[0][1:]
            if made:
                made[0] = "\ufeff" + made[0]
            else:
                lines[gone.stop] = "\ufeff" + lines[gone.stop]
        kept = ends[stretch]
        if len(kept) != len(made):
            kept = [*[usual] * len(made), *kept[-1:]][-len(made) :] if made else []
        lines[stretch], ends[stretch] = made, kept
    ends = [*(end or usual for end in ends[:-1]), ""]
    text, odd = "".join(line + end for line, end in zip(lines, ends, strict=True)), "this"
    # Where every accent is loose, so are the new: a copy can't be told from what it stands beside.
    if not unicodedata.is_normalized("NFC", typed) and unicodedata.is_normalized("NFD", typed):
        text = unicodedata.normalize("NFD", text)
    try:
        data = text.encode(codec)
        if decode(data, "") == new:
            return data
    except UnicodeEncodeError as failure:
        odd = quoted(failure.object[failure.start])
    except ContentError:
        pass
    if codec.startswith("utf"):
        raise Unsafe("it wouldn't read back as it was written")
    raise Unsafe(f"the file is in an old encoding ({codec}) that can't hold {odd}; save it as UTF-8")


def _codec(data: bytes) -> str:
    """One that neither adds nor drops a byte order mark."""
    name = encoding_of(data, "").removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name


def _with_ends_as_typed(made: list[str], first: tuple[str, str], last: tuple[str, str]) -> list[str]:
    """What the new lines share with the first and last of the old keeps its own spelling."""
    head = shared_start(first[1], made[0])
    made = [made[0][head:], *made[1:]]
    rest = last[1][head:] if first == last else last[1]
    tail = shared_start(rest[::-1], made[-1][::-1])
    made[-1] = made[-1][: len(made[-1]) - tail] + _parted(*last, len(last[1]) - tail)[1]
    made[0] = _parted(*first, head)[0] + made[0]
    return made


def _parted(typed: str, read: str, place: int) -> tuple[str, str]:
    """The line as typed, cut at a place in the line as read."""
    if typed == read:
        return typed[:place], typed[place:]
    cut = place + typed.startswith("\ufeff")
    # Composing only shortens, so each try can skip what is still lacking.
    while cut <= len(typed):
        before, after = (composed(part.replace("\ufeff", "")) for part in (typed[:cut], typed[cut:]))
        if before == read[:place] and after.removesuffix("\x1a") == read[place:]:
            return typed[:cut], typed[cut:]
        if len(before) > place:
            break
        cut += max(1, place - len(before))
    return read[:place], read[place:]


# --- One of a game's files, opened for editing; and a draft of it, saved.

UNSAVED = ".deckwright-unsaved"  # ends the name of a draft on its way in


class Conflict(DeckwrightError):
    """The file is no longer the one that an edit was made for. Nothing was written."""


class Refused(DeckwrightError):
    """An edit that can't be made safely. Nothing was written."""


def changed_meanwhile(name: str) -> Conflict:
    return Conflict(f"{printable(name)} was changed elsewhere meanwhile, so this edit wasn't written.")


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Draft:
    name: str
    path: Path
    before: bytes
    after: bytes

    def reversed(self) -> "Draft":
        return Draft(self.name, self.path, self.after, self.before)

    def save(self) -> None:
        """Raises Conflict unless the file still has the bytes from `before`."""
        aside = None
        try:
            old = self.path.lstat()
            handle, name = tempfile.mkstemp(UNSAVED, ".", self.path.parent)
            aside = Path(name)
            with os.fdopen(handle, "wb") as file:
                file.write(self.after)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError, AttributeError):  # not every user or system can
                os.chown(aside, old.st_uid, old.st_gid)
            with suppress(OSError):
                aside.chmod(stat.S_IMODE(old.st_mode))
            # As late as can be, since no lock is shared with an editor.
            if self.path.resolve() != self.path or self.path.read_bytes() != self.before:
                raise changed_meanwhile(self.name)
            aside.replace(self.path)
        except FileNotFoundError:
            raise changed_meanwhile(self.name) from None
        except OSError as failure:
            raise OutputError(
                f"{printable(self.name)} can't be written: {failure.strerror}. It is as it was. "
                "Close it in other programs, and check the disk and its permissions."
            ) from None
        finally:
            if aside:
                aside.unlink(missing_ok=True)


class OpenFile:
    """Raises ContentError if it can't be read."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.name, self.is_workbook = name, name.lower().endswith(WORKBOOKS)
        try:
            self.path, self.data = folder.resolve(name), folder.read(name)
        except Mistake as mistake:
            raise ContentError([mistake.at(folder.top_of(name))]) from None
        self.folder = folder.with_draft(name, self.data)  # so that all is read from the same bytes
        self.text = "" if self.is_workbook else self.folder.text(name)
        self.revision = revision_of(self.text)
        self._encoded: dict[str, bytes] = {}  # the last draft

    def same_as(self, other: "OpenFile") -> bool:
        return (self.path, self.data) == (other.path, other.data)

    @property
    def obstacle(self) -> str:
        """Why nothing in it can be edited, if that is so."""
        if self.is_workbook:
            return "it is a workbook, whose formulas and formatting only a spreadsheet program can keep"
        if not self.path.is_relative_to(os.path.realpath(self.folder.path)):
            return "its file is outside the game's folder"
        with suppress(OSError):  # saving says why
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                return "its file is read-only"
        return ""

    @property
    def open_elsewhere(self) -> bool:
        """By the lock files of LibreOffice and Excel."""
        locks = (f".~lock.{self.path.name}#", f"~${self.path.name}")
        return any(os.path.lexists(self.path.with_name(lock)) for lock in locks)

    @cached_property
    def document(self) -> Document:
        return Document(self.text, self._read, self.name.lower().endswith(JSON))

    def _read(self, text: str) -> Any:
        found = list[Finding]()
        data = read_document(self.as_if(text), self.name, {}, found)
        if has_errors(found):
            raise ContentError(found)
        return data

    def as_if(self, text: str) -> Folder:
        """The game's folder, if the file had this text."""
        return self.folder if text == self.text else self.folder.with_draft(self.name, self.draft(text).after)

    def draft(self, text: str) -> Draft:
        if text not in self._encoded:
            self._encoded = {text: self.data if text == self.text else encoded(self.data, self.text, text)}
        if len(after := self._encoded[text]) > limits.FILE_BYTES:
            raise Unsafe(f"the file would be larger than {limits.FILE_BYTES // 2**20} MB")
        return Draft(self.name, self.path, self.data, after)

    def refusal(self, why: str, place: str) -> str:
        return f"This can't be edited here: {why}. Edit {printable(self.name)}, {place}."

    @contextmanager
    def editing(self, place: str) -> Iterator[None]:
        try:
            if self.obstacle:
                raise Unsafe(self.obstacle)
            yield
        except Unsafe as why:
            raise Refused(self.refusal(str(why), place)) from None
        except ContentError as failure:
            first = failure.findings[0]
            raise Refused(self.refusal(first.message, first.at.cell or f"line {first.line}")) from None
