"""The lines that release 1.0 made of a text, so that whatever fitted then still fits.

It broke lines in other places, knew no lists, and measured letters one by one, in a variable font at its
default weight. Each of those can take less room than text does now.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckwright.layout.text import unicode
from deckwright.layout.text.fonts import UNSEEN, FontFile, shipped_file
from deckwright.layout.text.markup import ICON, RULE
from deckwright.layout.text.paragraphs import SLACK
from deckwright.layout.text.style import ICON_WIDTH, Stretch

_CJK = "\u3040-\u9fff"
_TOKEN = re.compile(rf"\n| |[{_CJK}][、。]?|[^ \n{_CJK}]+?(?:(?<=\w)[-–—](?=\w)|(?=[ \n{_CJK}])|\Z)")
_REFUSED = re.compile("[\u0900-\u109f\u1100-\u11ff\u1780-\u18af\u1900-\u1cff\ua800-\uabff]")

_DROPPED = dict.fromkeys(map(ord, UNSEEN))

_Measured = tuple[Stretch, float]


class _Word(NamedTuple):
    gap: list[_Measured]  # the spaces before it, dropped at the start of a wrapped line
    parts: list[_Measured]


class FormerLine(NamedTuple):
    stretches: list[Stretch]
    width: float


class Unprintable(Exception):
    """Release 1.0 would not have printed it."""


class Former:
    def __init__(self, stretches: Sequence[Stretch], shown: Sequence[str], spacing: float) -> None:
        """Each stretch is measured as it is, and prints as `shown`, which has as many characters."""
        self._spacing = spacing
        self._paragraphs: list[list[_Word]] = [[]]
        word = _Word([], [])
        for stretch, text in zip(stretches, shown, strict=True):
            if stretch.scale != 1 or unicode.has_backwards(stretch.text) or _REFUSED.search(stretch.text):
                raise Unprintable
            if stretch.role == ICON:
                word.parts.append((stretch, ICON_WIDTH + spacing))
                continue
            text, role = text.translate(_DROPPED), RULE if stretch.role == RULE else ""
            for number, found in enumerate(_TOKEN.finditer(stretch.text.translate(_DROPPED))):
                token = found[0]
                if (number or token in " \n") and word.parts:  # a change of style alone doesn't end a word
                    self._paragraphs[-1].append(word)
                    word = _Word([], [])
                if token == "\n":
                    self._paragraphs.append([])
                    word = _Word([], [])
                else:
                    part = (
                        stretch._replace(text=text[found.start() : found.end()], role=role),
                        self._width(token, stretch),
                    )
                    (word.gap if token == " " else word.parts).append(part)
        self._paragraphs[-1] += [word] * bool(word.parts)
        while self._paragraphs and not self._paragraphs[-1]:
            self._paragraphs.pop()

    def _width(self, token: str, stretch: Stretch) -> float:
        files = [shipped_file(file) if isinstance(file, str) else file for file in stretch.typeface.former]
        whole = [file for file in files if file.characters.issuperset(token)][:1]
        return sum(_advance(letter, whole or files) + self._spacing for letter in token)

    def lines(self, room: float, wrap: bool) -> list[FormerLine]:
        lines = []
        for words in self._paragraphs:
            line: list[_Measured] = []
            width = -self._spacing  # the spacing after a line's last letter takes no room
            for gap, parts in words:
                wider = width + sum(own for _, own in gap + parts)
                if wrap and line and wider > room + SLACK:
                    lines.append(_joined(line, width))
                    line, width = list(parts), sum(own for _, own in parts) - self._spacing
                else:
                    line += gap + parts
                    width = wider
            lines.append(_joined(line, width))
        return lines


def _advance(letter: str, files: Sequence[FontFile]) -> float:
    for file in files:
        if glyph := file.plain.get_nominal_glyph(ord(letter)):
            return float(file.plain.get_glyph_h_advance(glyph) / file.face.upem)
    raise Unprintable


def _joined(line: list[_Measured], width: float) -> FormerLine:
    stretches: list[Stretch] = []
    for stretch, _ in line:
        if stretches and not stretch.role and stretches[-1][1:] == stretch[1:]:
            stretch = stretch._replace(text=stretches.pop().text + stretch.text)
        stretches.append(stretch)
    return FormerLine(stretches, max(width, 0.0))
