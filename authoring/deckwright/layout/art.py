"""A designer's pictures, checked once and shared by every face that shows them."""

import hashlib
import io
import warnings
from dataclasses import dataclass
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

_ORIENTATION = 0x0112  # the EXIF tag


@dataclass(frozen=True, eq=False, repr=False)
class Art:
    key: str  # of its contents
    width: float  # as shown: pixels, or an SVG's own units
    height: float
    data: bytes
    drawing: Any = None  # an SVG, as ReportLab shapes

    def __repr__(self) -> str:
        return self.key


def read_art(data: bytes, name: str) -> Art:
    key = hashlib.sha256(data).hexdigest()[:20]
    if name.lower().endswith(".svg"):
        from deckwright.layout.svg import read_svg

        drawing = read_svg(data, name)
        return Art(key, drawing.width, drawing.height, b"", drawing)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of odd metadata, and of sizes that `open_picture` judges itself
        picture = open_picture(data, name)
        try:
            width, height = picture.size
            picture.draft(None, (1, 1))  # reads a whole JPEG at an eighth of the cost
            picture.load()
            if picture.getexif().get(_ORIENTATION) in (5, 6, 7, 8):
                width, height = height, width
        except Exception as failure:  # decoders raise whatever the damage leads to
            message = f"the picture {quoted(name)} is damaged: {quoted(failure, 80)}"
            raise Mistake("bad-image", message, "Save it again as PNG or JPEG.") from None
    return Art(key, width, height, data)


def open_picture(data: bytes, name: str) -> Any:
    """Reads the header only."""
    from PIL import Image

    too_big = Mistake("limit", f"{quoted(name)} has over {limits.IMAGE_PIXELS:,} pixels", "Scale it down.")
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_big from None
    except Exception:
        raise Mistake(
            "bad-image", f"{quoted(name)} is not a picture", "Use a PNG, JPEG or SVG file."
        ) from None
    if picture.width * picture.height > limits.IMAGE_PIXELS:
        raise too_big
    return picture


def printable_picture(art: Art) -> Any:
    """Upright and in 8-bit colour. A plain JPEG is passed on as it is, so that it loses nothing."""
    from PIL import ImageOps

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        picture = open_picture(art.data, art.key)
        photograph = picture.format != "PNG"
        if (
            picture.format == "JPEG"
            and picture.mode in ("RGB", "L")
            and picture.getexif().get(_ORIENTATION, 1) == 1
        ):
            return io.BytesIO(art.data)
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):
            picture = picture.point(lambda value: value / 257)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if not photograph:
        return picture
    picture.save(saved := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    saved.seek(0)
    return saved
