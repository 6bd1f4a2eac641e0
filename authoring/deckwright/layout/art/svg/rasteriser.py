"""SVG markup to pixels, by worker processes that are started when needed and then kept."""

import atexit
import io
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from PIL import PngImagePlugin

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.layout.art.art import IN_MEMORY, SVG_TIME, Pixels
from deckwright.layout.art.svg.tree import SVG, Box, fault

_WORKER = Path(__file__).parent / "worker.py"
_OUT_OF_TIME = 1 if sys.platform == "win32" else -signal.SIGPROF
_idle: list[subprocess.Popen[bytes]] = []


def rasterise(markup: str, view: Box, size: Pixels, fonts: Sequence[Path | bytes], name: str) -> Any:
    """That part of the markup's plane, stretched to exactly that size, in RGBA."""
    head = f'width="{size[0]}" height="{size[1]}" viewBox="{" ".join(map(repr, view))}"'
    whole = f'<svg xmlns="{SVG}" {head} preserveAspectRatio="none">{markup}</svg>'
    pixels = size[0] * size[1]
    seconds = min(
        limits.SVG_MOST_SECONDS, limits.SVG_SECONDS + limits.SVG_SECONDS_A_MEGAPIXEL * pixels // 10**6
    )
    with IN_MEMORY.holding(2 * pixels), _as_files(fonts) as files:
        result, spent = _ask(whole, files, seconds)
    if budget := SVG_TIME.get():
        budget.steps -= round(1000 * spent)  # the gallery refuses the next picture, if that was too much
    if isinstance(result, bytes):
        picture = PngImagePlugin.PngImageFile(io.BytesIO(result))
        picture.load()
        return picture
    raise _failure(result, name, seconds)


def _failure(result: str | int, name: str, seconds: int) -> Mistake:
    if result == _OUT_OF_TIME:
        return fault(
            name,
            f"takes over {seconds} s to draw",
            "limit",
            "Export it as a PNG, or lower print.picture_dpi.",
        )
    return fault(
        name, f"can't be drawn: {result if isinstance(result, str) else 'it may need too much memory'}"
    )


@contextmanager
def _as_files(fonts: Sequence[Path | bytes]) -> Iterator[list[str]]:
    if not any(isinstance(font, bytes) for font in fonts):
        yield list(map(str, fonts))
        return
    with tempfile.TemporaryDirectory(prefix="deckwright-") as scratch:
        files = [Path(scratch, str(n)) if isinstance(font, bytes) else font for n, font in enumerate(fonts)]
        for file, font in zip(files, fonts, strict=True):
            if isinstance(font, bytes):
                file.write_bytes(font)
        yield list(map(str, files))


def _ask(markup: str, fonts: list[str], seconds: int) -> tuple[bytes | str | int, float]:
    """The worker's answer, or its status if it ended; and the time that it took."""
    worker = _worker()
    assert worker.stdin and worker.stdout
    try:
        pickle.dump((markup, fonts, seconds), worker.stdin)
        worker.stdin.flush()
        answer: tuple[bytes | str, float] = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        status = worker.wait()
        _stop(worker)
        if status == -signal.SIGINT:
            raise KeyboardInterrupt from None
        return status, seconds
    except BaseException:
        _stop(worker)
        raise
    _idle.append(worker)
    return answer


def _worker() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    # Not by multiprocessing, which would run the calling script again. Nothing is imported from the folder
    # that we are run in, which may be a stranger's game.
    paths = os.pathsep.join(path for path in sys.path if Path(path).resolve() != Path.cwd())
    command = [sys.executable, "-I", "-S", str(_WORKER), paths]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:
        worker.kill()


@atexit.register
def _stop_all() -> None:
    while _idle:
        _stop(_idle.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)
