"""Open one of a game's files for editing, turn edited text back into its bytes, and save those safely."""

import codecs
import hashlib
import os
import re
import stat
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import ContentError, DeckwrightError, OutputError
from deckwright.core.findings import Finding, has_errors
from deckwright.core.wording import printable, quoted
from deckwright.editing.documents import DocumentEditor
from deckwright.editing.values import UnsafeEdit, count_common_prefix, find_differences
from deckwright.formats.decoding import compose_accents
from deckwright.formats.documents import read_document
from deckwright.formats.folder import JSON_SUFFIX, WORKBOOK_SUFFIXES, Folder, place_mistakes

DRAFT_SUFFIX = ".deckwright-unsaved"  # ends the name of a draft while it is being saved
_LINE_END = re.compile("(\r\r\n|\r\n|\r|\n)")
_BOM = "\ufeff"


class EditConflict(DeckwrightError):
    """The file is no longer the one that an edit was made for. Nothing was written."""


class EditRefused(DeckwrightError):
    """An edit can't be made safely. Nothing was written."""


def make_conflict(name: str) -> EditConflict:
    """Return the error for a file that was changed while an edit was on its way."""
    return EditConflict(f"{printable(name)} was changed elsewhere meanwhile, so this edit wasn't written.")


def hash_revision(text: str) -> str:
    """Return a short hash of a text, by which an edit says which version it was made for."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Draft:
    """A file's bytes before and after an edit."""

    name: str
    path: Path
    before: bytes
    after: bytes

    def reversed(self) -> "Draft":
        """Return the same draft in reverse. Saving that is how an edit is undone."""
        return Draft(self.name, self.path, self.after, self.before)

    def save(self) -> None:
        """Write the draft aside, compare the file once more, and rename the draft over it.

        Raises EditConflict unless the file still has the bytes from `before`. No lock is shared with other
        programs, so a save of theirs in the instant between the last two steps would be lost.
        """
        temporary = None
        try:
            old = self.path.lstat()
            handle, name = tempfile.mkstemp(DRAFT_SUFFIX, ".", self.path.parent)
            temporary = Path(name)
            with os.fdopen(handle, "wb") as file:
                file.write(self.after)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError, AttributeError):  # not every user or system can
                os.chown(temporary, old.st_uid, old.st_gid)
            with suppress(OSError):
                temporary.chmod(stat.S_IMODE(old.st_mode))
            if self.path.resolve() != self.path or self.path.read_bytes() != self.before:
                raise make_conflict(self.name)
            temporary.replace(self.path)
        except FileNotFoundError:
            raise make_conflict(self.name) from None
        except OSError as failure:
            raise OutputError(
                f"{printable(self.name)} can't be written: {failure.strerror}. It is as it was. "
                "Close it in other programs, and check the disk and its permissions."
            ) from None
        finally:
            if temporary:
                temporary.unlink(missing_ok=True)


class EditableFile:
    """One of a game's files, as it was when it was opened. Raises ContentError if it can't be read."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.name = name
        self.is_workbook = name.lower().endswith(WORKBOOK_SUFFIXES)
        with place_mistakes(folder.locate_top(name)):
            self.path, self.data = folder.resolve(name), folder.read(name)
        self.folder = folder.with_draft(name, self.data)  # so that all is read from the same bytes
        self.text = "" if self.is_workbook else self.folder.read_text(name)
        self.revision = hash_revision(self.text)
        self._last_encoded: dict[str, bytes] = {}

    def is_same_as(self, other: "EditableFile") -> bool:
        """Tell whether both are the same file with the same bytes."""
        return (self.path, self.data) == (other.path, other.data)

    @property
    def obstacle(self) -> str:
        """The reason why nothing in the file can be edited, or "" if there is none."""
        if self.is_workbook:
            return "it is a workbook, whose formulas and formatting only a spreadsheet program can keep"
        if not self.path.is_relative_to(os.path.realpath(self.folder.path)):
            return "its file is outside the game's folder"
        with suppress(OSError):  # saving says why
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                return "its file is read-only"
        return ""

    @property
    def is_open_elsewhere(self) -> bool:
        """Whether LibreOffice or Excel has a lock file beside it."""
        locks = (f".~lock.{self.path.name}#", f"~${self.path.name}")
        return any(os.path.lexists(self.path.with_name(lock)) for lock in locks)

    @cached_property
    def document(self) -> DocumentEditor:
        """The file as YAML or JSON. Raises ContentError if it has errors."""

        def read(text: str) -> Any:
            data = read_document(self.make_folder(text), self.name, {}, found := list[Finding]())
            if has_errors(found):
                raise ContentError(found)
            return data

        return DocumentEditor(self.text, read, self.name.lower().endswith(JSON_SUFFIX))

    def make_folder(self, text: str) -> Folder:
        """Return the game's folder as it would be if the file had this text."""
        if text == self.text:
            return self.folder
        return self.folder.with_draft(self.name, self.make_draft(text).after)

    def make_draft(self, text: str) -> Draft:
        """Return the draft that gives the file this text. Raises UnsafeEdit if the file can't hold it."""
        if text not in self._last_encoded:
            data = self.data if text == self.text else _encode(self.folder, self.data, self.text, text)
            self._last_encoded = {text: data}
        if len(after := self._last_encoded[text]) > limits.FILE_BYTES:
            raise UnsafeEdit(f"the file would be larger than {limits.FILE_BYTES // 2**20} MB")
        return Draft(self.name, self.path, self.data, after)

    def edit(self, place: str, make_text: Callable[[], str]) -> Draft:
        """Return the draft of what `make_text` gives. Raises EditRefused, naming `place`, if that fails."""
        try:
            if self.obstacle:
                raise UnsafeEdit(self.obstacle)
            return self.make_draft(make_text())
        except UnsafeEdit as why:
            raise EditRefused(self.describe_refusal(str(why), place)) from None
        except ContentError as failure:
            first = failure.findings[0]
            place = first.at.cell or f"line {first.line}"
            raise EditRefused(self.describe_refusal(first.message, place)) from None

    def describe_refusal(self, why: str, place: str) -> str:
        """Tell the designer why an edit is refused, and where to make it by hand."""
        return f"This can't be edited here: {why}. Edit {printable(self.name)}, {place}."


