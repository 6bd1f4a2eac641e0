"""Words that are fit to print, and tiles as they are printed."""

from collections.abc import Sequence

from deckwright.games.tidbit.matching import WILD, Tile
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.solver import Line
from deckwright.rules.interface import Record
from deckwright.words.folding import letter_fields


def cased(game: Tidbit, text: str) -> str:
    return game.folding.cased(text, game.lower_case)


def tile_texts(game: Tidbit, tiles: Sequence[Tile]) -> list[str]:
    return [cased(game, "/".join(tile)) for tile in tiles]


def hardness(game: Tidbit, theme: Theme, word: str) -> tuple[bool, bool, int]:
    """A child's word comes first, and a plain word before a phrase or one whose accents are folded."""
    return word not in game.source.easy, game.folding.language.upper(theme.spelling[word]) != word, len(word)


def fit_to_show(game: Tidbit, theme: Theme, line: Line) -> list[str]:
    """The easiest first. Of the plurals that were made, only sure ones: a dictionary has HOTS."""
    clean = (
        word
        for word in line.words
        if (word in theme.listed or word in game.source.easy)
        and word.isalpha()
        and game.source.offensive.isdisjoint([word, *map(game.folding.fold, theme.spelling[word].split())])
    )
    return sorted(clean, key=lambda word: hardness(game, theme, word))


def rule_fields(game: Tidbit) -> Record:
    """How words are built in this game, for its leaflet and worksheets."""
    typed = [word for theme in game.themes for word in theme.spelling.values()]
    return letter_fields(typed, game.folding, game.lower_case) | {
        "side": game.side,
        "match": game.match,
        "plurals": game.plurals,
        "groups": any(len(choice) > 1 for tile in game.tiles for choice in tile.choices),
        "choices": any(len(tile.choices) > 1 for tile in game.tiles),
        "wilds": any(WILD in tile.choices for tile in game.tiles),
    }
