"""Sheets of die-cut labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.lengths import INCH, PAPERS, Size, length_between, pair, size
from deckwright.layout.shapes import Face
from deckwright.output.settings import one_of
from deckwright.output.sheets import Placed, Sheet

_MOST_BLEED = 1.0


@dataclass(frozen=True)
class LabelSheet:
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
        """What there is room for."""
        return max(0.0, min(_MOST_BLEED, (min(self.pitch) - self.size) / 2))

    def filled(self, rows: Sequence[Sequence[Face]]) -> list[Sheet]:
        x, y = self.left + self.size / 2, self.top + self.size / 2
        pages = [rows[start : start + self.rows] for start in range(0, len(rows), self.rows)]
        placed = [
            tuple(
                Placed(face, x + column * self.pitch[0], y + line * self.pitch[1])
                for line, row in enumerate(page)
                for column, face in enumerate(row)
            )
            for page in pages
        ]
        return [Sheet(self.paper, faces) for faces in placed]


# The measures are those of the glabels project's templates.
LABEL_SHEETS = {
    "ol2050": LabelSheet(
        PAPERS["letter"], 0.5 * INCH, False, 13, 17, 0.25 * INCH, 0.2505 * INCH, (0.625 * INCH,) * 2
    ),
    "ol3008": LabelSheet(
        PAPERS["letter"], 0.75 * INCH, False, 10, 14, 0.5 * INCH, 0.25 * INCH, (0.75 * INCH,) * 2
    ),
    "endisch-6500012x": LabelSheet(PAPERS["a4"], 12, True, 13, 18, 9, 15, (15, 15)),
    "endisch-6502020x": LabelSheet(PAPERS["a4"], 20, False, 9, 14, 15, 8.5, (20, 20)),
}


def read_label_sheet(value: Any) -> LabelSheet | None:
    """None for uncut label paper."""
    if isinstance(value, str):
        name = value.lower().replace(" ", "-")
        return LABEL_SHEETS.get(f"endisch-{name}") or LABEL_SHEETS.get(one_of("full", *LABEL_SHEETS)(name))
    side, pitch = length_between(value["size"], 6, 100), str(value["pitch"])
    steps = pair(pitch if "," in pitch else f"{pitch},{pitch}", side - 0.01, 200)
    left, top = (length_between(value[edge], 0, 200) for edge in ("left", "top"))
    sheet = LabelSheet(
        size(value["paper"], PAPERS),
        side,
        value.get("round", False),
        value["columns"],
        value["rows"],
        left,
        top,
        steps,
    )
    ends = (left + (sheet.columns - 1) * steps[0] + side, top + (sheet.rows - 1) * steps[1] + side)
    if any(end > edge + 0.01 for end, edge in zip(ends, sheet.paper, strict=True)):
        raise Mistake("does-not-fit", "these labels run off their sheet", "Measure the sheet again.")
    return sheet
