"""Ctrl-C and the signals that ask a process to stop."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

# --- How long work says where it is.

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps done and the steps in all. Raising from it stops the work."""


def quietly(task: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""


# --- Work that releases the interpreter's lock, such as decoding a picture, spread over the cores.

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


# --- Ctrl-C and the signals that ask a process to stop.

_STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(KeyboardInterrupt):
    """As Ctrl-C, but by another signal."""

    def __init__(self, number: int) -> None:
        self.number = number


def exit_status(interrupt: KeyboardInterrupt) -> int:
    return 128 + (interrupt.number if isinstance(interrupt, Stopped) else signal.SIGINT)


def stop_as_on_ctrl_c() -> None:
    """By default those signals end a process at once, with nothing cleared away."""

    def stop(number: int, _: object) -> None:
        raise Stopped(number)

    for number in _STOPS:
        if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(number, stop)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal that comes in the block takes effect when it ends."""
    came, handlers = list[int](), {}
    try:
        if threading.current_thread() is threading.main_thread():  # no other is ever interrupted
            for number in (signal.SIGINT, *_STOPS):
                if (handler := signal.getsignal(number)) is not None:
                    handlers[number] = handler
                    signal.signal(number, lambda number, _: came.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in came:
            signal.raise_signal(number)
