"""Where a game's words came from: what to call its list, and how the designer typed each word."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from deckwright.core.wording import printable
from deckwright.words.folding import Folding
from deckwright.words.lexicon import Lexicon, build_lexicon, tier_of, typed_word

SHORT = 2_000  # words: a list to be learnt, such as a class's spellings, which the cards should cover
PRINTED = 10_000  # words: a longer list stands for a dictionary, and nobody wants it on paper


@dataclass(frozen=True, eq=False)
class WordSource:
    settings: Mapping[str, Any]  # the `words` section of game.yaml
    text: str  # of the designer's own file
    own: tuple[str, ...]  # its different words, folded
    folding: Folding

    def lexicon(self, *more: str) -> Lexicon:
        return build_lexicon(self.settings, (*self.own, *more), self.folding)

    @cached_property
    def name(self) -> str:
        tier, file = tier_of(self.settings), self.settings.get("file")
        lists = [f"the {tier} list"] * bool(tier) + [printable(file or "")] * bool(file)
        changes = [f"words.{key}" for key in ("allow", "ban") if self.settings.get(key)]
        return " and ".join(lists) + (f", with {' and '.join(changes)}" if changes else "")

    @cached_property
    def listed(self) -> tuple[str, ...]:
        """The designer's words that count, if they have a file that is short enough to print."""
        if not self.own or len(self.own) > PRINTED:
            return ()
        allowed, banned = (map(self.folding.fold, self.settings.get(key, ())) for key in ("allow", "ban"))
        return tuple(sorted({*self.own, *allowed}.difference(banned)))

    @property
    def only_listed(self) -> bool:
        """Whether players too are held to the list: every figure assumes that they know no other word."""
        return bool(self.listed) and not tier_of(self.settings)

    @property
    def to_cover(self) -> tuple[str, ...]:
        return self.listed if len(self.listed) <= SHORT else ()

    def spellings(self, word: str) -> list[str]:
        """Each way that it was typed, the plainest first: a class may be learning both "were" and "we're"."""
        typed = sorted(
            self._typed.get(word, [word.lower()]), key=lambda each: (not each.isalpha(), not each.islower())
        )
        return [each for n, each in enumerate(typed) if each.lower() not in map(str.lower, typed[:n])]

    def as_typed(self, word: str) -> str:
        typed = self._typed.get(word)
        return word.lower() if typed is None else self.spellings(word)[0] if typed[1:] else typed[0]

    @cached_property
    def _typed(self) -> dict[str, list[str]]:
        typed: dict[str, list[str]] = {}
        for word in dict.fromkeys([*map(typed_word, self.text.split("\n")), *self.settings.get("allow", ())]):
            typed.setdefault(self.folding.fold(word), []).append(word)
        return typed
