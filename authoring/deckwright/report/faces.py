"""The make-up of pieces that have many faces."""

from collections import Counter
from collections.abc import Iterator, Sequence

from deckwright.checks.piles import number_of, own_fields
from deckwright.core.charts import Table
from deckwright.core.fields import Entry
from deckwright.core.pieces import Piece
from deckwright.core.wording import decimal, listed

_LOOKS = ("colour", "color")
_AVERAGES = 4


def faces_table(kinds: Sequence[tuple[int, Entry, Piece]]) -> Iterator[Table]:
    """Each kind comes with its copies and its entry. None if they have no faces."""
    rows = []
    for number, (copies, entry, piece) in enumerate(kinds, 1):
        if faces := [own_fields(face) for face in piece.faces]:
            name = f"{entry.get('name') or entry.get('id') or f'No. {number}'}{f' × {copies}' * (copies > 1)}"
            alike = Counter(map(_words, faces)).items()
            shows = ", ".join(words + f" ×{times}" * (times > 1) for words, times in alike)
            averages = listed(_averages(faces), most=_AVERAGES)
            rows.append((name, shows + f". On average, {averages}" * bool(averages)))
    if rows:
        yield Table("Faces", ("Name", "Shows"), tuple(rows))


def _words(face: Entry) -> str:
    said = {key: value for key, value in face.items() if value != "" and not isinstance(value, bool)}
    said = {key: value for key, value in said.items() if key not in _LOOKS} or said
    numbered = (f"{key} " * (key != "text" and number_of(value) is not None) for key, value in said.items())
    return (
        " ".join(f"{label}{value}" for label, value in zip(numbered, said.values(), strict=True)) or "blank"
    )


def _averages(faces: Sequence[Entry]) -> Iterator[str]:
    """A blank counts as none; but a number printed on only a few faces may be no amount."""
    for field in dict.fromkeys(key for face in faces for key in face):
        numbers = [n for face in faces if (n := number_of(face.get(field, ""))) is not None]
        if numbers and (field != "text" or 2 * len(numbers) >= len(faces)):
            yield f"{field} " * (field != "text") + decimal(float(sum(numbers) / len(faces)))
