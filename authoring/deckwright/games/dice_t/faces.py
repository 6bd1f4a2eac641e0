"""A die's faces as they are typed."""

from collections.abc import Sequence

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Map, Seq
from deckwright.core.wording import counted, quoted
from deckwright.games.dice_t import limits
from deckwright.games.dice_t.grid import WILD
from deckwright.games.dice_t.groups import Groups
from deckwright.words.folding import piece_letters
from deckwright.words.language import Language

_CUBE = 6
_SOLD = (4, 6, 8, 10, 12, 20)  # a run of any other number of letters is taken for a slip


def read_dice(
    records: Seq, language: Language, damaged: bool, findings: list[Finding]
) -> list[tuple[list[str], Map]]:
    """Each die with its entry; an entry with a count comes that many times."""
    dice: list[tuple[list[str], Map]] = []
    for record in records:
        try:
            dice += [(_faces(record, language, findings), record)] * record.get("count", 1)
        except Mistake as mistake:
            findings.append(
                error(mistake.code, record.where("faces"), mistake.message, mistake.remedy, record.at)
            )
            damaged = True
    if len(dice) > limits.DICE:
        message = f"a player has over {limits.DICE} dice"
        findings.append(error("limit", dice[limits.DICE][1].at, message, "List one player's dice only."))
    elif len(Groups(face for faces, _ in dice for face in faces).signs) > limits.GROUPS:
        message = f"the dice show over {limits.GROUPS} different groups"
        findings.append(error("limit", records.at, message, "Use fewer."))
        return []
    elif not dice and not damaged:
        findings.append(
            error("deck-too-small", records.at, "there are no dice", "Give some a count above 0.")
        )
    return dice


def _faces(record: Map, language: Language, findings: list[Finding]) -> list[str]:
    typed = record["faces"]
    parts = _parted(record, language, findings) if isinstance(typed, str) else typed
    faces = [piece_letters(part.strip(), language) for part in parts]
    for face in faces:
        if face == "WILD" or not (face == WILD or (face.isalpha() and len(face) <= limits.GROUP_LETTERS)):
            remedy = (
                f"Write a letter, or ? for a wild. A group has up to {limits.GROUP_LETTERS} letters, "
                "and needs a list: [A, E, I, QU]."
            )
            raise Mistake("bad-die", f"this die has the face {quoted(face)}", remedy)
    if not limits.FEWEST_FACES <= len(faces) <= limits.FACES:
        remedy = f"Give it {limits.FEWEST_FACES} to {limits.FACES}, such as AAEIOU or [A, E, I, QU]."
        raise Mistake("bad-die", f"this die has {counted(len(faces), 'face')}", remedy)
    return faces


def _parted(record: Map, language: Language, findings: list[Finding]) -> Sequence[str]:
    """Text is a face for each letter, unless it is plainly a list."""
    text = record["faces"].strip()
    bracketed = text[:1] + text[-1:] == "[]"  # as a spreadsheet's cell may be
    parts: list[str] = (text[1:-1] if bracketed else text).replace(",", " ").split()
    letters = language.upper("".join(parts))
    listed = len(parts) >= limits.FEWEST_FACES
    if bracketed or (listed and not (len(letters) == _CUBE and letters.isalpha())):
        return parts
    if listed and len(parts) < _CUBE:
        message = f"{quoted(text)} is read as six faces of one letter each: {', '.join(letters)}"
        remedy = (
            f"To keep letters together, write a list: faces: [{', '.join(parts)}]. If not, write {letters}."
        )
        findings.append(warning("split-faces", record.where("faces"), message, remedy, record.at))
    if len(letters) not in _SOLD and len(letters) < limits.FACES and letters.replace(WILD, "A").isalpha():
        remedy = "Give it six letters, such as AAEIOU; or write a list, such as [A, E, I, O, QU]."
        raise Mistake("bad-die", f"this die has {counted(len(letters), 'face')}", remedy)
    return letters


def typed_faces(faces: Sequence[str]) -> str | list[str]:
    """As `read_dice` will read them."""
    return "".join(faces) if len(faces) in _SOLD and all(len(face) == 1 for face in faces) else list(faces)
