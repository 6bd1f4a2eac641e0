"""Ctrl-C and the signals that ask a process to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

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
