"""The pieces that a rulebook shows, by addresses such as card:fox, back:fox or tiles:pond."""

from collections.abc import Sequence
from functools import cached_property

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding
from deckwright.core.pieces import Deck, Piece
from deckwright.core.prose import Block, list_illustrations
from deckwright.core.wording import field_name, listed, quoted, suggestion
from deckwright.layout.shapes import Face
from deckwright.pieces.form import Form, Press, titled

_ANY = ("card", "piece", "back")  # in place of a deck's name


def draw_shown_pieces(prose: Sequence[Block], press: Press) -> dict[str, Sequence[Face]]:
    """Draw the pieces that the prose shows, by their addresses. One that names no piece is an error."""
    showcase, shown, found = Showcase(press), dict[str, Sequence[Face]](), list[Finding]()
    for illustration in list_illustrations(prose):
        try:
            if (faces := showcase.faces(illustration.source)) is not None:
                shown[illustration.source] = faces
        except Mistake as mistake:
            shown[illustration.source] = ()
            found.append(mistake.at(illustration.at))
    press.findings.extend(list(dict.fromkeys(found))[: limits.FINDINGS_PER_FILE])
    return shown


class Showcase:
    def __init__(self, press: Press) -> None:
        self._press, self._decks = press, set(map(field_name, press.kinds))
        self._printed: dict[int, tuple[Deck, dict[str, list[Piece]]]] = {}

    @cached_property
    def _pieces(self) -> dict[str, list[tuple[Deck, Form, Piece]]]:
        """By how an id compares; a piece is known by its name too, and a deck's first by the deck's."""
        found: dict[str, list[tuple[Deck, Form, Piece]]] = {}
        pieces = [
            (deck, form, piece) for deck, form in self._press.decks if form.flat for piece in deck.pieces
        ]
        for deck, form, piece in pieces:
            found.setdefault(field_name(piece.id), []).append((deck, form, piece))
        for deck, form, piece in pieces:
            same = found.setdefault(field_name(str(piece.fields.get("name") or piece.id)), [])
            same += [] if any(other is deck for other, *_ in same) else [(deck, form, piece)]
        for deck, form, piece in pieces:
            found.setdefault(field_name(deck.name), [(deck, form, piece)])
        return found

    def faces(self, address: str) -> Sequence[Face] | None:
        """None if it is no piece's address."""
        lead, colon, name = address.partition(":")
        if not colon or ((lead := field_name(lead)) not in _ANY and lead not in self._decks):
            return None
        within, colon, rest = name.partition(":")
        chosen = "" if lead in _ANY else lead
        if colon and field_name(within) in self._decks:
            chosen, name = field_name(within) or chosen, rest
        deck, form, piece = self._one(name, chosen)
        printed, sides = self._as_printed(deck, form)
        area = form.area(printed, self._press.settings)
        drawn = [self._press.maker.sides(printed, each, area) for each in sides[piece.id]]
        if lead != "back":
            return [front for front, _ in drawn]
        if not (backs := [back for _, back in drawn if back]):
            raise Mistake(
                "unknown-piece", f"{quoted(piece.id)} has no back", f"Write card:{name} for its front."
            )
        return backs

    def _one(self, name: str, chosen: str) -> tuple[Deck, Form, Piece]:
        def of_chosen(key: str) -> list[tuple[Deck, Form, Piece]]:
            return [each for each in self._pieces.get(key, ()) if chosen in ("", field_name(each[0].name))]

        found = of_chosen(field_name(name))
        found = [each for each in found if each[2].id == name] or found
        if not found:
            known = [piece.id for key in self._pieces for _, _, piece in of_chosen(key)]
            remedy = f"{suggestion(name, known)}A piece is known by its id, or else by its name."
            raise Mistake("unknown-piece", f"no piece that is printed is called {quoted(name)}", remedy)
        if len(names := dict.fromkeys(deck.name for deck, *_ in found)) > 1:
            remedy = f"Name its deck, as in card:{found[0][0].name}:{name}."
            raise Mistake("unknown-piece", f"{listed(names)} each have a piece {quoted(name)}", remedy)
        return found[0]

    def _as_printed(self, deck: Deck, form: Form) -> tuple[Deck, dict[str, list[Piece]]]:
        """With what is printed for each piece: itself, or one for each of its faces."""
        if id(deck) not in self._printed:
            printed = titled(form.printed(deck, self._press.settings), self._press.maker)
            rest = iter(printed.pieces)
            sides = {piece.id: [next(rest) for _ in range(len(piece.faces) or 1)] for piece in deck.pieces}
            self._printed[id(deck)] = printed, sides
        return self._printed[id(deck)]
