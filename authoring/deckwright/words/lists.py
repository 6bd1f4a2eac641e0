"""Reading a word file as it was found: a plain list, a list with scores or counts, or a hunspell dictionary.

What is no word for a game, such as an acronym or a name, is left out and reported.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, compress, islice, pairwise, takewhile

from deckwright.core import limits
from deckwright.core.errors import Mistake
from deckwright.core.findings import Finding, error, warning
from deckwright.core.located import Location
from deckwright.core.wording import counted, listed, printable, quoted
from deckwright.words.folding import Folding, change_in_bulk
from deckwright.words.hunspell import Affixes, Inflector, is_hunspell, read_stems
from deckwright.words.language import Language
from deckwright.words.lexicon import WordFile, is_english_word, read_easy_words
from deckwright.words.typed_lists import find_words, strip_numbering

_Unwanted = dict[str, list[int]]  # by kind, the indexes of a list's words to leave out

DICTIONARY_SIZE = 10_000  # words: a longer list stands for a dictionary, and wasn't picked word by word
_WORTH_CACHING = 200_000  # characters
_LONGEST_STEM = 4 * limits.WORD_LENGTH  # as typed, with the signs that folding drops: each form copies them
_LONGEST_ABBREVIATION = 6
_HOUSE_STYLE = 2 / 3  # if more of a list is written some way, that way tells nothing

# The kinds of unwanted word, each with what to call one and several. `words.keep` can name the first lot.
_KEEPABLE_KINDS = {
    "acronyms": ("acronym", ""),
    "names": ("name", ""),
    "abbreviations": ("abbreviation or fragment", "abbreviations or fragments"),
    "possessives": ("possessive", ""),
}
_KINDS = _KEEPABLE_KINDS | {
    "parts": ("form for compounds only, or forbidden", "forms for compounds only, or forbidden"),
    "signs": ("with digits or signs", "with digits or signs"),
}

_LINES_SAMPLED = 1_000  # to tell whether a list has numbers
_LONGEST_HEADING = 20  # lines
_NUMBER = r"\d{1,18}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?"
_GAP = r"(?:[ ]*+[;,\t][ \t]*+|[ ]++)"
# cat;50, cat;50;a clue, cat 1234, 1234 cat, 7. cat, and a rank, a word and a count.
_NUMBERED_LINE = re.compile(
    rf"""(?:"?(?P<before>{_NUMBER})"?(?:[.)][ \t]*+|{_GAP}))?"?(?P<word>[^\t;,"]{{1,200}}?)"?"""
    rf"""(?:{_GAP}"?(?P<after>-?{_NUMBER})"?(?:[;,\t].*| [0-9. ]*)?)?[;,]*"""
)
# A cell that is a number with separators in it. After a comma, another comma would start a column.
_SEPARATED_NUMBER = re.compile(
    r"""(?<![^\n\t;" ])(?<!, )\d{1,18}+(?:[.,'’\xa0\u202f]\d{1,30}+){1,6}(?![^\n\t;" ])"""
    r"""|(?<=[\t;"])\d{1,3}(?: \d{3}){1,6}(?![^\n\t;"])"""
)


@dataclass(frozen=True, eq=False)
class WordList:
    """A file's words. `typed`, `folded` and `scores` are in step, and a word may come more than once."""

    typed: Sequence[str] = ()
    folded: Sequence[str] = ()
    scores: Sequence[float | None] = ()  # empty if the file has none
    names: Sequence[str] = ()  # that were left out, folded

    def sort_by_score(self) -> "WordList":
        """Return the list with its commonest words first. With no scores, it is taken to be so already."""
        if not self.scores:
            return self
        order = sorted(range(len(self.scores)), key=lambda n: -(self.scores[n] or 0))
        typed, folded = ([words[n] for n in order] for words in (self.typed, self.folded))
        return WordList(typed, folded, [self.scores[n] for n in order])

    def select(self, mask: Sequence[bool]) -> "WordList":
        """Return the words for which the mask is true."""
        typed, folded = (list(compress(words, mask)) for words in (self.typed, self.folded))
        return WordList(typed, folded, list(compress(self.scores, mask)), self.names)


def read_word_list(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None = None
) -> WordList:
    """Return a file's words, less acronyms, names and such, but for the kinds to `keep`. None keeps all."""
    read = _read_cached if len(file.text) > _WORTH_CACHING else _read_file
    words, found = read(file, folding.shown, folding.language, None if keep is None else frozenset(keep))
    findings += found
    return words


