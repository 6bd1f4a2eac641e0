"""Alphabetical order, and what players must be told of a game's letters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from deckwright.words.language import NO_LANGUAGE, Language

# --- Words compare without case, spaces, hyphens, apostrophes, or accents that the game doesn't show.

_IGNORED = "'’‘ʼ`´·.\u00ad\u200b"
# Letters that Unicode doesn't split into a base and an accent.
_BASES = {"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Ŧ": "T", "Æ": "AE", "Œ": "OE", "ẞ": "SS", "Ŀ": "L"}
# Where a piece shows Catalan's L·L, its dot is held as an accent, so that the piece doesn't serve for LL.
_DOTTED, _AS_LETTERS = "L·L", "ĿL"


@cache
def base_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", _BASES.get(letter, letter))
    return unicodedata.normalize("NFC", "".join(part for part in parts if not unicodedata.combining(part)))


def piece_letters(typed: str, language: Language) -> str:
    """What is typed on a piece, as the letters that words are folded to."""
    letters = language.upper(typed).replace(_DOTTED, _AS_LETTERS)
    return letters.replace("Ĳ", "IJ") if language.code else letters


def written(letters: str) -> str:
    """Folded letters as a reader knows them."""
    return letters.replace(_AS_LETTERS, _DOTTED)


class Folding(dict[int, str]):
    """Folds words for a game whose pieces show these letters. It is its own `str.translate` table."""

    def __init__(self, shown: Iterable[str] = (), language: Language = NO_LANGUAGE) -> None:
        self.shown, self.language = frozenset(shown), language

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isspace() or letter in _IGNORED or unicodedata.category(letter) == "Pd":
            folded = ""
        else:
            folded = (
                letter if letter in self.shown else self.language.spelt.get(letter) or base_letter(letter)
            )
        self[code] = folded
        return folded

    def fold(self, word: str) -> str:
        if word.isascii() and word.isalpha() and not self.language.dotted_i:
            return word.upper()
        letters = self.language.upper(word)
        return (letters.replace(_DOTTED, _AS_LETTERS) if "Ŀ" in self.shown else letters).translate(self)

    def fold_all(self, words: Sequence[str]) -> list[str]:
        return at_once(self.fold, words)

    def cased(self, letters: str, lower: bool) -> str:
        """Folded letters as they are printed."""
        return self.language.lower(written(letters)) if lower else written(letters)

    def is_vowel(self, letter: str, vowels: str) -> bool:
        """É is one even where a piece shows it; but Й, which is a letter of its own, isn't И."""
        return letter in vowels or (letter not in self.language.own_letters and base_letter(letter) in vowels)


def at_once(change: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """Each word after a change of its letters, several times as fast as one by one."""
    changed = change("\0".join(words)).split("\0")
    # No file has a NUL, but an escape in YAML can make one.
    return changed if len(changed) == len(words) else [change(word) for word in words]


# --- Alphabetical order, and what players must be told of a game's letters.

# What the built-in fonts have, so that printing it unasked can't fail.
BUILT_IN = re.compile("[ -~\xa0-\u024f\u0386-\u03ce\u0400-\u045f\u1e9e‘’]*")
_COUNTED = 50_000  # words, spread over a longer list
_STRAY = 0.002  # a letter in fewer of the words comes from loan words
_TOLD = 8


def places(typed: str, language: Language) -> tuple[int, ...]:
    """Each letter's place in the language's alphabet, as its dictionaries go: most accents don't count."""
    found = _letters(language).findall(language.upper(typed))
    own = language.own_letters
    return tuple(
        language.place(part) for each in found for part in ([each] if each in own else base_letter(each))
    )


def in_order(typed: list[str], language: Language) -> list[str]:
    """With no language, they stay as they are."""
    return sorted(typed, key=lambda word: places(word, language)) if language.code else typed


@cache
def _letters(language: Language) -> re.Pattern[str]:
    return re.compile("|".join([*(letter for letter in language.own_letters if letter[1:]), r"[^\W_]"]))


def letter_fields(typed: Sequence[str], folding: Folding, lower: bool) -> dict[str, list[str]]:
    """For a leaflet: how these words' letters are `spelt` if no piece shows them, and the `own_letters`."""
    sample = typed[:: 1 + len(typed) // _COUNTED]
    counts = Counter(folding.language.upper("".join(word for word in sample if not word.isascii())))
    changed = [
        letter
        for letter, count in counts.most_common()
        if letter.isalpha() and count >= _STRAY * len(sample) and folding.fold(letter) not in (letter, "")
    ]
    # Nobody would guess that Ö is OE, so those come first.
    told = sorted(changed, key=lambda letter: len(folding.fold(letter)) == 1)[:_TOLD]
    spelt = (folding.cased(f"{letter} = {folding.fold(letter)}", lower) for letter in sorted(told))
    own = (letter for letter in sorted(folding.shown - {"Ŀ"}) if base_letter(letter) != letter)
    return {
        "spelt": [each.replace("ẞ", "ß") for each in spelt if BUILT_IN.fullmatch(each)],
        "own_letters": [folding.cased(letter, lower) for letter in own if BUILT_IN.fullmatch(letter)],
    }
