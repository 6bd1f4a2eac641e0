"""A free-form card's fields that seem meant for its layouts, though neither prints them."""

from collections.abc import Sequence
from functools import lru_cache

from deckwright.core.findings import Finding, warning
from deckwright.core.pieces import Piece
from deckwright.core.wording import closest, field_name, listed, quoted
from deckwright.layout.compiling import Layout
from deckwright.layout.templates.fields import WHOLE_CARD

_UNPRINTED = ("id", "count", "accept")
# Near to back, name or image, but fields in their own right.
_WORDS = ("pack", "black", "game", "fame", "mage", "coin", "value")
_NOT_FIELDS = {"game", "colours", "labels"}


def unused_field(piece: Piece, layouts: Sequence[Layout]) -> tuple[str, Finding] | None:
    """A warning, after the field that it is about; that is blank when the whole card would be."""
    if piece.typed is None:
        return None
    for name, at in (pair for layout in layouts for pair in layout.braced.items()):
        if field_name(name) in map(field_name, piece.typed):
            message = f"this prints as it is typed, and not the field {quoted(name)}"
            remedy = 'Double the braces: "{{ ' + name + ' }}".'
            return name, warning("unused-field", at, message, remedy, piece.at)
    slip, unprinted = _judged(tuple(piece.typed), tuple(layouts))
    if slip:
        field, near = slip
        at, message = piece.typed.where_key(field), f"no layout prints the field {quoted(field)}"
        return field, warning("unused-field", at, message, f"Did you mean {quoted(near)}?", piece.at)
    if unprinted:
        message = (
            f"{quoted(piece.id)} prints blank: no layout prints {listed(map(quoted, unprinted), 'or', 5)}"
        )
        remedy = "Use the fields name, text, image and back, or write a layout: see `deckwright layout`."
        return "", warning("unused-field", piece.at, message, remedy, piece.at)
    return None


@lru_cache(maxsize=256)
def _judged(fields: tuple[str, ...], layouts: tuple[Layout, ...]) -> tuple[tuple[str, str] | None, list[str]]:
    """A field with the name that it may be a slip for; and the fields of a card that prints blank."""
    names = frozenset().union(*(layout.names for layout in layouts))
    if WHOLE_CARD in names:
        return None, []
    used, typed = set(map(field_name, names)), set(map(field_name, fields))
    unused = [field for field in fields if field_name(field) not in used and field not in _UNPRINTED]
    wanted = sorted(used - typed - _NOT_FIELDS)[:100]  # each pair is compared, so there must be few
    for field in unused[:100]:
        if field_name(field) not in _WORDS and (near := closest(field, wanted, 0.74)):
            return (field, near), []
    return None, [] if used & typed or layouts[0].own else unused
