"""A word file, as it was found, to the words that it gives a game."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, quoted
from deckwright.languages.language import Language
from deckwright.words import left_out
from deckwright.words.affixes import Affixes
from deckwright.words.files import WordFile
from deckwright.words.folding import Folding, at_once
from deckwright.words.hunspell import Inflector, is_hunspell, read_stems
from deckwright.words.numbered import is_numbered, split_numbers

_SLOW = 200_000  # characters
_LONGEST_STEM = 4 * limits.WORD_LENGTH  # as typed, with the signs that folding drops: each form copies them


@dataclass(frozen=True, eq=False)
class WordList:
    """Its first three lists are in step. A word may come more than once."""

    typed: Sequence[str] = ()
    folded: Sequence[str] = ()
    scores: Sequence[float | None] = ()  # empty if the file has none
    names: Sequence[str] = ()  # that were left out, folded

    def commonest_first(self) -> "WordList":
        """With no scores, the first are taken to be."""
        if not self.scores:
            return self
        order = sorted(range(len(self.scores)), key=lambda n: -(self.scores[n] or 0))
        typed, folded = ([words[n] for n in order] for words in (self.typed, self.folded))
        return WordList(typed, folded, [self.scores[n] for n in order])

    def only(self, wanted: Sequence[bool]) -> "WordList":
        typed, folded = (list(compress(words, wanted)) for words in (self.typed, self.folded))
        return WordList(typed, folded, list(compress(self.scores, wanted)), self.names)


def read_word_list(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None = None
) -> WordList:
    """Acronyms, names and their like are left out, but for the kinds to `keep`. None keeps all."""
    read = _remembered if len(file.text) > _SLOW else _read
    words, found = read(file, folding.shown, folding.language, None if keep is None else frozenset(keep))
    findings += found
    return words


def _read(
    file: WordFile, shown: frozenset[str], language: Language, keep: frozenset[str] | None
) -> tuple[WordList, list[Finding]]:
    folding, findings = Folding(shown, language), list[Finding]()
    if file.text.count("\n") >= limits.WORD_FILE_LINES:
        message = f"this word file has over {limits.WORD_FILE_LINES:,} lines"
        at = Location(file.name, limits.WORD_FILE_LINES + 1)
        return WordList(), [error("limit", at, message, "Keep the words that players know.")]
    read = _dictionary if file.affixes is not None or is_hunspell(file.name, file.text) else _plain
    try:
        words = read(file, folding, findings, keep)
    except Mistake as mistake:
        return WordList(), [mistake.at(Location(file.name))]
    if not words.folded:
        message = "this word file has no words"
        findings.append(error("empty-file", Location(file.name), message, "Put one on each line."))
    return words, findings


_remembered = lru_cache(maxsize=2)(_read)  # the preview loads a game again at every save


def _plain(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None
) -> WordList:
    lines = [line.partition("#")[0].strip() for line in file.text.split("\n")]
    typed, scores = split_numbers(lines) if is_numbered(lines) else (lines, [])
    words = WordList(typed, folding.fold_all(typed), scores if any(scores) else [])
    sound = _sound(words)
    skipped = [n for n, word in enumerate(words.folded) if word and not sound[n]]
    # A count of a language's words has some numbers and signs, and only a game's own list would miss them.
    if len(skipped) > (len(lines) // 10 if keep is None and words.scores else 0):
        findings.append(_not_words([lines[n] for n in skipped], Location(file.name, skipped[0] + 1)))
    words = words.only(sound)
    kinds = _sorted_out(words, folding, keep)
    kept = _without(words, kinds)
    # One that another line gives as well is no loss.
    there = set(kept.folded) if kinds else set()
    gone = {
        kind: [words.typed[n] for n in some if words.folded[n] not in there] for kind, some in kinds.items()
    }
    findings += _about(file, gone, len(words.typed) + len(skipped))
    return replace(kept, names=[words.folded[n] for n in kinds.get("names", ())])


def _dictionary(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None
) -> WordList:
    affixes = Affixes(file.affixes or "")
    stems = read_stems(file.text, affixes)
    if file.affixes is None and len(stems) > left_out.DICTIONARY and any(stem.flags for stem in stems):
        message = "this dictionary has no .aff file beside it, so its words have no plurals or other forms"
        remedy = "Copy the .aff file of the same name too."
        findings.append(warning("missing-affixes", Location(file.name), message, remedy))
    parts = {affixes.forbidden, affixes.in_compounds}
    gone = {"parts": [stem.word for stem in stems if not parts.isdisjoint(stem.flags)]}
    forbidden = {stem.word for stem in stems if affixes.forbidden in stem.flags}
    lines, stems = len(stems), [stem for stem in stems if parts.isdisjoint(stem.flags)]
    bare = _spelt([stem.word for stem in stems], affixes, folding)
    sound = [
        is_word and len(stem.word) <= _LONGEST_STEM for stem, is_word in zip(stems, _sound(bare), strict=True)
    ]
    gone["signs"] = [stem.word for stem, is_word in zip(stems, sound, strict=True) if not is_word]
    stems, bare = list(compress(stems, sound)), bare.only(sound)
    kinds = _sorted_out(bare, folding, keep)
    if keep is not None and "abbreviations" not in keep:
        known = {place for places in kinds.values() for place in places}
        symbols = [
            n for n, stem in enumerate(stems) if affixes.symbol.issubset(stem.flags) and n not in known
        ]
        kinds["abbreviations"] = [*kinds.get("abbreviations", ()), *symbols]
    gone |= {kind: [bare.typed[n] for n in some] for kind, some in kinds.items()}
    findings += _about(file, gone, lines)
    made = Inflector(affixes).words(compress(stems, _all_but(kinds, len(stems))))
    words = _spelt([word for word in dict.fromkeys(made) if word not in forbidden], affixes, folding)
    words = words.only(_sound(words))
    # An affix can make one of a sound stem: BremserIn, or ms of the letter m.
    odd = _sorted_out(words, folding, None if keep is None else {*keep, "names", "possessives"})
    return replace(_without(words, odd), names=[bare.folded[n] for n in kinds.get("names", ())])


def _spelt(words: list[str], affixes: Affixes, folding: Folding) -> WordList:
    """Dutch dictionaries hold ij as one sign, which nobody types."""
    typed = at_once(lambda text: text.replace("ĳ", "ij").replace("Ĳ", "Ij"), words)
    if ignored := dict.fromkeys(map(ord, affixes.ignored)):
        typed = at_once(lambda text: text.translate(ignored), typed)
    return WordList(typed, folding.fold_all(typed))


def _sound(words: WordList) -> list[bool]:
    # Folding drops spaces, so columns or a whole list on one line would pass for one word.
    return [
        word.isalpha() and len(word) <= limits.WORD_LENGTH and "\t" not in typed
        for typed, word in zip(words.typed, words.folded, strict=True)
    ]


def _sorted_out(words: WordList, folding: Folding, keep: Collection[str] | None) -> dict[str, list[int]]:
    kinds = {} if keep is None else left_out.sort_out(words.typed, words.folded, folding)
    return {kind: places for kind, places in kinds.items() if kind not in (keep or ())}


def _without(words: WordList, kinds: dict[str, list[int]]) -> WordList:
    return words.only(_all_but(kinds, len(words.typed))) if kinds else words


def _all_but(kinds: dict[str, list[int]], count: int) -> list[bool]:
    wanted = [True] * count
    for place in (place for places in kinds.values() for place in places):
        wanted[place] = False
    return wanted


def _about(file: WordFile, gone: dict[str, list[str]], lines: int) -> list[Finding]:
    if not (gone := {kind: words for kind, words in gone.items() if words}):
        return []
    firsts = "|".join(re.escape(words[0]) for words in gone.values())
    first = re.search(rf"^[\W\d]{{0,30}}(?:{firsts})(?!\w)", file.text, re.MULTILINE)
    at = Location(file.name, file.text.count("\n", 0, first.end() if first else 0) + 1)
    return [warning("left-out-words", at, left_out.summary(gone, lines), left_out.remedy(gone))]


def _not_words(lines: list[str], at: Location) -> Finding:
    first, *rest = dict.fromkeys(lines)
    message = f"{quoted(first)} is not a word, so it is left out ({counted(len(lines), 'such line')})"
    others = [quoted(line, 24) for line in rest[:10]] + ["more"] * (len(rest) > 10)
    message += f"; so {'are' if others[1:] else 'is'} {listed(others)}" if others else ""
    return warning(
        "not-a-word", at, message, "Put one word on each line, with no digits, commas or other signs."
    )
