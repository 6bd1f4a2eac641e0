"""Font families: a stack of fonts for each of the four styles, and which font of a stack sets each word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckwright.core.emphasis import BOLD, ITALIC
from deckwright.core.errors import Mistake
from deckwright.layout.text import unicode
from deckwright.layout.text.fonts import Font, FontFile, GlyphPart, Variant, get_font, read_shipped_font
from deckwright.layout.text.unprintable import explain_blank_glyph, explain_missing_glyph, explain_split_emoji

STYLES = ("regular", "bold", "italic", "bold_italic")  # by a style's bits BOLD and ITALIC, as a family is

NOTO = ("NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic")
SYMBOLS = ("NotoSansSymbols2-Regular", "NotoSansMath-Regular", "NotoSansSymbols-Regular")
_NUNITO = ("Nunito-Medium", "Nunito-ExtraBold", "Nunito-MediumItalic", "Nunito-ExtraBoldItalic")
_BUILT_IN: dict[str, Sequence[Sequence[str]]] = {
    "display": [("Lexend-Bold", _NUNITO[1], NOTO[1])] * 2 + [(_NUNITO[3], NOTO[3])] * 2,
    "body": list(zip(_NUNITO, NOTO, strict=True)),
}
_REGULAR_WEIGHT, _SEMIBOLD_WEIGHT, _BOLD_WEIGHT = 400, 600, 700
_FIRST_EMOJI_SIGN = "\u20e3"  # text that is all below it holds no emoji
_END_OF_TAGS = "\U000e007f"
_MOST_CACHED_WORDS = 20_000

_FontRun = tuple[str, Font]


def encode_style(bold: bool, italic: bool) -> int:
    """Return the style with these bits set."""
    return (BOLD if bold else 0) | (ITALIC if italic else 0)


class GameFallbacks(NamedTuple):
    """The game's `fallback_fonts`, which stand behind every family."""

    files: Sequence[FontFile] = ()
    refused: bool = False  # a font was refused, so don't also report each character that it might have had


class FontStack:
    """Fonts to try in order. Shipped ones are given by name, and read only when they are reached."""

    def __init__(self, fonts: Sequence[Font | str], fallbacks: GameFallbacks) -> None:
        self.fonts, self.fallbacks = fonts, fallbacks
        self._words: dict[str, tuple[list[_FontRun], list[Mistake]]] = {}

    @cached_property
    def first(self) -> Font:
        """The preferred font."""
        return _load(self.fonts[0])

    def split_by_font(self, text: str, mistakes: list[Mistake]) -> list[_FontRun]:
        """Split the text into runs of one font. A character that none has is a mistake, and becomes "?"."""
        if (text.isascii() or max(text) < _FIRST_EMOJI_SIGN) and self.first.can_print(text):
            return [(text, self.first)]
        chosen: list[_FontRun] = []
        for word in unicode.split_words(text):
            if not (cached := self._words.get(word)):
                found: list[Mistake] = []
                cached = (self._choose_fonts(word, found), found)
                if len(self._words) < _MOST_CACHED_WORDS:
                    self._words[word] = cached
            chosen += cached[0]
            mistakes += cached[1]
        runs: list[tuple[list[str], Font]] = []
        for (part, font), after in zip(chosen, [*chosen[1:], None], strict=True):
            last = runs[-1][1] if runs else None
            # A space between two words of a fallback is the fallback's, whose script it was drawn for.
            between = part == " " and after and last and after[1] is last and _has_usable_space(last)
            if font is last or between:
                runs[-1][0].append(part)
            else:
                runs.append(([part], font))
        return [("".join(parts), font) for parts, font in runs]

    def _choose_fonts(self, word: str, mistakes: list[Mistake]) -> list[_FontRun]:
        if is_emoji := unicode.is_emoji(word):
            fonts = list(self._find_fonts(word, coloured=True))
            if whole := next((font for font in fonts if _draws_as_one(font, word)), None):
                return [(word, whole)]
            # If there is a part that no font has, that is the mistake.
            by_part = [next(self._find_fonts(part, coloured=True), None) for part in word]
            if all(by_part) and (first := next(iter(fonts), by_part[0])):
                mistakes.append(explain_split_emoji(word, first.label))
        # A word in one font looks better than one patched with single letters of another.
        if font := next(self._find_fonts(word, is_emoji), None):
            return [(word, font)]
        if len(word) == 1:
            tried = [font.file.family for font in self.fonts if not isinstance(font, str)]
            if blank := next((font for font in map(_load, self.fonts) if font.find_blank(word)), None):
                mistakes.append(explain_blank_glyph(word, blank.label))
                return [(word, blank)]
            if not self.fallbacks.refused:
                has_list = bool(self.fallbacks.files)
                mistakes.append(explain_missing_glyph(word, self.first.label, tried, has_list))
            return self._choose_fonts("?", mistakes)
        graphemes = unicode.split_graphemes(word)
        parts = graphemes if len(graphemes) > 1 else word
        return [run for part in parts for run in self._choose_fonts(part, mistakes)]

    def _find_fonts(self, text: str, coloured: bool) -> Iterator[Font]:
        """Yield the fonts that print all of the text. Colour ones come first if `coloured`, or else last."""

        def is_preferred(font: Font | str) -> bool:
            has_colour = not isinstance(font, str) and font.file.coloured
            return has_colour if coloured else not has_colour or font is self.fonts[0]

        fonts = map(_load, sorted(self.fonts, key=is_preferred, reverse=True))
        return (font for font in fonts if font.can_print(text))


