"""Pieces to faces. What comes out the same on many cards is drawn once."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, has_errors
from deckwright.core.lengths import Size
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Deck, Piece
from deckwright.core.tasks import Progress
from deckwright.core.wording import field_name
from deckwright.layout.art.art import OverBudget
from deckwright.layout.budget import FACE_BUDGET, Cost, DeckBudget, FaceBudget
from deckwright.layout.face_checks import FaceFindings, near_edge, unused_field
from deckwright.layout.library import Layout, Library
from deckwright.layout.look import Look
from deckwright.layout.low_ink import spare_ink
from deckwright.layout.shapes import Area, Face, Shape, list_pictures
from deckwright.layout.templates.fields import WHOLE_CARD, from_card, seen_by
from deckwright.layout.templates.filters import LANGUAGE, PALETTE
from deckwright.layout.templates.origins import THE_CARD
from deckwright.layout.values import Settled
from deckwright.layout.walk import Mark, Stopped, Walk
from deckwright.words.language import language_of

_NUMBERING = {"card_number", "deck_total"}
_REMEMBERED = 64  # versions of one shape; past that it differs on every card, and keeping more is no use


class _Place(NamedTuple):
    """All that a face depends on, but for the card."""

    layout: Layout
    area: Area
    deck: Hashable  # what a layout within this one may see of the deck


class FaceMaker:
    """Faces that come out the same are the same object, and so are drawn and stored once.

    `facts` are what layouts see under `game`, beside its titles.
    """

    def __init__(self, look: Look, library: Library, facts: Mapping[str, Any]) -> None:
        self.look, self._library, self.low_ink = look, library, facts["low_ink"]
        self._language = language_of(look.language)
        self._shared = {
            "game": {"title": look.title, "back_title": look.back_title, **facts},
            "colours": look.colours,
            "labels": look.labels,
        }
        self._found = FaceFindings(look, library)
        self._faces: dict[tuple[_Place, str], tuple[Face, list[Finding]]] = {}
        self._shapes: dict[_Place, list[dict[str, tuple[list[Shape], list[Finding], Cost]]]] = {}
        self._settled: dict[_Place, Settled] = {}
        own = (layout.names for layout in library.own.values() if layout)
        self._numbered = frozenset().union(*own) & _NUMBERING
        self._numbers: dict[int, tuple[Deck, dict[int, int], set[str]]] = {}  # the deck is kept for its id
        self._halted: set[Layout] = set()
        self._deck_budgets: dict[int, tuple[Deck, DeckBudget]] = {}  # the deck is kept for its id
        self._faces_shown: list[tuple[Face, Layout, Piece]] = []

    @property
    def findings(self) -> list[Finding]:
        return self._found.gathered()

    @property
    def spoilt(self) -> set[Location | None]:
        """The places of the pieces that an error has left partly undrawn."""
        return self._found.spoilt

    def label(self, name: str) -> str:
        """In a label's name, a hyphen is written _. One that the game lacks is its own text."""
        return self.look.labels.get(name.replace("-", "_"), name)

    def sides(
        self, deck: Deck, piece: Piece, area: Area, behind: Area | None = None
    ) -> tuple[Face, Face | None]:
        """Its front, and its back if it has one. `behind` is the back's area, where that differs."""
        layouts, card = self._layouts_and_card(deck, piece)
        areas = zip(layouts, (area, behind or area), strict=False)
        front, *back = [self._face(layout, each, deck, piece, card) for layout, each in areas]
        if all(layouts) and (unused := unused_field(piece, [layout for layout in layouts if layout])):
            self._found.add((piece.at.file, unused[0]), unused[1], piece)
        return front, back[0] if back else None

    @contextmanager
    def checking_pictures(self, progress: Progress) -> Iterator[None]:
        """Read the pictures for damage on other threads while the block draws, and report it at the end."""
        with self.look.gallery.vetting_in_background(progress) as damaged:
            yield
        for face, layout, piece in self._faces_shown if damaged else ():
            for picture in list_pictures(face.shapes):
                if (fault := picture.art.fault) and picture.named_at:
                    self._found.met(fault.at(picture.named_at), layout, piece)
                    if isinstance(fault, OverBudget):  # every later picture would say the same
                        return

    def marks(self, deck: Deck, piece: Piece, area: Area) -> list[list[Mark]]:
        """For each of its sides, where the layout's shapes lie, from back to front."""
        layouts, card = self._layouts_and_card(deck, piece)
        sides: list[list[Mark]] = [[] for _ in layouts]
        for layout, marks in zip(layouts, sides, strict=True):
            if layout:
                walk = self._walk(layout, area, deck)
                walk.marks = marks
                with suppress(Stopped):
                    scope, _ = walk.begin(seen_by(layout.names, card, deck))
                    for shape in layout.data["shapes"]:
                        walk.shape(shape, scope, walk.whole)
        return sides

    def _layouts_and_card(self, deck: Deck, piece: Piece) -> tuple[list[Layout | None], dict[str, Any]]:
        switches = piece.typed is not None
        card = {name: from_card(value, switches) for name, value in piece.fields.items()}
        names = {"front": piece.front, "back": piece.back} if piece.back else {"front": piece.front}
        layouts = [self._layout(name, deck, piece, side) for side, name in names.items()]
        return layouts, card | self._numbering(deck, piece, layouts)

    def extra(self, layout: str, fields: Mapping[str, Any], size: Size) -> Face:
        """A face that is no piece of the game: a heading, a guide page."""
        piece = Piece(layout, fields, self.look.settings.at, front=layout)
        return self.sides(Deck(layout, "", (piece,)), piece, Area(*size))[0]

    def _numbering(self, deck: Deck, piece: Piece, layouts: list[Layout | None]) -> dict[str, int]:
        """Only where a layout names them: as fields, they would keep faces from being shared."""
        named = self._numbered.union(*(layout.names & _NUMBERING for layout in layouts if layout))
        if not named:
            return {}
        if id(deck) not in self._numbers:
            places = {id(each): number for number, each in enumerate(deck.pieces, 1)}
            self._numbers[id(deck)] = (deck, places, set(map(field_name, deck.optional)))
        _, places, fields = self._numbers[id(deck)]
        numbers = {"card_number": places[id(piece)], "deck_total": len(places)}
        return {
            name: numbers[name]
            for name in named
            if field_name(name) not in fields and name not in piece.fields
        }

    def _layout(self, name: str, deck: Deck, piece: Piece, side: str) -> Layout | None:
        try:
            return self._library.find(name)
        except Mistake as mistake:
            at = self.look.settings.section("decks").section(deck.name).where(side)
            self._found.add((at, name), mistake.at(at), piece)
            return None

    def _face(
        self, layout: Layout | None, area: Area, deck: Deck, piece: Piece, card: dict[str, Any]
    ) -> Face:
        if layout is None or layout in self._halted:
            self.spoilt.add(piece.at)
            return area.face()
        fields = seen_by(layout.names, card, deck)
        if WHOLE_CARD in layout.names and (passed := self._library.passed_on(layout)) is not None:
            # Only what can matter, so that cards whose backs draw another layout still share one back.
            fields[WHOLE_CARD] = {key: value for key, value in card.items() if field_name(key) in passed}
        place = _Place(layout, area, (deck.title, deck.optional) if WHOLE_CARD in layout.names else None)
        key = (place, self._key(layout.names, fields))
        known = self._faces.get(key)
        face, findings = known or self._faces.setdefault(key, self._draw(place, deck, fields))
        self._faces_shown.append((face, layout, piece))
        try:
            if id(deck) not in self._deck_budgets:
                self._deck_budgets[id(deck)] = deck, DeckBudget(deck)
            self._deck_budgets[id(deck)][1].add_face(None if known else FACE_BUDGET.get())
        except Mistake as mistake:
            self._halted.add(layout)
            self._found.add(layout, mistake.at(layout.data.at if layout.own else piece.at), piece)
        for finding in findings:
            self._found.met(finding, layout, piece)
        return face

    def _key(self, names: frozenset[str], scope: Mapping[str, Any]) -> str:
        """Scopes hold only data, which `repr` tells apart. `let` may give a shared name another value."""
        shared = self._shared
        return repr([(n, scope[n]) for n in names if n in scope and scope[n] is not shared.get(n, shared)])

    def _walk(self, layout: Layout, area: Area, deck: Deck) -> Walk:
        FACE_BUDGET.set(FaceBudget())
        PALETTE.set(self.look.colours)
        LANGUAGE.set(self._language)
        return Walk(layout, area, self.look, self._library, self._shared, deck)

    def _draw(self, place: _Place, deck: Deck, fields: Mapping[str, Any]) -> tuple[Face, list[Finding]]:
        (layout, area, _), shapes = place, list[Shape]()
        budget = (walk := self._walk(layout, area, deck)).budget
        findings, walk.settled = walk.findings, self._settled.setdefault(place, {})
        if place not in self._shapes:
            self._shapes[place] = [{} for _ in layout.reads]
        try:
            scope, shapes = walk.begin(fields)
            parts = zip(layout.data["shapes"], layout.reads, self._shapes[place], strict=True)
            for shape, names, known in () if findings else parts:
                key = self._key(names, scope) if len(known) < _REMEMBERED else ""
                budget.work.steps -= (
                    len(key) // 20
                )  # the next shape to be drawn finds whether that was too much
                if key in known and budget.try_to_reuse(known[key][2]):
                    made, found, _ = known[key]
                    findings += found
                else:
                    before, left = len(findings), budget.count_left()
                    made = self._within_edges(walk, shape, scope, place)
                    if key:
                        known[key] = (made, findings[before:], budget.count_spent(left))
                shapes += made
        except Stopped:
            if findings[-1].code == "limit" and findings[-1].at != THE_CARD:  # each card would be as slow
                self._halted.add(layout)
        drawn = spare_ink(shapes) if self.low_ink else tuple(shapes)
        return area.face(drawn, walk.clear), findings

    def _within_edges(self, walk: Walk, shape: Map, scope: Mapping[str, Any], place: _Place) -> list[Shape]:
        before = len(walk.findings)
        made = walk.shape(shape, scope, walk.whole)
        if not has_errors(walk.findings[before:]):
            walk.findings += self._near_edge(made, shape, place)
        return made

    def _near_edge(self, made: list[Shape], shape: Map, place: _Place) -> list[Finding]:
        if (safe := place.area.safe) is None:
            return []
        # Built-in layouts shrink their margins with a small card; only a zone that the designer set binds
        # them.
        binding = place.layout.own or "safe" in self.look.settings.section("print")
        return near_edge(made, place.area, safe if binding else 0, shape.at)
