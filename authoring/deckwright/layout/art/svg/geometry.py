"""An SVG's size and view, and the transforms, dashes and strokes that neither renderer knows."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lxml import etree

from deckwright.core.budget import Budget, OutOfBudget
from deckwright.layout.art.art import Pixels
from deckwright.layout.art.svg import tree
from deckwright.layout.art.svg.omissions import StyleFault
from deckwright.layout.art.svg.properties import MOVES
from deckwright.layout.art.svg.tree import NUMBER, get_inherited, get_tag, parse_length, qualify, set_viewport
from deckwright.layout.shapes import Frame

RenderTree = Callable[[Any, Frame, Pixels], Any]  # takes a tree, the part of its plane to show, and a size

NON_SCALING = "@vector-effect = 'non-scaling-stroke'"  # as XPath

_COARSE, _FINE = 192, 512  # pixels each way, in the search for a drawing's bounds
_DEFAULT_PAGE = Frame(0, 0, 300, 150)  # what a browser gives a picture with no size
_DEFAULT_SIDE = 200  # pixels, for a picture with only a viewBox: about as wide as a card
_PLACING_KEYS = ("id", "transform", "vector-effect")
_GROUP_EFFECTS = ("opacity", "filter", "mask", "clip-path", "style")  # fill and stroke have these together
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_DASHES = {"stroke-dasharray": "", "stroke-dashoffset": ""}  # each with its default
_MAX_REDRAWN = 2_000_000  # characters of paths; it is slow
_BAD_NUMBERS = (ValueError, TypeError, IndexError, ArithmeticError, NotImplementedError)


def find_page(root: Any) -> Frame | None:
    """Return the view that an SVG declares by its viewBox or its size, if it does."""
    width, height = _read_size(root)
    return tree.read_view_box(root) or (Frame(0, 0, width, height) if width and height else None)


def _read_size(root: Any) -> tuple[float, float]:
    width, height = (max(0, parse_length(root.get(key)) or 0) for key in ("width", "height"))
    return width, height


def frame_page(root: Any, view: Frame) -> None:
    """Give the root a size in pixels and this view, and draw its CSS background as a rectangle."""
    width, height = _read_size(root)
    if not (width and height):
        scale = width / view.w or height / view.h or _DEFAULT_SIDE / max(view.w, view.h)
        width, height = view.w * scale, view.h * scale
    set_viewport(root, Frame(0, 0, width, height), view)
    root.attrib.pop("display", None)  # which hides it only within a web page
    if "transform" in root.attrib and "transform-origin" not in root.attrib:  # a root turns about its centre
        there, back = (f"translate({sign * width / 2} {sign * height / 2})" for sign in (1, -1))
        root.set("transform", f"{there} {root.get('transform')} {back}")
    if colour := root.get("background-color"):
        side = 4 * max(view.w, view.h) * max(width / height, height / width)  # past the view, however it fits
        box = {"x": view.x - side, "y": view.y - side, "width": 3 * side, "height": 3 * side}
        paint = {"fill": colour if colour[0] == "#" or colour.isalpha() else "none", "stroke": "none"}
        root.insert(0, root.makeelement(qualify("rect"), paint | {key: repr(n) for key, n in box.items()}))


def frame_content(root: Any, view: Frame | None, render: RenderTree) -> Any:
    """Return a new root that shows `view`, or else all that is drawn. None if that is nothing."""
    page = find_page(root) or _DEFAULT_PAGE
    set_viewport(root, page, page)  # so that percentages mean what they did
    if (view := view or _find_bounds(root, page, render)) is None:
        return None
    set_viewport(outer := tree.make_root(), Frame(0, 0, view.w, view.h), view)
    outer.append(root)
    return outer


def _find_bounds(root: Any, page: Frame, render: RenderTree) -> Frame | None:
    """Find the bounds by rendering, so that strokes, text and shadows count. They may be far off the page."""

    def find_ink(around: Frame, margin: float, side: int) -> tuple[Frame | None, bool]:
        """Return the box round the ink near a frame, and whether it is clear of the rendering's edges."""
        across, down = around.w * margin, around.h * margin
        x, y, width, height = around.x - across, around.y - down, around.w + 2 * across, around.h + 2 * down
        if not (found := render(root, Frame(x, y, width, height), (side, side)).getchannel("A").getbbox()):
            return None, False
        left, top, right, bottom = (edge / side for edge in found)
        box = Frame(x + left * width, y + top * height, (right - left) * width, (bottom - top) * height)
        return box, min(left, top) > 0 and max(right, bottom) < 1

    bounds = None
    for margin in (0.25, 2, 16, 128):
        box, is_whole = find_ink(page, margin, _COARSE)
        bounds = box or bounds
        if box and is_whole:  # look closer, to be more exact
            box = find_ink(box, 0.1, _COARSE)[0] or box
            return find_ink(box, 0.01, _FINE)[0] or box
    return bounds