Family = tuple[FontStack, ...]  # by style


def _load(font: Font | str) -> Font:
    return get_font(read_shipped_font(font)) if isinstance(font, str) else font


def _has_usable_space(font: Font) -> bool:
    return " " in font.file.characters and not font.file.coloured  # an emoji font's is as wide as an emoji


def _draws_as_one(font: Font, emoji: str) -> bool:
    """Return whether an emoji sequence is one emoji wide. It may still be several glyphs that overlap."""
    parts, advance = _shape_parts(font, emoji, len(emoji))
    if emoji.endswith(_END_OF_TAGS) and parts == _shape_parts(font, emoji, 1)[0]:
        return False  # Scotland's flag, say, would be a plain black one
    widest = max((font.harfbuzz.get_glyph_h_advance(part[0]) for part in parts), default=0)
    return len(parts) < 2 or advance < 1.5 * widest


def _shape_parts(font: Font, text: str, end: int) -> tuple[list[GlyphPart], int]:
    _, glyphs = font.shape(text, 0, end)
    parts = [part for glyph in glyphs for part in (*glyph.parts, *glyph.pictures)]
    return parts, sum(glyph.advance for glyph in glyphs)


@dataclass(frozen=True)
class FontOptions:
    """The weights, variation axes and OpenType features that a designer sets for a font."""

    weight: float | None = None
    bold_weight: float | None = None
    axes: Mapping[str, float] = field(default_factory=dict)
    features: Mapping[str, bool] = field(default_factory=dict)


class _Request(NamedTuple):
    """What one style asks of a font file."""

    weight: float
    italic: bool
    options: FontOptions = FontOptions()


def _request_style(style: int, options: FontOptions) -> _Request:
    weight = options.weight or _REGULAR_WEIGHT
    if style & BOLD:
        weight = options.bold_weight or max(_BOLD_WEIGHT, weight + _BOLD_WEIGHT - _REGULAR_WEIGHT)
    return _Request(weight, bool(style & ITALIC), options)


def make_shipped_families(fallbacks: GameFallbacks) -> dict[str, Family]:
    """Return the families `display` and `body`."""

    def make_stack(name: str, style: int) -> FontStack:
        request = _request_style(style | BOLD if name == "display" else style, FontOptions())
        others = _match_fallbacks(fallbacks.files, request)
        return FontStack([*_BUILT_IN[name][style], *others, *SYMBOLS], fallbacks)

    return {name: tuple(make_stack(name, style) for style in range(len(STYLES))) for name in _BUILT_IN}


