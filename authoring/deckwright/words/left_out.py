"""What a word list holds that is no word for a game: acronyms, names and their like."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from deckwright.core.wording import counted, listed, printable
from deckwright.words.folding import Folding

DICTIONARY = 10_000  # words: a longer list stands for a dictionary, and wasn't picked word by word
_HOUSE_STYLE = 2 / 3  # if more of a list is written some way, that way tells nothing
_LONGEST_ABBREVIATION = 6

# By the names that `words.keep` has for them, and then those that can't be kept.
_KINDS = {
    "acronyms": ("acronym", ""),
    "names": ("name", ""),
    "abbreviations": ("abbreviation or fragment", "abbreviations or fragments"),
    "possessives": ("possessive", ""),
    "parts": ("form for compounds only, or forbidden", "forms for compounds only, or forbidden"),
    "signs": ("with digits or signs", "with digits or signs"),
}


def sort_out(typed: Sequence[str], folded: Sequence[str], folding: Folding) -> dict[str, list[int]]:
    """By kind, their places in the list."""
    language, large = folding.language, len(typed) > DICTIONARY
    vowels, longest = f"{language.vowels}Y", _LONGEST_ABBREVIATION * (large and language.needs_vowel)
    found: dict[str, list[int]] = defaultdict(list)
    for place, word in enumerate(typed):
        kind = "" if word.isalpha() and word.islower() else _kind(word, large, language.possessive)
        if kind in ("", "names") and 1 < len(word) <= longest:  # Dr and Kfz too, where names stay
            kind = kind if any(folding.is_vowel(each, vowels) for each in folded[place]) else "abbreviations"
        if kind:
            found[kind].append(place)
    written_out = len(typed) - len(found["acronyms"])
    if not language.code or language.capital_nouns or len(found["names"]) > _HOUSE_STYLE * written_out:
        found["names"] = []
    return {kind: places for kind, places in found.items() if 0 < len(places) <= _HOUSE_STYLE * len(typed)}


def _kind(word: str, large: bool, possessive: str) -> str:
    if not (rest := word[1:]):
        return ""
    if not rest.islower() and any(before.isalpha() and letter.isupper() for before, letter in pairwise(word)):
        return "acronyms"
    if large and (word[-1] in ".-" or word[0] == "-"):
        return "abbreviations"
    if word[0].isupper() and not word.startswith(("I'", "I’")):
        return "names"
    return "possessives" if large and possessive and word.replace("’", "'").endswith(possessive) else ""


def summary(gone: Mapping[str, Sequence[str]], lines: int) -> str:
    kinds = [
        f"{counted(len(words), *_KINDS[kind])} ({printable(', '.join(word[:24] for word in _some(words)))})"
        for kind in _KINDS
        if (words := gone.get(kind))
    ]
    total = sum(map(len, gone.values()))
    return (
        f"{total:,} of its {counted(lines, 'line')} {'is' if total == 1 else 'are'} left out: {listed(kinds)}"
    )


def _some(words: Sequence[str]) -> Sequence[str]:
    return words if len(words) <= 4 else [*words[:: len(words) // 3][:3], "…"]


def remedy(kinds: Collection[str]) -> str:
    keep = [kind for kind in list(_KINDS)[:4] if kind in kinds]
    way_out = f" To keep them, write `keep: [{', '.join(keep)}]` under words; to keep a few, use allow."
    return f"If that is right, write `accept: [left-out-words]` in game.yaml.{way_out * bool(keep)}"
