"""What the designer is asked to decide: edits that another program overwrote, and mentions of an old name.

Each offer is worked out from the files as they are whenever it is asked for, so none outlives its truth.
"""

import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from deckwright.core.errors import DeckwrightError, Mistake
from deckwright.core.wording import counted, printable, quoted
from deckwright.editing.files import EditConflict
from deckwright.editing.merging import ABSENT, Difference
from deckwright.preview.forms import Json
from deckwright.preview.history import History
from deckwright.preview.renaming import Mention, Rename, plan_mending
from deckwright.preview.requests import Step
from deckwright.preview.session import Session
from deckwright.preview.settings import GameSettings

_MOST_LISTED = 200  # of the overwritten values, though all are put back


@dataclass(frozen=True, eq=False)
class _OldName:
    entry: str  # its key
    heading: str
    name: str
    key: str = field(default_factory=secrets.token_hex)


class Offers:
    """The offers that are open. Each has an `id`, and `items` that say what accepting it would write."""

    def __init__(self, session: Session, history: History) -> None:
        self._session, self._history = session, history
        self._old_names: list[_OldName] = []

    def note_rename(self, key: str, heading: str, old: str) -> None:
        """Remember the name or id that an entry had."""
        if not any((each.entry, each.name) == (key, old) for each in self._old_names):
            self._old_names.append(_OldName(key, heading, old))

    def describe(self) -> Iterator[Json]:
        """Yield each offer that still holds."""
        for lost, differences in self._history.list_lost():
            yield {
                "id": lost.key,
                "message": f"Another program has saved {printable(lost.name)} without your edits:",
                "items": list(map(_describe_difference, differences[:_MOST_LISTED])),
                "accept": "Put mine back",
                "decline": "Keep the file's",
            }
        for old in list(self._old_names):
            rename, mentions = self._find_mentions(old)
            if rename and mentions:
                places = counted(len(mentions), "place")
                yield {
                    "id": old.key,
                    "message": f"{quoted(old.name)} is now {quoted(rename.new)}, but is named in {places}:",
                    "items": [
                        {
                            "label": each.label,
                            "now": each.before,
                            "offered": each.after,
                            "id": _identify(each),
                            "is_sure": each.is_sure,
                        }
                        for each in mentions
                    ],
                    "accept": "Mend them",
                    "decline": "Leave them",
                }

    def plan_accepting(self, offer: str, chosen: Collection[str]) -> Step:
        """Return the step that takes an offer. Of a rename's mentions, only the `chosen` are mended."""
        if lost := next((each for each in self._history.lost if each.key == offer), None):
            return self._history.plan_restoring(lost)
        if not (old := next((each for each in self._old_names if each.key == offer), None)):
            raise EditConflict("That has been dealt with already.")
        mentions = (each for each in self._find_mentions(old)[1] if _identify(each) in chosen)
        return Step(f"mending what named {quoted(old.name)}", plan_mending(mentions))

    def close(self, offer: str) -> None:
        """Forget an offer."""
        self._history.lost = [each for each in self._history.lost if each.key != offer]
        self._old_names = [each for each in self._old_names if each.key != offer]

    def _find_mentions(self, old: _OldName) -> tuple[Rename | None, list[Mention]]:
        """Find what has an entry's old name, unless the entry is gone or some entry has that name again."""
        entries, settings = self._session.entries, None
        if not (entry := entries.by_key.get(old.entry)):
            return None, []
        names = [
            each.typed.get(old.heading)
            for each in entries.list_entries(entry.file.source)
            if isinstance(each.typed, dict)
        ]
        if old.name in names or not (new := entry.typed.get(old.heading)) or not isinstance(new, str):
            return None, []
        with suppress(DeckwrightError, Mistake):
            settings = GameSettings(self._session.open_folder())
        rename = Rename(entry, old.name, new, entries)
        with suppress(DeckwrightError, Mistake):  # a rulebook that can't be read may yet be mended
            if mentions := list(rename.find_mentions(settings)):
                return rename, mentions
            self._old_names.remove(old)
        return None, []


def _identify(mention: Mention) -> str:
    """Name a mention by its place and text, so that it isn't mended if it has changed since it was shown."""
    return f"{mention.label} {hash(repr(mention.before))}"


def _describe_difference(difference: Difference) -> Json:
    def show(value: Any) -> Any:
        return None if value is ABSENT else value

    return {
        "label": " of ".join(reversed(difference.where)),
        "now": show(difference.theirs),
        "offered": show(difference.ours),
    }
