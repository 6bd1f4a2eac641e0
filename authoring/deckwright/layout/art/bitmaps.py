"""PNG, JPEG, WebP and GIF pictures. Each is read again when it is needed, at no more than the size needed."""

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageCms, JpegImagePlugin

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import IN_MEMORY, Art, Crop, Pixels, Work, key_of

# --- A picture's colours to sRGB, which is how a PDF's plain colours are shown and printed.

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


# --- PNG, JPEG, WebP and GIF pictures. Each is read again when it is needed, at no more than the size needed.

_FORMATS = {b"\x89PNG": "Png", b"\xff\xd8\xff": "Jpeg", b"RIFF": "WebP", b"GIF8": "Gif"}
_ORIENTATION = 0x0112  # the EXIF tag
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NEAR_ENOUGH = 0.9  # of the width asked for: a JPEG that decodes to that is not resampled as well
_JPEG_MARK = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_JPEG_ALONE = (b"\xff\x01", _JPEG_START, _JPEG_END)  # marks that have no length after them
_JFIF = b"\xff\xe0\x00\x10JFIF\0\1\1\0\0\1\0\1\0\0"  # with no density and no thumbnail
_SHRINKING = Image.Resampling.HAMMING  # about as sharp as bicubic for that, in half the time
_WEBP_COPIES = 4  # that its decoder holds
_BAND = 2**21  # pixels converted at a time


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Bitmap(Art):
    has_pixels = True

    source: Path | bytes
    length: int  # in bytes
    format: str
    orientation: int

    def size_within(self, width: float) -> Pixels:
        for scale in (2, 4, 8) if self.format == "JPEG" else ():
            if _NEAR_ENOUGH * width <= math.ceil(self.width / scale) <= width:
                return math.ceil(self.width / scale), math.ceil(self.height / scale)
        return self.scaled(min(width, self.width))

    def vet(self) -> None:
        data = self.data()
        with self._decoded(
            _without_scan(data, self.name) if self.format == "JPEG" else data, (1, 1)
        ) as picture:
            _plain(picture.crop((0, 0, 1, 1)))

    def pixels(self, size: Pixels, crop: Crop | None = None) -> Any:

        stored = size[::-1] if self.orientation > 4 else size
        with self._decoded(self.data(), stored) as decoded:
            transform, picture = transform_for(decoded), _reduced(decoded, stored)
            if self.orientation in _TURNS:
                picture = picture.transpose(_TURNS[self.orientation])
            picture = in_srgb(_resized(picture, size, crop or (0, 0, *size)), transform)
        picture.info = {}  # or Pillow would save some of the file's metadata with the pixels
        if not self.ink:
            return picture
        inked = Image.new("RGB", picture.size, self.ink)
        inked.putalpha(picture.getchannel("A"))
        return inked

    def cut_jpeg(self, crop: Crop) -> bytes | None:
        if self.format != "JPEG" or not self.is_plain(data := self.data()):
            return None
        size = (int(self.width), int(self.height))
        if crop == (0, 0, *size):
            return _strip_metadata(data)
        # Cut along its blocks and packed by its own tables, it keeps its quality and doesn't grow.
        original, file = _opened(data, self.name), io.BytesIO()
        tables, sampling = list(original.quantization.values()), JpegImagePlugin.get_sampling(original)
        self.pixels(size, crop).save(file, "JPEG", qtables=tables, subsampling=max(0, sampling))
        return file.getvalue()

    def is_plain(self, data: bytes) -> bool:
        """Whether its pixels are upright and in sRGB as they are stored."""

        if self.orientation != 1:
            return False
        picture = _opened(data, self.name)
        return picture.mode != "CMYK" and not transform_for(picture)

    def data(self) -> bytes:
        if isinstance(self.source, bytes):
            return self.source
        try:
            with self.source.open("rb") as file:
                data = file.read(self.length)
        except OSError:
            data = b""
        if not self.key.startswith(key_of(data)):
            raise Mistake("unreadable-file", f"{quoted(self.name)} changed while it was in use", "Run again.")
        return data

    @contextmanager
    def _decoded(self, data: bytes, at_least: Pixels) -> Iterator[Any]:
        picture = _opened(data, self.name)
        picture.draft(None, (max(1, at_least[0] - 1), max(1, at_least[1] - 1)))  # it rounds down, and we up
        with IN_MEMORY.holding(
            picture.width * picture.height * (_WEBP_COPIES if self.format == "WEBP" else 1)
        ):
            try:
                picture.load()
                yield picture
            except Exception as failure:  # decoders raise whatever the damage leads to
                message = f"the picture {quoted(self.name)} is damaged: {quoted(failure, 80)}"
                raise Mistake("bad-image", message, "Save it again as PNG or JPEG.") from None


