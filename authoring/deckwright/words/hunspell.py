"""A hunspell dictionary: its stems, and the words that their affixes make. Compounds aren't made.

The .dic file lists stems with flags, as in `cat/S`. The .aff file says which prefixes and suffixes each flag
stands for, as in `SFX S y ies [^aeiou]y`: the flag, the letters to strip, those to add, and a condition.
Everything here raises Mistake when a dictionary passes one of the limits.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.budget import Budget
from deckwright.core.errors import Mistake

Flags = tuple[str, ...]

_FLAGS_PER_STEP = 16  # looking through them is quick
_BATCH_SIZE = 1_000  # words, whose letters are counted at one go

_FLAG_PATTERNS = {"long": "..", "num": "[0-9]+"}  # by the setting FLAG; otherwise a flag is one character
_CONDITION_LETTER = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
# The l' of l'eau, an English 's and the hyphen of a compound make no new word for a game.
_JOINER = re.compile("[-'’]")
# A stem, its flags, and perhaps notes on its grammar. Lines that start with a space are comments.
_ENTRY = re.compile(r"^((?:[^\s/#\\]|\\.)(?:[^\t\n/ \\]|\\.| (?!\w\w:))*+)(?:/(\S*))?", re.MULTILINE)


class Stem(NamedTuple):
    """One entry of a .dic file."""

    word: str
    flags: Flags


@dataclass(frozen=True)
class _Affix:
    text: str
    flags: Flags  # of the affixes that may go with it, and those that are special
    crosses: bool  # whether it may go with one at the word's other end


@dataclass
class _Condition:
    typed: str

    @cached_property
    def pattern(self) -> tuple[re.Pattern[str], int]:
        """The condition compiled, and the number of letters that it looks at."""
        letters = [
            f"[{negated}{re.escape(among)}]" if among else "." if letter == "." else re.escape(letter)
            for negated, among, letter in _CONDITION_LETTER.findall(self.typed)
        ]
        return re.compile("".join(letters)), len(letters)


@dataclass
class _Rule:
    """The affixes of one flag that fit the same words, and take the same letters off them."""

    strip: str
    condition: _Condition
    affixes: list[_Affix] = field(default_factory=list)
    steps: int = 0  # to put them all on a word


def _make_limit_error(excess: str) -> Mistake:
    remedy = "Use a plain list; or, for its stems alone, a copy with no .aff file."
    return Mistake("limit", f"this dictionary's affixes {excess}", remedy)


def _make_budget(most: int, verb: str, unit: str) -> Budget:
    return Budget(most, refusal=lambda: _make_limit_error(f"{verb} over {most:,} {unit}"))


class Affixes:
    """An .aff file. What hunspell needs only for compounds and suggestions is passed over."""

    def __init__(self, text: str) -> None:
        lines = [words for line in text.split("\n") if (words := line.split()) and words[0].isupper()]
        settings = {words[0]: words[1] if len(words) > 1 else "" for words in lines}
        self.may_strip_all = "FULLSTRIP" in settings
        self.ignored_letters = settings.get("IGNORE", "")
        # The special flags, which stand for no affix.
        self.circumfix = settings.get("CIRCUMFIX", "")
        self.forbidden = settings.get("FORBIDDENWORD", "")
        self.needs_affix = settings.get("NEEDAFFIX", settings.get("PSEUDOROOT", ""))
        self.only_in_compounds = settings.get("ONLYINCOMPOUND", "")
        # Never in capitals and never suggested: how a dictionary marks a unit's symbol, such as g and its kg.
        self.symbol_flags = frozenset(settings.get(key, "") for key in ("KEEPCASE", "NOSUGGEST"))
        self._flag_pattern = _FLAG_PATTERNS.get(settings.get("FLAG", ""), ".")
        self._aliases = [words[1] for words in lines if words[0] == "AF" and len(words) > 1][1:]
        self._flags: dict[str, Flags] = {}
        self._conditions: dict[str, _Condition] = {}
        self._steps = _make_budget(limits.AFFIX_STEPS, "take", "steps")
        self.prefixes = self._read_rules([words for words in lines if words[0] == "PFX"])
        self.suffixes = self._read_rules([words for words in lines if words[0] == "SFX"])
        if sum(map(len, self._conditions)) > limits.AFFIX_CONDITIONS:  # each is slow to compile
            raise _make_limit_error(f"have over {limits.AFFIX_CONDITIONS:,} characters of conditions")

    def read_flags(self, typed: str) -> Flags:
        """Return the flags that are typed after a slash, or that a number there stands for."""
        if typed not in self._flags:
            text = typed
            if typed.isdecimal() and len(typed) < 9 and 0 < int(typed) <= len(self._aliases):
                text = self._aliases[int(typed) - 1]
                self._steps.spend(len(text))
            self._flags[typed] = tuple(map(sys.intern, dict.fromkeys(re.findall(self._flag_pattern, text))))
        self._steps.spend(len(self._flags[typed]))  # an alias of one digit can stand for a great many
        return self._flags[typed]

    def _read_rules(self, lines: list[list[str]]) -> dict[str, list[_Rule]]:
        """Return each flag's rules. A flag's heading, such as `SFX S Y 4`, says whether its affixes cross."""
        crosses: dict[str, bool] = {}
        rules: dict[str, dict[tuple[str, str], _Rule]] = defaultdict(dict)
        for _, flag, strip, added, *rest in (words for words in lines if len(words) >= 4):
            if strip in ("Y", "N") and added.isdecimal() and (flag not in crosses or added != "0"):
                crosses[flag] = strip == "Y"
                continue
            text, _, typed_flags = added.partition("/")
            flags = self.read_flags(typed_flags)
            condition = rest[0] if rest else "."
            too_long = max(len(text), len(condition) // 8) > limits.WORD_LENGTH
            if too_long or _JOINER.search(text) or self.only_in_compounds in flags:
                continue
            shared = self._conditions.setdefault(condition, _Condition(condition))
            rule = rules[flag].setdefault((strip, condition), _Rule("" if strip == "0" else strip, shared))
            rule.steps += 1 + len(flags) // _FLAGS_PER_STEP
            rule.affixes.append(_Affix("" if text == "0" else text, flags, crosses.get(flag, False)))
        return {flag: list(own.values()) for flag, own in rules.items()}


def is_hunspell(name: str, text: str) -> bool:
    """Return whether a file looks like a .dic, whose first line is the number of stems."""
    has_flags = name.lower().endswith(".dic") or 10 * text.count("/") > text.count("\n")
    return has_flags and bool(re.match(r"\s*[0-9]+\s*\n", text))


def read_stems(text: str, affixes: Affixes) -> list[Stem]:
    """Return the entries of a .dic file."""
    count = re.match(r"\s*[0-9]+\b.*", text)
    entries = _ENTRY.findall(text, count.end() if count else 0)
    return [Stem(word.strip(), affixes.read_flags(flags)) for word, flags in entries]


class Inflector:
    """Puts a dictionary's affixes on its stems: up to two suffixes, and a prefix."""

    def __init__(self, affixes: Affixes) -> None:
        self.affixes = affixes
        self._words: list[str] = []
        self._steps = _make_budget(limits.AFFIX_STEPS, "take", "steps")
        self._letters = _make_budget(limits.AFFIX_LETTERS, "make", "letters")
        self._words_paid_for = 0  # those whose letters have been counted
        self._rules: dict[tuple[str, bool, str], list[_Rule]] = {}
        self._prefix_flags = frozenset(affixes.prefixes)
        self._special_flags = frozenset((affixes.needs_affix, affixes.circumfix, affixes.forbidden))
        self._active_flags = self._special_flags.union(affixes.prefixes, affixes.suffixes)

    def make_words(self, stems: Iterable[Stem]) -> list[str]:
        """Return every form of every stem. A word may come more than once."""
        for word, flags in stems:
            if self.affixes.needs_affix not in flags:
                self._words.append(word)
            if flags:
                self._inflect(word, flags)
            self._spend(0)
        return self._words

    def _inflect(self, stem: str, flags: Flags) -> None:
        words = self._words
        if takes_prefix := not self._prefix_flags.isdisjoint(flags):
            for word, prefix in self._add_prefixes(stem, flags):
                if self._special_flags.isdisjoint(prefix.flags):
                    words.append(word)
                if further := tuple(flag for flag in prefix.flags if flag not in self._prefix_flags):
                    self._inflect(word, further)
        for base, rule in self._match_rules(stem, flags, at_end=True):
            self._spend(rule.steps)
            for suffix in rule.affixes:
                word = base + suffix.text
                if not takes_prefix and self._active_flags.isdisjoint(suffix.flags):  # as nearly all are
                    words.append(word)
                    continue
                words += self._finish_word(word, flags, (suffix,))
                for inner, second in self._match_rules(word, suffix.flags, at_end=True):
                    self._spend(second.steps + len(second.affixes) * (len(suffix.flags) // _FLAGS_PER_STEP))
                    for last in second.affixes:
                        words += self._finish_word(inner + last.text, flags, (suffix, last))

    def _finish_word(self, word: str, flags: Flags, suffixes: tuple[_Affix, ...]) -> Iterator[str]:
        """Yield a word that has its suffixes, if it can stand so, and with each prefix that they allow."""
        affixes = self.affixes
        suffix_flags = suffixes[0].flags + suffixes[-1].flags
        if affixes.forbidden in suffix_flags:
            return
        needs_more = affixes.needs_affix in suffixes[-1].flags
        is_circumfix = affixes.circumfix in suffix_flags
        if not needs_more and not is_circumfix:
            yield word
        if suffixes[0].crosses:
            for longer, prefix in self._add_prefixes(word, flags + suffix_flags):
                unfinished = needs_more and affixes.needs_affix in prefix.flags
                if prefix.crosses and (affixes.circumfix in prefix.flags) == is_circumfix and not unfinished:
                    yield longer

    def _add_prefixes(self, word: str, flags: Flags) -> Iterator[tuple[str, _Affix]]:
        for base, rule in self._match_rules(word, flags, at_end=False):
            self._spend(rule.steps)
            yield from ((prefix.text + base, prefix) for prefix in rule.affixes)

    def _match_rules(self, word: str, flags: Flags, at_end: bool) -> Iterator[tuple[str, _Rule]]:
        """Yield the rules that fit the word's end or its start, each after what it leaves of the word."""
        edge = word[-1:] if at_end else word[:1]
        size = len(word)
        rules = [rule for flag in flags for rule in self._find_rules_at_edge(flag, at_end, edge)]
        self._spend(len(flags) + len(rules))
        for rule in rules:
            if word.endswith(rule.strip) if at_end else word.startswith(rule.strip):
                pattern, length = rule.condition.pattern
                left = size - len(rule.strip)
                start = size - length if at_end and size > length else 0
                if (left or self.affixes.may_strip_all) and pattern.match(word, start):
                    yield word[:left] if at_end else word[size - left :], rule

    def _find_rules_at_edge(self, flag: str, at_end: bool, edge: str) -> list[_Rule]:
        """Return a flag's rules, but for those that take off another letter than the word's outermost."""
        if (rules := self._rules.get((flag, at_end, edge))) is None:
            every = (self.affixes.suffixes if at_end else self.affixes.prefixes).get(flag, [])
            self._spend(len(every))
            rules = [rule for rule in every if (rule.strip[-1:] if at_end else rule.strip[:1]) in ("", edge)]
            self._rules[flag, at_end, edge] = rules
        return rules

    def _spend(self, steps: int) -> None:
        """Pay for some steps, and hold the words made so far to their limits."""
        self._steps.spend(steps)
        count = len(self._words)
        if count > limits.WORD_FILE_LINES:
            raise _make_limit_error(f"make over {limits.WORD_FILE_LINES:,} words")
        if count > self._words_paid_for + _BATCH_SIZE:
            self._letters.spend(sum(map(len, self._words[self._words_paid_for :])))
            self._words_paid_for = count
