"""A word file, as it was found, to the words that it gives a game."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, islice, pairwise, takewhile

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.words.files import WordFile
from deckwright.words.folding import Folding, at_once
from deckwright.words.hunspell import Affixes, Inflector, is_hunspell, read_stems
from deckwright.words.language import Language

# --- Word lists with a number on each line: a score, a count or a rank.

_NUMBER, _GAP = r"\d{1,18}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?", r"(?:[ ]*+[;,\t][ \t]*+|[ ]++)"
# cat;50, cat;50;a clue, cat 1234, 1234 cat, 7. cat, and a rank, a word and a count.
_LINE = re.compile(
    rf"""(?:"?({_NUMBER})"?(?:[.)][ \t]*+|{_GAP}))?"?([^\t;,"]{{1,200}}?)"?"""
    rf"""(?:{_GAP}"?(-?{_NUMBER})"?(?:[;,\t].*| [0-9. ]*)?)?[;,]*"""
)
# A cell that is a number with marks in it. After a comma, another comma would start a column.
_MARKED = re.compile(
    r"""(?<![^\n\t;" ])(?<!, )\d{1,18}+(?:[.,'’\xa0\u202f]\d{1,30}+){1,6}(?![^\n\t;" ])"""
    r"""|(?<=[\t;"])\d{1,3}(?: \d{3}){1,6}(?![^\n\t;"])"""
)
_LOOKED_AT, _HEADING = 1_000, 20  # lines


def is_numbered(lines: list[str]) -> bool:
    """By most of its first lines, so that one "route 66" in a plain list is no word with a score."""
    top = _tidied(list(islice(filter(None, lines), _LOOKED_AT)))
    first = [_LINE.fullmatch(line) for line in top if line]
    return 2 * sum(bool(match and (match[1] or match[3])) for match in first) > len(first)


def split_numbers(lines: list[str]) -> tuple[list[str], list[float | None]]:
    """Each line's word and its score. A line that can't be parted is kept whole, and a heading is blanked."""
    words, leading, scores = list[str](), list[float | None](), list[float | None]()
    for line in (lines := _tidied(lines)):
        match = _LINE.fullmatch(line)
        words.append(match[2] if match else line)
        leading.append(float(match[1]) if match and match[1] else None)
        scores.append(float(match[3]) if match and match[3] else None)
    for number, line in enumerate(takewhile(lambda line: not re.search(r"\d", line), lines[:_HEADING])):
        if re.search(r"[\s;,=]", line):
            words[number] = ""
    ranks = [number for number in leading if number is not None]
    counted = all(score is None for score in scores) and any(a >= b for a, b in pairwise(ranks))
    return words, leading if counted else scores


def _tidied(lines: list[str]) -> list[str]:
    """Without a spreadsheet's empty cells at the ends, and with numbers as Python writes them."""
    text = "\n".join(line.strip(";,") for line in lines)
    numbers = _MARKED.findall(text)
    decimal = {mark for mark in ".," if not _parts_thousands(mark, numbers, text)}
    marks = {ord(mark): "." if mark in decimal else "" for mark in ".,'’\xa0\u202f "}
    return _MARKED.sub(lambda number: number[0].translate(marks), text).split("\n")


def _parts_thousands(mark: str, numbers: list[str], text: str) -> bool:
    """5.120 is a count beside 87 or 1.200.000, and a score beside 4.25 or only its like."""
    marked = [number for number in numbers if mark in number]
    grouped = re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?")
    if not marked or not all(map(grouped.fullmatch, marked)):
        return False
    if mark == "," or any(len(re.findall(r"\D", number)) > 1 for number in marked):
        return True
    leads = re.search(r'(?m)^"?\d+\.\d', text)  # a rank in another column tells nothing
    return bool(re.search(r'(?m)^"?\d{1,3}[\t; "]' if leads else r'(?m)[\t;," ]\d{1,3}"?$', text))


# --- What a word list holds that is no word for a game: acronyms, names and their like.

