"""The preview's web server. It listens on loopback only."""

import os
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from deckwright.core.errors import UsageError
from deckwright.preview.editor import Editor
from deckwright.preview.routes import application
from deckwright.preview.session import Session
from deckwright.preview.watching import follow

_USUAL_PORT = 8765


def serve(
    folder: Path, allow: Sequence[Path], port: int | None, read_only: bool, ready: Callable[[str], None]
) -> None:
    """Runs until Ctrl-C."""
    # Each file that an answer reads would otherwise wait 5 ms to get its turn back from the analysis.
    sys.setswitchinterval(0.0005)
    session, stop, watching = Session(folder, allow), threading.Event(), threading.Event()
    editor = Editor(session, read_only)
    watcher = threading.Thread(target=follow, args=(editor, stop, watching), daemon=True)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        app = application(editor, lambda: server.should_exit)
        server: uvicorn.Server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
        )
        try:
            watcher.start()
            watching.wait()
            ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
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
        raise UsageError(
            f"Port {port} can't be used: {os.strerror(failure.errno or 0)}. Choose another --port."
        ) from None
