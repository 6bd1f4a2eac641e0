"""Pixels from the PDF painter's own output, so that a picture always shows what will print."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache

from PIL import Image, ImageChops

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.lengths import INCH
from deckwright.core.outputs import OutputFile, make_stamp
from deckwright.core.tasks import map_in_parallel
from deckwright.layout.art.art import Pixels
from deckwright.layout.shapes import BLACK, Area, Face, Paint, make_outline
from deckwright.output.pdf import paint_pdf
from deckwright.output.pdfium import render_pages
from deckwright.output.pictures import PictureStore
from deckwright.output.sheets import Sheet, place_alone

_PNG_HEADER = 33  # bytes
_BATCH_PAGES = 64  # pages in one PDF, to bound memory
_OVERSAMPLING = 1.5  # a picture's pixels for each of the result's, so that resampling costs no sharpness


def measure_in_pixels(face: Face, dpi: float) -> Pixels:
    """Return the size in pixels of a face with its bleed."""
    width, height = (max(1, round(side / INCH * dpi)) for side in face.measure_with_bleed())
    return width, height


def make_raster_store(dpi: float) -> PictureStore:
    """Return an empty store of pictures, for PDFs that are only made to be rasterised."""
    return PictureStore(dpi, vectors=False)


def rasterise_sheets(
    pages: Sequence[tuple[Sheet, Pixels]],
    clear: bool = False,
    store: Callable[[float], AbstractContextManager[PictureStore]] = make_raster_store,
) -> Iterator[Image.Image]:
    """Yield each sheet at exactly its size. With `clear`, a face that asks for it has no white behind it."""
    for _, (width, height) in pages:
        if width * height > limits.IMAGE_PIXELS:
            raise UsageError(f"A picture of {width} × {height} pixels is too large. Lower --dpi.")
    for start in range(0, len(pages), _BATCH_PAGES):
        batch = pages[start : start + _BATCH_PAGES]
        pixel = min(sheet.size[0] / size[0] for sheet, size in batch)
        with store(_OVERSAMPLING * INCH / pixel) as pictures:
            pdf = paint_pdf([sheet for sheet, _ in batch], pictures=pictures, pixel=pixel)
        yield from render_pages(pdf, [(size, clear and sheet.faces[0].face.clear) for sheet, size in batch])


def rasterise_faces(faces: Sequence[Face], dpi: float, clear: bool = False) -> Iterator[Image.Image]:
    """Yield a picture of each face. With `clear`, it is also clear outside the outline and its bleed."""
    pictures = rasterise_sheets([(place_alone(face), measure_in_pixels(face, dpi)) for face in faces], clear)
    for face, picture in zip(faces, pictures, strict=True):
        yield mask_to_outline(picture, face, face.bleed) if clear else picture


def mask_to_outline(picture: Image.Image, face: Face, bleed: float) -> Image.Image:
    """Make a picture clear outside a face's outline. Clipping the shapes would leave a white fringe."""
    if face.is_rectangle:
        return picture
    mask = _render_mask(Area(face.width, face.height, bleed, shape=face.shape, net=face.net), picture.size)
    picture = picture.convert("RGBA")
    picture.putalpha(ImageChops.multiply(picture.getchannel("A"), mask))
    return picture


@lru_cache(maxsize=2)
def _render_mask(area: Area, size: Pixels) -> Image.Image:
    face = area.make_face((make_outline(area, Paint(BLACK), area.bleed),))
    [picture] = rasterise_sheets([(place_alone(face), size)])
    return ImageChops.invert(picture.getchannel(0))


def encode_png(picture: Image.Image, dpi: float = 300) -> bytes:
    """Return a picture as a PNG file."""
    picture.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def encode_png_files(
    pictures: Iterable[tuple[Image.Image, Sequence[str], str]], dpi: float = 300
) -> Iterator[OutputFile]:
    """Yield each picture under each of its names, with its fingerprint if it is given one.

    Compressing costs more than drawing, so it is done on all cores.
    """
    encoded = map_in_parallel(lambda job: (encode_png(job[0], dpi), job[1], job[2]), pictures)
    for data, names, fingerprint in encoded:
        for name in names:  # the stamp differs with the name, so it is put in after compressing
            note = b"tEXtSoftware\0" + f"{make_stamp(name)} {fingerprint}".strip().encode()
            chunk = (len(note) - 4).to_bytes(4) + note + zlib.crc32(note).to_bytes(4)
            yield name, data[:_PNG_HEADER] + chunk + data[_PNG_HEADER:]
