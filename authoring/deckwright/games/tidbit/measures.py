"""What tiebreakers measure in a folded word."""

import re
from functools import lru_cache

from deckwright.words.folding import base_letter

Value = int | tuple[tuple[str, str], ...]

_DOUBLE = re.compile(r"(.)\1")


def measure(name: str, word: str, vowels: str, letters: str) -> Value:
    """Values of one measure compare with each other. Under `judged` all words are level."""
    match name:
        case "length":
            return len(word)
        case "vowels":
            return _sounds(word, vowels).count("v")
        case "consonants":
            return _sounds(word, vowels).count("c")
        case "distinct-letters":
            return len(set(word))
        case "double-letters":
            return len(_DOUBLE.findall(word))
        case "consonant-run":
            return max(map(len, _sounds(word, vowels).replace(" ", "v").split("v")))
        case "letters":
            return sum(letter in letters for letter in word)
        case "alphabetical":
            return _alphabetical(word)
        case "last-letter":
            return _alphabetical(word[-1:])
    return 0


def _alphabetical(word: str) -> Value:
    """A letter of its own, such as Ñ, comes right after its base letter."""
    return tuple((base_letter(letter), letter) for letter in word)


@lru_cache(maxsize=20_000)
def _sounds(word: str, vowels: str) -> str:
    """A v for each vowel and a c for each consonant. É is a vowel even where a tile shows it."""
    return "".join(
        "v" if c in vowels or base_letter(c) in vowels else "c" if c.isalpha() else " " for c in word
    )
