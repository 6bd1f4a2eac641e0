"""Words that are fit to print, and tiles as they are printed."""

from collections.abc import Sequence

from deckwright.games.tidbit.matching import Tile
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.solver import Line
from deckwright.words.folding import lower
from deckwright.words.lexicon import easy_words, offensive_words


def cased(game: Tidbit, text: str) -> str:
    return lower(text) if game.lower_case else text


def tile_texts(game: Tidbit, tiles: Sequence[Tile]) -> list[str]:
    return [cased(game, "/".join(tile)) for tile in tiles]


def hardness(theme: Theme, word: str) -> tuple[bool, bool, int]:
    """A child's word comes first, and one word before a phrase."""
    return word not in easy_words(), not theme.spelling[word].isalpha(), len(word)


def fit_to_show(theme: Theme, line: Line) -> list[str]:
    """The easiest first. Of the plurals that were made, only sure ones: a dictionary has HOTS."""
    clean = (
        word
        for word in line.words
        if (word in theme.listed or word in easy_words())
        and word.isalpha()
        and offensive_words().isdisjoint([word, *theme.spelling[word].upper().split()])
    )
    return sorted(clean, key=lambda word: hardness(theme, word))
