"""Sheets of die-cut labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.core import lengths
from deckwright.core.errors import Mistake
from deckwright.core.lengths import INCH, PAPER_SIZES, Size
from deckwright.layout.shapes import Face
from deckwright.output.settings import make_choice_parser
from deckwright.output.sheets import PlacedFace, Sheet

_MAX_BLEED = 1.0
_A4, _LETTER = PAPER_SIZES["a4"], PAPER_SIZES["letter"]


@dataclass(frozen=True)
class LabelSheet:
    """The measures of a sheet of square or round labels."""

    paper: Size
    size: float
    round: bool
    columns: int
    rows: int
    left: float
    top: float
    pitch: Size

    @property
    def bleed(self) -> float:
        """The bleed that there is room for between labels."""
        return max(0.0, min(_MAX_BLEED, (min(self.pitch) - self.size) / 2))

    def place_rows(self, rows: Sequence[Sequence[Face]]) -> list[Sheet]:
        """Put each row of faces on a row of labels, on as many sheets as that takes."""
        x, y = self.left + self.size / 2, self.top + self.size / 2
        sheets = []
        for start in range(0, len(rows), self.rows):
            faces = tuple(
                PlacedFace(face, x + column * self.pitch[0], y + line * self.pitch[1])
                for line, row in enumerate(rows[start : start + self.rows])
                for column, face in enumerate(row)
            )
            sheets.append(Sheet(self.paper, faces))
        return sheets


# The measures are those of the glabels project's templates.
LABEL_SHEETS = {
    "ol2050": LabelSheet(_LETTER, 0.5 * INCH, False, 13, 17, 0.25 * INCH, 0.2505 * INCH, (0.625 * INCH,) * 2),
    "ol3008": LabelSheet(_LETTER, 0.75 * INCH, False, 10, 14, 0.5 * INCH, 0.25 * INCH, (0.75 * INCH,) * 2),
    "endisch-6500012x": LabelSheet(_A4, 12, True, 13, 18, 9, 15, (15, 15)),
    "endisch-6502020x": LabelSheet(_A4, 20, False, 9, 14, 15, 8.5, (20, 20)),
}


def read_label_sheet(value: Any) -> LabelSheet | None:
    """Return the sheet that a name or a mapping of measures gives, or None for uncut label paper."""
    if isinstance(value, str):
        name, parse = value.lower().replace(" ", "-"), make_choice_parser("full", *LABEL_SHEETS)
        return LABEL_SHEETS.get(f"endisch-{name}") or LABEL_SHEETS.get(parse(name))
    side, typed = lengths.parse_length_between(value["size"], 6, 100), str(value["pitch"])
    pitch = lengths.parse_length_pair(typed if "," in typed else f"{typed},{typed}", side - 0.01, 200)
    left, top = (lengths.parse_length_between(value[edge], 0, 200) for edge in ("left", "top"))
    paper, columns, rows = lengths.parse_size(value["paper"], PAPER_SIZES), value["columns"], value["rows"]
    right, bottom = left + (columns - 1) * pitch[0] + side, top + (rows - 1) * pitch[1] + side
    if right > paper[0] + 0.01 or bottom > paper[1] + 0.01:
        raise Mistake("does-not-fit", "these labels run off their sheet", "Measure the sheet again.")
    return LabelSheet(paper, side, value.get("round", False), columns, rows, left, top, pitch)
