"""The page's edits, made one at a time in the game's files, which stay the only truth.

The page (the plain JavaScript modules in page/) sends an entry's key, a value, and the revision of the file
that its form was made from. If the file is still at that revision, the edit becomes a `Draft`. That is saved
and kept for undo, and the session shows the result.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from deckwright.core import limits
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.lengths import parse_length
from deckwright.core.located import BareText, Location
from deckwright.core.wording import normalise_field, printable, quoted
from deckwright.editing import files
from deckwright.editing.entries import EntryFile, edit_entries, edit_mapping, open_entries
from deckwright.editing.fields import EntrySchema
from deckwright.editing.files import Draft, EditableFile, EditConflict, EditRefused
from deckwright.formats.decoding import tidy_unescaped
from deckwright.preview.entries import TrackedEntry, describe_form, format_grid
from deckwright.preview.session import Session
from deckwright.preview.shapes import BOX_KEYS
from deckwright.preview.views import name_file

_MOST_BYTES = 128 * 2**20  # kept for undo

T = TypeVar("T")
Json = Mapping[str, Any]


@dataclass(frozen=True)
class UndoStep:
    """One edit. Its draft has the file's bytes before and after, so undoing it restores them exactly."""

    description: str
    draft: Draft
    run: Hashable = None  # steps in a row with the same one are undone together, as the letters of a word


class History:
    """The edits that can be undone and redone."""

    def __init__(self) -> None:
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []

    def to_json(self) -> dict[str, str]:
        """Say what Undo and Redo would each act on."""
        undo, redo = (steps[-1].description if steps else "" for steps in (self._done, self._undone))
        return {"undo": undo, "redo": redo}

    def do(self, step: UndoStep) -> None:
        """Save an edit and remember it, forgetting the oldest if they take too much memory."""
        step.draft.save()
        last = self._done[-1] if self._done else None
        if step.run and last and last.run == step.run and last.draft.after == step.draft.before:
            step = replace(step, draft=replace(step.draft, before=self._done.pop().draft.before))
        if step.draft.before != step.draft.after:
            self._done.append(step)
        self._undone = []
        while sum(len(each.draft.before) + len(each.draft.after) for each in self._done) > _MOST_BYTES:
            del self._done[0]

    def reverse(self, verb: str) -> UndoStep:
        """Undo or redo, as `verb` says, by saving a step in reverse. Refused if its file has changed."""
        source, target = (self._done, self._undone) if verb == "undo" else (self._undone, self._done)
        if not source:
            raise UsageError(f"There is nothing to {verb}.")
        step = UndoStep(source[-1].description, source[-1].draft.reversed())
        try:
            step.draft.save()
        except EditConflict:
            # Those of other files can still be reached.
            source[:] = [each for each in source if each.draft.path != step.draft.path]
            name = printable(step.draft.name)
            raise EditConflict(
                f"{name} was changed elsewhere since then. To {verb} would lose that, so it is as it was."
            ) from None
        source.pop()
        target.append(step)
        return step