def read_bitmap(data: bytes, name: str, path: Path | None = None) -> Bitmap:
    """Reads the header only. With a `path`, the data isn't kept."""
    picture = _opened(data, name)
    if picture.width * picture.height > limits.IMAGE_PIXELS:
        size = f"{picture.width:,} × {picture.height:,}"
        message = f"{quoted(name)} has {size} pixels, and a picture may have {limits.IMAGE_PIXELS:,}"
        raise Mistake("limit", message, "Scale it down.")
    orientation = _orientation(picture)
    width, height = picture.size[::-1] if orientation > 4 else picture.size
    coding = re.search(b"VP8[ L]", data) if picture.format == "WEBP" else None
    return Bitmap(
        key=key_of(data),
        name=name,
        width=width,
        height=height,
        work=Work(width * height),
        source=path or data,
        length=len(data),
        format=picture.format,
        lossy=picture.format == "JPEG" or bool(coding and coding[0] == b"VP8 "),
        orientation=orientation,
    )


def _opened(data: bytes, name: str) -> Any:
    # Of odd metadata, and of sizes that we judge ourselves. Threads can't use `catch_warnings`.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        # Not through `Image.open`, whose own limit on pixels doesn't say what size it met.
        kind = next(kind for mark, kind in _FORMATS.items() if data.startswith(mark))
        return getattr(import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")(io.BytesIO(data))
    except Exception:
        remedy = "Use a PNG, JPEG, WebP or SVG file."
        raise Mistake("bad-image", f"{quoted(name)} is not a picture that can be read", remedy) from None


def _find_segments(jpeg: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Yield each segment's mark, start and end, up to the picture's end. A scan's data follows its end."""
    place = 0
    while found := _JPEG_MARK.search(jpeg, place):
        mark, place = found[0], found.end()
        if mark not in _JPEG_ALONE:
            place += int.from_bytes(jpeg[place : place + 2])
        yield mark, found.start(), place
        if mark == _JPEG_END:
            return


def _strip_metadata(jpeg: bytes) -> bytes:
    """Keep only what a decoder needs. Phones put more pictures, and even films, after the picture's end."""
    kept, scan = [], 0
    for mark, start, end in _find_segments(jpeg):
        if scan:
            kept.append(jpeg[scan:start])
        scan, name = end if mark == _JPEG_SCAN else 0, jpeg[start + 4 : start + 9]
        # These two say how the colours are coded.
        if (mark, name) == (b"\xff\xe0", b"JFIF\0"):
            kept.append(_JFIF)
        elif (mark, name) == (b"\xff\xee", b"Adobe") and end - start >= 16:
            kept.append(mark + b"\x00\x0e" + jpeg[start + 4 : start + 16])
        elif mark < b"\xff\xe0":  # from there on they are applications' data and comments
            kept.append(jpeg[start:end])
    return b"".join([*kept, jpeg[scan:] if scan else b""])


def _without_scan(jpeg: bytes, name: str) -> bytes:
    """A decoder accepts any bits as a scan, so one that runs unbroken to the end needn't be decoded."""
    start = _opened(jpeg, name).fp.tell()
    marks = Counter([_JPEG_SCAN])
    for mark, _, _ in _find_segments(jpeg[start:]):
        marks[mark] += 1
        if marks[_JPEG_SCAN] > limits.JPEG_SCANS or marks[mark] > 10 * limits.JPEG_SCANS:
            message = f"the JPEG {quoted(name)} is saved in over {limits.JPEG_SCANS} scans"
            raise Mistake("limit", message, "Save it again.")
    return jpeg[:start] + _JPEG_END if marks == {_JPEG_SCAN: 1, _JPEG_END: 1} else jpeg


def _orientation(picture: Any) -> int:
    """From 1 to 8. As in a photo viewer, metadata that can't be read turns nothing."""
    try:
        found = Image.Image.getexif(picture).get(_ORIENTATION)  # a PNG's own method would decode it all
    except Exception:
        return 1
    return found if isinstance(found, int) and found in _TURNS else 1


def _reduced(picture: Any, size: Pixels) -> Any:
    """In a plain mode, at under about four times `size`. Band by band, so that no large copy is made."""
    factor = min(picture.width // size[0], picture.height // size[1]) // 2
    if factor < 2:
        return _plain(picture)
    rows, reduced = factor * max(1, _BAND // (factor * picture.width)), None
    for top in range(0, picture.height, rows):
        band = _plain(picture.crop((0, top, picture.width, min(top + rows, picture.height)))).reduce(factor)
        reduced = reduced or Image.new(band.mode, (band.width, math.ceil(picture.height / factor)))
        reduced.paste(band, (0, top // factor))
    return reduced


def _resized(picture: Any, size: Pixels, crop: Crop) -> Any:
    if picture.size == size:
        return picture.crop(crop)
    left, top, right, bottom = crop
    (across, down), (width, height) = picture.size, size
    box = (left * across / width, top * down / height, right * across / width, bottom * down / height)
    return picture.resize((right - left, bottom - top), _SHRINKING, box)


def _plain(picture: Any) -> Any:
    """In L, RGB, RGBA or CMYK."""
    if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        clear, deep = picture.info.pop("transparency", None), picture.convert("I")
        picture = deep.point(lambda value: value / 257).convert("L")
        if isinstance(clear, int):
            picture.putalpha(deep.point([255 * (value != clear) for value in range(2**16)], "L"))
    opaque = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB")
    mode = "RGBA" if picture.has_transparency_data else opaque
    return picture if picture.mode == mode else picture.convert(mode)
