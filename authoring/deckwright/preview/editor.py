"""The page's edits, made one at a time in the game's files, which stay the only truth.

For a field, the page sends the key of its form, the value that it showed, and the new one. That change is
merged into the file as it is now, and is refused if another has changed the same value. Every edit becomes a
`Step` of drafts, which are saved and kept for undo, and the session shows the result.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.core.errors import UsageError
from deckwright.editing.files import DRAFT_SUFFIX, Draft, EditConflict
from deckwright.preview import assets, decks, looks
from deckwright.preview.entries import EntryRecord, TrackedEntry, format_grid
from deckwright.preview.entry_edits import EntryEditor
from deckwright.preview.forms import Json, Record, refuse_if_unreadable
from deckwright.preview.history import History
from deckwright.preview.offers import Offers
from deckwright.preview.requests import Request, Step, merge_field
from deckwright.preview.session import Session
from deckwright.preview.settings import PROSE, SETTINGS, GameSettings
from deckwright.preview.shapes import LAYOUT, SHAPE, LayoutEditor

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
        self._entries, self._layouts = EntryEditor(session), LayoutEditor(session)
        self._typing: _Typing | None = None
        session.view = session.view | {"read_only": read_only, "history": self._history.to_json()}

    def notice_saves(self, paths: Iterable[str]) -> None:
        """Refresh the session for files that the watcher saw change, unless that was our own edit."""
        with self.session.load_lock, suppress(OSError):
            saved = {Path(path).resolve() for path in paths if not path.endswith(DRAFT_SUFFIX)}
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
        """Describe a deck's entries as a table."""
        with self._working():
            return self._entries.describe_table(deck) | ({"locked": _READ_ONLY} if self.read_only else {})

    def describe_settings(self) -> Json:
        """List the forms of game.yaml."""
        with self._working():
            return GameSettings(self.session.open_folder()).describe()

    def describe_shapes(self, piece: str, layout: str = "") -> Json:
        """Describe a piece's layouts and their shapes; or with no such piece, one layout by its name."""
        self.session.open_key = piece
        with self._working(), self.session.scheduler.drawing():
            if faces := self.session.find_faces(piece):
                return self._layouts.describe_piece(faces)
            return {"layouts": [self._layouts.describe_layout(layout)] if layout else []}

    def describe_offers(self) -> list[Json]:
        """Describe what the designer is asked to decide."""
        with self.session.load_lock:
            return list(self._offers.describe())

    def describe_removal(self, deck: str) -> list[str]:
        """Say what would go with a deck."""
        with self._working():
            return decks.plan_removing_deck(self.session, deck)[1]

    def _open_record(self, key: str, deck: str) -> Record:
        kind, *route = key.split("/", 2)
        if kind == SETTINGS:
            return GameSettings(self.session.open_folder()).open_record(*route)
        if kind == PROSE:
            return GameSettings(self.session.open_folder()).open_prose("/".join(route))
        if kind in (SHAPE, LAYOUT):
            return self._layouts.open_record(key)
        return self._entries.open_record(key, deck)

    # What it writes

    def edit(self, asked: Any) -> Json:
        """Make one edit. If it raises, nothing has been written."""
        session, request = self.session, Request(asked)
        plans: dict[str, Callable[[Request], Step]] = {
            "add": self._entries.plan_adding,
            "duplicate": self._entries.plan_copying,
            "delete": self._entries.plan_deleting,
            "paste": self._entries.plan_pasting,
            "fix": self._entries.plan_fix,
            "drag": self._layouts.plan_drag,
            "add-shape": self._layouts.plan_adding,
            "delete-shape": self._layouts.plan_deleting,
            "reorder-shape": self._layouts.plan_reordering,
            "look": partial(looks.plan_look, session),
            "set-aside": partial(looks.plan_setting_layout_aside, session),
            "add-deck": partial(decks.plan_new_deck, session),
            "remove-deck": lambda request: decks.plan_removing_deck(session, request.get_text("deck"))[0],
        }
        with self._working():
            saves = session.saves
            if (verb := request.get_text("do")) == "set":
                reply = {"was": self._set(request)}
            elif verb in ("undo", "redo"):
                reply = {"key": self._undo_or_redo(verb)}
            elif verb in ("accept", "decline"):
                reply = self._answer_offer(request, verb == "accept")
            elif verb in plans:
                reply = {"key": self._save(plans[verb](request))}
            else:
                raise UsageError("That is not an edit.")
            said = _describe_new_layout(session.written) if session.saves > saves and verb != "undo" else ""
            return reply | {"save": session.saves, "said": said}

    def upload(self, name: str, data: bytes, on_clash: str) -> Json:
        """Add a picture or a font to the game. Only replacing one is a step to undo."""
        draft = assets.plan_upload(self.session.open_folder(), name, data, on_clash)
        with self._working():
            if draft.creates:
                draft.save()
                self._show([draft])
            else:
                self._save(Step(f"replacing {draft.name}", [draft]))
        return {"file": draft.name}

    def _set(self, request: Request) -> Any:
        """Set a field, and return what the page's next change of it will be a change from."""
        key, deck, heading = map(request.get_text, ("key", "deck", "heading"))
        record = self._open_record(key, deck)
        now, file = record.get(heading), record.file
        typed = (
            format_grid(request.get_value("rows"), now) if "rows" in request else request.get_value("value")
        )
        was = request.get_value("was") if "was" in request else now
        value = merge_field(was, typed, now, f"{heading} of {record.name}", request.get_flag("overwrite"))
        # Each keystroke of a run is made in the file as it was before the first. So a value that is saved
        # half typed leaves no trace, such as quotes that only the half needed.
        run = request.get_text("run") and (key, heading, request.get_text("run"))
        last = self._typing
        first = last.record if run and last and (last.run, last.saved) == (run, file.data) else record
        draft = file.make_draft_of(first.with_value(heading, value).after)
        self._save(Step(f"{heading} of {first.name}", [draft], run))
        self._typing = _Typing(run, draft.after, first)
        if isinstance(record, EntryRecord) and first is record:
            self._note_rename(record.entry, heading)
        # The page lacks anything that was merged in, and mustn't seem to have taken that out.
        return typed

    def _note_rename(self, entry: TrackedEntry, heading: str) -> None:
        old = entry.typed.get(heading) if heading in entry.file.naming_headings else None
        if old and entry.key == self._entries.last_added:
            self._entries.last_added = ""
        elif old and isinstance(old, str):
            self._offers.note_rename(entry.key, heading, old)

    def _answer_offer(self, request: Request, is_accepted: bool) -> Json:
        offer = request.get_text("offer")
        if is_accepted:
            self._save(self._offers.plan_accepting(offer, request.require("chosen", list)))
        self._offers.close(offer)
        self.session.publish(answered=offer)  # so that other pages drop it too
        return {}

    def _undo_or_redo(self, verb: str) -> str:
        """Return the key of any entry that has come back."""
        before = self.session.entries.by_key
        try:
            step = self._history.reverse(verb)
        except EditConflict:
            self.session.publish(history=self._history.to_json())
            raise
        self._show(step.drafts)
        return next((key for key in self.session.entries.by_key if key not in before), "")

    def _save(self, step: Step) -> str:
        if drafts := [draft for draft in step.drafts if draft.changes_anything]:
            self._history.do(Step(step.description, drafts, step.run))
            self._show(drafts)
        return step.find_key()

    def _show(self, drafts: Sequence[Draft]) -> None:
        self.session.refresh(drafts, history=self._history.to_json())


def _describe_new_layout(drafts: Sequence[Draft]) -> str:
    """Say if an edit has made a file under layouts/, which the designer didn't ask for in so many words."""
    made = [draft.name for draft in drafts if draft.creates and draft.name.startswith("layouts/")]
    if not made:
        return ""
    if made[0].endswith("bak"):
        return f"The layout is kept as {made[0]}."
    return f"The layout is now your own copy, {made[0]}."
