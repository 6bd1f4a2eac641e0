"""Faces of several letters, such as QU.

Each has a sign of its own, so that to the solvers a face, a space and a character are one thing.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from deckwright.words.folding import written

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
