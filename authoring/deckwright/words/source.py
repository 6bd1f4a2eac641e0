"""Where a game's words came from: which of them count, what to call them, and how each was typed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from deckwright.core.wording import listed, printable
from deckwright.words.folding import Folding, in_order
from deckwright.words.lexicon import Lexicon, easy_english, offensive_in, tier_words
from deckwright.words.lists import DICTIONARY, WordList

SHORT = 2_000  # words: a list to be learnt, such as a class's spellings, which the cards should cover
_EASY = 3_400  # of a frequency list's commonest words: as many as there are easy English ones


@dataclass(frozen=True, eq=False)
class WordSource:
    settings: Mapping[str, Any]  # the `words` section of game.yaml
    folding: Folding
    own: WordList
    known: WordList | None  # the familiar file's, the commonest first
    unwanted: WordList  # the ban file's
    _typed: dict[int, dict[str, list[str]]] = field(default_factory=dict, init=False, repr=False)

    @property
    def tier(self) -> str | None:
        tier: str | None = self.settings.get("tier", None if "file" in self.settings else "everyday")
        return tier

    @cached_property
    def banned(self) -> frozenset[str]:
        return frozenset((*self.unwanted.folded, *map(self.folding.fold, self.settings.get("ban", ()))))

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(map(self.folding.fold, self.settings.get("allow", ())))

    @cached_property
    def supplied(self) -> frozenset[str]:
        """The file's words."""
        return frozenset(self.own.folded)

    @cached_property
    def named_familiar(self) -> list[str]:
        """The familiar file's words that count, the commonest first."""
        if self.known is None:
            return []
        lists = (self.supplied, *tier_words(self.tier))
        return [word for word in dict.fromkeys(self.known.folded) if any(word in each for each in lists)]

    @cached_property
    def easy(self) -> frozenset[str]:
        if self.known and self.known.scores:
            # A count mistakes each use of a name, and many a stray syllable, for the word that is spelt so.
            commonest = self.named_familiar[: min(_EASY, self.settings.get("familiar_top", _EASY))]
            sure = (word for rank, word in enumerate(commonest) if len(word) > 2 or rank < _EASY // 10)
            return frozenset(sure).difference(self.own.names)
        return easy_english() if self.folding.language.english or self.settings.get("tier") else frozenset()

    @cached_property
    def offensive(self) -> frozenset[str]:
        return frozenset(self.folding.fold_all(offensive_in(self.folding.language)))

    def lexicon(self, *more: str) -> Lexicon:
        family, *rarer = tier_words(self.tier)
        known = (
            self.supplied if self.known is None else self.named_familiar[: self.settings.get("familiar_top")]
        )
        familiar = family.union(known, self.allowed, more) - self.banned
        obscure = self.supplied.union(*rarer).difference(familiar, self.banned)
        return Lexicon(familiar, obscure, self.easy, self.offensive)

    @cached_property
    def name(self) -> str:
        file = self.settings.get("file")
        lists = [f"the {self.tier} list"] * bool(self.tier) + [printable(file or "")] * bool(file)
        changes = [f"words.{key}" for key in ("allow", "ban", "ban_file") if self.settings.get(key)]
        return " and ".join(lists) + (f", with {listed(changes)}" if changes else "")

    @cached_property
    def listed(self) -> tuple[str, ...]:
        """The designer's words that count, if they have a file that is short enough to print."""
        if not self.supplied or len(self.supplied) > DICTIONARY:
            return ()
        return tuple(sorted((self.supplied | self.allowed) - self.banned))

    @property
    def only_listed(self) -> bool:
        """Whether players too are held to the list: every figure assumes that they know no other word."""
        return bool(self.listed) and not self.tier

    @property
    def to_cover(self) -> tuple[str, ...]:
        return self.listed if len(self.listed) <= SHORT else ()

    def in_order(self, words: Sequence[str]) -> list[str]:
        """Each as it was typed, in each way, and alphabetically."""
        return in_order([each for word in words for each in self.spellings(word)], self.folding.language)

    def spellings(self, word: str) -> list[str]:
        """Each way that it was typed, the likeliest first: a class may learn both "were" and "we're"."""

        def oddness(typed: str) -> tuple[float, ...]:
            ranks = (self._ranks.get(each, math.inf) for each in (typed, typed.lower()))
            return not typed.isalpha(), min(ranks), typed not in self._ranks, not typed.islower()

        typed = sorted(self._typed_as(word) or [word.lower()], key=oddness)
        return [each for n, each in enumerate(typed) if each.lower() not in map(str.lower, typed[:n])]

    def as_typed(self, word: str) -> str:
        typed = self._typed_as(word)
        return word.lower() if typed is None else self.spellings(word)[0] if typed[1:] else typed[0]

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """Where each spelling first stands in the familiar file: "más" comes before "mas"."""
        typed = self.known.typed if self.known else ()
        return {word: rank for rank, word in reversed(list(enumerate(typed)))}

    def _typed_as(self, word: str) -> list[str] | None:
        """By length, since few lengths of a large list are ever asked for."""
        if (length := len(word)) not in self._typed:
            allowed = self.settings.get("allow", ())
            found = self._typed[length] = {}
            for words, spellings in (
                (self.own.folded, self.own.typed),
                (map(self.folding.fold, allowed), allowed),
            ):
                for folded, typed in zip(words, spellings, strict=True):
                    if len(folded) == length:
                        found.setdefault(folded, []).append(typed)
        return self._typed[length].get(word)
