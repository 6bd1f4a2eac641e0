"""A deck as a check sees it: entries with fields, in some number of copies."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.checks.bounds import Number, exact
from deckwright.core.errors import ContentError, refusal
from deckwright.core.fields import Entry, Fields, comparable, entry_name, number_in, texts
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.wording import field_name, quoted

_DASHES = ("", "-", "–", "—")  # how a table says that there is none
_LARGEST = 10**15
_DERIVED = "values"  # of a face, for the built-in layout
_OF_THE_DIE = ("faces", "count", "accept")


@dataclass(frozen=True, eq=False)
class Pile:
    name: str
    fields: Fields
    entries: Sequence[Map]  # as typed
    names: Sequence[str]
    copies: Sequence[int]
    most_copies: int | None = None  # of one entry
    of_faces: bool = False

    def require(self, field: str, at: Location) -> None:
        if field not in self.fields:
            raise ContentError([self.fields.unknown(field, at)])

    def where(self, place: int, field: str) -> Location:
        entry = self.entries[place]
        return entry.where(next((key for key in entry if field_name(key) == field_name(field)), field))

    def numbers(self, field: str, places: Iterable[int], at: Location) -> list[Number]:
        """Each entry's, for the sum that is asked for `at`. It is 0 for a blank, and outside `places`."""
        self.require(field, at)
        values, numbers = self.fields.values(field), list[Number]([0] * len(self.entries))
        for place in places:
            for value in values[place]:
                numbers[place] += self._number(value, field, place, at)
        if self.of_faces and not any(number_of(value) is not None for each in values for value in each):
            remedy = f"To count the faces that show something, write `where: {{{field}: …}}` in place of sum."
            raise refusal("wrong-type", at, f"no face has a number as its {quoted(field)}", remedy)
        return numbers

    def _number(self, value: Any, field: str, place: int, at: Location) -> Number:
        if (number := number_of(value)) is not None:
            return number
        if comparable(value) in _DASHES or (self.of_faces and not re.search(r"\d", str(value))):
            return 0  # a die may have a skull among its numbers
        message = (
            f"the check on line {at.line} of game.yaml adds up {quoted(field)}, and "
            f"{quoted(self.names[place])} has {quoted(value)}, which is not a number"
        )
        remedy = f"Write a plain number, or leave it out of that sum with `where: {{{field}: {{min: 0}}}}`."
        raise refusal("wrong-type", self.where(place, field), message, remedy)


Counts = Mapping[Pile, Sequence[int]]  # copies to try, in place of some piles' own


@dataclass(frozen=True)
class Die:
    name: str
    aliases: frozenset[str]  # as they compare
    count: int
    faces: range  # its places in the pile of faces
    at: Location


def number_of(value: Any) -> Number | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        numbers: Iterable[float | None] = [value]
    else:
        numbers = map(number_in, reversed(texts([value])))
    return next((exact(each) for each in numbers if each is not None and abs(each) < _LARGEST), None)


def deck_pile(name: str, entries: Sequence[Map], defaults: Entry, most_copies: int | None) -> Pile:
    names = [entry_name(entry, number) for number, entry in enumerate(entries, 1)]
    copies = [count if isinstance(count := entry.get("count"), int) else 1 for entry in entries]
    return Pile(name, Fields(entries, defaults), entries, names, copies, most_copies)


def face_pile(deck: Pile, pieces: Iterable[Piece]) -> tuple[Pile, list[Die]]:
    """The faces of a deck's dice, each with its die's fields under its own. No dice if it has none."""
    faces_at = {piece.at: piece.faces for piece in pieces if piece.faces}
    fields, entries, names, dice = list[Entry](), list[Map](), list[str](), list[Die]()
    for number, (entry, name, count) in enumerate(zip(deck.entries, deck.names, deck.copies, strict=True), 1):
        if faces := faces_at.get(entry.at):
            aliases = {comparable(entry[key]) for key in ("id", "name") if entry.get(key)} or {str(number)}
            places = range(len(fields), len(fields) + len(faces))
            name = name if entry.get("id") or entry.get("name") else str(number)
            dice.append(Die(name, frozenset(aliases), count, places, entry.at))
            common = {key: value for key, value in entry.items() if key not in _OF_THE_DIE}
            for face in map(own_fields, faces):
                # A face that is just a text has it as `value` too, which reads better in a sum.
                fields.append(common | ({"value": face["text"]} if "text" in face else {}) | face)
                names.append(_face_words(face))
            entries += [entry] * len(faces)
    return Pile(deck.name, Fields(fields, {}), entries, names, [1] * len(fields), of_faces=True), dice


def own_fields(face: Entry) -> dict[str, Any]:
    return {key: value for key, value in face.items() if key != _DERIVED}


def _face_words(face: Entry) -> str:
    """As it might be typed."""
    own = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    if own.keys() <= {"text"}:
        return str(own.get("text", "a blank"))
    return "{" + ", ".join(f"{key}: {value}" for key, value in own.items()) + "}"
