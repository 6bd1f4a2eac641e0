"""A hunspell dictionary: its stems, and the words that their affixes make. Compounds aren't made."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckwright.core import limits
from deckwright.words.affixes import FLAGS_A_STEP, Affix, Affixes, Flags, Rule, too_many_steps, too_much

# A stem, its flags, and perhaps notes on its grammar. Lines that start with a space are comments.
_ENTRY = re.compile(r"^((?:[^\s/#\\]|\\.)(?:[^\t\n/ \\]|\\.| (?!\w\w:))*+)(?:/(\S*))?", re.MULTILINE)
_A_BATCH = 1_000  # words, whose letters are counted at one go


class Stem(NamedTuple):
    word: str
    flags: Flags


def is_hunspell(name: str, text: str) -> bool:
    """Its first line is the number of stems."""
    flagged = name.lower().endswith(".dic") or 10 * text.count("/") > text.count("\n")
    return flagged and bool(re.match(r"\s*[0-9]+\s*\n", text))


def read_stems(text: str, affixes: Affixes) -> list[Stem]:
    count = re.match(r"\s*[0-9]+\b.*", text)
    entries = _ENTRY.findall(text, count.end() if count else 0)
    return [Stem(word.strip(), affixes.flags(flags)) for word, flags in entries]


class Inflector:
    """Raises Mistake if there are too many words, or too much work in finding them."""

    def __init__(self, affixes: Affixes) -> None:
        self.affixes, self._work = affixes, 0
        self._words: list[str] = []
        self._letters = self._measured = 0
        self._rules: dict[tuple[str, bool, str], list[Rule]] = {}
        self._prefix_flags = frozenset(affixes.prefixes)
        self._special = frozenset((affixes.needs_affix, affixes.circumfix, affixes.forbidden))
        self._leads_on = self._special.union(affixes.prefixes, affixes.suffixes)

    def words(self, stems: Iterable[Stem]) -> list[str]:
        for word, flags in stems:
            if self.affixes.needs_affix not in flags:
                self._words.append(word)
            if flags:
                self._inflect(word, flags)
            self._spend(0)
        return self._words

    def _inflect(self, stem: str, flags: Flags) -> None:
        words, prefixed = self._words, not self._prefix_flags.isdisjoint(flags)
        for word, prefix in self._prefixed(stem, flags) if prefixed else ():
            if self._special.isdisjoint(prefix.flags):
                words.append(word)
            if further := tuple(flag for flag in prefix.flags if flag not in self._prefix_flags):
                self._inflect(word, further)
        for base, rule in self._fitting(stem, flags, at_end=True):
            self._spend(rule.steps)
            for suffix in rule.affixes:
                word = base + suffix.text
                if not prefixed and self._leads_on.isdisjoint(suffix.flags):  # as nearly all are
                    words.append(word)
                    continue
                words += self._finished(word, flags, (suffix,))
                for inner, second in self._fitting(word, suffix.flags, at_end=True):
                    self._spend(second.steps + len(second.affixes) * (len(suffix.flags) // FLAGS_A_STEP))
                    for last in second.affixes:
                        words += self._finished(inner + last.text, flags, (suffix, last))

    def _finished(self, word: str, flags: Flags, suffixes: tuple[Affix, ...]) -> Iterator[str]:
        """A word with its suffixes, if it can stand so, and with each prefix that they allow."""
        special, held = self.affixes, suffixes[0].flags + suffixes[-1].flags
        if special.forbidden in held:
            return
        unfinished, half = special.needs_affix in suffixes[-1].flags, special.circumfix in held
        if not unfinished and not half:
            yield word
        if suffixes[0].crosses:
            for longer, prefix in self._prefixed(word, flags + held):
                lacking = unfinished and special.needs_affix in prefix.flags
                if prefix.crosses and (special.circumfix in prefix.flags) == half and not lacking:
                    yield longer

    def _prefixed(self, word: str, flags: Flags) -> Iterator[tuple[str, Affix]]:
        for base, rule in self._fitting(word, flags, at_end=False):
            self._spend(rule.steps)
            yield from ((prefix.text + base, prefix) for prefix in rule.affixes)

    def _fitting(self, word: str, flags: Flags, at_end: bool) -> Iterator[tuple[str, Rule]]:
        """The rules that fit, each with what it leaves of the word."""
        edge, size = word[-1:] if at_end else word[:1], len(word)
        rules = [rule for flag in flags for rule in self._at_edge(flag, at_end, edge)]
        self._spend(len(flags) + len(rules))
        for rule in rules:
            if word.endswith(rule.strip) if at_end else word.startswith(rule.strip):
                pattern, length = rule.condition.pattern
                left = size - len(rule.strip)
                if (left or self.affixes.full_strip) and pattern.match(word, max(0, size - length) * at_end):
                    yield word[:left] if at_end else word[size - left :], rule

    def _at_edge(self, flag: str, at_end: bool, edge: str) -> list[Rule]:
        """A flag's rules, but for those that take off another letter than the word's outermost."""
        if (rules := self._rules.get((flag, at_end, edge))) is None:
            every = (self.affixes.suffixes if at_end else self.affixes.prefixes).get(flag, [])
            self._spend(len(every))
            rules = [rule for rule in every if (rule.strip[-1:] if at_end else rule.strip[:1]) in ("", edge)]
            self._rules[flag, at_end, edge] = rules
        return rules

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > limits.AFFIX_STEPS:
            raise too_many_steps()
        if len(self._words) > limits.WORD_FILE_LINES:
            raise too_much(f"make over {limits.WORD_FILE_LINES:,} words")
        if len(self._words) > self._measured + _A_BATCH:
            self._letters += sum(map(len, self._words[self._measured :]))
            self._measured = len(self._words)
            if self._letters > limits.AFFIX_LETTERS:
                raise too_much(f"make over {limits.AFFIX_LETTERS:,} letters")
