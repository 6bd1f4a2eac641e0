"""A PDF's pages to pixels."""

import threading
from collections.abc import Iterable, Iterator

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from deckwright.layout.art.art import Pixels

_LOCK = threading.RLock()  # PDFium is not thread-safe


def render_pages(pdf: bytes, pages: Iterable[tuple[Pixels, bool]]) -> Iterator[Image.Image]:
    """Yield each page at exactly its size in `pages`, on a clear ground if that says so and else on white."""
    with _LOCK:
        document = pypdfium2.PdfDocument(pdf)
    try:
        for number, ((width, height), clear) in enumerate(pages):
            with _LOCK:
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
        with _LOCK:
            document.close()