def apply_measured_styles(root: Any) -> list[StyleFault]:
    """Apply `rotate` and its kin, `transform-box` and `pathLength`, and return those that can't be."""
    faults, budget = [], Budget(_MAX_REDRAWN)
    for node in root.xpath("//*[@css-translate|@css-rotate|@css-scale|@css-transform-box|@pathLength]"):
        if moves := [move for key in MOVES if (move := node.get(f"css-{key}"))]:
            node.set("transform", " ".join([*moves, node.get("transform", "")]))
        box = node.get("css-transform-box", "view-box")
        turns = re.search("rotate|scale|skew|matrix", node.get("transform", "").replace("scale(1)", ""))
        dashes = get_inherited(node, "stroke-dasharray", "none") if get_tag(node) in tree.SHAPES else "none"
        for key, value, apply in (
            ("transform-box", turns and box != "view-box" and box, _move_origin),
            ("pathLength", dashes != "none" and node.get("pathLength"), _scale_dashes),
        ):
            if value:
                try:
                    budget.spend(200 + len(node.get("d", node.get("points", ""))))
                    apply(node)
                except (*_BAD_NUMBERS, OutOfBudget):
                    faults.append(StyleFault(node, key, f"{key}: {value}", int(node.get(tree.LINE))))
    return faults


def _move_origin(node: Any) -> None:
    """Make a shape turn about a point of its own box. Raises one of _BAD_NUMBERS if that isn't known."""
    from fontTools.pens.boundsPen import BoundsPen

    _trace_shape(node, pen := BoundsPen(None))
    left, top, right, bottom = pen.bounds
    if node.get("css-transform-box") in ("stroke-box", "border-box"):
        raise NotImplementedError
    x, y, *_ = f"{node.attrib.pop('transform-origin', '0 0')} center".split()
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    origin = []
    for typed, start, end in ((_SIDES.get(x, x), left, right), (_SIDES.get(y, y), top, bottom)):
        is_share = typed.endswith("%")
        origin.append(start + (float(typed[:-1]) / 100 * (end - start) if is_share else parse_length(typed)))
    there, back = (f"translate({sign * origin[0]} {sign * origin[1]})" for sign in (1, -1))
    node.set("transform", f"{there} {node.get('transform')} {back}")


def _scale_dashes(node: Any) -> None:
    """Give a shape's dashes in its own units, and not in those of its `pathLength`."""
    from fontTools.pens.perimeterPen import PerimeterPen

    _trace_shape(node, pen := PerimeterPen())
    if pen.value and (declared := float(node.get("pathLength"))) > 0:
        _shrink_stroke(node, declared / pen.value, _DASHES)


def _trace_shape(node: Any, pen: Any) -> None:
    """Draw a shape's outline with a fontTools pen. Raises one of _BAD_NUMBERS for any other element."""
    from fontTools.svgLib.path import parse_path
    from fontTools.svgLib.path.shapes import PathBuilder

    plain = etree.Element(get_tag(node), {k: value for k, value in node.items() if k not in _PLACING_KEYS})
    for key in (*tree.BOX_KEYS, "cx", "cy", "x1", "y1", "x2", "y2", "r", "rx", "ry"):
        if key in plain.attrib:
            plain.set(key, str(parse_length(plain.get(key))))
    (builder := PathBuilder()).add_path_from_element(plain)
    parse_path(builder.paths[0] + ("z" if get_tag(node) in ("circle", "ellipse") else ""), pen)


