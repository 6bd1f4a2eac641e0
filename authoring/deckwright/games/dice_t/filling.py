"""Whether a player's fill stands, and which dice it takes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from deckwright.core.errors import IllegalMove
from deckwright.core.wording import quoted
from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.model import DiceT

_READINGS = 1_000


def signs_of(game: DiceT, faces: Sequence[str]) -> str:
    """A character for each of a seat's faces."""
    return faces if isinstance(faces, str) else "".join(game.groups.sign(game.folding.fold(f)) for f in faces)


def readings(game: DiceT, grid: Grid, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each way that the rows give a letter or group for each space."""

    def folded(text: str) -> str:
        return NOTHING.join(map(game.folding.fold, text.split(NOTHING)))

    ways = [
        list(islice(game.groups.spellings(folded(row), len(grid.rows[0])), _READINGS))
        if isinstance(row, str)
        else ["".join(game.groups.sign(folded(space)) for space in row)]
        for row in rows
    ]
    for way in islice(product(*ways), _READINGS):
        letters = "".join(way).replace(NOTHING, "")
        if len(letters) == len(grid.marks) and grid.draw(letters) == list(way):
            yield letters


def dice_for(game: DiceT, roll: Sequence[str], free: list[int], grid: Grid, letters: str) -> tuple[int, ...]:
    """Raises IllegalMove."""
    if any(mark.isalpha() and mark != letter for mark, letter in zip(grid.marks, letters, strict=True)):
        raise IllegalMove("A printed letter can't be changed.")
    for word in game.words.read(grid, letters):
        if word not in game.words.lexicon:
            raise IllegalMove(f"{quoted(word)} is not a word in this game.")
    wanted = Counter(letter for mark, letter in zip(grid.marks, letters, strict=True) if mark == DIE)
    shown, taken = signs_of(game, roll), []
    for die in free:
        if wanted[shown[die]]:
            wanted[shown[die]] -= 1
            taken.append(die)
    taken += [die for die in free if shown[die] == WILD][: grid.dice - len(taken)]
    if len(taken) < grid.dice:
        raise IllegalMove(f"No free die shows {game.groups.faces(wanted.elements())[0]}.")
    return tuple(taken)
