"""The shapes on a piece: where each lies, the lines that draw it, and what a drag makes of them."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from deckwright.core.errors import ContentError
from deckwright.core.lengths import UNITS
from deckwright.core.located import Location
from deckwright.core.wording import shell_word, shortened
from deckwright.editing.documents import yaml_document
from deckwright.editing.entries import route_to_mapping
from deckwright.editing.files import OpenFile, revision_of
from deckwright.editing.values import Unsafe
from deckwright.formats.folder import Folder
from deckwright.layout.walk import Mark
from deckwright.preview.faces import PieceFaces
from deckwright.preview.views import within
from deckwright.project.game import Game

PLACE = ("x", "y", "w", "h")
_PLAIN = re.compile(r"\s*([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(\s*)(mm|cm|in|pt)?\s*")
_MOST_MARKS = 500
_MOST_LINES = 14
_document = lru_cache(maxsize=16)(yaml_document)


def shapes_of(faces: PieceFaces, read_only: bool) -> dict[str, Any]:
    """`sides` has where each lies. One that is repeated lies in several places."""
    deck, game = faces.deck, faces.inspector.game
    # What is folded up is drawn a panel at a time, and prose isn't drawn by a layout.
    sides = (
        []
        if deck.area.net
        else faces.inspector.context.maker.marks(deck.source, faces.drawn.piece, deck.area)
    )
    sides = [marks[:_MOST_MARKS] for marks in sides]
    shapes, opened = {}, cache(partial(OpenFile, Folder(game.path, game.folder.allow)))
    for mark in (mark for marks in sides for mark in marks):
        if (name := _name(game, mark.shape.at)) not in shapes:
            shapes[name] = _described(game, mark, opened, read_only)
    return {
        "shapes": shapes,
        "sides": [
            [
                {
                    "shape": _name(game, mark.shape.at),
                    "box": [mark.frame.x, mark.frame.y, mark.frame.w, mark.frame.h],
                    "turn": mark.turn,
                }
                for mark in marks
            ]
            for marks in sides
        ],
    }


def _name(game: Game, at: Location) -> str:
    return f"{within(game.path, at.file)}:{at.line}:{at.column}"


def _described(game: Game, mark: Mark, opened: Callable[[str], OpenFile], read_only: bool) -> dict[str, Any]:
    shape, file = mark.shape, mark.shape.at.file
    document = _document(game.folder.texts[file] if mark.own else Path(file).read_text("utf-8"), file)
    name = within(game.path, file)
    try:
        route = route_to_mapping(document, shape.at)
        (first, last), typed = document.lines_of(route), document.value(route)
        obstacles = {key: document.obstacle((*route, key)) for key in PLACE}
    except Unsafe as why:
        first, last, typed, obstacles = shape.at.line, shape.at.line, {}, dict.fromkeys(PLACE, str(why))
    last = min(last, shape.where_key("shapes").line) if "shapes" in shape else last
    what = next((str(shape[key]) for key in ("text", "name", "file") if key in shape), "")
    locked = _obstacle(game, mark, name, document.text, opened, read_only)
    return {
        "label": f"{shape['type']} {shortened(what, 30)}".strip(),
        "holds": shape["type"] in ("group", "stack", "layout"),
        "file": name,
        "line": first,
        "at": [shape.at.line, shape.at.column],
        "source": document.text.split("\n")[first - 1 : min(max(first, last), first + _MOST_LINES)],
        "revision": revision_of(document.text),
        "locked": locked,
        "values": {key: _value(mark, key, typed.get(key), locked or obstacles[key]) for key in PLACE},
    }


def _obstacle(
    game: Game, mark: Mark, name: str, drawn_from: str, opened: Callable[[str], OpenFile], read_only: bool
) -> str:
    if not mark.own:
        command = f"deckwright layout {shell_word(game.path.as_posix())} {Path(name).stem}"
        return f"This layout is built in. For a copy that you can edit, run: {command}"
    try:
        file = opened(name)
    except ContentError as failure:
        return failure.findings[0].message
    why = "the preview was started with --read-only" if read_only else file.obstacle
    why = why or "this picture is from before the layout's last change" * (file.text != drawn_from)
    return why and file.refusal(why, f"line {mark.shape.at.line}")


def _value(mark: Mark, key: str, typed: Any, locked: str) -> dict[str, Any]:
    """As typed; and if a drag can change it, its number, its unit, and the millimetres on the face to one."""
    value: Mapping[str, Any] = {"typed": str(typed or ""), "locked": locked}
    plain = _PLAIN.fullmatch(str(typed)) if typed else None
    if locked or mark.stacked or (typed and not plain) or not mark.unit * mark.scale:
        return dict(value)
    size = (UNITS[plain[3]] if plain and plain[3] else mark.unit) * mark.scale
    # Left out, a shape begins at the corner and runs to the far edges.
    number = float(plain[1]) if plain else {"w": mark.frame.w, "h": mark.frame.h}.get(key, 0) / size
    return {
        **value,
        "number": number,
        "unit": plain[2] + plain[3] if plain and plain[3] else "",
        "size": size,
    }
