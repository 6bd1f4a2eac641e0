"""Pair up the stars, underscores and tildes that a reader would take for emphasis.

Games use these signs as signs too: `2*X + 3*Y`, a strength of `*/1+*`, a blank in `C_T`. Markdown would pair
some of those, and they would vanish.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

MOST_OPEN = 20  # signs, brackets or tags that await a partner; more would be slow to search

# Scripts in which no space need come between a word and what follows it. A pattern is slow to compile.
_RUNS_ON = (("\u0590", "\u1cff"), ("\u2e80", "\ud7ff"), ("\uff00", "\uffef"))
# Nobody emphasises text that starts or ends so, but a star that stands for a number or a note is used so.
_UNLIKELY_START = re.compile(r"[/)\]},;”]|[.:!?](?:\s|$)|\.[a-z]")
_ARITHMETIC = re.compile(r"(?s)^[=×]|[/(\[=×]$|^[-+].*[-+]$")
_WORDS = re.compile(r"(?s)[(\"“‘']?[^\W_].*(?<=[^\W_])[.,:;!?…)\"”’']*")
_LONGEST_WORD = 40  # characters


class Pair(NamedTuple):
    """Emphasised text, from `start` to `end`, with `signs` such as ** on each side of it."""

    start: int
    end: int
    signs: str


@dataclass
class _Run:
    """Signs in a row. Those from `start` to `end` have no partner yet."""

    start: int
    end: int
    typed: str
    before: str  # the character on each side
    after: str


class DelimiterStack:
    """The signs of one text that may yet open emphasis. In `prose`, underscores are never blanks."""

    def __init__(self, text: str, prose: bool) -> None:
        self._text, self._prose = text, prose
        self._open: deque[_Run] = deque(maxlen=MOST_OPEN)

    def add(self, start: int, end: int) -> Iterator[Pair]:
        """Yield the emphasis that a run of signs closes, and leave the rest of the run open."""
        text, sign = self._text, self._text[start]
        run = _Run(start, end, text[start:end], text[max(0, start - 1) : start], text[end : end + 1])
        is_quoted = run.before + run.after in ('""', "''")
        if is_quoted or len(run.typed) > 4 or (sign == "~" and len(run.typed) != 2):
            return
        while run.before.strip() and run.start < run.end and (opener := self._find_opener(run)):
            count = min(2, opener.end - opener.start, run.end - run.start)
            yield Pair(opener.end, run.start, sign * count)
            opener.end -= count
            run.start += count
            run.before = sign  # what is left of it follows other emphasis, and not a word
            if opener.start == opener.end:
                self._open.remove(opener)
        if run.after.strip() and run.start < run.end:
            self._open.append(run)

    def _find_opener(self, closer: _Run) -> _Run | None:
        for opener in reversed(self._open):
            counts = opener.end - opener.start, closer.end - closer.start
            is_uneven = counts[0] != counts[1] and max(len(opener.typed), len(closer.typed)) < 3
            if is_uneven or opener.typed[0] != closer.typed[0]:
                continue
            within = self._abridge(opener.end, closer.start)
            if closer.typed[0] == "_":
                fits = not (opener.before.isalnum() or closer.after.isalnum())
                fits = fits and (self._prose or _is_plainly_words(within))
            else:
                fits = (_fits_one_star if min(counts) == 1 else _fits_two_signs)(opener, within, closer)
            if fits:
                return opener
        return None

    def _abridge(self, start: int, end: int) -> str:
        """Return a stretch of the text, or just its two ends if it is long, since only they matter."""
        if end - start <= 2 * _LONGEST_WORD:
            return self._text[start:end]
        return f"{self._text[start : start + _LONGEST_WORD]} {self._text[end - _LONGEST_WORD : end]}"


def is_in_word(neighbour: str) -> bool:
    """Say whether a sign that has this character beside it is within a word or a number."""
    return neighbour.isalnum() and not any(first <= neighbour <= last for first, last in _RUNS_ON)


def _is_plainly_words(within: str) -> bool:
    """Tell _these words_ from the blanks of _A_, of _AT and CA_, or of "_" and "_"."""
    words = within.split()
    return (words[0][1:].islower() or words[-1][1:].islower()) and bool(_WORDS.fullmatch(within))


def _fits_two_signs(opener: _Run, within: str, closer: _Run) -> bool:
    """Allow part of a word to be bold, as in **B**old; but not f**k and s**t, or 2**3**4."""
    if within == "/" or (len(within) > 1 and _UNLIKELY_START.match(within)):
        return False
    return not is_in_word(opener.before) or not (" " in within or (opener.before + closer.after).isdigit())


def _fits_one_star(opener: _Run, within: str, closer: _Run) -> bool:
    before, after = opener.before, closer.after
    if before == ")" or before + after == "<>" or _UNLIKELY_START.match(within) or _ARITHMETIC.search(within):
        return False
    if is_in_word(before):  # un*happy*, but not width*height*depth
        return (before + within).isalpha() and (before + within).islower() and not is_in_word(after)
    if is_in_word(after) and len(closer.typed) == 1:  # *n*th, or *Note:*this
        return after.isalpha() and (within.isalpha() or within[-1] in ".,:!?")
    return True
