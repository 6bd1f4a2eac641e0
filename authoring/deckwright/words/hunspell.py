"""A hunspell dictionary: its stems, and the words that their affixes make. Compounds aren't made."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckwright.core import limits
from deckwright.core.errors import Mistake

# --- A hunspell .aff file: the prefixes and suffixes that a dictionary's flags stand for.

Flags = tuple[str, ...]

FLAGS_A_STEP = 16  # looking through them is quick

_PLACE = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
# The l' of l'eau, an English 's and the hyphen of a compound make no new word for a game.
_JOINED = re.compile("[-'’]")
_SPECIAL = ("CIRCUMFIX", "FORBIDDENWORD", "NEEDAFFIX", "ONLYINCOMPOUND")


@dataclass(frozen=True)
class Affix:
    text: str
    flags: Flags  # of the affixes that may go with it, and those that are special
    crosses: bool  # whether it may go with one at the word's other end


@dataclass
class Condition:
    typed: str

    @cached_property
    def pattern(self) -> tuple[re.Pattern[str], int]:
        """With the number of letters that it looks at."""
        places = [
            f"[{negated}{re.escape(among)}]" if among else "." if letter == "." else re.escape(letter)
            for negated, among, letter in _PLACE.findall(self.typed)
        ]
        return re.compile("".join(places)), len(places)


@dataclass
class Rule:
    """The affixes of one flag that fit the same words, and take the same letters off them."""

    strip: str
    condition: Condition
    affixes: list[Affix] = field(default_factory=list)
    steps: int = 0  # to put them all on a word


def too_much(what: str) -> Mistake:
    remedy = "Use a plain list; or, for its stems alone, a copy with no .aff file."
    return Mistake("limit", f"this dictionary's affixes {what}", remedy)


def too_many_steps() -> Mistake:
    return too_much(f"take over {limits.AFFIX_STEPS:,} steps")


class Affixes:
    """What hunspell needs only for compounds and suggestions is passed over. Raises Mistake at a limit."""

    def __init__(self, text: str) -> None:
        lines = [words for line in text.split("\n") if (words := line.split()) and words[0].isupper()]
        said = {words[0]: words[1] if words[1:] else "" for words in lines}
        self._flag_type, self.full_strip, self.ignored = (
            said.get("FLAG"),
            "FULLSTRIP" in said,
            said.get("IGNORE", ""),
        )
        said.setdefault("NEEDAFFIX", said.get("PSEUDOROOT", ""))
        self.circumfix, self.forbidden, self.needs_affix, self.in_compounds = (
            said.get(key, "") for key in _SPECIAL
        )
        # Never in capitals and never suggested: how a dictionary marks a unit's symbol, such as g and its kg.
        self.symbol = frozenset(said.get(key, "") for key in ("KEEPCASE", "NOSUGGEST"))
        self._aliases = [words[1] for words in lines if words[0] == "AF" and words[1:]][1:]
        self._flags: dict[str, Flags] = {}
        self._conditions: dict[str, Condition] = {}
        self._work = 0
        self.prefixes, self.suffixes = (
            self._rules([w for w in lines if w[0] == end]) for end in ("PFX", "SFX")
        )
        if sum(map(len, self._conditions)) > limits.AFFIX_CONDITIONS:  # each is slow to compile
            raise too_much(f"have over {limits.AFFIX_CONDITIONS:,} characters of conditions")

    def flags(self, typed: str) -> Flags:
        if typed not in self._flags:
            aliased = typed.isdecimal() and len(typed) < 9 and 0 < int(typed) <= len(self._aliases)
            text = self._aliases[int(typed) - 1] if aliased else typed
            each = {"long": "..", "num": "[0-9]+"}.get(self._flag_type or "", ".")
            self._flags[typed] = tuple(map(sys.intern, dict.fromkeys(re.findall(each, text))))
            self._work += len(text) * aliased
        self._work += len(self._flags[typed])  # an alias of one digit can stand for a great many
        if self._work > limits.AFFIX_STEPS:
            raise too_many_steps()
        return self._flags[typed]

    def _rules(self, lines: list[list[str]]) -> dict[str, list[Rule]]:
        crosses: dict[str, bool] = {}
        rules: dict[str, dict[tuple[str, str], Rule]] = defaultdict(dict)
        for _, flag, strip, added, *rest in (words for words in lines if len(words) >= 4):
            if strip in ("Y", "N") and added.isdecimal() and (flag not in crosses or added != "0"):
                crosses[flag] = strip == "Y"
                continue
            text, _, typed = added.partition("/")
            flags, condition = self.flags(typed), rest[0] if rest else "."
            if _JOINED.search(text) or max(len(text), len(condition) // 8) > limits.WORD_LENGTH:
                continue
            if self.in_compounds not in flags:
                shared = self._conditions.setdefault(condition, Condition(condition))
                rule = rules[flag].setdefault((strip, condition), Rule(_unless_zero(strip), shared))
                rule.steps += 1 + len(flags) // FLAGS_A_STEP
                rule.affixes.append(Affix(_unless_zero(text), flags, crosses.get(flag, False)))
        return {flag: list(own.values()) for flag, own in rules.items()}


def _unless_zero(text: str) -> str:
    return "" if text == "0" else text


# --- A hunspell dictionary: its stems, and the words that their affixes make. Compounds aren't made.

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
