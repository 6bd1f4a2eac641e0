"""The page's edits so far: to undo them, and to notice when another program's save has undone one."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.core.errors import ContentError, Mistake, UsageError
from deckwright.core.wording import capitalise, printable
from deckwright.editing.files import Draft, EditableFile, EditConflict, EditRefused, save_drafts
from deckwright.editing.merging import Difference, FileMerger, Merge
from deckwright.editing.values import UnsafeEdit
from deckwright.preview.requests import Step
from deckwright.preview.session import Session

_MOST_BYTES = 256 * 2**20  # kept for undo
_BYTES_COMPARED = 2**19  # of a file's versions that another program's save may have begun from


@dataclass(frozen=True, eq=False)
class LostEdits:
    """What a file had from the page, and lacks since another program saved an older copy over it."""

    name: str
    base: bytes  # the version that the other program began from
    ours: bytes  # the version that it replaced
    replacements: frozenset[str]  # what it put in their place, each as its `repr`
    key: str = field(default_factory=secrets.token_hex)

    def make_merge(self) -> Merge:
        """Return the merge that brings them back, but for any value that has been changed again since."""
        return Merge(lambda ours, theirs: ours if repr(theirs) in self.replacements else theirs)


class History:
    """The edits that can be undone and redone, and those that other programs have overwritten."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._last_written: dict[str, bytes] = {}  # each file as the page left it
        self._last_seen: dict[str, bytes] = {}  # and as it was when it was last compared
        self.lost: list[LostEdits] = []

    def to_json(self) -> dict[str, str]:
        """Say what Undo and Redo would each act on."""
        undo, redo = (steps[-1].description if steps else "" for steps in (self._done, self._undone))
        return {"undo": undo, "redo": redo}

    def do(self, step: Step) -> None:
        """Save an edit and remember it, forgetting the oldest if they take too much memory."""
        self._save(step.drafts)
        last = self._done[-1] if self._done else None
        if step.run and last and last.run == step.run and last.drafts[0].after == step.drafts[0].before:
            step = replace(step, drafts=[replace(self._done.pop().drafts[0], after=step.drafts[0].after)])
        if any(draft.changes_anything for draft in step.drafts):
            self._done.append(step)
        self._undone = []
        while (
            sum(len(each.before) + len(each.after) for old in self._done for each in old.drafts) > _MOST_BYTES
        ):
            del self._done[0]

    def reverse(self, verb: str) -> Step:
        """Undo or redo, as `verb` says. What was saved elsewhere since then stays, or else it is refused."""
        source, target = (self._done, self._undone) if verb == "undo" else (self._undone, self._done)
        if not source:
            raise UsageError(f"There is nothing to {verb}.")
        step = source[-1]
        wanted = [draft.reversed() for draft in reversed(step.drafts)]
        try:
            drafts = [self._rebase(draft) for draft in wanted]
            self._save(drafts)
        except (EditConflict, UnsafeEdit, Mistake):
            source.pop()  # so that the steps before it can be reached
            raise EditConflict(
                f"{capitalise(step.description)} was changed elsewhere since then. To {verb} it would lose "
                f"that, so it is as it was. {capitalise(verb)} now goes on to the next edit."
            ) from None
        source.pop()
        # If another program had done as much already, this step is all that there is to go back by.
        target.append(
            Step(step.description, drafts if all(each.changes_anything for each in drafts) else wanted)
        )
        return Step(step.description, drafts)

    def list_lost(self) -> Iterator[tuple[LostEdits, list[Difference]]]:
        """Yield the overwritten edits that the files still lack, and forget the others."""
        for name in list(self._last_seen):
            with suppress(Mistake):  # it may be back in a moment
                self._notice_save(name, self._session.open_folder().read(name))
        for lost in list(self.lost):
            with suppress(ContentError, Mistake):
                now = self._session.open_folder().read(lost.name)
                self._open(lost.name).compare(merge := lost.make_merge(), lost.base, lost.ours, now)
                if merge.differences:
                    yield lost, merge.differences
                else:
                    self.lost.remove(lost)

    def plan_restoring(self, lost: LostEdits) -> Step:
        """Return the step that puts overwritten edits back, and leaves the rest of the other save."""
        file = self._open_to_write(lost.name)
        try:
            merged = self._open(lost.name).write(lost.make_merge(), lost.base, lost.ours, file.data)
        except UnsafeEdit as why:
            raise EditConflict(f"They can't be put back into {printable(lost.name)}: {why}.") from None
        return Step(f"putting back your edits to {lost.name}", [file.make_draft_of(merged)])

    def _open(self, name: str) -> FileMerger:
        return FileMerger(self._session.open_folder(), name, self._session.entries.sources.values())

    def _open_to_write(self, name: str) -> EditableFile:
        folder = self._session.open_folder()
        folder.resolve(name)  # raises Mistake if it has gone
        if (file := EditableFile(folder, name)).obstacle:
            raise EditRefused(file.describe_refusal(file.obstacle, "in a text editor"))
        return file

    def _save(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            self._notice_save(draft.name, draft.before)
        save_drafts([draft for draft in drafts if draft.changes_anything])
        for draft in drafts:
            self._last_seen[draft.name] = self._last_written[draft.name] = draft.after
            if draft.removes or not draft.is_text:
                del self._last_seen[draft.name], self._last_written[draft.name]

    def _rebase(self, draft: Draft) -> Draft:
        """Return the draft that makes the same change to the file as it is now. Raises if it clashes."""
        if draft.creates or draft.removes or not draft.is_text:
            return draft
        file, merge = self._open_to_write(draft.name), Merge()
        after = self._open(draft.name).write(merge, draft.before, draft.after, file.data)
        if merge.has_clash:
            raise EditConflict
        return file.make_draft_of(after)

    def _notice_save(self, name: str, now: bytes) -> None:
        """If another program has saved this file, find whether it began from before one of our edits."""
        if (ours := self._last_seen.get(name, now)) == now:
            return
        drafts = (each for step in (*self._done, *self._undone) for each in step.drafts)
        older = [each.before for each in drafts if each.name == name and not each.creates]
        # Any older one would show all that is lost, so a large file needn't be read in every version.
        older = older[:1] + older[1:][-max(1, _BYTES_COMPARED // (len(now) + 1)) :]
        with suppress(ContentError):  # it is compared once it can be read
            merger, merge, written = self._open(name), Merge(_keep_if_extended), self._last_written[name]
            # What differs from our last write, or from a later save, is that program's own business.
            if (base := merger.find_nearest([*older, written, ours], now)) not in (written, ours):
                merger.compare(merge, base, ours, now)
            if replacements := frozenset(repr(each.theirs) for each in merge.differences):
                self.lost.append(LostEdits(name, base, ours, replacements))
            self._last_seen[name] = now


def _keep_if_extended(ours: Any, theirs: Any) -> Any:
    """Settle a clash. Their text has lost nothing if it has all of ours in it."""
    mine, other = ("\n".join(map(str, each)) if isinstance(each, list) else each for each in (ours, theirs))
    is_extended = isinstance(mine, str) and isinstance(other, str) and len(mine) > 3 and mine in other
    return theirs if is_extended else ours
