"""A word file as text, apart from its readers, which every command would otherwise import."""

from typing import NamedTuple


class WordFile(NamedTuple):
    """A designer's word file, not yet read as words. Every game loads this class, but not `lists`."""

    name: str
    text: str
    affixes: str | None = None  # the text of the .aff file beside it
