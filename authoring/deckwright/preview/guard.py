"""Another site can reach loopback from a browser, by a link, a form, or by pointing its own name there."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckwright.core import limits

SECRET_HEADER = "X-Deckwright-Secret"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guarded(app: ASGIApp, secret: str) -> ASGIApp:
    """Only the page is told the `secret`, and no other site can read that. With none, nothing is written."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = MutableHeaders(scope=message)
                own.update(_HEADERS)
                own.setdefault("Cache-Control", "no-store")
            await send(message)

        await (_refusal(scope, secret) or app)(scope, receive, with_headers)

    return guard


def _refusal(scope: Scope, secret: str) -> Response | None:
    headers = Headers(scope=scope)
    host, _, port = (address := headers.get("host", "").lower()).partition(":")
    ours = host in ("127.0.0.1", "localhost") and (not port or port.isdecimal())
    reads = scope["method"] in ("GET", "HEAD")
    invited = headers.get("sec-fetch-site", "none") in ("none", "same-origin") or (
        scope["path"] == "/" and reads
    )
    if not (ours and invited):
        return PlainTextResponse("The preview answers only its own page, on localhost.", 403)
    if reads:
        return None
    if not secret:
        return JSONResponse({"error": "The preview was started with --read-only."}, 403)
    knows = secrets.compare_digest(headers.get(SECRET_HEADER, "").encode(), secret.encode())
    if not (knows and headers.get("origin", "").lower() == f"http://{address}"):
        return JSONResponse({"error": "Only the preview's own page may edit the game. Reload it."}, 403)
    length = headers.get("content-length", "")
    if not (length.isascii() and length.isdecimal() and len(length) < 12) or int(length) > limits.EDIT_BYTES:
        return JSONResponse({"error": f"An edit can have up to {limits.EDIT_BYTES // 2**20} MB."}, 413)
    return None
