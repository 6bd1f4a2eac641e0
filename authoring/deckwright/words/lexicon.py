"""The words that count in a game, and which of them are fit to show."""

import codecs
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deckwright.words.language import Language

TIERS = ("family", "everyday", "full")  # each file holds what its tier adds to the one before
_DATA = Path(__file__).parent / "data"

# A word's rarity orders it for examples and for the bots: easy, familiar, obscure, then offensive.
EASY = 7  # the rarest of the words that an eight-year-old knows
OBSCURE = 160
RAREST = 200
OFFENSIVE = 255


@cache
def _added_by(tier: str) -> frozenset[str]:
    return frozenset((_DATA / f"{tier}.txt").read_text("ascii").upper().split())


def tier_words(tier: str | None) -> list[frozenset[str]]:
    """The family tier's, and then what each adds up to this one."""
    return [_added_by(name) for name in TIERS[: TIERS.index(tier) + 1]] if tier else [frozenset()]


def easy_english() -> frozenset[str]:
    return _added_by("easy")


def in_a_tier(word: str) -> bool:
    return any(word in _added_by(tier) for tier in TIERS)


@cache
def offensive_in(language: Language) -> list[str]:
    """Empty if we have no list."""
    file = _DATA / "offensive" / f"{language.code or 'en'}.rot13.txt"
    return codecs.decode(file.read_text("utf-8"), "rot13").split() if file.exists() else []


def spread(word: str) -> float:
    """A number from 0 to 1 that is fixed for the word and even across words."""
    return zlib.crc32(word.encode()) / 2**32


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Folded words."""

    familiar: frozenset[str]
    obscure: frozenset[str]
    easy: frozenset[str]  # which needn't all count
    offensive: frozenset[str]  # nor need these

    def __contains__(self, word: str) -> bool:
        return word in self.familiar or word in self.obscure

    def rarity(self, word: str) -> int:
        if word in self.offensive:
            return OFFENSIVE
        if word not in self.familiar:
            return OBSCURE + int(spread(word) * (RAREST - OBSCURE))
        if word in self.easy:
            return int(spread(word) * (EASY + 1))
        return max(EASY + 1, int(spread(word) * OBSCURE))
