"""Pictures for the page, and the sheets of print-and-play.pdf in the paper, backs and ink that it chose."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from PIL.Image import Image

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import has_errors
from deckwright.core.lengths import INCH, PAPER_SIZES
from deckwright.core.wording import capitalise
from deckwright.layout.shapes import Face
from deckwright.output.forms import Part
from deckwright.output.pictures import PictureStore
from deckwright.output.raster import encode_png, make_raster_store, measure_in_pixels, rasterise_sheets
from deckwright.output.sheets import Sheet
from deckwright.pipeline import Printout, lay_out, mark_as_draft, paint_parts
from deckwright.project.game import Game

_LONGEST_SIDE = 3000  # pixels
_MOST_STORES = 6  # of prepared art, one for each resolution. Each is a temporary file.
_MOST_IN_A_STORE = 200
_MOST_REMEMBERED = 64 * 2**20  # bytes
PRINT_CHOICES = ("paper", "backs", "low_ink")


class PageRenderer:
    """Rasterises faces and sheets, preparing each piece of art once for all saves. Not thread-safe."""

    def __init__(self) -> None:
        self._stores: dict[int, PictureStore] = {}
        self.last_pictures: dict[Hashable, bytes] = {}  # of faces with photographs, whose files may go

    def remember(self, face: Hashable, png: bytes) -> None:
        """Keep a face's picture, and forget the oldest if they take too much memory."""
        self.last_pictures.pop(face, None)
        self.last_pictures[face] = png
        while sum(map(len, self.last_pictures.values())) > _MOST_REMEMBERED:
            del self.last_pictures[next(iter(self.last_pictures))]

    def render(self, page: Sheet, dpi: int) -> Image:
        """Return a picture of a page, at a lower `dpi` if it would be huge."""
        size = measure_in_pixels(Face(*page.size, 0, ()), min(dpi, _LONGEST_SIDE * INCH / max(page.size)))
        [picture] = rasterise_sheets([(page, size)], store=self._open_store)
        return picture

    def close(self) -> None:
        """Delete the prepared art."""
        while self._stores:
            self._stores.popitem()[1].close()

    @contextmanager
    def _open_store(self, dpi: float) -> Iterator[PictureStore]:
        store = self._stores.pop(round(dpi), None) or make_raster_store(dpi)
        self._stores[round(dpi)] = store
        try:
            yield store
        finally:
            if len(store.prepared) > _MOST_IN_A_STORE:
                self._stores.pop(round(dpi)).close()
            elif len(self._stores) > _MOST_STORES:
                self._stores.pop(next(iter(self._stores))).close()


@dataclass(frozen=True)
class ShownSheets:
    """The pages of print-and-play.pdf."""

    title: str
    printout: Printout
    part: Part
    draft: bool

    def paint(self) -> bytes:
        """Return the PDF."""
        [(_, pdf)] = paint_parts([self.part], self.title, self.printout.context.settings)
        return pdf

    def take_picture(self, renderer: PageRenderer, number: int, dpi: int) -> bytes | None:
        """Return a PNG of a page, or None if there is no such page."""
        pages = self.part.pages
        return encode_png(renderer.render(pages[number], dpi)) if number < len(pages) else None

    def to_json(self) -> dict[str, Any]:
        """Describe the print settings and each page."""
        settings = self.printout.context.settings
        named = (name for name, size in PAPER_SIZES.items() if size == settings.paper)
        return {
            "paper": next(named, "{:g}x{:g}mm".format(*settings.paper)),
            "papers": list(PAPER_SIZES),
            "backs": settings.backs,
            "low_ink": settings.low_ink,
            "draft": self.draft,
            "pages": [
                {"size": p.size, "behind": p.is_back, "blank": not p.faces, "title": p.bookmarks[:1]}
                for p in self.part.pages
            ],
        }


def make_sheets(
    game: Game, printout: Printout | None, chosen: Mapping[str, str], is_draft: bool
) -> ShownSheets:
    """Lay the game out with the `chosen` settings. If there are none, its `printout` is reused."""
    if chosen or printout is None:
        options = {key: text == "true" if key == "low_ink" else text for key, text in chosen.items()}
        try:
            printout = lay_out(game, options)
        except UsageError as failure:
            raise UsageError(capitalise(str(failure).removeprefix("--"))) from None
    if not printout.parts:
        raise DeckwrightError("The pieces don't fit the paper.")
    part = printout.parts[-1]
    if is_draft or has_errors(printout.findings):
        return ShownSheets(game.title, printout, mark_as_draft(part, printout.context.maker), True)
    return ShownSheets(game.title, printout, part, False)
