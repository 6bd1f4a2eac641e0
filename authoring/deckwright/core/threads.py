"""Work that releases the interpreter's lock, such as decoding a picture, spread over the cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")

_MOST_THREADS = 16  # each holds a picture


def cores(most: int = _MOST_THREADS) -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, most)


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """What hasn't begun when the block ends is dropped, so that an error or Ctrl-C doesn't wait for it."""
    pool = ThreadPoolExecutor(cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_parallel(work: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """As `map`. It runs only a little ahead of its reader, so results don't pile up."""
    ahead, begun = 2 * cores(), deque[Future[B]]()
    with threads() as pool:
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) > ahead:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()


class Allowance:
    """Threads wait their turn rather than together hold more than `most`. One alone may hold any amount."""

    def __init__(self, most: int) -> None:
        self._most, self._held, self._freed = most, 0, threading.Condition()

    @contextmanager
    def holding(self, amount: int) -> Iterator[None]:
        with self._freed:
            self._freed.wait_for(lambda: not self._held or self._held + amount <= self._most)
            self._held += amount
        try:
            yield
        finally:
            with self._freed:
                self._held -= amount
                self._freed.notify_all()
