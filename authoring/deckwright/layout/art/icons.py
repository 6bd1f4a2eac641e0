"""Pictures that come from fonts: the built-in icons, and glyphs in colour such as emoji.

The icons are outlines from the Phosphor fonts and from game-icons.net. They are drawn as shapes, so that a
PDF doesn't hold them as text.
"""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import uharfbuzz as hb

from deckwright.core.errors import Mistake
from deckwright.core.wording import listed
from deckwright.layout.art.art import PIXELS_IN_MEMORY, Art, Crop, PictureCost, Pixels, hash_content
from deckwright.layout.shapes import EM, Colour
from deckwright.layout.text.fonts import (
    FONTS_FOLDER,
    Font,
    PathPen,
    PathStep,
    get_font,
    read_shipped_font,
    trace_glyph,
)

GAME_ICONS = FONTS_FOLDER / "game-icons.zip"  # each file is an SVG path, called AUTHOR/NAME
_GAME_ICON_SIDE = 512
_LICENCE = "CC BY 3.0 (creativecommons.org/licenses/by/3.0)"
_FROM_GAME_ICONS = "game-"  # before a name, asks for that set's icon though Phosphor has one too
_OUTLINED = "-line"  # after an icon's name, asks for its outlined form
_ICON_DESCENT = 64 / 1024  # ems that Phosphor's square reaches below the baseline
_GLYPH_MARGIN = EM // 50  # for the soft edge
_MAX_GLYPH_SIDE = 2_000  # pixels
_GLYPH_COST = PictureCost(200 * 200)  # about what one takes in a line of text


def list_icon_names() -> list[str]:
    """Return the names of the built-in icons."""
    phosphor = _read_code_points()
    return sorted(
        [*phosphor, *(_FROM_GAME_ICONS + name if name in phosphor else name for name in _list_game_icons())]
    )


def search_icons(text: str) -> list[str]:
    """Return the icons whose names hold each of the words: first those that have them as whole words."""
    words = text.lower().replace("-", " ").replace(":", " ").split()
    found = (name for name in list_icon_names() if all(word in name for word in words))
    return sorted(found, key=lambda name: (name.split("-") != words, not set(words) <= set(name.split("-"))))


def list_similar_icons(name: str) -> list[str]:
    """Return the icons that a misspelt name might mean. They are too many to compare it with all."""
    return [
        each
        for each in list_icon_names()
        if each[0] == name[:1].lower() or each[1:3] in (name[:2], name[1:3])
    ]


def is_icon(name: str) -> bool:
    """Say whether a name is that of a built-in icon."""
    return _is_phosphor(name) or _find_game_icon(name) is not None


def credit_icons(names: Iterable[str]) -> str:
    """Return the credit that the licence of these icons asks for, or nothing if it asks for none."""
    authors = sorted({file.partition("/")[0] for file in map(_find_game_icon, set(names)) if file})
    return (
        f"Icons made by {listed(authors, most=len(authors))}, game-icons.net, {_LICENCE}" if authors else ""
    )


@cache
def read_icon_outline(name: str) -> tuple[PathStep, ...]:
    """Return an icon as PDF path operators with their numbers, in a unit square with y upward."""
    if file := _find_game_icon(name):
        from fontTools.svgLib.path import parse_path

        parse_path(_open_game_icons().read(file).decode(), pen := PathPen())
        return _fit_square(pen.steps, 1 / _GAME_ICON_SIDE, -1 / _GAME_ICON_SIDE, 1)
    codes = _read_code_points()
    font = get_font(read_shipped_font("Phosphor-Fill" if name in codes else "Phosphor-Bold"))
    glyph = font.harfbuzz.get_nominal_glyph(codes.get(name) or codes[name.removesuffix(_OUTLINED)])
    return _fit_square(trace_glyph(font, glyph), 1 / EM, 1 / EM, _ICON_DESCENT)


