"""Tiebreakers, from their entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error
from deckwright.core.located import Map
from deckwright.core.wording import quoted
from deckwright.games.tidbit.measures import Letters, Value, measure
from deckwright.words.folding import Folding

# The key that a measure needs, and no other takes.
_OWN_KEYS = {
    "letters": ("letters", "Add the letters to count."),
    "letter-values": ("values", "Add some: {QZ: 10, K: 5}."),
}
_PAIR = re.compile(r"[\s,;]*+([^:=]{1,200})[:=]\s*+(-?[0-9]{1,3})\b")


@dataclass(frozen=True, eq=False)
class Tiebreaker:
    name: str
    measure: str
    highest: bool
    letters: Letters
    worth: Mapping[str, int]  # of each letter, for the measures that add them up
    count: int
    record: Map

    @property
    def judged(self) -> bool:
        return self.measure == "judged"

    def value(self, word: str) -> Value:
        return measure(self.measure, word, self.letters, self.worth)

    def best(self, words: Iterable[str]) -> list[str]:
        """All that are level at the top."""
        values: dict[str, Any] = {word: self.value(word) for word in words}
        top = (max if self.highest else min)(values.values(), default=None)
        return [word for word, value in values.items() if value == top]


def read_tiebreaker(record: Map, letters: Letters, findings: list[Finding]) -> Tiebreaker:
    name, at, worth = record["measure"], record.at, dict[str, int]()
    if name != "judged" and "prefer" not in record:
        findings.append(error("missing-key", at, '"prefer" is missing', "Add highest or lowest.", at))
    for owner, (key, remedy) in _OWN_KEYS.items():
        try:
            own = _worth(record.get(key, ""), key, letters.folding)
        except Mistake as mistake:
            findings.append(error(mistake.code, record.where(key), mistake.message, mistake.remedy, at))
            continue
        if owner == name and not (worth := own):
            findings.append(error("missing-key", at, f"{quoted(key)} is missing", remedy, at))
        elif owner != name and own:
            message = f"{quoted(key)} does nothing with the measure {name}"
            findings.append(
                error("unknown-key", record.where_key(key), message, f"Use measure: {owner}.", at)
            )
    return Tiebreaker(
        record["name"], name, record.get("prefer") != "lowest", letters, worth, record.get("count", 1), record
    )


def _worth(typed: Any, key: str, folding: Folding) -> dict[str, int]:
    worth: dict[str, int] = {}
    for some, value in (
        [(typed, 1)] if key == "letters" else _pairs(typed) if isinstance(typed, str) else typed.items()
    ):
        for letter in folding.language.upper(some):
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


def _pairs(text: str) -> Iterator[tuple[str, int]]:
    """As a spreadsheet's cell has them: QZ=10, K=5."""
    text, start = text.strip(" {},;\n"), 0
    while start < len(text):
        if not (pair := _PAIR.match(text, start)):
            raise Mistake("bad-value", f"{quoted(text[start:].strip())} gives no value", "Write QZ=10, K=5.")
        yield pair[1], int(pair[2])
        start = pair.end()
