"""A picture's colours to sRGB, which is how a PDF's plain colours are shown and printed."""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageCms

_PRESS = Path(__file__).parent / "CGATS001Compat-v2-micro.icc"
_YCCK = 2  # how Adobe's programs store CMYK
_UNSEEN = 2  # levels of 255


def transform_for(picture: Any) -> Any:
    """None if there is nothing to convert. As in a browser, a profile that can't be used is passed over."""
    mode = "CMYK" if picture.mode == "CMYK" else "L" if picture.mode[0] in "1LI" else "RGB"
    own = _transform(picture.info.get("icc_profile") or b"", mode)
    # Other programs make CMYK by the plain formula, which Pillow undoes exactly.
    for_a_press = mode == "CMYK" and picture.info.get("adobe_transform") == _YCCK
    return own or (_transform(_PRESS.read_bytes(), mode) if for_a_press else None)


@lru_cache(maxsize=8)
def _transform(profile: bytes, mode: str) -> Any:
    if not profile:
        return None
    flags = ImageCms.Flags.NOCACHE | ImageCms.Flags.BLACKPOINTCOMPENSATION  # threads can't share the cache
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    levels = range(0, 256, 51)
    chart = Image.frombytes(
        "RGB", (216, 1), bytes(n for r in levels for g in levels for b in levels for n in (r, g, b))
    )
    chart = chart.convert(mode)
    moved = ImageChops.difference(transform.apply(chart), chart.convert("RGB"))
    return transform if max(moved.tobytes()) > _UNSEEN else None


def in_srgb(picture: Any, transform: Any) -> Any:
    """From L, RGB, RGBA or CMYK."""
    if transform is None:
        return picture.convert("RGB") if picture.mode == "CMYK" else picture
    mode = transform.input_mode
    converted = transform.apply(picture if picture.mode == mode else picture.convert(mode))
    if picture.mode == "RGBA":
        converted.putalpha(picture.getchannel("A"))
    return converted
