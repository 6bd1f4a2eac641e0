"""Doing Python's own work on another core, which takes a process: threads of Python only take turns."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar, cast

from deckwright.core.tasks import Progress, count_cores, defer_interrupts

T = TypeVar("T")

_STEP_SECONDS = 0.2  # between two reports of progress, so that they don't fill the pipe
_is_allowed = False


class _Step(NamedTuple):
    task: str
    done: int
    total: int


def allow_processes() -> None:
    """Let `run_meanwhile` start processes. A program that imports us may not expect any."""
    global _is_allowed
    _is_allowed = count_cores() > 1


@contextmanager
def run_meanwhile(work: Callable[[Progress], T]) -> Iterator[Callable[[Progress], T]]:
    """Start a copy of some work in another process, and give the block a function that returns its result.

    The work must pickle, and change nothing. Wherever that process is no help, the function does the work
    itself: if there is one core, if the process has yet to start, or if it failed, so that errors are raised
    as they always are.
    """
    if not _is_allowed:
        yield work
        return
    from multiprocessing import Pipe, get_context

    # A fork has nothing to import, but is safe only on Linux, and with no other thread.
    context: Any = get_context(
        "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    )

    reader, writer = Pipe(duplex=False)
    worker = context.Process(target=_do_work, args=(pickle.dumps(work), writer))

    def finish(progress: Progress) -> T:
        for message in _receive(reader) if reader.poll() else ():
            if not isinstance(message, _Step):
                return cast(T, message)
            progress(*message)
        return work(progress)

    try:
        with writer, suppress(OSError), hold_ctrl_c():
            worker.start()
        yield finish
    finally:
        reader.close()
        if worker.pid:
            worker.kill()


def _receive(pipe: Any) -> Iterator[Any]:
    with suppress(EOFError, OSError):
        while True:
            yield pipe.recv()


def _do_work(pickled: bytes, pipe: Any) -> None:
    """Send the work's progress down the pipe, and then its result."""
    last_sent = -_STEP_SECONDS

    def report(task: str, done: int, total: int) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent >= _STEP_SECONDS:
            last_sent = time.monotonic()
            pipe.send(_Step(task, done, total))

    with suppress(BaseException):  # the parent will meet it too, and report it
        follow_parent()
        work = pickle.loads(pickled)
        report("Analysing", 0, 1)
        pipe.send(work(report))


@contextmanager
def hold_ctrl_c() -> Iterator[None]:
    """Put off Ctrl-C while workers are started. They inherit the hold, so none is caught starting."""
    with defer_interrupts():
        if sys.platform == "win32":
            yield
            return
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent() -> None:
    """Leave Ctrl-C to this worker's parent, and end when that does. A killed parent can't stop it."""
    from multiprocessing import parent_process

    def exit_with(parent: Any) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with, args=[parent_process()], daemon=True).start()
