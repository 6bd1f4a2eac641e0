"""Print settings: game.yaml's, under the command line's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import Mistake, UsageError
from deckwright.core.findings import Finding
from deckwright.core.lengths import CARDS, INCH, PAPERS, Size, length_between, pair, size
from deckwright.core.located import Map
from deckwright.core.wording import choose_from, quoted, suggestion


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


@dataclass(frozen=True)
class PrintSettings:
    paper: Size = PAPERS["a4"]
    card: Size = CARDS["poker"]
    backs: str = "long-edge"
    back_offset: Size = (0.0, 0.0)
    bleed: float = 0.0
    gap: float = 0.0
    margin: float = 0.25 * INCH
    safe: float = 3.0
    marks: str = "crop"
    low_ink: bool = False
    sticker_size: float = 12.5
    sticker_sheet: LabelSheet | None = None
    paper_dice: bool = False
    die_size: float = 16.0
    score_pads: int = 4


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(value: str) -> str:
        if value.lower() not in choices:
            raise Mistake(
                "bad-value",
                f"it can't be {quoted(value)}",
                choose_from(value, choices),
            )
        return value.lower()

    return read


def _label_sheet(value: Any) -> LabelSheet | None:
    if isinstance(value, str):
        name = value.lower().replace(" ", "-")
        return LABEL_SHEETS.get(f"endisch-{name}") or LABEL_SHEETS.get(_one_of("full", *LABEL_SHEETS)(name))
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


def _sheets_wanted(value: int) -> int:
    if not 0 <= value <= 1000:
        raise Mistake("out-of-range", f"it can't be {value}", "Use 0 to 1,000.")
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    "paper": lambda value: size(value, PAPERS),
    "card": lambda value: size(value, CARDS),
    "backs": _one_of("long-edge", "short-edge", "fold", "none"),
    "back_offset": lambda value: pair(value, -25, 25),
    "bleed": lambda value: length_between(value, 0, 25),
    "gap": lambda value: length_between(value, 0, 100),
    "margin": lambda value: length_between(value, 0, 100),
    "safe": lambda value: length_between(value, 0, 50),
    "marks": _one_of("crop", "lines", "none"),
    "low_ink": bool,
    "sticker_size": lambda value: length_between(value, 6, 100),
    "sticker_sheet": _label_sheet,
    "paper_dice": bool,
    "die_size": lambda value: length_between(value, 6, 100),
    "score_pads": _sheets_wanted,
}


def read_settings(section: Map, findings: list[Finding]) -> PrintSettings:
    values = {}
    for key in section.keys() & _READERS.keys():
        try:
            values[key] = _READERS[key](section[key])
        except Mistake as mistake:
            findings.append(mistake.at(section.where(key)))
    return PrintSettings(**values)


def read_overrides(options: Mapping[str, Any]) -> dict[str, Any]:
    values = {}
    for key, value in options.items():
        if key not in _READERS:
            raise UsageError(f"There is no print setting {quoted(key)}. {suggestion(key, _READERS)}".strip())
        try:
            if value is not None:
                values[key] = _READERS[key](value)
        except Mistake as mistake:
            raise UsageError(f"--{key.replace('_', '-')}: {mistake.message}. {mistake.remedy}") from None
    return values
