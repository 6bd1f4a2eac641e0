"""Plurals: English ones by its dictionary, and others by their language's patterns."""

import re

from deckwright.words.language import Language
from deckwright.words.lexicon import in_a_tier

# Endings that change, each with what it may become. The dictionary decides which of those are words.
_CHANGED = {
    "child": "children",
    "f": "ves",
    "fe": "ves",
    "foot": "feet",
    "goose": "geese",
    "is": "es",
    "louse": "lice",
    "man": "men",
    "mouse": "mice",
    "o": "oes",
    "person": "people",
    "tooth": "teeth",
    "z": "zzes",
}
# Where an ending alone would mislead: SAFE doesn't give SAVES, nor HIS, HES.
_ONLY = {
    "f": "calf dwarf elf half hoof leaf loaf scarf sheaf thief wharf wolf",
    "fe": "knife life wife",
    "is": "asis axis ysis esis isis osis",
    "o": "ato ado ano alo echo hero edo ito ango ingo argo",
}
_WHOLE = {
    "antenna": "antennae antennas",
    "cactus": "cacti cactuses",
    "die": "dice",
    "fungus": "fungi",
    "larva": "larvae",
    "loch": "lochs",
    "ox": "oxen",
    "penny": "pence pennies",
}


def plurals_of(typed: str, language: Language) -> list[str]:
    if language.english:
        return _english(typed)
    # Which words of a phrase change takes grammar, and a name seldom has a plural.
    for ending, plural in language.plurals.items() if typed.isalpha() and not typed.istitle() else ():
        if match := re.search(f"(?:{ending})$", typed.lower()):
            return (
                [_cased_like(typed, match.string[: match.start()] + match.expand(plural))] if plural else []
            )
    return []


def _english(typed: str) -> list[str]:
    """Of a word, or of a phrase by its last word.

    One that the dictionary knows gets only the plurals that it knows too, so there is no HAPPIES. Any other
    gets the regular plural, unless it is a name or looks plural already.
    """
    if not (match := re.fullmatch(r"(.*?)([^\W\d_]+)", typed.strip(), re.DOTALL)):
        return []
    head, last = match[1], match[2].lower()
    if last in _WHOLE:
        forms = _WHOLE[last].split()
    elif in_a_tier(last.upper()):
        forms = [form for form in (_regular(last), last + "s", *_irregular(last)) if in_a_tier(form.upper())]
    else:
        forms = [] if match[2][0].isupper() or re.search(r"[^su]s\Z", last) else [_regular(last)]
    return [head + _cased_like(match[2], form) for form in dict.fromkeys(forms) if _is_plural(last, form)]


def _regular(word: str) -> str:
    if re.search(r"(s|x|z|ch|sh)\Z", word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y\Z", word) else word + "s"


def _irregular(word: str) -> list[str]:
    return [
        word.removesuffix(ending) + new
        for ending, new in _CHANGED.items()
        if word.endswith(tuple(_ONLY.get(ending, ending).split()))
    ]


def _is_plural(word: str, form: str) -> bool:
    """PRINCESS isn't one of PRINCES."""
    return not (word.endswith("s") and form == word + "s")


def _cased_like(typed: str, form: str) -> str:
    return (
        form.upper()
        if typed.isupper() and len(typed) > 1
        else form.capitalize()
        if typed[0].isupper()
        else form
    )
