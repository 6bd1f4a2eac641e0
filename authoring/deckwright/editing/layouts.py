"""What the preview writes into a layout: a length that has been dragged, and a new shape in a free place."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from deckwright.core.errors import UsageError
from deckwright.core.lengths import INCH, UNITS
from deckwright.core.pieces import RECTANGLE
from deckwright.core.wording import normalise_field, quoted
from deckwright.layout.field_roles import look_up
from deckwright.layout.picture_shapes import names_picture
from deckwright.layout.shapes import Area, Frame

Shape = dict[str, Any]

_TEMPLATE = re.compile(r"\{\{.*?\}\}|\{%.*%\}|\{#.*?#\}", re.DOTALL)
# A term of a sum that is a fixed length, and so neither a percentage nor joined to a template.
_OFFSET = re.compile(
    r"(?:^\s*|(?P<sign>[-+−–])\s*)(?P<number>[0-9]+\.?[0-9]*|\.[0-9]+)"
    r"(?P<unit> ?(?:mm|cm|in|pt|px))?(?=\s*(?:$|[-+−–]))",
    re.IGNORECASE,
)
# Each with its width and height, in hundredths of the piece's.
NEW_SHAPES: dict[str, tuple[Shape, int, int]] = {
    "text": ({"text": "New text", "size": 12, "align": "centre", "valign": "middle"}, 50, 10),
    "image": ({"file": "", "fit": "cover"}, 40, 25),
    "icon": ({"name": "star", "colour": "accent"}, 16, 12),
    "box": ({"fill": "accent", "radius": 1.5}, 30, 12),
    "circle": ({"fill": "accent"}, 20, 14),
    "line": ({"stroke": "ink", "line_width": 0.5}, 60, 0),
    "polygon": ({"points": [["50%", 0], ["100%", "100%"], [0, "100%"]], "fill": "accent"}, 20, 12),
    "stack": ({"gap": 1, "padding": 1, "fill": "white", "shapes": []}, 50, 25),
    "row": ({"gap": 1, "padding": 1, "fill": "white", "shapes": []}, 50, 10),
    "group": ({"shapes": []}, 50, 25),
}
_KEPT_NAMES = {"card", "deck", "game", "colours", "labels", "usual", "index", "item", "width", "height"}
_KEPT_NAMES |= {
    "and",
    "or",
    "not",
    "in",
    "is",
    "if",
    "else",
    "true",
    "false",
    "none",
    "self",
    "range",
    "loop",
}


def shift_length(typed: str, by: float, unit: float = 1.0, dpi: float = 0) -> str:
    """Add some millimetres to a length, and keep its form.

    With 2 more, `100% - 12` becomes `100% - 10`, and `50%` becomes `50% + 2`.
    `unit` is how many millimetres a bare number counts for.
    """
    outside_templates = _TEMPLATE.sub(lambda template: "{" * len(template[0]), typed)
    offset = [None, *_OFFSET.finditer(outside_templates)][-1]
    start, end = offset.span() if offset else (len(typed), len(typed))
    suffix = (offset and offset["unit"]) or ""
    size = (UNITS | {"px": INCH / (dpi or 1)}).get(suffix.strip().lower(), unit)
    old = float(offset["number"]) * (1 if offset["sign"] in (None, "+") else -1) if offset else 0.0
    new = round(old + round(by / size, 2 if size > 5 else 1), 4)
    head, tail = typed[:start].rstrip(), typed[end:]
    if not head:
        return f"{new + 0:g}{suffix}{tail}"
    return f"{head} {'+' if new > 0 else '-'} {abs(new):g}{suffix}{tail}" if new else head + tail


def make_shape(kind: str) -> tuple[Shape, int, int]:
    """Return a new shape of one of the NEW_SHAPES, with its size."""
    if kind not in NEW_SHAPES:
        raise UsageError(f"There is no shape {quoted(kind)}.")
    keys, width, height = NEW_SHAPES[kind]
    return {"type": kind, **keys}, width, height


def make_field_shape(field: str, values: Sequence[str], taken: Iterable[str]) -> tuple[Shape, int, int]:
    """Return a shape that prints a field, and a size for its values. `taken` are the layout's own names."""
    name = normalise_field(field)
    is_a_name = name.isidentifier() and name not in (*_KEPT_NAMES, *taken)
    value = f"{name if is_a_name else f'card[{json.dumps(field, ensure_ascii=False)}]'} | default('')"
    template = f"{{{{ {value} }}}}"
    if any(map(names_picture, values)):
        return {"type": "image", "file": template, "fit": "contain"}, 40, 25
    if look_up("roles", field) == "icon":
        return {"type": "icon", "if": template, "name": template}, 16, 12
    # On a ground of its own, so that it can be read wherever it is put.
    text = {"type": "text", "text": template, "markup": True, "size": 11, "min_size": 5, "align": "centre"}
    panel = {"type": "stack", "if": f"{{{{ {value} != '' }}}}", "padding": 0.8, "radius": 2, "fill": "white"}
    longest = max(map(len, values), default=0)
    size = (18, 9) if longest <= 4 else (48, 8) if longest <= 20 else (80, 20)
    return panel | {"valign": "middle", "shapes": [text]}, *size


def place_shape(shape: Shape, width: int, height: int, area: Area, avoided: Sequence[Frame]) -> Shape:
    """Give a shape the place, from the top right, where it covers the least of the `avoided` frames."""
    margin = 7 if area.shape == RECTANGLE else 20
    width = min(width, 100 - 2 * margin)

    def measure_overlap(place: tuple[int, int]) -> float:
        top, left = place[0] * area.height / 100, place[1] * area.width / 100
        right, bottom = left + width * area.width / 100, top + max(1, height) * area.height / 100
        across = (min(right, each.x + each.w) - max(left, each.x) for each in avoided)
        down = (min(bottom, each.y + each.h) - max(top, each.y) for each in avoided)
        return round(sum(max(0, w) * max(0, h) for w, h in zip(across, down, strict=True)), 3)

    places = product(range(margin - 1, 101 - margin - height, 2), range(100 - margin - width, margin - 1, -2))
    y, x = min(places, key=measure_overlap)
    box = {"x": f"{x}%", "y": f"{y}%", "w": f"{width}%", "h": f"{height}%"}
    return {"type": shape["type"]} | box | shape
