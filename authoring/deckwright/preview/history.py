"""Undo and redo. A step is a file's bytes before and after, so going back restores it exactly."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from deckwright.core.errors import UsageError
from deckwright.core.wording import printable
from deckwright.loading.editing.files import Conflict, Draft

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
