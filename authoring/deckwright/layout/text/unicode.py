"""Where a line may end: by Unicode's rules, and within words by a language's patterns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import Any, TypeVar

from icu4py.breakers import LineBreaker

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

# --- What Unicode says of characters: their script, and which of them belong together.

_SHARED = ("Zyyy", "Zinh", "Zzzz")  # digits, punctuation and marks take the script of what is before them
_WITH_HAN = ("Hira", "Kana", "Bopo")
_JOINED = ("Arab", "Syrc", "Nkoo", "Mong", "Mand", "Adlm", "Rohg", "Deva", "Beng", "Guru")
_UNSPACED = ("Hani", "Thai", "Laoo", "Khmr", "Mymr")
_TIDY = {13: None, 9: " ", 0x85: "\n", 0x2028: "\n", 0x2029: "\n"}

_WORD = r"(?:(?=\p{L})(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Extended_Pictographic}])\X)+|\X"
_EMOJI = r"^(?!.*\uFE0E).*(?:[\p{Emoji_Presentation}\u20E3]|\p{Emoji}\uFE0F|\u200D\p{Extended_Pictographic})"


@cache
def _pattern(source: str) -> Any:
    import regex

    return regex.compile(source)


def tidied(text: str) -> str:
    """With one kind of line end, no tabs, and accents composed."""
    if text.isascii() and text.isprintable():
        return text
    # In stretches, since the time to order a run of accents grows with its square.
    parts = re.findall(r"(?s).{1,400}\W{0,40}", text.translate(_TIDY))
    return "".join(unicodedata.normalize("NFC", part) for part in parts)


def letters(text: str) -> list[str]:
    """As a reader counts them: a letter with its marks, or a whole emoji."""
    return list(_pattern(r"\X").findall(text))


def words(text: str) -> list[str]:
    """All of the text, in words; a Chinese or Japanese character, and whatever is no letter, stands alone."""
    return list(_pattern(_WORD).findall(text))


def is_emoji(letter: str) -> bool:
    return bool(_pattern(_EMOJI).match(letter))


def may_be_emoji(character: str) -> bool:
    return bool(_pattern(r"\p{Emoji}").match(character))


@lru_cache(maxsize=2**14)
def script_of(character: str) -> str:
    """Its ISO 15924 code, or nothing. Japanese counts as one script."""
    from fontTools.unicodedata import script

    code = str(script(character))
    return "" if code in _SHARED else "Hani" if code in _WITH_HAN else code


def scripts_in(text: str) -> set[str]:
    return {"Latn"} if text.isascii() else set(map(script_of, set(text))) - {""}


def script_changes(text: str) -> list[int]:
    if len(scripts_in(text)) < 2:
        return []
    changes, last = [], ""
    for place, script in enumerate(map(script_of, text)):
        if script and last and script != last:
            changes.append(place)
        last = script or last
    return changes


def is_joined(text: str) -> bool:
    """Whether its letters are written touching, so that space between them would break the word."""
    return not scripts_in(text).isdisjoint(_JOINED)


def is_unspaced(text: str) -> bool:
    """Whether its script puts no spaces between words."""
    return not scripts_in(text).isdisjoint(_UNSPACED)


# --- Text that runs right to left, alone or mixed with the other kind: Unicode's bidirectional algorithm.

T = TypeVar("T")

_FIRST_BACKWARDS = "\u0590"
_BACKWARDS = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_ISOLATED = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069")  # it has no say in what is around it
_LEVELS = re.compile(r"^    levels: \[$(.*?)^    \]", re.MULTILINE | re.DOTALL)


def has_backwards(text: str) -> bool:
    if text.isascii() or max(text) < _FIRST_BACKWARDS:
        return False
    return not _BACKWARDS.isdisjoint(map(unicodedata.bidirectional, set(text)))


def runs_backwards(language: str) -> bool:
    return language.partition("-")[0] in _LANGUAGES


def starts_backwards(text: str, language: str = "") -> bool | None:
    """By its first letter, or None if it has none. In a language written so, any such letter decides."""
    if runs_backwards(language) and has_backwards(text):
        return True
    kinds = (
        kind for kind in map(unicodedata.bidirectional, _ISOLATED.sub("", text)) if kind in ("L", "R", "AL")
    )
    return None if (first := next(kinds, None)) is None else first != "L"


def levels(text: str, backwards: bool) -> list[int]:
    """Each character's depth in text of the other direction. Odd levels run right to left."""
    from bidi import get_display

    # The library's results are reordered text, which can't be shaped. Only its debugging output has these.
    dump = _LEVELS.search(str(get_display(text, base_dir="R" if backwards else "L", debug=True)))
    assert dump
    by_byte = re.findall(r"\d+", dump[1])
    return [int(by_byte[end - 1]) for end in accumulate(len(character.encode()) for character in text)]


