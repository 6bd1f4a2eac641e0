"""Carry the styles of a workbook's cell, such as bold or struck out, inside its text.

A style is switched on and off by a mark: one of Unicode's noncharacters, which are set aside for a program's
own use. So it survives a template, holds with or without `markup`, and can't be mistaken for what was typed.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

BOLD, ITALIC, UNDERLINED, STRUCK, RAISED, LOWERED = 1, 2, 4, 8, 16, 32  # the bits of a style
TAGS = {"b": BOLD, "i": ITALIC, "u": UNDERLINED, "s": STRUCK, "sup": RAISED, "sub": LOWERED}

_DIGITS = "".join(map(chr, range(0xFDD0, 0xFDE0)))
_OPEN, _CLOSE = "\ufde0", "\ufde1"
_HIDE, _REVEAL = str.maketrans("0123456789abcdef", _DIGITS), str.maketrans(_DIGITS, "0123456789abcdef")
# A run opens with two digits for its style, and six more if it has a colour.
_RUN = re.compile(f"{_OPEN}([{_DIGITS}]{{2}})([{_DIGITS}]{{6}})?([^{_OPEN}{_CLOSE}]*){_CLOSE}?")
MARKS = re.compile(f"[{_DIGITS}{_OPEN}{_CLOSE}]+")


class StyledRun(NamedTuple):
    """A stretch of text that has one style."""

    text: str
    style: int = 0
    colour: str = ""  # as "#rrggbb"


def mark_runs(runs: Iterable[StyledRun]) -> str:
    """Return the runs as one text, with marks round those that are styled."""
    parts = []
    for text, style, colour in runs:
        if text and (style or colour):
            digits = f"{style:02x}{colour[1:].lower()}".translate(_HIDE)
            text = f"{_OPEN}{digits}{text}{_CLOSE}"
        parts.append(text)
    return "".join(parts)


def split_runs(text: str) -> Iterator[StyledRun]:
    """Yield the runs of a text that may have marks. None is empty."""
    position = 0
    for found in _RUN.finditer(text):
        if before := strip_marks(text[position : found.start()]):
            yield StyledRun(before)
        if words := strip_marks(found[3]):
            colour = "#" + found[2].translate(_REVEAL) if found[2] else ""
            yield StyledRun(words, int(found[1].translate(_REVEAL), 16), colour)
        position = found.end()
    if rest := strip_marks(text[position:]):
        yield StyledRun(rest)


def strip_marks(text: str) -> str:
    """Return the text without its styles."""
    return text if text.isascii() else MARKS.sub("", text)