def make_family(
    files: Mapping[str, FontFile], options: FontOptions, fallbacks: Sequence[FontFile], game: GameFallbacks
) -> Family:
    """Return a designer's family. Its own `fallbacks` come before Noto Sans, and the game's after it."""
    family = []
    for style, noto in enumerate(NOTO):
        request = _request_style(style, options)
        own, others = _match_style(files, style, request), _match_fallbacks(fallbacks, request)
        # A style that the designer has no file for is set in Noto Sans, so that it still stands out.
        fonts: list[Font | str] = (
            [own, *others, noto] if own else [noto, _instantiate(files["regular"], request, style), *others]
        )
        family.append(FontStack([*fonts, *_match_fallbacks(game.files, request), *SYMBOLS], game))
    return tuple(family)


def append_fallbacks(family: Family, files: Sequence[FontFile]) -> Family:
    """Return the family with these files at the end of each stack."""
    extras = (_match_fallbacks(files, _request_style(style, FontOptions())) for style in range(len(STYLES)))
    stacks = zip(family, extras, strict=True)
    return tuple(FontStack([*stack.fonts, *extra], stack.fallbacks) for stack, extra in stacks)


def _match_style(files: Mapping[str, FontFile], style: int, request: _Request) -> Font | None:
    """Return the designer's font for a style, or one that varies to it. For bold italic, either will do."""
    given = [(own, files[name]) for own, name in enumerate(STYLES) if name in files and not own & ~style]
    for own, file in reversed(given):
        if not style & ~own & ~_find_variable_styles(file):
            return _instantiate(file, request, 0)
    return next((_instantiate(file, request, style & ~own) for own, file in given if own), None)


def _find_variable_styles(file: FontFile) -> int:
    heaviest = file.axes.get("wght", (0, 0))[1]
    return encode_style(heaviest >= _SEMIBOLD_WEIGHT, "ital" in file.axes or "slnt" in file.axes)


def _match_fallbacks(files: Sequence[FontFile], request: _Request) -> list[Font]:
    """Return the files' fonts in order. Among several of one family, the nearest in style comes first."""
    families = [file.family for file in files]

    def rank(file: FontFile) -> tuple[int, bool, float]:
        distance = abs(_clamp_weight(file, request.weight) - request.weight)
        return families.index(file.family), file.italic != request.italic, distance

    style = encode_style(request.weight >= _SEMIBOLD_WEIGHT, request.italic)
    plain = _Request(request.weight, request.italic)  # the options are for the designer's main font
    return [_instantiate(file, plain, style) for file in sorted(files, key=rank)]


def _clamp_weight(file: FontFile, weight: float) -> float:
    least, most = file.axes.get("wght", (file.weight, file.weight))
    return min(max(weight, least), most)


def _instantiate(file: FontFile, request: _Request, synthesise: int) -> Font:
    """Return the file's nearest font. As in a browser, the styles in `synthesise` are faked if need be."""
    weight, italic = _clamp_weight(file, request.weight), file.italic
    axes = {"wght": weight} if "wght" in file.axes else {}
    axes |= {tag: value for tag, value in request.options.axes.items() if tag in file.axes}
    if request.italic and not italic and _find_variable_styles(file) & ITALIC:
        italic = True
        axes |= {"ital": 1} if "ital" in file.axes else {"slnt": max(file.axes["slnt"][0], -14)}
    if file.coloured:
        synthesise = 0
    thickened = bool(synthesise & BOLD) and weight < _SEMIBOLD_WEIGHT
    slanted = bool(synthesise & ITALIC) and not italic
    features = tuple(request.options.features.items())
    return get_font(file, Variant(tuple(axes.items()), features, thickened, slanted))