def fix_non_scaling_strokes(root: Any) -> None:
    """Make each an ordinary stroke, of the width that it has when the picture is shown at its own size."""
    budget = Budget(_MAX_REDRAWN)
    for node in root.xpath(f"//*[{NON_SCALING}]"):
        with suppress(*_BAD_NUMBERS):
            a, b, c, d, _, _ = matrix = _find_screen_matrix(node)
            is_uniform = math.isclose(math.hypot(a, b), math.hypot(c, d), rel_tol=0.01)
            if not is_uniform and get_tag(node) in tree.SHAPES and budget.steps > 0:
                budget.steps -= 200 + len(node.get("d", node.get("points", "")))  # the rest are only scaled
                with suppress(*_BAD_NUMBERS):
                    _redraw_stroke(node, matrix)
                    continue
            _shrink_stroke(node, math.sqrt(abs(a * d - b * c)), {"stroke-width": "1", **_DASHES})


def _shrink_stroke(node: Any, scale: float, defaults: dict[str, str]) -> None:
    for key, default in defaults.items():
        typed = re.split(r"[\s,]+", get_inherited(node, key, default)[:500].strip())
        if None not in (lengths := [parse_length(each) for each in typed]):
            node.set(key, " ".join(repr((each or 0) / scale) for each in lengths))


def _redraw_stroke(node: Any, matrix: Any) -> None:
    """Replace a shape with a group of its fill, and of its stroke as a path in the whole picture's units."""
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    _trace_shape(node, TransformPen(pen := SVGPathPen(None), matrix))
    inverse = f"matrix({' '.join(map(repr, matrix.inverse()))})"
    stroke = {key: value for key, value in node.items() if key.startswith("stroke")}
    stroke |= dict.fromkeys(("fill", *tree.MARKERS), "none") | {"d": pen.getCommands(), "transform": inverse}
    shared = {key: node.attrib.pop(key) for key in (*_PLACING_KEYS, *_GROUP_EFFECTS) if key in node.attrib}
    shared |= {key: node.get(key) for key in ("visibility", "color") if key in node.attrib}
    node.addprevious(group := node.makeelement(qualify("g"), shared))
    group.append(node)
    node.set("stroke", "none")
    place = 0 if get_inherited(node, "paint-order").startswith("stroke") else 1
    group.insert(place, node.makeelement(qualify("path"), stroke))


def _find_screen_matrix(node: Any) -> Any:
    """Return the transform from an element's units to the picture's, less the moves: they change no width."""
    from fontTools.misc.transform import Transform

    matrix = Transform()
    viewport = (1.0, 1.0)
    for each in (*reversed(list(node.iterancestors())), node):
        for verb, typed in re.findall(r"(\w+)\s*\(([^)]*)\)", each.get("transform", "")[:2000]):
            numbers = [float(number) for number in re.findall(NUMBER, typed)]
            match verb:
                case "matrix":
                    matrix = matrix.transform((*numbers[:4], 0, 0))
                case "scale":
                    matrix = matrix.scale(*numbers)
                case "rotate":
                    matrix = matrix.rotate(math.radians(numbers[0]))
                case "skewX":
                    matrix = matrix.skew(math.radians(numbers[0]), 0)
                case "skewY":
                    matrix = matrix.skew(0, math.radians(numbers[0]))
        if get_tag(each) == "svg":
            width = parse_length(each.get("width")) or viewport[0]
            height = parse_length(each.get("height")) or viewport[1]
            viewport = (box.w, box.h) if (box := tree.read_view_box(each)) else (width, height)
            across, down = width / viewport[0], height / viewport[1]
            if (fit := each.get("preserveAspectRatio", "")) != "none":
                across = down = max(across, down) if "slice" in fit else min(across, down)
            matrix = matrix.scale(across, down)
    return matrix
