"""A hunspell .aff file: the prefixes and suffixes that a dictionary's flags stand for."""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from deckwright.core import limits
from deckwright.core.errors import Mistake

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
