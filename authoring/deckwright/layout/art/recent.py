"""Pictures outlive their game, so that after a save the preview reads again only those that changed."""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from deckwright.layout.art.art import Art

_MOST = 256 * 2**20  # bytes
_LEAST = 2**14  # what a picture is counted as, at least


class _Recent:
    def __init__(self) -> None:
        self._kept, self._held, self._lock = OrderedDict[Hashable, Art](), 0, threading.Lock()

    def __call__(self, what: Hashable, stat: os.stat_result, read: Callable[[], Art]) -> Art:
        """`what` and the file's `stat` tell one picture from another."""
        key = (what, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        settled, art = _has_settled(stat), read()
        with self._lock:
            if settled and key not in self._kept:
                self._kept[key] = art
                self._held += _LEAST + art.work.held
            while self._held > _MOST:
                self._held -= _LEAST + self._kept.popitem(last=False)[1].work.held
        return art


def _has_settled(stat: os.stat_result) -> bool:
    """A file that changes twice within one tick of its clock keeps its time."""
    changed = max(stat.st_mtime_ns, stat.st_ctime_ns)
    tick = 50_000_000 if changed % 10**7 else 2 * 10**9  # some file systems count in seconds
    return abs(time.time_ns() - changed) > tick


remembered = _Recent()
