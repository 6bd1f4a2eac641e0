"""The page's edits, made one at a time in the game's files, which stay the only truth.

For a field, the page sends the key of its form, the value that it showed, and the new one. That change is
merged into the file as it is now, and is refused if another has changed the same value. Every edit becomes a
`Step` of drafts, which are saved and kept for undo, and the session shows the result.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.located import to_plain
from deckwright.core.wording import counted, normalise_field, printable, quoted
from deckwright.editing import files
from deckwright.editing.entries import edit_entries, edit_mapping, open_entries
from deckwright.editing.files import Draft, EditableFile, EditConflict
from deckwright.editing.merging import Merge
from deckwright.editing.values import is_same
from deckwright.formats.decoding import tidy_unescaped
from deckwright.formats.folder import YAML_SUFFIXES
from deckwright.preview import choices
from deckwright.preview.entries import EntryRecord, TrackedEntry, format_grid
from deckwright.preview.faces import PieceFaces
from deckwright.preview.forms import Json, Record, refuse_if_unreadable
from deckwright.preview.history import History, Step
from deckwright.preview.offers import Offers
from deckwright.preview.renaming import find_pictures_of, plan_mending
from deckwright.preview.session import Session
from deckwright.preview.settings import PROSE, SETTINGS, GameSettings
from deckwright.preview.shapes import LAYOUT, SHAPE, LayoutEditor
from deckwright.preview.views import name_file

T = TypeVar("T")
Asked = Mapping[str, Any]

_READ_ONLY = "The preview was started with --read-only."


class _Typing(NamedTuple):
    """A run of keystrokes in one field."""

    run: Hashable
    saved: bytes  # by its last
    record: Record  # as it was before its first


class Editor:
    """Turns what the page asks for into saves of the game's files."""

    def __init__(self, session: Session, read_only: bool) -> None:
        self.session, self.read_only = session, read_only
        self._history = History(session)
        self._offers = Offers(session, self._history)
        self._layouts = LayoutEditor(session)
        self._typing: _Typing | None = None
        self._unnamed = ""  # the entry that was last added, whose name is made up
        session.view = session.view | {"read_only": read_only, "history": self._history.to_json()}

    def notice_saves(self, paths: Iterable[str]) -> None:
        """Refresh the session for files that the watcher saw change, unless that was our own edit."""
        with self.session.load_lock, suppress(OSError):
            saved = {Path(path).resolve() for path in paths if not path.endswith(files.DRAFT_SUFFIX)}
            if saved <= {draft.path for draft in self.session.written if draft.is_saved()}:
                return
        self.session.refresh()

    @contextmanager
    def _working(self) -> Iterator[None]:
        with self.session.load_lock, self.session.scheduler.foreground(), refuse_if_unreadable():
            yield

    # What the page reads

    def describe_form(self, key: str, deck: str) -> Json:
        """Describe the form with this key, as its file is now."""
        with self._working():
            form = (record := self._open_record(key, deck)).describe()
            locked = _READ_ONLY if self.read_only else form.get("locked", "")
            fields = [each | {"locked": locked or each["locked"]} for each in form["fields"]]
            is_fixed = bool(self.read_only or record.file.obstacle)  # no entry can even be added or deleted
            return form | {"file": record.file.name, "locked": locked, "fields": fields, "fixed": is_fixed}

    def describe_table(self, deck: str) -> Json:
        """Describe a deck's entries as a table. One that a filter leaves out isn't in it."""
        with self._working():
            entries = self._list_entries(deck)
            table = self._open_entry(entries[0].key, deck).describe_table(self._list_entries(deck))
            return (
                table
                | {"file": entries[0].file.file.name}
                | ({"locked": _READ_ONLY} if self.read_only else {})
            )

    def describe_settings(self) -> Json:
        """List the forms of game.yaml."""
        with self._working():
            return GameSettings(self.session.open_folder()).describe()

    def describe_shapes(self, piece: str, layout: str = "") -> Json:
        """Describe a piece's layouts and their shapes; or with no such piece, one layout by its name."""
        self.session.open_key = piece
        with self._working(), self.session.scheduler.drawing():
            if faces := self.session.find_faces(piece):
                return self._layouts.describe_piece(faces) | {"looks": choices.list_looks(faces)}
            return {"layouts": [self._layouts.describe_layout(layout)] if layout else []}

    def describe_offers(self) -> list[Json]:
        """Describe what the designer is asked to decide."""
        with self.session.load_lock:
            return list(self._offers.describe())

    # What it writes

    def edit(self, asked: Any) -> Json:
        """Make one edit. If it raises, nothing has been written."""
        edits: dict[str, Callable[[Asked], Json]] = {
            "set": self._set,
            "paste": self._paste,
            "add": self._add,
            "duplicate": self._add,
            "delete": self._delete,
            "fix": self._apply_fix,
            "drag": self._drag_shape,
            "add-shape": self._add_shape,
            "delete-shape": self._delete_shape,
            "reorder-shape": self._reorder_shape,
            "look": self._choose_look,
            "set-aside": self._set_layout_aside,
            "add-deck": self._add_deck,
            "remove-deck": self._remove_deck,
            "accept": self._answer_offer,
            "decline": self._answer_offer,
            "undo": self._undo_or_redo,
            "redo": self._undo_or_redo,
        }
        if not isinstance(asked, dict) or _require(asked, "do", str) not in edits:
            raise UsageError("That is not an edit.")
        with self._working():
            return edits[asked["do"]](asked) | {"save": self.session.saves}

    def upload(self, name: str, data: bytes, on_clash: str) -> Json:
        """Add a picture or a font to the game. Only replacing one is a step to undo."""
        draft = choices.plan_upload(self.session.open_folder(), name, data, on_clash)
        with self._working():
            if draft.creates:
                draft.save()
                self._show([draft])
            else:
                self._save(Step(f"replacing {draft.name}", [draft]))
        return {"file": draft.name}

    def _set(self, asked: Asked) -> Json:
        """Set a field. With no `was`, the value is written over whatever the file has."""
        key, heading = _require(asked, "key", str), tidy_unescaped(_require(asked, "heading", str))
        record = self._open_record(key, str(asked.get("deck", "")))
        now, file = record.get(heading), record.file
        typed = format_grid(_read_rows(asked), now) if "rows" in asked else _check_value(asked.get("value"))
        value = _merge_field(asked.get("was", now), typed, now, f"{heading} of {record.name}")
        run = asked.get("run") and (key, heading, str(asked["run"]))
        # A value that is saved half typed leaves no trace, such as quotes that only the half needed.
        goes_on = run and self._typing and self._typing[:2] == (run, file.data)
        first = self._typing.record if goes_on and self._typing else record
        draft = replace(
            first.with_value(heading, value), before=file.data * (not file.is_new), creates=file.is_new
        )
        self._save(Step(f"{heading} of {first.name}", [draft], run))
        self._typing = _Typing(run, draft.after, first)
        if isinstance(record, EntryRecord) and not goes_on:
            self._note_rename(record.entry, heading)
        # The page's next edit is a change from what it shows, which lacks anything that was merged in.
        return {
            "was": self._open_record(key, str(asked.get("deck", ""))).get(heading)
            if is_same(value, typed)
            else typed
        }

    def _note_rename(self, entry: TrackedEntry, heading: str) -> None:
        old = entry.typed.get(heading) if heading in entry.file.naming_headings else None
        if old and entry.key == self._unnamed:
            self._unnamed = ""
        elif old and isinstance(old, str):
            self._offers.note_rename(entry.key, heading, old)

    def _paste(self, asked: Asked) -> Json:
        """Set many cells as one edit. A row with no key is a new entry, at the end of the deck."""
        deck, rows = _require(asked, "deck", str), _require(asked, "rows", list)
        record = self._open_entry(self._list_entries(deck)[-1].key, deck)
        changes, added, renamed = {}, [], []
        for row in _check_value(rows):
            values = {tidy_unescaped(k): v for k, v in _require(row, "values", dict).items()}
            if not row.get("key"):
                added.append(values)
                continue
            entry = self._find_entry(_require(row, "key", str))
            if not self.session.entries.shares_a_list(entry, deck):
                raise UsageError("That entry is in another deck.")
            now, was = record.entries.get_values(entry.number), _require(row, "was", dict)
            merged = {
                k: _merge_field(was.get(k), v, now.get(k), f"{k} of {entry.label}") for k, v in values.items()
            }
            if changed := {k: v for k, v in merged.items() if not is_same(v, now.get(k))}:
                changes[entry.number] = changed
                renamed += [(entry, heading) for heading in changed]
        if changes or added:
            self._save(Step(f"pasting {counted(len(rows), 'row')}", [record.with_rows(changes, added)]))
        for entry, heading in renamed if len(rows) == 1 else ():
            self._note_rename(entry, heading)
        return {}

    def _add(self, asked: Asked) -> Json:
        """Add an entry at the end of a deck, or a copy of one after it."""
        deck, is_copy = str(asked.get("deck", "")), asked["do"] == "duplicate"
        record = self._open_entry(
            _require(asked, "key", str) if is_copy else self._list_entries(deck)[-1].key, deck
        )
        values = (record.schema.make_copy_values if is_copy else record.schema.make_new_entry)(record.number)
        words = f"the copy of {record.name}" if is_copy else "the new entry"
        self._save(Step(words, [record.entries.with_entry(record.number, values, is_copy)]))
        self._unnamed = self._find_key_at(record, record.number + 1)
        return {"key": self._unnamed}

    def _delete(self, asked: Asked) -> Json:
        record = self._open_entry(_require(asked, "key", str), str(asked.get("deck", "")))
        self._save(Step(f"deleting {record.name}", [record.entries.without_entry(record.number)]))
        return {"key": self._find_key_at(record, record.number)}

    def _find_key_at(self, record: EntryRecord, number: int) -> str:
        """Return the key of the entry that our own edit has just left at this place, or of the last."""
        return [
            "",
            *(each.key for each in self.session.entries.list_entries(record.entries.source)[: number + 1]),
        ][-1]

    def _apply_fix(self, asked: Asked) -> Json:
        """Apply a finding's fix. Refused if the game has changed since that was measured."""
        snapshot = self.session.snapshot
        number, which = _require(asked, "finding", int), _require(asked, "edit", int)
        edits = snapshot.findings[number].edits if 0 <= number < len(snapshot.findings) else ()
        if not (asked.get("save") == snapshot.save == self.session.view["save"] and 0 <= which < len(edits)):
            raise EditConflict("The game has changed since that fix was measured, so it wasn't applied.")
        words, changes = edits[which]
        at = changes[0].at
        sources, folder = snapshot.game.sources.values(), self.session.open_folder()
        in_file = (each for each in sources if folder.display_name(each.file) == at.file)
        own = (open_entries(folder, each, sources) for each in in_file)
        file = EditableFile(folder, name_file(self.session.folder, at.file))
        if file.text != snapshot.game.folder.texts.get(at.file, ""):
            raise files.make_conflict(file.name)
        draft = next(filter(None, (edit_entries(each, changes) for each in own)), None)
        draft = draft or edit_mapping(file, at, {str(change.path[0]): change.value for change in changes})
        return self._save(Step(f"the fix: {words}", [draft]))

    def _drag_shape(self, asked: Asked) -> Json:
        key = _require(asked, "key", str)
        try:
            draft = self._layouts.plan_drag(key, asked["by"], asked["mark"])
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            raise UsageError("That is not a drag.") from None
        return self._save(Step("moving a shape", [draft], asked.get("run") and (key, str(asked["run"]))))

    def _add_shape(self, asked: Asked) -> Json:
        key, kind, field = (
            _require(asked, "key", str),
            str(asked.get("kind", "")),
            str(asked.get("field", "")),
        )
        with self.session.scheduler.drawing():
            draft, route = self._layouts.plan_new_shape(
                key, kind, field, self._require_faces(asked), bool(asked.get("side"))
            )
        self._save(Step(f"putting {field} on the card" if field else f"the new {kind}", [draft]))
        return {"key": self._layouts.find_key(key, route)}

    def _delete_shape(self, asked: Asked) -> Json:
        return self._save(
            Step("deleting a shape", [self._layouts.plan_deleting(_require(asked, "key", str))])
        )

    def _reorder_shape(self, asked: Asked) -> Json:
        draft = self._layouts.plan_reordering(_require(asked, "key", str), bool(asked.get("forward")))
        return self._save(Step("reordering shapes", [draft]))

    def _choose_look(self, asked: Asked) -> Json:
        faces, side, layout = (
            self._require_faces(asked),
            bool(asked.get("side")),
            _require(asked, "layout", str),
        )
        if layout not in choices.list_looks(faces)[side]:
            raise UsageError(f"This deck can't have the layout {quoted(layout)}.")
        drafts = choices.plan_look(
            faces.inspector.game, self.session.open_folder(), faces.deck.origin, side, layout
        )
        return self._save(Step(f"choosing the layout {layout}", drafts))

    def _set_layout_aside(self, asked: Asked) -> Json:
        folder, layout = self.session.open_folder(), _require(asked, "layout", str)
        if layout not in self.session.snapshot.game.library.own:
            raise UsageError(f"The game has no layout {quoted(layout)}.")
        name = folder.require(f"layouts/{layout}", YAML_SUFFIXES)
        return self._save(Step(f"setting {name} aside", files.plan_setting_aside(folder, name)))

    def _add_deck(self, asked: Asked) -> Json:
        name = " ".join(tidy_unescaped(_require(asked, "name", str)).split())
        drafts = GameSettings(self.session.open_folder()).plan_new_deck(name, _require(asked, "kind", str))
        return self._save(Step(f"the new deck {quoted(name)}", drafts)) | {"key": f"{SETTINGS}/decks/{name}"}

    def _remove_deck(self, asked: Asked) -> Json:
        """Remove a deck, its checks and its pictures in rulebooks. With `ask`, only say what would go."""
        name, settings = _require(asked, "deck", str), GameSettings(self.session.open_folder())
        drafts, said = settings.plan_removing_deck(name)
        owners: dict[str, set[str]] = {}
        for deck in self.session.view["decks"]:
            for piece in deck["pieces"]:
                entry = self.session.entries.by_key.get(piece["entry"])
                for each in (piece["id"], *(entry.names if entry else ())):
                    owners.setdefault(normalise_field(each), set()).add(deck["origin"])
        pictures = list(find_pictures_of(name, lambda piece: owners.get(piece) == {name}, settings))
        drafts += [
            each for each in plan_mending(pictures) if each.path not in (draft.path for draft in drafts)
        ]
        said += [f"Its picture is taken out of {each.label}." for each in pictures]
        return {"said": said} if asked.get("ask") else self._save(Step(f"removing {quoted(name)}", drafts))

    def _answer_offer(self, asked: Asked) -> Json:
        offer = _require(asked, "offer", str)
        if asked["do"] == "accept":
            self._save(self._offers.plan_accepting(offer, _require(asked, "chosen", list)))
        self._offers.close(offer)
        self.session.publish(answered=offer)  # so that other pages drop it too
        return {}

    def _undo_or_redo(self, asked: Asked) -> Json:
        before = self.session.entries.by_key
        try:
            step = self._history.reverse(asked["do"])
        except EditConflict:
            self.session.publish(history=self._history.to_json())
            raise
        self._show(step.drafts)
        return {"key": next((key for key in self.session.entries.by_key if key not in before), "")}

    def _save(self, step: Step) -> Json:
        if drafts := [draft for draft in step.drafts if draft.changes_anything]:
            self._history.do(replace(step, drafts=drafts))
            self._show(drafts)
        return {}

    def _show(self, drafts: Sequence[Draft]) -> None:
        self.session.refresh(drafts, history=self._history.to_json())

    # Finding what is meant

    def _open_record(self, key: str, deck: str) -> Record:
        kind, *route = key.split("/", 2)
        if kind == SETTINGS:
            return GameSettings(self.session.open_folder()).open_record(*route)
        if kind == PROSE:
            return GameSettings(self.session.open_folder()).open_prose("/".join(route))
        return self._layouts.open_record(key) if kind in (SHAPE, LAYOUT) else self._open_entry(key, deck)

    def _find_entry(self, key: str) -> TrackedEntry:
        if (entry := self.session.entries.by_key.get(key)) is None:
            raise EditConflict("This entry is no longer in its file, so nothing was written.")
        return entry

    def _open_entry(self, key: str, deck: str) -> EntryRecord:
        """Return an entry in its file as that is now, which the watcher may not yet have noticed."""
        for _ in range(2):
            entry, entries, folder = self._find_entry(key), self.session.entries, self.session.open_folder()
            source = entries.sources[deck] if entries.shares_a_list(entry, deck) else entry.file.source
            if (
                EditableFile(folder, source.file).is_same_as(entry.file.file)
                and source.keys == entry.file.source.keys
            ):
                return EntryRecord(entry, entry.file)
            file = open_entries(folder, source, entries.sources.values())
            file.column_map  # noqa: B018 (raises if its columns can't be told)
            if file.file.is_same_as(entry.file.file):
                return EntryRecord(entry, file)
            self.session.refresh()
        raise files.make_conflict(source.file)

    def _list_entries(self, deck: str) -> list[TrackedEntry]:
        """Return a deck's entries. While the game has errors, a filter is as it last could be applied."""
        source = self.session.entries.sources.get(deck)
        entries = self.session.entries.list_entries(source) if source else []
        if source and "where" in source.keys:
            others = self.session.list_filtered_out(deck)
            entries = [each for each in entries if each.key not in others] or entries
        if not entries:
            raise UsageError(f"The game has no entries for {quoted(deck)} now.")
        return entries

    def _require_faces(self, asked: Asked) -> PieceFaces:
        if not (faces := self.session.find_faces(_require(asked, "piece", str))):
            raise EditConflict("That piece is no longer in the game, so nothing was written.")
        return faces


