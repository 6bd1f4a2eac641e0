"""What Tidbit prints."""

import random

from deckwright.core.located import Map
from deckwright.core.pieces import Deck, Piece
from deckwright.games.tidbit.matching import TABLEAU, placement
from deckwright.games.tidbit.model import Tidbit
from deckwright.games.tidbit.solver import ThemeSolver
from deckwright.rules.interface import Record
from deckwright.words.lexicon import offensive_words

TOKENS = 3  # for each player
_EXAMPLE_TRIES = 60


def decks(game: Tidbit) -> list[Deck]:
    setup = game.setup
    tiles, seen = [], dict[str, int]()
    for tile in game.tiles:
        seen[tile.text] = seen.get(tile.text, 0) + 1
        name = tile.text if seen[tile.text] == 1 else f"{tile.text}-{seen[tile.text]}"
        fields = {"text": tile.text, "choices": list(tile.choices)}
        tiles.append(_card("tile", name, fields, tile.record, tile.count))
    themes = [_card("theme", t.name, _named(t.record), t.record, t.count) for t in game.themes]
    tiebreakers = [
        _card("tiebreaker", t.name, _named(t.record) | _test(t.record), t.record, t.count)
        for t in game.tiebreakers
    ]
    tokens = [
        Piece(f"player-{n}", {"player": n}, game.at, front="token", count=TOKENS)
        for n in range(1, setup.most + 1)
    ]
    table = {"fewest": setup.fewest, "most": setup.most, "rounds": setup.rounds, "match": game.match}
    return [
        Deck(
            "rules", "rulebook", [Piece("rules", table | {"example": _example(game)}, game.at, front="rules")]
        ),
        Deck("tiles", "cards", tiles),
        Deck("themes", "cards", themes),
        Deck("tiebreakers", "cards", tiebreakers),
        Deck("tokens", "tokens", tokens),
    ]


def _card(layout: str, name: str, fields: Record, record: Map, count: int) -> Piece:
    return Piece(name, fields, record.at, front=layout, back=f"{layout}-back", count=count)


def _named(record: Map) -> Record:
    return {key: record.get(key, "") for key in ("name", "hint", "icon")}


def _test(record: Map) -> Record:
    return {key: record.get(key, "") for key in ("measure", "prefer", "letters")}


def _example(game: Tidbit) -> Record | None:
    """A tableau on which the solver finds two short words in lines that cross; failing that, one word."""
    if len(game.deck) < TABLEAU or not game.themes:  # a draft of an unfinished game
        return None
    chance, fallback = random.Random(1), None
    solvers = {theme: ThemeSolver(theme, game.match) for theme in game.themes[:_EXAMPLE_TRIES]}
    tiebreaker = next((each for each in game.tiebreakers if not each.judged), None)
    for attempt in range(_EXAMPLE_TRIES * 5):
        theme = game.themes[attempt // 5 % len(solvers)]
        tableau = chance.sample(game.deck, TABLEAU)
        claims = []
        for line in solvers[theme].lines(tableau):
            clean = [
                w
                for w in line.words
                if w.isalpha() and offensive_words().isdisjoint([w, *theme.spelling[w].upper().split()])
            ]
            if clean:
                claims.append(
                    (line.cells, min(clean, key=lambda word: (not theme.spelling[word].isalpha(), len(word))))
                )
        pairs = [
            (one, other)
            for one in claims
            for other in claims
            if tiebreaker
            and one[0] != other[0]
            and set(one[0]) & set(other[0])
            and tiebreaker.best([one[1], other[1]]) == [one[1]] != [other[1]]
        ]
        if pairs or (claims and not fallback):
            shown = min(pairs, key=lambda pair: len(pair[0][1] + pair[1][1])) if pairs else claims[:1]
            fallback = {
                "theme": theme.name,
                "tiebreaker": tiebreaker.name if tiebreaker else "",
                "tableau": ["/".join(tile) for tile in tableau],
                "claims": [
                    {
                        "cells": list(cells),
                        "word": word,
                        "letters": _marked(
                            word, placement([tableau[c] for c in cells], word, game.match) or ()
                        ),
                    }
                    for cells, word in shown
                ],
            }
            if pairs:
                break
    return fallback


def _marked(word: str, spans: tuple[tuple[int, int], ...]) -> list[Record]:
    return [
        {"letter": c, "on_tile": any(start <= n < end for start, end in spans)} for n, c in enumerate(word)
    ]