def _fit_square(steps: Iterable[PathStep], across: float, up: float, rise: float) -> tuple[PathStep, ...]:
    """Bring a path into the unit square: multiply each x by `across`, and each y by `up` and add `rise`."""

    def move(numbers: tuple[float, ...]) -> tuple[float, ...]:
        points = zip(numbers[::2], numbers[1::2], strict=True)
        return tuple(number for x, y in points for number in (x * across, y * up + rise))

    return tuple((verb, move(numbers)) for verb, numbers in steps)


def _is_phosphor(name: str) -> bool:
    return name in _read_code_points() or name.removesuffix(_OUTLINED) in _read_code_points()


def _find_game_icon(name: str) -> str | None:
    """Return an icon's file in the archive, unless it is Phosphor's or there is none."""
    if _is_phosphor(name):
        return None
    return _list_game_icons().get(name) or _list_game_icons().get(name.removeprefix(_FROM_GAME_ICONS))


@cache
def _list_game_icons() -> dict[str, str]:
    return {file.partition("/")[2]: file for file in _open_game_icons().namelist()}


@cache
def _open_game_icons() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(GAME_ICONS.read_bytes()))


@cache
def _read_code_points() -> dict[str, int]:
    lines = (FONTS_FOLDER / "Phosphor-names.txt").read_text("ascii").splitlines()
    return {name: int(code, 16) for name, code in map(str.split, lines)}


@lru_cache(maxsize=4096)
def read_colour_glyph(font: Font, glyph: int, foreground: Colour) -> tuple[Art, tuple[float, ...]] | None:
    """Return a glyph as a picture, with its x, y, width and height in ems. None if it can't be drawn."""
    from deckwright.layout.art.bitmaps import read_bitmap  # a game with no pictures needn't load Pillow

    extents = font.harfbuzz.get_glyph_extents(glyph)
    if not extents or extents.width <= 0 or extents.height >= 0:
        return None
    left, top, width, height = extents.x_bearing, extents.y_bearing, extents.width, -extents.height
    if png := font.harfbuzz.get_glyph_color_png(glyph).data:
        try:
            art: Art = read_bitmap(png, font.label)
            art.validate()
        except Mistake:
            return None
    else:
        left, top = left - _GLYPH_MARGIN, top + _GLYPH_MARGIN
        width, height = width + 2 * _GLYPH_MARGIN, height + 2 * _GLYPH_MARGIN
        art = _LayeredGlyph(
            key=hash_content(repr((font, glyph, foreground)).encode()),
            name=font.label,
            width=width,
            height=height,
            cost=_GLYPH_COST,
            font=font,
            glyph=glyph,
            left=left,
            bottom=top - height,
            foreground=foreground,
        )
        if not art.render(art.choose_size(32)).getbbox():  # its layers may all be clear
            return None
    return art, (left / EM, -top / EM, width / EM, height / EM)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _LayeredGlyph(Art):
    """A glyph of coloured layers. HarfBuzz paints what it can of them, and refuses nothing."""

    font: Font
    glyph: int
    left: float
    bottom: float
    foreground: Colour  # for a layer that takes the colour of the text

    def choose_size(self, width: float) -> Pixels:
        return self.scale_to(min(width, _MAX_GLYPH_SIDE * min(1, self.width / self.height)))

    def render(self, size: Pixels, crop: Crop | None = None) -> Any:
        from PIL import Image

        across, up = size[0] / self.width, size[1] / self.height
        painter = hb.RasterPaint()
        painter.transform = (across, 0, 0, up, -self.left * across, -self.bottom * up)
        painter.extents = hb.RasterExtents(0, 0, *size, 0)
        painter.foreground = hb.Color(*(round(255 * level) for level in self.foreground), 255)
        with PIXELS_IN_MEMORY.hold(size[0] * size[1]):
            painter.paint_glyph(self.font.harfbuzz, self.glyph)
            if not (painted := painter.render()):
                return Image.new("RGBA", size).crop(crop)
            rows = ("BGRa", painted.extents.stride, -1)  # premultiplied, from the bottom up
            return Image.frombytes("RGBA", size, painted.buffer, "raw", *rows).crop(crop)
