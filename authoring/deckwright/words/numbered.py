"""Word lists with a number on each line: a score, a count or a rank."""

import re
from itertools import islice, pairwise

_NUMBER, _GAP = r"[0-9]{1,18}(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?", r"(?:[ ]*+[;,\t][ \t]*+|[ ]++)"
# cat;50, cat;50;a clue, cat 1234, 1234 cat, 7. cat, and a rank, a word and a count.
_LINE = re.compile(
    rf"""(?:"?({_NUMBER})"?(?:[.)][ \t]*+|{_GAP}))?"?([^\t;,"]{{1,200}}?)"?"""
    rf"""(?:{_GAP}"?(-?{_NUMBER})"?(?:[;,\t].*| [0-9. ]*)?)?[;,]*"""
)
_LOOKED_AT = 1_000  # lines


def is_numbered(lines: list[str]) -> bool:
    """By most of its first lines, so that one "route 66" in a plain list is no word with a score."""
    first = [_LINE.fullmatch(line) for line in islice(filter(None, lines), _LOOKED_AT)]
    return 2 * sum(bool(match and (match[1] or match[3])) for match in first) > len(first)


def split_numbers(lines: list[str]) -> tuple[list[str], list[float | None]]:
    """Each line's word and its score. A line that can't be parted is kept whole, and a heading is blanked."""
    words, leading, scores = list[str](), list[float | None](), list[float | None]()
    for line in lines:
        match = _LINE.fullmatch(line)
        words.append(match[2] if match else line)
        leading.append(float(match[1]) if match and match[1] else None)
        scores.append(float(match[3]) if match and match[3] else None)
    top = next(number for number, line in enumerate(lines) if line)
    if not re.search("[0-9]", lines[top]) and re.search(r"[\s;,]", lines[top]):
        words[top] = ""
    ranks = [number for number in leading if number is not None]
    counted = all(score is None for score in scores) and any(a >= b for a, b in pairwise(ranks))
    return words, leading if counted else scores
