"""Tidbit for a class: each theme's words, and worksheets."""

import random
from collections.abc import Iterator
from itertools import islice

from deckwright.core.pieces import Order, Piece
from deckwright.games.tidbit.examples import fit_to_show, hardness, rule_fields, tile_texts
from deckwright.games.tidbit.model import Theme, Tidbit
from deckwright.games.tidbit.solver import ThemeSolver
from deckwright.rules.interface import Record
from deckwright.rules.word_games import Section, own_list_pages, word_pages
from deckwright.words.folding import in_order

_PUZZLES = 6  # on a sheet
_TABLEAUX = 300  # tried for one puzzle
_EASY_LINES = 2  # with a child's word, which make a puzzle a fair one
_SETTLED = 40  # tableaux, after which any that has a word will do
_LINES_SHOWN, _WORDS_SHOWN = 4, 3


def answers(game: Tidbit, order: Order) -> list[Piece]:
    sections = (
        Section(
            {"name": theme.record["name"]},
            in_order([theme.spelling[word] for word in sorted(theme.listed)], game.folding.language),
            theme.record.at,
        )
        for theme in game.themes
        if order.takes(theme.record.at)
    )
    return word_pages("answers", sections) + own_list_pages(game.source, game.at)


def worksheets(game: Tidbit, order: Order) -> list[Piece]:
    """The words in its key are the proof that a puzzle can be solved."""
    puzzles = _puzzles(game, [theme for theme in game.with_words if order.takes(theme.record.at)], order.seed)
    sheets = [sheet for _ in range(order.count) if (sheet := list(islice(puzzles, _PUZZLES)))]
    rules = rule_fields(game)
    return [
        Piece(
            f"{name}-{number}",
            rules | {"number": number, "key": name == "key", "puzzles": sheet},
            game.at,
            front="worksheet-page",
        )
        for name in ("worksheet", "key")
        for number, sheet in enumerate(sheets, 1)
    ]


def _puzzles(game: Tidbit, themes: list[Theme], seed: int) -> Iterator[Record]:
    """Each theme in turn, for as long as any gives one."""
    chance, solvers = (
        random.Random(f"worksheets {seed}"),
        {theme: ThemeSolver(theme, game.match) for theme in themes},
    )
    while solvers:
        for theme in chance.sample(list(solvers), len(solvers)):
            if puzzle := _puzzle(game, theme, solvers[theme], chance):
                yield puzzle
            else:
                del solvers[theme]


def _puzzle(game: Tidbit, theme: Theme, solver: ThemeSolver, chance: random.Random) -> Record | None:
    best, most = None, (0, 0)
    for attempt in range(_TABLEAUX):
        tableau = chance.sample(game.deck, game.cells)
        lines = [
            (line.cells, words) for line in solver.lines(tableau) if (words := fit_to_show(game, theme, line))
        ]
        easy = sum(words[0] in game.source.easy or not game.source.easy for _, words in lines)
        if (easy, len(lines)) > most:
            best, most = (tableau, lines), (easy, len(lines))
        if easy >= _EASY_LINES or (best and attempt >= _SETTLED):
            break
    if best is None:
        return None
    tableau, lines = best
    texts = tile_texts(game, tableau)
    shown = sorted(lines, key=lambda line: hardness(game, theme, line[1][0]))[:_LINES_SHOWN]
    return {
        "theme": theme.record["name"],
        "hint": theme.record.get("hint", ""),
        "tableau": texts,
        "lines": [
            {
                "cells": list(cells),
                "tiles": [texts[cell] for cell in cells],
                "words": [theme.spelling[word] for word in words[:_WORDS_SHOWN]],
            }
            for cells, words in shown
        ],
    }
