"""Where a game's words came from: which of them count, what to call the list, and how each was typed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

from deckwright.core.wording import listed, printable, quoted
from deckwright.words.folding import Folding, format_letters, sort_words
from deckwright.words.lexicon import FULLEST_TIER, Lexicon, read_easy_words, read_offensive_words, read_tiers
from deckwright.words.lists import DICTIONARY_SIZE, WordList

_STUDY_LIST_SIZE = 2_000  # words, at most, in a list to be learnt, such as a class's spellings
_EASY_WORDS = 3_400  # of a frequency list's commonest words: as many as there are easy English ones


@dataclass(frozen=True, eq=False)
class WordSource:
    """The `words` section of game.yaml, with the files that it names. Its sets of words are folded."""

    settings: Mapping[str, Any]
    folding: Folding
    own_list: WordList  # from `file`
    familiar_list: WordList | None  # from `familiar`, the commonest first
    ban_list: WordList  # from `ban_file`
    _typed_by_length: dict[int, dict[str, list[str]]] = field(default_factory=dict, init=False, repr=False)

    @property
    def tier(self) -> str | None:
        """The built-in list that counts, if any."""
        tier: str | None = self.settings.get("tier", None if "file" in self.settings else "everyday")
        return tier

    @cached_property
    def name(self) -> str:
        """What to call the list in a message, such as "the family list, with words.ban"."""
        lists = [f"the {self.tier} list"] if self.tier else []
        if file := self.settings.get("file"):
            lists.append(printable(file))
        changes = [f"words.{key}" for key in ("allow", "ban", "ban_file") if self.settings.get(key)]
        return " and ".join(lists) + (f", with {listed(changes)}" if changes else "")

    @cached_property
    def banned(self) -> frozenset[str]:
        """The words of `ban` and `ban_file`."""
        return frozenset((*self.ban_list.folded, *map(self.folding.fold, self.settings.get("ban", ()))))

    @cached_property
    def allowed(self) -> frozenset[str]:
        """The words of `allow`."""
        return frozenset(map(self.folding.fold, self.settings.get("allow", ())))

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words of `file`."""
        return frozenset(self.own_list.folded)

    @cached_property
    def familiar_words(self) -> list[str]:
        """The words of `familiar` that count, the commonest first."""
        if self.familiar_list is None:
            return []
        lists = (self.own_words, *read_tiers(self.tier))
        named = dict.fromkeys(self.familiar_list.folded)
        return [word for word in named if any(word in each for each in lists)]

    @cached_property
    def easy(self) -> frozenset[str]:
        """The words that a child knows: a frequency list's commonest, or else the built-in English ones."""
        if self.familiar_list and self.familiar_list.scores:
            # A count mistakes each use of a name, and many a stray syllable, for the word that is spelt so.
            commonest = self.familiar_words[:_EASY_WORDS][: self.settings.get("familiar_top")]
            sure = (word for rank, word in enumerate(commonest) if len(word) > 2 or rank < _EASY_WORDS // 10)
            return frozenset(sure).difference(self.own_list.names)
        has_english = self.folding.language.is_english or self.settings.get("tier")
        return read_easy_words() if has_english else frozenset()

    @cached_property
    def offensive(self) -> frozenset[str]:
        """The words that are never shown, though they may count."""
        return frozenset(self.folding.fold_all(read_offensive_words(self.folding.language)))

    @cached_property
    def listed(self) -> tuple[str, ...]:
        """The designer's words that count, if they have a file that is short enough to print."""
        if not self.own_words or len(self.own_words) > DICTIONARY_SIZE:
            return ()
        return tuple(sorted((self.own_words | self.allowed) - self.banned))

    @property
    def only_listed(self) -> bool:
        """Whether players too are held to the list: every figure assumes that they know no other word."""
        return bool(self.listed) and not self.tier

    @property
    def words_to_cover(self) -> tuple[str, ...]:
        """The listed words, if they are few enough to be learnt, so that the cards should cover them."""
        return self.listed if len(self.listed) <= _STUDY_LIST_SIZE else ()

    def build_lexicon(self) -> Lexicon:
        """Return the words that the odds, the bots and the examples use."""
        family, *rarer = read_tiers(self.tier)
        top = self.settings.get("familiar_top")
        known = self.own_words if self.familiar_list is None else self.familiar_words[:top]
        familiar = family.union(known, self.allowed) - self.banned
        obscure = self.own_words.union(*rarer).difference(familiar, self.banned)
        return Lexicon(familiar, obscure, self.easy, self.offensive)

    @cached_property
    def dictionary(self) -> "WordSource":
        """The words that count at the table, as far as we know them: any tier is widened to the fullest."""
        if self.tier in (None, FULLEST_TIER):
            return self
        return replace(self, settings={**self.settings, "tier": FULLEST_TIER})

    def explain_absence(self, word: str) -> str:
        """Say what it means at the table that the `dictionary` lacks a folded word."""
        name = quoted(format_letters(word))
        if word in self.banned:
            return f"{name} is banned in this game."
        if self.only_listed:
            return f"{name} is not on this game's word list."
        return (
            f"{name} is in none of our lists, so the table's dictionary decides. If that has it, it counts."
        )

    def sort_spellings(self, words: Sequence[str]) -> list[str]:
        """Return every spelling of these folded words, in dictionary order."""
        typed = [each for word in words for each in self.list_spellings(word)]
        return sort_words(typed, self.folding.language)

    def list_spellings(self, word: str) -> list[str]:
        """Return each way that it was typed, the likeliest first: a class may learn "were" and "we're"."""

        def rank_spelling(typed: str) -> tuple[float, ...]:
            ranks = (self._familiar_ranks.get(each, math.inf) for each in (typed, typed.lower()))
            return not typed.isalpha(), min(ranks), typed not in self._familiar_ranks, not typed.islower()

        typed = sorted(self._find_typed(word), key=rank_spelling)
        return [each for n, each in enumerate(typed) if each.lower() not in map(str.lower, typed[:n])]

    def get_spelling(self, word: str) -> str:
        """Return the likeliest way that a folded word was typed."""
        typed = self._find_typed(word)
        return typed[0] if len(typed) == 1 else self.list_spellings(word)[0]

    @cached_property
    def _familiar_ranks(self) -> dict[str, int]:
        """Where each spelling first stands in the familiar file: "más" comes before "mas"."""
        typed = self.familiar_list.typed if self.familiar_list else ()
        return {word: rank for rank, word in reversed(list(enumerate(typed)))}

    def _find_typed(self, word: str) -> list[str]:
        """Return the word as the designer typed it each time, or else in lower case."""
        # Indexed by length, since few lengths of a large list are ever asked for.
        if (length := len(word)) not in self._typed_by_length:
            index = self._typed_by_length[length] = {}
            own = zip(self.own_list.folded, self.own_list.typed, strict=True)
            allowed = ((self.folding.fold(typed), typed) for typed in self.settings.get("allow", ()))
            for folded, typed in chain(own, allowed):
                if len(folded) == length:
                    index.setdefault(folded, []).append(typed)
        return self._typed_by_length[length].get(word) or [word.lower()]
