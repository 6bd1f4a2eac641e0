"""Find the numbers that could be misread upside down, which the built-in layouts underline."""

from dataclasses import replace

from deckwright.core.pieces import Deck

_TURNED = dict(zip("01869MWNZbqdpnu", "01896WMZNqbpdun", strict=True))
_ALWAYS = {"6", "9"}  # as on dice; the layouts mark these two unless they are given a longer list
_PRINTED = ("name", "text", "values", "back")


def mark_turnable(deck: Deck) -> Deck:
    """Give every piece the field `turnable_texts`, if the deck shows a pair such as 16 and 91."""
    # A game's rules mark their own pieces, whose fields may take long to work out.
    sides = (side for each in deck.pieces if each.typed is not None for side in (each.fields, *each.faces))
    shown = {str(side[key]).strip() for side in sides for key in _PRINTED if key in side}
    if not (pairs := {text for text in shown - _ALWAYS if _turn(text) != text and _turn(text) in shown}):
        return deck
    marked = {"turnable_texts": sorted(pairs | _ALWAYS)}
    return replace(deck, pieces=[replace(piece, fields={**piece.fields, **marked}) for piece in deck.pieces])


def _turn(text: str) -> str:
    """Return what a text reads as upside down, or the same text if that is nothing."""
    return "".join(_TURNED[each] for each in reversed(text)) if _TURNED.keys() >= set(text) else text
