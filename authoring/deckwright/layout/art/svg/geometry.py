"""`vector-effect: non-scaling-stroke`, which neither renderer knows, redrawn as ordinary strokes."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lxml import etree

from deckwright.layout.art.art import Pixels
from deckwright.layout.art.svg.tree import (
    NUMBER,
    SHAPES,
    SVG,
    Box,
    inherited,
    named,
    pixels_in,
    place,
    tag_of,
    view_box,
)

# --- An SVG's size and view: its own, or the bounds of what it draws.

Draw = Callable[[Any, Box, Pixels], Any]  # a tree, the part of its plane to show, and the size

_ROUGH, _FINE = 192, 512  # pixels each way
_BROWSER = Box(0, 0, 300, 150)  # a picture with no size
_UNSIZED = 200  # pixels, for a picture with only a viewBox: about as wide as a card
_BACKGROUNDS = ("background", "background-color")


def own_view(root: Any) -> Box | None:
    width, height = _sides(root)
    return view_box(root) or (Box(0, 0, width, height) if width and height else None)


def _sides(root: Any) -> tuple[float, float]:
    width, height = (max(0, pixels_in(root.get(key)) or 0) for key in ("width", "height"))
    return width, height


def frame_whole(root: Any, view: Box) -> None:
    width, height = _sides(root)
    if not (width and height):
        scale = width / view.w or height / view.h or _UNSIZED / max(view.w, view.h)
        width, height = view.w * scale, view.h * scale
    place(root, Box(0, 0, width, height), view)
    root.attrib.pop("display", None)  # which hides it only within a web page
    if "transform" in root.attrib and "transform-origin" not in root.attrib:  # a root turns about its centre
        there, back = (f"translate({way * width / 2} {way * height / 2})" for way in (1, -1))
        root.set("transform", f"{there} {root.get('transform')} {back}")
    if ground := next(filter(None, map(root.get, _BACKGROUNDS)), "").partition(" ")[0]:
        side = 4 * max(view.w, view.h) * max(width / height, height / width)  # past the view, however it fits
        box = {"x": view.x - side, "y": view.y - side, "width": 3 * side, "height": 3 * side}
        paint = {"fill": ground if ground[0] == "#" or ground.isalpha() else "none", "stroke": "none"}
        root.insert(0, root.makeelement(named("rect"), paint | {key: repr(n) for key, n in box.items()}))


def frame_part(root: Any, view: Box | None, draw: Draw) -> Any:
    """A new root that shows `view`, or else all that is drawn. None if that is nothing."""
    page = own_view(root) or _BROWSER
    place(root, page, page)  # so that percentages mean what they did
    if (view := view or _bounds(root, page, draw)) is None:
        return None
    outer = etree.Element(named("svg"), nsmap={None: SVG})
    place(outer, Box(0, 0, view.w, view.h), view)
    outer.append(root)
    return outer


def _bounds(root: Any, page: Box, draw: Draw) -> Box | None:
    """Found by drawing, so that strokes, text and shadows count. It may lie far off the page."""

    def inked(view: Box, side: int = _ROUGH) -> tuple[Box, bool] | None:
        """With whether it runs out of the view."""
        if not (found := draw(root, view, (side, side)).getchannel("A").getbbox()):
            return None
        left, top, right, bottom = (edge / side for edge in found)
        box = Box(
            view.x + left * view.w, view.y + top * view.h, (right - left) * view.w, (bottom - top) * view.h
        )
        return box, min(left, top) == 0 or max(right, bottom) == 1

    found = None
    for margin in (0.25, 2, 16, 128):
        found = inked(_widened(page, margin)) or found
        if found and not found[1]:
            break
    for margin, side in (
        ((0.1, _ROUGH), (0.01, _FINE)) if found and not found[1] else ()
    ):  # closer, and so more exact
        found = (found and inked(_widened(found[0], margin), side)) or found
    return found and found[0]


def _widened(box: Box, share: float) -> Box:
    across, down = box.w * share, box.h * share
    return Box(box.x - across, box.y - down, box.w + 2 * across, box.h + 2 * down)


# --- `vector-effect: non-scaling-stroke`, which neither renderer knows, redrawn as ordinary strokes.

UNSCALED = "@vector-effect = 'non-scaling-stroke'"  # as XPath

_OWN = ("id", "transform", "vector-effect")
_OF_THE_WHOLE = ("opacity", "filter", "mask", "clip-path", "style")  # fill and stroke have these together
_MOST_REDRAWN = 2_000_000  # characters of paths; it is slow
_ODD = (ValueError, TypeError, IndexError, ArithmeticError, NotImplementedError)  # numbers that can't be read


def unscale_strokes(root: Any) -> None:
    """Each keeps the width that it has when the picture is shown at its own size."""
    redrawn = 0
    for node in root.xpath(f"//*[{UNSCALED}]"):
        with suppress(*_ODD):
            a, b, c, d, _, _ = matrix = _to_screen(node)
            even = math.isclose(math.hypot(a, b), math.hypot(c, d), rel_tol=0.01)
            if not even and tag_of(node) in SHAPES and redrawn < _MOST_REDRAWN:
                redrawn += 200 + len(node.get("d", node.get("points", "")))
                with suppress(*_ODD):
                    _redraw(node, matrix)
                    continue
            _thin(node, math.sqrt(abs(a * d - b * c)))


def _thin(node: Any, scale: float) -> None:
    for key, default in (("stroke-width", "1"), ("stroke-dasharray", ""), ("stroke-dashoffset", "")):
        lengths = [
            pixels_in(each) for each in re.split(r"[\s,]+", inherited(node, key, default)[:500].strip())
        ]
        if None not in lengths:
            node.set(key, " ".join(repr((each or 0) / scale) for each in lengths))


def _redraw(node: Any, matrix: Any) -> None:
    """The shape without its stroke, and over it the stroke, drawn in the whole picture's units."""
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.svgLib.path import parse_path
    from fontTools.svgLib.path.shapes import PathBuilder

    builder, pen = PathBuilder(), SVGPathPen(None)
    plain = etree.Element(tag_of(node), {key: value for key, value in node.items() if key not in _OWN})
    for key in ("x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "width", "height", "r", "rx", "ry"):
        if key in plain.attrib:
            plain.set(key, str(pixels_in(plain.get(key))))
    builder.add_path_from_element(plain)
    closed = tag_of(node) in ("circle", "ellipse")
    parse_path(builder.paths[0] + "z" * closed, TransformPen(pen, matrix))
    back = f"matrix({' '.join(map(repr, matrix.inverse()))})"
    paint = {key: value for key, value in node.items() if key.startswith("stroke")}
    whole = {key: node.attrib.pop(key) for key in (*_OWN, *_OF_THE_WHOLE) if key in node.attrib}
    whole |= {key: node.get(key) for key in ("visibility", "color") if key in node.attrib}
    node.addprevious(group := node.makeelement(named("g"), whole))
    group.append(node)
    node.set("stroke", "none")
    unmarked = dict.fromkeys(("fill", "marker-start", "marker-mid", "marker-end"), "none")
    stroke = node.makeelement(named("path"), paint | unmarked | {"d": pen.getCommands(), "transform": back})
    group.insert(0 if inherited(node, "paint-order").startswith("stroke") else 1, stroke)


def _to_screen(node: Any) -> Any:
    """Without the moves, which change no width."""
    from fontTools.misc.transform import Transform

    matrix, outer = Transform(), (1.0, 1.0)
    for each in (*reversed(list(node.iterancestors())), node):
        for verb, typed in re.findall(r"(\w+)\s*\(([^)]*)\)", each.get("transform", "")[:2000]):
            matrix = _then(matrix, verb, [float(number) for number in re.findall(NUMBER, typed)])
        if tag_of(each) == "svg":
            width, height = (
                pixels_in(each.get(key)) or side for key, side in zip(("width", "height"), outer, strict=True)
            )
            outer = (box.w, box.h) if (box := view_box(each)) else (width, height)
            across, down = width / outer[0], height / outer[1]
            if (fit := each.get("preserveAspectRatio", "")) != "none":
                across = down = (max if "slice" in fit else min)(across, down)
            matrix = matrix.scale(across, down)
    return matrix


def _then(matrix: Any, verb: str, numbers: list[float]) -> Any:
    match verb:
        case "matrix":
            return matrix.transform((*numbers[:4], 0, 0))
        case "scale":
            return matrix.scale(*numbers)
        case "rotate":
            return matrix.rotate(math.radians(numbers[0]))
        case "skewX":
            return matrix.skew(math.radians(numbers[0]), 0)
        case "skewY":
            return matrix.skew(0, math.radians(numbers[0]))
    return matrix
