"""Find the numbers that could be misread upside down, which the built-in layouts underline."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.core.pieces import Deck, Piece

_TURNED = dict(zip("01869MWNZbqdpnu", "01896WMZNqbpdun", strict=True))
_ALWAYS = {"6", "9"}  # as on dice, since a player can't know that the other isn't there
_PRINTED = ("name", "text", "values", "back")


def mark_turnable(deck: Deck) -> Deck:
    """Give a piece the field `turnable_texts` if it shows the like of 6, or of 16 in a deck that has 91."""
    shown = {text for piece in deck.pieces for text in _list_texts(piece)}
    turnable = _ALWAYS | {text for text in shown if _turn(text) != text and _turn(text) in shown}

    def mark(piece: Piece) -> Piece:
        texts = sorted(turnable.intersection(_list_texts(piece)))
        return replace(piece, fields={**piece.fields, "turnable_texts": texts}) if texts else piece

    return replace(deck, pieces=list(map(mark, deck.pieces))) if turnable & shown else deck


def _list_texts(piece: Piece) -> Iterable[str]:
    if piece.typed is None:  # a game's rules mark their own pieces, whose fields may take long to work out
        return ()
    sides = (piece.fields, *piece.faces)
    return (str(fields[key]).strip() for fields in sides for key in _PRINTED if key in fields)


def _turn(text: str) -> str:
    """Return what a text reads as upside down, or the same text if that is nothing."""
    return "".join(_TURNED[each] for each in reversed(text)) if _TURNED.keys() >= set(text) else text
