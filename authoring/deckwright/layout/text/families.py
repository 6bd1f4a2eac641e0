"""A font's four styles, each with its fallbacks, from the files and settings that a game gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckwright.core.errors import Mistake
from deckwright.layout.text import unicode
from deckwright.layout.text.fonts import Font, FontFile, Glyph, Part, Variant, font_of, shipped_file
from deckwright.layout.text.unprintable import missing, split_emoji

# --- Which of several fonts sets each part of a text.

_FIRST_EMOJI_SIGN = "\u20e3"  # text that is all below it holds no emoji
_END_OF_TAGS = "\U000e007f"
_MOST_REMEMBERED = 20_000

Portion = tuple[str, Font]


class Shared(NamedTuple):
    """The game's fallbacks for every font."""

    files: Sequence[FontFile] = ()
    refused: bool = False  # a font was; that is the error, and not each character that it might have had


class Typeface:
    """Fonts to try in order. Shipped ones are named, and read only when reached."""

    def __init__(self, fonts: Sequence[Font | str], shared: Shared) -> None:
        self._fonts, self._shared = fonts, shared
        self._chosen: dict[str, tuple[list[Portion], list[Mistake]]] = {}

    def followed_by(self, fonts: Sequence[Font]) -> "Typeface":
        return Typeface([*self._fonts, *fonts], self._shared)

    @cached_property
    def first(self) -> Font:
        return _opened(self._fonts[0])

    def portions(self, text: str, mistakes: list[Mistake]) -> list[Portion]:
        """The text in parts of one font. A character that none has is a mistake, and becomes "?"."""
        if self.first.file.characters.issuperset(text) and (text.isascii() or max(text) < _FIRST_EMOJI_SIGN):
            return [(text, self.first)]
        chosen: list[Portion] = []
        for word in unicode.words(text):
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
        if is_emoji := unicode.is_emoji(word):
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
        letters = unicode.letters(word)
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


# --- A font's four styles, each with its fallbacks, from the files and settings that a game gives.

STYLES = ("regular", "bold", "italic", "bold_italic")
BOLD, ITALIC = 1, 2  # added up, they index a family

NOTO = ("NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic")
SYMBOLS = ("NotoSansSymbols2-Regular", "NotoSansMath-Regular", "NotoSansSymbols-Regular")
_NUNITO = ("Nunito-Medium", "Nunito-ExtraBold", "Nunito-MediumItalic", "Nunito-ExtraBoldItalic")
_BUILT_IN: dict[str, Sequence[Sequence[str]]] = {
    "display": [("Lexend-Bold", _NUNITO[1], NOTO[1])] * 2 + [(_NUNITO[3], NOTO[3])] * 2,
    "body": list(zip(_NUNITO, NOTO, strict=True)),
}
_REGULAR, _SEMIBOLD, _BOLD = 400, 600, 700

Family = tuple[Typeface, ...]  # by STYLES


@dataclass(frozen=True)
class Cut:
    """How a designer wants their font, where its file leaves a choice."""

    weight: float | None = None
    bold_weight: float | None = None
    axes: Mapping[str, float] = field(default_factory=dict)
    features: Mapping[str, bool] = field(default_factory=dict)

    def weight_of(self, style: int) -> float:
        weight = self.weight or _REGULAR
        return self.bold_weight or max(_BOLD, weight + _BOLD - _REGULAR) if style & BOLD else weight


class _Wish(NamedTuple):
    weight: float
    italic: bool
    cut: Cut = Cut()


def shipped_families(shared: Shared) -> dict[str, Family]:
    def typeface(name: str, style: int) -> Typeface:
        wish = _Wish(_BOLD if name == "display" or style & BOLD else _REGULAR, bool(style & ITALIC))
        names = _BUILT_IN[name][style]
        return Typeface([*names, *_nearest_first(shared.files, wish), *SYMBOLS], shared)

    return {name: tuple(typeface(name, style) for style in range(len(STYLES))) for name in _BUILT_IN}


def own_family(
    files: Mapping[str, FontFile], cut: Cut, fallback: Sequence[FontFile], shared: Shared
) -> Family:
    """Its own `fallback` files come before Noto Sans, and the `shared` ones after it."""
    family = []
    for style, noto in enumerate(NOTO):
        wish = _Wish(cut.weight_of(style), bool(style & ITALIC), cut)
        own, others = _own(files, style, wish), _nearest_first(fallback, wish)
        # A style that the designer has no file for is set in Noto Sans, so that it still stands out.
        fonts: list[Font | str] = (
            [own, *others, noto] if own else [noto, _styled(files["regular"], wish, style), *others]
        )
        family.append(Typeface([*fonts, *_nearest_first(shared.files, wish), *SYMBOLS], shared))
    return tuple(family)


def with_last_resorts(family: Family, files: Sequence[FontFile]) -> Family:
    wishes = (_Wish(Cut().weight_of(style), bool(style & ITALIC)) for style in range(len(STYLES)))
    return tuple(
        each.followed_by(_nearest_first(files, wish)) for each, wish in zip(family, wishes, strict=True)
    )


def _own(files: Mapping[str, FontFile], style: int, wish: _Wish) -> Font | None:
    """The designer's file for the style, or one that varies to it. For bold italic, either half will do."""
    given = [(each, files[name]) for each, name in enumerate(STYLES) if name in files and not each & ~style]
    for own, file in reversed(given):
        if not style & ~own & ~_varies_to(file):
            return _styled(file, wish, 0)
    return next((_styled(file, wish, style & ~own) for own, file in given if own), None)


def _varies_to(file: FontFile) -> int:
    heaviest = file.axes.get("wght", (0, 0))[1]
    return BOLD * (heaviest >= _SEMIBOLD) + ITALIC * ("ital" in file.axes or "slnt" in file.axes)


def _nearest_first(files: Sequence[FontFile], wish: _Wish) -> list[Font]:
    """In the order given; but where several are of one family, the one nearest in style leads them."""
    families = [file.family for file in files]

    def place(file: FontFile) -> tuple[int, bool, float]:
        return families.index(file.family), file.italic != wish.italic, abs(_weight(file, wish) - wish.weight)

    style = BOLD * (wish.weight >= _SEMIBOLD) + ITALIC * wish.italic
    return [_styled(file, wish._replace(cut=Cut()), style) for file in sorted(files, key=place)]


def _weight(file: FontFile, wish: _Wish) -> float:
    least, most = file.axes.get("wght", (file.weight, file.weight))
    return min(max(wish.weight, least), most)


def _styled(file: FontFile, wish: _Wish, imitate: int) -> Font:
    """As near to the wish as its axes go. As in a browser, the styles in `imitate` are made if need be."""
    axes, weight, italic = dict[str, float](), _weight(file, wish), file.italic
    if "wght" in file.axes:
        axes["wght"] = weight
    axes |= {tag: value for tag, value in wish.cut.axes.items() if tag in file.axes}
    if wish.italic and not italic and (italic := bool(_varies_to(file) & ITALIC)):
        axes |= {"ital": 1} if "ital" in file.axes else {"slnt": max(file.axes["slnt"][0], -14)}
    imitate *= not file.coloured
    thickened, slanted = bool(imitate & BOLD) and weight < _SEMIBOLD, bool(imitate & ITALIC) and not italic
    return font_of(file, Variant(tuple(axes.items()), tuple(wish.cut.features.items()), thickened, slanted))
