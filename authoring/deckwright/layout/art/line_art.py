"""Tell line art, which stands on a plain ground, from a picture that is meant to run off every edge."""

from typing import Any, NamedTuple, cast

from deckwright.layout.art.art import Art
from deckwright.layout.shapes import Colour, Point

_LARGE_FILE = 2**20  # bytes
_PHOTO_BYTES, _LOSSY_PHOTO_BYTES = 1.2, 0.15  # for each pixel: a plain ground packs into fewer
_CLEAR = 32  # alpha, of 255
_SAME_COLOUR = 16  # levels of 255
# Shares of the picture.
_LEAST_CLEAR, _LEAST_WHITE = 0.002, 0.6
_LEAST_PHOTO, _LEAST_SOLID = 0.6, 0.9
_LEAST_FLAT, _FLAT_COLOURS = 0.8, 4  # a drawing is mostly of a few colours


class LineArt(NamedTuple):
    """Where a picture's ink lies, in shares of its width and height."""

    ground: Colour | None  # None if it is clear
    outline: list[Point]  # both ends of the ink in each row, from the picture's centre
    area: float  # within that outline


def is_large_photograph(art: Art) -> bool:
    """Say whether a file's size alone shows that it is no line art, which saves decoding it."""
    least = art.width * art.height * (_LOSSY_PHOTO_BYTES if art.lossy else _PHOTO_BYTES)
    return art.has_pixels and getattr(art, "length", 0) > max(_LARGE_FILE, least)


def find_line_art(art: Art) -> LineArt | None:
    """Return where a picture's ink lies, or None if it is a photograph or the like, which may be cropped."""
    if "line art" not in art.cache:
        art.cache["line art"] = _trace_ink(art.render_thumbnail())
    return cast(LineArt | None, art.cache["line art"])


def _trace_ink(picture: Any) -> LineArt | None:
    import numpy as np

    pixels = np.asarray(picture.convert("RGBA"), int)
    colours, ink, ground = pixels[..., :3], pixels[..., 3] >= _CLEAR, None
    if ink.mean() > 1 - _LEAST_CLEAR:  # it is opaque, so its ground must be white, or run all round it
        rim = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
        is_white = colours.min(axis=2) >= 255 - _SAME_COLOUR
        is_on_white = is_white.mean() > _LEAST_WHITE or is_white[[0, 0, -1, -1], [0, -1, 0, -1]].all()
        levels = np.median(colours[is_white] if is_on_white else rim, axis=0)
        if not is_on_white and abs(rim - levels).max() > _SAME_COLOUR:
            return None
        ground, ink = tuple(map(float, levels / 255)), abs(colours - levels).max(axis=2) > _SAME_COLOUR
    if not ink.any():
        return None
    (height, width), rows = ink.shape, np.flatnonzero(ink.any(axis=1))
    lefts, rights = ink[rows].argmax(axis=1), width - ink[rows, ::-1].argmax(axis=1)
    box = ink[rows[0] : rows[-1] + 1, lefts.min() : rights.max()]
    shades = np.bincount(colours[ink] // _SAME_COLOUR @ (256, 16, 1))
    is_flat = np.sort(shades)[-_FLAT_COLOURS:].sum() > _LEAST_FLAT * shades.sum()
    if box.size > _LEAST_PHOTO * ink.size and box.mean() > _LEAST_SOLID and not is_flat:
        return None  # a photograph with a border or round corners
    xs, ys = np.concatenate([lefts, rights]) / width - 0.5, (np.tile(rows, 2) + 0.5) / height - 0.5
    outline = list(zip(xs.tolist(), ys.tolist(), strict=True))
    return LineArt(ground, outline, float((rights - lefts).sum() / ink.size))
