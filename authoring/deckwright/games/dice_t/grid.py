"""A crossword's shape."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from deckwright.core.errors import Mistake
from deckwright.core.fields import as_text, typed_rows
from deckwright.core.wording import quoted
from deckwright.games.dice_t import limits
from deckwright.words.folding import piece_letters, written
from deckwright.words.language import NO_LANGUAGE, Language

# --- Faces of several letters, such as QU.
# --- Each has a sign of its own, so that to the solvers a face, a space and a character are one thing.

_FIRST = 0x1D400  # mathematical letters: they are letters to Python, and folding leaves none in a word


class Groups:
    def __init__(self, faces: Iterable[str] = ()) -> None:
        groups = sorted({face for face in faces if len(face) > 1})
        self.signs = {group: chr(_FIRST + number) for number, group in enumerate(groups)}
        self.longest = max(map(len, groups), default=1)
        self._letters = {ord(sign): group for group, sign in self.signs.items()}
        self._bracketed = {code: f"({written(group)})" for code, group in self._letters.items()}

    def __bool__(self) -> bool:
        return bool(self.signs)

    def sign(self, face: str) -> str:
        return self.signs.get(face, face)

    def letters(self, signs: str) -> str:
        """As words are folded."""
        return signs.translate(self._letters) if self._letters else signs

    def faces(self, signs: Iterable[str]) -> list[str]:
        """One text for each, as a reader knows it."""
        return [written(self.letters(sign)) for sign in signs]

    def spaces(self, rows: Sequence[str]) -> Sequence[Sequence[str]]:
        """Rows with an item for each space. Without groups, they are that already."""
        return [self.faces(row) for row in rows] if self.signs else rows

    def spelt(self, rows: list[str]) -> list[str]:
        """Rows as they are read."""
        return self.faces(rows) if self.signs else rows

    def typed(self, signs: str) -> str:
        """As in a grid's row: (QU)__."""
        return signs.translate(self._bracketed)

    def spellings(self, letters: str, spaces: int) -> Iterator[str]:
        """Each way to lay the letters in that many spaces: QUIT in three is QU, I, T."""
        if len(letters) == spaces:
            yield letters
        elif spaces < len(letters) <= spaces * self.longest:
            for size in range(self.longest, 0, -1):
                if (
                    first := letters[0]
                    if size == 1
                    else len(letters) >= size and self.signs.get(letters[:size])
                ):
                    yield from (first + rest for rest in self.spellings(letters[size:], spaces - 1))

    def fewest_spaces(self, words: Sequence[str], length: int) -> NDArray[np.uint8]:
        """For each of many words of that length."""
        codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).reshape(-1, length).T.copy()
        fewest = [np.zeros(len(words), np.uint8)]  # for their first letter, their first two, and so on
        for end in range(1, length + 1):
            spaces = fewest[-1]
            for group in (group for group in self.signs if len(group) <= end):
                there = np.all(
                    [codes[end - len(group) + n] == ord(each) for n, each in enumerate(group)], axis=0
                )
                spaces = np.where(there, np.minimum(spaces, fewest[-len(group)]), spaces)
            fewest.append(spaces + 1)
        return fewest[-1]

    def tightest(self, letters: str) -> str:
        """With a group wherever one fits."""
        for group in sorted(self.signs, key=len, reverse=True):
            letters = letters.replace(group, self.signs[group])
        return letters


NO_GROUPS = Groups()


# --- A crossword's shape.

DIE, WILD, NOTHING = "_", "?", "."


