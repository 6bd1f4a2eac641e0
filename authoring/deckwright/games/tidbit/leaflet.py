"""What Tidbit's leaflet says of this game, and the example that it shows."""

import random
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from deckwright.games.tidbit.examples import cased, fit_to_show, hardness, rule_fields, tile_texts
from deckwright.games.tidbit.matching import Tile, placement
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.solver import ThemeSolver
from deckwright.games.tidbit.tiebreakers import Tiebreaker
from deckwright.rules.interface import Record
from deckwright.words.folding import BUILT_IN

_THEMES, _TABLEAUX = 60, 5  # tried: so many for each theme
_COMPARED = 60  # tableaux, before the best example so far will do


class _Example(NamedTuple):
    theme: Theme
    tableau: list[Tile]
    claims: tuple[tuple[tuple[int, int, int], str], ...]  # lines and their words, the better first


def leaflet_fields(game: Tidbit) -> Record:
    counted = (t.letters.all_vowels for t in game.tiebreakers if t.measure.startswith(("vowel", "consonant")))
    vowels = next(counted, "")
    return rule_fields(game) | {
        "only_listed": game.source.only_listed,
        "vowels": [] if set(vowels) == set("AEIOU") else list(cased(game, vowels)),
        "example": _example_fields(game),
    }


def _example_fields(game: Tidbit) -> Record | None:
    tiebreaker = next((each for each in game.tiebreakers if not each.judged), None)
    best = min(_examples(game, tiebreaker), key=lambda each: _dullness(game, each), default=None)
    if best is None:
        return None
    return {
        "theme": best.theme.name,
        "tiebreaker": tiebreaker.name if tiebreaker else "",
        "tableau": tile_texts(game, best.tableau),
        "claims": [
            {
                "cells": list(cells),
                **_word_fields(game, best.theme, word, [best.tableau[cell] for cell in cells]),
            }
            for cells, word in best.claims
        ],
    }


def _examples(game: Tidbit, tiebreaker: Tiebreaker | None) -> Iterator[_Example]:
    """Words that the solver finds: alone, and in pairs whose lines cross."""
    if len(game.deck) < game.cells or not game.with_words:  # a draft of an unfinished game
        return
    chance, paired = random.Random(1), False
    solvers = {theme: ThemeSolver(theme, game.match) for theme in game.with_words[:_THEMES]}
    for attempt in range(_THEMES * _TABLEAUX):
        if paired and attempt >= _COMPARED:
            return
        theme, tableau = (
            game.with_words[attempt // _TABLEAUX % len(solvers)],
            chance.sample(game.deck, game.cells),
        )
        lines = solvers[theme].lines(tableau)
        claims = [(line.cells, word) for line in lines for word in fit_to_show(game, theme, line)[:1]]
        yield from (_Example(theme, tableau, (claim,)) for claim in claims[:1])
        for one, other in permutations(claims, 2):
            if (
                tiebreaker
                and set(one[0]) & set(other[0])
                and tiebreaker.best([one[1], other[1]]) == [one[1]] != [other[1]]
            ):
                paired = True
                yield _Example(theme, tableau, (one, other))


def _dullness(game: Tidbit, example: _Example) -> tuple[int, ...]:
    """The best has two easy words, tiles that all differ, and both a choice and a group."""
    tiles = [example.tableau[cell] for cell in {cell for cells, _ in example.claims for cell in cells}]
    hard, phrases, letters = map(
        sum, zip(*(hardness(game, example.theme, w) for _, w in example.claims), strict=True)
    )
    sorts = any(len(tile) == 2 for tile in tiles) + any(len(tile) == 1 < len(tile[0]) for tile in tiles)
    return -len(example.claims), hard, phrases, len(tiles) - len(set(tiles)), -sorts, letters


def _word_fields(game: Tidbit, theme: Theme, word: str, tiles: list[Tile]) -> Record:
    spans = placement(tiles, word, game.match) or ()
    # With its accents, or AÑO would be another word.
    typed = "".join(
        letter for letter in game.folding.language.upper(theme.spelling[word]) if game.folding.fold(letter)
    )
    letters = typed if len(typed) == len(word) and BUILT_IN.fullmatch(typed) else word
    return {
        "word": cased(game, letters),
        "letters": [
            {"letter": cased(game, letter), "on_tile": any(start <= n < end for start, end in spans)}
            for n, letter in enumerate(letters)
        ],
        "tiles": [
            {"text": text, "start": start, "length": end - start}
            for text, (start, end) in zip(tile_texts(game, tiles), spans, strict=True)
        ],
    }
