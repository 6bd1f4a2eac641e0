"""What a person is waiting for goes before the work that nobody has asked for yet."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext


class Turns:
    """Python runs one thread at a time, so work in the background would halve the speed of an answer."""

    def __init__(self) -> None:
        self._waiting, self._calm = 0, threading.Condition()
        self._drawing = threading.RLock()  # a game's pictures and face makers are not thread-safe

    @contextmanager
    def awaited(self) -> Iterator[None]:
        with self._calm:
            self._waiting += 1
        try:
            yield
        finally:
            with self._calm:
                self._waiting -= 1
                self._calm.notify_all()

    @contextmanager
    def drawing(self, awaited: bool = True) -> Iterator[None]:
        with self.awaited() if awaited else nullcontext(), self._drawing:
            yield

    def give_way(self, drawing: bool = False) -> None:
        """For the background, between two steps. `drawing` is whether it is within that block."""
        if not self._waiting:
            return
        if drawing:
            self._drawing.release()
        with self._calm:
            self._calm.wait_for(lambda: not self._waiting)
        if drawing:
            self._drawing.acquire()
