"""PNG, JPEG, WebP and GIF pictures. Each is decoded when it is needed, at no more than the size needed.

Colours are converted to sRGB, which is how a PDF's plain colours are shown and printed.
"""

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
from itertools import chain, product
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageCms, JpegImagePlugin

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted
from deckwright.layout.art.art import PIXELS_IN_MEMORY, Art, Crop, PictureCost, Pixels, hash_content

_SIGNATURES = {b"\x89PNG": "Png", b"\xff\xd8\xff": "Jpeg", b"RIFF": "WebP", b"GIF8": "Gif"}
_ORIENTATION_TAG = 0x0112  # in EXIF
_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NEAR_ENOUGH = 0.9  # of the width asked for: a JPEG that decodes to that is not resampled as well
_RESAMPLING = Image.Resampling.HAMMING  # about as sharp as bicubic for shrinking, in half the time
_LEAST_PRINT_DPI = 149  # a PNG's 150 is stored in metres, and may come out just under
_WEBP_COPIES = 4  # that its decoder holds
_BAND_PIXELS = 2**21  # converted at a time
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_JPEG_BARE_MARKERS = (b"\xff\x01", _JPEG_START, _JPEG_END)  # no length follows them
_JFIF = b"\xff\xe0\x00\x10JFIF\0\1\1\0\0\1\0\1\0\0"  # with no density and no thumbnail
_YCCK = 2  # how Adobe's programs store CMYK
_PRESS_PROFILE = Path(__file__).parent / "CGATS001Compat-v2-micro.icc"
_INVISIBLE_SHIFT = 2  # levels of 255: a profile that moves no colour further is ignored


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Bitmap(Art):
    """A picture made of pixels. Its file is read again each time that they are needed."""

    has_pixels = True

    source: Path | bytes
    length: int  # in bytes
    format: str
    orientation: int  # as in EXIF: above 4, it is stored on its side

    def choose_size(self, width: float) -> Pixels:
        """Return a size no larger than its own, and if possible one that a JPEG decodes to directly."""
        for scale in (2, 4, 8) if self.format == "JPEG" else ():
            if _NEAR_ENOUGH * width <= math.ceil(self.width / scale) <= width:
                return math.ceil(self.width / scale), math.ceil(self.height / scale)
        return self.scale_to(min(width, self.width))

    def validate(self) -> None:
        """Decode as much of it as could be damaged."""
        data = self.read_bytes()
        if self.format == "JPEG":
            data = _skip_sound_scan(data, self.name)
        with self._decode(data, (1, 1)) as picture:
            _normalise_mode(picture.crop((0, 0, 1, 1)))

    def render(self, size: Pixels, crop: Crop | None = None) -> Any:
        """Decode, turn, resize and convert it, and then colour it if it has an ink."""
        stored_size = size[::-1] if self.orientation > 4 else size
        with self._decode(self.read_bytes(), stored_size) as decoded:
            transform = _find_colour_transform(decoded)
            picture = _reduce(decoded, stored_size)
            if self.orientation in _TRANSPOSES:
                picture = picture.transpose(_TRANSPOSES[self.orientation])
            picture = _convert_to_srgb(_resize(picture, size, crop or (0, 0, *size)), transform)
        picture.info = {}  # or Pillow would save some of the file's metadata with the pixels
        if not self.ink:
            return picture
        inked = Image.new("RGB", picture.size, self.ink)
        inked.putalpha(picture.getchannel("A"))
        return inked

    def crop_jpeg(self, crop: Crop) -> bytes | None:
        """Cut a JPEG along its blocks and pack it by its own tables, so as to keep its quality and size."""
        if self.format != "JPEG" or not self.is_upright_srgb(data := self.read_bytes()):
            return None
        size = (int(self.width), int(self.height))
        if crop == (0, 0, *size):
            return _strip_metadata(data)
        original = _open(data, self.name)
        tables, sampling = list(original.quantization.values()), JpegImagePlugin.get_sampling(original)
        file = io.BytesIO()
        self.render(size, crop).save(file, "JPEG", qtables=tables, subsampling=max(0, sampling))
        return file.getvalue()

    def is_upright_srgb(self, data: bytes) -> bool:
        """Say whether the pixels in its file, `data`, need no turning or converting."""
        if self.orientation != 1:
            return False
        picture = _open(data, self.name)
        return picture.mode != "CMYK" and not _find_colour_transform(picture)

    def read_bytes(self) -> bytes:
        """Return its file's contents. Raises Mistake if they have changed since it was first read."""
        if isinstance(self.source, bytes):
            return self.source
        try:
            with self.source.open("rb") as file:
                data = file.read(self.length)
        except OSError:
            data = b""
        if not self.key.startswith(hash_content(data)):
            raise Mistake("unreadable-file", f"{quoted(self.name)} changed while it was in use", "Run again.")
        return data

    @contextmanager
    def _decode(self, data: bytes, at_least: Pixels) -> Iterator[Any]:
        picture = _open(data, self.name)
        picture.draft(None, (max(1, at_least[0] - 1), max(1, at_least[1] - 1)))  # it rounds down, and we up
        copies = _WEBP_COPIES if self.format == "WEBP" else 1
        with PIXELS_IN_MEMORY.hold(picture.width * picture.height * copies):
            try:
                picture.load()
                yield picture
            except Exception as failure:  # decoders raise whatever the damage leads to
                message = f"the picture {quoted(self.name)} is damaged: {quoted(failure, 80)}"
                raise Mistake("bad-image", message, "Save it again as PNG or JPEG.") from None


