"""Text into a box: broken into lines, aligned, and shrunk until it fits."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from deckwright.core.errors import Mistake
from deckwright.core.lengths import POINT
from deckwright.layout.shapes import Colour, Frame, Paint, Path, Run, Shape
from deckwright.layout.text.fonts import Family, Font
from deckwright.layout.text.markup import Span

# A line may end after a space, a hyphen or dash within a word, or a Chinese or Japanese character.
_CJK = "\u3040-\u9fff"
_TOKEN = re.compile(rf"\n| |[{_CJK}][、。]?|[^ \n{_CJK}]+?(?:(?<=\w)[-–—](?=\w)|(?=[ \n{_CJK}])|\Z)")
_TIDY = {ord(c): None for c in "\u00ad\u200b\u200c\u200d\u200e\u2060\ufe0e\ufe0f\ufeff\r"}
_TIDY_SPACES = _TIDY | {9: " ", 0x85: "\n", 0x2028: "\n", 0x2029: "\n"}
_PLAIN = re.compile("[!-,.-~]+(?: [!-,.-~]+)*")  # single spaces, and no hyphen to break at
_ICON = 1.15  # an inline icon's width, in type sizes
_SLACK = 1e-6

Stretch = tuple[str, Font | None, float]  # text, or an icon's name and no font; its width at size 1


@dataclass(slots=True)
class _Word:
    gap: list[Stretch]  # the spaces before it, dropped at the start of a wrapped line
    stretches: list[Stretch]
    gap_width: float = 0.0
    width: float = 0.0


@dataclass(frozen=True, slots=True)
class TextStyle:
    family: Family
    size: float
    min_size: float
    colour: Colour
    across: float = 0.0  # 0 left, 0.5 centre, 1 right
    down: float = 0.0
    leading: float = 1.25
    spacing: float = 0.0
    wrap: bool = True
    underline: bool = False


DrawIcon = Callable[[str, Frame, Colour], Shape]


def set_text(
    spans: Sequence[Span], frame: Frame, style: TextStyle, icon: DrawIcon, mistakes: list[Mistake]
) -> list[Shape]:
    """Mistakes are collected rather than raised, so that a draft can still show the rest."""
    paragraphs = _plain_words(spans, style) or _words(spans, style, mistakes)
    size, lines = style.size, _lines(paragraphs, frame, style, style.size)
    if lines is None:
        size, lines = style.min_size, _lines(paragraphs, frame, style, style.min_size)
        too_big = style.size
        while lines is not None and too_big - size > 0.2:
            middle = round((size + too_big) / 2, 2)
            if (attempt := _lines(paragraphs, frame, style, middle)) is None:
                too_big = middle
            else:
                size, lines = middle, attempt
    if lines is None:
        message = f"the text doesn't fit its box of {frame.w:.0f} × {frame.h:.0f} mm, even at {size:.3g} pt"
        mistakes.append(
            Mistake(
                "text-overflow", message, "Shorten it, or enlarge the box or lower min_size in the layout."
            )
        )
        lines = _broken(paragraphs, _room(frame, style, size), style.wrap)
    return _placed(lines, frame, style, size, icon)


def fits(spans: Sequence[Span], frame: Frame, style: TextStyle) -> bool:
    """At the smallest size allowed."""
    return _lines(_words(spans, style, []), frame, style, style.min_size) is not None


def _plain_words(spans: Sequence[Span], style: TextStyle) -> list[list[_Word]] | None:
    """What `_words` gives, in a third of the time, for the usual line of ASCII in one font."""
    if len(spans) != 1 or spans[0].icon or style.spacing or not _PLAIN.fullmatch(text := spans[0].text):
        return None
    font = style.family[spans[0].style].first
    width = font.widths.__getitem__
    try:
        gap: list[Stretch] = [(" ", font, width(" "))]
        words = [
            _Word(gap, [(word, font, own := sum(map(width, word)))], gap[0][2], own) for word in text.split()
        ]
    except KeyError:
        return None
    words[0].gap, words[0].gap_width = [], 0.0
    return [words]


def _words(spans: Sequence[Span], style: TextStyle, mistakes: list[Mistake]) -> list[list[_Word]]:
    paragraphs: list[list[_Word]] = [[]]
    word, spacing = _Word([], []), style.spacing
    for text, variant, is_icon in spans:
        typeface = style.family[variant]
        if is_icon:
            word.stretches.append((text, None, _ICON + spacing))
            word.width += _ICON + spacing
            continue
        text = text if text.isascii() and text.isprintable() else _composed(text.translate(_TIDY_SPACES))
        tokens = _TOKEN.findall(text)
        for number, token in enumerate(tokens):
            if (number or token in " \n") and word.stretches:  # a change of style alone doesn't end a word
                paragraphs[-1].append(word)
                word = _Word([], [])
            if token == "\n":
                paragraphs.append([])
                word = _Word([], [])
                continue
            try:
                stretches = typeface.stretches(token)
            except Mistake as mistake:
                mistakes.append(mistake.with_traceback(None))
                stretches = typeface.stretches("?" * len(token))
            for stretch in stretches:
                if spacing:
                    stretch = (stretch[0], stretch[1], stretch[2] + spacing * len(stretch[0]))
                if token == " ":
                    word.gap.append(stretch)
                    word.gap_width += stretch[2]
                else:
                    word.stretches.append(stretch)
                    word.width += stretch[2]
    if word.stretches:
        paragraphs[-1].append(word)
    while paragraphs and not paragraphs[-1]:
        paragraphs.pop()
    return paragraphs


def _composed(text: str) -> str:
    """In stretches, since the time to order a run of accents grows with its square."""
    return "".join(unicodedata.normalize("NFC", part) for part in re.findall(r"(?s).{1,400}\W{0,40}", text))


_Line = tuple[list[Stretch], float]


def _broken(paragraphs: list[list[_Word]], room: float, wrap: bool) -> list[_Line]:
    lines = []
    for words in paragraphs:
        stretches: list[Stretch] = []
        width = 0.0
        for word in words:
            if wrap and stretches and width + word.gap_width + word.width > room + _SLACK:
                lines.append((stretches, width))
                stretches, width = [*word.stretches], word.width
            else:
                stretches += word.gap
                stretches += word.stretches
                width += word.gap_width + word.width
        lines.append((stretches, width))
    return lines


def _lines(paragraphs: list[list[_Word]], frame: Frame, style: TextStyle, size: float) -> list[_Line] | None:
    room = _room(frame, style, size)
    lines = _broken(paragraphs, room, style.wrap)
    fits = not lines or _height(len(lines), style) * size * POINT <= frame.h + _SLACK
    return lines if fits and all(width <= room + _SLACK for stretches, width in lines if stretches) else None


def _room(frame: Frame, style: TextStyle, size: float) -> float:
    """In type sizes. The spacing after a line's last letter takes none."""
    return frame.w / (size * POINT) + style.spacing


