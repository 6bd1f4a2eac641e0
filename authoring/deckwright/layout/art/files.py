"""A picture file of any format that we read."""

from deckwright.layout.art.art import Art
from deckwright.layout.art.bitmaps import read_bitmap


def read_art(data: bytes, name: str) -> Art:
    if not name.lower().endswith(".svg"):
        return read_bitmap(data, name)
    from deckwright.layout.art.svg import read_svg

    return read_svg(data, name)
