"""Random crosswords, each grown around words that are known to fill it."""

import random
import re
from functools import lru_cache

from deckwright.games.dice_t.grid import DIE, NOTHING, WILD, Grid
from deckwright.games.dice_t.words import WordIndex
from deckwright.words.lexicon import OBSCURE

Box = tuple[int, int]  # columns, rows


class Inventor:
    def __init__(self, words: WordIndex, box: Box, lengths: tuple[int, int], chance: random.Random):
        self.words, self.chance = words, chance
        self.columns, self.rows = box
        fitting = range(lengths[0], min(lengths[1], max(box)) + 1)
        self.lengths = [length for length in fitting if words.shelf(length).up_to(OBSCURE - 1)]

    def invent(self, dice: int, around: str = "") -> Grid | None:
        """A crossword with that many die spaces; None when this attempt led nowhere.

        It is grown `around` a given word, or else a random one.
        """
        chance, around = self.chance, self.words.groups.tightest(around)
        down = (
            len(around) > self.columns or (len(around) <= self.rows and chance.random() < 0.5)
            if around
            else False
        )
        letters = {((n, 0) if down else (0, n)): letter for n, letter in enumerate(around)}
        wanted = chance.choices((1, 2, 3, 4), (1, 9, 7, 1))[0]
        for _ in range(0 if around and wanted == 1 else 30):
            grown = self._with_word(letters)
            if grown and self._sound(filled := _grid(grown)) and len(filled.slots) <= wanted:
                letters = grown
                if len(filled.slots) == wanted:
                    break
        if len(letters) < dice:
            return None
        filled = _grid(letters)
        spaces = chance.sample(range(len(letters)), len(letters))
        wilds = chance.choices((0, 1, 2), (5, 4, 1))[0]
        if around:
            # Or the printed letters would give the words away, and leave room for no others.
            wilds = chance.randint(max(0, len(letters) * 2 // 5 - dice), len(letters) // 2)
        marks = dict.fromkeys(spaces[dice : dice + wilds], WILD) | dict.fromkeys(spaces[:dice], DIE)
        grid = Grid(tuple(filled.draw(marks.get(space, mark) for space, mark in enumerate(filled.marks))))
        patterns = self.words.read(grid, grid.marks)
        offensive = self.words.lexicon.offensive
        return (
            grid if all(DIE in each and not suggests_offence(each, offensive) for each in patterns) else None
        )

    def any_word(self) -> str:
        """A familiar one, of each length equally often."""
        if not self.lengths:
            return ""
        shelf = self.words.shelf(self.chance.choice(self.lengths))
        return shelf.words[self.chance.randrange(shelf.up_to(OBSCURE - 1).bit_length())]

    def _with_word(self, letters: dict[tuple[int, int], str]) -> dict[tuple[int, int], str] | None:
        chance = self.chance
        down = chance.random() < 0.5
        lengths = [length for length in self.lengths if length <= (self.rows if down else self.columns)]
        if not lengths:
            return None
        length = chance.choices(lengths, [1 if length == 2 else 4 for length in lengths])[0]
        (row, column), back = chance.choice(list(letters) or [(0, 0)]), chance.randrange(length)
        spaces = [(row + i - back, column) if down else (row, column + i - back) for i in range(length)]
        if all(space in letters for space in spaces):
            return None
        fixed = [(i, letters[space]) for i, space in enumerate(spaces) if space in letters]
        shelf = self.words.shelf(length)
        fitting = shelf.up_to(OBSCURE - 1)
        for i, letter in fixed:
            fitting &= shelf.having[i][self.words.number[letter]]
        if not fitting:
            return None
        skipped = chance.randrange(fitting.bit_length())
        rest = fitting >> skipped
        word = shelf.words[
            skipped + (rest & -rest).bit_length() - 1
        ]  # the next that fits, from a random place
        return letters | dict(zip(spaces, word, strict=True))

    def _sound(self, filled: Grid) -> bool:
        fits = len(filled.rows) <= self.rows and len(filled.rows[0]) <= self.columns
        known = self.words.lexicon.familiar
        return fits and all(
            len(word) in self.lengths and self.words.groups.letters(word) in known
            for word in filled.words(filled.marks)
        )


def _grid(letters: dict[tuple[int, int], str]) -> Grid:
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*letters, strict=True))
    return Grid(tuple("".join(letters.get((row, column), NOTHING) for column in columns) for row in rows))


@lru_cache(maxsize=4)
def _on_lines(words: frozenset[str]) -> str:
    return "\n".join(sorted(words))


def suggests_offence(pattern: str, offensive: frozenset[str]) -> bool:
    """Whether a slot's printed letters spell an offensive word, or half of one in its places."""
    printed = pattern.replace(DIE, "").replace(WILD, "")
    parts = {
        printed[start:end] for start in range(len(printed)) for end in range(start + 3, len(printed) + 1)
    }
    if parts & offensive:
        return True
    blanks = pattern.replace(DIE, ".").replace(WILD, ".")
    return 2 * len(printed) >= max(len(pattern), 4) and bool(
        re.search(f"^{blanks}$", _on_lines(offensive), re.MULTILINE)
    )