def _height(lines: int, style: TextStyle) -> float:
    return (lines - 1) * style.leading + 1 if lines else 0


def _placed(lines: list[_Line], frame: Frame, style: TextStyle, size: float, icon: DrawIcon) -> list[Shape]:
    em, cap = size * POINT, style.family[0].first.cap_height
    # Capitals sit in the middle of a line's height, so that a single large letter is truly centred.
    y = frame.y + (frame.h - _height(len(lines), style) * em) * style.down + (1 + cap) / 2 * em
    shapes: list[Shape] = []
    for stretches, width in lines:
        x = left = frame.x + (frame.w - (width - style.spacing) * em) * style.across
        for text, font, advance in _joined(stretches):
            if font:
                shapes.append(
                    Run(
                        x,
                        y,
                        (advance - style.spacing) * em,
                        text,
                        font,
                        size,
                        style.colour,
                        style.spacing * size,
                    )
                )
            else:
                side = 1.1 * em
                shapes.append(
                    icon(
                        text,
                        Frame(
                            x + ((advance - style.spacing) * em - side) / 2,
                            y - (cap * em + side) / 2,
                            side,
                            side,
                        ),
                        style.colour,
                    )
                )
            x += advance * em
        if style.underline and stretches:
            inset, under = 0.06 * em, y + 0.15 * em
            shapes.append(
                Path(
                    ((left + inset, under), (x - style.spacing * em - inset, under)),
                    Paint(None, style.colour, 0.08 * em),
                )
            )
        y += style.leading * em
    return shapes


def _joined(stretches: list[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for stretch in stretches:
        if joined and stretch[1] and joined[-1][1] is stretch[1]:
            joined[-1] = (joined[-1][0] + stretch[0], stretch[1], joined[-1][2] + stretch[2])
        else:
            joined.append(stretch)
    return joined
