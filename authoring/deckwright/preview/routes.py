"""The preview's addresses. None maps to a file of the user's."""

import asyncio
import json
import time
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from deckwright.core.errors import DeckwrightError, Mistake, UsageError
from deckwright.editing.files import Conflict
from deckwright.preview import trying
from deckwright.preview.editor import Editor
from deckwright.preview.faces import CHOICES
from deckwright.preview.guard import Access, guarded
from deckwright.preview.shapes import shapes_of

_PAGE = Path(__file__).parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_LONG_POLL = 20  # seconds
_ANSWER = "(answer)"  # no option has such a name


def application(editor: Editor, access: Access, closing: Callable[[], bool] = lambda: False) -> ASGIApp:
    session = editor.session

    def page(request: Request) -> Response:
        return Response((_PAGE / "index.html").read_bytes(), media_type="text/html")

    def proof(request: Request) -> Response:
        return PlainTextResponse(access.prove(_text(request, "challenge")))

    def read_question(request: Request) -> dict[str, str]:
        given = request.query_params.multi_items()
        return {key: text for key, text in given if text not in ("", access.token) and key != _ANSWER}

    def module(request: Request) -> Response:
        path = _PAGE / request.url.path[1:]
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def view(request: Request) -> Response:
        """Answers once the view differs from the version that the page has."""
        deadline = time.monotonic() + _LONG_POLL
        while str(session.view["version"]) == _text(request, "after") and time.monotonic() < deadline:
            if closing() or await request.is_disconnected():
                break
            await asyncio.sleep(0.01)
        return JSONResponse(session.view | {"picture_token": access.picture_token})

    def face(request: Request) -> Response:
        return _png(
            session.picture(request.path_params["digest"], _dpi(request), "bleed" in request.query_params)
        )

    def search(request: Request) -> Response:
        return JSONResponse({"keys": session.search(_text(request, "text"))})

    def entry(request: Request) -> Response:
        return JSONResponse(editor.form(_text(request, "key"), _text(request, "deck")))

    def shapes(request: Request) -> Response:
        session.in_hand = _text(request, "piece")
        if (shown := session.good.pieces.get(session.in_hand)) is None:
            return JSONResponse({"shapes": {}, "sides": []})
        with session.turns.drawing():
            return JSONResponse(shapes_of(shown.faces, editor.read_only))

    async def edit(request: Request) -> Response:
        try:
            asked = json.loads(await request.body())
        except (ValueError, RecursionError):
            raise UsageError("That is not an edit.") from None
        return JSONResponse(await run_in_threadpool(editor.edit, asked))

    def sheets(request: Request) -> Response:
        return JSONResponse(session.sheets(_choices(request)).to_json())

    def sheet(request: Request) -> Response:
        found = session.sheets(_choices(request))
        with session.turns.drawing():
            return _png(found.picture(session.camera, request.path_params["number"], _dpi(request)))

    def pdf(request: Request) -> Response:
        return Response(session.pdf(_choices(request)), media_type="application/pdf")

    def deal(request: Request) -> Response:
        return JSONResponse(session.deal(_number(request, "seed", 0)))

    def position(request: Request) -> Response:
        return JSONResponse(trying.position(session.good.game, session.good.decks, read_question(request)))

    def judge(request: Request) -> Response:
        answers = request.query_params.getlist(_ANSWER)
        return JSONResponse(trying.judge(session.good.game, read_question(request), answers))

    def solve(request: Request) -> Response:
        return JSONResponse({"answer": session.solve(read_question(request))})

    def refused(request: Request, failure: Exception) -> Response:
        # A message may quote what can't be encoded.
        words = f"{failure.message}. {failure.remedy}" if isinstance(failure, Mistake) else str(failure)
        body = json.dumps({"error": words})
        return Response(body, 409 if isinstance(failure, Conflict) else 400, media_type="application/json")

    routes = [
        Route("/", page),
        *(Route(f"/{path.name}", module) for path in _PAGE.iterdir() if path.suffix in _TYPES),
        *(
            Route(f"/{each.__name__}", each)
            for each in (proof, view, search, entry, shapes, sheets, deal, position, judge, solve)
        ),
        Route("/face/{digest}.png", face),
        Route("/sheet/{number:int}.png", sheet),
        Route("/print-and-play.pdf", pdf),
        Route("/edit", edit, methods=["POST"]),
    ]
    return guarded(
        Starlette(routes=routes, exception_handlers={DeckwrightError: refused, Mistake: refused}), access
    )


def _png(picture: bytes | None) -> Response:
    if picture is None:
        return PlainTextResponse("No such picture.", 404)
    return Response(picture, media_type="image/png", headers={"Cache-Control": "private, max-age=3600"})


def _text(request: Request, name: str) -> str:
    return request.query_params.get(name, "")


def _number(request: Request, name: str, default: int) -> int:
    text = _text(request, name)
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 12 else default


def _dpi(request: Request) -> int:
    return max(20, min(600, _number(request, "dpi", 150)))


def _choices(request: Request) -> dict[str, str]:
    return {name: text for name in CHOICES if (text := _text(request, name))}