DICTIONARY = 10_000  # words: a longer list stands for a dictionary, and wasn't picked word by word
_HOUSE_STYLE = 2 / 3  # if more of a list is written some way, that way tells nothing
_LONGEST_ABBREVIATION = 6

# By the names that `words.keep` has for them, and then those that can't be kept.
_KINDS = {
    "acronyms": ("acronym", ""),
    "names": ("name", ""),
    "abbreviations": ("abbreviation or fragment", "abbreviations or fragments"),
    "possessives": ("possessive", ""),
    "parts": ("form for compounds only, or forbidden", "forms for compounds only, or forbidden"),
    "signs": ("with digits or signs", "with digits or signs"),
}


def sort_out(typed: Sequence[str], folded: Sequence[str], folding: Folding) -> dict[str, list[int]]:
    """By kind, their places in the list."""
    language, large = folding.language, len(typed) > DICTIONARY
    vowels, longest = f"{language.vowels}Y", _LONGEST_ABBREVIATION * (large and language.needs_vowel)
    found: dict[str, list[int]] = defaultdict(list)
    for place, word in enumerate(typed):
        kind = "" if word.isalpha() and word.islower() else _kind(word, large, language.possessive)
        if kind in ("", "names") and 1 < len(word) <= longest:  # Dr and Kfz too, where names stay
            kind = kind if any(folding.is_vowel(each, vowels) for each in folded[place]) else "abbreviations"
        if kind:
            found[kind].append(place)
    written_out = len(typed) - len(found["acronyms"])
    if not language.code or language.capital_nouns or len(found["names"]) > _HOUSE_STYLE * written_out:
        found["names"] = []
    return {kind: places for kind, places in found.items() if 0 < len(places) <= _HOUSE_STYLE * len(typed)}


def _kind(word: str, large: bool, possessive: str) -> str:
    if not (rest := word[1:]):
        return ""
    if not rest.islower() and any(before.isalpha() and letter.isupper() for before, letter in pairwise(word)):
        return "acronyms"
    if large and (word[-1] in ".-" or word[0] == "-"):
        return "abbreviations"
    if word[0].isupper() and not word.startswith(("I'", "I’")):
        return "names"
    return "possessives" if large and possessive and word.replace("’", "'").endswith(possessive) else ""


def summary(gone: Mapping[str, Sequence[str]], lines: int) -> str:
    kinds = [
        f"{counted(len(words), *_KINDS[kind])} ({printable(', '.join(word[:24] for word in _some(words)))})"
        for kind in _KINDS
        if (words := gone.get(kind))
    ]
    total = sum(map(len, gone.values()))
    return (
        f"{total:,} of its {counted(lines, 'line')} {'is' if total == 1 else 'are'} left out: {listed(kinds)}"
    )


def _some(words: Sequence[str]) -> Sequence[str]:
    return words if len(words) <= 4 else [*words[:: len(words) // 3][:3], "…"]


def remedy(kinds: Collection[str]) -> str:
    keep = [kind for kind in list(_KINDS)[:4] if kind in kinds]
    way_out = f" To keep them, write `keep: [{', '.join(keep)}]` under words; to keep a few, use allow."
    return f"If that is right, write `accept: [left-out-words]` in game.yaml.{way_out * bool(keep)}"


# --- A word file, as it was found, to the words that it gives a game.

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
    if file.affixes is None and len(stems) > DICTIONARY and any(stem.flags for stem in stems):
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
    kinds = {} if keep is None else sort_out(words.typed, words.folded, folding)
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
    return [warning("left-out-words", at, summary(gone, lines), remedy(gone))]


def _not_words(lines: list[str], at: Location) -> Finding:
    first, *rest = dict.fromkeys(lines)
    message = f"{quoted(first)} is not a word, so it is left out ({counted(len(lines), 'such line')})"
    others = [quoted(line, 24) for line in rest[:10]] + ["more"] * (len(rest) > 10)
    message += f"; so {'are' if others[1:] else 'is'} {listed(others)}" if others else ""
    return warning(
        "not-a-word", at, message, "Put one word on each line, with no digits, commas or other signs."
    )
