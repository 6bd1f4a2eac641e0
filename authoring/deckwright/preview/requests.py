"""An edit as the page sends it, and the step that it becomes."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.located import to_plain
from deckwright.core.wording import printable
from deckwright.editing.files import Draft, EditConflict
from deckwright.editing.merging import Merge
from deckwright.editing.values import is_same
from deckwright.formats.decoding import tidy_unescaped

T = TypeVar("T")


class Request:
    """The JSON of one edit. Whatever is read from it is checked, and a fault raises UsageError."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict):
            raise UsageError("That is not an edit.")
        self._data = data

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def require(self, key: str, kind: type[T]) -> T:
        """Return a part that must be there."""
        if not isinstance(value := self._data.get(key), kind):
            raise UsageError(f"This edit lacks its {key}.")
        return value

    def get_text(self, key: str) -> str:
        """Return a text, which is blank if it isn't there."""
        return tidy_unescaped(self.require(key, str)) if self._data.get(key) else ""

    def get_flag(self, key: str) -> bool:
        """Return whether a part is there and true."""
        return bool(self._data.get(key))

    def get_number(self, key: str) -> float:
        """Return a number of a size that a piece might have, which is 0 if it isn't there."""
        if not isinstance(value := self._data.get(key, 0), int | float) or not abs(value) < 1e6:
            raise UsageError(f"The {key} of this edit is no number.")
        return value

    def get_value(self, key: str) -> Any:
        """Return a field's value: text or None, or lists and mappings of those."""
        return _check_value(self._data.get(key), limits.NESTING // 2)

    def get_part(self, key: str) -> "Request":
        """Return a mapping within it."""
        return Request(self.require(key, dict))


def _check_value(value: Any, depth: int) -> Any:
    if isinstance(value, dict) and depth:
        return {tidy_unescaped(key): _check_value(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [_check_value(item, depth - 1) for item in value]
    if not isinstance(value, str | None):
        raise UsageError("A value is text, or lists and fields of it.")
    return value and tidy_unescaped(value)


@dataclass(frozen=True)
class Step:
    """One edit. Its drafts have their files' bytes before and after, so undoing it restores them exactly."""

    description: str
    drafts: Sequence[Draft]
    run: Hashable = None  # steps in a row with the same one are undone together, as the letters of a word
    find_key: Callable[[], str] = str  # once it is saved, that of the form which the page should open


class FieldClash(EditConflict):
    """A field has been changed elsewhere, to the value `now`."""

    def __init__(self, what: str, now: Any) -> None:
        super().__init__(f"The {printable(what)} was changed elsewhere meanwhile, so yours wasn't written.")
        self.now = to_plain(now)


def merge_field(was: Any, typed: Any, now: Any, what: str, overwrite: bool = False) -> Any:
    """Return a field's value with the change that the page made from `was`.

    Raises FieldClash if the same part of it has been changed elsewhere, unless that is to be overwritten.
    """
    if is_same(was or None, now or None):
        return typed
    value = (merge := Merge()).combine(was, typed, now)
    if merge.has_clash and not overwrite:
        raise FieldClash(what, now)
    return value
