"""A crossword's grid, and the groups of letters that can share one of its spaces.

A grid is typed as rows of marks: `_` is a die space, `?` a Wild (any letter, with no die), a letter is
printed on the card, and `.` is nothing. A *slot* is the spaces of one word. A *fill* is a string with a
letter for each space, in reading order.

A *group* is a face of several letters, such as QU. Each gets a one-character *sign*, so that to the solvers
it is just one more letter.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from deckwright.core.errors import Mistake
from deckwright.core.fields import join_grid_rows, split_grid_rows
from deckwright.core.wording import quoted
from deckwright.games.dice_t import limits
from deckwright.words.folding import format_letters, read_piece_letters
from deckwright.words.language import NO_LANGUAGE, Language

DIE, WILD, NOTHING = "_", "?", "."
_FIRST_SIGN = 0x1D400  # mathematical letters: they are letters to Python, and folding leaves none in a word


class Groups:
    """The groups among some faces, with their signs. It is false if there are none."""

    def __init__(self, faces: Iterable[str] = ()) -> None:
        groups = sorted({face for face in faces if len(face) > 1})
        self.signs = {group: chr(_FIRST_SIGN + number) for number, group in enumerate(groups)}
        self.longest = max(map(len, groups), default=1)
        self._letters = {ord(sign): group for group, sign in self.signs.items()}
        self._bracketed = {code: f"({format_letters(group)})" for code, group in self._letters.items()}

    def __bool__(self) -> bool:
        return bool(self.signs)

    def encode(self, faces: Iterable[str]) -> str:
        """Join faces into a string with one character for each: its letter, or its group's sign."""
        return "".join(self.signs.get(face, face) for face in faces)

    def expand(self, signs: str) -> str:
        """Replace each sign with its group's letters, folded as words are."""
        return signs.translate(self._letters) if self._letters else signs

    def spell(self, items: Iterable[str]) -> list[str]:
        """Return each face, or each row, as a reader knows it."""
        return [format_letters(self.expand(item)) for item in items]

    def spell_rows(self, rows: list[str]) -> list[str]:
        """Return the rows with any groups spelt out."""
        return self.spell(rows) if self.signs else rows

    def split_rows(self, rows: Sequence[str]) -> Sequence[Sequence[str]]:
        """Return rows with an item for each space. Without groups, strings are that already."""
        return [self.spell(row) for row in rows] if self.signs else rows

    def bracket(self, signs: str) -> str:
        """Write signs as they are typed in a grid's row: (QU)__."""
        return signs.translate(self._bracketed)

    def find_spellings(self, letters: str, spaces: int) -> Iterator[str]:
        """Yield each way to lay the letters in that many spaces: QUIT in three is QU, I, T."""
        if len(letters) == spaces:
            yield letters
        elif spaces < len(letters) <= spaces * self.longest:
            for size in range(min(self.longest, len(letters)), 0, -1):
                if first := letters[0] if size == 1 else self.signs.get(letters[:size]):
                    yield from (first + rest for rest in self.find_spellings(letters[size:], spaces - 1))

    def contract(self, letters: str) -> str:
        """Put a group's sign wherever one fits, the longest groups first."""
        for group in sorted(self.signs, key=len, reverse=True):
            letters = letters.replace(group, self.signs[group])
        return letters


NO_GROUPS = Groups()


