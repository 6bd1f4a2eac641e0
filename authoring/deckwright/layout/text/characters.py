"""What Unicode says of characters: their script, and which of them belong together."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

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
