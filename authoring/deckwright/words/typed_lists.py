"""The lines of a word list as people type them, with headings, bullets and quotes round the words."""

import csv
import re
from itertools import product

from deckwright.core.findings import Finding, doubt
from deckwright.core.located import Location
from deckwright.core.wording import quoted
from deckwright.words.lexicon import WordFile

# What a column of words is called, and what else headings are made of, in the languages that we print.
_COLUMN_NAME = (
    r"words?|word ?lists?|spellings?|vocab(?:ulary)?|wort|wörter|wortliste|lernwörter|mots?|vocabulaire"
    r"|palabras?|vocabulario|woord(?:en)?|woordenlijst"
)
_IS_COLUMN_NAME = re.compile(_COLUMN_NAME, re.IGNORECASE).fullmatch
_HAS_HEADING_WORD = re.compile(
    rf"\b(?:{_COLUMN_NAME}|list|week|term|unit|lesson|year|grade|level|set|group|phase"
    r"|liste|woche|lektion|klasse|semaine|leçon|lista|semana|lección|lijst|les|groep)\b",
    re.IGNORECASE,
).search
_IS_RULE = re.compile(r"[-=_*]{3,}").fullmatch
_NUMBERING = re.compile(r"^\d{1,4}[.)][ \t]*(?=[^\d\s])")
_IS_RUN_OF_WORDS = re.compile(r"[^\W\d_]{1,20}+(?:, *+[^\W\d_]{1,20}+){2,}").fullmatch
_QUOTE_OR_BULLET = tuple("-*•–·\"'“„‘«")
_LINES_ABOVE_A_TABLE, _LONGEST_ROW = 10, 10_000
_LINES_SEARCHED = 3_000  # for headings. A longer list wasn't typed, and may have one only at its top


def strip_numbering(lines: list[str]) -> list[str]:
    """Take "1." or "1)" off the lines of a numbered list."""
    sample = list(filter(None, lines[:_LINES_SEARCHED]))
    if 2 * sum(bool(_NUMBERING.match(line)) for line in sample) <= len(sample):
        return lines
    return [_NUMBERING.sub("", line) for line in lines]


def find_words(file: WordFile, lines: list[str], findings: list[Finding]) -> list[str]:
    """Return the word on each line, or "" for a heading; and then the words of lines such as "cat, dog, sun".

    A line that could be a heading or a word is a finding.
    """
    top = next((n for n, line in enumerate(lines) if line), 0)
    if column := _read_named_column(lines):
        return column
    words, runs = [_unwrap(line) for line in lines], list[str]()
    is_table = not file.name.lower().endswith(".txt")
    for n, line in enumerate([] if is_table else words[:_LINES_SEARCHED]):
        if _IS_RUN_OF_WORDS(line):
            words[n] = ""
            runs += re.split(", *", line)
    listed = [word for word in words[:_LINES_SEARCHED] if word] + runs
    in_lower_case = 2 * sum(map(str.islower, listed)) > len(listed)
    lines_around = zip(["", *words], words, [*words[1:], ""], strict=False)
    for n, (above, line, below) in enumerate(lines_around):
        if n > (top if len(lines) > _LINES_SEARCHED else len(lines)):
            break
        stands_out = in_lower_case and not line.islower()
        if " " in line:
            is_named = bool(_HAS_HEADING_WORD(line))
            is_heading = is_named and (stands_out or any(map(str.isdigit, line)))
            may_be = not above and (stands_out or is_named)
        else:
            is_named = bool(_IS_COLUMN_NAME(line))
            is_heading = is_named and not above and (stands_out or (n == top and is_table))
            may_be = is_named and n == top
        if is_heading or line.endswith(":") or _IS_RULE(line) or (_IS_RULE(below) and not above):
            words[n] = ""
        elif may_be and len(listed) > 1:
            message = f"{quoted(line)} could be a heading, or one of the words"
            remedy = "If it is a heading, put # before it. If it is a word, move it below another."
            findings.append(doubt("heading-or-word", Location(file.name, n + 1), message, remedy))
    return words + runs


def _unwrap(line: str) -> str:
    """Take off a bullet, quotes and a last comma. An apostrophe with no partner, as in 'tis, stays."""
    if not (line.startswith(_QUOTE_OR_BULLET) or line.endswith((",", ";"))):
        return line
    bare = re.sub(r"^[-*•–·][ \t]+", "", line).rstrip(",; ")
    return bare[1:-1].strip() if re.fullmatch(r"""["'“„‘«][^"]*["'”“’»]""", bare) else bare


def _read_named_column(lines: list[str]) -> list[str] | None:
    """Return each line's cell under a heading such as Word, if an early line has that among several."""
    for top, separator in product(range(min(len(lines) - 1, _LINES_ABOVE_A_TABLE)), "\t;,"):
        headings = [cell.strip(' "') for cell in lines[top].split(separator)]
        names = list(filter(_IS_COLUMN_NAME, headings))
        if not names or len(headings) < 2 or (", " in lines[top] and _IS_RUN_OF_WORDS(_unwrap(lines[top]))):
            continue
        place, column, in_quotes = headings.index(names[0]), [""] * (top + 1), False
        for line in lines[top + 1 :]:
            row = [] if in_quotes else next(csv.reader([line[:_LONGEST_ROW]], delimiter=separator))
            column.append(row[place].strip() if place < len(row) else "")
            # A clue in quotes may run over several lines; a lone inch mark starts none.
            if line.count('"') % 2 and (in_quotes or f'{separator}"' in line):
                in_quotes = not in_quotes
        return column
    return None
