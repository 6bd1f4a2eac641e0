"""Words compare without case, spaces, hyphens, apostrophes, or accents that the game doesn't show."""

import unicodedata
from collections.abc import Iterable
from functools import cache

_IGNORED = "'’‘ʼ`´·.\u00ad\u200b"
# Letters that Unicode doesn't split into a base and an accent.
_BASES = {"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Ŧ": "T", "Æ": "AE", "Œ": "OE", "ẞ": "SS"}


def upper(text: str) -> str:
    """Upper case, one letter for one: ß stays a single letter."""
    return unicodedata.normalize("NFC", text.replace("ß", "ẞ").upper())


def lower(text: str) -> str:
    """Lower case, one letter for one, as pieces show them: no dot is split off, and no sigma is final."""
    return "".join(letter.lower()[0] for letter in text)


@cache
def base_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", _BASES.get(letter, letter))
    return unicodedata.normalize("NFC", "".join(part for part in parts if not unicodedata.combining(part)))


class Folding(dict[int, str]):
    """Folds words for a game whose pieces show these letters. It is its own `str.translate` table."""

    def __init__(self, shown: Iterable[str] = ()) -> None:
        self.shown = frozenset(shown)

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isspace() or letter in _IGNORED or unicodedata.category(letter) == "Pd":
            folded = ""
        else:
            folded = letter if letter in self.shown else base_letter(letter)
        self[code] = folded
        return folded

    def fold(self, word: str) -> str:
        if word.isascii() and word.isalpha():
            return word.upper()
        return upper(word).translate(self)
