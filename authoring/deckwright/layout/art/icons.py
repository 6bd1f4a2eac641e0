"""A font's glyph that is in colour, as a picture: a bitmap that it holds, or layers that HarfBuzz paints."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import uharfbuzz as hb
from PIL import Image

from deckwright.core.errors import Mistake
from deckwright.layout.art.art import IN_MEMORY, Art, Crop, Pixels, Work, key_of
from deckwright.layout.art.bitmaps import read_bitmap
from deckwright.layout.shapes import EM, Colour
from deckwright.layout.text.fonts import FONTS, Font, Step

# --- The built-in icons: outlines read from the Phosphor fonts, and drawn as shapes so that they aren't text.

_LINE = "-line"  # after a name, asks for the outlined form
_EM, _ASCENT = 1024, 960


@cache
def _codes() -> dict[str, int]:
    lines = (FONTS / "Phosphor-names.txt").read_text("ascii").splitlines()
    return {name: int(code, 16) for name, code in map(str.split, lines)}


def icon_names() -> list[str]:
    return list(_codes())


def is_icon(name: str) -> bool:
    return name in _codes() or name.removesuffix(_LINE) in _codes()


@cache
def _font(weight: str) -> tuple[Any, dict[int, str]]:
    from io import BytesIO

    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO((FONTS / f"Phosphor-{weight}.ttf").read_bytes()), lazy=True)
    return font["glyf"], font.getBestCmap()


@cache
def outline(name: str) -> tuple[Step, ...]:
    """PDF path operators with their numbers, in a unit square with y upward."""
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import RecordingPen

    filled = name in _codes()
    glyphs, characters = _font("Fill" if filled else "Bold")
    pen = RecordingPen()
    glyphs[characters[_codes()[name if filled else name.removesuffix(_LINE)]]].draw(pen, glyphs)
    steps: list[tuple[str, list[tuple[float, float]]]] = []
    for verb, points in pen.value:
        if verb == "qCurveTo":
            if points[-1] is None:  # a contour with no point on the curve starts between its ends
                start = ((points[0][0] + points[-2][0]) / 2, (points[0][1] + points[-2][1]) / 2)
                steps.append(("m", [start]))
                points = (*points[:-1], start)
            for control, end in decomposeQuadraticSegment(points):
                handles = [
                    ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (steps[-1][1][-1], end)
                ]
                steps.append(("c", [*handles, end]))
        else:
            steps.append(({"moveTo": "m", "lineTo": "l"}.get(verb, "h"), list(points)))
    return tuple(
        (verb, tuple(n for x, y in points for n in (x / _EM, (y + _EM - _ASCENT) / _EM)))
        for verb, points in steps
    )


# --- A font's glyph that is in colour, as a picture: a bitmap that it holds, or layers that HarfBuzz paints.

_MARGIN = EM // 50  # for the soft edge
_MOST_PIXELS = 2_000  # along a side
_GLANCE = 32  # pixels across
_WORK = 200 * 200  # pixels: about what one takes in a line of text


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _Layers(Art):
    has_pixels = False

    font: Font
    glyph: int
    left: float
    bottom: float
    foreground: Colour  # for a layer that takes the colour of the text

    def size_within(self, width: float) -> Pixels:
        return self.scaled(min(width, _MOST_PIXELS * min(1, self.width / self.height)))

    def vet(self) -> None:
        """HarfBuzz paints what it can, and refuses nothing."""

    def pixels(self, size: Pixels, crop: Crop | None = None) -> Any:
        across, up = size[0] / self.width, size[1] / self.height
        painter = hb.RasterPaint()
        painter.transform = (across, 0, 0, up, -self.left * across, -self.bottom * up)
        painter.extents = hb.RasterExtents(0, 0, *size, 0)
        painter.foreground = hb.Color(*(round(255 * level) for level in self.foreground), 255)
        with IN_MEMORY.holding(size[0] * size[1]):
            painter.paint_glyph(self.font.harfbuzz, self.glyph)
            if not (painted := painter.render()):
                return Image.new("RGBA", size).crop(crop)
            rows = ("BGRa", painted.extents.stride, -1)  # premultiplied, from the bottom up
            return Image.frombytes("RGBA", size, painted.buffer, "raw", *rows).crop(crop)


@lru_cache(maxsize=4096)
def colour_glyph(font: Font, glyph: int, foreground: Colour) -> tuple[Art, tuple[float, ...]] | None:
    """With its x, y, width and height from the glyph's origin, in type sizes. None if it can't be drawn."""
    extents = font.harfbuzz.get_glyph_extents(glyph)
    if not extents or extents.width <= 0 or extents.height >= 0:
        return None
    left, top, width, height = extents.x_bearing, extents.y_bearing, extents.width, -extents.height
    if png := font.harfbuzz.get_glyph_color_png(glyph).data:
        try:
            art: Art = read_bitmap(png, font.label)
            art.vet()
        except Mistake:
            return None
    else:
        left, top, width, height = left - _MARGIN, top + _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN
        art = _Layers(
            key=key_of(repr((font, glyph, foreground)).encode()),
            name=font.label,
            width=width,
            height=height,
            work=Work(_WORK),
            font=font,
            glyph=glyph,
            left=left,
            bottom=top - height,
            foreground=foreground,
        )
        if not art.pixels(art.size_within(_GLANCE)).getbbox():  # its layers may all be clear
            return None
    return art, (left / EM, -top / EM, width / EM, height / EM)
