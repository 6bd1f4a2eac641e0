"""An SVG's size and view: its own, or the bounds of what it draws."""

from collections.abc import Callable
from typing import Any

from lxml import etree

from deckwright.layout.art.art import Pixels
from deckwright.layout.art.svg.tree import SVG, Box, named, pixels_in, place, view_box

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
