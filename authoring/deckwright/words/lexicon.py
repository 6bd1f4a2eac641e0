"""The lists that words come from, and the lexicon: the words that count in a game, and how rare each is."""

import codecs
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckwright.words.language import Language

_TIERS = ("family", "everyday", "full")  # each file holds what its tier adds to the one before
FULLEST_TIER = _TIERS[-1]
_DATA = Path(__file__).parent / "data"

# A word's rarity orders it for examples and for the bots: easy, familiar, obscure, then offensive.
EASY = 7  # the rarest of the words that an eight-year-old knows
OBSCURE = 160
RAREST = 200
OFFENSIVE = 255


class WordFile(NamedTuple):
    """A designer's word file, not yet read as words. Every game loads this class, but not `lists`."""

    name: str
    text: str
    affixes: str | None = None  # the text of the .aff file beside it


@cache
def _read_built_in(name: str) -> frozenset[str]:
    return frozenset((_DATA / f"{name}.txt").read_text("ascii").upper().split())


def read_tiers(tier: str | None) -> list[frozenset[str]]:
    """Return a tier's familiar words, and then the obscure ones that each further file adds."""
    if tier == "easy":  # which is part of the family tier
        return [read_easy_words()]
    return [_read_built_in(name) for name in _TIERS[: _TIERS.index(tier) + 1]] if tier else [frozenset()]


def read_easy_words() -> frozenset[str]:
    """Return the English words that an eight-year-old knows."""
    return _read_built_in("easy")


def is_english_word(word: str) -> bool:
    """Return whether any tier has the word, in any case."""
    return any(word.upper() in _read_built_in(tier) for tier in _TIERS)


@cache
def read_offensive_words(language: Language) -> list[str]:
    """Return the words never to show, unfolded; none if we have no list for the language."""
    file = _DATA / "offensive" / f"{language.code or 'en'}.rot13.txt"
    return codecs.decode(file.read_text("utf-8"), "rot13").split() if file.exists() else []


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The folded words that count in a game: its familiar ones and its obscure ones."""

    familiar: frozenset[str]
    obscure: frozenset[str]
    easy: frozenset[str]  # which needn't all count
    offensive: frozenset[str]  # nor need these

    def __contains__(self, word: str) -> bool:
        return word in self.familiar or word in self.obscure

    def rarity(self, word: str) -> int:
        """Return the word's rarity. A hash spreads the words of each band evenly over its range."""
        if word in self.offensive:
            return OFFENSIVE
        spread = zlib.crc32(word.encode()) / 2**32
        if word not in self.familiar:
            return OBSCURE + int(spread * (RAREST - OBSCURE))
        if word in self.easy:
            return int(spread * (EASY + 1))
        return max(EASY + 1, int(spread * OBSCURE))
