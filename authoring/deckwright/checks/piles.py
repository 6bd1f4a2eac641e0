"""Piles: decks as checks see them. A deck of dice has a second pile, in which each face is an entry."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckwright.core.cells import Cell, Number, read_cell, suggest_both_readings
from deckwright.core.errors import ContentError, content_error
from deckwright.core.fields import Entry, Fields, count_copies
from deckwright.core.located import Location, Map
from deckwright.core.pieces import Piece
from deckwright.core.wording import normalise_field, quoted

IF_GONE = " If it is gone from the game, change or delete this check."

_SYMBOL = re.compile(r"\D*|:.*:|.*\.[A-Za-z]{3,4}")  # a word, an icon or a picture
_LARGEST_NUMBER = 10**15
_DERIVED_FIELD = "values"  # which we add to a face, for the built-in layout
_DIE_ONLY_FIELDS = ("faces", "count", "accept")

Counts = Mapping["Pile", Sequence[int]]  # copies to try, in place of some piles' own


@dataclass(frozen=True, eq=False)
class Pile:
    """A deck's entries with their names and copies. Checks refer to an entry by its index in these lists."""

    name: str
    fields: Fields
    entries: Sequence[Map]  # as typed
    names: Sequence[str]
    copies: Sequence[int]
    most_copies: int | None = None  # that its schema allows of one entry
    of_faces: bool = False

    def copies_with(self, counts: Counts) -> Sequence[int]:
        """Return the copies that `counts` gives this pile, or else its own."""
        return counts.get(self, self.copies)

    def require_field(self, field: str, at: Location) -> None:
        """Raise ContentError if no entry has the field."""
        if field not in self.fields:
            finding = self.fields.report_unknown(field, at)
            if not finding.remedy.startswith("Did you mean"):
                has_values = self.of_faces and "value" in self.fields
                hint = " What a face shows is its value." if has_values else IF_GONE
                finding = replace(finding, remedy=finding.remedy + hint)
            raise ContentError([finding])

    def locate(self, index: int, field: str) -> Location:
        """Return where an entry's field was typed, under any spelling."""
        entry, name = self.entries[index], normalise_field(field)
        return entry.where(next((key for key in entry if normalise_field(key) == name), field))

    def read_numbers(self, field: str, indices: Iterable[int], at: Location) -> list[Number]:
        """Return what one copy of each entry adds to the sum that is asked for `at`.

        That is 0 for a blank, for an entry with no copies, and outside `indices`.
        """
        self.require_field(field, at)
        column = self.fields.read_cells(field)
        numbers: list[Number] = [0] * len(self.entries)
        for index in indices:
            if self.locate(index, field) == self.entries[index].places.get("count"):
                numbers[index] = 1  # or the sum of Qty would count each entry's copies twice over
            elif self.copies[index]:
                numbers[index] = sum(self._read_number(cell, field, index, at) for cell in column[index])
        if self.of_faces and all(cell.number is None for cells in column for cell in cells):
            remedy = f"To count the faces that show something, write `where: {{{field}: …}}` in place of sum."
            raise content_error("wrong-type", at, f"no face has a number as its {quoted(field)}", remedy)
        return numbers

    def _read_number(self, cell: Cell, field: str, index: int, at: Location) -> Number:
        if (number := get_amount(cell)) is not None:
            return number
        if cell.is_blank or (self.of_faces and _SYMBOL.fullmatch(cell.text)):
            return 0  # a die may have a skull among its numbers
        who = "a face" if self.of_faces else quoted(self.names[index])
        message = (
            f"the check on line {at.line} of game.yaml adds up {quoted(field)}, and "
            f"{who} has {quoted(cell.text)}, which is not a number"
        )
        remedy = f"Write a plain number, or leave it out of that sum with `where: {{{field}: {{min: 0}}}}`."
        if cell.is_ambiguous:
            remedy = suggest_both_readings(cell)
        raise content_error("wrong-type", self.locate(index, field), message, remedy)


@dataclass(frozen=True)
class Die:
    """One kind of die, of which the game has `count`."""

    name: str
    aliases: frozenset[str]  # what a check may call it, normalised
    count: int
    faces: range  # its indices in the pile of faces
    at: Location


def get_amount(cell: Cell) -> Number | None:
    """Return a cell's number, unless it is too large to add up, as a barcode is."""
    number = cell.number
    return number if number is not None and -_LARGEST_NUMBER < number < _LARGEST_NUMBER else None


def make_deck_pile(name: str, entries: Sequence[Map], defaults: Entry, most_copies: int | None) -> Pile:
    """Return the pile of a deck's entries."""
    copies = list(map(count_copies, entries))
    return Pile(name, Fields(entries, defaults), entries, list(_name_entries(entries)), copies, most_copies)


def _name_entries(entries: Sequence[Map]) -> Iterator[str]:
    """Name each entry as its designer knows it, and by its line where that doesn't tell it from another."""
    names = [str(entry.get("name") or entry.get("id") or entry.get("text") or "") for entry in entries]
    uses = Counter(names)
    for name, entry in zip(names, entries, strict=True):
        line = f"{'row' if entry.at.cell else 'line'} {entry.at.line}"
        yield line if not name else name if uses[name] == 1 else f"{name[:30]} ({line})"


def make_face_pile(deck: Pile, pieces: Iterable[Piece]) -> tuple[Pile, list[Die]]:
    """Return the pile of a deck's faces, and its dice if it has any. A face inherits its die's fields."""
    faces_at = {piece.at: piece.faces for piece in pieces if piece.faces}
    fields, entries, names, dice = list[Entry](), list[Map](), list[str](), list[Die]()
    for number, (entry, name, count) in enumerate(zip(deck.entries, deck.names, deck.copies, strict=True), 1):
        if faces := faces_at.get(entry.at):
            given = [entry[key] for key in ("id", "name") if entry.get(key)] or [number]
            aliases = frozenset(read_cell(each).key for each in given)
            if read_cell(name).key not in aliases:
                name = str(given[0])
            dice.append(Die(name, aliases, count, range(len(fields), len(fields) + len(faces)), entry.at))
            inherited = {key: value for key, value in entry.items() if key not in _DIE_ONLY_FIELDS}
            for face in map(drop_derived_fields, faces):
                fields.append(inherited | _infer_value(face) | face)
                names.append(_describe_face(face))
                entries.append(entry)
    return Pile(deck.name, Fields(fields, {}), entries, names, [1] * len(fields), of_faces=True), dice


def drop_derived_fields(face: Entry) -> dict[str, Any]:
    """Return only those of a face's fields that its designer gave it."""
    return {key: value for key, value in face.items() if key != _DERIVED_FIELD}


def _infer_value(face: Entry) -> dict[str, Any]:
    """Return the field `value`: what the face shows, as a face with no fields would be typed."""
    value = face.get("text", f":{face['icon']}:" if face.get("icon") else face.get("image"))
    return {} if value is None else {"value": value}


def _describe_face(face: Entry) -> str:
    """Return a face as it might be typed: `3`, or `{damage: 3}`."""
    own = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    if own.keys() <= {"text"}:
        return str(own.get("text", "a blank"))
    return "{" + ", ".join(f"{key}: {value}" for key, value in own.items()) + "}"
