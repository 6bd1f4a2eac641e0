"""A process that draws SVG with resvg, run as a script by `rasteriser.py`.

No count of its parts bounds what an SVG's filters cost. A call into resvg can't be stopped; a process can.
"""

import faulthandler
import os
import pickle
import signal
import sys
import time
from contextlib import suppress

_MAX_MEMORY = 4 * 2**30


def _render(markup: str, fonts: list[str]) -> bytes | str:
    """Return a PNG, or a message that says what went wrong."""
    try:
        import resvg_py

        png = resvg_py.svg_to_bytes(
            markup,
            dpi=96,
            skip_system_fonts=True,
            font_files=fonts,
            font_family="Noto Sans",
            serif_family="Noto Sans",
            languages=["en"],
            resources_dir=__file__,  # no folder, so no relative link leads anywhere
        )
        return bytes(png)
    except BaseException as failure:  # a panic is no Exception
        return str(failure)


def _set_time_limit(seconds: float) -> None:
    """End this process after so much processor time, or on Windows real time. Zero lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def main() -> None:
    """Answer pickled requests on standard input until it closes."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    sys.path[:] = sys.argv[1].split(os.pathsep)
    with suppress(EOFError):
        while True:
            markup, fonts, seconds = pickle.load(sys.stdin.buffer)
            start = time.process_time()
            _set_time_limit(seconds)
            result = _render(markup, fonts)
            _set_time_limit(0)
            pickle.dump((result, time.process_time() - start), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
