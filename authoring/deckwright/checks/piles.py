"""A deck as a check sees it: entries with fields, in some number of copies."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckwright.checks.bounds import Number, exact
from deckwright.core.errors import ContentError, refusal
from deckwright.core.fields import Entry, Fields, comparable, copies_of, number_in, texts
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.wording import field_name, quoted

BLANKS = ("", "-", "–", "—")  # how a table says that there is none
_SIGN = re.compile(r"\D*|:.*:|.*\.[A-Za-z]{3,4}")  # a word, an icon or a picture
GONE = " If it is gone from the game, change or delete this check."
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

    def copies_under(self, counts: "Counts") -> Sequence[int]:
        return counts.get(self, self.copies)

    def require(self, field: str, at: Location) -> None:
        if field not in self.fields:
            finding = self.fields.unknown(field, at)
            if not finding.remedy.startswith("Did you mean"):
                plain = " What a face shows is its value." * (self.of_faces and "value" in self.fields)
                finding = replace(finding, remedy=finding.remedy + (plain or GONE))
            raise ContentError([finding])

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
        if comparable(value) in BLANKS or (self.of_faces and _SIGN.fullmatch(str(value))):
            return 0  # a die may have a skull among its numbers
        who = "a face" if self.of_faces else quoted(self.names[place])
        message = (
            f"the check on line {at.line} of game.yaml adds up {quoted(field)}, and "
            f"{who} has {quoted(value)}, which is not a number"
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
    copies = list(map(copies_of, entries))
    return Pile(name, Fields(entries, defaults), entries, list(_names(entries)), copies, most_copies)


def _names(entries: Sequence[Map]) -> Iterator[str]:
    """As their designer knows them; by its line, where that doesn't tell one from another."""
    typed = [str(entry.get("name") or entry.get("id") or entry.get("text") or "") for entry in entries]
    uses = Counter(typed)
    for name, entry in zip(typed, entries, strict=True):
        line = f"{'row' if entry.at.cell else 'line'} {entry.at.line}"
        yield line if not name else name if uses[name] == 1 else f"{name[:30]} ({line})"


def face_pile(deck: Pile, pieces: Iterable[Piece]) -> tuple[Pile, list[Die]]:
    """The faces of a deck's dice, each with its die's fields under its own. No dice if it has none."""
    faces_at = {piece.at: piece.faces for piece in pieces if piece.faces}
    fields, entries, names, dice = list[Entry](), list[Map](), list[str](), list[Die]()
    for number, (entry, name, count) in enumerate(zip(deck.entries, deck.names, deck.copies, strict=True), 1):
        if faces := faces_at.get(entry.at):
            aliases = {comparable(entry[key]) for key in ("id", "name") if entry.get(key)} or {str(number)}
            places = range(len(fields), len(fields) + len(faces))
            name = (
                name if comparable(name) in aliases else str(entry.get("id") or entry.get("name") or number)
            )
            dice.append(Die(name, frozenset(aliases), count, places, entry.at))
            common = {key: value for key, value in entry.items() if key not in _OF_THE_DIE}
            for face in map(own_fields, faces):
                fields.append(common | _value(face) | face)
                names.append(_face_words(face))
            entries += [entry] * len(faces)
    return Pile(deck.name, Fields(fields, {}), entries, names, [1] * len(fields), of_faces=True), dice


def own_fields(face: Entry) -> dict[str, Any]:
    return {key: value for key, value in face.items() if key != _DERIVED}


def _value(face: Entry) -> dict[str, Any]:
    """What it shows, as a face with no fields would be typed."""
    shown = face.get("text", f":{face['icon']}:" if face.get("icon") else face.get("image"))
    return {} if shown is None else {"value": shown}


def _face_words(face: Entry) -> str:
    """As it might be typed."""
    own = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    if own.keys() <= {"text"}:
        return str(own.get("text", "a blank"))
    return "{" + ", ".join(f"{key}: {value}" for key, value in own.items()) + "}"
