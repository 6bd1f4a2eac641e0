"""One layout's data, held to the keys that each type of shape takes, with the names that it reads."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.located import Location, Map, Seq
from deckwright.core.wording import listed, quoted
from deckwright.layout.templates.fields import WHOLE_CARD
from deckwright.layout.templates.template import is_template, template

_INCLUDED = "(a layout within)"  # no template can use this name
_ANY_SHAPE = {"type", "if", "repeat", "as", "let", "x", "y", "w", "h", "rotate", "opacity"}
_PAINT = {"fill", "stroke", "line_width", "dash"}
_TYPE = {"font", "size", "min_size", "colour", "align", "direction", "language", "hyphenate", "markup"}
_IN_A_STACK = {"hold", "grow"}
# For each type of shape, the key that it needs and those that it may have.
_KEYS = {
    "text": (
        "text",
        _TYPE
        | {"valign", "leading", "spacing", "wrap", "bold", "italic", "underline"}
        | {"paragraph_gap", "balance", "outline", "outline_width"},
    ),
    "box": ("type", _PAINT | {"radius"}),
    "circle": ("type", _PAINT),
    "line": ("type", _PAINT - {"fill"} | {"points"}),
    "polygon": ("points", _PAINT),
    "image": ("file", {"fit", "radius", "bleed", "colour", "current_colour", "align", "valign", "in_place"}),
    "icon": ("name", {"colour"}),
    "grid": ("rows", _PAINT - {"dash"} | {"answer", "cell", "wild", "font", "colour", "radius"}),
    "table": ("rows", _PAINT | _TYPE | {"columns", "shaded"}),
    "group": ("shapes", set()),
    "stack": ("shapes", {"gap", "padding", "valign"}),
    "layout": ("name", {"with", "drawn_at", "radius"}),
}
_INSTEAD = {
    ("text", "stroke"): "For a line round the letters, write outline.",
    ("group", "padding"): "Put a stack in the group, and give that the padding.",
    ("group", "gap"): "For shapes one under another, write type: stack.",
}
_BRACED = re.compile(r"\{ *(\w{2,}) *\}")
_KNOWN = {key for needed, optional in _KEYS.values() for key in (needed, *optional)}


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    data: Map
    own: bool  # the designer's
    reads: tuple[frozenset[str], ...]  # for each top-level shape, the names that its templates use
    names: frozenset[str]  # for the whole
    reads_card: bool  # as `card`, rather than only to hand it to a layout within
    braced: Mapping[str, Location]  # words that are a whole text in single braces, and so print as typed


def shapes_in(data: Any) -> Iterator[Map]:
    shapes = data.get("shapes") if isinstance(data, Map) else None
    for shape in shapes if isinstance(shapes, Seq) else ():
        if isinstance(shape, Map):
            yield shape
            yield from shapes_in(shape)


def compiled(name: str, data: Map, own: bool, findings: list[Finding]) -> Layout:
    reads = tuple(_check_shape(shape, findings) for shape in data["shapes"])
    rest = [_names(data[key], data.where(key), findings) for key in data if key != "shapes"]
    reads_card = any(WHOLE_CARD in names for names in (*reads, *rest))
    reads = tuple(names - {_INCLUDED} | {WHOLE_CARD} if _INCLUDED in names else names for names in reads)
    texts = (shape for shape in shapes_in(data) if own and isinstance(shape.get("text"), str))
    braced = {word[1]: text.where("text") for text in texts if (word := _BRACED.fullmatch(text["text"]))}
    return Layout(name, data, own, reads, frozenset().union(*reads, *rest), reads_card, braced)


def _check_shape(shape: Map, findings: list[Finding], within: str = "") -> frozenset[str]:
    kind = shape["type"]
    needed, optional = _KEYS[kind]
    if needed not in shape and (needed not in shape.places or kind in ("polygon", "layout")):
        findings.append(error("missing-key", shape.at, f"this {kind} has no {quoted(needed)}", "Add it."))
    names = frozenset([_INCLUDED] if kind == "layout" else [])
    for key, value in shape.items():
        if key in _IN_A_STACK and within != "stack":
            message = f"{quoted(key)} is only for a shape that is directly in a stack"
            findings.append(error("unknown-key", shape.where_key(key), message, "Remove it."))
        elif key == "outline_width" and key in optional and "outline" not in shape:
            message = "this text has an outline_width, and no outline"
            findings.append(error("missing-key", shape.where_key(key), message, "Add one: outline: black."))
        elif key not in _ANY_SHAPE | _IN_A_STACK | optional | {needed}:
            if key in _KNOWN:  # else the schema has said so
                others = listed(sorted((optional | {needed}) - {"type"}))
                remedy = _INSTEAD.get((kind, key)) or f"Remove it. Beside its place, it takes {others}."
                findings.append(
                    error(
                        "unknown-key",
                        shape.where_key(key),
                        f"a shape of type {kind} has no {quoted(key)}",
                        remedy,
                    )
                )
        elif key == "shapes":
            names = names.union(*(_check_shape(inner, findings, kind) for inner in value))
        else:
            names |= _names(value, shape.where(key), findings)
    return names


def _names(value: Any, at: Location, findings: list[Finding]) -> frozenset[str]:
    if isinstance(value, Map):
        return frozenset().union(*(_names(item, value.where(key), findings) for key, item in value.items()))
    if isinstance(value, Seq):
        return frozenset().union(*(_names(item, value.where(n), findings) for n, item in enumerate(value)))
    try:
        return template(value).names if is_template(value) else frozenset()
    except Mistake as mistake:
        findings.append(mistake.at(at))
        return frozenset()
