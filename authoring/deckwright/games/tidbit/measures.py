"""What tiebreakers measure in a folded word."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from deckwright.words.folding import Folding, base_letter, places

Value = int | tuple[tuple[str, str], ...] | tuple[int, ...]

_DOUBLE = re.compile(r"(.)\1")


@dataclass(frozen=True, eq=False)
class Letters:
    """How a game's letters count, for all of its tiebreakers."""

    vowels: str
    folding: Folding
    typed: Mapping[str, str]  # the themes' words
    _sounds: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    @property
    def all_vowels(self) -> str:
        """With those that tiles show with an accent."""
        shown = sorted(self.folding.shown - set(self.vowels))
        return self.vowels + "".join(letter for letter in shown if self.folding.is_vowel(letter, self.vowels))

    def sounds(self, word: str) -> str:
        """A v for each vowel and a c for each consonant."""
        if word not in self._sounds:
            self._sounds[word] = "".join(
                "v" if self.folding.is_vowel(c, self.vowels) else "c" if c.isalpha() else " " for c in word
            )
        return self._sounds[word]

    def alphabetical(self, word: str) -> tuple[tuple[str, str], ...] | tuple[int, ...]:
        """As the language's dictionaries go. With none, a shown letter such as Ñ follows its base."""
        if self.folding.language.code:
            return places(self.typed.get(word, word), self.folding.language)
        return tuple((base_letter(letter), letter) for letter in word)


def measure(name: str, word: str, letters: Letters, worth: Mapping[str, int]) -> Value:
    """Values of one measure compare with each other. Under `judged` all words are level."""
    match name:
        case "length":
            return len(word)
        case "vowels":
            return letters.sounds(word).count("v")
        case "consonants":
            return letters.sounds(word).count("c")
        case "distinct-letters":
            return len(set(word))
        case "double-letters":
            return len(_DOUBLE.findall(word))
        case "consonant-run":
            return max(map(len, letters.sounds(word).replace(" ", "v").split("v")))
        case "letters" | "letter-values":
            return sum(worth.get(letter, 0) for letter in word)
        case "alphabetical":
            return letters.alphabetical(word)
        case "last-letter":
            return letters.alphabetical(word)[-1:]
    return 0
