"""A word file as text. Apart from its readers, which every command would otherwise import."""

from typing import NamedTuple


class WordFile(NamedTuple):
    name: str
    text: str
    affixes: str | None = None  # the text of the .aff file beside it