@dataclass(frozen=True)
class Grid:
    """A crossword's marks, in rows of equal length. Its spaces are numbered in reading order."""

    rows: tuple[str, ...]

    @property
    def size(self) -> tuple[int, int]:
        """The number of columns and of rows."""
        return len(self.rows[0]), len(self.rows)

    @cached_property
    def spaces(self) -> list[tuple[int, int]]:
        """The row and column of each space."""
        return [(r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark != NOTHING]

    @cached_property
    def marks(self) -> str:
        """The mark in each space."""
        return "".join(self.rows).replace(NOTHING, "")

    @cached_property
    def dice(self) -> int:
        """The number of die spaces."""
        return self.marks.count(DIE)

    @cached_property
    def slots(self) -> tuple[tuple[int, ...], ...]:
        """The spaces of each word: those that go across, then those that go down."""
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
    def patterns(self) -> list[str]:
        """The marks of each slot, such as `C_?`."""
        return self.words(self.marks)

    @cached_property
    def words_to_find(self) -> float:
        """The thought that it takes. A word with two blanks counts 1, and each more or fewer a quarter."""
        blanks = (pattern.count(DIE) + pattern.count(WILD) for pattern in self.patterns)
        return sum((2 + count) / 4 for count in blanks if count)

    @cached_property
    def is_connected(self) -> bool:
        """Whether the slots join all the spaces into one piece."""
        reached = {0}
        while more := {space for slot in self.slots if reached & set(slot) for space in slot} - reached:
            reached |= more
        return len(reached) == len(self.spaces)

    @cached_property
    def identity(self) -> tuple[str, ...]:
        """A key that is equal for grids that are the same puzzle: moved, or mirrored across the diagonal."""
        rows = self.trim().rows
        return min(rows, tuple(map("".join, zip(*rows, strict=True))))

    def trim(self) -> "Grid":
        """Return the grid without the empty rows and columns around it."""
        rows, columns = zip(*self.spaces, strict=True)
        kept = self.rows[min(rows) : max(rows) + 1]
        return Grid(tuple(row[min(columns) : max(columns) + 1] for row in kept))

    def replace_marks(self, marks: Mapping[int, str]) -> "Grid":
        """Return the grid with new marks in some of its spaces."""
        return Grid(tuple(self.draw(marks.get(space, mark) for space, mark in enumerate(self.marks))))

    def draw(self, fill: Iterable[str]) -> list[str]:
        """Return the rows with the fill's letters in their spaces."""
        return self._template.format(*fill).split("\n")

    def words(self, fill: Sequence[str]) -> list[str]:
        """Return what the fill has in each slot. A group stays a sign."""
        return ["".join(read(fill)) for read in self._readers]

    def read_die_spaces(self, fill: str) -> list[str]:
        """Return the letters of the fill that dice must show."""
        return [letter for letter, mark in zip(fill, self.marks, strict=True) if mark == DIE]

    def describe_space(self, space: int) -> str:
        """Say where a space is, for a message."""
        row, column = self.spaces[space]
        return f"row {row + 1}, column {column + 1}"

    @cached_property
    def _template(self) -> str:
        return "\n".join("".join(mark if mark == NOTHING else "{}" for mark in row) for row in self.rows)

    @cached_property
    def _readers(self) -> list[Callable[[Sequence[str]], Iterable[str]]]:
        return [itemgetter(*slot) for slot in self.slots]


def read_grid(
    typed: str | Sequence[str], language: Language = NO_LANGUAGE, groups: Groups = NO_GROUPS
) -> Grid:
    """Parse rows that are on their own lines, in a list, or have `/` between them. Raises Mistake."""
    text = join_grid_rows(typed)
    text = read_piece_letters(re.sub("[Ĳĳ]", "(IJ)", text) if language.code else text, language)
    text = re.sub(r"\((\w{2,9})\)", lambda group: _require_sign(group[1], groups), text)
    rows = tuple("".join(line.split()) for line in split_grid_rows(text, limits.GRID_SIDE))
    grid = Grid(rows)
    if max(len(rows), *map(len, rows)) > limits.GRID_SIDE or len(grid.marks) > limits.GRID_SPACES:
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
    if not grid.dice:
        raise Mistake("dieless-grid", "the grid has no space for a die", "Put a _ in it.")
    if not grid.is_connected:
        raise Mistake("disconnected-grid", "the grid is in separate parts", "Join them, or make two cards.")
    if not grid.slots:
        raise Mistake("bad-grid", "the grid is a single space", "A word needs two spaces or more.")
    return grid


def _require_sign(group: str, groups: Groups) -> str:
    if group not in groups.signs:
        message = f"the grid has {quoted(group)} in one space, but no die shows it"
        raise Mistake("bad-grid", message, "Give each letter a space, or put the group on a die.")
    return groups.signs[group]
