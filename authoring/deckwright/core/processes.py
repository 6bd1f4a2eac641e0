"""Run Python code on another core. That takes a process, since Python's threads only take turns."""

import os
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
_SAFE_PATH = "PYTHONSAFEPATH"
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

    The work must pickle, and change nothing. Where that process is no help, the function does the work
    itself: if there is one core, if it has yet to take a step, or if it failed. So errors are raised here.
    """
    if not _is_allowed:
        yield work
        return
    from multiprocessing import Pipe, get_context

    forks, (ours, theirs) = _can_fork(), Pipe()
    context: Any = get_context("fork" if forks else "spawn")
    worker = context.Process(target=_do_work, args=(work if forks else None, theirs))

    def stop() -> None:
        if worker.is_alive():
            worker.kill()

    def finish(progress: Progress) -> T:
        for message in _receive(ours):
            if not isinstance(message, _Step):
                return cast(T, message)
            progress(*message)
        stop()
        return work(progress)

    try:
        with suppress(Exception):  # the system may have no more processes to give
            with theirs, starting_workers():
                worker.start()
            if not forks:  # as an argument, it would hold us up until the worker had imported all for it
                ours.send(work)
        yield finish
    finally:
        stop()
        ours.close()


def _can_fork() -> bool:
    """Say whether it is safe to fork, which leaves a worker nothing to import or unpack."""
    return sys.platform == "linux" and threading.active_count() == 1


def _receive(pipe: Any) -> Iterator[Any]:
    """Yield all that a worker sends, unless it has sent nothing yet."""
    with suppress(EOFError, OSError):
        if pipe.poll():
            while True:
                yield pipe.recv()


def _do_work(work: Callable[[Progress], Any] | None, pipe: Any) -> None:
    """Send the work's progress down the pipe, and then its result. Unless it is given, it is read first."""
    last_sent = -_STEP_SECONDS

    def report(task: str, done: int, total: int) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent >= _STEP_SECONDS:
            last_sent = time.monotonic()
            pipe.send(_Step(task, done, total))

    with suppress(BaseException):  # the parent will meet it too, and report it
        follow_parent()
        pipe.send((work or pipe.recv())(report))


@contextmanager
def starting_workers() -> Iterator[None]:
    """Make it safe to start workers during the block.

    Ctrl-C is put off, so that none is caught starting. And none imports from the folder that we are run in,
    which may be a stranger's game.
    """
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        with defer_interrupts(), _blocking_ctrl_c():
            yield
    finally:
        os.environ.pop(_SAFE_PATH)
        os.environ.update({_SAFE_PATH: before} if before else {})


@contextmanager
def _blocking_ctrl_c() -> Iterator[None]:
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