@dataclass(frozen=True)
class Grid:
    """Rows of equal length. Spaces are numbered in reading order; a slot is the spaces of one word.

    A group, printed or in a fill, is its sign.
    """

    rows: tuple[str, ...]

    @cached_property
    def spaces(self) -> tuple[tuple[int, int], ...]:
        return tuple(
            (r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark != NOTHING
        )

    @cached_property
    def marks(self) -> str:
        return "".join(self.rows).replace(NOTHING, "")

    @cached_property
    def dice(self) -> int:
        return self.marks.count(DIE)

    @cached_property
    def slots(self) -> tuple[tuple[int, ...], ...]:
        number = {space: index for index, space in enumerate(self.spaces)}
        slots = []
        for down, across in ((0, 1), (1, 0)):
            for r, c in self.spaces:
                if (r - down, c - across) not in number and (r + down, c + across) in number:
                    slot = []
                    while (r, c) in number:
                        slot.append(number[r, c])
                        r, c = r + down, c + across
                    slots.append(tuple(slot))
        return tuple(slots)

    @cached_property
    def words_to_find(self) -> float:
        """A word with two letters to find counts 1, and each letter more or fewer a quarter."""
        blanks = (sum(mark in (DIE, WILD) for mark in pattern) for pattern in self.words(self.marks))
        return sum((2 + count) / 4 for count in blanks if count)

    @cached_property
    def connected(self) -> bool:
        reached = {0}
        while more := {space for slot in self.slots if reached & set(slot) for space in slot} - reached:
            reached |= more
        return len(reached) == len(self.spaces)

    def trimmed(self) -> "Grid":
        """Without empty rows and columns around it."""
        rows, columns = zip(*self.spaces, strict=True)
        return Grid(
            tuple(row[min(columns) : max(columns) + 1] for row in self.rows[min(rows) : max(rows) + 1])
        )

    def transposed(self) -> "Grid":
        return Grid(tuple(map("".join, zip(*self.rows, strict=True))))

    @cached_property
    def identity(self) -> tuple[str, ...]:
        """Equal for grids that are the same puzzle: moved, or mirrored across the diagonal."""
        trimmed = self.trimmed()
        return min(trimmed.rows, trimmed.transposed().rows)

    def draw(self, letters: Iterable[str]) -> list[str]:
        """The rows with one letter or mark in each space."""
        return self._template.format(*letters).split("\n")

    @cached_property
    def _template(self) -> str:
        return "\n".join("".join(mark if mark == NOTHING else "{}" for mark in row) for row in self.rows)

    def words(self, letters: Sequence[str]) -> list[str]:
        return ["".join(read(letters)) for read in self._readers]

    @cached_property
    def _readers(self) -> list[Callable[[Sequence[str]], Iterable[str]]]:
        return [itemgetter(*slot) for slot in self.slots]

    def with_mark(self, space: int, mark: str) -> "Grid":
        return Grid(tuple(self.draw([*self.marks[:space], mark, *self.marks[space + 1 :]])))

    def place(self, space: int) -> str:
        row, column = self.spaces[space]
        return f"row {row + 1}, column {column + 1}"

    def slot_name(self, slot: tuple[int, ...], groups: Groups) -> str:
        (row, column), (next_row, _) = self.spaces[slot[0]], self.spaces[slot[1]]
        way = f"across row {row + 1}" if row == next_row else f"down column {column + 1}"
        return f"{groups.typed(''.join(self.marks[space] for space in slot))} ({way})"


def read_grid(
    typed: str | Sequence[str], language: Language = NO_LANGUAGE, groups: Groups = NO_GROUPS
) -> Grid:
    """Rows on their own lines, in a list, or with `/` between them; spaces between marks don't count."""
    text = as_text(typed)
    text = piece_letters(re.sub("[Ĳĳ]", "(IJ)", text) if language.code else text, language)
    text = re.sub(r"\((\w{2,9})\)", lambda group: _sign(group[1], groups), text)
    rows = tuple("".join(line.split()) for line in typed_rows(text, limits.GRID_SIDE))
    if max(len(rows), *map(len, rows)) > limits.GRID_SIDE or len(Grid(rows).marks) > limits.GRID_SPACES:
        message = f"the grid is over {limits.GRID_SIDE} spaces on a side, or {limits.GRID_SPACES} in all"
        raise Mistake("limit", message, "Make it smaller.")
    for number, row in enumerate(rows, 1):
        for mark in row:
            if not mark.isalpha() and mark not in (DIE, WILD, NOTHING):
                remedy = "Use _ for a die, ? for a Wild, a letter to print it, and . for nothing."
                raise Mistake("bad-grid", f"row {number} of the grid has {quoted(mark)}", remedy)
        if len(row) != len(rows[0]):
            message = f"row {number} of the grid is {len(row)} wide, but row 1 is {len(rows[0])}"
            raise Mistake("ragged-grid", message, 'Pad the shorter rows with ".".')
    grid = Grid(rows)
    if not grid.dice:
        raise Mistake("dieless-grid", "the grid has no space for a die", "Put a _ in it.")
    if not grid.connected:
        raise Mistake("disconnected-grid", "the grid is in separate parts", "Join them, or make two cards.")
    if not grid.slots:
        raise Mistake("bad-grid", "the grid is a single space", "A word needs two spaces or more.")
    return grid


def _sign(group: str, groups: Groups) -> str:
    if group not in groups.signs:
        message = f"the grid has {quoted(group)} in one space, but no die shows it"
        raise Mistake("bad-grid", message, "Give each letter a space, or put the group on a die.")
    return groups.signs[group]
