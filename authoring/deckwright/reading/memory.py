"""What has been read of a game that is loaded again and again, so that a save costs only what it changed."""

import threading
from collections.abc import Hashable
from typing import Any

_VERSIONS = 3  # of one file: as it is, as an edit would have it, and as Undo would
_MOST_PASSED = 200_000


class Memory:
    def __init__(self) -> None:
        self._read: dict[Hashable, dict[bytes, Any]] = {}
        self._passed: dict[Hashable, set[str]] = {}
        self._lock = threading.Lock()

    def recall(self, what: Hashable, data: bytes) -> Any:
        """None if these bytes haven't been read in that way."""
        with self._lock:
            return self._read.get(what, {}).get(data)

    def keep(self, what: Hashable, data: bytes, read: Any) -> None:
        with self._lock:
            versions = self._read.setdefault(what, {})
            versions.pop(data, None)
            versions[data] = read
            if len(versions) > _VERSIONS:
                del versions[next(iter(versions))]

    def passed(self, schema: Hashable) -> set[str]:
        """The entries, written out, that have passed this schema. The caller adds to them."""
        with self._lock:
            if sum(map(len, self._passed.values())) > _MOST_PASSED:
                self._passed.clear()
            return self._passed.setdefault(schema, set())
