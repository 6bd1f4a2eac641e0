"""The page's edits, made one at a time in the game's files, which stay the only truth."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from deckwright.core import limits
from deckwright.core.errors import ContentError, UsageError
from deckwright.core.lengths import length
from deckwright.core.located import Bare, Location
from deckwright.core.wording import field_name, printable, quoted
from deckwright.editing.entries import EntryFile, in_entries, in_mapping, open_entries
from deckwright.editing.fields import Fields
from deckwright.editing.files import (
    UNSAVED,
    Conflict,
    Draft,
    OpenFile,
    Refused,
    changed_meanwhile,
    revision_of,
)
from deckwright.formats.decoding import decode, unescaped
from deckwright.preview.entries import Entry, form_of, from_rows
from deckwright.preview.session import Session
from deckwright.preview.shapes import PLACE
from deckwright.preview.views import within

# --- Undo and redo. A step is a file's bytes before and after, so going back restores it exactly.

_MOST_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Step:
    words: str
    draft: Draft
    run: Hashable = None  # steps in a row with the same one are undone together, as the letters of a word


class History:
    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []

    def to_json(self) -> dict[str, str]:
        return {
            name: steps[-1].words if steps else ""
            for name, steps in (("undo", self._done), ("redo", self._undone))
        }

    def do(self, step: Step) -> None:
        step.draft.save()
        last = self._done[-1] if self._done else None
        if step.run and last and last.run == step.run and last.draft.after == step.draft.before:
            step = replace(step, draft=replace(step.draft, before=self._done.pop().draft.before))
        self._done += [step] if step.draft.before != step.draft.after else []
        self._undone = []
        while sum(len(each.draft.before) + len(each.draft.after) for each in self._done) > _MOST_BYTES:
            del self._done[0]

    def undo(self) -> Step:
        return self._move(self._done, self._undone, "undo")

    def redo(self) -> Step:
        return self._move(self._undone, self._done, "redo")

    def _move(self, source: list[Step], target: list[Step], verb: str) -> Step:
        if not source:
            raise UsageError(f"There is nothing to {verb}.")
        step = Step(source[-1].words, source[-1].draft.reversed())
        try:
            step.draft.save()
        except Conflict:
            # Those of other files can still be reached.
            source[:] = [each for each in source if each.draft.path != step.draft.path]
            name = printable(step.draft.name)
            raise Conflict(
                f"{name} was changed elsewhere since then. To {verb} would lose that, so it is as it was."
            ) from None
        source.pop()
        target.append(step)
        return step


# --- The page's edits, made one at a time in the game's files, which stay the only truth.

T = TypeVar("T")
Json = Mapping[str, Any]


class Editor:
    def __init__(self, session: Session, read_only: bool) -> None:
        self.session, self.read_only, self._history = session, read_only, History()
        self._written: Draft | None = None
        self._run: tuple[object, bytes, EntryFile] | None = None  # which, what it left, and what it began on
        session.view = session.view | {"read_only": read_only, "history": self._history.to_json()}

    def saved(self, paths: Iterable[str]) -> None:
        """For the watcher. An edit of ours has been shown already."""
        with self.session.loading:
            others, ours = (
                {Path(path).resolve() for path in paths if not path.endswith(UNSAVED)},
                self._written,
            )
            with suppress(OSError):
                if not others or (ours and others == {ours.path} and ours.path.read_bytes() == ours.after):
                    return
            self._written = None
        self.session.refresh()

    def form(self, key: str, deck: str) -> Json:
        with self.session.loading, self.session.turns.awaited():
            entry, file = self._entry(key, deck)
            return form_of(file, entry.number, self.read_only)

    def edit(self, asked: Any) -> Json:
        """Raises Conflict or Refused, and then nothing has been written."""
        edits: dict[str, Callable[[Json], Json]] = {
            "set": self._set,
            "add": self._add,
            "duplicate": self._add,
            "delete": self._delete,
            "fix": self._fix,
            "shape": self._shape,
            "undo": self._step,
            "redo": self._step,
        }
        if not isinstance(asked, dict) or _given(asked, "do", str) not in edits:
            raise UsageError("That is not an edit.")
        with self.session.loading, self.session.turns.awaited():
            return edits[asked["do"]](asked)

    def _set(self, asked: Json) -> Json:
        entry, file = self._asked_for(asked)
        heading, now = unescaped(_given(asked, "heading", str)), file.file.data
        run = asked.get("run") and (entry.key, heading, str(asked["run"]))
        # A value that is saved half typed leaves no trace, such as quotes that only the half needed.
        if run and self._run and self._run[:2] == (run, now):
            file = self._run[2]
        fields = Fields(file)
        if heading not in (*file.listing.headings, *fields.unused):
            alike = field_name(heading) in map(field_name, file.listing.headings)
            if (
                not (fields.open and heading.isprintable() and heading.strip() == heading != "")
                or alike
                or heading == "<<"
            ):
                raise UsageError(f"A field can't be called {quoted(heading)} in this deck.")
        if "rows" in asked:
            value = fields.typed(heading, from_rows(_rows(asked), file.values(entry.number).get(heading)))
        else:
            value = fields.typed(heading, _value(asked.get("value")))
        draft = replace(file.with_values({entry.number: {heading: value}}), before=now)
        self._run = run, draft.after, file
        return self._do(Step(f"{heading} of {_named(entry)}", draft, run), entry)

    def _add(self, asked: Json) -> Json:
        copy = asked["do"] == "duplicate"
        entry, file = self._asked_for(asked, seen=copy)
        values = Fields(file).for_a_copy(entry.number) if copy else Fields(file).for_a_new_entry(entry.number)
        words = f"the copy of {_named(entry)}" if copy else "the new entry"
        return self._do(Step(words, file.with_entry(entry.number, values, copy)), entry, 1)

    def _delete(self, asked: Json) -> Json:
        entry, file = self._asked_for(asked)
        step = Step(f"deleting {_named(entry)}", file.without(entry.number))
        return self._do(step, entry, -(entry.number == len(file.entries) - 1))

    def _fix(self, asked: Json) -> Json:
        """A fix was measured on the game as it was, so it isn't applied to any other."""
        good, number, which = self.session.good, _given(asked, "finding", int), _given(asked, "edit", int)
        edits = good.findings[number].edits if 0 <= number < len(good.findings) else ()
        if not (asked.get("save") == good.save == self.session.view["save"] and 0 <= which < len(edits)):
            raise Conflict("The game has changed since that fix was measured, so it wasn't applied.")
        words, changes = edits[which]
        at, sources, files = changes[0].at, good.game.sources.values(), self.session.files()
        with _readable():
            own = (
                open_entries(files, each, sources) for each in sources if files.shown(each.file) == at.file
            )
            file = OpenFile(files, within(self.session.folder, at.file))
            if file.text != good.game.folder.texts.get(at.file, ""):
                raise changed_meanwhile(file.name)
            draft = next(filter(None, (in_entries(each, changes) for each in own)), None)
        draft = draft or in_mapping(file, at, {str(change.route[0]): change.value for change in changes})
        return self._do(Step(f"the fix: {words}", draft))

    def _shape(self, asked: Json) -> Json:
        name, values = _given(asked, "file", str), _value(_given(asked, "values", dict))
        layouts = (each.data.at.file for each in self.session.good.game.library.own.values() if each)
        shown = next((file for file in layouts if within(self.session.folder, file) == name), None)
        if (
            shown is None
            or not values.keys() <= {*PLACE}
            or any(isinstance(each, list | dict) for each in values.values())
        ):
            raise UsageError(
                "Only the place and size of a shape in one of the game's own layouts can be changed."
            )
        for text in filter(None, values.values()):
            if "{" not in text:
                length(text, whole=100)  # one that is no length is refused, and stays in its box
        with _readable():
            file = OpenFile(self.session.files(), name)
        if file.revision != asked.get("revision"):
            raise changed_meanwhile(name)
        at = Location(shown, _given(asked, "line", int), _given(asked, "column", int))
        draft = in_mapping(
            file, at, {key: Bare(unescaped(text)) if text else None for key, text in values.items()}
        )
        return self._do(
            Step(f"the shape at {name}:{at.line}", draft, asked.get("run") and (at, str(asked["run"])))
        )

    def _step(self, asked: Json) -> Json:
        try:
            step = self._history.undo() if asked["do"] == "undo" else self._history.redo()
        except Conflict:
            self.session.publish(history=self._history.to_json())
            raise
        before = self.session.entries.by_key
        self._show(step.draft)
        return _answer(
            step.draft, next((key for key in self.session.entries.by_key if key not in before), "")
        )

    def _do(self, step: Step, entry: Entry | None = None, along: int = 0) -> Json:
        """The answer has the entry that is then that far `along` from this one."""
        if step.draft.after != step.draft.before:
            self._history.do(step)
            self._show(step.draft)
        now = entry and self.session.entries.beside(entry, along)
        return _answer(step.draft, now.key if now else "")

    def _show(self, draft: Draft) -> None:
        self._written = draft
        self.session.refresh(history=self._history.to_json())

    def _asked_for(self, asked: Json, seen: bool = True) -> tuple[Entry, EntryFile]:
        """Unless its file has changed since the page had `seen` it."""
        entry, file = self._entry(_given(asked, "entry", str), str(asked.get("deck", "")))
        if seen and file.file.revision != asked.get("revision"):
            raise changed_meanwhile(file.file.name)
        return entry, file

    def _entry(self, key: str, deck: str) -> tuple[Entry, EntryFile]:
        """As its file is now, which the watcher may not yet have noticed."""
        for _ in range(2):
            entries = self.session.entries
            if (entry := entries.by_key.get(key)) is None:
                raise Conflict("This entry is no longer in its file, so nothing was written.")
            source = entries.sources[deck] if entries.shares_a_list(entry, deck) else entry.file.source
            with _readable():
                opened = OpenFile(self.session.files(), source.file)
                if opened.same_as(entry.file.file) and source.keys == entry.file.source.keys:
                    return entry, entry.file
                file = open_entries(self.session.files(), source, entries.sources.values())
                file.roles  # noqa: B018 (raises if its columns can't be told)
            if file.file.same_as(entry.file.file):
                return entry, file
            self.session.refresh()
        raise changed_meanwhile(source.file)


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except ContentError as failure:
        first = failure.findings[0]
        place = printable(f"{Path(first.file).name}, {first.at.cell or f'line {first.line}'}")
        raise Refused(f"This can't be edited here until {place} is mended: {first.message}.") from None


def _answer(draft: Draft, entry: str) -> Json:
    return {"revision": revision_of(decode(draft.after, "")), "entry": entry}


def _named(entry: Entry) -> str:
    return quoted(entry.name, 30) if entry.name else f"line {entry.at.line}"


def _given(asked: Json, key: str, kind: type[T]) -> T:
    if not isinstance(value := asked.get(key), kind):
        raise UsageError(f"This edit lacks its {key}.")
    return value


def _value(value: Any, depth: int = limits.NESTING // 2) -> Any:
    if isinstance(value, list | dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            _value(item, depth - 1)
    elif not isinstance(value, str | None):
        raise UsageError("A value is text, or lists and fields of it.")
    return value


def _rows(asked: Json) -> list[list[str]]:
    rows: list[Any] = _given(asked, "rows", list)
    if not all(isinstance(row, list) and all(isinstance(space, str) for space in row) for row in rows):
        raise UsageError("A grid is rows of spaces.")
    return rows
