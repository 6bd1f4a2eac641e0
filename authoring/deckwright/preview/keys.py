"""The keys by which the page names an entry or a shape, whatever becomes of the list that it is in."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any

from deckwright.editing.files import Draft
from deckwright.editing.matching import Namer, follow_items, name_item, recognise_items

RUN_ID = secrets.token_hex(3)  # a page may outlive its server, and its keys must then name nothing
_NUMBERS = count(1)


class KeyTracker:
    """Gives each item of a file a key, which it keeps while it can be told to be the same item."""

    def __init__(self) -> None:
        self._data = b""
        self._items: Sequence[Any] = ()
        self._numbers: list[int] = []

    def follow(
        self, data: bytes, items: Sequence[Any], written: Sequence[Draft], name_of: Namer = name_item
    ) -> list[str]:
        """Return the keys of the items that the file has in these bytes. `written` was our last edit."""
        if data != self._data or len(items) != len(self._items):
            old = list(zip(self._numbers, self._items, strict=True))
            if any((draft.before, draft.after) == (self._data, data) for draft in written):
                matches = follow_items(self._items, items, loosely=True)
            else:
                old.sort()  # an item that is copied and then cut out has moved, and keeps the older key
                matches = recognise_items([item for _, item in old], items, name_of)
            self._numbers = [next(_NUMBERS) if match is None else old[match][0] for match in matches]
            self._data, self._items = data, items
        return [f"{RUN_ID}-{number}" for number in self._numbers]