class FieldClash(EditConflict):
    """A field has been changed elsewhere, to the value `now`."""

    def __init__(self, what: str, now: Any) -> None:
        super().__init__(f"The {printable(what)} was changed elsewhere meanwhile, so yours wasn't written.")
        self.now = to_plain(now)


def _merge_field(was: Any, typed: Any, now: Any, what: str) -> Any:
    """Return a field's value, with the change that the page made from `was`. Raises FieldClash."""
    if is_same(_check_value(was) or None, now or None):
        return typed
    value = (merge := Merge()).combine(was, typed, now)
    if merge.has_clash:
        raise FieldClash(what, now)
    return value


def _require(asked: Any, key: str, kind: type[T]) -> T:
    if not isinstance(asked, dict) or not isinstance(value := asked.get(key), kind):
        raise UsageError(f"This edit lacks its {key}.")
    return value


def _check_value(value: Any, depth: int = limits.NESTING) -> Any:
    if isinstance(value, list | dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            _check_value(item, depth - 1)
    elif not isinstance(value, str | None):
        raise UsageError("A value is text, or lists and fields of it.")
    return value


def _read_rows(asked: Asked) -> list[list[str]]:
    rows: list[Any] = _require(asked, "rows", list)
    if not all(isinstance(row, list) and all(isinstance(space, str) for space in row) for row in rows):
        raise UsageError("A grid is rows of spaces.")
    return rows
