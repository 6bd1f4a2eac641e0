"""Pieces to faces, with findings at the line that the designer should change."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.lengths import POINT, Size
from deckwright.core.located import Location
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import closest, field_name, listed, quoted
from deckwright.layout.drawers import Desk
from deckwright.layout.drawing import Drawing, Fault, Stopped
from deckwright.layout.library import EVERYTHING, Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.sandbox import METER, Absent, Meter
from deckwright.layout.shapes import Face, Group, Point, Run, Shape

_WARNINGS = ("low-resolution", "outside-safe-zone")
_REMEMBERED = 64  # versions of one shape; past that it differs on every card, and keeping more is no use
_UNPRINTED = ("id", "count", "accept")


class _False(str):
    """A field typed as `false`: it prints as typed, and fails a template's `if`."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False


class Composer:
    """Faces that come out the same are the same object, and so are drawn and stored once."""

    def __init__(self, look: Look, library: Library, game: Mapping[str, Any], safe: float) -> None:
        self.look, self.library, self.safe = look, library, safe
        self.shared = {"game": game, "colours": look.colours, "labels": look.labels}
        self._faces: dict[tuple[Any, ...], tuple[Face, list[Fault]]] = {}
        self._shapes: dict[tuple[Any, ...], dict[str, tuple[list[Shape], list[Fault]]]] = {}
        self._found: dict[tuple[Any, ...], Finding] = {}
        self._pieces_met: Counter[tuple[Any, ...]] = Counter()
        self._spellings: dict[tuple[str, Layout], list[tuple[str, str]]] = {}
        self._halted: set[Layout] = set()

    @property
    def findings(self) -> list[Finding]:
        """A mistake in a layout is reported once, however many cards meet it."""
        return [
            replace(f, message=f"{f.message} (and {more:,} more)")
            if (more := self._pieces_met[key] - 1)
            else f
            for key, f in self._found.items()
        ]

    def face(self, deck: Deck, piece: Piece, name: str, size: Size, bleed: float = 0.0) -> Face:
        try:
            layout = self.library.find(name)
        except Mistake as mistake:
            self._add((mistake.message,), mistake.at(self.look.settings.where("decks")))
            layout = None
        if layout is None or layout in self._halted:
            return Face(*size, bleed, ())
        own = {
            k: _False(v) if isinstance(v, str) and v.lower() == "false" else v
            for k, v in piece.fields.items()
        }
        fields = {"deck": deck.title, **own, "card": own}
        if deck.optional:  # free-form cards
            if (deck.name, layout) not in self._spellings:
                self._spellings[deck.name, layout] = _spellings(layout.names, deck.optional)
            for used, typed in self._spellings[deck.name, layout]:
                if typed in (piece.typed or ()):
                    fields[used] = own[typed]
                elif used not in fields:
                    fields[used] = Absent(name=used)
        place = (layout, size, bleed, deck.kind == "cards")
        key = (*place, self._key(layout.names, fields))
        if key not in self._faces:
            self._faces[key] = self._draw(place, layout, fields, size, bleed)
        face, faults = self._faces[key]
        for fault in faults:
            self._report(fault, layout, piece)
        return face

    def check_fields(self, piece: Piece) -> None:
        """Warn when a free-form card's field seems meant for its layouts, yet neither prints it."""
        try:
            layouts = [self.library.find(name) for name in (piece.front, piece.back) if name]
        except Mistake:
            return  # reported when its face was drawn
        names = frozenset().union(*(layout.names if layout else [EVERYTHING] for layout in layouts))
        if piece.typed is None or EVERYTHING in names:
            return
        used, typed = set(map(field_name, names)), set(map(field_name, piece.typed))
        unused = [field for field in piece.typed if field_name(field) not in used and field not in _UNPRINTED]
        wanted = sorted(used - typed - self.shared.keys())
        for field in unused:
            if near := _near(field, tuple(wanted)):
                at, message = piece.typed.where_key(field), f"no layout prints the field {quoted(field)}"
                self._add(
                    ("field", at.file, field),
                    warning("unused-field", at, message, f"Did you mean {quoted(near)}?", piece.at),
                )
                return
        if unused and not used & typed and layouts[0] and not layouts[0].own:
            message = (
                f"{quoted(piece.id)} prints blank: no layout prints {listed(map(quoted, unused), 'or', 5)}"
            )
            remedy = "Use the fields name, text, image and back, or write a layout: see `deckwright layout`."
            self._add(("blank", piece.at.file), warning("unused-field", piece.at, message, remedy, piece.at))

    def _key(self, names: frozenset[str], scope: Mapping[str, Any]) -> str:
        return repr(
            [
                (name, scope[name], type(scope[name]))
                for name in names
                if name in scope and name not in self.shared
            ]
        )

    def _draw(
        self, place: tuple[Any, ...], layout: Layout, fields: Mapping[str, Any], size: Size, bleed: float
    ) -> tuple[Face, list[Fault]]:
        METER.set(Meter())
        drawing, shapes = Drawing(Desk(self.look, *size, bleed), self.library, self.shared), list[Shape]()
        try:
            scope, shapes = drawing.begin(layout, fields)
            parts = [] if drawing.faults else zip(layout.data["shapes"], layout.reads, strict=True)
            for number, (shape, names) in enumerate(parts):
                known = self._shapes.setdefault((place, number), {})
                key = self._key(names, scope) if len(known) < _REMEMBERED else ""
                if key in known:
                    made, faults = known[key]
                    drawing.faults += faults
                else:
                    before = len(drawing.faults)
                    made = drawing.shape(shape, scope, drawing.whole)
                    if place[-1] and len(drawing.faults) == before:
                        drawing.faults += self._near_edge(made, size, shape.at, layout.own)
                    if key:
                        known[key] = (made, drawing.faults[before:])
                shapes += made
        except Stopped:
            self._halted.add(layout)
        drawn = spare_ink(shapes) if self.shared["game"]["low_ink"] else tuple(shapes)
        return Face(*size, bleed, drawn), drawing.faults

    def _near_edge(self, shapes: list[Shape], size: Size, at: Location, own: bool) -> list[Fault]:
        gap, text = min(
            ((min(x, y, size[0] - x, size[1] - y), text) for text, (x, y) in _corners(shapes)),
            default=(math.inf, ""),
        )
        if gap < -0.01:
            return [
                Fault(
                    Mistake(
                        "text-overflow", f"the text {quoted(text)} runs off the card", "Move its box inward."
                    ),
                    at,
                )
            ]
        # The built-in layouts shrink their margins with a small card; only a zone that the designer set binds
        # them.
        if gap < self.safe - 0.01 and (own or "safe" in self.look.settings.section("print")):
            message = (
                f"the text {quoted(text)} is {gap:.1f} mm from the edge, "
                f"outside the safe zone of {self.safe:g} mm"
            )
            return [
                Fault(Mistake("outside-safe-zone", message, "Move it inward: a cut may stray that far."), at)
            ]
        return []

    def _report(self, fault: Fault, layout: Layout, piece: Piece) -> None:
        mistake, at, about = fault.mistake, fault.at, fault.about
        message = f"{quoted(piece.id)}: {mistake.message}"
        key: tuple[Any, ...] = (mistake.code, at)
        if about is not None and _from_piece(about, piece.fields.values()):
            message += f" (layout {quoted(layout.name)})" if mistake.code == "text-overflow" else ""
            at, key = piece.at, (mistake.message, piece.at)
        elif about is not None and (origin := self.look.origin(about)):
            at, key = origin, (mistake.code, origin)
        elif not any(each and each.data.at.file == at.file for each in self.library.own.values()):
            at = piece.at  # a line of a built-in layout is no help to a designer
        elif about is None:
            message += f"; the card is at {piece.at}"
        report = warning if mistake.code in _WARNINGS else error
        self._add(key, report(mistake.code, at, message, mistake.remedy, piece.at))

    def _add(self, key: tuple[Any, ...], finding: Finding) -> None:
        first = self._found.setdefault(key, finding)
        self._pieces_met[key] += first is finding or first.subject != finding.subject


