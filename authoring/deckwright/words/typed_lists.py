"""The lines of a word list as people type them, with headings, bullets and quotes round the words."""

import csv
import re
from collections.abc import Iterator
from itertools import product

from deckwright.core.findings import Finding, doubt
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.words.language import NO_LANGUAGE
from deckwright.words.lexicon import WordFile
from deckwright.words.plurals import find_singular

# What a list of words is called, and the parts of a course, in the languages that we print.
_LIST = (
    "words?|word ?lists?|spellings?|vocab(?:ulary)?|wort|wörter|wortliste|lernwörter|mots?|vocabulaire"
    "|palabras?|vocabulario|woord(?:en)?|woordenlijst"
)
_PART = (
    "list|week|term|unit|lesson|year|grade|level|set|group|phase"
    "|liste|woche|lektion|klasse|semaine|leçon|lista|semana|lección|lijst|les|groep"
)
_COUNT = r"\d+[a-z]?|[a-f]$|one|two|three|four|five|six|seven|eight|nine|ten"
_IS_LIST_NAME = re.compile(_LIST, re.IGNORECASE).fullmatch
# "Week 2", "Week One Spellings", "Tricky words" and "Spelling list"; but not "New Year" or "spelling bee".
_IS_HEADING = re.compile(
    rf"(?:.* )?(?:{_PART}) (?:{_COUNT})\b.*|.+ (?!word$|mot$)(?:{_LIST})"
    rf"|(?:{_LIST}) (?:{_PART}|for|of|to)\b.*|.*:",
    re.IGNORECASE,
).fullmatch
_IS_RULE = re.compile(r"[-=_*]{3,}").fullmatch
_IS_RUN_OF_WORDS = re.compile(r"[^\W\d_]{1,20}+(?:, *+[^\W\d_]{1,20}+){2,}").fullmatch
_NUMBERING = re.compile(r"^\d{1,4}[.)][ \t]*(?=[^\d\s])")
_BULLET = re.compile(rf"{_NUMBERING.pattern}|^(?:[-*•–·☐□▪]|[a-z]\))[ \t]+|^o\t")
_IS_QUOTED = re.compile(r"""["'“„‘«][^"]*["'”“’»]""").fullmatch
_LINES_ABOVE_A_TABLE = 10
_LONGEST_HEADING, _LONGEST_ROW = 100, 10_000  # characters
_LINES_SEARCHED = 3_000  # for headings. A longer list wasn't typed, and may have one only at its top


def strip_numbering(lines: list[str]) -> list[str]:
    """Take "1." or "1)" off the lines of a numbered list, or they would be read as scores."""
    sample = list(filter(None, lines[:_LINES_SEARCHED]))
    if 2 * sum(bool(_NUMBERING.match(line)) for line in sample) <= len(sample):
        return lines
    return [_NUMBERING.sub("", line) for line in lines]


def find_words(file: WordFile, lines: list[str], findings: list[Finding]) -> list[str]:
    """Return the word on each line, or "" for a heading; and then the words of lines that have several.

    A line that could be a heading or a word is a finding.
    """
    if words := _read_table(lines):
        return words
    words = [line if line.isalpha() else _unwrap(line) for line in lines]
    is_table = not file.name.lower().endswith(".txt")
    for n, line in enumerate([] if is_table else words[:_LINES_SEARCHED]):
        if _IS_RUN_OF_WORDS(run := line.rpartition(":")[2].strip()):  # Week 1: cat, dog, sun
            words[n] = ""
            words += re.split(", *", run)
    for n, is_sure in list(_find_headings(words, len(lines), is_table)):
        if is_sure:
            words[n] = ""
        else:
            message = f"{quoted(words[n])} could be a heading, or one of the words"
            remedy = "If it is a heading, put # before it. If it is a word, move it below another."
            findings.append(doubt("heading-or-word", Location(file.name, n + 1), message, remedy))
    return words


def _find_headings(words: list[str], lines: int, is_table: bool) -> Iterator[tuple[int, bool]]:
    """Yield the index of each of the first `lines` words that may be a heading, and if it surely is."""
    listed = list(filter(None, words[:_LINES_SEARCHED]))
    in_lower_case = 2 * sum(map(str.islower, listed)) > len(listed)
    top = next((n for n, word in enumerate(words) if word), 0)
    searched = words[: lines if lines <= _LINES_SEARCHED else top + 1]
    for n, (above, line, below) in enumerate(zip(["", *words], searched, [*words[1:], ""], strict=False)):
        stands_out = in_lower_case and not line.islower()
        begins_block = n == top or bool(below and not above)
        if not line or len(line) > _LONGEST_HEADING or len(listed) == 1:
            continue
        if _IS_HEADING(line) or _IS_RULE(line) or (stands_out and begins_block and _IS_RULE(below)):
            yield n, True
        elif begins_block and _IS_LIST_NAME(line) and (stands_out or n == top):
            yield n, stands_out or is_table  # a spelling list may well begin word, work, worm
        elif begins_block and stands_out and (" " in line or find_singular(line.lower(), NO_LANGUAGE)):
            yield n, False  # Farm Animals or VERBS, but also Santa Claus


def _unwrap(line: str) -> str:
    """Take off a bullet, quotes and a last comma. An apostrophe with no partner, as in 'tis, stays."""
    bare = _BULLET.sub("", line).rstrip(",; ")
    return bare[1:-1].strip() if _IS_QUOTED(bare) else bare


def _read_table(lines: list[str]) -> list[str]:
    """Return the words of a table with a column such as Word, or with only columns such as Week 1."""
    for top, separator in product(range(min(len(lines) - 1, _LINES_ABOVE_A_TABLE)), "\t;,"):
        headings = [
            cell.strip(' "')[:_LONGEST_HEADING] for cell in lines[top].split(separator, _LONGEST_HEADING)
        ]
        next_row = next(filter(None, lines[top + 1 : top + _LINES_ABOVE_A_TABLE]), "")
        is_run = ", " in lines[top] and _IS_RUN_OF_WORDS(_unwrap(lines[top]))
        if len(headings) < 2 or separator not in next_row or is_run:
            continue
        rows = _split_rows(lines[top + 1 :], separator)
        if names := list(filter(_IS_LIST_NAME, headings)):
            place = headings.index(names[0])
            return [""] * (top + 1) + [row[place] if place < len(row) else "" for row in rows]
        if all(map(_IS_HEADING, headings)):
            return [""] * len(lines) + [cell for row in rows for cell in row]
    return []


def _split_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    """Yield each line's cells. A clue in quotes may run on over further lines, which have none."""
    in_quotes = False
    for line in lines:
        cells = (
            []
            if in_quotes
            else next(csv.reader([line[:_LONGEST_ROW].replace("\r", " ")], delimiter=separator))
        )
        yield [cell.strip() for cell in cells]
        if line.count('"') % 2 and (in_quotes or f'{separator}"' in line):  # a lone inch mark opens nothing
            in_quotes = not in_quotes
