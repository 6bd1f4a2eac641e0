"""A score pad: each piece is a score sheet, printed as many times as the settings ask."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from deckwright.core import limits
from deckwright.core.findings import Finding, error
from deckwright.core.located import Map
from deckwright.core.options import Option
from deckwright.core.pieces import RECTANGLE, Deck
from deckwright.core.wording import field_name
from deckwright.layout.shapes import Area
from deckwright.output.imposition import grid_sheets
from deckwright.output.settings import PrintSettings, Reader, count_up_to
from deckwright.pieces.declaring import OF_ENTRIES, Kind
from deckwright.pieces.form import DrawnDeck, Form, Part, area_within
from deckwright.pieces.sheeting import about, sides_of

if TYPE_CHECKING:
    from deckwright.layout.faces import FaceMaker
    from deckwright.output.tabletop import Tabletop, Texture

_SIZE = (95.0, 130.0)  # four fit A4 and Letter
_SHEETS = Option("score_pads", "How many score sheets.", metavar="N", type=int, default=4)


def _one_sheet(deck: Deck, findings: list[Finding]) -> Deck:
    """The entries are its rows."""
    from deckwright.layout.templates.origins import typed_at

    rows: list[dict[str, Any]] = []
    for row in deck.pieces:
        if len(rows) + row.count > limits.SCORE_ROWS:
            findings.append(
                error("limit", row.at, f"a score sheet has over {limits.SCORE_ROWS} rows", "Use fewer.")
            )
            break
        if row.typed and not (row.typed.keys() & {"name", "icon"}):
            findings.append(error("missing-key", row.at, 'this row has no "name"', "Add it."))
        # Under the names that a layout would use, too.
        fields = {field_name(key): value for key, value in row.fields.items()} | dict(row.fields)
        for number in range(1, row.count + 1):
            named = {**fields, "name": str(fields["name"]).replace("{number}", str(number))}
            rows.append(
                {k: typed_at(v, row.at) if k in ("name", "text", "icon") else v for k, v in named.items()}
            )
    sheet = [
        replace(first, id=deck.name, fields={"rows": rows}, count=1, typed=Map(first.at))
        for first in deck.pieces[:1]
    ]
    return replace(deck, pieces=sheet, optional=frozenset())


KIND = Kind(name="score-pad", keys=OF_ENTRIES | {"players"}, front="score-pad", finish=_one_sheet)


class ScorePad(Form):
    kind = name = "score-pad"
    icon = "pencil-simple-line"
    stock = "paper"
    exports = frozenset({"png", "tts", "cut"})
    follows = frozenset({"marks"})
    flat = True
    settings: ClassVar[Mapping[Option, Reader]] = {_SHEETS: count_up_to(1000)}

    def wanted(self, settings: PrintSettings, asked: bool) -> bool:
        return bool(settings.of_kinds[_SHEETS.name])

    def area(self, deck: Deck, settings: PrintSettings) -> Area:
        return Area(*deck.size) if deck.size else area_within(_SIZE, settings)

    def fill(
        self, part: Part, decks: Sequence[DrawnDeck], settings: PrintSettings, maker: "FaceMaker"
    ) -> None:
        times = settings.of_kinds[_SHEETS.name]
        part.pieces *= times
        for deck in decks:
            with about(deck):
                part.sheets += grid_sheets(sides_of([deck]) * times, replace(settings, gap=0))

    def on_tabletop(self, table: "Tabletop", deck: DrawnDeck, prefix: str) -> Iterator["Texture"]:
        return table.tiles(deck.items, prefix, RECTANGLE)