@lru_cache(maxsize=1024)
def _near(field: str, names: tuple[str, ...]) -> str | None:
    return closest(field, names, 0.74)


def _spellings(used: Iterable[str], typed: Iterable[str]) -> list[tuple[str, str]]:
    """Names in a layout with the fields that they mean, whatever their case. An exact match comes last."""
    fields = sorted(typed)
    pairs = [(name, field) for name in used for field in fields if field_name(name) == field_name(field)]
    return sorted((pair for pair in pairs if pair[0] != EVERYTHING), key=lambda pair: pair[0] == pair[1])


def _from_piece(text: str, values: Iterable[Any]) -> bool:
    """Whether some of a piece's own data is in the text, or the text is a part of that data."""
    for value in values:
        if isinstance(value, list | dict):
            if _from_piece(text, value.values() if isinstance(value, dict) else value):
                return True
        elif (
            isinstance(value, str)
            and value.strip()
            and (value.strip().lower() in text.lower() or text in value)
        ):
            return True
    return False


def _corners(shapes: Iterable[Shape]) -> Iterator[tuple[str, Point]]:
    """The corners of each run of text, from the top of its capitals to its baseline."""
    for shape in shapes:
        if isinstance(shape, Run):
            for x in (shape.x, shape.x + shape.w):
                yield shape.text, (x, shape.y)
                yield shape.text, (x, shape.y - shape.font.cap_height * shape.size * POINT)
        elif isinstance(shape, Group):
            cos, sin = (shape.scale * part(math.radians(shape.turn)) for part in (math.cos, math.sin))
            for text, (x, y) in _corners(shape.shapes):
                yield text, (shape.x + x * cos - y * sin, shape.y + x * sin + y * cos)