def _read_file(
    file: WordFile, shown: frozenset[str], language: Language, keep: frozenset[str] | None
) -> tuple[WordList, list[Finding]]:
    if file.text.count("\n") >= limits.WORD_FILE_LINES:
        message = f"this word file has over {limits.WORD_FILE_LINES:,} lines"
        at = Location(file.name, limits.WORD_FILE_LINES + 1)
        return WordList(), [error("limit", at, message, "Keep the words that players know.")]
    findings: list[Finding] = []
    read = _read_dictionary if file.affixes is not None or is_hunspell(file.name, file.text) else _read_plain
    try:
        words = read(file, Folding(shown, language), findings, keep)
    except Mistake as mistake:
        return WordList(), [mistake.to_finding(Location(file.name))]
    if not words.folded:
        message = "this word file has no words"
        findings.append(error("empty-file", Location(file.name), message, "Put one on each line."))
    return words, findings


_read_cached = lru_cache(maxsize=2)(_read_file)  # the preview loads a game again at every save


def _read_plain(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None
) -> WordList:
    lines = strip_numbering([line.partition("#")[0].strip() for line in file.text.split("\n")])
    typed, scores = _split_scores(lines) if _has_numbers(lines) else (find_words(file, lines, findings), [])
    words = WordList(typed, folding.fold_all(typed), scores if any(scores) else [])
    valid = _mask_valid(words)
    skipped = [n for n, word in enumerate(words.folded) if word and not valid[n]]
    # A count of a language's words has some numbers and signs, and only a game's own list would miss them.
    if len(skipped) > (len(lines) // 10 if keep is None and words.scores else 0):
        texts = [lines[n] if n < len(lines) else typed[n] for n in skipped]  # the last may share lines
        at = Location(file.name, skipped[0] + 1 if skipped[0] < len(lines) else 1)
        findings.append(_warn_of_non_words(texts, at))
    words = words.select(valid)
    if not (unwanted := _find_unwanted(words, folding, keep)):
        return words
    kept = words.select(_mask_wanted(words, unwanted))
    remaining = set(kept.folded)  # one that another line gives as well is no loss
    lost = {
        kind: [words.typed[n] for n in ns if words.folded[n] not in remaining]
        for kind, ns in unwanted.items()
    }
    _report_left_out(file, lost, len(words.typed) + len(skipped), findings)
    return replace(kept, names=[words.folded[n] for n in unwanted.get("names", ())])


def _read_dictionary(
    file: WordFile, folding: Folding, findings: list[Finding], keep: Collection[str] | None
) -> WordList:
    affixes = Affixes(file.affixes or "")
    entries = read_stems(file.text, affixes)
    if file.affixes is None and len(entries) > DICTIONARY_SIZE and any(stem.flags for stem in entries):
        message = "this dictionary has no .aff file beside it, so its words have no plurals or other forms"
        remedy = "Copy the .aff file of the same name too."
        findings.append(warning("missing-affixes", Location(file.name), message, remedy))
    unusable = {affixes.forbidden, affixes.only_in_compounds}
    lost = {"parts": [stem.word for stem in entries if not unusable.isdisjoint(stem.flags)]}
    stems = [stem for stem in entries if unusable.isdisjoint(stem.flags)]

    bare = _fold_dictionary_words([stem.word for stem in stems], affixes, folding)
    valid = [
        ok and len(stem.word) <= _LONGEST_STEM for stem, ok in zip(stems, _mask_valid(bare), strict=True)
    ]
    lost["signs"] = [stem.word for stem, ok in zip(stems, valid, strict=True) if not ok]
    stems, bare = list(compress(stems, valid)), bare.select(valid)

    unwanted = _find_unwanted(bare, folding, keep)
    if keep is not None and "abbreviations" not in keep:
        taken = set(chain(*unwanted.values()))
        symbols = (n for n, stem in enumerate(stems) if affixes.symbol_flags.issubset(stem.flags))
        unwanted.setdefault("abbreviations", []).extend(n for n in symbols if n not in taken)
    lost |= {kind: [bare.typed[n] for n in indexes] for kind, indexes in unwanted.items()}
    _report_left_out(file, lost, len(entries), findings)

    forms = dict.fromkeys(Inflector(affixes).make_words(compress(stems, _mask_wanted(bare, unwanted))))
    forbidden = {stem.word for stem in entries if affixes.forbidden in stem.flags}
    words = _fold_dictionary_words([form for form in forms if form not in forbidden], affixes, folding)
    words = words.select(_mask_valid(words))
    # An affix can make an acronym or an abbreviation of a good stem: BremserIn, or ms of the letter m.
    if odd := _find_unwanted(words, folding, None if keep is None else {*keep, "names", "possessives"}):
        words = words.select(_mask_wanted(words, odd))
    return replace(words, names=[bare.folded[n] for n in unwanted.get("names", ())])


def _fold_dictionary_words(words: list[str], affixes: Affixes, folding: Folding) -> WordList:
    # Dutch dictionaries hold ij as one sign, which nobody types.
    typed = change_in_bulk(lambda text: text.replace("ĳ", "ij").replace("Ĳ", "Ij"), words)
    if ignored := dict.fromkeys(map(ord, affixes.ignored_letters)):
        typed = change_in_bulk(lambda text: text.translate(ignored), typed)
    return WordList(typed, folding.fold_all(typed))


def _has_numbers(lines: list[str]) -> bool:
    """Judge by most of the first lines, so that one "route 66" in a plain list is no word with a score."""
    sample = _normalise_numbers(list(islice(filter(None, lines), _LINES_SAMPLED)))
    matches = [_NUMBERED_LINE.fullmatch(line) for line in sample if line]
    numbered = [match for match in matches if match and (match["before"] or match["after"])]
    return 2 * len(numbered) > len(matches)


def _split_scores(lines: list[str]) -> tuple[list[str], list[float | None]]:
    """Return each line's word and score. A line that can't be split is kept whole; a heading is blanked."""
    lines = _normalise_numbers(lines)
    words, leading, trailing = list[str](), list[float | None](), list[float | None]()
    for line in lines:
        match = _NUMBERED_LINE.fullmatch(line)
        before, word, after = match.groups() if match else (None, line, None)
        words.append(word)
        leading.append(float(before) if before else None)
        trailing.append(float(after) if after else None)
    heading = takewhile(lambda line: not re.search(r"\d", line), lines[:_LONGEST_HEADING])
    for index, line in enumerate(heading):
        if re.search(r"[\s;,=]", line):
            words[index] = ""
    # Leading numbers that only ever rise are ranks, which the order of the lines already gives.
    numbers = [number for number in leading if number is not None]
    counts_lead = all(score is None for score in trailing) and any(a >= b for a, b in pairwise(numbers))
    return words, leading if counts_lead else trailing


def _normalise_numbers(lines: list[str]) -> list[str]:
    """Return the lines with numbers as Python writes them, and without a spreadsheet's empty outer cells."""
    text = "\n".join(line.strip(";,") for line in lines)
    numbers = _SEPARATED_NUMBER.findall(text)
    decimal_marks = {mark for mark in ".," if not _is_thousands_mark(mark, numbers, text)}
    marks = {ord(mark): "." if mark in decimal_marks else "" for mark in ".,'’\xa0\u202f "}
    return _SEPARATED_NUMBER.sub(lambda number: number[0].translate(marks), text).split("\n")


def _is_thousands_mark(mark: str, numbers: list[str], text: str) -> bool:
    """Judge by the rest: 5.120 is a count beside 87 or 1.200.000, and a score beside 4.25 or 3.250."""
    marked = [number for number in numbers if mark in number]
    grouped = re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?")
    if not marked or not all(map(grouped.fullmatch, marked)):
        return False
    if mark == "," or any(len(re.findall(r"\D", number)) > 1 for number in marked):
        return True
    leads = re.search(r'(?m)^"?\d+\.\d', text)  # a rank in another column tells nothing
    return bool(re.search(r'(?m)^"?\d{1,3}[\t; "]' if leads else r'(?m)[\t;," ]\d{1,3}"?$', text))


def _mask_valid(words: WordList) -> list[bool]:
    """Return whether each entry is one word, of letters only."""
    # Folding drops spaces, so columns or a whole list on one line would pass for one word.
    return [
        word.isalpha() and len(word) <= limits.WORD_LENGTH and "\t" not in typed
        for typed, word in zip(words.typed, words.folded, strict=True)
    ]


def _mask_wanted(words: WordList, unwanted: _Unwanted) -> list[bool]:
    mask = [True] * len(words.typed)
    for index in chain(*unwanted.values()):
        mask[index] = False
    return mask


def _find_unwanted(words: WordList, folding: Folding, keep: Collection[str] | None) -> _Unwanted:
    """Find the acronyms, names, abbreviations and possessives, but for the kinds to keep."""
    if keep is None:
        return {}
    language, total = folding.language, len(words.typed)
    is_large = total > DICTIONARY_SIZE
    vowels = f"{language.vowels}Y"
    longest = _LONGEST_ABBREVIATION if is_large and language.needs_vowel else 0
    found: _Unwanted = defaultdict(list)
    for index, word in enumerate(words.typed):
        kind = "" if word.isalpha() and word.islower() else _classify(word, is_large, language.possessive)
        is_short = 1 < len(word) <= longest and kind in ("", "names")  # Dr and Kfz, where names stay
        if is_short and not any(folding.is_vowel(letter, vowels) for letter in words.folded[index]):
            kind = "abbreviations"
        if kind:
            found[kind].append(index)
    written_out = total - len(found["acronyms"])
    if not language.code or language.capital_nouns or len(found["names"]) > _HOUSE_STYLE * written_out:
        found["names"] = []
    unwanted = {
        kind: ns for kind, ns in found.items() if kind not in keep and len(ns) <= _HOUSE_STYLE * total
    }
    if language.is_english and not is_large:
        # In a typed list SUN and Sun are slips of the shift key. Bob is a word too, but likelier a name.
        acronyms, names = (unwanted.get(kind, ()) for kind in ("acronyms", "names"))
        unwanted["acronyms"] = [n for n in acronyms if not is_english_word(words.folded[n])]
        unwanted["names"] = [n for n in names if words.folded[n] not in read_easy_words()]
    return {kind: indexes for kind, indexes in unwanted.items() if indexes}


def _classify(word: str, is_large: bool, possessive: str) -> str:
    """Return the kind of unwanted word that its capitals and signs make it, or "" for none."""
    if not (rest := word[1:]):
        return ""
    if not rest.islower() and any(before.isalpha() and letter.isupper() for before, letter in pairwise(word)):
        return "acronyms"
    if is_large and (word[-1] in ".-" or word[0] == "-"):
        return "abbreviations"
    if word[0].isupper() and not word.startswith(("I'", "I’")):
        return "names"
    return "possessives" if is_large and possessive and word.replace("’", "'").endswith(possessive) else ""


def _report_left_out(file: WordFile, lost: dict[str, list[str]], lines: int, findings: list[Finding]) -> None:
    """Warn of the words of each kind that were left out, at the line of the first."""
    if not (lost := {kind: lost[kind] for kind in _KINDS if lost.get(kind)}):
        return
    kinds = [f"{counted(len(each), *_KINDS[kind])} ({_list_examples(each)})" for kind, each in lost.items()]
    total = sum(map(len, lost.values()))
    verb = "is" if total == 1 else "are"
    message = f"{total:,} of its {counted(lines, 'line')} {verb} left out: {listed(kinds)}"
    remedy = "If that is right, write `accept: [left-out-words]` in game.yaml."
    if keep := ", ".join(kind for kind in lost if kind in _KEEPABLE_KINDS):
        remedy += f" To keep them, write `keep: [{keep}]` under words; to keep a few, use allow."
    firsts = "|".join(re.escape(words[0]) for words in lost.values())
    first = re.search(rf"^[\W\d]{{0,30}}(?:{firsts})(?!\w)", file.text, re.MULTILINE)
    at = Location(file.name, file.text.count("\n", 0, first.end() if first else 0) + 1)
    findings.append(warning("left-out-words", at, message, remedy))


def _list_examples(words: list[str]) -> str:
    """List a few words, or three from across a longer list."""
    examples = words if len(words) <= 4 else [*words[:: len(words) // 3][:3], "…"]
    return printable(", ".join(word[:24] for word in examples))


def _warn_of_non_words(lines: list[str], at: Location) -> Finding:
    first, *rest = dict.fromkeys(lines)
    message = f"{quoted(first)} is not a word, so it is left out ({counted(len(lines), 'such line')})"
    others = [quoted(line, 24) for line in rest[:10]]
    if len(rest) > 10:
        others.append("more")
    if others:
        message += f"; so {'is' if len(others) == 1 else 'are'} {listed(others)}"
    remedy = "Put one word on each line, with no digits, commas or other signs."
    return warning("not-a-word", at, message, remedy)
