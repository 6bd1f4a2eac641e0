"""Tiebreakers: what each measures in a folded word, and how one is read from its entry."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.located import Map
from deckwright.core.wording import quoted
from deckwright.words.folding import Folding, make_sort_key, strip_accents

Score = Any  # a number or a sort key: the scores of one measure compare with each other

_DOUBLE_LETTER = re.compile(r"(.)\1")
_LETTERS_AND_VALUE = re.compile(r"[\s,;]*+([^:=]{1,200})[:=]\s*+(-?[0-9]{1,3})\b")
# By measure, the key that it needs and no other takes, and the remedy if that is missing.
_MEASURE_KEYS = {
    "letters": ("letters", "Add the letters to count."),
    "letter-values": ("values", "Add some: {QZ: 10, K: 5}."),
}


@dataclass(frozen=True, eq=False)
class LetterRules:
    """How a game's letters count, for all of its tiebreakers."""

    vowels: str
    folding: Folding
    spelling: Mapping[str, str]  # the themes' words as they were typed
    _patterns: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    @property
    def all_vowels(self) -> str:
        """The vowels, and those that tiles show with an accent."""
        shown = sorted(self.folding.shown - set(self.vowels))
        return self.vowels + "".join(letter for letter in shown if self.folding.is_vowel(letter, self.vowels))

    def classify(self, word: str) -> str:
        """Return a v for each vowel, a c for each consonant, and a space for anything else."""
        if word not in self._patterns:
            self._patterns[word] = "".join(
                "v" if self.folding.is_vowel(c, self.vowels) else "c" if c.isalpha() else " " for c in word
            )
        return self._patterns[word]

    def make_sort_key(self, word: str) -> tuple[Any, ...]:
        """Return a key for dictionary order. With no language, a shown letter such as Ñ follows its base."""
        if self.folding.language.code:
            return make_sort_key(self.spelling.get(word, word), self.folding.language)
        return tuple((strip_accents(letter), letter) for letter in word)


@dataclass(frozen=True, eq=False)
class Tiebreaker:
    """A card that says which word wins a tile that several players claim."""

    name: str
    measure: str
    prefers_highest: bool
    letters: LetterRules
    worth: Mapping[str, int]  # of each letter, for the measures that add them up
    count: int
    record: Map

    @property
    def is_judged(self) -> bool:
        """Whether the players decide, with nothing to measure."""
        return self.measure == "judged"

    def score(self, word: str) -> Score:
        """Return what this tiebreaker measures in the word. Under `judged` all words are level."""
        match self.measure:
            case "length":
                return len(word)
            case "vowels":
                return self.letters.classify(word).count("v")
            case "consonants":
                return self.letters.classify(word).count("c")
            case "distinct-letters":
                return len(set(word))
            case "double-letters":
                return len(_DOUBLE_LETTER.findall(word))
            case "consonant-run":
                return max(map(len, self.letters.classify(word).replace(" ", "v").split("v")))
            case "letters" | "letter-values":
                return sum(self.worth.get(letter, 0) for letter in word)
            case "alphabetical":
                return self.letters.make_sort_key(word)
            case "last-letter":
                return self.letters.make_sort_key(word)[-1:]
        return 0

    def pick_best(self, words: Iterable[str]) -> list[str]:
        """Return the different words that are level at the top."""
        scores = {word: self.score(word) for word in words}
        top = (max if self.prefers_highest else min)(scores.values(), default=None)
        return [word for word, score in scores.items() if score == top]


def read_tiebreaker(record: Map, letters: LetterRules, findings: list[Finding]) -> Tiebreaker:
    """Read one entry, and report keys that its measure lacks or can't use."""
    measure, at = record["measure"], record.at
    worth: dict[str, int] = {}
    if measure != "judged" and "prefer" not in record:
        findings.append(error("missing-key", at, '"prefer" is missing', "Add highest or lowest.", at))
    for owner, (key, remedy) in _MEASURE_KEYS.items():
        try:
            given = _read_worth(record.get(key, ""), key, letters.folding)
        except Mistake as mistake:
            findings.append(error(mistake.code, record.where(key), mistake.message, mistake.remedy, at))
            continue
        if owner == measure and not (worth := given):
            findings.append(error("missing-key", at, f"{quoted(key)} is missing", remedy, at))
        elif owner != measure and given:
            message = f"{quoted(key)} does nothing with the measure {measure}"
            remedy = f"Use measure: {owner}."
            findings.append(error("unknown-key", record.where_key(key), message, remedy, at))
    highest = record.get("prefer") != "lowest"
    return Tiebreaker(record["name"], measure, highest, letters, worth, record.get("count", 1), record)


def _read_worth(typed: Any, key: str, folding: Folding) -> dict[str, int]:
    """Return what each letter is worth, from the value of the key `letters` or `values`."""
    if key == "letters":
        pairs: Iterable[tuple[str, int]] = [(typed, 1)]
    else:
        pairs = _parse_values(typed) if isinstance(typed, str) else typed.items()
    worth: dict[str, int] = {}
    for letters, value in pairs:
        for letter in folding.language.upper(letters):
            folded = folding.fold(letter)
            if key == "values" and not (letter.isalpha() or letter.isspace() or letter == ","):
                remedy = "Write every letter, and a value: {QZ: 10}."
                raise Mistake("bad-value", f"{quoted(letter)} is not a letter", remedy)
            respelt = len(folded) > 1 and letter in folding.language.spelt
            if respelt or (key == "values" and folded not in ("", letter)):
                message = f"{quoted(letter)} counts as {quoted(folded)}, since no tile shows it"
                raise Mistake("bad-value", message, "Remove it here, or put it on a tile.")
            for each in filter(str.isalpha, folded):
                if worth.setdefault(each, value) != value:
                    raise Mistake("bad-value", f"{each} has two values", "Give each letter one.")
    return worth


def _parse_values(text: str) -> Iterator[tuple[str, int]]:
    """Yield letters with their value, from text as a spreadsheet's cell has it: QZ=10, K=5."""
    text = text.strip(" {},;\n")
    start = 0
    while start < len(text):
        if not (pair := _LETTERS_AND_VALUE.match(text, start)):
            raise Mistake("bad-value", f"{quoted(text[start:].strip())} gives no value", "Write QZ=10, K=5.")
        yield pair[1], int(pair[2])
        start = pair.end()
