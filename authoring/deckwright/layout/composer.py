"""Pieces to faces. What comes out the same on many cards is drawn once."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.lengths import Size
from deckwright.core.located import Map
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import field_name, quoted
from deckwright.layout.blame import Blame
from deckwright.layout.drawers import Desk
from deckwright.layout.drawing import Drawing, Stopped
from deckwright.layout.edges import near_edge
from deckwright.layout.faults import ContentMistake, Fault
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.meter import METER, Cost, Meter
from deckwright.layout.shapes import Face, Shape
from deckwright.layout.templates.fields import WHOLE_CARD, seen_by, switched
from deckwright.layout.templates.filters import PALETTE
from deckwright.layout.unused_fields import unused_field

_REMEMBERED = 64  # versions of one shape; past that it differs on every card, and keeping more is no use


class _Place(NamedTuple):
    """All that a face depends on, but for the card."""

    layout: Layout
    size: Size
    bleed: float
    is_card: bool
    deck: Hashable  # what a layout within this one may see of the deck


class Composer:
    """Faces that come out the same are the same object, and so are drawn and stored once."""

    def __init__(self, look: Look, library: Library, game: Mapping[str, Any], safe: float) -> None:
        self.look, self.library, self.safe = look, library, safe
        self.shared = {"game": game, "colours": look.colours, "labels": look.labels}
        self._blame = Blame(look, library)
        self._faces: dict[tuple[_Place, str], tuple[Face, list[Fault]]] = {}
        self._shapes: dict[_Place, list[dict[str, tuple[list[Shape], list[Fault], Cost]]]] = {}
        self._halted: set[Layout] = set()
        self._overdrawn = Counter[str]()  # by deck

    @property
    def findings(self) -> list[Finding]:
        return self._blame.findings

    def face(self, deck: Deck, piece: Piece, name: str, size: Size, bleed: float = 0.0) -> Face:
        try:
            layout = self.library.find(name)
        except Mistake as mistake:
            settings = self.look.settings.section("decks").section(deck.name)
            at = settings.where("front" if name == piece.front else "back")
            self._blame.add(at, mistake.at(at), piece)
            layout = None
        if layout is None or layout in self._halted:
            return Face(*size, bleed, ())
        card = dict(piece.fields) if piece.typed is None else switched(piece.fields)
        fields = seen_by(layout.names, card, deck)
        if WHOLE_CARD in layout.names and (passed := self.library.passed_on(layout)) is not None:
            # Only what can matter, so that cards whose backs draw another layout still share one back.
            fields[WHOLE_CARD] = {key: value for key, value in card.items() if field_name(key) in passed}
        seen = (deck.title, deck.optional) if WHOLE_CARD in layout.names else None
        place = _Place(layout, size, bleed, deck.kind == "cards", seen)
        key = (place, self._key(layout.names, fields))
        if new := key not in self._faces:
            self._faces[key] = self._draw(place, deck, fields)
        self._pace(deck, piece, layout, METER.get().shapes if new else 0)
        face, faults = self._faces[key]
        for fault in faults:
            self._blame.report(fault, layout, piece)
        return face

    def _pace(self, deck: Deck, piece: Piece, layout: Layout, shapes: int) -> None:
        """Each face earns its share of the deck's shapes, so a deck that would pass the limit stops early."""
        share = limits.DECK_SHAPES // (2 * len(deck.pieces))
        self._overdrawn[deck.name] += shapes - share
        if shapes and self._overdrawn[deck.name] > 2 * limits.SHAPES:
            self._halted.add(layout)
            message = f"at this rate {quoted(deck.name)} would have over {limits.DECK_SHAPES:,} shapes"
            at = layout.data.at if layout.own else piece.at
            self._blame.add(layout, error("limit", at, message, "Draw fewer, or split the deck."), piece)

    def check_fields(self, piece: Piece) -> None:
        """Warn when a free-form card's field seems meant for its layouts, yet neither prints it."""
        try:
            layouts = [self.library.find(name) for name in (piece.front, piece.back) if name]
        except Mistake:
            return  # reported when its face was drawn
        if all(layouts) and (unused := unused_field(piece, [layout for layout in layouts if layout])):
            self._blame.add((piece.at.file, unused[0]), unused[1], piece)

    def _key(self, names: frozenset[str], scope: Mapping[str, Any]) -> str:
        """Scopes hold only data, which `repr` tells apart. `let` may give a shared name another value."""
        shared = self.shared
        return repr([(n, scope[n]) for n in names if n in scope and scope[n] is not shared.get(n, shared)])

    def _draw(self, place: _Place, deck: Deck, fields: Mapping[str, Any]) -> tuple[Face, list[Fault]]:
        layout, meter, shapes = place.layout, Meter(), list[Shape]()
        METER.set(meter)
        PALETTE.set(self.look.colours)
        drawing = Drawing(Desk(self.look, *place.size, place.bleed), self.library, self.shared, deck)
        if place not in self._shapes:
            self._shapes[place] = [{} for _ in layout.reads]
        try:
            scope, shapes = drawing.begin(layout, fields)
            parts = zip(layout.data["shapes"], layout.reads, self._shapes[place], strict=True)
            for shape, names, known in () if drawing.faults else parts:
                key = self._key(names, scope) if len(known) < _REMEMBERED else ""
                meter.done += len(key) // 20  # the next shape to be drawn finds whether that was too much
                if key in known and meter.afford(known[key][2]):
                    made, faults, _ = known[key]
                    drawing.faults += faults
                else:
                    before, spent = len(drawing.faults), meter.since()
                    made = drawing.shape(shape, scope, drawing.whole)
                    if place.is_card and not any(fault.is_error for fault in drawing.faults[before:]):
                        drawing.faults += self._near_edge(made, shape, place)
                    if key:
                        known[key] = (made, drawing.faults[before:], meter.since(spent))
                shapes += made
        except Stopped:
            last = drawing.faults[-1].mistake
            if last.code == "limit" and not isinstance(last, ContentMistake):  # each card would be as slow
                self._halted.add(layout)
        drawn = spare_ink(shapes) if self.shared["game"]["low_ink"] else tuple(shapes)
        return Face(*place.size, place.bleed, drawn), drawing.faults

    def _near_edge(self, made: list[Shape], shape: Map, place: _Place) -> list[Fault]:
        # Built-in layouts shrink their margins with a small card; only a zone that the designer set binds
        # them.
        binding = place.layout.own or "safe" in self.look.settings.section("print")
        mistake = near_edge(made, place.size, self.safe if binding else 0)
        return [Fault(mistake, shape.at)] if mistake else []
