"""Running long work: reporting its progress, spreading it over threads, and stopping it cleanly."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")

_MOST_THREADS = 16  # each may hold a picture in memory
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps done and the steps in all. Raising from it stops the work."""


def ignore_progress(task: str, done: int, total: int) -> None:
    """Do nothing. This is the `Progress` for work that nobody watches."""


def count_cores(most: int = _MOST_THREADS) -> int:
    """Return how many cores this process may use, up to `most`."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, most)


@contextmanager
def thread_pool(most: int = _MOST_THREADS) -> Iterator[ThreadPoolExecutor]:
    """Open a pool that drops waiting jobs when the block ends, so that an error or Ctrl-C isn't held up."""
    pool = ThreadPoolExecutor(count_cores(most))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_parallel(work: Callable[[A], B], items: Iterable[A], most: int = _MOST_THREADS) -> Iterator[B]:
    """Like `map`, on up to `most` threads: for work that releases the interpreter's lock, as NumPy's does.

    It runs only a little ahead of its reader, so results don't pile up.
    """
    ahead, begun = 2 * count_cores(most), deque[Future[B]]()
    with thread_pool(most) as pool:
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) > ahead:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()


class WeightedSemaphore:
    """Keeps threads from holding more than `most` between them. One thread alone may hold any amount."""

    def __init__(self, most: int) -> None:
        self._most, self._held, self._freed = most, 0, threading.Condition()

    @contextmanager
    def hold(self, amount: int) -> Iterator[None]:
        """Wait until there is room for `amount`, and hold it until the block ends."""
        with self._freed:
            self._freed.wait_for(lambda: not self._held or self._held + amount <= self._most)
            self._held += amount
        try:
            yield
        finally:
            with self._freed:
                self._held -= amount
                self._freed.notify_all()


class Stopped(KeyboardInterrupt):
    """Raised for SIGTERM or SIGHUP, so that whatever cleans up after Ctrl-C does so for them too."""

    def __init__(self, number: int) -> None:
        self.number = number


def exit_status(interrupt: KeyboardInterrupt) -> int:
    """Return the exit status that shells expect after a signal: 130 for Ctrl-C."""
    return 128 + (interrupt.number if isinstance(interrupt, Stopped) else signal.SIGINT)


def handle_stop_signals() -> None:
    """Make SIGTERM and SIGHUP raise `Stopped`. By default they end a process with nothing cleared away."""

    def stop(number: int, _: object) -> None:
        raise Stopped(number)

    for number in _STOP_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(number, stop)


@contextmanager
def defer_interrupts() -> Iterator[None]:
    """Hold back Ctrl-C and the stop signals until the block ends."""
    pending, handlers = list[int](), {}
    try:
        if threading.current_thread() is threading.main_thread():  # no other is ever interrupted
            for number in (signal.SIGINT, *_STOP_SIGNALS):
                if (handler := signal.getsignal(number)) is not None:
                    handlers[number] = handler
                    signal.signal(number, lambda number, _: pending.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in pending:
            signal.raise_signal(number)
