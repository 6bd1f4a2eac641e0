"""Alphabetical order, and what players must be told of a game's letters."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from deckwright.languages.language import Language
from deckwright.words.folding import Folding, base_letter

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
