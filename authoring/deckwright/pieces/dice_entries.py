"""A declared die's entry, to its faces."""

import re
from dataclasses import replace
from typing import Any

from deckwright.core import limits
from deckwright.core.errors import Mistake, collecting
from deckwright.core.findings import Finding
from deckwright.core.located import Map
from deckwright.core.pieces import Deck, Piece
from deckwright.core.wording import counted, field_name, quoted
from deckwright.pieces.declaring import OF_ENTRIES, Kind

_USUAL = (4, 6, 8, 10, 12, 20)
_ICON = re.compile(r":([^\W\d_][\w-]*):")
_OF_THE_LOOK = {"name", "text", "icon", "image", "colour", "color"}


def _with_faces(deck: Deck, findings: list[Finding]) -> Deck:
    dice = []
    for die in deck.pieces:
        assert die.typed is not None
        with collecting(findings, die.typed.where("faces")):
            dice.append(_die(die, die.typed))
    return replace(
        deck, pieces=dice, optional=deck.optional.union(*(face for die in dice for face in die.faces))
    )


def _die(die: Piece, entry: Map) -> Piece:
    typed = die.fields["faces"]
    listed = _parted(typed, entry) if isinstance(typed, str) else typed
    if not 2 <= len(listed) <= limits.FACES_OF_A_DIE:
        remedy = f"Give it 2 to {limits.FACES_OF_A_DIE}, as in `faces: [1, 2, 3, 4, 5, 6]`."
        raise Mistake("out-of-range", f"this die has {counted(len(listed), 'face')}", remedy)
    # The faces' keys with the die's, so that a slip in one is noticed.
    keys = Map(entry.at)
    for each in (entry, *(face for face in listed if isinstance(face, Map))):
        for key in [
            key for key in each if key not in keys and key != "faces" and (each is entry or key != "name")
        ]:
            keys.put(key, each[key], each.where(key), each.where_key(key))
    keys.put("values", "", entry.at)
    fields = {key: value for key, value in die.fields.items() if key != "faces"}
    return replace(die, fields=fields, faces=[_face(face) for face in listed], typed=keys)


def _parted(text: str, entry: Map) -> list[Any]:
    """As a spreadsheet's cell has them: with commas or spaces between, or a character each."""
    from deckwright.formats.tables import cell_items
    from deckwright.layout.text.unicode import letters

    if re.search("[,;\n]", text := text.strip()):
        return list(map(str, cell_items(text, entry.where("faces"), [10 * limits.FACES_OF_A_DIE])))
    if " " in text:
        return text.split()
    if len(faces := letters(text)) not in _USUAL:
        message = f"{quoted(text)} would be a die of {counted(len(faces), 'face')}, one for each character"
        raise Mistake("bad-value", message, "Write its faces as a list: [sword, sword, shield, 1, 2, 3].")
    return list(faces)


def _face(typed: Any) -> dict[str, Any]:
    """`values` is what the built-in layout prints for a face with no text."""
    from deckwright.layout.look import PICTURE

    if not isinstance(typed, Map):
        icon, is_picture = _ICON.fullmatch(str(typed)), PICTURE.fullmatch(str(typed))
        return {"values": ""} | ({"icon": icon[1]} if icon else {"image" if is_picture else "text": typed})
    others = [str(value) for key, value in typed.items() if field_name(key) not in _OF_THE_LOOK]
    return {"values": typed.get("name") or " ".join(others), **typed}


KIND = Kind(name="dice", keys=OF_ENTRIES, front="die", file="plain-dice", sign="faces", finish=_with_faces)
