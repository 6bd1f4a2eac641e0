"""What a game's language decides. A file in this folder, named by its code, is all that one needs."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

_SAME = {"nb": "no", "nn": "no", "eng": "en", "deu": "de", "spa": "es", "fra": "fr", "nld": "nl"}
_PLACES = 0x110000  # after each letter, for those that an alphabet puts before the next


@dataclass(frozen=True, eq=False)
class Language:
    """Each field is a key of the file. The defaults are for a game that names no language."""

    code: str = ""
    name: str = ""
    vowels: str = "AEIOU"
    spelt: Mapping[str, str] = field(default_factory=dict)  # a letter that no piece shows, if not as its base
    after: Mapping[str, str] = field(default_factory=dict)  # the letters of their own that follow a letter
    dotted_i: bool = False  # i and ı are different letters, whose capitals are İ and I
    capital_nouns: bool = False  # so a capital doesn't tell a name
    needs_vowel: bool = False  # so what has none is an abbreviation
    possessive: str = ""  # an ending that lists add to every noun
    plurals: Mapping[str, str] = field(default_factory=dict)  # by a word's ending; the first that fits
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # common, and by rules

    def __str__(self) -> str:
        return self.name or self.code

    @property
    def english(self) -> bool:
        """A game that names no language is taken to be."""
        return self.code in ("", "en")

    def upper(self, text: str) -> str:
        """One letter for one: ß stays a single letter."""
        text = text.replace("i", "İ") if self.dotted_i else text
        return unicodedata.normalize("NFC", text.replace("ß", "ẞ").upper())

    def lower(self, text: str) -> str:
        """One letter for one, as pieces show them: no dot is split off, and no sigma is final."""
        text = text.replace("I", "ı") if self.dotted_i else text
        return "".join(letter.lower()[0] for letter in text)

    @cached_property
    def own_letters(self) -> dict[str, int]:
        """Those that are more than an accented letter, such as Ñ, each with its place in the alphabet."""
        return {
            letter: ord(before) * _PLACES + number
            for before, letters in self.after.items()
            for number, letter in enumerate(letters.split(), 1)
        }

    def place(self, letter: str) -> int:
        return self.own_letters.get(letter) or ord(letter) * _PLACES


NO_LANGUAGE = Language()


def language_of(tag: str) -> Language:
    """`de-AT` is German."""
    code = re.split("[-_]", tag.strip().lower())[0]
    return _read(_SAME.get(code, code)) if re.fullmatch("[a-z]{2,3}", code) else NO_LANGUAGE


@cache
def _read(code: str) -> Language:
    file = Path(__file__).parent / "languages" / f"{code}.toml"
    keys: dict[str, Any] = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    return Language(code, **keys)
