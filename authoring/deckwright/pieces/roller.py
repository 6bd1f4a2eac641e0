"""The roller: one page for a phone, which needs no network."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from deckwright.core.lengths import INCH
from deckwright.core.outputs import File, stamp
from deckwright.layout.colours import colour, lightness, written
from deckwright.layout.look import Look
from deckwright.layout.shapes import BLACK
from deckwright.output.raster import face_pictures, png
from deckwright.pieces.form import Drawn, DrawnDeck

_NAME = "roller.html"
_PIXELS = 240  # on the side of a face that is a picture


def roller_file(decks: Sequence[DrawnDeck], look: Look) -> File:
    thrown = [[_face(drawn) for drawn in faces] for deck in decks for faces in deck.form.on_roller(deck)]
    main = colour("main", look.colours) or BLACK
    template = Path(__file__).with_name(_NAME).read_text("utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    text = page.render(
        title=str(look.title),
        language=look.language or "en",
        stamp=stamp(_NAME),
        labels={name: str(text) for name, text in look.labels.items()},
        main=written(main[:3]),
        on_main="#000" if lightness(main) > 0.58 else "#fff",
        thrown=thrown,
    )
    return _NAME, text.encode("utf-8", "replace")


def _face(drawn: Drawn) -> dict[str, Any]:
    """A letter is set as large as the screen allows. Any other face is shown as it prints."""
    fields = drawn.piece.fields
    if "letter" in fields:
        return {"text": str(fields["letter"])}
    [picture] = face_pictures([drawn.front], _PIXELS * INCH / drawn.front.width)
    return {
        "text": drawn.piece.id,
        "picture": f"data:image/png;base64,{base64.b64encode(png(picture)).decode()}",
    }