def read_bitmap(data: bytes, name: str, path: Path | None = None) -> Bitmap:
    """Make a Bitmap from a file's header alone. With a `path`, the data isn't kept in memory."""
    picture = _open(data, name)
    if picture.width * picture.height > limits.IMAGE_PIXELS:
        size = f"{picture.width:,} × {picture.height:,}"
        message = f"{quoted(name)} has {size} pixels, and a picture may have {limits.IMAGE_PIXELS:,}"
        raise Mistake("limit", message, "Scale it down.")
    orientation = _read_orientation(picture)
    width, height = picture.size[::-1] if orientation > 4 else picture.size
    coding = re.search(b"VP8[ L]", data) if picture.format == "WEBP" else None
    return Bitmap(
        key=hash_content(data),
        name=name,
        width=width,
        height=height,
        dpi=_read_dpi(picture),
        cost=PictureCost(width * height),
        source=path or data,
        length=len(data),
        format=picture.format,
        lossy=picture.format == "JPEG" or bool(coding and coding[0] == b"VP8 "),
        orientation=orientation,
    )


def _open(data: bytes, name: str) -> Any:
    # Pillow warns of odd metadata, and of sizes that we judge ourselves. Threads can't use `catch_warnings`.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        # Not through `Image.open`, whose own limit on pixels doesn't say what size it met.
        kind = next(kind for signature, kind in _SIGNATURES.items() if data.startswith(signature))
        return getattr(import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")(io.BytesIO(data))
    except Exception:
        remedy = "Use a PNG, JPEG, WebP or SVG file."
        raise Mistake("bad-image", f"{quoted(name)} is not a picture that can be read", remedy) from None


def _read_orientation(picture: Any) -> int:
    """Return the EXIF orientation, 1 to 8. As in a photo viewer, unreadable metadata turns nothing."""
    try:
        found = Image.Image.getexif(picture).get(_ORIENTATION_TAG)  # a PNG's own method would decode it all
    except Exception:
        return 1
    return found if isinstance(found, int) and found in _TRANSPOSES else 1


def _read_dpi(picture: Any) -> int:
    """Return the resolution that a file gives, or 0. One for the screen is only a program's default."""
    dpi = float(picture.info.get("dpi", (0, 0))[0])
    return round(dpi) if _LEAST_PRINT_DPI <= dpi < math.inf else 0


def _reduce(picture: Any, size: Pixels) -> Any:
    """Normalise the mode and shrink to under about four times `size`, in bands to avoid a large copy."""
    factor = min(picture.width // size[0], picture.height // size[1]) // 2
    if factor < 2:
        return _normalise_mode(picture)
    rows = factor * max(1, _BAND_PIXELS // (factor * picture.width))
    reduced = None
    for top in range(0, picture.height, rows):
        band = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        band = _normalise_mode(band).reduce(factor)
        reduced = reduced or Image.new(band.mode, (band.width, math.ceil(picture.height / factor)))
        reduced.paste(band, (0, top // factor))
    return reduced


def _resize(picture: Any, size: Pixels, crop: Crop) -> Any:
    """Return the part `crop` of the picture as it would be at `size`."""
    if picture.size == size:
        return picture.crop(crop)
    left, top, right, bottom = crop
    (across, down), (width, height) = picture.size, size
    box = (left * across / width, top * down / height, right * across / width, bottom * down / height)
    return picture.resize((right - left, bottom - top), _RESAMPLING, box)


def _normalise_mode(picture: Any) -> Any:
    """Return the picture in L, RGB, RGBA or CMYK."""
    if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        clear = picture.info.pop("transparency", None)
        deep = picture.convert("I")
        picture = deep.point(lambda value: value / 257).convert("L")
        if isinstance(clear, int):
            picture.putalpha(deep.point([0 if value == clear else 255 for value in range(2**16)], "L"))
    opaque = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB")
    mode = "RGBA" if picture.has_transparency_data else opaque
    return picture if picture.mode == mode else picture.convert(mode)


def _find_colour_transform(picture: Any) -> Any:
    """Return the transform to sRGB, or None if there is nothing to convert."""
    mode = "CMYK" if picture.mode == "CMYK" else "L" if picture.mode[0] in "1LI" else "RGB"
    own = _build_colour_transform(profile, mode) if (profile := picture.info.get("icc_profile")) else None
    # Other programs than Adobe's make CMYK by the plain formula, which Pillow undoes exactly.
    if not own and mode == "CMYK" and picture.info.get("adobe_transform") == _YCCK:
        return _build_colour_transform(_PRESS_PROFILE.read_bytes(), mode)
    return own


@lru_cache(maxsize=8)
def _build_colour_transform(profile: bytes, mode: str) -> Any:
    """Return None for a profile that changes nothing visible or, as a browser does, that can't be used."""
    flags = ImageCms.Flags.NOCACHE | ImageCms.Flags.BLACKPOINTCOMPENSATION  # threads can't share the cache
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    swatches = bytes(chain.from_iterable(product(range(0, 256, 51), repeat=3)))
    chart = Image.frombytes("RGB", (len(swatches) // 3, 1), swatches).convert(mode)
    shift = ImageChops.difference(transform.apply(chart), chart.convert("RGB"))
    return transform if max(shift.tobytes()) > _INVISIBLE_SHIFT else None


def _convert_to_srgb(picture: Any, transform: Any) -> Any:
    if transform is None:
        return picture.convert("RGB") if picture.mode == "CMYK" else picture
    mode = transform.input_mode
    converted = transform.apply(picture if picture.mode == mode else picture.convert(mode))
    if picture.mode == "RGBA":
        converted.putalpha(picture.getchannel("A"))
    return converted


def _find_segments(jpeg: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Yield each segment's marker, start and end, up to the picture's end. A scan's data follows its end."""
    place = 0
    while found := _JPEG_MARKER.search(jpeg, place):
        marker, place = found[0], found.end()
        if marker not in _JPEG_BARE_MARKERS:
            place += int.from_bytes(jpeg[place : place + 2])
        yield marker, found.start(), place
        if marker == _JPEG_END:
            return


def _strip_metadata(jpeg: bytes) -> bytes:
    """Keep only what a decoder needs. Phones put more pictures, and even films, after the picture's end."""
    kept, scan_start = [], 0
    for marker, start, end in _find_segments(jpeg):
        if scan_start:
            kept.append(jpeg[scan_start:start])
        scan_start = end if marker == _JPEG_SCAN else 0
        name = jpeg[start + 4 : start + 9]
        # These two say how the colours are coded.
        if (marker, name) == (b"\xff\xe0", b"JFIF\0"):
            kept.append(_JFIF)
        elif (marker, name) == (b"\xff\xee", b"Adobe") and end - start >= 16:
            kept.append(marker + b"\x00\x0e" + jpeg[start + 4 : start + 16])
        elif marker < b"\xff\xe0":  # from there on they are applications' data and comments
            kept.append(jpeg[start:end])
    return b"".join([*kept, jpeg[scan_start:] if scan_start else b""])


def _skip_sound_scan(jpeg: bytes, name: str) -> bytes:
    """Cut out a lone scan that runs unbroken to the end: a decoder would accept any bits there."""
    start = _open(jpeg, name).fp.tell()
    counts = Counter([_JPEG_SCAN])
    for marker, _, _ in _find_segments(jpeg[start:]):
        counts[marker] += 1
        if counts[_JPEG_SCAN] > limits.JPEG_SCANS or counts[marker] > 10 * limits.JPEG_SCANS:
            message = f"the JPEG {quoted(name)} is saved in over {limits.JPEG_SCANS} scans"
            raise Mistake("limit", message, "Save it again.")
    return jpeg[:start] + _JPEG_END if counts == {_JPEG_SCAN: 1, _JPEG_END: 1} else jpeg
