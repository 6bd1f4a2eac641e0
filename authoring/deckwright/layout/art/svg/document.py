"""A tidied SVG, as art."""

import math
from dataclasses import dataclass
from typing import Any

from lxml import etree

from deckwright.core import limits
from deckwright.layout.art.art import Art, Crop, Pixels
from deckwright.layout.art.svg.lettering import FontFile
from deckwright.layout.art.svg.rasteriser import rasterise
from deckwright.layout.art.svg.tree import PAINTS, Box, named


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Svg(Art):
    has_pixels, is_svg = False, True

    markup: str  # its root has a width, a height and a viewBox
    fonts: tuple[FontFile, ...]
    vector_cost: float  # in plain elements

    def size_within(self, width: float) -> Pixels:
        return self.scaled(min(width, math.sqrt(limits.SVG_PIXELS * self.width / self.height)))

    def vet(self) -> None:
        self.sample()

    def pixels(self, size: Pixels, crop: Crop | None = None) -> Any:
        markup = etree.tostring(self.tree(), encoding="unicode") if self.ink else self.markup
        fonts = [font.source for font in self.fonts]
        (left, top, right, bottom), across, down = (
            crop or (0, 0, *size),
            self.width / size[0],
            self.height / size[1],
        )
        view = Box(left * across, top * down, (right - left) * across, (bottom - top) * down)
        return rasterise(markup, view, (right - left, bottom - top), fonts, self.name)

    def has_one_colour(self) -> bool:
        return not self.work.pixels and super().has_one_colour()  # a bitmap within wouldn't take the ink

    def tree(self) -> Any:
        """A new one each time, in its ink."""
        root = etree.fromstring(self.markup, etree.XMLParser(huge_tree=True))
        if self.ink and self.takes_ink:
            root.set("color", self.ink)
        elif self.ink:
            root.set("fill", root.get("fill", self.ink))
            masking = {node for mask in root.iter(named("mask")) for node in mask.iter()}
            for node in root.iter():
                for key in PAINTS if node not in masking else ():
                    if not (paint := node.get(key, "none")).startswith(("none", "url(", "inherit")):
                        node.set(key, self.ink + (paint[7:] if paint[0] == "#" else ""))  # with its alpha
        return root
