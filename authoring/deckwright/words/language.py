"""What a game's language decides. A language is one file in languages/, named by its code."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

_CODE_ALIASES = {"nb": "no", "nn": "no", "eng": "en", "deu": "de", "spa": "es", "fra": "fr", "nld": "nl"}
_FOLDER = Path(__file__).parent / "languages"
_RANK_GAP = 0x110000  # between letters, to leave room for those that an alphabet puts between them


@dataclass(frozen=True, eq=False)
class Language:
    """A language's rules. Each field is a key of its file; the defaults are for a game that names none."""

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
    telltale_words: str = ""  # everyday ones that English lacks, by which a list is known to be in it
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # common, and by rules

    def __str__(self) -> str:
        return self.name or self.code

    @property
    def is_english(self) -> bool:
        """Whether this is English, as a game that names no language is taken to be."""
        return self.code in ("", "en")

    @cached_property
    def own_letters(self) -> dict[str, int]:
        """The letters that are more than accented ones, such as Ñ, each with its rank in the alphabet."""
        return {
            letter: ord(before) * _RANK_GAP + number
            for before, letters in self.after.items()
            for number, letter in enumerate(letters.split(), 1)
        }

    def rank_letter(self, letter: str) -> int:
        """Return a number that sorts a capital into this alphabet."""
        return self.own_letters.get(letter) or ord(letter) * _RANK_GAP

    def upper(self, text: str) -> str:
        """Return the text in capitals, letter for letter: ß stays a single letter."""
        text = text.replace("i", "İ") if self.dotted_i else text
        return unicodedata.normalize("NFC", text.replace("ß", "ẞ").upper())

    def lower(self, text: str) -> str:
        """Return the text in lower case as pieces show it: no dot is split off, and no sigma is final."""
        text = text.replace("I", "ı") if self.dotted_i else text
        return "".join(letter.lower()[0] for letter in text)


NO_LANGUAGE = Language()


def find_language(tag: str) -> Language:
    """Return the language of a tag such as `de` or `de-AT`. One that has no file gets the defaults."""
    code = re.split("[-_]", tag.strip().lower())[0]
    return _read_language(_CODE_ALIASES.get(code, code)) if re.fullmatch("[a-z]{2,3}", code) else NO_LANGUAGE


def list_languages() -> list[Language]:
    """Return every language that has a file."""
    return [_read_language(file.stem) for file in sorted(_FOLDER.glob("*.toml"))]


@cache
def _read_language(code: str) -> Language:
    file = _FOLDER / f"{code}.toml"
    return Language(code, **tomllib.loads(file.read_text("utf-8"))) if file.exists() else Language(code)
