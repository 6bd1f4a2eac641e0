"""Word lists with a number on each line: a score, a count or a rank."""

import re
from itertools import islice, pairwise, takewhile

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
