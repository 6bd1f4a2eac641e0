"""How words compare and sort.

Words compare once they are folded: put in capitals, and stripped of spaces, hyphens, apostrophes, and any
accents that the game's pieces don't show.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from deckwright.words.language import NO_LANGUAGE, Language

# Text that the built-in fonts can print, so that printing it unasked can't fail.
IN_BUILT_IN_FONTS = re.compile("[ -~\xa0-\u024f\u0386-\u03ce\u0400-\u045f\u1e9e‘’]*")

_IGNORED = "'’‘ʼ`´·.\u00ad\u200b"
# Letters that Unicode doesn't split into a base and an accent.
_BASES = {"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Ŧ": "T", "Æ": "AE", "Œ": "OE", "ẞ": "SS", "Ŀ": "L"}
# Where a piece shows Catalan's L·L, its dot is held as an accent, so that the piece doesn't serve for LL.
_DOTTED_L, _DOTTED_L_FOLDED = "L·L", "ĿL"

_SAMPLE_SIZE = 50_000  # words, spread over a longer list, whose letters are counted for a leaflet
_LOAN_WORD_SHARE = 0.002  # a letter in fewer of the words comes from loan words
_LETTERS_EXPLAINED = 8


@cache
def strip_accents(letter: str) -> str:
    """Return a capital's base letter or letters: E for É, and AE for Æ."""
    parts = unicodedata.normalize("NFKD", _BASES.get(letter, letter))
    return unicodedata.normalize("NFC", "".join(part for part in parts if not unicodedata.combining(part)))


def read_piece_letters(typed: str, language: Language) -> str:
    """Return what is typed on a piece as the letters that words are folded to."""
    letters = language.upper(typed).replace(_DOTTED_L, _DOTTED_L_FOLDED)
    return letters.replace("Ĳ", "IJ") if language.code else letters


def format_letters(letters: str) -> str:
    """Return folded letters as a reader knows them."""
    return letters.replace(_DOTTED_L_FOLDED, _DOTTED_L)


class Folding(dict[int, str]):
    """Folds words for a game whose pieces have the letters `shown`. It is its own `str.translate` table."""

    def __init__(self, shown: Iterable[str] = (), language: Language = NO_LANGUAGE) -> None:
        self.shown, self.language = frozenset(shown), language

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isspace() or letter in _IGNORED or unicodedata.category(letter) == "Pd":
            self[code] = ""
        elif letter in self.shown:
            self[code] = letter
        else:
            self[code] = self.language.spelt.get(letter) or strip_accents(letter)
        return self[code]

    def fold(self, word: str) -> str:
        """Return the word as it is compared: "ice-cream" is ICECREAM."""
        if word.isascii() and word.isalpha() and not self.language.dotted_i:
            return word.upper()
        letters = self.language.upper(word)
        if "Ŀ" in self.shown:
            letters = letters.replace(_DOTTED_L, _DOTTED_L_FOLDED)
        return letters.translate(self)

    def fold_all(self, words: Sequence[str]) -> list[str]:
        """Fold a long list quickly."""
        return change_in_bulk(self.fold, words)

    def format_in_case(self, letters: str, lower: bool) -> str:
        """Return folded letters as they are printed, in lower case or in capitals."""
        return self.language.lower(format_letters(letters)) if lower else format_letters(letters)

    def is_vowel(self, letter: str, vowels: str) -> bool:
        """Return whether it is a vowel. É is, even if a piece shows it; Й, a letter of its own, isn't И."""
        return letter in vowels or (
            letter not in self.language.own_letters and strip_accents(letter) in vowels
        )


def change_in_bulk(change: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """Apply a change of letters to every word in one call, which is several times as fast as one by one."""
    results = change("\0".join(words)).split("\0")
    # No file has a NUL, but an escape in YAML can make one.
    return results if len(results) == len(words) else [change(word) for word in words]


def sort_words(typed: list[str], language: Language) -> list[str]:
    """Return the words in the language's dictionary order. With no language, they stay as they are."""
    return sorted(typed, key=lambda word: make_sort_key(word, language)) if language.code else typed


def make_sort_key(typed: str, language: Language) -> tuple[int, ...]:
    """Return each letter's rank as the language's dictionaries go, where most accents don't count."""
    return tuple(
        language.rank_letter(base)
        for letter in _compile_letter_pattern(language).findall(language.upper(typed))
        for base in ([letter] if letter in language.own_letters else strip_accents(letter))
    )


@cache
def _compile_letter_pattern(language: Language) -> re.Pattern[str]:
    """Match one letter of the alphabet, which may be two characters, as Czech's CH is."""
    return re.compile("|".join([*(letter for letter in language.own_letters if len(letter) > 1), r"[^\W_]"]))


def make_letter_fields(typed: Sequence[str], folding: Folding, lower: bool) -> dict[str, list[str]]:
    """Return a leaflet's fields: how letters on no piece are `spelt`, and the pieces' `own_letters`."""
    sample = typed[:: 1 + len(typed) // _SAMPLE_SIZE]
    counts = Counter(folding.language.upper("".join(word for word in sample if not word.isascii())))
    least = _LOAN_WORD_SHARE * len(sample)
    common = [letter for letter, count in counts.most_common() if letter.isalpha() and count >= least]
    respelt = [letter for letter in common if folding.fold(letter) not in (letter, "")]
    respelt.sort(key=lambda letter: len(folding.fold(letter)) == 1)  # nobody would guess that Ö is OE
    explained = sorted(respelt[:_LETTERS_EXPLAINED])
    spelt = (folding.format_in_case(f"{letter} = {folding.fold(letter)}", lower) for letter in explained)
    own = (letter for letter in sorted(folding.shown - {"Ŀ"}) if strip_accents(letter) != letter)
    return {
        "spelt": [each.replace("ẞ", "ß") for each in spelt if IN_BUILT_IN_FONTS.fullmatch(each)],
        "own_letters": [folding.format_in_case(c, lower) for c in own if IN_BUILT_IN_FONTS.fullmatch(c)],
    }
