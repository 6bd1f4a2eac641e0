"""PNG and JPEG pictures."""

import io
import warnings
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import Art, checked_art

_ORIENTATION = 0x0112  # the EXIF tag
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


def read_bitmap(data: bytes, name: str) -> Art:
    return checked_art(data, name, *_measured(data, name))


def _measured(data: bytes, name: str) -> tuple[int, int]:
    """Its size when upright. All of it is read, so that damage is found now and not while printing."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of odd metadata, and of sizes that `open_picture` judges itself
        picture = open_picture(data, name)
        try:
            width, height = picture.size
            picture.draft(None, (1, 1))  # reads a whole JPEG at an eighth of the cost
            picture.load()
            _in_colour(picture.crop((0, 0, 1, 1)))
        except Exception as failure:  # decoders raise whatever the damage leads to
            message = f"the picture {quoted(name)} is damaged: {quoted(failure, 80)}"
            raise Mistake("bad-image", message, "Save it again as PNG or JPEG.") from None
        return (height, width) if _orientation(picture) > 4 else (width, height)


def _orientation(picture: Any) -> int:
    """From 1 to 8. As in a photo viewer, metadata that can't be read turns nothing."""
    try:
        found = picture.getexif().get(_ORIENTATION)
    except Exception:
        return 1
    return found if isinstance(found, int) and found in _TURNS else 1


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
    from PIL import Image

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        picture = open_picture(art.data, art.key)
        photograph, orientation = picture.format != "PNG", _orientation(picture)
        if picture.format == "JPEG" and picture.mode in ("RGB", "L") and orientation == 1:
            return io.BytesIO(art.data)
        picture = _in_colour(picture)
    if orientation in _TURNS:
        picture = picture.transpose(Image.Transpose[_TURNS[orientation]])
    if not photograph:
        return picture
    picture.save(saved := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    saved.seek(0)
    return saved


def _in_colour(picture: Any) -> Any:
    if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        clear, deep = picture.info.pop("transparency", None), picture.convert("I")
        picture = deep.point(lambda value: value / 257).convert("RGB")
        if isinstance(clear, int):
            picture.putalpha(deep.point([255 * (value != clear) for value in range(2**16)], "L"))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
