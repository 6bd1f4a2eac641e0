"""The pages of print-and-play.pdf, with the paper, backs and ink that the page chose."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import DeckwrightError, UsageError
from deckwright.core.findings import has_errors
from deckwright.core.lengths import PAPERS
from deckwright.core.wording import capital
from deckwright.loading.game import Game
from deckwright.pieces.form import Part
from deckwright.pieces.parts import as_draft, pdf_files
from deckwright.preview.camera import Camera
from deckwright.printing.raster import png
from deckwright.stages.laying_out import Printout, lay_out

CHOICES = ("paper", "backs", "low_ink")


@dataclass(frozen=True)
class Sheets:
    title: str
    printout: Printout
    part: Part
    draft: bool

    def pdf(self) -> bytes:
        [(_, pdf)] = pdf_files([self.part], self.title, self.printout.settings)
        return pdf

    def picture(self, camera: Camera, number: int, dpi: int) -> bytes | None:
        pages = self.part.pages
        return png(camera.picture(pages[number], dpi)) if number < len(pages) else None

    def to_json(self) -> dict[str, Any]:
        settings = self.printout.settings
        named = (name for name, size in PAPERS.items() if size == settings.paper)
        return {
            "paper": next(named, "{:g}x{:g}mm".format(*settings.paper)),
            "papers": list(PAPERS),
            "backs": settings.backs,
            "low_ink": settings.low_ink,
            "draft": self.draft,
            "pages": [
                {
                    "size": page.size,
                    "behind": page.behind,
                    "blank": not page.faces,
                    "title": page.bookmarks[:1],
                }
                for page in self.part.pages
            ],
        }


def sheets_of(game: Game, printout: Printout | None, chosen: Mapping[str, str], unsound: bool) -> Sheets:
    """Marked as a draft if the game is `unsound`. `printout` has the game's own settings."""
    if chosen or printout is None:
        options = {key: text == "true" if key == "low_ink" else text for key, text in chosen.items()}
        try:
            printout = lay_out(game, options)
        except UsageError as failure:
            raise UsageError(capital(str(failure).removeprefix("--"))) from None
    if not printout.parts:
        raise DeckwrightError("The pieces don't fit the paper.")
    part, draft = printout.parts[-1], unsound or has_errors(printout.findings)
    return Sheets(game.title, printout, as_draft(part, printout.maker) if draft else part, draft)