def left_to_right(items: Sequence[T], depths: Sequence[int]) -> list[T]:
    """The items of one line, which are in the order that they are read, in the order that they are seen."""
    order = list(range(len(items)))
    for level in range(max(depths), 0, -1):
        runs = groupby(order, lambda place: depths[place] >= level)  # noqa: B023 (used at once)
        order = [place for deeper, run in runs for place in list(run)[:: -1 if deeper else 1]]
    return [items[place] for place in order]


# --- Where a line may end: by Unicode's rules, and within words by a language's patterns.

SOFT_HYPHEN = "\xad"

# pyphen's patterns, but for those under the GPL alone: Czech, Galician, Kannada, Norwegian, Romanian,
# Ukrainian, and Portugal's Portuguese, for which Brazil's serve.
_HYPHENATED = (
    "af as be ca da de el en eo es et eu fr hr hu id is it lij lt lv mn mr nl or pa pl pt ru sa sk sl sq sr "
    "sv te zu"
)
_INSTEAD = {"en": "en-US", "de": "de-DE"}
# Those that are no language's, and are often typed for one.
_COUNTRIES = {
    "cn": "zh",
    "cz": "cs",
    "dk": "da",
    "gb": "en",
    "gr": "el",
    "il": "he",
    "jp": "ja",
    "ua": "uk",
    "us": "en",
    "vn": "vi",
}
_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}")
_BREAKS_WORD = re.compile(
    r"(?<![\w\xad])[^\W\d_]{6,100}(?![\w\xad])"
)  # one with soft hyphens breaks only there
_SHORT_CHOICE = re.compile(r"(?<![^\s/]{4})/(?=\w)|/(?=\w{1,3}\b)")  # X/Y and km/h are each read as one word
_LEAST_BEFORE, _LEAST_AFTER = 2, 3


def language_tag(typed: str) -> str:
    """`de_at` is `de-AT`."""
    if typed and not _TAG.fullmatch(typed):
        remedy = "Use its code, such as en, de, es, fr, nl, pt-BR or zh-Hant."
        raise Mistake("bad-value", f"{quoted(typed)} is not a language's code", remedy)
    first, *rest = re.split("[-_]", typed.lower())
    if meant := _COUNTRIES.get(first):
        raise Mistake("bad-value", f"{quoted(typed)} is a country's code", f"Its language's is {meant}.")
    return "-".join([first, *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def opportunities(text: str, language: str) -> list[int]:
    """Where each next line could start; the last is the text's end. ICU knows the words of Thai too."""
    found = list(accumulate(map(len, LineBreaker(text, language or "und"))))
    held = {slash.end() for slash in _SHORT_CHOICE.finditer(text)} if "/" in text else ()
    return [place for place in found if place not in held] if held else found


def can_hyphenate(language: str) -> bool:
    return language.partition("-")[0] in _HYPHENATED.split()


@cache
def _patterns(language: str) -> Any:
    from pyphen import Pyphen

    chosen = "pt-BR" if language.startswith("pt") else _INSTEAD.get(language, language)
    return Pyphen(lang=chosen, left=_LEAST_BEFORE, right=_LEAST_AFTER)


def hyphen_places(text: str, language: str) -> set[int]:
    return {
        word.start() + place
        for word in _BREAKS_WORD.finditer(text)
        for place in _patterns(language).positions(word[0])
        if not place.data and len(word[0].lower()) == len(word[0])  # else the spelling would change
    }
