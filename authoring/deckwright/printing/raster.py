"""Pixels from the PDF painter's own output, so that a picture always shows what will print."""

import io
from collections.abc import Iterator, Sequence

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, PngImagePlugin

from deckwright.core import limits
from deckwright.core.errors import UsageError
from deckwright.core.lengths import INCH
from deckwright.core.outputs import stamp
from deckwright.layout.shapes import Face
from deckwright.printing.pdf import paint
from deckwright.printing.sheets import Sheet, alone

Pixels = tuple[int, int]
_BATCH = 200  # pages in one PDF, to bound memory


def pixels(face: Face, dpi: float) -> Pixels:
    width, height = (
        max(1, round((side + 2 * face.bleed) / INCH * dpi)) for side in (face.width, face.height)
    )
    return width, height


def rasterise(pages: Sequence[tuple[Sheet, Pixels]]) -> Iterator[Image.Image]:
    """Each page at exactly that many pixels. Not thread-safe, since PDFium isn't."""
    for start in range(0, len(pages), _BATCH):
        batch = pages[start : start + _BATCH]
        document = pypdfium2.PdfDocument(paint([sheet for sheet, _ in batch]))
        try:
            for page, (_, (width, height)) in zip(document, batch, strict=True):
                if width * height > limits.IMAGE_PIXELS:
                    raise UsageError(f"A picture of {width} × {height} pixels is too large. Lower --dpi.")
                # The library's own render() rounds the size up, which turns 825 pixels into 826.
                bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGR)
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
                yield bitmap.to_pil().convert("RGB")
                page.close()
        finally:
            document.close()


def face_pictures(faces: Sequence[Face], dpi: float) -> Iterator[Image.Image]:
    return rasterise([(alone(face), pixels(face, dpi)) for face in faces])


def png(picture: Image.Image, name: str = "", dpi: float = 300) -> bytes:
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", stamp(name))
    picture.save(file := io.BytesIO(), "PNG", pnginfo=notes, dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
