"""The words that count in a game, and which of them are fit to show."""

import codecs
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from deckwright.core import limits
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, quoted
from deckwright.words.folding import Folding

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


def easy_words() -> frozenset[str]:
    return _added_by("easy")


def in_a_tier(word: str) -> bool:
    return any(word in _added_by(tier) for tier in TIERS)


@cache
def offensive_words() -> frozenset[str]:
    return frozenset(
        codecs.decode((_DATA / "offensive.rot13.txt").read_text("ascii"), "rot13").upper().split()
    )


def spread(word: str) -> float:
    """A number from 0 to 1 that is fixed for the word and even across words."""
    return zlib.crc32(word.encode()) / 2**32


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Folded words. Familiar ones are the family tier's and the designer's own."""

    familiar: frozenset[str]
    obscure: frozenset[str]

    def __contains__(self, word: str) -> bool:
        return word in self.familiar or word in self.obscure

    def rarity(self, word: str) -> int:
        if word in offensive_words():
            return OFFENSIVE
        if word not in self.familiar:
            return OBSCURE + int(spread(word) * (RAREST - OBSCURE))
        if word in easy_words():
            return int(spread(word) * (EASY + 1))
        return max(EASY + 1, int(spread(word) * OBSCURE))


def tier_of(settings: Mapping[str, Any]) -> str | None:
    tier: str | None = settings.get("tier", None if "file" in settings else "everyday")
    return tier


def build_lexicon(settings: Mapping[str, Any], own: Iterable[str], folding: Folding) -> Lexicon:
    """From the `words` section of game.yaml and the designer's own words, already folded."""
    tier = tier_of(settings)
    tiers = [_added_by(name) for name in TIERS[: TIERS.index(tier) + 1]] if tier else [frozenset()]
    banned = {folding.fold(word) for word in settings.get("ban", ())}
    familiar = tiers[0].union(own, map(folding.fold, settings.get("allow", ()))) - banned
    return Lexicon(familiar, frozenset().union(*tiers[1:]) - familiar - banned)


def typed_word(line: str) -> str:
    return line.partition("#")[0].strip()


def read_word_list(text: str, file: str, folding: Folding, findings: list[Finding]) -> list[str]:
    """The folded words of a file with one on each line; `#` starts a comment."""
    words, skipped, lines = [], [], text.split("\n", limits.WORD_FILE_LINES)
    if len(lines) > limits.WORD_FILE_LINES:
        message = f"this word file has over {limits.WORD_FILE_LINES:,} lines"
        findings.append(
            error(
                "limit",
                Location(file, limits.WORD_FILE_LINES + 1),
                message,
                "Keep the words that players know.",
            )
        )
        return []
    repeats = Counter(lines)
    for line in repeats:
        typed = typed_word(line)
        word = folding.fold(typed)
        # Folding drops spaces, so columns or a whole list on one line would pass for one word.
        if word.isalpha() and len(word) <= limits.WORD_LENGTH and "\t" not in typed:
            words.append(word)
        elif word:
            skipped.append(line)
    if skipped:
        number, such = (
            lines.index(skipped[0]) + 1,
            counted(sum(map(repeats.__getitem__, skipped)), "such line"),
        )
        message = f"{quoted(skipped[0].strip())} is not a word, so it is left out ({such})"
        others = [quoted(line.strip(), 24) for line in skipped[1:11]] + ["more"] * (len(skipped) > 11)
        message += f"; so {'are' if others[1:] else 'is'} {listed(others)}" if others else ""
        remedy = "Put one word on each line, with no digits, commas or other signs."
        findings.append(warning("not-a-word", Location(file, number), message, remedy))
    if not words:
        findings.append(
            error("empty-file", Location(file), "this word file has no words", "Put one on each line.")
        )
    return words
