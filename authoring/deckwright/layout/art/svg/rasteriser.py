"""SVG markup to pixels, by `worker` processes that are started when needed and then kept."""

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
from deckwright.layout.art.art import PIXELS_IN_MEMORY, SVG_TIME, Pixels
from deckwright.layout.art.svg.fonts import SvgFont
from deckwright.layout.art.svg.tree import NAMESPACE, format_view_box, make_mistake
from deckwright.layout.shapes import Frame

_WORKER_SCRIPT = Path(__file__).parent / "worker.py"
_TIMEOUT_STATUS = 1 if sys.platform == "win32" else -signal.SIGPROF
_idle_workers: list[subprocess.Popen[bytes]] = []


def rasterise_svg(markup: str, view: Frame, size: Pixels, fonts: Sequence[SvgFont], name: str) -> Any:
    """Return the part `view` of the markup's plane, stretched to exactly `size`, as an RGBA image."""
    head = f'width="{size[0]}" height="{size[1]}" viewBox="{format_view_box(view)}"'
    document = f'<svg xmlns="{NAMESPACE}" {head} preserveAspectRatio="none">{markup}</svg>'
    pixels = size[0] * size[1]
    seconds = limits.SVG_SECONDS + limits.SVG_SECONDS_A_MEGAPIXEL * pixels // 10**6
    seconds = min(limits.SVG_MOST_SECONDS, seconds)
    with PIXELS_IN_MEMORY.hold(2 * pixels), _font_paths([font.source for font in fonts]) as paths:
        result, spent = _ask_worker(document, paths, seconds)
    if budget := SVG_TIME.get():
        budget.steps -= round(1000 * spent)  # the gallery refuses the next picture, if that was too much
    if result == _TIMEOUT_STATUS:
        remedy = "Export it as a PNG, or lower print.picture_dpi."
        raise make_mistake(name, f"takes over {seconds} s to draw", "limit", remedy)
    if not isinstance(result, bytes):
        reason = result if isinstance(result, str) else "it may need too much memory"
        raise make_mistake(name, f"can't be drawn: {reason}")
    picture = PngImagePlugin.PngImageFile(io.BytesIO(result))
    picture.load()
    return picture


@contextmanager
def _font_paths(fonts: Sequence[Path | bytes]) -> Iterator[list[str]]:
    """Give a path for each font, since resvg reads only files. Those in memory are written for the block."""
    if not any(isinstance(font, bytes) for font in fonts):
        yield list(map(str, fonts))
        return
    with tempfile.TemporaryDirectory(prefix="deckwright-") as scratch:
        files = [Path(scratch, str(n)) if isinstance(font, bytes) else font for n, font in enumerate(fonts)]
        for file, font in zip(files, fonts, strict=True):
            if isinstance(font, bytes):
                file.write_bytes(font)
        yield list(map(str, files))


def _ask_worker(markup: str, fonts: list[str], seconds: int) -> tuple[bytes | str | int, float]:
    """Return a PNG, an error message, or the exit status of a worker that died; and the seconds it took."""
    worker = _take_worker()
    assert worker.stdin and worker.stdout
    try:
        pickle.dump((markup, fonts, seconds), worker.stdin)
        worker.stdin.flush()
        answer: tuple[bytes | str, float] = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        status = worker.wait()
        _stop_worker(worker)
        if status == -signal.SIGINT:
            raise KeyboardInterrupt from None
        return status, seconds
    except BaseException:
        _stop_worker(worker)
        raise
    _idle_workers.append(worker)
    return answer


def _take_worker() -> subprocess.Popen[bytes]:
    """Return an idle worker that is still alive, or start one."""
    with suppress(IndexError):
        while (worker := _idle_workers.pop()).poll() is not None:
            _stop_worker(worker)
        return worker
    # Not by multiprocessing, which would run the calling script again. Nothing is imported from the folder
    # that we are run in, which may be a stranger's game.
    paths = os.pathsep.join(path for path in sys.path if Path(path).resolve() != Path.cwd())
    command = [sys.executable, "-I", "-S", str(_WORKER_SCRIPT), paths]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _stop_worker(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:
        worker.kill()


@atexit.register
def _stop_idle_workers() -> None:
    while _idle_workers:
        _stop_worker(_idle_workers.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle_workers.clear)
