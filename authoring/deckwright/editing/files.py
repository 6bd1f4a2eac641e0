"""Open one of a game's files for editing, turn edited text back into its bytes, and save those safely."""

import codecs
import os
import re
import stat
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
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
from deckwright.formats.folder import (
    DECK_SUFFIXES,
    JSON_SUFFIX,
    PROSE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    Folder,
    choose_backup_name,
    place_mistakes,
)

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


@dataclass(frozen=True)
class Draft:
    """A file's bytes before and after an edit."""

    name: str
    path: Path
    before: bytes
    after: bytes
    creates: bool = False  # there is no such file before it
    removes: bool = False  # and none after it
    mode: int = 0o666  # of a file that it creates

    @property
    def changes_anything(self) -> bool:
        """Whether saving it would make any difference."""
        return self.before != self.after or self.creates or self.removes

    @property
    def is_text(self) -> bool:
        """Whether its file is one that people type in, and not a picture, a font or a file set aside."""
        return self.name.lower().endswith((*DECK_SUFFIXES, *PROSE_SUFFIXES))

    def is_saved(self) -> bool:
        """Tell whether the file is as this draft leaves it."""
        return self.path.read_bytes() == self.after if self.path.exists() else self.removes

    def reversed(self) -> "Draft":
        """Return the same draft in reverse. Saving that is how an edit is undone."""
        return Draft(self.name, self.path, self.after, self.before, self.removes, self.creates, self.mode)

    def save(self) -> None:
        """Make the change. Raises EditConflict unless the file is still as it was before."""
        try:
            if self.creates:
                self._create()
            elif self.removes:
                self._require_unchanged()
                self.path.unlink()
            else:
                self._replace()
        except (FileNotFoundError, FileExistsError):
            raise make_conflict(self.name) from None
        except OSError as failure:
            raise OutputError(
                f"{printable(self.name)} can't be written: {failure.strerror}. It is as it was. "
                "Close it in other programs, and check the disk and its permissions."
            ) from None

    def _require_unchanged(self) -> None:
        if self.path.resolve() != self.path or self.path.read_bytes() != self.before:
            raise make_conflict(self.name)

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with open(self.path, "xb", opener=lambda name, flags: os.open(name, flags, self.mode)):
            pass  # which claims the name, so that nothing is replaced
        try:
            self._replace()
        except OSError:
            self.path.unlink()
            raise

    def _replace(self) -> None:
        """Write the draft aside, compare the file once more, and rename the draft over it.

        No lock is shared with other programs, so a save of theirs in the instant between the last two steps
        would be lost.
        """
        old = self.path.lstat()
        handle, name = tempfile.mkstemp(DRAFT_SUFFIX, ".", self.path.parent)
        temporary = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(self.after)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError, AttributeError):  # not every user or system can
                os.chown(temporary, old.st_uid, old.st_gid)
            with suppress(OSError):
                temporary.chmod(stat.S_IMODE(old.st_mode))
            self._require_unchanged()
            temporary.replace(self.path)
        finally:
            temporary.unlink(missing_ok=True)


def save_drafts(drafts: Sequence[Draft]) -> None:
    """Save drafts of different files. If one fails, those before it are taken back."""
    with ExitStack() as saved:
        for draft in drafts:
            draft.save()
            saved.callback(draft.reversed().save)
        saved.pop_all()


def plan_new_file(folder: Folder, name: str, data: bytes) -> Draft:
    """Return the draft of a file that the game doesn't have yet. It must lie in the game's own folder."""
    if not (path := folder.locate(name)).is_relative_to(os.path.realpath(folder.path)):
        raise EditRefused(f"{printable(name)} would be outside the game's folder, so it wasn't written.")
    return Draft(name, path, b"", data, creates=True)


def plan_setting_aside(folder: Folder, name: str) -> list[Draft]:
    """Return the drafts that rename a file, as to cards.yaml.bak, so that it is kept but no longer read."""
    path = folder.resolve(name)
    if path != Path(os.path.realpath(folder.path), name):  # it is a link, or lies elsewhere
        return []
    data, mode = folder.read(name, limits.ASSET_BYTES), stat.S_IMODE(path.stat().st_mode)
    kept = plan_new_file(folder, choose_backup_name(name, folder.has_file), data)
    return [replace(kept, mode=mode), Draft(name, path, data, b"", removes=True, mode=mode)]


class EditableFile:
    """One of a game's files, as it was when it was opened. Raises ContentError if it can't be read.

    A file that `is_new` exists only as a draft in the folder, and its first edit creates it.
    """

    def __init__(self, folder: Folder, name: str, is_new: bool = False) -> None:
        self.name, self.is_new = name, is_new
        self.is_workbook = name.lower().endswith(WORKBOOK_SUFFIXES)
        with place_mistakes(folder.locate_top(name)):
            self.path, self.data = folder.resolve(name), folder.read(name)
        self.folder = folder.with_draft(name, self.data)  # so that all is read from the same bytes
        self.text = "" if self.is_workbook else self.folder.read_text(name)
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
        return self.make_draft_of(after)

    def make_draft_of(self, data: bytes) -> Draft:
        """Return the draft that gives the file these bytes."""
        return Draft(self.name, self.path, b"" if self.is_new else self.data, data, creates=self.is_new)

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

    def with_data(self, data: Any, place: str = "line 1") -> Draft:
        """Return the draft in which a YAML or JSON file holds this, with only what differs written anew."""
        return self.edit(place, lambda: self.document.with_values({(): data}))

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