def _encode(folder: Folder, original: bytes, old: str, new: str) -> bytes:
    """Return the `new` text in the encoding of the `original`, with unchanged text byte for byte as it was.

    `old` is the original as it is read, which hides byte order marks, line endings and combining accents.
    """
    # It must neither add nor drop a byte order mark.
    codec = folder.detect_encoding(original).removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if original.startswith(codecs.BOM_UTF16_LE) else "-be"
    raw = original.decode(codec)
    text = _patch_lines(raw, old.split("\n"), new.split("\n"))
    # Where every accent is a combining one, so are the new: a copy can't be told from what it stands beside.
    if not unicodedata.is_normalized("NFC", raw) and unicodedata.is_normalized("NFD", raw):
        text = unicodedata.normalize("NFD", text)
    why = "in which this wouldn't read back as it was written"
    try:
        data = text.encode(codec)
        if folder.decode(data) == new:
            return data
    except UnicodeEncodeError as failure:
        why = f"that can't hold {quoted(failure.object[failure.start])}"
    except ContentError:
        pass
    if codec.startswith("utf"):
        raise UnsafeEdit("it wouldn't read back as it was written")
    raise UnsafeEdit(f"the file is in an old encoding ({codec}) {why}; save it as UTF-8")


def _patch_lines(raw: str, before: list[str], after: list[str]) -> str:
    """Make in the raw text the changes between the lines `before` and `after`. Each line keeps its ending."""
    parts = _LINE_END.split(raw)
    lines, ends = parts[::2], [*parts[1::2], ""]
    usual = max(counts := Counter(ends[:-1]), key=counts.__getitem__, default="\n")
    for removed, added in reversed(list(find_differences(before, after))):
        stretch = slice(removed.start, removed.stop)
        new = after[added.start : added.stop]
        if removed and new:
            first, last = removed[0], removed[-1]
            new = _restore_raw_edges(new, (lines[first], before[first]), (lines[last], before[last]))
        elif not removed.start and lines[0].startswith(_BOM):  # the mark stays at the very start
            lines[0] = lines[0][1:]
            if new:
                new[0] = _BOM + new[0]
            else:
                lines[removed.stop] = _BOM + lines[removed.stop]
        if len(removed) != len(new):
            ends[stretch] = [*[usual] * len(new), *ends[stretch][-1:]][-len(new) :] if new else []
        lines[stretch] = new
    ends = [*(end or usual for end in ends[:-1]), ""]
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _restore_raw_edges(new: list[str], first: tuple[str, str], last: tuple[str, str]) -> list[str]:
    """Keep raw what the new lines share with the `first` and `last` old ones, given raw and as read."""
    head = count_common_prefix(first[1], new[0])
    new = [new[0][head:], *new[1:]]
    rest = last[1][head:] if first == last else last[1]
    tail = count_common_prefix(rest[::-1], new[-1][::-1])
    new[-1] = new[-1][: len(new[-1]) - tail] + _split_raw_line(*last, len(last[1]) - tail)[1]
    new[0] = _split_raw_line(*first, head)[0] + new[0]
    return new


def _split_raw_line(raw: str, read: str, offset: int) -> tuple[str, str]:
    """Split a raw line at the point that matches an offset in the line as it is read."""
    if raw == read:
        return raw[:offset], raw[offset:]
    cut = offset + 1 if raw.startswith(_BOM) else offset
    # Composing only shortens, so each try can skip what is still lacking.
    while cut <= len(raw):
        before, after = (compose_accents(part.replace(_BOM, "")) for part in (raw[:cut], raw[cut:]))
        if before == read[:offset] and after.removesuffix("\x1a") == read[offset:]:
            return raw[:cut], raw[cut:]
        if len(before) > offset:
            break
        cut += max(1, offset - len(before))
    return read[:offset], read[offset:]
