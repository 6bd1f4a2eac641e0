"""`vector-effect: non-scaling-stroke`, which neither renderer knows, redrawn as ordinary strokes."""

import copy
import math
import re
from contextlib import suppress
from typing import Any

from lxml import etree

from deckwright.layout.art.svg.tree import NUMBER, SHAPES, by_id, named, pixels_in, tag_of, view_box

_MARKED = "descendant-or-self::*[@vector-effect='non-scaling-stroke']"
_OWN = ("id", "transform", "vector-effect")
_OF_THE_WHOLE = ("opacity", "filter", "mask", "clip-path", "style")  # fill and stroke have these together


def unscale_strokes(root: Any) -> None:
    """Each keeps the width that it has when the picture is shown at its own size."""
    if not root.xpath(_MARKED):
        return
    _expand_uses(root)
    for node in root.xpath(_MARKED):
        if tag_of(node) in SHAPES and next(node.iterancestors(named("defs")), None) is None:
            with suppress(ValueError, TypeError, IndexError, ZeroDivisionError, NotImplementedError):
                _redraw(node)  # else its numbers can't be read, and it isn't drawn anyway


def _expand_uses(root: Any) -> None:
    """A shape that is used in several places is scaled differently in each."""
    ids, waiting = by_id(root), list(root.iter(named("use")))
    while waiting:
        use = waiting.pop()
        if (target := ids.get(use.get("href", "")[1:])) is None or not target.xpath(_MARKED):
            continue
        x, y = (pixels_in(use.attrib.pop(key, "")) or 0 for key in "xy")
        use.tag = named("g")
        use.set("transform", f"{use.get('transform', '')} translate({x} {y})")
        del use.attrib["href"]
        use.append(inner := copy.deepcopy(target))
        inner.attrib.pop("id")
        if tag_of(inner) == "symbol":
            inner.tag = named("svg")
            inner.attrib.update({key: use.get(key, inner.get(key, "100%")) for key in ("width", "height")})
        waiting += inner.iter(named("use"))


def _redraw(node: Any) -> None:
    """The shape without its stroke, and over it the stroke, drawn in the whole picture's units."""
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.svgLib.path import parse_path
    from fontTools.svgLib.path.shapes import PathBuilder

    matrix, builder, pen = _to_screen(node), PathBuilder(), SVGPathPen(None)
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
    etree.SubElement(group, named("path"), paint | unmarked | {"d": pen.getCommands(), "transform": back})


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
