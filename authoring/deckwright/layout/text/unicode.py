"""What Unicode and a language say about text: its words, scripts and direction, and where lines may break."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from icu4py.breakers import LineBreaker

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

SOFT_HYPHEN = "\xad"

_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")  # digits, punctuation and marks take the script of what is before them
_WITH_HAN = ("Hira", "Kana", "Bopo")
_CURSIVE = ("Arab", "Syrc", "Nkoo", "Mong", "Mand", "Adlm", "Rohg", "Deva", "Beng", "Guru")
_UNSPACED = ("Hani", "Thai", "Laoo", "Khmr", "Mymr")
_WHITESPACE = {13: None, 9: " ", 0x85: "\n", 0x2028: "\n", 0x2029: "\n"}

_WORD = r"(?:(?=\p{L})(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Extended_Pictographic}])\X)+|\X"
_EMOJI = r"^(?!.*\uFE0E).*(?:[\p{Emoji_Presentation}\u20E3]|\p{Emoji}\uFE0F|\u200D\p{Extended_Pictographic})"

_FIRST_RTL = "\u0590"
_RTL_CLASSES = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_RTL_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_ISOLATED = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069")  # it has no say in what is around it

# pyphen's patterns, but for those under the GPL alone: Czech, Galician, Kannada, Norwegian, Romanian,
# Ukrainian, and Portugal's Portuguese, for which Brazil's serve.
_HYPHENATED = (
    "af as be ca da de el en eo es et eu fr hr hu id is it lij lt lv mn mr nl or pa pl pt ru sa sk sl sq sr "
    "sv te zu"
)
_DEFAULT_REGIONS = {"en": "en-US", "de": "de-DE"}
# Country codes that are no language's, and are often typed for one.
_COUNTRIES = {"cn": "zh", "cz": "cs", "dk": "da", "gb": "en", "gr": "el"}
_COUNTRIES |= {"il": "he", "jp": "ja", "ua": "uk", "us": "en", "vn": "vi"}
_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}")
# A word that has soft hyphens breaks only at those.
_LONG_WORD = re.compile(r"(?<![\w\xad])[^\W\d_]{6,100}(?![\w\xad])")
_NO_BREAK_SLASH = re.compile(r"(?<![^\s/]{4})/(?=\w)|/(?=\w{1,3}\b)")  # X/Y and km/h are each one word
_LEAST_BEFORE, _LEAST_AFTER = 2, 3


@cache
def _compile(source: str) -> Any:
    import regex  # slow to import

    return regex.compile(source)


def normalise(text: str) -> str:
    """Return the text with one kind of line end, no tabs, and its accents composed."""
    if text.isascii() and text.isprintable():
        return text
    # In chunks, since the time to order a run of accents grows with its square.
    parts = re.findall(r"(?s).{1,400}\W{0,40}", text.translate(_WHITESPACE))
    return "".join(unicodedata.normalize("NFC", part) for part in parts)


def split_graphemes(text: str) -> list[str]:
    """Split text into what a reader counts as characters: a letter with its marks, or a whole emoji."""
    return list(_compile(r"\X").findall(text))


def split_words(text: str) -> list[str]:
    """Split all of the text into words. Each non-letter, and each Chinese or Japanese character, is one."""
    return list(_compile(_WORD).findall(text))


def is_emoji(letter: str) -> bool:
    """Return whether a grapheme is shown as an emoji."""
    return bool(_compile(_EMOJI).match(letter))


def may_be_emoji(character: str) -> bool:
    """Return whether a character has an emoji form."""
    return bool(_compile(r"\p{Emoji}").match(character))


@lru_cache(maxsize=2**14)
def find_script(character: str) -> str:
    """Return the ISO 15924 code of a character's script, or nothing. Japanese counts as one script."""
    from fontTools.unicodedata import script

    code = str(script(character))
    return "" if code in _NO_SCRIPT else "Hani" if code in _WITH_HAN else code


def _find_scripts(text: str) -> set[str]:
    return {"Latn"} if text.isascii() else set(map(find_script, set(text))) - {""}


def find_script_changes(text: str) -> list[int]:
    """Return each position at which the text changes script."""
    if len(_find_scripts(text)) < 2:
        return []
    changes, last = [], ""
    for place, script in enumerate(map(find_script, text)):
        if script and last and script != last:
            changes.append(place)
        last = script or last
    return changes


def is_cursive(text: str) -> bool:
    """Return whether the letters are written touching, so that letter spacing would break the word."""
    return not _find_scripts(text).isdisjoint(_CURSIVE)


def is_unspaced(text: str) -> bool:
    """Return whether the text has a script that puts no spaces between words."""
    return not _find_scripts(text).isdisjoint(_UNSPACED)


def has_rtl(text: str) -> bool:
    """Return whether any of the text runs right to left."""
    if text.isascii() or max(text) < _FIRST_RTL:
        return False
    return not _RTL_CLASSES.isdisjoint(map(unicodedata.bidirectional, set(text)))


def is_rtl_language(language: str) -> bool:
    """Return whether a language is written from right to left."""
    return language.partition("-")[0] in _RTL_LANGUAGES


def detect_rtl(text: str, language: str = "") -> bool | None:
    """Return whether a paragraph runs right to left, by its first letter. None if it has no letters.

    In a right-to-left language, one such letter anywhere is enough.
    """
    if is_rtl_language(language) and has_rtl(text):
        return True
    classes = map(unicodedata.bidirectional, _ISOLATED.sub("", text))
    kinds = (kind for kind in classes if kind in ("L", "R", "AL"))
    return None if (first := next(kinds, None)) is None else first != "L"


def parse_language_tag(typed: str) -> str:
    """Return a language tag in its standard form, so `de_at` becomes `de-AT`."""
    if typed and not _TAG.fullmatch(typed):
        remedy = "Use its code, such as en, de, es, fr, nl, pt-BR or zh-Hant."
        raise Mistake("bad-value", f"{quoted(typed)} is not a language's code", remedy)
    first, *rest = re.split("[-_]", typed.lower())
    if meant := _COUNTRIES.get(first):
        raise Mistake("bad-value", f"{quoted(typed)} is a country's code", f"Its language's is {meant}.")
    return "-".join([first, *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def find_line_breaks(text: str, language: str) -> list[int]:
    """Return where each next line could start, ending with the text's end. ICU knows Thai words too."""
    found = list(accumulate(map(len, LineBreaker(text, language or "und"))))
    held = {slash.end() for slash in _NO_BREAK_SLASH.finditer(text)} if "/" in text else ()
    return [place for place in found if place not in held] if held else found


@cache
def can_hyphenate(language: str) -> bool:
    """Return whether we have hyphenation patterns for a language."""
    return language.partition("-")[0] in _HYPHENATED.split()


@cache
def _load_hyphenator(language: str) -> Any:
    from pyphen import Pyphen

    chosen = "pt-BR" if language.startswith("pt") else _DEFAULT_REGIONS.get(language, language)
    return Pyphen(lang=chosen, left=_LEAST_BEFORE, right=_LEAST_AFTER)


def find_hyphenation_points(text: str, language: str) -> set[int]:
    """Return the positions at which the language's patterns let a word be hyphenated."""
    return {
        word.start() + place
        for word in _LONG_WORD.finditer(text)
        for place in _load_hyphenator(language).positions(word[0])
        if not place.data and len(word[0].lower()) == len(word[0])  # else the spelling would change
    }
