"""`vector-effect: non-scaling-stroke`, which neither renderer knows, redrawn as ordinary strokes."""

import math
import re
from contextlib import suppress
from typing import Any

from lxml import etree

from deckwright.layout.art.svg.tree import NUMBER, SHAPES, inherited, named, pixels_in, tag_of, view_box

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
