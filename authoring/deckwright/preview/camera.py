"""Pictures of faces and sheets. Art is made ready once, for all the cards and all the saves that show it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL.Image import Image

from deckwright.core.lengths import INCH
from deckwright.layout.shapes import Face
from deckwright.printing.pictures import Pictures
from deckwright.printing.raster import fresh_pictures, pixels, rasterise
from deckwright.printing.sheets import Sheet

_LONGEST_SIDE = 3000  # pixels
_STORES, _IN_A_STORE = 6, 200  # each is a temporary file


class Camera:
    """Not thread-safe."""

    def __init__(self) -> None:
        self._stores: dict[int, Pictures] = {}

    def picture(self, page: Sheet, dpi: int) -> Image:
        size = pixels(Face(*page.size, 0, ()), min(dpi, _LONGEST_SIDE * INCH / max(page.size)))
        [picture] = rasterise([(page, size)], store=self._store)
        return picture

    def close(self) -> None:
        while self._stores:
            self._stores.popitem()[1].close()

    @contextmanager
    def _store(self, dpi: float) -> Iterator[Pictures]:
        store = self._stores.pop(round(dpi), None) or fresh_pictures(dpi)
        self._stores[round(dpi)] = store
        try:
            yield store
        finally:
            if store.held > _IN_A_STORE:
                self._stores.pop(round(dpi)).close()
            elif len(self._stores) > _STORES:
                self._stores.pop(next(iter(self._stores))).close()
