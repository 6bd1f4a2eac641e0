"""Carry the styles of a workbook's cell, such as bold or struck out, inside its text.

A style is switched on and off by a mark: one of Unicode's noncharacters, which are set aside for a program's
own use. So it survives a template, holds with or without `markup`, and can't be mistaken for what was typed.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

BOLD, ITALIC, UNDERLINED, STRUCK, RAISED, LOWERED = 1, 2, 4, 8, 16, 32  # the bits of a style
TAGS = {"b": BOLD, "i": ITALIC, "u": UNDERLINED, "s": STRUCK, "sup": RAISED, "sub": LOWERED}

_DIGITS = "".join(map(chr, range(0xFDD0, 0xFDE0)))
_OPEN, _CLOSE = "\ufde0", "\ufde1"
_HIDE, _REVEAL = str.maketrans("0123456789abcdef", _DIGITS), str.maketrans(_DIGITS, "0123456789abcdef")
# A run opens with two digits for its style, and six more if it has a colour.
_RUN = re.compile(f"{_OPEN}([{_DIGITS}]{{2}})([{_DIGITS}]{{6}})?([^{_OPEN}{_CLOSE}]*){_CLOSE}?")
MARKS = re.compile(f"[{_DIGITS}{_OPEN}{_CLOSE}]+")
_TAG = re.compile(f'(</?(?:{"|".join(TAGS)})>|<span style="color:#[0-9a-fA-F]{{6}}">|</span>|&lt;|&amp;)')
_ENTITIES = {"&lt;": "<", "&amp;": "&"}

Look = tuple[int, str]  # one character's style and colour
PLAIN: Look = (0, "")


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


def list_looks(text: str) -> list[Look]:
    """Return the look of each character of a text that may have marks."""
    return [(style, colour) for words, style, colour in split_runs(text) for _ in words]


def apply_looks(text: str, looks: Iterable[Look]) -> str:
    """Return a plain text with the marks that give each of its characters its look."""
    runs = groupby(zip(text, looks, strict=False), key=lambda pair: pair[1])
    return mark_runs(StyledRun(strip_marks("".join(sign for sign, _ in run)), *look) for look, run in runs)


def has_uneven_styles(text: str) -> bool:
    """Say whether only a part of the text is struck out, raised or lowered, which changes what it means."""
    return len({run.style & (STRUCK | RAISED | LOWERED) for run in split_runs(text)}) > 1


def write_tags(text: str) -> str:
    """Return a text with tags such as <b> in place of its marks, as `read_tags` reads them."""
    parts = []
    # Runs that look alike are joined first, since together they might spell a tag.
    for words, style, colour in split_runs(apply_looks(strip_marks(text), list_looks(text))):
        words = _TAG.sub(lambda found: found[0].replace("&", "&amp;").replace("<", "&lt;"), words)
        for tag, bit in TAGS.items():
            if style & bit:
                words = f"<{tag}>{words}</{tag}>"
        parts.append(f'<span style="color:{colour}">{words}</span>' if colour else words)
    return "".join(parts)


def read_tags(text: str) -> str:
    """Return a text with marks in place of the tags that `write_tags` writes. Any other stays as typed."""
    runs, style, colour = [], 0, ""
    for place, part in enumerate(_TAG.split(strip_marks(text))):
        if place % 2 == 0 or part in _ENTITIES:
            runs.append(StyledRun(_ENTITIES.get(part, part), style, colour))
        elif bit := TAGS.get(part.strip("</>")):
            style = style & ~bit if part.startswith("</") else style | bit
        else:
            colour = part.removesuffix('">').partition("color:")[2]
    return mark_runs(runs)