class Editor:
    """Turns what the page asks for into saves of the game's files."""

    def __init__(self, session: Session, read_only: bool) -> None:
        self.session, self.read_only = session, read_only
        self._history = History()
        self._written: Draft | None = None  # our last save, which the watcher will report
        # The run of keystrokes in one field, the bytes that it last saved, and the file that it began on.
        self._typing: tuple[object, bytes, EntryFile] | None = None
        session.view = session.view | {"read_only": read_only, "history": self._history.to_json()}

    def notice_saves(self, paths: Iterable[str]) -> None:
        """Refresh the session for files that the watcher saw change, unless that was our own edit."""
        with self.session.load_lock:
            saved = {Path(path).resolve() for path in paths if not path.endswith(files.DRAFT_SUFFIX)}
            ours = self._written
            with suppress(OSError):
                if not saved or (ours and saved == {ours.path} and ours.path.read_bytes() == ours.after):
                    return
            self._written = None
        self.session.refresh()

    def form(self, key: str, deck: str) -> Json:
        """Describe an entry's form, as its file is now."""
        with self.session.load_lock, self.session.scheduler.foreground():
            entry, file = self._find_entry(key, deck)
            return describe_form(file, entry.number, self.read_only)

    def edit(self, asked: Any) -> Json:
        """Make one edit. If it raises EditConflict or EditRefused, nothing has been written."""
        edits: dict[str, Callable[[Json], Json]] = {
            "set": self._set,
            "add": self._add,
            "duplicate": self._add,
            "delete": self._delete,
            "fix": self._apply_fix,
            "shape": self._move_shape,
            "undo": self._undo_or_redo,
            "redo": self._undo_or_redo,
        }
        if not isinstance(asked, dict) or _require(asked, "do", str) not in edits:
            raise UsageError("That is not an edit.")
        with self.session.load_lock, self.session.scheduler.foreground():
            return edits[asked["do"]](asked)

    def _set(self, asked: Json) -> Json:
        entry, file = self._find_asked_entry(asked)
        heading = tidy_unescaped(_require(asked, "heading", str))
        now = file.file.data
        run = asked.get("run") and (entry.key, heading, str(asked["run"]))
        # A value that is saved half typed leaves no trace, such as quotes that only the half needed.
        if run and self._typing and self._typing[:2] == (run, now):
            file = self._typing[2]
        fields = EntrySchema(file)
        if heading not in (*file.listing.headings, *fields.unused_fields):
            is_taken = normalise_field(heading) in map(normalise_field, file.listing.headings)
            is_plain = heading.isprintable() and heading.strip() == heading and heading not in ("", "<<")
            if is_taken or not (fields.is_open and is_plain):
                raise UsageError(f"A field can't be called {quoted(heading)} in this deck.")
        if "rows" in asked:
            typed = format_grid(_read_rows(asked), file.get_values(entry.number).get(heading))
        else:
            typed = _check_value(asked.get("value"))
        value = fields.mark_types(heading, typed)
        draft = replace(file.with_values({entry.number: {heading: value}}), before=now)
        self._typing = run, draft.after, file
        return self._save(UndoStep(f"{heading} of {_name_entry(entry)}", draft, run), entry)

    def _add(self, asked: Json) -> Json:
        copy = asked["do"] == "duplicate"
        entry, file = self._find_asked_entry(asked, check_revision=copy)
        fields = EntrySchema(file)
        values = fields.make_copy_values(entry.number) if copy else fields.make_new_entry(entry.number)
        words = f"the copy of {_name_entry(entry)}" if copy else "the new entry"
        return self._save(UndoStep(words, file.with_entry(entry.number, values, copy)), entry, 1)

    def _delete(self, asked: Json) -> Json:
        entry, file = self._find_asked_entry(asked)
        step = UndoStep(f"deleting {_name_entry(entry)}", file.without_entry(entry.number))
        return self._save(step, entry, -1 if entry.number == len(file.entries) - 1 else 0)

    def _apply_fix(self, asked: Json) -> Json:
        """Apply a finding's fix. Refused if the game has changed since that was measured."""
        snapshot = self.session.snapshot
        number, which = _require(asked, "finding", int), _require(asked, "edit", int)
        edits = snapshot.findings[number].edits if 0 <= number < len(snapshot.findings) else ()
        if not (asked.get("save") == snapshot.save == self.session.view["save"] and 0 <= which < len(edits)):
            raise EditConflict("The game has changed since that fix was measured, so it wasn't applied.")
        words, changes = edits[which]
        at = changes[0].at
        sources, folder = snapshot.game.sources.values(), self.session.open_folder()
        with _refuse_if_unreadable():
            in_file = (each for each in sources if folder.display_name(each.file) == at.file)
            own = (open_entries(folder, each, sources) for each in in_file)
            file = EditableFile(folder, name_file(self.session.folder, at.file))
            if file.text != snapshot.game.folder.texts.get(at.file, ""):
                raise files.make_conflict(file.name)
            draft = next(filter(None, (edit_entries(each, changes) for each in own)), None)
        draft = draft or edit_mapping(file, at, {str(change.path[0]): change.value for change in changes})
        return self._save(UndoStep(f"the fix: {words}", draft))

    def _move_shape(self, asked: Json) -> Json:
        name, values = _require(asked, "file", str), _check_value(_require(asked, "values", dict))
        layouts = (each.data.at.file for each in self.session.snapshot.game.library.own.values() if each)
        shown = next((file for file in layouts if name_file(self.session.folder, file) == name), None)
        is_nested = any(isinstance(each, list | dict) for each in values.values())
        if shown is None or is_nested or not values.keys() <= {*BOX_KEYS}:
            raise UsageError(
                "Only the place and size of a shape in one of the game's own layouts can be changed."
            )
        for text in filter(None, values.values()):
            if "{" not in text:
                parse_length(text, whole=100)  # one that is no length is refused, and stays in its box
        with _refuse_if_unreadable():
            file = EditableFile(self.session.open_folder(), name)
        if file.revision != asked.get("revision"):
            raise files.make_conflict(name)
        at = Location(shown, _require(asked, "line", int), _require(asked, "column", int))
        typed = {key: BareText(tidy_unescaped(text)) if text else None for key, text in values.items()}
        run = asked.get("run") and (at, str(asked["run"]))
        return self._save(UndoStep(f"the shape at {name}:{at.line}", edit_mapping(file, at, typed), run))

    def _undo_or_redo(self, asked: Json) -> Json:
        try:
            step = self._history.reverse(asked["do"])
        except EditConflict:
            self.session.publish(history=self._history.to_json())
            raise
        before = self.session.entries.by_key
        self._show(step.draft)
        restored = next((key for key in self.session.entries.by_key if key not in before), "")
        return self._make_reply(step.draft, restored)

    def _save(self, step: UndoStep, entry: TrackedEntry | None = None, offset: int = 0) -> Json:
        """Save an edit and show it. The reply names the entry that is then `offset` places from `entry`."""
        if step.draft.after != step.draft.before:
            self._history.do(step)
            self._show(step.draft)
        now = entry and self.session.entries.find_neighbour(entry, offset)
        return self._make_reply(step.draft, now.key if now else "")

    def _make_reply(self, draft: Draft, entry: str) -> Json:
        text = self.session.open_folder().decode(draft.after)
        return {"revision": files.hash_revision(text), "entry": entry}

    def _show(self, draft: Draft) -> None:
        self._written = draft
        self.session.refresh(history=self._history.to_json())

    def _find_asked_entry(self, asked: Json, check_revision: bool = True) -> tuple[TrackedEntry, EntryFile]:
        """Return the entry to edit. Refused if its file changed after the revision that the page has."""
        entry, file = self._find_entry(_require(asked, "entry", str), str(asked.get("deck", "")))
        if check_revision and file.file.revision != asked.get("revision"):
            raise files.make_conflict(file.file.name)
        return entry, file

    def _find_entry(self, key: str, deck: str) -> tuple[TrackedEntry, EntryFile]:
        """Return an entry and its file as that is now, which the watcher may not yet have noticed."""
        for _ in range(2):
            entries = self.session.entries
            if (entry := entries.by_key.get(key)) is None:
                raise EditConflict("This entry is no longer in its file, so nothing was written.")
            source = entries.sources[deck] if entries.shares_a_list(entry, deck) else entry.file.source
            with _refuse_if_unreadable():
                opened = EditableFile(self.session.open_folder(), source.file)
                if opened.is_same_as(entry.file.file) and source.keys == entry.file.source.keys:
                    return entry, entry.file
                file = open_entries(self.session.open_folder(), source, entries.sources.values())
                file.column_map  # noqa: B018 (raises if its columns can't be told)
            if file.file.is_same_as(entry.file.file):
                return entry, file
            self.session.refresh()
        raise files.make_conflict(source.file)


@contextmanager
def _refuse_if_unreadable() -> Iterator[None]:
    try:
        yield
    except ContentError as failure:
        first = failure.findings[0]
        place = printable(f"{Path(first.file).name}, {first.at.cell or f'line {first.line}'}")
        raise EditRefused(f"This can't be edited here until {place} is mended: {first.message}.") from None


def _name_entry(entry: TrackedEntry) -> str:
    return quoted(entry.name, 30) if entry.name else f"line {entry.at.line}"


def _require(asked: Json, key: str, kind: type[T]) -> T:
    if not isinstance(value := asked.get(key), kind):
        raise UsageError(f"This edit lacks its {key}.")
    return value


def _check_value(value: Any, depth: int = limits.NESTING // 2) -> Any:
    if isinstance(value, list | dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            _check_value(item, depth - 1)
    elif not isinstance(value, str | None):
        raise UsageError("A value is text, or lists and fields of it.")
    return value


def _read_rows(asked: Json) -> list[list[str]]:
    rows: list[Any] = _require(asked, "rows", list)
    if not all(isinstance(row, list) and all(isinstance(space, str) for space in row) for row in rows):
        raise UsageError("A grid is rows of spaces.")
    return rows
