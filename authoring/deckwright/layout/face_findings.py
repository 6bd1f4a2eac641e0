"""What was found on faces, addressed to the line that the designer should change."""

from collections.abc import Hashable
from dataclasses import replace

from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.pieces import Piece
from deckwright.core.shipped import PACKAGE
from deckwright.core.wording import quoted
from deckwright.layout.compiling import Layout
from deckwright.layout.library import Library
from deckwright.layout.look import Look
from deckwright.layout.templates.origins import THE_CARD


def spoils(finding: Finding) -> bool:
    """Whether it kept something from being drawn. Text that overflows, or lacks a letter, is still there."""
    return finding.severity == "error" and finding.code not in ("text-overflow", "missing-glyph")


class FaceFindings:
    """A mistake in a layout or a label is reported once, however many cards meet it."""

    def __init__(self, look: Look, library: Library) -> None:
        self._game_files = {look.settings.at.file, *look.folder.texts}
        self._own_files = {layout.data.at.file for layout in library.own.values() if layout}
        self._found: dict[Hashable, tuple[Finding, set[Location | None]]] = {}
        self.spoilt: set[Location | None] = set()

    def gathered(self) -> list[Finding]:
        return [
            replace(f, message=f"{f.message} (and {len(met) - 1:,} more)") if len(met) > 1 else f
            for f, met in self._found.values()
        ]

    def add(self, key: Hashable, finding: Finding, piece: Piece) -> None:
        if spoils(finding):
            self.spoilt.add(piece.at)
        # Left for later, one card's acceptance would drop the finding that stands for the other cards too.
        accepted = piece.typed.get("accept", ()) if piece.typed else ()
        if finding.severity == "error" or finding.code not in accepted:
            self._found.setdefault(key, (finding, set()))[1].add(finding.subject)

    def met(self, finding: Finding, layout: Layout, piece: Piece) -> None:
        """`finding` is of a face that this piece shows, and that others may share."""
        at, message = finding.at, f"{quoted(piece.id)}: {finding.message}"
        key = (finding.code, at)
        if at == THE_CARD:
            message += f" (layout {quoted(layout.name)})" if finding.code == "text-overflow" else ""
            at, key = piece.at, (finding.message, piece.at)
        elif at.file in self._own_files:
            message += f"; the card is at {piece.at}"
        elif at.file not in self._game_files:  # a line of a built-in layout is no help to a designer
            if not at.file.startswith(PACKAGE.as_posix() + "/"):  # but a plugin's maker needs it
                message += f"; it is drawn by {at}"
            at = piece.at
        report = error if finding.severity == "error" else warning
        self.add(key, report(finding.code, at, message, finding.remedy, piece.at), piece)
