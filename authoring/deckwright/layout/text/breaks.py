"""Where a line may end: by Unicode's rules, and within words by a language's patterns."""

import re
from functools import cache
from itertools import accumulate
from typing import Any

from icu4py.breakers import LineBreaker

from deckwright.core.errors import Mistake
from deckwright.core.wording import quoted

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
_WORD = re.compile(r"(?<![\w\xad])[^\W\d_]{6,100}(?![\w\xad])")  # one with soft hyphens breaks only there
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
        for word in _WORD.finditer(text)
        for place in _patterns(language).positions(word[0])
        if not place.data and len(word[0].lower()) == len(word[0])  # else the spelling would change
    }
