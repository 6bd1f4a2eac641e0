"""The preview's web server. It listens on loopback only."""

import errno
import logging
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
import watchfiles

from deckwright.core.errors import UsageError
from deckwright.preview.editor import Editor
from deckwright.preview.guard import Access, make_token
from deckwright.preview.routes import application
from deckwright.preview.session import Session

# --- Follows the saves in a game's folder.


def follow(editor: Editor, stop: threading.Event, watching: threading.Event) -> None:
    session, polling = editor.session, None
    while not stop.is_set():
        folders = [path.absolute() for path in (session.folder, *session.allow) if path.is_dir()]
        identity = _identity(session.folder)
        ticks = watchfiles.watch(
            *folders,
            debounce=100,
            step=20,
            stop_event=stop,
            rust_timeout=50,
            yield_on_timeout=True,
            force_polling=polling,
            poll_delay_ms=100,
            raise_interrupt=False,
        )
        try:
            for number, changes in enumerate(ticks):
                # The first tick comes once the watch is in place, so no save can slip in before it.
                if not number:
                    session.refresh()
                elif changes:
                    editor.saved(path for _, path in changes)
                watching.set()
                # A watch ends with its folder, which a branch switch or a move may replace with another.
                gone = any((watchfiles.Change.deleted, str(folder)) in changes for folder in folders)
                if gone or _identity(session.folder) != identity:
                    break
        except (OSError, RuntimeError):  # the system has no watches left to give
            polling = True
            stop.wait(0.2)
        finally:
            watching.set()


def _identity(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None


# --- The preview's web server. It listens on loopback only.

_USUAL_PORT = 8765
_GRACE = 2  # seconds for requests to end, once we are told to stop


def serve(
    folder: Path, allow: Sequence[Path], port: int | None, read_only: bool, ready: Callable[[str, str], None]
) -> None:
    """Serve until Ctrl-C. `ready` is given the address to print, and one that a browser can open once."""
    # Each file that an answer reads would otherwise wait 5 ms to get its turn back from the analysis.
    sys.setswitchinterval(0.0005)
    session, stop, watching = Session(folder, allow), threading.Event(), threading.Event()
    editor = Editor(session, read_only)
    watcher = threading.Thread(target=follow, args=(editor, stop, watching), daemon=True)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        access, address = Access(make_token(folder, port), read_only), f"http://127.0.0.1:{port}/?token="
        app = application(editor, access, lambda: server.should_exit)
        server: uvicorn.Server = uvicorn.Server(
            uvicorn.Config(
                app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=_GRACE
            )
        )
        # Requests that are cut off when that time is up are no fault to report.
        logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
        try:
            watcher.start()
            watching.wait()
            session.wait_until_drawn()
            ready(address + access.token, address + access.ticket)
            server.run([listener])
        finally:
            stop.set()
            watcher.join(2)
            session.close()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError as failure:
        if port is None:
            return _listen(0)
        # In our own words, since os.strerror knows none of Windows's socket errors.
        why = (
            "another program is using it"
            if failure.errno == errno.EADDRINUSE
            else "the system doesn't allow it"
        )
        raise UsageError(f"Port {port} can't be used: {why}. Choose another --port.") from None
