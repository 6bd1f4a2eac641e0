"""A PDF's pages to pixels."""

import threading
from collections.abc import Iterable, Iterator

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from deckwright.layout.art.art import Pixels

_TURN = threading.RLock()  # PDFium is not thread-safe


def page_pictures(pdf: bytes, pages: Iterable[tuple[Pixels, bool]]) -> Iterator[Image.Image]:
    """Each page at exactly that size, and either on a clear ground or on white."""
    with _TURN:
        document = pypdfium2.PdfDocument(pdf)
    try:
        for number, ((width, height), clear) in enumerate(pages):
            with _TURN:
                # The library's own render() rounds the size up, which turns 825 pixels into 826.
                kind = pdfium.FPDFBitmap_BGRA if clear else pdfium.FPDFBitmap_BGR
                page, bitmap = document[number], pypdfium2.PdfBitmap.new_native(width, height, kind)
                bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, width, height)
                pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
                picture = bitmap.to_pil()
                page.close()
                bitmap.close()
            yield picture
    finally:
        with _TURN:
            document.close()
