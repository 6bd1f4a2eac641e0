"""Fill a picture's round corners with the colour of its border, so that its bleed has no white blocks."""

import math
from collections.abc import Collection
from typing import Any

from PIL import Image

from deckwright.output.picture_sizes import Edge

_WHITE, _OPAQUE = 232, 128  # the least levels of 255 that count as those
_FRINGE = 4.0  # pixels: the most that an arc's soft edge takes, which is covered too
_LEAST_RADIUS = 2.0  # pixels
_MOST_MISSHAPEN = 0.3  # of the blank area, which may differ from that outside a true arc


def make_corner_patches(picture: Any, edges: Collection[Edge], most_radius: float) -> dict[Edge, Any]:
    """Return an RGBA square to lay over each corner among the `edges`, if they are all rounded off.

    `most_radius` is a share of the picture's shorter side.
    """
    patches = {}
    for corner in filter(all, edges):
        if not (patch := _make_patch(picture, corner, most_radius * min(picture.size))):
            return {}  # any other blank corner is part of the art
        patches[corner] = patch
    return patches


def locate_corner(size: tuple[int, int], corner: Edge, side: int) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of a square in the corner of a picture of this size."""
    left, top = (0 if way < 0 else length - side for way, length in zip(corner, size, strict=True))
    return left, top, left + side, top + side


def _make_patch(picture: Any, corner: Edge, most_radius: float) -> Any:
    *colour, alpha = picture.crop(locate_corner(picture.size, corner, 1)).convert("RGBA").getpixel((0, 0))
    if alpha >= _OPAQUE and min(colour) < _WHITE:
        return None
    import numpy as np

    # Flipped, so that the corner is at the top left.
    flip = np.s_[:: -corner[1], :: -corner[0]]
    side = min(math.ceil(1.3 * most_radius + 2 * _FRINGE), (min(picture.size) + 1) // 2)
    pixels = np.asarray(picture.crop(locate_corner(picture.size, corner, side)).convert("RGBA"))[flip]
    is_blank = pixels[..., 3] < _OPAQUE if alpha < _OPAQUE else pixels[..., :3].min(axis=2) >= _WHITE
    runs = np.logical_and.accumulate(is_blank, axis=1).sum(axis=1)  # the blank pixels that start each row

    radius = math.sqrt(runs.sum() / (1 - math.pi / 4))
    if not _LEAST_RADIUS <= radius <= 1.05 * most_radius:
        return None
    inward = np.clip(radius - 0.5 - np.arange(side, dtype="float32"), 0, None)
    arc = radius - np.sqrt(radius**2 - inward**2)
    if abs(runs - arc).sum() > _MOST_MISSHAPEN * runs.sum() + radius / 4:
        return None

    # The colour blends from the top border's to the left one's, and so meets the bleed beyond each.
    fringe = min(_FRINGE, 1 + radius / 10)
    reach = min(side, math.ceil(1.2 * radius + fringe))
    depth = round(fringe) if radius > side - 2 * fringe else 0  # a disc only touches its edges
    top, left = pixels[depth, reach - 1].astype("float32"), pixels[reach - 1, depth].astype("float32")
    y, x = (np.arange(reach, dtype="float32").reshape(shape) + 0.5 for shape in ((-1, 1), (1, -1)))
    patch = (top + (left - top) * (y / (x + y))[..., None]).round().astype("uint8")
    is_outside = np.hypot(inward[:reach, None], inward[:reach]) > radius - fringe
    patch[..., 3] = 255 * (is_outside | (x < runs[:reach, None] + fringe))
    return Image.fromarray(patch[flip])
