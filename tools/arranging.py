"""Pieces laid on a table, for the manual's pictures."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_TABLE, _SHADOW = "#dfe3ec", "#1c2238"
_GAP = 22


def rounded(picture: Image.Image, radius: float) -> Image.Image:
    picture, corners = picture.convert("RGBA"), Image.new("L", (4 * picture.width, 4 * picture.height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 4 * radius, "white")
    picture.putalpha(
        ImageChops.darker(picture.getchannel("A"), corners.resize(picture.size, Image.Resampling.LANCZOS))
    )
    return picture


def table(width: int, height: int) -> Image.Image:
    return Image.new("RGB", (width, height), _TABLE)


def put(onto: Image.Image, piece: Image.Image, x: float, y: float, turn: float = 0) -> None:
    """With its centre there, turned clockwise, and with a shadow."""
    padded = Image.new("RGBA", (piece.width + 2 * _GAP, piece.height + 2 * _GAP))
    padded.paste(piece.convert("RGBA"), (_GAP, _GAP))
    padded = padded.rotate(-turn, Image.Resampling.BICUBIC, expand=True)
    left, top = round(x - padded.width / 2), round(y - padded.height / 2)
    shadow = padded.getchannel("A").filter(ImageFilter.GaussianBlur(3)).point(lambda alpha: alpha * 0.4)
    onto.paste(_SHADOW, (left, top + 2), shadow)
    onto.paste(padded, (left, top), padded)


def in_rows(pieces: Sequence[Image.Image], columns: int) -> Image.Image:
    rows = [pieces[start : start + columns] for start in range(0, len(pieces), columns)]
    heights = [max(piece.height for piece in row) + _GAP for row in rows]
    whole = table(max(sum(piece.width + _GAP for piece in row) for row in rows) + _GAP, sum(heights) + _GAP)
    for number, row in enumerate(rows):
        x, y = _GAP, sum(heights[:number]) + (_GAP + heights[number]) / 2
        for piece in row:
            put(whole, piece, x + piece.width / 2, y)
            x += piece.width + _GAP
    return whole


def save(picture: Image.Image, name: str) -> None:
    (PICTURES / name).parent.mkdir(exist_ok=True)
    picture.convert("RGB").save(PICTURES / name, optimize=True)
