"""Which of several fonts sets each part of a text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.layout.text import characters
from deckwright.layout.text.font_files import FontFile, shipped_file
from deckwright.layout.text.fonts import Font, Glyph, Part, font_of
from deckwright.layout.text.unprintable import missing, split_emoji

_FIRST_EMOJI_SIGN = "\u20e3"  # text that is all below it holds no emoji
_END_OF_TAGS = "\U000e007f"
_MOST_REMEMBERED = 20_000

Portion = tuple[str, Font]


class Shared(NamedTuple):
    """The game's fallbacks for every font."""

    files: Sequence[FontFile] = ()
    refused: bool = False  # a font was; that is the error, and not each character that it might have had


class Typeface:
    """Fonts to try in order. Shipped ones are named, and read only when reached.

    `former` are the files that release 1.0 measured this typeface by.
    """

    def __init__(self, fonts: Sequence[Font | str], former: Sequence[FontFile | str], shared: Shared) -> None:
        self._fonts, self.former, self._shared = fonts, former, shared
        self._chosen: dict[str, tuple[list[Portion], list[Mistake]]] = {}

    def followed_by(self, fonts: Sequence[Font]) -> "Typeface":
        return Typeface([*self._fonts, *fonts], self.former, self._shared)

    @cached_property
    def first(self) -> Font:
        return _opened(self._fonts[0])

    def portions(self, text: str, mistakes: list[Mistake]) -> list[Portion]:
        """The text in parts of one font. A character that none has is a mistake, and becomes "?"."""
        if self.first.file.characters.issuperset(text) and (text.isascii() or max(text) < _FIRST_EMOJI_SIGN):
            return [(text, self.first)]
        chosen: list[Portion] = []
        for word in characters.words(text):
            if not (known := self._chosen.get(word)):
                known = (self._choose(word, met := list[Mistake]()), met)
                if len(self._chosen) < _MOST_REMEMBERED:
                    self._chosen[word] = known
            chosen += known[0]
            mistakes += known[1]
        portions: list[tuple[list[str], Font]] = []
        for (part, font), after in zip(chosen, [*chosen[1:], None], strict=True):
            last = portions[-1][1] if portions else None
            # A space between two words of a fallback is the fallback's, whose script it was drawn for.
            between = part == " " and after and last and after[1] is last and _has_spaces(last)
            if font is last or between:
                portions[-1][0].append(part)
            else:
                portions.append(([part], font))
        return [("".join(parts), font) for parts, font in portions]

    def _choose(self, word: str, mistakes: list[Mistake]) -> list[Portion]:
        if is_emoji := characters.is_emoji(word):
            fonts = list(self._having(word, coloured=True))
            if whole := next((font for font in fonts if _joins(font, word)), None):
                return [(word, whole)]
            # If there is a part that no font has, that is the mistake.
            having = [next(self._having(part, coloured=True), None) for part in word]
            if all(having) and (first := next(iter(fonts), having[0])):
                mistakes.append(split_emoji(word, first.label))
        # A word in one font looks better than one patched with single letters of another.
        if font := next(self._having(word, is_emoji), None):
            return [(word, font)]
        if len(word) == 1:
            tried = [font.file.family for font in self._fonts if not isinstance(font, str)]
            if not self._shared.refused:
                mistakes.append(missing(word, self.first.label, tried, bool(self._shared.files)))
            return self._choose("?", mistakes)
        letters = characters.letters(word)
        parts = letters if len(letters) > 1 else word
        return [portion for part in parts for portion in self._choose(part, mistakes)]

    def _having(self, text: str, coloured: bool) -> Iterator[Font]:
        """An emoji tries the colour fonts first. Other text tries them last, unless one leads."""

        def is_apt(font: Font | str) -> bool:
            has_colour = not isinstance(font, str) and font.file.coloured
            return has_colour if coloured else not has_colour or font is self._fonts[0]

        fonts = map(_opened, sorted(self._fonts, key=is_apt, reverse=True))
        return (font for font in fonts if font.file.characters.issuperset(text))


def _opened(font: Font | str) -> Font:
    return font_of(shipped_file(font)) if isinstance(font, str) else font


def _has_spaces(font: Font) -> bool:
    return " " in font.file.characters and not font.file.coloured  # an emoji font's is as wide as an emoji


def _joins(font: Font, emoji: str) -> bool:
    """Whether it takes the room of one. Some fonts draw a family as several glyphs that overlap."""
    glyphs = font.shape(emoji, 0, len(emoji))[1]
    parts = _parts(glyphs)
    if emoji.endswith(_END_OF_TAGS) and parts == _parts(font.shape(emoji, 0, 1)[1]):
        return False  # Scotland's flag, say, would be a plain black one
    widest = max((font.harfbuzz.get_glyph_h_advance(part[0]) for part in parts), default=0)
    return len(parts) < 2 or sum(glyph.advance for glyph in glyphs) < 1.5 * widest


def _parts(glyphs: Sequence[Glyph]) -> list[Part]:
    return [part for glyph in glyphs for part in (*glyph.parts, *glyph.pictures)]
