"""The preview's web server. It listens on loopback only, and no address maps to a file of the user's."""

import asyncio
import os
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
import watchfiles
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.preview.session import Session

_PAGE = Path(__file__).parent / "page"
_FILES = {
    "/": ("index.html", "text/html"),
    "/app.js": ("app.js", "text/javascript"),
    "/app.css": ("app.css", "text/css"),
}
_USUAL_PORT = 8765
_LONG_POLL = 20  # seconds
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def application(session: Session, closing: Callable[[], bool] = lambda: False) -> ASGIApp:
    def page(request: Request) -> Response:
        name, kind = _FILES[request.url.path]
        return Response((_PAGE / name).read_bytes(), media_type=kind)

    async def view(request: Request) -> Response:
        """Answers once the view differs from the version that the page has."""
        deadline = time.monotonic() + _LONG_POLL
        while (
            str(session.view["version"]) == request.query_params.get("after") and time.monotonic() < deadline
        ):
            if closing() or await request.is_disconnected():
                break
            await asyncio.sleep(0.015)
        return JSONResponse(session.view)

    def face(request: Request) -> Response:
        dpi = max(20, min(600, _number(request, "dpi", 150)))
        picture = session.picture(request.path_params["digest"], dpi, "bleed" in request.query_params)
        if picture is None:
            return PlainTextResponse("No such face.", 404)
        return Response(picture, media_type="image/png", headers={"Cache-Control": "private, max-age=3600"})

    def pdf(request: Request) -> Response:
        return Response(session.pdf(), media_type="application/pdf")

    def deal(request: Request) -> Response:
        return JSONResponse(session.deal(_number(request, "seed", 0)))

    def solve(request: Request) -> Response:
        return JSONResponse(
            {"answer": session.solve({key: text for key, text in request.query_params.items() if text})}
        )

    def refused(request: Request, failure: Exception) -> Response:
        return JSONResponse({"error": str(failure)}, 400)

    routes = [
        *(Route(path, page) for path in _FILES),
        Route("/view", view),
        Route("/face/{digest}.png", face),
        Route("/print-and-play.pdf", pdf),
        Route("/deal", deal),
        Route("/solve", solve),
    ]
    return _guarded(Starlette(routes=routes, exception_handlers={DeckwrightError: refused}))


def _number(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 12 else default


def _guarded(app: ASGIApp) -> ASGIApp:
    """Another site can reach loopback from a browser, by a link or by pointing its own name there."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = MutableHeaders(scope=message)
                own.update(_HEADERS)
                own.setdefault("Cache-Control", "no-store")
            await send(message)

        headers = Headers(scope=scope)
        host, _, port = headers.get("host", "").lower().partition(":")
        ours = host in ("127.0.0.1", "localhost") and (not port or port.isdecimal())
        invited = headers.get("sec-fetch-site", "none") in ("none", "same-origin") or scope["path"] == "/"
        respond = (
            app
            if ours and invited
            else PlainTextResponse("The preview answers only its own page, on localhost.", 403)
        )
        await respond(scope, receive, with_headers)

    return guard


def serve(folder: Path, allow: Sequence[Path], port: int | None, ready: Callable[[str], None]) -> None:
    """Runs until Ctrl-C."""
    session, stop, watching = Session(folder, allow), threading.Event(), threading.Event()
    watcher = threading.Thread(target=_follow, args=(session, stop, watching), daemon=True)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        app = application(session, lambda: server.should_exit)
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


def _follow(session: Session, stop: threading.Event, watching: threading.Event) -> None:
    polling = None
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
                if changes or not number:
                    session.refresh()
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
